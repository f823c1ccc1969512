//! Gives every value an address, and puts the program together.

use super::encode::{UNITS, encode};
use super::memory::Key;
use super::op::{Body, Value};
use super::{Linker, registers, tidy};
use crate::program::{Address, Distances, MAX_ARGUMENTS, MEMORY, Program, Space, Stream, Watched};
use crate::run::{Source, Tier};
use crate::{Linking, Log};
use indexmap::{IndexMap, IndexSet};
use liza_lang::{Diagnostic, text};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::ops::Range;

/// Where everything but temporaries is.
#[derive(Debug, Default)]
pub(crate) struct Layout {
    /// With no row, the start of a whole column.
    cells: FxHashMap<(u32, Option<u32>), usize>,
    constants: IndexSet<u64, FxBuildHasher>,
    first_constant: usize,
    first_temp: usize,
}

impl Layout {
    pub fn column(&self, column: u32) -> usize {
        self.cells[&(column, None)]
    }

    /// `None` if no code needs it.
    pub fn cell(&self, column: u32, row: u32) -> Option<usize> {
        let in_column = self.cells.get(&(column, None)).map(|start| start + row as usize);
        in_column.or_else(|| self.cells.get(&(column, Some(row))).copied())
    }

    /// The addresses of each whole column, and of each cell that stands alone.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    pub fn runs(&self) -> Vec<Range<usize>> {
        let mut starts: Vec<usize> = self.cells.values().copied().chain([self.first_constant]).collect();
        starts.sort_unstable();
        starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    pub fn address(&self, value: Value, temps: &[usize]) -> Address {
        (match value {
            Value::Const(number) => self.first_constant + self.constants.get_index_of(&number.to_bits()).unwrap_or(0),
            Value::Temp(temp) => self.first_temp + temps[temp as usize],
            Value::Cell { column, row } => self.cell(column, row).expect("a cell that code names is laid out"),
        }) as Address
    }
}

impl Linker<'_> {
    pub(super) fn assemble(mut self, mut bodies: Vec<Body>) -> Result<Program, Diagnostic> {
        let (pools, stats) = ((0..self.rules.pools.len()).map(Key::Pool), (0..self.rules.stats.len()).map(Key::Stat));
        let keys =
            [Key::State, Key::Lot, Key::Choice, Key::ChosenTarget, Key::Taken].into_iter().chain(pools).chain(stats);
        let watched: Vec<u32> = keys.map(|key| self.column(key)).collect();
        if !self.plain {
            let Linking { interactive, walked, ref probes, .. } = *self.linking;
            tidy::tidy(&mut bodies, &watched, interactive || walked || !probes.is_empty());
        }
        let (layout, memory, position) = self.lay_out(&bodies, &watched);
        let temps: Vec<Vec<usize>> = bodies.iter().map(registers::allocate).collect();
        let most = temps.iter().flatten().max().map_or(0, |cell| cell + 1).max(MAX_ARGUMENTS);
        if memory.len() + most >= MEMORY {
            return Err(Diagnostic::nowhere(text!(
                "the scripts of this scenario need more than the limit of {MEMORY} values",
                "los scripts de este escenario necesitan más del límite de {MEMORY} valores"
            )));
        }
        let start = |at: usize| layout.column(watched[at]);
        let after_pools = 5 + self.rules.pools.len();
        let watched = Watched {
            state: start(0),
            lot: start(1),
            choice: start(2),
            chosen_target: start(3),
            taken: start(4),
            pools: (5..after_pools).map(start).collect(),
            stats: (after_pools..watched.len()).map(start).collect(),
        };
        self.finish_tables();
        let mut program = Program {
            scenario: self.scenario.clone(),
            log: self.linking.log,
            interactive: self.linking.interactive,
            rows: self.roster.rows,
            liveness: self.linking.walked.then(|| self.liveness(&bodies, &layout, &watched, position)),
            watched,
            space: Space::of(self.scenario),
            distances: self.rules.board.as_ref().map(|board| Distances::of(board.grid)).unwrap_or_default(),
            followers: self.pass.tables.followers(),
            involved: self.pass.involved,
            stats_read: self
                .pass
                .stats_read
                .iter()
                .flat_map(|(stat, rows)| rows.iter().map(|row| (row, *stat)))
                .collect(),
            entries: self.pass.entries,
            tables: self.pass.tables,
            code: Vec::new(),
            sites: Vec::new(),
            calls: Vec::new(),
            operands: Vec::new(),
            jobs: Vec::new(),
            source: None,
            tier: Tier::default(),
            memory,
            position,
        };
        encode(&mut program, &bodies, &layout, &temps);
        let Linking { plain, log, interactive, walked, ref probes, .. } = *self.linking;
        let is_for_batches = !(plain || interactive || walked) && log == Log::Off && probes.is_empty();
        program.source = is_for_batches.then_some(Source { bodies, layout });
        Ok(program)
    }

    /// Gives the layout, the first memory, and how much of that can change.
    fn lay_out(&self, bodies: &[Body], watched: &[u32]) -> (Layout, Vec<f64>, usize) {
        let ops = || bodies.iter().flat_map(|body| &body.ops);
        let written_outside = watched[..4].iter().map(|column| ((*column, None), true));
        let mut used: Vec<_> = written_outside.chain(watched.iter().map(|column| ((*column, None), false))).collect();
        for op in ops() {
            used.extend(op.cells_read().map(|cell| (cell, false)).chain(op.cell_written().map(|cell| (cell, true))));
        }
        let whole: FxHashSet<u32> = used.iter().filter(|((_, row), _)| row.is_none()).map(|((it, _), _)| *it).collect();
        let mut changes: IndexMap<_, bool, FxBuildHasher> = IndexMap::default();
        for ((column, row), is_written) in used {
            *changes.entry((column, row.filter(|_| !whole.contains(&column)))).or_default() |= is_written;
        }
        changes.sort_by_key(|_, changes| !*changes);
        let (mut layout, mut memory, mut position) = (Layout::default(), Vec::new(), 0);
        for ((column, row), changes) in changes {
            layout.cells.insert((column, row), memory.len());
            let start = &self.columns.0[column as usize].start;
            let cells = row.map_or(&start[..], |row| &start[row as usize..=row as usize]);
            memory.extend(cells.iter().map(|cell| cell.unwrap_or_default()));
            position = if changes { memory.len() } else { position };
        }
        layout.constants =
            ops().flat_map(|op| &op.arguments).filter_map(|it| it.constant()).map(f64::to_bits).collect();
        layout.constants.extend(UNITS.map(f64::to_bits));
        layout.first_constant = memory.len();
        memory.extend(layout.constants.iter().copied().map(f64::from_bits));
        layout.first_temp = memory.len();
        (layout, memory, position)
    }

    fn finish_tables(&mut self) {
        let (rows, tables) = (self.roster.rows, &mut self.pass.tables);
        for (name, origin) in &self.pass.streams {
            let owner = origin.map_or("", |origin| &self.rules.card(origin).about.id);
            let first_state = |row| crate::run::stream_seed(name, owner, self.roster.side(row), self.roster.place(row));
            tables.dice.extend((0..rows).map(first_state));
            tables.streams.push(Stream { name: (*name).into(), origin: *origin });
        }
        let mut order: Vec<usize> = (0..self.pass.timers.len()).collect();
        order.sort_by_key(|family| self.pass.timers[*family]);
        for (rank, family) in order.into_iter().enumerate() {
            tables.timers[family * rows..][..rows].iter_mut().for_each(|timer| timer.rank = rank as u32);
        }
    }
}
