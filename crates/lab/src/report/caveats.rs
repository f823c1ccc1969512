//! What a result rests on and what it leaves out, for the things that took part.

use super::parts::Part;
use super::units::Sums;
use crate::figure::{Figure, label};
use liza_engine::Matchup;
use liza_lang::Language;
use liza_rules::{Holder, Rules, Scenario, Setting, Tally, Unit, Value};
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Thing {
    /// The section of the rules that defines it.
    pub kind: &'static str,
    pub id: String,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Assumed {
    #[serde(flatten)]
    pub thing: Thing,
    pub values: Vec<Guess>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Guess {
    pub id: String,
    pub name: String,
    /// As a script would write it; `None` where the guess is a whole key, such as `hits`.
    pub value: Option<String>,
    #[serde(skip)]
    pub figure: Option<Figure>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Unmodelled {
    #[serde(flatten)]
    pub thing: Thing,
    pub note: String,
}

/// Something in a loadout that was never cast, or whose triggers never fired.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Idle {
    #[serde(flatten)]
    pub thing: Thing,
    pub unit: String,
}

impl Thing {
    fn new(part: Part, rules: &Rules, language: Language) -> Self {
        let (kind, about) = part.about(rules);
        Self { kind, id: about.id.clone(), name: about.name.get(language).into() }
    }

    pub(crate) fn of(holder: Holder, rules: &Rules, language: Language) -> Self {
        Self::new(Part::Card(holder), rules, language)
    }
}

impl Unmodelled {
    /// `None` if all of it is simulated.
    pub(crate) fn of(part: Part, rules: &Rules, language: Language) -> Option<Self> {
        let note = part.about(rules).1.unmodelled.as_ref()?.get(language).into();
        Some(Self { thing: Thing::new(part, rules, language), note })
    }
}

/// What became of one guess.
enum Standing<'a> {
    Replaced,
    /// A whole key, which has no one value to show.
    Key,
    Value(&'a Value),
    Setting(&'a Setting, f64),
}

impl<'a> Standing<'a> {
    fn of(part: Part, key: &str, scenario: &'a Scenario) -> Self {
        let rules = &*scenario.rules;
        let default = |setting: &'a Setting, is_replaced| {
            if is_replaced { Self::Replaced } else { Self::Setting(setting, setting.default) }
        };
        match (part, key) {
            (Part::Option(index), "default") => {
                default(&rules.options[index], scenario.options[index] != rules.options[index].default)
            }
            (Part::Stat(stat), "default") => {
                let is_given = |unit: &Unit| {
                    unit.sheet.stats.contains_key(&stat)
                        || unit.preset.is_some_and(|it| rules.presets[it].sheet.stats.contains_key(&stat))
                };
                default(&rules.stats[stat].setting, scenario.units().all(|(_, unit)| is_given(unit)))
            }
            (Part::Card(holder), _) => match rules.card(holder).values.get_full(key) {
                Some((index, ..)) if scenario.tweaks.contains_key(&(holder, index)) => Self::Replaced,
                found => found.map_or(Self::Key, |(_, _, value)| Self::Value(value)),
            },
            (Part::Preset(index), _) => Self::in_preset(index, key, scenario),
            _ => Self::Key,
        }
    }

    fn in_preset(index: usize, key: &str, scenario: &'a Scenario) -> Self {
        let (rules, preset) = (&*scenario.rules, &scenario.rules.presets[index]);
        let all = |replaces: &dyn Fn(&Unit) -> bool| {
            scenario.units().filter(|(_, unit)| unit.preset == Some(index)).all(|(_, unit)| replaces(unit))
        };
        let is_replaced = |stat: &usize| all(&|unit| unit.sheet.stats.contains_key(stat));
        match (key, preset.sheet.stats.iter().find(|(stat, _)| rules.stats[**stat].about().id == key)) {
            (_, Some((stat, _))) if is_replaced(stat) => Self::Replaced,
            (_, Some((stat, value))) => Self::Setting(&rules.stats[*stat].setting, *value),
            ("stats", _) if preset.sheet.stats.keys().all(is_replaced) => Self::Replaced,
            ("abilities", _) if all(&|unit| unit.sheet.abilities.is_some()) => Self::Replaced,
            ("equip", _) if all(&|unit| unit.sheet.equip.is_some()) => Self::Replaced,
            _ => Self::Key,
        }
    }
}

impl Guess {
    /// `None` if the scenario has replaced it.
    fn new(id: &str, standing: Standing, rules: &Rules, language: Language) -> Option<Self> {
        let key = Self { id: id.into(), name: label(id, rules, language), value: None, figure: None };
        let figure = |ty, items: &[f64], percent| Some(Figure::new(ty, items, percent, rules, language));
        Some(match standing {
            Standing::Replaced => return None,
            Standing::Key => key,
            Standing::Value(value) => {
                let percent = rules.word(id).is_some_and(|word| word.percent);
                Self { value: Some(spell(value, rules)), figure: figure(value.shape.ty, &value.items, percent), ..key }
            }
            Standing::Setting(setting, value) => Self {
                name: setting.about.name.get(language).into(),
                value: Some(rules.spell(setting.ty, value)),
                figure: figure(setting.ty, &[value], setting.percent),
                ..key
            },
        })
    }
}

/// A named value as the rules would write it.
pub fn spell(value: &Value, rules: &Rules) -> String {
    let items = value.items.iter().map(|item| rules.spell(value.shape.ty, *item)).collect::<Vec<_>>().join(", ");
    if value.shape.list { format!("[{items}]") } else { items }
}

pub(crate) fn assumed(matchup: &Matchup, language: Language) -> Vec<Assumed> {
    let (scenario, rules) = (matchup.scenario(), &*matchup.scenario().rules);
    let assumed = |part: Part| {
        let (_, about) = part.about(rules);
        let guess = |id: &String| Guess::new(id, Standing::of(part, id, scenario), rules, language);
        Assumed {
            thing: Thing::new(part, rules, language),
            values: about.assumed.iter().filter_map(guess).collect(),
            notes: about.assumptions.iter().map(|note| note.get(language).into()).collect(),
        }
    };
    Part::all_of(matchup).into_iter().map(assumed).filter(|it| !it.values.is_empty() || !it.notes.is_empty()).collect()
}

pub(crate) fn unmodelled(matchup: &Matchup, language: Language) -> Vec<Unmodelled> {
    let rules = &matchup.scenario().rules;
    Part::all_of(matchup).into_iter().filter_map(|part| Unmodelled::of(part, rules, language)).collect()
}

pub(super) fn idle(scenario: &Scenario, sums: &Sums, language: Language) -> Vec<Idle> {
    let (rules, mut idle) = (&*scenario.rules, Vec::new());
    for (index, (_, unit)) in scenario.units().enumerate() {
        let abilities = unit.abilities(rules).iter().map(|slot| (Holder::Ability(slot.holds), Tally::CASTS));
        let listening = unit.equipment(rules).iter().filter(|slot| !rules.statuses[slot.holds].triggers.is_empty());
        let all = abilities.chain(listening.map(|slot| (Holder::Status(slot.holds), Tally::TRIGGERS)));
        let unused = all.filter(|(holder, tally)| sums.get(Some(index), *holder, *tally) == 0.0);
        idle.extend(
            unused.map(|(holder, _)| Idle { thing: Thing::of(holder, rules, language), unit: unit.id.clone() }),
        );
    }
    idle.dedup();
    idle
}
