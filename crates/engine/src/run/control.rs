//! Who makes each unit's choices, and the choices that are awaited.

use super::{Run, reusable};
use crate::Control;
use crate::program::{ACTIVE, JobId, Memory, Phase, Program};

reusable! {
    #[derive(Debug, Default)]
    pub(super) struct Players {
        /// By row.
        pub controls: Vec<Control>,
        /// A bit for each unit that must choose before the next step.
        deciding: u64,
        thoughts: Vec<Thought>,
        /// The meters that stand still while their unit thinks, each with the pace that it would have.
        held: Vec<(usize, f64)>,
    }
}

/// Units that choose while time runs on, and the steps that wait for them.
#[derive(Clone, Debug)]
struct Thought {
    rows: Vec<usize>,
    /// First to last.
    steps: Vec<(JobId, Vec<f64>)>,
}

pub(super) enum Decision {
    ByPolicy(JobId, usize),
    Awaited,
    None,
}

impl Players {
    pub fn new(program: &Program) -> Self {
        Self { controls: vec![Control::Policy; program.rows], ..Self::default() }
    }

    pub fn clear(&mut self) {
        self.deciding = 0;
        self.thoughts.clear();
        self.held.clear();
    }

    #[inline(always)]
    pub fn ask(&mut self, row: usize) {
        self.deciding |= 1 << (row - 1);
    }

    fn deciding(&self) -> impl Iterator<Item = usize> {
        (1..self.controls.len() - 1).filter(|row| self.deciding >> (row - 1) & 1 == 1)
    }

    fn thinking(&self) -> impl Iterator<Item = usize> {
        self.thoughts.iter().flat_map(|thought| &thought.rows).copied()
    }

    /// The rows whose choice must come from outside; one may come twice.
    pub fn awaited(&self) -> impl Iterator<Item = usize> {
        self.deciding().chain(self.thinking()).filter(|row| self.controls[*row] != Control::Policy)
    }

    /// Keeps the pace for later if the meter's unit is thinking.
    #[inline(always)]
    pub fn defers_pace(&mut self, meter: usize, seconds: f64) -> bool {
        self.held.iter_mut().find(|(held, _)| *held == meter).map(|(_, pace)| *pace = seconds).is_some()
    }
}

impl Run<'_, '_> {
    #[inline(always)]
    pub(super) fn next_decision(&mut self, memory: &mut Memory) -> Decision {
        if self.program.interactive {
            return self.next_decision_with_players(memory);
        }
        let deciding = self.state.players.deciding;
        self.state.players.deciding &= deciding.wrapping_sub(1);
        self.state.progress.is_unsettled = self.state.players.deciding != 0;
        if deciding == 0 { Decision::None } else { self.by_policy(deciding.trailing_zeros() as usize + 1) }
    }

    fn by_policy(&self, row: usize) -> Decision {
        self.program.entries.policies[row].map_or(Decision::None, |job| Decision::ByPolicy(job, row))
    }

    /// A unit that is not active is asked only if it has an ability for where it is.
    fn can_act(&self, row: usize, state: f64) -> bool {
        let (scenario, rules) = (&self.program.scenario, &*self.program.scenario.rules);
        let own = scenario.units().skip(row - 1).take(1).flat_map(|(_, unit)| unit.abilities(rules));
        let mut held = own.map(|slot| &slot.holds).chain(&rules.game.abilities);
        state == ACTIVE || held.any(|ability| crate::link::caster_state(&rules.abilities[*ability]) == state)
    }

    #[cold]
    fn next_decision_with_players(&mut self, memory: &mut Memory) -> Decision {
        let (players, states) = (&self.state.players, self.program.watched.state);
        let needs_nobody =
            |row: &usize| players.controls[*row] == Control::Policy || !self.can_act(*row, memory[states + row]);
        // Policies choose last, so that a paused fight holds no choice that its player may not see.
        if players.deciding().any(|row| players.controls[row] == Control::Blocking && !needs_nobody(&row)) {
            return Decision::Awaited;
        }
        let automatic = players.deciding().chain(players.thinking()).find(needs_nobody);
        if let Some(row) = automatic {
            self.release(row, memory);
            return self.by_policy(row);
        }
        // A unit that is asked again before it has answered holds the fight up.
        let is_open = |row: &usize| players.controls[*row] == Control::Open && players.thinking().all(|it| it != *row);
        if players.deciding == 0 {
            return Decision::None;
        }
        if players.deciding().all(|row| is_open(&row)) {
            self.park(memory);
        }
        Decision::Awaited
    }

    fn park(&mut self, memory: &Memory) {
        let (program, state) = (self.program, &mut *self.state);
        let mut thought = Thought { rows: state.players.deciding().collect(), steps: Vec::new() };
        state.players.deciding = 0;
        while let Some(step) = state.queues.pop_step() {
            let arguments = &state.queues.arguments[step.arguments as usize..];
            thought.steps.push((step.job, arguments[..program.jobs[step.job as usize].arguments as usize].into()));
        }
        for (meter, timer) in program.tables.timers.iter().enumerate() {
            if timer.is_used && timer.phase == Phase::Meter && thought.rows.contains(&timer.row.into()) {
                self.state.players.held.push((meter, self.state.agenda.seconds_per_fill(meter)));
                self.pace(meter, f64::INFINITY, memory);
            }
        }
        self.state.players.thoughts.push(thought);
    }

    /// The unit's choice is no longer awaited.
    pub(super) fn release(&mut self, row: usize, memory: &Memory) {
        let program = self.program;
        let is_own = |(meter, _): &(usize, f64)| usize::from(program.tables.timers[*meter].row) == row;
        while let Some(at) = self.state.players.held.iter().position(is_own) {
            let (meter, seconds) = self.state.players.held.remove(at);
            self.pace(meter, seconds, memory);
        }
        let state = &mut *self.state;
        state.players.deciding &= !(1 << (row - 1));
        state.players.thoughts.iter_mut().for_each(|thought| thought.rows.retain(|it| *it != row));
        for thought in state.players.thoughts.extract_if(.., |thought| thought.rows.is_empty()) {
            state.queues.seal();
            thought.steps.into_iter().for_each(|(job, arguments)| state.queues.push_step(job, 0, arguments));
            state.queues.seal();
        }
    }
}
