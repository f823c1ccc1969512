//! `liza weights`: what a step of each stat is worth.

use super::arguments::{Given, Usage};
use super::document::{Cell, Document, Output, Table};
use super::numbers::{percent, points, signed};
use super::page::{Tone, Words};
use super::question::{self, Asked, exactly};
use super::{Page, Status};
use crate::Error;
use clap::{ArgAction, ArgMatches, Command};
use liza_lab::study::{Verdict, Weigh, Weight, Weights};
use liza_lang::{Text, text};

pub(super) fn define(usage: Usage) -> Command {
    let about = text!(
        "Which stat to raise: the win chance that a step of each adds",
        "Qué atributo subir: la probabilidad de ganar que añade un paso de cada uno"
    );
    let examples = [
        ("weights gen5/reference --unit ninetales", text!("What does Ninetales need?", "¿Qué le falta a Ninetales?")),
        (
            "weights sword-x-staff/mirror --unit left --stat atk --step crit_rate=3% --step def=20000",
            text!("Three stats, by the steps on offer", "Tres atributos, con los pasos disponibles"),
        ),
    ];
    let unit = text!("The unit whose stats are weighed", "La unidad cuyos atributos se pesan");
    let stat = text!(
        "Weigh only this stat, and those named by --step; repeatable",
        "Pesa solo este atributo y los que nombre --step; se puede repetir"
    );
    let step = text!(
        "STAT=AMOUNT, or an amount for every stat (default 5%); repeatable. 5% is a share of the stat, or 5 points of \
         a percentage",
        "ATRIBUTO=CANTIDAD, o una cantidad para todos (5% por defecto); se puede repetir. 5% es una parte del \
         atributo, o 5 puntos si es un porcentaje"
    );
    usage
        .command("weights", about, &examples)
        .args([
            usage.scenario(),
            usage.unit(unit).required(true),
            usage.option("stat", text!("STAT", "ATRIBUTO"), stat).action(ArgAction::Append),
            usage.option("step", text!("STEP", "PASO"), step).action(ArgAction::Append).allow_hyphen_values(true),
        ])
        .args(usage.pairing())
        .args(usage.outputs())
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (scenario, output) = (given.scenario()?, Output::new(given)?);
    let question = Weigh {
        unit: given.word("unit").into(),
        stats: given.all("stat"),
        steps: given.all("step"),
        against: given.all("against"),
        fights: given.value("fights"),
        seed: given.value("seed"),
        error: given.value("error"),
    };
    let answer = question::ask(given, page, |setup| question.answer(&scenario.0, setup))?;
    question::warn_of_lost_changes(given, page, &scenario.0, &answer.summary);
    let sources = [given.word("scenario")];
    let document = question::document(given, page, &answer.summary, &sources, |document| describe(document, &answer));
    output.deliver(page, &answer, &document)?;
    Ok(question::status(answer.summary.stopped, answer.summary.faults))
}

fn step(weight: &Weight) -> Text {
    signed(exactly(weight.step, weight.percent))
}

fn table(weights: &[&Weight]) -> Table {
    let mut table = Table::new([
        ("stat", Text::default()),
        ("value", text!("Now", "Ahora")),
        ("step", text!("Step", "Paso")),
        ("delta", text!("Gain (points)", "Ganancia (puntos)")),
    ]);
    for weight in weights {
        table.row([
            Cell::text(&weight.name),
            Cell::shown(exactly(weight.value, weight.percent), weight.value),
            Cell::shown(step(weight), weight.step),
            question::rate(&weight.rate, question::bar(&weight.difference)),
        ]);
    }
    table
}

fn describe(document: &mut Document, answer: &Weights) {
    document.verdict(verdict(answer));
    if !(0.02..=0.98).contains(&answer.baseline.win_rate) {
        document.verdict(Tone::Caution.of(text!(
            "So uneven a fight hides what a step is worth. Try a longer --step, or other opponents with --against.",
            "Un combate tan desigual oculta lo que vale un paso. Prueba un --step mayor, u otros rivales con --against."
        )));
    }
    let is_unread = |weight: &&Weight| weight.difference.verdict == Verdict::Same;
    let is_idle = |it: &&Weight| it.difference.gained + it.difference.lost == 0 && it.rate.fights > it.rate.faults;
    let (guessed, sized): (Vec<_>, Vec<_>) =
        answer.weights.iter().filter(|weight| !is_idle(weight)).partition(|weight| weight.step_is_guessed);
    if !sized.is_empty() {
        document.table(table(&sized));
    }
    if !guessed.is_empty() {
        document.section(
            text!("Stats that nobody has", "Atributos que nadie tiene"),
            text!(
                "the steps are guesses; give real ones with --step",
                "los pasos son supuestos; da los reales con --step"
            ),
        );
        document.table(table(&guessed));
    }
    let idle = answer.weights.iter().filter(|weight| is_idle(weight) && !is_unread(weight));
    let idle = Words::join(idle.map(|weight| Words::from(&weight.name) + " " + step(weight)), ", ");
    let unread = Words::join(answer.weights.iter().filter(is_unread).map(|weight| &weight.name), ", ");
    let lists = [
        (text!("Changed the result of no fight", "No cambió el resultado de ningún combate"), idle),
        (
            text!("Worth exactly 0: these fights never read it", "Vale exactamente 0: estos combates nunca lo leen"),
            unread,
        ),
    ];
    for (title, names) in lists.into_iter().filter(|(_, names)| !names.is_empty()) {
        document.heading(title);
        document.text(names);
    }
    if !answer.skipped.is_empty() {
        document.heading(text!("Not weighed", "Sin pesar"));
    }
    answer.skipped.iter().for_each(|it| document.text(Tone::Caution.of(&it.name) + ": " + &it.reason));

    let mut data =
        Table::untitled(["stat", "name", "value", "step", "delta", "fights", "faults", "win_rate", "verdict"]);
    for Weight { stat, name, value, step, difference, rate, .. } in &answer.weights {
        let cells =
            [Cell::text(stat), Cell::text(name), Cell::number(*value), Cell::number(*step), question::bar(difference)];
        data.row(cells.into_iter().chain(question::figures(rate)).chain([question::verdict_id(difference)]));
    }
    document.data(data);
}

fn verdict(answer: &Weights) -> Words {
    let (unit, side, rate) = (&answer.unit_name, &answer.summary.side, percent(answer.baseline.win_rate, 1));
    let now = text!(
        "With {unit} as it is, {side} wins {rate}. ",
        "Con {unit} tal como está, {side} gana el {rate}. ",
        rate = rate
    );
    let mut better = answer.weights.iter().filter(|weight| weight.difference.verdict == Verdict::Better);
    let best = better.clone().find(|weight| !weight.step_is_guessed).or(better.next());
    let best = best.map(|best| {
        let (name, gain) = (&best.name, points(best.difference.delta, 1));
        text!(
            "The best step is {name} {step}: {gain} points.",
            "El mejor paso es {name} {step}: {gain} puntos.",
            step = step(best),
            gain = gain
        )
    });
    let none = || text!("No step gains more than the noise.", "Ningún paso gana más que el ruido.");
    Words::from(now) + Tone::Strong.of(best.unwrap_or_else(none))
}
