//! `liza sweep`: the win rate along one value, or over two.

use super::arguments::{Given, Usage};
use super::document::{Cell, Document, HeatMap, Mark, Output, Scale, Table};
use super::numbers::{count, points};
use super::page::{Tone, Words};
use super::question::{self, Asked, exactly};
use super::{Page, Status};
use crate::Error;
use clap::{ArgAction, ArgMatches, Command};
use liza_lab::Stop;
use liza_lab::study::{Breakpoint, GRID_FIGHTS, Sweep, Swept, SweptAxis, USUAL_FIGHTS, Verdict};
use liza_lang::{Text, text};

/// A longer table is left to `--csv`.
const MOST_ROWS: usize = 60;
const MOST_BREAKPOINTS: usize = 12;

pub(super) fn define(usage: Usage) -> Command {
    let about = text!(
        "The win rate as one value changes, or two, and where it jumps",
        "La tasa de victorias al cambiar uno o dos valores, y dónde salta"
    );
    let examples = [
        (
            "sweep gen5/reference --vary unit.ninetales.spe=60..140:5",
            text!("Where does speed start to pay?", "¿Desde dónde compensa la velocidad?"),
        ),
        (
            "sweep gen5/reference --vary unit.ninetales.hp=140..220:10 --vary ability.ember.power=20..80:5 --html map.html",
            text!("A heat map of two values", "Un mapa de calor de dos valores"),
        ),
    ];
    let vary = text!(
        "The value and its range, with or without a step; twice for a heat map",
        "El valor y su rango, con o sin paso; dos veces para un mapa de calor"
    );
    let fights = text!(
        "Fights for each point (default {USUAL_FIGHTS}, or {GRID_FIGHTS} in a heat map)",
        "Combates por punto ({USUAL_FIGHTS} por defecto, o {GRID_FIGHTS} en un mapa de calor)"
    );
    let vary = usage.option("vary", text!("PATH=FROM..TO:STEP", "RUTA=DESDE..HASTA:PASO"), vary);
    usage
        .command("sweep", about, &examples)
        .args([usage.scenario(), vary.required(true).action(ArgAction::Append), usage.side(), usage.against()])
        .args(usage.playing(fights))
        .args(usage.outputs())
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (scenario, output) = (given.scenario()?, Output::new(given)?);
    let question = Sweep {
        vary: given.all("vary"),
        side: given.get_one("side").cloned(),
        against: given.all("against"),
        fights: given.value("fights"),
        seed: given.value("seed"),
    };
    let answer = question::ask(given, page, |setup| question.answer(&scenario.0, setup))?;
    question::warn_of_lost_changes(given, page, &scenario.0, &answer.summary);
    answer.axes.iter().for_each(|axis| question::warn_of_percent(page, &axis.parameter));
    let document = question::document(given, page, &answer.summary, &[given.word("scenario")], |document| {
        for (index, axis) in answer.axes.iter().enumerate() {
            let mut steps = answer.points.iter().filter_map(|point| point.changes[index]).peekable();
            if steps.peek().is_some()
                && steps.all(|step| step.verdict == Verdict::Same)
                && answer.summary.stopped == Stop::Complete
            {
                document.verdict(question::unread(&axis.parameter));
            }
        }
        match &answer.axes[..] {
            [rows, columns] => heat_map(document, &answer, rows, columns),
            axes => curve(document, &answer, &axes[0]),
        }
        breakpoints(document, &answer);
        question::suggest_side(document, given, &scenario.0, answer.axes.iter().map(|it| &*it.parameter.path));
        document.data(data(&answer));
    });
    output.deliver(page, &answer, &document)?;
    Ok(question::status(answer.summary.stopped, answer.summary.faults))
}

fn label(axis: &SweptAxis, value: f64) -> Text {
    exactly(value, axis.parameter.percent)
}

fn curve(document: &mut Document, answer: &Swept, axis: &SweptAxis) {
    let mut marks: Vec<_> = answer.breakpoints.iter().map(|it| Mark::X(it.to, Words::default())).collect();
    if let Some(Mark::X(_, words)) = marks.first_mut() {
        *words = text!("a breakpoint", "un salto").into();
    }
    let points = answer.points.iter().map(|point| (point.values[0], point.rate));
    document.curve(question::curve(&answer.summary, &axis.parameter, points, marks));
    if answer.points.len() > MOST_ROWS {
        return document.note(text!("--csv and --json list every point.", "--csv y --json dan todos los puntos."));
    }
    let mut table = Table::new([
        ("value", Text::same(&axis.parameter.name)),
        ("win_rate", question::wins(&answer.summary)),
        ("delta", text!("Change (points)", "Cambio (puntos)")),
        ("remark", Text::default()),
    ]);
    for (index, point) in answer.points.iter().enumerate() {
        let (value, rate) = (point.values[0], &point.rate);
        let is_jump = answer.breakpoints.iter().any(|it| it.point == index);
        let jump = is_jump.then(|| Tone::Caution.of(text!("breakpoint", "salto")));
        let now = (axis.parameter.current == Some(value)).then(|| text!("now", "ahora").into());
        table.row([
            Cell::shown(label(axis, value), value),
            question::rate(rate, Cell::estimate(Scale::Rate, rate.win_rate, rate.low, rate.high)),
            point.changes[0].map_or_else(Cell::empty, |it| Cell::points(it.delta).tone(question::tone(it.verdict))),
            Cell::text(Words::join(jump.into_iter().chain(now), ", ")),
        ]);
    }
    document.table(table);
}

