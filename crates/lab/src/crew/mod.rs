//! Has fights played elsewhere.
//!
//! The caller keeps all that decides anything: when to stop, which variant to give up, and every merge. What it sends
//! are errands, each a range of fights that names its rules, so one that is lost can be done again by any [`Hand`]. Errands
//! go out ahead of those decisions, and what turns out to be unwanted is dropped: the result is that of one machine.

mod hand;
mod waves;

pub use hand::Hand;
pub(crate) use waves::Waves;

use crate::study::Programme;
use liza_lang::text;
use liza_rules::{Error, Library, PackedScenario, Rules};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

/// Long enough that sending an errand costs about 1%, and short enough to be lost or cancelled.
const ERRAND_SECONDS: f64 = 2.0;
/// So that no thread waits while the oldest errand is finished elsewhere.
const ERRANDS_PER_THREAD: usize = 4;
const MOST_GROWTH: f64 = 64.0;
/// Towards the end errands shrink, by this much at most, so that all threads finish together.
const MOST_SHRINKING: u64 = 16;
/// So as not to cut a variant in two, an errand may be this many times as long as usual.
const MOST_STRETCHING: u64 = 2;
/// A variant that is cut up is linked for each part, which then plays at least this many times as long.
const PLAY_PER_LINK: u64 = 16;

/// Carries errands to [`Hand::work`], and brings back what that gives.
pub trait Post: Send + Sync {
    /// How many errands can be worked on at once, now.
    fn threads(&self) -> usize;

    /// Keeps rules, which may be large, for every errand that needs them. They are numbered in order, from 0.
    fn share(&self, rules: Vec<u8>);

    /// `rules` are the numbers of those that the hand must be given with it.
    fn send(&self, errand: Vec<u8>, rules: Vec<usize>);

    /// Waits for the answer to the oldest errand. `None` once the run's [`crate::Watch`] is cancelled.
    fn receive(&self) -> Option<Vec<u8>>;

    /// Drops every errand that has not been received.
    fn forget(&self);

    /// Cancels the run's [`crate::Watch`], for this reason.
    fn fail(&self, error: Error);
}

pub struct Crew {
    post: Box<dyn Post>,
    library: Library,
    shared: Mutex<Vec<Arc<Rules>>>,
    /// The fights that take about [`ERRAND_SECONDS`], as far as is known.
    errand_size: AtomicU64,
    link_microseconds: AtomicU64,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Errand {
    Batch { seed: u64, fights: Range<u64>, scenario: Box<PackedScenario> },
    Variants { seed: u64, programme: Programme },
}

/// Where an errand's time went. Its answer begins with this.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Spent {
    fights: (u64, f64),
    links: (u64, f64),
}

impl Spent {
    pub fn on_fights<T>(&mut self, fights: u64, play: impl FnOnce() -> T) -> T {
        timed(&mut self.fights, fights, play)
    }

    pub fn on_links(&mut self, links: u64, link: impl FnOnce()) {
        timed(&mut self.links, links, link);
    }
}

fn timed<T>((count, seconds): &mut (u64, f64), more: u64, work: impl FnOnce() -> T) -> T {
    let (start, done) = (Instant::now(), work());
    (*count, *seconds) = (*count + more, *seconds + start.elapsed().as_secs_f64());
    done
}

impl Crew {
    /// `library` is the one that loads the rules.
    pub fn new(post: impl Post + 'static, library: Library) -> Self {
        let (post, errand_size) = (Box::new(post), crate::batch::FIRST_WAVE.into());
        Self { post, library, shared: Mutex::default(), errand_size, link_microseconds: 0.into() }
    }

    fn threads(&self) -> u64 {
        self.post.threads().max(1) as u64
    }

    /// Whether another errand may go out, with so many not yet received. This is what bounds the memory.
    pub(crate) fn has_room(&self, out: usize) -> bool {
        out < self.threads() as usize * ERRANDS_PER_THREAD
    }

    /// The fights of the next errand, with so many still to be sent.
    pub(crate) fn errand_size(&self, left: u64) -> u64 {
        let usual = self.errand_size.load(Relaxed);
        (left / (2 * self.threads())).clamp(usual.div_ceil(MOST_SHRINKING), usual)
    }

    /// The fights that take as long as linking so many matchups.
    pub(crate) fn link_cost(&self, matchups: u64) -> u64 {
        let seconds = (matchups * self.link_microseconds.load(Relaxed)) as f64 / 1e6;
        (self.errand_size.load(Relaxed) as f64 * seconds / ERRAND_SECONDS) as u64
    }

    /// As [`Crew::errand_size`], for an errand of one variant with so many matchups.
    pub(crate) fn longest_errand(&self, left: u64, matchups: u64) -> u64 {
        let most = (MOST_STRETCHING * self.errand_size.load(Relaxed)).max(PLAY_PER_LINK * self.link_cost(matchups));
        (left / (2 * self.threads())).clamp(self.errand_size(left), most)
    }

    /// If the rules cannot be packed, it cancels the run instead.
    pub(crate) fn send(&self, errand: &Errand, rules: &[&Arc<Rules>]) {
        let mut shared = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        let number = |rules: &&Arc<Rules>| {
            shared.iter().position(|known| Arc::ptr_eq(known, rules)).or_else(|| {
                self.post.share(encode(&self.or_fail(self.library.pack(rules))?));
                shared.push(Arc::clone(rules));
                Some(shared.len() - 1)
            })
        };
        if let Some(numbers) = rules.iter().map(number).collect() {
            self.post.send(encode(errand), numbers);
        }
    }

    /// What the oldest errand came to. `None` once the run is cancelled.
    pub(crate) fn receive<T: DeserializeOwned>(&self) -> Option<T> {
        let (spent, counted) = self.or_fail(decode(&self.post.receive()?))?;
        let Spent { fights: (fights, seconds), links: (links, link_seconds) } = spent;
        let fitting = ((fights as f64 * (ERRAND_SECONDS / seconds).min(MOST_GROWTH)) as u64).max(1);
        // A quick errand may have been a small one by choice.
        let least = if seconds > ERRAND_SECONDS { 1 } else { self.errand_size.load(Relaxed) };
        self.errand_size.store(fitting.max(least), Relaxed);
        if links > 0 {
            self.link_microseconds.store((link_seconds * 1e6 / links as f64) as u64, Relaxed);
        }
        Some(counted)
    }

    pub(crate) fn forget(&self) {
        self.post.forget();
    }

    fn or_fail<T>(&self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.post.fail(error)).ok()
    }
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("every list has a known length")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    postcard::from_bytes(bytes).map_err(|cause| {
        Error::new(text!(
            "a message to or from a worker is damaged: {cause}",
            "un mensaje entre el cliente y un trabajador está dañado: {cause}"
        ))
    })
}
