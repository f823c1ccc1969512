//! Which piece of equipment carried.

use super::units::label;
use crate::command::document::{Cell, Document, Scale, Table};
use crate::command::page::Tone;
use liza_lab::study::Difference;
use liza_lab::{Report, Worth};
use liza_lang::{Text, text};

pub(super) fn equipment(document: &mut Document, report: &Report) {
    let Some(all) = &report.equipment else { return };
    document.heading(text!("What each piece of equipment adds", "Lo que aporta cada pieza de equipo"));
    if all.is_empty() {
        document.text(text!("There is none to take away.", "No hay ninguna que quitar."));
        return;
    }
    // A ruleset lists its main tally first, after the built-in ones.
    let main = report.tallies.iter().find(|it| !["casts", "triggers"].contains(&it.id.as_str()));
    let titles = [
        ("equipment", Text::default()),
        ("holder", text!("Holder", "Portador")),
        ("wins", text!("Wins (points)", "Gana (puntos)")),
        ("survives", text!("Survives (points)", "Sobrevive (puntos)")),
    ];
    let mut table = Table::new(titles.into_iter().chain(main.map(|it| (it.id.as_str(), Text::same(&it.name)))));
    for worth in all {
        let holder = report.units.iter().find(|unit| unit.id == worth.unit);
        let holder = holder.map(|it| format!("{}: {}", it.side.as_deref().unwrap_or_default(), label(it, report)));
        let cells = [
            Cell::text(&worth.thing.name),
            Cell::text(holder.unwrap_or_default()),
            wins(worth),
            Cell::points(worth.survival_delta),
        ];
        let tally = main.map(|it| Cell::signed(worth.tally_deltas[&it.id]));
        table.row(cells.into_iter().chain(tally));
    }
    document.table(table);
}

pub(super) fn wins(worth: &Worth) -> Cell {
    let Difference { delta, low, high, .. } = worth.difference;
    Cell::bar(Scale::Points, delta, low, high).tone(if low > 0.0 || high < 0.0 { Tone::Strong } else { Tone::Faint })
}
