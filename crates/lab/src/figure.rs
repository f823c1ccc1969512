//! The keys and values of the rules, in a player's words.

use crate::replay::Value;
use liza_lang::{Language, Text, Type, id_index, text};
use liza_rules::Rules;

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

pub(crate) fn named(ty: Type, value: f64, rules: &Rules, language: Language) -> Value {
    let about = match (ty, id_index(value)) {
        (Type::Enum(ty), Some(member)) => &rules.enums[ty][member],
        (Type::Status, Some(status)) => &rules.statuses[status].card.about,
        (Type::Ability, Some(ability)) => &rules.abilities[ability].card.about,
        (Type::Bool, _) => return Value::Bool(value != 0.0),
        (Type::Number, _) if value.is_finite() => return Value::Number(value + 0.0),
        _ => return Value::Name(rules.spell(ty, value)),
    };
    Value::Name(about.name.get(language).into())
}

/// What a key or a named value is called. A value borrows the name of the stat with its id.
pub fn label(id: &str, rules: &Rules, language: Language) -> String {
    let stat = || {
        rules.stats.iter().map(|stat| stat.about()).find(|it| it.id == id && it.name.en != id).map(|it| it.name.clone())
    };
    let label = key_label(id).or_else(stat).or_else(|| common_label(id));
    label.map_or_else(|| id.replace('_', " "), |label| label.get(language).into())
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

/// Further words that rulesets often use. A stat of the same id names these better.
fn common_label(id: &str) -> Option<Text> {
    Some(match id {
        "accuracy" => text!("accuracy", "precisión"),
        "atk_share" => text!("atk share", "parte del ataque"),
        "bonus" => text!("bonus", "bonificación"),
        "category" => text!("category", "categoría"),
        "class" => text!("class", "clase"),
        "crit_chance" => text!("crit chance", "probabilidad de crítico"),
        "def_share" => text!("def share", "parte de la defensa"),
        "effect" => text!("effect", "efecto"),
        "effect_chance" => text!("effect chance", "probabilidad del efecto"),
        "element" => text!("element", "elemento"),
        "falloff" => text!("falloff", "atenuación"),
        "flat" => text!("flat", "parte fija"),
        "hp_share" => text!("hp share", "parte de la vida"),
        "most" => text!("most", "máximo"),
        "passive" => text!("passive", "pasiva"),
        "recovery" => text!("recovery", "recuperación"),
        "share" => text!("share", "proporción"),
        "step" => text!("step", "paso"),
        "threshold" => text!("threshold", "umbral"),
        "turns" => text!("turns", "turnos"),
        "type" => text!("type", "tipo"),
        "use_limit" => text!("use limit", "límite de usos"),
        _ => return None,
    })
}
