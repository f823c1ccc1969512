//! Readiness, cooldowns, casts and their hits.

use super::clocks::Timed;
use super::jobs::{Argument, Task};
use super::known::Set;
use super::memory::Key;
use super::op::{Label, ONE, Value, ZERO};
use super::script::Actor;
use super::{Linker, widen};
use crate::program::{ACTIVE, BENCHED, FALLEN, Lane, Note};
use liza_lang::ir::{Expr, Mention};
use liza_lang::math::{Binary, Compare};
use liza_lang::{EngineHook, Type};
use liza_rules::{Presence, Tally};

/// Up to this many hits each get a job of their own, if the script reads `hit.number`.
const NUMBERED_HITS: usize = 16;
/// With more units than this, those jobs are so many and so long that they cost more than they save.
const NUMBERED_UNITS: usize = 3;

/// What the state cell of its caster must hold.
pub(crate) fn caster_state(ability: &liza_rules::Ability) -> f64 {
    match ability.caster {
        Presence::Active => ACTIVE,
        Presence::Benched => BENCHED,
        Presence::Fallen => FALLEN,
    }
}

impl<'a> Linker<'a> {
    /// Whether the unit may have an ability for when it is not active. If not, one test serves for all that it has.
    pub(super) fn acts_from_outside(&self, unit: Value) -> bool {
        let mut held = self.rows_of(unit).iter().flat_map(|row| self.roster.abilities(row));
        held.any(|ability| self.rules.abilities[ability].caster != Presence::Active)
    }

    pub(super) fn need_caster(&mut self, ability: usize, caster: Value, otherwise: Label) {
        self.need_state(caster, caster_state(&self.rules.abilities[ability]), otherwise);
    }

    pub(super) fn need_ready(&mut self, index: usize, caster: Value, otherwise: Label) {
        let ability = &self.rules.abilities[index];
        self.pass.involved.insert(Mention::Ability(index));
        self.acting(Actor::casting(index, caster), |this| {
            let left = this.raw_cooldown(index, caster);
            this.need(left, Compare::AtMost, ZERO, otherwise);
            let guarded = |this: &mut Self, script| this.quietly(|this| this.run_once(script));
            if let Some(uses) = &ability.uses {
                let (uses, casts) = (guarded(this, uses), this.read(Key::Casts(index), caster));
                this.need(casts, Compare::Less, uses, otherwise);
            }
            for (pool, cost) in &ability.costs {
                let (cost, level) = (guarded(this, cost), this.read(Key::Pool(*pool), caster));
                this.need(level, Compare::AtLeast, cost, otherwise);
            }
            if let Some(condition) = &ability.condition {
                let holds = guarded(this, condition);
                this.need(holds, Compare::Unequal, false, otherwise);
            }
        });
    }

    /// A counter may have taken it below 0.
    fn raw_cooldown(&mut self, ability: usize, caster: Value) -> Value {
        let cooling = self.facts.cooling.get(&ability).copied().unwrap_or_default();
        match self.is_counter(self.rules.abilities[ability].clock) {
            _ if (cooling & self.rows_of(caster)).is_empty() => ZERO,
            true => self.read(Key::Cooldown(ability), caster),
            false => self.timer_left(Timed::Cooldown(ability), caster),
        }
    }

    pub(super) fn cooldown_left(&mut self, ability: usize, caster: Value) -> Value {
        let left = self.raw_cooldown(ability, caster);
        self.binary(Binary::Max, left, ZERO)
    }

    pub(super) fn set_cooldown(&mut self, ability: usize, caster: Value, left: Value) {
        if self.is_unreachable() {
            return;
        }
        let (rows, left) = (self.rows_of(caster), self.binary(Binary::Max, left, ZERO));
        let cooling = self.facts.cooling.entry(ability).or_default();
        self.learnt |= left != ZERO && widen(cooling, rows);
        if (*cooling & rows).is_empty() {
            return;
        }
        if self.is_counter(self.rules.abilities[ability].clock) {
            self.write(Key::Cooldown(ability), caster, left);
        } else {
            self.start_timer(Timed::Cooldown(ability), caster, left);
        }
    }

