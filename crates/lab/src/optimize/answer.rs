//! What a search found, ready to show or to apply.

use super::changes::Step;
use super::finals::{Found, Measured};
use super::search::Search;
use super::space::{Loadout, Space};
use crate::replay::Value;
use crate::report::{Part, Unmodelled};
use crate::study::{Difference, Rate, Summary};
use liza_lang::{Language, Names};
use liza_rules::Kind;
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Optimum {
    /// Its `unmodelled` is of the things that the best loadout or the baseline holds.
    #[serde(flatten)]
    pub summary: Summary,
    pub unit: String,
    pub unit_name: String,
    pub method: Method,
    /// Whether the order of its abilities can matter.
    pub ordered: bool,
    /// Those that were played, the baseline too.
    pub loadouts: usize,
    /// What playing each of the loadouts as long as a finalist would have taken.
    pub fights_in_full: u64,
    /// The baseline itself, if nothing did better.
    pub best: Build,
    /// What the unit has.
    pub baseline: Build,
    /// The best few besides the baseline.
    pub finalists: Vec<Build>,
    /// With one swap, every single change: the finalists, and then the rest.
    pub swaps: Vec<Build>,
    pub unusable: Vec<Unusable>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "SearchMethod")]
pub enum Method {
    /// Every legal loadout was raced.
    Listed,
    /// They were too many, so a better one may exist.
    Local,
}

/// A loadout, and how it fared.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Build {
    #[serde(flatten)]
    pub rate: Rate,
    /// The share of its vital pools that its side ends with, less the opponents'.
    pub margin: f64,
    /// Whether these fights had no part in choosing it.
    pub fresh: bool,
    /// Over the baseline. An interrupted search may have none.
    pub gain: Option<Difference>,
    /// Whether fresh dice cannot tell it from the best.
    pub tied: bool,
    /// Whether its changes altered none of the fights that it played.
    pub idle: bool,
    pub changes: Vec<Change>,
    pub abilities: Vec<Held>,
    pub equip: Vec<Held>,
    /// Each `PATH=VALUE` that, in this order, puts it on the unit.
    pub set: Vec<String>,
}

/// What one slot holds.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Held {
    pub id: String,
    pub name: String,
    /// The name of its slot group, if it has one.
    pub group: Option<String>,
    /// The slot's own, such as a rank.
    #[ts(type = "Record<string, boolean | number | string>")]
    pub values: Names<Value>,
}

/// With the same thing removed and added, it has only moved.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "SlotChange")]
pub struct Change {
    pub removed: Option<Held>,
    pub added: Option<Held>,
    /// Where the added ability goes in its group, from 1, if that matters and is not simply the removed one's place.
    pub position: Option<usize>,
}

/// Something owned that the rules refused wherever it was tried.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Unusable {
    #[serde(flatten)]
    pub held: Held,
    pub reason: String,
}

impl Optimum {
    pub(super) fn new(search: &Search, found: &Found, is_owned: bool) -> Self {
        let Search { space, runner, field, language, .. } = *search;
        let build = |measured: &Measured| space.build(measured, language);
        let swaps = found.finalists.iter().chain(&found.dropped).filter(|_| search.swaps == Some(1));
        let unusable = search.refusals.iter().filter(|_| is_owned).filter_map(|(item, refusal)| {
            Some(Unusable {
                held: space.held(*item, language),
                reason: refusal.as_ref()?.message().get(language).into(),
            })
        });
        let holders = found.best.loadout.iter().flatten().chain(&space.worn).map(|item| space.holder(*item));
        let holders = holders.collect::<indexmap::IndexSet<_>>().into_iter();
        let unmodelled = holders.filter_map(|holder| Unmodelled::of(Part::Card(holder), space.rules(), language));
        Self {
            summary: Summary {
                fights: runner.played(),
                stopped: found.stopped,
                faults: search.faults,
                fault_causes: search.fault_causes.clone(),
                unmodelled: unmodelled.collect(),
                ..Summary::new(space.scenario, space.side, field, runner.seed(), language)
            },
            unit: space.unit().id.clone(),
            unit_name: space.unit().display_name(space.rules()).get(language).into(),
            method: found.method,
            ordered: space.groups.iter().any(|group| group.is_ordered),
            loadouts: search.tried.len(),
            fights_in_full: search.tried.len() as u64 * search.fights * field.len() as u64,
            best: build(&found.best),
            baseline: build(&found.baseline),
            finalists: found.finalists.iter().map(build).collect(),
            swaps: swaps.map(build).collect(),
            unusable: unusable.collect(),
        }
    }
}

impl Space<'_> {
    fn build(&self, measured: &Measured, language: Language) -> Build {
        let Measured { loadout, score, gain, .. } = measured;
        let slots = |kind| self.laid_out(loadout, kind).into_iter().map(|item| self.held(item, language)).collect();
        Build {
            rate: score.rate(),
            margin: score.mean_left(),
            fresh: measured.is_fresh,
            gain: (gain.fights > 0).then(|| gain.difference()),
            tied: measured.is_tied,
            idle: measured.is_idle,
            changes: self.steps_to(loadout).into_iter().map(|step| self.change(step, loadout, language)).collect(),
            abilities: slots(Kind::Ability),
            equip: slots(Kind::Equipment),
            set: self.assignments(loadout),
        }
    }

    fn held(&self, item: usize, language: Language) -> Held {
        let (card, group) = (self.card(item), &self.groups[self.items[item].group]);
        let value = |(name, value): (&String, &f64)| {
            (name.clone(), Value::of(card.values[name].shape.ty, *value, self.scenario))
        };
        Held {
            id: card.about.id.clone(),
            name: card.about.name.get(language).into(),
            group: group.declared.map(|(_, group)| group.about.name.get(language).into()),
            values: self.items[item].slot.values.iter().map(value).collect(),
        }
    }

    fn change(&self, Step { removed, added }: Step, loadout: &Loadout, language: Language) -> Change {
        let position = |item: Option<usize>, loadout: &Loadout| {
            let group = Some(self.items[item?].group).filter(|group| self.groups[*group].is_ordered)?;
            Some(loadout[group].iter().position(|it| Some(*it) == item)? + 1)
        };
        let is_news = |new: &usize| removed == added || Some(*new) != position(removed, &self.baseline);
        Change {
            removed: removed.map(|item| self.held(item, language)),
            added: added.map(|item| self.held(item, language)),
            position: position(added, loadout).filter(is_news),
        }
    }

    pub(super) fn assignments(&self, loadout: &Loadout) -> Vec<String> {
        let mut all = Vec::new();
        for (kind, list) in [(Kind::Ability, "abilities"), (Kind::Equipment, "equip")] {
            let (items, path) = (self.laid_out(loadout, kind), format!("unit.{}.{list}", self.unit().id));
            if items == self.laid_out(&self.baseline, kind) {
                continue;
            }
            // Bare, an id such as `infinity` or `true` would be read as a value.
            let quoted = |id: &str| match id.parse::<f64>().is_ok() || id.to_lowercase().parse::<bool>().is_ok() {
                true => format!("'{id}'"),
                false => id.into(),
            };
            let ids: Vec<String> = items.iter().map(|item| quoted(&self.card(*item).about.id)).collect();
            all.push(format!("{path}=[{}]", ids.join(",")));
            for (slot, item) in (1..).zip(items) {
                for (name, value) in &self.items[item].slot.values {
                    let value = self.rules().spell(self.card(item).values[name].shape.ty, *value);
                    all.push(format!("{path}.{slot}.{name}={value}"));
                }
            }
        }
        all
    }
}
