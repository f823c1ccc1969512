//! What the lab's questions share: their arguments, how they are asked, the frame of an answer, and the exit status.

use super::arguments::{Given, Usage, fraction};
use super::document::{Cell, Curve, Document, Mark, Point, Scale, Series};
use super::numbers::trimmed;
use super::page::{Tone, Words};
use super::{Page, Status, progress, view};
use crate::files::library;
use crate::{Error, Language};
use clap::{Arg, ArgAction, ArgMatches};
use liza_lab::Stop;
use liza_lab::study::{Difference, Parameter, Rate, Setup, Summary, USUAL_FIGHTS, VariantFault, Verdict, owner};
use liza_lang::{Text, text};
use liza_rules::{Scenario, fold};

/// A longer field is only counted.
const MOST_NAMED: usize = 12;

impl Usage {
    pub fn against(self) -> Arg {
        let help = text!(
            "Meet this opponent instead; repeatable. A preset, a scenario (its second side), or `all` for every preset",
            "Enfréntate a este rival; se puede repetir. Una plantilla, un escenario (su segundo bando) o `all` para \
             todas las plantillas"
        );
        self.option("against", text!("OPPONENT", "RIVAL"), help).action(ArgAction::Append)
    }

    pub fn side(self) -> Arg {
        let help = text!(
            "Whose wins count: a side's name, its place from 1, or one of its units (default: the first)",
            "De quién se cuentan las victorias: el nombre de un bando, su posición desde 1 o una de sus unidades (por \
             defecto, el primero)"
        );
        self.option("side", text!("SIDE", "BANDO"), help)
    }

    pub fn unit(self, help: Text) -> Arg {
        self.option("unit", Text::same("ID"), help)
    }

    pub fn error(self, help: Text) -> Arg {
        self.option("error", Text::same("E"), help).value_parser(fraction)
    }

    /// What a command takes that pairs variants with a baseline.
    pub fn pairing(self) -> impl Iterator<Item = Arg> {
        let fights = text!(
            "Fights for each variant (default {USUAL_FIGHTS}); with --error, the most to play",
            "Combates por variante ({USUAL_FIGHTS} por defecto); con --error, el máximo"
        );
        let error = text!(
            "Play until the 95% interval of every difference is this tight either way",
            "Juega hasta que el intervalo del 95 % de cada diferencia tenga este margen a cada lado"
        );
        [self.against()].into_iter().chain(self.playing(fights)).chain([self.error(error)])
    }
}

/// Reads arguments back as a question holds them.
pub(super) trait Asked {
    fn all(&self, id: &str) -> Vec<String>;
    fn value<T: Copy + Send + Sync + 'static>(&self, id: &str) -> Option<T>;
}

impl Asked for ArgMatches {
    fn all(&self, id: &str) -> Vec<String> {
        self.words(id).map(String::from).collect()
    }

    fn value<T: Copy + Send + Sync + 'static>(&self, id: &str) -> Option<T> {
        self.get_one(id).copied()
    }
}

/// Answers a question on `--threads` threads, with a progress bar, and until Ctrl-C.
pub(super) fn ask<T>(
    given: &ArgMatches,
    page: &Page,
    answer: impl FnOnce(&Setup) -> Result<T, liza_rules::Error>,
) -> Result<T, Error> {
    let prepared = |name: &str| page.call.as_ref()?.scenario(name);
    let load = &|name: &str| prepared(name).map_or_else(|| library().scenario(name), Ok);
    let threads = given.get_one("threads").copied();
    progress::watch(page, |watch| answer(&Setup { threads, watch, language: page.language, load })).map_err(Error)
}

/// As JSON has it.
pub(super) fn verdict_id(difference: &Difference) -> Cell {
    Cell::text(serde_json::json!(difference.verdict).as_str().unwrap_or_default())
}

pub(super) fn status(stopped: Stop, faults: u64) -> Status {
    match stopped {
        Stop::Interrupted => Status::Interrupted,
        _ if faults > 0 => Status::Failed,
        _ => Status::Done,
    }
}

