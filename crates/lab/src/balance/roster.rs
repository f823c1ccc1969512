//! The presets that a question is about, and the scenarios in which they meet.

use super::LeftOut;
use liza_lang::{Diagnostic, Language, Text, text};
use liza_rules::{Error, Holder, Kind, Rules, Scenario, Side, Unit, fold};
use serde::Serialize;
use std::sync::Arc;

pub const MAX_PRESETS: usize = 256;

#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Entrant {
    pub id: String,
    pub name: String,
    /// Part of it, or of its loadout, is not simulated.
    pub approximate: bool,
}

/// A member is a position among the ruleset's presets.
pub(super) struct Roster {
    /// Options and named values as they were set.
    pub base: Scenario,
    /// One for each preset, with its id.
    units: Vec<Unit>,
}

impl Roster {
    pub fn new<'a>(rules: &Arc<Rules>, assignments: impl IntoIterator<Item = &'a String>) -> Result<Self, Error> {
        let unit = |(preset, about): (usize, &liza_rules::About)| Unit {
            id: about.id.clone(),
            preset: Some(preset),
            span: Some(about.span),
            ..Unit::default()
        };
        let mut base = Scenario::empty(rules);
        base.sides.push(Side { name: String::new(), units: rules.all(Kind::Preset).into_iter().map(unit).collect() });
        assignments.into_iter().try_for_each(|assignment| assign(&mut base, assignment, rules))?;
        Ok(Self { units: base.sides.swap_remove(0).units, base })
    }

    pub fn rules(&self) -> &Rules {
        &self.base.rules
    }

    pub fn unit(&self, member: usize) -> &Unit {
        &self.units[member]
    }

    pub fn name(&self, member: usize) -> &Text {
        &self.rules().presets[member].about.name
    }

    pub fn entrant(&self, member: usize, language: Language) -> Entrant {
        let (rules, unit) = (self.rules(), self.unit(member));
        let abilities = unit.abilities(rules).iter().map(|slot| Holder::Ability(slot.holds));
        let held = abilities.chain(unit.equipment(rules).iter().map(|slot| Holder::Status(slot.holds)));
        let mut parts = held.map(|holder| &rules.card(holder).about).chain([&rules.presets[member].about]);
        let approximate = parts.any(|about| about.unmodelled.is_some());
        Entrant { id: unit.id.clone(), name: self.name(member).get(language).into(), approximate }
    }

    pub fn left_out(&self, member: usize, reason: &Text, language: Language) -> LeftOut {
        let Entrant { id, name, .. } = self.entrant(member, language);
        LeftOut { id, name, reason: reason.get(language).into() }
    }

    /// The members that `only` names, or else all but the summons, which come second; and never one of `without`.
    pub fn choose(&self, only: &[String], without: &[String]) -> Result<(Vec<usize>, Vec<usize>), Error> {
        let rules = self.rules();
        let named = |names: &[String]| names.iter().map(|name| self.named(name)).collect::<Result<Vec<_>, _>>();
        let (wanted, unwanted) = (named(only)?.concat(), named(without)?.concat());
        let cards = || rules.abilities.iter().map(|it| &it.card).chain(rules.statuses.iter().map(|it| &it.card));
        let is_summon = |member: usize| cards().any(|card| card.summons.is_some_and(|it| it.preset == member));
        let all = (0..self.units.len()).filter(|it| (only.is_empty() || wanted.contains(it)) && !unwanted.contains(it));
        let (members, summons): (Vec<_>, _) = all.partition(|member| !only.is_empty() || !is_summon(*member));
        match members.len() {
            0..=MAX_PRESETS => Ok((members, summons)),
            count => Err(refusal(
                text!(
                    "{count} presets are past the limit of {MAX_PRESETS}",
                    "{count} plantillas superan el límite de {MAX_PRESETS}"
                ),
                text!("choose some with `--preset`", "elige algunas con `--preset`"),
            )),
        }
    }

    /// A preset, or else all that have a tag.
    fn named(&self, name: &str) -> Result<Vec<usize>, Error> {
        let rules = self.rules();
        rules.find(Kind::Preset, name, None).map(|preset| vec![preset]).or_else(|unknown| {
            let is_named =
                |tag: &usize| fold(&rules.spell(liza_lang::Type::Tag, liza_lang::id_value(*tag))) == fold(name);
            let tagged: Vec<_> =
                (0..self.units.len()).filter(|it| self.unit(*it).tags(rules).iter().any(is_named)).collect();
            if tagged.is_empty() { Err(unknown.into()) } else { Ok(tagged) }
        })
    }

    pub fn scenario(&self, teams: [&[usize]; 2]) -> Scenario {
        let names = teams.map(|team| {
            let all = |language| team.iter().map(|it| self.name(*it).get(language)).collect::<Vec<_>>().join(", ");
            Text { en: all(Language::English), es: all(Language::Spanish) }
        });
        let mut scenario = Scenario { name: against(&names[0], &names[1]), ..self.base.clone() };
        for (name, team) in ["A", "B"].into_iter().zip(teams) {
            // No preset's id holds a space.
            let unit = |(place, member): (usize, &usize)| match self.unit(*member).clone() {
                unit if teams.concat().iter().filter(|it| *it == member).count() == 1 => unit,
                unit => Unit { id: format!("{} {name}{}", unit.id, place + 1), ..unit },
            };
            scenario.sides.push(Side { name: name.into(), units: team.iter().enumerate().map(unit).collect() });
        }
        scenario
    }
}

pub(super) fn against(one: &Text, other: &Text) -> Text {
    text!("{one} against {other}", "{one} contra {other}", one = one, other = other)
}

pub(super) fn refusal(message: Text, help: Text) -> Error {
    Diagnostic::nowhere(message).help(help).into()
}

/// Applies `PATH=VALUE`, where `unit.<id>` or `preset.<id>` is every unit of a preset of `named_in`, and `*` is all.
pub(super) fn assign(scenario: &mut Scenario, assignment: &str, named_in: &Rules) -> Result<(), Error> {
    let (preset, rest) = match assignment.trim_start().splitn(3, '.').collect::<Vec<_>>()[..] {
        [kind, preset, rest] if ["unit", "preset"].contains(&&*kind.to_lowercase()) => (preset, rest),
        _ => return scenario.set_typed(assignment),
    };
    let wanted = (preset != "*").then(|| named_in.find(Kind::Preset, preset, None)).transpose()?;
    let wanted = wanted.map(|preset| &named_in.presets[preset].about.id);
    let is_wanted =
        |unit: &&Unit| wanted.is_none() || unit.preset.map(|it| &scenario.rules.presets[it].about.id) == wanted;
    let ids: Vec<_> = scenario.units().map(|(_, unit)| unit).filter(is_wanted).map(|unit| unit.id.clone()).collect();
    ids.iter().try_for_each(|id| scenario.set_typed(&format!("unit.{id}.{rest}")))
}
