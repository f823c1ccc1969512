//! `liza domsters team`, `teach`, `rename` and `release`.

use super::{agrees, answer, card, creature, named, open, yes};
use crate::Error;
use crate::command::arguments::{Given, Usage};
use crate::command::{Page, Status};
use clap::{ArgMatches, Command};
use liza_lang::{Text, text};

pub(super) fn define(usage: Usage) -> Command {
    let about =
        text!("Show or choose your lead, and its ally for 2v2", "Muestra o elige tu líder, y su aliado para 2v2");
    let examples =
        [("domsters team 3 1", text!("#3 leads, and #1 joins it in 2v2", "La #3 lidera, y la #1 la acompaña en 2v2"))];
    let friends = text!(
        "How you fight friends; 2v2 needs both to choose it",
        "Cómo combates con amigos; 2v2 exige que ambos lo elijan"
    );
    usage.command("team", about, &examples).args([
        creature(usage).num_args(1..=2).required(false),
        usage.option("friends", Text::same("1v1|2v2"), friends).value_parser(["1v1", "2v2"]).hide_possible_values(true),
        usage.json(),
    ])
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (mut player, book) = open(given)?;
    if let [lead, ally @ ..] = &named(&mut player, given, "creature")?[..] {
        player.set_team(*lead, ally.first().copied()).map_err(Error)?;
    }
    given.words("friends").try_for_each(|mode| player.set_pairs(mode == "2v2")).map_err(Error)?;
    let status = player.status().map_err(Error)?;
    answer(given, page, Ok(&status.team), |page, team| {
        let mode = if status.pairs { "2v2" } else { "1v1" };
        card::list_kept(&book, team, page);
        super::hint(page, text!("Against friends: {mode}", "Contra amigos: {mode}"));
    })
}

pub(super) fn define_teach(usage: Usage) -> Command {
    let about =
        text!("Teach a Scroll's perk into the fourth slot", "Enseña el perk de un pergamino en el cuarto hueco");
    let examples = [("domsters teach 1 autosave", text!("After `shop autosave`", "Tras `shop autosave`"))];
    usage.command("teach", about, &examples).args([
        creature(usage),
        usage.positional("perk", Text::same("PERK"), text!("The Scroll's perk", "El perk del pergamino")).num_args(1..),
        usage.flag("replace", text!("Forget the perk that is in the slot", "Olvida el perk que haya en el hueco")),
        usage.json(),
    ])
}

pub(super) fn teach(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (mut player, book) = open(given)?;
    let id = player.find(given.word("creature")).map_err(Error)?;
    let taught = player.teach(id, &given.phrase("perk"), given.get_flag("replace"));
    answer(given, page, taught, |page, taught| card::show(&book, taught, page))
}

pub(super) fn define_rename(usage: Usage) -> Command {
    let examples = [("domsters rename 1 Pixel", text!("Call #1 Pixel", "Llama Pixel a la #1"))];
    let name =
        usage.positional("name", text!("NAME", "NOMBRE"), text!("Its new name", "Su nuevo nombre")).num_args(1..);
    usage.command("rename", text!("Name a creature", "Pon nombre a una criatura"), &examples).args([
        creature(usage),
        name,
        usage.json(),
    ])
}

pub(super) fn rename(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (mut player, book) = open(given)?;
    let renamed = player.find(given.word("creature")).and_then(|id| player.rename(id, &given.phrase("name")));
    answer(given, page, renamed, |page, renamed| page.line(card::headline(&book, renamed)))
}

pub(super) fn define_release(usage: Usage) -> Command {
    let examples = [("domsters release 4", text!("Say goodbye to #4", "Despídete de la #4"))];
    let about = text!("Let a creature go for good", "Libera una criatura para siempre");
    usage.command("release", about, &examples).args([creature(usage), yes(usage), usage.json().requires("yes")])
}

pub(super) fn release(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (mut player, book) = open(given)?;
    let id = player.find(given.word("creature")).map_err(Error)?;
    if !given.get_flag("yes") {
        page.line(card::headline(&book, &player.card(id).map_err(Error)?));
        if !agrees(page, text!("Release it for good?", "¿Liberarla para siempre?"))? {
            page.line(text!("It stays with you.", "Se queda contigo."));
            return Ok(Status::Done);
        }
    }
    answer(given, page, player.release(id), |page, gone| {
        page.line(card::name(gone) + text!(" is free.", " ya es libre."))
    })
}
