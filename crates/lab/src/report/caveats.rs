//! What a result rests on and what it leaves out, for the things that took part.

use super::units::Sums;
use crate::figure::{Figure, label};
use liza_engine::Matchup;
use liza_lang::Language;
use liza_lang::ir::Mention;
use liza_rules::{About, Holder, Rules, Scenario, Setting, Tally, Unit, Value};
use serde::Serialize;
use std::collections::BTreeSet;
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
    fn new(kind: &'static str, about: &About, language: Language) -> Self {
        Self { kind, id: about.id.clone(), name: about.name.get(language).into() }
    }

    pub(crate) fn of(holder: Holder, rules: &Rules, language: Language) -> Self {
        Self::new(kind_of(holder, rules), &rules.card(holder).about, language)
    }
}

pub(crate) fn kind_of(holder: Holder, rules: &Rules) -> &'static str {
    match holder {
        Holder::Ability(_) => "ability",
        Holder::Status(status) if rules.statuses[status].is_equipment => "equipment",
        Holder::Status(_) => "status",
        Holder::Rule(_) => "rule",
    }
}

/// A thing that took part, with those of its guesses that the scenario has not replaced.
struct Part<'a> {
    kind: &'static str,
    about: &'a About,
    guesses: Vec<(&'a str, Standing<'a>)>,
}

