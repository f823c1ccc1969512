//! A unit as it goes into a fight.

use super::Key;
use crate::figure::named;
use crate::replay::Value;
use liza_engine::{Fight, Linking, Matchup};
use liza_lang::{Language, Names};
use liza_rules::{Holder, Scenario, Slot, Unit};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sheet {
    pub id: String,
    pub name: String,
    pub side: String,
    pub stats: Vec<StatLine>,
    pub abilities: Vec<SlotLine>,
    pub equip: Vec<SlotLine>,
    pub policy: Key,
    /// Why its stats could not be worked out, if they could not.
    pub refused: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StatLine {
    pub id: String,
    pub name: String,
    /// `None` for a stat that a formula gives.
    pub base: Option<Value>,
    /// With formulas and equipment, before the fight's first script.
    pub value: Option<Value>,
    pub percent: bool,
    /// The two, with names in place of ids.
    #[serde(skip)]
    pub named: [Option<Value>; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SlotLine {
    pub id: String,
    pub name: String,
    pub group: Option<Key>,
    pub values: Names<Value>,
}

impl Sheet {
    /// Every unit's, in order.
    pub fn of(scenario: &Scenario, language: Language) -> Vec<Self> {
        let linked = scenario.validate().and_then(|()| Matchup::link(scenario, &Linking::default()));
        let fight = linked.map(|matchup| matchup.fight(0, 0));
        let rules = &*scenario.rules;
        let slots = |slots: &[Slot], holder: fn(usize) -> Holder| {
            slots.iter().map(|slot| slot_line(slot, holder(slot.holds), scenario, language)).collect()
        };
        let sheet = |(index, (side, unit)): (usize, (usize, &Unit))| Self {
            id: unit.id.clone(),
            name: unit.display_name(rules).get(language).into(),
            side: scenario.sides[side].name.clone(),
            stats: stats(scenario, index, unit, fight.as_ref().ok(), language),
            abilities: slots(unit.abilities(rules), Holder::Ability),
            equip: slots(unit.equipment(rules), Holder::Status),
            policy: Key::of(&rules.policies[unit.policy(rules)].about, language),
            refused: fight.as_ref().err().map(|error| error.message().get(language).into()),
        };
        scenario.units().enumerate().map(sheet).collect()
    }
}

fn stats(scenario: &Scenario, index: usize, unit: &Unit, fight: Option<&Fight>, language: Language) -> Vec<StatLine> {
    let rules = &*scenario.rules;
    let line = |(position, stat): (usize, &liza_rules::Stat)| {
        let base = stat.formula.is_none().then(|| unit.base_stat(position, rules));
        let (both, ty) = ([base, fight.map(|fight| fight.stat(index, position))], stat.setting.ty);
        let [base, value] = both.map(|value| Some(Value::of(ty, value?, scenario)));
        StatLine {
            id: stat.about().id.clone(),
            name: stat.about().name.get(language).into(),
            base,
            value,
            percent: stat.setting.percent,
            named: both.map(|value| Some(named(ty, value?, rules, language))),
        }
    };
    rules.stats.iter().enumerate().filter(|(_, stat)| !stat.hidden).map(line).collect()
}

fn slot_line(slot: &Slot, holder: Holder, scenario: &Scenario, language: Language) -> SlotLine {
    let (rules, card) = (&*scenario.rules, scenario.rules.card(holder));
    let value = |(id, value): (&String, &f64)| (id.clone(), Value::of(card.values[id].shape.ty, *value, scenario));
    SlotLine {
        id: card.about.id.clone(),
        name: card.about.name.get(language).into(),
        group: card.slot.map(|group| Key::of(&rules.slots[group].about, language)),
        values: slot.values.iter().map(value).collect(),
    }
}
