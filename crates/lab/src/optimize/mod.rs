//! The best loadout for one unit.

mod legal;

pub use legal::legal;
