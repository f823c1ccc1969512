//! A fight's position: columns with a cell for each row, and what each cell may ever hold.

use super::Linker;
use super::flow::Spot;
use super::known::{Known, Set};
use super::op::{Action, Value, ZERO};
use super::roster::NONE;
use super::tabulate::ByRow;
use crate::program::{ACTIVE, BENCHED, RESERVED, cell_value};
use indexmap::IndexMap;
use liza_lang::math::{Binary, Compare};
use rustc_hash::FxBuildHasher;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Key {
    State,
    Lot,
    Choice,
    /// The target that an outside caller chose.
    ChosenTarget,
    Stat(usize),
    Pool(usize),
    Variable(usize),
    /// What each unit keeps about this target.
    Pair {
        variable: usize,
        target: usize,
    },
    /// The field's: the last wave that this side has called, or 0 while it is at its first.
    Wave(usize),
    Count(usize),

    /// A unit's cell; `none` on the bench.
    At,
    /// The cell that it keeps others out of.
    Taken,
    /// Where it was before it went to the bench, or would have started.
    Home,
    /// A patch's cell, kept after the status has ended.
    Ground(StatusCopy),
    /// The field's: the highest row of the copy that has been a patch.
    LastPatch(StatusCopy),

    /// Above 0 while the copy is borne.
    Stacks(StatusCopy),
    Source(StatusCopy),
    /// Infinite without a duration. With one, the steps left on a counter, or 0 where a timer keeps the time.
    Left(StatusCopy),
    StatusVariable(StatusCopy, usize),
    /// How many events a trigger has heard since it last fired.
    Heard(StatusCopy, usize),
    Fired(StatusCopy, usize),

    /// The steps left, on a counter.
    Cooldown(usize),
    Casts(usize),
    /// Where the ability was last aimed.
    Aim(usize),
    CastVariable {
        ability: usize,
        variable: usize,
    },
    /// Its rows are the targets.
    TargetVariable {
        ability: usize,
        variable: usize,
        caster: usize,
    },

    /// Constants that differ by row, or by some other small number, as bits.
    Fixed(Box<[u64]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct StatusCopy {
    pub status: usize,
    pub copy: usize,
}

#[derive(Default)]
pub(super) struct Columns(pub IndexMap<Key, Column, FxBuildHasher>);

pub(super) struct Column {
    /// `None` for a cell that is always written before it is read.
    initial: Vec<Option<f64>>,
    /// As the rehearsal left it.
    pub start: Vec<Option<f64>>,
    written: Vec<Known>,
}

impl Columns {
    pub fn rewind(&mut self) {
        self.0.values_mut().for_each(|column| column.start.clone_from(&column.initial));
    }
}

impl Linker<'_> {
    pub(super) fn column(&mut self, key: Key) -> u32 {
        if let Some(column) = self.columns.0.get_index_of(&key) {
            return column as u32;
        }
        let cells = if let Key::Fixed(values) = &key { values.len() } else { self.roster.rows };
        let initial: Vec<_> = (0..cells).map(|row| self.initial(&key, row)).collect();
        let column = Column { start: initial.clone(), written: vec![Known::Nothing; initial.len()], initial };
        self.columns.0.insert_full(key, column).0 as u32
    }

    fn initial(&self, key: &Key, row: usize) -> Option<f64> {
        let is_benched = self.roster.unit(row).is_some_and(|unit| unit.benched);
        Some(match key {
            Key::Fixed(values) => f64::from_bits(values[row]),
            _ if row == NONE => 0.0,
            Key::State if self.roster.is_summon(row) => RESERVED,
            Key::State if is_benched => BENCHED,
            Key::At | Key::Taken if is_benched => 0.0,
            Key::At | Key::Taken | Key::Home => self.roster.cells.get(row - 1).copied().map_or(0.0, cell_value),
            Key::State => ACTIVE,
            Key::Lot if row == self.roster.field => 0.0,
            // Drawn as the fight begins; nothing is known of a NaN.
            Key::Lot if self.rules.game.ties_by_lot => f64::NAN,
            Key::Lot => row as f64,
            Key::Stat(stat) => self.roster.base_stat(row, *stat),
            Key::Variable(variable) | Key::Pair { variable, .. } => self.rules.variables[*variable].initial,
            Key::Source(_) | Key::Left(_) | Key::StatusVariable(..) => return None,
            Key::CastVariable { .. } | Key::TargetVariable { .. } => return None,
            _ => 0.0,
        })
    }

    /// The rows that a unit may be.
    pub(super) fn rows_of(&self, unit: Value) -> Set {
        self.known(unit).members().map_or(self.roster.everything, |rows| rows & self.roster.everything)
    }

    fn known_in(&self, column: u32, rows: Set) -> Known {
        let Column { start, written, .. } = &self.columns.0[column as usize];
        let start = |row: usize| start[row].map_or(Known::Nothing, Known::exactly);
        match (self.plain, self.rehearsing) {
            (true, _) => Known::Any,
            (_, true) => rows.iter().map(start).fold(Known::Nothing, Known::or),
            _ if rows.iter().any(|row| written[row] == Known::Any) => Known::Any,
            _ => Known::any_of(rows.iter().flat_map(|row| [start(row), written[row]])),
        }
    }

    /// All that the cell may hold at any time.
    pub(super) fn ever(&mut self, key: Key, row: usize) -> Known {
        let column = self.column(key);
        self.known_in(column, Set::of(row))
    }

    /// Notes that something may write such a value into these cells.
    pub(super) fn may_write(&mut self, key: Key, rows: Set, value: Known) {
        let column = self.column(key);
        self.widen_column(column, rows, value);
    }

    fn widen_column(&mut self, column: u32, rows: Set, value: Known) {
        for row in rows.iter().filter(|_| !self.plain) {
            let written = &mut self.columns.0[column as usize].written[row];
            self.learnt |= std::mem::replace(written, written.or(value)) != *written;
        }
    }

    pub(super) fn read(&mut self, key: Key, row: Value) -> Value {
        let (column, row) = (self.column(key), self.simplest(row));
        let spot = Spot::Cell { column, row };
        if let Some(value) = self.held(spot) {
            return value;
        }
        let value = match (self.known_in(column, self.rows_of(row)), row) {
            (Known::Nothing, _) => return ZERO,
            (Known::Const(number), _) => return Value::Const(number),
            (known, Value::Const(row)) => self.compute(Action::Copy, &[Value::Cell { column, row: row as u32 }], known),
            (known, _) => {
                let value = self.compute(Action::Load(column), &[row], known);
                if let (Value::Temp(temp), Some(table)) = (value, self.unchanging(column, row)) {
                    self.draft.by_row.insert(temp, table);
                }
                value
            }
        };
        self.hold(spot, value);
        value
    }

    fn unchanging(&self, column: u32, row: Value) -> Option<ByRow> {
        let (rows, Column { start, written, .. }) = (self.rows_of(row), &self.columns.0[column as usize]);
        let is_fixed =
            |row: usize| matches!(start[row].map(|it| Known::exactly(it).or(written[row])), Some(Known::Const(_)));
        let constants = || start.iter().map(|cell| cell.unwrap_or_default()).collect();
        (!self.plain && rows.iter().all(is_fixed)).then(|| ByRow { row, rows, constants: constants() })
    }

    /// Writing to `none` does nothing.
    pub(super) fn write(&mut self, key: Key, row: Value, value: Value) {
        let column = self.column(key);
        self.when(row, Compare::Unequal, NONE, |this| {
            let (row, value) = (this.simplest(row), this.simplest(value));
            if let (true, Value::Const(row), Value::Const(value)) = (this.rehearsing, row, value) {
                this.columns.0[column as usize].start[row as usize] = Some(value);
                return;
            }
            this.stop_rehearsing();
            let (spot, rows) = (Spot::Cell { column, row }, this.rows_of(row) - Set::of(NONE));
            this.widen_column(column, rows, this.known(value));
            let starts = &this.columns.0[column as usize].start;
            let never_changes =
                rows.iter().all(|row| starts[row].is_some()) && matches!(this.known_in(column, rows), Known::Const(_));
            if never_changes || this.held(spot) == Some(value) {
                return;
            }
            match row {
                Value::Const(row) => this.emit(Action::Copy, Some(Value::Cell { column, row: row as u32 }), &[value]),
                _ => this.emit(Action::Store(column), None, &[row, value]),
            }
            this.forget(|this, spot| match spot {
                Spot::Cell { column: other, row } => other == column && !(this.rows_of(row) & rows).is_empty(),
                Spot::Var(_) => false,
            });
            this.hold(spot, value);
        });
    }

    /// Gives the new value.
    pub(super) fn add_to(&mut self, key: Key, row: Value, amount: f64) -> Value {
        if !self.rehearsing && !self.is_unreachable() {
            // Learning a count's values one at a time would take a pass for each.
            self.may_write(key.clone(), self.rows_of(row) - Set::of(NONE), Known::Any);
        }
        let before = self.read(key.clone(), row);
        let after = self.binary(Binary::Add, before, amount.into());
        self.write(key, row, after);
        after
    }

    /// The position counts from 0, and must be in range.
    pub(super) fn constant_at(&mut self, position: Value, constants: &[f64]) -> Value {
        let column = self.column(Key::Fixed(constants.iter().map(|constant| constant.to_bits()).collect()));
        self.compute(Action::Load(column), &[position], Known::any_of(constants.iter().copied().map(Known::exactly)))
    }

    /// A constant that depends on the row.
    pub(super) fn by_row(&mut self, row: Value, value: impl Fn(&Self, usize) -> f64) -> Value {
        match Known::any_of(self.rows_of(row).iter().map(|row| Known::exactly(value(self, row)))) {
            Known::Nothing => ZERO,
            Known::Const(number) => Value::Const(number),
            _ => self.read(Key::Fixed((0..self.roster.rows).map(|row| value(self, row).to_bits()).collect()), row),
        }
    }
}
