//! Decisions: what a unit may choose, and what its policy does choose.

use super::Linker;
use super::groups::Each;
use super::jobs::Task;
use super::known::{Known, Set};
use super::memory::Key;
use super::op::{Label, ONE, Value, ZERO};
use super::script::Actor;
use crate::program::{Note, Service};
use liza_lang::id_value;
use liza_lang::ir::{ExprKind, RollKind};
use liza_lang::math::{Binary, Compare};
use liza_rules::Fallback;

impl<'a> Linker<'a> {
    pub(super) fn decide(&mut self, unit: Value) {
        for row in (self.rows_of(unit) & self.roster.units).iter() {
            self.pass.entries.policies[row] = Some(self.job_for(Task::Policy, row));
            if self.linking.interactive {
                self.pass.entries.menus[row] = Some(self.job_for(Task::Menu, row));
                let abilities = self.roster.abilities(row).into_iter().map(|it| Known::Const(id_value(it)));
                self.may_write(Key::Choice, Set::of(row), abilities.fold(Known::Const(0.0), Known::or));
                self.may_write(Key::ChosenTarget, Set::of(row), Known::among(self.roster.everything));
            }
        }
        self.call(Service::Decide, &[unit]);
    }

    /// Writes the body for each unit that the ability's selector allows, in no order of preference.
    pub(super) fn each_target(&mut self, ability: usize, caster: Value, body: Each<'_, 'a>) {
        self.visit_targets(ability, caster, false, body);
    }

    /// With `likeliest_first`, one target may come twice.
    fn visit_targets(&mut self, ability: usize, caster: Value, likeliest_first: bool, body: Each<'_, 'a>) {
        let script = &self.rules.abilities[ability].target;
        let ExprKind::Pick(selector) = &script.body.kind else { unreachable!("a target is a `pick`") };
        let mut visit = |this: &mut Self, target| {
            this.block(|this, too_far| {
                this.need_in_reach(ability, caster, target, too_far);
                body(this, target);
            });
        };
        self.acting(Actor::casting(ability, caster), |this| {
            let (exit, _) = this.in_frame(script, None, Vec::new(), |this| {
                this.quietly(|this| {
                    let members = this.members(&selector.group);
                    if likeliest_first {
                        this.try_favourite(selector, &members, &mut visit);
                    }
                    this.each_of(selector, &members, true, &mut visit);
                });
            });
            this.place(exit);
        });
    }

    fn need_choosable(&mut self, ability: usize, unit: Value, otherwise: Label) {
        if self.acts_from_outside(unit) {
            self.need_caster(ability, unit, otherwise);
        }
        self.need_ready(ability, unit, otherwise);
        self.block(|this, found| {
            this.visit_targets(ability, unit, true, &mut |this, _| this.jump(found));
            this.jump(otherwise);
        });
    }

    pub(super) fn follow_policy(&mut self, row: usize) {
        let unit = Value::from(row);
        self.actor = Actor::unit(unit);
        self.write(Key::ChosenTarget, unit, ZERO);
        self.block(|this, chosen| {
            let choose = |this: &mut Self, ability: Value| {
                this.write(Key::Choice, unit, ability);
                this.log(Note::Chose, &[ability]);
                this.jump(chosen);
            };
            this.block(|this, is_out| {
                if !this.acts_from_outside(unit) {
                    this.need_active(unit, is_out);
                }
                this.weigh_abilities(row, &choose);
                choose(this, ZERO);
            });
            this.write(Key::Choice, unit, ZERO);
        });
    }

    /// `choose` jumps away.
    fn weigh_abilities(&mut self, row: usize, choose: &dyn Fn(&mut Self, Value)) {
        let (Some(sheet), unit) = (self.roster.unit(row), Value::from(row)) else { return };
        let (policy, abilities) = (&self.rules.policies[sheet.policy(self.rules)], self.roster.abilities(row));
        if policy.preferences.is_empty() && policy.score.is_none() && policy.otherwise != Fallback::Random {
            for ability in abilities.into_iter().filter(|_| policy.otherwise == Fallback::First) {
                self.block(|this, next| {
                    this.need_choosable(ability, unit, next);
                    choose(this, Value::id(Some(ability)));
                });
            }
            return;
        }
        let with_readiness = |ability| (ability, self.passes(|this, fails| this.need_choosable(ability, unit, fails)));
        let abilities: Vec<(usize, Value)> = abilities.into_iter().map(with_readiness).collect();
        let preferences = policy.preferences.iter().map(Some);
        for preference in preferences.chain((policy.otherwise == Fallback::First).then_some(None)) {
            let race = policy.score.as_ref().map(|score| (score, self.var(ZERO), self.var(f64::MIN.into())));
            for &(ability, is_ready) in &abilities {
                let weighing = Actor { ability: Some(ability), ..Actor::unit(unit) };
                self.block(|this, next| {
                    this.need(is_ready, Compare::Unequal, false, next);
                    if let Some(script) = preference {
                        this.acting(weighing, |this| this.need_script(script, Vec::new(), next));
                    }
                    let Some((score, leader, best)) = race else { return choose(this, Value::id(Some(ability))) };
                    let (score, so_far) = (this.acting(weighing, |this| this.number(score, &[])), this.get(best));
                    this.need(score, Compare::Greater, so_far, next);
                    this.set(best, score);
                    this.set(leader, Value::id(Some(ability)));
                });
            }
            if let Some((_, leader, _)) = race {
                let leader = self.get(leader);
                self.when(leader, Compare::Unequal, ZERO, |this| choose(this, leader));
            }
        }
        if policy.otherwise == Fallback::Random {
            self.choose_at_random(&abilities, choose);
        }
    }

    fn choose_at_random(&mut self, abilities: &[(usize, Value)], choose: &dyn Fn(&mut Self, Value)) {
        let count = abilities.iter().fold(ZERO, |count, (_, is_ready)| self.binary(Binary::Add, count, *is_ready));
        let position = self.var(ONE);
        self.when(count, Compare::Greater, ONE, |this| {
            let drawn = this.roll(RollKind::Whole, "choice", &[ONE, count]);
            this.set(position, drawn);
        });
        let (position, mut seen) = (self.get(position), ZERO);
        if !self.plain
            && abilities.iter().all(|(_, is_ready)| is_ready.constant().is_some())
            && count != ZERO
            && count != ONE
        {
            // A look-up, since no processor can guess which way a chain of branches would go.
            let ready =
                abilities.iter().filter(|(_, is_ready)| *is_ready == ONE).map(|(ability, _)| id_value(*ability));
            let ids: Vec<f64> = ready.collect();
            let chosen = self.constant_at(position, &[&ids[..1], &ids].concat());
            return choose(self, chosen);
        }
        for &(ability, is_ready) in abilities {
            seen = self.binary(Binary::Add, seen, is_ready);
            self.when(position, Compare::Equal, seen, |this| choose(this, Value::id(Some(ability))));
        }
    }

    /// Gives the caller each ability and target that the unit may choose, with the previews.
    pub(super) fn list_choices(&mut self, row: usize) {
        let unit = Value::from(row);
        for ability in self.roster.abilities(row) {
            self.block(|this, next| {
                this.need_caster(ability, unit, next);
                this.need_ready(ability, unit, next);
                this.each_target(ability, unit, &mut |this, target| {
                    let mut values = vec![ability.into(), target];
                    for preview in &this.rules.abilities[ability].previews {
                        values.push(this.number(&preview.gives, &[target]));
                    }
                    this.call(Service::Give, &values);
                });
            });
        }
    }
}
