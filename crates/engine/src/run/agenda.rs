//! The clock, in whole microseconds, and what is due on it.

use super::chains::Chains;
use super::position::{Reader, Writer};
use super::reusable;
use crate::program::{Cause, JobId, MAX_ARGUMENTS, Phase, Program};

pub(super) const MICROSECONDS: f64 = 1e6;

/// The error of decimal fractions, in microseconds.
pub(super) const FORGIVEN: f64 = 1e-3;

/// A key holds the time, the phase and the lot. This is the latest time that fits: about 71 years.
pub(super) const LAST_TIME: u64 = 1 << 51;
const TIME_SHIFT: u32 = 12;

pub(super) const MAX_WAITING: usize = 10_000;

/// What a timer holds in place of a key.
const OFF: u64 = u64::MAX;
const HELD: u64 = u64::MAX - 1;

pub(super) fn in_seconds(time: u64) -> f64 {
    time as i64 as f64 / MICROSECONDS
}

/// Rounds down, so that three thirds of a second fit in one.
#[inline(always)]
fn whole(microseconds: f64) -> u64 {
    (microseconds + FORGIVEN).clamp(0.0, LAST_TIME as f64) as i64 as u64
}

pub(super) fn from_seconds(seconds: f64) -> u64 {
    whole(seconds * MICROSECONDS)
}

#[inline(always)]
pub(super) fn key(time: u64, phase: Phase, lot: usize) -> u64 {
    time.min(LAST_TIME) << TIME_SHIFT | (phase as u64) << 8 | lot as u64
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub key: u64,
    /// Breaks ties: a timer's rank, or a delayed job's turn.
    order: u32,
    /// A timer's slot, or a position in [`Agenda::delayed`].
    pub slot: u32,
}

impl Entry {
    pub fn time(self) -> u64 {
        self.key >> TIME_SHIFT
    }

