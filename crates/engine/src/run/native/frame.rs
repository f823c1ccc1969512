//! The one block of memory that machine code works in, counted in words of eight bytes.
//!
//! The front has a fixed shape and is shown to the host: a header, the cells at the interpreter's addresses, and a
//! desk. What follows depends on the program.

use super::kinds::Kinds;
use super::timers::Timers;
use crate::link::op::{Body, ONE, Op, Value};
use crate::program::{MAX_ARGUMENTS, MEMORY, Program, Query, Service};
use indexmap::IndexMap;
use liza_lang::ir::RollKind;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::ops::Range;

/// The header. The shortest addresses reach its last 16 words.
pub(super) const HOST: usize = 0;
/// The side that won, from 1, and the ending, from 1.
pub(super) const WINNER: usize = 1;
pub(super) const ENDING: usize = 2;
/// The first waiting job, and then the last.
pub(super) const DEATHS: usize = 3;
pub(super) const REACTIONS: usize = 5;
pub(super) const STEPS: usize = 7;
pub(super) const DECIDING: usize = 8;
pub(super) const NOW: usize = 9;
pub(super) const ROUNDS: usize = 10;
pub(super) const ARENA_END: usize = 11;
/// The running job's chain, and the one for the job that is queued next.
pub(super) const CHAIN: usize = 12;
pub(super) const NEXT_CHAIN: usize = 13;
pub(super) const DICE_KEY: usize = 14;
pub(super) const DICE_CONSTANTS: usize = 15;
/// The number of the timer that was due last.
pub(super) const LAST_DUE: usize = 18;
/// The key of the next delayed job. The host keeps those.
pub(super) const SOONEST_DELAYED: usize = 19;
/// The fuel that earlier instants burnt.
pub(super) const SPENT: usize = 20;
pub(super) const CELLS: usize = 21;

/// How many arguments a service may take. They go in the cells of the interpreter's temporaries.
pub(super) const SCRATCH: usize = 256;

/// The desk.
pub(super) const STACK: usize = CELLS + MEMORY;
pub(super) const FUEL: usize = STACK + 1;
/// The job under all the steps, which asks the clock for the next.
pub(super) const BOTTOM: usize = FUEL + 1;
/// The delayed job that is due.
pub(super) const DUE_TIME: usize = BOTTOM + NODE;
pub(super) const DUE: usize = DUE_TIME + 1;
/// What the last move or plan found.
pub(super) const DETAILS: usize = DUE + NODE + MAX_ARGUMENTS;
/// How many words are in the group that a cast is meant for.
pub(super) const GROUP_SIZE: usize = DETAILS + 3;
pub(super) const GROUP: usize = GROUP_SIZE + 1;
/// For each pile, how many words are in it and how many have been taken.
pub(super) const PILE_SIZES: usize = GROUP + GROUP_WORDS;
pub(super) const PILE_ITEMS: usize = PILE_SIZES + 2 * PILES;
pub(super) const FRONT: usize = PILE_ITEMS + PILES * PILE_WORDS;
pub(super) type Front = [f64; FRONT];

/// A unit, its cell, whether it may be the target, and its keys.
pub(super) const MEMBER: usize = 7;
pub(super) const GROUP_WORDS: usize = 128 * MEMBER;

pub(super) const PILES: usize = 6;
/// An item and its keys.
pub(super) const CANDIDATE: usize = 5;
pub(super) const PILE_WORDS: usize = 1024 * CANDIDATE;

/// A waiting job is the address of the next, its number and chain in one word, and its arguments.
pub(super) const NODE: usize = 2;
/// With less than the interpreter's limit of jobs at once.
pub(super) const ARENA: usize = 1 << 16;

/// Words for those slots of dice, timers or tallies that the code uses.
#[derive(Debug, Default)]
pub(super) struct Slots {
    /// By a run's first slot and a row; with no row, a whole run.
    words: IndexMap<(u32, Option<u32>), usize, FxBuildHasher>,
    /// Each word's slot.
    slots: Vec<usize>,
    start: usize,
}

impl Slots {
    fn new(used: impl Iterator<Item = (u32, Value)>, rows: usize, end: &mut usize) -> Self {
        let used: Vec<_> = used.map(|(first, row)| (first, row.constant().map(|row| row as u32))).collect();
        let whole: FxHashSet<u32> = used.iter().filter(|(_, row)| row.is_none()).map(|(first, _)| *first).collect();
        let mut this = Self { start: *end, ..Self::default() };
        for (first, row) in used.into_iter().map(|(first, row)| (first, row.filter(|_| !whole.contains(&first)))) {
            this.words.entry((first, row)).or_insert_with(|| {
                let word = this.start + this.slots.len();
                let rows = row.map_or(0..rows, |row| row as usize..row as usize + 1);
                this.slots.extend(rows.map(|row| first as usize + row));
                word
            });
        }
        *end += this.slots.len();
        this
    }

