//! What a batch keeps of its fights. Everything here merges to the same value in any order.

use crate::report::{Gauntlets, Progress};
use liza_engine::{Fault, Fight, Matchup, Outcome, Tallies};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A tally keeps each amount to about a millionth.
pub(crate) const ROUNDING: f64 = 2e-6;

/// A message can hold a number, so one place could give a new message in every fight.
const MESSAGES_PER_PLACE: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    /// The fights that ended without a fault. Only these are in the sums.
    pub finished: u64,
    pub faults: u64,
    pub tallies: Tallies,
    results: FxHashMap<Finish, Seen>,
    microseconds: u128,
    /// For each unit, the fights that it ended alive.
    survivals: Vec<u64>,
    pub(crate) progress: Vec<Progress>,
    /// The least that a winner had left, and in which fight.
    closest: Option<(f64, u64)>,
    causes: BTreeMap<Position, BTreeMap<String, (Seen, Fault)>>,
}

/// A fault's file, line and column.
type Position = Option<(String, usize, usize)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Finish {
    pub rounds: u32,
    pub winner: Option<usize>,
    pub ending: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seen {
    pub count: u64,
    /// The lowest index of such a fight.
    pub first: u64,
}

impl Seen {
    const NEVER: Self = Self { count: 0, first: u64::MAX };

    pub fn all<'a>(results: impl IntoIterator<Item = &'a (Finish, Self)>) -> Self {
        let mut all = Self::NEVER;
        results.into_iter().for_each(|(_, seen)| all.add(*seen));
        all
    }

    fn add(&mut self, other: Self) {
        *self = Self { count: self.count + other.count, first: self.first.min(other.first) };
    }
}

/// What to read from a finished fight, worked out once a batch.
pub(crate) struct Roster {
    units: usize,
    gauntlets: Gauntlets,
    /// For each side, its units' vital pools, summons apart, as the unit, the pool and the stat of its maximum.
    vitals: Vec<Vec<(usize, usize, usize)>>,
}

impl Roster {
    pub fn new(matchup: &Matchup) -> Self {
        let scenario = matchup.scenario();
        let mut vitals = vec![Vec::new(); scenario.sides.len()];
        for (unit, (side, _)) in scenario.units().enumerate().filter(|(_, (_, unit))| unit.summoner.is_none()) {
            let pools = scenario.rules.pools.iter().enumerate().filter(|(_, pool)| pool.vital);
            vitals[side].extend(pools.map(|(index, pool)| (unit, index, pool.max)));
        }
        Self { units: scenario.units().count(), gauntlets: Gauntlets::of(scenario), vitals }
    }

    /// What `side` has left, less the most that another has.
    pub fn lead(&self, side: usize, fight: &Fight) -> f64 {
        let left = |side: usize| self.share_left(side, fight).unwrap_or_default();
        left(side) - (0..self.vitals.len()).filter(|other| *other != side).map(left).fold(0.0, f64::max)
    }

    fn share_left(&self, side: usize, fight: &Fight) -> Option<f64> {
        let (mut left, mut most) = (0.0, 0.0);
        for &(unit, pool, max) in &self.vitals[side] {
            left += fight.pool(unit, pool);
            most += fight.stat(unit, max);
        }
        Some(left / most).filter(|share| share.is_finite())
    }
}

impl Totals {
    pub(crate) fn new(roster: &Roster) -> Self {
        Self { survivals: vec![0; roster.units], ..Self::default() }
    }

    /// Counts a fight that is over, apart from its tallies. False if it faulted.
    #[inline]
    pub(crate) fn count(&mut self, index: u64, fight: &Fight, roster: &Roster) -> bool {
        let once = Seen { count: 1, first: index };
        let (winner, ending) = match fight.outcome() {
            Some(Outcome::Ended { winner, ending }) => (*winner, *ending),
            Some(Outcome::Fault(fault)) => {
                self.faults += 1;
                self.add_cause(once, fault);
                return false;
            }
            None => unreachable!("only a fight that is over is counted"),
        };
        self.finished += 1;
        self.results.entry(Finish { rounds: fight.rounds(), winner, ending }).or_insert(Seen::NEVER).add(once);
        self.microseconds += u128::from((fight.seconds() * 1e6 + 0.5) as u64);
        for (unit, survivals) in self.survivals.iter_mut().enumerate() {
            *survivals += u64::from(fight.is_alive(unit));
        }
        roster.gauntlets.count(fight, winner, &mut self.progress);
        self.add_closest(winner.and_then(|side| roster.share_left(side, fight)).map(|share| (share, index)));
        true
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.finished += other.finished;
        self.faults += other.faults;
        self.microseconds += other.microseconds;
        self.tallies.merge(&other.tallies);
        self.survivals.resize(self.survivals.len().max(other.survivals.len()), 0);
        self.survivals.iter_mut().zip(&other.survivals).for_each(|(sum, more)| *sum += more);
        Progress::merge(&mut self.progress, &other.progress);
        for (finish, seen) in &other.results {
            self.results.entry(*finish).or_insert(Seen::NEVER).add(*seen);
        }
        for (seen, fault) in other.causes.values().flat_map(BTreeMap::values) {
            self.add_cause(*seen, fault);
        }
        self.add_closest(other.closest);
    }

    #[inline]
    fn add_closest(&mut self, candidate: Option<(f64, u64)>) {
        if candidate.is_some_and(|candidate| self.closest.is_none_or(|closest| candidate < closest)) {
            self.closest = candidate;
        }
    }

    /// Keeps the messages that sort first, since their counts are then exact however the fights were shared out.
    #[cold]
    fn add_cause(&mut self, seen: Seen, fault: &Fault) {
        let position = fault.place.as_ref().map(|place| (place.file.clone(), place.line, place.column));
        let messages = self.causes.entry(position).or_default();
        let (known, example) = messages.entry(fault.message.en.clone()).or_insert_with(|| (Seen::NEVER, fault.clone()));
        if seen.first < known.first {
            example.clone_from(fault);
        }
        known.add(seen);
        if messages.len() > MESSAGES_PER_PLACE {
            messages.pop_last();
        }
    }

    pub fn fights(&self) -> u64 {
        self.finished + self.faults
    }

    /// A side's wins, or with `None` the draws.
    pub fn wins(&self, winner: Option<usize>) -> u64 {
        self.results.iter().filter(|(finish, _)| finish.winner == winner).map(|(_, seen)| seen.count).sum()
    }

    /// Shortest fights first.
    pub(crate) fn results(&self) -> Vec<(Finish, Seen)> {
        let mut results: Vec<_> = self.results.iter().map(|(finish, seen)| (*finish, *seen)).collect();
        results.sort_by_key(|(finish, _)| *finish);
        results
    }

    /// Earliest first.
    pub(crate) fn causes(&self) -> Vec<&(Seen, Fault)> {
        let mut causes: Vec<_> = self.causes.values().flat_map(BTreeMap::values).collect();
        causes.sort_by_key(|(seen, _)| seen.first);
        causes
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.microseconds as f64 / 1e6
    }

    pub(crate) fn survivals(&self, unit: usize) -> u64 {
        self.survivals[unit]
    }

    pub(crate) fn closest(&self) -> Option<(f64, u64)> {
        self.closest
    }
}
