//! `liza export`: a ruleset's numbers as a workbook, which reads back as a patch.

use super::arguments::{Given, Usage};
use super::document::Destination;
use super::numbers::counted;
use super::page::{Tone, Words};
use super::{Page, Status};
use crate::files::library;
use crate::{Error, Rules};
use clap::{ArgMatches, Command, ValueHint};
use liza_lang::text;
use liza_rules::tables::{Entry, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_SHEETS, Tab};
use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};
use serde_json::json;
use std::path::Path;

/// The most characters that Excel allows a sheet's name.
const MAX_NAME: usize = 31;

/// In pixels.
const WIDEST_COLUMN: u32 = 360;

pub(super) fn define(usage: Usage) -> Command {
    let about =
        text!("Write a ruleset's numbers to a workbook", "Escribe las cifras de un reglamento en un libro de cálculo");
    let examples = [
        (
            "export gen5 --out numbers.xlsx",
            text!("Every number, to edit in a spreadsheet", "Todas las cifras, para editarlas en una hoja de cálculo"),
        ),
        (
            "new tuned --from gen5 --table numbers.xlsx",
            text!("The edited workbook as a patch", "El libro editado, como parche"),
        ),
    ];
    let out = text!(
        "The .xlsx file to write (default: the ruleset's name)",
        "El archivo .xlsx que escribir (por defecto, el nombre del reglamento)"
    );
    usage.command("export", about, &examples).args([
        usage.rules(),
        usage.option("out", text!("FILE", "ARCHIVO"), out).value_hint(ValueHint::FilePath),
        usage.flag("force", text!("Replace the file if it is there", "Sustituye el archivo si ya existe")),
        usage.json(),
    ])
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let name = given.word("rules");
    let rules = Rules::load(name)?;
    let out = given.words("out").next().map_or_else(|| format!("{}.xlsx", rules.0.id), String::from);
    let destination = destination(&out, given.get_flag("force"))?;
    let tabs = library().numbers(&rules.0).map_err(Error)?;
    check_limits(&tabs)?;
    let failed = |cause| Error::new(text!("cannot write `{out}`: {cause}", "no se puede escribir `{out}`: {cause}"));
    destination.write(workbook(&tabs).map_err(failed)?)?;

    let rows = |tab: &Tab| tab.rows.len() as u64 - 1;
    if given.get_flag("json") {
        let sheets: Vec<_> =
            tabs.iter().map(|tab| json!({ "holds": tab.holds.to_string(), "rows": rows(tab) })).collect();
        page.json(&json!({ "sheets": sheets }));
        return Ok(Status::Done);
    }
    page.line(
        Tone::Good.of("✓ ") + text!("wrote the numbers of {name} to {out}", "escritas las cifras de {name} en {out}"),
    );
    page.gap();
    let row = |tab: &Tab| {
        vec![
            Words::from(tab.holds.to_string()),
            Tone::Faint.of(counted(rows(tab), text!("row", "fila"), text!("rows", "filas"))),
        ]
    };
    page.table("lr", tabs.iter().map(row));
    page.heading(text!("To play with your changes to it", "Para jugar con los cambios que le hagas"));
    let words = shlex::try_join(["liza", "new", "tuned", "--from", name, "--table", &out]).unwrap_or_default();
    page.line(format!("  {words}"));
    Ok(Status::Done)
}

/// The file may be a workbook that has been edited, so it is not replaced unasked.
fn destination(out: &str, force: bool) -> Result<Destination, Error> {
    if !Path::new(out).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xlsx")) {
        return Err(Error::new(text!(
            "a workbook's name ends in `.xlsx`, and `{out}` does not",
            "el nombre de un libro termina en `.xlsx`, y `{out}` no"
        )));
    }
    if !force && std::fs::symlink_metadata(out).is_ok() {
        return Err(Error::with_help(
            text!("`{out}` is already there", "`{out}` ya existe"),
            text!("give --out another name, or add --force", "indica otro nombre en --out, o añade --force"),
        ));
    }
    Destination::new(out)
}

/// A workbook past these would not read back.
fn check_limits(tabs: &[Tab]) -> Result<(), Error> {
    let cells = tabs.iter().flat_map(|tab| &tab.rows).flatten().filter(|entry| **entry != Entry::Empty).count();
    let fits = |tab: &Tab| tab.rows.len() < MAX_ROWS && tab.rows[0].len() <= MAX_COLUMNS;
    if tabs.len() <= MAX_SHEETS && cells + tabs.len() <= MAX_CELLS && tabs.iter().all(fits) {
        return Ok(());
    }
    Err(Error::new(text!(
        "the workbook would be past the limit of {MAX_SHEETS} sheets, {MAX_ROWS} rows, {MAX_COLUMNS} columns or \
         {MAX_CELLS} filled cells",
        "el libro superaría el límite de {MAX_SHEETS} hojas, {MAX_ROWS} filas, {MAX_COLUMNS} columnas o \
         {MAX_CELLS} celdas con contenido"
    )))
}

fn workbook(tabs: &[Tab]) -> Result<Vec<u8>, XlsxError> {
    let (mut workbook, mut names) = (Workbook::new(), std::collections::HashSet::new());
    for (position, tab) in tabs.iter().enumerate() {
        let (sheet, name) = (workbook.add_worksheet(), tab.holds.to_string());
        // Excel does not tell names apart by their case. Where the name will not do, a title says what the sheet holds.
        let has_title = name.len() > MAX_NAME || !names.insert(name.to_lowercase());
        if has_title {
            sheet.set_name(format!("{name:.24} ({})", position + 1))?.write_string(0, 0, format!("[{name}]"))?;
        } else {
            sheet.set_name(name)?;
        }
        fill(sheet, u32::from(has_title), &tab.rows)?;
    }
    workbook.save_to_buffer()
}

/// Text is written as text, so that nothing in it can be a formula.
fn fill(sheet: &mut Worksheet, top: u32, rows: &[Vec<Entry>]) -> Result<(), XlsxError> {
    let (plain, bold) = (Format::new(), Format::new().set_bold());
    let share = Format::new().set_num_format("0.0##%");
    for (row, entries) in (top..).zip(rows) {
        for (column, entry) in (0..).zip(entries) {
            let format = if row == top || column == 0 { &bold } else { &plain };
            match entry {
                Entry::Empty => continue,
                Entry::Number(number) => sheet.write_number_with_format(row, column, *number, format),
                Entry::Share(number) => sheet.write_number_with_format(row, column, *number, &share),
                Entry::Bool(truth) => sheet.write_boolean(row, column, *truth),
                // Without the prefix, a spreadsheet would make a formula of it once the cell had been edited.
                Entry::Text(text) if text.starts_with(['=', '+', '-', '@']) => {
                    sheet.write_string_with_format(row, column, text, &format.clone().set_quote_prefix())
                }
                Entry::Text(text) => sheet.write_string_with_format(row, column, text, format),
            }?;
        }
    }
    sheet.set_freeze_panes(top + 1, 1)?.set_autofit_max_width(WIDEST_COLUMN).autofit();
    Ok(())
}
