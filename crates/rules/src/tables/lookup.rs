//! A sheet that is a look-up table: keys down the side, and a second key or named columns across the top.

use super::cells::{Cells, Format, leaf};
use super::columns::{Reading, without_unit};
use super::declared::Declared;
use super::grid::{Cell, Grid, Row, letters};
use super::known::{Aliases, Known, identifier};
use super::number::decimal_mark;
use super::transcript::if_remarks;
use crate::Loaded;
use crate::tree::{Node, Value};
use liza_lang::{Diagnostic, Names, text};

/// One of a look-up's keys, or its entries.
pub(super) struct Axis<'a> {
    reading: Reading,
    /// Empty unless it is an enum.
    pub members: Vec<&'a str>,
    names: Aliases<'a>,
}

/// What the rules declare of a look-up.
pub(super) struct Shape<'a> {
    pub first: Axis<'a>,
    pub second: Option<Axis<'a>>,
    pub columns: Vec<&'a str>,
    entries: Axis<'a>,
}

impl<'a> Shape<'a> {
    pub fn of(id: &str, known: &Known<'a>) -> Self {
        let listed = |key| known.get(&["table", id, key]).filter(|it| !it.is_false()).map_or(&[][..], Node::items);
        let axis = |ty: Option<&Node>| Axis::new(ty.and_then(|ty| ty.string().ok()).unwrap_or("number"), known);
        Self {
            first: axis(listed("keys").first()),
            second: listed("keys").get(1).map(|ty| axis(Some(ty))),
            columns: listed("columns").iter().filter_map(|column| column.string().ok()).collect(),
            entries: axis(listed("type").first()),
        }
    }
}

impl<'a> Axis<'a> {
    fn new(ty: &str, known: &Known<'a>) -> Self {
        let members = known.members(ty);
        Self {
            reading: if ty == "number" { Reading::Number } else { Reading::Value },
            names: match ty {
                "status" | "ability" => known.constants(),
                _ => members.iter().copied().collect(),
            },
            members: members.into_iter().map(|(id, _)| id).collect(),
        }
    }

    fn format(&self, out_of: Option<f64>) -> Format<'_> {
        Format { reading: self.reading, out_of, has_unclear_scale: false, names: Some(&self.names) }
    }

    fn key(&self, cell: &Cell, cells: &mut Cells) -> Loaded<String> {
        cells.check_label(cell)?;
        Ok(cells.node(cell, self.format(None))?.map_or(cell.text.clone(), |node| node.spell()))
    }

    /// The entries of a table, or of a list, whose keys go without saying.
    pub fn keyed<'n>(&self, node: &'n Node) -> Vec<(String, &'n Node)> {
        let implied =
            |index: usize| self.members.get(index).map_or_else(|| (index + 1).to_string(), |id| id.to_string());
        match &node.value {
            Value::List(items) => items.iter().enumerate().map(|(index, item)| (implied(index), item)).collect(),
            _ => crate::patch::entries(node).map(|(key, entry)| (key.into(), entry)).collect(),
        }
    }

    /// A table would replace a list that it is laid over, so the list's other entries are carried along.
    fn over(&self, old: Option<&Node>, mut new: Node) -> Node {
        let (Some(old @ Node { value: Value::List(items), .. }), Value::Table(changes)) = (old, &mut new.value) else {
            return new;
        };
        let mut all: Names<Node> = self.keyed(old).into_iter().map(|(key, item)| (key, item.clone())).collect();
        changes.drain(..).for_each(|(key, change)| match all.get_mut(&key) {
            Some(item) => item.overlay(change),
            None => drop(all.insert(key, change)),
        });
        new.value = if all.len() == items.len() { Value::List(all.into_values().collect()) } else { Value::Table(all) };
        new
    }
}

