//! DOMsters around its fights: the scan of a page, the collection and the Fusion Lab. It knows no terminal.
//!
//! Internal to Liza: use the `liza` crate, whose API is kept stable.

mod book;
mod creature;
mod dice;
mod fusion;
mod player;
pub mod portrait;
pub mod scan;
mod store;
mod venues;

pub use book::{Book, Entry, Item, MAX_NAME_CHARS, Named, PageType, PerkKind, Stone};
pub use creature::{Creature, Perk, Stats};
pub use fusion::{Estimate, FusionMode, FusionOdds, Goal, Plan, Recipe, Route, Share, Synergy};
pub use jiff::Timestamp;
pub use player::{
    Billing, Card, Claim, Encounter, Export, Fate, Filter, Find, Foe, FusionDay, Growth, Imported, MAX_CREATURES,
    MAX_IMPORT_BYTES, Mastery, Mission, Order, Player, Preview, Purchase, Shop, Sort, Spoils, Status, Tactic, Verdict,
    Ware, WareKind,
};
pub use venues::{CombatMode, Rival, Venue, VenueKind, Venues};

use liza_lang::{Diagnostic, Text};

/// The folder under `LIZA_HOME` that holds the collection and the venues.
pub const FOLDER: &str = "domsters";

fn refusal(message: Text, help: Text) -> liza_rules::Error {
    Diagnostic::nowhere(message).help(help).into()
}