    pub fn is_delayed(self) -> bool {
        self.key >> 8 & 0xf == Phase::Delayed as u64
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Delayed {
    pub job: JobId,
    pub chain: u32,
    pub arguments: [f64; MAX_ARGUMENTS],
}

reusable! {
    #[derive(Debug, Default)]
    pub(super) struct Agenda {
        pub now: u64,
        /// The soonest is last.
        entries: Vec<Entry>,
        /// By timer.
        keys: Vec<u64>,
        /// By timer: the fills left while its meter stands still.
        held: Vec<f64>,
        /// By meter: microseconds for one fill, infinite while it stands still.
        paces: Vec<f64>,
        delayed: Vec<Delayed>,
        vacant: Vec<u32>,
        turns: u32,
    }
}

impl Agenda {
    pub fn new(program: &Program) -> Self {
        let timers = program.tables.timers.len();
        Self { keys: vec![OFF; timers], held: vec![0.0; timers], paces: vec![0.0; timers], ..Self::default() }
    }

    pub fn clear_timers(&mut self, program: &Program) {
        self.keys.fill(OFF);
        // The meter of seconds comes first.
        let (seconds, others) = self.paces.split_at_mut(program.rows);
        seconds.fill(MICROSECONDS);
        others.fill(f64::INFINITY);
    }

    /// All that machine code needs cleared, since it keeps its own timers.
    #[inline]
    pub fn clear_entries(&mut self) {
        (self.now, self.turns) = (0, 0);
        self.entries.clear();
        self.delayed.clear();
        self.vacant.clear();
    }

    #[inline(always)]
    fn insert(&mut self, entry: Entry) {
        let mut at = self.entries.len();
        self.entries.push(entry);
        while at > 0 && (self.entries[at - 1].key, self.entries[at - 1].order) < (entry.key, entry.order) {
            self.entries[at] = self.entries[at - 1];
            at -= 1;
        }
        self.entries[at] = entry;
    }

    #[inline(always)]
    pub fn soonest(&self) -> Option<Entry> {
        self.entries.last().copied()
    }

    /// Takes the soonest entry, which is a timer's.
    #[inline(always)]
    pub fn pop_timer(&mut self, slot: u32) {
        self.entries.pop();
        self.keys[slot as usize] = OFF;
    }

    /// Takes the soonest entry, which is a delayed job's.
    #[inline(always)]
    pub fn pop_delayed(&mut self, slot: u32) -> &Delayed {
        self.entries.pop();
        self.vacant.push(slot);
        &self.delayed[slot as usize]
    }

    pub fn delay(
        &mut self,
        (seconds, lot): (f64, usize),
        job: JobId,
        chain: u32,
        arguments: impl Iterator<Item = f64>,
    ) -> Result<(), Cause> {
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.delayed.push(Delayed { job, chain, arguments: [0.0; MAX_ARGUMENTS] });
            self.delayed.len() as u32 - 1
        });
        let (wait, delayed) = (from_seconds(seconds), &mut self.delayed[slot as usize]);
        (delayed.job, delayed.chain) = (job, if wait == 0 { chain } else { 0 });
        delayed.arguments.iter_mut().zip(arguments).for_each(|(kept, value)| *kept = value);
        self.turns += 1;
        self.insert(Entry { key: key(self.now + wait, Phase::Delayed, lot), order: self.turns, slot });
        if self.delayed.len() > MAX_WAITING { Err(Cause::ManyWaiting) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn start(&mut self, program: &Program, slot: usize, fills: f64, lot: usize) {
        let timer = &program.tables.timers[slot];
        if !timer.is_used {
            return;
        }
        self.stop(program, slot);
        let pace = self.paces[timer.meter as usize];
        if pace == f64::INFINITY {
            (self.keys[slot], self.held[slot]) = (HELD, fills.max(0.0));
            return;
        }
        let key = key(self.now + whole(fills * pace), timer.phase, lot);
        self.keys[slot] = key;
        if timer.job.is_some() {
            self.insert(Entry { key, order: timer.rank, slot: slot as u32 });
        }
    }

    #[inline(always)]
    pub fn stop(&mut self, program: &Program, slot: usize) {
        let key = std::mem::replace(&mut self.keys[slot], OFF);
        if key < HELD
            && program.tables.timers[slot].job.is_some()
            && let Some(at) = self.entries.iter().rposition(|entry| entry.key == key && entry.slot == slot as u32)
        {
            self.entries.remove(at);
        }
    }

    /// In fills.
    #[inline(always)]
    pub fn left(&self, program: &Program, slot: usize) -> f64 {
        self.left_at(slot, self.paces[program.tables.timers[slot].meter as usize])
    }

    #[inline(always)]
    fn left_at(&self, slot: usize, pace: f64) -> f64 {
        match self.keys[slot] {
            OFF => 0.0,
            HELD => self.held[slot],
            key => (key >> TIME_SHIFT).saturating_sub(self.now) as i64 as f64 / pace,
        }
    }

    pub fn seconds_per_fill(&self, meter: usize) -> f64 {
        self.paces[meter] / MICROSECONDS
    }

    /// A whole number of microseconds to a fill keeps a meter in step with the timers that follow it. True if the pace
    /// is a new one.
    pub fn pace(&mut self, program: &Program, meter: usize, seconds: f64, lot: impl Fn(usize) -> usize) -> bool {
        let pace = if seconds == f64::INFINITY { seconds } else { from_seconds(seconds).max(1) as i64 as f64 };
        let before = std::mem::replace(&mut self.paces[meter], pace);
        for slot in program.followers[meter].iter().filter(|_| before != pace).map(|slot| *slot as usize) {
            if self.keys[slot] != OFF {
                self.start(program, slot, self.left_at(slot, before), lot(program.tables.timers[slot].row.into()));
            }
        }
        before != pace
    }
}

/// What is waiting, with its times counted from now.
impl Agenda {
    pub fn save(&self, program: &Program, chains: &Chains, out: &mut Writer) {
        let origin = self.now << TIME_SHIFT;
        for (slot, timer) in program.tables.timers.iter().enumerate().filter(|(_, timer)| timer.is_used) {
            match self.keys[slot] {
                HELD => {
                    out.whole(1);
                    out.number(self.held[slot]);
                }
                key if key == OFF || (timer.job.is_none() && key >> TIME_SHIFT <= self.now) => out.whole(0),
                key => out.whole(key - origin + 2),
            }
        }
        paced(program).for_each(|meter| out.number(self.paces[meter]));
        out.whole((self.delayed.len() - self.vacant.len()) as u64);
        for entry in self.entries.iter().rev().filter(|entry| entry.is_delayed()) {
            let Delayed { job, chain, arguments } = &self.delayed[entry.slot as usize];
            out.whole(entry.key - origin);
            out.whole((*job).into());
            chains.save(*chain, out);
            arguments[..program.jobs[*job as usize].arguments as usize].iter().for_each(|value| out.number(*value));
        }
    }

    /// It must be empty.
    pub fn load(&mut self, program: &Program, chains: &mut Chains, from: &mut Reader) {
        let origin = self.now << TIME_SHIFT;
        for (slot, timer) in program.tables.timers.iter().enumerate().filter(|(_, timer)| timer.is_used) {
            match from.whole() {
                0 => {}
                1 => (self.keys[slot], self.held[slot]) = (HELD, from.number()),
                key => self.keys[slot] = origin + key - 2,
            }
            if self.keys[slot] < HELD && timer.job.is_some() {
                self.insert(Entry { key: self.keys[slot], order: timer.rank, slot: slot as u32 });
            }
        }
        paced(program).for_each(|meter| self.paces[meter] = from.number());
        for slot in 0..from.whole() as u32 {
            let (key, job, chain) = (origin + from.whole(), from.whole() as JobId, chains.load(from));
            let mut arguments = [0.0; MAX_ARGUMENTS];
            arguments[..program.jobs[job as usize].arguments as usize].fill_with(|| from.number());
            self.delayed.push(Delayed { job, chain, arguments });
            self.turns += 1;
            self.insert(Entry { key, order: self.turns, slot });
        }
    }
}

/// The meters whose pace can change and matters.
fn paced(program: &Program) -> impl Iterator<Item = usize> {
    (program.rows..program.followers.len()).filter(|meter| !program.followers[*meter].is_empty())
}