fn heat_map(document: &mut Document, answer: &Swept, rows: &SweptAxis, columns: &SweptAxis) {
    let labels = |axis: &SweptAxis| axis.values.iter().map(|value| label(axis, *value).into()).collect();
    let rates = answer.points.iter().map(|it| (it.rate.fights > it.rate.faults).then_some(it.rate.win_rate));
    let widest = answer.points.iter().filter(|it| it.rate.fights > it.rate.faults).map(|it| it.rate.high - it.rate.low);
    let (side, margin) = (question::side(&answer.summary), super::numbers::fixed(widest.fold(0.0, f64::max) * 50.0, 1));
    document.section(
        text!("Wins of {side}, in percent", "Victorias de {side}, en porcentaje"),
        text!("each within {margin} points", "cada una con un margen de {margin} puntos", margin = margin),
    );
    document.heat_map(HeatMap {
        row_title: (&rows.parameter.name).into(),
        column_title: (&columns.parameter.name).into(),
        rows: labels(rows),
        columns: labels(columns),
        rates: rates.collect::<Vec<_>>().chunks(columns.values.len()).map(Vec::from).collect(),
    });
}

/// In a heat map, the same step often jumps all along the other axis, and is then told once.
fn breakpoints(document: &mut Document, answer: &Swept) {
    let size = |it: &Breakpoint| it.difference.delta.abs();
    let mut all: Vec<_> = answer.breakpoints.iter().collect();
    all.sort_by(|a, b| a.axis.cmp(&b.axis).then(a.to.total_cmp(&b.to)).then(size(b).total_cmp(&size(a))));
    let mut steps: Vec<_> = all.chunk_by(|one, next| (one.axis, one.to) == (next.axis, next.to)).collect();
    steps.sort_by(|one, other| size(other[0]).total_cmp(&size(one[0])));
    if steps.is_empty() {
        return document.note(text!(
            "No breakpoints: no step stands out from those beside it.",
            "Sin saltos: ningún paso destaca entre los de al lado."
        ));
    }
    document.section(text!("Breakpoints", "Saltos"), text!("the largest first", "de mayor a menor"));
    for step in steps.iter().take(MOST_BREAKPOINTS) {
        let (jump, axis) = (step[0], &answer.axes[step[0].axis]);
        let (name, from, to) = (&axis.parameter.name, label(axis, jump.from), label(axis, jump.to));
        let mut words =
            Words::from(text!("{name}, from {from} to {to}: ", "{name}, de {from} a {to}: ", from = from, to = to))
                + Tone::Strong.of(text!("{by} points", "{by} puntos", by = points(jump.difference.delta, 1)));
        if let Some(other) = answer.axes.get(1 - jump.axis) {
            let (name, at) = (&other.parameter.name, label(other, answer.points[jump.point].values[1 - jump.axis]));
            let (some, all) = (step.len(), other.values.len());
            words = words
                + text!(
                    " with {name} at {at}; it jumps at {some} of {all} values",
                    " con {name} en {at}; salta en {some} de {all} valores",
                    at = at
                );
        }
        document.text(words);
    }
    if let Some(more @ 1..) = steps.len().checked_sub(MOST_BREAKPOINTS) {
        document.text(text!("and {more} smaller", "y {more} menores", more = count(more as u64)));
    }
}

fn data(answer: &Swept) -> Table {
    let paths = answer.axes.iter().map(|axis| axis.parameter.path.as_str());
    let mut data = Table::untitled(paths.chain(["fights", "faults", "win_rate", "mean_rounds", "breakpoint"]));
    let mut jumps = vec![false; answer.points.len()];
    answer.breakpoints.iter().for_each(|it| jumps[it.point] = true);
    for (point, jump) in answer.points.iter().zip(jumps) {
        let rest = [question::rate(&point.rate, Cell::number(point.rate.mean_rounds)), Cell::flag(jump)];
        data.row(point.values.iter().map(|it| Cell::number(*it)).chain(question::figures(&point.rate)).chain(rest));
    }
    data
}
