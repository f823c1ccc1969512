//! `liza list`: what there is.

use super::arguments::{Given, Usage};
use super::page::{Tone, Words};
use super::{Page, Status};
use crate::files::library;
use crate::{Error, Rules};
use clap::{ArgMatches, Command};
use liza_lab::catalog::{Catalog, Item, Shelf};
use liza_lang::text;

pub(super) fn define(usage: Usage) -> Command {
    let about =
        text!("List the built-in games, or what one holds", "Enumera los juegos incluidos, o lo que contiene uno");
    let examples = [
        ("list", text!("The built-in games", "Los juegos incluidos")),
        ("list gen5", text!("Everything in one", "Todo lo de uno")),
        ("list gen5 abilities", text!("One kind, with names", "Una clase, con sus nombres")),
    ];
    let kinds = text!(
        "scenarios, presets, abilities, equipment, statuses, stats, options, rules, tables, tallies, policies, modes, \
         slots, functions, or the name of a slot group",
        "escenarios, plantillas, habilidades, equipo, estados, atributos, opciones, reglas, tablas, recuentos, \
         tácticas, modos, huecos, funciones, o el nombre de un grupo de huecos"
    );
    usage.command("list", about, &examples).args([
        usage.rules().required(false),
        usage.positional("kind", text!("KIND", "CLASE"), kinds).required(false),
        usage.mode().requires("rules"),
        usage.json(),
    ])
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let as_json = given.get_flag("json");
    if !given.contains_id("rules") {
        return games(page, as_json).map(|()| Status::Done);
    }
    let (library, rules) = (library(), given.rules()?.0);
    let catalog = Catalog { library: &library, rules: &rules, language: page.language };
    let kind = given.words("kind").next().map(|kind| catalog.shelf(kind)).transpose().map_err(Error)?;
    let shelves = kind.map_or_else(|| Shelf::all().collect(), |shelf| vec![shelf]);
    let lists = shelves.iter().map(|shelf| catalog.list(*shelf)).collect::<Result<Vec<_>, _>>().map_err(Error)?;
    let name = given.word("rules").trim_end_matches('/');
    let typed = |item: &Item| if item.kind == "scenario" { format!("{name}/{}", item.id) } else { item.id.clone() };
    if as_json {
        page.json(&lists.concat());
    } else if let Some(shelf) = kind {
        page.heading(Words::from(shelf.title(&rules)) + " (" + lists[0].len().to_string() + ")");
        page.table("llw", lists[0].iter().map(|item| row(typed(item), item)));
    } else {
        page.heading(&rules.game.about.name);
        rules.game.about.description.iter().for_each(|description| page.paragraph(0, 0, description));
        for (shelf, items) in shelves.iter().zip(&lists).filter(|(_, items)| !items.is_empty()) {
            page.heading(shelf.title(&rules));
            page.paragraph(1, 0, Words::join(items.iter().map(typed), ", "));
        }
        page.gap();
        page.line(Tone::Faint.of(text!("For more: liza show {name} NAME", "Para saber más: liza show {name} NOMBRE")));
    }
    Ok(Status::Done)
}

fn row(id: String, item: &Item) -> Vec<Words> {
    vec![id.into(), Tone::Strong.of(&item.name), item.description.clone().unwrap_or_default().into()]
}

fn games(page: &mut Page, as_json: bool) -> Result<(), Error> {
    let item = |id: String| Ok(Item::new("rules", &Rules::load(&id)?.0.game.about, page.language));
    let games = Rules::built_in().into_iter().map(item).collect::<Result<Vec<_>, Error>>()?;
    if as_json {
        page.json(&games);
    } else {
        page.table("llw", games.iter().map(|game| row(game.id.clone(), game)));
        page.gap();
        page.line(Tone::Faint.of(text!("For more: liza list RULES", "Para saber más: liza list REGLAS")));
    }
    Ok(())
}
