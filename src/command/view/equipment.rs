//! Which piece of equipment carried.

use super::units::label;
use crate::command::numbers::{amount, fixed};
use crate::command::page::{Page, Tone, Words};
use liza_lab::{Report, Worth};
use liza_lang::{Text, text};

pub(super) fn equipment(page: &mut Page, report: &Report) {
    let Some(all) = &report.equipment else { return };
    page.heading(text!("What each piece of equipment adds", "Lo que aporta cada pieza de equipo"));
    if all.is_empty() {
        page.paragraph(1, 1, text!("There is none to take away.", "No hay ninguna que quitar."));
        return;
    }
    // A ruleset lists its main tally first, after the built-in ones.
    let main = report.tallies.iter().find(|it| !["casts", "triggers"].contains(&it.id.as_str()));
    let titles = [
        Text::default(),
        text!("Holder", "Portador"),
        text!("Wins (points)", "Gana (puntos)"),
        Text::default(),
        text!("Survives (points)", "Sobrevive (puntos)"),
    ];
    let titles = titles.into_iter().chain(main.map(|it| Text::same(&it.name))).map(|title| Tone::Faint.of(title));
    let row = |worth: &Worth| {
        let holder = report.units.iter().find(|unit| unit.id == worth.unit);
        let holder = holder.map(|it| format!("{}: {}", it.side.as_deref().unwrap_or_default(), label(it, report)));
        let tone = if worth.win_rate.abs() > worth.margin { Tone::Strong } else { Tone::Faint };
        let points = |share: f64| signed(fixed(share * 100.0, 1));
        let cells = [
            Words::from(&worth.thing.name),
            holder.unwrap_or_default().into(),
            tone.of(points(worth.win_rate)),
            Tone::Faint.of(Words::from("±") + fixed(worth.margin * 100.0, 1)),
            points(worth.survival_rate),
        ];
        cells.into_iter().chain(main.map(|it| signed(amount(worth.tallies[&it.id])))).collect()
    };
    page.table("llrlr", std::iter::once(titles.collect()).chain(all.iter().map(row)));
}

fn signed(number: Text) -> Words {
    Words::from(if number.en.starts_with('-') { "" } else { "+" }) + number
}
