//! A CSV file or a workbook, from its bytes.

use super::budget::Budget;
use super::grid::{Grid, is_note};
use super::{csv, xlsx};
use crate::files::{check_size, decode};
use crate::{Loaded, fold};
use liza_lang::{Diagnostic, Span, text};
use std::path::Path;

/// One file's sheet with this name, or else each that is neither empty nor a note. There is at least one.
pub fn read_sheets(path: &str, bytes: Vec<u8>, wanted: Option<&str>) -> Loaded<Vec<Grid>> {
    let mut budget = Budget::default();
    Book::open(path, bytes, &mut budget)?.grids(wanted, &mut budget)
}

pub(super) struct Book {
    path: String,
    content: Content,
}

enum Content {
    Text(String),
    Workbook(Box<xlsx::Workbook>),
}

impl Book {
    /// `path` says what kind of file it is, and names it in messages.
    pub fn open(path: &str, bytes: Vec<u8>, budget: &mut Budget) -> Loaded<Self> {
        check_size(path, &bytes)?;
        let content = match &*Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "xlsx" | "xlsm" => Content::Workbook(xlsx::Workbook::open(path, bytes, budget)?.into()),
            "csv" | "tsv" | "txt" => Content::Text(decode(path, bytes).map_err(|error| {
                error.help(text!("save it as \"CSV UTF-8\", or as .xlsx", "guárdalo como «CSV UTF-8» o como .xlsx"))
            })?),
            _ => {
                let message = text!(
                    "`{path}` is not a .xlsx, .csv or .tsv file",
                    "`{path}` no es un archivo .xlsx, .csv ni .tsv"
                );
                return Err(Diagnostic::nowhere(message).help(text!("save it as .xlsx", "guárdalo como .xlsx")));
            }
        };
        Ok(Self { path: path.into(), content })
    }

    pub fn grids(&mut self, wanted: Option<&str>, budget: &mut Budget) -> Loaded<Vec<Grid>> {
        let Self { path, content } = self;
        let mut grids = match (content, wanted) {
            (Content::Text(text), None) => vec![csv::read(path, text, budget)?],
            (Content::Text(_), Some(_)) => {
                return Err(Diagnostic::nowhere(text!(
                    "`{path}` is not a workbook, so it has no sheets to choose from",
                    "`{path}` no es un libro, así que no tiene hojas entre las que elegir"
                )));
            }
            (Content::Workbook(workbook), _) => {
                let names = chosen(workbook.sheet_names(), wanted)?;
                budget.open_sheets(names.len(), path)?;
                names.into_iter().map(|name| workbook.read(path, name, budget)).collect::<Loaded<_>>()?
            }
        };
        grids.retain(|grid| !grid.rows.is_empty());
        match wanted {
            _ if !grids.is_empty() => Ok(grids),
            Some(sheet) => {
                Err(text!("the sheet `{sheet}` of `{path}` is empty", "la hoja `{sheet}` de `{path}` está vacía"))
            }
            None => Err(text!("`{path}` is empty", "`{path}` está vacío")),
        }
        .map_err(Diagnostic::nowhere)
    }
}

fn chosen(mut names: Vec<String>, wanted: Option<&str>) -> Loaded<Vec<String>> {
    let Some(wanted) = wanted else {
        names.retain(|name| !is_note(name));
        return Ok(names);
    };
    let found = names.iter().find(|name| *name == wanted).or(names.iter().find(|name| fold(name) == fold(wanted)));
    found.map(|name| vec![name.clone()]).ok_or_else(|| Diagnostic {
        span: None,
        ..Diagnostic::unknown(Span::default(), &text!("sheet", "la hoja"), wanted, names.iter().map(String::as_str))
    })
}
