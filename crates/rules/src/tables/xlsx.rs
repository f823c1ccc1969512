//! Workbooks. Cells are read one by one, so that neither a far cell nor a declared size costs any memory.

use super::archive::Archive;
use super::budget::Budget;
use super::grid::{Cell, Content, Grid, Row, trimmed};
use super::number::as_shown;
use crate::Loaded;
use calamine::{DataRef, Reader, SheetType, Style, Xlsx, XlsxError};
use liza_lang::{Diagnostic, text};
use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;

/// How a workbook with a password begins, and one in the old `.xls` format.
const COMPOUND_FILE: [u8; 4] = [0xd0, 0xcf, 0x11, 0xe0];

pub(super) struct Workbook(Xlsx<Archive>);

impl Workbook {
    pub fn open(path: &str, bytes: Vec<u8>, budget: &mut Budget) -> Loaded<Self> {
        if bytes.starts_with(&COMPOUND_FILE) {
            return Err(Diagnostic::nowhere(text!(
                "`{path}` has a password, or is in the old .xls format: save it as a plain .xlsx",
                "`{path}` tiene contraseña o usa el antiguo formato .xls: guárdalo como un .xlsx normal"
            )));
        }
        let (archive, size) = Archive::measure(bytes).map_err(|cause| broken(path, cause))?;
        budget.unpack(size, path)?;
        Xlsx::new(archive).map(Self).map_err(|cause| broken(path, cause))
    }

    pub fn sheet_names(&self) -> Vec<String> {
        let sheets = self.0.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        sheets.map(|sheet| sheet.name.clone()).collect()
    }

    pub fn read(&mut self, path: &str, sheet: String, budget: &mut Budget) -> Loaded<Grid> {
        let place = text!("the sheet `{sheet}` of `{path}`", "la hoja `{sheet}` de `{path}`");
        let failed = |cause| broken(path, cause);
        let percentages = self.percentages(&sheet).map_err(failed)?;
        let mut reader = self.0.worksheet_cells_reader(&sheet).map_err(failed)?;
        let mut rows = BTreeMap::<usize, BTreeMap<usize, Cell>>::new();
        while let Some(found) = reader.next_cell_with_formula_metadata().map_err(failed)? {
            let (text, content) = content(found.value, found.formula.is_some(), percentages.contains(&found.pos));
            if !text.is_empty() {
                let cell = Cell { row: found.pos.0 as usize + 1, column: found.pos.1 as usize + 1, text, content };
                budget.admit(&cell, &place)?;
                rows.entry(cell.row).or_default().insert(cell.column, cell);
            }
        }
        let rows = rows.into_values().map(|cells| Row { cells: cells.into_values().collect(), fields: None });
        Ok(Grid { sheet: Some(sheet), rows: rows.collect() })
    }

    /// Where the numbers that are shown as percentages stand.
    fn percentages(&mut self, sheet: &str) -> Result<HashSet<(u32, u32)>, XlsxError> {
        let mut reader = self.0.worksheet_cells_reader(sheet)?;
        let styles: Vec<bool> = reader.styles().iter().map(is_percent).collect();
        let mut found = HashSet::new();
        if styles.contains(&true) {
            while let Some((cell, style)) = reader.next_cell_with_style_id()? {
                if styles.get(style) == Some(&true) && matches!(cell.get_value(), DataRef::Float(_)) {
                    found.insert(cell.get_position());
                }
            }
        }
        Ok(found)
    }
}

fn broken(path: &str, cause: impl Display) -> Diagnostic {
    let message = text!("`{path}` is not a sound workbook: {cause}", "`{path}` no es un libro válido: {cause}");
    Diagnostic::nowhere(message).help(text!(
        "open it in a spreadsheet program, and save it as .xlsx",
        "ábrelo con un programa de hojas de cálculo y guárdalo como .xlsx"
    ))
}

/// A `%` in quotes or after a backslash is only a label, and scales nothing.
fn is_percent(style: &Style) -> bool {
    let code = style.number_format.as_ref().map_or("", |format| &format.format_code);
    code.replace("\\%", "").split('"').step_by(2).any(|unquoted| unquoted.contains('%'))
}

fn content(value: DataRef, is_formula: bool, is_percent: bool) -> (String, Content) {
    // Typed as 33.3%, a share may be stored as 0.33299999999999996.
    let number = |number: f64| match if is_formula || is_percent { as_shown(number) } else { number } {
        number if !number.is_finite() => (number.to_string(), Content::Error),
        share if is_percent => (format!("{}%", as_shown(share * 100.0)), Content::Percent(share)),
        number => (number.to_string(), Content::Number(number)),
    };
    match value {
        DataRef::Int(whole) => number(whole as f64),
        DataRef::Float(float) => number(float),
        DataRef::String(text) => (trimmed(&text).into(), Content::Text),
        DataRef::SharedString(text) => (trimmed(text).into(), Content::Text),
        DataRef::Bool(truth) => (truth.to_string(), Content::Bool(truth)),
        DataRef::DateTime(moment) => (date(&moment), Content::Date),
        DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => (text, Content::Date),
        DataRef::Error(error) => (error.to_string(), Content::Error),
        DataRef::Empty if is_formula => ("=…".into(), Content::Uncomputed),
        DataRef::Empty => (String::new(), Content::Text),
    }
}

fn date(moment: &calamine::ExcelDateTime) -> String {
    /// The last day that a spreadsheet can show, in the year 9999.
    const LAST_DAY: f64 = 2_958_465.0;
    if !(0.0..=LAST_DAY).contains(&moment.as_f64()) {
        return moment.as_f64().to_string();
    }
    match moment.to_ymd_hms_milli() {
        (.., hour, minute, second, _) if moment.as_f64() < 1.0 => format!("{hour}:{minute:02}:{second:02}"),
        (year, month, day, ..) => format!("{year}-{month:02}-{day:02}"),
    }
}
