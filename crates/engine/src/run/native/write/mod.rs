//! Writes a plan's ops as machine code.
//!
//! `rbx` points at the frame's cells. `eax`, `ecx`, `edx` and `xmm0` to `xmm2` are free within an op, and `xmm15` is 0.
//! `queues.rs` has `r12` to `r15`; the rest are the homes of temporaries.

/// One instruction: its name in `iced_x86::Code`, and its operands.
macro_rules! put {
    ($this:expr, $code:ident $(, $operand:expr)*) => {{
        let operands: &[$crate::run::native::assembler::Operand] = &[$($operand.into()),*];
        $this.asm.put(iced_x86::Code::$code, operands)
    }};
}

mod arithmetic;
mod clock;
mod comparing;
mod counting;
mod dice;
mod queues;
mod services;
mod values;

use super::Native;
use super::assembler::{Assembler, Label};
use super::blocks::{Block, Blocks};
use super::enter::Executable;
use super::host::{FUNCTIONS, Requests};
use super::plan::Plan;
use crate::link::op::{Action, Body, Op};
use comparing::Flags;
use iced_x86::MemoryOperand;
use rustc_hash::FxHashMap;
use values::word;

struct Writer<'a> {
    asm: Assembler,
    plan: &'a Plan<'a>,
    pool: Vec<u64>,
    constants: FxHashMap<u64, usize>,
    /// The tables for distances, once they are in the pool.
    distances: Option<[usize; 3]>,
    requests: Requests,
    marks: Marks,
    clock: clock::Routines,
    job: usize,
    /// The op being written.
    at: usize,
    /// What the last op left in the flags for the branch that follows it.
    flags: Option<Flags>,
    /// A temporary that the next op reads straight from its column.
    unloaded: Option<(u32, MemoryOperand)>,
}

struct Marks {
    give_up: Label,
    /// Whatever is waiting besides the steps.
    settle: Label,
    /// The end of a job that seldom runs.
    stop: Label,
    clock: Label,
    /// By job: its start for the scheduler, and past the reading of its arguments.
    jobs: Vec<(Label, Label)>,
    /// By `Help`.
    help: Vec<Label>,
}

/// Also gives the word at which the blocks' counters start.
pub(super) fn write(plan: &Plan, blocks: &Blocks, is_counting: bool) -> Option<(Native, usize)> {
    let mut asm = Assembler::new();
    let marks = Marks {
        give_up: asm.label(),
        settle: asm.label(),
        stop: asm.label(),
        clock: asm.label(),
        jobs: plan.bodies.iter().map(|_| (asm.label(), asm.label())).collect(),
        help: FUNCTIONS.iter().map(|_| asm.label()).collect(),
    };
    let labels: Vec<Label> = blocks.blocks.iter().map(|_| asm.label()).collect();
    let (pool, requests, constants) = Default::default();
    let mut writer = Writer {
        distances: None,
        clock: clock::Routines::new(&mut asm),
        job: 0,
        at: 0,
        flags: None,
        unloaded: None,
        asm,
        plan,
        pool,
        constants,
        requests,
        marks,
    };
    let entries = writer.scheduler()?;
    let counters = writer.table(std::iter::repeat_n(0, if is_counting { Blocks::counter(labels.len()) } else { 0 }));
    for (position, &index) in blocks.order.iter().enumerate() {
        let (block, next) = (&blocks.blocks[index], blocks.order.get(position + 1).copied());
        let counter = is_counting.then(|| counters + Blocks::counter(index));
        let target = |to: usize| (labels[to], Some(to) == next);
        writer.job = block.job;
        if block.is_entry {
            writer.begin_job();
        }
        writer.asm.place(labels[index]);
        writer.block(block, counter, block.taken.map(target), block.falls.then(|| target(index + 1)));
    }
    let Writer { asm, mut pool, requests, .. } = writer;
    let (bytes, places) = asm.finish(&entries);
    let code = Executable::new(&bytes, plan.map.pool + pool.len())?;
    pool.iter_mut().zip(places).for_each(|(entry, place)| *entry = code.address() + place as u64);
    Some((Native { code, map: plan.map.clone(), pool, requests }, counters))
}

/// A block, and whether it is written next.
type Target = (Label, bool);

impl<'a> Writer<'a> {
    fn body(&self) -> &'a Body {
        &self.plan.bodies[self.job]
    }

    fn next_op(&self) -> Option<&'a Op> {
        self.body().ops.get(self.at + 1)
    }

    fn block(&mut self, block: &Block, counter: Option<usize>, taken: Option<Target>, falls: Option<Target>) {
        let count = |this: &mut Self, at: usize| counter.into_iter().for_each(|it| put!(this, Inc_rm64, word(it + at)));
        count(self, 0);
        let mut onward = falls;
        for at in block.ops.clone() {
            let op = &self.body().ops[at];
            self.at = at;
            match (op.action, taken) {
                (Action::Branch { compare, when, .. }, Some(taken)) => {
                    let holds = self.flags.take().unwrap_or_else(|| self.compare(op, compare).unless(!when));
                    match falls.filter(|_| taken.1 && counter.is_none()) {
                        Some((falls, _)) => {
                            self.jump_if(holds.unless(true), falls);
                            onward = Some(taken);
                        }
                        None => self.jump_if(holds, taken.0),
                    }
                    count(self, 1);
                }
                (Action::Jump(_), _) => onward = taken,
                (Action::Loop(head), _) => {
                    self.turn_loop(head);
                    onward = taken;
                }
                (Action::Label(_), _) => {}
                (Action::Enter(job), _) => self.enter(job as usize),
                (Action::Stop, _) if block.is_cold => self.asm.jump(self.marks.stop),
                (Action::Stop, _) => self.stop(),
                (Action::Call(service), _) => self.service(service, op),
                _ => self.compute(op),
            }
        }
        if let Some((label, false)) = onward {
            self.asm.jump(label);
        }
    }
}
