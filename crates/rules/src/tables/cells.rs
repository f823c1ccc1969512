//! From one cell to one node of the rules' tree.

use super::columns::Reading;
use super::grid::{Cell, Content, Row, trimmed};
use super::known::{Aliases, identifier};
use super::number::as_shown;
use super::transcript::Scribe;
use crate::tree::{self, Node, Value};
use crate::{Loaded, Sources, fold};
use liza_lang::{Diagnostic, Span, Text, text};

/// An id or a header is copied for each cell that it heads.
const MAX_LABEL_BYTES: usize = 256;

/// How the cells under one header are read.
#[derive(Clone, Copy)]
pub(super) struct Format<'a> {
    pub reading: Reading,
    pub out_of: Option<f64>,
    /// Its header has a `%` and its values are shares, so `15` and `0.15` could each be 15%.
    pub has_unclear_scale: bool,
    /// What its names may stand for.
    pub names: Option<&'a Aliases<'a>>,
}

pub(super) struct Cells {
    pub scribe: Scribe,
    pub decimal: Option<char>,
}

impl Cells {
    pub fn refuse(&mut self, cell: &Cell, message: Text) -> Diagnostic {
        Diagnostic::at(self.scribe.quote(cell), message)
    }

    /// Puts a mistake that has no place at the cell.
    pub fn at<T>(&mut self, cell: &Cell, result: Loaded<T>) -> Loaded<T> {
        result.map_err(|error| Diagnostic { span: error.span.or_else(|| Some(self.scribe.quote(cell))), ..error })
    }

    /// Refuses a cell that cannot be an id, a key or a header.
    pub fn check_label(&mut self, cell: &Cell) -> Loaded<()> {
        self.at(cell, cell.check_sound())?;
        if cell.text.len() <= MAX_LABEL_BYTES {
            return Ok(());
        }
        let message = text!(
            "an id or a header has a limit of {MAX_LABEL_BYTES} bytes",
            "un id o un encabezado tiene un límite de {MAX_LABEL_BYTES} bytes"
        );
        Err(self.refuse(cell, message))
    }

    /// A line of a CSV file that is longer than its header has had a value cut in two.
    pub fn check_width(&mut self, row: &Row, header: &Row) -> Loaded<()> {
        let Some(extra) = row.cells.iter().find(|cell| header.fields.is_some_and(|width| cell.column > width)) else {
            return Ok(());
        };
        let message = text!("this row has more cells than the header", "esta fila tiene más celdas que el encabezado");
        Err(self.refuse(extra, message).help(text!(
            "put a value that holds the separator in quotes, as in \"1,5\"",
            "pon entre comillas los valores que contengan el separador, como \"1,5\""
        )))
    }

    /// `None` for a dash.
    pub fn node(&mut self, cell: &Cell, format: Format) -> Loaded<Option<Node>> {
        if cell.is_dash() && format.reading != Reading::Text {
            return Ok(None);
        }
        let node = cell.check_sound().and_then(|()| self.read(cell, format));
        self.at(cell, node).map(Some)
    }

    fn read(&mut self, cell: &Cell, format: Format) -> Loaded<Node> {
        let text = cell.text.as_str();
        let named = || format.names.and_then(|names| names.find(text));
        match format.reading {
            Reading::Text => Ok(self.string(cell, text)),
            Reading::Number => self.number(cell, format),
            _ if text.starts_with('[') => self.list(cell),
            Reading::Names => Ok(self.names(cell, format.names)),
            _ if cell.is_numeric() => self.number(cell, format),
            Reading::Value => match (named().filter(|_| cell.content == Content::Text), truth(cell)) {
                (Some(id), _) => Ok(self.string(cell, id)),
                (None, Some(truth)) => Ok(self.bool(cell, truth)),
                // No id begins so, and reading it as a number says what is wrong with it.
                _ if !text.starts_with(|first: char| first.is_alphabetic() || first == '_') => {
                    self.number(cell, format)
                }
                _ if text.contains('.') => Ok(self.string(cell, text)),
                _ => cell.check_no_date().map(|()| self.string(cell, &fold(text))),
            },
            Reading::Script => match truth(cell) {
                Some(truth) => Ok(self.bool(cell, truth)),
                None => cell.check_no_date().map(|()| self.string(cell, text)),
            },
        }
    }

