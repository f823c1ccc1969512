//! The start of a fight.

use super::clocks::Timed;
use super::jobs::Task;
use super::memory::{Key, StatusCopy};
use super::op::{FOREVER, ONE, Value, ZERO};
use super::script::{Actor, Borne, Own};
use super::{Extent, Linker, Stage};
use crate::program::{Cause, Lane, Ranking, Service};
use liza_lang::math::Binary;
use liza_lang::{Diagnostic, EngineHook, text};
use liza_rules::{Holder, Requirement};

impl<'a> Linker<'a> {
    pub(super) fn set_up(&mut self) {
        (self.rehearsing, self.stage) = (!self.plain, Stage::Dressing);
        if self.rules.game.ties_by_lot {
            let stream = self.stream("lot");
            self.call(Service::DrawLots { stream }, &[]);
        }
        let rows: Vec<usize> = self.roster.units.iter().collect();
        let everyone = [&[self.roster.field], &rows[..]].concat();
        rows.iter().for_each(|row| self.dress(*row));
        self.check_requirements();
        if self.extent == Extent::Requirements {
            return;
        }
        let (summons, rows): (Vec<usize>, Vec<usize>) = rows.iter().partition(|row| self.roster.is_summon(**row));
        summons.iter().for_each(|row| self.undress(*row));
        self.log_starting_cells();

        self.stage = Stage::SettingUp;
        for (clock, _) in self.meters() {
            for unit in everyone.iter().copied().map(Value::from) {
                self.if_keeps(unit, clock, |this| this.start_timer(Timed::Meter(clock), unit, ONE));
            }
        }
        rows.iter().for_each(|row| self.fill_pools(*row));
        rows.iter().for_each(|row| self.put_on_equipment(*row));
        self.run_if_any(&self.rules.game.setup, &[]);

        self.stage = Stage::Running;
        rows.iter().for_each(|row| self.start_first_cooldowns(*row));
        everyone.iter().for_each(|row| self.pace_meters((*row).into(), |_| true));
        self.queue(Lane::Step, Task::Start, &[]);
        self.queue(Lane::Step, Task::Begin, &[]);
    }

    pub(super) fn worn(&self, row: usize) -> Vec<Borne> {
        let borne = |(status, copy)| Borne { what: StatusCopy { status, copy }, bearer: row.into(), last_stacks: None };
        self.roster.worn(row).map(borne).collect()
    }

    pub(super) fn dress(&mut self, row: usize) {
        for borne in self.worn(row) {
            self.may_bear(borne.what, borne.bearer);
            self.write(Key::Stacks(borne.what), borne.bearer, ONE);
            self.write(Key::Left(borne.what), borne.bearer, FOREVER);
            self.start_afresh(borne, &[]);
        }
        self.restat(row.into(), (0..self.rules.stats.len()).collect());
    }

    fn check_requirements(&mut self) {
        let rules = self.rules;
        for requirement in rules.requirements.iter().filter(|it| !it.per_unit) {
            let message = text!(
                "this fight is not allowed: {why}",
                "este combate no está permitido: {why}",
                why = requirement.reason
            );
            self.require(requirement, self.roster.field, None, Diagnostic::nowhere(message));
        }
        for row in self.roster.units.iter() {
            let Some(unit) = self.roster.unit(row) else { continue };
            let id = &unit.id;
            for requirement in rules.requirements.iter().filter(|it| it.per_unit) {
                let message =
                    text!("`{id}` is not allowed: {why}", "`{id}` no está permitido: {why}", why = requirement.reason);
                self.require(requirement, row, None, Diagnostic { span: unit.span, ..Diagnostic::nowhere(message) });
            }
            let abilities = self.roster.ability_slots(row).iter().map(|slot| (slot, Holder::Ability(slot.holds)));
            let equipment = self.roster.equipment(row).iter().map(|slot| (slot, Holder::Status(slot.holds)));
            let held: Vec<_> = abilities.chain(equipment).collect();
            for (at, &(slot, holder)) in held.iter().enumerate() {
                let (card, copy) = (rules.card(holder), held[..at].iter().filter(|it| it.1 == holder).count());
                let item = (Value::id(Some(slot.holds)), Own::Slot { holder, copy });
                for requirement in card.slot.iter().flat_map(|group| &rules.slots[*group].legal) {
                    let message = text!(
                        "`{id}` cannot have {item}: {why}",
                        "`{id}` no puede llevar {item}: {why}",
                        item = card.about.name,
                        why = requirement.reason
                    );
                    let refusal = Diagnostic { span: slot.span, ..Diagnostic::nowhere(message) };
                    self.require(requirement, row, Some(item), refusal);
                }
            }
        }
    }

    fn require(&mut self, requirement: &'a Requirement, row: usize, item: Option<(Value, Own)>, refusal: Diagnostic) {
        let (item, own) = item.unzip();
        let actor = Actor { own: own.unwrap_or(Own::Nothing), ..Actor::unit(row.into()) };
        self.block(|this, holds| {
            this.block(|this, fails| {
                let locals = this.parameters(&requirement.holds, item.as_slice());
                this.acting(actor, |this| this.need_script(&requirement.holds, locals, fails));
                this.jump(holds);
            });
            if !this.is_unreachable() {
                this.pass.tables.refusals.push(refusal);
                this.fail(Cause::Refused(this.pass.tables.refusals.len() as u32 - 1));
            }
        });
    }

    pub(super) fn fill_pools(&mut self, row: usize) {
        let unit = Value::from(row);
        for (index, pool) in self.rules.pools.iter().enumerate() {
            self.acting(Actor::unit(unit), |this| {
                let max = this.read(Key::Stat(pool.max), unit);
                let level = pool.start.as_ref().map_or(max, |script| {
                    let start = this.number(script, &[unit]);
                    let start = this.binary(Binary::Max, start, ZERO);
                    this.binary(Binary::Min, start, max)
                });
                this.resize_pool(unit, index, level, max);
            });
        }
    }

    pub(super) fn put_on_equipment(&mut self, row: usize) {
        for Borne { what, bearer, .. } in self.worn(row) {
            self.if_borne(what, bearer, |this, borne| {
                this.start_duration(borne, ZERO, None);
                this.start_ticks(borne);
                if let Some(script) = &this.rules.statuses[what.status].applied {
                    this.as_status(borne, |this| this.run_once(script));
                }
            });
        }
    }

    pub(super) fn start_first_cooldowns(&mut self, row: usize) {
        for ability in self.roster.abilities(row) {
            if let Some(script) = &self.rules.abilities[ability].first_cooldown {
                let left = self.acting(Actor::casting(ability, row.into()), |this| this.number(script, &[]));
                self.set_cooldown(ability, row.into(), left);
            }
        }
    }

    pub(super) fn raise_start(&mut self) {
        let hook = EngineHook::Start as usize;
        if self.listeners(hook).is_empty() {
            return;
        }
        self.raise(hook, &[self.roster.field.into()]);
        self.with_pile(Ranking::Lowest, Some(self.roster.units), |this, pile| {
            this.each_row(this.roster.units, true, &mut |this, unit| {
                this.block(|this, next| {
                    this.need_active(unit, next);
                    let lot = this.read(Key::Lot, unit);
                    this.offer(pile, unit, &[lot]);
                });
            });
            this.take_each(pile, None, &mut |this, unit| {
                _ = this.acting(Actor::unit(unit), |this| this.raise(hook, &[unit]))
            });
        });
    }
}
