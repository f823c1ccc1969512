//! Fills the places that are kept for summons.

use super::clocks::Timed;
use super::known::{Known, Set};
use super::memory::Key;
use super::op::{ONE, Value, ZERO};
use super::script::Actor;
use super::{Linker, Stage};
use crate::program::{ACTIVE, FALLEN, Note};
use liza_lang::EngineHook;
use liza_lang::ir::Mention;
use liza_lang::math::Compare;

impl Linker<'_> {
    pub(super) fn summon(&mut self, near: Value) -> Value {
        let (owner, summoned) = (self.actor.source, self.var(ZERO));
        self.block(|this, done| {
            this.need(near, Compare::Unequal, ZERO, done);
            this.switch(
                owner,
                this.rows_of(owner).filter(|row| !this.places_of(row).is_empty()).iter(),
                |this, owner| {
                    for row in this.places_of(owner).iter() {
                        let state = this.read(Key::State, row.into());
                        this.when(state, Compare::AtLeast, FALLEN, |this| {
                            let from = this.cell_of(owner.into());
                            let cell = this.need_room(from, near, ZERO, done);
                            this.set(summoned, row.into());
                            this.arrive_as_new(row, cell);
                            this.jump(done);
                        });
                    }
                },
            );
        });
        self.get(summoned)
    }

    /// Assumes from the first pass that summons will come, since finding it out would take a pass or two more.
    pub(super) fn expect_summons(&mut self) {
        let places = self.roster.units.filter(|row| self.roster.is_summon(row));
        for state in [ACTIVE, FALLEN] {
            self.may_write(Key::State, places, Known::Const(state));
        }
        if !places.is_empty() {
            (0..self.rules.pools.len()).for_each(|pool| self.may_write(Key::Pool(pool), self.roster.units, Known::Any));
        }
    }

    /// Those that the acting ability or status keeps for this owner, or all of the owner's if it keeps none.
    fn places_of(&self, owner: usize) -> Set {
        let by = self.actor.origin.filter(|origin| self.rules.card(*origin).summons.is_some());
        self.roster.units.filter(|row| {
            let summoner = self.roster.unit(row).and_then(|unit| unit.summoner);
            summoner.is_some_and(|it| it.owner + 1 == owner && by.is_none_or(|by| by == it.by))
        })
    }

    /// The setup again, for one unit.
    fn arrive_as_new(&mut self, row: usize, cell: Value) {
        if self.is_unreachable() {
            return;
        }
        let (unit, stage) = (Value::from(row), self.stage);
        self.stage = Stage::Dressing;
        self.forget_last_life(row);
        self.write(Key::State, unit, ACTIVE.into());
        self.log(Note::Summoned, &[unit]);
        self.put_down(unit, cell);
        self.dress(row);
        self.stage = stage;

        self.fill_pools(row);
        for (clock, _) in self.meters() {
            self.if_keeps(unit, clock, |this| this.start_timer(Timed::Meter(clock), unit, ONE));
        }
        self.put_on_equipment(row);
        if self.roster.worn(row).any(|(status, _)| self.rules.statuses[status].applied.is_some()) {
            // Its equipment may have raised a maximum.
            self.fill_pools(row);
        }
        self.start_first_cooldowns(row);
        self.pace_meters(unit, |_| true);
        // One that is summoned by the setup hears `start` with everyone else.
        if stage == Stage::Running {
            self.acting(Actor::unit(unit), |this| this.raise(EngineHook::Start as usize, &[unit]));
        }
    }

    fn forget_last_life(&mut self, row: usize) {
        let (rules, unit) = (self.rules, Value::from(row));
        for (what, _) in self.borne_copies(|this, status| !this.is_on_ground(status)) {
            if self.roster.worn(row).all(|worn| worn != (what.status, what.copy)) {
                self.if_borne(what, unit, |this, borne| this.as_status(borne, |this| this.take_off(borne, false)));
            }
        }
        for (index, variable) in rules.variables.iter().enumerate() {
            if !variable.per_target {
                self.write(Key::Variable(index), unit, variable.initial.into());
                continue;
            }
            for other in 1..self.roster.rows {
                self.write(Key::Pair { variable: index, target: other }, unit, variable.initial.into());
                self.write(Key::Pair { variable: index, target: row }, other.into(), variable.initial.into());
            }
        }
        for (clock, _) in rules.clocks.iter().enumerate().filter(|(_, it)| it.meter.is_none() && !it.on_field) {
            self.write(Key::Count(clock), unit, ZERO);
        }
        for (index, ability) in rules.abilities.iter().enumerate() {
            if self.facts.cooling.contains_key(&index) {
                self.set_cooldown(index, unit, ZERO);
            }
            if ability.uses.is_some() && self.facts.named.contains(&Mention::Ability(index)) {
                self.write(Key::Casts(index), unit, ZERO);
            }
        }
        self.write(Key::Choice, unit, ZERO);
    }

    /// An empty place wears nothing, so that none of its triggers fires. It was dressed only to be checked.
    pub(super) fn undress(&mut self, row: usize) {
        self.worn(row).into_iter().for_each(|borne| self.write(Key::Stacks(borne.what), borne.bearer, ZERO));
    }
}
