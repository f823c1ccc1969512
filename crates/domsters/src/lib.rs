//! DOMsters around its fights: the scan of a page, the collection and the Fusion Lab. It knows no terminal.
//!
//! Internal to Liza: use the `liza` crate, whose API is kept stable.

mod creature;
pub mod portrait;
pub mod scan;

pub use creature::{Creature, Perk, Stats};
