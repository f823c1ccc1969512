//! A fight between two steps, as bytes that are equal wherever all that can follow is the same.

use super::state::State;
use crate::program::{Liveness, Memory, Program};
use fixedbitset::FixedBitSet;

/// Seven bits to a byte, since most values are small.
pub(super) struct Writer<'a>(pub &'a mut Vec<u8>);

pub(super) struct Reader<'a>(pub &'a [u8]);

impl Writer<'_> {
    #[inline]
    pub fn whole(&mut self, mut value: u64) {
        while value >= 0x80 {
            self.0.push(value as u8 | 0x80);
            value >>= 7;
        }
        self.0.push(value as u8);
    }

    /// A round number's low bits are zeros, so they go last.
    #[inline]
    pub fn number(&mut self, value: f64) {
        self.whole((value + 0.0).to_bits().swap_bytes());
    }
}

impl Reader<'_> {
    pub fn whole(&mut self) -> u64 {
        let length = self.0.iter().position(|byte| *byte < 0x80).expect("a position is read as it was written") + 1;
        let (bytes, rest) = self.0.split_at(length);
        self.0 = rest;
        bytes.iter().rev().fold(0, |value, byte| value << 7 | u64::from(byte & 0x7f))
    }

    pub fn number(&mut self) -> f64 {
        f64::from_bits(self.whole().swap_bytes())
    }
}

fn liveness(program: &Program) -> &Liveness {
    program.liveness.as_ref().expect("positions need `Linking::walked`")
}

impl State {
    /// The cells that the waiting steps, or anything later, may read.
    fn live_cells(&self, program: &Program, live: &mut FixedBitSet) {
        let liveness = liveness(program);
        live.clone_from(&liveness.always);
        self.queues.steps.iter().for_each(|step| live.union_with(&liveness.by_job[step.job as usize]));
    }

    pub(super) fn save(&mut self, program: &Program, memory: &mut Memory, live: &mut FixedBitSet, out: &mut Writer) {
        self.queues.seal();
        out.whole(self.queues.steps.len() as u64);
        for step in &self.queues.steps {
            out.whole(step.job.into());
            self.chains.save(step.chain, out);
            let arguments = self.queues.arguments.iter().skip(step.arguments as usize);
            arguments.take(program.jobs[step.job as usize].arguments as usize).for_each(|value| out.number(*value));
        }
        if liveness(program).reads_time {
            out.whole(self.agenda.now);
        }
        self.agenda.save(program, &self.chains, out);
        for &(cell, stacks) in &liveness(program).while_borne {
            if memory[stacks] == 0.0 {
                memory[cell] = program.memory[cell];
            }
        }
        self.live_cells(program, live);
        live.ones().for_each(|cell| out.number(memory[cell]));
    }

    /// The fight must have just been restarted.
    pub(super) fn load(&mut self, program: &Program, memory: &mut Memory, live: &mut FixedBitSet, from: &mut Reader) {
        self.queues.clear();
        for _ in 0..from.whole() {
            let (job, chain) = (from.whole() as u32, self.chains.load(from));
            self.queues.push_step(job, chain, (0..program.jobs[job as usize].arguments).map(|_| from.number()));
            self.queues.seal();
        }
        if liveness(program).reads_time {
            self.agenda.now = from.whole();
        }
        self.agenda.load(program, &mut self.chains, from);
        self.live_cells(program, live);
        live.ones().for_each(|cell| memory[cell] = from.number());
    }
}
