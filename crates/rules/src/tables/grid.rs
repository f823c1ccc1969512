//! One sheet's filled cells, whichever kind of file they came from.

use crate::fold;

/// How many filled rows are searched for the header.
const TOP: usize = 50;

#[derive(Debug, PartialEq)]
pub struct Grid {
    /// A workbook's sheet has a name, and a CSV file does not.
    pub sheet: Option<String>,
    /// Only those with a filled cell, from the top.
    pub rows: Vec<Row>,
}

#[derive(Debug, PartialEq)]
pub struct Row {
    /// Never empty. From the left.
    pub cells: Vec<Cell>,
    /// How many fields its line has in a CSV file, filled or not.
    pub(super) fields: Option<usize>,
}

#[derive(Debug, PartialEq)]
pub struct Cell {
    /// From 1, as is the column.
    pub row: usize,
    pub column: usize,
    /// Trimmed.
    pub text: String,
    pub(super) content: Content,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Content {
    Text,
    Number(f64),
    /// A share that is shown as a percentage.
    Percent(f64),
    Bool(bool),
    Date,
    Error,
    /// A formula that was saved without its result.
    Uncomputed,
}

impl Grid {
    /// The position of the header, which may lie under a title. It is the first of the rows with the highest `score`,
    /// or, if none scores, the first that is more than half as wide as the widest.
    pub fn header(&self, score: impl Fn(&Row) -> usize) -> usize {
        let top = || self.rows.iter().take(TOP).enumerate();
        let best = top().map(|(index, row)| (score(row), index)).rev().max_by_key(|(score, _)| *score);
        let widest = top().map(|(_, row)| row.cells.len()).max().unwrap_or(0);
        let wide = || top().position(|(_, row)| row.cells.len() * 2 > widest).unwrap_or(0);
        best.filter(|(score, _)| *score > 0).map_or_else(wide, |(_, index)| index)
    }

    /// The rows under the header that hold data: not headings, notes, the header again, or totals at the foot.
    /// `is_declared` tells a thing that is called "Average" from a row of averages.
    pub fn body(&self, header: usize, key_column: usize, is_declared: impl Fn(&str) -> bool) -> Vec<&Row> {
        const TOTALS: [&str; 10] =
            ["total", "totals", "totales", "sum", "suma", "average", "avg", "mean", "promedio", "media"];
        let titles = &self.rows[header].cells;
        let is_data = |row: &&Row| {
            let is_heading = titles.len() > 1 && matches!(&row.cells[..], [only] if only.is_words());
            let is_repeat = row.cells.len() == titles.len()
                && row
                    .cells
                    .iter()
                    .zip(titles)
                    .all(|(cell, title)| cell.column == title.column && cell.text == title.text);
            !is_heading && !is_repeat && !row.get(key_column).is_some_and(Cell::is_note)
        };
        let mut body: Vec<&Row> = self.rows[header + 1..].iter().filter(is_data).collect();
        let is_total = |key: &Cell| TOTALS.contains(&&*fold(&key.text)) && !is_declared(&key.text);
        while body.pop_if(|row| row.get(key_column).is_some_and(is_total)).is_some() {}
        body
    }
}

impl Row {
    pub fn get(&self, column: usize) -> Option<&Cell> {
        self.cells.binary_search_by_key(&column, |cell| cell.column).ok().map(|index| &self.cells[index])
    }
}

impl Cell {
    /// As in `C4`.
    pub fn address(&self) -> String {
        format!("{}{}", letters(self.column), self.row)
    }

    pub fn is_note(&self) -> bool {
        self.content == Content::Text && is_note(&self.text)
    }

    /// Whether it holds words, rather than a number or what has gone wrong with one.
    pub fn is_words(&self) -> bool {
        matches!(self.content, Content::Text | Content::Bool(_)) && !self.is_numeric()
    }

    /// A dash says that there is no value.
    pub fn is_dash(&self) -> bool {
        matches!(self.text.as_str(), "-" | "–" | "—")
    }
}

/// Whether a sheet's name, a header or an id marks what it heads as not to be read. `#1` is a name like any other.
pub(super) fn is_note(label: &str) -> bool {
    label.strip_prefix('#').is_some_and(|rest| !rest.starts_with(|first: char| first.is_ascii_digit()))
}

/// A column's name: A for 1, AA for 27.
pub fn letters(column: usize) -> String {
    match column.checked_sub(1) {
        Some(index) => format!("{}{}", letters(index / 26), char::from(b'A' + (index % 26) as u8)),
        None => String::new(),
    }
}

/// Without the spaces that show and those that do not.
pub(super) fn trimmed(text: &str) -> &str {
    text.trim_matches(|it: char| it.is_whitespace() || matches!(it, '\u{200b}' | '\u{feff}'))
}
