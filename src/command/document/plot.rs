//! Curves and heat maps, drawn in text.

use super::chart::Axis;
use super::{Curve, HeatMap, Mark, Point};
use crate::command::page::{Page, Tone, Words};
use liza_lang::text;

const CURVE_WIDTH: usize = 72;
/// Raised until each tick has a line of its own.
const CURVE_HEIGHT: usize = 12;
/// One for each series, so that they differ without colour too.
const DOTS: [&str; 4] = ["•", "×", "+", "o"];

pub(super) fn curve(page: &mut Page, curve: &Curve) {
    let (x, y) = curve.axes();
    let labels: Vec<Words> = y.ticks.iter().map(|tick| y.label(*tick).into()).collect();
    let margin = labels.iter().map(|label| page.measure(label)).max().unwrap_or(0) + 2;
    let width = page.width().saturating_sub(margin + 8).clamp(16, CURVE_WIDTH);
    let gaps = labels.len().max(2) - 1;
    let lines_per_tick = CURVE_HEIGHT.div_ceil(gaps);
    let canvas = draw(curve, (&x, &y), width, gaps * lines_per_tick);
    page.paragraph(1, 1, Tone::Faint.of(curve.y_title.clone()));
    for (line, cells) in canvas.into_iter().enumerate().rev() {
        let label = labels.get(line / lines_per_tick).filter(|_| line % lines_per_tick == 0);
        let edge = label.map_or(Words::from(" │"), |label| label.clone() + " ┤");
        let cells = Words::join(cells.into_iter().map(|(glyph, tone)| tone.of(glyph)), "");
        page.line(Words::from(page.padding(&edge, margin + 2)) + Tone::Faint.of(edge) + cells);
    }
    let (mut rule, mut under) = (vec!["─"; width], Words::default());
    for tick in &x.ticks {
        let (label, column) = (Words::from(x.label(*tick)), cell(x.place(*tick), width - 1));
        let start = (margin + 2 + column).saturating_sub(page.measure(&label) / 2);
        if start > page.measure(&under) {
            rule[column] = "┬";
            under = under.clone() + page.padding(&under, start) + label;
        }
    }
    page.line(Tone::Faint.of(format!("{} └{}", " ".repeat(margin), rule.concat())));
    page.line(Tone::Faint.of(under));
    page.line(Words::from(" ".repeat(margin + 2)) + Tone::Faint.of(curve.x_title.clone()));
    for (index, series) in curve.series.iter().enumerate().filter(|_| curve.series.len() > 1) {
        page.paragraph(1, 1, Tone::Side(index).of(DOTS[index % DOTS.len()]) + " " + series.name.clone());
    }
    for mark in &curve.marks {
        let (Mark::X(_, words) | Mark::Y(_, words)) = mark;
        if !words.is_empty() {
            page.paragraph(1, 1, Tone::Caution.of(mark.glyph()) + " " + words.clone());
        }
    }
}

fn cell(place: f64, last: usize) -> usize {
    (place * last as f64).round() as usize
}

/// The lines from the bottom up, the last of which is `top`.
fn draw(curve: &Curve, (x, y): (&Axis, &Axis), width: usize, top: usize) -> Vec<Vec<(&'static str, Tone)>> {
    let mut canvas = vec![vec![(" ", Tone::Plain); width]; top + 1];
    let traces: Vec<_> = curve.series.iter().map(|series| trace(&series.placed(x, y), width)).collect();
    for (column, point) in traces.iter().flatten() {
        (cell(point.low, top)..=cell(point.high, top)).for_each(|line| canvas[line][*column] = ("░", Tone::Faint));
    }
    for mark in &curve.marks {
        let dash = (mark.glyph(), Tone::Caution);
        match mark {
            Mark::X(at, _) => canvas.iter_mut().for_each(|line| line[cell(x.place(*at), width - 1)] = dash),
            Mark::Y(at, _) => canvas[cell(y.place(*at), top)].fill(dash),
        }
    }
    for (index, trace) in traces.iter().enumerate() {
        for (column, point) in trace {
            canvas[cell(point.y, top)][*column] = (DOTS[index % DOTS.len()], Tone::Side(index));
        }
    }
    canvas
}

