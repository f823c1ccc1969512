//! Manners at a terminal and in a pipe.

use crate::desk::{Desk, Ran, has, liza};
use std::process::Stdio;

const COMMANDS: [&str; 8] = ["sim", "replay", "list", "show", "eval", "check", "test", "completions"];

#[test]
fn every_example_in_the_help_works() {
    let desk = Desk::new();
    for command in COMMANDS.into_iter().chain([""]) {
        let help = desk.run(&format!("{command} --help")).exits(0).out;
        let examples: Vec<_> = help.lines().filter_map(|line| line.strip_prefix("  liza ")).collect();
        assert!(examples.len() >= 2, "{help}");
        for example in examples {
            let line = example.split(" > ").next().unwrap();
            let few = if line.starts_with("sim ") { " -n 4" } else { "" };
            assert_ne!(desk.run(&format!("{line}{few}")).exits(0).out, "", "{example}");
        }
    }
}

#[test]
fn help_and_mistakes_are_in_spanish_too() {
    for command in COMMANDS.into_iter().chain([""]) {
        let help = liza(&format!("{command} --help --lang es")).exits(0).says(&["Uso:", "Opciones:", "Ejemplos:"]).out;
        assert!(["Usage", "OPTIONS", "Options", "Print", "default"].iter().all(|word| !help.contains(word)), "{help}");
    }
    liza("--lang es sim").refuses(&["falta `<ESCENARIO>`"]);
    liza("sim gen5/reference --lang=es -n mil").refuses(&["no puede ser `mil`", "un número entero"]);
    liza("show gen5 ascuaz --lang es").refuses(&["no existe", "¿quisiste decir `Ascuas`?"]);
    liza("list --lang fr").refuses(&["`en` or `es`"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_locale_picks_the_language_unless_lang_does() {
    let desk = Desk::new();
    for (locale, option, name) in [("es_MX.UTF-8", "", "Ascuas"), ("es_ES", "--lang en", "Ember"), ("C", "", "Ember")] {
        let mut command = desk.command(&format!("show gen5 ember {option}"));
        command.env("LANG", locale);
        Ran::of(command).says(&[name]);
    }
}

#[test]
fn with_no_command_the_help_is_a_complaint() {
    liza("").refuses(&["Usage: liza", "Examples:"]);
    assert_eq!(liza("help eval").exits(0).says(&["Arguments: <RULES>"]).out, liza("eval --help").out);
    assert_eq!(liza("--version").exits(0).out, format!("liza {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn each_shell_gets_its_completions() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        liza(&format!("completions {shell}")).exits(0).says(&["replay", "explain", "threads"]);
    }
    liza("completions bsah").refuses(&["bash"]);
}

#[test]
fn a_closed_pipe_changes_no_exit_status() {
    let desk = Desk::new();
    for (line, status) in [
        ("sim gen5/reference -n 10", 0),
        ("replay gen5/reference --explain --json", 0),
        ("completions bash", 0),
        ("--help", 0),
        ("sim nothing.toml", 2),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = desk.command(line).stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    Ran::from(Desk::new().command("list gen5").stdout(full).output().unwrap()).refuses(&["cannot write the result"]);
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_what_was_counted() {
    let desk = Desk::new();
    let mut command = desk.command("sim gen5/reference -n 1000000000 --threads 1 --json");
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The main thread, the one that waits for the signal, and the worker.
    let threads = || std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count();
    let has_begun = (0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        threads() == 3
    });
    std::thread::sleep(std::time::Duration::from_millis(500));
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let report = Ran::from(child.wait_with_output().unwrap()).exits(130).json();
    assert!(has_begun && report["stopped"] == "interrupted");
    // One thread plays its fights in order, so these are the first of the batch.
    assert_eq!(report["units"], desk.json(&format!("sim gen5/reference -n {}", report["fights"]))["units"]);
}

#[cfg(target_os = "linux")]
#[test]
fn ten_million_fights_fit_in_50_mib() {
    let desk = Desk::game("clock.swing = false\nclock.bell.do = 'for u in units { u.hp -= uniform(blow, 90, 200) }'");
    let child = desk.command("sim game/mirror -n 10000000 --threads 2 --json").stdout(Stdio::piped()).spawn().unwrap();
    // The line goes when the process ends.
    let peak_kib = || {
        std::thread::sleep(std::time::Duration::from_millis(10));
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<u64>().ok())
    };
    let peak = std::iter::from_fn(peak_kib).max().unwrap();
    assert_eq!(Ran::from(child.wait_with_output().unwrap()).exits(0).json()["fights"], 10_000_000);
    assert!(peak < 50 << 10, "{peak} KiB");
}

#[cfg(unix)]
#[test]
fn names_from_files_cannot_steer_the_terminal() {
    const NAME: &str = r#""Ev\u001b[2Jil\u0007\r\u009b\u202e""#;
    let desk = Desk::game(&format!(
        "game.name = {NAME}\nability.jab = {{ name = {NAME}, description = {NAME}, unmodelled = {NAME} }}\n\
         [[test]]\nname = {NAME}\nfault = {NAME}"
    ));
    let side = |name| format!("[[side]]\nname = {name}\nunit = [{{ preset = 'boxer', name = {NAME} }}]\n");
    desk.write("duel.toml", format!("rules = 'game'\nname = {NAME}\n{}{}", side(NAME), side("'B'")));
    desk.write("key.toml", format!("{NAME} = 1")).write("raw.toml", "rules = 'Ev\u{1b}[2Jil\u{9b}'");
    desk.write("Ev\u{1b}[2Jil.toml", "broken");
    desk.write("twice.toml", format!("rules = 'game'\n{}{}", side(NAME), side(NAME)));
    for line in [
        "sim duel.toml -n 5",
        "replay duel.toml --save duel.json",
        "replay duel.json --table",
        "list game",
        "list game abilities",
        "show game jab",
        "test game",
        "check key.toml",
        "check raw.toml",
        "check twice.toml",
        "check Ev\u{1b}[2Jil.toml",
        "sim Ev\u{1b}[2Jil\u{9b}",
        "list --Ev\u{1b}[2Jil\u{9b}",
    ] {
        let Ran { out, err, .. } = desk.run(line);
        let all = out + &err;
        has(&all, &["Ev"]);
        assert!(!all.contains(|it: char| it.is_control() && it != '\n' || it == '\u{202e}'), "{line}: {all:?}");
    }
    assert_eq!(desk.json("sim duel.toml -n 1")["name"], "Ev\u{1b}[2Jil\u{7}\r\u{9b}\u{202e}");
}

#[test]
fn nothing_but_the_result_is_printed_off_a_terminal() {
    let ran = liza("sim gen5/reference -n 300000").exits(0);
    assert!(ran.err.is_empty() && !ran.out.contains('\u{1b}'));
}
