//! What a logged fight tells.

use liza_lang::Type;
use liza_lang::ir::RollKind;
use liza_rules::{Cell, Holder};

/// A log keeps this many, so that a runaway fight cannot fill the memory.
pub const MAX_EVENTS: usize = 500_000;

/// A unit's position in `Scenario::units`, or `None` for the field.
pub type Who = Option<usize>;

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// Seconds on the fight's clock.
    pub time: f64,
    pub round: u32,
    pub source: Who,
    /// The ability or status whose script was running.
    pub origin: Option<Holder>,
    pub kind: EventKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum EventKind {
    /// A round begins.
    Round,
    /// The source's meter is full.
    Turn {
        clock: usize,
    },
    /// One of the source's meters changed pace, or was set. `every` is `None` while it stands still.
    Meter {
        clock: usize,
        progress: f64,
        every: Option<f64>,
    },
    Chose {
        ability: Option<usize>,
    },
    Cast {
        target: Who,
    },
    /// `moment` is in seconds from the cast.
    Hit {
        target: Who,
        number: u32,
        moment: f64,
    },
    /// One of the origin's triggers runs.
    Trigger {
        bearer: Who,
        hook: usize,
    },
    /// `asked` is the change that the script wanted; `after - before` is what fitted.
    Pool {
        unit: Who,
        pool: usize,
        before: f64,
        after: f64,
        asked: f64,
    },
    /// A pool was filled at the start, or its maximum moved. No tally counts this.
    Resized {
        unit: Who,
        pool: usize,
        value: f64,
        max: f64,
    },
    /// `stacks` is the total now; `duration` is what is left, on the status's own clock.
    Applied {
        unit: Who,
        status: usize,
        stacks: f64,
        duration: Option<f64>,
    },
    /// `stacks` is the total that is left.
    Removed {
        unit: Who,
        status: usize,
        stacks: f64,
        expired: bool,
    },
    /// `amount` is the status's `shield` variable now, over all the unit's copies.
    Shield {
        unit: Who,
        status: usize,
        amount: f64,
    },
    /// A script counted something for the source.
    Tally {
        tally: usize,
        amount: f64,
    },
    /// The source is the killer.
    Death {
        unit: Who,
    },
    Revived {
        unit: Who,
    },
    Entered {
        unit: Who,
    },
    Withdrew {
        unit: Who,
    },
    /// The source is its owner.
    Summoned {
        unit: Who,
    },
    /// A unit takes a cell: at the start, from the bench, revived or summoned.
    Placed {
        unit: Who,
        at: Cell,
    },
    Walked {
        unit: Who,
        to: Cell,
        steps: u32,
    },
    Leapt {
        unit: Who,
        to: Cell,
    },
    Pushed {
        unit: Who,
        to: Cell,
    },
    /// A ground status was applied to a cell, or taken off it. `stacks` is the total now.
    Ground {
        at: Cell,
        status: usize,
        stacks: f64,
    },
    /// Only with [`crate::Log::Factors`].
    Roll {
        name: String,
        kind: RollKind,
        odds: Vec<f64>,
        result: f64,
    },
    /// A `let`, or a procedure's argument, with the routine that it is in. Only with [`crate::Log::Factors`].
    Factor {
        routine: Option<usize>,
        name: String,
        ty: Type,
        value: f64,
    },
}
