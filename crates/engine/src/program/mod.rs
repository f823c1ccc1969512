//! What linking makes and a fight runs: flat code over one array of numbers.
//!
//! Units are *rows*: 0 is `none`, the scenario's units follow from 1, and the field comes last. Whatever is kept for
//! each unit (a column of memory, a timer, a stream of dice, a tally) is a run of slots that a row is added to.

mod code;
mod listing;
mod space;
mod tables;

pub(crate) use code::{Address, Call, Code, Lane, Orderings, Other, Ranking, Service};
pub(crate) use space::{Detail, Distances, Query, Space, cell_of, cell_value};
pub(crate) use tables::{Cause, Note, Phase, Site, Stream, Tables, Timer, TriggerId};

use crate::run::{Source, Tier};
use crate::{Log, Who};
use fixedbitset::FixedBitSet;
use liza_lang::ir::Mention;
use liza_rules::Scenario;
use std::collections::BTreeSet;

/// Every [`Address`] is in range, so the interpreter needs no bounds checks on memory.
pub(crate) const MEMORY: usize = 1 << 16;
pub(crate) type Memory = [f64; MEMORY];

/// What a unit's state cell holds. The row of `none` holds 0.
pub(crate) const ACTIVE: f64 = 1.0;
pub(crate) const BENCHED: f64 = 2.0;
pub(crate) const FALLEN: f64 = 3.0;
/// A place for a summon that has never been filled.
pub(crate) const RESERVED: f64 = 4.0;

/// What a selector gives once it has run out.
pub(crate) const EXHAUSTED: f64 = f64::NEG_INFINITY;

pub(crate) const MAX_CAPTURES: usize = 16;
/// A queued block's captures, and who is acting.
pub(crate) const MAX_ARGUMENTS: usize = MAX_CAPTURES + 3;

pub(crate) type JobId = u32;

#[derive(Debug)]
pub(crate) struct Program {
    pub scenario: Scenario,
    pub log: Log,
    pub interactive: bool,
    pub involved: BTreeSet<Mention>,
    /// Each row with a stat of it that a script may read.
    pub stats_read: BTreeSet<(usize, usize)>,
    pub rows: usize,
    pub code: Vec<Code>,
    /// Where each instruction comes from.
    pub sites: Vec<Site>,
    pub calls: Vec<Call>,
    /// The arguments of queued jobs.
    pub operands: Vec<Address>,
    pub jobs: Vec<Job>,
    /// Memory as a fight begins: cells that change, cells that do not, constants. Temporaries follow.
    pub memory: Vec<f64>,
    /// How many cells can change.
    pub position: usize,
    pub entries: Entries,
    pub watched: Watched,
    /// Only with [`crate::Linking::walked`].
    pub liveness: Option<Liveness>,
    pub tables: Tables,
    pub space: Option<Space>,
    pub distances: Distances,
    /// For each meter, the timers that count in its fills.
    pub followers: Vec<Vec<u32>>,
    /// Only for a program that plays whole fights unwatched.
    pub source: Option<Source>,
    pub tier: Tier,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Job {
    pub start: u32,
    /// Its arguments go into the first temporaries.
    pub arguments: u32,
    pub cost: u32,
}

/// A long job counts as several towards the backstops, so that they bound the time of a fight.
pub(crate) fn job_cost(ops: usize) -> u32 {
    1 + (ops / 4096) as u32
}

/// So does a long turn of a loop.
pub(crate) fn loop_cost(ops: usize) -> u32 {
    1 + (ops / 32) as u32
}

/// The jobs that the scheduler starts by itself.
#[derive(Debug, Default)]
pub(crate) struct Entries {
    pub setup: Option<JobId>,
    pub knockout: Option<JobId>,
    pub end: Option<JobId>,
    /// By row.
    pub policies: Vec<Option<JobId>>,
    /// By row; each lists what its unit may choose.
    pub menus: Vec<Option<JobId>>,
    pub probes: Vec<JobId>,
}

/// The columns that are read or written from outside the code.
#[derive(Debug)]
pub(crate) struct Watched {
    pub state: usize,
    pub lot: usize,
    pub choice: usize,
    pub chosen_target: usize,
    pub taken: usize,
    pub pools: Vec<usize>,
    pub stats: Vec<usize>,
}

/// What of a position matters between two steps.
#[derive(Debug)]
pub(crate) struct Liveness {
    /// The cells that each job, or any that it leads to, may read before it writes them.
    pub by_job: Vec<FixedBitSet>,
    /// Those that the clock's jobs and the services may.
    pub always: FixedBitSet,
    /// Cells that mean nothing while the second, a status's stacks, is 0.
    pub while_borne: Vec<(usize, usize)>,
    pub reads_time: bool,
}

impl Program {
    pub fn field(&self) -> usize {
        self.rows - 1
    }

    pub fn who(&self, row: usize) -> Who {
        row.checked_sub(1).filter(|_| row < self.field())
    }
}

/// The small whole number in a cell. Adding 2^52 leaves it in the low bits, which beats a saturating cast.
#[inline(always)]
pub(crate) fn small(value: f64) -> usize {
    usize::from((value + 4_503_599_627_370_496.0).to_bits() as u16)
}
