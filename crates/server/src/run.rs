//! A long run's line to the page: progress and partial results go out, and cancelling comes in.

use crate::Answer;
use crate::problem::Problem;
use liza_lab::Watch;
use liza_lang::text;
use serde::Serialize;
use std::marker::PhantomData;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};
use ts_rs::TS;

pub(crate) const MAX_FIGHTS: u64 = 10_000_000;

/// The least time between two updates of one kind.
const PACE: Duration = Duration::from_millis(80);

/// One line of a run's answer. The last is a result or a problem.
#[derive(Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Update<P, R> {
    Progress(Progress<P>),
    Result(R),
    Problem(Problem),
}

#[derive(Serialize, TS)]
pub(crate) struct Progress<P> {
    done: u64,
    /// It may change as the run learns how much is needed.
    total: u64,
    partial: Option<P>,
}

/// `P` is what its partial results are.
pub(crate) struct Run<'a, P> {
    cancel: &'a AtomicBool,
    send: &'a (dyn Fn(String) + Sync),
    last_count: Mutex<Option<Instant>>,
    last_partial: Mutex<Option<Instant>>,
    partial: PhantomData<fn(P)>,
}

impl<'a, P: Serialize> Run<'a, P> {
    pub fn new(cancel: &'a AtomicBool, send: &'a (dyn Fn(String) + Sync)) -> Self {
        Self { cancel, send, last_count: Mutex::new(None), last_partial: Mutex::new(None), partial: PhantomData }
    }

    /// Does work that reports its progress to the page, and stops when the page goes.
    pub fn watch<T>(&self, work: impl FnOnce(Watch) -> T) -> T {
        let progress = |done, total| self.tell(&self.last_count, || Progress { done, total, partial: None });
        work(Watch { cancel: Some(self.cancel), progress: Some(&progress), crew: None })
    }

    /// Sends a partial result, unless one has only just gone.
    pub fn show(&self, done: u64, total: u64, partial: impl FnOnce() -> P) {
        self.tell(&self.last_partial, || Progress { done, total, partial: Some(partial()) });
    }

    fn tell(&self, last: &Mutex<Option<Instant>>, progress: impl FnOnce() -> Progress<P>) {
        if let Ok(mut last) = last.try_lock()
            && last.is_none_or(|last| last.elapsed() >= PACE)
        {
            (self.send)(Update::<P, ()>::Progress(progress()).line());
            *last = Some(Instant::now());
        }
    }
}

impl<P: Serialize, R: Serialize> Update<P, R> {
    pub fn line(&self) -> String {
        serde_json::to_string(self).expect("every key of a result is a string") + "\n"
    }
}

/// Refuses more fights than one run may ask for.
pub(crate) fn limited(fights: u64) -> Answer<u64> {
    let message = text!(
        "the web lab plays from 1 to {MAX_FIGHTS} fights in a run, not {fights}; the command line plays more",
        "el laboratorio web juega entre 1 y {MAX_FIGHTS} combates por tanda, no {fights}; la línea de órdenes juega más"
    );
    if (1..=MAX_FIGHTS).contains(&fights) { Ok(fights) } else { Err(message.into()) }
}
