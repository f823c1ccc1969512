//! How far the others get against a side that comes in waves.

use crate::totals::Totals;
use crate::wilson;
use liza_engine::Fight;
use liza_rules::Scenario;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// It is cleared when every unit of its last wave has fallen, and a rival has won.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Run {
    /// The side that comes in waves.
    pub side: String,
    pub clear_rate: f64,
    pub low: f64,
    pub high: f64,
    /// The mean length of the fights that cleared it, if any did. Only a game in real time has seconds.
    pub clear_rounds: Option<f64>,
    pub clear_seconds: Option<f64>,
    /// How many of its rivals lie fallen at the end, per fight.
    pub fallen: f64,
    pub waves: Vec<Wave>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Wave {
    /// Their ids.
    pub units: Vec<String>,
    /// The share of the fights that got past it.
    pub clear_rate: f64,
}

/// Each side that has more than one wave, with the units of each.
pub(crate) struct Gauntlets(Vec<(usize, Vec<Vec<usize>>)>);

/// What a batch keeps of one of the [`Gauntlets`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// By wave, the fights that got past it.
    passed: Vec<u64>,
    /// Of the fights that cleared the last.
    rounds: u128,
    microseconds: u128,
}

impl Gauntlets {
    pub fn of(scenario: &Scenario) -> Self {
        let all = (0..scenario.sides.len()).map(|side| (side, scenario.waves(side)));
        Self(all.filter(|(_, waves)| waves.len() > 1).collect())
    }

    #[inline]
    pub fn count(&self, fight: &Fight, winner: Option<usize>, kept: &mut Vec<Progress>) {
        kept.resize_with(self.0.len(), Progress::default);
        for ((side, waves), kept) in self.0.iter().zip(kept) {
            let fallen = waves.iter().take_while(|wave| wave.iter().all(|unit| !fight.is_alive(*unit))).count();
            let passed = fallen.min(waves.len() - usize::from(winner.is_none_or(|winner| winner == *side)));
            kept.passed.resize(waves.len(), 0);
            kept.passed[..passed].iter_mut().for_each(|count| *count += 1);
            if passed == waves.len() {
                kept.rounds += u128::from(fight.rounds());
                kept.microseconds += u128::from((fight.seconds() * 1e6 + 0.5) as u64);
            }
        }
    }
}

impl Progress {
    pub fn merge(all: &mut Vec<Self>, others: &[Self]) {
        all.resize_with(all.len().max(others.len()), Self::default);
        for (own, other) in all.iter_mut().zip(others) {
            own.passed.resize(other.passed.len(), 0);
            own.passed.iter_mut().zip(&other.passed).for_each(|(sum, more)| *sum += more);
            own.rounds += other.rounds;
            own.microseconds += other.microseconds;
        }
    }
}

pub(super) fn runs(scenario: &Scenario, totals: &Totals) -> Vec<Run> {
    let units: Vec<_> = scenario.units().collect();
    let per_fight = |count: u64| count as f64 / totals.finished as f64;
    let run = |((side, waves), kept): (&(usize, Vec<Vec<usize>>), &Progress)| {
        let clears = kept.passed[waves.len() - 1];
        let (low, high) = wilson(clears, totals.finished);
        let per_clear = |sum: u128| (clears > 0).then(|| sum as f64 / clears as f64);
        let rivals = (0..units.len()).filter(|unit| units[*unit].0 != *side && units[*unit].1.summoner.is_none());
        let wave = |(wave, passed): (&Vec<usize>, &u64)| Wave {
            units: wave.iter().map(|unit| units[*unit].1.id.clone()).collect(),
            clear_rate: per_fight(*passed),
        };
        Run {
            side: scenario.sides[*side].name.clone(),
            clear_rate: per_fight(clears),
            low,
            high,
            clear_rounds: per_clear(kept.rounds),
            clear_seconds: per_clear(kept.microseconds).filter(|_| scenario.rules.game.real_time).map(|it| it / 1e6),
            fallen: per_fight(rivals.map(|unit| totals.finished - totals.survivals(unit)).sum()),
            waves: waves.iter().zip(&kept.passed).map(wave).collect(),
        }
    };
    Gauntlets::of(scenario).0.iter().zip(&totals.progress).map(run).collect()
}