    pub(super) fn queue_cast(&mut self, ability: &'a Expr, target: Option<&'a Expr>, with: &'a [(String, Expr)]) {
        let (ability, target) = (self.value(ability), target.map(|target| self.value(target)));
        let with = self.labelled(with);
        self.switch_id(Type::Ability, ability, |this, ability| {
            let mut arguments: Vec<_> = [this.actor.source].into_iter().chain(target).map(Argument::Unit).collect();
            let mut set = Vec::new();
            for (variable, declared) in this.rules.abilities[ability].variables.iter().enumerate() {
                if let Some((_, value)) = with.iter().find(|(name, _)| *name == declared.id && !declared.per_target) {
                    set.push(variable);
                    arguments.push(Argument::of(declared.ty, *value));
                }
            }
            this.queue(Lane::Step, Task::Cast { ability, is_aimed: target.is_some(), with: set }, &arguments);
        });
    }

    pub(super) fn perform(&mut self, unit: Value) {
        self.block(|this, out| {
            let acts_from_outside = this.acts_from_outside(unit);
            if !acts_from_outside {
                this.need_active(unit, out);
            }
            let mut ids: Vec<usize> = this.rows_of(unit).iter().flat_map(|row| this.roster.abilities(row)).collect();
            ids.sort_unstable();
            ids.dedup();
            let choice = this.read(Key::Choice, unit);
            this.switch(choice, ids.into_iter().map(|ability| ability + 1), |this, id| {
                let holders: Set = this.roster.units.filter(|row| this.roster.abilities(row).contains(&(id - 1)));
                let caster = this.narrow(unit, holders);
                if acts_from_outside {
                    this.need_caster(id - 1, caster, out);
                }
                this.need_ready(id - 1, caster, out);
                let chosen = this.chosen_target(id - 1, caster);
                this.cast(id - 1, caster, None, chosen, &[]);
            });
        });
    }

    /// What a player aimed at, if the ability may still take it; otherwise `none`.
    fn chosen_target(&mut self, ability: usize, caster: Value) -> Value {
        let (chosen, allowed) = (self.read(Key::ChosenTarget, caster), self.var(ZERO));
        self.when(chosen, Compare::Unequal, ZERO, |this| {
            this.each_target(ability, caster, &mut |this, target| {
                this.when(target, Compare::Equal, chosen, |this| this.set(allowed, target));
            });
        });
        self.get(allowed)
    }

    pub(super) fn cast_from_script(
        &mut self,
        ability: usize,
        caster: Value,
        target: Option<Value>,
        with: &[(usize, Value)],
    ) {
        self.block(|this, out| {
            this.need_caster(ability, caster, out);
            this.cast(ability, caster, target, ZERO, with);
        });
    }

    /// The target is the one that a script named, else the one that a player chose, else the ability's own pick.
    fn cast(&mut self, index: usize, caster: Value, named: Option<Value>, chosen: Value, with: &[(usize, Value)]) {
        let ability = &self.rules.abilities[index];
        self.acting(Actor::casting(index, caster), |this| {
            this.site.span = ability.card.about.span;
            if ability.aiming.is_some() {
                return this.block(|this, out| {
                    let (target, aim) = this.take_aim(index, caster, (named.unwrap_or(chosen), named.is_some()), out);
                    this.cast_at(index, caster, (target, aim), with);
                });
            }
            let target = this.unset_var();
            this.block(|this, found| {
                if let Some(named) = named {
                    return this.set(target, named);
                }
                this.when(chosen, Compare::Unequal, ZERO, |this| {
                    this.set(target, chosen);
                    this.jump(found);
                });
                let picked = this.quietly(|this| this.run(&ability.target, &[]));
                this.set(target, picked);
            });
            let target = this.get(target);
            this.when(target, Compare::Unequal, ZERO, |this| {
                let aim = this.cell_of(target);
                this.cast_at(index, caster, (target, aim), with);
            });
        });
    }

