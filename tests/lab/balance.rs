//! `matrix` and `diff`, on games whose odds can be worked out by hand.

mod diff;
mod matrix;
mod teams;

use crate::desk::{Desk, items};
use serde_json::Value;

/// One toss decides. The first side's chance is a half, plus its `edge`, plus its power less the other side's.
const COIN: &str = r#"
[game]
round = "round"
start = '''
for first in units where first.side == 1 take 1 {
  let lead = sum(u.power for u in units where u.side == 1) - sum(u.power for u in units where u.side == 2)
  if chance(toss, 0.5 + option.edge + lead) { win(first, knockout) }
  else if chance(truce, option.truce) { draw(knockout) }
  else { for second in units where second.side == 2 take 1 { win(second, knockout) } }
}
'''

[clock]
round = { of = "field" }

[pool.hp]
default = 1
vital = true

[stat]
power = 0
cost = 1
unread = 0

[option]
edge = 0
truce = 0

[preset]
weak = { stats.power = 0, tags = ["small"] }
plain = { stats.power = 0.1, tags = ["small"] }
strong = { stats.power = 0.2 }
"#;

/// Holds `coin`, and `game`, which is the coin with this patch.
fn coin(patch: &str) -> Desk {
    let desk = Desk::new();
    let sides = "[[side]]\nunit = [{ preset = 'plain' }]\n[[side]]\nunit = [{ preset = 'weak' }]";
    desk.write("coin/rules.toml", COIN).write("coin/scenarios/toss.toml", format!("rules = '..'\n{sides}"));
    desk.write("game/rules.toml", format!("extends = '../coin'\n{patch}"));
    desk
}

fn ids(list: &Value) -> Vec<&str> {
    items(list).iter().map(|item| item["id"].as_str().unwrap()).collect()
}

#[test]
fn the_threads_change_no_byte() {
    let desk = coin("preset.plain.stats.power = 0.15");
    for line in ["matrix game -n 500", "matrix game --team 2 --matchups 70 -n 20", "diff coin game -n 500"] {
        let [one, three] = [1, 3].map(|threads| desk.run(&format!("{line} --json --threads {threads}")).exits(0).out);
        assert_eq!(one, three);
        assert_ne!(
            one,
            desk.run(&format!("{line} --json --seed 2")).exits(0).out.replace("\"seed\": 2", "\"seed\": 1")
        );
    }
}

#[test]
fn every_built_in_ruleset_can_be_asked() {
    let desk = Desk::new();
    for game in liza::Rules::built_in() {
        let two = ids(&desk.json(&format!("list {game} presets")))[..2].join(",");
        assert_eq!(desk.json(&format!("matrix {game} --preset {two} -n 4"))["fights"], 4);
        let patch = desk.json(&format!("diff {game} {game} --preset {two} --scenario mirror -n 4 --fail-over 0"));
        assert!(items(&patch["matchups"]).iter().map(|it| &it["verdict"]).eq(["same", "same"]), "{patch}");
    }
}

#[test]
fn teams_can_be_drawn_in_a_mode() {
    let answer =
        Desk::new().json("matrix sword-x-staff --mode team --team 4 --preset knight,mage,sage --matchups 32 -n 1");
    assert!(answer["fights"] == 32 && answer["faults"] == 0 && items(&answer["presets"]).len() == 3, "{answer}");
}

#[test]
fn what_is_not_simulated_is_listed_as_in_the_other_questions() {
    let desk = coin("preset.weak.unmodelled = 'its pet'");
    for line in ["matrix game", "matrix game --team 2 --matchups 40", "diff coin game"] {
        let answer = desk.json(&format!("{line} -n 2"));
        assert!(ids(&answer["unmodelled"]) == ["weak"] && answer["name"].is_string(), "{answer}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_gives_what_was_counted_and_never_passes_a_gate() {
    use std::process::{Command, Stdio};
    use std::time::Duration;
    let desk = coin("");
    for line in ["matrix game", "matrix game --team 2", "diff coin game --fail-over 0.5"] {
        let mut command = desk.command(&format!("{line} -n 1e9 --threads 1 --json --html page.html"));
        let child = command.stdout(Stdio::piped()).spawn().unwrap();
        // Its third thread is the one that plays.
        let has_begun = || std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count() == 3;
        (0..3000).take_while(|_| !has_begun()).for_each(|_| std::thread::sleep(Duration::from_millis(10)));
        std::thread::sleep(Duration::from_millis(200));
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        let answer = crate::desk::Ran::from(child.wait_with_output().unwrap()).exits(130).json();
        assert!(answer["stopped"] == "interrupted" && answer["gate"]["passed"] != true, "{answer}");
        assert!(desk.read("page.html").contains("Interrupted"));
        assert_eq!(desk.read("page.html").contains("The gate is not decided"), line.starts_with("diff"));
    }
}
