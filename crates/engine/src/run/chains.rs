//! Which triggers led to the job that is running.

use super::reusable;
use crate::program::{Cause, TriggerId};

pub(super) const MAX_CHAIN: u32 = 64;

#[derive(Clone, Copy, Debug)]
struct Link {
    trigger: TriggerId,
    bearer: usize,
    earlier: u32,
    length: u32,
}

reusable! {
    /// A chain is its last link's position, from 1.
    #[derive(Debug, Default)]
    pub(super) struct Chains {
        links: Vec<Link>,
        current: u32,
        /// The chain of the job that is queued next.
        next: u32,
    }
}

impl Chains {
    pub fn clear(&mut self) {
        self.links.clear();
        self.enter(0);
    }

    #[inline(always)]
    pub fn enter(&mut self, chain: u32) {
        (self.current, self.next) = (chain, chain);
    }

    #[inline(always)]
    pub fn hand_on(&mut self) -> u32 {
        std::mem::replace(&mut self.next, self.current)
    }

    /// From the last link to the first.
    fn walk(&self, chain: u32) -> impl Iterator<Item = &Link> {
        let link = |chain: u32| self.links.get((chain as usize).wrapping_sub(1));
        std::iter::successors(link(chain), move |it| link(it.earlier))
    }

    pub fn add(&mut self, trigger: TriggerId, bearer: usize) -> Result<(), Cause> {
        let length = self.walk(self.next).next().map_or(1, |last| last.length + 1);
        if length > MAX_CHAIN {
            return Err(Cause::LongChain);
        }
        self.links.push(Link { trigger, bearer, earlier: self.next, length });
        self.next = self.links.len() as u32;
        Ok(())
    }

    pub fn has(&self, trigger: TriggerId, bearer: usize) -> bool {
        self.walk(self.current).any(|link| link.trigger == trigger && link.bearer == bearer)
    }

    /// From the last to the first.
    pub fn triggers(&self) -> impl Iterator<Item = TriggerId> {
        self.walk(self.current).map(|link| link.trigger)
    }
}
