//! Which triggers led to the job that is running.

use super::position::{Reader, Writer};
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

    pub fn save(&self, chain: u32, out: &mut Writer) {
        let Some(link) = self.walk(chain).next() else { return out.whole(0) };
        out.whole(link.length.into());
        self.save(link.earlier, out);
        [link.trigger.status.into(), link.trigger.index.into(), link.bearer as u64]
            .into_iter()
            .for_each(|part| out.whole(part));
    }

    pub fn load(&mut self, from: &mut Reader) -> u32 {
        let length @ 1.. = from.whole() as u32 else { return 0 };
        let earlier = self.load(from);
        let trigger = TriggerId { status: from.whole() as u32, index: from.whole() as u32 };
        self.links.push(Link { trigger, bearer: from.whole() as usize, earlier, length });
        self.links.len() as u32
    }

    /// From the last to the first.
    pub fn triggers(&self) -> impl Iterator<Item = TriggerId> {
        self.walk(self.current).map(|link| link.trigger)
    }
}
