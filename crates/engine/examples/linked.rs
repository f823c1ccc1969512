//! Prints the code that a built-in scenario links to, or plays so many fights of it for a profiler.
//!
//! `cargo run --release -p liza-engine --example linked -- gen5/reference [FIGHTS]`

use liza_engine::{Linking, Matchup};
use liza_rules::{Library, Memory};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let name = arguments.next().ok_or("name a scenario, such as gen5/reference")?;
    let (root, mut files) = (concat!(env!("CARGO_MANIFEST_DIR"), "/../../rules"), Memory::default());
    for entry in walkdir::WalkDir::new(root) {
        let path = entry?.into_path();
        if path.is_file() {
            files.add(path.strip_prefix(root)?, std::fs::read(&path)?);
        }
    }
    let matchup = Matchup::link(&Library::new(files, Memory::default()).scenario(&name)?, &Linking::default())?;
    let Some(fights) = arguments.next() else {
        print!("{}", matchup.listing());
        return Ok(());
    };
    let (mut fight, mut rounds) = (matchup.fight(1, 0), 0);
    for index in 0..fights.parse()? {
        fight.play(1, index);
        rounds += u64::from(fight.rounds());
    }
    let sum: f64 = matchup.read(&fight.take_tallies()).iter().map(|(_, sum)| sum).sum();
    println!("{rounds} rounds, and tallies that add up to {sum}");
    Ok(())
}
