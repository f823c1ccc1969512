//! `liza sim`: the odds of a scenario.

mod movement;

use super::arguments::{Given, Usage};
use super::document::Output;
use super::page::Tone;
use super::{Page, Status, progress, question, view, watch};
use crate::{Error, Simulation};
use clap::{ArgMatches, Command};
use liza_lab::{MAX_FIGHTS, Report, Stop};
use liza_lang::text;

const USUAL_FIGHTS: u64 = 10_000;

pub(super) fn define(usage: Usage) -> Command {
    let about =
        text!("Play many fights: who wins, how often and why", "Juega muchos combates: quién gana, cuánto y por qué");
    let examples = [
        ("sim gen5/reference", text!("The odds of a built-in duel", "Las probabilidades de un duelo incluido")),
        (
            "sim gen5/reference --set unit.ninetales.atk=120 --set ability.ember.power=60",
            text!("What if Ninetales hit harder?", "¿Y si Ninetales pegara más fuerte?"),
        ),
        (
            "sim gen5/mirror --error 0.002 --json",
            text!("To a fifth of a percentage point, for a script", "Con un margen de 0,2 puntos, para un programa"),
        ),
        ("sim tft/boards --equipment", text!("Which item carried?", "¿Qué objeto marcó la diferencia?")),
        (
            "sim tft/boards --html boards.html",
            text!("A page with charts, to share", "Una página con gráficos, para compartir"),
        ),
    ];
    let equipment = text!(
        "Also play the fights without each piece of equipment, to see what it adds",
        "Repite los combates sin cada pieza de equipo, para ver lo que aporta"
    );
    let fights = text!(
        "Fights to play (default {USUAL_FIGHTS}); with --error, the most to play",
        "Combates que jugar ({USUAL_FIGHTS} por defecto); con --error, el máximo"
    );
    let error = text!(
        "Play until every 95% interval is this tight either way",
        "Juega hasta que cada intervalo del 95 % tenga este margen a cada lado"
    );
    let command = usage.command("sim", about, &examples).arg(usage.scenario()).args(usage.playing(fights));
    command.args([usage.error(error), usage.flag("equipment", equipment), usage.watch()]).args(usage.outputs())
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let mut last = None;
    watch::repeat(given, given.word("scenario"), page, |page| simulate(given, page, &mut last))
}

/// `last` is the latest report that was played to its end.
fn simulate(given: &ArgMatches, page: &mut Page, last: &mut Option<Report>) -> Result<Status, Error> {
    let (scenario, error) = (given.scenario()?, given.get_one("error").copied());
    let output = Output::new(given)?;
    let fights = given.get_one("fights").copied().unwrap_or(if error.is_some() { MAX_FIGHTS } else { USUAL_FIGHTS });
    let mut simulation = Simulation::new(fights).seed(given.seed()).language(page.language);
    (simulation.batch.threads, simulation.batch.error) = (given.get_one("threads").copied(), error);
    let language = page.language;
    let mut report = progress::watch(page, |watch| simulation.watched(&scenario, watch))?.0;
    if given.get_flag("equipment") && matches!(report.stopped, Stop::Complete | Stop::Precise) {
        progress::watch(page, |watch| report.weigh_equipment(&scenario.0, &simulation.batch, watch, language))
            .map_err(Error)?;
    }
    question::warn_if_imprecise(given, page, report.stopped);
    let replay = question::replay_command(given, given.word("scenario"), &[], language);
    let document = view::report(&report, &given.words("set").collect::<Vec<_>>(), &replay);
    output.deliver(page, &report, &document)?;
    let is_equipped = scenario.0.units().any(|(_, unit)| !unit.equipment(&scenario.0.rules).is_empty());
    if is_equipped && report.equipment.is_none() && output.is_for_a_person() {
        page.gap();
        page.line(Tone::Faint.of(text!(
            "Add --equipment to see which piece of equipment carried.",
            "Añade --equipment para ver qué pieza de equipo marcó la diferencia."
        )));
    }
    let without_pieces: u64 = report.equipment.iter().flatten().map(|worth| worth.faults).sum();
    let status = question::status(report.stopped, report.faults + without_pieces);
    if matches!(report.stopped, Stop::Complete | Stop::Precise) {
        if let Some(before) = last.as_ref().filter(|_| output.is_for_a_person()) {
            movement::show(before, &report, page);
        }
        *last = Some(report);
    }
    Ok(status)
}