    /// The word that the row is added to.
    pub fn base(&self, first: u32, row: Value) -> Option<usize> {
        let single = || row.constant().and_then(|row| Some(self.words.get(&(first, Some(row as u32)))? - row as usize));
        self.words.get(&(first, None)).copied().or_else(single)
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, usize)> {
        (self.start..).zip(self.slots.iter().copied())
    }
}

/// Where the rest is.
#[derive(Debug)]
pub(super) struct Map {
    /// The streams that no service draws from.
    pub dice: Slots,
    /// When each cooldown in seconds ends.
    pub cooldowns: Slots,
    pub timers: Timers,
    pub counts: Slots,
    /// The low halves of sums. The high ones follow them.
    pub sums: Slots,
    pub spills: usize,
    pub arena: usize,
    pub pool: usize,
    /// The cells as a fight begins, and how many of them change.
    pub cells: Vec<f64>,
    pub position: usize,
    /// The dice, cooldowns and timers as a fight begins.
    pub fresh: Vec<f64>,
    /// The streams that services draw from.
    pub shared_dice: Vec<Range<usize>>,
    /// The cells that change and are read after a fight, each with whether it is an integer.
    pub watched: Vec<(usize, bool)>,
}

/// Whether code can make this roll by itself.
pub(super) fn is_simple(kind: RollKind) -> bool {
    kind != RollKind::Weighted
}

impl Map {
    pub fn of(program: &Program, bodies: &[Body], kinds: &Kinds, runs: &[Range<usize>], spills: usize) -> Self {
        let calls: Vec<(Service, &Op)> =
            bodies.iter().flat_map(|body| &body.ops).filter_map(|op| Some((op.service()?, op))).collect();
        let mut shared: Vec<u32> = calls.iter().filter_map(|(service, _)| stream_served(*service)).collect();
        shared.sort_unstable();
        shared.dedup();
        let is_cooldown = |first: u32| {
            let mut used = program.tables.timers[first as usize..][..program.rows].iter().filter(|it| it.is_used);
            used.all(|timer| timer.job.is_none() && (timer.meter as usize) < program.rows)
        };
        let mut end = FRONT;
        let slots = |end: &mut usize, first: &dyn Fn(Service, &Op) -> Option<u32>| {
            let used = calls.iter().filter_map(|(service, op)| Some((first(*service, op)?, op.arguments[0])));
            Slots::new(used, program.rows, end)
        };
        let dice = slots(&mut end, &|service, _| match service {
            Service::Roll { stream, .. } => shared.binary_search(&stream).is_err().then_some(stream),
            _ => None,
        });
        let cooldowns = slots(&mut end, &|service, _| match service {
            Service::StartTimer { timer } | Service::StopTimer { timer } | Service::TimerLeft { timer } => {
                is_cooldown(timer).then_some(timer)
            }
            _ => None,
        });
        let timers = Timers::new(program, |slot| !is_cooldown((slot - slot % program.rows) as u32), &mut end);
        let [counts, sums] = [true, false].map(|is_count| {
            slots(&mut end, &|service, op| match service {
                Service::Tally { slot } => ((op.arguments[1] == ONE) == is_count).then_some(slot),
                _ => None,
            })
        });
        let (spills, arena) = (end + sums.len(), end + sums.len() + spills);
        let most_queued = bodies.iter().map(|body| body.ops.iter().map(|op| NODE + op.arguments.len()).sum()).max();

        let mut cells = program.memory.clone();
        for run in runs.iter().filter(|run| kinds.cells[run.start].is_whole()) {
            cells[run.clone()].iter_mut().for_each(|cell| *cell = f64::from_bits(u64::from(*cell as i32 as u32)));
        }
        let first_states = dice.iter().map(|(_, slot)| f64::from_bits(program.tables.dice[slot]));
        let watched = &program.watched;
        let watched = [watched.state].into_iter().chain(watched.pools.iter().chain(&watched.stats).copied());
        let units =
            |start: usize| (start + 1..start + program.field()).map(move |at| (at, kinds.cells[start].is_whole()));
        Self {
            fresh: first_states.chain(cooldowns.iter().map(|_| 0.0)).chain(timers.fresh.iter().copied()).collect(),
            shared_dice: shared.into_iter().map(|first| first as usize..first as usize + program.rows).collect(),
            watched: watched.filter(|start| *start < program.position).flat_map(units).collect(),
            // The arena is checked once a job or a turn of a loop, so one job may run past its end.
            pool: arena + ARENA + most_queued.unwrap_or(0),
            position: program.position,
            dice,
            cooldowns,
            timers,
            counts,
            sums,
            spills,
            arena,
            cells,
        }
    }
}

fn stream_served(service: Service) -> Option<u32> {
    match service {
        Service::Roll { kind, stream } => (!is_simple(kind)).then_some(stream),
        Service::Next { ranking, stream, .. } => (ranking != crate::program::Ranking::Listed).then_some(stream),
        Service::DrawLots { stream }
        | Service::Space(Query::Walk { stream } | Query::Land { stream } | Query::Plan { ties: stream, .. }) => {
            Some(stream)
        }
        _ => None,
    }
}
