//! The result of a simulation.

use super::caveats::caveats;
use super::equipment::equipment;
use super::units::units;
use crate::command::numbers::{count, fights, fixed, percent};
use crate::command::page::{Page, Tone, Words, bar, gauge};
use liza_lab::{Report, Stop};
use liza_lang::{Text, text};

const ODDS_WIDTH: usize = 24;
const HISTOGRAM_WIDTH: usize = 32;
const HISTOGRAM_ROWS: u32 = 14;

/// `changes` are what `--set` did, and `replay` is the command that replays a fight, short of its index.
pub(in crate::command) fn report(page: &mut Page, report: &Report, changes: &[&str], replay: &str) {
    title(page, report, changes);
    if report.fights > report.faults {
        odds(page, report);
        lengths(page, report);
        equipment(page, report);
        units(page, report);
    }
    caveats(page, report);
    examples(page, report, replay);
    faults(page, report, replay);
}

fn title(page: &mut Page, report: &Report, changes: &[&str]) {
    let seed = report.seed;
    let size = text!("  {fights}, seed {seed}", "  {fights}, semilla {seed}", fights = fights(report.fights));
    page.paragraph(0, 1, Tone::Strong.of(&report.name) + Tone::Faint.of(size));
    if !changes.is_empty() {
        let changes = changes.join(", ");
        page.paragraph(1, 1, Tone::Caution.of(text!("with {changes}", "con {changes}")));
    }
    match report.stopped {
        Stop::Interrupted => page.line(Tone::Caution.of(text!(
            "Interrupted: this is what had been counted.",
            "Interrumpido: esto es lo que se había contado."
        ))),
        Stop::Faults => page.line(Tone::Bad.of(text!(
            "Stopped early, because most fights faulted.",
            "Se paró antes de tiempo, porque la mayoría de los combates fallaron."
        ))),
        Stop::Complete | Stop::Precise => {}
    }
}

fn share(part: u64, report: &Report) -> f64 {
    part as f64 / (report.fights - report.faults) as f64
}

fn odds(page: &mut Page, report: &Report) {
    // One decimal more than the interval's width needs would be noise.
    let widest = report.sides.iter().map(|side| side.high - side.low).fold(0.0, f64::max);
    let decimals = 1 + [0.005, 0.000_5].into_iter().filter(|step| widest < *step).count();
    let mut rows = vec![vec![
        Words::default(),
        Tone::Faint.of(text!("Wins", "Gana")),
        Words::default(),
        Tone::Faint.of(text!("95% interval", "Intervalo del 95 %")),
    ]];
    for (index, side) in report.sides.iter().enumerate() {
        let (low, high) = (percent(side.low, decimals), percent(side.high, decimals));
        rows.push(vec![
            Tone::Side(index).of(side_label(&side.name, report)),
            Tone::Strong.of(percent(side.win_rate, decimals)),
            gauge(side.win_rate, ODDS_WIDTH, Tone::Side(index)),
            text!("{low} to {high}", "{low} a {high}", low = low, high = high).into(),
        ]);
    }
    if report.draws > 0 {
        let rate = share(report.draws, report);
        rows.push(vec![
            text!("Draws", "Empates").into(),
            percent(rate, decimals).into(),
            gauge(rate, ODDS_WIDTH, Tone::Plain),
        ]);
    }
    page.gap();
    page.table("lrl", rows);
    let ended = report.endings.iter().filter(|ending| ending.count > 0);
    let ended = ended
        .map(|it| Words::from(&it.name) + " " + percent(share(it.count, report), 1) + " (" + count(it.count) + ")");
    page.gap();
    page.paragraph(1, 1, Words::from(text!("Endings: ", "Finales: ")) + Words::join(ended, ", "));
}

/// A side of one unit is better known by that unit.
fn side_label(side: &String, report: &Report) -> String {
    match &report.units.iter().filter(|unit| unit.side.as_ref() == Some(side)).collect::<Vec<_>>()[..] {
        [only] if liza_rules::fold(&only.name) != liza_rules::fold(side) => format!("{side}: {}", only.name),
        _ => side.clone(),
    }
}

fn lengths(page: &mut Page, report: &Report) {
    let (histogram, finished) = (&report.rounds.histogram, report.fights - report.faults);
    let (mean, median) = (fixed(report.rounds.mean, 2), count(report.rounds.median.into()));
    page.gap();
    let summary = text!(
        "  {mean} on average, median {median}",
        "  {mean} de media, mediana {median}",
        mean = mean,
        median = median
    );
    page.line(Tone::Strong.of(text!("Rounds", "Rondas")) + summary);
    // The rarest long fights share the last row, so that they do not squeeze the rest.
    let mut counted = 0;
    let usual = histogram.iter().find(|length| {
        counted += length.fights;
        counted as f64 >= finished as f64 * 0.998
    });
    let (Some(first), Some(usual), Some(last)) = (histogram.first(), usual, histogram.last()) else { return };
    let step = (usual.rounds - first.rounds) / HISTOGRAM_ROWS + 1;
    let bin = |from: u32| {
        let to = if from + step > usual.rounds { last.rounds } else { from + step - 1 };
        let inside = histogram.iter().filter(|length| (from..=to).contains(&length.rounds));
        (if from == to { from.to_string() } else { format!("{from}-{to}") }, inside.map(|it| it.fights).sum::<u64>())
    };
    let bins: Vec<_> = (first.rounds..=usual.rounds).step_by(step as usize).map(bin).collect();
    let tallest = bins.iter().map(|(_, fights)| *fights).max().unwrap_or(1) as f64;
    let row = |(label, fights): (String, u64)| {
        vec![
            label.into(),
            Tone::Faint.of(percent(share(fights, report), 1)),
            bar(fights as f64 / tallest, HISTOGRAM_WIDTH).into(),
        ]
    };
    page.table("rrl", bins.into_iter().map(row));
}

fn examples(page: &mut Page, report: &Report, replay: &str) {
    let (examples, first) = (&report.examples, &report.sides[0].name);
    let left = percent(examples.closest_left.unwrap_or_default(), 1);
    let all: [(Text, _); 4] = [
        (text!("A typical win for {first}", "Una victoria típica de {first}"), examples.typical_win),
        (text!("A typical loss for {first}", "Una derrota típica de {first}"), examples.typical_loss),
        (text!("A typical draw", "Un empate típico"), examples.typical_draw),
        (text!("The closest ({left} left)", "El más reñido (quedó {left})", left = left), examples.closest),
    ];
    let row = |(label, fight): (Text, Option<u64>)| Some(vec![label.into(), format!("{replay} {}", fight?).into()]);
    let rows: Vec<_> = all.into_iter().filter_map(row).collect();
    if !rows.is_empty() {
        page.heading(text!("Fights to watch", "Combates para ver"));
        page.table("l", rows);
    }
}

fn faults(page: &mut Page, report: &Report, replay: &str) {
    if report.faults == 0 {
        return;
    }
    let (faulted, all) = (count(report.faults), fights(report.fights));
    page.gap();
    page.paragraph(
        0,
        0,
        Tone::Bad.of(text!(
            "Faults: {faulted} of {all}. They count neither as wins nor as draws.",
            "Fallos: {faulted} de {all}. No cuentan como victorias ni como empates.",
            faulted = faulted,
            all = all
        )),
    );
    for cause in &report.fault_causes {
        page.paragraph(1, 2, Tone::Strong.of(&cause.message) + " (" + fights(cause.count) + ")");
        super::fault_trail(page, 2, cause.place.as_ref(), cause.chain.iter().map(Words::from).collect());
        page.line(format!("    {replay} {}", cause.fight));
    }
}
