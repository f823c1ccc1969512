//! What the players of a live fight say, and what they are shown.

use crate::play::Turn;
use liza_lang::{Names, Text};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
#[ts(rename = "LiveOrder")]
pub enum Order {
    /// At the unit's next decision. Without a target: the one aimed at, else itself, else the first that is allowed.
    Use {
        ability: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        target: Option<String>,
    },
    /// Whom the unit attacks when it has no other order.
    Aim { target: String },
    /// Takes back an ability that has not been used yet.
    Cancel,
    /// Hands the unit to its policy, or takes it back.
    Auto { on: bool },
}

/// With the scenario, all that it takes to play a live fight again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Recording {
    pub seed: u64,
    /// The units that people play.
    pub units: Vec<String>,
    /// For how many milliseconds a decision stays open. With 0 it is made at once.
    pub patience: u64,
    /// Each with its millisecond on the fight's clock, and its unit.
    pub orders: Vec<(u64, String, Order)>,
}

/// What does not change about an ability.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "LiveSkill")]
pub struct Skill {
    pub id: String,
    pub name: Text,
    pub description: Option<Text>,
    /// The whole wait, where it is a plain number.
    pub cooldown: Option<f64>,
}

/// A played unit, as its own side sees it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "LivePanel")]
pub struct Panel {
    pub unit: String,
    /// Whether its policy plays it.
    pub is_auto: bool,
    pub target: Option<String>,
    /// The ability that it will use next.
    pub queued: Option<String>,
    /// How many of its orders have been accepted.
    pub orders: usize,
    /// In the order of its skills.
    pub skills: Vec<Readiness>,
    /// Of the plain attack, by target and then by id.
    pub previews: Names<Names<f64>>,
    /// The decision that is open.
    pub turn: Option<Turn>,
    /// When that is made without the player, on the fight's clock.
    pub deadline: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "LiveReadiness")]
pub struct Readiness {
    pub id: String,
    /// Of its cooldown, on its own clock.
    pub left: f64,
    /// None while it cannot be used.
    pub targets: Vec<String>,
}