/// The look-up's `rows`, and its `columns` if the header is what names them.
pub(super) fn read(grid: &Grid, id: &str, declared: &Declared, known: &Known, cells: &mut Cells) -> Loaded<Node> {
    let (shape, position) = (Shape::of(id, known), grid.header(|_| 0));
    cells.scribe.set_header(position);
    let header = &grid.rows[position];
    declared.check_present(header)?;
    let used = || header.cells.iter().filter(|title| declared.label(title).is_some());
    // The corner over the keys may be empty.
    let first_row = grid.rows[position + 1..].iter().find(|row| row.cells.len() > 1);
    let unheaded = first_row.map(|row| row.cells[0].column).filter(|column| *column < header.cells[0].column);
    let key_column = unheaded.or(used().next().map(|title| title.column)).unwrap_or(1);
    let titles: Vec<&Cell> = used().filter(|title| title.column > key_column).collect();
    let body = grid.body(position, key_column, |label| shape.first.names.find(label).is_some());
    let is_read =
        |cell: &&Cell| cell.column == key_column || titles.binary_search_by_key(&cell.column, |it| it.column).is_ok();
    cells.decimal = cells.decimal.or_else(|| decimal_mark(body.iter().flat_map(|row| &row.cells).filter(is_read)));

    let mut table = Node::empty(cells.scribe.quote(&header.cells[0]));
    let titles = across(&titles, header, &shape, declared, cells)?;
    let has_columns = shape.second.is_none() && (titles.len() > 1 || !shape.columns.is_empty());
    if has_columns && shape.columns.is_empty() {
        let names = titles.iter().map(|(name, title)| cells.string(title, name)).collect();
        table.overlay(super::nested(&["columns"], leaf(Value::List(names), table.span)));
    }
    let old = known.get(&["table", id, "rows"]);
    let old_rows: Names<&Node> = old.map(|rows| shape.first.keyed(rows)).into_iter().flatten().collect();
    let (mut rows, mut seen) = (Names::new(), Names::new());
    for row in body.into_iter().filter(|row| row.cells.iter().any(|cell| is_read(&cell))) {
        cells.check_width(row, header)?;
        let label = needed(row, key_column, cells)?;
        let key = shape.first.key(label, cells)?;
        if let Some(first) = seen.insert(key.clone(), label.row) {
            let message =
                text!("the key `{key}` is already in row {first}", "la clave `{key}` ya está en la fila {first}");
            return Err(cells.refuse(label, message));
        }
        let mut entries = Names::new();
        for (name, title) in &titles {
            let format = shape.entries.format(declared.mapping(title).and_then(|it| it.out_of));
            let entry =
                row.get(title.column).map(|cell| cells.node(cell, format).map_err(or_remarks)).transpose()?.flatten();
            match entry {
                Some(entry) => drop(entries.insert(name.clone(), Node { key: cells.scribe.quote(title), ..entry })),
                None if has_columns => return Err(empty(row, title.column, cells)),
                None => {}
            }
        }
        let span = cells.scribe.quote(label);
        let entry = match &shape.second {
            _ if entries.is_empty() => continue,
            Some(second) => second.over(old_rows.get(&key).copied(), leaf(Value::Table(entries), span)),
            None if has_columns => leaf(Value::List(entries.into_values().collect()), span),
            None => Node { key: span, ..entries.swap_remove_index(0).map_or(Node::empty(span), |(_, entry)| entry) },
        };
        rows.insert(key, entry);
    }
    table.overlay(super::nested(&["rows"], shape.first.over(old, leaf(Value::Table(rows), table.span))));
    Ok(table)
}

/// The headers of the entries, by second key or by column, in the order in which a row lists them.
fn across<'a>(
    titles: &[&'a Cell],
    header: &Row,
    shape: &Shape,
    declared: &Declared,
    cells: &mut Cells,
) -> Loaded<Names<&'a Cell>> {
    if titles.is_empty() || shape.second.is_none() && titles.iter().all(|title| title.is_numeric()) {
        let message = text!(
            "a look-up needs a row of headers, over a column of keys and one or more of entries",
            "una tabla de consulta necesita una fila de encabezados, sobre una columna de claves y una o más de valores"
        );
        return Err(cells.refuse(&header.cells[0], message).help(text!(
            "if the top row holds a second key, declare both, as in `keys = [\"number\", \"number\"]`",
            "si la fila superior lleva una segunda clave, declara ambas, como en `keys = [\"number\", \"number\"]`"
        )));
    }
    let (columns, mut found): (Aliases, _) = (shape.columns.iter().map(|id| (*id, None)).collect(), Names::new());
    for title in titles {
        cells.check_label(title)?;
        let label = declared.label(title).unwrap_or_default();
        let name = match &shape.second {
            Some(second) if label == title.text => second.key(title, cells)?,
            Some(_) => label.into(),
            None if shape.columns.is_empty() => identifier(without_unit(label)),
            None => columns.find(label).or(columns.find(without_unit(label))).map(String::from).ok_or_else(|| {
                Diagnostic::unknown(cells.scribe.quote(title), &text!("column", "la columna"), label, columns.ids())
            })?,
        };
        if let Some(other) = found.insert(name.clone(), *title) {
            let other = letters(other.column);
            return Err(cells
                .refuse(title, text!("column {other} already gives `{name}`", "la columna {other} ya da `{name}`")));
        }
    }
    if shape.columns.is_empty() {
        return Ok(found);
    }
    let in_order = shape.columns.iter().map(|name| match found.get(*name) {
        Some(title) => Ok((name.to_string(), *title)),
        None => {
            Err(cells.refuse(&header.cells[0], text!("the column `{name}` is missing", "falta la columna `{name}`")))
        }
    });
    in_order.collect()
}

fn or_remarks(error: Diagnostic) -> Diagnostic {
    Diagnostic { help: error.help.or_else(|| Some(Box::new(if_remarks()))), ..error }
}

fn needed<'a>(row: &'a Row, column: usize, cells: &mut Cells) -> Loaded<&'a Cell> {
    row.get(column).ok_or_else(|| empty(row, column, cells))
}

fn empty(row: &Row, column: usize, cells: &mut Cells) -> Diagnostic {
    let message = text!("this cell needs a value", "esta celda necesita un valor");
    Diagnostic::at(cells.scribe.gap(row.cells[0].row, column), message)
}
