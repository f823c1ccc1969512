//! The instruction set.

use super::{Cause, JobId, Query, TriggerId};
use liza_lang::ir::RollKind;
use liza_lang::math::{Binary, Compare, Unary};
use liza_rules::Holder;

pub(crate) type Address = u16;
type To = Address;
type Target = u32;

/// A result's address comes first. The common services have instructions of their own; the rest go through `Call`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Code {
    Copy(To, Address),
    Add(To, Address, Address),
    Subtract(To, Address, Address),
    Multiply(To, Address, Address),
    Divide(To, Address, Address),
    Min(To, Address, Address),
    Max(To, Address, Address),
    Floor(To, Address),
    Unary(Unary, To, Address),
    Binary(Binary, To, Address, Address),
    Test(Compare, To, Address, Address),
    Distance(To, Address, Address),
    Load {
        to: To,
        column: Address,
        row: Address,
    },
    Store {
        column: Address,
        row: Address,
        from: Address,
    },
    Jump(Target),
    /// A jump backwards, which counts towards the limit on loops.
    Loop(Target),
    IfLess(Address, Address, Target),
    UnlessLess(Address, Address, Target),
    IfAtMost(Address, Address, Target),
    UnlessAtMost(Address, Address, Target),
    IfEqual(Address, Address, Target),
    UnlessEqual(Address, Address, Target),
    Finite(Address),
    Chance {
        to: To,
        row: Address,
        odds: Address,
        stream: u32,
    },
    Count {
        row: Address,
        slot: u32,
    },
    Tally {
        row: Address,
        amount: Address,
        slot: u32,
    },
    /// `arguments` is a position in `Program::operands`.
    Step {
        job: JobId,
        arguments: u32,
    },
    React {
        job: JobId,
        arguments: u32,
    },
    Call(u32),
    Stop,
}

const _: () = assert!(size_of::<Code>() == 12);

#[derive(Debug)]
pub(crate) struct Call {
    pub service: Service,
    pub to: Address,
    pub arguments: Box<[Address]>,
}

/// What code asks of the running fight. Each comment lists the arguments.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Service {
    /// value
    Finite,
    Fail(Cause),
    /// keys
    Lookup {
        table: usize,
    },
    /// position
    Item {
        list: usize,
    },

    /// row, odds
    Roll {
        kind: RollKind,
        stream: u32,
    },
    DrawLots {
        stream: u32,
    },

    /// The job's arguments; on the clock, the delay and the row that orders it come first.
    Queue {
        job: JobId,
        lane: Lane,
    },
    /// bearer. Adds a trigger to the chain of the job that is queued next.
    Link(TriggerId),
    /// bearer
    InChain(TriggerId),
    /// row
    Decide,

    Time,
    NextRound,
    /// row, fills
    StartTimer {
        timer: u32,
    },
    /// row
    StopTimer {
        timer: u32,
    },
    /// row
    TimerLeft {
        timer: u32,
    },
    /// row, seconds for one fill
    Pace {
        meter: u32,
    },

    Open {
        selector: usize,
    },
    /// item, keys
    Offer {
        selector: usize,
    },
    /// row
    Next {
        selector: usize,
        ranking: Ranking,
        stream: u32,
    },

    /// two cells, which may be `none`
    Distance,
    Space(Query),

    /// side, or 0 for a draw
    End {
        ending: usize,
    },
    Winner,
    Ending,

    /// row, amount
    Tally {
        slot: u32,
    },
    /// row
    Tallied {
        tally: usize,
        origin: Option<Holder>,
    },
    /// row
    Uptime {
        watch: u32,
        on: bool,
    },
    /// row
    CloseUptimes,
    /// source, the note's values
    Log {
        note: usize,
    },
    /// Values for the caller: a probe's result, or a choice with its target and previews.
    Give,
}

/// Where a queued job waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lane {
    Reaction,
    Death,
    Step,
    Clock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ranking {
    Listed,
    Lowest,
    /// All are equal.
    Random,
    Weighted,
}

impl Service {
    /// Whether the call can go when nothing reads its result.
    pub fn only_reads(self) -> bool {
        matches!(
            self,
            Self::InChain(_) | Self::Time | Self::TimerLeft { .. } | Self::Winner | Self::Ending | Self::Tallied { .. }
        ) || self == Self::Distance
            || matches!(self, Self::Space(query) if query.only_reads())
    }
}
