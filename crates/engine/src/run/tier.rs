//! Decides when a program has run long enough to repay machine code.

use super::native::Native;
use crate::link::Layout;
use crate::link::op::Body;
use crate::program::Program;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Compiling takes about as long as interpreting this many jobs, and so many more for each instruction.
const JOBS: u64 = 4_000;
const JOBS_PER_INSTRUCTION: u64 = 2;

/// What machine code is made from.
#[derive(Debug)]
#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
pub(crate) struct Source {
    pub bodies: Vec<Body>,
    pub layout: Layout,
}

#[derive(Debug, Default)]
pub(crate) struct Tier {
    interpreted: AtomicU64,
    native: OnceLock<Option<Native>>,
}

impl Program {
    #[inline]
    pub(super) fn native(&self) -> Option<&Native> {
        self.tier.native.get()?.as_ref()
    }

    /// False if there can be no machine code.
    pub fn compile(&self) -> bool {
        self.tier.native.get_or_init(|| Native::compile(self)).is_some()
    }

    /// One thread compiles, and the others go on meanwhile.
    pub(super) fn note_interpreted(&self, jobs: u32) {
        if self.tier.native.get().is_none() {
            let (before, jobs) = (self.tier.interpreted.fetch_add(jobs.into(), Relaxed), u64::from(jobs));
            if (before..before + jobs).contains(&(JOBS + JOBS_PER_INSTRUCTION * self.code.len() as u64)) {
                self.compile();
            }
        }
    }
}
