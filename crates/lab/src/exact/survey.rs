//! A few ordinary fights, to refuse at once what a walk would take long to give up on.

use super::paths::continuous;
use super::{MAX_STATES, too_many_states};
use liza_engine::{Luck, Matchup, Pause, Roll, Until};
use liza_rules::Error;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

const FIGHTS: u64 = 5_000;
const STEPS: usize = 500_000;
const POSITIONS: usize = 60_000;

/// Leaves the dice alone.
#[derive(Default)]
struct Onlooker {
    has_rolled: bool,
    refusal: Option<Error>,
}

impl Luck for Onlooker {
    fn force(&mut self, roll: Roll) -> Option<f64> {
        match roll.results() {
            Some(count) => self.has_rolled |= count > 1,
            None => _ = self.refusal.get_or_insert_with(|| continuous(roll)),
        }
        None
    }
}

pub(super) fn survey(matchup: &Matchup) -> Result<(), Error> {
    let (mut fight, mut onlooker, mut position) = (matchup.fight(0, 0), Onlooker::default(), Vec::new());
    // Fights begin alike and may end alike, so each third of a fight is judged apart.
    let mut thirds: [FxHashMap<u64, u32>; 3] = Default::default();
    let (mut steps, mut positions) = (0, 0);
    for index in 0..FIGHTS {
        fight.restart(0, index);
        let (mut seen, mut pause) = (Vec::new(), Pause::Reached);
        while pause != Pause::Done && steps < STEPS {
            (onlooker.has_rolled, steps) = (false, steps + 1);
            pause = fight.advance_with(Until::Step, &mut onlooker);
            onlooker.refusal.take().map_or(Ok(()), Err)?;
            if onlooker.has_rolled && pause != Pause::Done {
                position.clear();
                fight.save(&mut position);
                seen.push(FxBuildHasher.hash_one(&position));
            }
        }
        seen.iter().enumerate().for_each(|(at, hash)| *thirds[3 * at / seen.len()].entry(*hash).or_default() += 1);
        positions += seen.len();
        if steps == STEPS || positions > POSITIONS {
            break;
        }
    }
    if thirds.iter().any(|counts| at_least(counts) > MAX_STATES as f64) { Err(too_many_states()) } else { Ok(()) }
}

/// Chao's lower bound on how many kinds there are, from those met once and twice, with a margin for luck.
fn at_least(counts: &FxHashMap<u64, u32>) -> f64 {
    let met = |times: u32| counts.values().filter(|count| **count == times).count() as f64;
    met(1) * met(1) / (2.0 * (met(2) + 3.0 * met(2).sqrt() + 3.0))
}
