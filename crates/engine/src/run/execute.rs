//! The interpreter.

use super::queues::Waiting;
use super::schedule::{Halt, Next};
use super::state::{MAX_JOBS_AT_ONCE, MAX_LOOPS};
use super::{Failure, Run};
use crate::program::{Address, Cause, Code, JobId, Memory, Other, loop_cost, small};
use liza_lang::ir::RollKind;
use liza_lang::math::{self, Binary};

impl Run<'_, '_> {
    /// Runs jobs until the bounds are reached, starting with the code at `first` if it is given.
    pub(super) fn execute(&mut self, first: Option<usize>, memory: &mut Memory) -> Result<Halt, Failure> {
        let program = self.program;
        let start = match first.map_or_else(|| self.next(memory), |start| Ok(Next::Job(start)))? {
            Next::Job(start) => start,
            Next::Halt(halt) => return Ok(halt),
        };
        let code = &program.code[..];
        // An iterator steps in fewer instructions than an index does.
        let mut rest = code[start..].iter();
        macro_rules! cell {
            ($address:expr) => {
                memory[usize::from($address)]
            };
        }
        macro_rules! or_fail {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(cause) => return Err(Failure { cause, at: Some(code.len() - rest.len() - 1) }),
                }
            };
        }
        let holds = |condition: bool, cause: Cause| if condition { Ok(()) } else { Err(cause) };
        let in_column = |column: Address, row: f64| column.wrapping_add(small(row) as Address);
        loop {
            let instruction = rest.next().expect("every job ends with a stop");
            let other = match *instruction {
                Code::Branch { when, loads, a, b, ref row, ref to, ref target } => {
                    let value = if loads {
                        cell!(*to) = cell!(in_column(a, cell!(*row)));
                        cell!(*to)
                    } else {
                        cell!(a)
                    };
                    if when.hold_for(value, cell!(b)) {
                        // Keeps this a branch: as a conditional move, the next fetch would wait for the comparison.
                        std::hint::cold_path();
                        rest = code[*target as usize..].iter();
                    }
                    continue;
                }
                Code::MultiplyAdd { to, a, times, plus } => {
                    cell!(to) = cell!(a) * cell!(times) + cell!(plus);
                    continue;
                }
                Code::Other(ref other) => other,
            };
            match *other {
                Other::Divide(to, a, b) => cell!(to) = or_fail!(apply(Binary::Divide, cell!(a), cell!(b))),
                Other::FloorDivide(to, a, b) => {
                    cell!(to) = math::floor(or_fail!(apply(Binary::Divide, cell!(a), cell!(b))))
                }
                Other::Min(to, a, b) => cell!(to) = or_fail!(apply(Binary::Min, cell!(a), cell!(b))),
                Other::Max(to, a, b) => cell!(to) = or_fail!(apply(Binary::Max, cell!(a), cell!(b))),
                Other::Floor(to, a) => cell!(to) = math::floor(cell!(a)),
                Other::Unary(unary, to, a) => cell!(to) = or_fail!(unary.apply(cell!(a)).ok_or(Cause::NotFinite)),
                Other::Binary(binary, to, a, b) => cell!(to) = or_fail!(apply(binary, cell!(a), cell!(b))),
                Other::Test(compare, to, a, b) => cell!(to) = f64::from(compare.apply(cell!(a), cell!(b))),
                Other::Distance(to, a, b) => cell!(to) = program.distances.between(cell!(a), cell!(b)),
                Other::Store { column, row, from } => cell!(in_column(column, cell!(row))) = cell!(from),
                Other::Loop(target) => {
                    self.state.progress.loops += loop_cost(code.len() - rest.len() - target as usize);
                    or_fail!(holds(self.state.progress.loops <= MAX_LOOPS, Cause::LongLoops));
                    or_fail!(holds(self.state.queues.len() <= MAX_JOBS_AT_ONCE as usize, Cause::BusyInstant));
                    rest = code[target as usize..].iter();
                }
                Other::Finite(value) => or_fail!(holds(cell!(value).is_finite(), Cause::NotFinite)),
                Other::Chance { to, row, odds, stream } => {
                    cell!(to) = or_fail!(self.roll(RollKind::Chance, stream, small(cell!(row)), &[cell!(odds)]));
                }
                Other::Whole { to, row, low, high, stream } => {
                    cell!(to) = self.roll_between(stream, small(cell!(row)), low, high);
                }
                Other::Count { row, slot } => self.state.tallies.count(slot as usize + small(cell!(row))),
                Other::Tally { row, amount, slot } => or_fail!(self.tally(slot, small(cell!(row)), cell!(amount))),
                Other::Step(job) => self.push_step(job),
                Other::LastStep(job) => match self.skip_to(job)? {
                    Some(start) => rest = code[start..].iter(),
                    None => self.push_step(job),
                },
                Other::StepWith { job, arguments } => {
                    let waiting = self.keep(job, arguments, memory);
                    self.state.queues.steps.push(waiting);
                }
                Other::React { job, arguments } => {
                    let waiting = self.keep(job, arguments, memory);
                    self.state.queues.reactions.push_back(waiting);
                }
                Other::Call(call) => or_fail!(self.serve(&program.calls[call as usize], memory)),
                Other::Stop => match self.next(memory)? {
                    Next::Job(start) => rest = code[start..].iter(),
                    Next::Halt(halt) => return Ok(halt),
                },
            }
        }
    }

    #[inline(always)]
    fn push_step(&mut self, job: JobId) {
        self.state.queues.steps.push(Waiting { job, chain: self.state.chains.hand_on(), arguments: 0 });
    }

    #[inline(always)]
    fn keep(&mut self, job: JobId, first: u32, memory: &Memory) -> Waiting {
        let operands = first as usize..(first + self.program.jobs[job as usize].arguments) as usize;
        let values = operands.map(|at| memory[usize::from(self.program.operands[at])]);
        self.state.queues.keep(job, self.state.chains.hand_on(), values)
    }

    #[inline(always)]
    pub(super) fn tally(&mut self, slot: u32, row: usize, amount: f64) -> Result<(), Cause> {
        match self.state.tallies.add(slot as usize + row, amount) {
            true => Ok(()),
            false if amount.is_finite() => Err(Cause::TooLarge),
            false => Err(Cause::NotFinite),
        }
    }
}

#[inline(always)]
fn apply(binary: Binary, a: f64, b: f64) -> Result<f64, Cause> {
    binary.apply(a, b).ok_or(if binary == Binary::Power { Cause::NotFinite } else { Cause::DivisionByZero })
}
