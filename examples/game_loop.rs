//! Plays a fight from a game loop: `cargo run --example game_loop [SCENARIO [PLAYER]]`.
//!
//! The loop owns the time, the input and the screen. Liza owns the rules, so any scenario works here.

use liza::{Event, Fight, Happening, Outcome, Scenario, Turn};
use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

const FRAME: Duration = Duration::from_millis(16);

fn main() {
    let mut words = std::env::args().skip(1);
    let scenario = words.next().unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/monsters/rivals").into());
    let player = words.next().unwrap_or("1".into());
    let pace = if io::stdout().is_terminal() { FRAME } else { Duration::ZERO };
    if let Err(error) = play(&scenario, &player, pace, &mut io::stdout()) {
        eprintln!("{error}");
        std::process::exit(2);
    }
}

pub fn play(scenario: &str, player: &str, pace: Duration, screen: &mut impl Write) -> Result<(), Box<dyn Error>> {
    let mut fight = Fight::start(&Scenario::load(scenario)?, 1, &[player])?;
    let outcome = loop {
        fight.advance(FRAME);
        // A real game shows the menu and comes back each frame until a button is pressed. The fight waits.
        if let Some(turn) = fight.turn() {
            fight.choose(Some(press(turn)))?;
        }
        for event in fight.take_events() {
            draw(&event, screen)?;
        }
        if let Some(outcome) = fight.outcome() {
            break outcome;
        }
        std::thread::sleep(pace);
    };
    for unit in fight.units() {
        let pools: Vec<_> = unit.pools.iter().map(|it| format!("{} {:.0}/{:.0}", it.name, it.value, it.max)).collect();
        writeln!(screen, "{}  {:12}{}", unit.side, unit.name, pools.join("  "))?;
    }
    match outcome {
        Outcome::Won { side, .. } => writeln!(screen, "{side} wins in round {}", fight.round())?,
        Outcome::Fault { message, .. } => return Err(message.into()),
        _ => writeln!(screen, "A draw")?,
    }
    Ok(())
}

/// Stands in for a person, who takes the action with the best figure beside it.
fn press(turn: &Turn) -> usize {
    let figure = |action: &usize| turn.actions[*action].previews.first().map_or(0.0, |preview| preview.value);
    (0..turn.actions.len()).min_by(|one, other| figure(other).total_cmp(&figure(one))).unwrap_or(0)
}

/// Stands in for animations and sounds.
fn draw(Event { source, unit, ability, what, .. }: &Event, screen: &mut impl Write) -> io::Result<()> {
    match (what, ability) {
        (Happening::Round { number, .. }, _) => writeln!(screen, "Round {number}"),
        (Happening::Cast { .. }, Some(ability)) => writeln!(screen, "  {source} uses {ability} on {unit}"),
        (Happening::Pool { pool, before, after, .. }, _) => {
            writeln!(screen, "    {unit} {:+.0} {pool}", after - before)
        }
        (Happening::Applied { status, .. }, _) => writeln!(screen, "    {unit} gains {status}"),
        (Happening::Tally { tally, .. }, _) => writeln!(screen, "    ({tally})"),
        (Happening::Fell { .. }, _) => writeln!(screen, "    {unit} falls"),
        (Happening::Entered { .. }, _) => writeln!(screen, "    {unit} comes in"),
        _ => Ok(()),
    }
}
