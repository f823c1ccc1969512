//! A table as CSV. Its headers, separators and numbers are the same in every language.

use super::table::Content;
use super::{Cell, Scale, Table};
use crate::Language;
use serde_json::Value;

/// Without it, Excel does not take the file for UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(super) fn write(records: &[Vec<Value>]) -> String {
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    for record in records {
        writer.write_record(record.iter().map(field)).expect("every record is as long as the first");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory can be written")).into()
}

/// The same, to be opened in a spreadsheet.
pub(super) fn file(records: &[Vec<Value>]) -> String {
    format!("{BYTE_ORDER_MARK}{}", write(records))
}

pub(super) fn records(table: &Table, language: Language) -> Vec<Vec<Value>> {
    let mut records = vec![Vec::new(); table.rows.len() + 1];
    for (index, (id, _)) in table.columns.iter().enumerate() {
        let fields = if table.figures(index).any(|figure| !figure.is_plain) { 3 } else { 1 };
        records[0].extend(["", "_low", "_high"][..fields].iter().map(|end| Value::from(format!("{id}{end}"))));
        for (record, row) in records[1..].iter_mut().zip(&table.rows) {
            record.extend(raw(&row[index], language).into_iter().take(fields));
        }
    }
    records
}

/// A cell's value, and the ends of its interval.
fn raw(cell: &Cell, language: Language) -> [Value; 3] {
    // What is not finite becomes null.
    let number = |number: f64| Value::from(number + 0.0);
    let alone = match &cell.content {
        Content::Empty => Value::Null,
        Content::Text(words) => words.plain(language).into(),
        Content::Flag(is_set) => (*is_set).into(),
        Content::Shown(_, raw) => number(*raw),
        Content::Figure(figure) if !figure.is_plain => return [figure.value, figure.low, figure.high].map(number),
        Content::Figure(figure) if figure.scale == Scale::Count => (figure.value as u64).into(),
        Content::Figure(figure) => number(figure.value),
    };
    [alone, Value::Null, Value::Null]
}

fn field(value: &Value) -> String {
    match value {
        // A spreadsheet would run what begins as a formula does.
        Value::String(words) if words.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{words}"),
        Value::String(words) => words.clone(),
        // A spreadsheet knows `true` only in its own language.
        Value::Bool(is_set) => u8::from(*is_set).to_string(),
        _ => value.as_f64().map_or(String::new(), |number| number.to_string()),
    }
}
