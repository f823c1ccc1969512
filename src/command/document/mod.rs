//! A command's answer, described once and then printed, or written as a web page or as CSV.

mod chart;
mod csv;
mod html;
mod output;
mod plot;
mod svg;
mod table;
mod terminal;

pub(super) use chart::{Curve, HeatMap, Histogram, Mark, Point, Series};
pub(super) use output::{Destination, Output};
pub(super) use table::{Cell, Scale, Table};

use super::page::{Tone, Words};
use crate::Language;
use liza_lab::Stop;
use liza_lang::text;

pub(super) struct Document {
    title: Words,
    /// What follows the title, such as the number of fights.
    aside: Words,
    blocks: Vec<Block>,
    data: Option<Table>,
}

enum Block {
    Verdict(Words),
    Heading(Words, Words),
    /// An empty line on a terminal.
    Gap,
    /// So many steps in.
    Text(usize, Words),
    Command(String),
    Table(Table),
    Curve(Curve),
    Histogram(Histogram),
    HeatMap(HeatMap),
}

impl Document {
    pub fn new(title: impl Into<Words>, aside: impl Into<Words>) -> Self {
        Self { title: title.into(), aside: aside.into(), blocks: Vec::new(), data: None }
    }

    /// With the number of fights and their seed after its title.
    pub fn of_fights(title: impl Into<Words>, fights: u64, seed: u64) -> Self {
        Self::new(
            title,
            text!("{fights}, seed {seed}", "{fights}, semilla {seed}", fights = super::numbers::fights(fights)),
        )
    }

    /// Says what `--set` did, if anything.
    pub fn changes<'a>(&mut self, assignments: impl IntoIterator<Item = &'a str>) {
        let changes = assignments.into_iter().collect::<Vec<_>>().join(", ");
        if !changes.is_empty() {
            self.text(Tone::Caution.of(text!("with {changes}", "con {changes}")));
        }
    }

    /// Says so if the fights were cut short.
    pub fn stopped(&mut self, stop: Stop) {
        let words = match stop {
            Stop::Interrupted => Tone::Caution.of(text!(
                "Interrupted: this is what had been counted.",
                "Interrumpido: esto es lo que se había contado."
            )),
            Stop::Faults => Tone::Bad.of(text!(
                "Stopped early, because most fights faulted.",
                "Se paró antes de tiempo, porque la mayoría de los combates fallaron."
            )),
            Stop::Complete | Stop::Precise => return,
        };
        self.indented(0, words);
    }

    /// The answer in a sentence.
    pub fn verdict(&mut self, words: impl Into<Words>) {
        self.blocks.push(Block::Verdict(words.into()));
    }

    pub fn heading(&mut self, title: impl Into<Words>) {
        self.section(title, Words::default());
    }

    /// A heading, with a remark after it.
    pub fn section(&mut self, title: impl Into<Words>, aside: impl Into<Words>) {
        self.blocks.push(Block::Heading(title.into(), aside.into()));
    }

    pub fn gap(&mut self) {
        self.blocks.push(Block::Gap);
    }

    pub fn text(&mut self, words: impl Into<Words>) {
        self.indented(1, words);
    }

    pub fn indented(&mut self, depth: usize, words: impl Into<Words>) {
        self.blocks.push(Block::Text(depth, words.into()));
    }

    /// Small print, set apart from what is above it.
    pub fn note(&mut self, words: impl Into<Words>) {
        self.gap();
        self.indented(0, Tone::Faint.of(words));
    }

    /// Something to type, which is never broken across lines.
    pub fn command(&mut self, line: impl Into<String>) {
        self.blocks.push(Block::Command(line.into()));
    }

    pub fn table(&mut self, table: Table) {
        self.blocks.push(Block::Table(table));
    }

    pub fn curve(&mut self, curve: Curve) {
        self.blocks.push(Block::Curve(curve));
    }

    pub fn histogram(&mut self, histogram: Histogram) {
        self.blocks.push(Block::Histogram(histogram));
    }

    pub fn heat_map(&mut self, map: HeatMap) {
        self.blocks.push(Block::HeatMap(map));
    }

    /// What `--csv` writes, in place of the first table. It is never shown.
    pub fn data(&mut self, table: Table) {
        self.data = Some(table);
    }

    pub fn html(&self, language: Language) -> String {
        html::write(self, language)
    }

    /// The figures for a spreadsheet, under a row of titles. Each is a number, a text or null.
    pub fn rows(&self, language: Language) -> Vec<Vec<serde_json::Value>> {
        let first = || self.blocks.iter().find_map(|it| if let Block::Table(table) = it { Some(table) } else { None });
        self.data.as_ref().or_else(first).map_or(Vec::new(), |table| csv::records(table, language))
    }
}
