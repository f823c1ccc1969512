//! Raises hooks: `before` triggers are inlined, and `on` triggers queued.

use super::Linker;
use super::jobs::{Argument, Task};
use super::known::Set;
use super::memory::{Key, StatusCopy};
use super::op::{Label, ONE, Value, ZERO};
use super::script::{Borne, Inlined, Local};
use crate::program::{Lane, Note, Service, TriggerId};
use liza_lang::EngineHook;
use liza_lang::ir::{Expr, ExprKind, Place};
use liza_lang::math::Compare;
use liza_rules::{Hears, Tally, Trigger};

#[derive(Clone, Copy)]
pub(super) struct Listener<'a> {
    what: StatusCopy,
    index: usize,
    trigger: &'a Trigger,
    bearers: Set,
}

impl<'a> Linker<'a> {
    pub(super) fn raise_from_script(&mut self, hook: usize, arguments: &'a [Expr]) {
        let values = self.values(arguments);
        if self.is_unreachable() {
            return;
        }
        let changed = self.raise(hook, &values);
        for ((argument, before), after) in arguments.iter().zip(values).zip(changed) {
            if let ExprKind::Read(Place::Local(local)) = argument.kind
                && let Local::Var(var) = self.frame().locals[local]
            {
                self.set(var, after);
                if self.is_logging() {
                    self.when(after, Compare::Unequal, before, |this| this.log_factor(local, after));
                }
            }
        }
    }

