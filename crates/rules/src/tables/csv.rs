//! Text with separators, as spreadsheets in any locale save it.

use super::budget::Budget;
use super::grid::{Cell, Content, Grid, Row, trimmed};
use crate::{Loaded, fold};
use liza_lang::{Diagnostic, Text, text};
use std::collections::BTreeMap;

/// The later wins a tie, since commas also stand in numbers and in prose.
const SEPARATORS: [u8; 4] = [b'|', b',', b';', b'\t'];

/// How many lines settle the separator.
const SAMPLE: usize = 100;

/// Read as a line of its own only if every quote before it was closed.
const END: &str = "\0";

/// What Excel, LibreOffice and Google Sheets show for a formula that failed, folded, in English and in Spanish.
const ERRORS: [&str; 18] = [
    "div_0",
    "n_a",
    "n_d",
    "name",
    "nombre",
    "null",
    "nulo",
    "num",
    "ref",
    "value",
    "valor",
    "error",
    "spill",
    "desbordamiento",
    "calc",
    "getting_data",
    "blocked",
    "",
];

pub(super) fn read(path: &str, text: &str, budget: &mut Budget) -> Loaded<Grid> {
    budget.open_sheets(1, path)?;
    budget.unpack(text.len(), path)?;
    let refuse = |message| Err(Diagnostic::nowhere(message));
    if text.contains(END) {
        return refuse(text!(
            "`{path}` is not UTF-8 text: save it as \"CSV UTF-8\", or as .xlsx",
            "`{path}` no es texto UTF-8: guárdalo como «CSV UTF-8» o como .xlsx"
        ));
    }
    let text = format!("{}\n{END}", text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"));
    let (separator, text) = declared(&text).unwrap_or_else(|| (likeliest(&text), &text));
    let (mut rows, mut row, place) = (Vec::new(), 0, Text::same(format!("`{path}`")));
    // The text is UTF-8 and in memory, and lines may differ in length, so no record can fail.
    for record in reader(text, separator).records().flatten() {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        // The reader passes over empty lines, which a spreadsheet shows as rows.
        row += 1 + text[start..].bytes().take_while(|byte| *byte == b'\n').count();
        match record.iter().next_back() {
            Some(END) => break,
            Some(last) if last.ends_with(END) => {
                let column = super::letters(record.len());
                return refuse(text!(
                    "a quote in row {row}, column {column} of `{path}` is never closed",
                    "unas comillas de la fila {row}, columna {column} de `{path}` no se cierran"
                ));
            }
            _ => {}
        }
        let filled = (1..).zip(record.iter().map(trimmed)).filter(|(_, text)| !text.is_empty());
        let cell = |(column, text): (usize, &str)| {
            let cell = Cell { row, column, text: text.into(), content: content(text) };
            budget.admit(&cell, &place).map(|()| cell)
        };
        let cells = filled.map(cell).collect::<Loaded<Vec<_>>>()?;
        rows.extend((!cells.is_empty()).then_some(Row { cells, fields: Some(record.len()) }));
    }
    Ok(Grid { sheet: None, rows })
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes())
}

/// The separator of a first line such as `sep=;`, and the text after that line.
fn declared(text: &str) -> Option<(u8, &str)> {
    let (first, rest) = text.split_once('\n')?;
    let (word, separator) = first.trim_matches('"').split_once('=')?;
    let separator = separator.bytes().next().filter(u8::is_ascii)?;
    word.eq_ignore_ascii_case("sep").then_some((separator, rest))
}

/// The separator that cuts the most lines into the same number of fields.
fn likeliest(text: &str) -> u8 {
    let agreeing = |separator: &u8| {
        let mut lines_by_width = BTreeMap::new();
        for record in reader(text, *separator).records().flatten().take(SAMPLE).filter(|record| record.len() > 1) {
            *lines_by_width.entry(record.len()).or_insert(0) += 1;
        }
        lines_by_width.into_values().max()
    };
    SEPARATORS.into_iter().max_by_key(agreeing).unwrap_or(b',')
}

fn content(text: &str) -> Content {
    let is_shouted = || text.len() > 1 && !text.contains(char::is_lowercase);
    let is_error = text.starts_with('#') && is_shouted() && ERRORS.contains(&&*fold(text));
    match text {
        _ if is_error || text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok()) => Content::Error,
        _ if text.starts_with('=') => Content::Uncomputed,
        _ => Content::Text,
    }
}