/// Each point in its column, and the straight lines between them.
fn trace(points: &[Point], width: usize) -> Vec<(usize, Point)> {
    let column = |point: &Point| cell(point.x, width - 1);
    let mut trace: Vec<_> = points.iter().map(|point| (column(point), *point)).collect();
    for [from, to] in points.array_windows() {
        trace.extend((column(from) + 1..column(to)).map(|between| {
            let along = (between - column(from)) as f64 / (column(to) - column(from)) as f64;
            let mix = |part: fn(&Point) -> f64| part(from) + (part(to) - part(from)) * along;
            (between, Point { x: mix(|it| it.x), y: mix(|it| it.y), low: mix(|it| it.low), high: mix(|it| it.high) })
        }));
    }
    trace
}

/// Whole points where they fit, and else one digit a cell.
pub(super) fn heat_map(page: &mut Page, map: &HeatMap) {
    let widest = |all: &[Words]| all.iter().map(|words| page.measure(words)).max().unwrap_or(0);
    let (count, named_width) = (map.columns.len(), (widest(&map.columns) + 1).max(4));
    let fits = |margin: usize, cell: usize| margin + cell * count <= page.width();
    let is_named = fits(widest(&map.rows) + 3, named_width);
    let is_square = map.is_square(page.language);
    let number = |index: usize| if is_square && !is_named { format!("{:>3} ", index + 1) } else { String::new() };
    let rows: Vec<_> =
        map.rows.iter().enumerate().map(|(index, it)| Tone::Faint.of(number(index)) + it.clone()).collect();
    let margin = widest(&rows) + 3;
    let width = if is_named { named_width } else { [4, 2].into_iter().find(|it| fits(margin, *it)).unwrap_or(1) };
    let title = |column: usize| if is_named { map.columns[column].clone() } else { (column + 1).to_string().into() };
    // Narrow columns have room for every fifth number.
    let titled = if width < 4 { 5 } else { 1 };

    map.axes().into_iter().for_each(|axes| page.paragraph(1, 1, Tone::Faint.of(axes)));
    let all: Vec<usize> = (0..count).collect();
    for panel in all.chunks((page.width().saturating_sub(margin) / width).max(10)) {
        let mut titles = Words::default();
        for (place, column) in panel.iter().enumerate().filter(|(_, column)| (*column + 1) % titled == 0) {
            let end = margin + (place + 1) * width;
            titles = titles.clone() + page.padding(&(titles + title(*column)), end) + title(*column);
        }
        page.line(Tone::Faint.of(titles));
        for (label, rates) in rows.iter().zip(&map.rates) {
            let cells = Words::join(panel.iter().map(|column| heat(rates[*column], width)), "");
            page.line(Words::from("  ") + label.clone() + page.padding(label, margin - 2) + cells);
        }
    }
    if width < 4 {
        let key = text!(
            "Wins in tenths: 0 is under 10%, and 9 is 90% or more.",
            "Victorias en décimas: 0 es menos del 10 %, y 9 es el 90 % o más."
        );
        page.paragraph(1, 1, Tone::Faint.of(key));
    }
    if !is_named && !is_square {
        let key =
            all.iter().filter(|it| (*it + 1) % titled == 0).map(|it| title(*it) + ": " + map.columns[*it].clone());
        page.paragraph(1, 1, Tone::Faint.of(Words::join(key, "; ")));
    }
}

fn heat(rate: Option<f64>, width: usize) -> Words {
    let Some(points) = rate.map(HeatMap::points) else { return Tone::Faint.of(format!("{:>width$}", "·")) };
    let tenths = (points / 10).min(9);
    Tone::Heat(tenths).of(format!("{:>width$}", if width < 4 { tenths } else { points }))
}
