//! What a study counts, and the figures that an answer gives for it.

use crate::interval::{Z, tango};
use crate::wilson;
use serde::{Deserialize, Serialize};
use std::ops::AddAssign;

/// How one side fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub faults: u64,
    /// Of all the finished fights together.
    pub rounds: u64,
    /// The sum, in millionths, of [`Score::mean_left`]'s shares.
    pub left: i128,
}

/// A win rate with its 95% interval. It leaves the faults out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Rate {
    pub fights: u64,
    pub wins: u64,
    pub draws: u64,
    pub faults: u64,
    pub win_rate: f64,
    pub low: f64,
    pub high: f64,
    pub mean_rounds: f64,
}

impl Score {
    pub fn finished(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn fights(&self) -> u64 {
        self.finished() + self.faults
    }

    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.finished().max(1) as f64
    }

    /// The share of its vital pools that the side had left, less the best other side's. It tells apart variants that
    /// always win, or never do.
    pub fn mean_left(&self) -> f64 {
        self.left as f64 / 1e6 / self.finished().max(1) as f64
    }

    pub fn rate(&self) -> Rate {
        let Self { wins, draws, faults, rounds, .. } = *self;
        let (low, high) = wilson(wins, self.finished());
        let mean_rounds = rounds as f64 / self.finished().max(1) as f64;
        Rate { fights: self.fights(), wins, draws, faults, win_rate: self.win_rate(), low, high, mean_rounds }
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, more: Self) {
        self.wins += more.wins;
        self.draws += more.draws;
        self.losses += more.losses;
        self.faults += more.faults;
        self.rounds += more.rounds;
        self.left += more.left;
    }
}

/// A variant against a baseline, fight by fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Paired {
    /// Those that both finished.
    pub fights: u64,
    /// Won by the variant alone.
    pub gained: u64,
    /// Won by the baseline alone.
    pub lost: u64,
    /// Won by the variant's opponents alone.
    pub conceded: u64,
    /// Won by the baseline's opponents alone.
    pub denied: u64,
    /// The two differ in nothing that the rules read, so no fight could ever tell them apart.
    pub twins: bool,
}

/// A variant's win rate less its baseline's, with the 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Difference {
    pub delta: f64,
    pub low: f64,
    pub high: f64,
    /// Fights that only the variant won.
    pub gained: u64,
    /// Fights that only the baseline won.
    pub lost: u64,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Better,
    Worse,
    /// The interval holds 0.
    Noise,
    /// Nothing that the rules read differs.
    Same,
}

impl Paired {
    pub fn delta(&self) -> f64 {
        (self.gained as f64 - self.lost as f64) / self.fights.max(1) as f64
    }

    /// The same fights, counting the opponents' wins.
    pub fn of_opponents(self) -> Self {
        Self { gained: self.conceded, lost: self.denied, conceded: self.gained, denied: self.lost, ..self }
    }

    fn is_same(&self) -> bool {
        self.twins && self.gained + self.lost == 0
    }

    /// At 95%.
    pub fn interval(&self) -> (f64, f64) {
        self.interval_at(Z)
    }

    /// So many standard errors either way.
    pub fn interval_at(&self, z: f64) -> (f64, f64) {
        if self.is_same() { (0.0, 0.0) } else { tango(self.gained, self.lost, self.fights, z) }
    }

    /// How far the interval reaches from the difference, on its longer side.
    pub fn margin(&self) -> f64 {
        let (low, high) = self.interval();
        (self.delta() - low).max(high - self.delta())
    }

    pub fn difference(&self) -> Difference {
        let (low, high) = self.interval();
        let verdict = match () {
            _ if self.is_same() => Verdict::Same,
            _ if low > 0.0 => Verdict::Better,
            _ if high < 0.0 => Verdict::Worse,
            _ => Verdict::Noise,
        };
        Difference { delta: self.delta(), low, high, gained: self.gained, lost: self.lost, verdict }
    }
}

impl AddAssign for Paired {
    fn add_assign(&mut self, more: Self) {
        self.fights += more.fights;
        self.gained += more.gained;
        self.lost += more.lost;
        self.conceded += more.conceded;
        self.denied += more.denied;
        self.twins |= more.twins;
    }
}
