//! Lowers the language's built-in names and functions.

use super::Linker;
use super::jobs::{Argument, Task};
use super::memory::Key;
use super::op::{Label, ONE, Value, ZERO};
use super::script::{Borne, Own};
use crate::program::{ACTIVE, FALLEN, Lane, Service};
use liza_lang::ir::Expr;
use liza_lang::math::{Binary, Compare, Unary};
use liza_lang::{Builtin, Type, id_index, id_value};
use liza_rules::Holder;

impl<'a> Linker<'a> {
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &'a [Expr]) -> Value {
        let values = self.values(arguments);
        if self.is_unreachable() {
            return ZERO;
        }
        // A clock, tally or ending is written as a bare name.
        let declared = |value: Value| value.constant().unwrap_or_default() as usize;
        match (builtin, &values[..]) {
            (Builtin::Math(unary), &[x]) => self.unary(unary, x),
            (Builtin::Math2(binary), &[a, b]) => self.binary(binary, a, b),
            (Builtin::Clamp, &[x, low, high]) => {
                let raised = self.binary(Binary::Max, x, low);
                self.binary(Binary::Min, raised, high)
            }
            (Builtin::Near, &[a, b, tolerance]) => {
                let difference = self.binary(Binary::Subtract, a, b);
                let distance = self.unary(Unary::Abs, difference);
                self.test(distance, Compare::AtMost, tolerance)
            }

            (Builtin::Source, _) => self.actor.source,
            (Builtin::Field, _) => self.roster.field.into(),
            (Builtin::CurrentAbility, _) => Value::id(self.actor.ability),
            (Builtin::Caster, _) if let Own::Cast { caster, .. } = self.actor.own => caster,
            (Builtin::Bearer, _) => self.bearer_of(self.own_status()),
            (Builtin::This, _) => Value::id(Some(self.own_status().what.status)),
            (Builtin::OwnStacks, _) => {
                let Borne { what, bearer, last_stacks } = self.own_status();
                last_stacks.unwrap_or_else(|| self.read(Key::Stacks(what), bearer))
            }
            (Builtin::Time, _) => self.ask(Service::Time, &[]),

            (Builtin::Active, &[unit]) => {
                let state = self.read(Key::State, unit);
                self.test(state, Compare::Equal, ACTIVE.into())
            }
            (Builtin::Alive, &[unit]) => self.passes(|this, fails| this.need_alive(unit, fails)),
            (Builtin::Side, &[unit]) => self.side(unit),
            (Builtin::Place, &[unit]) => {
                self.by_row(unit, |this, row| this.roster.unit(row).map_or(0.0, |_| id_value(this.roster.place(row))))
            }
            (Builtin::Lot, &[unit]) => self.read(Key::Lot, unit),
            (Builtin::Choice, &[unit]) => self.read(Key::Choice, unit),

            (Builtin::HasStatus, &[unit, status]) => self.by_id(Type::Status, status, |this, status| {
                let place = this.place_for(status, unit, arguments[0].ty);
                let stacks = this.stacks(place, status);
                this.test(stacks, Compare::Greater, ZERO)
            }),
            (Builtin::HasTagged, &[unit, tag]) => self.passes(|this, fails| this.need_tagged(unit, tag, fails)),
            (Builtin::Stacks, &[unit, status]) => self.by_id(Type::Status, status, |this, status| {
                let place = this.place_for(status, unit, arguments[0].ty);
                this.stacks(place, status)
            }),
            (Builtin::Remaining, &[unit, status]) => self.by_id(Type::Status, status, |this, status| {
                let place = this.place_for(status, unit, arguments[0].ty);
                this.longest_left(place, status)
            }),
            (Builtin::Remove, &[unit, status, ref stacks @ ..]) => {
                let stacks = stacks.first().map(|stacks| self.finite(*stacks));
                self.switch_id(Type::Status, status, |this, status| {
                    let place = this.place_for(status, unit, arguments[0].ty);
                    this.remove(place, status, stacks);
                });
                ZERO
            }
            (Builtin::UnitIs, &[unit, tag]) => self.by_tag(tag, |this, tag| {
                let has = |this: &Self, row| this.roster.unit(row).is_some_and(|it| it.tags(this.rules).contains(&tag));
                this.by_row(unit, |this, row| f64::from(has(this, row)))
            }),
            (Builtin::AbilityIs, &[ability, tag]) => {
                self.by_id(Type::Ability, ability, |this, it| this.is_tagged(Holder::Ability(it), tag))
            }
            (Builtin::StatusIs, &[status, tag]) => {
                self.by_id(Type::Status, status, |this, it| this.is_tagged(Holder::Status(it), tag))
            }
            (Builtin::Ready, &[ability]) => self.by_id(Type::Ability, ability, |this, ability| {
                this.passes(|this, fails| this.need_ready(ability, this.actor.source, fails))
            }),
            (Builtin::Cooldown, &[ability]) => {
                self.by_id(Type::Ability, ability, |this, ability| this.cooldown_left(ability, this.actor.source))
            }

            (Builtin::Board(spatial), _) => self.spatial(spatial, &values),
            (Builtin::Summon, &[near]) => self.summon(near),
            (Builtin::Owner, &[unit]) => self.by_row(unit, |this, row| {
                this.roster.unit(row).and_then(|it| it.summoner).map_or(0.0, |summoner| id_value(summoner.owner))
            }),

            (Builtin::Tallied, &[unit, tally]) => {
                self.ask(Service::Tallied { tally: declared(tally), origin: None }, &[unit])
            }
            (Builtin::Tallied, &[unit, tally, origin]) => self.by_id(arguments[2].ty, origin, |this, index| {
                let holder = if arguments[2].ty == Type::Ability { Holder::Ability } else { Holder::Status };
                this.ask(Service::Tallied { tally: declared(tally), origin: Some(holder(index)) }, &[unit])
            }),
            (Builtin::Won, &[unit]) => {
                let (side, winner) = (self.side(unit), self.ask(Service::Winner, &[]));
                self.test(side, Compare::Equal, winner)
            }
            (Builtin::Ended, &[ending]) => {
                let actual = self.ask(Service::Ending, &[]);
                self.test(actual, Compare::Equal, ending)
            }
            _ => {
                self.act(builtin, &values, declared);
                ZERO
            }
        }
    }

    fn act(&mut self, builtin: Builtin, values: &[Value], declared: fn(Value) -> usize) {
        match (builtin, values) {
            (Builtin::SetCooldown, &[ability, left]) => {
                let left = self.finite(left);
                self.switch_id(Type::Ability, ability, |this, it| this.set_cooldown(it, this.actor.source, left));
            }
            (Builtin::RemoveThis, _) => {
                let Borne { what, bearer, .. } = self.own_status();
                self.if_borne(what, bearer, |this, borne| this.end_status(borne, false));
            }
            (Builtin::RemoveTagged, &[unit, tag, ref most @ ..]) => self.dispel(unit, tag, most.first().copied()),
            (Builtin::Decide, &[unit]) => self.decide(unit),
            (Builtin::Perform, &[unit]) => self.queue(Lane::Step, Task::Perform, &[Argument::Unit(unit)]),
            (Builtin::Step, &[unit, clock]) => self.step(unit, declared(clock)),
            (Builtin::Tally, &[tally, ref amount @ ..]) => {
                self.tally_from_script(declared(tally), amount.first().copied().unwrap_or(ONE));
            }
            (Builtin::Win, &[unit, ending]) => {
                let side = self.side(unit);
                self.call(Service::End { ending: declared(ending) }, &[side]);
            }
            (Builtin::Draw, &[ending]) => self.call(Service::End { ending: declared(ending) }, &[ZERO]),
            (Builtin::Enter, &[unit]) => self.enter(unit),
            (Builtin::Withdraw, &[unit]) => self.withdraw(unit),
            (Builtin::Revive, &[unit, amount]) => self.revive(unit, amount),
            _ => unreachable!("the checker has matched {builtin:?} with its arguments"),
        }
    }

    /// Branches on the built-ins that are a test at heart, so that what follows knows the result.
    pub(super) fn jump_if_builtin(&mut self, builtin: Builtin, arguments: &'a [Expr], when: bool, to: Label) -> bool {
        let need: fn(&mut Self, &[Value], Label) = match builtin {
            Builtin::Active => |this, values, fails| this.need_active(values[0], fails),
            Builtin::Alive => |this, values, fails| this.need_alive(values[0], fails),
            Builtin::HasTagged => |this, values, fails| this.need_tagged(values[0], values[1], fails),
            Builtin::HasStatus if arguments[0].ty == Type::Unit => |this, values, fails| {
                let stacks = this.by_id(Type::Status, values[1], |this, status| {
                    let place = this.place_for(status, values[0], Type::Unit);
                    this.stacks(place, status)
                });
                this.need(stacks, Compare::Greater, ZERO, fails);
            },
            _ => return false,
        };
        let values = self.values(arguments);
        self.block(|this, past| {
            need(this, &values, if when { past } else { to });
            if when {
                this.jump(to);
            }
        });
        true
    }

    pub(super) fn own_status(&self) -> Borne {
        let Own::Status(borne) = self.actor.own else { unreachable!("the checker allows this only in a status") };
        borne
    }

    pub(super) fn side(&mut self, unit: Value) -> Value {
        self.by_row(unit, |this, row| this.roster.side(row) as f64)
    }

    pub(super) fn need_state(&mut self, unit: Value, state: f64, otherwise: Label) {
        let actual = self.read(Key::State, unit);
        self.need(actual, Compare::Equal, state, otherwise);
        self.narrow(unit, self.roster.everything.filter(|row| row != super::roster::NONE));
    }

    pub(super) fn need_active(&mut self, unit: Value, otherwise: Label) {
        self.need_state(unit, ACTIVE, otherwise);
    }

    pub(super) fn need_alive(&mut self, unit: Value, otherwise: Label) {
        self.need(unit, Compare::Unequal, ZERO, otherwise);
        let state = self.read(Key::State, unit);
        self.need(state, Compare::Less, FALLEN, otherwise);
    }

    fn by_tag(&mut self, tag: Value, mut case: impl FnMut(&mut Self, usize) -> Value) -> Value {
        if let Some(tag) = tag.constant() {
            return id_index(tag).map_or(ZERO, |tag| case(self, tag));
        }
        let result = self.var(ZERO);
        self.switch(tag, 1..=self.rules.words.tags.len(), |this, tag| {
            let value = case(this, tag - 1);
            this.set(result, value);
        });
        self.get(result)
    }

    pub(super) fn is_tagged(&mut self, thing: Holder, tag: Value) -> Value {
        let result = self.var(ZERO);
        self.switch(tag, self.rules.card(thing).tags.iter().map(|tag| tag + 1), |this, _| this.set(result, ONE));
        self.get(result)
    }
}
