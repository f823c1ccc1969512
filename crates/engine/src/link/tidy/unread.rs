//! Drops the ops whose results nothing reads.

use crate::link::op::{Action, Body, Op, Value};
use rustc_hash::FxHashSet;

/// The cells that some job reads.
pub(super) struct Reads {
    /// With no row, any of the column's.
    cells: FxHashSet<(u32, Option<u32>)>,
    columns: FxHashSet<u32>,
}

impl Reads {
    pub fn of(bodies: &[Body], watched: &[u32]) -> Self {
        let mut cells: FxHashSet<_> = watched.iter().map(|column| (*column, None)).collect();
        for op in bodies.iter().flat_map(|body| &body.ops) {
            // A count that only feeds itself is not read.
            let own = op.cell_written().filter(|_| op.only_computes());
            cells.extend(op.cells_read().filter(|cell| Some(*cell) != own));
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

/// The temporaries that may still be read. Few are, at any one point.
type Live = Vec<usize>;

fn add(live: &mut Live, temps: impl IntoIterator<Item = usize>) -> bool {
    let before = live.len();
    for temp in temps {
        if let Err(at) = live.binary_search(&temp) {
            live.insert(at, temp);
        }
    }
    live.len() > before
}

pub(super) fn drop(body: &mut Body, read: &Reads) {
    let (mut at_label, mut is_kept) = (vec![Live::new(); body.labels], vec![true; body.ops.len()]);
    let has_loops = !body.loops().is_empty();
    loop {
        let (mut live, mut has_grown) = (Live::new(), false);
        for (op, is_kept) in body.ops.iter().zip(&mut is_kept).rev() {
            match op.action {
                Action::Label(label) => has_grown |= add(&mut at_label[label.0 as usize], live.iter().copied()),
                Action::Jump(to) | Action::Loop(to) => live.clone_from(&at_label[to.0 as usize]),
                Action::Branch { to, .. } => _ = add(&mut live, at_label[to.0 as usize].iter().copied()),
                Action::Stop => live.clear(),
                _ => {}
            }
            *is_kept = is_needed(op, &mut live, read);
            if *is_kept {
                add(&mut live, op.temps_read());
            }
        }
        if !(has_loops && has_grown) {
            break;
        }
    }
    let mut is_kept = is_kept.into_iter();
    body.ops.retain(|_| is_kept.next() == Some(true));
}

/// Also takes what the op sets out of the live ones.
fn is_needed(op: &Op, live: &mut Live, read: &Reads) -> bool {
    match (op.cell_written(), op.to) {
        _ if op.action == Action::Copy && op.to == Some(op.arguments[0]) => false,
        (Some(cell), _) => read.has(cell) || !(op.only_computes() || matches!(op.action, Action::Store(_))),
        (_, Some(Value::Temp(temp))) => {
            live.binary_search(&(temp as usize)).map(|at| live.remove(at)).is_ok() || !op.only_computes()
        }
        _ => true,
    }
}
