//! The engine, driven through its own interface.

mod agreement;
mod allocation;
mod formulas;
mod invented;
mod large;
mod native;
mod pausing;
mod positions;

use liza_engine::Linking;
use liza_rules::{Library, Memory, Scenario};
use std::path::Path;

/// The scenario's sides follow `rules = "game"`.
fn scenario(rules: &str, sides: &str) -> Scenario {
    let mut files = Memory::default();
    files.add("game/rules.toml", rules.as_bytes().to_vec());
    files.add("game/scenarios/fight.toml", format!("rules = \"game\"\n{sides}").into_bytes());
    Library::new(files, Memory::default()).scenario("game/fight").unwrap_or_else(|error| panic!("{error}"))
}

/// Every scenario of every built-in game and example, with its name.
fn built_in_scenarios() -> Vec<(String, Scenario)> {
    let (mut files, mut names) = (Memory::default(), Vec::new());
    for root in ["rules", "examples"].map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder)) {
        for path in walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().flatten().map(|it| it.into_path()) {
            let Ok(bytes) = std::fs::read(&path) else { continue };
            let inside = path.strip_prefix(&root).unwrap();
            files.add(inside, bytes);
            let parts = inside.to_str().unwrap().strip_suffix(".toml").and_then(|it| it.split_once("/scenarios/"));
            names.extend(parts.map(|(game, name)| format!("{game}/{name}")));
        }
    }
    let library = Library::new(files, Memory::default());
    assert!(names.len() > 15);
    names.into_iter().map(|name| (name.clone(), library.scenario(&name).unwrap())).collect()
}

/// The plain link, which is the oracle, and then each fast path.
fn every_way() -> Vec<Linking> {
    vec![Linking { plain: true, ..Linking::default() }, Linking::default()]
}
