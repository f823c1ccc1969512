//! Takes out of the lowered jobs what no fight needs: unread values, needless copies and jobs that do nothing.

use super::jumps::straighten;
use super::op::{Action, Body, Op, Value};
use crate::program::{Lane, Service};
use rustc_hash::{FxHashMap, FxHashSet};

/// Each round frees a little more; this bounds the time spent on long cascades.
const ROUNDS: usize = 6;

/// `watched` are the columns that are read from outside the code.
pub(super) fn tidy(bodies: &mut [Body], watched: &[u32]) {
    for _ in 0..ROUNDS {
        let size = |bodies: &[Body]| bodies.iter().map(|body| body.ops.len()).sum::<usize>();
        let before = size(bodies);
        let read = Reads::of(bodies, watched);
        let is_empty: Vec<bool> =
            bodies.iter().map(|body| body.ops.iter().all(|op| op.action == Action::Stop)).collect();
        for body in &mut *bodies {
            drop_empty_jobs(body, &is_empty);
            forward_copies(body);
            drop_unread(body, &read);
            write_in_place(body);
            straighten(body);
        }
        if size(bodies) == before {
            break;
        }
    }
}

/// The cells that some job reads.
struct Reads {
    /// With no row, any of the column's.
    cells: FxHashSet<(u32, Option<u32>)>,
    columns: FxHashSet<u32>,
}

impl Reads {
    fn of(bodies: &[Body], watched: &[u32]) -> Self {
        let mut cells: FxHashSet<_> = watched.iter().map(|column| (*column, None)).collect();
        for op in bodies.iter().flat_map(|body| &body.ops) {
            cells.extend(op.cells_read());
        }
        Self { columns: cells.iter().map(|(column, _)| *column).collect(), cells }
    }

    fn has(&self, (column, row): (u32, Option<u32>)) -> bool {
        match row {
            Some(_) => self.cells.contains(&(column, row)) || self.cells.contains(&(column, None)),
            None => self.columns.contains(&column),
        }
    }
}

fn drop_empty_jobs(body: &mut Body, is_empty: &[bool]) {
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

fn drop_unread(body: &mut Body, read: &Reads) {
    let mut is_live = vec![false; body.temps];
    let is_needed = |op: &Op, is_live: &[bool]| match (op.cell_written(), op.to) {
        (Some(cell), _) => read.has(cell) || !(op.only_computes() || matches!(op.action, Action::Store(_))),
        (_, Some(Value::Temp(temp))) => is_live[temp as usize] || !op.only_computes(),
        _ => true,
    };
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for op in body.ops.iter().rev() {
            if is_needed(op, &is_live) {
                op.temps_read().for_each(|temp| has_grown |= !std::mem::replace(&mut is_live[temp], true));
            }
        }
    }
    body.ops.retain(|op| is_needed(op, &is_live) && !(op.action == Action::Copy && op.to == Some(op.arguments[0])));
}

/// Something that an op can set.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Home {
    Temp(u32),
    Cell(u32, Option<u32>),
}

/// Reads the original in place of a copy wherever the original cannot have changed in between.
fn forward_copies(body: &mut Body) {
    let mut writes: FxHashMap<Home, Vec<usize>> = FxHashMap::default();
    for (at, op) in body.ops.iter().enumerate() {
        match (op.cell_written(), op.to) {
            (Some((column, row)), _) => writes.entry(Home::Cell(column, row)).or_default().push(at),
            (_, Some(Value::Temp(temp))) => writes.entry(Home::Temp(temp)).or_default().push(at),
            _ => {}
        }
    }
    let is_written = |home: Home, from: usize, to: usize| {
        writes.get(&home).is_some_and(|all| all.get(all.partition_point(|at| *at <= from)).is_some_and(|at| *at < to))
    };
    let loops = body.loops();
    let mut originals: Vec<Option<(usize, Value)>> = vec![None; body.temps];
    for (at, op) in body.ops.iter_mut().enumerate() {
        for argument in &mut op.arguments {
            let Value::Temp(temp) = *argument else { continue };
            let Some((copied, original)) = originals[temp as usize] else { continue };
            // Within a loop that the copy is not in, the read comes round again after all of that loop's writes.
            let until =
                loops.iter().filter(|it| it.contains(&at) && !it.contains(&copied)).fold(at, |end, it| end.max(it.end));
            let is_stale = match original {
                Value::Const(_) => false,
                Value::Temp(temp) => is_written(Home::Temp(temp), copied, until),
                Value::Cell { column, row } => {
                    [Some(row), None].into_iter().any(|row| is_written(Home::Cell(column, row), copied, until))
                }
            };
            if !is_stale {
                *argument = original;
            }
        }
        if let (Action::Copy, Some(Value::Temp(temp))) = (op.action, op.to)
            && writes[&Home::Temp(temp)].len() == 1
        {
            originals[temp as usize] = Some((at, op.arguments[0]));
        }
    }
}

/// Has an op write straight to where the next one copies its result.
fn write_in_place(body: &mut Body) {
    let mut reads = vec![0_u32; body.temps];
    body.ops.iter().flat_map(Op::temps_read).for_each(|temp| reads[temp] += 1);
    body.ops.dedup_by(|copy, op| {
        let is_only_use = matches!(op.to, Some(Value::Temp(temp)) if reads[temp as usize] == 1);
        let joins = is_only_use && copy.action == Action::Copy && op.to == Some(copy.arguments[0]);
        if joins {
            op.to = copy.to;
        }
        joins
    });
}
