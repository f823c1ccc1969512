//! What a game animates.

use liza_lab::replay::{self, Kind, Origin};

/// One thing that happened in a [`Fight`](crate::Fight). Everything in it goes by its id, and the field by `field`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// When, on the fight's clock.
    pub seconds: f64,
    /// Who was acting.
    pub source: String,
    /// Whom it happened to: the target of a cast or a hit, the owner of a pool. For a round or a tally, the source.
    pub unit: String,
    /// The ability whose script was running, if one was.
    pub ability: Option<String>,
    /// What happened.
    pub what: Happening,
}

/// The kinds of [`Event`]. Each may gain fields, so match it with `{ .. }`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Happening {
    /// A round began.
    #[non_exhaustive]
    Round {
        /// From 1.
        number: u32,
    },
    /// The source began an ability.
    #[non_exhaustive]
    Cast {},
    /// One of the ability's hits is played, which the rules may still call a miss.
    #[non_exhaustive]
    Hit {
        /// From 1.
        number: u32,
        /// Its seconds from the cast, by which a game in turns spaces it.
        moment: f64,
    },
    /// A pool changed: damage, healing or a cost.
    #[non_exhaustive]
    Pool {
        /// Which.
        pool: String,
        /// What it held.
        before: f64,
        /// What it holds.
        after: f64,
    },
    /// A status was put on, renewed or stacked.
    #[non_exhaustive]
    Applied {
        /// Which.
        status: String,
    },
    /// A status lost stacks or ended.
    #[non_exhaustive]
    Removed {
        /// Which.
        status: String,
    },
    /// The rules counted something of their own, such as a crit or a miss.
    #[non_exhaustive]
    Tally {
        /// Which.
        tally: String,
        /// What was added to it.
        amount: f64,
    },
    /// The unit fell.
    #[non_exhaustive]
    Fell {},
    /// The unit came in: from the bench, revived or summoned.
    #[non_exhaustive]
    Entered {},
    /// The unit went to the bench.
    #[non_exhaustive]
    Withdrew {},
    /// The unit was placed on the board, or walked, leapt or was pushed.
    #[non_exhaustive]
    Moved {
        /// Its cell now, as a scenario's `at` gives one.
        to: [u8; 2],
    },
}

impl Event {
    /// `None` for what only a replay tells.
    pub(super) fn of(event: replay::Event) -> Option<Self> {
        let id = |unit: &replay::UnitId| unit.clone().unwrap_or_else(|| "field".into());
        let (source, unit) = (id(&event.source), id(event.kind.subject().unwrap_or(&event.source)));
        let what = match event.kind {
            Kind::Round => Happening::Round { number: event.round },
            Kind::Cast { .. } => Happening::Cast {},
            Kind::Hit { number, moment, .. } => Happening::Hit { number, moment },
            Kind::Pool { pool, before, after, .. } => Happening::Pool { pool, before, after },
            Kind::Applied { status, .. } => Happening::Applied { status },
            Kind::Removed { status, .. } => Happening::Removed { status },
            Kind::Tally { tally, amount, .. } => Happening::Tally { tally, amount },
            Kind::Death { .. } => Happening::Fell {},
            Kind::Entered { .. } | Kind::Revived { .. } | Kind::Summoned { .. } => Happening::Entered {},
            Kind::Withdrew { .. } => Happening::Withdrew {},
            Kind::Placed { at: to, .. }
            | Kind::Walked { to, .. }
            | Kind::Leapt { to, .. }
            | Kind::Pushed { to, .. } => Happening::Moved { to },
            _ => return None,
        };
        let ability = if let Some(Origin::Ability(ability)) = event.origin { Some(ability) } else { None };
        Some(Self { seconds: event.time, source, unit, ability, what })
    }
}
