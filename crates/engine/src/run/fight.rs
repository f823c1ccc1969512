//! One fight, as its caller drives it.

use super::agenda::in_seconds;
use super::faults::fault;
use super::native::Frame;
use super::position::{Reader, Writer};
use super::schedule::{Bounds, Halt};
use super::state::State;
use super::{Failure, Run, blank_memory};
use crate::program::{Cause, FALLEN, JobId, Memory, Program};
use crate::{Choice, Control, Event, EventKind, Fault, Log, Luck, Outcome, Pause, Tallies, Until};
use fixedbitset::FixedBitSet;
use liza_lang::{Diagnostic, id_value, text};
use liza_rules::Error;
use std::sync::Arc;

/// `clone` allocates; `clone_from` does not.
pub struct Fight {
    program: Arc<Program>,
    memory: Box<Memory>,
    state: State,
    /// Room to work in, for a position.
    live: FixedBitSet,
    /// Where machine code works, with the tallies that it has not yet handed over.
    frame: Option<Frame>,
    /// How many more fights machine code may give up on before it is not worth trying.
    patience: u32,
}

/// Giving up costs a few fights' time, so it must stay rare: each wears down what this many sound ones restore.
const COST_OF_GIVING_UP: u32 = 4;
const PATIENCE: u32 = 64 * COST_OF_GIVING_UP;

impl Clone for Fight {
    fn clone(&self) -> Self {
        let (mut memory, used) = (blank_memory(), self.program.memory.len());
        memory[..used].copy_from_slice(&self.memory[..used]);
        Self::of(self.program.clone(), memory, self.state.clone())
    }

    fn clone_from(&mut self, other: &Self) {
        let mut used = other.program.position;
        // Its tallies go with those that are replaced.
        self.frame = None;
        if !Arc::ptr_eq(&self.program, &other.program) {
            (self.program, used) = (other.program.clone(), other.program.memory.len());
        }
        self.memory[..used].copy_from_slice(&other.memory[..used]);
        self.state.clone_from(&other.state);
    }
}

impl std::fmt::Debug for Fight {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Fight");
        fields.field("seconds", &self.seconds()).field("outcome", &self.outcome()).finish_non_exhaustive()
    }
}

impl Fight {
    fn of(program: Arc<Program>, memory: Box<Memory>, state: State) -> Self {
        Self { program, memory, state, live: FixedBitSet::new(), frame: None, patience: PATIENCE }
    }

    pub(crate) fn new(program: Arc<Program>, seed: u64, index: u64) -> Self {
        let mut fight = Self::of(program.clone(), blank_memory(), State::new(&program));
        fight.memory[..fight.program.memory.len()].copy_from_slice(&fight.program.memory);
        fight.restart(seed, index);
        fight
    }

    /// Becomes another fight of the same matchup. Tallies go on adding up; events are cleared.
    pub fn restart(&mut self, seed: u64, index: u64) {
        let position = ..self.program.position;
        self.memory[position].copy_from_slice(&self.program.memory[position]);
        self.state.restart(&self.program, seed, index);
    }

    /// Gives the rest of this fight other dice.
    pub fn reseed(&mut self, seed: u64, index: u64) {
        self.state.dice.restart(&self.program, seed, index);
    }

    /// Adds the fight's position to `bytes`, between two steps. Needs [`crate::Linking::walked`].
    pub fn save(&mut self, bytes: &mut Vec<u8>) {
        self.state.save(&self.program, &mut self.memory, &mut self.live, &mut Writer(bytes));
    }

    /// Goes on from a saved position, counting [`Fight::rounds`] from there. The round limit holds only if it is told
    /// how many rounds came before.
    pub fn resume(&mut self, position: &[u8], earlier_rounds: Option<u32>) {
        self.restart(0, 0);
        self.state.progress.earlier_rounds = earlier_rounds.map_or(f64::NEG_INFINITY, f64::from);
        self.state.load(&self.program, &mut self.memory, &mut self.live, &mut Reader(position));
    }

