//! Tallies, and cooldowns that count in seconds.

use super::Writer;
use super::comparing::Flags;
use super::values::word;
use crate::Tallies;
use crate::link::op::{ONE, Op, Value, ZERO};
use crate::run::agenda::MICROSECONDS;
use crate::run::native::assembler::Condition;
use crate::run::native::frame::NOW;
use iced_x86::MemoryOperand;
use iced_x86::Register::{ECX, EDX, RAX, RCX, RDX, XMM0, XMM15};

impl Writer<'_> {
    pub(super) fn tally(&mut self, slot: u32, row: Value, amount: Value) {
        let (map, rows) = (&self.plan.map, self.plan.program.rows);
        let base = if amount == ONE { &map.counts } else { &map.sums }.base(slot, row).expect("it has been mapped");
        let low = self.slot(base, row, rows, ECX);
        if amount == ONE {
            return put!(self, Inc_rm64, low);
        }
        let scale = self.number(f64::from(1 << Tallies::FRACTION_BITS));
        let amount = self.real_register(amount, XMM0);
        put!(self, VEX_Vmulsd_xmm_xmm_xmmm64, XMM0, amount, scale);
        put!(self, VEX_Vcvttsd2si_r64_xmmm64, RAX, XMM0);
        // What does not fit, or is not a number, has become the lowest integer.
        put!(self, Cmp_rm64_imm8, RAX, 1);
        self.give_up_if(Condition::OVERFLOW);
        put!(self, Cqo);
        put!(self, Add_rm64_r64, low, RAX);
        put!(
            self,
            Adc_rm64_r64,
            MemoryOperand { displacement: low.displacement + 8 * map.sums.len() as i64, ..low },
            RDX
        );
    }

    /// From the microseconds in `rax`.
    pub(super) fn give_seconds(&mut self, to: Option<Value>) {
        let (second, result) = (self.number(MICROSECONDS), self.result_register(to));
        put!(self, VEX_Vcvtsi2sd_xmm_xmm_rm64, XMM0, XMM15, RAX);
        put!(self, VEX_Vdivsd_xmm_xmm_xmmm64, result, XMM0, second);
        self.give(to, result, false);
    }

    pub(super) fn cooldown_left(&mut self, op: &Op, base: usize) {
        let end = self.slot(base, op.arguments[0], self.plan.program.rows, EDX);
        put!(self, Mov_r64_rm64, RAX, end);
        put!(self, Sub_r64_rm64, RAX, word(NOW));
        if !self.lend_flags(op, 0.0, Flags::If(Condition::ABOVE)) {
            put!(self, Mov_r32_imm32, ECX, 0);
            put!(self, Cmovb_r64_rm64, RAX, RCX);
            self.give_seconds(op.to);
        }
    }

    pub(super) fn start_cooldown(&mut self, base: usize, row: Value, seconds: Value) {
        if row == ZERO {
            return;
        }
        let (end, past) = (self.slot(base, row, self.plan.program.rows, EDX), self.asm.label());
        if row.constant().is_none() {
            put!(self, Test_rm64_r64, end.index, end.index);
            self.asm.jump_if(Condition::EQUAL, past);
        }
        let (seconds, second) = (self.real_register(seconds, XMM0), self.number(MICROSECONDS));
        put!(self, VEX_Vmulsd_xmm_xmm_xmmm64, XMM0, seconds, second);
        self.end_after();
        put!(self, Mov_rm64_r64, end, RAX);
        self.asm.place(past);
    }
}
