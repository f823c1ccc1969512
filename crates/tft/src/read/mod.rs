//! Works out what an ability, an item or a trait does from its English description.

mod context;
mod figures;
mod phrases;
mod sentence;
mod variables;

use crate::data::{Champion, Item, Tier, Trait};
use crate::effect::{Deed, Effect, Lasts, Number, Order, Reading, Scale, Stat, When, Who};
use context::Clause;
use figures::Figures;
use phrases::Phrase;
use sentence::Sentence;
use variables::{Role, Variables};

/// A sentence made of only these words, and of figures that were all used, has nothing more to it.
const PLAIN_WORDS: &str = "a ability abilities active additional after an and armor at attack attacks bonus by can \
    casting chance combat critical critically crit current damage deal dealing deals dodge each enemies every for gain \
    gains grant grants heal heals health hexes including components magic mana max maximum more omnivamp once \
    passive per physical power reduced resist resistance rest of second shield spell speed stacking strike stun stuns \
    stunning target than that lasts the them to true with within";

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

/// Reads one description from start to end, since a sentence may lean on the one before.
#[derive(Default)]
struct Reader {
    reading: Reading,
    is_melee: bool,
    lasting: Option<Number>,
    repeats: Option<Number>,
    struck: Option<Who>,
}

/// Also gives whom the ability aims at, if not its owner's current target.
pub fn ability(champion: &Champion) -> (Described, Option<Order>) {
    let markup = champion.ability.desc.as_deref().unwrap_or_default();
    let variables = Variables::of_ability(&champion.ability, markup);
    let sentences = sentence::sentences(markup, &variables);
    let casts = champion.stat("mana").is_some_and(|mana| mana > 0.0);
    let is_melee = champion.stat("range").is_none_or(|range| range < 2.0);
    let mut reader = Reader { is_melee, ..Reader::default() };
    for sentence in &sentences {
        let figures = Figures::new(sentence, &variables, true);
        let deeds = match sentence.label.as_str() {
            "" | "active" if casts => reader.cast(&figures),
            "" | "passive" => reader.standing(&figures),
            _ => Vec::new(),
        };
        reader.record(sentence, &figures, deeds);
    }
    if casts && reader.reading.deeds.is_empty() {
        reader.settle_for_damage(&sentences, &variables);
    }
    let aim = sentences.iter().find(|it| it.label != "passive").and_then(|first| context::aim(&first.text));
    (reader.finish(&sentences), aim.filter(|_| casts))
}

pub fn item(item: &Item, is_emblem: bool) -> Described {
    let markup = item.desc.as_deref().unwrap_or_default();
    let variables = Variables::of_tiers(&[&item.effects], markup);
    let sentences = sentence::sentences(markup, &variables);
    let mut reader = Reader { is_melee: true, ..Reader::default() };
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
        let deeds = if is_plain { reader.standing(&figures) } else { Vec::new() };
        for deed in deeds.iter().filter(|deed| deed.when == When::Always && deed.who == Who::Owner) {
            let Effect::Boost { stat, amount: (said, _), .. } = &deed.effect else { continue };
            let is_total = sentence.shown.contains("including components");
            stats.retain(|it| {
                !matches!(&it.effect, Effect::Boost { stat: same, amount: (given, _), .. }
                if same == stat && (given.variable == said.variable || is_total && said.first() >= given.first()))
            });
        }
        reader.record(sentence, &figures, deeds);
    }
    reader.reading.deeds.splice(0..0, stats);
    reader.finish(&sentences)
}

