//! `liza solve`: the value that gives a wanted win rate.

use super::arguments::{Given, Usage, fraction};
use super::document::{Cell, Document, Mark, Output, Scale, Table};
use super::numbers::percent;
use super::page::{Tone, Words};
use super::question::{self, Asked, exactly};
use super::{Page, Status};
use crate::Error;
use clap::{ArgAction, ArgMatches, Command};
use liza_lab::study::{Finding, SOLVE_FIGHTS, Solution, Solve};
use liza_lang::{Text, text};

pub(super) fn define(usage: Usage) -> Command {
    let about = text!("The value that gives a wanted win rate", "El valor que da la tasa de victorias que buscas");
    let examples = [
        (
            "solve gen5/reference --vary unit.venusaur.hp=150..300 --target 0.5",
            text!("How much HP makes this duel even?", "¿Con cuántos PS se iguala este duelo?"),
        ),
        (
            "solve sword-x-staff/mirror --vary unit.left.atk=300000..900000 --target 60% --against all",
            text!(
                "The ATK that beats the field 60% of the time",
                "El ATQ que gana a todos los rivales el 60 % de las veces"
            ),
        ),
    ];
    let vary = text!(
        "The value and the range to search; add :STEP to try only such values",
        "El valor y el rango donde buscar; añade :PASO para probar solo esos valores"
    );
    let target = text!("The side's win rate, as 0.5 or 50%", "La tasa de victorias del bando, como 0.5 o 50%");
    let fights = text!(
        "The most fights for any one value (default {SOLVE_FIGHTS})",
        "El máximo de combates para cada valor ({SOLVE_FIGHTS} por defecto)"
    );
    let error = text!(
        "Play enough to tell the target from a win rate this far off",
        "Juega lo bastante para distinguir el objetivo de una tasa a esta distancia"
    );
    let vary = usage.option("vary", text!("PATH=FROM..TO", "RUTA=DESDE..HASTA"), vary);
    let target = usage.option("target", Text::same("P"), target);
    usage
        .command("solve", about, &examples)
        .args([usage.scenario(), vary.required(true).action(ArgAction::Append)])
        .args([target.required(true).value_parser(fraction), usage.side(), usage.against()])
        .args(usage.playing(fights))
        .arg(usage.error(error))
        .args(usage.outputs())
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    if given.words("vary").count() > 1 {
        return Err(Error::with_help(
            text!("`solve` varies one value", "`solve` varía un solo valor"),
            text!("`liza sweep` maps two", "`liza sweep` recorre dos"),
        ));
    }
    let (scenario, output) = (given.scenario()?, Output::new(given)?);
    let question = Solve {
        vary: given.word("vary").into(),
        target: given.value("target").unwrap_or_default(),
        side: given.get_one("side").cloned(),
        against: given.all("against"),
        fights: given.value("fights"),
        seed: given.value("seed"),
        error: given.value("error"),
    };
    let answer = question::ask(given, page, |setup| question.answer(&scenario.0, setup))?;
    question::warn_of_lost_changes(given, page, &scenario.0, &answer.summary);
    question::warn_of_percent(page, &answer.parameter);
    let sources = [given.word("scenario")];
    let document = question::document(given, page, &answer.summary, &sources, |document| {
        describe(document, &answer);
        question::suggest_side(document, given, &scenario.0, [&*answer.parameter.path]);
    });
    output.deliver(page, &answer, &document)?;
    Ok(match question::status(answer.summary.stopped, answer.summary.faults) {
        Status::Done if answer.value.is_none() => Status::Failed,
        status => status,
    })
}

