//! The best loadout.
