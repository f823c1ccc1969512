//! The clock, to the microsecond as `run/agenda.rs` keeps it.
//!
//! Each routine takes the number of a timer or a meter in `ecx`, and spoils no temporary.

use super::Writer;
use super::comparing::Flags;
use super::values::{COMPARE, element, word};
use crate::link::op::{Op, Value};
use crate::run::agenda::{FORGIVEN, LAST_TIME, MICROSECONDS};
use crate::run::native::assembler::{Assembler, Condition, Label};
use crate::run::native::frame::{CELLS, DUE, DUE_TIME, LAST_DUE, NOW, SOONEST_DELAYED, SPENT};
use crate::run::native::host::{FULL_TANK, Help};
use crate::run::native::timers::{HELD, HELD_AT_ITS_END, HORIZON, LOT_SHIFT, OFF, TIME_SHIFT, key};
use crate::run::state::MAX_JOBS;
use iced_x86::MemoryOperand;
use iced_x86::Register::{EAX, ECX, EDX, ESI, R13, R15, R15D, RAX, RCX, RDX, RSI, XMM0, XMM1, XMM2, XMM15};

/// For `vroundsd`: towards 0, and quietly.
const TRUNCATE: i32 = 11;

#[derive(Clone, Copy)]
pub(super) struct Routines {
    /// Takes fills in `xmm0`.
    start: Label,
    stop: Label,
    /// Gives fills in `xmm0`.
    left: Label,
    /// The same, at the pace in `xmm1`.
    left_at: Label,
    /// Takes seconds in `xmm0`.
    pace: Label,
    /// Takes a timer's new key in `rax`.
    climb: Label,
    /// Where the pool has the numbers of timers and of meters, by slot.
    numbers: usize,
    meters: usize,
}

impl Routines {
    pub fn new(asm: &mut Assembler) -> Self {
        let [start, stop, left, left_at, pace, climb] = [(); 6].map(|()| asm.label());
        Self { start, stop, left, left_at, pace, climb, numbers: 0, meters: 0 }
    }
}

fn by_number(start: usize) -> MemoryOperand {
    element(start, RCX, 8)
}

