//! The engine, driven through its own interface.

mod agreement;
mod formulas;
mod invented;
mod large;
mod pausing;
mod positions;

use liza_engine::Linking;
use liza_rules::{Library, Memory, Scenario};

/// The scenario's sides follow `rules = "game"`.
fn scenario(rules: &str, sides: &str) -> Scenario {
    let mut files = Memory::default();
    files.add("game/rules.toml", rules.as_bytes().to_vec());
    files.add("game/scenarios/fight.toml", format!("rules = \"game\"\n{sides}").into_bytes());
    Library::new(files, Memory::default()).scenario("game/fight").unwrap_or_else(|error| panic!("{error}"))
}

/// The plain link, which is the oracle, and then each fast path.
fn every_way() -> Vec<Linking> {
    vec![Linking { plain: true, ..Linking::default() }, Linking::default()]
}
