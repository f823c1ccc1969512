//! Liza is a combat lab. A game's combat rules are written as data; Liza plays millions of fights from them and says
//! who wins, how often and why.
//!
//! ```
//! use liza::{Scenario, Simulation};
//!
//! let mut scenario = Scenario::load("gen5/reference")?;
//! scenario.set("ability.ember.power", "60")?;
//!
//! let report = Simulation::new(10_000).seed(7).run(&scenario)?;
//! for side in report.sides() {
//!     println!("{} wins {:.1}%", side.name, side.win_rate * 100.0);
//! }
//!
//! let fight = report.typical_win().expect("the first side wins some fights");
//! assert_eq!(scenario.replay(7, fight)?.winner(), Some("A"));
//! # Ok::<(), liza::Error>(())
//! ```
//!
//! A fight depends only on its scenario, its seed and its index, so equal calls give equal results on any number of
//! threads.
//!
//! To play one fight from a game's own loop, with people choosing, see [`Fight`].
//!
//! # Features
//!
//! `command`, on by default, adds the `liza` command and `run_command`.
#![warn(missing_docs)]

#[cfg(feature = "command")]
mod command;
mod error;
mod fight;
mod files;
mod replay;
mod report;
mod rules;
mod scenario;
mod simulation;

#[cfg(feature = "command")]
pub use command::run_command;
pub use error::{Error, Place};
pub use fight::{Action, Cooldown, Event, Fight, Happening, Meter, Outcome, Pool, Preview, Status, Turn, Unit};
pub use liza_lang::Language;
pub use replay::Replay;
pub use report::{Odds, Report};
pub use rules::{Rules, Value};
pub use scenario::Scenario;
pub use simulation::Simulation;

/// For the Python package alone, and no part of the stable API.
#[cfg(feature = "command")]
#[doc(hidden)]
pub mod binding {
    pub use crate::command::caller::{Answer, Caller};

    pub fn library() -> liza_rules::Library {
        crate::files::library()
    }

    pub fn error(error: liza_rules::Error) -> crate::Error {
        crate::Error(error)
    }
}

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct Manual;
