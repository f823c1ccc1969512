//! Finds where one state leads.

use super::graph::{End, Positions, Source, State, Target};
use super::paths::Paths;
use hashbrown::HashTable;
use liza_engine::{Fault, Fight, Matchup, Outcome, Until};
use liza_rules::Error;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::ops::Range;

/// Steps without a roll are run together, up to so many, since a fight may go round in them for ever.
const LONGEST_STRETCH: usize = 256;

/// Where one state leads, after so many rounds and with what chance, before new positions have their numbers.
pub(super) struct Walked {
    pub ways: Vec<(Place, u32, f64)>,
    pub fault: Option<Box<Fault>>,
}

pub(super) enum Place {
    Known(Target),
    New(Box<[u8]>),
}

#[repr(align(128))]
pub(super) struct Walker {
    before: Fight,
    after: Fight,
    paths: Paths,
    found: Found,
}

/// Most ways meet again, and it is far cheaper to see that here than among all the positions.
#[derive(Default)]
struct Found {
    /// The positions, end to end.
    bytes: Vec<u8>,
    ways: HashTable<usize>,
    merged: Vec<Way>,
    fault: Option<Box<Fault>>,
}

struct Way {
    end: Option<End>,
    position: Range<usize>,
    rounds: u32,
    chance: f64,
}

impl Walker {
    pub fn new(matchup: &Matchup) -> Self {
        Self {
            before: matchup.fight(0, 0),
            after: matchup.fight(0, 0),
            paths: Paths::default(),
            found: Found::default(),
        }
    }

    /// Goes as far as it can without a roll; or, if the very first step rolls, takes that step in every way.
    pub fn walk(&mut self, (state, rounds): Source, positions: &Positions) -> Result<Walked, Error> {
        self.before.resume(&positions[state as usize], rounds);
        self.paths.begin();
        let mut chance = self.step()?;
        if self.paths.has_rolled() {
            loop {
                self.found.note(&mut self.after, chance);
                if !self.paths.turn()? {
                    return Ok(self.found.take(positions));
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
        self.found.note(&mut self.after, 1.0);
        Ok(self.found.take(positions))
    }

    fn step(&mut self) -> Result<f64, Error> {
        self.after.clone_from(&self.before);
        self.after.advance_with(Until::Step, &mut self.paths);
        self.paths.chance()
    }
}

impl Found {
    fn note(&mut self, fight: &mut Fight, chance: f64) {
        let start = self.bytes.len();
        let end = match fight.outcome() {
            Some(&Outcome::Ended { winner, ending }) => {
                Some(End::Result { winner: winner.map(|side| side as u8), ending: ending as u16 })
            }
            Some(Outcome::Fault(fault)) => {
                self.fault.get_or_insert_with(|| fault.clone());
                Some(End::Fault)
            }
            None => {
                fight.save(&mut self.bytes);
                None
            }
        };
        let way = Way { end, position: start..self.bytes.len(), rounds: fight.rounds(), chance };
        let key = |way: &Way| (way.end, &self.bytes[way.position.clone()], way.rounds);
        let (hash, key_at) = (FxBuildHasher.hash_one(key(&way)), |at: &usize| key(&self.merged[*at]));
        match self.ways.find(hash, |at| key_at(at) == key(&way)).copied() {
            Some(at) => {
                self.merged[at].chance += chance;
                self.bytes.truncate(start);
            }
            None => {
                self.ways.insert_unique(hash, self.merged.len(), |at| FxBuildHasher.hash_one(key_at(at)));
                self.merged.push(way);
            }
        }
    }

    fn take(&mut self, positions: &Positions) -> Walked {
        let place = |way: Way| {
            let position = &self.bytes[way.position];
            let known = || positions.get_index_of(position).map(|state| Target::State(state as State));
            let target = way.end.map(Target::End).or_else(known);
            (target.map_or_else(|| Place::New(position.into()), Place::Known), way.rounds, way.chance)
        };
        let ways = self.merged.drain(..).map(place).collect();
        self.bytes.clear();
        self.ways.clear();
        Walked { ways, fault: self.fault.take() }
    }
}
