//! Links a scenario into a program and runs one fight of it. It knows no game, file, thread or wall clock.
//!
//! Internal to Liza: use the `liza` crate, whose API is kept stable.

mod event;
mod link;
mod matchup;
mod outcome;
mod program;
mod run;
mod tallies;

pub use event::{Event, EventKind, MAX_EVENTS, Who};
pub use matchup::{Matchup, check, evaluate};
pub use outcome::{Fault, Outcome};
pub use run::Fight;
pub use tallies::{Tallies, TallyKey};

use liza_lang::ir::{RollKind, Script};

/// How to link. The default is the fast path.
#[derive(Clone, Debug, Default)]
pub struct Linking {
    /// Specialises nothing: the oracle that the fast path is tested against.
    pub plain: bool,
    pub log: Log,
    /// Lets [`Fight::control`] hand units to an outside caller.
    pub interactive: bool,
    /// Keeps rolls whose result is certain, so that a [`Luck`] sees every one.
    pub keep_rolls: bool,
    /// For exact odds: lets [`Fight::save`] be called, counts no tallies, and keeps the round out of the position.
    pub walked: bool,
    /// Scripts for [`Fight::evaluate`] and [`Fight::act`]. The first unit is their `source`, and they take the others.
    pub probes: Vec<Script>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Log {
    #[default]
    Off,
    Events,
    /// Events, and every roll and `let`.
    Factors,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Until {
    End,
    /// Runs all that is due up to and at this many seconds.
    Time(f64),
    /// One step or one thing on the clock, with its reactions and deaths.
    Step,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pause {
    /// These units must be given a choice.
    Decide(Vec<usize>),
    Reached,
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Policy,
    /// The fight waits for this unit's choices.
    Blocking,
    /// Time runs on while this unit makes up its mind.
    Open,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub ability: usize,
    pub target: usize,
    /// The ability's previews, in its order.
    pub previews: Vec<f64>,
}

/// A roll about to be made. A chance's odds are `[p]`, a range's `[low, high]`, and a weighted roll's the weights.
#[derive(Clone, Copy, Debug)]
pub struct Roll<'a> {
    pub name: &'a str,
    pub unit: Who,
    pub kind: RollKind,
    pub odds: &'a [f64],
}

/// Overrules the dice.
pub trait Luck {
    /// The result (0 or 1, a number in the range, a position from 1), or `None` to leave it to the dice.
    fn force(&mut self, roll: Roll) -> Option<f64>;
}
