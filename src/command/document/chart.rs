//! What a chart shows, whatever draws it. Bars are cells of a table.

use super::Scale;
use crate::Language;
use crate::command::numbers::{percent, trimmed};
use crate::command::page::Words;
use liza_lab::study::round_step;
use liza_lang::{Text, text};

const MOST_BINS: u32 = 14;

/// Lines, each inside the band of its 95% intervals.
pub(in crate::command) struct Curve {
    pub x_title: Words,
    pub x_scale: Scale,
    pub y_title: Words,
    pub y_scale: Scale,
    pub series: Vec<Series>,
    pub marks: Vec<Mark>,
}

pub(in crate::command) struct Series {
    /// Shown only where there are several.
    pub name: Words,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy)]
pub(in crate::command) struct Point {
    pub x: f64,
    pub y: f64,
    pub low: f64,
    pub high: f64,
}

/// A line across a curve at a value of one axis, and what it means.
pub(in crate::command) enum Mark {
    X(f64, Words),
    Y(f64, Words),
}

/// Win rates, coloured by how far they are from even.
pub(in crate::command) struct HeatMap {
    pub row_title: Words,
    pub column_title: Words,
    pub rows: Vec<Words>,
    pub columns: Vec<Words>,
    pub rates: Vec<Vec<Option<f64>>>,
}

pub(in crate::command) struct Histogram {
    /// Each with its share of the whole.
    pub bins: Vec<(String, f64)>,
}

pub(super) struct Axis {
    scale: Scale,
    least: f64,
    most: f64,
    /// Round values between the two.
    pub ticks: Vec<f64>,
}

impl Axis {
    /// With `widens`, it begins and ends on a tick.
    fn new(scale: Scale, values: impl Iterator<Item = f64>, widens: bool) -> Self {
        let ends = values.filter(|it| it.is_finite()).map(|it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (least, most) = match ends.unwrap_or((0.0, 1.0)) {
            (least, most) if most - least > most.abs() * 1e-9 => (least, most),
            _ if scale == Scale::Rate && widens => (0.0, 1.0),
            (only, _) => (only - only.abs().max(1.0) / 2.0, only + only.abs().max(1.0) / 2.0),
        };
        let step = round_step((most - least) / 5.0).max(f64::from(scale == Scale::Count));
        let (from, to) = (least / step, most / step);
        let (first, last) = if widens {
            ((from + 1e-9).floor(), (to - 1e-9).ceil())
        } else {
            ((from - 1e-9).ceil(), (to + 1e-9).floor())
        };
        let ticks = (first as i64..=last as i64).map(|tick| tick as f64 * step).collect();
        if widens {
            Self { scale, least: first * step, most: last * step, ticks }
        } else {
            Self { scale, least, most, ticks }
        }
    }

    /// From 0 to 1.
    pub fn place(&self, value: f64) -> f64 {
        ((value - self.least) / (self.most - self.least)).clamp(0.0, 1.0)
    }

    pub fn label(&self, tick: f64) -> Text {
        match self.scale {
            Scale::Rate => text!("{points}%", "{points} %", points = trimmed(tick * 100.0, 6)),
            Scale::Points => trimmed(tick * 100.0, 6),
            _ => trimmed(tick, 8),
        }
    }
}

impl Curve {
    pub(super) fn axes(&self) -> (Axis, Axis) {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let across = self.marks.iter().filter_map(|it| if let Mark::X(x, _) = it { Some(*x) } else { None });
        let up = self.marks.iter().filter_map(|it| if let Mark::Y(y, _) = it { Some(*y) } else { None });
        (
            Axis::new(self.x_scale, points().map(|it| it.x).chain(across), false),
            Axis::new(self.y_scale, points().flat_map(|it| [it.y, it.low, it.high]).chain(up), true),
        )
    }
}

impl Mark {
    pub(super) fn glyph(&self) -> &'static str {
        if matches!(self, Self::X(..)) { "┊" } else { "┄" }
    }
}

