//! Works out what an ability, an item or a trait does from its English description.

mod context;
mod figures;
mod gaps;
mod phrases;
mod reader;
mod sentence;
mod traits;
mod variables;

pub use traits::team_trait;

use crate::data::{Champion, Item};
use crate::effect::{Deed, Effect, Number, Order, Reading, Stat, When, Who};
use figures::Figures;
use heck::ToTitleCase;
use reader::Reader;
use variables::Variables;

/// The keys under which an item gives plain stats, whatever its description says.
const ITEM_STATS: [(&str, Stat, bool); 10] = [
    ("AP", Stat::add("ap"), false),
    ("AS", Stat::percent("attack_speed"), true),
    ("Armor", Stat::add("armor"), false),
    ("MagicResist", Stat::add("magic_resist"), false),
    ("Health", Stat::add("bonus_hp"), false),
    ("Mana", Stat::add("start_mana"), false),
    ("ManaRegen", Stat::add("mana_per_second"), false),
    ("CritChance", Stat::add("crit_chance"), true),
    ("DodgeChance", Stat::add("dodge"), true),
    ("StatOmnivamp", Stat::add("omnivamp"), true),
];

/// A thing's reading, and its description as a person would read it.
pub struct Described {
    pub reading: Reading,
    pub description: String,
}

/// Also gives whom the ability aims at, if not its owner's current target.
pub fn ability(champion: &Champion) -> (Described, Option<Order>) {
    let markup = champion.ability.desc.as_deref().unwrap_or_default();
    let variables = Variables::of_ability(&champion.ability, markup);
    let sentences = sentence::sentences(markup, &variables);
    let casts = champion.stat("mana").is_some_and(|mana| mana > 0.0);
    let is_melee = champion.stat("range").is_none_or(|range| range < 2.0);
    let opening = sentences.iter().find(|it| it.label != "passive").filter(|_| casts).map_or("", |it| &it.text);
    let aim = context::aim(opening);
    let dashes = is_melee && aim.is_some() && context::dashes(opening);
    let mut reader = Reader::new(is_melee && (aim.is_none() || dashes));
    for sentence in &sentences {
        let figures = Figures::new(sentence, &variables, true);
        let deeds = match sentence.label.as_str() {
            "" | "active" if casts => reader.cast(&figures),
            "" | "passive" => reader.standing(&figures),
            _ => Vec::new(),
        };
        reader.record(sentence, &figures, deeds);
    }
    // Mana is no use to a cast that does nothing.
    let gives_mana = |deed: &Deed| constant(deed).is_some_and(|(stat, _)| stat.id == "mana_per_attack");
    if casts && reader.reading.deeds.iter().all(gives_mana) {
        reader.settle_for_damage(&sentences, &variables);
    }
    if casts && reader.reading.deeds.iter().all(gives_mana) {
        let left_out = sentences.iter().map(|it| it.shown.clone()).collect();
        reader.reading = Reading { left_out, ..Reading::default() };
    }
    if dashes && !reader.reading.deeds.is_empty() {
        reader.reading.deeds.insert(0, Deed { when: When::Cast, who: Who::Target, times: None, effect: Effect::Dash });
    }
    (reader.finish(&sentences, &variables), aim)
}

pub fn item(item: &Item, is_emblem: bool) -> Described {
    let markup = item.desc.as_deref().unwrap_or_default();
    let variables = Variables::of_tiers(&[&item.effects], markup);
    let sentences = sentence::sentences(markup, &variables);
    let mut reader = Reader::new(true);
    let given = |(key, stat, is_share): (&str, Stat, bool)| {
        let number = variables.named(key)?;
        Some(Deed::standing(stat, if is_share { number.into_share() } else { number }))
    };
    // AD was flat in older sets, and is a fraction in newer ones.
    let is_fraction = variables.named("AD").is_some_and(|ad| ad.first() <= 3.0);
    let ad = ("AD", if is_fraction { Stat::percent("ad") } else { Stat::add("bonus_ad") }, false);
    let mut stats: Vec<Deed> = std::iter::once(ad).chain(ITEM_STATS).filter_map(given).collect();

    for sentence in sentences.iter().skip(usize::from(is_emblem)) {
        let figures = Figures::new(sentence, &variables, false);
        let is_plain = matches!(sentence.label.as_str(), "" | "combat start" | "once per combat");
        let is_list = pattern!(r"^(?:gain|grant) .* effects$").is_match(&sentence.label);
        let restates = |slot: &sentence::Slot| slot.name == "AD" || ITEM_STATS.iter().any(|it| it.0 == slot.name);
        if is_list || !sentence.slots.is_empty() && sentence.slots.iter().all(restates) {
            continue;
        }
        let mut deeds = if is_plain { reader.standing(&figures) } else { Vec::new() };
        let is_total = sentence.shown.contains("including components");
        // A bonus that is both among the stats and in the description counts once.
        deeds.retain(|deed| {
            let Some((stat, said)) = constant(deed) else { return true };
            let is_same =
                |(same, given): (Stat, &Number)| same == stat && (is_total || given.variable == said.variable);
            let Some(index) = stats.iter().position(|it| constant(it).is_some_and(is_same)) else { return true };
            constant(&stats[index]).is_some_and(|(_, given)| said.first() >= given.first()) && {
                stats.remove(index);
                true
            }
        });
        if sentence.text.contains("increases to") {
            deeds.iter_mut().for_each(|deed| above_the_usual(deed, &reader.reading.deeds));
        }
        reader.record(sentence, &figures, deeds);
    }
    // With no words to say what the other figures do, only their names can be listed.
    if sentences.is_empty() {
        let known: Vec<&str> = ITEM_STATS.iter().map(|it| it.0).chain(["AD"]).collect();
        reader
            .reading
            .left_out
            .extend(variables.all_but(&known).map(|name| format!("Its figure for {}.", name.to_title_case())));
    }
    reader.reading.deeds.splice(0..0, stats);
    reader.finish(&sentences, &variables)
}

/// The stat and the amount, if the deed is a bonus that its owner always has.
fn constant(deed: &Deed) -> Option<(Stat, &Number)> {
    match deed {
        Deed { when: When::Always, who: Who::Owner, effect: Effect::Boost { stat, amount, .. }, .. } => {
            Some((*stat, &amount.0))
        }
        _ => None,
    }
}

/// Where a bonus against giants replaces a smaller one against all, only the difference is added.
fn above_the_usual(deed: &mut Deed, earlier: &[Deed]) {
    let usual = earlier.iter().filter_map(constant).find(|(stat, _)| stat.id == "damage_amp");
    if let (Effect::Slay { bonus, .. }, Some((_, usual))) = (&mut deed.effect, usual) {
        *bonus = bonus.clone().times(1.0 - usual.first() / bonus.first());
    }
}