impl Writer<'_> {
    /// `jobs` is where the pool has each timer's job.
    pub(super) fn write_clock(&mut self, jobs: usize) {
        let timers = &self.plan.map.timers;
        let [numbers, meters] = [&timers.numbers, &timers.meters].map(|it| self.table(it.iter().map(|it| *it as u64)));
        (self.clock.numbers, self.clock.meters) = (numbers, meters);
        let own_meter = timers.all[1..].iter().map(|timer| timers.meters[timer.meter as usize] as u64);
        let own_meter = self.table([0].into_iter().chain(own_meter));
        self.write_next(jobs);
        self.write_start(own_meter);
        self.write_climb();
        self.write_left(own_meter);
        self.write_pace();
    }

    fn write_next(&mut self, jobs: usize) {
        let (map, [ready, delayed]) = (&self.plan.map, [(); 2].map(|()| self.asm.label()));
        self.asm.place(self.marks.clock);
        put!(self, Lea_r64_m, R13, word(map.arena));
        // The timer that was due last stays in the tree until now, since most are started again.
        put!(self, Mov_r32_rm32, ECX, word(LAST_DUE));
        put!(self, Mov_r64_rm64, RAX, by_number(map.timers.ends));
        put!(self, Cmp_rm64_imm8, RAX, OFF);
        self.asm.jump_if(!Condition::EQUAL, ready);
        self.asm.call(self.clock.climb);
        self.asm.place(ready);
        put!(self, Mov_r64_rm64, RAX, word(map.timers.tree + 1));
        put!(self, Cmp_r64_rm64, RAX, word(SOONEST_DELAYED));
        self.asm.jump_if(Condition::ABOVE, delayed);
        put!(self, Mov_r32_rm32, ECX, EAX);
        put!(self, And_rm32_imm32, ECX, map.timers.leaves as i32 - 1);
        put!(self, Shr_rm64_imm8, RAX, TIME_SHIFT as i32);
        self.move_clock();
        put!(self, Mov_rm64_imm32, by_number(map.timers.ends), OFF);
        put!(self, Mov_rm32_r32, word(LAST_DUE), ECX);
        put!(self, Jmp_rm64, by_number(jobs));

        self.asm.place(delayed);
        self.asm.call(self.marks.help[Help::TakeDelayed as usize]);
        put!(self, Mov_r64_rm64, RAX, word(DUE_TIME));
        self.move_clock();
        put!(self, Lea_r64_m, RDX, word(DUE));
        self.dispatch();
    }

    /// To the time in `rax`. A new instant fills the tank.
    fn move_clock(&mut self) {
        let horizon = self.bits(HORIZON);
        put!(self, Cmp_r64_rm64, RAX, horizon);
        self.give_up_if(!Condition::BELOW);
        put!(self, Mov_r32_imm32, EDX, FULL_TANK as i32);
        put!(self, Cmp_r64_rm64, RAX, word(NOW));
        put!(self, Mov_rm64_r64, word(NOW), RAX);
        put!(self, Cmove_r32_rm32, EDX, R15D);
        put!(self, Mov_r64_rm64, RAX, word(SPENT));
        put!(self, Sub_r64_rm64, RAX, R15);
        put!(self, Add_r64_rm64, RAX, RDX);
        put!(self, Mov_r32_rm32, R15D, EDX);
        put!(self, Mov_rm64_r64, word(SPENT), RAX);
        self.on_wholes(COMPARE, EAX, MAX_JOBS as i32);
        self.give_up_if(Condition::ABOVE);
    }

    /// Turns the microseconds in `xmm0` into the time in `rax` at which they are over.
    pub(super) fn end_after(&mut self) {
        let ([forgiven, longest], last) =
            ([FORGIVEN, LAST_TIME as f64].map(|it| self.number(it)), self.bits(LAST_TIME));
        put!(self, VEX_Vaddsd_xmm_xmm_xmmm64, XMM0, XMM0, forgiven);
        put!(self, VEX_Vmaxsd_xmm_xmm_xmmm64, XMM0, XMM0, XMM15);
        put!(self, VEX_Vminsd_xmm_xmm_xmmm64, XMM0, XMM0, longest);
        put!(self, VEX_Vcvttsd2si_r64_xmmm64, RAX, XMM0);
        put!(self, Add_r64_rm64, RAX, word(NOW));
        put!(self, Cmp_r64_rm64, RAX, last);
        put!(self, Cmova_r64_rm64, RAX, last);
    }

    /// Also writes `stop`. It runs on into `climb`.
    fn write_start(&mut self, own_meter: usize) {
        let (timers, [done, held, idle]) = (&self.plan.map.timers, [(); 3].map(|()| self.asm.label()));
        let rows = self.table(timers.all.iter().map(|timer| timer.row.into()));
        let keys = self.table((0..).zip(&timers.all).map(|(number, timer)| key(0, timer.phase) | number));
        let (forever, horizon, on_hold) = (self.number(f64::INFINITY), self.bits(HORIZON), self.bits(HELD as u64));
        let keep_end = |this: &mut Self| {
            put!(this, Mov_rm64_r64, by_number(timers.ends), RAX);
            this.on_wholes(COMPARE, ECX, timers.last_with_job as i32);
            this.asm.jump_if(Condition::ABOVE, done);
        };
        self.asm.place(self.clock.stop);
        put!(self, Mov_rm64_imm32, RAX, OFF);
        put!(self, Cmp_r64_rm64, RAX, by_number(timers.ends));
        self.asm.jump_if(!Condition::EQUAL, idle);
        self.asm.place(done);
        put!(self, Retnq);

        self.asm.place(held);
        put!(self, Test_rm32_r32, ECX, ECX);
        self.asm.jump_if(Condition::EQUAL, done);
        put!(self, VEX_Vmovsd_m64_xmm, by_number(timers.held), XMM0);
        put!(self, Mov_rm64_imm32, RAX, HELD_AT_ITS_END);
        put!(self, VEX_Vucomisd_xmm_xmmm64, XMM0, XMM15);
        put!(self, Cmova_r64_rm64, RAX, on_hold);
        self.asm.place(idle);
        keep_end(self);
        put!(self, Mov_rm64_imm32, RAX, OFF);
        self.asm.jump(self.clock.climb);

        self.asm.place(self.clock.start);
        self.load_pace(own_meter);
        put!(self, VEX_Vucomisd_xmm_xmmm64, XMM1, forever);
        self.asm.jump_if(Condition::EQUAL, held);
        put!(self, VEX_Vmulsd_xmm_xmm_xmmm64, XMM0, XMM0, XMM1);
        self.end_after();
        keep_end(self);
        put!(self, Cmp_r64_rm64, RAX, horizon);
        put!(self, Cmova_r64_rm64, RAX, horizon);
        put!(self, Shl_rm64_imm8, RAX, TIME_SHIFT as i32);
        put!(self, Mov_r32_rm32, EDX, by_number(rows));
        put!(self, VEX_Vcvttsd2si_r32_xmmm64, EDX, element(CELLS + self.plan.program.watched.lot, RDX, 8));
        put!(self, Shl_rm32_imm8, EDX, LOT_SHIFT as i32);
        put!(self, Or_r64_rm64, RDX, by_number(keys));
        put!(self, Or_r64_rm64, RAX, RDX);
    }

    fn write_climb(&mut self) {
        let timers = &self.plan.map.timers;
        self.asm.place(self.clock.climb);
        for level in (1..=timers.leaves.ilog2()).rev() {
            let node = by_number(timers.tree + (1 << level));
            put!(self, Mov_rm64_r64, node, RAX);
            put!(self, Xor_rm32_imm8, ECX, 1);
            put!(self, Cmp_r64_rm64, RAX, node);
            put!(self, Cmova_r64_rm64, RAX, node);
            put!(self, Shr_rm32_1, ECX, 1);
        }
        put!(self, Mov_rm64_r64, word(timers.tree + 1), RAX);
        put!(self, Retnq);
    }

    /// Into `xmm1`.
    fn load_pace(&mut self, own_meter: usize) {
        put!(self, Mov_r32_rm32, EDX, by_number(own_meter));
        self.move_real(XMM1, element(self.plan.map.timers.paces, RDX, 8).into());
    }

    fn write_left(&mut self, own_meter: usize) {
        let (timers, held, on_hold) = (&self.plan.map.timers, self.asm.label(), self.bits(HELD as u64));
        let none = self.asm.label();
        self.asm.place(self.clock.left);
        self.load_pace(own_meter);
        self.asm.place(self.clock.left_at);
        put!(self, Mov_r64_rm64, RAX, by_number(timers.ends));
        put!(self, Cmp_r64_rm64, RAX, on_hold);
        self.asm.jump_if(Condition::EQUAL, held);
        put!(self, Sub_r64_rm64, RAX, word(NOW));
        self.asm.jump_if(!Condition::GREATER, none);
        put!(self, VEX_Vcvtsi2sd_xmm_xmm_rm64, XMM0, XMM15, RAX);
        put!(self, VEX_Vdivsd_xmm_xmm_xmmm64, XMM0, XMM0, XMM1);
        put!(self, Retnq);
        for (label, fills) in [(held, by_number(timers.held).into()), (none, XMM15.into())] {
            self.asm.place(label);
            self.move_real(XMM0, fills);
            put!(self, Retnq);
        }
    }

    fn write_pace(&mut self) {
        let (timers, [known, next, last, done]) = (&self.plan.map.timers, [(); 4].map(|()| self.asm.label()));
        let list =
            |this: &mut Self, numbers: &[usize]| this.table(numbers.iter().map(|it| *it as u64).chain([0])) as u64;
        let lists: Vec<u64> = timers.followers.iter().map(|numbers| list(self, numbers)).collect();
        let lists = self.table(lists);
        let [forever, second, forgiven, one, longest] =
            [f64::INFINITY, MICROSECONDS, FORGIVEN, 1.0, LAST_TIME as f64].map(|it| self.number(it));
        self.asm.place(self.clock.pace);
        put!(self, Test_rm32_r32, ECX, ECX);
        self.asm.jump_if(Condition::EQUAL, done);
        put!(self, VEX_Vucomisd_xmm_xmmm64, XMM0, forever);
        self.asm.jump_if(!Condition::BELOW, known);
        put!(self, VEX_Vmulsd_xmm_xmm_xmmm64, XMM0, XMM0, second);
        put!(self, VEX_Vaddsd_xmm_xmm_xmmm64, XMM0, XMM0, forgiven);
        put!(self, VEX_Vmaxsd_xmm_xmm_xmmm64, XMM0, XMM0, one);
        put!(self, VEX_Vminsd_xmm_xmm_xmmm64, XMM0, XMM0, longest);
        put!(self, VEX_Vroundsd_xmm_xmm_xmmm64_imm8, XMM0, XMM0, XMM0, TRUNCATE);
        self.asm.place(known);
        self.move_real(XMM2, by_number(timers.paces).into());
        put!(self, VEX_Vucomisd_xmm_xmmm64, XMM0, XMM2);
        self.asm.jump_if(Condition::EQUAL, done);
        put!(self, VEX_Vmovsd_m64_xmm, by_number(timers.paces), XMM0);
        put!(self, Push_r64, RSI);
        put!(self, Mov_r32_rm32, ESI, by_number(lists));
        self.asm.place(next);
        put!(self, Mov_r32_rm32, ECX, element(0, RSI, 8));
        put!(self, Inc_rm32, ESI);
        put!(self, Test_rm32_r32, ECX, ECX);
        self.asm.jump_if(Condition::EQUAL, last);
        put!(self, Cmp_rm64_imm8, by_number(timers.ends), OFF);
        self.asm.jump_if(Condition::EQUAL, next);
        self.move_real(XMM1, XMM2.into());
        self.asm.call(self.clock.left_at);
        self.asm.call(self.clock.start);
        self.asm.jump(next);
        self.asm.place(last);
        put!(self, Pop_r64, RSI);
        self.asm.place(done);
        put!(self, Retnq);
    }

    /// Leaves in `ecx` the number that a table gives a row.
    fn look_up(&mut self, (numbers, table): (&[usize], usize), first: u32, row: Value) {
        let rows = self.plan.program.rows;
        let number = match row.constant().and_then(|row| numbers[first as usize..][..rows].get(row as usize)) {
            Some(number) => (*number as i32).into(),
            None => self.slot(table + first as usize, row, rows, ECX).into(),
        };
        self.move_whole(ECX.into(), number);
    }

    fn find_timer(&mut self, first: u32, row: Value) {
        self.look_up((&self.plan.map.timers.numbers, self.clock.numbers), first, row);
    }

    pub(super) fn start_timer(&mut self, first: u32, row: Value, fills: Value) {
        self.find_timer(first, row);
        self.load_real(XMM0, fills);
        self.asm.call(self.clock.start);
    }

    pub(super) fn stop_timer(&mut self, first: u32, row: Value) {
        self.find_timer(first, row);
        self.asm.call(self.clock.stop);
    }

    pub(super) fn timer_left(&mut self, op: &Op, first: u32) {
        self.find_timer(first, op.arguments[0]);
        if self.lend_flags(op, 0.0, Flags::If(Condition::GREATER)) {
            put!(self, Mov_r64_rm64, RAX, by_number(self.plan.map.timers.ends));
            return put!(self, Cmp_r64_rm64, RAX, word(NOW));
        }
        self.flags = None;
        self.asm.call(self.clock.left);
        self.give(op.to, XMM0, false);
    }

    pub(super) fn pace(&mut self, first: u32, row: Value, seconds: Value) {
        self.look_up((&self.plan.map.timers.meters, self.clock.meters), first, row);
        self.load_real(XMM0, seconds);
        self.asm.call(self.clock.pace);
    }
}