/// Deeds for the whole side have `Who::AllAllies`; the rest are for the trait's members.
pub fn team_trait(of: &Trait, tiers: &[&Tier]) -> Described {
    let markup = of.desc.as_deref().unwrap_or_default();
    let variables = Variables::of_tiers(&tiers.iter().map(|tier| &tier.variables).collect::<Vec<_>>(), markup);
    let mut sentences = sentence::sentences(markup, &variables);
    sentences.dedup_by(|a, b| a.shown == b.shown);
    let name = of.name.as_deref().unwrap_or_default().to_lowercase();
    let mut reader = Reader { is_melee: true, ..Reader::default() };
    // The prose says who gains what and when, and the rows say how much.
    let (rows, prose): (Vec<_>, Vec<_>) = sentences.iter().partition(|it| it.is_row && it.text.starts_with('#'));
    let mut offers: Vec<Phrase> = Vec::new();
    for phrase in rows.iter().flat_map(|row| phrases::offers(&Figures::new(row, &variables, false))) {
        if offers.iter().all(|it| noun(&it.effect) != noun(&phrase.effect)) {
            offers.push(phrase);
        }
    }
    for sentence in prose {
        let (figures, text) = (Figures::new(sentence, &variables, false), &sentence.text);
        let is_team = pattern!(r"\b(?:your team|all allies|all allied)").is_match(text);
        let has_subject = is_team || text.contains(&name) && !text.contains("random") || text.starts_with("they");
        if !has_subject || sentence.label == "innate" {
            reader.record(sentence, &figures, Vec::new());
            continue;
        }
        let mut deeds = reader.standing(&figures);
        // A trait's clause often runs on into a condition that only limits a further bonus.
        let main = text.split(", which").next().unwrap_or_default();
        let when = if main == text { context::when_standing(&figures) } else { Some(When::Always) };
        if let Some(when) = when.filter(|_| pattern!(r"\bgains?\b").is_match(main) && !context::is_conditional(main)) {
            let stated = |offer: &Phrase| deeds.iter().any(|deed| noun(&deed.effect) == noun(&offer.effect));
            let named: Vec<_> = offers.extract_if(.., |it| main.contains(noun(&it.effect)) && !stated(it)).collect();
            let offered = named.into_iter().map(|it| Deed {
                when: when.clone(),
                who: Who::Owner,
                times: None,
                effect: it.effect,
            });
            deeds.extend(offered.filter_map(fitted));
        }
        if text.contains("gain double") {
            let doubled = reader.reading.deeds.iter().filter(|it| it.who == Who::AllAllies);
            deeds.extend(doubled.map(|it| Deed { who: Who::Owner, ..it.clone() }));
        }
        deeds.iter_mut().filter(|_| is_team).for_each(|deed| deed.who = Who::AllAllies);
        reader.record(sentence, &figures, deeds);
    }
    let unread = rows.iter().map(|row| row.shown.clone());
    if reader.reading.deeds.is_empty() {
        reader.reading.left_out.extend(unread)
    } else {
        reader.reading.rough.extend(unread)
    }
    reader.finish(&sentences)
}

/// How a trait's prose names what a row offers.
fn noun(effect: &Effect) -> &'static str {
    let Effect::Boost { stat, .. } = effect else { return "mana" };
    match stat.id {
        "attack_speed" => "attack speed",
        "ad" | "bonus_ad" => "attack damage",
        "ap" => " power",
        "magic_resist" => "magic resist",
        "bonus_hp" | "hp_amp" => "health",
        "crit_chance" => "chance",
        "crit_damage" => "strike damage",
        "damage_amp" => "bonus damage",
        other => other,
    }
}

/// The deed as it can be simulated, if it can.
fn fitted(mut deed: Deed) -> Option<Deed> {
    let recurs = matches!(deed.when, When::Every(_) | When::Attack { .. });
    match (&deed.when, &mut deed.effect) {
        (When::Always, Effect::Boost { lasts: Lasts::Fight, .. })
            if matches!(deed.who, Who::Owner | Who::AllAllies) => {}
        (When::Always, Effect::Boost { lasts: Lasts::Seconds(_), .. }) => deed.when = When::Start,
        (When::Always, Effect::Slay { .. }) => {}
        // An aura is taken to be renewed each second.
        (When::Always, Effect::Weaken { seconds: None, .. }) if matches!(deed.who, Who::Around { .. }) => {
            deed.when = When::Every(Number::plain(1.0));
        }
        (When::Always, _) | (_, Effect::Slay { .. }) => return None,
        // Mana cannot be gained just after a cast, so it comes back as a refund.
        (When::AfterCast, Effect::Mana(mana)) => return Some(Deed::standing(Stat::add("mana_refund"), mana.clone())),
        (When::Cast, Effect::Mana(_)) if deed.who == Who::Owner => return None,
        (When::Attack { every: None, chance: None, crit: false }, Effect::Mana(mana)) => {
            return Some(Deed::standing(Stat::add("mana_per_attack"), mana.clone()));
        }
        (_, Effect::Boost { lasts: lasts @ Lasts::Fight, stat, .. }) if recurs || stat.id == "bonus_hp" => {
            *lasts = Lasts::Stacking(None);
        }
        _ => {}
    }
    Some(deed)
}

