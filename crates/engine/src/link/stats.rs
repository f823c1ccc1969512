//! Works stats out from their bases and from the statuses that modify them.

use super::memory::Key;
use super::op::{ONE, Value, ZERO};
use super::script::Actor;
use super::{Linker, Stage};
use liza_lang::ir::{Mention, Script};
use liza_lang::math::{Binary, Compare};
use liza_rules::Layer;
use std::collections::BTreeSet;

fn reads_any(script: &Script, stats: &BTreeSet<usize>) -> bool {
    stats.iter().any(|stat| script.uses.mentions.contains(&Mention::Stat(*stat)))
}

impl<'a> Linker<'a> {
    /// After the status, its stacks or its variables have changed.
    pub(super) fn restat_for(&mut self, status: usize, bearer: Value) {
        self.restat(bearer, self.rules.statuses[status].modifiers.iter().map(|modifier| modifier.stat).collect());
    }

    /// After a variable of the status has changed.
    pub(super) fn restat_for_variable(&mut self, status: usize, bearer: Value) {
        let modifiers = self.rules.statuses[status].modifiers.iter();
        self.restat(bearer, modifiers.filter(|it| it.amount.uses.reads_own_variable).map(|it| it.stat).collect());
    }

    /// Works out these stats again, and all that follows from them.
    pub(super) fn restat(&mut self, unit: Value, mut stale: BTreeSet<usize>) {
        if stale.is_empty() || self.is_unreachable() {
            return;
        }
        let (rules, rows) = (self.rules, self.rows_of(unit));
        let mut statuses = self.borne_copies(|this, status| !this.rules.statuses[status].modifiers.is_empty());
        statuses.retain(|(_, bearers)| !(*bearers & rows).is_empty());
        for &stat in &rules.stat_order {
            let declared = &rules.stats[stat];
            let modifiers = statuses.iter().flat_map(|(what, _)| &rules.statuses[what.status].modifiers);
            let modifiers = modifiers.filter(|it| it.stat == stat).map(|it| &it.amount);
            let mut scripts = modifiers.chain(&declared.formula).chain(&declared.finish);
            if stale.contains(&stat) || scripts.any(|script| reads_any(script, &stale)) {
                stale.insert(stat);
                let mark = self.draft.mark();
                let value = self.acting(Actor::unit(unit), |this| this.work_out(unit, stat));
                self.forget_variables(mark);
                self.store_stat(unit, stat, value);
            }
        }
        self.pace_meters(unit, |meter| meter.runs_while.iter().chain([&meter.every]).any(|it| reads_any(it, &stale)));
    }

    fn work_out(&mut self, unit: Value, stat: usize) -> Value {
        let (rules, declared) = (self.rules, &self.rules.stats[stat]);
        let base = self.by_row(unit, |this, row| this.roster.base_stat(row, stat));
        let base = self.unless_field(unit, &declared.formula, &[unit], base);
        let (sum, percent, product) = (self.var(base), self.var(ONE), self.var(ONE));
        let modifiers = |status: usize| rules.statuses[status].modifiers.iter().filter(move |it| it.stat == stat);
        for (what, _) in self.borne_copies(|_, status| modifiers(status).next().is_some()) {
            self.if_borne(what, unit, |this, borne| {
                for modifier in modifiers(what.status) {
                    let amount = this.as_status(borne, |this| this.quietly(|this| this.run(&modifier.amount, &[])));
                    match modifier.layer {
                        Layer::Add => this.update(sum, Binary::Add, amount),
                        Layer::Percent => this.update(percent, Binary::Add, amount),
                        Layer::Multiply => this.update(product, Binary::Multiply, amount),
                    }
                }
            });
        }
        let (sum, percent, product) = (self.get(sum), self.get(percent), self.get(product));
        let scaled = self.binary(Binary::Multiply, sum, percent);
        let value = self.binary(Binary::Multiply, scaled, product);
        let value = self.unless_field(unit, &declared.finish, &[unit, value], value);
        self.at(declared.about().span, |this| this.finite(value))
    }

    /// Formulas are written for units, and could fault on the field's defaults.
    fn unless_field(&mut self, unit: Value, script: &'a Option<Script>, arguments: &[Value], usual: Value) -> Value {
        let Some(script) = script else { return usual };
        let result = self.unset_var();
        self.block(|this, done| {
            this.when(unit, Compare::Unequal, this.roster.field, |this| {
                let value = this.quietly(|this| this.run(script, arguments));
                this.set(result, value);
                this.jump(done);
            });
            this.set(result, usual);
        });
        self.get(result)
    }

    fn store_stat(&mut self, unit: Value, stat: usize, value: Value) {
        let Some(pool) = self.rules.pools.iter().position(|pool| pool.max == stat) else {
            return self.write(Key::Stat(stat), unit, value);
        };
        let (before, max) = (self.read(Key::Stat(stat), unit), self.binary(Binary::Max, value, ZERO));
        self.write(Key::Stat(stat), unit, max);
        if self.stage == Stage::Dressing {
            return;
        }
        self.when(max, Compare::Unequal, before, |this| {
            let level = this.read(Key::Pool(pool), unit);
            let kept = this.binary(Binary::Min, level, max);
            let after = this.var(kept);
            if this.stage == Stage::SettingUp && this.rules.pools[pool].start.is_none() {
                this.when(level, Compare::Equal, before, |this| this.set(after, max));
            }
            let after = this.get(after);
            this.resize_pool(unit, pool, after, max);
        });
    }
}
