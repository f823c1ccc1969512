//! All that a player has but the creatures.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Profile {
    /// Decides the starter, what exploring finds and how each pair would fuse.
    pub seed: String,
    pub coins: u32,
    /// Points, not the level.
    pub mastery: u32,
    pub lead: u32,
    pub ally: Option<u32>,
    /// Whether the player opts in to 2v2 against friends.
    pub pairs: bool,
    /// No creature's id is used twice.
    pub last_id: u32,
    /// How often exploring has moved on.
    pub trail: u32,
    /// The UTC day that the counts "today" belong to.
    pub day: Date,
    pub bag: Counts,
    pub deeds: Counts,
    pub deeds_today: Counts,
    pub claimed: Counts,
    pub claimed_today: Counts,
}

/// How many there are of each id. None is kept at 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Counts(BTreeMap<String, u32>);

impl Counts {
    pub fn of(&self, id: &str) -> u32 {
        self.0.get(id).copied().unwrap_or(0)
    }

    pub fn set(&mut self, id: &str, count: u32) {
        match count {
            0 => self.0.remove(id),
            _ => self.0.insert(id.into(), count),
        };
    }

    pub fn add(&mut self, id: &str, count: u32) {
        self.set(id, self.of(id).saturating_add(count));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, u32)> {
        self.0.iter().map(|(id, count)| (id.as_str(), *count)).filter(|(_, count)| *count > 0)
    }
}

impl Profile {
    /// With nothing yet.
    pub fn new(seed: String, day: Date) -> Self {
        let [bag, deeds, deeds_today, claimed, claimed_today] = Default::default();
        let (coins, mastery, lead, ally, pairs, last_id, trail) = Default::default();
        Self {
            seed,
            coins,
            mastery,
            lead,
            ally,
            pairs,
            last_id,
            trail,
            day,
            bag,
            deeds,
            deeds_today,
            claimed,
            claimed_today,
        }
    }

    /// Any other day is a new one, so that a clock which was once far ahead does not stop the days for good.
    pub fn turn_to(&mut self, today: Date) {
        if today != self.day {
            (self.day, self.deeds_today, self.claimed_today) = (today, Counts::default(), Counts::default());
        }
    }

    pub fn counts(&mut self) -> [(&'static str, &mut Counts); 5] {
        [
            ("bag", &mut self.bag),
            ("deeds", &mut self.deeds),
            ("deeds_today", &mut self.deeds_today),
            ("claimed", &mut self.claimed),
            ("claimed_today", &mut self.claimed_today),
        ]
    }

    pub fn team(&self) -> Vec<u32> {
        std::iter::once(self.lead).chain(self.ally).collect()
    }
}
