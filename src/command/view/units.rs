//! What each unit of a simulation did.

use crate::command::document::{Cell, Document, Table};
use crate::command::numbers::{amount, fixed, percent};
use crate::command::page::{Tone, Words};
use liza_lab::Report;
use liza_lab::report::{Counts, TallyColumn, UnitRow, Uptime};
use liza_lang::{Text, text};

/// A row of a table of tallies.
struct Line<'a> {
    title: Words,
    counts: &'a Counts,
    tone: Tone,
}

pub(super) fn units(document: &mut Document, report: &Report) {
    // Summons are listed last, whatever their side.
    let mut units: Vec<&UnitRow> = report.units.iter().collect();
    units.sort_by_key(|unit| side(unit, report));
    if has_teams(report) {
        side_by_side(document, report, &units);
    }
    units.into_iter().chain(&report.field).for_each(|row| unit(document, report, row));
}

fn has_teams(report: &Report) -> bool {
    report.units.len() > report.sides.len()
}

fn side(unit: &UnitRow, report: &Report) -> Option<usize> {
    report.sides.iter().position(|side| Some(&side.name) == unit.side.as_ref())
}

/// Its name, and its id too if another has that name.
pub(super) fn label(unit: &UnitRow, report: &Report) -> String {
    let is_shared = report.units.iter().filter(|other| other.name == unit.name).count() > 1;
    if is_shared { format!("{} ({})", unit.name, unit.id) } else { unit.name.clone() }
}

/// What follows a unit's name in a title.
pub(super) fn whose(id: &str, name: &str, side: &str) -> Text {
    let id = if id == name { String::new() } else { format!("{id}, ") };
    text!("{id}side {side}", "{id}bando {side}")
}

fn tone(unit: &UnitRow, report: &Report) -> Tone {
    side(unit, report).map_or(Tone::Strong, Tone::Side)
}

/// Every unit's totals in one table, to see who carried.
fn side_by_side(document: &mut Document, report: &Report, units: &[&UnitRow]) {
    let title = |unit: &UnitRow| {
        let side = Tone::Faint.of(format!("{}  ", unit.side.as_deref().unwrap_or_default()));
        side + tone(unit, report).of(label(unit, report))
    };
    let lines: Vec<_> =
        units.iter().map(|unit| Line { title: title(unit), counts: &unit.counts, tone: Tone::Plain }).collect();
    // Shares have a table of their own.
    let columns = report.tallies.iter().filter(|it| !it.share && lines.iter().any(|line| counted(line.counts, it)));
    let mut table = table(&lines, columns);
    let survivals = units.iter().map(|unit| Cell::rate(unit.survival_rate.unwrap_or_default()));
    table.insert(1, ("survives", text!("Survives", "Sobrevive")), survivals);
    document.heading(text!("Units", "Unidades"));
    document.table(table);
}

fn unit(document: &mut Document, report: &Report, unit: &UnitRow) {
    let about = unit.side.as_ref().zip(unit.survival_rate).map(|(side, rate)| {
        let survives = text!("; survives {rate}", "; sobrevive el {rate}", rate = percent(rate, 1));
        Words::from(whose(&unit.id, &unit.name, side)) + survives
    });
    document.section(tone(unit, report).of(&unit.name), about.unwrap_or_default());
    let used = report.tallies.iter().filter(|it| counted(&unit.counts, it));
    let (received, done): (Vec<_>, Vec<_>) = used.partition(|column| column.received);
    // What no ability or status counted, such as the time alive, would be a column of dashes.
    let (columns, alone): (Vec<_>, Vec<_>) =
        done.into_iter().partition(|column| unit.abilities.iter().any(|row| counted(&row.counts, column)));
    let has_any = |counts: &Counts, columns: &[&TallyColumn]| columns.iter().any(|column| counted(counts, column));
    if !columns.is_empty() {
        let own =
            unit.abilities.iter().filter(|row| has_any(&row.counts, &columns) || !has_any(&row.counts, &received));
        let lines: Vec<_> = own
            .map(|row| (Words::from(&row.thing.name), &row.counts, Tone::Plain))
            .chain(has_any(&unit.other, &columns).then(|| (other().into(), &unit.other, Tone::Plain)))
            .chain([(Tone::Strong.of("Total"), &unit.counts, Tone::Strong)])
            .map(|(title, counts, tone)| Line { title, counts, tone })
            .collect();
        document.table(table(&lines, columns));
    }
    if !alone.is_empty() && (unit.side.is_none() || !has_teams(report)) {
        let total = |column: &&TallyColumn| Tone::Faint.of(&column.name) + " " + lone_cell(&unit.counts, column);
        document.text(Words::join(alone.iter().map(total), ", "));
    }
    received.into_iter().for_each(|column| sources(document, unit, column));
    uptimes(document, &unit.statuses);
}

