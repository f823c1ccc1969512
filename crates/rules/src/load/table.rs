//! Reads look-up tables.

use super::about::{about, check_id, things};
use super::value::{type_of, typed_item};
use crate::tree::{Node, Value};
use crate::{Loaded, Table};
use liza_lang::{Diagnostic, TableShape, Type, Vocabulary, id_value, text};

/// Over all tables: a few rows can describe a huge one, with most of its cells missing.
const MAX_CELLS: usize = 1 << 22;

pub(super) fn tables(root: &Node, words: &mut Vocabulary) -> Loaded<Vec<Table>> {
    let (mut tables, mut room) = (Vec::new(), MAX_CELLS);
    for (id, node) in things(root, "table")? {
        let (table, shape) = table(id, node, room, words)?;
        room -= table.cells.len();
        words.tables.insert(id.into(), shape);
        tables.push(table);
    }
    Ok(tables)
}

fn table(id: &str, node: &Node, room: usize, words: &Vocabulary) -> Loaded<(Table, TableShape)> {
    let about = about(id, node, &["keys", "columns", "type", "stepped", "default", "rows"])?;
    let mut keys = node.list("keys").iter().map(|key| type_of(key, words)).collect::<Loaded<Vec<_>>>()?;
    if keys.is_empty() {
        keys.push(Type::Number);
    }
    let column = |column: &Node| check_id(column.string()?, column).and(column.string().map(String::from));
    let shape = TableShape {
        columns: node.list("columns").iter().map(column).collect::<Loaded<_>>()?,
        gives: node.read("type", |ty| type_of(ty, words))?.unwrap_or(Type::Number),
        keys,
    };
    let mut types = shape.keys.clone();
    types.extend((!shape.columns.is_empty()).then_some(Type::Number));
    if types.len() > 2 {
        let message = text!(
            "a table has one or two keys, or one key and columns",
            "una tabla tiene una o dos claves, o una clave y columnas"
        );
        return Err(Diagnostic::at(node.key, message));
    }
    let mut entries: Vec<(Vec<f64>, f64)> = Vec::new();
    for (first, row) in keyed(node.need("rows")?, types[0], words)? {
        let cells = match types.get(1) {
            None => vec![(0.0, row)],
            Some(_) if !shape.columns.is_empty() && (row.is_table() || row.items().len() != shape.columns.len()) => {
                let count = shape.columns.len();
                return Err(Diagnostic::at(
                    row.span,
                    text!("this row needs a list of {count} values", "esta fila necesita una lista de {count} valores"),
                ));
            }
            Some(second) => keyed(row, *second, words)?,
        };
        for (second, cell) in cells {
            entries.push(([first, second][..types.len()].to_vec(), typed_item(cell, shape.gives, words)?));
        }
    }
    let axis = |key: usize| {
        let mut axis: Vec<f64> = entries.iter().map(|(keys, _)| keys[key]).collect();
        axis.sort_by(f64::total_cmp);
        axis.dedup();
        axis
    };
    let axes: Vec<Vec<f64>> = (0..types.len()).map(axis).collect();
    let size = axes.iter().map(Vec::len).product();
    if size > room {
        return Err(Diagnostic::at(
            node.key,
            text!(
                "with this one, the tables pass the limit of {MAX_CELLS} cells",
                "con esta, las tablas superan el límite de {MAX_CELLS} celdas"
            ),
        ));
    }
    let mut cells = vec![None; size];
    for (keys, value) in &entries {
        cells[axes
            .iter()
            .zip(keys)
            .fold(0, |index, (axis, key)| index * axis.len() + axis.partition_point(|it| it < key))] = Some(*value);
    }
    let default = node.get("default").map(|default| typed_item(default, shape.gives, words)).transpose()?;
    Ok((Table { about, axes, stepped: node.flag("stepped")?, cells, default }, shape))
}

/// A table's entries by their keys. In a list the keys are 1, 2, 3, or an enum's members in order.
fn keyed<'a>(node: &'a Node, ty: Type, words: &Vocabulary) -> Loaded<Vec<(f64, &'a Node)>> {
    if let Value::List(items) = &node.value {
        return Ok(items.iter().enumerate().map(|(index, item)| (id_value(index), item)).collect());
    }
    let entry = |(key, entry): (&String, &'a Node)| {
        let value = match (key.parse::<f64>(), key.parse()) {
            (Ok(number), _) if number.is_finite() && ty == Type::Number => Value::Number(number),
            (_, Ok(truth)) => Value::Bool(truth),
            _ => Value::String(key.clone(), entry.key),
        };
        Ok((typed_item(&Node { value, span: entry.key, key: entry.key }, ty, words)?, entry))
    };
    node.table()?.iter().map(entry).collect()
}
