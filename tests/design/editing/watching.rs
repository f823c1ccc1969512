//! `--watch`, as an author's editor drives it.

use crate::desk::{Desk, SIDES, has, liza};
use std::io::{BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// Only a failure waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Watcher {
    child: Child,
    /// Of both outputs, in the order written.
    lines: Receiver<String>,
}

impl Watcher {
    fn start(desk: &Desk, line: &str) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let child =
            desk.command(line).arg("--watch").stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        Self { child, lines }
    }

    /// What it prints up to a line with these words.
    #[track_caller]
    fn until(&self, words: &str) -> String {
        let mut printed = String::new();
        while !printed.contains(words) {
            let Ok(line) = self.lines.recv_timeout(PATIENCE) else { panic!("no `{words}` after:\n{printed}") };
            printed += &(line + "\n");
        }
        printed
    }

    #[track_caller]
    fn says(&self, phrases: &[&str]) {
        has(&self.until("Waiting for a save"), phrases);
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// As most editors do: a new file takes the old one's name.
fn save(desk: &Desk, file: &str, content: &str) {
    desk.write("game/.draft.swp", content);
    std::fs::rename(desk.path("game/.draft.swp"), desk.path(file)).unwrap();
}

fn duel(red_atk: u32) -> String {
    format!("rules = 'game'\nset.\"unit.red.atk\" = {red_atk}\n{SIDES}")
}

#[test]
fn sim_follows_the_scenario_the_rules_and_what_they_extend() {
    let desk = Desk::game("");
    let watcher = Watcher::start(desk.write("duel.toml", duel(20)), "sim duel.toml -n 20");
    assert!(!watcher.until("Waiting for a save").contains("Since the last save"));

    // With 20 against 10, Red wins in 5 rounds; with 5, Blue does in 10.
    save(&desk, "duel.toml", &duel(5));
    watcher.says(&["Saved: duel.toml", "Red 100% → 0% -100.0 points", "Blue 0% → 100% +100.0 points", "Rounds 5 → 10"]);
    save(&desk, "game/rules.toml", "extends = '../ring'\nstat.atk = ");
    watcher.says(&["not valid TOML", "game/rules.toml:2"]);
    save(&desk, "game/rules.toml", "extends = '../ring'\nstat.atk = 1");
    watcher.says(&["Red 0% → 100%", "Rounds 10 → 20"]);
    save(&desk, "game/new.toml", "pool.hp.default = 50");
    watcher.says(&["Saved: new.toml", "Rounds 20 → 10"]);
    save(&desk, "ring/rules.toml", &(desk.read("ring/rules.toml") + "# a comment"));
    watcher.says(&["Saved: rules.toml", "The odds have not moved."]);
    std::fs::remove_file(desk.path("game/new.toml")).unwrap();
    watcher.says(&["Rounds 10 → 20"]);
}

#[test]
fn sim_follows_a_spreadsheet_that_comes_and_changes() {
    let desk = Desk::game("spreadsheet = { file = 'units.csv', holds = 'presets' }");
    let watcher = Watcher::start(&desk, "sim game/mirror -n 20");
    watcher.says(&["there is no file"]);
    save(&desk, "game/units.csv", "id,atk\nboxer,20\n");
    watcher.says(&["Saved: units.csv", "20 fights"]);
    save(&desk, "game/units.csv", "id,atk\nboxer,50\n");
    watcher.says(&["Rounds 5 → 2"]);
}

#[test]
fn reports_reads_and_lock_files_start_no_run() {
    let desk = Desk::game("");
    let watcher = Watcher::start(&desk, "sim game/mirror -n 20 --html game/odds.html --csv game/odds.csv");
    watcher.says(&["20 fights"]);
    for file in ["~$units.xlsx", ".~lock.units.xlsx#", ".#rules.toml", "rules.toml~", "notes.txt"] {
        desk.write(&format!("game/{file}"), desk.read("game/rules.toml"));
    }
    assert_eq!(watcher.lines.recv_timeout(Duration::from_millis(600)).ok(), None);
    save(&desk, "game/rules.toml", "extends = '../ring'\nstat.atk = 50");
    watcher.says(&["Saved: rules.toml", "Rounds 10 → 2"]);
}

#[test]
fn check_and_test_follow_scenarios_and_tests_too() {
    let desk = Desk::game("");
    let (check, test) = (Watcher::start(&desk, "check game"), Watcher::start(&desk, "test game -n 4"));
    check.says(&["no mistakes in game (1 scenario, 0 tests)"]);
    test.says(&["0 failed"]);
    std::fs::create_dir(desk.path("fresh")).unwrap();
    desk.write("fresh/one.toml", "[[test]]\nname = 'a boxer is strong'\nexpect = 'source.atk > 50'");
    std::fs::rename(desk.path("fresh"), desk.path("game/tests")).unwrap();
    check.says(&["(1 scenario, 1 test)"]);
    test.says(&["✗ a boxer is strong", "1 failed"]);
    save(&desk, "ring/scenarios/mirror.toml", "rules = '..'");
    check.says(&["Saved: mirror.toml", "at least two sides"]);
}

#[test]
fn a_save_interrupts_a_run_that_would_take_days() {
    for line in ["sim game/mirror", "test game"] {
        let desk = Desk::game("oops = 1");
        let watcher = Watcher::start(&desk, &format!("{line} -n 1e12 --threads 1"));
        watcher.says(&["unknown key `oops`"]);
        save(&desk, "game/rules.toml", "extends = '../ring'");
        watcher.until("Saved: rules.toml");
        std::thread::sleep(Duration::from_millis(200));
        save(&desk, "game/rules.toml", "extends = '../ring'\nagain = 1");
        let printed = watcher.until("Waiting for a save");
        assert!(printed.contains("unknown key `again`") && !printed.contains("Interrupted"), "{printed}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_it() {
    let desk = Desk::game("");
    let mut watcher = Watcher::start(&desk, "sim game/mirror -n 20");
    watcher.says(&["20 fights"]);
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", watcher.child.id())]).status().unwrap();
    assert_eq!(watcher.lines.recv_timeout(PATIENCE), Err(std::sync::mpsc::RecvTimeoutError::Disconnected));
    assert_eq!(watcher.child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_built_in_has_nothing_to_watch() {
    liza("sim gen5/reference --watch").refuses(&["is built in", "liza new FOLDER --from gen5"]);
}
