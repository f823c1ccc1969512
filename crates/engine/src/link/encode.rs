//! Turns ops into instructions.

use super::assemble::Layout;
use super::op::{Action, Body, Label, ONE, Op, Value};
use crate::program::{Address, Call, Code, Job, JobId, Lane, MEMORY, Orderings, Other, Program, Service, job_cost};
use liza_lang::ir::RollKind;
use liza_lang::math::{Binary, Unary};

/// The constants that make a [`Code::MultiplyAdd`] do less.
pub(super) const UNITS: [f64; 3] = [1.0, -1.0, -0.0];

/// Takes results that nothing reads.
const SINK: Address = (MEMORY - 1) as Address;

pub(super) fn encode(program: &mut Program, bodies: &[Body], layout: &Layout, temps: &[Vec<usize>]) {
    let mut entering = Vec::new();
    bodies.iter().zip(temps).for_each(|(body, temps)| encode_job(program, body, layout, temps, &mut entering));
    for (at, job) in entering {
        if let Code::Branch { target, .. } = &mut program.code[at] {
            *target = program.jobs[job as usize].start;
        }
    }
}

/// `entering` gets the jumps to other jobs, whose targets are not yet known.
fn encode_job(
    program: &mut Program,
    body: &Body,
    layout: &Layout,
    temps: &[usize],
    entering: &mut Vec<(usize, JobId)>,
) {
    let (start, mut places) = (program.code.len() as u32, vec![0; body.labels]);
    program.jobs.push(Job { start, arguments: body.arguments as u32, cost: job_cost(body.ops.len()) });
    let is_joined = |at: usize| at > 0 && tests_load(&body.ops[at - 1], body.ops.get(at)).is_some();
    let own_ops = || body.ops.iter().enumerate().filter(|(at, _)| !is_joined(*at));
    own_ops().fold(start, |at, (_, op)| match op.action {
        Action::Label(label) => {
            places[label.0 as usize] = at;
            at
        }
        _ => at + 1,
    });
    let mut ops = own_ops().filter(|(_, op)| !matches!(op.action, Action::Label(_))).peekable();
    while let Some((at, op)) = ops.next() {
        let address = |value| layout.address(value, temps);
        let to = op.to.map_or(SINK, address);
        let target = op.target().map_or(0, |label| places[label.0 as usize]);
        let load = |column| {
            let test =
                tests_load(op, body.ops.get(at + 1)).map(|(when, b, to)| (when, address(b), places[to.0 as usize]));
            let (column, row) = (layout.column(column) as Address, address(op.arguments[0]));
            let (when, b, target) = test.unwrap_or((Orderings::NONE, row, 0));
            Code::Branch { when, loads: true, a: column, b, row, to, target }
        };
        let code =
            if let Action::Load(column) = op.action { Some(load(column)) } else { common(op, to, target, address) };
        let code = code.unwrap_or_else(|| {
            let arguments = op.arguments.iter().copied().map(address).collect();
            Code::Other(match other(program, op, (to, target), arguments, layout) {
                Other::Step(job) if ops.peek().is_some_and(|(_, next)| next.action == Action::Stop) => {
                    Other::LastStep(job)
                }
                other => other,
            })
        });
        if let Action::Enter(job) = op.action {
            entering.push((program.code.len(), job));
        }
        program.code.push(code);
        program.sites.push(op.site);
    }
}

/// If `next` branches on what `load` has read: when it jumps, what it compares that with, and where it goes.
fn tests_load(load: &Op, next: Option<&Op>) -> Option<(Orderings, Value, Label)> {
    match (load.action, next?.action, &next?.arguments[..]) {
        (Action::Load(_), Action::Branch { compare, when, to }, &[a, b]) if load.to == Some(a) => {
            Some((Orderings::giving(compare, when), b, to))
        }
        _ => None,
    }
}

