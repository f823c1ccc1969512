//! Plays many fights on many threads.
//!
//! Fights are played in waves, and a batch decides whether to go on only between two. The waves depend on the results
//! alone, so the number of threads changes nothing but the time taken.

use crate::crew::{Crew, Waves};
use crate::interval::margin;
use crate::totals::{Roster, Totals};
use liza_engine::{Fight, Matchup};
use liza_lang::text;
use liza_rules::Error;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::Serialize;
use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

pub const MAX_FIGHTS: u64 = 1_000_000_000_000;
pub const MAX_THREADS: usize = 1024;
pub const MIN_ERROR: f64 = 0.000_01;

/// Small, since a fight that runs into a backstop is slow.
pub(crate) const FIRST_WAVE: u64 = 32;
const LARGEST_WAVE: u64 = 1 << 20;
const LARGEST_CHUNK: u64 = 256;

#[derive(Clone, Debug)]
pub struct Batch {
    /// With `error`, the most that are played.
    pub fights: u64,
    pub seed: u64,
    /// `None` uses every core.
    pub threads: Option<usize>,
    /// Stops once every side's 95% interval is this tight either way.
    pub error: Option<f64>,
}

/// Lets a caller follow a batch, stop it, or have it played elsewhere.
#[derive(Clone, Copy, Default)]
pub struct Watch<'a> {
    pub cancel: Option<&'a AtomicBool>,
    /// Called from any thread, with the fights played and those expected in all.
    pub progress: Option<&'a (dyn Fn(u64, u64) + Sync)>,
    pub crew: Option<&'a Crew>,
}

/// Why a batch stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    Complete,
    /// The intervals became as tight as asked.
    Precise,
    /// Most fights faulted.
    Faults,
    Interrupted,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    pub seed: u64,
    pub totals: Totals,
    pub stop: Stop,
}

/// Aligned so that two workers never share a cache line.
#[repr(align(128))]
struct Worker {
    fight: Fight,
    totals: Totals,
}

/// The fights of one wave, which workers take a chunk at a time.
struct Wave<'a> {
    matchup: &'a Matchup,
    roster: &'a Roster,
    watch: Watch<'a>,
    seed: u64,
    next: AtomicU64,
    end: u64,
    chunk: u64,
    expected: u64,
}

impl Batch {
    pub fn new(fights: u64, seed: u64) -> Self {
        Self { fights, seed, threads: None, error: None }
    }

    pub fn run(&self, matchup: &Matchup, watch: Watch) -> Result<Played, Error> {
        self.run_in_waves(matchup, watch, |_| {})
    }

    /// As [`Batch::run`], showing `each` the totals after every wave.
    pub fn run_in_waves(
        &self,
        matchup: &Matchup,
        watch: Watch,
        mut each: impl FnMut(&Totals),
    ) -> Result<Played, Error> {
        self.validate()?;
        let pool = thread_pool(self.threads, self.fights)?;
        let threads = pool.current_num_threads() as u64;
        let (roster, seed) = (&Roster::new(matchup), self.seed);
        // Each thread allocates its own, which keeps their memory apart.
        let workers =
            pool.broadcast(|_| Mutex::new(Worker { fight: matchup.fight(seed, 0), totals: Totals::new(roster) }));
        let mut totals = Totals::new(roster);
        let mut elsewhere = watch.crew.map(|crew| Waves::new(crew, matchup.scenario(), seed));
        loop {
            let (done, expected) = (totals.fights(), self.expected(&totals, matchup));
            let stop = match done {
                _ if done == expected && self.is_precise(&totals, matchup) => Some(Stop::Precise),
                _ if done == self.fights => Some(Stop::Complete),
                _ if watch.is_cancelled() => Some(Stop::Interrupted),
                _ if is_hopeless(totals.finished, totals.faults) => Some(Stop::Faults),
                _ => None,
            };
            if let Some(stop) = stop {
                return Ok(Played { seed, totals, stop });
            }
            let size = wave_size(done, expected);
            if let Some(waves) = &mut elsewhere {
                waves.play(done..done + size, expected, watch, &mut totals);
            } else {
                let chunk = (size / (threads * 32)).clamp(1, LARGEST_CHUNK);
                let wave = Wave { matchup, roster, watch, seed, next: done.into(), end: done + size, chunk, expected };
                let play = |thread: rayon::BroadcastContext| {
                    workers[thread.index()].lock().unwrap_or_else(PoisonError::into_inner).play(&wave)
                };
                pool.broadcast(play).iter().for_each(|share| totals.merge(share));
            }
            each(&totals);
        }
    }