pub(super) fn warn_if_imprecise(given: &ArgMatches, page: &mut Page, stopped: Stop) {
    if matches!(given.try_contains_id("error"), Ok(true)) && stopped == Stop::Complete {
        page.warn(text!(
            "the fights ran out before the intervals were as tight as asked",
            "los combates se acabaron antes de alcanzar el margen pedido"
        ));
    }
}

/// A field stands in for the other side, and what `--set` did to that side goes with it.
pub(super) fn warn_of_lost_changes(given: &ArgMatches, page: &Page, scenario: &Scenario, summary: &Summary) {
    let is_replaced =
        |(side, _): (usize, usize)| !summary.against.is_empty() && scenario.sides[side].name != summary.side;
    for change in given.words("set").filter(|change| owner(scenario, change).is_some_and(is_replaced)) {
        page.warn(text!(
            "`--set {change}` did nothing: the opponents take that unit's place",
            "`--set {change}` no hizo nada: los rivales ocupan el lugar de esa unidad"
        ));
    }
}

/// What to type to replay a fight of this scenario after these further changes, short of its index.
pub(super) fn replay_command(given: &ArgMatches, scenario: &str, changes: &[String], language: Language) -> String {
    let seed = given.seed().to_string();
    let mut words = vec!["liza", "replay", scenario];
    words.extend(given.words("set").chain(changes.iter().map(String::as_str)).flat_map(|change| ["--set", change]));
    words.extend(given.contains_id("seed").then_some(["--seed", &seed]).into_iter().flatten());
    if given.contains_id("lang") {
        words.extend(["--lang", if language == Language::Spanish { "es" } else { "en" }]);
    }
    shlex::try_join(words).unwrap_or_default() + " --fight"
}

/// An answer's `body`, between what was asked and its caveats. `sources` are the scenarios as they were typed.
pub(super) fn document(
    given: &ArgMatches,
    page: &mut Page,
    summary: &Summary,
    sources: &[&str],
    body: impl FnOnce(&mut Document),
) -> Document {
    warn_if_imprecise(given, page, summary.stopped);
    let mut document = opening(&summary.name, given, summary);
    if summary.fights > summary.faults {
        body(&mut document);
    }
    caveats(&mut document, given, summary, sources, page.language);
    document
}

/// What was asked.
pub(super) fn opening(title: impl Into<Words>, given: &ArgMatches, summary: &Summary) -> Document {
    let mut document = Document::of_fights(title, summary.fights, summary.seed);
    document.changes(given.words("set"));
    match (summary.against.len(), summary.against.join(", ")) {
        (0, _) => {}
        (..=MOST_NAMED, names) => document.text(text!("against {names}", "contra {names}")),
        (count, _) => document.text(text!("against {count} opponents", "contra {count} rivales")),
    }
    document.stopped(summary.stopped);
    document
}

/// What is not simulated, and the faults.
pub(super) fn caveats(
    document: &mut Document,
    given: &ArgMatches,
    summary: &Summary,
    sources: &[&str],
    language: Language,
) {
    view::caveats(document, &summary.unmodelled, &[]);
    // `replay` cannot put an opponent of a field in place.
    let replay = |VariantFault { recipe, .. }: &VariantFault| {
        let source = sources.get(recipe.source).filter(|_| summary.against.is_empty())?;
        Some(replay_command(given, source, &recipe.changes, language))
    };
    let causes = summary.fault_causes.iter().map(|fault| (&fault.cause, replay(fault)));
    view::faults(document, summary.faults, summary.fights, causes);
}

