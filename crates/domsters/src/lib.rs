//! DOMsters around its fights: the scan of a page, the collection and the Fusion Lab. It knows no terminal.
//!
//! Internal to Liza: use the `liza` crate, whose API is kept stable.

mod book;
mod creature;
mod dice;
mod fusion;
pub mod portrait;
pub mod scan;

pub use book::{Book, Entry, Item, MAX_NAME_CHARS, Named, PageType, PerkKind, Stone};
pub use creature::{Creature, Perk, Stats};
pub use fusion::{Estimate, FusionMode, FusionOdds, Goal, Plan, Recipe, Route, Share, Synergy};

use liza_lang::{Diagnostic, Text};

fn refusal(message: Text, help: Text) -> liza_rules::Error {
    Diagnostic::nowhere(message).help(help).into()
}
