//! Links a scenario into a program and runs one fight of it. It knows no game, file, thread or wall clock.
//!
//! Internal to Liza: use the `liza` crate, whose API is kept stable.
#![allow(dead_code, unused_variables)]

mod event;
mod outcome;
mod tallies;

pub use event::{Event, EventKind, Who};
pub use outcome::{Fault, Outcome};
pub use tallies::{Tallies, TallyKey};

use liza_lang::ir::{Mention, RollKind, Script};
use liza_rules::{Error, Scenario};
use std::collections::BTreeSet;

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

/// A scenario, ready to fight. Cheap to clone, and shared between threads.
#[derive(Clone, Debug)]
pub struct Matchup;

impl Matchup {
    /// Refuses a scenario that is not legal.
    pub fn link(scenario: &Scenario, linking: &Linking) -> Result<Self, Error> { todo!() }
    pub fn scenario(&self) -> &Scenario { todo!() }
    /// The abilities, statuses, rule groups, tables and stats that can take part.
    pub fn involved(&self) -> &BTreeSet<Mention> { todo!() }
    /// Fight `index` of the batch with this seed, not yet begun.
    pub fn fight(&self, seed: u64, index: u64) -> Fight { todo!() }
    /// Every sum that is not 0, in order.
    pub fn read(&self, tallies: &Tallies) -> Vec<(TallyKey, f64)> { todo!() }
}

/// The value of a script that takes nothing, with the field as `source` and before any setup.
pub fn evaluate(scenario: &Scenario, script: &Script) -> Result<Result<f64, Fault>, Error> { todo!() }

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

/// Leaves every roll to the dice.
pub struct Fair;

impl Luck for Fair {
    fn force(&mut self, _: Roll) -> Option<f64> { None }
}

/// `clone` allocates; `clone_from` does not.
#[derive(Clone, Debug)]
pub struct Fight;

impl Fight {
    /// Becomes another fight of the same matchup. Tallies go on adding up; events are cleared.
    pub fn restart(&mut self, seed: u64, index: u64) { todo!() }
    /// Gives the rest of this fight other dice.
    pub fn reseed(&mut self, seed: u64, index: u64) { todo!() }
    /// Plays to the end, with policies making every choice.
    pub fn run(&mut self) -> &Outcome { todo!() }
    pub fn advance(&mut self, until: Until) -> Pause { todo!() }
    pub fn advance_with(&mut self, until: Until, luck: &mut dyn Luck) -> Pause { todo!() }
    /// Needs [`Linking::interactive`].
    pub fn control(&mut self, unit: usize, control: Control) -> Result<(), Error> { todo!() }
    /// The units whose choice is awaited.
    pub fn deciding(&self) -> Vec<usize> { todo!() }
    pub fn choices(&mut self, unit: usize) -> Vec<Choice> { todo!() }
    /// `None` passes; the pair is an ability and its target.
    pub fn choose(&mut self, unit: usize, choice: Option<(usize, usize)>) -> Result<(), Error> { todo!() }
    /// The value of a probe that only reads. It also works once the fight is over.
    pub fn evaluate(&mut self, probe: usize) -> Result<f64, Fault> { todo!() }
    /// Runs a probe as the next step, with all that it queues, without moving the clock. Does nothing after the end.
    pub fn act(&mut self, probe: usize, luck: &mut dyn Luck) -> Pause { todo!() }
    pub fn outcome(&self) -> Option<&Outcome> { todo!() }
    pub fn rounds(&self) -> u32 { todo!() }
    pub fn seconds(&self) -> f64 { todo!() }
    pub fn pool(&self, unit: usize, pool: usize) -> f64 { todo!() }
    pub fn stat(&self, unit: usize, stat: usize) -> f64 { todo!() }
    pub fn is_alive(&self, unit: usize) -> bool { todo!() }
    pub fn events(&self) -> &[Event] { todo!() }
    pub fn tallies(&self) -> &Tallies { todo!() }
    /// Hands over the sums so far, and starts again from 0.
    pub fn take_tallies(&mut self) -> Tallies { todo!() }
}
