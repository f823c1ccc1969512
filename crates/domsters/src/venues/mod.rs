//! Arenas, bosses and events: the fights that an administrator sets up in files.

mod files;
mod read;

pub use files::Venues;

use crate::book::entry;
use crate::dice::Dice;
use crate::{Book, Card, Creature, Perk};
use jiff::civil::Date;
use liza_lang::{Text, text};
use liza_rules::Error;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// From Monday.
const WEEKDAYS: [(&str, &str); 7] = [
    ("Monday", "lunes"),
    ("Tuesday", "martes"),
    ("Wednesday", "miércoles"),
    ("Thursday", "jueves"),
    ("Friday", "viernes"),
    ("Saturday", "sábado"),
    ("Sunday", "domingo"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum VenueKind {
    Arena,
    Boss,
    Event,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub enum CombatMode {
    #[serde(rename = "1v1")]
    Single,
    #[serde(rename = "2v2")]
    Pairs,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Venue {
    pub id: String,
    pub name: Text,
    pub description: Option<Text>,
    /// The mastery level that opens it.
    pub mastery: u32,
    /// The prize for the day's first win.
    pub coins: u32,
    /// One, or two for 2v2. A boss's second is its escort.
    pub foes: Vec<Rival>,
    /// An event's first UTC day.
    #[ts(as = "Option<String>")]
    pub from: Option<Date>,
    /// Its last.
    #[ts(as = "Option<String>")]
    pub until: Option<Date>,
    /// As `Monday`. Empty for every day.
    pub weekdays: Vec<String>,
}

/// A venue's creature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Rival {
    pub name: String,
    #[serde(rename = "type")]
    pub page_type: String,
    pub rarity: String,
    pub variant: Option<String>,
    /// `None` to match the challenger's.
    pub level: Option<u32>,
    pub generation: u32,
    pub perks: Vec<String>,
}

entry!(Venue, "arena, boss or event", "la arena, el jefe o el evento");

impl VenueKind {
    pub const ALL: [Self; 3] = [Self::Arena, Self::Boss, Self::Event];

    /// The table that its file lists them under.
    pub fn section(self) -> &'static str {
        ["arena", "boss", "event"][self as usize]
    }

    pub fn file(self) -> &'static str {
        ["arenas.toml", "bosses.toml", "events.toml"][self as usize]
    }
}

impl Venue {
    pub fn combat_mode(&self) -> CombatMode {
        if self.foes.len() > 1 { CombatMode::Pairs } else { CombatMode::Single }
    }

    pub(crate) fn creatures(&self, book: &Book, challengers: &[Card]) -> Result<Vec<Creature>, Error> {
        let level = challengers.iter().take(self.foes.len()).map(|card| card.creature.level).max().unwrap_or(1);
        let creature = |rival: &Rival| {
            let perk = |id: &String| Perk { id: id.clone(), rarity: rival.rarity.clone() };
            let mut perks: Vec<_> = rival.perks.iter().map(perk).collect();
            Ok(Creature {
                name: rival.name.clone(),
                rarity: rival.rarity.clone(),
                variant: rival.variant.clone(),
                generation: rival.generation,
                taught: perks.pop_if(|_| rival.perks.len() > book.economy.fusion.inherited_perks),
                perks,
                looks: Dice::new(&rival.name, "looks").bits() as u32,
                ..book.plain(&rival.page_type, rival.level.unwrap_or(level))?
            })
        };
        self.foes.iter().map(creature).collect()
    }

    pub(crate) fn check_open(&self, today: Date) -> Result<(), Error> {
        let (weekday, _) = WEEKDAYS[today.weekday().to_monday_zero_offset() as usize];
        let is_held = |day: &str| self.weekdays.iter().any(|it| it == day);
        let when = match (self.from, self.until) {
            (Some(from), _) if today < from => text!("opens on {from}", "empieza el {from}"),
            (_, Some(until)) if today > until => text!("ended on {until}", "terminó el {until}"),
            _ if self.weekdays.is_empty() || is_held(weekday) => return Ok(()),
            _ => {
                let (en, es): (Vec<_>, Vec<_>) = WEEKDAYS.into_iter().filter(|(day, _)| is_held(day)).unzip();
                let days = Text { en: en.join(" and "), es: es.join(" y ") };
                text!("is held only on {days}", "solo se celebra en {days}", days = days)
            }
        };
        Err(Error::new(text!("{name} {when} (UTC)", "{name} {when} (UTC)", name = self.name, when = when)))
    }
}
