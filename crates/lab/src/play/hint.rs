//! Each action's chance of winning, from play-outs.

use super::Game;
use crate::wilson;
use liza_engine::{Choice, Outcome};
use rayon::prelude::*;
use serde::Serialize;

pub const MAX_HINT_FIGHTS: u64 = 1_000_000;

/// How often the side wins if this action is taken and policies play the rest.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Hint {
    pub win_rate: f64,
    pub low: f64,
    pub high: f64,
}

impl Game {
    /// One for each action on offer. All meet the same dice, which are not the fight's own.
    pub fn hints(&mut self, fights: u64) -> Vec<Hint> {
        let Some((unit, choices)) = self.awaited() else { return Vec::new() };
        let side = self.scenario().units().nth(unit).map(|(side, _)| side);
        let weigh = |choice: &Choice| {
            let mut chosen = self.twin.clone();
            chosen.choose(unit, Some((choice.ability, choice.target))).expect("the twin has the same choices");
            let (mut play_out, mut wins, mut finished) = (chosen.clone(), 0, 0);
            for index in 1..=fights.min(MAX_HINT_FIGHTS) {
                play_out.clone_from(&chosen);
                play_out.reseed(self.seed, self.choices_made * MAX_HINT_FIGHTS + index);
                if let Outcome::Ended { winner, .. } = play_out.run() {
                    (wins, finished) = (wins + u64::from(*winner == side), finished + 1);
                }
            }
            let (low, high) = wilson(wins, finished);
            Hint { win_rate: wins as f64 / finished.max(1) as f64, low, high }
        };
        choices.par_iter().map(weigh).collect()
    }
}
