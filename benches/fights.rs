//! `cargo bench --bench fights`: fights a second with the full report, and the time until a first result.

use divan::Bencher;
use divan::counter::ItemsCount;
use liza::{Scenario, Simulation};
use std::fs;
use tempfile::TempDir;

/// Each with a batch of about a second, loading apart.
const SCENARIOS: [(&str, u64); 6] = [
    ("atlyss/dungeon", 16_000),
    ("domsters/mirror", 2_000_000),
    ("gen5/reference", 2_000_000),
    ("sword-x-staff/duel", 250_000),
    ("sword-x-staff/team", 8_000),
    ("tft/boards", 32_000),
];

fn main() {
    divan::main();
}

fn measure(bencher: Bencher, name: &str, fights: u64, threads: usize) {
    let (scenario, simulation) = (Scenario::load(name).unwrap(), Simulation::new(fights).threads(threads));
    bencher.counter(ItemsCount::new(fights)).bench(|| simulation.run(&scenario).unwrap());
}

#[divan::bench(args = SCENARIOS.map(|(name, _)| name), sample_count = 5)]
fn batch(bencher: Bencher, name: &str) {
    measure(bencher, name, SCENARIOS.iter().find(|it| it.0 == name).unwrap().1, 1);
}

#[divan::bench(args = SCENARIOS.map(|(name, _)| name), sample_count = 5)]
fn first_fight(bencher: Bencher, name: &str) {
    measure(bencher, name, 1, 1);
}

#[divan::bench(args = [1, 2], sample_count = 5)]
fn threads(bencher: Bencher, threads: usize) {
    measure(bencher, "gen5/reference", 4_000_000, threads);
}

/// Counts actions, not fights.
#[divan::bench(args = [2, 4, 8, 16, 32, 64], sample_count = 3)]
fn crowd(bencher: Bencher, units: u64) {
    const ACTIONS_EACH: u64 = 200;
    let (folder, fights) = (TempDir::new().unwrap(), 50_000 / units);
    let side = format!("[[side]]\nunit = [{}]\n", "{ preset = 'brawler' },".repeat(units as usize / 2));
    fs::write(folder.path().join("rules.toml"), include_str!("crowd/rules.toml")).unwrap();
    fs::write(folder.path().join("crowd.toml"), format!("rules = '.'\n{side}{side}")).unwrap();
    let scenario = Scenario::load(&format!("{}/crowd", folder.path().display())).unwrap();
    let run = || Simulation::new(fights).threads(1).run(&scenario).unwrap();
    bencher.counter(ItemsCount::new(fights * units * ACTIONS_EACH)).bench(|| assert_eq!(run().draws(), fights));
}
