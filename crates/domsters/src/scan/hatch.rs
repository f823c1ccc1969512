//! Makes a creature of a page's signals. What they leave open is rolled, with the page's content as the seed.

use super::Reason;
use super::clues::classify;
use super::count::{Count, Counts};
use super::signals::Signals;
use crate::dice::Dice;
use crate::{Book, Creature, Entry, Named, PageType, Perk, PerkKind, Stats};
use liza_lang::{Text, text};
use liza_rules::{Error, fold};

const CLUES_TOLD: usize = 3;

/// What feeds each of [`Stats::IDS`], and the counts at which it goes up a grade. A grade holds a fifth of real pages.
const FOOD: [(Count, [u32; 4]); 5] = [
    (Count::Letters, [800, 2100, 4100, 7600]),
    (Count::Scripts, [8, 15, 24, 37]),
    (Count::Fields, [3, 6, 9, 15]),
    (Count::Images, [2, 7, 16, 36]),
    (Count::Links, [27, 65, 140, 270]),
];
const PERCENT_A_GRADE: f64 = 3.0;

/// From the lowest rarity up.
const RARITY_WEIGHTS: [f64; 5] = [65.0, 22.0, 9.0, 3.0, 1.0];
/// A page with this many kinds of element rolls its rarity twice, and keeps the better.
const RICH_MARKUP: u32 = 40;

/// Each variant's chance, which is doubled from this count up.
const VARIANTS: [(&str, f64, Count, u32); 3] = [
    ("corrupted", 0.005, Count::Frames, 3),
    ("glitch", 0.01, Count::Relics, 5),
    ("prisma", 0.015, Count::Drawings, 10),
];

/// The levels from which a wild creature has one more perk.
const PERK_LEVELS: [u32; 3] = [1, 5, 15];
/// How much likelier a perk is for a type that favours it.
const FAVOUR: f64 = 12.0;

const NAME_ENDINGS: &[(&str, [&str; 4])] = &[
    ("news", ["scoop", "flash", "zette", "press"]),
    ("shop", ["cart", "coin", "mart", "zaar"]),
    ("social", ["chirp", "buzz", "pal", "meme"]),
    ("video", ["reel", "tron", "flick", "vision"]),
    ("docs", ["dex", "tome", "pedia", "scroll"]),
    ("login", ["lock", "key", "guard", "latch"]),
    ("blog", ["quill", "brew", "muse", "scrib"]),
    ("search", ["seek", "scope", "lens", "snoop"]),
    ("game", ["pix", "cade", "boss", "quest"]),
    ("hacker", ["hex", "byte", "root", "null"]),
];

fn level_of(elements: u32) -> u32 {
    ((elements * 16).isqrt() / 5).saturating_sub(2).max(1)
}

/// The fewest elements that give this level.
pub(super) fn elements_for(level: u32) -> u32 {
    (5 * (level.min(500) + 2)).pow(2).div_ceil(16)
}

pub(super) fn hatch(book: &Book, signals: &Signals) -> Result<(Creature, Vec<Reason>), Error> {
    let seed = signals.fingerprint().map(|byte| format!("{byte:02x}")).concat();
    let mut egg = Egg { book, counts: &signals.counts, seed, reasons: Vec::new() };
    let (id, clues) = classify(&signals.seen, &signals.counts);
    let page_type = book.page_type(id)?;
    let clues = if clues.is_empty() { vec![text!("no clue to any type", "ninguna pista de su tipo")] } else { clues };
    clues.into_iter().take(CLUES_TOLD).for_each(|clue| egg.explain("page_type", clue, page_type.name.clone()));

    let level = level_of(signals.counts[Count::Elements]).min(book.max_level);
    egg.explain("level", signals.counts.tell(Count::Elements), text!("level {level}", "nivel {level}"));
    let mut ivs = egg.dice("ivs");
    let creature = Creature {
        name: egg.name(id, signals.title().unwrap_or_default()),
        page_type: id.into(),
        base: egg.base(page_type),
        rarity: egg.rarity(),
        variant: egg.variant(),
        generation: 0,
        level,
        exp: 0,
        ivs: Stats::from_fn(|_| (ivs.share() * f64::from(book.max_iv + 1)) as u32),
        perks: egg.perks(page_type, level),
        taught: None,
        title: signals.title().map(Into::into),
        looks: egg.dice("looks").bits() as u32,
    };
    Ok((creature, egg.reasons))
}

struct Egg<'a> {
    book: &'a Book,
    counts: &'a Counts,
    seed: String,
    reasons: Vec<Reason>,
}

