//! What a fight keeps outside its position: dice, tallies and the log.

use super::known::{Known, Set};
use super::op::{Action, Value, ZERO};
use super::{Linker, widen};
use crate::Log;
use crate::program::{Note, Service};
use liza_lang::ir::{Local, RollKind};
use liza_rules::{Holder, Tally};

impl<'a> Linker<'a> {
    /// The first slot of the stream that rolls of this name draw from here.
    pub(super) fn stream(&mut self, name: &'a str) -> u32 {
        (self.pass.streams.insert_full((name, self.actor.origin)).0 * self.roster.rows) as u32
    }

    /// As [`Self::stream`], for a roll whose draw matters.
    pub(super) fn live_stream(&mut self, name: &'a str) -> u32 {
        let rows = self.rows_of(self.actor.source);
        self.learnt |= widen(self.facts.rolling.entry((name, self.actor.origin)).or_default(), rows);
        self.stream(name)
    }

    pub(super) fn roll(&mut self, kind: RollKind, name: &'a str, odds: &[Value]) -> Value {
        if self.is_unreachable() {
            return ZERO;
        }
        let arguments = [&[self.actor.source], odds].concat();
        let constants: Option<Vec<f64>> = odds.iter().map(|odds| self.simplest(*odds).constant()).collect();
        let keeps_all = self.plain || self.linking.keep_rolls || self.linking.log == Log::Factors;
        let known = match (kind, constants.as_deref()) {
            (RollKind::Chance, Some(&[chance])) if !keeps_all && (chance <= 0.0 || chance >= 1.0) => {
                // The draw is still spent if other rolls share the stream.
                let rolling = self.facts.rolling.get(&(name, self.actor.origin)).copied().unwrap_or_default();
                if !(rolling & self.rows_of(self.actor.source)).is_empty() {
                    let stream = self.stream(name);
                    self.call(Service::Roll { kind, stream }, &arguments);
                }
                return (chance >= 1.0).into();
            }
            (RollKind::Chance, _) => Known::truth(),
            (RollKind::Whole, Some(&[low, high])) if 0.0 <= low && low < high && high < 127.0 => {
                Known::among((low as usize..=high.ceil() as usize).collect())
            }
            (RollKind::Weighted, _) if odds.len() < 128 => Known::among((1..=odds.len()).collect::<Set>()),
            _ => Known::Any,
        };
        let stream = self.live_stream(name);
        self.compute(Action::Call(Service::Roll { kind, stream }), &arguments, known)
    }

    fn tally_slot(&mut self, tally: usize, origin: Option<Holder>) -> u32 {
        (self.pass.tables.tallies.insert_full((tally, origin)).0 * self.roster.rows) as u32
    }

    /// Credits the unit and whatever is acting.
    pub(super) fn tally(&mut self, tally: usize, unit: Value, amount: Value) {
        if !self.linking.walked && !self.is_unreachable() && self.simplest(amount) != ZERO {
            let slot = self.tally_slot(tally, self.actor.origin);
            self.call(Service::Tally { slot }, &[unit, amount]);
        }
    }

    pub(super) fn tally_from_script(&mut self, tally: usize, amount: Value) {
        self.tally(tally, self.actor.source, amount);
        if !self.rules.tallies[tally].quiet {
            self.log(Note::Tally { tally }, &[amount]);
        }
    }

    /// Starts or stops counting the time for which the unit bears the status.
    pub(super) fn watch_uptime(&mut self, status: usize, bearer: Value, on: bool) {
        let declared = &self.rules.statuses[status];
        let is_uncounted = self.linking.walked || declared.quiet || declared.is_equipment || self.is_on_ground(status);
        if !(is_uncounted || self.is_unreachable()) {
            let slot = self.tally_slot(Tally::UPTIME, Some(Holder::Status(status)));
            self.call(Service::Uptime { slot, on }, &[bearer]);
        }
    }

    pub(super) fn is_logging(&self) -> bool {
        self.linking.log > Log::Off && !self.is_unreachable()
    }

    pub(super) fn log(&mut self, note: Note, values: &[Value]) {
        if self.is_logging() {
            self.pass.tables.notes.push((self.actor.origin, note));
            let note = self.pass.tables.notes.len() - 1;
            self.call(Service::Log { note }, &[&[self.actor.source], values].concat());
        }
    }

    pub(super) fn log_factor(&mut self, local: usize, value: Value) {
        let (script, routine) = (self.frame().script, self.frame().routine);
        self.log_named(routine, &script.locals[local], value);
    }

    pub(super) fn log_named(&mut self, routine: Option<usize>, local: &Local, value: Value) {
        let is_quiet = self.depth.quiet > 0 || routine.is_some_and(|routine| self.rules.routines[routine].quiet);
        if self.linking.log == Log::Factors && !is_quiet && !local.name.is_empty() {
            self.log(Note::Factor { routine, name: local.name.clone(), ty: local.ty }, &[value]);
        }
    }
}
