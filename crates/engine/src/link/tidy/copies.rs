//! Does without copies.

use crate::link::op::{Action, Body, Op, Value};
use liza_lang::math::{Binary, Unary};

/// Every branch copies what is known, so only the newest copies are followed.
const REMEMBERED: usize = 24;

/// Temporaries, each with what it is a copy of.
type Copies = Vec<(Value, Value)>;

fn overwrites(op: &Op, value: Value) -> bool {
    op.to == Some(value)
        || matches!((op.action, value), (Action::Store(stored), Value::Cell { column, .. }) if stored == column)
}

fn forget_overwritten(copies: &mut Copies, op: &Op) {
    if op.to.is_some() || matches!(op.action, Action::Store(_)) {
        copies.retain(|(copy, original)| !overwrites(op, *copy) && !overwrites(op, *original));
    }
}

fn meet(known: &mut Option<Copies>, other: Option<Copies>) {
    match (known.as_mut(), other) {
        (Some(known), Some(other)) => known.retain(|copy| other.contains(copy)),
        (None, other) => *known = other,
        (_, None) => {}
    }
}

/// Reads the original in place of a copy wherever neither can have changed in between.
pub(super) fn forward(body: &mut Body) {
    let (loops, mut at_label) = (body.loops(), vec![None; body.labels]);
    let (mut known, mut last_read) = (Some(Copies::new()), vec![0; body.temps]);
    for (at, op) in body.ops.iter().enumerate() {
        op.temps_read().for_each(|temp| last_read[temp] = at);
    }
    for at in 0..body.ops.len() {
        if let Action::Label(label) = body.ops[at].action {
            meet(&mut known, at_label[label.0 as usize].take());
            for op in loops.iter().filter(|turn| turn.start == at).flat_map(|turn| &body.ops[turn.clone()]) {
                known.iter_mut().for_each(|copies| forget_overwritten(copies, op));
            }
        }
        let (op, Some(copies)) = (&mut body.ops[at], &mut known) else { continue };
        for argument in &mut op.arguments {
            *argument = copies.iter().find(|(copy, _)| copy == argument).map_or(*argument, |(_, original)| *original);
        }
        // Short lists keep this pass quick.
        copies.retain(|(copy, _)| matches!(copy, Value::Temp(temp) if last_read[*temp as usize] > at));
        forget_overwritten(copies, op);
        match (op.action, op.to) {
            (Action::Copy, Some(copy @ Value::Temp(_))) if copy != op.arguments[0] => {
                if copies.len() == REMEMBERED {
                    copies.remove(0);
                }
                copies.push((copy, op.arguments[0]));
            }
            (Action::Branch { to, .. }, _) => meet(&mut at_label[to.0 as usize], known.clone()),
            (Action::Jump(to), _) => meet(&mut at_label[to.0 as usize], known.take()),
            (Action::Loop(_) | Action::Stop, _) => known = None,
            _ => {}
        }
    }
}

/// How often each temporary is read, and how often set.
fn uses(body: &Body) -> Vec<(u32, u32)> {
    let mut uses = vec![(0, 0); body.temps];
    for op in &body.ops {
        op.temps_read().for_each(|temp| uses[temp].0 += 1);
        if let Some(Value::Temp(temp)) = op.to {
            uses[temp as usize].1 += 1;
        }
    }
    uses
}

/// Has an op write straight to where the next one copies its result.
pub(super) fn write_in_place(body: &mut Body) {
    let uses = uses(body);
    body.ops.dedup_by(|copy, op| {
        let (Some(result @ Value::Temp(temp)), Action::Copy, Some(home)) = (op.to, copy.action, copy.to) else {
            return false;
        };
        let (reads, writes) = uses[temp as usize];
        let is_lasting = !matches!(home, Value::Temp(home) if uses[home as usize].1 == 1);
        if copy.arguments[0] != result || (reads > 1 && !(writes == 1 && is_lasting && op.action != Action::Copy)) {
            return false;
        }
        // Turned round, the copy may go once it is forwarded.
        (op.to, copy.to, copy.arguments[0]) = (Some(home), Some(result), home);
        reads == 1
    });
}

/// Joins a product with the sum that follows it, and a quotient with its floor.
pub(super) fn fuse(body: &mut Body) {
    let uses = uses(body);
    body.ops.dedup_by(|next, op| {
        let is_only_use =
            |value: &Value| Some(*value) == op.to && matches!(value, Value::Temp(it) if uses[*it as usize].0 == 1);
        let Some(at) = next.arguments.iter().position(is_only_use) else { return false };
        op.action = match (op.action, next.action) {
            (Action::Binary(Binary::Multiply), Action::Binary(Binary::Add)) => {
                op.arguments.push(next.arguments[1 - at]);
                Action::MultiplyAdd
            }
            (Action::Binary(Binary::Divide), Action::Unary(Unary::Floor)) => Action::FloorDivide,
            (Action::Unary(Unary::Floor) | Action::FloorDivide, Action::Unary(Unary::Floor)) => op.action,
            _ => return false,
        };
        op.to = next.to;
        true
    });
}
