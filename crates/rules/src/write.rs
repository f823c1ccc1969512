//! Writes a scenario as TOML that reads back to the same fights.

use crate::patch::entries;
use crate::sheet::holder;
use crate::tree::{Node, Value as Toml};
use crate::{FORMAT, Holder, Kind, Rules, Scenario, Slot, Unit};
use liza_lang::{Text, Type, id_value};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};

/// More stats than these get a line each.
const STATS_IN_LINE: usize = 5;

/// Past this, not every whole number has a value of its own.
const LARGEST_WHOLE: f64 = (1_u64 << 53) as f64;

impl Scenario {
    /// `rules` is what the file calls its ruleset: see [`crate::Library::rules_seen_from`].
    pub fn to_toml(&self, rules: &str) -> String {
        let mut root = Table::new();
        put(&mut root, "format", Some(i64::from(FORMAT)));
        put(&mut root, "rules", Some(rules));
        put(&mut root, "mode", self.rules.mode_id());
        put(&mut root, "name", Some(words(&self.name)));
        put(&mut root, "description", self.description.as_ref().map(words));
        for (key, table) in [("options", self.changed_options()), ("set", self.changed_values())] {
            if !table.is_empty() {
                root.insert(key, Item::Table(table));
            }
        }
        for (kind, cards) in self.rules.own_cards.iter().flat_map(entries) {
            let card = |(id, card): (&str, &Node)| match as_written(card) {
                Value::InlineTable(card) => (id.to_string(), Item::Table(card.into_table())),
                other => (id.to_string(), Item::Value(other)),
            };
            let mut cards: Table = entries(cards).map(card).collect();
            cards.set_implicit(true);
            root.insert(kind, Item::Table(cards));
        }
        let sides = self.sides.iter().map(|side| {
            let mut table = Table::new();
            put(&mut table, "name", Some(&side.name));
            let units = side.units.iter().map(|it| unit(it, &self.rules));
            table.insert("unit", Item::ArrayOfTables(units.collect()));
            table
        });
        root.insert("side", Item::ArrayOfTables(sides.collect::<ArrayOfTables>()));
        DocumentMut::from(root).to_string()
    }

    fn changed_options(&self) -> Table {
        let options = self.rules.options.iter().zip(&self.options).filter(|(option, value)| option.default != **value);
        options.map(|(option, value)| (&option.about.id, typed(option.ty, *value, &self.rules))).collect()
    }

    fn changed_values(&self) -> Table {
        let rules = &*self.rules;
        let entries = self.tweaks.iter().filter_map(|(&(holder, index), value)| {
            let kind = match holder {
                Holder::Ability(_) => "ability",
                Holder::Status(status) if rules.statuses[status].is_equipment => "equipment",
                Holder::Status(_) => "status",
                Holder::Rule(_) => "rule",
            };
            let card = rules.card(holder);
            let path = format!("{kind}.{}.{}", card.about.id, card.values.get_index(index)?.0);
            let mut items = value.items.iter().map(|item| typed(value.shape.ty, *item, rules));
            Some((path, if value.shape.list { items.collect() } else { items.next()? }))
        });
        entries.collect()
    }
}

fn unit(unit: &Unit, rules: &Rules) -> Table {
    let (mut table, sheet) = (Table::new(), &unit.sheet);
    let tag = |tag: &usize| typed(Type::Tag, id_value(*tag), rules);
    put(&mut table, "id", Some(&unit.id));
    put(&mut table, "name", unit.name.as_ref().map(words));
    put(&mut table, "preset", unit.preset.map(|preset| &rules.presets[preset].about.id));
    put(&mut table, "bench", (unit.benched && unit.wave <= Some(1)).then_some(true));
    put(&mut table, "wave", unit.wave.map(|wave| wave as i64));
    put(&mut table, "at", unit.at.map(|at| Array::from_iter([at.x, at.y].map(i64::from))));
    put(&mut table, "abilities", sheet.abilities.as_ref().map(|it| slots(it, Kind::Ability, rules)));
    put(&mut table, "equip", sheet.equip.as_ref().map(|it| slots(it, Kind::Equipment, rules)));
    put(&mut table, "tags", sheet.tags.as_ref().map(|tags| tags.iter().map(tag).collect::<Array>()));
    put(&mut table, "policy", sheet.policy.map(|policy| &rules.policies[policy].about.id));
    let stats = sheet.stats.iter().map(|(stat, value)| {
        let setting = &rules.stats[*stat].setting;
        (&setting.about.id, typed(setting.ty, *value, rules))
    });
    match stats.len() {
        0 => {}
        1..=STATS_IN_LINE => put(&mut table, "stats", Some(stats.collect::<InlineTable>())),
        _ => drop(table.insert("stats", Item::Table(stats.collect()))),
    }
    table
}

fn slots(slots: &[Slot], kind: Kind, rules: &Rules) -> Array {
    let slot = |slot: &Slot| {
        let card = rules.card(holder(kind, slot.holds));
        let id = Value::from(&card.about.id);
        if slot.values.is_empty() {
            return id;
        }
        let values =
            slot.values.iter().map(|(name, it)| (name.as_str(), typed(card.values[name].shape.ty, *it, rules)));
        [("id", id)].into_iter().chain(values).collect()
    };
    let mut list: Array = slots.iter().map(slot).collect();
    if list.iter().any(Value::is_inline_table) {
        list.iter_mut().for_each(|slot| slot.decor_mut().set_prefix("\n  "));
        list.set_trailing("\n");
        list.set_trailing_comma(true);
    }
    list
}

fn typed(ty: Type, value: f64, rules: &Rules) -> Value {
    match ty {
        Type::Bool => (value != 0.0).into(),
        Type::Number => number(value),
        _ => rules.spell(ty, value).into(),
    }
}

fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < LARGEST_WHOLE { (value as i64).into() } else { value.into() }
}

pub(crate) fn as_written(node: &Node) -> Value {
    match &node.value {
        Toml::String(text, _) => text.into(),
        Toml::Number(value) => number(*value),
        Toml::Bool(truth) => (*truth).into(),
        Toml::List(items) => items.iter().map(as_written).collect(),
        Toml::Table(_) => entries(node).map(|(key, inner)| (key, as_written(inner))).collect(),
    }
}

fn words(text: &Text) -> Value {
    if text.en == text.es { (&text.en).into() } else { [("en", &text.en), ("es", &text.es)].into_iter().collect() }
}

fn put(table: &mut Table, key: &str, value: Option<impl Into<Value>>) {
    table.extend(value.map(|value| (key, value.into())));
}
