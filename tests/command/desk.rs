//! A folder to work in, and what a command did there.

use serde_json::Value;
use std::path::PathBuf;
use std::process::Command;

/// A game small enough to work out by hand: each second a round begins, and both boxers jab for their `atk`.
const RING: &str = r#"
[game]
round = "round"

[clock]
round = { of = "field" }
bell = { of = "field", every = 1, quiet = true, do = "step(field, round)" }
swing = { every = "unit.delay", do = "decide(unit); perform(unit)" }

[pool.hp]
default = 100
vital = true

[stat]
atk = 10
delay = 1

[ability.jab]
hit = "target.hp -= source.atk"

[preset.boxer]
abilities = ["jab"]

[tally]
damage = { pool = "hp", counts = "lost" }
overkill = { pool = "hp", counts = "excess_lost" }
"#;

pub const SIDES: &str = r#"
[[side]]
name = "Red"
unit = [{ id = "red", preset = "boxer" }]

[[side]]
name = "Blue"
unit = [{ id = "blue", preset = "boxer" }]
"#;

pub struct Desk(tempfile::TempDir);

/// Runs a command that needs no files.
pub fn liza(line: &str) -> Ran {
    Desk::new().run(line)
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Holds the ruleset `game`, which is the ring with this patch, and its scenario `game/mirror`.
    pub fn game(patch: &str) -> Self {
        let desk = Self::new();
        desk.write("ring/rules.toml", RING);
        desk.write("ring/scenarios/mirror.toml", format!("rules = '..'\n{SIDES}"));
        desk.write("game/rules.toml", format!("extends = '../ring'\n{patch}"));
        desk
    }

    /// Holds a copy of `tests/stored`.
    pub fn stored() -> Self {
        let (desk, samples) = (Self::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored"));
        for file in walkdir::WalkDir::new(samples).into_iter().map(Result::unwrap).filter(|it| it.path().is_file()) {
            let name = file.path().strip_prefix(samples).unwrap().to_str().unwrap();
            desk.write(name, std::fs::read(file.path()).unwrap());
        }
        desk
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        std::fs::write(self.path(file), content).unwrap();
        self
    }

    pub fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    /// `line` is split as a shell would split it.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(assert_cmd::cargo::cargo_bin!("liza"));
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path()).env("LANG", "en_US.UTF-8");
        for variable in ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "CLICOLOR_FORCE"] {
            command.env_remove(variable);
        }
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(self.command(line))
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.run(&format!("{line} --json")).exits(0).json()
    }
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: Command) -> Self {
        let minutes = std::time::Duration::from_secs(300);
        assert_cmd::Command::from_std(command).timeout(minutes).output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, phrases: &[&str]) -> Self {
        has(&self.out, phrases);
        self
    }

    /// Bad input: status 2, no result, and a message with these words.
    #[track_caller]
    pub fn refuses(self, phrases: &[&str]) {
        let ran = self.exits(2);
        assert_eq!(ran.out, "");
        has(&ran.err, phrases);
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

/// Runs of spaces count as one, so that the width of a column does not matter.
#[track_caller]
pub fn has(text: &str, phrases: &[&str]) {
    let squeezed = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for phrase in phrases {
        assert!(squeezed.contains(phrase), "`{phrase}` is not in:\n{text}");
    }
}

#[track_caller]
pub fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

#[track_caller]
pub fn with_id<'a>(list: &'a Value, id: &str) -> &'a Value {
    items(list).iter().find(|item| item["id"] == id).unwrap_or_else(|| panic!("no `{id}` in {list}"))
}

pub fn events<'a>(replay: &'a Value, kind: &str) -> Vec<&'a Value> {
    items(&replay["events"]).iter().filter(|event| event["type"] == kind).collect()
}

#[track_caller]
pub fn near(found: &Value, expected: f64, tolerance: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}

/// Within four standard errors of `chance`, and exactly so where that is 0 or 1.
#[track_caller]
pub fn is_rate(found: &Value, chance: f64, trials: u32) {
    near(found, chance, 4.0 * (chance * (1.0 - chance) / f64::from(trials)).sqrt());
}

/// Every scenario of every built-in ruleset.
pub fn built_in_scenarios() -> Vec<String> {
    let of = |game: String| {
        let rules = liza::Rules::load(&game).unwrap();
        rules.scenario_names().map(|name| format!("{game}/{name}")).collect::<Vec<_>>()
    };
    liza::Rules::built_in().into_iter().flat_map(of).collect()
}
