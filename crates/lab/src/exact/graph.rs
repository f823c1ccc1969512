//! The positions met so far, and where each one leads.

use super::walker::{Place, Walked, Walker};
use super::{MAX_BYTES, MAX_STATES, too_many_states};
use indexmap::IndexSet;
use liza_engine::{Fault, Matchup};
use liza_rules::Error;
use rayon::ThreadPool;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

/// What a position costs besides its bytes: its allocation, and its place in the tables as they grow.
const OVERHEAD: usize = 140;

pub(super) type State = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum End {
    Result { winner: Option<u8>, ending: u16 },
    Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Target {
    State(State),
    End(End),
}

#[derive(Clone, Copy)]
pub(super) struct Transition {
    pub to: Target,
    /// How many begin on the way.
    pub rounds: u32,
    pub chance: f64,
}

/// A state, and the rounds before it if the round limit is near enough to matter.
pub(super) type Source = (State, Option<u32>);

pub(super) struct Graph<'a> {
    pub matchup: &'a Matchup,
    pool: ThreadPool,
    walkers: Vec<Mutex<Walker>>,
    positions: Positions,
    transitions: Vec<Transition>,
    /// By state; empty until it has been walked.
    ranges: Vec<Range<u32>>,
    near_limit: FxHashMap<Source, Range<u32>>,
    bytes: usize,
    pub fault: Option<Box<Fault>>,
}

pub(super) type Positions = IndexSet<Box<[u8]>, FxBuildHasher>;

impl<'a> Graph<'a> {
    /// State 0 is the start.
    pub fn new(matchup: &'a Matchup, pool: ThreadPool) -> Self {
        let mut start = Vec::new();
        matchup.fight(0, 0).save(&mut start);
        Self {
            matchup,
            walkers: (0..pool.current_num_threads()).map(|_| Mutex::new(Walker::new(matchup))).collect(),
            pool,
            positions: Positions::from_iter([start.into()]),
            transitions: Vec::new(),
            ranges: vec![Range::default()],
            near_limit: FxHashMap::default(),
            bytes: 0,
            fault: None,
        }
    }

    pub fn states(&self) -> usize {
        self.positions.len()
    }

    pub fn transitions(&self) -> usize {
        self.transitions.len()
    }

    /// Empty until it has been walked.
    pub fn from(&self, source: Source) -> &[Transition] {
        let range = if source.1.is_some() { self.near_limit.get(&source) } else { self.ranges.get(source.0 as usize) };
        range.map_or(&[], |range| &self.transitions[range.start as usize..range.end as usize])
    }

    /// Finds the transitions of those that have none yet. New states are numbered in order, whatever the threads.
    pub fn walk(&mut self, sources: impl Iterator<Item = Source>) -> Result<(), Error> {
        let sources: Vec<_> = sources.filter(|source| self.from(*source).is_empty()).collect();
        let walk = |source: &Source| {
            let walker = &self.walkers[rayon::current_thread_index().filter(|_| sources.len() > 1).unwrap_or(0)];
            walker.lock().unwrap_or_else(PoisonError::into_inner).walk(*source, &self.positions)
        };
        let all: Vec<_> = match &sources[..] {
            [] | [_] => sources.iter().map(walk).collect(),
            _ => self.pool.install(|| sources.par_iter().map(walk).collect()),
        };
        sources.into_iter().zip(all).try_for_each(|(source, walked)| self.add(source, walked?))
    }

    fn add(&mut self, source: Source, walked: Walked) -> Result<(), Error> {
        let start = self.transitions.len() as u32;
        for (place, rounds, chance) in walked.ways {
            let to = match place {
                Place::Known(target) => target,
                Place::New(position) => {
                    let (size, (state, is_new)) = (position.len(), self.positions.insert_full(position));
                    self.bytes += if is_new { size + OVERHEAD } else { 0 };
                    Target::State(state as State)
                }
            };
            self.bytes += size_of::<Transition>();
            self.transitions.push(Transition { to, rounds, chance });
        }
        self.ranges.resize(self.positions.len(), Range::default());
        let range = start..self.transitions.len() as u32;
        match source {
            (state, None) => self.ranges[state as usize] = range,
            _ => _ = self.near_limit.insert(source, range),
        }
        self.fault = self.fault.take().or(walked.fault);
        if self.states() > MAX_STATES || self.bytes > MAX_BYTES { Err(too_many_states()) } else { Ok(()) }
    }
}