fn describe(document: &mut Document, answer: &Solution) {
    verdict(answer).into_iter().for_each(|sentence| document.verdict(sentence));
    if answer.unread {
        document.verdict(question::unread(&answer.parameter));
    } else if answer.open_ended {
        document.verdict(Tone::Caution.of(text!(
            "The interval runs into an end of the range, so it may go on past it.",
            "El intervalo llega a un extremo del rango, así que puede seguir más allá."
        )));
    }
    if answer.elsewhere {
        document.verdict(Tone::Caution.of(text!(
            "The target is met elsewhere in the range too; narrow the range to find where.",
            "El objetivo se alcanza también en otra parte del rango; acórtalo para ver dónde."
        )));
    }
    let target = Mark::Y(answer.target, text!("the target", "el objetivo").into());
    let found = answer.value.map(|value| Mark::X(value, exactly(value, answer.parameter.percent).into()));
    let points = answer.points.iter().map(|point| (point.value, point.rate));
    document.curve(question::curve(
        &answer.summary,
        &answer.parameter,
        points,
        found.into_iter().chain([target]).collect(),
    ));
    if let Some(nearest) = answer.nearest.filter(|_| answer.opponents.len() > 1) {
        let (name, value) = (&answer.parameter.name, exactly(nearest.value, answer.parameter.percent));
        let aside = text!("with {name} at {value}", "con {name} en {value}", value = value);
        document.section(text!("Against each opponent", "Contra cada rival"), aside);
        let mut table = Table::new([("opponent", Text::default()), ("win_rate", question::wins(&answer.summary))]);
        for (name, rate) in answer.summary.against.iter().zip(&answer.opponents) {
            table.row([
                Cell::text(name),
                question::rate(rate, Cell::bar(Scale::Rate, rate.win_rate, rate.low, rate.high)),
            ]);
        }
        document.table(table);
    }
    let mut data = Table::untitled([answer.parameter.path.as_str(), "fights", "faults", "win_rate", "solution"]);
    for point in &answer.points {
        let is_solution = Cell::flag(answer.value == Some(point.value));
        data.row([Cell::number(point.value)].into_iter().chain(question::figures(&point.rate)).chain([is_solution]));
    }
    document.data(data);
}

fn verdict(answer: &Solution) -> Vec<Words> {
    let (parameter, side, target) = (&answer.parameter, question::side(&answer.summary), exactly(answer.target, true));
    let show = |value: Option<f64>| exactly(value.unwrap_or_default(), parameter.percent);
    let rate_at = |value: Option<f64>| {
        let point = answer.points.iter().find(|point| Some(point.value) == value);
        percent(point.map_or(0.0, |point| point.rate.win_rate), 1)
    };
    let (name, low, high) = (&parameter.name, show(answer.low), show(answer.high));
    let nearest = answer.nearest.map(|it| it.value);
    let (value, rate) = (show(nearest), rate_at(nearest));
    let (headline, detail) = match answer.finding {
        Finding::Found => (
            text!(
                "{side} wins {target} with {name} at {value}.",
                "{side} gana el {target} con {name} en {value}.",
                target = target,
                value = value
            ),
            text!(
                "The 95% interval is {low} to {high}. At {value}, it won {rate}.",
                "El intervalo del 95 % va de {low} a {high}. Con {value} ganó el {rate}.",
                low = low,
                high = high,
                value = value,
                rate = rate
            ),
        ),
        Finding::Jumps => (
            text!(
                "No value of {name} gives {target}: the win rate jumps over it at {value}.",
                "Ningún valor de {name} da el {target}: la tasa de victorias se lo salta en {value}.",
                target = target,
                value = value
            ),
            text!(
                "{side} wins {before} at {low}, and {after} at {high}.",
                "{side} gana el {before} con {low}, y el {after} con {high}.",
                before = rate_at(answer.low),
                after = rate_at(answer.high),
                low = low,
                high = high
            ),
        ),
        Finding::AlwaysBelow | Finding::AlwaysAbove if answer.unread => {
            return vec![Tone::Strong.of(text!(
                "No value of {name} gives {target}: {side} wins {rate} with any.",
                "Ningún valor de {name} da el {target}: {side} gana el {rate} con cualquiera.",
                target = target,
                rate = rate
            ))];
        }
        Finding::AlwaysBelow | Finding::AlwaysAbove => (
            text!(
                "The range does not hold the target: {side} wins {way} than {target} at every value tried.",
                "El rango no contiene el objetivo: {side} gana {way} del {target} con todos los valores probados.",
                way =
                    if answer.finding == Finding::AlwaysBelow { text!("less", "menos") } else { text!("more", "más") },
                target = target
            ),
            text!(
                "The nearest is {rate}, with {name} at {value}. Try a wider range.",
                "Lo más cercano es el {rate}, con {name} en {value}. Prueba con un rango más amplio.",
                rate = rate,
                value = value
            ),
        ),
        Finding::Unfinished => {
            let so_far = text!(
                "So far, {name} is narrowed to between {low} and {high}.",
                "Por ahora, {name} queda entre {low} y {high}.",
                low = low,
                high = high
            );
            return answer.low.map(|_| so_far.into()).into_iter().collect();
        }
    };
    let now = parameter.current.map(|now| text!(" It is {now} now.", " Ahora vale {now}.", now = show(Some(now))));
    vec![Tone::Strong.of(headline), Words::from(detail) + now.filter(|_| answer.value.is_some()).unwrap_or_default()]
}