impl Reader {
    fn standing(&mut self, figures: &Figures) -> Vec<Deed> {
        let Some(when) = context::when_standing(figures) else { return Vec::new() };
        self.struck = None;
        self.deeds(figures, |_| Some(when.clone()), None)
    }

    fn cast(&mut self, figures: &Figures) -> Vec<Deed> {
        let lasting = self.lasting.clone();
        let times = context::times(figures, self.repeats.as_ref(), lasting.as_ref());
        let certain = context::condition(figures.text).unwrap_or(usize::MAX);
        let when = |start| (start < certain).then(|| context::when_cast(figures, start, lasting.as_ref()));
        let deeds = self.deeds(figures, when, times);
        self.lasting = figures.lasts(0).or(lasting);
        self.repeats = context::repeats(figures);
        deeds
    }

    fn deeds(&mut self, figures: &Figures, when: impl Fn(usize) -> Option<When>, times: Option<Number>) -> Vec<Deed> {
        let (text, phrases) = (figures.text, phrases::phrases(figures));
        let mut deeds = Vec::new();
        for Phrase { at, effect } in &phrases {
            let Some(when) = when(at.start) else { continue };
            let from = phrases.iter().map(|it| it.at.end).filter(|end| *end <= at.start).max().unwrap_or(0);
            let to = phrases.iter().map(|it| it.at.start).find(|start| *start >= at.end).unwrap_or(text.len());
            let clause = Clause { before: &text[from..at.start], own: &text[at.start..to] };
            let who = context::who(figures, effect, &clause, self.is_melee, self.struck.as_ref());
            let is_damage = matches!(effect, Effect::Damage { .. });
            if is_damage || matches!(effect, Effect::Stun(_) | Effect::Weaken { .. }) {
                self.struck = Some(who.clone());
            }
            let repeats =
                when == When::Cast && (is_damage || matches!(effect, Effect::Heal(_)) && text.contains("each "));
            deeds.extend(fitted(Deed { when, who, times: times.clone().filter(|_| repeats), effect: effect.clone() }));
        }
        if deeds.len() < phrases.len() {
            figures.note_guess();
        }
        deeds
    }

    fn record(&mut self, sentence: &Sentence, figures: &Figures, mut deeds: Vec<Deed>) {
        // A status ticks to one rhythm only.
        let rhythm = self.reading.deeds.iter().chain(&deeds).find(|it| matches!(it.when, When::Every(_)));
        let rhythm = rhythm.map(|deed| deed.when.clone());
        deeds.retain(|deed| !matches!(deed.when, When::Every(_)) || Some(&deed.when) == rhythm.as_ref());
        let is_plain = |word: &str| word.is_empty() || PLAIN_WORDS.split(' ').any(|plain| plain == word);
        let is_whole = figures.are_certain() && sentence.text.split(|c: char| !c.is_alphabetic()).all(is_plain);
        if deeds.is_empty() {
            self.reading.left_out.push(sentence.shown.clone());
        } else if !is_whole {
            self.reading.rough.push(sentence.shown.clone());
        }
        self.reading.deeds.extend(deeds);
    }

    /// With nothing else understood, a cast deals the first damage that is named, whatever its conditions.
    fn settle_for_damage(&mut self, sentences: &[Sentence], variables: &Variables) {
        let named = sentences.iter().find_map(|sentence| {
            let phrases = phrases::phrases(&Figures::new(sentence, variables, true));
            Some((phrases.into_iter().find(|it| matches!(it.effect, Effect::Damage { .. }))?.effect, sentence))
        });
        let effect = match named {
            Some((effect, sentence)) => {
                self.reading.left_out.retain(|it| *it != sentence.shown);
                self.reading.rough.push(sentence.shown.clone());
                effect
            }
            None => {
                let Some((damage, true)) = variables.behind("Damage", Role::Damage) else { return };
                self.reading.rough.extend(damage.variable.clone());
                Effect::Damage { amount: vec![(damage, Scale::Ap)], kind: "magic" }
            }
        };
        self.reading.deeds.push(Deed { when: When::Cast, who: Who::Target, times: None, effect });
    }

    fn finish(self, sentences: &[Sentence]) -> Described {
        let description = sentences.iter().map(|it| it.shown.as_str()).collect::<Vec<_>>().join(" ");
        Described { reading: self.reading, description }
    }
}
