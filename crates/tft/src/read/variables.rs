//! A thing's named numbers. A description often names a total that the game works out, such as `@ModifiedDamage@`,
//! and the variables behind it must be told by their names and sizes.

use crate::data::{Ability, Figures};
use crate::effect::Number;
use heck::ToSnakeCase;
use regex::Captures;
use std::cell::RefCell;

/// Words that say nothing about which variable is meant.
const FILLER: [&str; 12] =
    ["modified", "total", "tooltip", "calc", "final", "scaled", "base", "value", "amount", "of", "per", "spell"];

/// Words that tell a variable's role, and not which of several totals it belongs to.
const GENERAL: [&str; 18] = [
    "damage", "dmg", "magic", "physical", "ad", "tad", "ap", "attack", "ability", "scale", "flat", "percent", "ratio",
    "heal", "healing", "shield", "health", "max",
];

pub struct Variables {
    all: Vec<Variable>,
    /// The words of each placeholder that is not itself a variable.
    totals: Vec<String>,
    /// The hashes of the other placeholders.
    printed: Vec<String>,
    uses: RefCell<Vec<Use>>,
}

/// A variable that was taken to be behind a placeholder.
#[derive(PartialEq)]
struct Use {
    placeholder: String,
    role: Role,
    number: Number,
}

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
        let all = all.filter(|(_, values)| values.iter().any(|value| *value != 0.0)).map(variable).collect();
        let mut variables = Self { all, totals: Vec::new(), printed: Vec::new(), uses: RefCell::default() };
        // What stands in brackets only spells out the total before it.
        let outside = pattern!(r"\([^()]*\)").replace_all(description, "");
        let placeholders = pattern!(r"@(\w+)[@*]").captures_iter(&outside).map(|it| it.extract::<1>().1[0]);
        let (printed, totals): (Vec<_>, Vec<_>) = placeholders.partition(|name| variables.named(name).is_some());
        variables.printed = printed.into_iter().map(hashed).collect();
        variables.totals = totals.into_iter().map(words).collect();
        variables
    }

    pub fn named(&self, name: &str) -> Option<Number> {
        let hash = hashed(name);
        let found = self.all.iter().find(|it| it.name.eq_ignore_ascii_case(name) || it.name == hash)?;
        Some(Number { variable: Some(name.into()), values: found.values.clone() })
    }

    pub fn all_but(&self, known: &[&str]) -> impl Iterator<Item = &str> {
        let is_known = |name: &str| known.iter().any(|it| it.eq_ignore_ascii_case(name) || hashed(it) == name);
        self.all.iter().map(|it| it.name.as_str()).filter(move |name| !is_known(name))
    }

    /// A figure that the description never prints: the first variable with a word from each list.
    pub fn unprinted(&self, lists: &[&[&str]]) -> Option<Number> {
        let mut unprinted = self.all.iter().filter(|it| !self.printed.contains(&hashed(&it.name)));
        unprinted.find(|it| it.is_in_play() && lists.iter().all(|any| it.has(any))).map(Variable::number)
    }

    /// The variable that best fits `placeholder` in this role, and whether their names agree but for filler.
    pub fn behind(&self, placeholder: &str, role: Role) -> Option<(Number, bool)> {
        let wanted = words(placeholder);
        let is_shared = matches!(role, Role::Seconds | Role::Count | Role::Stat(_));
        let free = || self.all.iter().rev().filter(|it| is_shared || !self.is_spoken_for(it, placeholder));
        let best = free().filter(|it| it.can_be(role, &wanted)).max_by_key(|it| it.likeness(&wanted))?;
        self.note(Use { placeholder: placeholder.into(), role, number: best.number() });
        Some((best.number(), core(&best.words) == core(&wanted)))
    }

    /// Where no name fits: the only figure left that grows with stars as an amount does.
    pub fn left_over(&self, placeholder: &str, role: Role) -> Option<Number> {
        let grows = |it: &&Variable| it.values.len() == 3 && it.values[0] >= 20.0 && it.values[2] > it.values[0];
        let is_other = |it: &Variable| it.is_timing() || it.is_count() || it.has(&["percent", "mana", "armor", "mr"]);
        let is_free = |it: &&Variable| it.is_in_play() && !is_other(it) && !self.is_spoken_for(it, placeholder);
        let has_role =
            |it: &&Variable| [Role::Damage, Role::Shield, Role::Heal].iter().any(|role| it.can_be(*role, ""));
        let left: Vec<_> = self.all.iter().filter(grows).filter(is_free).filter(|it| !has_role(it)).collect();
        let [only] = left[..] else { return None };
        self.note(Use { placeholder: placeholder.into(), role, number: only.number() });
        Some(only.number())
    }

    /// Whether another total has used it, or is more like it by name.
    fn is_spoken_for(&self, variable: &Variable, placeholder: &str) -> bool {
        let wanted = words(placeholder);
        let is_better = |other: &String| {
            let is_own = |word: &&str| !GENERAL.contains(word);
            let is_akin = telling(other).filter(is_own).any(|word| variable.has(&[word]));
            let is_exact = |total| core(total) == core(&variable.words);
            !is_exact(&wanted) && (is_exact(other) || is_akin && variable.likeness(other) > variable.likeness(&wanted))
        };
        let is_taken = |it: &Use| it.number.variable.as_ref() == Some(&variable.name) && it.placeholder != placeholder;
        let uses = self.uses.borrow();
        // A total that is already explained has no claim on anything else.
        let is_open = |total: &&String| uses.iter().all(|it| words(&it.placeholder) != **total);
        self.totals.iter().filter(is_open).any(is_better) || uses.iter().any(is_taken)
    }

    fn note(&self, used: Use) {
        let mut uses = self.uses.borrow_mut();
        if uses.iter().all(|it| it.placeholder != used.placeholder || it.number != used.number) {
            uses.push(used);
        }
    }

    /// Puts what each `@Total@` was taken to be in its place.
    pub fn fill(&self, text: &str) -> String {
        let uses = self.uses.borrow();
        let total = |found: &Captures| {
            let has_sign = found.get(2).is_some();
            let term = |Use { role, number, .. }: &Use| {
                let percent = format!("{}%", number.clone().into_share().times(100.0).shown());
                match role {
                    Role::AdRatio if number.first() < 20.0 => format!("{}% AD", number.clone().times(100.0).shown()),
                    Role::AdRatio if is_percent(number) => format!("{percent} AD"),
                    Role::HpShare if !has_sign && !text.contains(&format!("{} of ", &found[0])) => {
                        format!("{percent} max Health")
                    }
                    Role::HpShare => percent,
                    Role::Stat(_) if has_sign || number.first() <= 3.0 && number.first().fract() != 0.0 => percent,
                    _ => number.shown(),
                }
            };
            let terms: Vec<String> = uses.iter().filter(|it| it.placeholder == found[1]).map(term).collect();
            if terms.is_empty() { found[0].into() } else { terms.join(" + ") }
        };
        pattern!(r"@(\w+)@(%)?").replace_all(text, total).into()
    }
}