    fn cast_at(&mut self, index: usize, caster: Value, (target, aim): (Value, Value), with: &[(usize, Value)]) {
        let ability = &self.rules.abilities[index];
        self.pass.involved.insert(Mention::Ability(index));
        self.write(Key::Aim(index), caster, aim);
        self.tally(Tally::CASTS, caster, ONE);
        self.log(Note::Cast, &[target]);
        for (pool, cost) in &ability.costs {
            let cost = self.number(cost, &[]);
            self.change_pool(caster, *pool, Some(Binary::Subtract), cost);
        }
        if let Some(cooldown) = &ability.cooldown {
            let cooldown = self.number(cooldown, &[]);
            self.set_cooldown(index, caster, cooldown);
        }
        if ability.uses.is_some() {
            self.add_to(Key::Casts(index), caster, 1.0);
        }
        self.reset_cast_variables(index, caster, with);
        self.raise(EngineHook::Cast as usize, &[caster, target]);
        self.run_if_any(&ability.cast, &[target]);
        self.queue_hits(index, caster, target);
    }

    fn reset_cast_variables(&mut self, ability: usize, caster: Value, with: &[(usize, Value)]) {
        for (variable, declared) in self.rules.abilities[ability].variables.iter().enumerate() {
            self.name(declared.ty, [declared.initial]);
            let value =
                with.iter().find(|(it, _)| *it == variable).map_or(declared.initial.into(), |(_, value)| *value);
            if !declared.per_target {
                self.write(Key::CastVariable { ability, variable }, caster, value);
                continue;
            }
            self.switch(caster, self.rows_of(caster).iter(), |this, caster| {
                for target in this.roster.everything.iter() {
                    this.write(Key::TargetVariable { ability, variable, caster }, target.into(), value);
                }
            });
        }
    }

    fn queue_hits(&mut self, index: usize, caster: Value, target: Value) {
        let (ability, units) = (&self.rules.abilities[index], [Argument::Unit(caster), Argument::Unit(target)]);
        let is_read = |local: usize| ability.hit.as_ref().is_some_and(|script| script.locals[local].is_read);
        let (is_logging, is_real_time) = (self.is_logging(), self.rules.game.real_time);
        let queue = |this: &mut Self, moment: Option<&f64>, task, arguments: &[Argument]| match moment {
            Some(moment) if is_real_time => this.queue_after((*moment).into(), task, arguments),
            _ => this.queue(Lane::Step, task, arguments),
        };
        let is_numbered = ability.hits.len() <= NUMBERED_HITS && self.roster.units.len() <= NUMBERED_UNITS;
        for (number, moment) in (1..).zip(&ability.hits) {
            let last = Argument::Id((is_read(2) && number == ability.hits.len()).into());
            let number = match (is_read(1), is_logging) {
                (true, _) if is_numbered && !self.plain => Argument::Id(number.into()),
                (false, false) => Argument::Id(ZERO),
                _ => Argument::Number(number.into()),
            };
            let logged = if is_logging { Argument::Number((*moment).into()) } else { Argument::Id(ZERO) };
            queue(self, Some(moment), Task::Hit(index), &[units[0], units[1], number, last, logged]);
        }
        queue(self, ability.hits.last(), Task::Finish(index), &units);
    }

    pub(super) fn land_hit(&mut self, ability: usize, values: &[Value]) {
        let &[caster, target, number, last, moment] = values else { unreachable!("`queue_hits` made this job") };
        self.block(|this, out| {
            this.need_caster(ability, caster, out);
            this.acting(Actor::casting(ability, caster), |this| {
                this.log(Note::Hit, &[target, number, moment]);
                this.run_if_any(&this.rules.abilities[ability].hit, &[target, number, last]);
            });
        });
    }

    pub(super) fn finish_cast(&mut self, ability: usize, caster: Value, target: Value) {
        self.block(|this, out| {
            this.need_caster(ability, caster, out);
            this.acting(Actor::casting(ability, caster), |this| {
                this.run_if_any(&this.rules.abilities[ability].finish, &[target]);
                this.raise(EngineHook::Finish as usize, &[caster, target]);
            });
        });
    }
}