fn other() -> Text {
    text!("Other", "Otros")
}

/// What a unit received, from the largest source down.
fn sources(document: &mut Document, unit: &UnitRow, column: &TallyColumn) {
    let named = unit.abilities.iter().map(|row| (Words::from(&row.thing.name), &row.counts));
    let mut all: Vec<_> = named.chain([(other().into(), &unit.other)]).filter(|(_, it)| counted(it, column)).collect();
    all.sort_by(|(_, one), (_, next)| figure(next, column).total_cmp(&figure(one, column)));
    let parts = Words::join(all.into_iter().map(|(name, counts)| name + " " + lone_cell(counts, column)), ", ");
    document.text(Tone::Faint.of(Words::from(&column.name) + ": ") + parts);
}

fn uptimes(document: &mut Document, statuses: &[Uptime]) {
    let told = |status: &Uptime| {
        // A status that lies on the ground, or is over at once, is borne for no time.
        let share = if status.uptime > 0.0 { Words::from(" ") + percent(status.uptime, 1) } else { Words::default() };
        Words::from(&status.name) + share + Tone::Faint.of(Words::from(" (×") + amount(status.applied) + ")")
    };
    if !statuses.is_empty() {
        let label = Tone::Faint.of(text!("Uptime (and times applied): ", "Tiempo activo (y veces): "));
        document.text(label + Words::join(statuses.iter().map(told), ", "));
    }
}

fn table<'a>(lines: &[Line], columns: impl IntoIterator<Item = &'a TallyColumn>) -> Table {
    let mut table = Table::new([("name", text!("Per fight", "Por combate"))]);
    lines.iter().for_each(|line| table.row([Cell::text(line.title.clone())]));
    for (index, column) in columns.into_iter().enumerate() {
        let decimals = decimals(lines.iter().map(|line| figure(line.counts, column).abs()).fold(0.0, f64::max));
        let shown = |Line { counts, tone, .. }: &Line| {
            let is_counted = counted(counts, column) || counts.ratios.contains_key(&column.id);
            let words = if is_counted { tone.of(cell(counts, column, decimals)) } else { Tone::Faint.of("-") };
            Cell::shown(words, figure(counts, column))
        };
        table.insert(index + 1, (&column.id, &column.name), lines.iter().map(shown));
    }
    table
}

fn decimals(largest: f64) -> usize {
    [1000.0, 10.0].into_iter().filter(|step| largest < *step).count()
}

fn lone_cell(counts: &Counts, column: &TallyColumn) -> Words {
    cell(counts, column, decimals(figure(counts, column).abs()))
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

/// A mean of 0 is a finding, but a rate of 0 is no reason for a column.
pub(super) fn counted(counts: &Counts, column: &TallyColumn) -> bool {
    figure(counts, column) != 0.0 || !column.percent && counts.ratios.contains_key(&column.id)
}

pub(super) fn figure(counts: &Counts, column: &TallyColumn) -> f64 {
    if column.per.is_some() || column.share { &counts.ratios } else { &counts.tallies }
        .get(&column.id)
        .copied()
        .unwrap_or_default()
}
