//! A sheet with one thing in each row: presets, abilities and their like.

use super::cells::{Cells, Format, leaf};
use super::columns::{Headers, Reading};
use super::declared::Declared;
use super::grid::{Cell, Grid, Row, letters};
use super::known::{Aliases, Known, identifier};
use super::number::decimal_mark;
use crate::Loaded;
use crate::tree::{Node, Value};
use liza_lang::{Diagnostic, Names, Span, text};

struct Column<'a> {
    title: &'a Cell,
    span: Span,
    path: Vec<String>,
    format: Format<'a>,
}

/// What the cells of a column may name.
struct Nameable<'a> {
    own: Aliases<'a>,
    abilities: Aliases<'a>,
    equipment: Aliases<'a>,
    constants: Aliases<'a>,
}

/// The section's things, by id.
pub(super) fn read(grid: &Grid, section: &str, declared: &Declared, known: &Known, cells: &mut Cells) -> Loaded<Node> {
    let headers = Headers::new(known, section);
    let nameable = Nameable {
        own: known.ids(&[section]),
        abilities: known.ids(&["ability"]),
        equipment: known.ids(&["equipment"]),
        constants: known.constants(),
    };
    let names_rows = |title: &Cell| {
        let path = declared.label(title).and_then(|label| headers.known_path(label));
        path.is_some_and(|path| path[0] == "id" || path[0] == "name")
    };
    let is_known = |title: &&Cell| declared.label(title).is_some_and(|label| headers.known_path(label).is_some());
    let position = grid.header(|row| match row.cells.len() > 1 && row.cells.iter().any(names_rows) {
        true => row.cells.iter().filter(is_known).count() * super::MAX_COLUMNS + row.cells.len(),
        false => 0,
    });
    cells.scribe.set_header(position);
    let header = &grid.rows[position];
    declared.check_present(header)?;
    if !header.cells.iter().any(names_rows) {
        let message = text!("no column is headed `id` or `name`", "ninguna columna se llama `id`, `name` ni `nombre`");
        return Err(cells.refuse(&header.cells[0], message).help(text!(
            "a sheet has a row of headers, and under it one row for each thing",
            "una hoja lleva una fila de encabezados y, debajo, una fila por cada elemento"
        )));
    }
    let columns = columns(header, declared, &headers, &nameable, cells)?;
    let key = ["id", "name"].iter().find_map(|key| columns.iter().find(|column| column.path[0] == *key));
    let key = key.unwrap_or(&columns[0]);
    let body = grid.body(position, key.title.column, |label| nameable.own.find(label).is_some());
    let figures = columns.iter().filter(|column| !matches!(column.format.reading, Reading::Text | Reading::Names));
    let figures = figures.flat_map(|column| body.iter().filter_map(|row| row.get(column.title.column)));
    cells.decimal = cells.decimal.or_else(|| decimal_mark(figures));

    let nameless = known.nameless(section);
    let (mut things, mut rows) = (Names::new(), Names::new());
    for row in body {
        cells.check_width(row, header)?;
        // Notes and sums may stand beside and under the table.
        if columns.iter().all(|column| row.get(column.title.column).is_none()) {
            continue;
        }
        let (id, label, is_known) = id(row, key, &nameable.own, cells)?;
        if let Some(first) = rows.insert(id.clone(), label.row) {
            let message = text!("`{id}` is already in row {first}", "`{id}` ya está en la fila {first}");
            return Err(cells.refuse(label, message).help(text!(
                "each row needs an id of its own, and case, accents and signs do not count: rename one",
                "cada fila necesita su propio id, y no cuentan mayúsculas, tildes ni signos: renombra una"
            )));
        }
        // A name that only picks a thing out must not replace the names that it has.
        let gives_name = !is_known || nameless.contains(id.as_str()) && label.text != id;
        let is_read = |column: &&Column| column.title != key.title || column.path[0] == "name" && gives_name;
        let mut thing = thing(row, label, columns.iter().filter(is_read), cells)?;
        let is_only_default = thing.table()?.keys().eq(["default"]);
        if is_only_default && known.get(&[section, &id]).is_some_and(|old| !old.is_table()) {
            thing = thing.remove("default").unwrap_or(thing);
        }
        things.insert(id, thing);
    }
    Ok(leaf(Value::Table(things), key.span))
}

