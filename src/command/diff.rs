//! `liza diff`: what a patch changed, and which matchups it moved.

mod changes;
mod shifts;

use super::arguments::{Given, Usage, fraction};
use super::document::Output;
use super::matrix::{begin, faults, list};
use super::page::Words;
use super::{Page, Status, question};
use crate::Error;
use crate::files::library;
use clap::{ArgAction, ArgMatches, Command, ValueHint};
use liza_lab::balance::{Diff, MATRIX_FIGHTS};
use liza_lang::{Text, text};

pub(super) fn define(usage: Usage) -> Command {
    let about = text!(
        "Compare two versions of a ruleset: what changed, and which matchups moved",
        "Compara dos versiones de un reglamento: qué cambió y qué enfrentamientos se movieron"
    );
    let examples = [
        (
            "diff gen5 gen5 --with ability.ember.power=60",
            text!("What would this buff move?", "¿Qué movería esta mejora?"),
        ),
        (
            "diff gen5 gen5 --fail-over 5%",
            text!(
                "With your own two folders, a gate for continuous integration",
                "Con tus dos carpetas, un control para la integración continua"
            ),
        ),
    ];
    let rules = |id, value, help| usage.positional(id, value, help).value_hint(ValueHint::DirPath);
    let fights = text!(
        "Fights of each matchup under each ruleset (default {MATRIX_FIGHTS})",
        "Combates de cada enfrentamiento con cada reglamento ({MATRIX_FIGHTS} por defecto)"
    );
    let limit = text!(
        "Exit with 1 if a matchup surely moves by more than this, such as 0.05 or 5%",
        "Sale con 1 si un enfrentamiento se mueve con certeza más que esto, como 0.05 o 5%"
    );
    let with = text!("As --set, in the second ruleset alone", "Como --set, pero solo en el segundo reglamento");
    let mode = text!("The mode in which presets duel", "El modo en que se enfrentan las plantillas");
    let command = usage.command("diff", about, &examples).args([
        rules(
            "before",
            text!("BEFORE", "ANTES"),
            text!("A built-in ruleset or a folder", "Un reglamento incluido o una carpeta"),
        ),
        rules("after", text!("AFTER", "DESPUÉS"), text!("The same, with the patch", "Lo mismo, con el parche")),
        usage.option("fail-over", Text::same("X"), limit).value_parser(fraction),
        usage.option("with", text!("PATH=VALUE", "RUTA=VALOR"), with).action(ArgAction::Append),
        usage.option("mode", text!("MODE", "MODO"), mode),
        usage.names("scenario", text!("Only these scenarios", "Solo estos escenarios")),
    ]);
    command
        .args(usage.presets())
        .args(usage.playing(fights))
        .mut_arg("set", |it| usage.on_presets(it))
        .args(usage.outputs())
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (before, after) = (given.rules_named(given.word("before"))?, given.rules_named(given.word("after"))?);
    let output = Output::new(given)?;
    let [presets, scenarios, without, set, with] =
        ["preset", "scenario", "without", "set", "with"].map(|id| list(given, id));
    let (fail_over, fights) = (given.get_one("fail-over").copied(), given.get_one("fights").copied());
    let diff = Diff { presets, scenarios, without, set, with, fail_over, fights, seed: Some(given.seed()) };
    let patch = question::ask(given, page, |setup| diff.answer(&before.0, &after.0, &library(), setup))?;

    let mut document = begin(Words::from(given.word("before")) + " → " + given.word("after"), &patch.run, given);
    shifts::verdicts(&mut document, &patch);
    changes::describe(&mut document, &patch.changes);
    shifts::describe(&mut document, &patch);
    faults(&mut document, &patch.run);
    output.deliver(page, &patch, &document)?;
    Ok(match question::status(patch.run.stopped, patch.run.faults) {
        Status::Done if patch.gate.is_some_and(|gate| !gate.passed) => Status::Failed,
        status => status,
    })
}
