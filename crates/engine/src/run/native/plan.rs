//! All that is worked out about a program before its code is written.

use super::frame::{Map, PILES, SCRATCH};
use super::homes::Homes;
use super::kinds::Kinds;
use super::timers::LOT_SHIFT;
use crate::link::op::{Action, Body, Value};
use crate::program::{Lane, MEMORY, Program, Service};
use std::sync::Arc;

pub(super) struct Plan<'a> {
    pub program: &'a Program,
    /// Each column in them has become the address at which its run of cells starts.
    pub bodies: Vec<Body>,
    /// By the address at which a run starts.
    pub lengths: Vec<usize>,
    pub kinds: Kinds,
    pub homes: Vec<Homes>,
    pub map: Arc<Map>,
    /// By job: whether triggers may have led to it.
    pub is_chained: Vec<bool>,
    /// By job: whether it may wait on the clock, which keeps no integers.
    pub is_delayed: Vec<bool>,
}

impl<'a> Plan<'a> {
    /// `None` for a program that only the interpreter can run.
    pub fn of(program: &'a Program) -> Option<Self> {
        let source = program.source.as_ref()?;
        let ops = || source.bodies.iter().flat_map(|body| &body.ops);
        let is_foreign = |service| matches!(service, Service::Tallied { .. } | Service::Rounds);
        if ops().any(|op| op.arguments.len() > SCRATCH || op.service().is_some_and(is_foreign))
            || program.tables.selectors > PILES
            || program.memory.len() + SCRATCH >= MEMORY
        {
            return None;
        }
        let (runs, mut bodies) = (source.layout.runs(), source.bodies.clone());
        let (mut starts, mut lengths) = (vec![0; program.memory.len()], vec![0; program.memory.len()]);
        for run in &runs {
            starts[run.clone()].fill(run.start as u32);
            lengths[run.start] = run.len();
        }
        let mut is_delayed = vec![false; bodies.len()];
        for op in bodies.iter_mut().flat_map(|body| &mut body.ops) {
            match &mut op.action {
                Action::Load(column) | Action::Store(column) => *column = source.layout.column(*column) as u32,
                Action::Call(Service::Queue { job, lane: Lane::Clock }) => is_delayed[*job as usize] = true,
                _ => {}
            }
            for value in op.arguments.iter_mut().chain(&mut op.to) {
                if let Value::Cell { column, row } = *value {
                    let address = source.layout.cell(column, row)?;
                    *value = Value::Cell { column: starts[address], row: address as u32 - starts[address] };
                }
            }
        }
        // A timer's job is given neither arguments nor a chain.
        let is_chained = chained(&bodies);
        let mut timed = program.tables.timers.iter().filter_map(|timer| Some(timer.job? as usize));
        if timed.any(|job| bodies[job].arguments > 0 || is_chained[job]) || program.tables.timers.len() >> LOT_SHIFT > 0
        {
            return None;
        }
        let kinds = Kinds::infer(program, &bodies, &runs);
        let homes: Vec<_> = bodies.iter().zip(&kinds.temps).map(|(body, kinds)| Homes::of(body, kinds)).collect();
        let slots = homes.iter().map(|homes| homes.slots).max()?;
        let map = Arc::new(Map::of(program, &bodies, &kinds, &runs, slots));
        Some(Self { program, is_chained, bodies, lengths, kinds, homes, map, is_delayed })
    }
}

fn chained(bodies: &[Body]) -> Vec<bool> {
    let (mut leads_to, mut waiting) = (vec![Vec::new(); bodies.len()], Vec::new());
    for (body, leads_to) in bodies.iter().zip(&mut leads_to) {
        for (at, op) in body.ops.iter().enumerate() {
            if let Action::Call(Service::Queue { job, .. }) | Action::Enter(job) = op.action {
                leads_to.push(job as usize);
                waiting.extend(is_linked(body, at).then_some(job as usize));
            }
        }
    }
    let mut is_chained = vec![false; bodies.len()];
    while let Some(job) = waiting.pop() {
        if !std::mem::replace(&mut is_chained[job], true) {
            waiting.extend(&leads_to[job]);
        }
    }
    is_chained
}

/// Links come right before the op that queues their job.
pub(super) fn is_linked(body: &Body, at: usize) -> bool {
    body.ops[..at].last().is_some_and(|op| matches!(op.action, Action::Call(Service::Link(_))))
}
