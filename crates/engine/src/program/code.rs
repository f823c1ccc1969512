//! The instruction set.

use super::{Cause, JobId, Query, TriggerId};
use liza_lang::ir::RollKind;
use liza_lang::math::{Binary, Compare, Unary};
use liza_rules::Holder;

pub(crate) type Address = u16;
type To = Address;
type Target = u32;

/// Processors remember far fewer indirect jumps than conditional ones, so the commonest work has two general
/// instructions that a comparison tells apart, and only the rest goes through a table. With a fourth variant, the
/// compiler would make a table of these too.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Code {
    /// If it `loads`, `a` is a column: its `row` is compared, and copied to `to`. Teams do little else.
    Branch {
        when: Orderings,
        loads: bool,
        a: Address,
        b: Address,
        row: Address,
        to: To,
        target: Target,
    },
    /// Also a copy, a sum, a difference or a product: times 1 and plus -0 change no bits.
    MultiplyAdd {
        to: To,
        a: Address,
        times: Address,
        plus: Address,
    },
    Other(Other),
}

const _: () = assert!(size_of::<Code>() == 16);

/// Which of "unordered", "less", "greater" and "equal" make a branch jump, from the lowest bit up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Orderings(u8);

impl Orderings {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b1111);

    pub fn giving(compare: Compare, result: bool) -> Self {
        let cases = [(f64::NAN, 0.0), (0.0, 1.0), (1.0, 0.0), (0.0, 0.0)];
        Self((0..).zip(cases).map(|(bit, (a, b))| u8::from(compare.apply(a, b) == result) << bit).sum())
    }

    #[inline(always)]
    pub fn hold_for(self, a: f64, b: f64) -> bool {
        u32::from(self.0) >> (u32::from(a <= b) + 2 * u32::from(a >= b)) & 1 == 1
    }
}

/// A result's address comes first. The common services have instructions of their own; the rest go through `Call`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Other {
    Divide(To, Address, Address),
    FloorDivide(To, Address, Address),
    Min(To, Address, Address),
    Max(To, Address, Address),
    Floor(To, Address),
    Unary(Unary, To, Address),
    Binary(Binary, To, Address, Address),
    Test(Compare, To, Address, Address),
    Distance(To, Address, Address),
    Store {
        column: Address,
        row: Address,
        from: Address,
    },
    /// A jump backwards, which counts towards the limit on loops.
    Loop(Target),
    Finite(Address),
    Chance {
        to: To,
        row: Address,
        odds: Address,
        stream: u32,
    },
    /// A roll between small constants.
    Whole {
        to: To,
        row: Address,
        low: u8,
        high: u8,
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
    /// Queues a step that takes no arguments.
    Step(JobId),
    /// `arguments` is a position in `Program::operands`.
    StepWith {
        job: JobId,
        arguments: u32,
    },
    /// As `Step` and then `Stop`.
    LastStep(JobId),
    React {
        job: JobId,
        arguments: u32,
    },
    Call(u32),
    Stop,
}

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
    /// How many have begun, also before the position that the fight resumed from.
    Rounds,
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
        slot: u32,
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
