//! Each action's chance of winning, from play-outs.

use super::Game;
use crate::wilson;
use liza_engine::{Choice, Outcome};
use liza_lang::Text;
use liza_rules::LIMIT;
use rayon::prelude::*;
use serde::Serialize;

pub const MAX_HINT_FIGHTS: u64 = 1_000_000;

/// How often the side wins if this action is taken and policies play the rest.
#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Hint {
    pub win_rate: f64,
    pub low: f64,
    pub high: f64,
    /// The part of `win_rate` that comes by each of the ruleset's own endings, such as a capture, where any does.
    pub endings: Vec<HintEnding>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct HintEnding {
    pub id: String,
    pub name: Text,
    pub rate: f64,
}

impl Game {
    /// One for each action on offer. All meet the same dice, which are not the fight's own.
    pub fn hints(&mut self, fights: u64) -> Vec<Hint> {
        let Some((unit, choices)) = self.awaited() else { return Vec::new() };
        let side = self.scenario().units().nth(unit).map(|(side, _)| side);
        let endings = &self.scenario().rules.endings;
        let weigh = |choice: &Choice| {
            let mut chosen = self.twin.clone();
            chosen.choose(unit, Some((choice.ability, choice.target))).expect("the twin has the same choices");
            let (mut play_out, mut wins, mut finished) = (chosen.clone(), vec![0; endings.len()], 0);
            for index in 1..=fights.min(MAX_HINT_FIGHTS) {
                play_out.clone_from(&chosen);
                play_out.reseed(self.seed, self.choices_made * MAX_HINT_FIGHTS + index);
                if let Outcome::Ended { winner, ending } = play_out.run() {
                    wins[*ending] += u64::from(*winner == side);
                    finished += 1;
                }
            }
            let (all, rate) = (wins.iter().sum(), |wins: u64| wins as f64 / finished.max(1) as f64);
            let (low, high) = wilson(all, finished);
            let own = endings.iter().zip(wins).skip(LIMIT + 1).filter(|(_, wins)| *wins > 0);
            let own = own.map(|(it, wins)| HintEnding { id: it.id.clone(), name: it.name.clone(), rate: rate(wins) });
            Hint { win_rate: rate(all), low, high, endings: own.collect() }
        };
        choices.par_iter().map(weigh).collect()
    }
}
