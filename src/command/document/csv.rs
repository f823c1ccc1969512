//! A table as CSV. Its headers, separators and numbers are the same in every language.

use super::table::Content;
use super::{Cell, Table};
use crate::Language;

/// Without it, Excel does not take the file for UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub(super) fn write(table: Option<&Table>, language: Language) -> String {
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    for record in table.map_or(Vec::new(), |table| records(table, language)) {
        writer.write_record(record).expect("every record is as long as the first");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory can be written")).into()
}

/// The same, to be opened in a spreadsheet.
pub(super) fn file(table: Option<&Table>, language: Language) -> String {
    format!("{BYTE_ORDER_MARK}{}", write(table, language))
}

fn records(table: &Table, language: Language) -> Vec<Vec<String>> {
    let mut records = vec![Vec::new(); table.rows.len() + 1];
    for (index, (id, _)) in table.columns.iter().enumerate() {
        let fields = if table.figures(index).any(|figure| !figure.is_plain) { 3 } else { 1 };
        records[0].extend(["", "_low", "_high"][..fields].iter().map(|end| as_text(format!("{id}{end}"))));
        for (record, row) in records[1..].iter_mut().zip(&table.rows) {
            record.extend(raw(&row[index], language).into_iter().take(fields));
        }
    }
    records
}

/// A cell's value, and the ends of its interval.
fn raw(cell: &Cell, language: Language) -> [String; 3] {
    let number = |number: f64| if number.is_finite() { (number + 0.0).to_string() } else { String::new() };
    match &cell.content {
        Content::Empty => Default::default(),
        Content::Text(words) => [as_text(words.plain(language)), String::new(), String::new()],
        Content::Shown(_, raw) => [*raw, f64::NAN, f64::NAN].map(number),
        Content::Figure(figure) if figure.is_plain => [figure.value, f64::NAN, f64::NAN].map(number),
        Content::Figure(figure) => [figure.value, figure.low, figure.high].map(number),
    }
}

/// A spreadsheet would run what begins as a formula does.
fn as_text(words: String) -> String {
    if words.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{words}") } else { words }
}
