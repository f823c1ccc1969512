//! Finds, reads and takes off the statuses that units bear.

use super::Linker;
use super::clocks::Timed;
use super::known::Set;
use super::memory::{Key, StatusCopy};
use super::op::{FOREVER, Label, Value, ZERO};
use super::script::Borne;
use crate::program::Note;
use liza_lang::math::{Binary, Compare};
use liza_rules::Holder;

impl<'a> Linker<'a> {
    /// Each copy that some unit may bear, with those units, in the ruleset's order.
    pub(super) fn borne_copies(&self, is_wanted: impl Fn(&Self, usize) -> bool) -> Vec<(StatusCopy, Set)> {
        let wanted = self.facts.bearers.iter().filter(|((status, _), _)| is_wanted(self, *status));
        wanted.map(|(&(status, copy), bearers)| (StatusCopy { status, copy }, *bearers)).collect()
    }

    fn copies_of(&self, status: usize) -> Vec<StatusCopy> {
        self.facts
            .bearers
            .range((status, 0)..(status + 1, 0))
            .map(|(&(status, copy), _)| StatusCopy { status, copy })
            .collect()
    }

    pub(super) fn if_borne(&mut self, what: StatusCopy, unit: Value, body: impl FnOnce(&mut Self, Borne)) {
        let bearers = self.facts.bearers.get(&(what.status, what.copy)).copied().unwrap_or_default();
        if !(bearers & self.rows_of(unit)).is_empty() {
            let stacks = self.read(Key::Stacks(what), unit);
            self.when(stacks, Compare::Greater, ZERO, |this| {
                let bearer = this.narrow(unit, bearers);
                body(this, Borne { what, bearer, last_stacks: None });
            });
        }
    }

    /// Writes the body for each copy that the unit bears. Here and below, a ground status takes a cell as the unit.
    pub(super) fn each_copy(&mut self, unit: Value, status: usize, mut body: impl FnMut(&mut Self, Borne)) {
        for what in self.copies_of(status) {
            if self.is_on_ground(status) {
                self.each_patch_on(what, unit, &mut body);
            } else {
                self.if_borne(what, unit, &mut body);
            }
        }
    }

    /// Over all its copies.
    pub(super) fn stacks(&mut self, unit: Value, status: usize) -> Value {
        if self.is_on_ground(status) {
            return self.stacks_on(unit, status);
        }
        self.copies_of(status).into_iter().fold(ZERO, |sum, what| {
            let stacks = self.read(Key::Stacks(what), unit);
            self.binary(Binary::Add, sum, stacks)
        })
    }

    /// Infinite without a duration.
    pub(super) fn left(&mut self, Borne { what, bearer, .. }: Borne) -> Value {
        let left = self.read(Key::Left(what), bearer);
        if self.is_counter(self.rules.statuses[what.status].clock) || !self.facts.timed.contains(&what.status) {
            return left;
        }
        let on_timer = self.timer_left(Timed::Expiry(what), bearer);
        self.binary(Binary::Add, left, on_timer)
    }

    pub(super) fn longest_left(&mut self, unit: Value, status: usize) -> Value {
        let longest = self.var(ZERO);
        self.each_copy(unit, status, |this, borne| {
            let left = this.left(borne);
            this.update(longest, Binary::Max, left);
        });
        self.get(longest)
    }

    /// Writes the body for each borne status that has the tag.
    fn each_tagged(&mut self, unit: Value, tag: Value, mut body: impl FnMut(&mut Self, Borne)) {
        let has_tags = |this: &Self, status: usize| !this.rules.statuses[status].card.tags.is_empty();
        for (what, _) in self.borne_copies(|this, status| has_tags(this, status) && !this.is_on_ground(status)) {
            let is_tagged = self.is_tagged(Holder::Status(what.status), tag);
            self.when(is_tagged, Compare::Unequal, false, |this| this.if_borne(what, unit, &mut body));
        }
    }

    pub(super) fn need_tagged(&mut self, unit: Value, tag: Value, otherwise: Label) {
        self.block(|this, found| {
            this.each_tagged(unit, tag, |this, _| this.jump(found));
            this.jump(otherwise);
        });
    }

    pub(super) fn dispel(&mut self, unit: Value, tag: Value, most: Option<Value>) {
        let left = most.map(|most| self.var(most));
        self.block(|this, enough| {
            this.each_tagged(unit, tag, |this, borne| {
                this.count_down(left, enough);
                this.end_status(borne, false);
            });
        });
    }

