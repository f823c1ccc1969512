//! A unit's sheet, as a preset or a scenario writes it: stats, loadout and policy.

use crate::load::{MAX_SLOTS, checked_setting, typed_item};
use crate::tree::Node;
use crate::{Holder, Kind, Loaded, Rules, Setting};
use liza_lang::{Diagnostic, Names, Span, Type, id_value, text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What is left out comes from the preset, and then from the ruleset.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sheet {
    pub stats: BTreeMap<usize, f64>,
    pub abilities: Option<Vec<Slot>>,
    pub equip: Option<Vec<Slot>>,
    pub tags: Option<Vec<usize>>,
    pub policy: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slot {
    /// The ability or status that it holds.
    pub holds: usize,
    /// The slot's own values, such as a rank.
    pub values: Names<f64>,
    pub span: Option<Span>,
}

impl Sheet {
    pub(crate) const KEYS: [&str; 5] = ["stats", "abilities", "equip", "tags", "policy"];

    pub(crate) fn read(node: &Node, rules: &Rules) -> Loaded<Self> {
        let mut sheet = Self::default();
        for (name, value) in node.entries("stats")? {
            let stat = settable_stat(name, Some(value.key), rules)?;
            if sheet.stats.insert(stat, stat_value(stat, value, rules)?).is_some() {
                return Err(Diagnostic::at(
                    value.key,
                    text!("this stat is given twice", "este atributo está repetido"),
                ));
            }
        }
        let slots =
            |key, kind| node.read(key, |list| list.items().iter().map(|item| Slot::read(item, kind, rules)).collect());
        let tags = |list: &Node| {
            list.items().iter().map(|tag| Ok(typed_item(tag, Type::Tag, &rules.words)? as usize - 1)).collect()
        };
        sheet.abilities = slots("abilities", Kind::Ability)?;
        sheet.equip = slots("equip", Kind::Equipment)?;
        sheet.tags = node.read("tags", tags)?;
        sheet.policy = node.read("policy", |policy| rules.find(Kind::Policy, policy.string()?, Some(policy.span)))?;
        Ok(sheet)
    }
}

impl Slot {
    /// An id, or a table with `id` and the slot's own values.
    pub(crate) fn read(node: &Node, kind: Kind, rules: &Rules) -> Loaded<Self> {
        let id = if node.is_table() { node.need("id")? } else { node };
        let mut slot =
            Self { holds: rules.find(kind, id.string()?, Some(id.span))?, values: Names::new(), span: Some(node.span) };
        for (name, value) in node.table().into_iter().flatten().filter(|(name, _)| *name != "id") {
            slot.set(name, value, kind, rules)?;
        }
        Ok(slot)
    }

    pub(crate) fn set(&mut self, name: &str, value: &Node, kind: Kind, rules: &Rules) -> Loaded<()> {
        let card = rules.card(holder(kind, self.holds));
        let allowed = card.slot.iter().flat_map(|group| &rules.slots[*group].values).map(String::as_str);
        let Some(default) = card.values.get(name).filter(|_| allowed.clone().any(|it| it == name)) else {
            return Err(Diagnostic::unknown(value.key, &text!("slot value", "el valor de hueco"), name, allowed));
        };
        self.values.insert(name.into(), item(value, default.shape.ty, rules)?);
        Ok(())
    }
}

pub(crate) fn holder(kind: Kind, index: usize) -> Holder {
    if kind == Kind::Ability { Holder::Ability(index) } else { Holder::Status(index) }
}

pub(crate) fn settable_stat(name: &str, span: Option<Span>, rules: &Rules) -> Loaded<usize> {
    let stat = rules.find(Kind::Stat, name, span)?;
    if rules.stats[stat].formula.is_none() {
        return Ok(stat);
    }
    let message = text!(
        "`{name}` is worked out from other stats; set those",
        "`{name}` se calcula a partir de otros atributos; cambia esos"
    );
    Err(Diagnostic { span, ..Diagnostic::nowhere(message) })
}

pub(crate) fn stat_value(stat: usize, node: &Node, rules: &Rules) -> Loaded<f64> {
    let setting = &rules.stats[stat].setting;
    crate::grouping::check_written(setting, node, &rules.sources)?;
    setting_value(setting, node, rules)
}

pub(crate) fn setting_value(setting: &Setting, node: &Node, rules: &Rules) -> Loaded<f64> {
    checked_setting(setting, item(node, setting.ty, rules)?, Some(node.span))
}

/// A value as a player writes it, so an enum's member goes by any of its names.
pub(crate) fn item(node: &Node, ty: Type, rules: &Rules) -> Loaded<f64> {
    let Type::Enum(index) = ty else { return typed_item(node, ty, &rules.words) };
    rules.find_member(index, node.string()?, node.span).map(id_value)
}

/// Refuses a loadout that does not fit the slots. The ruleset's own conditions are checked by the engine.
pub(crate) fn check_slots(unit: &str, slots: &[Slot], kind: Kind, rules: &Rules) -> Loaded<()> {
    let has_groups = rules.slots.iter().any(|group| group.holds_abilities == (kind == Kind::Ability));
    for (position, slot) in slots.iter().enumerate() {
        let card = rules.card(holder(kind, slot.holds));
        let (name, earlier) = (&card.about.name, &slots[..position]);
        let in_group = earlier.iter().filter(|other| rules.card(holder(kind, other.holds)).slot == card.slot).count();
        let is_repeat =
            earlier.iter().any(|other| other.holds == slot.holds) || rules.game.abilities.contains(&slot.holds);
        let message = match card.slot.map(|group| &rules.slots[group]) {
            Some(group) if in_group >= group.count => {
                let (count, group) = (group.count, &group.about.name);
                text!(
                    "`{unit}` has no slot left for {name}: the limit is {count} ({group})",
                    "`{unit}` no tiene hueco para {name}: el límite es {count} ({group})",
                    name = name,
                    group = group
                )
            }
            None if has_groups => {
                text!("{name} cannot be put in a slot", "{name} no se puede poner en un hueco", name = name)
            }
            _ if position == MAX_SLOTS => text!(
                "`{unit}` is past the limit of {MAX_SLOTS} slots",
                "`{unit}` supera el límite de {MAX_SLOTS} huecos"
            ),
            _ if is_repeat && kind == Kind::Ability => {
                text!("`{unit}` already has {name}", "`{unit}` ya tiene {name}", name = name)
            }
            _ => continue,
        };
        return Err(Diagnostic { span: slot.span, ..Diagnostic::nowhere(message) });
    }
    Ok(())
}
