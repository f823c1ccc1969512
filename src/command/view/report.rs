//! The result of a simulation.

use super::caveats::{caveats, idle};
use super::equipment::equipment;
use super::runs::{run, shares};
use super::units::units;
use crate::command::document::{Cell, Document, Histogram, Scale, Table};
use crate::command::numbers::{count, fights, fixed, percent};
use crate::command::page::{Tone, Words};
use liza_lab::Report;
use liza_lab::report::FaultCause;
use liza_lang::{Text, text};

/// `changes` are what `--set` did, and `replay` is the command that replays a fight, short of its index.
pub(in crate::command) fn report(report: &Report, changes: &[&str], replay: &str) -> Document {
    let mut whole = Document::of_fights(&report.name, report.fights, report.seed);
    let document = &mut whole;
    document.changes(changes.iter().copied());
    document.stopped(report.stopped);
    if report.fights > report.faults {
        odds(document, report);
        report.runs.iter().for_each(|it| run(document, report, it));
        shares(document, report);
        lengths(document, report);
        equipment(document, report);
        units(document, report);
    }
    idle(document, report);
    caveats(document, &report.unmodelled, &report.assumed);
    examples(document, report, replay);
    faults(document, report.faults, report.fights, report.fault_causes.iter().map(|it| (it, Some(replay.into()))));
    document.data(super::figures::figures(report));
    whole
}

pub(super) fn share(part: u64, report: &Report) -> f64 {
    part as f64 / (report.fights - report.faults) as f64
}

fn odds(document: &mut Document, report: &Report) {
    let mut table = Table::new([("side", Text::default()), ("win_rate", text!("Wins", "Gana"))]);
    for (index, side) in report.sides.iter().enumerate() {
        let cells =
            [Cell::text(side_label(&side.name, report)), Cell::bar(Scale::Rate, side.win_rate, side.low, side.high)];
        table.row(cells.map(|cell| cell.tone(Tone::Side(index))));
    }
    if report.draws > 0 {
        let rate = share(report.draws, report);
        table.row([Cell::text(text!("Draws", "Empates")), Cell::bar(Scale::Rate, rate, rate, rate).tone(Tone::Faint)]);
    }
    document.table(table);
    let ended = report.endings.iter().filter(|ending| ending.count > 0);
    let ended = ended
        .map(|it| Words::from(&it.name) + " " + percent(share(it.count, report), 1) + " (" + count(it.count) + ")");
    document.gap();
    document.text(Words::from(text!("Endings: ", "Finales: ")) + Words::join(ended, ", "));
}

/// A side of one unit is better known by that unit.
fn side_label(side: &String, report: &Report) -> String {
    match &report.units.iter().filter(|unit| unit.side.as_ref() == Some(side)).collect::<Vec<_>>()[..] {
        [only] if liza_rules::fold(&only.name) != liza_rules::fold(side) => format!("{side}: {}", only.name),
        _ => side.clone(),
    }
}

fn lengths(document: &mut Document, report: &Report) {
    let (mean, median) = (fixed(report.rounds.mean, 2), count(report.rounds.median.into()));
    let summary =
        text!("{mean} on average, median {median}", "{mean} de media, mediana {median}", mean = mean, median = median);
    document.section(text!("Rounds", "Rondas"), summary);
    let lengths: Vec<_> = report.rounds.histogram.iter().map(|it| (it.rounds, share(it.fights, report))).collect();
    document.histogram(Histogram::of_lengths(&lengths));
}

fn examples(document: &mut Document, report: &Report, replay: &str) {
    let (examples, first) = (&report.examples, &report.sides[0].name);
    let left = percent(examples.closest_left.unwrap_or_default(), 1);
    let all: [(Text, _); 4] = [
        (text!("A typical win for {first}", "Una victoria típica de {first}"), examples.typical_win),
        (text!("A typical loss for {first}", "Una derrota típica de {first}"), examples.typical_loss),
        (text!("A typical draw", "Un empate típico"), examples.typical_draw),
        (text!("The closest ({left} left)", "El más reñido (quedó {left})", left = left), examples.closest),
    ];
    let mut table = Table::untitled(["fight", "command"]);
    for (label, fight) in all.into_iter().filter_map(|(label, fight)| Some((label, fight?))) {
        table.row([Cell::text(label), Cell::text(format!("{replay} {fight}"))]);
    }
    if !table.is_empty() {
        document.heading(text!("Fights to watch", "Combates para ver"));
        document.table(table);
    }
}

/// Each cause comes with the command that replays it, short of its index, if there is one.
pub(in crate::command) fn faults<'a>(
    document: &mut Document,
    faulted: u64,
    all: u64,
    causes: impl Iterator<Item = (&'a FaultCause, Option<String>)>,
) {
    if faulted == 0 {
        return;
    }
    document.heading(Tone::Bad.of(text!(
        "Faults: {faulted} of {all}. They count neither as wins nor as draws.",
        "Fallos: {faulted} de {all}. No cuentan como victorias ni como empates.",
        faulted = count(faulted),
        all = fights(all)
    )));
    for (cause, replay) in causes {
        document.text(Tone::Strong.of(&cause.message) + " (" + fights(cause.count) + ")");
        let trail = super::fault_trail(cause.place.as_ref(), cause.chain.iter().map(Words::from).collect());
        trail.for_each(|line| document.indented(2, line));
        replay.into_iter().for_each(|replay| document.command(format!("{replay} {}", cause.fight)));
    }
}
