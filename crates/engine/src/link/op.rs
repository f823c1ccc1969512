//! Code before it has addresses.

use crate::program::{JobId, Service, Site};
use liza_lang::math::{Binary, Compare, Unary};
use smallvec::SmallVec;
use std::ops::Range;

/// Lowering deals only in constants and in temporaries that are set once; cells appear inside ops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
    Const(f64),
    Temp(u32),
    Cell { column: u32, row: u32 },
}

/// Also `none` and `false`.
pub(crate) const ZERO: Value = Value::Const(0.0);
pub(crate) const ONE: Value = Value::Const(1.0);
pub(crate) const FOREVER: Value = Value::Const(f64::INFINITY);

impl From<usize> for Value {
    fn from(number: usize) -> Self {
        Self::Const(number as f64)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Const(number)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Const(f64::from(truth))
    }
}

impl Value {
    /// The run-time value of an ability or status.
    pub fn id(index: Option<usize>) -> Self {
        index.map_or(ZERO, |index| Self::from(index + 1))
    }

    fn cell(self) -> Option<(u32, Option<u32>)> {
        if let Self::Cell { column, row } = self { Some((column, Some(row))) } else { None }
    }

    pub fn constant(self) -> Option<f64> {
        if let Self::Const(number) = self { Some(number) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Label(pub u32);

#[derive(Clone, Debug)]
pub(crate) struct Op {
    pub action: Action,
    pub to: Option<Value>,
    pub arguments: SmallVec<[Value; 2]>,
    pub site: Site,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Copy,
    Unary(Unary),
    Binary(Binary),
    /// Rounds twice, as a product and a sum do.
    MultiplyAdd,
    FloorDivide,
    Test(Compare),
    /// Takes the row.
    Load(u32),
    /// Takes the row and the value.
    Store(u32),
    Jump(Label),
    /// Jumps if the comparison comes out as `when`.
    Branch {
        compare: Compare,
        when: bool,
        to: Label,
    },
    /// The only jump that goes backwards.
    Loop(Label),
    Label(Label),
    Call(Service),
    /// Goes straight on with another job, which takes no arguments.
    Enter(JobId),
    Stop,
}

impl Op {
    /// Whether the op can go when nothing reads its result. One that may fault cannot.
    pub fn only_computes(&self) -> bool {
        match self.action {
            Action::Copy | Action::Test(_) | Action::Load(_) => true,
            Action::Unary(unary) => !unary.can_fail(),
            Action::Binary(Binary::Divide | Binary::Remainder) => {
                self.arguments[1].constant().is_some_and(|divisor| divisor != 0.0)
            }
            Action::Binary(binary) => binary != Binary::Power,
            Action::Call(service) => service.only_reads(),
            _ => false,
        }
    }

    pub fn temps_read(&self) -> impl Iterator<Item = usize> {
        self.arguments
            .iter()
            .filter_map(|value| if let Value::Temp(temp) = value { Some(*temp as usize) } else { None })
    }

    /// Columns, each with the row if that is known.
    pub fn cells_read(&self) -> impl Iterator<Item = (u32, Option<u32>)> {
        let loaded = if let Action::Load(column) = self.action { Some((column, None)) } else { None };
        self.arguments.iter().filter_map(|value| value.cell()).chain(loaded)
    }

    pub fn cell_written(&self) -> Option<(u32, Option<u32>)> {
        if let Action::Store(column) = self.action { Some((column, None)) } else { self.to?.cell() }
    }

    pub fn service(&self) -> Option<Service> {
        if let Action::Call(service) = self.action { Some(service) } else { None }
    }

    pub fn target(&self) -> Option<Label> {
        match self.action {
            Action::Jump(to) | Action::Branch { to, .. } | Action::Loop(to) => Some(to),
            _ => None,
        }
    }
}

/// One job's code. Its arguments are its first temporaries.
#[derive(Clone, Debug, Default)]
pub(crate) struct Body {
    pub ops: Vec<Op>,
    pub arguments: usize,
    pub temps: usize,
    pub labels: usize,
    /// It starts with no reaction, death, outcome or decision waiting.
    pub is_settled: bool,
}

impl Body {
    /// The ops of each loop, inner loops first.
    pub fn loops(&self) -> Vec<Range<usize>> {
        let (mut places, mut loops) = (vec![0; self.labels], Vec::new());
        for (at, op) in self.ops.iter().enumerate() {
            match op.action {
                Action::Label(label) => places[label.0 as usize] = at,
                Action::Loop(head) => loops.push(places[head.0 as usize]..at + 1),
                _ => {}
            }
        }
        loops
    }
}
