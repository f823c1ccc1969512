//! x86-64 instructions, with labels and the shortest jumps that reach them.

use iced_x86::{Code, Encoder, Instruction, MemoryOperand, Register};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operand {
    Register(Register),
    Memory(MemoryOperand),
    Immediate(i32),
}

impl From<Register> for Operand {
    fn from(register: Register) -> Self {
        Self::Register(register)
    }
}

impl From<MemoryOperand> for Operand {
    fn from(memory: MemoryOperand) -> Self {
        Self::Memory(memory)
    }
}

impl From<i32> for Operand {
    fn from(number: i32) -> Self {
        Self::Immediate(number)
    }
}

/// The processor's own numbers. Flipping the lowest bit gives the opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Condition(u8);

impl Condition {
    pub const OVERFLOW: Self = Self(0x0);
    pub const BELOW: Self = Self(0x2);
    pub const EQUAL: Self = Self(0x4);
    pub const ABOVE: Self = Self(0x7);
    pub const UNORDERED: Self = Self(0xa);
    pub const LESS: Self = Self(0xc);
    pub const GREATER: Self = Self(0xf);

    pub fn unless(self, is_negated: bool) -> Self {
        Self(self.0 ^ u8::from(is_negated))
    }
}

impl std::ops::Not for Condition {
    type Output = Self;
    fn not(self) -> Self {
        self.unless(true)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Label(u32);

#[derive(Clone, Copy)]
enum Way {
    Always,
    If(Condition),
    Call,
}

struct Jump {
    /// In the bytes without any jumps.
    at: usize,
    way: Way,
    to: Label,
}

pub(super) struct Assembler {
    encoder: Encoder,
    length: usize,
    jumps: Vec<Jump>,
    /// Each label's place in the bytes without jumps, and how many jumps come before it.
    labels: Vec<(usize, usize)>,
}

impl Assembler {
    pub fn new() -> Self {
        Self { encoder: Encoder::new(64), length: 0, jumps: Vec::new(), labels: Vec::new() }
    }

    pub fn put(&mut self, code: Code, operands: &[Operand]) {
        use Operand::{Immediate as I, Memory as M, Register as R};
        let instruction = match *operands {
            [] => Ok(Instruction::with(code)),
            [R(a)] => Instruction::with1(code, a),
            [M(a)] => Instruction::with1(code, a),
            [R(a), R(b)] => Instruction::with2(code, a, b),
            [R(a), M(b)] => Instruction::with2(code, a, b),
            [R(a), I(b)] => Instruction::with2(code, a, b),
            [M(a), R(b)] => Instruction::with2(code, a, b),
            [M(a), I(b)] => Instruction::with2(code, a, b),
            [R(a), R(b), R(c)] => Instruction::with3(code, a, b, c),
            [R(a), R(b), M(c)] => Instruction::with3(code, a, b, c),
            [R(a), R(b), R(c), I(d)] => Instruction::with4(code, a, b, c, d),
            _ => unreachable!("no instruction here takes {operands:?}"),
        };
        let encoded = instruction.and_then(|instruction| self.encoder.encode(&instruction, 0));
        self.length += encoded.unwrap_or_else(|cause| unreachable!("{code:?} {operands:?}: {cause}"));
    }

    /// Makes `al` 1 or 0.
    pub fn set(&mut self, condition: Condition) {
        [0x0f, 0x90 + condition.0, 0xc0].into_iter().for_each(|byte| self.encoder.write_u8(byte));
        self.length += 3;
    }

    pub fn label(&mut self) -> Label {
        self.labels.push((0, 0));
        Label(self.labels.len() as u32 - 1)
    }

    pub fn place(&mut self, label: Label) {
        self.labels[label.0 as usize] = (self.length, self.jumps.len());
    }

    pub fn jump(&mut self, to: Label) {
        self.jumps.push(Jump { at: self.length, way: Way::Always, to });
    }

    pub fn jump_if(&mut self, condition: Condition, to: Label) {
        self.jumps.push(Jump { at: self.length, way: Way::If(condition), to });
    }

    pub fn call(&mut self, to: Label) {
        self.jumps.push(Jump { at: self.length, way: Way::Call, to });
    }

    /// The bytes, and where these labels are in them.
    pub fn finish(mut self, wanted: &[Label]) -> (Vec<u8>, Vec<usize>) {
        let long = |jump: &Jump| if matches!(jump.way, Way::If(_)) { 6 } else { 5 };
        let mut sizes: Vec<usize> = self.jumps.iter().map(long).collect();
        let add_up = |sizes: &[usize]| -> Vec<usize> {
            let sums = sizes.iter().scan(0, |sum, size| Some(std::mem::replace(sum, *sum + size) + size));
            [0].into_iter().chain(sums).collect()
        };
        let place = |before: &[usize], label: Label| {
            let (at, jumps) = self.labels[label.0 as usize];
            at + before[jumps]
        };
        let reach = |before: &[usize], index: usize| {
            place(before, self.jumps[index].to) as i32 - (self.jumps[index].at + before[index + 1]) as i32
        };
        // Shortening a jump never takes another's label further away.
        let mut before = add_up(&sizes);
        for _ in 0..2 {
            for (index, _) in self.jumps.iter().enumerate().filter(|(_, jump)| !matches!(jump.way, Way::Call)) {
                sizes[index] = if i8::try_from(reach(&before, index)).is_ok() { 2 } else { sizes[index] };
            }
            before = add_up(&sizes);
        }
        let (plain, mut bytes, mut copied) = (self.encoder.take_buffer(), Vec::new(), 0);
        for (index, jump) in self.jumps.iter().enumerate() {
            bytes.extend(&plain[std::mem::replace(&mut copied, jump.at)..jump.at]);
            let is_short = sizes[index] == 2;
            match jump.way {
                Way::Always => bytes.push(if is_short { 0xeb } else { 0xe9 }),
                Way::If(Condition(code)) if is_short => bytes.push(0x70 + code),
                Way::If(Condition(code)) => bytes.extend([0x0f, 0x80 + code]),
                Way::Call => bytes.push(0xe8),
            }
            bytes.extend(&reach(&before, index).to_le_bytes()[..if is_short { 1 } else { 4 }]);
        }
        bytes.extend(&plain[copied..]);
        (bytes, wanted.iter().map(|label| place(&before, *label)).collect())
    }
}
