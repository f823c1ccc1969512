//! The tallies of each unit, and of each of its abilities and statuses.

use super::Thing;
use crate::totals::{ROUNDING, Totals};
use liza_engine::{Matchup, Who};
use liza_lang::{Language, Names, text};
use liza_rules::{Holder, Scenario, Tally};
use serde::Serialize;
use std::collections::BTreeMap;
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct TallyColumn {
    pub id: String,
    pub name: String,
    /// The tally that it is a ratio to.
    pub per: Option<String>,
    /// Its ratio is to the total of the unit's side.
    pub share: bool,
    pub percent: bool,
    /// Counts what was done to the unit, by whatever ability or status did it.
    pub received: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct UnitRow {
    pub id: String,
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub side: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub preset: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub survival_rate: Option<f64>,
    /// For a summon, the id of the unit that summons it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub owner: Option<String>,
    #[serde(flatten)]
    pub counts: Counts,
    /// Its abilities, and the equipment and statuses that counted something for it.
    pub abilities: Vec<OriginRow>,
    /// What no ability or status counted, such as an attack that a clock makes.
    pub other: Counts,
    /// The statuses that it bore.
    pub statuses: Vec<Uptime>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct OriginRow {
    #[serde(flatten)]
    pub thing: Thing,
    #[serde(flatten)]
    pub counts: Counts,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Counts {
    /// Every tally, per fight.
    pub tallies: Names<f64>,
    /// Each tally that has a `per` or is a `share`, divided by that tally or by its side's total, where that is not 0.
    pub ratios: Names<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Uptime {
    pub id: String,
    pub name: String,
    /// Times per fight.
    pub applied: f64,
    /// The share of the fights' time.
    pub uptime: f64,
}

/// A batch's sums, by unit, origin and tally.
pub(super) struct Sums<'a> {
    scenario: &'a Scenario,
    totals: &'a Totals,
    language: Language,
    sums: BTreeMap<(Who, Option<Holder>), Vec<f64>>,
}

impl<'a> Sums<'a> {
    pub fn new(matchup: &'a Matchup, totals: &'a Totals, language: Language) -> Self {
        let (scenario, mut sums) = (matchup.scenario(), BTreeMap::new());
        for (key, sum) in matchup.read(&totals.tallies) {
            sums.entry((key.unit, key.origin)).or_insert_with(|| vec![0.0; scenario.rules.tallies.len()])[key.tally] +=
                sum;
        }
        Self { scenario, totals, language, sums }
    }

    pub fn get(&self, unit: Who, origin: Holder, tally: usize) -> f64 {
        self.sums.get(&(unit, Some(origin))).map_or(0.0, |sums| sums[tally])
    }

    pub fn columns(&self) -> Vec<TallyColumn> {
        let column = |(_, tally): (_, &Tally)| TallyColumn {
            id: tally.about.id.clone(),
            name: tally.about.name.get(self.language).into(),
            per: tally.per.map(|per| self.scenario.rules.tallies[per].about.id.clone()),
            share: tally.share,
            percent: tally.percent,
            received: tally.feed.is_some_and(|feed| feed.credits_target),
        };
        self.counted().map(column).collect()
    }

    pub fn units(&self) -> Vec<UnitRow> {
        let rules = &*self.scenario.rules;
        let row = |(index, (side, unit)): (usize, (usize, &liza_rules::Unit))| {
            let slotted = unit.abilities(rules).iter().map(|slot| Holder::Ability(slot.holds)).collect();
            UnitRow {
                side: Some(self.scenario.sides[side].name.clone()),
                preset: unit.preset.map(|preset| rules.presets[preset].about.id.clone()),
                survival_rate: Some(self.per_fight(self.totals.survivals(index) as f64)),
                owner: unit.summoner.and_then(|it| self.scenario.units().nth(it.owner)).map(|(_, it)| it.id.clone()),
                ..self.row(Some(index), &unit.id, unit.display_name(rules).get(self.language), slotted)
            }
        };
        self.scenario.units().enumerate().map(row).collect()
    }

    pub fn field(&self) -> Option<UnitRow> {
        let row = self.row(None, "field", text!("Field", "Campo").get(self.language), Vec::new());
        (row.counts.tallies.values().any(|sum| *sum != 0.0) || !row.statuses.is_empty()).then_some(row)
    }

    /// The tallies that are columns; the other two describe a status's bearer.
    fn counted(&self) -> impl Iterator<Item = (usize, &'a Tally)> + use<'a> {
        self.scenario
            .rules
            .tallies
            .iter()
            .enumerate()
            .filter(|(index, _)| ![Tally::APPLIED, Tally::UPTIME].contains(index))
    }

    fn row(&self, unit: Who, id: &str, name: &str, mut origins: Vec<Holder>) -> UnitRow {
        let rules = &*self.scenario.rules;
        let own = || self.sums.iter().filter(|((who, _), _)| *who == unit).map(|((_, origin), sums)| (*origin, sums));
        let is_quiet = |origin| matches!(origin, Some(Holder::Status(status)) if rules.statuses[status].quiet);
        // A quiet status is plumbing, so how often it fires says nothing to a player.
        let shown =
            |origin, tally, sums: &[f64]| if tally == Tally::TRIGGERS && is_quiet(origin) { 0.0 } else { sums[tally] };
        for (origin, sums) in own() {
            if self.counted().any(|(tally, _)| shown(origin, tally, sums) != 0.0) {
                origins.extend(origin.filter(|origin| !origins.contains(origin)));
            }
        }
        let origin_row = |origin| OriginRow {
            thing: Thing::of(origin, rules, self.language),
            counts: self.counts(unit, |tally| self.get(unit, origin, tally)),
        };
        UnitRow {
            id: id.into(),
            name: name.into(),
            side: None,
            preset: None,
            survival_rate: None,
            owner: None,
            counts: self.counts(unit, |tally| own().map(|(origin, sums)| shown(origin, tally, sums)).sum()),
            abilities: origins.into_iter().map(origin_row).collect(),
            other: self.counts(unit, |tally| self.sums.get(&(unit, None)).map_or(0.0, |sums| sums[tally])),
            statuses: own().filter_map(|(origin, sums)| self.uptime(origin?, sums)).collect(),
        }
    }

    fn side_total(&self, unit: Who, tally: usize) -> f64 {
        let side = |unit: Who| self.scenario.units().nth(unit?).map(|(side, _)| side);
        self.sums.iter().filter(|((other, _), _)| side(*other) == side(unit)).map(|(_, sums)| sums[tally]).sum()
    }

    fn counts(&self, unit: Who, sum: impl Fn(usize) -> f64) -> Counts {
        let ratio = |(index, tally): (usize, &Tally)| {
            let base = if tally.share { self.side_total(unit, index) } else { sum(tally.per?) };
            (base != 0.0).then(|| (tally.about.id.clone(), sum(index) / base + 0.0))
        };
        Counts {
            tallies: self
                .counted()
                .map(|(index, tally)| (tally.about.id.clone(), self.per_fight(sum(index))))
                .collect(),
            ratios: self.counted().filter_map(ratio).collect(),
        }
    }

    fn uptime(&self, origin: Holder, sums: &[f64]) -> Option<Uptime> {
        let Holder::Status(status) = origin else { return None };
        let (status, seconds) = (&self.scenario.rules.statuses[status], self.totals.seconds());
        let was_borne = sums[Tally::APPLIED] != 0.0 || sums[Tally::UPTIME] != 0.0;
        (was_borne && !status.quiet && !status.is_equipment).then(|| Uptime {
            id: status.card.about.id.clone(),
            name: status.card.about.name.get(self.language).into(),
            applied: self.per_fight(sums[Tally::APPLIED]),
            uptime: match sums[Tally::UPTIME] {
                0.0 => 0.0,
                // Each spell is rounded as it is added up, which can leave the whole a hair short or over.
                borne if seconds - borne < ROUNDING * sums[Tally::APPLIED].max(1.0) => 1.0,
                borne => borne / seconds,
            },
        })
    }

    /// Adding 0 turns the -0 of an empty sum into 0.
    fn per_fight(&self, sum: f64) -> f64 {
        sum / self.totals.finished.max(1) as f64 + 0.0
    }
}
