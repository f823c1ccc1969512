//! `liza show`: one thing's card.

use super::arguments::{Given, Usage};
use super::{Page, Status, view};
use crate::Error;
use crate::files::library;
use clap::{ArgAction, ArgMatches, Command};
use liza_lab::catalog::Catalog;
use liza_lang::text;

pub(super) fn define(usage: Usage) -> Command {
    let about = text!(
        "Show a preset, an ability, a scenario or anything else in a ruleset",
        "Muestra una plantilla, una habilidad, un escenario o cualquier otra cosa de un reglamento"
    );
    let examples = [
        (
            "show gen5 ninetales",
            text!("A preset, with its stats worked out", "Una plantilla, con sus atributos calculados"),
        ),
        ("show gen5 hoja afilada", text!("By either name", "Por cualquiera de sus nombres")),
        ("show gen5 status.burn", text!("Only of one kind", "Solo de una clase")),
    ];
    let help = text!(
        "An id, or an English or Spanish name; case and accents do not matter",
        "Un id, o un nombre en inglés o en español; no importan las mayúsculas ni los acentos"
    );
    let name = usage.positional("name", text!("NAME", "NOMBRE"), help).num_args(1..).action(ArgAction::Append);
    usage.command("show", about, &examples).args([usage.rules(), name, usage.mode(), usage.json()])
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let catalog = Catalog { library: &library(), rules: &given.rules()?.0, language: page.language };
    let cards = catalog.show(&given.words("name").collect::<Vec<_>>().join(" ")).map_err(Error)?;
    if given.get_flag("json") {
        page.json(&cards);
    } else {
        cards.iter().for_each(|card| view::card(page, card));
    }
    Ok(Status::Done)
}