    /// Takes off so many stacks, or all.
    pub(super) fn remove(&mut self, unit: Value, status: usize, stacks: Option<Value>) {
        let owed = stacks.map(|stacks| self.var(stacks));
        self.block(|this, done| {
            this.each_copy(unit, status, |this, borne @ Borne { what, .. }| {
                if let Some(owed) = owed {
                    let (wanted, had) = (this.get(owed), this.read(Key::Stacks(what), borne.bearer));
                    this.need(wanted, Compare::Greater, ZERO, done);
                    this.when(wanted, Compare::Less, had, |this| {
                        let kept = this.binary(Binary::Subtract, had, wanted);
                        this.write(Key::Stacks(what), borne.bearer, kept);
                        this.log_removal(borne, false);
                        this.restat_for(status, borne.bearer);
                        this.jump(done);
                    });
                    this.update(owed, Binary::Subtract, had);
                }
                this.end_status(borne, false);
            });
        });
    }

    pub(super) fn end_status(&mut self, borne: Borne, expired: bool) {
        let status = &self.rules.statuses[borne.what.status];
        let last_stacks = Some(self.read(Key::Stacks(borne.what), borne.bearer));
        if expired {
            self.as_status(borne, |this| this.take_off(borne, true));
        } else {
            self.take_off(borne, false);
        }
        self.restat_for(borne.what.status, borne.bearer);
        for script in status.expired.iter().filter(|_| expired).chain(&status.removed) {
            self.as_status(Borne { last_stacks, ..borne }, |this| this.run_once(script));
        }
    }

    /// Runs no script, and leaves the stats to the caller.
    pub(super) fn take_off(&mut self, borne: Borne, expired: bool) {
        let Borne { what, bearer, .. } = borne;
        let status = &self.rules.statuses[what.status];
        self.write(Key::Stacks(what), bearer, ZERO);
        if !self.is_counter(status.clock) {
            if self.facts.timed.contains(&what.status) && !expired {
                self.stop_timer(Timed::Expiry(what), bearer);
            }
            if status.tick.is_some() {
                self.stop_timer(Timed::Tick(what), bearer);
            }
        }
        if !self.is_on_ground(what.status) {
            let others = self.stacks(bearer, what.status);
            self.when(others, Compare::Equal, ZERO, |this| this.watch_uptime(what.status, bearer, false));
        }
        self.log_removal(borne, expired);
        self.log_shield(borne);
    }

    pub(super) fn log_shield(&mut self, Borne { what, bearer, .. }: Borne) {
        if let Some(variable) = self.rules.statuses[what.status].shield.filter(|_| self.is_logging()) {
            let amount = self.var(ZERO);
            self.each_copy(bearer, what.status, |this, copy| {
                let left = this.read(Key::StatusVariable(copy.what, variable), copy.bearer);
                this.update(amount, Binary::Add, left);
            });
            let amount = self.get(amount);
            self.log(Note::Shield { status: what.status }, &[bearer, amount]);
        }
    }

    fn log_removal(&mut self, borne: Borne, expired: bool) {
        let status = borne.what.status;
        if self.is_logging() && !self.rules.statuses[status].quiet {
            let place = self.place_of(borne);
            let stacks = self.stacks(place, status);
            self.log(Note::Removed { status, expired }, &[place, stacks]);
        }
    }

    /// The copy that is nearest its end, as a number; all must be borne.
    pub(super) fn nearest_end(&mut self, unit: Value, status: usize) -> Value {
        let (nearest, least) = (self.var(ZERO), self.var(FOREVER));
        for what in self.copies_of(status) {
            let (left, so_far) = (self.left(Borne { what, bearer: unit, last_stacks: None }), self.get(least));
            self.when(left, Compare::Less, so_far, |this| {
                this.set(least, left);
                this.set(nearest, what.copy.into());
            });
        }
        self.get(nearest)
    }

    pub(super) fn tick(&mut self, borne: Borne) {
        if let Some(script) = &self.rules.statuses[borne.what.status].tick {
            self.block(|this, fallen| {
                if !this.is_on_ground(borne.what.status) {
                    this.need_alive(borne.bearer, fallen);
                }
                this.as_status(borne, |this| this.run_once(script));
            });
        }
    }

    pub(super) fn tick_on_meter(&mut self, borne: Borne) {
        self.start_ticks(borne);
        self.tick(borne);
    }
}
