//! Rolls, to the bit as `run/dice.rs` makes them.

use super::Writer;
use super::comparing::Flags;
use super::values::{ADD, word};
use crate::link::op::{Op, Value};
use crate::run::dice::{CONSTANTS, DRAW_BITS};
use crate::run::native::assembler::Condition;
use crate::run::native::frame::{DICE_CONSTANTS, DICE_KEY};
use crate::run::native::host::Help;
use iced_x86::Register::{EAX, ECX, EDX, RAX, RCX, XMM0, XMM1, XMM2, XMM15};
use liza_lang::ir::RollKind;

/// How many different draws there are.
const DRAWS: f64 = (1_u64 << DRAW_BITS) as f64;

impl Writer<'_> {
    pub(super) fn set_up_dice(&mut self) {
        for (at, constant) in (DICE_CONSTANTS..).zip(CONSTANTS) {
            let constant = self.bits(constant);
            put!(self, Mov_r64_rm64, RAX, constant);
            put!(self, Mov_rm64_r64, word(at), RAX);
        }
    }

    /// Leaves all 64 bits in `rax`.
    fn draw(&mut self, base: usize, row: Value) {
        let counter = self.slot(base, row, self.plan.program.rows, EDX);
        put!(self, Mov_r64_rm64, RAX, counter);
        put!(self, Add_r64_rm64, RAX, word(DICE_CONSTANTS));
        put!(self, Mov_rm64_r64, counter, RAX);
        put!(self, Xor_r64_rm64, RAX, word(DICE_KEY));
        for (round, shift) in [30, 27, 31].into_iter().enumerate() {
            put!(self, Mov_r64_rm64, RCX, RAX);
            put!(self, Shr_rm64_imm8, RCX, shift);
            put!(self, Xor_r64_rm64, RAX, RCX);
            if round < 2 {
                put!(self, Imul_r64_rm64, RAX, word(DICE_CONSTANTS + 1 + round));
            }
        }
    }

    /// Leaves the draw, from 0 up to `scale`, in `xmm0`.
    fn scale_draw(&mut self, scale: f64) {
        let factor = self.number(scale / DRAWS);
        put!(self, Shr_rm64_imm8, RAX, 64 - DRAW_BITS as i32);
        put!(self, VEX_Vcvtsi2sd_xmm_xmm_rm64, XMM0, XMM15, RAX);
        put!(self, VEX_Vmulsd_xmm_xmm_xmmm64, XMM0, XMM0, factor);
    }

    pub(super) fn roll(&mut self, op: &Op, kind: RollKind, base: usize) {
        self.draw(base, op.arguments[0]);
        match (kind, &op.arguments[1..]) {
            (RollKind::Chance, &[Value::Const(chance)]) if 0.0 < chance && chance < 1.0 => {
                let limit = self.bits((libm::ceil(chance * DRAWS) as u64) << (64 - DRAW_BITS));
                put!(self, Cmp_r64_rm64, RAX, limit);
                self.give_truth(op, Flags::If(Condition::BELOW));
            }
            (RollKind::Chance, &[chance]) => {
                self.scale_draw(1.0);
                let chance = self.real_register(chance, XMM1);
                put!(self, VEX_Vucomisd_xmm_xmmm64, chance, XMM0);
                self.give_up_if(Condition::UNORDERED);
                self.give_truth(op, Flags::If(Condition::ABOVE));
            }
            (RollKind::Whole, &[first @ Value::Const(low), last @ Value::Const(high)])
                if self.is_whole(first) && self.is_whole(last) && low <= high =>
            {
                self.scale_draw(high - low + 1.0);
                put!(self, VEX_Vcvttsd2si_r32_xmmm64, EAX, XMM0);
                self.on_wholes(ADD, EAX, low as i32);
                self.give(op.to, EAX, true);
            }
            (RollKind::Whole, &[low, high]) if self.is_whole(low) && self.is_whole(high) => {
                self.scale_draw(1.0);
                let (low, high) = (self.place(low), self.place(high));
                self.move_whole(ECX.into(), high);
                self.on_wholes(super::values::SUBTRACT, ECX, low);
                self.give_up_if(Condition::OVERFLOW);
                self.on_wholes(ADD, ECX, 1);
                self.give_up_if(Condition::OVERFLOW);
                self.give_up_if(!Condition::GREATER);
                put!(self, VEX_Vcvtsi2sd_xmm_xmm_rm32, XMM1, XMM15, ECX);
                put!(self, VEX_Vmulsd_xmm_xmm_xmmm64, XMM0, XMM0, XMM1);
                put!(self, VEX_Vcvttsd2si_r32_xmmm64, EAX, XMM0);
                self.on_wholes(ADD, EAX, low);
                self.give(op.to, EAX, true);
            }
            (RollKind::Whole, &[low, high]) => {
                self.scale_draw(1.0);
                self.load_real(XMM1, low);
                self.load_real(XMM2, high);
                self.ask(Help::Between);
                self.give(op.to, XMM0, false);
            }
            (RollKind::Uniform, &[low, high]) => {
                self.scale_draw(1.0);
                self.load_real(XMM1, high);
                let bottom = self.real(low, XMM2);
                put!(self, VEX_Vsubsd_xmm_xmm_xmmm64, XMM1, XMM1, bottom);
                if low.constant().zip(high.constant()).is_none_or(|(a, b)| !(0.0..f64::INFINITY).contains(&(b - a))) {
                    put!(self, VEX_Vucomisd_xmm_xmmm64, XMM1, XMM15);
                    self.give_up_if(Condition::BELOW);
                    self.need_finite(XMM1);
                }
                let bottom = self.real(low, XMM2);
                put!(self, VEX_Vmulsd_xmm_xmm_xmmm64, XMM0, XMM0, XMM1);
                put!(self, VEX_Vaddsd_xmm_xmm_xmmm64, XMM0, XMM0, bottom);
                self.give(op.to, XMM0, false);
            }
            _ => unreachable!("a weighted roll is left to the host"),
        }
    }
}
