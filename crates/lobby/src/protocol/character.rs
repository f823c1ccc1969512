//! A character as its player sees and changes it. Every figure and name is the ruleset's.

use liza_lang::Text;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;

/// All that a player chooses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "CharacterBuild")]
pub struct Build {
    /// The points spent on each.
    pub attributes: BTreeMap<String, u32>,
    /// A position among the sheet's weapons.
    pub weapon: usize,
    /// The rank of each mastery, and 1 for each charged attack and skill. What is left out has 0.
    pub talents: BTreeMap<String, u32>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "CharacterSheet")]
pub struct Sheet {
    pub level: u32,
    /// Towards the next level.
    pub exp: u64,
    /// `None` at the last.
    pub exp_needed: Option<u64>,
    pub has_done_quest: bool,
    pub attribute_points: Points,
    pub skill_points: Points,
    /// How many skills can be taken along.
    pub skill_slots: usize,
    pub build: Build,
    pub attributes: Vec<Attribute>,
    /// What it fights with.
    pub stats: Vec<Figure>,
    /// Those that it owns.
    pub weapons: Vec<Weapon>,
    pub talents: Vec<Talent>,
    pub dungeons: Vec<Dungeon>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "CharacterPoints")]
pub struct Points {
    pub left: u32,
    pub total: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "CharacterAttribute")]
pub struct Attribute {
    pub id: String,
    pub name: Text,
    pub description: Option<Text>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "CharacterFigure")]
pub struct Figure {
    pub id: String,
    pub name: Text,
    pub value: Shown,
    pub percent: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(untagged)]
#[ts(rename = "CharacterValue")]
pub enum Shown {
    Number(f64),
    /// Of something such as an element.
    Name(Text),
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "CharacterWeapon")]
pub struct Weapon {
    pub id: String,
    pub name: Text,
    pub description: Option<Text>,
    /// Needed to wield it.
    pub level: u32,
    /// The level that it is scaled to, or 0.
    pub scaled_to: u32,
    /// Its type, element and base damage.
    pub figures: Vec<Figure>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "CharacterTalent")]
pub struct Talent {
    pub id: String,
    pub kind: TalentKind,
    pub name: Text,
    pub description: Option<Text>,
    /// Needed to take it.
    pub level: u32,
    pub max_rank: u32,
    /// Skill points for each rank.
    pub cost: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TalentKind {
    Mastery,
    Charged,
    Skill,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "CharacterDungeon")]
pub struct Dungeon {
    pub id: String,
    pub name: Text,
    pub description: Option<Text>,
    pub encounters: u32,
    /// Why this character may not enter.
    pub obstacle: Option<Text>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "DungeonReward")]
pub struct Reward {
    pub exp: u64,
    pub level_before: u32,
    pub level: u32,
    pub weapons: Vec<Weapon>,
    /// This run completed the Guardian's quest.
    pub quest: bool,
}