/// What became of one guess.
enum Standing<'a> {
    Replaced,
    /// A whole key, which has no one value to show.
    Key,
    Value(&'a Value),
    Setting(&'a Setting, f64),
}

impl<'a> Part<'a> {
    fn new(kind: &'static str, about: &'a About, standing: impl Fn(&str) -> Standing<'a>) -> Self {
        let guesses = about.assumed.iter().map(|id| (id.as_str(), standing(id)));
        Self { kind, about, guesses: guesses.filter(|(_, it)| !matches!(it, Standing::Replaced)).collect() }
    }

    fn fixed(kind: &'static str, about: &'a About) -> Self {
        Self::new(kind, about, |_| Standing::Key)
    }

    fn setting(kind: &'static str, setting: &'a Setting, uses_default: bool) -> Self {
        Self::new(kind, &setting.about, |key| match key {
            "default" if uses_default => Standing::Setting(setting, setting.default),
            "default" => Standing::Replaced,
            _ => Standing::Key,
        })
    }

    fn card(holder: Holder, scenario: &'a Scenario) -> Self {
        let (rules, card) = (&*scenario.rules, scenario.rules.card(holder));
        Self::new(kind_of(holder, rules), &card.about, |name| match card.values.get_full(name) {
            Some((index, ..)) if scenario.tweaks.contains_key(&(holder, index)) => Standing::Replaced,
            found => found.map_or(Standing::Key, |(_, _, value)| Standing::Value(value)),
        })
    }

    fn preset(index: usize, scenario: &'a Scenario) -> Self {
        let (rules, preset) = (&*scenario.rules, &scenario.rules.presets[index]);
        let all = |replaces: &dyn Fn(&Unit) -> bool| {
            scenario.units().filter(|(_, unit)| unit.preset == Some(index)).all(|(_, unit)| replaces(unit))
        };
        let is_replaced = |stat: &usize| all(&|unit| unit.sheet.stats.contains_key(stat));
        Self::new("preset", &preset.about, |key| {
            match (key, preset.sheet.stats.iter().find(|(stat, _)| rules.stats[**stat].about().id == key)) {
                (_, Some((stat, _))) if is_replaced(stat) => Standing::Replaced,
                (_, Some((stat, value))) => Standing::Setting(&rules.stats[*stat].setting, *value),
                ("stats", _) if preset.sheet.stats.keys().all(is_replaced) => Standing::Replaced,
                ("abilities", _) if all(&|unit| unit.sheet.abilities.is_some()) => Standing::Replaced,
                ("equip", _) if all(&|unit| unit.sheet.equip.is_some()) => Standing::Replaced,
                _ => Standing::Key,
            }
        })
    }
}

impl Guess {
    fn new(id: &str, standing: &Standing, rules: &Rules, language: Language) -> Self {
        let key = Self { id: id.into(), name: label(id, rules, language), value: None, figure: None };
        let figure = |ty, items: &[f64], percent| Some(Figure::new(ty, items, percent, rules, language));
        match *standing {
            Standing::Replaced | Standing::Key => key,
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
        }
    }
}

/// A named value as the rules would write it.
pub fn spell(value: &Value, rules: &Rules) -> String {
    let items = value.items.iter().map(|item| rules.spell(value.shape.ty, *item)).collect::<Vec<_>>().join(", ");
    if value.shape.list { format!("[{items}]") } else { items }
}

fn parts(matchup: &Matchup) -> Vec<Part<'_>> {
    let (scenario, rules) = (matchup.scenario(), &*matchup.scenario().rules);
    let units = || scenario.units().map(|(_, unit)| unit);
    let mut parts = vec![Part::fixed("game", &rules.game.about)];
    parts.extend(rules.mode.map(|mode| Part::fixed("mode", &rules.modes[mode])));
    let options = rules.options.iter().zip(&scenario.options);
    parts.extend(options.map(|(option, value)| Part::setting("option", option, *value == option.default)));
    parts.extend(rules.clocks.iter().map(|clock| Part::fixed("clock", &clock.about)));
    parts.extend(rules.slots.iter().map(|group| Part::fixed("slots", &group.about)));
    let presets: BTreeSet<usize> = units().filter_map(|unit| unit.preset).collect();
    parts.extend(presets.into_iter().map(|preset| Part::preset(preset, scenario)));
    let policies: BTreeSet<usize> = units().map(|unit| unit.policy(rules)).collect();
    parts.extend(policies.into_iter().map(|policy| Part::fixed("policy", &rules.policies[policy].about)));
    let is_given = |unit: &Unit, stat| {
        unit.sheet.stats.contains_key(&stat)
            || unit.preset.is_some_and(|it| rules.presets[it].sheet.stats.contains_key(&stat))
    };
    // The linker never meets an ability that cannot be chosen, but a player expects its notes.
    let slotted = units().flat_map(|unit| unit.abilities(rules)).map(|slot| Mention::Ability(slot.holds));
    let involved: BTreeSet<Mention> = matchup.involved().iter().copied().chain(slotted).collect();
    parts.extend(involved.iter().filter_map(|mention| match *mention {
        Mention::Ability(index) => Some(Part::card(Holder::Ability(index), scenario)),
        Mention::Status(index) => Some(Part::card(Holder::Status(index), scenario)),
        Mention::Rule(index) => Some(Part::card(Holder::Rule(index), scenario)),
        Mention::Table(index) => Some(Part::fixed("table", &rules.tables[index].about)),
        Mention::Stat(index) => {
            Some(Part::setting("stat", &rules.stats[index].setting, !units().all(|unit| is_given(unit, index))))
        }
        _ => None,
    }));
    parts
}

pub(crate) fn assumed(matchup: &Matchup, language: Language) -> Vec<Assumed> {
    let rules = &*matchup.scenario().rules;
    let assumed = |part: Part| Assumed {
        thing: Thing::new(part.kind, part.about, language),
        values: part.guesses.iter().map(|(id, standing)| Guess::new(id, standing, rules, language)).collect(),
        notes: part.about.assumptions.iter().map(|note| note.get(language).into()).collect(),
    };
    parts(matchup).into_iter().map(assumed).filter(|it| !it.values.is_empty() || !it.notes.is_empty()).collect()
}

pub(crate) fn unmodelled(matchup: &Matchup, language: Language) -> Vec<Unmodelled> {
    let unmodelled = |part: Part| {
        let note = part.about.unmodelled.as_ref()?.get(language).into();
        Some(Unmodelled { thing: Thing::new(part.kind, part.about, language), note })
    };
    parts(matchup).into_iter().filter_map(unmodelled).collect()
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
