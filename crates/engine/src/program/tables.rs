//! What instructions refer to by number.

use super::JobId;
use indexmap::IndexSet;
use liza_lang::{Diagnostic, Span, Type};
use liza_rules::Holder;

#[derive(Debug, Default)]
pub(crate) struct Tables {
    /// Each has a slot for every row.
    pub tallies: IndexSet<(usize, Option<Holder>)>,
    /// Each has a slot for every row.
    pub streams: Vec<Stream>,
    /// Each stream's first state, by slot.
    pub dice: Vec<u64>,
    /// By slot.
    pub timers: Vec<Timer>,
    /// The first slot and the clock of each meter whose pace is logged.
    pub logged_meters: Vec<(usize, usize)>,
    pub lists: Vec<Vec<f64>>,
    pub notes: Vec<(Option<Holder>, Note)>,
    pub refusals: Vec<Diagnostic>,
    /// Triggers that code is inlined in, each with the one around it.
    pub nests: Vec<(TriggerId, Option<u32>)>,
    /// How deep selectors nest.
    pub selectors: usize,
    /// The last round, where the code checks it against [`super::Service::Rounds`].
    pub round_limit: Option<f64>,
}

impl Tables {
    /// For each meter's slot, the timers that count in its fills.
    pub fn followers(&self) -> Vec<Vec<u32>> {
        let mut followers = vec![Vec::new(); self.timers.len()];
        for (slot, timer) in (0..).zip(&self.timers).filter(|(_, timer)| timer.is_used) {
            followers[timer.meter as usize].push(slot);
        }
        followers
    }
}

#[derive(Debug)]
pub(crate) struct Stream {
    pub name: String,
    pub origin: Option<Holder>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Timer {
    /// Takes the row. A cooldown has none: it is only read.
    pub job: Option<JobId>,
    /// The slot of the meter whose fills it counts.
    pub meter: u32,
    pub row: u8,
    pub phase: Phase,
    pub is_used: bool,
    /// Its place among timers that are due together.
    pub rank: u32,
}

/// The order within one instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    Tick,
    Delayed,
    Meter,
    Expiry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TriggerId {
    pub status: u32,
    pub index: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub span: Span,
    /// A position in [`Tables::nests`].
    pub nest: Option<u32>,
}

/// An event without its values.
#[derive(Debug)]
pub(crate) enum Note {
    Round,
    Turn { clock: usize },
    Meter { timer: u32 },
    Chose,
    Cast,
    Hit,
    Trigger { hook: usize },
    Pool { pool: usize },
    Resized { pool: usize },
    Applied { status: usize },
    Removed { status: usize, expired: bool },
    Shield { status: usize },
    Tally { tally: usize },
    Death,
    Revived,
    Entered,
    Withdrew,
    Summoned,
    Placed,
    Walked,
    Leapt,
    Pushed,
    Factor { routine: Option<usize>, name: String, ty: Type },
}

/// Why a fight cannot go on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cause {
    DivisionByZero,
    NotFinite,
    TooLarge,
    NoEntry {
        table: u32,
    },
    NoItem {
        items: u32,
    },
    ImpossibleOdds,
    Interval,
    NothingLeft,
    LongChain,
    BusyInstant,
    LongFight,
    LongLoops,
    ManyCandidates,
    ManyWaiting,
    /// A position in [`Tables::refusals`].
    Refused(u32),
}
