//! The jobs that wait within one instant.

use super::reusable;
use crate::program::JobId;
use std::collections::VecDeque;

#[derive(Clone, Copy, Debug)]
pub(super) struct Waiting {
    pub job: JobId,
    pub chain: u32,
    /// Where its arguments start in [`Queues::arguments`].
    pub arguments: u32,
}

reusable! {
    #[derive(Debug, Default)]
    pub(super) struct Queues {
        pub reactions: VecDeque<Waiting>,
        pub deaths: VecDeque<Waiting>,
        /// A stack, but those above `sealed` are still in the order written.
        pub steps: Vec<Waiting>,
        sealed: usize,
        is_reacting: bool,
        pub arguments: Vec<f64>,
    }
}

impl Queues {
    pub fn clear(&mut self) {
        self.reactions.clear();
        self.deaths.clear();
        self.steps.clear();
        self.arguments.clear();
        (self.sealed, self.is_reacting) = (0, false);
    }

    pub fn len(&self) -> usize {
        self.reactions.len() + self.deaths.len() + self.steps.len()
    }

    #[inline(always)]
    pub fn keep(&mut self, job: JobId, chain: u32, arguments: impl IntoIterator<Item = f64>) -> Waiting {
        let waiting = Waiting { job, chain, arguments: self.arguments.len() as u32 };
        arguments.into_iter().for_each(|value| self.arguments.push(value));
        waiting
    }

    #[inline(always)]
    pub fn push_step(&mut self, job: JobId, chain: u32, arguments: impl IntoIterator<Item = f64>) {
        let waiting = self.keep(job, chain, arguments);
        self.steps.push(waiting);
    }

    #[inline(always)]
    pub fn seal(&mut self) {
        if self.steps.len() > self.sealed + 1 {
            self.steps[self.sealed..].reverse();
        }
        self.sealed = self.steps.len();
    }

    /// The steps of all the reactions to one job form one batch, which goes before that job's own.
    #[inline(always)]
    pub fn begin_reaction(&mut self) {
        if !std::mem::replace(&mut self.is_reacting, true) {
            self.seal();
        }
    }

    /// Whether a step queued now would be the very next job.
    #[inline(always)]
    pub fn has_room_on_top(&self) -> bool {
        self.reactions.is_empty() && self.steps.len() == self.sealed && !self.is_reacting
    }

    #[inline(always)]
    pub fn pop_step(&mut self) -> Option<Waiting> {
        self.seal();
        let step = self.steps.pop();
        (self.sealed, self.is_reacting) = (self.steps.len(), false);
        step
    }
}
