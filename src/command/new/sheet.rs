//! The designer's own sheet: where its table is, and what is in each column.

use super::roles::{NAMES, Role, rank};
use crate::Error;
use liza_lang::text;
use liza_rules::fold;
use liza_rules::tables::{Cell, Figure, Grid, Row, decimal_mark, header_key, identifier};
use std::collections::HashSet;

pub(super) struct Sheet<'a> {
    pub grid: &'a Grid,
    pub columns: Vec<Column<'a>>,
    pub rows: Vec<&'a Row>,
    /// The columns of ids and of names, among `columns`. There is at least one of the two.
    pub id: Option<usize>,
    pub name: Option<usize>,
}

pub(super) struct Column<'a> {
    pub title: &'a Cell,
    /// Those that hold something.
    pub cells: Vec<&'a Cell>,
    /// Of those that hold a number.
    pub figures: Vec<Figure>,
}

impl<'a> Sheet<'a> {
    /// The sheet that looks most like a list of units. `is_stat` knows more headers.
    pub fn find(
        grids: &'a [Grid],
        path: &str,
        decimal: Option<char>,
        is_stat: impl Fn(&str) -> bool,
    ) -> Result<Self, Error> {
        let is_known = |cell: &&Cell| {
            name_rank(&cell.text).is_some()
                || Role::ALL.iter().any(|role| role.rank(&cell.text).is_some())
                || is_stat(&cell.text)
        };
        // One known word may be a title, or a unit called "Hero".
        let score = |row: &Row| match row.cells.iter().take_while(|cell| cell.text.len() < 256).filter(is_known).count()
        {
            0 | 1 => 0,
            count => count,
        };
        let headed = grids.iter().map(|grid| (grid, grid.header(score)));
        let (grid, header) =
            headed.rev().max_by_key(|(grid, header)| score(&grid.rows[*header])).expect("a book has a sheet");
        let mut seen = HashSet::new();
        // The loader refuses a header's twin, if its column is used.
        let titles: Vec<&Cell> =
            grid.rows[header].cells.iter().filter(|title| seen.insert(header_key(&title.text))).collect();
        let table = |key: &Cell| {
            let rows = grid.body(header, key.column, |_| false);
            let filled =
                |title: &Cell| rows.iter().filter_map(|row| row.get(title.column)).filter(|it| !it.is_dash()).collect();
            (titles.iter().map(|title| filled(title)).collect::<Vec<Vec<&Cell>>>(), rows)
        };
        let (cells, _) = table(titles[0]);
        let (id, name) = labels(&titles, &cells);
        let has_header = score(&grid.rows[header]) > 0 || !titles.iter().any(|title| title.is_numeric());
        let Some(key) = id.or(name).filter(|key| has_header && !cells[*key].is_empty()) else {
            return Err(Error::with_help(
                text!(
                    "`{path}` has no headers with named units under them",
                    "`{path}` no tiene encabezados con unidades debajo"
                ),
                text!(
                    "it needs a row of headers, such as Name, HP and Attack, and under it one row for each unit",
                    "necesita una fila de encabezados, como Nombre, Vida y Ataque, y debajo una fila por unidad"
                ),
            ));
        };
        let (cells, mut rows) = table(titles[key]);
        rows.retain(|row| row.get(titles[key].column).is_some());
        let decimal = decimal.or_else(|| decimal_mark(cells.iter().flatten().copied()));
        let column = |(title, cells): (&&'a Cell, Vec<&'a Cell>)| {
            // An ambiguous number is refused when the game is loaded, so either reading will do until then.
            let figures = cells.iter().filter_map(|cell| cell.figure(decimal.or(Some('.'))).ok()).collect();
            Column { title, cells, figures }
        };
        let sheet = Self { grid, columns: titles.iter().zip(cells).map(column).collect(), rows, id, name };
        if score(&grid.rows[header]) == 0 && sheet.columns[key].cells.iter().filter(|it| is_known(it)).count() > 1 {
            return Err(Error::with_help(
                text!(
                    "`{path}` has a stat in each row and a unit in each column",
                    "`{path}` tiene un atributo por fila y una unidad por columna"
                ),
                text!(
                    "turn it round: copy the table, and paste it transposed",
                    "dale la vuelta: copia la tabla y pégala transpuesta"
                ),
            ));
        }
        Ok(sheet)
    }

