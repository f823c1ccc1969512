//! Chooses the next job, in the order that the manual fixes.

use super::agenda;
use super::queues::Waiting;
use super::state::{MAX_JOBS, MAX_JOBS_AT_ONCE};
use super::{Run, control};
use crate::program::{Cause, Job, JobId, Memory, Phase};
use crate::{Outcome, Until};

/// How far one call may run the fight.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// So many steps stay on the stack, and while any do the clock stands still.
    floor: usize,
    /// The latest key on the clock to run.
    last_key: u64,
    /// Where to leave the clock if nothing more is due.
    time: Option<u64>,
    /// How many more steps, or things on the clock.
    steps: u64,
    /// Runs one job and no other.
    is_alone: bool,
}

impl Bounds {
    const NONE: Self = Self { floor: 0, last_key: u64::MAX, time: None, steps: u64::MAX, is_alone: false };
    pub const ALONE: Self = Self { is_alone: true, steps: 0, ..Self::NONE };

    pub fn until(until: Until) -> Self {
        match until {
            Until::End => Self::NONE,
            Until::Step => Self { steps: 1, ..Self::NONE },
            Until::Time(seconds) => {
                let time = agenda::from_seconds(seconds);
                Self { last_key: agenda::key(time, Phase::Expiry, 0xff), time: Some(time), ..Self::NONE }
            }
        }
    }

    /// For the steps above `floor`, and the hits that they put on the clock for this instant.
    pub fn above(floor: usize, now: u64) -> Self {
        Self { floor, last_key: agenda::key(now, Phase::Delayed, 0xff), time: Some(now), ..Self::NONE }
    }
}

pub(super) enum Next {
    /// Where its code starts.
    Job(usize),
    Halt(Halt),
}

#[derive(Clone, Copy)]
pub(super) enum Halt {
    Reached,
    Deciding,
    Done,
}

impl Run<'_, '_> {
    #[inline(always)]
    pub(super) fn next(&mut self, memory: &mut Memory) -> Result<Next, Cause> {
        if self.bounds.is_alone {
            return Ok(Next::Halt(Halt::Reached));
        }
        if let Some(reaction) = self.state.queues.reactions.pop_front() {
            self.state.queues.begin_reaction();
            return self.begin(reaction, memory);
        }
        if self.state.progress.is_unsettled
            && let Some(next) = self.settle(memory)?
        {
            return Ok(next);
        }
        if self.bounds.steps == 0 || (self.bounds.floor > 0 && self.state.queues.steps.len() <= self.bounds.floor) {
            return Ok(Next::Halt(Halt::Reached));
        }
        self.bounds.steps -= 1;
        match self.state.queues.pop_step() {
            Some(step) => self.begin(step, memory),
            None => self.next_on_clock(memory),
        }
    }

    /// Starts a step without queueing it, if nothing could come before it.
    #[inline(always)]
    pub(super) fn skip_to(&mut self, job: JobId) -> Result<Option<usize>, Cause> {
        if !self.state.queues.has_room_on_top() || self.state.progress.is_unsettled || self.bounds.steps == 0 {
            return Ok(None);
        }
        self.bounds.steps -= 1;
        let (chain, job) = (self.state.chains.hand_on(), self.program.jobs[job as usize]);
        self.count_job(chain, job).map(|_| Some(job.start as usize))
    }

    #[inline(always)]
    fn begin(&mut self, waiting: Waiting, memory: &mut Memory) -> Result<Next, Cause> {
        let job = self.program.jobs[waiting.job as usize];
        for at in 0..job.arguments as usize {
            memory[self.program.memory.len() + at] = self.state.queues.arguments[waiting.arguments as usize + at];
        }
        self.count_job(waiting.chain, job)
    }

    /// Starts a job that takes a row at most.
    #[inline(always)]
    pub(super) fn begin_for(&mut self, job: JobId, row: usize, memory: &mut Memory) -> Result<Next, Cause> {
        memory[self.program.memory.len()] = f64::from(row as u32);
        self.count_job(0, self.program.jobs[job as usize])
    }

