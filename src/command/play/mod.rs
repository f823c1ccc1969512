//! `liza play`: a person makes one side's choices.

mod input;
mod order;
mod screen;
mod talk;

pub(super) use input::{ask, next_line};
pub(super) use talk::converse;

use super::arguments::{Given, Usage, whole};
use super::{Page, Status};
use crate::{Error, Replay};
use clap::{Arg, ArgMatches, Command, ValueHint};
use liza_lab::play::Game;
use liza_lab::study::find_side;
use liza_lang::{Text, text};

pub(super) fn define(usage: Usage) -> Command {
    let about = text!("Play a side of a fight in the terminal", "Juega un bando de un combate en la terminal");
    let examples = [
        (
            "play domsters/wild",
            text!("Weaken a wild creature and capture it", "Debilita y captura una criatura salvaje"),
        ),
        (
            "play gen5/reference --side B --hint --seed 7",
            text!("With each move's chance of winning", "Con la probabilidad de ganar de cada movimiento"),
        ),
    ];
    let side = text!("The side to play (default: the first)", "El bando que juegas (por defecto, el primero)");
    let seed = text!("Picks the dice (default 1)", "Elige los dados (1 por defecto)");
    let save = text!("Save the fight as a replay", "Guarda el combate como repetición");
    usage.command("play", about, &examples).arg(usage.scenario()).args(manners(usage)).args([
        usage.option("side", text!("SIDE", "BANDO"), side),
        usage.option("seed", Text::same("N"), seed).value_parser(whole::<u64>),
        usage.set(),
        usage.option("save", text!("FILE", "ARCHIVO"), save).value_hint(ValueHint::FilePath),
        usage.json(),
    ])
}

/// What [`converse`] reads.
pub(super) fn manners(usage: Usage) -> [Arg; 3] {
    [
        usage.flag(
            "hint",
            text!(
                "Always show each action's chance of winning",
                "Muestra siempre la probabilidad de ganar de cada acción"
            ),
        ),
        usage.flag(
            "wait",
            text!(
                "Let the bars fill in real time; Enter skips the wait",
                "Deja que las barras se llenen en tiempo real; Intro salta la espera"
            ),
        ),
        usage.flag("auto", text!("Let the policies make every choice", "Deja que las tácticas elijan siempre")),
    ]
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let save = super::replay::save_to(given)?;
    let scenario = given.scenario()?.0;
    let side = find_side(&scenario, given.words("side").next()).map_err(Error)?;
    let players: Vec<_> = (0..).zip(scenario.units()).filter(|(_, (of, _))| *of == side).map(|(at, _)| at).collect();
    let mut game = Game::start(&scenario, given.seed(), &players).map_err(Error)?;
    if !game.has_decisions() {
        let name = given.word("scenario");
        return Err(Error::with_help(
            text!(
                "this side has no choices to make: under these rules it fights by itself",
                "este bando no tiene nada que elegir: con estas reglas lucha solo"
            ),
            text!("watch it with `liza replay {name}`", "míralo con `liza replay {name}`"),
        ));
    }
    if !given.get_flag("json") {
        super::view::line_up(page, &game.replay());
    }
    converse(&mut game, given, page)?;
    let replay = Replay(game.replay());
    save.into_iter().try_for_each(|file| replay.save(file))?;
    if given.get_flag("json") {
        page.json(&replay.0);
    }
    Ok(if replay.is_fault() { Status::Failed } else { Status::Done })
}
