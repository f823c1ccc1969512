//! `liza matrix`: everyone against everyone, alone or in random teams.

mod duels;
mod teams;

use super::arguments::{Expected, Given, Usage, whole};
use super::document::{Document, Output};
use super::numbers::{count, fights};
use super::page::{Tone, Words};
use super::{Page, Status, question, view};
use crate::{Error, Rules};
use clap::{Arg, ArgAction, ArgMatches, Command};
use liza_lab::balance::{Entrant, LeftOut, MATRIX_FIGHTS, Matrix, Run, TEAM_FIGHTS, Teams};
use liza_lang::{Text, text};

pub(super) fn define(usage: Usage) -> Command {
    let about = text!(
        "Play every preset against every other: what is too strong, and what too weak",
        "Enfrenta cada plantilla con todas las demás: qué es demasiado fuerte y qué demasiado débil"
    );
    let examples = [
        ("matrix sword-x-staff -n 200", text!("Which class wins duels?", "¿Qué clase gana los duelos?")),
        (
            "matrix tft --team 3 --budget 7 --matchups 60 -n 20",
            text!(
                "A quick look at who earns their cost in a team",
                "Un vistazo a quién vale lo que cuesta en un equipo"
            ),
        ),
    ];
    let fights = text!(
        "Fights of each pair (default {MATRIX_FIGHTS}), or of each matchup of teams ({TEAM_FIGHTS})",
        "Combates de cada pareja ({MATRIX_FIGHTS} por defecto) o de cada enfrentamiento de equipos ({TEAM_FIGHTS})"
    );
    let command = usage.command("matrix", about, &examples).args([usage.rules(), usage.mode()]).args(usage.presets());
    command
        .args(usage.playing(fights))
        .mut_arg("set", |it| usage.on_presets(it))
        .args(team_options(usage))
        .args(usage.outputs())
}

fn team_options(usage: Usage) -> [Arg; 6] {
    let stat = || text!("STAT", "ATRIBUTO");
    let number = |typed: &str| {
        let expected = || Expected(text!("a number such as 12 or 7.5", "un número como 12 o 7.5"));
        typed.parse::<f64>().ok().filter(|it| it.is_finite()).ok_or_else(expected)
    };
    let team = text!(
        "Find what each preset adds to random teams of this size",
        "Averigua lo que aporta cada plantilla a equipos al azar de este tamaño"
    );
    let budget = text!("The most that a team may cost", "Lo máximo que puede costar un equipo");
    let cost =
        text!("The stat that is a unit's cost (default `cost`)", "El atributo que es el coste (`cost` por defecto)");
    let depth = text!(
        "On a board, units with more of this stat stand further back (default `range`)",
        "En un tablero, las unidades con más de este atributo se colocan más atrás (`range` por defecto)"
    );
    let matchups = text!(
        "Pairs of teams to draw (default: 20 for each preset, at least 400)",
        "Parejas de equipos que sortear (por defecto, 20 por plantilla y al menos 400)"
    );
    let repeats = text!("Let a team have a preset more than once", "Permite que un equipo repita plantilla");
    [
        usage.option("team", Text::same("N"), team).value_parser(whole::<usize>),
        usage.option("budget", text!("COST", "COSTE"), budget).value_parser(number).requires("team"),
        usage.option("cost", stat(), cost).requires("team"),
        usage.option("depth", stat(), depth).requires("team"),
        usage.option("matchups", Text::same("N"), matchups).value_parser(whole::<usize>).requires("team"),
        usage.flag("repeats", repeats).requires("team"),
    ]
}

impl Usage {
    pub(super) fn presets(self) -> [Arg; 2] {
        let only = text!(
            "Only these presets, or those with these tags; repeatable, or with commas",
            "Solo estas plantillas, o las que tengan estas etiquetas; se puede repetir o separar con comas"
        );
        let without = text!("Leave out these presets or tags", "Deja fuera estas plantillas o etiquetas");
        [self.names("preset", only), self.names("without", without)]
    }

    pub(super) fn names(self, long: &'static str, help: Text) -> Arg {
        self.option(long, text!("NAME", "NOMBRE"), help).action(ArgAction::Append).value_delimiter(',')
    }

