//! `liza new`: a working ruleset to edit.

mod folder;
mod game;
mod patch;
mod plan;
mod roles;
mod sheet;
mod summary;
mod table;
mod template;

use super::arguments::{Expected, Given, Usage};
use super::{Page, Status};
use crate::{Error, Rules};
use clap::{ArgMatches, Command, ValueHint};
use folder::Folder;
use liza_lang::text;
use sheet::Sheet;
use table::Table;

pub(super) fn define(usage: Usage) -> Command {
    let about = text!("Start your own game, or a patch on one", "Empieza tu propio juego, o un parche de otro");
    let examples = [
        ("new mygame", text!("A small game to make your own", "Un juego pequeño para hacerlo tuyo")),
        (
            "new mygame --table units.xlsx",
            text!("With the units of your spreadsheet", "Con las unidades de tu hoja de cálculo"),
        ),
        ("new tuned --from gen5", text!("A balance patch", "Un parche de equilibrio")),
    ];
    let folder = text!("A new folder, or one with no .toml files", "Una carpeta nueva, o una sin archivos .toml");
    let from = text!(
        "Start a patch on this built-in ruleset or folder",
        "Empieza un parche de este reglamento incluido o carpeta"
    );
    let table = text!(
        "A .xlsx or .csv file with a unit in each row; with --from, also what `liza export` wrote",
        "Un archivo .xlsx o .csv con una unidad por fila; con --from, también el que escribe `liza export`"
    );
    let sheet = text!(
        "The workbook's sheet (default: the one that looks like units)",
        "La hoja del libro (por defecto, la que parece de unidades)"
    );
    let decimal = text!(
        "`.` or `,`: the table's decimal mark, for numbers such as 1,500",
        "`.` o `,`: el signo decimal de la tabla, para números como 1.500"
    );
    let mark = |typed: &str| {
        typed
            .parse()
            .ok()
            .filter(|mark: &char| matches!(mark, '.' | ','))
            .ok_or_else(|| Expected(text!("`.` or `,`", "`.` o `,`")))
    };
    usage.command("new", about, &examples).args([
        usage.positional("folder", text!("FOLDER", "CARPETA"), folder).value_hint(ValueHint::DirPath),
        usage.option("from", text!("RULES", "REGLAS"), from).value_hint(ValueHint::DirPath),
        usage.option("table", text!("FILE", "ARCHIVO"), table).value_hint(ValueHint::FilePath),
        usage.option("sheet", text!("NAME", "NOMBRE"), sheet).requires("table"),
        usage.option("decimal", text!("MARK", "SIGNO"), decimal).value_parser(mark).requires("table"),
        usage.json(),
    ])
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (from, language) = (given.words("from").next(), page.language);
    let parent = from.map(Rules::load).transpose()?;
    let table = given.words("table").next().map(|typed| Table::open(typed, given)).transpose()?;
    let is_stat = |header: &str| parent.as_ref().is_some_and(|rules| rules.0.preset_column(header).is_some());
    let of_units = table.as_ref().filter(|table| parent.is_none() || !table.describes_itself());
    let sheet = of_units.map(|table| Sheet::find(&table.grids, &table.typed, table.decimal, is_stat)).transpose()?;
    let plan = sheet
        .as_ref()
        .map(|sheet| parent.as_ref().map_or_else(|| plan::fresh(sheet), |rules| plan::onto(sheet, &rules.0)));
    let units = sheet.as_ref().zip(plan.as_deref());

    let mut folder = Folder::open(given.word("folder"))?;
    let placed = table.as_ref().map(|table| table.place(&mut folder)).transpose()?;
    let table = table.as_ref().zip(placed.as_deref());
    let declaration = table.map(|(table, name)| table.declaration(name, units, language));
    let files = match (&parent, units, declaration) {
        (Some(parent), _, declaration) => {
            let mut files = patch::files(parent, &folder.path, declaration.is_some(), language)?;
            files.extend(declaration.map(|text| ("spreadsheet.toml", text)));
            files
        }
        (None, Some((sheet, plan)), Some(declaration)) => {
            game::from_sheet(&folder.name(), sheet, plan, declaration, language)
        }
        (None, ..) => game::starter(&folder.name(), language),
    };
    files.iter().try_for_each(|(name, text)| folder.write(name, text.as_bytes()))?;
    let name = as_ruleset(given.word("folder"));
    check(&name)
        .map_err(|Error(cause)| Error(table.iter().fold(cause, |cause, (it, _)| cause.in_original(&it.typed))))?;
    folder.keep();
    super::schema::install(given.word("folder").as_ref(), language)?;

    let files = files.iter().map(|(name, _)| *name).collect();
    let summary = summary::Summary { folder: &name, parent: from, files, table, units };
    if given.get_flag("json") {
        page.json(&summary.json());
    } else {
        summary.print(page);
    }
    Ok(Status::Done)
}

/// A built-in name would win over the folder, and a `-` would begin an option.
fn as_ruleset(folder: &str) -> String {
    let folder = Some(folder.trim_end_matches('/')).filter(|it| !it.is_empty()).unwrap_or(folder);
    let is_taken = folder.starts_with('-') || Rules::built_in().iter().any(|name| name.eq_ignore_ascii_case(folder));
    format!("{}{folder}", if is_taken { "./" } else { "" })
}

/// Only a game that loads and can be played is left behind.
fn check(name: &str) -> Result<(), Error> {
    let rules = Rules::load(name)?;
    crate::files::library().every_mode(&rules.0).map_err(Error)?;
    rules.scenario_names().filter(|name| *name == "duel").try_for_each(|name| rules.scenario(name)?.check())
}
