//! The limits of a ruleset's spreadsheets. They hold for all its files together, so that many small ones cannot add up.

use super::grid::Cell;
use crate::Loaded;
use liza_lang::{Diagnostic, Text, text};

pub const MAX_ROWS: usize = 100_000;
pub const MAX_COLUMNS: usize = 1024;
pub const MAX_SHEETS: usize = 256;
pub const MAX_CELLS: usize = 1_000_000;

/// What the files may unpack to, and what the cells may hold once each has its own copy of a shared text.
pub(super) const MAX_BYTES: usize = 64 << 20;

/// How much has been read.
#[derive(Default)]
pub(super) struct Budget {
    unpacked: usize,
    sheets: usize,
    cells: usize,
    text: usize,
}

impl Budget {
    pub fn unpack(&mut self, bytes: usize, path: &str) -> Loaded<()> {
        self.unpacked = self.unpacked.saturating_add(bytes);
        if self.unpacked <= MAX_BYTES {
            return Ok(());
        }
        let limit = MAX_BYTES >> 20;
        Err(Diagnostic::nowhere(text!(
            "`{path}` unpacks past the limit of {limit} MiB for a ruleset's spreadsheets",
            "al descomprimirse, `{path}` supera el límite de {limit} MiB para las hojas de cálculo de un reglamento"
        )))
    }

    pub fn open_sheets(&mut self, count: usize, path: &str) -> Loaded<()> {
        self.sheets += count;
        if self.sheets <= MAX_SHEETS {
            return Ok(());
        }
        Err(Diagnostic::nowhere(text!(
            "`{path}` takes the ruleset past the limit of {MAX_SHEETS} sheets",
            "con `{path}`, el reglamento supera el límite de {MAX_SHEETS} hojas"
        )))
    }

    /// `place` names the file and the sheet.
    pub fn admit(&mut self, cell: &Cell, place: &Text) -> Loaded<()> {
        (self.cells, self.text) = (self.cells + 1, self.text + cell.text.len());
        let message = if cell.row > MAX_ROWS || cell.column > MAX_COLUMNS {
            let address = cell.address();
            text!(
                "{place} has a cell at {address}, past the limit of {MAX_ROWS} rows and {MAX_COLUMNS} columns",
                "{place} tiene una celda en {address}, fuera del límite de {MAX_ROWS} filas y {MAX_COLUMNS} columnas",
                place = place
            )
        } else if self.cells > MAX_CELLS || self.text > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            text!(
                "{place} takes the ruleset past the limit of {MAX_CELLS} filled cells or {limit} MiB of text",
                "con {place}, el reglamento supera el límite de {MAX_CELLS} celdas con contenido o {limit} MiB de texto",
                place = place
            )
        } else {
            return Ok(());
        };
        Err(Diagnostic::nowhere(message))
    }
}
