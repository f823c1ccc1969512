//! A trait's prose says who gains what and when, and its rows say how much at each tier.

use super::figures::Figures;
use super::reader::{Reader, fitted};
use super::sentence::{self, Sentence};
use super::variables::{Role, Variables};
use super::{Described, context, phrases};
use crate::data::{Tier, Trait};
use crate::effect::{Deed, Effect, Scale, When, Who};

/// Deeds for the whole side have `Who::AllAllies`; the rest are for the trait's members.
pub fn team_trait(of: &Trait, tiers: &[&Tier]) -> Described {
    let markup = of.desc.as_deref().unwrap_or_default();
    let variables = Variables::of_tiers(&tiers.iter().map(|tier| &tier.variables).collect::<Vec<_>>(), markup);
    let mut sentences = sentence::sentences(markup, &variables);
    sentences.dedup_by(|a, b| a.shown == b.shown);
    sentences.iter_mut().filter(|it| it.is_row && !it.shown.ends_with(['.', '!'])).for_each(|it| it.shown.push('.'));
    let name = of.name.as_deref().unwrap_or_default().to_lowercase();
    let (rows, prose): (Vec<_>, Vec<_>) = sentences.iter().partition(|it| it.is_row && it.text.starts_with('#'));
    let mut offers: Vec<Effect> = Vec::new();
    for phrase in rows.iter().flat_map(|row| phrases::offers(&Figures::new(row, &variables, false))) {
        if offers.iter().all(|it| noun(it) != noun(&phrase.effect)) {
            offers.push(phrase.effect);
        }
    }

    let mut reader = Reader::new(true);
    for sentence in prose {
        let (figures, text) = (Figures::new(sentence, &variables, false), &sentence.text);
        if sentence.label == "innate" && pattern!(r"leap to the (?:enemy backline|farthest enemy)").is_match(text) {
            reader.reading.ambushes = true;
            continue;
        }
        let is_team = pattern!(r"\b(?:your team|all allies|all allied)").is_match(text);
        let subject = text.split(" gain").next().unwrap_or_default();
        let is_members = subject.contains(&name) && !subject.contains("random") || text.starts_with("they");
        let is_understood = sentence.label != "innate" && (is_team || is_members || text.starts_with("every #"));
        let mut deeds = if is_understood { reader.standing(&figures) } else { Vec::new() };
        if is_understood {
            deeds.extend(offered(&figures, &mut offers, &deeds, &reader.reading.deeds));
            deeds.extend(rows.first().and_then(|row| share_shield(&figures, row, &variables)));
        }
        deeds.iter_mut().filter(|it| is_team && !it.effect.is_harmful()).for_each(|it| it.who = Who::AllAllies);
        reader.record(sentence, &figures, deeds);
    }
    let reading = &mut reader.reading;
    let unread = if reading.deeds.is_empty() { &mut reading.left_out } else { &mut reading.rough };
    unread.extend(rows.iter().map(|row| row.shown.clone()));
    reader.finish(&sentences, &variables)
}

/// Takes the offers that a sentence names without a figure. `stated` are its own deeds, and `earlier` the trait's.
fn offered(figures: &Figures, offers: &mut Vec<Effect>, stated: &[Deed], earlier: &[Deed]) -> Vec<Deed> {
    let for_side = || earlier.iter().filter(|it| it.who == Who::AllAllies);
    if figures.text.contains("gain double") {
        return for_side().map(|it| Deed { who: Who::Owner, ..it.clone() }).collect();
    }
    // A clause often runs on into a condition that only limits a further bonus.
    let main = pattern!(r", (?:which|plus|increased)").split(figures.text).next().unwrap_or_default();
    let main = main.trim_end_matches('.');
    let is_certain = main.len() + 1 < figures.text.len() || main.contains("chance to dodge");
    let when =
        if is_certain && !context::is_conditional(main) { Some(When::Always) } else { context::when_standing(figures) };
    let Some(when) =
        when.filter(|_| !main.contains("for each") && pattern!(r"\b(?:gains?|deals?|do|explodes)\b").is_match(main))
    else {
        return Vec::new();
    };
    let is_named = |offer: &Effect| {
        let is_more = main.ends_with("gain more") && for_side().any(|it| noun(&it.effect) == noun(offer));
        is_more || main.contains(noun(offer)) && stated.iter().all(|it| noun(&it.effect) != noun(offer))
    };
    let deed = |effect: Effect| {
        let who = if effect.is_harmful() { Who::Target } else { Who::Owner };
        fitted(Deed { when: when.clone(), who, times: None, effect })
    };
    offers.extract_if(.., |it| is_named(it)).filter_map(deed).collect()
}

/// A shield for a share of maximum HP, where a row holds the share alone.
fn share_shield(figures: &Figures, row: &Sentence, variables: &Variables) -> Option<Deed> {
    pattern!(r"shield [^#]*for a percent of their max|gain a max health shield").find(figures.text)?;
    let share =
        Figures::new(row, variables, false).share(row.slots.first().filter(|it| it.is_percent)?, Role::HpShare)?;
    let effect = Effect::Shield { amount: vec![(share, Scale::OwnHp)], seconds: figures.lasts(0) };
    fitted(Deed { when: context::when_standing(figures)?, who: Who::Owner, times: None, effect })
}

/// How the prose names what a row offers.
fn noun(effect: &Effect) -> &'static str {
    match effect {
        Effect::Boost { stat, .. } => match stat.id {
            "attack_speed" => "attack speed",
            "ad" | "bonus_ad" => "attack damage",
            "ap" => " power",
            "magic_resist" => "magic resist",
            "bonus_hp" | "hp_amp" => "health",
            "crit_chance" => "chance",
            "crit_damage" => "strike damage",
            "damage_amp" => "bonus damage",
            other => other,
        },
        Effect::Damage { .. } => "magic damage",
        Effect::Mana(_) => "mana",
        _ => "effect",
    }
}
