//! The list of what a patch changed.

use crate::command::document::{Cell, Document, Table};
use crate::command::numbers::{count, points};
use crate::command::page::{Tone, Words};
use liza_lab::balance::{Change, ChangeKind};
use liza_lang::{Text, text};

/// What is longer, or has several lines, is shown line by line.
const SHORT: usize = 32;
const MOST_SHOWN: usize = 200;

pub(super) fn describe(document: &mut Document, changes: &[Change]) {
    let (wording, real): (Vec<&Change>, Vec<_>) = changes.iter().partition(|change| change.wording);
    if !changes.is_empty() {
        document.heading(text!("What changed", "Qué cambió"));
    }
    let is_short = |text: &String| text.chars().count() <= SHORT && !text.contains('\n');
    let shown = real.iter().take(MOST_SHOWN);
    let (values, scripts): (Vec<&Change>, Vec<_>) =
        shown.partition(|it| it.before.iter().chain(&it.after).all(is_short));
    if !values.is_empty() {
        document.table(table(&values));
    }
    for change in scripts {
        document.gap();
        document.text(
            Tone::Strong.of(&change.path)
                + Tone::Faint.of(change.name.as_ref().map_or(String::new(), |it| format!("  {it}"))),
        );
        for (lines, mark, tone) in [(&change.before, "-", Tone::Bad), (&change.after, "+", Tone::Good)] {
            lines
                .iter()
                .flat_map(|it| it.lines())
                .for_each(|line| document.indented(2, tone.of(format!("{mark} {line}"))));
        }
    }
    if real.len() > MOST_SHOWN {
        document.note(text!(
            "And {more} more, which `--json` lists.",
            "Y {more} más, que aparecen con `--json`.",
            more = count((real.len() - MOST_SHOWN) as u64)
        ));
    }
    if !wording.is_empty() {
        document.note(text!(
            "Names, descriptions and notes that changed: {count}. `--json` lists them.",
            "Nombres, descripciones y notas que cambiaron: {count}. Aparecen con `--json`.",
            count = count(wording.len() as u64)
        ));
    }
}

fn table(changes: &[&Change]) -> Table {
    let mut table = Table::new([
        ("name", Text::default()),
        ("path", text!("Key", "Clave")),
        ("before", text!("Before", "Antes")),
        ("after", text!("After", "Después")),
        ("growth", Text::default()),
    ]);
    for change in changes {
        let summary = match (change.kind, change.growth) {
            (ChangeKind::Added, _) => Tone::Good.of(text!("added", "se añade")),
            (ChangeKind::Removed, _) => Tone::Bad.of(text!("removed", "se quita")),
            (_, Some(growth)) => Tone::Strong.of(text!("{growth}%", "{growth} %", growth = points(growth, 1))),
            _ => Words::default(),
        };
        let [name, before, after] =
            [&change.name, &change.before, &change.after].map(|it| it.as_ref().map_or(Cell::empty(), Cell::text));
        table.row([name, Cell::text(&change.path).tone(Tone::Faint), before, after, Cell::text(summary)]);
    }
    table
}
