//! How far a patch moved one matchup, and how sure that is among many.

use crate::study::{Difference, Paired, Score};
use serde::Serialize;

/// The chance that noise alone makes any of a patch's comparisons look certain.
const RISK: f64 = 0.05;

#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Shift {
    /// A preset's id, two of them with `/` between, or a scenario's name.
    pub id: String,
    pub name: String,
    pub is_scenario: bool,
    /// Whose wins these are. Of a matchup, the side whose wins moved most. A side's name, or a preset's id.
    pub side: String,
    pub side_name: String,
    /// Those that finished under both rulesets.
    pub fights: u64,
    pub before: f64,
    pub after: f64,
    #[serde(flatten)]
    pub difference: Difference,
    /// The least and the most that it moved either way, allowing for every comparison that was made.
    pub at_least: f64,
    pub at_most: f64,
}

/// One side's fights before and after a patch.
#[derive(Clone, Copy, Default)]
pub(super) struct Meeting {
    pub scores: [Score; 2],
    pub paired: Paired,
}

impl Meeting {
    pub fn add(&mut self, more: &Self) {
        self.scores.iter_mut().zip(more.scores).for_each(|(score, more)| *score += more);
        self.paired += more.paired;
    }

    pub fn turned(&self) -> Self {
        Self { scores: self.scores.map(super::share::turned), paired: self.paired.of_opponents() }
    }

    /// Without draws, one side's wins are the other's losses.
    pub fn has_draws(&self) -> bool {
        self.scores.iter().any(|score| score.draws > 0)
    }

    /// The least and the most that it moved, so many standard errors either way.
    pub fn reach(&self, z: f64) -> (f64, f64) {
        let (low, high) = self.paired.interval_at(z);
        (low.max(-high).max(0.0) + 0.0, high.max(-low) + 0.0)
    }

    /// As a preset's, whose own wins these are.
    pub fn shift(&self, id: String, name: &str, z: f64) -> Shift {
        let ([before, after], (at_least, at_most)) = (self.scores.map(|score| score.win_rate()), self.reach(z));
        let (fights, difference) = (self.paired.fights, self.paired.difference());
        let (name, side, side_name) = (name.into(), id.clone(), name.into());
        Shift { id, name, is_scenario: false, side, side_name, fights, before, after, difference, at_least, at_most }
    }
}

/// The surest and largest first.
pub(super) fn sort(shifts: &mut [Shift]) {
    let size = |shift: &Shift| f64::from(shift.at_least > 0.0) + shift.difference.delta.abs();
    shifts.sort_by(|one, next| size(next).total_cmp(&size(one)));
}

/// The standard errors either way at which so many intervals all hold at once, by Bonferroni's rule.
pub(super) fn joint_z(comparisons: usize) -> f64 {
    let (mut low, mut high) = (0.0, 10.0);
    for _ in 0..52 {
        let middle = (low + high) / 2.0;
        let is_short = libm::erfc(middle / std::f64::consts::SQRT_2) * comparisons.max(1) as f64 > RISK;
        *(if is_short { &mut low } else { &mut high }) = middle;
    }
    high
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_allowance_matches_the_normal_table() {
        for (comparisons, z) in [(1, 1.959_964), (5, 2.575_829), (50, 3.290_527), (500, 3.890_592)] {
            assert!((joint_z(comparisons) - z).abs() < 1e-6, "{comparisons}");
        }
    }
}
