//! `liza domsters`. Each subcommand has a function that defines it and one that runs it, and a row in [`COMMANDS`].

mod card;
mod collection;
mod fight;
mod fuse;
mod plan;
mod scan;
mod shop;
mod status;
mod team;
mod transfer;
mod venues;

use crate::command::arguments::{Given, Usage, in_order, whole};
use crate::command::page::Tone;
use crate::command::{Define, Page, Run, Status, play, print};
use crate::{Error, Language};
use clap::{Arg, ArgMatches, Command};
use liza_domsters::{Book, Fate, Player, Timestamp};
use liza_lang::{Diagnostic, Span, Text, text};
use serde::Serialize;
use std::path::PathBuf;
use std::sync::Arc;

/// In the order of `--help`.
const COMMANDS: &[(Define, Run)] = &[
    (scan::define, scan::run),
    (fight::define_explore, fight::explore),
    (fight::define, fight::run),
    (venues::define, venues::run),
    (collection::define, collection::run),
    (collection::define_card, collection::card),
    (team::define, team::run),
    (team::define_teach, team::teach),
    (team::define_rename, team::rename),
    (team::define_release, team::release),
    (fuse::define, fuse::run),
    (plan::define, plan::run),
    (shop::define, shop::run),
    (shop::define_missions, shop::missions),
    (transfer::define_export, transfer::export),
    (transfer::define_import, transfer::import),
];

pub(super) fn define(usage: Usage) -> Command {
    let about = text!(
        "Play DOMsters: scan web pages, then fight, capture and fuse their creatures",
        "Juega a DOMsters: escanea páginas web, y combate, captura y fusiona sus criaturas"
    );
    let examples = [
        ("domsters", text!("Your team, coins and bag", "Tu equipo, tus monedas y tu mochila")),
        (
            "domsters fight",
            text!("Fight a wild creature near your level", "Combate con una criatura salvaje de tu nivel"),
        ),
        ("domsters fuse 1 2", text!("Fuse two that you have", "Fusiona dos de las tuyas")),
    ];
    usage
        .command("domsters", about, &examples)
        .args([seed(usage), usage.json()])
        .subcommand_help_heading(text!("Commands", "Órdenes").get(usage.0).to_owned())
        .subcommand_value_name(text!("COMMAND", "ORDEN").get(usage.0).to_owned())
        // So that a misspelt one is matched against these, and not against `liza`'s own.
        .allow_external_subcommands(true)
        .subcommands(COMMANDS.iter().map(|(define, _)| in_order(define(usage))))
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let Some((name, inner)) = given.subcommand() else { return status::run(given, page) };
    if given.get_flag("json") || given.contains_id("seed") {
        return Err(Error::new(text!("write the options after `{name}`", "escribe las opciones después de `{name}`")));
    }
    let commands: Vec<_> = COMMANDS.iter().map(|(define, _)| define(Usage(page.language))).collect();
    let names = commands.iter().map(Command::get_name);
    match names.clone().position(|known| known == name) {
        Some(position) => COMMANDS[position].1(inner, page),
        None => Err(Error(Diagnostic::unknown(Span::default(), &text!("command", "la orden"), name, names).into())),
    }
}

fn variable(name: &str) -> Option<std::ffi::OsString> {
    std::env::var_os(name).filter(|value| !value.is_empty())
}

/// `LIZA_HOME`, or else Liza's folder in the platform's data folder.
pub(super) fn home() -> Result<PathBuf, Error> {
    variable("LIZA_HOME").map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("liza"))).ok_or_else(|| {
        Error::new(text!("there is no data folder: set LIZA_HOME", "no hay carpeta de datos: define LIZA_HOME"))
    })
}

/// The built-in ruleset, or the patch of it that `LIZA_DOMSTERS_RULES` names.
fn rules() -> Result<crate::Rules, Error> {
    crate::Rules::load(&variable("LIZA_DOMSTERS_RULES").unwrap_or("domsters".into()).to_string_lossy())
}

