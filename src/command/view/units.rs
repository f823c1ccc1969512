//! What each unit of a simulation did.

use crate::command::numbers::{amount, fixed, percent};
use crate::command::page::{Page, Tone, Words};
use liza_lab::Report;
use liza_lab::report::{Counts, TallyColumn, UnitRow, Uptime};
use liza_lang::{Text, text};

/// A row of a table of tallies.
struct Line<'a> {
    title: Words,
    counts: &'a Counts,
    tone: Tone,
}

pub(super) fn units(page: &mut Page, report: &Report) {
    if report.units.len() > report.sides.len() {
        side_by_side(page, report);
    }
    report.units.iter().chain(&report.field).for_each(|row| unit(page, report, row));
}

/// Its name, and its id too if another has that name.
pub(super) fn label(unit: &UnitRow, report: &Report) -> String {
    let is_shared = report.units.iter().filter(|other| other.name == unit.name).count() > 1;
    if is_shared { format!("{} ({})", unit.name, unit.id) } else { unit.name.clone() }
}

/// What follows a unit's name in a title.
pub(super) fn whose(id: &str, name: &str, side: &str) -> Text {
    let id = if id == name { String::new() } else { format!("{id}, ") };
    text!("  {id}side {side}", "  {id}bando {side}")
}

fn tone(unit: &UnitRow, report: &Report) -> Tone {
    report.sides.iter().position(|side| Some(&side.name) == unit.side.as_ref()).map_or(Tone::Strong, Tone::Side)
}

/// Every unit's totals in one table, to see who carried.
fn side_by_side(page: &mut Page, report: &Report) {
    let title = |unit: &UnitRow| {
        let side = Tone::Faint.of(format!("{}  ", unit.side.as_deref().unwrap_or_default()));
        side + tone(unit, report).of(label(unit, report))
    };
    let lines: Vec<_> =
        report.units.iter().map(|unit| Line { title: title(unit), counts: &unit.counts, tone: Tone::Plain }).collect();
    let mut rows = table(&lines, report.tallies.iter().filter(|it| lines.iter().any(|line| counted(line.counts, it))));
    rows[0].insert(1, Tone::Faint.of(text!("Survives", "Sobrevive")));
    for (row, unit) in rows[1..].iter_mut().zip(&report.units) {
        row.insert(1, percent(unit.survival_rate.unwrap_or_default(), 1).into());
    }
    page.heading(text!("Units", "Unidades"));
    page.figures(&rows);
}

fn unit(page: &mut Page, report: &Report, unit: &UnitRow) {
    let mut title = tone(unit, report).of(&unit.name);
    if let Some((side, rate)) = unit.side.as_ref().zip(unit.survival_rate) {
        let survives = text!("; survives {rate}", "; sobrevive el {rate}", rate = percent(rate, 1));
        title = title + Tone::Faint.of(Words::from(whose(&unit.id, &unit.name, side)) + survives);
    }
    page.gap();
    page.paragraph(0, 1, title);
    // What no ability or status counted, such as the time alive, would be a column of dashes.
    let used = report.tallies.iter().filter(|it| counted(&unit.counts, it));
    let (columns, alone): (Vec<_>, Vec<_>) =
        used.partition(|column| unit.abilities.iter().any(|row| counted(&row.counts, column)));
    if !columns.is_empty() {
        let lines: Vec<_> = (unit.abilities.iter())
            .map(|row| Line { title: Words::from(&row.thing.name), counts: &row.counts, tone: Tone::Plain })
            .chain([Line { title: Tone::Strong.of("Total"), counts: &unit.counts, tone: Tone::Strong }])
            .collect();
        page.figures(&table(&lines, columns));
    }
    let total = |column: &&TallyColumn| {
        let decimals = decimals(figure(&unit.counts, column).abs());
        Tone::Faint.of(&column.name) + " " + cell(&unit.counts, column, decimals)
    };
    if !alone.is_empty() {
        page.paragraph(1, 1, Words::join(alone.iter().map(total), ", "));
    }
    let status = |status: &Uptime| {
        let times = Tone::Faint.of(Words::from(" (×") + amount(status.applied) + ")");
        Words::from(&status.name) + " " + percent(status.uptime, 1) + times
    };
    if !unit.statuses.is_empty() {
        let label = Tone::Faint.of(text!("Uptime (and times applied): ", "Tiempo activo (y veces): "));
        page.paragraph(1, 1, label + Words::join(unit.statuses.iter().map(status), ", "));
    }
}

fn table<'a>(lines: &[Line], columns: impl IntoIterator<Item = &'a TallyColumn>) -> Vec<Vec<Words>> {
    let mut rows = vec![vec![Tone::Faint.of(text!("Per fight", "Por combate"))]];
    rows.extend(lines.iter().map(|line| vec![line.title.clone()]));
    for column in columns {
        let decimals = decimals(lines.iter().map(|line| figure(line.counts, column).abs()).fold(0.0, f64::max));
        rows[0].push(Tone::Faint.of(&column.name));
        for (row, Line { counts, tone, .. }) in rows[1..].iter_mut().zip(lines) {
            row.push(if counted(counts, column) {
                tone.of(cell(counts, column, decimals))
            } else {
                Tone::Faint.of("-")
            });
        }
    }
    rows
}

fn decimals(largest: f64) -> usize {
    [1000.0, 10.0].into_iter().filter(|step| largest < *step).count()
}

/// What happens at all is never shown as 0.
fn cell(counts: &Counts, column: &TallyColumn, decimals: usize) -> Words {
    let least = 1.0 / f64::from(10_u32.pow(decimals as u32));
    match figure(counts, column) {
        share if column.percent => percent(share, 1).into(),
        number if number > 0.0 && number < least / 2.0 => Words::from("<") + fixed(least, decimals),
        number => fixed(number, decimals).into(),
    }
}

fn counted(counts: &Counts, column: &TallyColumn) -> bool {
    figure(counts, column) != 0.0
}

fn figure(counts: &Counts, column: &TallyColumn) -> f64 {
    if column.per.is_some() { &counts.ratios } else { &counts.tallies }.get(&column.id).copied().unwrap_or_default()
}
