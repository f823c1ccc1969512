//! Words for what a description names and the import cannot give.

use crate::effect::{Deed, Effect};
use liza_lang::{Text, text};
use regex::Captures;

/// The effects that a sentence names and none of `deeds` has, such as a stun whose length is not in the data.
pub fn missing_effects(sentence: &str, deeds: &[Deed]) -> Option<Text> {
    let effects: [(_, &[&str], _); 8] = [
        (
            pattern!(r"\bstun(?:s|ning)?\b|\bknock\w* [^.,]{0,15}?(?:up|the air)\b"),
            &["stun"],
            text!("stun", "el aturdimiento"),
        ),
        (pattern!(r"\bdisarm(?:s|ing)?\b"), &["disarm"], text!("disarm", "el desarme")),
        (pattern!(r"\b(?:chill|slow)(?:s|ing)?\b"), &["slow"], text!("slow", "la ralentización")),
        (
            pattern!(r"\b(?:shred|sunder)(?:s|d?ing)?\b"),
            &["shred_armor", "shred_magic_resist", "armor", "magic_resist"],
            text!("shred", "la reducción de resistencias"),
        ),
        (pattern!(r"\bwound(?:s|ing)?\b"), &["wound"], text!("wound", "la herida")),
        (pattern!(r"\bmana[ -]reav"), &[], text!("mana reave", "el aumento del coste de maná")),
        (pattern!(r"\bshield(?:s|ing)?\b"), &["shield"], text!("shield", "el escudo")),
        (pattern!(r"\bheal(?:s|ing)?\b"), &["heal", "omnivamp", "wound"], text!("healing", "la curación")),
    ];
    let is_done = |kinds: &[&str]| deeds.iter().any(|deed| kinds.contains(&kind(&deed.effect)));
    let missing = effects.into_iter().filter(|(named, kinds, _)| named.is_match(sentence) && !is_done(kinds));
    let all = missing.map(|(.., name)| name).reduce(|a, b| text!("{a} and {b}", "{a} y {b}", a = a, b = b))?;
    // Each Spanish name starts with a plain article.
    let (first, rest) = all.es.split_at(1);
    let (english, first) = (&all.en, first.to_uppercase());
    Some(text!("The {english}", "{first}{rest}"))
}

fn kind(effect: &Effect) -> &'static str {
    match effect {
        Effect::Timed { procedure, .. } | Effect::Weaken { procedure, .. } => procedure,
        Effect::Boost { stat, .. } => stat.id,
        Effect::Shield { .. } => "shield",
        Effect::Heal(_) | Effect::Revive(_) => "heal",
        _ => "other",
    }
}

/// Puts words where a `@Placeholder@`, or a bare `%`, has no figure.
pub fn worded(sentence: &str) -> String {
    let words = |found: &Captures| {
        let next = found.name("next").map_or("", |it| it.as_str());
        let what = match (found[1].ends_with('%'), next) {
            (true, _) => "share",
            (_, " hexes" | " seconds" | " times") => "number",
            _ => "amount",
        };
        let is_noun = !matches!(next, "" | " of" | " if" | " to" | " per" | " for" | " and" | " when");
        format!("an unstated {what}{}{next}", if is_noun { " of" } else { "" })
    };
    pattern!(r"(@\w+@%?|\B%)(?<next> [A-Za-z]+)?").replace_all(sentence, words).into()
}
