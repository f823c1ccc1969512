//! How far a party gets against a side that comes in waves.

use super::units::{figure, label};
use crate::command::document::{Cell, Document, Scale, Table};
use crate::command::numbers::{fixed, percent};
use crate::command::page::Words;
use liza_lab::Report;
use liza_lab::report::{Run, TallyColumn};
use liza_lang::{Text, text};

pub(super) fn run(document: &mut Document, report: &Report, run: &Run) {
    let (side, rate) = (&run.side, percent(run.clear_rate, 1));
    let summary = text!(
        "side {side}; cleared in {rate} of the fights",
        "bando {side}; superadas en el {rate} de los combates",
        rate = rate
    );
    document.section(text!("Waves", "Oleadas"), summary);
    let mut table = Table::new([("wave", Text::default()), ("clear_rate", text!("Cleared", "Superada"))]);
    let finished = report.fights - report.faults;
    for (number, wave) in (1..).zip(&run.waves) {
        let units = report.units.iter().filter(|unit| wave.units.contains(&unit.id));
        let title = Words::from(format!("{number}  ")) + Words::join(units.map(|unit| label(unit, report)), ", ");
        let (low, high) = liza_lab::wilson((wave.clear_rate * finished as f64).round() as u64, finished);
        table.row([Cell::text(title), Cell::bar(Scale::Rate, wave.clear_rate, low, high)]);
    }
    document.table(table);
    document.gap();
    let length = match (run.clear_seconds, run.clear_rounds) {
        (Some(seconds), _) => {
            let seconds = seconds.round() as u64;
            Some(Text::same(format!("{} min {} s", seconds / 60, seconds % 60)))
        }
        (_, rounds) => rounds.map(|rounds| text!("{rounds} rounds", "{rounds} rondas", rounds = fixed(rounds, 1))),
    };
    if let Some(length) = length {
        document.text(text!(
            "Clear time: {length} on average",
            "Tiempo para superarlas: {length} de media",
            length = length
        ));
    }
    document.text(text!(
        "Deaths in the party: {fallen} a fight, apart from those revived",
        "Muertes en el grupo: {fallen} por combate, sin contar a los revividos",
        fallen = fixed(run.fallen, 2)
    ));
}

/// Who has how much of each tally that is a share, where there is anyone to share it with.
pub(super) fn shares(document: &mut Document, report: &Report) {
    let has = |unit: &liza_lab::report::UnitRow, column: &TallyColumn| {
        column.share && unit.counts.ratios.contains_key(&column.id)
    };
    let units: Vec<_> = report.units.iter().filter(|unit| report.tallies.iter().any(|it| has(unit, it))).collect();
    if units.len() < 2 {
        return;
    }
    let mut table = Table::new([("name", Text::default())]);
    units.iter().for_each(|unit| table.row([Cell::text(label(unit, report))]));
    for (index, column) in report.tallies.iter().filter(|it| units.iter().any(|unit| has(unit, it))).enumerate() {
        table.insert(
            index + 1,
            (&column.id, &column.name),
            units.iter().map(|unit| Cell::rate(figure(&unit.counts, column))),
        );
    }
    document.section(text!("Shares", "Reparto"), text!("within each side", "dentro de cada bando"));
    document.table(table);
}
