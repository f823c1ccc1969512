//! `cargo bench`: fights a second on one thread with the full report, and the time until a first result.

use divan::Bencher;
use divan::counter::ItemsCount;
use liza::{Scenario, Simulation};

/// Each with a batch that is long enough to hide linking.
const SCENARIOS: [(&str, u64); 6] = [
    ("atlyss/dungeon", 2_000),
    ("domsters/mirror", 100_000),
    ("gen5/reference", 100_000),
    ("sword-x-staff/duel", 20_000),
    ("sword-x-staff/team", 2_000),
    ("tft/boards", 2_000),
];

fn main() {
    divan::main();
}

fn measure(bencher: Bencher, name: &str, fights: u64) {
    let (scenario, simulation) = (Scenario::load(name).unwrap(), Simulation::new(fights).threads(1));
    bencher.counter(ItemsCount::new(fights)).bench(|| simulation.run(&scenario).unwrap());
}

#[divan::bench(args = SCENARIOS.map(|(name, _)| name), sample_count = 5)]
fn batch(bencher: Bencher, name: &str) {
    measure(bencher, name, SCENARIOS.iter().find(|it| it.0 == name).unwrap().1);
}

#[divan::bench(args = SCENARIOS.map(|(name, _)| name), sample_count = 5)]
fn first_fight(bencher: Bencher, name: &str) {
    measure(bencher, name, 1);
}