    #[inline(always)]
    fn count_job(&mut self, chain: u32, job: Job) -> Result<Next, Cause> {
        self.state.chains.enter(chain);
        let progress = &mut self.state.progress;
        progress.jobs += job.cost;
        match progress.jobs {
            jobs if jobs <= progress.last_job => Ok(Next::Job(job.start as usize)),
            jobs if jobs > MAX_JOBS => Err(Cause::LongFight),
            _ => Err(Cause::BusyInstant),
        }
    }

    /// Deaths, the end and decisions.
    #[inline(never)]
    fn settle(&mut self, memory: &mut Memory) -> Result<Option<Next>, Cause> {
        let (entries, state) = (&self.program.entries, &mut *self.state);
        state.queues.begin_reaction();
        if let Some(death) = state.queues.deaths.pop_front() {
            state.progress.awaits_knockout = true;
            return self.begin(death, memory).map(Some);
        }
        if let Some((side, ending)) = state.progress.verdict {
            if let Some(end) = entries.end.filter(|_| !std::mem::replace(&mut state.progress.has_run_end, true)) {
                return self.begin_for(end, 0, memory).map(Some);
            }
            state.uptimes.flush(state.agenda.now, &mut state.tallies);
            state.outcome = Some(Outcome::Ended { winner: side.checked_sub(1), ending });
            return Ok(Some(Next::Halt(Halt::Done)));
        }
        if let Some(knockout) = entries.knockout.filter(|_| std::mem::take(&mut state.progress.awaits_knockout)) {
            return self.begin_for(knockout, 0, memory).map(Some);
        }
        match self.next_decision(memory) {
            control::Decision::ByPolicy(job, row) => self.begin_for(job, row, memory).map(Some),
            control::Decision::Awaited => Ok(Some(Next::Halt(Halt::Deciding))),
            control::Decision::None => {
                self.state.progress.is_unsettled = false;
                Ok(None)
            }
        }
    }

    #[inline(always)]
    fn next_on_clock(&mut self, memory: &mut Memory) -> Result<Next, Cause> {
        self.state.queues.arguments.clear();
        match self.take_due(&mut memory[self.program.memory.len()..]) {
            Some((job, chain)) => self.count_job(chain, self.program.jobs[job as usize]),
            None => self.nothing_due(),
        }
    }

    /// Moves the clock to the next job on it, and gives that with its chain.
    #[inline(always)]
    pub(super) fn take_due(&mut self, arguments: &mut [f64]) -> Option<(JobId, u32)> {
        let entry = self.state.agenda.soonest().filter(|entry| entry.key <= self.bounds.last_key)?;
        self.move_clock(entry.time());
        if entry.is_delayed() {
            let delayed = self.state.agenda.pop_delayed(entry.slot);
            let count = self.program.jobs[delayed.job as usize].arguments as usize;
            arguments.iter_mut().zip(&delayed.arguments).take(count).for_each(|(to, value)| *to = *value);
            return Some((delayed.job, delayed.chain));
        }
        self.state.agenda.pop_timer(entry.slot);
        let timer = &self.program.tables.timers[entry.slot as usize];
        arguments[0] = timer.row.into();
        Some((timer.job?, 0))
    }

    #[cold]
    fn nothing_due(&mut self) -> Result<Next, Cause> {
        match self.bounds.time {
            Some(time) => self.move_clock(time),
            None if self.state.players.awaited().next().is_some() => return Ok(Next::Halt(Halt::Deciding)),
            None => {
                self.state.chains.clear();
                return Err(Cause::NothingLeft);
            }
        }
        Ok(Next::Halt(Halt::Reached))
    }

    #[inline(always)]
    pub(super) fn move_clock(&mut self, time: u64) {
        let state = &mut *self.state;
        if time > state.agenda.now {
            state.agenda.now = time;
            state.chains.clear();
            state.progress.last_job = MAX_JOBS.min(state.progress.jobs + MAX_JOBS_AT_ONCE);
        }
    }
}
