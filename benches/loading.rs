//! `cargo bench --bench loading`: the built-in games, and a game that grows while its scenario stays the same.

#[path = "../crates/engine/tests/engine/large/game.rs"]
mod large;

use divan::Bencher;
use liza::{Rules, Scenario, Simulation};
use std::fs;
use tempfile::TempDir;

const ABILITIES: [usize; 4] = [100, 1_000, 10_000, 40_000];

fn main() {
    divan::main();
}

/// Gives the folder, and the name of its scenario.
fn written(abilities: usize, edit: impl Fn(String) -> String) -> (TempDir, String) {
    let (folder, (rules, sides)) = (TempDir::new().unwrap(), large::game(abilities));
    // The largest would pass the limit for one file.
    let rules = edit(rules);
    let (first, second) = rules.split_at(rules.find("[status.").unwrap());
    for (file, text) in [("rules", first), ("rest", second), ("duel", &format!("rules = '.'\n{sides}"))] {
        fs::write(folder.path().join(format!("{file}.toml")), text).unwrap();
    }
    let name = format!("{}/duel", folder.path().display());
    (folder, name)
}

#[divan::bench(args = Rules::built_in(), sample_count = 20)]
fn built_in(name: &str) -> Rules {
    Rules::load(name).unwrap()
}

#[divan::bench(args = ABILITIES, sample_count = 3)]
fn load(bencher: Bencher, abilities: usize) {
    let (_folder, name) = written(abilities, |rules| rules);
    bencher.bench(|| Scenario::load(&name).unwrap());
}

#[divan::bench(args = ABILITIES, sample_count = 3)]
fn refuse_a_misspelt_name(bencher: Bencher, abilities: usize) {
    let (_folder, name) = written(abilities, |rules| rules.replace("'Bolt 11', 'saeta", "'Blot 11', 'saeta"));
    bencher.bench(|| Scenario::load(&name).unwrap_err());
}

#[divan::bench(args = ABILITIES, consts = [1, 10_000], sample_count = 3)]
fn link_and_play<const FIGHTS: u64>(bencher: Bencher, abilities: usize) {
    let (_folder, name) = written(abilities, |rules| rules);
    let scenario = Scenario::load(&name).unwrap();
    bencher.bench(|| Simulation::new(FIGHTS).threads(1).run(&scenario).unwrap());
}
