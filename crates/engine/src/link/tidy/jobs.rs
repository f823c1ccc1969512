//! What follows from which jobs queue which.

use crate::link::op::{Action, Body, Op, ZERO};
use crate::program::{Lane, Service, TriggerId};
use rustc_hash::FxHashSet;

pub(super) fn drop_empty(bodies: &mut [Body]) {
    let is_empty: Vec<bool> = bodies.iter().map(|body| body.ops.iter().all(|op| op.action == Action::Stop)).collect();
    for body in bodies {
        let mut kept: Vec<Op> = Vec::with_capacity(body.ops.len());
        for op in body.ops.drain(..) {
            match op.action {
                // A death also leads to the check for a knockout.
                Action::Call(Service::Queue { job, lane }) if lane != Lane::Death && is_empty[job as usize] => {
                    while kept.pop_if(|op| matches!(op.action, Action::Call(Service::Link(_)))).is_some() {}
                }
                _ => kept.push(op),
            }
        }
        body.ops = kept;
    }
}

/// Answers "no" wherever a job asks about a trigger that cannot have led to it.
pub(super) fn settle_chains(bodies: &mut [Body]) {
    let (mut queued, mut waiting) = (vec![Vec::new(); bodies.len()], Vec::new());
    for (body, queued) in bodies.iter().zip(&mut queued) {
        let mut links = Vec::new();
        for op in &body.ops {
            match op.action {
                Action::Call(Service::Link(trigger)) => links.push(trigger),
                Action::Call(Service::Queue { job, .. }) => {
                    queued.push(job as usize);
                    waiting.extend(links.drain(..).map(|trigger| (job as usize, trigger)));
                }
                _ => {}
            }
        }
    }
    let mut follows: FxHashSet<(usize, TriggerId)> = FxHashSet::default();
    while let Some((job, trigger)) = waiting.pop() {
        if follows.insert((job, trigger)) {
            waiting.extend(queued[job].iter().map(|next| (*next, trigger)));
        }
    }
    for (job, body) in bodies.iter_mut().enumerate() {
        for op in &mut body.ops {
            if matches!(op.action, Action::Call(Service::InChain(trigger)) if !follows.contains(&(job, trigger))) {
                (op.action, op.arguments[0]) = (Action::Copy, ZERO);
            }
        }
    }
}

/// Where a job ends by queueing the only thing that waits, it goes straight on with it.
pub(super) fn run_on(bodies: &mut [Body]) {
    let leaves_work = |op: &Op| {
        matches!(
            op.action,
            Action::Call(Service::Queue { .. } | Service::Link(_) | Service::Decide | Service::End { .. })
        )
    };
    for (own, body) in bodies.iter_mut().enumerate().filter(|(_, body)| body.is_settled) {
        let (loops, mut at_label, mut has_work) = (body.loops(), vec![false; body.labels], false);
        for at in 0..body.ops.len() {
            let op = &body.ops[at];
            let is_last = || {
                body.ops[at + 1..]
                    .iter()
                    .find(|op| !matches!(op.action, Action::Label(_)))
                    .is_some_and(|op| op.action == Action::Stop)
            };
            match op.action {
                // Only forwards, so that a circle of jobs still meets the backstops.
                Action::Call(Service::Queue { job, lane: Lane::Step })
                    if !has_work && op.arguments.is_empty() && job as usize > own && is_last() =>
                {
                    body.ops[at].action = Action::Enter(job);
                }
                Action::Label(label) => {
                    let mut repeated =
                        loops.iter().filter(|turn| turn.start == at).flat_map(|turn| &body.ops[turn.clone()]);
                    has_work |= at_label[label.0 as usize] || repeated.any(leaves_work);
                }
                Action::Branch { to, .. } => at_label[to.0 as usize] |= has_work,
                Action::Jump(to) => at_label[to.0 as usize] |= std::mem::take(&mut has_work),
                Action::Loop(_) | Action::Stop => has_work = false,
                _ => has_work |= leaves_work(op),
            }
        }
    }
}
