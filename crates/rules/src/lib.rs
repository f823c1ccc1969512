//! Reads rulesets and scenarios, and says where a mistake is. It takes files as bytes and never runs a fight.
//!
//! Internal to Liza: use the `liza` crate, whose API is kept stable.

mod board;
mod differences;
mod error;
mod files;
mod find;
mod glossary;
mod grouping;
mod index;
mod library;
mod lineup;
mod load;
mod meant;
mod model;
mod patch;
mod scenario;
mod set;
mod sheet;
mod summons;
pub mod tables;
mod test_case;
pub mod tree;
mod write;

pub use board::{Aiming, Area, Board, Placed};
pub use differences::{Edit, is_wording};
pub use error::{Error, Place, Sources, harmless};
pub use files::{Files, MAX_FILE_BYTES, Memory, read_file};
pub use find::{Entry, Kind, find, fold};
pub use glossary::Word;
pub use library::{Library, PackedRules, PackedScenario};
pub use lineup::Lineup;
pub use liza_board::Cell;
pub use meant::Concern;
pub use model::*;
pub use scenario::{MAX_UNITS, Scenario, Side, Unit};
pub use sheet::{Sheet, Slot};
pub use summons::{Summoner, Summons};
pub use test_case::{Forced, TestCase, TestStep};

/// The newest version of the rules and scenario formats.
pub const FORMAT: u32 = 1;

type Loaded<T> = Result<T, liza_lang::Diagnostic>;
