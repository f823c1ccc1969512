//! Scripts that read what a player sees of a running fight: bars, statuses and cooldowns.

use liza_engine::{Fight, Matchup};
use liza_lang::ir::{Mention, Script};
use liza_lang::{Checker, Power, Scope, Snippet, Type};
use liza_rules::{Error, Rules, SECONDS, Scenario};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reading {
    Active,
    Meter(usize),
    Stacks(usize),
    Remaining(usize),
    Cooldown(usize),
}

/// The probe for each unit and reading.
#[derive(Clone, Debug)]
pub(crate) struct Readings(BTreeMap<(usize, Reading), usize>);

impl Reading {
    fn script(self, unit: &str, rules: &Rules) -> String {
        let status = |status: usize| &rules.statuses[status].card.about.id;
        match self {
            Self::Active => format!("if {unit}.active {{ 1 }} else {{ 0 }}"),
            Self::Meter(clock) => format!("{unit}.{}", rules.clocks[clock].about.id),
            Self::Stacks(it) => format!("stacks({unit}, status.{})", status(it)),
            Self::Remaining(it) => format!("remaining({unit}, status.{})", status(it)),
            Self::Cooldown(ability) => {
                let id = &rules.abilities[ability].card.about.id;
                format!("let left = 0\nas {unit} {{ left = cooldown_left(ability.{id}) }}\nleft")
            }
        }
    }
}

impl Readings {
    pub fn plan(matchup: &Matchup) -> Result<(Self, Vec<Script>), Error> {
        let (scenario, rules) = (matchup.scenario(), &*matchup.scenario().rules);
        let mut shared = vec![Reading::Active];
        for (index, clock) in rules.clocks.iter().enumerate().filter(|(index, _)| *index != SECONDS) {
            let is_shown = !clock.on_field && clock.meter.as_ref().is_some_and(|meter| !meter.quiet);
            shared.extend(is_shown.then_some(Reading::Meter(index)));
        }
        for (index, status) in rules.statuses.iter().enumerate() {
            let is_hidden = status.quiet || status.is_equipment || status.ground;
            if !is_hidden && matchup.involved().contains(&Mention::Status(index)) {
                shared.extend([Reading::Stacks(index), Reading::Remaining(index)]);
            }
        }
        Self::compile(scenario, &shared, |_| true)
    }

    /// Only the cooldowns of these units, which takes no link to plan.
    pub fn plan_cooldowns(scenario: &Scenario, units: &[usize]) -> Result<(Self, Vec<Script>), Error> {
        let mut whole = scenario.clone();
        whole.reserve_summons()?;
        Self::compile(&whole, &[], |unit| units.contains(&unit))
    }

    fn compile(
        scenario: &Scenario,
        shared: &[Reading],
        is_read: impl Fn(usize) -> bool,
    ) -> Result<(Self, Vec<Script>), Error> {
        let rules = &*scenario.rules;
        let name = |unit: usize| if unit == 0 { "source".into() } else { format!("unit__{unit}") };
        let takes = (1..scenario.units().count()).map(|unit| (name(unit), Type::Unit)).collect();
        let scope = Scope { takes, ..Scope::new(Power::Read, Type::Number) };
        let (mut places, mut probes) = (BTreeMap::new(), Vec::new());
        for (index, (_, unit)) in scenario.units().enumerate().filter(|(index, _)| is_read(*index)) {
            let held = unit.abilities(rules).iter().map(|slot| slot.holds).chain(rules.game.abilities.iter().copied());
            let cooling = held.filter(|ability| rules.abilities[*ability].cooldown.is_some()).map(Reading::Cooldown);
            for reading in shared.iter().copied().chain(cooling) {
                let snippet = Snippet { text: &reading.script(&name(index), rules), span: rules.game.about.span };
                let script = Checker::resume(&rules.words, &rules.routines).script(snippet, &scope);
                places.insert((index, reading), probes.len());
                probes.push(script.map_err(|mistake| rules.sources.error(mistake))?);
            }
        }
        Ok((Self(places), probes))
    }

    pub fn of(&self, unit: usize, fight: &mut Fight) -> BTreeMap<Reading, f64> {
        let own = self.0.range((unit, Reading::Active)..(unit + 1, Reading::Active));
        own.filter_map(|((_, reading), probe)| Some((*reading, fight.evaluate(*probe).ok()?))).collect()
    }
}
