//! Finds the values that are always whole, such as units, stacks and truths, so that they can be kept as integers.

use crate::link::op::{Action, Body, Op, Value};
use crate::program::{EXHAUSTED, Lane, Program, Query, Service};
use liza_board::MAX_SIDE;
use liza_lang::ir::RollKind;
use liza_lang::math::{Binary, Compare, Unary};
use std::ops::Range;

/// Larger constants are amounts, not counts, and their sums could leave 31 bits.
const LARGEST_WHOLE: f64 = (1 << 20) as f64;

/// Each kind holds all that those before it do. The sign of a zero is not kept, since no script can see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// From 0 to this.
    UpTo(u16),
    Whole,
    Real,
}

pub(super) const CELL: Kind = Kind::UpTo((MAX_SIDE * MAX_SIDE) as u16);
const TRUTH: Kind = Kind::UpTo(1);

impl Kind {
    pub fn of(number: f64) -> Self {
        match number as u16 {
            small if f64::from(small) == number => Self::UpTo(small),
            _ if number.abs() <= LARGEST_WHOLE && f64::from(number as i32) == number => Self::Whole,
            _ => Self::Real,
        }
    }

    fn of_all(numbers: &[f64]) -> Self {
        numbers.iter().copied().map(Self::of).fold(Self::UpTo(0), Self::max)
    }

    pub fn is_whole(self) -> bool {
        self != Self::Real
    }
}

pub(super) struct Kinds {
    /// By the address at which a run of cells starts.
    pub cells: Vec<Kind>,
    /// By job.
    pub temps: Vec<Vec<Kind>>,
}

impl Kinds {
    pub fn infer(program: &Program, bodies: &[Body], runs: &[Range<usize>]) -> Self {
        let mut cells = vec![Kind::Real; program.memory.len()];
        // Services read these two as they are.
        for run in runs.iter().filter(|run| ![program.watched.lot, program.watched.taken].contains(&run.start)) {
            cells[run.start] = Kind::of_all(&program.memory[run.clone()]);
        }
        let mut kinds = Self { cells, temps: bodies.iter().map(|body| vec![Kind::UpTo(0); body.temps]).collect() };
        while bodies.iter().enumerate().fold(false, |grew, (job, body)| kinds.widen(program, job, body) | grew) {}
        kinds
    }

    pub fn of(&self, job: usize, value: Value) -> Kind {
        match value {
            Value::Const(number) => Kind::of(number),
            Value::Temp(temp) => self.temps[job][temp as usize],
            Value::Cell { column, .. } => self.cells[column as usize],
        }
    }

    /// Whether any kind grew.
    fn widen(&mut self, program: &Program, job: usize, body: &Body) -> bool {
        let (mut grew, mut piles) = (false, vec![Kind::UpTo(0); program.tables.selectors]);
        let mut widen = |kind: &mut Kind, to: Kind| grew |= std::mem::replace(kind, to.max(*kind)) < to;
        for (at, op) in body.ops.iter().enumerate() {
            match op.action {
                Action::Store(column) => {
                    let kind = self.of(job, op.arguments[1]);
                    widen(&mut self.cells[column as usize], kind);
                }
                Action::Call(Service::Queue { job: queued, lane }) => {
                    for (index, value) in op.arguments.iter().skip(if lane == Lane::Clock { 2 } else { 0 }).enumerate()
                    {
                        let kind = self.of(job, *value);
                        widen(&mut self.temps[queued as usize][index], kind);
                    }
                }
                Action::Call(Service::Open { selector }) => piles[selector] = Kind::UpTo(0),
                Action::Call(Service::Offer { selector }) => {
                    piles[selector] = piles[selector].max(self.of(job, op.arguments[0]));
                }
                Action::Call(Service::Space(Query::Around { selector } | Query::Covered { selector, .. })) => {
                    piles[selector] = piles[selector].max(CELL);
                }
                _ => {}
            }
            let Some(to) = op.to else { continue };
            let kind = match op.service() {
                Some(Service::Next { selector, .. }) if jumps_on(op, body.ops.get(at + 1), EXHAUSTED).is_some() => {
                    piles[selector]
                }
                _ => self.result(program, job, op),
            };
            match to {
                Value::Temp(temp) => widen(&mut self.temps[job][temp as usize], kind),
                Value::Cell { column, .. } => widen(&mut self.cells[column as usize], kind),
                Value::Const(_) => {}
            }
        }
        grew
    }

    fn result(&self, program: &Program, job: usize, op: &Op) -> Kind {
        let all = |from: usize| op.arguments[from..].iter().map(|it| self.of(job, *it)).fold(Kind::UpTo(0), Kind::max);
        match op.action {
            Action::Copy | Action::Binary(Binary::Min | Binary::Max) | Action::Unary(Unary::Floor) => all(0),
            Action::Unary(Unary::Not) if all(0) <= TRUTH => TRUTH,
            Action::Unary(Unary::Not | Unary::Negate) | Action::Binary(Binary::Add | Binary::Subtract) => {
                all(0).max(Kind::Whole)
            }
            Action::Test(_) => TRUTH,
            Action::Load(column) => self.cells[column as usize],
            Action::Call(service) => match service {
                Service::Roll { kind: RollKind::Chance, .. } | Service::InChain(_) => TRUTH,
                Service::Roll { kind: RollKind::Whole, .. } => all(1),
                Service::Roll { kind: RollKind::Weighted, .. } => Kind::of(op.arguments.len() as f64),
                Service::Item { list } => Kind::of_all(&program.tables.lists[list]),
                Service::Distance => Kind::UpTo(u8::MAX.into()),
                Service::Winner | Service::Ending => Kind::Whole,
                Service::Space(Query::Holder | Query::Plan { .. }) => Kind::UpTo(program.field() as u16),
                Service::Space(_) => CELL,
                _ => Kind::Real,
            },
            _ => Kind::Real,
        }
    }
}

/// If `next` only asks whether the result of `op` is `number`: whether it jumps when they differ.
///
/// `op` must give nothing below `number`, so that to be greater is to differ.
pub(super) fn jumps_on(op: &Op, next: Option<&Op>, number: f64) -> Option<bool> {
    let Action::Branch { compare, when, .. } = next?.action else { return None };
    match compare {
        _ if next?.arguments[..] != [op.to?, Value::Const(number)] => None,
        Compare::Unequal => Some(when),
        Compare::Equal => Some(!when),
        Compare::Greater if number == 0.0 => Some(when),
        Compare::AtMost if number == 0.0 => Some(!when),
        _ => None,
    }
}
