//! `liza replay`: one fight, event by event.

use super::arguments::{Given, Usage, names_replay, whole};
use super::{Page, Status, view};
use crate::files::library;
use crate::{Error, Replay};
use clap::{ArgMatches, Command, ValueHint};
use liza_lab::live::Recorded;
use liza_lab::{Batch, MAX_FIGHTS};
use liza_lang::{Text, text};

pub(super) fn define(usage: Usage) -> Command {
    let about = text!("Show one fight, event by event", "Muestra un combate, suceso a suceso");
    let examples = [
        (
            "replay gen5/reference --fight 3",
            text!("Fight 3 of those that `sim` plays", "El combate 3 de los que juega `sim`"),
        ),
        (
            "replay gen5/reference --explain",
            text!("Check each hit against the game", "Comprobar cada golpe con el juego"),
        ),
        (
            "replay gen5/reference --save duel.json",
            text!("Keep it, or send it to a friend", "Guardarlo, o enviarlo a alguien"),
        ),
        ("replay duel.json --table", text!("Open it again, one row a cast", "Volver a abrirlo, con una fila por uso")),
    ];
    let scenario = text!(
        "A scenario file, RULES/NAME, or a saved replay (.json)",
        "Un archivo de escenario, REGLAS/NOMBRE o una repetición guardada (.json)"
    );
    let fight =
        text!("Which fight of the batch, from 0 (default 0)", "Qué combate de la tanda, desde 0 (0 por defecto)");
    let explain = text!("Show every roll and named factor", "Muestra cada tirada y cada factor con nombre");
    let table = text!("One row for each cast instead", "Una fila por cada uso de una habilidad");
    let board = text!("Draw the board as the fight goes on", "Dibuja el tablero según avanza el combate");
    let save = text!("Also save it, to open without its rules", "Además lo guarda, para abrirlo sin sus reglas");
    let rerun = text!(
        "Play a fight saved from a lobby again, from its seed and orders, and fail if it differs",
        "Vuelve a jugar un combate guardado desde una sala, con su semilla y sus órdenes, y falla si cambia"
    );
    let fights = text!("The size of the batch that the fight is in", "El tamaño de la tanda a la que pertenece");
    usage
        .command("replay", about, &examples)
        .args([
            usage.scenario().help(scenario.get(usage.0).to_string()),
            usage.option("fight", Text::same("I"), fight).value_parser(whole::<u64>),
            usage.flag("explain", explain),
            usage.flag("table", table).conflicts_with_all(["explain", "json"]),
            usage.flag("board", board).conflicts_with_all(["table", "json"]),
            usage.option("save", text!("FILE", "ARCHIVO"), save).value_hint(ValueHint::FilePath),
            usage.option("rerun", text!("RULES", "REGLAS"), rerun).value_hint(ValueHint::DirPath),
        ])
        .args(usage.playing(fights))
        .arg(usage.json())
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let save = save_to(given)?;
    let mut replay = if names_replay(given.word("scenario")) { open(given)? } else { play(given)? };
    let mut has_changed = false;
    if let Some(rules) = given.words("rerun").next() {
        let again = rerun(given.word("scenario"), &replay, rules)?;
        has_changed = std::mem::replace(&mut replay, again) != replay;
    }
    if given.get_flag("board") && replay.0.board.is_none() {
        return Err(Error::new(text!("this fight has no board to draw", "este combate no tiene tablero que dibujar")));
    }
    save.into_iter().try_for_each(|file| replay.save(file))?;
    if given.get_flag("json") {
        page.json(&replay.0);
    } else {
        if !given.get_flag("explain") {
            view::drop_details(&mut replay.0);
        }
        let events = if given.get_flag("board") { view::events_on_board } else { view::events };
        view::replay(page, &replay.0, if given.get_flag("table") { view::casts } else { events });
    }
    if has_changed {
        page.warn(text!(
            "played again, this is not the fight that was saved",
            "al volver a jugarlo, no es el combate que se guardó"
        ));
    }
    Ok(if replay.is_fault() || has_changed { Status::Failed } else { Status::Done })
}

fn rerun(file: &str, saved: &Replay, rules: &str) -> Result<Replay, Error> {
    if !names_replay(file) {
        return Err(Error::new(text!(
            "`--rerun` takes a replay saved from a lobby, not a scenario",
            "`--rerun` es para una repetición guardada desde una sala, no para un escenario"
        )));
    }
    let (bytes, name) = crate::replay::read(file.as_ref())?;
    let again = Recorded::read(&bytes, &name).and_then(|it| it.rerun(&library(), rules, &saved.0.scenario.id));
    again.map(Replay).map_err(Error)
}

pub(super) fn save_to(given: &ArgMatches) -> Result<Option<&str>, Error> {
    let save = given.words("save").next();
    if let Some(file) = save.filter(|file| !names_replay(file)) {
        return Err(Error::with_help(
            text!("a saved replay's name must end in `.json`", "el nombre de una repetición debe acabar en `.json`"),
            text!("write `--save {file}.json`", "escribe `--save {file}.json`"),
        ));
    }
    Ok(save)
}

fn play(given: &ArgMatches) -> Result<Replay, Error> {
    let (scenario, seed, fight) = (given.scenario()?, given.seed(), given.get_one("fight").copied().unwrap_or(0));
    let fights = given.get_one("fights").copied().unwrap_or(MAX_FIGHTS);
    Batch { threads: given.get_one("threads").copied(), ..Batch::new(fights, seed) }.validate().map_err(Error)?;
    if fight >= fights {
        let last = fights - 1;
        return Err(Error::new(text!(
            "there is no fight {fight}: they run from 0 to {last}",
            "no existe el combate {fight}: van del 0 al {last}"
        )));
    }
    if given.get_flag("explain") { scenario.explain(seed, fight) } else { scenario.replay(seed, fight) }
}

fn open(given: &ArgMatches) -> Result<Replay, Error> {
    if let Some(option) = ["fight", "fights", "seed", "set"].into_iter().find(|id| given.contains_id(id)) {
        return Err(Error::new(text!(
            "a saved replay is one fight that is over, so `--{option}` cannot change it",
            "una repetición guardada es un combate terminado, así que `--{option}` no puede cambiarla"
        )));
    }
    let replay = Replay::open(given.word("scenario"))?;
    if given.get_flag("explain") && !replay.0.explained {
        return Err(Error::with_help(
            text!("this replay was saved without its factors", "esta repetición se guardó sin sus factores"),
            text!("save it from its scenario with `--explain`", "guárdala desde su escenario con `--explain`"),
        ));
    }
    Ok(replay)
}
