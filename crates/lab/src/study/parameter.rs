//! A value of a scenario and a range for it, as `PATH=FROM..TO:STEP` gives them.

use super::decimal::{parse, round_middle, round_step, stepped};
use super::find_unit;
use liza_lang::{Diagnostic, Language, Text, text};
use liza_rules::{Error, Kind, Scenario, Setting, fold};
use serde::Serialize;
use ts_rs::TS;

/// Values that are closer than this share of their size are not told apart.
const RESOLUTION: f64 = 1e-5;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Parameter {
    pub path: String,
    /// For people.
    pub name: String,
    pub from: f64,
    pub to: f64,
    /// `None` where it may take any value.
    pub step: Option<f64>,
    /// Shown as a percentage.
    pub percent: bool,
    /// The scenario's own value, for a stat or an option.
    pub current: Option<f64>,
    #[serde(skip)]
    whole: bool,
    /// It was typed as a percentage, and the rules say that it is not one.
    #[serde(skip)]
    pub has_stray_percent: bool,
    /// The same however the path is spelt.
    #[serde(skip)]
    pub(super) key: String,
}

impl Parameter {
    pub(super) fn new(typed: &str, scenario: &Scenario, language: Language) -> Result<Self, Error> {
        let parts = typed.split_once('=').and_then(|(path, range)| Some((path.trim(), range.split_once("..")?)));
        let is_whole_range = |(_, (from, rest)): &(&str, (&str, &str))| {
            !from.trim().is_empty() && !rest.trim().is_empty() && !rest.starts_with(['.', ':'])
        };
        let Some((path, (from, rest))) = parts.filter(is_whole_range) else {
            let message = text!("`{typed}` is not PATH=FROM..TO", "`{typed}` no tiene la forma RUTA=DESDE..HASTA");
            let help = text!(
                "for example unit.<id>.atk=80..120, or with a step, unit.<id>.atk=80..120:5",
                "por ejemplo unit.<id>.atk=80..120 o, con un paso, unit.<id>.atk=80..120:5"
            );
            return Err(Diagnostic::nowhere(message).help(help).into());
        };
        let (to, step) = rest.split_once(':').map_or((rest, None), |(to, step)| (to, Some(step)));
        let ((least, _), (most, percent)) = (parse(from)?, parse(to)?);
        let mut parameter = Self {
            path: path.into(),
            name: path.into(),
            from: least,
            to: most,
            step: step.map(parse).transpose()?.map(|(step, _)| step),
            percent,
            current: None,
            whole: false,
            has_stray_percent: false,
            key: fold(path),
        };
        let is_known = parameter.describe(scenario, language).is_some();
        parameter.has_stray_percent = is_known && !parameter.percent && [from, rest].iter().any(|it| it.contains('%'));
        if let Some(cause) = parameter.mistake() {
            return Err(Error::new(text!("in `{typed}`: {cause}", "en `{typed}`: {cause}", cause = cause)));
        }
        [from, to].iter().try_for_each(|end| scenario.clone().set_typed(&format!("{path}={}", end.trim())))?;
        Ok(parameter)
    }

    /// Fills in what the rules say of a stat or an option. Any other path is left as typed.
    fn describe(&mut self, scenario: &Scenario, language: Language) -> Option<()> {
        let (rules, path) = (&*scenario.rules, self.path.clone());
        let parts: Vec<&str> = path.split('.').collect();
        let (setting, current): (&Setting, _) = match (&*fold(parts[0]), &parts[1..]) {
            ("option", [name]) => {
                let option = rules.find(Kind::Option, name, None).ok()?;
                let setting = &rules.options[option];
                (self.name, self.key) = (setting.about.name.get(language).into(), format!("option.{option}"));
                (setting, scenario.options[option])
            }
            ("unit", [id, rest @ ..]) => {
                let (side, at) = find_unit(scenario, id).ok()?;
                let ([name] | ["stats", name]) = rest else { return None };
                let (unit, stat) = (&scenario.sides[side].units[at], rules.find(Kind::Stat, name, None).ok()?);
                let (setting, owner) = (&rules.stats[stat].setting, unit.display_name(rules));
                self.name = format!("{} ({})", setting.about.name.get(language), owner.get(language));
                self.key = format!("unit.{side}.{at}.{stat}");
                (setting, unit.base_stat(stat, rules))
            }
            _ => return None,
        };
        (self.whole, self.percent, self.current) = (setting.whole, setting.percent, Some(current));
        Some(())
    }

    fn mistake(&self) -> Option<Text> {
        let Self { from, to, .. } = *self;
        Some(match self.step {
            _ if from > to => text!(
                "the range is reversed; put the lower end first",
                "el rango está al revés; pon primero el extremo menor"
            ),
            _ if from == to => {
                text!(
                    "the range is empty, since its ends are equal",
                    "el rango está vacío, pues sus extremos son iguales"
                )
            }
            _ if !(to - from).is_finite() => text!("the range is too wide", "el rango es demasiado amplio"),
            Some(step) if step <= 0.0 => text!("the step must be more than 0", "el paso debe ser mayor que 0"),
            Some(step) if self.steps(step) < 1.0 => {
                text!("the step is longer than the range", "el paso es más largo que el rango")
            }
            Some(step) if self.whole && step.fract() != 0.0 => text!(
                "this value is a whole number, so its step must be too",
                "este valor es un entero, así que su paso también debe serlo"
            ),
            _ => return None,
        })
    }

    /// How many fit in the range.
    pub(super) fn steps(&self, step: f64) -> f64 {
        let nearest = ((self.to - self.from) / step).round();
        if self.after(step, nearest) > self.to { nearest - 1.0 } else { nearest }
    }

    /// The value so many steps in. One that misses the end only by the step's rounding, as thirds do, is the end.
    pub(super) fn after(&self, step: f64, steps: f64) -> f64 {
        let value = stepped(self.from, step, steps);
        if (value - self.to).abs() < step * 1e-7 { self.to } else { value }
    }

    /// A round step that makes at most so many.
    pub(super) fn usual_step(&self, steps: f64) -> f64 {
        round_step((self.to - self.from) / steps).max(f64::from(self.whole))
    }

    /// The step that all its values keep to, if there is one.
    pub(super) fn grain(&self) -> Option<f64> {
        self.step.or(self.whole.then_some(1.0))
    }

    /// The highest value that it can take.
    pub(super) fn last(&self) -> f64 {
        self.grain().map_or(self.to, |step| self.after(step, self.steps(step)))
    }

    /// A value about halfway, unless the two are neighbours.
    pub(super) fn between(&self, low: f64, high: f64) -> Option<f64> {
        let middle = match self.grain() {
            Some(step) => stepped(self.from, step, ((low / 2.0 + high / 2.0 - self.from) / step).round()),
            // Around 0, a share of the size would never be reached.
            None if high - low <= RESOLUTION * low.abs().max(high.abs()).max((self.to - self.from) * 1e-9) => low,
            None => round_middle(low, high),
        };
        (low < middle && middle < high).then_some(middle)
    }

    pub fn assignment(&self, value: f64) -> String {
        format!("{}={value}", self.path)
    }
}