impl Series {
    /// Its points as places on the two axes, from left to right.
    pub(super) fn placed(&self, x: &Axis, y: &Axis) -> Vec<Point> {
        let place =
            |it: &Point| Point { x: x.place(it.x), y: y.place(it.y), low: y.place(it.low), high: y.place(it.high) };
        let mut points: Vec<_> = self.points.iter().map(place).collect();
        points.sort_by(|one, next| one.x.total_cmp(&next.x));
        points
    }
}

impl HeatMap {
    /// What its rows and columns are, if they have titles.
    pub(super) fn axes(&self) -> Option<Words> {
        (!self.row_title.is_empty())
            .then(|| Words::from("↓ ") + self.row_title.clone() + " · → " + self.column_title.clone())
    }

    /// Whether the columns are the rows again.
    pub(super) fn is_square(&self, language: Language) -> bool {
        self.rows.iter().map(|it| it.plain(language)).eq(self.columns.iter().map(|it| it.plain(language)))
    }

    /// A rate in whole points. Only a certainty is 0 or 100.
    pub(super) fn points(rate: f64) -> usize {
        ((rate * 100.0).round() as usize).clamp(usize::from(rate > 0.0), 100 - usize::from(rate < 1.0))
    }
}

impl Histogram {
    /// From each length that came up, shortest first, and its share of the fights.
    pub fn of_lengths(lengths: &[(u32, f64)]) -> Self {
        // The rarest long fights share the last bin, so that they do not squeeze the rest.
        let (all, mut counted) = (lengths.iter().map(|(_, share)| share).sum::<f64>(), 0.0);
        let usual = lengths.iter().find(|(_, share)| {
            counted += share;
            counted >= all * 0.998
        });
        let (Some(&(first, _)), Some(&(usual, _)), Some(&(last, _))) = (lengths.first(), usual, lengths.last()) else {
            return Self { bins: Vec::new() };
        };
        let step = (usual - first) / MOST_BINS + 1;
        let bin = |from: u32| {
            let to = if from + step > usual { last } else { from + step - 1 };
            let inside = lengths.iter().filter(|(length, _)| (from..=to).contains(length));
            (if from == to { from.to_string() } else { format!("{from}-{to}") }, inside.map(|(_, share)| share).sum())
        };
        Self { bins: (first..=usual).step_by(step as usize).map(bin).collect() }
    }

    /// Each bin's label, its share in words, and its height from 0 to 1.
    pub(super) fn bars(&self) -> impl Iterator<Item = (&String, Text, f64)> {
        let tallest = self.bins.iter().map(|(_, share)| *share).fold(f64::MIN_POSITIVE, f64::max);
        // A sum of shares can be a hair over 1.
        self.bins.iter().map(move |(label, share)| (label, percent(share.min(1.0), 1), share / tallest))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(scale: Scale, values: [f64; 2], widens: bool) -> Vec<String> {
        let axis = Axis::new(scale, values.into_iter(), widens);
        axis.ticks.iter().map(|tick| axis.label(*tick).en).collect()
    }

    #[test]
    fn ticks_are_round_and_few() {
        assert_eq!(labels(Scale::Rate, [0.03, 0.97], true), ["0%", "20%", "40%", "60%", "80%", "100%"]);
        assert_eq!(labels(Scale::Number, [0.1, 0.3], false), ["0.1", "0.15", "0.2", "0.25", "0.3"]);
        assert_eq!(labels(Scale::Number, [-1700.0, 2300.0], false), ["-1,000", "0", "1,000", "2,000"]);
        assert_eq!(labels(Scale::Count, [1.0, 3.0], false), ["1", "2", "3"]);
    }

    #[test]
    fn a_flat_curve_still_has_an_axis() {
        assert_eq!(labels(Scale::Rate, [1.0, 1.0], true).len(), 6);
        assert_eq!(Axis::new(Scale::Number, [7.0].into_iter(), false).place(7.0), 0.5);
    }
}