    /// `--set`, where there is no scenario to name the units.
    pub(super) fn on_presets(self, set: Arg) -> Arg {
        let help = text!(
            "Change a value; repeatable. PATH is preset.<id>.<stat> (`*` for every id), option.<name> or \
             <kind>.<id>.<value>",
            "Cambia un valor; se puede repetir. RUTA es preset.<id>.<atributo> (`*` para todos los id), \
             option.<nombre> o <clase>.<id>.<valor>"
        );
        set.help(help.get(self.0).to_string())
    }
}

/// The values of a repeatable option.
pub(super) fn list(given: &ArgMatches, id: &str) -> Vec<String> {
    given.words(id).map(|word| word.trim().into()).collect()
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (rules, output) = (given.rules()?, Output::new(given)?);
    let [presets, without, set] = ["preset", "without", "set"].map(|id| list(given, id));
    let (fights, seed) = (given.get_one("fights").copied(), Some(given.seed()));
    let run = if let Some(&size) = given.get_one("team") {
        let (budget, matchups) = (given.get_one("budget").copied(), given.get_one("matchups").copied());
        let (cost, depth, repeats) =
            (given.get_one("cost").cloned(), given.get_one("depth").cloned(), given.get_flag("repeats"));
        let teams = Teams { size, budget, cost, depth, repeats, matchups, presets, without, set, fights, seed };
        let answer = question::ask(given, page, |setup| teams.answer(&rules.0, setup))?;
        let mut document = begin(title(&rules, text!("teams of {size}", "equipos de {size}")), &answer.run, given);
        teams::describe(&mut document, &answer);
        end(&mut document, answer.presets.iter().map(|it| &it.entrant), &answer.left_out, &answer.run);
        output.deliver(page, &answer, &document).map(|()| answer.run)?
    } else {
        let matrix = Matrix { presets, without, set, fights, seed };
        let answer = question::ask(given, page, |setup| matrix.answer(&rules.0, setup))?;
        let mut document =
            begin(title(&rules, text!("everyone against everyone", "todos contra todos")), &answer.run, given);
        duels::describe(&mut document, &answer);
        end(&mut document, answer.presets.iter().map(|it| &it.entrant), &answer.left_out, &answer.run);
        output.deliver(page, &answer, &document).map(|()| answer.run)?
    };
    Ok(question::status(run.stopped, run.faults))
}

fn title(rules: &Rules, what: Text) -> Words {
    let mode = rules.0.mode.map(|mode| Words::from(" (") + &rules.0.modes[mode].name + ")");
    Words::from(&rules.0.game.about.name) + mode.unwrap_or_default() + ": " + what
}

pub(super) fn begin(title: Words, run: &Run, given: &ArgMatches) -> Document {
    let mut document = Document::of_fights(title, run.fights, run.seed);
    document.changes(given.words("set"));
    document.stopped(run.stopped);
    document
}

/// Its name, and its id too if another has that name.
fn label<'a>(entrant: &Entrant, all: impl Iterator<Item = &'a Entrant>) -> String {
    let is_shared = all.filter(|other| other.name == entrant.name).count() > 1;
    if is_shared { format!("{} ({})", entrant.name, entrant.id) } else { entrant.name.clone() }
}

fn end<'a>(document: &mut Document, entrants: impl Iterator<Item = &'a Entrant>, left_out: &[LeftOut], run: &Run) {
    let approximate = Words::join(entrants.filter(|it| it.approximate).map(|it| &it.name), ", ");
    if !approximate.is_empty() {
        let how = text!("`liza show` says what is missing", "`liza show` dice qué falta");
        document.section(text!("Only partly simulated", "Simuladas solo en parte"), how);
        document.text(approximate);
    }
    if !left_out.is_empty() {
        document.heading(text!("Left out", "Quedan fuera"));
    }
    left_out.iter().for_each(|it| document.text(Tone::Caution.of(&it.name) + ": " + &it.reason));
    faults(document, run);
}

pub(super) fn faults(document: &mut Document, run: &Run) {
    if run.faults > 0 {
        document.heading(Tone::Bad.of(text!(
            "Faults: {faulted} of {all}. No rate counts them.",
            "Fallos: {faulted} de {all}. No cuentan en ninguna tasa.",
            faulted = count(run.faults),
            all = fights(run.fights)
        )));
    }
    for fault in &run.fault_causes {
        document.text(Words::from(&fault.matchup) + ": " + Tone::Strong.of(&fault.cause.message));
        let trail = view::fault_trail(fault.cause.place.as_ref(), fault.cause.chain.iter().map(Words::from).collect());
        trail.for_each(|line| document.indented(2, line));
    }
}
