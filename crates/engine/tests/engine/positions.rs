//! A saved position holds all that matters, in any game.

use crate::agreement::{games, hit_a_backstop};
use crate::{invented, scenario};
use liza_engine::{Fight, Linking, Luck, Matchup, Outcome, Pause, Roll, Until};

/// The same results for the same order of uncertain rolls, however the fight was linked or resumed.
struct Loaded(fastrand::Rng);

impl Luck for Loaded {
    fn force(&mut self, roll: Roll) -> Option<f64> {
        Some(match roll.results() {
            Some(1) => roll.result(0).0,
            Some(count) => roll.result(self.0.u64(..count)).0,
            None => roll.odds[0] + self.0.f64() * (roll.odds[1] - roll.odds[0]),
        })
    }
}

/// A walked fight counts no tallies, so it cannot fail at one.
fn failed_to_tally(fight: &Fight) -> bool {
    let Some(Outcome::Fault(fault)) = fight.outcome() else { return false };
    let at = fault.place.as_ref().map_or("", |place| &place.line_text[place.column - 1..]);
    at.starts_with("tally(") || fault.message.en.starts_with("an amount")
}

#[test]
fn a_fight_that_is_saved_and_resumed_at_every_step_ends_the_same() {
    let mut steps = 0;
    for seed in games() {
        let (rules, sides) = invented::game(seed);
        let scenario = scenario(&rules, &sides);
        let link = |walked| Matchup::link(&scenario, &Linking { walked, ..Linking::default() });
        let (Ok(ordinary), Ok(walked)) = (link(false), link(true)) else { continue };
        let (mut fight, mut position) = (walked.fight(0, 0), Vec::new());
        for index in 0..3 {
            let (mut expected, dice) = (ordinary.fight(0, 0), || Loaded(fastrand::Rng::with_seed(index)));
            expected.advance_with(Until::End, &mut dice());
            if hit_a_backstop(&expected) || failed_to_tally(&expected) {
                break;
            }
            let (mut dice, mut rounds) = (dice(), 0);
            fight.restart(0, 0);
            while fight.advance_with(Until::Step, &mut dice) != Pause::Done {
                (rounds, steps) = (rounds + fight.rounds(), steps + 1);
                position.clear();
                fight.save(&mut position);
                fight.resume(&position, Some(rounds));
            }
            let pools = |fight: &Fight| -> Vec<_> {
                (0..scenario.units().count()).map(|unit| (fight.is_alive(unit), fight.pool(unit, 0))).collect()
            };
            assert_eq!(
                (fight.outcome(), rounds + fight.rounds(), pools(&fight)),
                (expected.outcome(), expected.rounds(), pools(&expected)),
                "game {seed}, fight {index}\n{rules}\n{sides}"
            );
        }
    }
    assert!(steps > games().count() * 50 || games().count() < 60, "only {steps} steps");
}
