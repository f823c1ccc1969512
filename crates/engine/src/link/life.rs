//! Falling, coming back, the bench, and knockouts.

use super::Linker;
use super::jobs::{Argument, Task};
use super::memory::Key;
use super::op::{FOREVER, Value, ZERO};
use crate::program::{ACTIVE, BENCHED, FALLEN, Lane, Note, Service};
use liza_lang::EngineHook;
use liza_lang::math::Compare;
use liza_rules::KNOCKOUT;

impl Linker<'_> {
    /// The field never falls.
    pub(super) fn fall(&mut self, unit: Value) {
        self.when(unit, Compare::Unequal, self.roster.field, |this| {
            this.change_state(unit, FALLEN, Note::Death);
            this.vacate(unit);
            this.call(Service::CloseUptimes, &[unit]);
            let death = Task::Death { ability: this.actor.ability, origin: this.actor.origin };
            this.queue(Lane::Death, death, &[Argument::Unit(unit), Argument::Unit(this.actor.source)]);
        });
    }

    fn change_state(&mut self, unit: Value, state: f64, note: Note) {
        self.write(Key::State, unit, state.into());
        self.log(note, &[unit]);
        self.pace_meters(unit, |_| true);
    }

    pub(super) fn die(&mut self, unit: Value) {
        self.block(|this, revived| {
            this.need_state(unit, FALLEN, revived);
            this.queue(Lane::Step, Task::Bury, &[Argument::Unit(unit)]);
            this.raise(EngineHook::Death as usize, &[unit]);
        });
    }

    /// Takes off what has a duration from a fallen unit, and from others what followed its counters.
    pub(super) fn bury(&mut self, unit: Value) {
        let mut lost = Vec::new();
        for (what, bearers) in self.borne_copies(|this, status| this.facts.timed.contains(&status)) {
            let mut drop_from = |this: &mut Self, bearer: Value, is_follower: bool| {
                this.if_borne(what, bearer, |this, borne| {
                    this.block(|this, stays| {
                        let left = this.read(Key::Left(what), borne.bearer);
                        this.need(left, Compare::Less, FOREVER, stays);
                        if is_follower {
                            let source = this.source_of(borne);
                            this.need(source, Compare::Equal, unit, stays);
                        }
                        this.as_status(borne, |this| this.take_off(borne, false));
                        if is_follower { this.restat_for(what.status, borne.bearer) } else { lost.push(what.status) }
                    });
                });
            };
            if !self.is_on_ground(what.status) {
                drop_from(self, unit, false);
            }
            if self.rules.statuses[what.status].clock_of_source {
                self.each_row(bearers, false, &mut |this, bearer| drop_from(this, bearer, true));
            }
        }
        let statuses = &self.rules.statuses;
        self.restat(unit, lost.iter().flat_map(|status| &statuses[*status].modifiers).map(|it| it.stat).collect());
    }

    pub(super) fn check_knockout(&mut self) {
        self.run_if_any(&self.rules.game.knockout, &[]);
        self.call_waves();
        let standing = self.var(ZERO);
        self.block(|this, goes_on| {
            for side in 1..=this.scenario.sides.len() {
                this.block(|this, is_out| {
                    this.block(|this, stands| {
                        for row in this.roster.mainstays(side).iter() {
                            let state = this.read(Key::State, row.into());
                            this.need(state, Compare::Equal, FALLEN, stands);
                        }
                        this.jump(is_out);
                    });
                    let other = this.get(standing);
                    this.need(other, Compare::Equal, ZERO, goes_on);
                    this.set(standing, side.into());
                });
            }
            let winner = this.get(standing);
            this.call(Service::End { ending: KNOCKOUT }, &[winner]);
        });
    }

    pub(super) fn enter(&mut self, unit: Value) {
        self.block(|this, out| {
            this.need_state(unit, BENCHED, out);
            let cell = this.need_way_back(unit, out);
            this.change_state(unit, ACTIVE, Note::Entered);
            this.put_down(unit, cell);
        });
    }

    pub(super) fn withdraw(&mut self, unit: Value) {
        self.block(|this, out| {
            this.need(unit, Compare::Unequal, this.roster.field, out);
            this.need_active(unit, out);
            this.change_state(unit, BENCHED, Note::Withdrew);
            this.pick_up(unit);
        });
    }

    pub(super) fn revive(&mut self, unit: Value, amount: Value) {
        self.block(|this, out| {
            this.need_state(unit, FALLEN, out);
            let amount = this.finite(amount);
            this.need(amount, Compare::Greater, ZERO, out);
            let cell = this.need_way_back(unit, out);
            this.change_state(unit, ACTIVE, Note::Revived);
            this.put_down(unit, cell);
            for pool in (0..this.rules.pools.len()).filter(|pool| this.rules.pools[*pool].vital).collect::<Vec<_>>() {
                let level = this.read(Key::Pool(pool), unit);
                this.when(level, Compare::AtMost, ZERO, |this| this.change_pool(unit, pool, None, amount));
            }
            for (what, _) in this.borne_copies(|_, _| true) {
                this.if_borne(what, unit, |this, borne| this.watch_uptime(what.status, borne.bearer, true));
            }
        });
    }
}