    pub fn string(&mut self, cell: &Cell, text: &str) -> Node {
        let span = self.scribe.write(cell, text);
        leaf(Value::String(text.into(), span), span)
    }

    fn bool(&mut self, cell: &Cell, truth: bool) -> Node {
        leaf(Value::Bool(truth), self.scribe.write(cell, &truth.to_string()))
    }

    fn number(&mut self, cell: &Cell, format: Format) -> Loaded<Node> {
        let (figure, text) = (cell.figure(self.decimal)?, &cell.text);
        let number = match format.out_of {
            _ if figure.is_percent || figure.value == 0.0 => figure.value + 0.0,
            Some(out_of) => as_shown(figure.value / out_of),
            None if format.has_unclear_scale => {
                let message = text!(
                    "`{text}` under a header with `%` could be out of 100 or out of 1",
                    "`{text}` bajo un encabezado con `%` puede ser sobre 100 o sobre 1"
                );
                return Err(Diagnostic::nowhere(message).help(text!(
                    "write the `%` in the cell, or give the header `{{ out_of = 100 }}` under `[spreadsheet.columns]`",
                    "escribe el `%` en la celda, o pon `{{ out_of = 100 }}` al encabezado en `[spreadsheet.columns]`"
                )));
            }
            None => figure.value,
        };
        // Written in full, the smallest numbers would take hundreds of digits.
        let written =
            if number.fract() == 0.0 && number.abs() < 1e16 { number.to_string() } else { format!("{number:?}") };
        Ok(leaf(Value::Number(number), self.scribe.write(cell, &written)))
    }

    fn names(&mut self, cell: &Cell, known: Option<&Aliases>) -> Node {
        let (whole, mut start) = (self.scribe.quote(cell), 0);
        let mut items = Vec::new();
        for part in cell.text.split([',', ';', '|', '\n']) {
            let name = trimmed(part);
            let offset = whole.start + (start + part.find(name).unwrap_or(0)) as u32;
            start += part.len() + 1;
            let span = Span { start: offset, end: offset + name.len() as u32, ..whole };
            let id = known.and_then(|known| known.find(name)).map_or_else(|| identifier(name), String::from);
            items.extend((!id.is_empty()).then(|| leaf(Value::String(id, span), span)));
        }
        leaf(Value::List(items), whole)
    }

    /// A list in brackets is TOML.
    fn list(&mut self, cell: &Cell) -> Loaded<Node> {
        const KEY: &str = "list = ";
        let mut scratch = Sources::default();
        let file = scratch.add(String::new(), String::new(), [KEY, &cell.text].concat());
        let mut root = tree::parse(&scratch, file).map_err(|error| Diagnostic { span: None, ..error })?;
        let mut list =
            root.remove("list").filter(|_| root.table().is_ok_and(|rest| rest.is_empty())).ok_or_else(|| {
                Diagnostic::nowhere(text!("something follows this list", "hay algo después de esta lista"))
            })?;
        let whole = self.scribe.quote(cell);
        let shifted = |at: u32| whole.start + at.saturating_sub(KEY.len() as u32);
        move_spans(&mut list, &|span| Span { file: whole.file, start: shifted(span.start), end: shifted(span.end) });
        Ok(list)
    }
}

pub(super) fn leaf(value: Value, span: Span) -> Node {
    Node { value, span, key: span }
}

fn truth(cell: &Cell) -> Option<bool> {
    match &*fold(Some(&cell.text).filter(|text| text.chars().all(char::is_alphabetic))?) {
        "true" | "yes" | "verdadero" | "si" => Some(true),
        "false" | "no" | "falso" => Some(false),
        _ => None,
    }
}

fn move_spans(node: &mut Node, moved: &impl Fn(Span) -> Span) {
    (node.span, node.key) = (moved(node.span), moved(node.key));
    match &mut node.value {
        Value::String(_, inner) => *inner = moved(*inner),
        Value::List(items) => items.iter_mut().for_each(|item| move_spans(item, moved)),
        Value::Table(table) => table.values_mut().for_each(|inner| move_spans(inner, moved)),
        Value::Number(_) | Value::Bool(_) => {}
    }
}
