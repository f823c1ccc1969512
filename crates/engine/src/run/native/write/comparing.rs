//! Comparisons, and what is done with their flags.

use super::Writer;
use super::values::COMPARE;
use crate::link::op::Op;
use crate::run::native::assembler::{Condition, Label, Operand};
use crate::run::native::kinds::jumps_on;
use iced_x86::Register::{AL, CL, EAX, XMM0, XMM1};
use liza_lang::math::Compare;

/// When something holds.
#[derive(Clone, Copy)]
pub(super) enum Flags {
    If(Condition),
    /// Whether two reals are equal is this. It takes two flags, since either may not be a number.
    RealsEqual(bool),
}

impl Flags {
    pub fn unless(self, is_negated: bool) -> Self {
        match self {
            Self::If(condition) => Self::If(condition.unless(is_negated)),
            Self::RealsEqual(truth) => Self::RealsEqual(truth != is_negated),
        }
    }
}

impl Writer<'_> {
    pub(super) fn compare(&mut self, op: &Op, compare: Compare) -> Flags {
        let (a, b) = (op.arguments[0], op.arguments[1]);
        let flags = if self.is_whole(a) && self.is_whole(b) {
            match (self.place(a), self.place(b)) {
                (first @ Operand::Register(_), Operand::Immediate(0)) => put!(self, Test_rm32_r32, first, first),
                (first @ Operand::Memory(_), second @ Operand::Immediate(_)) => self.on_wholes(COMPARE, first, second),
                (_, second) => {
                    let first = self.whole_register(a, EAX);
                    self.on_wholes(COMPARE, first, second);
                }
            }
            Flags::If(match compare {
                Compare::Less => Condition::LESS,
                Compare::AtMost => !Condition::GREATER,
                Compare::Greater => Condition::GREATER,
                Compare::AtLeast => !Condition::LESS,
                Compare::Equal => Condition::EQUAL,
                Compare::Unequal => !Condition::EQUAL,
            })
        } else {
            // Only "above" and "not below" are false for what is not a number.
            let (a, b) = if matches!(compare, Compare::Greater | Compare::AtLeast) { (a, b) } else { (b, a) };
            let (a, b) = (self.real_register(a, XMM0), self.real(b, XMM1));
            put!(self, VEX_Vucomisd_xmm_xmmm64, a, b);
            match compare {
                Compare::Less | Compare::Greater => Flags::If(Condition::ABOVE),
                Compare::AtMost | Compare::AtLeast => Flags::If(!Condition::BELOW),
                Compare::Equal | Compare::Unequal => Flags::RealsEqual(compare == Compare::Equal),
            }
        };
        self.unloaded = None;
        flags
    }

    pub(super) fn jump_if(&mut self, flags: Flags, to: Label) {
        match flags {
            Flags::If(condition) => self.asm.jump_if(condition, to),
            Flags::RealsEqual(false) => {
                self.asm.jump_if(!Condition::EQUAL, to);
                self.asm.jump_if(Condition::UNORDERED, to);
            }
            Flags::RealsEqual(true) => {
                let past = self.asm.label();
                self.asm.jump_if(Condition::UNORDERED, past);
                self.asm.jump_if(Condition::EQUAL, to);
                self.asm.place(past);
            }
        }
    }

    /// Lets a branch on whether the op's result is `number` use these flags, which say that it is not. True if the
    /// result is then needed no more.
    pub(super) fn lend_flags(&mut self, op: &Op, number: f64, differs: Flags) -> bool {
        self.flags = jumps_on(op, self.next_op(), number).map(|if_differs| differs.unless(!if_differs));
        self.flags.is_some() && self.is_fleeting(op.to)
    }

    pub(super) fn give_truth(&mut self, op: &Op, holds: Flags) {
        if self.lend_flags(op, 0.0, holds) {
            return;
        }
        match holds {
            Flags::If(condition) => self.asm.set(condition),
            Flags::RealsEqual(truth) => {
                put!(self, Setnp_rm8, CL);
                self.asm.set(Condition::EQUAL);
                put!(self, Test_rm8_r8, AL, CL);
                return self.give_truth(op, Flags::If(Condition::EQUAL.unless(truth)));
            }
        }
        put!(self, Movzx_r32_rm8, EAX, AL);
        self.give(op.to, EAX, true);
    }
}
