//! `liza show`: one thing's card.

use super::arguments::{Given, Usage, names_rules};
use super::{Page, Status, view};
use crate::files::library;
use crate::{Error, Language};
use clap::{ArgAction, ArgMatches, Command, ValueHint};
use liza_lab::catalog::{Card, Catalog};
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
        (
            "show gen5/reference venusaur --set unit.venusaur.hp=200",
            text!("A unit of any scenario, as it goes into the fight", "Una unidad de un escenario, tal como combate"),
        ),
    ];
    let help = text!(
        "An id, or an English or Spanish name; case and accents do not matter",
        "Un id, o un nombre en inglés o en español; no importan las mayúsculas ni los acentos"
    );
    let name = usage.positional("name", text!("NAME", "NOMBRE"), help).num_args(1..).action(ArgAction::Append);
    let place = text!(
        "A ruleset; or a scenario, to see all of its units or the one that is named",
        "Un reglamento; o un escenario, para ver todas sus unidades o la que se nombre"
    );
    usage.command("show", about, &examples).args([
        usage.positional("scenario", text!("RULES|SCENARIO", "REGLAS|ESCENARIO"), place).value_hint(ValueHint::AnyPath),
        name.required(false),
        usage.mode(),
        usage.set(),
        usage.json(),
    ])
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let name = given.contains_id("name").then(|| given.phrase("name"));
    let show = if names_rules(given.word("scenario")) { in_rules } else { in_scenario };
    let cards = show(given, name.as_deref(), page.language)?;
    if given.get_flag("json") {
        page.json(&cards);
    } else {
        cards.iter().for_each(|card| view::card(page, card));
    }
    Ok(Status::Done)
}

fn in_rules(given: &ArgMatches, name: Option<&str>, language: Language) -> Result<Vec<Card>, Error> {
    let place = given.word("scenario");
    let rules = given.rules_named(place)?.0;
    let Some(name) = name else {
        return Err(Error::with_help(
            text!("missing `<NAME>`", "falta `<NOMBRE>`"),
            text!("`liza list {place}` says what there is", "`liza list {place}` dice qué hay"),
        ));
    };
    if given.contains_id("set") {
        return Err(Error::with_help(
            text!("`--set` changes a scenario, not a ruleset", "`--set` cambia un escenario, no un reglamento"),
            text!("write `liza show SCENARIO --set ...`", "escribe `liza show ESCENARIO --set ...`"),
        ));
    }
    Catalog { library: &library(), rules: &rules, language }.show(name).map_err(Error)
}

fn in_scenario(given: &ArgMatches, unit: Option<&str>, language: Language) -> Result<Vec<Card>, Error> {
    if given.contains_id("mode") {
        return Err(Error::new(text!(
            "a scenario names its own mode, so `--mode` cannot change it",
            "un escenario indica su propio modo, así que `--mode` no puede cambiarlo"
        )));
    }
    let scenario = given.scenario()?.0;
    let catalog = Catalog { library: &library(), rules: &scenario.rules, language };
    Ok(vec![catalog.scenario(&scenario, unit).map_err(Error)?])
}