impl Variable {
    fn number(&self) -> Number {
        Number { variable: Some(self.name.clone()), values: self.values.clone() }
    }

    fn has(&self, any: &[&str]) -> bool {
        any.iter().any(|word| self.words.contains(&format!("_{word}_")))
    }

    /// Some variables belong to a set's own mechanic, to an augment or to another mode.
    fn is_in_play(&self) -> bool {
        !self.has(&["headliner", "hr", "hyperroll", "bling", "guild", "hero", "vip", "augment"])
            && !self.name.starts_with("HERO")
            && self.number().first() > 0.0
    }

    fn is_timing(&self) -> bool {
        self.has(&["duration", "seconds", "time", "delay", "rate", "interval", "ticks"])
    }

    fn is_count(&self) -> bool {
        self.has(&["num", "number", "count", "hits", "stacks", "radius", "range", "threshold", "cap"])
    }

    /// By the words that tell totals apart, and then by the rest.
    fn likeness(&self, wanted: &str) -> [i32; 2] {
        [false, true].map(|general| {
            let own = telling(&self.words).filter(|word| GENERAL.contains(word) == general);
            own.map(|word| if telling(wanted).any(|it| it == word) { 2 } else { -1 }).sum()
        })
    }

    fn can_be(&self, role: Role, wanted: &str) -> bool {
        let (has, size) = (|any: &[&str]| self.has(any), self.number().first());
        let is_share = has(&["percent", "ratio", "fraction", "pct"]);
        let is_ad = has(&["ad", "tad", "adgain", "adpercent"]) || has(&["attack_damage"]) && is_share;
        let is_hp = has(&["health", "hp"]);
        let is_support = has(&["heal", "healing", "shield", "mana", "speed", "as", "reduction", "dr", "amp"]);
        let is_damage = has(&["damage", "dmg"]);
        let is_akin = telling(&self.words).any(|word| telling(wanted).any(|it| it == word));
        match role {
            _ if !self.is_in_play() => false,
            Role::Seconds => self.is_timing(),
            Role::Count => has(&["num", "number", "count", "radius", "range"]) && is_akin,
            _ if self.is_timing() || self.is_count() => false,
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

/// Whether its name says that 250 means 250%.
pub fn is_percent(number: &Number) -> bool {
    number.variable.as_ref().is_some_and(|name| pattern!("[Pp]ercent|PERCENT|[Rr]atio|RATIO").is_match(name))
}

fn core(words: &str) -> Vec<&str> {
    telling(words).filter(|word| *word != "magic").collect()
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
