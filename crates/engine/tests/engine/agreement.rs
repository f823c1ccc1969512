//! Specialising must change nothing, in any game.

use crate::{every_way, invented, scenario};
use liza_engine::{Fight, Linking, Log, Matchup, Outcome, Tallies};
use liza_lang::Builtin;
use std::collections::BTreeSet;
use std::ops::Range;

/// `LIZA_GAMES=5000` looks harder, and `LIZA_GAMES=4711..4712` tries one game again.
pub fn games() -> Range<u64> {
    let games = std::env::var("LIZA_GAMES").unwrap_or("60".into());
    let (first, end) = games.split_once("..").unwrap_or(("0", &games));
    first.parse().unwrap()..end.parse().unwrap()
}

fn played(matchup: &Matchup, index: u64) -> Fight {
    let mut fight = matchup.fight(7, index);
    fight.run();
    fight
}

/// Specialising drops jobs and loops, so the two reach a backstop at different points.
pub fn hit_a_backstop(fight: &Fight) -> bool {
    matches!(fight.outcome(), Some(Outcome::Fault(fault)) if fault.message.en.contains("passed the limit of"))
}

/// As text, where -0 differs from 0 and a NaN equals itself.
pub fn summary(matchup: &Matchup, fight: &Fight, tallies: &Tallies) -> String {
    let rules = &matchup.scenario().rules;
    let pools = |unit| Vec::from_iter((0..rules.pools.len()).map(|pool| fight.pool(unit, pool)));
    let maxima = |unit| Vec::from_iter(rules.pools.iter().map(|pool| fight.stat(unit, pool.max)));
    let unit = |unit| (fight.is_alive(unit), pools(unit), maxima(unit));
    let units: Vec<_> = (0..matchup.scenario().units().count()).map(unit).collect();
    format!("{:?}", (fight.outcome(), fight.seconds(), fight.rounds(), units, matchup.read(tallies)))
}

#[test]
fn invented_games_play_the_same_plain_and_specialised() {
    let (mut fights, mut events, mut faults) = (0, 0, 0);
    for seed in games() {
        let (rules, sides) = invented::game(seed);
        let scenario = scenario(&rules, &sides);
        let log = if seed % 4 == 0 { Log::Factors } else { Log::Events };
        let ways = every_way().into_iter().flat_map(|way| [Linking { log, ..way.clone() }, way]);
        let ways: Vec<_> = ways.filter(|way| !way.plain || way.log != Log::Off).collect();
        let matchups = match ways.iter().map(|way| Matchup::link(&scenario, way)).collect::<Result<Vec<_>, _>>() {
            Ok(matchups) => matchups,
            Err(error) if error.message().en.contains("limit of") => continue,
            Err(error) => panic!("game {seed}: {error}"),
        };
        for index in 0..4 {
            let expected = played(&matchups[0], index);
            if hit_a_backstop(&expected) {
                break;
            }
            for (way, matchup) in ways.iter().zip(&matchups).skip(1) {
                let found = played(matchup, index);
                let context = || format!("game {seed}, fight {index}, {way:?}\n{rules}\n{sides}");
                for (at, (found, expected)) in found.events().iter().zip(expected.events()).enumerate() {
                    assert_eq!(format!("{found:?}"), format!("{expected:?}"), "event {at} of {}", context());
                }
                let summary = |matchup, fight: &Fight| summary(matchup, fight, fight.tallies());
                assert_eq!(summary(matchup, &found), summary(&matchups[0], &expected), "{}", context());
                assert!(way.log == Log::Off || found.events().len() == expected.events().len(), "{}", context());
            }
            faults += usize::from(matches!(expected.outcome(), Some(Outcome::Fault(_))));
            (fights, events) = (fights + 1, events + expected.events().len());
        }
    }
    let is_rich = fights > games().count() * 3 && events > fights * 100 && (fights / 50..fights / 3).contains(&faults);
    println!("{fights} fights, {events} events and {faults} faults");
    assert!(is_rich || games().count() < 60);
}

#[test]
fn invented_games_call_every_built_in_of_the_manual() {
    let called = |text: &str| -> BTreeSet<String> {
        let words = text.split(|it: char| !it.is_ascii_lowercase() && it != '_');
        words.filter(|word| Builtin::takes_name(word)).map(String::from).collect()
    };
    let manual =
        called(concat!(include_str!("../../../../docs/language.md"), include_str!("../../../../docs/boards.md")));
    let games = called(&(0..20).map(|seed| invented::game(seed).0).collect::<String>());
    assert!(manual.len() > 40);
    assert_eq!(Vec::from_iter(manual.difference(&games)), Vec::<&String>::new());
}
