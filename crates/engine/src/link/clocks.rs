//! Counters, meters, and the timers that count in a meter's fills.

use super::groups::Each;
use super::jobs::Task;
use super::known::Set;
use super::memory::{Key, StatusCopy};
use super::op::{FOREVER, ONE, Value, ZERO};
use super::roster::NONE;
use super::script::{Actor, Borne};
use super::{Linker, Stage};
use crate::Log;
use crate::program::{Cause, Note, Phase, Service, Timer};
use liza_lang::ir::Script;
use liza_lang::math::{Binary, Compare};
use liza_rules::{LIMIT, Meter, SECONDS};

/// What a timer is for; each has one for every row. Timers that are due together go in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Timed {
    Meter(usize),
    Cooldown(usize),
    Tick(StatusCopy),
    Expiry(StatusCopy),
}

impl<'a> Linker<'a> {
    pub(super) fn is_counter(&self, clock: usize) -> bool {
        self.rules.clocks[clock].meter.is_none()
    }

    /// Whose clock a unit goes by.
    pub(super) fn keeper(&self, clock: usize, unit: Value) -> Value {
        if self.rules.clocks[clock].on_field { self.roster.field.into() } else { unit }
    }

    /// The first of its slots.
    pub(super) fn timer(&mut self, timed: Timed) -> u32 {
        let (index, is_new) = self.pass.timers.insert_full(timed);
        if is_new {
            let unused =
                |row| Timer { job: None, meter: 0, row: row as u8, phase: Phase::Meter, is_used: false, rank: 0 };
            self.pass.tables.timers.extend((0..self.roster.rows).map(unused));
            if let Timed::Meter(clock) = timed
                && self.linking.log > Log::Off
                && self.rules.clocks[clock].meter.as_ref().is_some_and(|meter| !meter.quiet)
            {
                self.pass.tables.logged_meters.push((index * self.roster.rows, clock));
            }
        }
        (index * self.roster.rows) as u32
    }

    pub(super) fn start_timer(&mut self, timed: Timed, unit: Value, fills: Value) {
        if self.is_unreachable() {
            return;
        }
        let (clock, phase, task) = match timed {
            Timed::Meter(clock) => (clock, Phase::Meter, Some(Task::Meter(clock))),
            Timed::Cooldown(ability) => (self.rules.abilities[ability].clock, Phase::Tick, None),
            Timed::Tick(what) => (self.rules.statuses[what.status].clock, Phase::Tick, Some(Task::Tick(what))),
            Timed::Expiry(what) => (self.rules.statuses[what.status].clock, Phase::Expiry, Some(Task::Expire(what))),
        };
        let (timer, meters) = (self.timer(timed), self.timer(Timed::Meter(clock)));
        for row in (self.rows_of(unit) - Set::of(NONE)).iter() {
            let job = task.clone().map(|task| self.job_for(task, row));
            let meter = meters + if self.rules.clocks[clock].on_field { self.roster.field } else { row } as u32;
            self.pass.tables.timers[timer as usize + row] =
                Timer { job, meter, row: row as u8, phase, is_used: true, rank: 0 };
        }
        self.call(Service::StartTimer { timer }, &[unit, fills]);
    }

    pub(super) fn stop_timer(&mut self, timed: Timed, unit: Value) {
        let timer = self.timer(timed);
        self.call(Service::StopTimer { timer }, &[unit]);
    }

    pub(super) fn timer_left(&mut self, timed: Timed, unit: Value) -> Value {
        let timer = self.timer(timed);
        self.ask(Service::TimerLeft { timer }, &[unit])
    }

    /// Runs a script whose result must be above 0.
    pub(super) fn interval(&mut self, script: &'a Script, arguments: &[Value]) -> Value {
        let interval = self.number(script, arguments);
        self.when(interval, Compare::AtMost, ZERO, |this| this.at(script.body.span, |this| this.fail(Cause::Interval)));
        interval
    }

