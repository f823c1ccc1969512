//! Machine code for a program, on x86-64.
//!
//! It only ever plays a whole fight with policies, and it gives up on anything unusual: a fault, a full queue, a count
//! past 31 bits. The interpreter then plays that fight from its start, so none of those cases is written twice.

mod assembler;
mod blocks;
mod enter;
mod frame;
mod homes;
mod host;
mod kinds;
mod plan;
mod play;
mod timers;
mod write;

pub(super) use play::Frame;

use super::blank_memory;
use super::state::State;
use crate::program::Program;
use blocks::Blocks;
use enter::Executable;
use plan::Plan;
use std::sync::Arc;

/// The trial plays this many jobs for each op, which finds all but the rare paths.
const TRIAL_JOBS_PER_OP: usize = 2;
const TRIAL_FIGHTS: std::ops::Range<u64> = 4..200;

#[derive(Debug)]
pub(crate) struct Native {
    code: Executable,
    map: Arc<frame::Map>,
    /// Constants and tables, which end the frame.
    pool: Vec<u64>,
    requests: host::Requests,
}

impl Native {
    /// Writes the code twice. The first counts which way each branch goes, so that the second can run straight
    /// along the common paths and keep the rest out of the caches.
    pub(super) fn compile(program: &Program) -> Option<Self> {
        if !enter::is_possible() {
            return None;
        }
        let plan = Plan::of(program)?;
        let mut blocks = Blocks::of(&plan.bodies);
        let (counting, counters) = write::write(&plan, &blocks, true)?;
        let (mut frame, mut state, mut memory) = (Frame::new(&counting), State::new(program), blank_memory());
        let (mut jobs, mut given_up) = (0, 0);
        for index in 0..TRIAL_FIGHTS.end {
            match frame.play(&counting, program, &mut state, &mut memory, (0, index)) {
                Some(played) => jobs += played as usize,
                None => given_up += 1,
            }
            if given_up > index / 2 + 1 {
                return None;
            }
            if index >= TRIAL_FIGHTS.start && jobs > TRIAL_JOBS_PER_OP * program.code.len() {
                break;
            }
        }
        blocks.reorder(|counter| frame.word(counters + counter));
        Some(write::write(&plan, &blocks, false)?.0)
    }
}
