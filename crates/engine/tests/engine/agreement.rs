//! Specialising must change nothing, in any game.

use crate::{invented, scenario};
use liza_engine::{Fight, Linking, Log, Matchup, Outcome};

/// `LIZA_GAMES=5000` looks harder.
pub fn games() -> u64 {
    std::env::var("LIZA_GAMES").map_or(60, |games| games.parse().unwrap())
}

fn played(matchup: &Matchup, index: u64) -> Fight {
    let mut fight = matchup.fight(7, index);
    fight.run();
    fight
}

/// Specialising drops jobs and loops, so the two reach a backstop at different points.
pub fn hit_a_backstop(fight: &Fight) -> bool {
    matches!(fight.outcome(), Some(Outcome::Fault(fault)) if fault.message.en.contains("the limit of"))
}

#[test]
fn invented_games_play_the_same_plain_and_specialised() {
    let (mut fights, mut events) = (0, 0);
    for seed in 0..games() {
        let (rules, sides) = invented::game(seed);
        let scenario = scenario(&rules, &sides);
        let link = |plain, log| Matchup::link(&scenario, &Linking { plain, log, ..Linking::default() });
        let log = if seed % 4 == 0 { Log::Factors } else { Log::Events };
        let (plain, logged, fast) = match (link(true, log), link(false, log), link(false, Log::Off)) {
            (Ok(plain), Ok(logged), Ok(fast)) => (plain, logged, fast),
            (Err(error), ..) | (_, Err(error), _) | (.., Err(error)) => {
                assert!(error.message().en.contains("limit of"), "game {seed}: {error}");
                continue;
            }
        };
        for index in 0..4 {
            let [expected, with_log, without] = [&plain, &logged, &fast].map(|matchup| played(matchup, index));
            if hit_a_backstop(&expected) {
                break;
            }
            let context = || format!("game {seed}, fight {index}\n{rules}\n{sides}");
            for (at, event) in expected.events().iter().enumerate() {
                assert_eq!(with_log.events().get(at), Some(event), "event {at} of {}", context());
            }
            assert_eq!(with_log.events().len(), expected.events().len(), "{}", context());
            let summary = |matchup: &Matchup, fight: &Fight| {
                let pools: Vec<f64> = (0..scenario.units().count()).map(|unit| fight.pool(unit, 0)).collect();
                (fight.outcome().cloned(), fight.seconds(), pools, matchup.read(fight.tallies()))
            };
            assert_eq!(summary(&fast, &without), summary(&plain, &expected), "{}", context());
            (fights, events) = (fights + 1, events + expected.events().len());
        }
    }
    assert!(fights > games() * 3 && events as u64 > fights * 100, "only {fights} fights and {events} events");
}
