//! The scheduler, in the order of `run/schedule.rs`.
//!
//! Waiting jobs are linked lists in an arena that is emptied whenever the clock is asked. `r12` points at the link
//! where the next step goes, so steps need no reversing. `r13` is the arena's free end, `r14d` says what is waiting
//! besides steps, and `r15d` is the fuel. A job finds its arguments through `rdx`.

use super::Writer;
use super::values::{SUBTRACT, element, pointed, word};
use crate::link::op::{self, Action, Op, Value};
use crate::program::{Lane, Service, job_cost, loop_cost};
use crate::run::native::assembler::{Condition, Label, Operand};
use crate::run::native::frame::*;
use crate::run::native::host::{FULL_TANK, FUNCTIONS};
use crate::run::native::plan::is_linked;
use iced_x86::Register::{
    EAX, EDX, R12, R13, R14, R14D, R14L, R15, R15D, RAX, RBP, RBX, RCX, RDI, RDX, RSI, RSP, XMM15,
};

const REACTION: i32 = 1;
const DEATH: i32 = 2;
const VERDICT: i32 = 4;
const KNOCKOUT: i32 = 8;
const DECISION: i32 = 16;
/// The steps queued since the last step was taken are those of reactions.
const REACTING: i32 = 32;
const HAS_RUN_END: i32 = 64;

const KEPT_REGISTERS: [iced_x86::Register; 6] = [RBX, RBP, R12, R13, R14, R15];

/// Bytes into a waiting job.
const NUMBER: usize = 8;
const ITS_CHAIN: usize = 12;

