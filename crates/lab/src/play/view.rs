//! A running fight, as its players see it.

use super::Game;
use super::readings::Reading;
use liza_engine::Choice;
use liza_lang::Text;
use liza_rules::{About, Holder, Scenario};
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "PlayView")]
pub struct View {
    pub time: f64,
    pub round: u32,
    pub units: Vec<Standing>,
    /// The choice that the fight waits for.
    pub turn: Option<Turn>,
    pub is_over: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "PlayUnit")]
pub struct Standing {
    pub id: String,
    pub name: Text,
    pub side: usize,
    pub is_played: bool,
    pub is_active: bool,
    pub is_summon: bool,
    pub pools: Vec<Level>,
    pub meters: Vec<Meter>,
    pub statuses: Vec<Borne>,
    /// Each ability that has one, ready or not.
    pub cooldowns: Vec<Cooldown>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "PlayPool")]
pub struct Level {
    pub id: String,
    pub name: Text,
    pub value: f64,
    pub max: f64,
    pub vital: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "PlayMeter")]
pub struct Meter {
    pub id: String,
    pub name: Text,
    /// From 0 to 1.
    pub filled: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "PlayStatus")]
pub struct Borne {
    pub id: String,
    pub name: Text,
    pub stacks: f64,
    /// On its own clock.
    pub left: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "PlayCooldown")]
pub struct Cooldown {
    pub id: String,
    pub name: Text,
    /// On its own clock.
    pub left: f64,
    /// From 0 to 1, where the whole wait is a plain number.
    pub filled: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "PlayTurn")]
pub struct Turn {
    pub unit: String,
    /// One for each ability and target.
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "PlayAction")]
pub struct Action {
    pub ability: String,
    pub name: Text,
    pub description: Option<Text>,
    pub target: String,
    pub previews: Vec<Preview>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "PlayPreview")]
pub struct Preview {
    pub id: String,
    pub name: Text,
    pub value: f64,
    pub percent: bool,
}

fn named(about: &About) -> (String, Text) {
    (about.id.clone(), about.name.clone())
}

pub(crate) fn target_id(scenario: &Scenario, target: usize) -> String {
    scenario.units().nth(target).map_or("field".into(), |(_, unit)| unit.id.clone())
}

/// Where it is a plain number above 0.
pub(crate) fn whole_cooldown(scenario: &Scenario, ability: usize) -> Option<f64> {
    let at = scenario.rules.abilities[ability].card.values.get_index_of("cooldown")?;
    Some(scenario.value(Holder::Ability(ability), at).items[0]).filter(|whole| *whole > 0.0)
}

impl Action {
    pub(crate) fn new(scenario: &Scenario, choice: &Choice) -> Self {
        let ability = &scenario.rules.abilities[choice.ability];
        let preview = |(declared, value): (&liza_rules::Preview, &f64)| {
            let (id, name) = named(&declared.about);
            Preview { id, name, value: *value, percent: declared.percent }
        };
        Self {
            ability: ability.card.about.id.clone(),
            name: ability.card.about.name.clone(),
            description: ability.card.about.description.clone(),
            target: target_id(scenario, choice.target),
            previews: ability.previews.iter().zip(&choice.previews).map(preview).collect(),
        }
    }
}

impl Game {
    pub fn view(&mut self) -> View {
        let awaited = self.awaited();
        let deciding = awaited.as_ref().map(|(unit, _)| *unit);
        let units: Vec<_> = (0..self.scenario().units().count()).map(|unit| self.standing(unit, deciding)).collect();
        let turn = awaited.map(|(unit, choices)| Turn {
            unit: units[unit].id.clone(),
            actions: choices.iter().map(|choice| Action::new(self.scenario(), choice)).collect(),
        });
        View { time: self.fight.seconds(), round: self.fight.rounds(), units, turn, is_over: self.outcome().is_some() }
    }

    fn standing(&mut self, index: usize, deciding: Option<usize>) -> Standing {
        let read = self.readings.of(index, &mut self.fight);
        let (scenario, rules) = (self.scenario(), &*self.scenario().rules);
        let (side, unit) = scenario.units().nth(index).expect("the unit is one of the scenario's");
        let level = |(pool, declared): (usize, &liza_rules::Pool)| {
            let (id, name) = named(rules.stats[declared.max].about());
            let (value, max) = (self.fight.pool(index, pool), self.fight.stat(index, declared.max));
            Level { id, name, value, max, vital: declared.vital }
        };
        let mut standing = Standing {
            id: unit.id.clone(),
            name: unit.display_name(rules),
            side,
            is_played: self.players.contains(&index),
            is_active: false,
            is_summon: unit.summoner.is_some(),
            pools: rules.pools.iter().enumerate().map(level).filter(|level| level.max > 0.0).collect(),
            meters: Vec::new(),
            statuses: Vec::new(),
            cooldowns: Vec::new(),
        };
        for (&reading, &value) in &read {
            match reading {
                Reading::Active => standing.is_active = value > 0.0,
                Reading::Meter(clock) => {
                    let (id, name) = named(&rules.clocks[clock].about);
                    // The engine empties a meter as it fills, and to its player it is full until the choice is made.
                    let filled = if deciding == Some(index) && value <= 0.0 { 1.0 } else { value.clamp(0.0, 1.0) };
                    standing.meters.push(Meter { id, name, filled });
                }
                Reading::Stacks(status) if value > 0.0 => {
                    let (id, name) = named(&rules.statuses[status].card.about);
                    let left = read.get(&Reading::Remaining(status)).copied().filter(|left| left.is_finite());
                    standing.statuses.push(Borne { id, name, stacks: value, left });
                }
                Reading::Cooldown(ability) => {
                    let (id, name) = named(&rules.abilities[ability].card.about);
                    let filled = whole_cooldown(scenario, ability).map(|whole| (1.0 - value / whole).clamp(0.0, 1.0));
                    standing.cooldowns.push(Cooldown { id, name, left: value, filled });
                }
                Reading::Stacks(_) | Reading::Remaining(_) => {}
            }
        }
        standing
    }
}
