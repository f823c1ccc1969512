//! `liza exact`: odds with no margin of error.

use super::arguments::{Given, Usage};
use super::document::{Cell, Document, Histogram, Output, Scale, Table};
use super::numbers::{count, fixed, percent};
use super::page::{Tone, Words};
use super::{Page, Status, question, view};
use crate::Error;
use clap::{ArgMatches, Command};
use liza_lab::Stop;
use liza_lab::exact::Exact;
use liza_lang::{Text, text};

/// Of a percentage, which makes ten of a rate.
const DECIMALS: usize = 8;
/// Rarer lengths are left off the chart.
const FAINTEST: f64 = 1e-5;
/// Taken, so that a script can give every command the same options.
const DICE: [&str; 2] = ["fights", "seed"];

pub(super) fn define(usage: Usage) -> Command {
    let about = text!(
        "Exact odds, for a fight small enough to walk every roll",
        "Probabilidades exactas, si el combate permite recorrer todas las tiradas"
    );
    let examples = [
        ("exact gen5/reference", text!("The odds, with no margin of error", "Las probabilidades, sin margen de error")),
        (
            "exact gen5/reference --set unit.ninetales.hp=90 --csv rounds.csv",
            text!("With the chance of each length", "Con la probabilidad de cada duración"),
        ),
    ];
    let playing = usage.playing(Text::default()).map(|it| it.clone().hide(DICE.contains(&it.get_id().as_str())));
    usage.command("exact", about, &examples).arg(usage.scenario()).args(playing).args(usage.outputs())
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (scenario, output) = (given.scenario()?, Output::new(given)?);
    if DICE.iter().any(|id| given.contains_id(id)) {
        page.warn(text!(
            "`exact` throws no dice, so -n and --seed change nothing",
            "`exact` no tira dados, así que -n y --seed no cambian nada"
        ));
    }
    let exact = question::ask(given, page, |setup| Exact::of(&scenario.0, setup))?;
    output.deliver(page, &exact, &describe(&exact, given))?;
    Ok(question::status(exact.stopped, exact.fault.is_some().into()))
}

fn describe(exact: &Exact, given: &ArgMatches) -> Document {
    let aside = text!("exact, over {states} states", "exacto, sobre {states} estados", states = count(exact.states));
    let mut document = Document::new(&exact.name, aside);
    document.changes(given.words("set"));
    document.stopped(exact.stopped);
    let mut odds = Table::new([("side", Text::default()), ("win_rate", text!("Wins", "Gana"))]);
    odds.decimals = Some(DECIMALS);
    let sides =
        exact.sides.iter().enumerate().map(|(at, side)| (Words::from(&side.name), side.win_rate, Tone::Side(at)));
    let draws = (exact.draw_rate > 0.0).then(|| (text!("Draws", "Empates").into(), exact.draw_rate, Tone::Faint));
    for (name, rate, tone) in sides.chain(draws) {
        odds.row([Cell::text(name), Cell::bar(Scale::Rate, rate, rate, rate)].map(|cell| cell.tone(tone)));
    }
    document.table(odds);
    document.gap();
    let ended: f64 = exact.endings.iter().map(|ending| ending.rate).sum();
    let endings =
        exact.endings.iter().map(|ending| Words::from(&ending.name) + " " + percent(ending.rate / ended, DECIMALS));
    if !exact.endings.is_empty() {
        document.text(Words::from(text!("Endings: ", "Finales: ")) + Words::join(endings, ", "));
        let mean = text!("{mean} on average", "{mean} de media", mean = fixed(exact.rounds.mean, DECIMALS));
        document.section(text!("Rounds", "Rondas"), mean);
        let lengths = exact.rounds.distribution.iter().map(|length| (length.rounds, length.chance()));
        document.histogram(Histogram::of_lengths(&lengths.filter(|it| it.1 >= FAINTEST).collect::<Vec<_>>()));
    }
    let left = if exact.stopped == Stop::Complete { fixed_small(exact.left) } else { percent(exact.left, 2) };
    document.note(text!(
        "Probability not followed to an end: {left}. Each rate may be short by that much.",
        "Probabilidad que no se siguió hasta el final: {left}. A cada cifra le puede faltar eso.",
        left = left
    ));
    if let Some(fault) = &exact.fault {
        document.heading(text!("Faults", "Fallos"));
        document.text(Tone::Bad.of(percent(exact.fault_rate, DECIMALS)) + ": " + fault);
    }
    view::caveats(&mut document, &exact.unmodelled, &exact.assumed);
    document.data(by_round(exact));
    document
}

fn fixed_small(number: f64) -> Text {
    let en = if number == 0.0 { "0".into() } else { format!("{number:.1e}") };
    Text { es: en.replace('.', ","), en }
}

fn by_round(exact: &Exact) -> Table {
    let mut table = Table::untitled(["rounds", "winner", "chance"]);
    for length in &exact.rounds.distribution {
        let wins = exact.sides.iter().zip(&length.wins).map(|(side, chance)| (Cell::text(&side.name), *chance));
        for (winner, chance) in wins.chain([(Cell::empty(), length.draw)]).filter(|(_, chance)| *chance > 0.0) {
            table.row([Cell::count(length.rounds.into()), winner, Cell::rate(chance)]);
        }
    }
    table
}