    pub(super) fn listeners(&self, hook: usize) -> Vec<Listener<'a>> {
        let rules = self.rules;
        let of_copy = |(what, bearers): (StatusCopy, Set)| {
            let triggers = rules.statuses[what.status].triggers.iter().enumerate();
            let hearing = triggers.filter(move |(_, trigger)| trigger.hook == hook);
            hearing.map(move |(index, trigger)| Listener { what, index, trigger, bearers })
        };
        self.borne_copies(|_, status| rules.statuses[status].triggers.iter().any(|it| it.hook == hook))
            .into_iter()
            .flat_map(of_copy)
            .collect()
    }

    /// `values` begins with the unit that it happens to. Gives them back as `before` triggers left them.
    pub(super) fn raise(&mut self, hook: usize, values: &[Value]) -> Vec<Value> {
        let (before, on): (Vec<_>, Vec<_>) = self.listeners(hook).into_iter().partition(|it| it.trigger.before);
        let is_changed = |at: usize| before.iter().any(|it| it.trigger.script.locals[at].is_assigned);
        let event = values.iter().copied().chain([self.actor.source, Value::id(self.actor.ability)]).enumerate();
        let local = |(at, value)| if is_changed(at) { Local::Var(self.var(value)) } else { Local::Value(value) };
        let event: Vec<Local> = event.map(local).collect();
        for listener in before {
            self.each_firing(listener, &event, &mut |this, borne| this.fire(borne, listener.index, event.clone()));
        }
        let settled: Vec<Value> = event.iter().map(|local| self.local_value(*local)).collect();
        let event: Vec<Local> = settled.iter().copied().map(Local::Value).collect();
        for listener in on {
            let Listener { what, index, trigger, .. } = listener;
            let argument = |(at, (value, local)): (usize, (&Value, &liza_lang::ir::Local))| {
                let is_needed = local.is_read || (at == 0 && hook == EngineHook::Death as usize);
                if is_needed { Argument::of(local.ty, *value) } else { Argument::Id(ZERO) }
            };
            let arguments: Vec<_> = settled.iter().zip(&trigger.script.locals).enumerate().map(argument).collect();
            self.each_firing(listener, &event, &mut |this, borne| {
                let arguments = [&[Argument::Unit(borne.bearer)], &arguments[..]].concat();
                this.queue(Lane::Reaction, Task::Trigger(what, index), &arguments);
            });
        }
        settled[..values.len()].into()
    }

    /// Writes the body for each bearer on whom the trigger fires.
    fn each_firing(&mut self, listener: Listener<'a>, event: &[Local], body: &mut dyn FnMut(&mut Self, Borne)) {
        let Listener { what, index, trigger, bearers } = listener;
        if trigger.before && self.bearers_inside(what.status, index).next().is_some() {
            return;
        }
        let unit = self.local_value(event[0]);
        let is_on_ground = self.is_on_ground(what.status);
        let mut answer = |this: &mut Self, borne: Borne| {
            this.block(|this, silent| {
                this.need_awake(trigger, if is_on_ground { unit } else { borne.bearer }, unit, silent);
                let place = this.place_of(borne);
                this.need_fresh_chain(listener, place, silent);
                this.as_status(borne, |this| this.need_conditions(listener, borne.bearer, event, silent));
                body(this, borne);
            });
        };
        if is_on_ground {
            let cell = self.cell_of(unit);
            return self.each_patch_on(what, cell, &mut answer);
        }
        let mut hear = |this: &mut Self, bearer: Value| this.if_borne(what, bearer, &mut answer);
        let compare = match trigger.hears {
            Hears::Bearer => return hear(self, unit),
            Hears::Anyone => return self.each_row(bearers, !trigger.before, &mut hear),
            Hears::Allies => Compare::Equal,
            Hears::Enemies => Compare::Unequal,
        };
        let side = self.side(unit);
        self.when(side, Compare::Unequal, ZERO, |this| {
            let bearers = bearers.filter(|row| {
                this.known(side).compare(compare, this.known(this.roster.side(row).into())) != Some(false)
            });
            this.each_row(bearers, !trigger.before, &mut |this, bearer| {
                let own = this.side(bearer);
                this.when(own, compare, side, |this| hear(this, bearer));
            });
        });
    }

    /// The bearers on whom the code being written is inside this trigger.
    fn bearers_inside(&self, of: usize, trigger: usize) -> impl Iterator<Item = Value> {
        self.inlined.iter().filter_map(move |inlined| match *inlined {
            Inlined::Trigger { status, index, bearer } if (status, index) == (of, trigger) => Some(bearer),
            _ => None,
        })
    }

    fn need_awake(&mut self, trigger: &Trigger, bearer: Value, unit: Value, otherwise: Label) {
        self.block(|this, awake| {
            if trigger.posthumous || (trigger.hook == EngineHook::Death as usize && trigger.hears == Hears::Bearer) {
                return;
            }
            if trigger.hook == EngineHook::Death as usize {
                this.need(unit, Compare::Unequal, bearer, awake);
            }
            this.need_active(bearer, otherwise);
        });
    }

    fn need_fresh_chain(&mut self, Listener { what, index, trigger, .. }: Listener, bearer: Value, otherwise: Label) {
        if trigger.chains {
            return;
        }
        for inside in self.bearers_inside(what.status, index).collect::<Vec<_>>() {
            self.need(bearer, Compare::Unequal, inside, otherwise);
        }
        // Nothing has been queued yet while the setup runs.
        if self.facts.spawning.contains(&(what.status, index)) && self.stage == super::Stage::Running {
            let id = TriggerId { status: what.status as u32, index: index as u32 };
            let is_inside = self.ask(Service::InChain(id), &[bearer]);
            self.need(is_inside, Compare::Equal, false, otherwise);
        }
    }

    fn need_conditions(&mut self, listener: Listener<'a>, bearer: Value, event: &[Local], otherwise: Label) {
        let Listener { what, index, trigger, .. } = listener;
        let number = |this: &mut Self, script| {
            let values: Vec<Value> = event.iter().map(|local| this.local_value(*local)).collect();
            this.number(script, &values)
        };
        if let Some(filter) = &trigger.filter {
            self.need_script(filter, event.into(), otherwise);
        }
        if let Some(every) = &trigger.every {
            let (every, heard) = (number(self, every), self.add_to(Key::Heard(what, index), bearer, 1.0));
            self.need(heard, Compare::AtLeast, every, otherwise);
            self.write(Key::Heard(what, index), bearer, ZERO);
        }
        if let Some(limit) = &trigger.limit {
            let (limit, fired) = (number(self, limit), self.read(Key::Fired(what, index), bearer));
            self.need(fired, Compare::Less, limit, otherwise);
            self.add_to(Key::Fired(what, index), bearer, 1.0);
        }
    }

    /// The job of an `on` trigger.
    pub(super) fn react(&mut self, borne: Borne, index: usize, values: &[Value]) {
        let trigger = &self.rules.statuses[borne.what.status].triggers[index];
        self.block(|this, out| {
            let bearer = this.bearer_of(borne);
            this.need_awake(trigger, bearer, values[0], out);
            let event = this.parameters(&trigger.script, values);
            this.fire(borne, index, event);
        });
    }

    fn fire(&mut self, borne: Borne, index: usize, event: Vec<Local>) {
        if self.is_unreachable() {
            return;
        }
        let (status, place, bearer) = (borne.what.status, self.place_of(borne), self.bearer_of(borne));
        let (declared, nests) = (&self.rules.statuses[status], &mut self.pass.tables.nests);
        let trigger = &declared.triggers[index];
        nests.push((TriggerId { status: status as u32, index: index as u32 }, self.site.nest));
        let outer = self.site.nest.replace(nests.len() as u32 - 1);
        self.inlined.push(Inlined::Trigger { status, index, bearer: place });
        self.as_status(borne, |this| {
            this.tally(Tally::TRIGGERS, bearer, ONE);
            if !declared.quiet {
                this.log(Note::Trigger { hook: trigger.hook }, &[bearer]);
            }
            this.run_part(&trigger.script, None, event, &trigger.script.body);
        });
        self.inlined.pop();
        self.site.nest = outer;
    }
}
