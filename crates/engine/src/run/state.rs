//! All that a fight holds besides its memory.

use super::agenda::Agenda;
use super::chains::Chains;
use super::control::Players;
use super::dice::Dice;
use super::piles::Piles;
use super::queues::Queues;
use super::reusable;
use super::space::Scratch;
use super::uptimes::Uptimes;
use crate::program::Program;
use crate::{Event, Outcome, Tallies};

reusable! {
    #[derive(Debug, Default)]
    pub(super) struct State {
        pub queues: Queues,
        pub agenda: Agenda,
        pub chains: Chains,
        pub dice: Dice,
        pub piles: Piles,
        pub scratch: Scratch,
        pub uptimes: Uptimes,
        pub players: Players,
        pub progress: Progress,
        pub outcome: Option<Outcome>,
        pub tallies: Tallies,
        pub events: Vec<Event>,
        /// What a probe or a menu has handed out.
        pub given: Vec<f64>,
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    pub rounds: u32,
    /// Those before the position that the fight resumed from.
    pub earlier_rounds: f64,
    /// The winning side, from 1, or 0 for a draw; and the ending.
    pub verdict: Option<(usize, usize)>,
    pub has_run_end: bool,
    pub awaits_knockout: bool,
    /// Whether there may be a death, a verdict or a decision to see to.
    pub is_unsettled: bool,
    pub jobs: u32,
    /// The count of jobs that trips a backstop.
    pub last_job: u32,
    pub loops: u32,
    /// Events that the log had no room for.
    pub omitted: u64,
}

pub(super) const MAX_JOBS_AT_ONCE: u32 = 100_000;
pub(super) const MAX_JOBS: u32 = 2_000_000;
pub(super) const MAX_LOOPS: u32 = 20_000_000;

impl State {
    pub fn new(program: &Program) -> Self {
        Self {
            agenda: Agenda::new(program),
            dice: Dice::new(program),
            piles: Piles::new(program),
            players: Players::new(program),
            uptimes: Uptimes::new(program),
            tallies: Tallies::new(program),
            ..Self::default()
        }
    }

    pub fn restart(&mut self, program: &Program, seed: u64, index: u64) {
        self.restart_services();
        self.agenda.clear_timers(program);
        self.dice.restart(program, seed, index);
        self.queues.clear();
        self.players.clear();
        self.events.clear();
        if let Some(setup) = program.entries.setup {
            self.queues.push_step(setup, 0, []);
        }
    }

    /// The part that machine code uses too.
    #[inline]
    pub fn restart_services(&mut self) {
        self.agenda.clear_entries();
        self.chains.clear();
        self.uptimes.clear();
        self.progress = Progress { last_job: MAX_JOBS_AT_ONCE, ..Progress::default() };
        self.outcome = None;
    }
}