    /// The ruleset's own meters.
    pub(super) fn meters(&self) -> impl Iterator<Item = (usize, &'a Meter)> + use<'a> {
        let clocks = self.rules.clocks.iter().enumerate().filter(|(clock, _)| *clock != SECONDS);
        clocks.filter_map(|(clock, declared)| Some((clock, declared.meter.as_ref()?)))
    }

    /// Writes the body for a unit that has this meter of its own.
    pub(super) fn if_keeps(&mut self, unit: Value, clock: usize, body: impl FnOnce(&mut Self)) {
        let compare = if self.rules.clocks[clock].on_field { Compare::Equal } else { Compare::Unequal };
        self.when(unit, Compare::Unequal, NONE, |this| this.when(unit, compare, this.roster.field, body));
    }

    /// Sets the rate of those of the unit's meters that may have changed.
    pub(super) fn pace_meters(&mut self, unit: Value, is_stale: impl Fn(&Meter) -> bool) {
        let is_running = self.stage == Stage::Running;
        for (clock, meter) in self.meters().filter(|(_, meter)| is_running && is_stale(meter)) {
            let timer = self.timer(Timed::Meter(clock));
            let pace = |this: &mut Self, interval| this.call(Service::Pace { meter: timer }, &[unit, interval]);
            let run = |this: &mut Self, done| {
                this.block(|this, stands_still| {
                    this.need_active(unit, stands_still);
                    if let Some(script) = &meter.runs_while {
                        let locals = this.parameters(script, &[unit]);
                        this.need_script(script, locals, stands_still);
                    }
                    let interval = this.interval(&meter.every, &[unit]);
                    pace(this, interval);
                    this.jump(done);
                });
                pace(this, FOREVER);
            };
            self.if_keeps(unit, clock, |this| this.acting(Actor::unit(unit), |this| this.block(run)));
        }
    }

    pub(super) fn fill_meter(&mut self, unit: Value, clock: usize) {
        let Some(meter) = &self.rules.clocks[clock].meter else { return };
        self.if_keeps(unit, clock, |this| {
            this.start_timer(Timed::Meter(clock), unit, ONE);
            this.acting(Actor::unit(unit), |this| {
                if !meter.quiet {
                    this.log(Note::Turn { clock }, &[]);
                }
                this.run_fill(&meter.full, unit);
            });
        });
    }

    pub(super) fn progress(&mut self, unit: Value, clock: usize) -> Value {
        if clock == SECONDS {
            let time = self.ask(Service::Time, &[]);
            return self.binary(Binary::Remainder, time, ONE);
        }
        let (unit, progress) = (self.keeper(clock, unit), self.var(ZERO));
        self.if_keeps(unit, clock, |this| {
            let left = this.timer_left(Timed::Meter(clock), unit);
            let filled = this.binary(Binary::Subtract, ONE, left);
            this.set(progress, filled);
        });
        self.get(progress)
    }

    pub(super) fn set_progress(&mut self, unit: Value, clock: usize, progress: Value) {
        let (unit, progress) = (self.keeper(clock, unit), self.finite(progress));
        if clock != SECONDS {
            self.if_keeps(unit, clock, |this| {
                let left = this.binary(Binary::Subtract, ONE, progress);
                let left = this.binary(Binary::Min, left, ONE);
                this.start_timer(Timed::Meter(clock), unit, left);
                let timer = this.timer(Timed::Meter(clock));
                this.log(Note::Meter { timer }, &[unit]);
            });
        }
    }

    pub(super) fn step(&mut self, unit: Value, clock: usize) {
        let unit = self.keeper(clock, unit);
        self.when(unit, Compare::Unequal, NONE, |this| {
            if clock == this.rules.game.round {
                this.begin_round();
            }
            this.add_to(Key::Count(clock), unit, 1.0);
            this.cool_down(unit, clock);
            let is_timed = |this: &Self, status: usize| this.facts.timed.contains(&status);
            this.each_following(unit, clock, is_timed, |this, borne| {
                _ = this.add_to(Key::Left(borne.what), borne.bearer, -1.0)
            });
            this.each_following(unit, clock, |this, status| this.rules.statuses[status].tick.is_some(), Self::tick);
            this.each_following(unit, clock, is_timed, |this, borne| {
                let left = this.read(Key::Left(borne.what), borne.bearer);
                this.when(left, Compare::AtMost, ZERO, |this| this.end_status(borne, true));
            });
        });
    }

    fn begin_round(&mut self) {
        let (game, field) = (&self.rules.game, self.roster.field.into());
        self.acting(Actor::unit(field), |this| {
            if let Some(script) = &game.limit {
                let limit = this.number(script, &[]);
                let rounds = match this.simplest(limit).constant().filter(|_| this.linking.walked) {
                    Some(limit) => {
                        let lowest = &mut this.pass.tables.round_limit;
                        *lowest = Some(lowest.map_or(limit, |other| other.min(limit)));
                        this.ask(Service::Rounds, &[])
                    }
                    None => this.read(Key::Count(game.round), field),
                };
                let last = this.binary(Binary::Subtract, limit, ONE);
                this.when(rounds, Compare::Greater, last, |this| {
                    game.at_limit.iter().for_each(|script| _ = this.run_once(script));
                    this.call(Service::End { ending: LIMIT }, &[ZERO]);
                    this.stop();
                });
            }
            this.call(Service::NextRound, &[]);
            this.log(Note::Round, &[]);
        });
    }

    fn cool_down(&mut self, unit: Value, clock: usize) {
        for (ability, casters) in self.facts.cooling.clone() {
            let mut cool = |this: &mut Self, caster: Value| {
                let left = this.read(Key::Cooldown(ability), caster);
                this.when(left, Compare::Greater, ZERO, |this| _ = this.add_to(Key::Cooldown(ability), caster, -1.0));
            };
            match (self.rules.abilities[ability].clock == clock, self.rules.clocks[clock].on_field) {
                (true, true) => self.each_row(casters, true, &mut cool),
                (true, false) if !(casters & self.rows_of(unit)).is_empty() => cool(self, unit),
                _ => {}
            }
        }
    }

    /// Writes the body for each wanted status that goes by this unit's counter.
    fn each_following(
        &mut self,
        unit: Value,
        clock: usize,
        is_wanted: impl Fn(&Self, usize) -> bool,
        body: impl Fn(&mut Self, Borne),
    ) {
        let follows =
            |this: &Self, status: usize| this.rules.statuses[status].clock == clock && is_wanted(this, status);
        for (what, bearers) in self.borne_copies(follows) {
            let each_bearer = |this: &mut Self, rows: Set, body: Each<'_, 'a>| match this.is_on_ground(what.status) {
                true if !rows.is_empty() => this.each_patch(what, body),
                _ => this.each_row(rows, false, body),
            };
            if self.rules.clocks[clock].on_field {
                each_bearer(self, bearers, &mut |this, bearer| this.if_borne(what, bearer, &body));
            } else if self.rules.statuses[what.status].clock_of_source {
                let bearers = self.applied_by(what, bearers, unit);
                each_bearer(self, bearers, &mut |this, bearer| {
                    this.if_borne(what, bearer, |this, borne| {
                        let source = this.source_of(borne);
                        this.when(source, Compare::Equal, unit, |this| body(this, borne));
                    });
                });
            } else {
                self.if_borne(what, unit, &body);
            }
        }
    }

    /// The bearers who may have had the status from this unit.
    fn applied_by(&mut self, what: StatusCopy, bearers: Set, unit: Value) -> Set {
        let (rows, is_equipment) = (self.rows_of(unit), self.rules.statuses[what.status].is_equipment);
        bearers.filter(|bearer| {
            let sources =
                if is_equipment { Some(Set::of(bearer)) } else { self.ever(Key::Source(what), bearer).members() };
            sources.is_none_or(|sources| !(sources & rows).is_empty())
        })
    }
}
