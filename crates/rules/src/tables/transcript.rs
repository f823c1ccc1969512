//! Gives cells spans, so that whatever finds a mistake later can name the sheet, the row and the column.
//!
//! A sheet's source text is all that was taken from its cells, piece after piece. A number stands there as a script
//! would write it, whatever its cell showed.

use super::grid::{Cell, Grid, letters};
use liza_lang::{Diagnostic, FileId, Span, Text, text};
use std::ops::Range;
use std::sync::Arc;

/// How many characters of a header a message repeats.
const MAX_SHOWN: usize = 40;

#[derive(Debug, PartialEq)]
pub(crate) struct Transcript {
    grid: Arc<Grid>,
    /// The header's position among the rows.
    header: usize,
    pieces: Vec<Piece>,
}

#[derive(Debug, PartialEq)]
struct Piece {
    start: usize,
    row: usize,
    column: usize,
    /// Whether it is the cell's own text, so that a part of it can be marked.
    is_verbatim: bool,
}

/// A cell that is blamed, within its row.
pub(crate) struct Blamed {
    pub row: usize,
    pub row_text: String,
    pub marked: Range<usize>,
    /// As a formula would name it: `Units!C4`.
    pub reference: String,
    pub in_words: Text,
}

pub(super) struct Scribe {
    file: FileId,
    pub text: String,
    pub transcript: Transcript,
}

impl Scribe {
    pub fn new(file: FileId, grid: Arc<Grid>) -> Self {
        Self { file, text: String::new(), transcript: Transcript { grid, header: 0, pieces: Vec::new() } }
    }

    pub fn set_header(&mut self, header: usize) {
        self.transcript.header = header;
    }

    /// The span of the cell's own text.
    pub fn quote(&mut self, cell: &Cell) -> Span {
        self.write(cell, &cell.text)
    }

    /// A span that reads as `piece` and stands at the cell.
    pub fn write(&mut self, cell: &Cell, piece: &str) -> Span {
        self.add(cell.row, cell.column, piece, piece == cell.text)
    }

    /// A span for a cell that is empty.
    pub fn gap(&mut self, row: usize, column: usize) -> Span {
        self.add(row, column, "", false)
    }

    fn add(&mut self, row: usize, column: usize, piece: &str, is_verbatim: bool) -> Span {
        let start = self.text.len();
        self.transcript.pieces.push(Piece { start, row, column, is_verbatim });
        // The line break keeps the end of one piece apart from the start of the next.
        self.text.extend([piece, "\n"]);
        Span { file: self.file, start: start as u32, end: (start + piece.len()) as u32 }
    }
}

impl Transcript {
    pub fn blame(&self, span: Span) -> Option<Blamed> {
        let before = self.pieces.partition_point(|piece| piece.start <= span.start as usize);
        let &Piece { start, row, column, is_verbatim } = self.pieces.get(before.checked_sub(1)?)?;
        let rows = &self.grid.rows;
        let filled = &rows[rows.binary_search_by_key(&row, |it| it.cells[0].row).ok()?];
        let own = filled.get(column).map_or(" ", |cell| &cell.text);
        let others = |side: fn(&usize, &usize) -> bool| {
            filled.cells.iter().filter(move |cell| side(&cell.column, &column)).map(|cell| &cell.text)
        };
        let left: String = others(usize::lt).flat_map(|text| [text, " | "]).collect();
        let right: String = others(usize::gt).flat_map(|text| [" | ", text]).collect();
        let within = |at: u32| left.len() + own.floor_char_boundary((at as usize).saturating_sub(start));
        let marked = if is_verbatim {
            within(span.start)..within(span.start.max(span.end))
        } else {
            left.len()..left.len() + own.len()
        };

        let title = rows[self.header].get(column).filter(|title| title.row < row);
        let title =
            title.map_or(String::new(), |it| format!(": {}", it.text.chars().take(MAX_SHOWN).collect::<String>()));
        let column = letters(column);
        let (sheet, prefix) = match &self.grid.sheet {
            Some(sheet) => (text!("sheet `{sheet}`, ", "hoja `{sheet}`, "), format!("{sheet}!")),
            None => Default::default(),
        };
        Some(Blamed {
            row,
            row_text: [&left, own, &right].concat().replace(['\n', '\r'], " "),
            marked,
            reference: format!("{prefix}{column}{row}"),
            in_words: text!(
                "{sheet}row {row}, column {column}{title}",
                "{sheet}fila {row}, columna {column}{title}",
                sheet = sheet
            ),
        })
    }
}

/// A mistake as it is told of the cell that these words name.
pub(crate) fn in_cell(error: Diagnostic, cell: &Text) -> Diagnostic {
    let message = text!("{cause} ({cell})", "{cause} ({cell})", cause = error.message, cell = cell);
    // A column of remarks is read as values, whose words then name nothing.
    let help = match error.help {
        help if !error.message.en.starts_with("unknown name") => help,
        Some(help) => Some(Box::new(text!("{help} ({more})", "{help} ({more})", help = *help, more = if_remarks()))),
        None => Some(Box::new(if_remarks())),
    };
    Diagnostic { message, help, ..error }
}

pub(super) fn if_remarks() -> Text {
    text!(
        "if the column is only for people to read, begin its header with `#`",
        "si la columna es solo informativa, empieza su encabezado por `#`"
    )
}
