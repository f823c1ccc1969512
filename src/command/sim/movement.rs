//! How the odds moved from one save to the next.

use crate::command::Page;
use crate::command::numbers::{amount, percent, points};
use crate::command::page::{Tone, Words};
use liza_lab::Report;
use liza_lab::report::Odds;
use liza_lang::text;

pub(super) fn show(before: &Report, after: &Report, page: &mut Page) {
    page.heading(text!("Since the last save", "Desde el guardado anterior"));
    let draws = |report: &Report| report.draws as f64 / (report.fights - report.faults).max(1) as f64;
    let rates = |report: &Report| report.sides.iter().map(|side| side.win_rate).collect::<Vec<_>>();
    if rates(before) == rates(after) && before.rounds.mean == after.rounds.mean {
        return page.paragraph(1, 0, text!("The odds have not moved.", "Las probabilidades no han cambiado."));
    }
    let moved = |name: Words, old, new| vec![name, Words::from(old), "→".into(), Tone::Strong.of(new)];
    let mut rows = Vec::new();
    // A side is known by its name, or by its place if it has been renamed.
    for (index, new) in after.sides.iter().enumerate() {
        let Some(old) = before.sides.iter().find(|old| old.name == new.name).or(before.sides.get(index)) else {
            continue;
        };
        let row = moved(Tone::Side(index).of(&new.name), percent(old.win_rate, 1), percent(new.win_rate, 1));
        rows.push([row, vec![change(old, new)]].concat());
    }
    if before.draws + after.draws > 0 {
        rows.push(moved(text!("Draws", "Empates").into(), percent(draws(before), 1), percent(draws(after), 1)));
    }
    rows.push(moved(text!("Rounds", "Rondas").into(), amount(before.rounds.mean), amount(after.rounds.mean)));
    page.table("lrlrl", rows);
}

/// The two runs share their dice, so a margin that treats them as independent errs on the wide side.
fn change(old: &Odds, new: &Odds) -> Words {
    let (change, margins) = (new.win_rate - old.win_rate, [old, new].map(|odds| (odds.high - odds.low) / 2.0));
    let words = text!("{points} points", "{points} puntos", points = points(change, 1));
    match change {
        0.0 => Words::default(),
        _ if change * change <= margins.iter().map(|margin| margin * margin).sum() => {
            Tone::Faint.of(Words::from(words) + text!(", which may be luck", ", que puede ser azar"))
        }
        _ => if change > 0.0 { Tone::Good } else { Tone::Bad }.of(words),
    }
}
