//! Where values are, and getting them in and out of registers.

use super::Writer;
use crate::link::op::Value;
use crate::run::native::assembler::{Condition, Operand};
use crate::run::native::frame::CELLS;
use crate::run::native::homes::Home;
use crate::run::native::kinds::Kind;
use iced_x86::Register::{self, EAX, RBX, XMM0, XMM15};
use iced_x86::{Code, MemoryOperand};

pub(super) fn word(at: usize) -> MemoryOperand {
    element(at, Register::None, 1)
}

pub(super) fn element(at: usize, index: Register, scale: u32) -> MemoryOperand {
    MemoryOperand::new(RBX, index, scale, 8 * (at as i64 - CELLS as i64), 1, false, Register::None)
}

pub(super) fn pointed(base: Register, bytes: usize) -> MemoryOperand {
    MemoryOperand::new(base, Register::None, 1, bytes as i64, u32::from(bytes > 0), false, Register::None)
}

pub(super) fn wide(register: Register) -> Register {
    Register::RAX + (register as u32 - EAX as u32)
}

/// An instruction on 32 bits, by its second operand: a register or memory, a byte, or a larger number.
pub(super) type Forms = [Code; 3];
pub(super) const ADD: Forms = [Code::Add_r32_rm32, Code::Add_rm32_imm8, Code::Add_rm32_imm32];
pub(super) const SUBTRACT: Forms = [Code::Sub_r32_rm32, Code::Sub_rm32_imm8, Code::Sub_rm32_imm32];
pub(super) const COMPARE: Forms = [Code::Cmp_r32_rm32, Code::Cmp_rm32_imm8, Code::Cmp_rm32_imm32];

