//! The ruleset's constants: named values, slots' values and tables.

use super::Linker;
use super::known::Known;
use super::op::{Action, Value, ZERO};
use super::script::Own;
use crate::program::Service;
use liza_lang::ir::{Expr, Mention, ValueRef};
use liza_lang::{Type, math};
use liza_rules::Holder;

impl<'a> Linker<'a> {
    /// Notes the abilities or statuses that these values of this type stand for.
    pub(super) fn name(&mut self, ty: Type, values: impl IntoIterator<Item = f64>) {
        if matches!(ty, Type::Ability | Type::Status) {
            for mention in values.into_iter().filter_map(|value| Mention::of(ty, value)) {
                self.learnt |= self.facts.named.insert(mention);
            }
        }
    }

    pub(super) fn name_starting_values(&mut self) {
        let rules = self.rules;
        for row in 0..self.roster.rows {
            for (stat, declared) in rules.stats.iter().enumerate() {
                self.name(declared.setting.ty, [self.roster.base_stat(row, stat)]);
            }
            self.facts.named.extend(self.roster.abilities(row).into_iter().map(Mention::Ability));
            self.facts.named.extend(self.roster.worn(row).map(|(status, _)| Mention::Status(status)));
        }
        rules.variables.iter().for_each(|variable| self.name(variable.ty, [variable.initial]));
    }

    /// Writes the body once for each ability or status that the value may be, other than `none`.
    pub(super) fn switch_id(&mut self, ty: Type, id: Value, mut case: impl FnMut(&mut Self, usize)) {
        let named = |mention: &Mention| match (ty, mention) {
            (Type::Ability, Mention::Ability(index)) | (Type::Status, Mention::Status(index)) => Some(index + 1),
            _ => None,
        };
        let ids: Vec<usize> = match self.known(id) {
            Known::Const(id) => vec![id as usize],
            Known::OneOf(ids) => ids.iter().collect(),
            _ => self.facts.named.iter().filter_map(named).collect(),
        };
        self.switch(id, ids.into_iter().filter(|id| *id > 0), |this, id| case(this, id - 1));
    }

    /// As [`Self::switch_id`], for a value that is 0 for `none`.
    pub(super) fn by_id(&mut self, ty: Type, id: Value, mut case: impl FnMut(&mut Self, usize) -> Value) -> Value {
        let result = self.var(ZERO);
        self.switch_id(ty, id, |this, index| {
            let value = case(this, index);
            this.set(result, value);
        });
        self.get(result)
    }

    pub(super) fn named_value(&mut self, value: &'a ValueRef, item: Option<&'a Expr>) -> Value {
        let of = if let ValueRef::Shared(of, _) = value { self.value(of) } else { ZERO };
        let item = item.map(|item| self.value(item));
        match (value, self.actor.own) {
            (ValueRef::Option(option), _) => Value::Const(self.scenario.options[*option]),
            (ValueRef::Rule(rule, index), _) => {
                self.pass.involved.insert(Mention::Rule(*rule));
                self.card_value(Holder::Rule(*rule), *index, ZERO, 0, item)
            }
            (ValueRef::Own(index), Own::Cast { ability, caster }) => {
                self.card_value(Holder::Ability(ability), *index, caster, 0, item)
            }
            (ValueRef::Own(index), Own::Status(borne)) => {
                self.card_value(Holder::Status(borne.what.status), *index, borne.bearer, borne.what.copy, item)
            }
            (ValueRef::Own(_), _) => unreachable!("the checker gives values only to abilities and statuses"),
            (ValueRef::Shared(expr, name), _) => self.by_id(expr.ty, of, |this, thing| {
                let holder = if expr.ty == Type::Ability { Holder::Ability(thing) } else { Holder::Status(thing) };
                let index = this.rules.card(holder).values.get_index_of(name);
                let copy = match this.actor.own {
                    Own::Slot { holder: checked, copy } if checked == holder => copy,
                    _ => 0,
                };
                index.map_or(ZERO, |index| this.card_value(holder, index, this.actor.source, copy, item))
            }),
        }
    }

    /// The slot in which `unit` holds that copy of the thing may give the value.
    fn card_value(&mut self, holder: Holder, index: usize, unit: Value, copy: usize, item: Option<Value>) -> Value {
        let value = self.scenario.value(holder, index);
        self.name(value.shape.ty, value.items.iter().copied());
        if let Some(item) = item {
            return self.item(&value.items, item);
        }
        let card = self.rules.card(holder);
        let name = card.values.get_index(index).map_or("", |(name, _)| name);
        let in_slot = move |this: &Self, row: usize| {
            let (slots, thing) = match holder {
                Holder::Ability(ability) => (this.roster.ability_slots(row), ability),
                Holder::Status(status) => (this.roster.equipment(row), status),
                Holder::Rule(_) => return value.items[0],
            };
            let slot = slots.iter().filter(|slot| slot.holds == thing).nth(copy);
            slot.and_then(|slot| slot.values.get(name)).copied().unwrap_or(value.items[0])
        };
        if value.shape.ty.can_be_none() {
            let values: Vec<f64> = self.rows_of(unit).iter().map(|row| in_slot(self, row)).collect();
            self.name(value.shape.ty, values);
        }
        self.by_row(unit, in_slot)
    }

    fn item(&mut self, list: &[f64], position: Value) -> Value {
        if let Some(item) = self.simplest(position).constant().and_then(|position| item_at(list, position)) {
            return Value::Const(item);
        }
        let lists = &mut self.pass.tables.lists;
        let list = *self.pass.lists.entry(list).or_insert_with(|| {
            lists.push(list.into());
            lists.len() - 1
        });
        self.ask(Service::Item { list }, &[position])
    }

    pub(super) fn look_up(&mut self, index: usize, keys: &'a [Expr]) -> Value {
        let (table, keys) = (&self.rules.tables[index], self.values(keys));
        self.pass.involved.insert(Mention::Table(index));
        let constants: Option<Vec<f64>> = keys.iter().map(|key| key.constant()).collect();
        if let Some(entry) = constants.filter(|_| !self.plain).and_then(|keys| table.get(keys)) {
            return Value::Const(entry);
        }
        if !self.facts.entries.contains_key(&index) {
            let entries = table.cells.iter().flatten().chain(&table.default).copied();
            self.name(self.rules.words.tables[index].gives, entries.clone());
            self.facts.entries.insert(index, Known::any_of(entries.map(Known::exactly)));
        }
        self.compute(Action::Call(Service::Lookup { table: index }), &keys, self.facts.entries[&index])
    }
}

/// Positions count from 1.
pub(crate) fn item_at(list: &[f64], position: f64) -> Option<f64> {
    list.get((math::floor(position) as usize).checked_sub(1)?).copied()
}
