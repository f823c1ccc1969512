//! One fight as a document that needs no rules to be shown.
//!
//! These types are a stored format: add to them, but change nothing that format 1 already says.

mod blows;
mod board;
mod formulas;
mod read;
mod record;

pub use board::{Board, Cell, Positions, Shape};

use liza_lang::{Names, Text};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub const FORMAT: u64 = 1;
pub const MAX_BYTES: usize = 128 << 20;
/// Only a fight that runs into a backstop comes near this.
pub const MAX_EVENTS: usize = 250_000;

/// A unit's id, or `None` for the field.
pub type UnitId = Option<String>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Replay {
    pub format: u64,
    pub rules: Named,
    pub scenario: Named,
    pub seed: u64,
    pub fight: u64,
    /// Whether the events include rolls and factors.
    pub explained: bool,
    pub timeline: Timeline,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub board: Option<Board>,
    pub sides: Vec<Side>,
    /// A side's name.
    pub winner: Option<String>,
    /// `None` after a fault, or while the fight goes on.
    pub ending: Option<Named>,
    pub fault: Option<Fault>,
    pub rounds: u32,
    pub seconds: f64,
    pub pools: Vec<Pool>,
    /// The units' meters that are not quiet, in the rules' order.
    #[serde(default)]
    pub meters: Vec<String>,
    pub names: Glossary,
    /// For an explained fight, each `let` as the rules write it, by routine and name.
    #[serde(default)]
    pub formulas: Names<Names<String>>,
    /// How many events past the limit were left off the end.
    pub omitted: u64,
    pub events: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "ReplayNamed")]
pub struct Named {
    pub id: String,
    pub name: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Timeline {
    /// A hit's moment only places it within its turn.
    Turn,
    /// A hit waits for its moment on the fight's clock.
    Real,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "ReplaySide")]
pub struct Side {
    pub name: String,
    pub units: Vec<Unit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "ReplayUnit")]
pub struct Unit {
    pub id: String,
    pub name: Text,
    pub preset: Option<String>,
    pub benched: bool,
    /// From 1, on a side that comes in waves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub wave: Option<u32>,
    /// The unit that can summon it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub owner: Option<String>,
    pub abilities: Vec<String>,
    pub equipment: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "ReplayPool")]
pub struct Pool {
    pub id: String,
    pub name: Text,
    pub vital: bool,
}

/// The names of the things that the replay mentions, by id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Glossary {
    pub abilities: Names<Text>,
    /// Equipment too.
    pub statuses: Names<Text>,
    pub tallies: Names<Text>,
    pub clocks: Names<Text>,
    /// By tally.
    #[serde(default)]
    pub marks: Names<Mark>,
    /// For rolls and factors: by `routine.id` where the rules have such a word, and otherwise by id.
    #[serde(default)]
    pub words: Names<Word>,
    /// The factors' values that are ids, other than units'.
    #[serde(default)]
    pub values: Names<Text>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "ReplayWord")]
pub struct Word {
    pub name: Text,
    pub description: Option<Text>,
    pub percent: bool,
}

/// How a tally is shown on the blow that counted it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Mark {
    pub name: Text,
    pub strong: bool,
    /// `#rrggbb`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub color: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "ReplayFault")]
pub struct Fault {
    pub message: Text,
    /// `file:line:column`.
    pub place: Option<String>,
    pub chain: Vec<Text>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "ReplayEvent")]
pub struct Event {
    pub time: f64,
    pub round: u32,
    pub source: UnitId,
    /// What was running.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub origin: Option<Origin>,
    #[serde(flatten)]
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ReplayOrigin")]
pub enum Origin {
    Ability(String),
    Status(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[ts(rename = "ReplayKind")]
pub enum Kind {
    Round,
    Turn {
        clock: String,
    },
    /// The source's meter changed pace, or was set. It goes on from `progress`, and from 0 after each turn.
    Meter {
        clock: String,
        progress: f64,
        /// Seconds to a fill; `None` while it stands still.
        every: Option<f64>,
    },
    Chose {
        ability: Option<String>,
    },
    Cast {
        target: UnitId,
    },
    Hit {
        target: UnitId,
        number: u32,
        moment: f64,
    },
    Trigger {
        unit: UnitId,
        hook: String,
    },
    Pool {
        unit: UnitId,
        pool: String,
        before: f64,
        after: f64,
        asked: f64,
    },
    Resized {
        unit: UnitId,
        pool: String,
        value: f64,
        max: f64,
    },
    Applied {
        unit: UnitId,
        status: String,
        stacks: f64,
        duration: Option<f64>,
        clock: String,
    },
    Removed {
        unit: UnitId,
        status: String,
        stacks: f64,
        expired: bool,
    },
    /// What all the unit's copies of the status can absorb now.
    Shield {
        unit: UnitId,
        status: String,
        amount: f64,
    },
    Tally {
        tally: String,
        amount: f64,
        /// What follows may concern another unit, so this and the tallies just before it are not about that.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        closes: bool,
    },
    Death {
        unit: UnitId,
    },
    Revived {
        unit: UnitId,
    },
    Entered {
        unit: UnitId,
    },
    Withdrew {
        unit: UnitId,
    },
    Summoned {
        unit: UnitId,
    },
    Placed {
        unit: UnitId,
        at: Cell,
    },
    Walked {
        unit: UnitId,
        to: Cell,
        steps: u32,
    },
    Leapt {
        unit: UnitId,
        to: Cell,
    },
    Pushed {
        unit: UnitId,
        to: Cell,
    },
    Ground {
        at: Cell,
        status: String,
        stacks: f64,
    },
    Roll {
        name: String,
        kind: Dice,
        odds: Vec<f64>,
        result: Value,
    },
    Factor {
        routine: Option<String>,
        name: String,
        value: Value,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Dice {
    Chance,
    Whole,
    Uniform,
    Weighted,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(untagged)]
#[ts(rename = "ReplayValue")]
pub enum Value {
    Bool(bool),
    Number(f64),
    /// An id, or a number that JSON cannot hold.
    Name(String),
}

impl Replay {
    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        self.sides.iter().flat_map(|side| &side.units)
    }
}

impl Kind {
    /// The unit that the event happens to, for the kinds that have one.
    pub fn subject(&self) -> Option<&UnitId> {
        match self {
            Self::Cast { target: unit }
            | Self::Hit { target: unit, .. }
            | Self::Trigger { unit, .. }
            | Self::Pool { unit, .. }
            | Self::Resized { unit, .. }
            | Self::Applied { unit, .. }
            | Self::Removed { unit, .. }
            | Self::Shield { unit, .. }
            | Self::Death { unit }
            | Self::Revived { unit }
            | Self::Entered { unit }
            | Self::Summoned { unit }
            | Self::Placed { unit, .. }
            | Self::Walked { unit, .. }
            | Self::Leapt { unit, .. }
            | Self::Pushed { unit, .. }
            | Self::Withdrew { unit } => Some(unit),
            _ => None,
        }
    }
}