    fn running<'a, 'luck>(
        &'a mut self,
        bounds: Bounds,
        luck: Option<&'a mut (dyn Luck + 'luck)>,
    ) -> (Run<'a, 'luck>, &'a mut Memory) {
        let shows_rolls = luck.is_some() || self.program.log == Log::Factors;
        (Run { program: &self.program, state: &mut self.state, luck, shows_rolls, bounds }, &mut self.memory)
    }

    fn play_until(&mut self, bounds: Bounds, luck: Option<&mut dyn Luck>) -> Pause {
        if self.state.outcome.is_some() {
            return Pause::Done;
        }
        let (mut run, memory) = self.running(bounds, luck);
        match run.execute(None, memory) {
            Ok(Halt::Reached) => Pause::Reached,
            Ok(Halt::Deciding) => Pause::Decide(self.deciding()),
            Ok(Halt::Done) => Pause::Done,
            Err(failure) => {
                self.state.outcome = Some(Outcome::Fault(Box::new(fault(&self.program, &self.state, &failure))));
                Pause::Done
            }
        }
    }

    /// Plays to the end, with policies making every choice.
    pub fn run(&mut self) -> &Outcome {
        if self.program.interactive {
            self.state.players.controls.fill(Control::Policy);
            self.state.progress.is_unsettled = true;
        }
        self.advance(Until::End);
        self.outcome().expect("only a player can hold a fight up")
    }

    /// As [`Fight::restart`] and then [`Fight::run`], in machine code once enough fights have been played. Its
    /// tallies must then be gathered or taken.
    pub fn play(&mut self, seed: u64, index: u64) -> &Outcome {
        if !self.play_natively(seed, index) {
            self.restart(seed, index);
            self.run();
            self.program.note_interpreted(self.state.progress.jobs);
        }
        self.outcome().expect("it has been played")
    }

    /// Whether machine code played the whole fight. If not, it has left no trace.
    pub fn play_natively(&mut self, seed: u64, index: u64) -> bool {
        let Some(native) = self.program.native().filter(|_| self.patience > 0) else { return false };
        let (frame, state) = (self.frame.get_or_insert_with(|| Frame::new(native)), &mut self.state);
        if frame.play(native, &self.program, state, &mut self.memory, (seed, index)).is_some() {
            self.patience = PATIENCE.min(self.patience + 1);
            return true;
        }
        // The code gives up at the same point again, which tells what it had counted of this fight.
        frame.empty_into(native, &mut state.tallies);
        let mut counted = std::mem::replace(&mut state.tallies, Tallies::new(&self.program));
        frame.play(native, &self.program, state, &mut self.memory, (seed, index));
        frame.empty_into(native, &mut state.tallies);
        counted.subtract(&state.tallies);
        state.tallies = counted;
        self.patience = self.patience.saturating_sub(COST_OF_GIVING_UP);
        false
    }

    pub fn advance(&mut self, until: Until) -> Pause {
        self.play_until(Bounds::until(until), None)
    }

    pub fn advance_with(&mut self, until: Until, luck: &mut dyn Luck) -> Pause {
        self.play_until(Bounds::until(until), Some(luck))
    }

    /// Runs a job that only reads, and leaves no trace of it but what it gave.
    fn consult(&mut self, job: JobId, row: usize) -> Result<(), Failure> {
        let (progress, events) = (self.state.progress, self.state.events.len());
        self.state.given.clear();
        self.state.chains.enter(0);
        self.state.progress.loops = 0;
        self.memory[self.program.memory.len()] = row as f64;
        let start = self.program.jobs[job as usize].start as usize;
        let (mut run, memory) = self.running(Bounds::ALONE, None);
        let result = run.execute(Some(start), memory);
        self.state.progress = progress;
        self.state.events.truncate(events);
        result.map(drop)
    }

    /// Why the scenario is not legal, if it is not. The fight must not have begun.
    pub(crate) fn refusal(mut self) -> Option<Diagnostic> {
        match self.consult(self.program.entries.setup?, 0) {
            Err(Failure { cause: Cause::Refused(refusal), .. }) => {
                Some(self.program.tables.refusals[refusal as usize].clone())
            }
            _ => None,
        }
    }

    /// The value of a probe that only reads. It also works once the fight is over.
    pub fn evaluate(&mut self, probe: usize) -> Result<f64, Box<Fault>> {
        self.consult(self.program.entries.probes[probe], 0).map_err(|it| fault(&self.program, &self.state, &it))?;
        Ok(self.state.given.first().map_or(0.0, |value| value + 0.0))
    }

    /// Runs a probe as the next step, with all that it queues, without moving the clock. Does nothing after the end.
    pub fn act(&mut self, probe: usize, luck: &mut dyn Luck) -> Pause {
        let queues = &mut self.state.queues;
        queues.seal();
        let floor = queues.steps.len();
        queues.push_step(self.program.entries.probes[probe], 0, []);
        self.play_until(Bounds::above(floor, self.state.agenda.now), Some(luck))
    }

    fn row(&self, unit: usize) -> Result<usize, Error> {
        let units = self.program.field() - 1;
        if unit < units {
            return Ok(unit + 1);
        }
        Err(Error::new(text!(
            "there is no unit {unit}: the fight has {units}, counted from 0",
            "no hay unidad {unit}: el combate tiene {units}, contadas desde 0"
        )))
    }

    /// Needs [`crate::Linking::interactive`].
    pub fn control(&mut self, unit: usize, control: Control) -> Result<(), Error> {
        if !self.program.interactive {
            return Err(Error::new(text!(
                "this fight was not made to be played",
                "este combate no se creó para jugarse"
            )));
        }
        let row = self.row(unit)?;
        self.state.players.controls[row] = control;
        self.state.progress.is_unsettled = true;
        Ok(())
    }

    /// The units whose choice is awaited.
    pub fn deciding(&self) -> Vec<usize> {
        let awaited = |row: &usize| self.state.outcome.is_none() && self.state.players.awaited().any(|it| it == *row);
        (1..self.program.field()).filter(awaited).map(|row| row - 1).collect()
    }

    /// A choice whose preview faults, and those after it, are left out.
    pub fn choices(&mut self, unit: usize) -> Vec<Choice> {
        let Some(menu) = self.row(unit).ok().and_then(|row| self.program.entries.menus[row]) else { return Vec::new() };
        let dice = self.state.dice.clone();
        _ = self.consult(menu, unit + 1);
        self.state.dice = dice;
        let (mut given, mut choices) = (&self.state.given[..], Vec::new());
        while let [ability, target, rest @ ..] = given {
            let (ability, target) = (*ability as usize, *target as usize - 1);
            let (previews, rest) = rest.split_at(self.program.scenario.rules.abilities[ability].previews.len());
            choices.push(Choice { ability, target, previews: previews.into() });
            given = rest;
        }
        choices
    }

    /// `None` passes; the pair is an ability and its target.
    pub fn choose(&mut self, unit: usize, choice: Option<(usize, usize)>) -> Result<(), Error> {
        let row = self.row(unit)?;
        if !self.deciding().contains(&unit) {
            return Err(Error::new(text!(
                "this unit has no choice to make now",
                "esta unidad no tiene que elegir ahora"
            )));
        }
        if choice.is_some_and(|choice| self.choices(unit).iter().all(|it| (it.ability, it.target) != choice)) {
            return Err(Error::new(text!(
                "this unit cannot use that ability on that target now",
                "esta unidad no puede usar ahora esa habilidad sobre ese objetivo"
            )));
        }
        let (ability, target) = choice.map_or((0.0, 0.0), |(ability, target)| (id_value(ability), id_value(target)));
        self.memory[self.program.watched.choice + row] = ability;
        self.memory[self.program.watched.chosen_target + row] = target;
        let (mut run, memory) = self.running(Bounds::ALONE, None);
        run.release(row, memory);
        if run.program.log > Log::Off {
            run.record(row, None, EventKind::Chose { ability: choice.map(|(ability, _)| ability) });
        }
        Ok(())
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.state.outcome.as_ref()
    }

    pub fn rounds(&self) -> u32 {
        self.state.progress.rounds
    }

    pub fn seconds(&self) -> f64 {
        in_seconds(self.state.agenda.now)
    }

    pub fn pool(&self, unit: usize, pool: usize) -> f64 {
        self.memory[self.program.watched.pools[pool] + unit + 1] + 0.0
    }

    pub fn stat(&self, unit: usize, stat: usize) -> f64 {
        self.memory[self.program.watched.stats[stat] + unit + 1] + 0.0
    }

    pub fn is_alive(&self, unit: usize) -> bool {
        self.memory[self.program.watched.state + unit + 1] < FALLEN
    }

    /// The first [`crate::MAX_EVENTS`] of them.
    pub fn events(&self) -> &[Event] {
        &self.state.events
    }

    /// How many more events there were.
    pub fn omitted(&self) -> u64 {
        self.state.progress.omitted
    }

    pub fn tallies(&self) -> &Tallies {
        &self.state.tallies
    }

    /// Adds to [`Fight::tallies`] what machine code has counted.
    pub fn gather_tallies(&mut self) {
        if let Some((frame, native)) = self.frame.as_mut().zip(self.program.native()) {
            frame.empty_into(native, &mut self.state.tallies);
        }
    }

    /// Hands over the sums so far, and starts again from 0.
    pub fn take_tallies(&mut self) -> Tallies {
        self.gather_tallies();
        std::mem::replace(&mut self.state.tallies, Tallies::new(&self.program))
    }
}