    pub fn validate(&self) -> Result<(), Error> {
        let message = match *self {
            Self { fights, .. } if !(1..=MAX_FIGHTS).contains(&fights) => text!(
                "the number of fights must be from 1 to the limit of {MAX_FIGHTS}, not {fights}",
                "el número de combates debe estar entre 1 y el límite de {MAX_FIGHTS}, no {fights}"
            ),
            Self { threads: Some(threads), .. } if !(1..=MAX_THREADS).contains(&threads) => text!(
                "the number of threads must be from 1 to the limit of {MAX_THREADS}, not {threads}",
                "el número de hilos debe estar entre 1 y el límite de {MAX_THREADS}, no {threads}"
            ),
            Self { error: Some(error), .. } if !(MIN_ERROR..=0.5).contains(&error) => text!(
                "the error must be from {MIN_ERROR} to 0.5, not {error}: 0.005 is half a percentage point",
                "el error debe estar entre {MIN_ERROR} y 0.5, no {error}: 0.005 es medio punto porcentual"
            ),
            _ => return Ok(()),
        };
        Err(Error::new(message))
    }

    fn is_precise(&self, totals: &Totals, matchup: &Matchup) -> bool {
        self.error.is_some_and(|error| widest_margin(totals, matchup) <= error)
    }

    /// How many fights the batch looks like taking in all.
    fn expected(&self, totals: &Totals, matchup: &Matchup) -> u64 {
        let done = totals.fights();
        match self.error {
            None => self.fights,
            Some(_) if self.is_precise(totals, matchup) => done,
            Some(error) => fights_needed(done, widest_margin(totals, matchup), error).min(self.fights),
        }
    }
}

/// The fights of the wave that follows `done`, in a batch that looks like taking `expected`.
pub(crate) fn wave_size(done: u64, expected: u64) -> u64 {
    done.clamp(FIRST_WAVE, LARGEST_WAVE).min(expected - done)
}

/// Some fights of a batch, on this thread.
pub(crate) fn play_range(matchup: &Matchup, seed: u64, Range { start, end }: Range<u64>) -> Totals {
    let (roster, watch) = (&Roster::new(matchup), Watch::default());
    let wave = Wave { matchup, roster, watch, seed, next: start.into(), end, chunk: LARGEST_CHUNK, expected: end };
    Worker { fight: matchup.fight(seed, 0), totals: Totals::new(roster) }.play(&wave)
}

/// With `threads` threads, else one for each core, but no more than `most`.
pub(crate) fn thread_pool(threads: Option<usize>, most: u64) -> Result<ThreadPool, Error> {
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    let threads = (threads.unwrap_or_else(cores) as u64).min(most);
    ThreadPoolBuilder::new().num_threads(threads as usize).build().map_err(|cause| {
        Error::new(text!("cannot start {threads} threads: {cause}", "no se pueden crear {threads} hilos: {cause}"))
    })
}

/// Whether so many fights fault that playing more would only be slow.
pub(crate) fn is_hopeless(finished: u64, faults: u64) -> bool {
    finished + faults >= FIRST_WAVE && faults > finished
}

/// How many fights in all should narrow `margin` to `error`.
pub(crate) fn fights_needed(done: u64, margin: f64, error: f64) -> u64 {
    let shortfall = margin / error;
    ((done as f64 * shortfall * shortfall) as u64).max(done + FIRST_WAVE)
}

fn widest_margin(totals: &Totals, matchup: &Matchup) -> f64 {
    let sides = 0..matchup.scenario().sides.len();
    sides.map(|side| margin(totals.wins(Some(side)), totals.finished)).fold(0.0, f64::max)
}

impl Watch<'_> {
    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_some_and(|cancel| cancel.load(Relaxed))
    }
}

impl Wave<'_> {
    fn take_chunk(&self) -> Option<Range<u64>> {
        let start = self.next.fetch_add(self.chunk, Relaxed);
        (start < self.end).then(|| start..self.end.min(start + self.chunk))
    }
}

impl Worker {
    /// Plays chunks until the wave has none left, and hands over what it counted.
    fn play(&mut self, wave: &Wave) -> Totals {
        'wave: while let Some(chunk) = wave.take_chunk() {
            if let Some(progress) = wave.watch.progress {
                progress(chunk.start, wave.expected);
            }
            for index in chunk {
                if wave.watch.is_cancelled() {
                    break 'wave;
                }
                self.fight.play(wave.seed, index);
                if !self.totals.count(index, &self.fight, wave.roster) {
                    take_out(&mut self.totals, wave.matchup, wave.seed, index);
                }
            }
        }
        self.totals.tallies.merge(&self.fight.take_tallies());
        std::mem::replace(&mut self.totals, Totals::new(wave.roster))
    }
}

/// Playing a faulted fight twice spares every sound fight a copy of the tallies.
#[cold]
pub(crate) fn take_out(totals: &mut Totals, matchup: &Matchup, seed: u64, index: u64) {
    let mut alone = matchup.fight(seed, index);
    alone.run();
    totals.tallies.subtract(alone.tallies());
}