fn common(op: &Op, to: Address, target: u32, address: impl Fn(Value) -> Address) -> Option<Code> {
    let [one, minus_one, nothing] = UNITS.map(Value::Const);
    let branch =
        |a, b, when| Some(Code::Branch { when, loads: false, a: address(a), b: address(b), row: SINK, to, target });
    let [a, times, plus] = match (op.action, &op.arguments[..]) {
        (Action::Jump(_) | Action::Enter(_), _) => return branch(one, one, Orderings::ALL),
        (Action::Branch { compare, when, .. }, &[a, b]) => return branch(a, b, Orderings::giving(compare, when)),
        (Action::Copy, &[a]) => [a, one, nothing],
        (Action::Unary(Unary::Negate), &[a]) => [a, minus_one, nothing],
        (Action::Unary(Unary::Not), &[a]) => [a, minus_one, one],
        (Action::Binary(Binary::Add), &[a, b]) => [a, one, b],
        (Action::Binary(Binary::Subtract), &[a, b]) => [b, minus_one, a],
        (Action::Binary(Binary::Multiply), &[a, b]) => [a, b, nothing],
        (Action::MultiplyAdd, &[a, b, c]) => [a, b, c],
        _ => return None,
    }
    .map(address);
    Some(Code::MultiplyAdd { to, a, times, plus })
}

fn other(
    program: &mut Program,
    op: &Op,
    (to, target): (Address, u32),
    arguments: Box<[Address]>,
    layout: &Layout,
) -> Other {
    let (a, b) = (arguments.first().copied().unwrap_or(SINK), arguments.get(1).copied().unwrap_or(SINK));
    let byte = |at: usize| op.arguments[at].constant().filter(|it| f64::from(*it as u8) == *it).map(|it| it as u8);
    match op.action {
        Action::Unary(Unary::Floor) => Other::Floor(to, a),
        Action::Unary(unary) => Other::Unary(unary, to, a),
        Action::Binary(Binary::Divide) => Other::Divide(to, a, b),
        Action::FloorDivide => Other::FloorDivide(to, a, b),
        Action::Binary(Binary::Min) => Other::Min(to, a, b),
        Action::Binary(Binary::Max) => Other::Max(to, a, b),
        Action::Binary(binary) => Other::Binary(binary, to, a, b),
        Action::Test(compare) => Other::Test(compare, to, a, b),
        Action::Store(column) => Other::Store { column: layout.column(column) as Address, row: a, from: b },
        Action::Loop(_) => Other::Loop(target),
        Action::Call(Service::Distance) => Other::Distance(to, a, b),
        Action::Call(Service::Finite) => Other::Finite(a),
        Action::Call(Service::Roll { kind: RollKind::Chance, stream }) => Other::Chance { to, row: a, odds: b, stream },
        Action::Call(Service::Roll { kind: RollKind::Whole, stream })
            if let Some((low, high)) = byte(1).zip(byte(2)).filter(|(low, high)| low <= high) =>
        {
            Other::Whole { to, row: a, low, high, stream }
        }
        Action::Call(Service::Tally { slot }) if op.arguments[1] == ONE => Other::Count { row: a, slot },
        Action::Call(Service::Tally { slot }) => Other::Tally { row: a, amount: b, slot },
        Action::Call(Service::Queue { job, lane: Lane::Step }) if arguments.is_empty() => Other::Step(job),
        Action::Call(Service::Queue { job, lane: lane @ (Lane::Step | Lane::Reaction) }) => {
            let first = program.operands.len() as u32;
            program.operands.extend(arguments);
            if lane == Lane::Step {
                Other::StepWith { job, arguments: first }
            } else {
                Other::React { job, arguments: first }
            }
        }
        Action::Call(service) => {
            program.calls.push(Call { service, to, arguments });
            Other::Call(program.calls.len() as u32 - 1)
        }
        Action::Stop => Other::Stop,
        action => unreachable!("{action:?} is a label, or has a common instruction"),
    }
}