impl Egg<'_> {
    fn dice(&self, name: &str) -> Dice {
        Dice::new(&self.seed, name)
    }

    fn explain(&mut self, about: &'static str, cause: Text, effect: Text) {
        let text = text!("{cause}: {effect}", "{cause}: {effect}", cause = cause, effect = effect);
        self.reasons.push(Reason { about, text });
    }

    /// What one stat gains the others lose, so that no kind of page is simply stronger.
    fn base(&mut self, page_type: &PageType) -> Stats {
        let grades = FOOD.map(|(count, steps)| steps.iter().filter(|&&step| self.counts[count] >= step).count() as f64);
        let mean = grades.iter().sum::<f64>() / grades.len() as f64;
        Stats::from_fn(|stat| {
            let (usual, spread) = (page_type.base.each()[stat], self.book.wild_spread);
            let share = ((grades[stat] - mean) * PERCENT_A_GRADE / 100.0).clamp(-spread, spread);
            let base = (f64::from(usual) * (1.0 + share)).round() as u32;
            if base != usual {
                let (sign, name) = (if base > usual { '+' } else { '-' }, &self.book.stat_names[stat].name);
                let (en, es) = (in_a_sentence(&name.en), in_a_sentence(&name.es));
                self.explain(Stats::IDS[stat], self.counts.tell(FOOD[stat].0), text!("{sign}{en}", "{sign}{es}"));
            }
            base
        })
    }

    fn rarity(&mut self) -> String {
        let mut dice = self.dice("rarity");
        let mut tier = dice.weighted(&RARITY_WEIGHTS);
        if self.counts[Count::Kinds] >= RICH_MARKUP {
            tier = tier.max(dice.weighted(&RARITY_WEIGHTS));
            let effect = text!("the better of two rolls for rarity", "la mejor de dos tiradas de rareza");
            self.explain("rarity", self.counts.tell(Count::Kinds), effect);
        }
        self.book.rarities[tier.min(self.book.rarities.len() - 1)].id.clone()
    }

    fn variant(&mut self) -> Option<String> {
        let (id, _, count, from) = VARIANTS.into_iter().find(|&(id, chance, count, from)| {
            let chance = if self.counts[count] >= from { 2.0 * chance } else { chance };
            self.dice(id).chance(chance) && self.book.variants.iter().any(|variant| variant.id == id)
        })?;
        let cause =
            if self.counts[count] >= from { self.counts.tell(count) } else { text!("sheer luck", "pura suerte") };
        self.explain("variant", cause, Named::name_in(&self.book.variants, id));
        Some(id.into())
    }

    /// The first is always one to use in a fight.
    fn perks(&self, page_type: &PageType, level: u32) -> Vec<Perk> {
        let (mut dice, mut left) = (self.dice("perks"), self.book.perks.iter().collect::<Vec<_>>());
        let slots = PERK_LEVELS.iter().filter(|&&from| level >= from).count();
        let draw = |slot| {
            let weight = |perk: &&PerkKind| {
                let favour = if page_type.favoured.contains(&perk.id) { FAVOUR } else { 1.0 };
                let tier = self.book.tier(&perk.rarity).unwrap_or_default() as f64;
                if slot == 0 && perk.passive { 0.0 } else { favour / (1.0 + tier) }
            };
            let perk = left.remove(dice.weighted(&left.iter().map(weight).collect::<Vec<_>>()));
            Perk { id: perk.id.clone(), rarity: perk.rarity.clone() }
        };
        (0..slots.min(self.book.perks.len()).min(self.book.economy.fusion.inherited_perks)).map(draw).collect()
    }

    /// The start of the title's first long word, up to a vowel, and an ending of its type: Mercurial gives Mercudex.
    fn name(&self, page_type: &str, title: &str) -> String {
        let (title, mut dice) = (fold(title), self.dice("name"));
        let is_vowel = |letter| "aeiouy".contains(letter);
        let stem_of = |word: &str| word[..word.len().min(5)].trim_end_matches(|it| !is_vowel(it)).to_owned();
        let words = title.split(|it: char| !it.is_ascii_lowercase()).filter(|word| stem_of(word).len() > 1);
        // In reverse, so that the first of equals wins.
        let stem = words.rev().max_by_key(|word| word.len().min(8)).map_or("domo".into(), stem_of);
        let endings = NAME_ENDINGS.iter().find(|(id, _)| *id == page_type);
        let ending = endings.and_then(|(_, endings)| dice.pick(endings)).unwrap_or(&"mon");
        [&stem[..1].to_uppercase(), &stem[1..], ending].concat()
    }
}

/// "Speed" loses its capital, and "HP" does not.
fn in_a_sentence(name: &str) -> String {
    if name.contains(char::is_lowercase) { name.to_lowercase() } else { name.into() }
}
