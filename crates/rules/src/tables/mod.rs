//! Rules from spreadsheets. A sheet becomes the tree that the same things in TOML would, and is loaded as that is.

mod archive;
mod book;
mod budget;
mod cells;
mod columns;
mod csv;
mod declared;
mod export;
mod grid;
mod holds;
mod known;
mod lookup;
mod number;
mod things;
mod transcript;
mod xlsx;

pub use book::read_sheets;
pub use budget::{MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_SHEETS};
pub use columns::{header_key, without_unit};
pub use export::{Entry, Tab};
pub use grid::{Cell, Grid, Row, letters};
pub use holds::Holds;
pub use known::identifier;
pub use number::{Figure, decimal_mark};

pub(crate) use export::tabs;
pub(crate) use transcript::{Transcript, in_cell};

use crate::tree::{Node, Value};
use crate::{Files, Loaded, Rules, Sources, files};
use book::Book;
use budget::Budget;
use declared::Declared;
use known::Known;
use liza_lang::{Diagnostic, Names, Span, text};
use std::path::Path;
use std::sync::Arc;

/// A ruleset's own folder.
pub(crate) struct Folder<'a> {
    pub files: &'a dyn Files,
    pub path: &'a Path,
    pub id: &'a str,
}

impl Folder<'_> {
    /// Joins what each `[[spreadsheet]]` holds to `own`, the tree of the folder's TOML files.
    pub fn read(
        &self,
        entries: &[Node],
        own: &mut Node,
        inherited: Option<&Node>,
        sources: &mut Sources,
    ) -> Loaded<()> {
        let (mut books, mut budget) = (Names::new(), Budget::default());
        for entry in entries {
            let declared = Declared::read(entry)?;
            let name = declared.file.string()?;
            let path = self.path.join(name).display().to_string();
            if !books.contains_key(name) {
                let book = files::read_inside(self.files, self.path, name)
                    .and_then(|bytes| Book::open(&path, bytes, &mut budget));
                books.insert(name.into(), book.map_err(|error| at(declared.file.span, error))?);
            }
            for (holds, grid) in sheets(&mut books[name], &path, &declared, &mut budget)? {
                let (grid, trees) = (Arc::new(grid), inherited.into_iter().chain([&*own]).collect::<Vec<_>>());
                let scribe = transcript::Scribe::new(sources.next_id(), grid.clone());
                let mut cells = cells::Cells { scribe, decimal: declared.decimal };
                let read = read(&grid, &holds, &declared, &Known::new(&trees, holds.mode.as_deref()), &mut cells);
                sources.add_sheet(
                    path.clone(),
                    format!("{}/{name}", self.id),
                    cells.scribe.text,
                    cells.scribe.transcript,
                );
                own.join(read?, sources)?;
            }
        }
        Ok(())
    }
}

/// The sheets that an entry means, each with what it holds.
fn sheets(book: &mut Book, path: &str, declared: &Declared, budget: &mut Budget) -> Loaded<Vec<(Holds, Grid)>> {
    let span = declared.sheet.unwrap_or(declared.file).span;
    let mut grids =
        book.grids(declared.sheet.map(Node::string).transpose()?, budget).map_err(|error| at(span, error))?;
    if let Some(holds) = &declared.holds {
        let all = grids.iter().filter_map(|grid| grid.sheet.as_deref()).collect::<Vec<_>>().join(", ");
        if grids.len() > 1 {
            grids.retain(|grid| Holds::of(grid, path).as_ref() == Some(holds));
        }
        if grids.is_empty() {
            let message = text!("`{path}` has several sheets: {all}", "`{path}` tiene varias hojas: {all}");
            return Err(Diagnostic::at(span, message).help(text!("choose one with `sheet`", "elige una con `sheet`")));
        }
    }
    let with_holds = |grid: Grid| match declared.holds.clone().or_else(|| Holds::of(&grid, path)) {
        Some(holds) => Ok((holds, grid)),
        None => Err(unnamed(&grid, path, span)),
    };
    let mut sheets = grids.into_iter().map(with_holds).collect::<Loaded<Vec<_>>>()?;
    // Whatever a sheet may call by name is read before it.
    let order = ["stat", "pool", "status", "equipment", "ability"];
    sheets.sort_by_key(|(holds, _)| order.iter().position(|it| *it == holds.section).unwrap_or(order.len()));
    Ok(sheets)
}

fn unnamed(grid: &Grid, path: &str, span: Span) -> Diagnostic {
    let (name, choices) = (grid.sheet.as_deref().unwrap_or(path), Holds::choices());
    let or_rename = grid.sheet.as_ref().map_or_else(Default::default, |_| {
        text!(
            ". Or name the sheet so, or begin its name with `#` to leave it out",
            ". O ponle ese nombre a la hoja, o empieza su nombre por `#` para omitirla"
        )
    });
    Diagnostic::at(span, text!("nothing says what `{name}` holds", "nada indica qué contiene `{name}`")).help(text!(
        "add `holds`, with one of: {choices}{or_rename}",
        "añade `holds`, con uno de estos: {choices}{or_rename}",
        or_rename = or_rename
    ))
}

/// One sheet as a tree from the root.
fn read(grid: &Grid, holds: &Holds, declared: &Declared, known: &Known, cells: &mut cells::Cells) -> Loaded<Node> {
    let mut path = Vec::new();
    if let Some(mode) = holds.mode.as_deref() {
        if known.get(&["mode", mode]).is_none() {
            let modes = known.things("mode").map(|(id, _)| id);
            return Err(Diagnostic::unknown(declared.file.span, &crate::Kind::Mode.noun(), mode, modes));
        }
        path.extend(["mode", mode]);
    }
    path.extend([holds.section].into_iter().chain(holds.table.as_deref()));
    let node = match &holds.table {
        Some(id) => lookup::read(grid, id, declared, known, cells)?,
        None => things::read(grid, holds.section, declared, known, cells)?,
    };
    Ok(nested(&path, node))
}

/// `node` under these keys.
fn nested(path: &[impl AsRef<str>], node: Node) -> Node {
    path.iter().rev().fold(node, |inner, key| {
        let (span, at) = (inner.span, inner.key);
        Node { value: Value::Table([(key.as_ref().to_string(), inner)].into_iter().collect()), span, key: at }
    })
}

fn at(span: Span, error: Diagnostic) -> Diagnostic {
    Diagnostic { span: Some(span), ..error }
}

impl Rules {
    /// The key of a preset that a column with this header gives, such as `stats.atk`.
    pub fn preset_column(&self, header: &str) -> Option<String> {
        let known = Known::new(&[&self.tree], None);
        columns::Headers::new(&known, "preset").known_path(header).map(|path| path.join("."))
    }
}
