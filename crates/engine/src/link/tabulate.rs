//! Arithmetic on values that depend only on which unit is meant is done here, once for each unit.

use super::Linker;
use super::known::Set;
use super::op::Value;

/// A temporary that holds one of these constants, chosen by a row.
pub(super) struct ByRow {
    pub row: Value,
    /// The rows that are possible; the other constants mean nothing.
    pub rows: Set,
    pub constants: Box<[f64]>,
}

impl Linker<'_> {
    fn as_by_row(&self, value: Value) -> Option<&ByRow> {
        if let Value::Temp(temp) = value { self.draft.by_row.get(&temp) } else { None }
    }

    /// `None` unless both operands go by the same row or are constant, and every possible row has a result.
    pub(super) fn tabulate(&mut self, a: Value, b: Value, apply: impl Fn(f64, f64) -> Option<f64>) -> Option<Value> {
        let tables = [a, b].map(|value| self.as_by_row(value));
        let row = tables.iter().flatten().next()?.row;
        let mut rows = self.rows_of(row);
        for (value, table) in [a, b].into_iter().zip(tables) {
            match table {
                Some(table) if table.row == row => rows = rows & table.rows,
                _ => _ = value.constant()?,
            }
        }
        let mut results = vec![0.0; self.roster.rows];
        for row in rows.iter() {
            let operand = |value: Value, table: Option<&ByRow>| value.constant().or(table.map(|it| it.constants[row]));
            results[row] = apply(operand(a, tables[0])?, operand(b, tables[1])?).filter(|it| it.is_finite())?;
        }
        let row = self.narrow(row, rows);
        Some(self.by_row(row, |_, row| results[row]))
    }
}