impl Writer<'_> {
    pub(super) fn on_wholes(&mut self, forms: Forms, a: impl Into<Operand>, b: impl Into<Operand>) {
        let b = b.into();
        let form = if let Operand::Immediate(number) = b { 1 + usize::from(i8::try_from(number).is_err()) } else { 0 };
        self.asm.put(forms[form], &[a.into(), b]);
    }

    pub(super) fn give_up_if(&mut self, condition: Condition) {
        self.asm.jump_if(condition, self.marks.give_up);
    }

    /// Gives the word at which it starts.
    pub(super) fn table(&mut self, words: impl IntoIterator<Item = u64>) -> usize {
        let start = self.plan.map.pool + self.pool.len();
        self.pool.extend(words);
        start
    }

    pub(super) fn bits(&mut self, bits: u64) -> MemoryOperand {
        let known = self.constants.get(&bits).copied();
        let at = known.unwrap_or_else(|| self.table([bits]));
        self.constants.insert(bits, at);
        word(at)
    }

    pub(super) fn number(&mut self, number: f64) -> Operand {
        if number == 0.0 { XMM15.into() } else { self.bits(number.to_bits()).into() }
    }

    pub(super) fn kind(&self, value: Value) -> Kind {
        self.plan.kinds.of(self.job, value)
    }

    pub(super) fn is_whole(&self, value: Value) -> bool {
        self.kind(value).is_whole()
    }

    /// In the form of its kind.
    pub(super) fn place(&mut self, value: Value) -> Operand {
        match value {
            Value::Const(number) if self.is_whole(value) => Operand::Immediate(number as i32),
            Value::Const(number) => self.number(number),
            Value::Cell { column, row } => word(CELLS + (column + row) as usize).into(),
            Value::Temp(temp) => match (self.unloaded, self.plan.homes[self.job].homes[temp as usize]) {
                (Some((unloaded, element)), _) if unloaded == temp => element.into(),
                (_, Home::Register(register)) => register.into(),
                (_, Home::Slot(slot)) => word(self.plan.map.spills + slot).into(),
            },
        }
    }

    /// A register or memory. Leaves the flags alone, as all that follows here does but `row`.
    pub(super) fn real(&mut self, value: Value, spare: Register) -> Operand {
        match value {
            Value::Const(number) => self.number(number),
            _ if self.is_whole(value) => {
                let whole = self.place(value);
                put!(self, VEX_Vcvtsi2sd_xmm_xmm_rm32, spare, XMM15, whole);
                spare.into()
            }
            _ => self.place(value),
        }
    }

    pub(super) fn move_real(&mut self, to: Register, from: Operand) {
        match from {
            Operand::Register(from) if from == to => {}
            Operand::Register(_) => put!(self, VEX_Vmovaps_xmm_xmmm128, to, from),
            _ => put!(self, VEX_Vmovsd_xmm_m64, to, from),
        }
    }

    pub(super) fn in_register(&mut self, real: Operand, spare: Register) -> Register {
        let register = if let Operand::Register(register) = real { register } else { spare };
        self.move_real(register, real);
        register
    }

    pub(super) fn real_register(&mut self, value: Value, spare: Register) -> Register {
        let real = self.real(value, spare);
        self.in_register(real, spare)
    }

    pub(super) fn load_real(&mut self, to: Register, value: Value) {
        let real = self.real(value, to);
        self.move_real(to, real);
    }

    pub(super) fn move_whole(&mut self, to: Operand, from: Operand) {
        match (to, from) {
            _ if to == from => {}
            (Operand::Register(_), Operand::Immediate(_)) => put!(self, Mov_r32_imm32, to, from),
            (Operand::Register(_), _) => put!(self, Mov_r32_rm32, to, from),
            (_, Operand::Immediate(_)) => put!(self, Mov_rm32_imm32, to, from),
            (_, Operand::Register(_)) => put!(self, Mov_rm32_r32, to, from),
            _ => {
                put!(self, Mov_r32_rm32, EAX, from);
                put!(self, Mov_rm32_r32, to, EAX);
            }
        }
    }

    /// A value that the linker knows to be whole, whatever its kind.
    pub(super) fn whole_register(&mut self, value: Value, spare: Register) -> Register {
        match self.place(value) {
            real if !self.is_whole(value) => put!(self, VEX_Vcvttsd2si_r32_xmmm64, spare, real),
            Operand::Register(register) => return register,
            whole => self.move_whole(spare.into(), whole),
        }
        spare
    }

    /// An index that is sure to be below `length`.
    pub(super) fn row(&mut self, row: Value, length: usize, spare: Register) -> Register {
        let register = self.whole_register(row, spare);
        if !matches!(self.kind(row), Kind::UpTo(most) if usize::from(most) < length) {
            self.on_wholes(COMPARE, register, length as i32);
            self.give_up_if(!Condition::BELOW);
        }
        register
    }

    /// A row's word, in a run of so many.
    pub(super) fn slot(&mut self, base: usize, row: Value, length: usize, spare: Register) -> MemoryOperand {
        match row.constant().filter(|row| (0.0..length as f64).contains(row)) {
            Some(row) => word(base + row as usize),
            None => element(base, wide(self.row(row, length, spare)), 8),
        }
    }

    /// Moves between two places, each a whole or not. It may use `eax` and `xmm0`.
    pub(super) fn convert(&mut self, (to, is_to_whole): (Operand, bool), (from, is_whole): (Operand, bool)) {
        let spare = |spare| if let Operand::Register(register) = to { register } else { spare };
        let real = match (is_to_whole, is_whole, from) {
            (true, true, _) => return self.move_whole(to, from),
            (true, false, _) => {
                put!(self, VEX_Vcvttsd2si_r32_xmmm64, spare(EAX), from);
                return self.move_whole(to, spare(EAX).into());
            }
            (false, true, Operand::Immediate(number)) => self.number(number.into()),
            (false, true, _) => {
                put!(self, VEX_Vcvtsi2sd_xmm_xmm_rm32, spare(XMM0), XMM15, from);
                spare(XMM0).into()
            }
            (false, false, _) => from,
        };
        match to {
            Operand::Register(to) => self.move_real(to, real),
            _ => {
                let real = self.in_register(real, XMM0);
                put!(self, VEX_Vmovsd_m64_xmm, to, real);
            }
        }
    }

    pub(super) fn store(&mut self, to: impl Into<Operand>, is_whole: bool, value: Value) {
        let from = (self.place(value), self.is_whole(value));
        self.convert((to.into(), is_whole), from);
    }

    /// Makes this the op's result, if it has one.
    pub(super) fn give(&mut self, to: Option<Value>, from: impl Into<Operand>, is_whole: bool) {
        self.unloaded = None;
        if let Some(to) = to {
            let to = (self.place(to), self.is_whole(to));
            self.convert(to, (from.into(), is_whole));
        }
    }

    /// Where the last instruction of an op may leave its real result.
    pub(super) fn result_register(&self, to: Option<Value>) -> Register {
        let home = |temp: u32| self.plan.homes[self.job].homes[temp as usize];
        match to {
            Some(to @ Value::Temp(temp))
                if !self.is_whole(to)
                    && let Home::Register(register) = home(temp) =>
            {
                register
            }
            _ => XMM0,
        }
    }

    /// Whether nothing but the next op reads this.
    pub(super) fn is_fleeting(&self, value: Option<Value>) -> bool {
        matches!(value, Some(value @ Value::Temp(temp)) if self.plan.homes[self.job].reads[temp as usize] == 1
            && self.next_op().is_some_and(|next| next.arguments.contains(&value)))
    }
}
