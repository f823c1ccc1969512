//! `liza schema`: JSON Schemas of the file formats, for TOML editors.

mod cards;
mod fights;
mod folder;
mod rules;
mod shapes;

pub(super) use folder::install;

use super::arguments::{Expected, Given, Usage};
use super::page::Tone;
use super::{Page, Status};
use crate::{Error, Language};
use clap::{ArgMatches, Command, ValueHint};
use liza_lang::text;
use serde_json::Value;
use std::path::Path;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Rules,
    Scenario,
    Tests,
}

impl Format {
    const ALL: [Self; 3] = [Self::Rules, Self::Scenario, Self::Tests];

    fn id(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn schema(self, language: Language) -> Value {
        let (title, file) = match self {
            Self::Rules => (text!("Liza rules", "Reglas de Liza"), rules::file()),
            Self::Scenario => (text!("Liza scenario", "Escenario de Liza"), fights::scenario_file()),
            Self::Tests => (text!("Liza tests", "Pruebas de Liza"), fights::tests_file()),
        };
        shapes::finish(title.get(language), file, &cards::definitions(), language)
    }
}

pub(super) fn define(usage: Usage) -> Command {
    let about = text!(
        "Set up a ruleset so that a TOML editor completes, explains and checks its keys",
        "Prepara un reglamento para que un editor de TOML complete, explique y revise sus claves"
    );
    let examples = [
        ("schema my-game", text!("For Even Better TOML, Taplo and Tombi", "Para Even Better TOML, Taplo y Tombi")),
        (
            "schema --print scenario",
            text!("One JSON Schema, for another tool", "Un JSON Schema, para otra herramienta"),
        ),
    ];
    let folder =
        text!("The ruleset's folder (default: this one)", "La carpeta del reglamento (por defecto, la actual)");
    let print = text!(
        "Only print the schema of `rules`, `scenario` or `tests`",
        "Solo muestra el esquema de `rules`, `scenario` o `tests`"
    );
    let format = |typed: &str| {
        let found = Format::ALL.into_iter().find(|format| format.id().eq_ignore_ascii_case(typed));
        found.ok_or_else(|| Expected(text!("`rules`, `scenario` or `tests`", "`rules`, `scenario` o `tests`")))
    };
    usage.command("schema", about, &examples).args([
        usage.positional("folder", text!("FOLDER", "CARPETA"), folder).required(false).value_hint(ValueHint::DirPath),
        usage.option("print", text!("KIND", "CLASE"), print).value_parser(format).conflicts_with("folder"),
    ])
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    if let Some(format) = given.get_one::<Format>("print") {
        page.json(&format.schema(page.language));
        return Ok(Status::Done);
    }
    let folder = given.words("folder").next().unwrap_or(".");
    let written = install(Path::new(folder), page.language)?;
    page.line(
        Tone::Good.of("✓ ")
            + text!(
                "`{folder}` is ready for an editor with Even Better TOML, Taplo or Tombi",
                "`{folder}` queda listo para un editor con Even Better TOML, Taplo o Tombi"
            ),
    );
    if !written.is_empty() {
        page.table("lw", written.into_iter().map(|(file, what)| vec![file.into(), Tone::Faint.of(what)]));
    }
    Ok(Status::Done)
}
