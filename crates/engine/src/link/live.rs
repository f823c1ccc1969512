//! Which cells may still be read between two steps. Exact odds merge the positions that differ only in the rest.

use super::Linker;
use super::assemble::Layout;
use super::memory::Key;
use super::op::{Action, Body, Op};
use crate::program::{JobId, Lane, Liveness, Service, Watched};
use fixedbitset::FixedBitSet;
use std::ops::Range;

/// What a job reads of the memory that it is given.
struct Needs {
    reads: FixedBitSet,
    /// The jobs that it queues, each with the cells that are sure to be overwritten before that runs.
    leads_to: Vec<(JobId, FixedBitSet)>,
}

/// The cells that have been written on every way to an op.
#[derive(Clone)]
struct Written {
    now: FixedBitSet,
    /// Also the choices that will have been made before the next step.
    by_next_step: FixedBitSet,
}

struct Survey<'a> {
    layout: &'a Layout,
    watched: &'a Watched,
    policies: &'a [Option<JobId>],
    /// How many cells can change.
    cells: usize,
    lengths: Vec<usize>,
}

impl Linker<'_> {
    pub(super) fn liveness(&self, bodies: &[Body], layout: &Layout, watched: &Watched, cells: usize) -> Liveness {
        let (entries, timers, rows) = (&self.pass.entries, &self.pass.tables.timers, self.roster.rows);
        let lengths = self.columns.0.values().map(|column| column.start.len()).collect();
        let survey = Survey { layout, watched, policies: &entries.policies, cells, lengths };
        let by_job = closed(bodies.iter().map(|body| survey.needs(body)).collect());
        let services = || bodies.iter().flat_map(|body| &body.ops).filter_map(Op::service);
        let delayed = services().filter_map(|service| match service {
            Service::Queue { job, lane: Lane::Clock } => Some(job),
            _ => None,
        });
        let (delayed, mut always): (Vec<_>, _) = (delayed.collect(), FixedBitSet::with_capacity(cells));
        let unannounced = timers.iter().map(|timer| timer.job).chain([entries.knockout, entries.end]).flatten();
        unannounced.chain(delayed.iter().copied()).for_each(|job| always.union_with(&by_job[job as usize]));
        let orders_by_lot =
            !delayed.is_empty() || timers.iter().any(|timer| timer.is_used && usize::from(timer.row) != rows - 1);
        for column in [watched.state, watched.taken].into_iter().chain(orders_by_lot.then_some(watched.lot)) {
            always.insert_range(survey.changing(column..column + rows));
        }
        let reads_time = services().any(|service| service == Service::Time);
        Liveness { by_job, always, while_borne: self.cells_of_statuses(layout, cells), reads_time }
    }

    /// A status's own cells start afresh when it is put on, and only a block that it queued reads them after it.
    fn cells_of_statuses(&self, layout: &Layout, cells: usize) -> Vec<(usize, usize)> {
        let mut pairs = Vec::new();
        for (column, key) in (0..).zip(self.columns.0.keys()) {
            let (Key::Source(what) | Key::Left(what) | Key::StatusVariable(what, _)) = *key else { continue };
            let stacks = self.columns.0.get_index_of(&Key::Stacks(what));
            let Some(stacks) = stacks.filter(|_| self.pass.jobs.iter().all(|job| !job.is_block_of(what))) else {
                continue;
            };
            let pair =
                |row| Some((layout.cell(column, row).filter(|cell| *cell < cells)?, layout.cell(stacks as u32, row)?));
            pairs.extend((0..self.roster.rows as u32).filter_map(pair));
        }
        pairs
    }
}

impl Survey<'_> {
    fn changing(&self, cells: Range<usize>) -> Range<usize> {
        cells.start.min(self.cells)..cells.end.min(self.cells)
    }

    fn place(&self, (column, row): (u32, Option<u32>)) -> Range<usize> {
        let start = self.layout.cell(column, row.unwrap_or(0)).expect("a cell that code names is laid out");
        self.changing(start..start + if row.is_some() { 1 } else { self.lengths[column as usize] })
    }

    /// A loop is entered at its head, and a further turn can only have written more.
    fn needs(&self, body: &Body) -> Needs {
        let none = FixedBitSet::with_capacity(self.cells);
        let mut needs = Needs { reads: none.clone(), leads_to: Vec::new() };
        let mut here = Some(Written { now: none.clone(), by_next_step: none });
        let mut at_label: Vec<Option<Written>> = vec![None; body.labels];
        for op in &body.ops {
            match op.action {
                Action::Label(label) => join(&mut here, at_label[label.0 as usize].take()),
                _ => here.iter_mut().for_each(|written| self.follow(op, written, &mut needs)),
            }
            match op.action {
                Action::Branch { to, .. } => join(&mut at_label[to.0 as usize], here.clone()),
                Action::Jump(to) => join(&mut at_label[to.0 as usize], here.take()),
                Action::Loop(_) | Action::Stop => here = None,
                _ => {}
            }
        }
        needs
    }

    fn follow(&self, op: &Op, written: &mut Written, needs: &mut Needs) {
        needs.reads.extend(op.cells_read().flat_map(|cell| self.place(cell)).filter(|cell| !written.now[*cell]));
        if let Some(cell @ (_, Some(_))) = op.cell_written() {
            written.now.insert_range(self.place(cell));
            written.by_next_step.insert_range(self.place(cell));
        }
        match op.service() {
            Some(Service::Queue { job, lane: Lane::Step }) => needs.leads_to.push((job, written.by_next_step.clone())),
            Some(Service::Queue { job, .. }) => needs.leads_to.push((job, written.now.clone())),
            Some(Service::Decide) => {
                let unit = op.arguments[0].constant().map(|row| row as usize);
                for (row, policy) in
                    self.policies.iter().enumerate().filter(|(row, _)| unit.is_none_or(|it| it == *row))
                {
                    needs.leads_to.extend(policy.map(|policy| (policy, written.now.clone())));
                    if unit.is_some() && policy.is_some() {
                        written.by_next_step.extend([self.watched.choice + row, self.watched.chosen_target + row]);
                    }
                }
            }
            _ => {}
        }
    }
}

fn join(into: &mut Option<Written>, other: Option<Written>) {
    match (into.as_mut(), other) {
        (Some(into), Some(other)) => {
            into.now.intersect_with(&other.now);
            into.by_next_step.intersect_with(&other.by_next_step);
        }
        (None, other) => *into = other,
        (_, None) => {}
    }
}

/// What each job reads, with all that it leads to.
fn closed(needs: Vec<Needs>) -> Vec<FixedBitSet> {
    let mut reads: Vec<_> = needs.iter().map(|it| it.reads.clone()).collect();
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (job, needs) in needs.iter().enumerate().rev() {
            for (next, overwritten) in &needs.leads_to {
                let mut more = reads[*next as usize].clone();
                more.difference_with(overwritten);
                has_grown |= !more.is_subset(&reads[job]);
                reads[job].union_with(&more);
            }
        }
    }
    reads
}
