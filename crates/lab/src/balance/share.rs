//! A win rate over several matchups, with a draw as half a win.

use crate::interval::Z;
use crate::study::Score;
use serde::Serialize;

/// Each matchup weighs the same, and a draw is half a win.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Share {
    /// Those that finished.
    pub fights: u64,
    pub draws: u64,
    pub win_rate: f64,
    pub low: f64,
    pub high: f64,
}

pub(super) fn points(score: &Score) -> f64 {
    score.wins as f64 + score.draws as f64 / 2.0
}

/// The same fights, for the other side.
pub(super) fn turned(score: Score) -> Score {
    let mut turned = score;
    (turned.wins, turned.losses) = (score.losses, score.wins);
    turned
}

impl Share {
    /// With Price and Bonett's interval, which shares two made-up wins and two losses among the matchups.
    pub(super) fn over(scores: impl IntoIterator<Item = Score>) -> Option<Self> {
        let scores: Vec<_> = scores.into_iter().filter(|score| score.finished() > 0).collect();
        let count = (!scores.is_empty()).then_some(scores.len() as f64)?;
        let (mut win_rate, mut centre, mut variance) = (0.0, 0.0, 0.0);
        for score in &scores {
            let fights = score.finished() as f64 + 4.0 / count;
            let rate = (points(score) + 2.0 / count) / fights;
            win_rate += points(score) / score.finished() as f64;
            centre += rate;
            variance += (rate * (1.0 - rate) - score.draws as f64 / fights / 4.0) / fights;
        }
        let (win_rate, centre, reach) = (win_rate / count, centre / count, Z * variance.sqrt() / count);
        Some(Self {
            fights: scores.iter().map(Score::finished).sum(),
            draws: scores.iter().map(|score| score.draws).sum(),
            win_rate,
            low: (centre - reach).clamp(0.0, win_rate),
            high: (centre + reach).clamp(win_rate, 1.0),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand_xoshiro::SplitMix64;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    #[test]
    fn the_interval_covers_the_mean_of_unlike_matchups() {
        // The chances, in hundredths, of a win and of a draw.
        const MATCHUPS: [(u64, u64); 4] = [(100, 0), (3, 0), (50, 0), (30, 40)];
        let (truth, mut dice) = ((1.0 + 0.03 + 0.5 + 0.5) / 4.0, SplitMix64::seed_from_u64(1));
        let mut play = |(win, draw): (u64, u64)| {
            let rolls: Vec<_> = (0..50).map(|_| dice.next_u64() % 100).collect();
            let count = |from, to| rolls.iter().filter(|roll| (from..to).contains(*roll)).count() as u64;
            Score {
                wins: count(0, win),
                draws: count(win, win + draw),
                losses: count(win + draw, 100),
                ..Score::default()
            }
        };
        let shares = (0..2000).map(|_| Share::over(MATCHUPS.map(&mut play)).unwrap());
        let covered = shares.filter(|share| (share.low..=share.high).contains(&truth)).count();
        assert!((1860..=1950).contains(&covered), "{covered}");
    }
}
