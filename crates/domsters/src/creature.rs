//! A creature, as it is scanned, kept and exported. Ids are the ruleset's.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Creature {
    pub name: String,
    pub page_type: String,
    pub rarity: String,
    /// `prisma`, `glitch` or `corrupted`.
    pub variant: Option<String>,
    /// 0 for a wild one.
    pub generation: u32,
    pub level: u32,
    /// Towards its next level.
    pub exp: u64,
    /// Before level, IVs, rarity and generation.
    pub base: Stats,
    pub ivs: Stats,
    /// Those that it was born with.
    pub perks: Vec<Perk>,
    /// The last slot, which only a Mastery Scroll fills.
    pub taught: Option<Perk>,
    /// The title of the page that it came from.
    pub title: Option<String>,
    /// Picks the details of its portrait.
    pub looks: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "CreatureStats")]
pub struct Stats {
    pub hp: u32,
    pub atk: u32,
    pub def: u32,
    pub luck: u32,
    pub speed: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Perk {
    pub id: String,
    pub rarity: String,
}

impl Creature {
    pub fn all_perks(&self) -> impl Iterator<Item = &Perk> + Clone {
        self.perks.iter().chain(&self.taught)
    }
}

impl Stats {
    /// The ruleset's ids, in the order of [`Stats::each`].
    pub const IDS: [&str; 5] = ["hp", "atk", "def", "luck", "speed"];

    pub fn each(self) -> [u32; 5] {
        [self.hp, self.atk, self.def, self.luck, self.speed]
    }

    /// `value` is given each stat's position in [`Stats::IDS`].
    pub fn from_fn(value: impl FnMut(usize) -> u32) -> Self {
        let [hp, atk, def, luck, speed] = std::array::from_fn(value);
        Self { hp, atk, def, luck, speed }
    }
}
