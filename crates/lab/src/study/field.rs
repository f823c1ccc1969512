//! A field: several opponents, met equally often.

use super::{Runner, Setup, Variant, check};
use liza_lang::{Language, Text, text};
use liza_rules::{Error, Kind, Rules, Scenario, Sheet, Unit, fold};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::sync::Arc;

pub const MAX_OPPONENTS: usize = 256;

/// Cheap to clone. The default is a scenario's own opponents.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Opponent>", into = "Vec<Opponent>")]
pub struct Field(Arc<[Opponent]>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Opponent {
    name: Text,
    units: Vec<Unit>,
}

impl Field {
    /// Opponents for `side`. A name is a preset, which stands in for each unit of the other side; a scenario, whose
    /// second side does; or `all`, for every preset that the rules allow there.
    pub fn new(
        scenario: &Scenario,
        side: usize,
        names: &[String],
        runner: &Runner,
        setup: &Setup,
    ) -> Result<Self, Error> {
        if names.is_empty() {
            return Ok(Self::default());
        }
        check_two_sides(scenario)?;
        let (rules, own) = (&*scenario.rules, &scenario.sides[1 - side].units);
        let mut listed = Vec::new();
        for name in names {
            match rules.find(Kind::Preset, name, None) {
                _ if name.contains(['/', '\\']) || name.to_lowercase().ends_with(".toml") => {
                    listed.push((Opponent::second_side(name, &(setup.load)(name)?, scenario, side)?, true))
                }
                Err(_) if ["all", "todos", "todas"].contains(&&*fold(name)) => {
                    listed.extend((0..rules.presets.len()).map(|preset| (Opponent::preset(preset, own, rules), false)))
                }
                preset => listed.push((Opponent::preset(preset?, own, rules), true)),
            }
        }
        if listed.len() > MAX_OPPONENTS {
            let count = listed.len();
            return Err(Error::new(text!(
                "{count} opponents are past the limit of {MAX_OPPONENTS}",
                "{count} rivales superan el límite de {MAX_OPPONENTS}"
            )));
        }
        let alone =
            |opponent: &Opponent| Variant::new(scenario.clone(), side).against(&Self([opponent.clone()].into()));
        let mut trials: Vec<_> = listed.iter().map(|(opponent, _)| alone(opponent)).collect();
        runner.play(&mut trials, 0..0, &[]);
        let mut legal = Vec::new();
        for ((opponent, is_named), trial) in listed.into_iter().zip(&trials) {
            match trial.refusal() {
                Some(refusal) if is_named => return Err(refusal.clone()),
                Some(_) => {}
                None => legal.push(opponent),
            }
        }
        if legal.is_empty() {
            check(&trials)?;
            return Err(Error::new(text!("these rules have no presets", "estas reglas no tienen plantillas")));
        }
        Ok(Self(legal.into()))
    }

    /// At least 1.
    #[expect(clippy::len_without_is_empty, reason = "a field is never empty")]
    pub fn len(&self) -> usize {
        self.0.len().max(1)
    }

    /// The fights against each opponent that make at least so many in all.
    pub fn share(&self, fights: u64) -> u64 {
        fights.div_ceil(self.len() as u64)
    }

    /// None, if the opponents are the scenario's own.
    pub fn names(&self, language: Language) -> Vec<String> {
        self.0.iter().map(|opponent| opponent.name.get(language).into()).collect()
    }

    /// `base`, with one of the opponents facing `side`.
    pub fn scenario<'a>(&self, base: &'a Scenario, side: usize, opponent: usize) -> Cow<'a, Scenario> {
        let mut scenario = Cow::Borrowed(base);
        if let Some(opponent) = self.0.get(opponent) {
            scenario.to_mut().sides[1 - side].units.clone_from(&opponent.units);
        }
        scenario
    }
}

impl From<Vec<Opponent>> for Field {
    fn from(opponents: Vec<Opponent>) -> Self {
        Self(opponents.into())
    }
}

impl From<Field> for Vec<Opponent> {
    fn from(field: Field) -> Self {
        field.0.to_vec()
    }
}

impl Opponent {
    fn preset(preset: usize, places: &[Unit], rules: &Rules) -> Self {
        let about = &rules.presets[preset].about;
        let stand_in = |unit: &Unit| Unit {
            name: Some(about.name.clone()),
            preset: Some(preset),
            sheet: Sheet::default(),
            span: Some(about.span),
            ..unit.clone()
        };
        Self { name: about.name.clone(), units: places.iter().map(stand_in).collect() }
    }

    fn second_side(name: &str, source: &Scenario, base: &Scenario, side: usize) -> Result<Self, Error> {
        check_fit(name, source, base)?;
        let mut source = source.clone();
        if side == 1 {
            source.swap_sides();
        }
        let mut units = source.sides.swap_remove(1 - side).units;
        let mut taken: Vec<_> = base.sides[side].units.iter().map(|unit| unit.id.clone()).collect();
        for unit in &mut units {
            while taken.contains(&unit.id) {
                unit.id.push_str("_2");
            }
            taken.push(unit.id.clone());
            // Its places are in a file that the base's rules have not read.
            unit.span = None;
            unit.at.iter_mut().for_each(|at| at.span = None);
            unit.sheet.abilities.iter_mut().chain(&mut unit.sheet.equip).flatten().for_each(|slot| slot.span = None);
        }
        Ok(Self { name: Text::same(&source.id), units })
    }
}

fn check_two_sides(scenario: &Scenario) -> Result<(), Error> {
    let (id, sides) = (&scenario.id, scenario.sides.len());
    if sides == 2 {
        return Ok(());
    }
    Err(Error::new(text!(
        "opponents can be exchanged only in a scenario with two sides, and `{id}` has {sides}",
        "solo se puede cambiar de rival en un escenario de dos bandos, y `{id}` tiene {sides}"
    )))
}

/// Whether units can be moved between the two scenarios and mean the same.
pub fn check_fit(name: &str, other: &Scenario, base: &Scenario) -> Result<(), Error> {
    let ids = |rules: &Rules| {
        let all = Kind::ALL.into_iter().flat_map(|kind| rules.all(kind));
        (rules.mode, all.map(|(_, about)| about.id.clone()).collect::<Vec<_>>())
    };
    if ids(&other.rules) == ids(&base.rules) {
        return check_two_sides(other);
    }
    let id = &base.id;
    Err(Error::new(text!(
        "`{name}` cannot exchange opponents with `{id}`: it has other rules, or another mode",
        "`{name}` no puede intercambiar rivales con `{id}`: tiene otras reglas u otro modo"
    )))
}
