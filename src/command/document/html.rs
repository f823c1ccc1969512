//! A document as one web page, with no script and nothing to load. `maud` escapes all that is put into it.

use super::table::{Role, Shown};
use super::{Block, Document, HeatMap, Table, svg};
use crate::Language;
use crate::command::numbers::percent;
use crate::command::page::{Tone, Words};
use maud::{DOCTYPE, Markup, PreEscaped, html};

const STYLE: &str = include_str!("page.css");
/// A heat map with more columns is drawn small, and shows its figures under the pointer.
const MOST_FIGURED_COLUMNS: usize = 24;

pub(super) fn write(document: &Document, language: Language) -> String {
    let sections = document.blocks.chunk_by(|_, next| !matches!(next, Block::Heading(..)));
    let page = html! {
        (DOCTYPE)
        html lang=(if language == Language::Spanish { "es" } else { "en" }) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (document.title.plain(language)) " · Liza" }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header {
                    h1 { (words(&document.title, language)) }
                    p.faint { (words(&document.aside, language)) }
                }
                main {
                    @for blocks in sections {
                        section { @for it in blocks { (block(it, language)) } }
                    }
                }
                footer.faint { "Liza " (env!("CARGO_PKG_VERSION")) }
            }
        }
    };
    page.into_string() + "\n"
}

fn block(block: &Block, language: Language) -> Markup {
    html! {
        @match block {
            Block::Verdict(it) => p.verdict { (words(it, language)) },
            Block::Heading(title, aside) => h2 { (words(title, language)) " " small { (words(aside, language)) } },
            Block::Gap => {},
            Block::Text(depth, it) => p.inner[*depth > 1] { (words(it, language)) },
            Block::Command(line) => pre { (Words::from(line).plain(language)) },
            Block::Table(it) => (table(it, language)),
            Block::Curve(it) => (svg::curve(it, language)),
            Block::Histogram(it) => (svg::histogram(it, language)),
            Block::HeatMap(it) => (heat_map(it, language)),
        }
    }
}

pub(super) fn class(tone: Tone) -> Option<&'static str> {
    const SIDES: [&str; 4] = ["side0", "side1", "side2", "side3"];
    match tone {
        Tone::Plain | Tone::Heat(_) => None,
        Tone::Strong => Some("strong"),
        Tone::Faint => Some("faint"),
        Tone::Good => Some("good"),
        Tone::Bad => Some("bad"),
        Tone::Caution => Some("caution"),
        Tone::Side(side) => Some(SIDES[side % SIDES.len()]),
    }
}

pub(super) fn words(words: &Words, language: Language) -> Markup {
    html! {
        @for (text, tone) in words.parts(language) {
            @if let Some(class) = class(tone) { span class=(class) { (with_code(&text)) } } @else { (with_code(&text)) }
        }
    }
}

/// Messages put what is typed between backticks.
fn with_code(text: &str) -> Markup {
    html! {
        @if text.matches('`').count().is_multiple_of(2) {
            @for (index, part) in text.split('`').enumerate() { @if index % 2 == 1 { code { (part) } } @else { (part) } }
        } @else { (text) }
    }
}

fn table(table: &Table, language: Language) -> Markup {
    let columns = table.lay_out();
    let class = |role| match role {
        Role::Text => None,
        Role::Figure => Some("figure"),
        Role::Bar => Some("bar"),
        Role::Interval => Some("interval"),
    };
    html! {
        .scroll tabindex="0" { table.figures {
            @if columns.iter().any(|column| !column.title.is_empty()) {
                thead { tr { @for it in &columns { th class=[class(it.role)] { (words(&it.title, language)) } } } }
            }
            tbody { @for row in 0..table.rows.len() { tr {
                @for column in &columns { td class=[class(column.role)] {
                    @match &column.cells[row] {
                        Shown::Words(it) => (words(it, language)),
                        Shown::Bar(it) => (svg::bar(it)),
                    }
                } }
            } } }
        } }
    }
}

fn heat_map(map: &HeatMap, language: Language) -> Markup {
    let plain = |all: &[Words]| all.iter().map(|it| it.plain(language)).collect::<Vec<_>>();
    let (rows, columns) = (plain(&map.rows), plain(&map.columns));
    let is_dense = columns.len() > MOST_FIGURED_COLUMNS;
    let is_upright = is_dense || columns.iter().any(|title| title.chars().count() > 5);
    let shade = |rate: f64| format!("--{}:{:.0}%", if rate < 0.5 { "loss" } else { "win" }, (rate - 0.5).abs() * 200.0);
    html! {
        @if let Some(axes) = map.axes() { p.faint { (words(&axes, language)) } }
        .scroll tabindex="0" { table.heat.dense[is_dense].upright[is_upright] {
            thead { tr { td {} @for title in &columns { th scope="col" { span { (title) } } } } }
            tbody { @for (row, rates) in rows.iter().zip(&map.rates) { tr {
                th scope="row" { (row) }
                @for (column, rate) in columns.iter().zip(rates) {
                    @if let Some(rate) = *rate {
                        td style=(shade(rate)) title={ (row) " · " (column) ": " (percent(rate, 1).get(language)) } {
                            (HeatMap::points(rate))
                        }
                    } @else { td.none {} }
                }
            } } }
        } }
        p.key.faint { (percent(0.0, 0).get(language)) span.ramp {} (percent(1.0, 0).get(language)) }
    }
}
