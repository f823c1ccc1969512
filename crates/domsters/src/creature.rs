//! A creature, as it is scanned, kept and exported. Ids are the ruleset's.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    pub perks: Vec<Perk>,
    /// The title of the page that it came from.
    pub title: Option<String>,
    /// Picks the details of its portrait.
    pub looks: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    pub hp: u32,
    pub atk: u32,
    pub def: u32,
    pub luck: u32,
    pub speed: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Perk {
    pub id: String,
    pub rarity: String,
}