impl Writer<'_> {
    /// Gives the labels whose addresses must begin the pool: the jobs, the clock, each row's policy and each timer's job.
    pub(super) fn scheduler(&mut self) -> Option<Vec<Label>> {
        let (entries, marks) = (&self.plan.program.entries, &self.marks);
        let start_of = |job: &Option<u32>| job.map(|job| marks.jobs[job as usize].0);
        let policies = entries.policies[1..].iter().map(|job| start_of(job).unwrap_or(marks.give_up));
        let timers = &self.plan.map.timers;
        let timers = timers.all[..=timers.last_with_job].iter().map(|it| start_of(&it.job).unwrap_or(marks.give_up));
        let labels: Vec<_> =
            marks.jobs.iter().map(|job| job.0).chain([marks.clock]).chain(policies).chain(timers).collect();
        let (setup, knockout, end) = (start_of(&entries.setup)?, start_of(&entries.knockout)?, start_of(&entries.end));
        self.table(labels.iter().map(|_| 0));
        self.table((0..).zip(&entries.policies).map(|(row, job)| job.map_or(0, |_| 1 << (row - 1))));
        self.begin_fight(setup);
        let done = self.leave();
        self.settle(knockout, end, done);
        self.write_clock(self.policy_entries() + self.plan.program.rows - 1);
        self.asm.place(self.marks.stop);
        self.stop();
        self.write_help();
        Some(labels)
    }

    fn policy_entries(&self) -> usize {
        self.plan.map.pool + self.plan.bodies.len() + 1
    }

    fn begin_fight(&mut self, setup: Label) {
        KEPT_REGISTERS.into_iter().for_each(|register| put!(self, Push_r64, register));
        put!(self, Lea_r64_m, RBX, pointed(RSI, 8 * CELLS));
        put!(self, Mov_rm64_r64, word(HOST), RDI);
        put!(self, Mov_rm64_r64, word(STACK), RSP);
        put!(self, VEX_Vxorps_xmm_xmm_xmmm128, XMM15, XMM15, XMM15);
        put!(self, Xor_r32_rm32, R14D, R14D);
        for at in [DECIDING, NOW, ROUNDS, LAST_DUE, SPENT, ENDING] {
            put!(self, Mov_rm64_r64, word(at), R14);
        }
        put!(self, Mov_rm64_imm32, word(SOONEST_DELAYED), -1);
        let arena = self.plan.map.arena;
        let links = [(STEPS, BOTTOM), (BOTTOM, BOTTOM), (REACTIONS + 1, REACTIONS), (DEATHS + 1, DEATHS)];
        for (at, points_at) in links.into_iter().chain([(ARENA_END, arena + ARENA)]) {
            put!(self, Lea_r64_m, RAX, word(points_at));
            put!(self, Mov_rm64_r64, word(at), RAX);
        }
        put!(self, Mov_rm32_imm32, word(BOTTOM + 1), self.plan.bodies.len() as i32);
        self.set_up_dice();
        put!(self, Lea_r64_m, R12, word(STEPS));
        put!(self, Lea_r64_m, R13, word(arena));
        put!(self, Mov_r32_imm32, R15D, FULL_TANK as i32);
        self.asm.jump(setup);
    }

    /// Gives the way out for a fight that is over.
    fn leave(&mut self) -> Label {
        let (done, out) = (self.asm.label(), self.asm.label());
        self.asm.place(self.marks.give_up);
        put!(self, Xor_r32_rm32, EAX, EAX);
        self.asm.jump(out);
        self.asm.place(done);
        put!(self, Mov_rm64_r64, word(FUEL), R15);
        put!(self, Mov_r32_imm32, EAX, 1);
        self.asm.place(out);
        put!(self, Mov_r64_rm64, RSP, word(STACK));
        KEPT_REGISTERS.into_iter().rev().for_each(|register| put!(self, Pop_r64, register));
        put!(self, Retnq);
        done
    }

    /// Six registers and two return addresses leave the stack aligned for a call.
    fn write_help(&mut self) {
        for (label, function) in self.marks.help.clone().into_iter().zip(FUNCTIONS) {
            let function = self.bits(*function as usize as u64);
            self.asm.place(label);
            put!(self, Mov_r64_rm64, RDI, word(HOST));
            put!(self, Lea_r64_m, RSI, word(0));
            put!(self, Call_rm64, function);
            put!(self, VEX_Vxorps_xmm_xmm_xmmm128, XMM15, XMM15, XMM15);
            put!(self, Test_rm32_r32, EAX, EAX);
            self.give_up_if(!Condition::EQUAL);
            put!(self, Retnq);
        }
    }

    fn if_waiting(&mut self, bit: i32, is_set: bool, body: impl FnOnce(&mut Self)) {
        let past = self.asm.label();
        put!(self, Test_rm8_imm8, R14L, bit);
        self.asm.jump_if(Condition::EQUAL.unless(!is_set), past);
        body(self);
        self.asm.place(past);
    }

    fn settle(&mut self, knockout: Label, end: Option<Label>, done: Label) {
        self.asm.place(self.marks.settle);
        self.if_waiting(REACTING, false, |this| {
            put!(this, Or_rm32_imm8, R14D, REACTING);
            put!(this, Lea_r64_m, R12, word(STEPS));
        });
        self.if_waiting(REACTION, true, |this| this.take_first(REACTIONS, REACTION));
        let (rare, usual) = (self.asm.label(), self.asm.label());
        put!(self, Test_rm8_imm8, R14L, DEATH | VERDICT | KNOCKOUT);
        self.asm.jump_if(!Condition::EQUAL, rare);
        put!(self, Mov_r64_rm64, RAX, word(DECIDING));
        put!(self, Test_rm64_r64, RAX, RAX);
        self.asm.jump_if(Condition::EQUAL, usual);
        put!(self, Bsf_r64_rm64, RCX, RAX);
        put!(self, Btr_rm64_r64, RAX, RCX);
        put!(self, Mov_rm64_r64, word(DECIDING), RAX);
        put!(self, Jmp_rm64, element(self.policy_entries(), RCX, 8));
        self.asm.place(usual);
        put!(self, Xor_r32_rm32, R14D, R14D);
        self.take_step();

        self.asm.place(rare);
        self.if_waiting(DEATH, true, |this| {
            put!(this, Or_rm32_imm8, R14D, KNOCKOUT);
            this.take_first(DEATHS, DEATH);
        });
        self.if_waiting(VERDICT, true, |this| {
            this.if_waiting(HAS_RUN_END, false, |this| {
                put!(this, Or_rm32_imm8, R14D, HAS_RUN_END);
                this.asm.jump(end.unwrap_or(done));
            });
            this.asm.jump(done);
        });
        put!(self, And_rm32_imm8, R14D, !KNOCKOUT);
        self.asm.jump(knockout);
    }

    fn take_first(&mut self, queue: usize, bit: i32) {
        let more = self.asm.label();
        put!(self, Mov_r64_rm64, RDX, word(queue));
        put!(self, Cmp_r64_rm64, RDX, word(queue + 1));
        self.asm.jump_if(!Condition::EQUAL, more);
        put!(self, And_rm32_imm8, R14D, !bit);
        put!(self, Lea_r64_m, RAX, word(queue));
        put!(self, Mov_rm64_r64, word(queue + 1), RAX);
        self.dispatch();
        self.asm.place(more);
        put!(self, Mov_r64_rm64, RAX, pointed(RDX, 0));
        put!(self, Mov_rm64_r64, word(queue), RAX);
        self.dispatch();
    }

    fn take_step(&mut self) {
        put!(self, Lea_r64_m, R12, word(STEPS));
        put!(self, Mov_r64_rm64, RDX, word(STEPS));
        put!(self, Mov_r64_rm64, RAX, pointed(RDX, 0));
        put!(self, Mov_rm64_r64, word(STEPS), RAX);
        self.dispatch();
    }

    pub(super) fn dispatch(&mut self) {
        put!(self, Mov_r32_rm32, EAX, pointed(RDX, NUMBER));
        put!(self, Jmp_rm64, element(self.plan.map.pool, RAX, 8));
    }

    pub(super) fn stop(&mut self) {
        put!(self, Test_rm32_r32, R14D, R14D);
        self.asm.jump_if(!Condition::EQUAL, self.marks.settle);
        self.take_step();
    }

    fn is_whole_argument(&self, job: usize, index: usize) -> bool {
        self.plan.kinds.temps[job][index].is_whole() && !self.plan.is_delayed[job]
    }

    pub(super) fn begin_job(&mut self) {
        let ((start, entered), body) = (self.marks.jobs[self.job], self.body());
        self.asm.place(start);
        let reads = &self.plan.homes[self.job].reads;
        for index in (0..body.arguments).filter(|index| reads[*index] > 0) {
            let from = pointed(RDX, 8 * (NODE + index));
            self.give(Some(Value::Temp(index as u32)), from, self.is_whole_argument(self.job, index));
        }
        if self.plan.is_chained[self.job] {
            self.move_whole(word(CHAIN).into(), pointed(RDX, ITS_CHAIN).into());
        }
        self.burn(job_cost(body.ops.len()));
        self.asm.place(entered);
        self.check_arena(&body.ops);
    }

    pub(super) fn enter(&mut self, job: usize) {
        if self.plan.is_chained[job] && !self.plan.is_chained[self.job] {
            put!(self, Mov_rm32_imm32, word(CHAIN), 0);
        }
        self.asm.jump(self.marks.jobs[job].1);
    }

    pub(super) fn turn_loop(&mut self, head: op::Label) {
        let ops = &self.body().ops[..=self.at];
        let ops = &ops[ops.iter().rposition(|op| op.action == Action::Label(head)).unwrap_or(0)..];
        self.burn(loop_cost(ops.len()));
        self.check_arena(ops);
    }

    fn burn(&mut self, fuel: u32) {
        self.on_wholes(SUBTRACT, R15D, fuel as i32);
        self.give_up_if(Condition::BELOW);
    }

    fn check_arena(&mut self, ops: &[Op]) {
        if ops.iter().any(|op| matches!(op.service(), Some(Service::Queue { lane, .. }) if lane != Lane::Clock)) {
            put!(self, Cmp_r64_rm64, R13, word(ARENA_END));
            self.give_up_if(Condition::ABOVE);
        }
    }

    /// The chain that the op being written acts within.
    pub(super) fn chain(&self) -> Operand {
        match (is_linked(self.body(), self.at), self.plan.is_chained[self.job]) {
            (true, _) => word(NEXT_CHAIN).into(),
            (_, true) => word(CHAIN).into(),
            _ => 0.into(),
        }
    }

    pub(super) fn queue(&mut self, op: &Op, job: usize, lane: Lane) {
        put!(self, Mov_rm32_imm32, pointed(R13, NUMBER), job as i32);
        if self.plan.is_chained[job] {
            self.move_whole(pointed(R13, ITS_CHAIN).into(), self.chain());
        }
        for (index, value) in op.arguments.iter().enumerate() {
            if self.plan.homes[job].reads[index] > 0 {
                self.store(pointed(R13, 8 * (NODE + index)), self.is_whole_argument(job, index), *value);
            }
        }
        if lane == Lane::Step {
            put!(self, Mov_r64_rm64, RAX, pointed(R12, 0));
            put!(self, Mov_rm64_r64, pointed(R13, 0), RAX);
            put!(self, Mov_rm64_r64, pointed(R12, 0), R13);
            put!(self, Mov_r64_rm64, R12, R13);
        } else {
            let (queue, bit) = if lane == Lane::Death { (DEATHS, DEATH) } else { (REACTIONS, REACTION) };
            put!(self, Mov_r64_rm64, RAX, word(queue + 1));
            put!(self, Mov_rm64_r64, pointed(RAX, 0), R13);
            put!(self, Mov_rm64_r64, word(queue + 1), R13);
            put!(self, Or_rm32_imm8, R14D, bit);
        }
        put!(self, Lea_r64_m, R13, pointed(R13, 8 * (NODE + op.arguments.len())));
    }

    pub(super) fn decide(&mut self, row: Value) {
        let rows = self.plan.program.rows;
        let bit = self.slot(self.policy_entries() + rows + self.plan.map.timers.last_with_job, row, rows, EDX);
        put!(self, Mov_r64_rm64, RAX, bit);
        put!(self, Or_rm64_r64, word(DECIDING), RAX);
        put!(self, Or_rm32_imm8, R14D, DECISION);
    }

    /// The first verdict stands.
    pub(super) fn end(&mut self, side: Value, ending: usize) {
        self.if_waiting(VERDICT, false, |this| {
            this.store(word(WINNER), true, side);
            put!(this, Mov_rm32_imm32, word(ENDING), ending as i32 + 1);
            put!(this, Or_rm32_imm8, R14D, VERDICT);
        });
    }

    /// Gives -1 while there is none, and for the winner of a draw.
    pub(super) fn verdict(&mut self, op: &Op, is_winner: bool) {
        put!(self, Mov_r32_imm32, EAX, -1);
        self.if_waiting(VERDICT, true, |this| {
            if is_winner {
                put!(this, Cmp_rm32_imm8, word(WINNER), 0);
                put!(this, Cmovne_r32_rm32, EAX, word(WINNER));
            } else {
                put!(this, Add_r32_rm32, EAX, word(ENDING));
            }
        });
        self.give(op.to, EAX, true);
    }
}
