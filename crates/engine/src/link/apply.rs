//! Puts a status on a unit.

use super::clocks::Timed;
use super::known::Set;
use super::memory::{Key, StatusCopy};
use super::op::{FOREVER, ONE, Value, ZERO};
use super::roster::NONE;
use super::script::{Actor, Borne};
use super::{Linker, widen};
use crate::program::Note;
use liza_lang::Type;
use liza_lang::ir::{Expr, Mention};
use liza_lang::math::{Binary, Compare};
use liza_rules::{Holder, Stacking, Tally};

/// The labelled arguments of `apply`.
pub(super) type With<'a> = [(&'a str, Value)];

fn given(with: &With, name: &str) -> Option<Value> {
    with.iter().find(|(label, _)| *label == name).map(|(_, value)| *value)
}

impl<'a> Linker<'a> {
    pub(super) fn labelled(&mut self, with: &'a [(String, Expr)]) -> Vec<(&'a str, Value)> {
        let value = |(name, expr): &'a (String, Expr)| {
            let value = self.value(expr);
            (name.as_str(), if expr.ty == Type::Number { self.finite(value) } else { value })
        };
        with.iter().map(value).collect()
    }

    pub(super) fn apply_from_script(&mut self, unit: &'a Expr, status: &'a Expr, with: &'a [(String, Expr)]) {
        let (ty, unit, status, with) = (unit.ty, self.value(unit), self.value(status), self.labelled(with));
        self.block(|this, out| {
            if ty != Type::Cell || !this.has_board() {
                this.need_alive(unit, out);
            }
            this.need(given(&with, "stacks").unwrap_or(ONE), Compare::Greater, ZERO, out);
            this.switch_id(Type::Status, status, |this, status| {
                let place = this.place_for(status, unit, ty);
                this.when(place, Compare::Unequal, ZERO, |this| this.apply(place, status, &with));
            });
        });
    }

    fn apply(&mut self, unit: Value, status: usize, with: &With) {
        let declared = &self.rules.statuses[status];
        if self.is_on_ground(status) {
            return self.lay(unit, status, with);
        }
        if declared.stacking != Stacking::Separate {
            return self.put_on(StatusCopy { status, copy: 0 }, unit, with);
        }
        let copies = (0..declared.copies).map(|copy| StatusCopy { status, copy });
        self.block(|this, has_room| {
            for what in copies.clone() {
                let stacks = this.read(Key::Stacks(what), unit);
                this.need(stacks, Compare::Greater, ZERO, has_room);
            }
            let nearest = this.nearest_end(unit, status);
            this.switch(nearest, 0..declared.copies, |this, copy| {
                this.end_status(Borne { what: StatusCopy { status, copy }, bearer: unit, last_stacks: None }, false);
            });
        });
        self.block(|this, done| {
            for what in copies {
                let stacks = this.read(Key::Stacks(what), unit);
                this.when(stacks, Compare::AtMost, ZERO, |this| {
                    this.put_on(what, unit, with);
                    this.jump(done);
                });
            }
        });
    }

    pub(super) fn put_on(&mut self, what: StatusCopy, bearer: Value, with: &With) {
        let (status, borne) = (&self.rules.statuses[what.status], Borne { what, bearer, last_stacks: None });
        self.block(|this, out| {
            let had = if status.stacking == Stacking::Separate { ZERO } else { this.read(Key::Stacks(what), bearer) };
            if status.stacking == Stacking::Keep {
                this.need(had, Compare::Equal, ZERO, out);
            }
            this.may_bear(what, bearer);
            this.write(Key::Source(what), bearer, this.actor.source);
            this.when(had, Compare::Equal, ZERO, |this| {
                this.start_afresh(borne, with);
                this.watch_uptime(what.status, bearer, true);
            });
            for (variable, declared) in status.variables.iter().enumerate() {
                if let Some(value) = given(with, &declared.id) {
                    this.write(Key::StatusVariable(what, variable), bearer, value);
                }
            }
            this.add_stacks(borne, had, given(with, "stacks").unwrap_or(ONE));
            this.start_duration(borne, had, given(with, "duration"));
            this.when(had, Compare::Equal, ZERO, |this| this.start_ticks(borne));
            let origin = Some(Holder::Status(what.status));
            let credited = this.bearer_of(borne);
            this.acting(Actor { origin, ..this.actor }, |this| this.tally(Tally::APPLIED, credited, ONE));
            if this.is_logging() && !status.quiet {
                let place = this.place_of(borne);
                let (stacks, left) = (this.stacks(place, what.status), this.left(borne));
                this.log(Note::Applied { status: what.status }, &[place, stacks, left]);
            }
            this.log_shield(borne);
            this.restat_for(what.status, bearer);
            if let Some(script) = &status.applied {
                this.as_status(borne, |this| this.run_once(script));
            }
        });
    }

    pub(super) fn may_bear(&mut self, what: StatusCopy, bearer: Value) {
        if !self.is_unreachable() {
            let rows = if self.plain { self.roster.everything } else { self.rows_of(bearer) } - Set::of(NONE);
            self.learnt |= widen(self.facts.bearers.entry((what.status, what.copy)).or_default(), rows);
            self.pass.involved.insert(Mention::Status(what.status));
        }
    }

    /// Resets what `with` does not set.
    pub(super) fn start_afresh(&mut self, Borne { what, bearer, .. }: Borne, with: &With) {
        let status = &self.rules.statuses[what.status];
        for (variable, declared) in status.variables.iter().enumerate().filter(|(_, it)| given(with, &it.id).is_none())
        {
            self.name(declared.ty, [declared.initial]);
            self.write(Key::StatusVariable(what, variable), bearer, declared.initial.into());
        }
        for (index, trigger) in status.triggers.iter().enumerate() {
            let counts = [(Key::Heard(what, index), &trigger.every), (Key::Fired(what, index), &trigger.limit)];
            counts.into_iter().filter(|(_, rule)| rule.is_some()).for_each(|(key, _)| self.write(key, bearer, ZERO));
        }
    }

    fn add_stacks(&mut self, borne: Borne, had: Value, added: Value) {
        let status = &self.rules.statuses[borne.what.status];
        let mut stacks = if status.stacking == Stacking::Stack { self.binary(Binary::Add, had, added) } else { added };
        if let Some(script) = &status.max_stacks {
            let most = self.as_status(borne, |this| this.number(script, &[]));
            let most = self.binary(Binary::Max, most, ONE);
            stacks = self.binary(Binary::Min, stacks, most);
        }
        self.write(Key::Stacks(borne.what), borne.bearer, stacks);
    }

    /// `had` is the stacks that the bearer had before.
    pub(super) fn start_duration(&mut self, borne: Borne, had: Value, given: Option<Value>) {
        let Borne { what, bearer, .. } = borne;
        let (status, timed) = (&self.rules.statuses[what.status], Timed::Expiry(what));
        let usual =
            |this: &mut Self| status.duration.as_ref().map(|it| this.as_status(borne, |this| this.number(it, &[])));
        let Some(duration) = given.or_else(|| usual(self)) else {
            self.write(Key::Left(what), bearer, FOREVER);
            if self.facts.timed.contains(&what.status) && !self.is_counter(status.clock) {
                self.stop_timer(timed, bearer);
            }
            return;
        };
        self.block(|this, endless| {
            this.learnt |= this.facts.timed.insert(what.status);
            let duration = this.binary(Binary::Max, duration, ZERO);
            let total = this.var(duration);
            if status.stacking == Stacking::Extend {
                this.when(had, Compare::Greater, ZERO, |this| {
                    let left = this.left(borne);
                    this.need(left, Compare::Less, FOREVER, endless);
                    this.update(total, Binary::Add, left);
                });
            }
            let total = this.get(total);
            if this.is_counter(status.clock) {
                this.write(Key::Left(what), bearer, total);
            } else {
                this.write(Key::Left(what), bearer, ZERO);
                this.start_timer(timed, bearer, total);
            }
        });
    }

    pub(super) fn start_ticks(&mut self, borne: Borne) {
        let status = &self.rules.statuses[borne.what.status];
        if status.tick.is_some() && !self.is_counter(status.clock) {
            let period =
                status.period.as_ref().map_or(ONE, |script| self.as_status(borne, |this| this.interval(script, &[])));
            self.start_timer(Timed::Tick(borne.what), borne.bearer, period);
        }
    }
}