fn columns<'a>(
    header: &'a Row,
    declared: &Declared,
    headers: &Headers,
    nameable: &'a Nameable,
    cells: &mut Cells,
) -> Loaded<Vec<Column<'a>>> {
    let mut columns: Vec<Column> = Vec::new();
    for (title, label) in header.cells.iter().filter_map(|title| Some((title, declared.label(title)?))) {
        cells.check_label(title)?;
        let mapping = declared.mapping(title);
        let written_at = mapping.filter(|it| it.key.is_some()).map(|it| it.node.span);
        let path = cells.at(title, headers.path(label).map_err(|error| Diagnostic { span: written_at, ..error }))?;
        let reading = headers.reading(&path);
        // Several columns may give tags, and a text may have a column for its translation.
        let clashes = |other: &&Column| match reading {
            Reading::Names if path[0] == "tags" => other.title.text == title.text,
            Reading::Text => other.path == path,
            _ => other.path.iter().zip(&path).all(|(one, other)| one == other),
        };
        if let Some(other) = columns.iter().find(clashes) {
            let (key, other) = (headers.header(&path), letters(other.title.column));
            let message = text!("column {other} already gives `{key}`", "la columna {other} ya da `{key}`");
            return Err(cells.refuse(title, message));
        }
        let names = match path[0].as_str() {
            "abilities" => Some(&nameable.abilities),
            "equip" => Some(&nameable.equipment),
            "like" => Some(&nameable.own),
            _ => (reading == Reading::Value).then_some(&nameable.constants),
        };
        let has_unclear_scale = title.text.contains('%') && headers.is_share(&path);
        let format = Format { reading, out_of: mapping.and_then(|it| it.out_of), has_unclear_scale, names };
        columns.push(Column { title, span: cells.scribe.quote(title), path, format });
    }
    Ok(columns)
}

/// A row's id, the cell that gives it, and whether the rules already have that thing.
fn id<'a>(row: &'a Row, key: &Column, known: &Aliases, cells: &mut Cells) -> Loaded<(String, &'a Cell, bool)> {
    let Some(label) = row.get(key.title.column).filter(|label| !identifier(&label.text).is_empty()) else {
        let title = &key.title.text;
        let message = text!("this row has no `{title}`", "a esta fila le falta `{title}`");
        return Err(Diagnostic::at(cells.scribe.gap(row.cells[0].row, key.title.column), message).help(text!(
            "fill it in, or write `#` there to leave the row out",
            "rellénalo, o escribe ahí `#` para omitir la fila"
        )));
    };
    cells.check_label(label)?;
    let found = if key.path[0] == "id" { known.by_id(&label.text) } else { known.find(&label.text) };
    Ok((found.map_or_else(|| identifier(&label.text), String::from), label, found.is_some()))
}

fn thing<'a>(
    row: &Row,
    label: &Cell,
    columns: impl Iterator<Item = &'a Column<'a>>,
    cells: &mut Cells,
) -> Loaded<Node> {
    let mut thing = Node::empty(cells.scribe.quote(label));
    for column in columns {
        let Some(cell) = row.get(column.title.column) else { continue };
        if let Some(node) = cells.node(cell, column.format)? {
            put(&mut thing, &column.path, Node { key: column.span, ..node });
        }
    }
    Ok(thing)
}

fn put(holder: &mut Node, path: &[String], node: Node) {
    // `name` beside `name.es` is the English one.
    if let Value::String(..) = holder.value {
        holder.value = Value::Table([("en".to_string(), holder.clone())].into_iter().collect());
    }
    let (Value::Table(table), [key, rest @ ..]) = (&mut holder.value, path) else { return };
    match (table.get_mut(key), node.value) {
        (Some(old), value) if !rest.is_empty() => put(old, rest, Node { value, ..node }),
        (Some(Node { value: Value::List(old), .. }), Value::List(more)) => old.extend(more),
        (Some(old), value) => put(old, &["en".into()], Node { value, ..node }),
        (None, value) => drop(table.insert(key.clone(), super::nested(rest, Node { value, ..node }))),
    }
}
