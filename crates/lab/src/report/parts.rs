//! The things of a ruleset that take part in a matchup.

use liza_engine::Matchup;
use liza_lang::ir::Mention;
use liza_rules::{About, Holder, Rules};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Part {
    Game,
    Mode(usize),
    Option(usize),
    Clock(usize),
    Slots(usize),
    Preset(usize),
    Policy(usize),
    Card(Holder),
    Table(usize),
    Stat(usize),
}

impl Part {
    pub fn all_of(matchup: &Matchup) -> Vec<Self> {
        let (scenario, rules) = (matchup.scenario(), &*matchup.scenario().rules);
        let units = || scenario.units().map(|(_, unit)| unit);
        let mut parts = vec![Self::Game];
        parts.extend(rules.mode.map(Self::Mode));
        parts.extend((0..rules.options.len()).map(Self::Option));
        parts.extend((0..rules.clocks.len()).map(Self::Clock));
        parts.extend((0..rules.slots.len()).map(Self::Slots));
        parts.extend(BTreeSet::from_iter(units().filter_map(|unit| unit.preset)).into_iter().map(Self::Preset));
        parts.extend(BTreeSet::from_iter(units().map(|unit| unit.policy(rules))).into_iter().map(Self::Policy));
        // The linker never meets an ability that cannot be chosen, but a player expects its notes.
        let slotted = units().flat_map(|unit| unit.abilities(rules)).map(|slot| Mention::Ability(slot.holds));
        let involved: BTreeSet<Mention> = matchup.involved().iter().copied().chain(slotted).collect();
        parts.extend(involved.iter().filter_map(|mention| match *mention {
            Mention::Ability(index) => Some(Self::Card(Holder::Ability(index))),
            Mention::Status(index) => Some(Self::Card(Holder::Status(index))),
            Mention::Rule(index) => Some(Self::Card(Holder::Rule(index))),
            Mention::Table(index) => Some(Self::Table(index)),
            Mention::Stat(index) => Some(Self::Stat(index)),
            _ => None,
        }));
        parts
    }

    /// The section of the rules that defines it, and what that says of it.
    pub fn about(self, rules: &Rules) -> (&'static str, &About) {
        match self {
            Self::Game => ("game", &rules.game.about),
            Self::Mode(index) => ("mode", &rules.modes[index]),
            Self::Option(index) => ("option", &rules.options[index].about),
            Self::Clock(index) => ("clock", &rules.clocks[index].about),
            Self::Slots(index) => ("slots", &rules.slots[index].about),
            Self::Preset(index) => ("preset", &rules.presets[index].about),
            Self::Policy(index) => ("policy", &rules.policies[index].about),
            Self::Card(holder) => (kind_of(holder, rules), &rules.card(holder).about),
            Self::Table(index) => ("table", &rules.tables[index].about),
            Self::Stat(index) => ("stat", rules.stats[index].about()),
        }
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
