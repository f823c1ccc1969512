//! Shares a few cells among a job's many temporaries.

use super::op::{Body, Value};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Each temporary that is used, after the first and last op of its life. Earlier ones come first.
pub(crate) fn lives(body: &Body) -> Vec<((usize, usize), usize)> {
    let mut lives: Vec<Option<(usize, usize)>> = vec![None; body.temps];
    lives[..body.arguments].fill(Some((0, 0)));
    // Position 0 is before the first op.
    for (at, op) in (1..).zip(&body.ops) {
        let written =
            op.to.iter().filter_map(|to| if let Value::Temp(temp) = to { Some(*temp as usize) } else { None });
        op.temps_read().chain(written).for_each(|temp| lives[temp].get_or_insert((at, at)).1 = at);
    }
    // What lives into or out of a loop lives through all of it. Inner loops come first.
    for turn in body.loops() {
        let (head, end) = (turn.start + 1, turn.end + 1);
        for (first, last) in lives.iter_mut().flatten() {
            if (head..end).contains(first) != (head..end).contains(last) {
                (*first, *last) = (head.min(*first), end.max(*last));
            }
        }
    }
    let mut order: Vec<_> = lives.iter().enumerate().filter_map(|(temp, life)| Some(((*life)?, temp))).collect();
    order.sort_by_key(|((first, _), temp)| (*first, *temp));
    order
}

/// Each temporary's cell, counted from the first that temporaries may use. Arguments keep their order.
pub(super) fn allocate(body: &Body) -> Vec<usize> {
    let (mut cells, mut taken) = (vec![0; body.temps], BinaryHeap::<Reverse<(usize, usize)>>::new());
    for ((first, last), temp) in lives(body) {
        // An op reads before it writes, so its result may take the cell of what it read last.
        let is_free = temp >= body.arguments && taken.peek().is_some_and(|Reverse((until, _))| *until <= first);
        cells[temp] = if is_free { taken.pop().map_or(0, |Reverse((_, cell))| cell) } else { taken.len() };
        taken.push(Reverse((last, cells[temp])));
    }
    cells
}
