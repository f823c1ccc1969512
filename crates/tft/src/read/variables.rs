//! A thing's named numbers. A description often names a total that the game works out, such as `@ModifiedDamage@`,
//! and the variables behind it must be told by their names and sizes.

use crate::data::{Ability, Figures};
use crate::effect::Number;
use heck::ToSnakeCase;

/// Words that say nothing about which variable is meant.
const FILLER: [&str; 12] =
    ["modified", "total", "tooltip", "calc", "final", "scaled", "base", "value", "amount", "of", "per", "spell"];

pub struct Variables(Vec<Variable>);

struct Variable {
    name: String,
    /// In snake case, between underscores.
    words: String,
    values: Vec<f64>,
}

/// What a variable is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Damage,
    AdRatio,
    HpShare,
    Shield,
    Heal,
    Seconds,
    Count,
    /// A stat, by the words that its variables use.
    Stat(&'static [&'static str]),
}

impl Variables {
    pub fn of_ability(ability: &Ability, description: &str) -> Self {
        let by_star = |it: &crate::data::Variable| {
            let values = it.value.get(1..=3)?.iter().map(|figure| figure.0).collect::<Option<_>>()?;
            Some((it.name.clone()?, values))
        };
        Self::new(ability.variables.iter().filter_map(by_star), description)
    }

    /// A trait's tiers, or an item's one table. A tier that lacks a figure has 0.
    pub fn of_tiers(tiers: &[&Figures], description: &str) -> Self {
        let names: std::collections::BTreeSet<&String> = tiers.iter().flat_map(|tier| tier.keys()).collect();
        let by_tier =
            |name: &String| tiers.iter().map(|tier| tier.get(name).and_then(|it| it.0).unwrap_or(0.0)).collect();
        Self::new(names.into_iter().map(|name| (name.clone(), by_tier(name))), description)
    }

    fn new(all: impl Iterator<Item = (String, Vec<f64>)>, description: &str) -> Self {
        let mentioned = pattern!(r"@(?:Modified|Total)?(\w+)").captures_iter(description);
        let known: Vec<(String, &str)> = mentioned
            .flat_map(|it| [&it.get_match().as_str()[1..], it.extract::<1>().1[0]])
            .map(|name| (hashed(name), name))
            .collect();
        let variable = |(name, values): (String, Vec<f64>)| {
            let name = known.iter().find(|(hash, _)| *hash == name).map_or(name, |(_, plain)| plain.to_string());
            Variable { words: words(&name), name, values }
        };
        Self(all.filter(|(_, values)| values.iter().any(|value| *value != 0.0)).map(variable).collect())
    }

    pub fn named(&self, name: &str) -> Option<Number> {
        let hash = hashed(name);
        let found = self.0.iter().find(|it| it.name.eq_ignore_ascii_case(name) || it.name == hash)?;
        Some(Number { variable: Some(name.into()), values: found.values.clone() })
    }

    /// The variable that best fits `placeholder` in this role, and whether their names agree but for filler.
    pub fn behind(&self, placeholder: &str, role: Role) -> Option<(Number, bool)> {
        let wanted = words(placeholder);
        let likeness = |it: &Variable| {
            let shared = telling(&it.words).filter(|word| telling(&wanted).any(|it| it == *word)).count() as i32;
            3 * shared - telling(&it.words).count() as i32
        };
        let best = self.0.iter().rev().filter(|it| it.can_be(role, &wanted)).max_by_key(|it| likeness(it))?;
        let core = |words| telling(words).filter(|word| *word != "magic").collect::<Vec<_>>();
        let number = Number { variable: Some(best.name.clone()), values: best.values.clone() };
        Some((number, core(&best.words) == core(&wanted)))
    }
}

impl Variable {
    fn can_be(&self, role: Role, wanted: &str) -> bool {
        let has = |any: &[&str]| any.iter().any(|word| self.words.contains(&format!("_{word}_")));
        let size = self.values.iter().copied().find(|value| *value != 0.0).unwrap_or(0.0);
        let is_timing = has(&["duration", "seconds", "time", "delay", "rate", "interval"]);
        let is_count = has(&["num", "number", "count", "hits", "stacks", "radius", "range", "threshold", "cap"]);
        let is_share = has(&["percent", "ratio", "fraction", "pct"]);
        let is_ad = has(&["ad", "tad", "adgain", "adpercent"]) || has(&["attack_damage"]) && is_share;
        let is_hp = has(&["health", "hp"]);
        let is_support = has(&["heal", "healing", "shield", "mana", "speed", "as", "reduction", "dr", "amp"]);
        let is_damage = has(&["damage", "dmg"]);
        let is_akin = telling(&self.words).any(|word| telling(wanted).any(|it| it == word));
        // These belong to a set's own mechanic, or to another mode.
        if has(&["headliner", "hr", "hyperroll", "bling", "guild"]) || size <= 0.0 {
            return false;
        }
        match role {
            Role::Seconds => is_timing,
            Role::Count => has(&["num", "number", "count", "radius", "range"]) && is_akin,
            _ if is_timing || is_count => false,
            Role::Damage => size >= 10.0 && !(is_ad || is_hp || is_support) && (is_damage && !is_share || has(&["ap"])),
            Role::AdRatio => {
                !(is_hp || is_support || has(&["ap"])) && (is_ad || size < 10.0 && (is_damage || is_share))
            }
            Role::HpShare => is_hp && (is_share || size < 1.0) || is_share && is_akin && size < 1.0,
            Role::Shield => has(&["shield"]) && !is_share && size >= 10.0,
            Role::Heal => has(&["heal", "healing"]) && !is_share && size >= 10.0,
            Role::Stat(names) => has(names),
        }
    }
}

fn words(name: &str) -> String {
    format!("_{}_", name.to_snake_case())
}

fn telling(words: &str) -> impl Iterator<Item = &str> {
    words.split('_').filter(|word| !word.is_empty() && !FILLER.contains(word))
}

/// How the file writes a name that its authors could not recover: the 32-bit FNV-1a hash of it in lower case.
fn hashed(name: &str) -> String {
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte.to_ascii_lowercase())).wrapping_mul(0x0100_0193);
    format!("{{{:08x}}}", name.bytes().fold(0x811c_9dc5, mix))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_hashes_as_in_the_fnv_reference() {
        assert_eq!(super::hashed("FooBar"), "{bf9cf968}");
    }
}
