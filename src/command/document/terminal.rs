//! A document on a terminal.

use super::table::{Bar, Column, Role, Shown};
use super::{Block, Document, Histogram, Table, plot};
use crate::command::page::{Page, Tone, Words, bar, gauge};

const BAR_WIDTH: usize = 24;
/// With less room than this, a table does without its bars.
const NARROWEST_BAR: usize = 8;
const HISTOGRAM_WIDTH: usize = 32;

impl Document {
    pub fn print(&self, page: &mut Page) {
        heading(page, &self.title, &self.aside);
        let mut previous = None;
        for block in &self.blocks {
            let is_drawn = |block: &Block| matches!(block, Block::Table(_) | Block::Curve(_) | Block::HeatMap(_));
            let stands_apart = match (previous, block) {
                (Some(&Block::Heading(..)), _) | (Some(&Block::Verdict(_)), Block::Verdict(_)) => false,
                (_, Block::Verdict(_)) => true,
                _ => is_drawn(block),
            };
            if stands_apart {
                page.gap();
            }
            match block {
                Block::Verdict(words) => page.paragraph(0, 0, words.clone()),
                Block::Heading(title, aside) => heading(page, title, aside),
                Block::Gap => page.gap(),
                Block::Text(depth, words) => page.paragraph(*depth, usize::from(*depth > 0), words.clone()),
                Block::Command(line) => page.line(format!("    {line}")),
                Block::Table(it) => table(page, it),
                Block::Curve(it) => plot::curve(page, it),
                Block::Histogram(it) => histogram(page, it),
                Block::HeatMap(it) => plot::heat_map(page, it),
            }
            previous = Some(block);
        }
    }
}

fn heading(page: &mut Page, title: &Words, aside: &Words) {
    let aside = if aside.is_empty() { Words::default() } else { Words::from("  ") + aside.clone() };
    page.gap();
    page.paragraph(0, 1, title.clone().or(Tone::Strong) + Tone::Faint.of(aside));
}

fn table(page: &mut Page, table: &Table) {
    let mut columns = table.lay_out();
    let bars = columns.iter().filter(|column| column.role == Role::Bar).count();
    let room = page.width().saturating_sub(page.column_widths(&rows(&columns, 0)).iter().sum());
    let bar_width = (room / bars.max(1)).min(BAR_WIDTH);
    columns.retain(|column| column.role != Role::Bar || bar_width >= NARROWEST_BAR);
    let rows = rows(&columns, bar_width);
    if columns.len() > 2 && columns[1..].iter().all(|column| column.role == Role::Figure) {
        return page.figures(&rows);
    }
    // A table without titles is a list, whose lines may be commands to copy.
    let wraps = room == 0 && rows.len() > table.rows.len();
    let letter = |(column, width): (&Column, usize)| match column.role {
        Role::Figure => 'r',
        Role::Text if wraps && width > 16 => 'w',
        _ => 'l',
    };
    let layout: String = columns.iter().zip(page.column_widths(&rows)).map(letter).collect();
    page.table(&layout, rows);
}

fn rows(columns: &[Column], bar_width: usize) -> Vec<Vec<Words>> {
    let titles = || columns.iter().map(|column| Tone::Faint.of(column.title.clone())).collect();
    let cell = |shown: &Shown| match shown {
        Shown::Words(words) => words.clone(),
        Shown::Bar(_) if bar_width == 0 => Words::default(),
        Shown::Bar(bar) if bar.is_difference => whiskers(bar, bar_width),
        Shown::Bar(bar) => gauge(bar.value, bar_width, bar.tone),
    };
    let row = |index: usize| columns.iter().map(|column| cell(&column.cells[index])).collect();
    let has_titles = columns.iter().any(|column| !column.title.is_empty());
    has_titles.then(titles).into_iter().chain((0..columns.first().map_or(0, |it| it.cells.len())).map(row)).collect()
}

/// A dot on its interval, beside the line of no difference.
fn whiskers(bar: &Bar, width: usize) -> Words {
    let [zero, value, low, high] =
        [bar.zero, bar.value, bar.low, bar.high].map(|place| (place * (width - 1) as f64).round() as usize);
    let cell = |cell: usize| match (cell == zero, (low..=high).contains(&cell)) {
        _ if cell == value => bar.tone.of("●"),
        (true, true) => bar.tone.of("┼"),
        (true, false) => Tone::Faint.of("│"),
        (false, true) => bar.tone.of("─"),
        (false, false) => Words::from(" "),
    };
    Words::join((0..width).map(cell), "")
}

fn histogram(page: &mut Page, histogram: &Histogram) {
    let row = |(label, share, height): (&String, _, f64)| {
        vec![label.into(), Tone::Faint.of(share), bar(height, HISTOGRAM_WIDTH).into()]
    };
    page.table("rrl", histogram.bars().map(row));
}