pub(super) fn book() -> Result<Book, Error> {
    book_in(None)
}

fn book_in(mode: Option<&str>) -> Result<Book, Error> {
    let rules = rules()?;
    Book::new(mode.map_or(Ok(rules.clone()), |mode| rules.in_mode(mode))?.0).map_err(Error)
}

fn open(given: &ArgMatches) -> Result<(Player, Arc<Book>), Error> {
    open_with(book()?, given)
}

fn open_with(book: Book, given: &ArgMatches) -> Result<(Player, Arc<Book>), Error> {
    let (book, mut fate) = (Arc::new(book), Fate::default());
    if let Ok(Some(&seed)) = given.try_get_one::<u64>("seed") {
        fate.seed = Box::new(move || seed);
    }
    Ok((player(book.clone(), fate)?, book))
}

/// The same rules and collection, for `liza serve`.
pub(super) fn served() -> liza_server::Domsters {
    liza_server::Domsters::new(
        |mode| book_in(mode).map_err(|error| error.0),
        |book| player(book, Fate::default()).map_err(|error| error.0),
    )
}

fn player(book: Arc<Book>, mut fate: Fate) -> Result<Player, Error> {
    if let Some(typed) = variable("LIZA_NOW") {
        let typed = typed.to_string_lossy();
        let now: Timestamp = typed.parse().map_err(|_| {
            Error::new(text!(
                "LIZA_NOW must be a time such as 2030-01-31T23:59:00Z, not `{typed}`",
                "LIZA_NOW debe ser una hora como 2030-01-31T23:59:00Z, no `{typed}`"
            ))
        })?;
        fate.now = Box::new(move || now);
    }
    Player::open(&home()?, book, fate).map_err(Error)
}

fn seed(usage: Usage) -> Arg {
    let help = text!(
        "Picks a fight's dice, and a new player's (default: fresh ones)",
        "Elige los dados de un combate y los de un jugador nuevo (por defecto, al azar)"
    );
    usage.option("seed", Text::same("N"), help).value_parser(whole::<u64>)
}

fn creature(usage: Usage) -> Arg {
    let help = text!("A creature's number or name", "El número o el nombre de una criatura");
    usage.positional("creature", text!("CREATURE", "CRIATURA"), help)
}

fn yes(usage: Usage) -> Arg {
    usage.flag("yes", text!("Do not ask first", "No pregunta antes")).short('y')
}

/// The ids of the creatures that an argument names.
fn named(player: &mut Player, given: &ArgMatches, id: &str) -> Result<Vec<u32>, Error> {
    given.words(id).map(|typed| player.find(typed).map_err(Error)).collect()
}

/// Prints `result` as JSON if that is asked for, and otherwise as `show` does.
fn answer<T: Serialize>(
    given: &ArgMatches,
    page: &mut Page,
    result: Result<T, liza_rules::Error>,
    show: impl FnOnce(&mut Page, &T),
) -> Result<Status, Error> {
    let result = result.map_err(Error)?;
    if given.get_flag("json") {
        page.json(&result);
    } else {
        show(page, &result);
    }
    Ok(Status::Done)
}

/// What to type next.
fn hint(page: &mut Page, words: Text) {
    page.gap();
    page.paragraph(0, 0, Tone::Faint.of(words));
}

/// Prints the page so far, and reads a line.
fn ask(page: &mut Page, question: Text) -> Result<String, Error> {
    page.gap();
    print(&std::mem::replace(page, Page::new(page.language)))?;
    Ok(play::ask(page.language, question).unwrap_or_default())
}

/// Anything but a yes is a no, the end of the input too.
fn agrees(page: &mut Page, question: Text) -> Result<bool, Error> {
    let choices = if page.language == Language::Spanish { "[s/N]" } else { "[y/N]" };
    let reply = ask(page, text!("{it} {choices}", "{it} {choices}", it = question))?;
    Ok(["y", "yes", "s", "si"].contains(&liza_rules::fold(&reply).as_str()))
}