/// Points to `--side` when it was not given, and all these paths are of one unit that is not on the first side.
pub(super) fn suggest_side<'a>(
    document: &mut Document,
    given: &ArgMatches,
    scenario: &Scenario,
    paths: impl IntoIterator<Item = &'a str>,
) {
    let mut owners: Vec<_> = paths.into_iter().map(|path| owner(scenario, path)).collect();
    owners.dedup();
    if let [Some((side @ 1.., at))] = owners[..]
        && !given.contains_id("side")
    {
        let (side, unit) = (&scenario.sides[side].name, scenario.sides[side].units[at].display_name(&scenario.rules));
        let typed = shlex::try_quote(side).unwrap_or_default();
        document.note(text!(
            "{unit} is on side {side}: `--side {typed}` counts its wins instead.",
            "{unit} está en el bando {side}: `--side {typed}` cuenta sus victorias.",
            unit = unit
        ));
    }
}

/// A percentage of such a value is easily taken for a share of what it is now.
pub(super) fn warn_of_percent(page: &Page, Parameter { name, from, to, has_stray_percent, .. }: &Parameter) {
    if *has_stray_percent {
        page.warn(text!(
            "{name} is not a percentage, so its range is {from} to {to}, and not a share of its present value",
            "{name} no es un porcentaje, así que su rango va de {from} a {to}, y no es una parte de su valor actual",
            from = exactly(*from, false),
            to = exactly(*to, false)
        ));
    }
}

pub(super) fn unread(Parameter { name, .. }: &Parameter) -> Words {
    Tone::Caution.of(text!(
        "These fights never read {name}, so no value of it changes anything.",
        "Estos combates nunca leen {name}, así que ningún valor cambia nada."
    ))
}

/// A value of the rules with all its digits, so that it can be typed back.
pub(super) fn exactly(value: f64, is_percent: bool) -> Text {
    let decimals = value.to_string().split_once('.').map_or(0, |(_, decimals)| decimals.len());
    match is_percent {
        true => text!("{points}%", "{points} %", points = trimmed(value * 100.0, decimals.saturating_sub(2))),
        false => trimmed(value, decimals),
    }
}

/// Whose wins count, with its lone unit if that says more.
pub(super) fn side(Summary { side, side_unit, .. }: &Summary) -> String {
    match side_unit {
        Some(unit) if fold(unit) != fold(side) => format!("{side} ({unit})"),
        _ => side.clone(),
    }
}

/// The title of a column of win rates.
pub(super) fn wins(summary: &Summary) -> Text {
    let side = side(summary);
    text!("{side} wins", "{side} gana")
}

pub(super) fn tone(verdict: Verdict) -> Tone {
    match verdict {
        Verdict::Better => Tone::Good,
        Verdict::Worse => Tone::Bad,
        Verdict::Noise | Verdict::Same => Tone::Plain,
    }
}

pub(super) fn bar(difference: &Difference) -> Cell {
    Cell::bar(Scale::Points, difference.delta, difference.low, difference.high).tone(tone(difference.verdict))
}

/// `cell`, unless no fight finished to give it a meaning.
pub(super) fn rate(rate: &Rate, cell: Cell) -> Cell {
    if rate.fights > rate.faults { cell } else { Cell::empty() }
}

/// The columns `fights`, `faults` and `win_rate`.
pub(super) fn figures(of: &Rate) -> [Cell; 3] {
    [
        Cell::count(of.fights),
        Cell::count(of.faults),
        rate(of, Cell::estimate(Scale::Rate, of.win_rate, of.low, of.high)),
    ]
}

/// The win rate along a parameter.
pub(super) fn curve(
    summary: &Summary,
    parameter: &Parameter,
    points: impl Iterator<Item = (f64, Rate)>,
    marks: Vec<Mark>,
) -> Curve {
    let points = points.filter(|(_, rate)| rate.fights > rate.faults);
    let points = points.map(|(x, Rate { win_rate, low, high, .. })| Point { x, y: win_rate, low, high }).collect();
    Curve {
        x_title: (&parameter.name).into(),
        x_scale: if parameter.percent { Scale::Rate } else { Scale::Number },
        y_title: wins(summary).into(),
        y_scale: Scale::Rate,
        series: vec![Series { name: Words::default(), points }],
        marks,
    }
}
