//! The keys and values of the rules, in a player's words.

use crate::replay::Value;
use liza_lang::{Language, Text, Type, id_index, text};
use liza_rules::{About, Rules};

/// A value to show a person.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// One, unless it is a list. Ids have become names.
    pub items: Vec<Value>,
    pub percent: bool,
}

impl Figure {
    pub(crate) fn new(ty: Type, items: &[f64], percent: bool, rules: &Rules, language: Language) -> Self {
        Self { items: items.iter().map(|item| named(ty, *item, rules, language)).collect(), percent }
    }
}

/// The thing that a value is the id of.
pub(crate) fn about(ty: Type, value: f64, rules: &Rules) -> Option<&About> {
    match (ty, id_index(value)?) {
        (Type::Enum(ty), member) => rules.enums[ty].get(member),
        (Type::Status, status) => Some(&rules.statuses.get(status)?.card.about),
        (Type::Ability, ability) => Some(&rules.abilities.get(ability)?.card.about),
        _ => None,
    }
}

pub(crate) fn named(ty: Type, value: f64, rules: &Rules, language: Language) -> Value {
    match (ty, id_index(value), about(ty, value, rules)) {
        (_, _, Some(about)) => Value::Name(about.name.get(language).into()),
        (Type::Tag, Some(tag), _) => Value::Name(rules.tag_name(tag).get(language).into()),
        (Type::Bool, ..) => Value::Bool(value != 0.0),
        (Type::Number, ..) if value.is_finite() => Value::Number(value + 0.0),
        _ => Value::Name(rules.spell(ty, value)),
    }
}

/// What a key or a named value is called.
pub fn label(id: &str, rules: &Rules, language: Language) -> String {
    name_of(id, rules).map_or_else(|| id.replace('_', " "), |name| name.get(language).into())
}

/// The glossary's word comes first, then the format's own, and then the name of a stat with the same id.
pub(crate) fn name_of(id: &str, rules: &Rules) -> Option<Text> {
    let own = rules.glossary.get(id).map(|word| word.name.clone());
    own.or_else(|| key_label(id)).or_else(|| Some(rules.word(id)?.name))
}

fn key_label(key: &str) -> Option<Text> {
    Some(match key {
        "stats" => text!("stats", "atributos"),
        "abilities" => text!("abilities", "habilidades"),
        "equip" => text!("equipment", "equipo"),
        "policy" => text!("policy", "táctica"),
        "hits" => text!("timing of hits", "ritmo de los golpes"),
        "rows" => text!("entries", "entradas"),
        "target" | "prefer" => text!("choice of target", "elección de objetivo"),
        "area" => text!("area", "área"),
        "range" => text!("range", "alcance"),
        "cost" => text!("cost", "coste"),
        "move" => text!("movement", "movimiento"),
        "cooldown" => text!("cooldown", "recarga"),
        "first_cooldown" => text!("first cooldown", "primera recarga"),
        "uses" => text!("uses", "usos"),
        "duration" => text!("duration", "duración"),
        "period" => text!("period", "periodo"),
        "max_stacks" => text!("most stacks", "máximo de cargas"),
        "copies" => text!("most copies", "máximo de copias"),
        "stacking" => text!("stacking", "acumulación"),
        "add" | "percent" | "multiply" => text!("effect on stats", "efecto en los atributos"),
        "formula" => text!("formula", "fórmula"),
        "limit" => text!("limit", "límite"),
        // Not keys, but what most rulesets call their values.
        "amount" => text!("amount", "cantidad"),
        "chance" => text!("chance", "probabilidad"),
        "damage" => text!("damage", "daño"),
        "power" => text!("power", "potencia"),
        "radius" => text!("radius", "radio"),
        "seconds" => text!("seconds", "segundos"),
        "targets" => text!("targets", "objetivos"),
        _ => return None,
    })
}
