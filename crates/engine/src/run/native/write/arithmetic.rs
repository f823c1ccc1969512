//! Copies and arithmetic, to the bit as `liza_lang::math` does it.

use super::Writer;
use super::comparing::Flags;
use super::values::{ADD, COMPARE, Forms, SUBTRACT};
use crate::link::op::{Action, ONE, Op, Value, ZERO};
use crate::run::native::assembler::{Condition, Operand};
use crate::run::native::frame::CELLS;
use crate::run::native::host::Help;
use iced_x86::Code;
use iced_x86::Register::{self, EAX, ECX, EDX, XMM0, XMM1, XMM2, XMM15};
use liza_lang::math::{Binary, ROUNDING_TOLERANCE, Unary};

/// For `vroundsd`: downwards, and quietly.
const DOWN: i32 = 9;

impl Writer<'_> {
    pub(super) fn compute(&mut self, op: &Op) {
        let is_whole = op.arguments.iter().all(|value| self.is_whole(*value));
        let (a, b) = (op.arguments[0], op.arguments.get(1).copied().unwrap_or(ZERO));
        match op.action {
            Action::Copy => self.copy(op.to, a),
            Action::Load(column) => self.load(op, column as usize),
            Action::Store(column) => {
                let cell = self.slot(CELLS + column as usize, a, self.plan.lengths[column as usize], EDX);
                self.store(cell, self.plan.kinds.cells[column as usize].is_whole(), b);
            }
            Action::Test(compare) => {
                let holds = self.compare(op, compare);
                self.give_truth(op, holds);
            }
            Action::Unary(Unary::Floor) if is_whole => self.copy(op.to, a),
            Action::Unary(Unary::Not) => self.binary(op.to, Binary::Subtract, ONE, a),
            Action::Unary(Unary::Negate) => self.binary(op.to, Binary::Subtract, ZERO, a),
            Action::Unary(unary) => self.unary(op.to, unary, a),
            Action::Binary(binary) => self.binary(op.to, binary, a, b),
            Action::MultiplyAdd => {
                self.on_reals(Code::VEX_Vmulsd_xmm_xmm_xmmm64, XMM0, a, b);
                let (plus, result) = (self.real(op.arguments[2], XMM1), self.result_register(op.to));
                put!(self, VEX_Vaddsd_xmm_xmm_xmmm64, result, XMM0, plus);
                self.give(op.to, result, false);
            }
            Action::FloorDivide => {
                self.divide(XMM0, a, b);
                self.give_floor(op.to, XMM0);
            }
            action => unreachable!("{action:?} is a jump or a service"),
        }
    }

    fn copy(&mut self, to: Option<Value>, value: Value) {
        let from = self.place(value);
        self.give(to, from, self.is_whole(value));
    }

    fn load(&mut self, op: &Op, column: usize) {
        let cell = self.slot(CELLS + column, op.arguments[0], self.plan.lengths[column], EDX);
        let is_whole = self.plan.kinds.cells[column].is_whole();
        let reads_first = |next: &Op| match next.action {
            Action::Binary(binary) => binary != Binary::Power,
            action => matches!(action, Action::Branch { .. } | Action::Test(_) | Action::MultiplyAdd),
        };
        match op.to {
            Some(to @ Value::Temp(temp))
                if self.is_fleeting(op.to)
                    && self.is_whole(to) == is_whole
                    && self.next_op().is_some_and(reads_first) =>
            {
                self.unloaded = Some((temp, cell));
            }
            _ => self.give(op.to, cell, is_whole),
        }
    }

    fn on_reals(&mut self, code: Code, result: Register, a: Value, b: Value) {
        let (a, b) = (self.real_register(a, XMM0), self.real(b, XMM1));
        self.asm.put(code, &[result.into(), a.into(), b]);
    }

    fn divide(&mut self, result: Register, a: Value, b: Value) {
        // Multiplying is quicker, and by the inverse of a power of two it is exact.
        let is_power_of_two = |number: f64| number.is_normal() && number.to_bits() << 12 == 0;
        if let Some(b) = b.constant().filter(|b| is_power_of_two(*b) && is_power_of_two(1.0 / b)) {
            return self.on_reals(Code::VEX_Vmulsd_xmm_xmm_xmmm64, result, a, (1.0 / b).into());
        }
        let (dividend, divisor) = (self.real_register(a, XMM0), self.real(b, XMM1));
        if b.constant().is_none_or(|b| b == 0.0) {
            put!(self, VEX_Vucomisd_xmm_xmmm64, XMM15, divisor);
            self.jump_if(Flags::RealsEqual(true), self.marks.give_up);
        }
        put!(self, VEX_Vdivsd_xmm_xmm_xmmm64, result, dividend, divisor);
    }

    fn give_floor(&mut self, to: Option<Value>, value: Register) {
        let (tolerance, result) = (self.number(ROUNDING_TOLERANCE), self.result_register(to));
        put!(self, VEX_Vaddsd_xmm_xmm_xmmm64, XMM0, value, tolerance);
        put!(self, VEX_Vroundsd_xmm_xmm_xmmm64_imm8, result, XMM0, XMM0, DOWN);
        self.give(to, result, false);
    }

    pub(super) fn need_finite(&mut self, value: Register) {
        put!(self, VEX_Vsubsd_xmm_xmm_xmmm64, XMM2, value, value);
        put!(self, VEX_Vucomisd_xmm_xmmm64, XMM2, XMM2);
        self.give_up_if(Condition::UNORDERED);
    }

    fn unary(&mut self, to: Option<Value>, unary: Unary, value: Value) {
        let x = self.real_register(value, XMM0);
        match unary {
            Unary::Floor => return self.give_floor(to, x),
            Unary::Round => {
                let half = self.number(0.5);
                put!(self, VEX_Vaddsd_xmm_xmm_xmmm64, XMM0, x, half);
                return self.give_floor(to, XMM0);
            }
            Unary::Ceil => {
                put!(self, VEX_Vsubsd_xmm_xmm_xmmm64, XMM0, XMM15, x);
                self.give_floor(None, XMM0);
                put!(self, VEX_Vsubsd_xmm_xmm_xmmm64, XMM0, XMM15, XMM0);
            }
            Unary::Abs => {
                put!(self, VEX_Vsubsd_xmm_xmm_xmmm64, XMM1, XMM15, x);
                put!(self, VEX_Vmaxsd_xmm_xmm_xmmm64, XMM0, XMM1, x);
            }
            Unary::Sqrt => {
                put!(self, VEX_Vsqrtsd_xmm_xmm_xmmm64, XMM0, x, x);
                self.need_finite(XMM0);
            }
            Unary::Exp | Unary::Ln => {
                self.move_real(XMM0, x.into());
                self.ask(if unary == Unary::Exp { Help::Exp } else { Help::Ln });
            }
            Unary::Negate | Unary::Not => unreachable!("these are differences"),
        }
        self.give(to, XMM0, false);
    }

    fn binary(&mut self, to: Option<Value>, binary: Binary, a: Value, b: Value) {
        let is_whole = self.is_whole(a) && self.is_whole(b) && to.is_some_and(|to| self.is_whole(to));
        let mut result = self.result_register(to);
        match binary {
            Binary::Add if is_whole => return self.add_wholes(to, ADD, a, b),
            Binary::Subtract if is_whole => return self.add_wholes(to, SUBTRACT, a, b),
            Binary::Min | Binary::Max if is_whole => {
                let (a, b) = (self.place(a), self.whole_register(b, ECX));
                self.move_whole(EAX.into(), a);
                self.on_wholes(COMPARE, EAX, b);
                let code = if binary == Binary::Min { Code::Cmovg_r32_rm32 } else { Code::Cmovl_r32_rm32 };
                self.asm.put(code, &[EAX.into(), b.into()]);
                return self.give(to, EAX, true);
            }
            Binary::Add => self.on_reals(Code::VEX_Vaddsd_xmm_xmm_xmmm64, result, a, b),
            Binary::Subtract => self.on_reals(Code::VEX_Vsubsd_xmm_xmm_xmmm64, result, a, b),
            Binary::Multiply => self.on_reals(Code::VEX_Vmulsd_xmm_xmm_xmmm64, result, a, b),
            Binary::Divide => self.divide(result, a, b),
            // These give their second operand if either is not a number.
            Binary::Min => self.on_reals(Code::VEX_Vminsd_xmm_xmm_xmmm64, result, b, a),
            Binary::Max => self.on_reals(Code::VEX_Vmaxsd_xmm_xmm_xmmm64, result, b, a),
            Binary::Remainder => {
                self.divide(XMM2, a, b);
                put!(self, VEX_Vroundsd_xmm_xmm_xmmm64_imm8, XMM2, XMM2, XMM2, DOWN);
                let (a, b) = (self.real_register(a, XMM0), self.real(b, XMM1));
                put!(self, VEX_Vmulsd_xmm_xmm_xmmm64, XMM2, XMM2, b);
                put!(self, VEX_Vsubsd_xmm_xmm_xmmm64, result, a, XMM2);
            }
            Binary::Power => {
                self.load_real(XMM0, a);
                self.load_real(XMM1, b);
                self.ask(Help::Power);
                result = XMM0;
            }
        }
        self.give(to, result, false);
    }

    fn add_wholes(&mut self, to: Option<Value>, forms: Forms, a: Value, b: Value) {
        let (first, second) = (self.place(a), self.place(b));
        let is_in_place = to == Some(a) && self.unloaded.is_none() && matches!(second, Operand::Immediate(_));
        let sum = if is_in_place { first } else { EAX.into() };
        self.move_whole(sum, first);
        self.on_wholes(forms, sum, second);
        self.give_up_if(Condition::OVERFLOW);
        self.give(to, sum, true);
    }
}