    /// The rows under the header that are not units.
    pub fn left_out(&self) -> impl Iterator<Item = &Row> {
        let header = self.columns[0].title.row;
        let is_unit = |number| self.rows.binary_search_by_key(&number, |row| row.cells[0].row).is_ok();
        self.grid.rows.iter().filter(move |row| row.cells[0].row > header && !is_unit(row.cells[0].row))
    }

    /// Each row's preset.
    pub fn ids(&self) -> impl Iterator<Item = String> {
        self.id.or(self.name).into_iter().flat_map(|key| &self.columns[key].cells).map(|cell| identifier(&cell.text))
    }
}

/// "Unit name" and "Nombre del héroe" are as good as "Name".
fn name_rank(header: &str) -> Option<usize> {
    let folded = fold(header);
    let is_name = folded.ends_with("_name") || folded.starts_with("nombre_");
    rank(NAMES, header).or(is_name.then_some(1))
}

/// The columns of ids and of names.
fn labels(titles: &[&Cell], cells: &[Vec<&Cell>]) -> (Option<usize>, Option<usize>) {
    let is_words = |column: &usize| cells[*column].iter().any(|cell| cell.is_words());
    let is_distinct = |column: &usize| {
        let mut seen = HashSet::new();
        cells[*column].iter().all(|cell| seen.insert(identifier(&cell.text)))
    };
    // "Rogue" and "Rogue+" are two names, though they make one id.
    let never_repeats = |column: &usize| {
        let mut seen = HashSet::new();
        cells[*column].iter().all(|cell| seen.insert(&cell.text))
    };
    let all = || (0..titles.len()).filter(|column| !titles[*column].is_note());
    let id = all()
        .find(|column| rank("id key clave code codigo", &titles[*column].text).is_some() && !cells[*column].is_empty());
    let others = || all().filter(|column| Some(*column) != id).filter(is_words);
    let headed = || others().filter_map(|column| Some((name_rank(&titles[column].text)?, column)));
    // "Class" holds names only if no two rows share one.
    let named = headed().filter(|(rank, column)| *rank < 4 || never_repeats(column)).min().map(|(_, column)| column);
    let likeliest = headed().min().map(|(_, column)| column);
    // A few notes differ from each other too, but name nobody.
    let is_full = |column: &usize| likeliest.is_none_or(|likeliest| cells[*column].len() >= cells[likeliest].len());
    let unheaded = others().filter(is_full).find(is_distinct).filter(|_| !id.as_ref().is_some_and(is_words));
    // Failing all else, the loader names the row that repeats.
    let name = named.or(unheaded).or(likeliest.filter(|_| id.is_none()));
    // A name makes a better id than a serial number does.
    (id.filter(|id| is_words(id) || !name.as_ref().is_some_and(is_distinct)), name)
}

impl Column<'_> {
    /// The numbers that were written without a `%`.
    fn plain(&self) -> impl Iterator<Item = f64> {
        self.figures.iter().filter(|figure| !figure.is_percent).map(|figure| figure.value)
    }

    pub fn says_percent(&self) -> bool {
        self.title.text.contains('%') || self.figures.iter().any(|figure| figure.is_percent)
    }

    /// For a column of shares: whether its plain numbers are out of 100, where `most` is the largest likely share.
    pub fn is_out_of_100(&self, most: f64) -> bool {
        let is_whole = self.plain().all(|number| number.fract() == 0.0);
        self.plain().any(|number| number.abs() > most) || self.title.text.contains('%') && is_whole
    }

    pub fn values(&self, out_of_100: bool) -> Vec<f64> {
        let value = |it: &Figure| if out_of_100 && !it.is_percent { it.value / 100.0 } else { it.value };
        let mut values: Vec<f64> = self.figures.iter().map(value).collect();
        values.sort_by(f64::total_cmp);
        values
    }
}
