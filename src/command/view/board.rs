//! A replay's board, drawn in text.

use super::replay::{Story, named};
use crate::command::page::{Page, Tone, Words};
use liza_lab::replay::{Board, Cell, Event, Positions, Shape};
use liza_lang::text;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

/// Even, so that a row of hexes can be shifted by half a cell.
const CELL_WIDTH: usize = 4;
/// Along a longer side, only the part where something happens is drawn.
const WHOLE_UP_TO: u8 = 10;

pub(super) fn cell([x, y]: Cell) -> String {
    format!("[{x}, {y}]")
}

pub(super) struct Sketch<'a> {
    story: &'a Story<'a>,
    shape: Shape,
    columns: RangeInclusive<u8>,
    rows: RangeInclusive<u8>,
    /// Each unit's side, and a mark such as `A1`.
    marks: BTreeMap<&'a str, (usize, String)>,
    now: Positions<'a>,
    drawn: Positions<'a>,
}

impl<'a> Sketch<'a> {
    pub fn new(story: &'a Story) -> Option<Self> {
        let replay = story.replay;
        let Board { shape, columns, rows, .. } = replay.board?;
        let shown = |axis: usize, count: u8| {
            let (used, last) =
                (replay.events.iter().filter_map(|it| Some(it.kind.cell()?[axis])), count.checked_sub(1)?);
            let (low, high) = (used.clone().min()?, used.max()?);
            Some(if count <= WHOLE_UP_TO { 0..=last } else { low.saturating_sub(1)..=last.min(high + 1) })
        };
        let mut marks = BTreeMap::new();
        for ((index, side), letter) in replay.sides.iter().enumerate().zip(('A'..='Z').cycle()) {
            let numbered = side.units.iter().zip(1..);
            marks.extend(numbered.map(|(unit, number)| (unit.id.as_str(), (index, format!("{letter}{number}")))));
        }
        let (now, drawn) = Default::default();
        Some(Self { story, shape, columns: shown(0, columns)?, rows: shown(1, rows)?, marks, now, drawn })
    }

    pub fn follow(&mut self, event: &'a Event) {
        self.now.follow(event, self.story.replay);
    }

    /// Does nothing if the board is as it was last drawn.
    pub fn draw(&mut self, page: &mut Page, depth: usize) {
        if self.now == self.drawn {
            return;
        }
        self.drawn.clone_from(&self.now);
        let margin = "  ".repeat(depth);
        let numbers: String = self.columns.clone().map(|x| format!("{x:<CELL_WIDTH$}")).collect();
        page.line(Tone::Faint.of(format!("{margin}    {}", numbers.trim_end())));
        for y in self.rows.clone() {
            let shift = if self.shape == Shape::Hex && y % 2 == 1 { CELL_WIDTH / 2 } else { 0 };
            let mut row = Tone::Faint.of(format!("{margin}{y:>2}  ")) + " ".repeat(shift);
            let mut key = Vec::new();
            for x in self.columns.clone() {
                let (mark, meaning) = self.mark([x, y]);
                key.extend(meaning.map(|meaning| mark.clone() + " " + meaning));
                let padding = page.padding(&mark, CELL_WIDTH);
                row = row + mark + padding;
            }
            let ground = self.now.ground.iter().filter(|(cell, _)| cell[1] == y).map(|(_, status)| *status);
            key.extend(ground.collect::<BTreeSet<_>>().into_iter().map(|status| {
                Tone::Caution.of(Words::from("~ ") + named(&self.story.replay.names.statuses, &status.into()))
            }));
            page.line(row + " ".repeat(CELL_WIDTH / 2 - shift) + Words::join(key, ", "));
        }
        page.gap();
    }

    /// What a cell shows, and who that is.
    fn mark(&self, cell: Cell) -> (Words, Option<Words>) {
        let ground = self.now.ground.iter().any(|(at, _)| *at == cell).then(|| Tone::Caution.of("~"));
        let standing = self.now.units.iter().find(|(_, (at, _))| *at == cell);
        let Some((id, has_fallen, (side, mark))) = standing.and_then(|(id, it)| Some((id, it.1, self.marks.get(id)?)))
        else {
            return (ground.unwrap_or_else(|| Tone::Faint.of("·")), None);
        };
        let name = self.story.unit(&Some(id.to_string()));
        if has_fallen {
            return (Tone::Faint.of("×"), Some(Tone::Faint.of(name + text!(" (fallen)", " (fuera de combate)"))));
        }
        (Tone::Side(*side).of(mark) + ground.unwrap_or_default(), Some(name))
    }
}
