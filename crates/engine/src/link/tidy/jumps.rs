//! Shortens the ways through a job.

use crate::link::op::{Action, Body, Label, Op, Value};

/// A chain of jumps is followed this far.
const HOPS: usize = 8;

pub(super) fn straighten(body: &mut Body) {
    decide_branches(body);
    label_fall_throughs(body);
    thread(body);
    loop {
        let before = body.ops.len();
        drop_unreachable(body);
        drop_short_jumps(body);
        if body.ops.len() == before {
            break;
        }
    }
}

fn decide_branches(body: &mut Body) {
    body.ops.retain_mut(|op| match (op.action, &op.arguments[..]) {
        (Action::Branch { compare, when, to }, &[Value::Const(a), Value::Const(b)]) => {
            op.action = Action::Jump(to);
            op.arguments.clear();
            compare.apply(a, b) == when
        }
        _ => true,
    });
}

/// So that a jump can go to either side of a branch, and so that code enters a label by a jump that can be threaded.
fn label_fall_throughs(body: &mut Body) {
    let mut ops: Vec<Op> = Vec::with_capacity(body.ops.len() * 2);
    for op in std::mem::take(&mut body.ops) {
        let (action, site) = (op.action, op.site);
        let bare = |action| Op { action, to: None, arguments: Default::default(), site };
        if let (Action::Label(label), Some(Op { action: Action::Copy, .. })) = (action, ops.last()) {
            ops.push(bare(Action::Jump(label)));
        }
        ops.push(op);
        if let Action::Branch { .. } = action {
            ops.push(bare(Action::Label(Label(body.labels as u32))));
            body.labels += 1;
        }
    }
    body.ops = ops;
}

/// Sends each jump to where it is bound to end up.
fn thread(body: &mut Body) {
    let (ops, mut places) = (&mut body.ops, vec![0; body.labels]);
    let mut is_loop_head = vec![false; body.labels];
    for (at, op) in ops.iter().enumerate() {
        match op.action {
            Action::Label(label) => places[label.0 as usize] = at,
            Action::Loop(label) => is_loop_head[label.0 as usize] = true,
            _ => {}
        }
    }
    // A loop is entered only at its head, which the lifetimes of temporaries rely on.
    let is_real = |op: &Op| !matches!(op.action, Action::Label(label) if !is_loop_head[label.0 as usize]);
    for at in (0..ops.len()).rev() {
        let (Action::Jump(mut to) | Action::Branch { mut to, .. }) = ops[at].action else { continue };
        let is_jump = matches!(ops[at].action, Action::Jump(_));
        let just_set = ops[..at].last().filter(|op| is_jump && op.action == Action::Copy);
        let just_set = just_set.and_then(|op| Some((op.to?, op.arguments[0].constant()?)));
        let constant = |value: Value| value.constant().or(just_set.filter(|(to, _)| *to == value).map(|(_, it)| it));
        let mut stops = false;
        for _ in 0..HOPS {
            let Some(next) = (places[to.0 as usize]..ops.len()).find(|at| is_real(&ops[*at])) else { break };
            match (ops[next].action, ops.get(next + 1).map(|op| op.action)) {
                (Action::Jump(further), _) => to = further,
                (Action::Branch { compare, when, to: taken }, Some(Action::Label(passed))) => {
                    let Some((a, b)) = constant(ops[next].arguments[0]).zip(constant(ops[next].arguments[1])) else {
                        break;
                    };
                    to = if compare.apply(a, b) == when { taken } else { passed };
                }
                (action, _) => {
                    stops = is_jump && action == Action::Stop;
                    break;
                }
            }
        }
        match &mut ops[at].action {
            action if stops => *action = Action::Stop,
            Action::Jump(label) | Action::Branch { to: label, .. } => *label = to,
            _ => {}
        }
    }
}

/// Also drops the labels that nothing jumps to.
fn drop_unreachable(body: &mut Body) {
    let (mut is_reached, mut is_loop_head) = (vec![false; body.labels], vec![false; body.labels]);
    for op in &body.ops {
        if let Action::Loop(head) = op.action {
            is_loop_head[head.0 as usize] = true;
        }
    }
    let mut flows = true;
    body.ops.retain(|op| {
        if let Action::Label(Label(label)) = op.action {
            flows |= is_reached[label as usize];
            return is_reached[label as usize] || (flows && is_loop_head[label as usize]);
        }
        let is_kept = flows;
        if let Some(to) = op.target().filter(|_| is_kept) {
            is_reached[to.0 as usize] = true;
        }
        flows &= !matches!(op.action, Action::Jump(_) | Action::Loop(_) | Action::Stop);
        is_kept
    });
}

/// Drops jumps to the next op, and turns round a branch over a jump.
fn drop_short_jumps(body: &mut Body) {
    // Built backwards, so that the last entries are the ops that follow.
    let mut kept: Vec<Op> = Vec::with_capacity(body.ops.len());
    let comes_next = |ops: &[Op], label: Label| {
        ops.iter()
            .rev()
            .map_while(|op| if let Action::Label(it) = op.action { Some(it) } else { None })
            .any(|it| it == label)
    };
    for mut op in body.ops.drain(..).rev() {
        match (op.action, kept.last().map(|next| next.action)) {
            (Action::Jump(to) | Action::Branch { to, .. }, _) if comes_next(&kept, to) => continue,
            (Action::Stop, Some(Action::Label(_)))
                if kept
                    .iter()
                    .rev()
                    .find(|it| !matches!(it.action, Action::Label(_)))
                    .is_some_and(|it| it.action == Action::Stop) =>
            {
                continue;
            }
            (Action::Branch { compare, when, to }, Some(Action::Jump(other)))
                if comes_next(&kept[..kept.len() - 1], to) =>
            {
                kept.pop();
                op.action = Action::Branch { compare, when: !when, to: other };
            }
            _ => {}
        }
        kept.push(op);
    }
    kept.reverse();
    body.ops = kept;
}
