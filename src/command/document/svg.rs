//! Charts for a web page. Places are percentages and colours are classes, so that a chart fits any width with its
//! words at full size, and follows the reader's light or dark theme.

use super::html::{class, words};
use super::table::Bar;
use super::{Curve, Histogram, Mark, Point};
use crate::Language;
use crate::command::page::Tone;
use maud::{Markup, html};

/// More points than this would hide the line.
const MOST_DOTS: usize = 60;

fn across(place: f64) -> String {
    format!("{:.2}%", place * 100.0)
}

fn up(place: f64) -> String {
    across(1.0 - place)
}

pub(super) fn bar(bar: &Bar) -> Markup {
    html! {
        svg class=[class(bar.tone)] aria-hidden="true" {
            @if !bar.is_difference { rect.track y="3" width="100%" height="14" rx="3" {} }
            rect.fill x=(across(bar.zero.min(bar.value))) y="3" width=(across((bar.value - bar.zero).abs())) height="14" rx="3" {}
            @if bar.is_difference { line.zero x1=(across(bar.zero)) x2=(across(bar.zero)) y1="-7" y2="27" {} }
            @if bar.low < bar.high {
                line.error x1=(across(bar.low)) x2=(across(bar.high)) y1="10" y2="10" {}
                @for end in [bar.low, bar.high] { line.error x1=(across(end)) x2=(across(end)) y1="6" y2="14" {} }
            }
        }
    }
}

pub(super) fn histogram(histogram: &Histogram, language: Language) -> Markup {
    let width = 1.0 / histogram.bins.len() as f64;
    html! {
        figure.histogram.crowded[histogram.bins.len() > 7] { svg role="img" {
            @for (index, (label, share, height)) in histogram.bars().enumerate() {
                @let middle = across((index as f64 + 0.5) * width);
                g {
                    title { (label) ": " (share.get(language)) }
                    rect.fill x=(across((index as f64 + 0.08) * width)) y=(up(height)) width=(across(width * 0.84)) height=(across(height)) rx="3" {}
                    text.share x=(middle) y=(up(height)) dy="-6" { (share.get(language)) }
                    text x=(middle) y="100%" dy="18" { (label) }
                }
            }
            line.zero x2="100%" y1="100%" y2="100%" {}
        } }
    }
}

pub(super) fn curve(curve: &Curve, language: Language) -> Markup {
    let (x, y) = curve.axes();
    let rule = |class: &str, place: f64, is_upright: bool| {
        html! {
            @if is_upright { line class=(class) x1=(across(place)) x2=(across(place)) y2="100%" {} }
            @else { line class=(class) x2="100%" y1=(up(place)) y2=(up(place)) {} }
        }
    };
    html! {
        figure.curve {
            p.faint { (words(&curve.y_title, language)) }
            svg role="img" aria-label={ (curve.y_title.plain(language)) " · " (curve.x_title.plain(language)) } {
                @for tick in &y.ticks {
                    (rule("grid", y.place(*tick), false))
                    text.left x="-8" y=(up(y.place(*tick))) dy="4" { (y.label(*tick).get(language)) }
                }
                @for tick in &x.ticks {
                    (rule("grid", x.place(*tick), true))
                    text x=(across(x.place(*tick))) y="100%" dy="18" { (x.label(*tick).get(language)) }
                }
                @for mark in &curve.marks {
                    @match mark {
                        Mark::X(at, _) => (rule("mark", x.place(*at), true)),
                        Mark::Y(at, _) => (rule("mark", y.place(*at), false)),
                    }
                }
                @for (index, series) in curve.series.iter().enumerate() {
                    g class=[class(Tone::Side(index))] {
                        (band(&series.placed(&x, &y)))
                        @for point in series.points.iter().filter(|_| series.points.len() <= MOST_DOTS) {
                            circle cx=(across(x.place(point.x))) cy=(up(y.place(point.y))) r="3" {
                                title { (x.label(point.x).get(language)) ": " (curve.y_scale.show(point.y).get(language)) }
                            }
                        }
                    }
                }
            }
            (caption(curve, language))
        }
    }
}

/// A path takes no percentages, so it is drawn in a box of its own that is stretched to fit.
fn band(points: &[Point]) -> Markup {
    let pair = |x: f64, y: f64| format!("{:.2},{:.2} ", x * 100.0, (1.0 - y) * 100.0);
    let edge = points.iter().map(|it| pair(it.x, it.high)).chain(points.iter().rev().map(|it| pair(it.x, it.low)));
    html! {
        svg viewBox="0 0 100 100" preserveAspectRatio="none" {
            polygon points=(edge.collect::<String>()) {}
            polyline points=(points.iter().map(|it| pair(it.x, it.y)).collect::<String>()) {}
        }
    }
}

fn caption(curve: &Curve, language: Language) -> Markup {
    html! {
        figcaption {
            p.axis.faint { (words(&curve.x_title, language)) }
            @for (index, series) in curve.series.iter().enumerate().filter(|_| curve.series.len() > 1) {
                p { span class=[class(Tone::Side(index))] { "● " } (words(&series.name, language)) }
            }
            @for mark in &curve.marks {
                @let (Mark::X(_, meaning) | Mark::Y(_, meaning)) = mark;
                @if !meaning.is_empty() { p { span.caution { (mark.glyph()) " " } (words(meaning, language)) } }
            }
        }
    }
}
