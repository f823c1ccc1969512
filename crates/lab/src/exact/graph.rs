//! The positions met so far, and where each one leads.

use super::paths::Paths;
use super::{MAX_BYTES, MAX_STATES, too_many_states};
use indexmap::{IndexMap, IndexSet};
use liza_engine::{Fault, Fight, Matchup, Outcome, Until};
use liza_rules::Error;
use rayon::ThreadPool;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

/// Steps without a roll are run together, up to so many, since a fight may go round in them for ever.
const LONGEST_STRETCH: usize = 256;
/// What a position costs besides its bytes: its place in the set, its allocation and its transitions' range.
const OVERHEAD: usize = 80;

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

type Positions = IndexSet<Box<[u8]>, FxBuildHasher>;

/// Where one state leads, before new positions have their numbers.
#[derive(Default)]
struct Walked {
    chances: IndexMap<(Place, u32), f64, FxBuildHasher>,
    fault: Option<Box<Fault>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Place {
    Known(Target),
    New(Box<[u8]>),
}

#[repr(align(128))]
struct Walker {
    before: Fight,
    after: Fight,
    paths: Paths,
    bytes: Vec<u8>,
}

impl<'a> Graph<'a> {
    /// State 0 is the start.
    pub fn new(matchup: &'a Matchup, pool: ThreadPool) -> Self {
        let (fight, mut start) = (|| matchup.fight(0, 0), Vec::new());
        fight().save(&mut start);
        let walker =
            |_| Mutex::new(Walker { before: fight(), after: fight(), paths: Paths::default(), bytes: Vec::new() });
        Self {
            matchup,
            walkers: (0..pool.current_num_threads()).map(walker).collect(),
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
        for ((place, rounds), chance) in walked.chances {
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

impl Walker {
    /// Goes as far as it can without a roll; or, if the very first step rolls, takes that step in every way.
    fn walk(&mut self, (state, rounds): Source, positions: &Positions) -> Result<Walked, Error> {
        let mut walked = Walked::default();
        self.before.resume(&positions[state as usize], rounds);
        self.paths.begin();
        let mut chance = self.step()?;
        if self.paths.has_rolled() {
            loop {
                self.note(chance, positions, &mut walked);
                if !self.paths.turn()? {
                    return Ok(walked);
                }
                chance = self.step()?;
            }
        }
        for _ in 0..LONGEST_STRETCH {
            if self.after.outcome().is_some() || self.after.rounds() > 0 {
                break;
            }
            std::mem::swap(&mut self.before, &mut self.after);
            self.step()?;
            if self.paths.has_rolled() {
                std::mem::swap(&mut self.before, &mut self.after);
                break;
            }
        }
        self.note(1.0, positions, &mut walked);
        Ok(walked)
    }

    fn step(&mut self) -> Result<f64, Error> {
        self.after.clone_from(&self.before);
        self.after.advance_with(Until::Step, &mut self.paths);
        self.paths.chance()
    }

    fn note(&mut self, chance: f64, positions: &Positions, walked: &mut Walked) {
        let place = match self.after.outcome() {
            Some(&Outcome::Ended { winner, ending }) => {
                Place::Known(Target::End(End::Result { winner: winner.map(|side| side as u8), ending: ending as u16 }))
            }
            Some(Outcome::Fault(fault)) => {
                walked.fault.get_or_insert_with(|| fault.clone());
                Place::Known(Target::End(End::Fault))
            }
            None => {
                self.bytes.clear();
                self.after.save(&mut self.bytes);
                let known = positions.get_index_of(&self.bytes[..]);
                known.map_or_else(
                    || Place::New(self.bytes[..].into()),
                    |state| Place::Known(Target::State(state as State)),
                )
            }
        };
        *walked.chances.entry((place, self.after.rounds())).or_default() += chance;
    }
}
