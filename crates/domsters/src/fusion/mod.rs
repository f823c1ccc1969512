//! What two creatures fuse into. It needs no collection: paying is the [`crate::Player`]'s part.

mod odds;
mod perks;
mod plan;

pub use odds::{FusionOdds, Share};
pub use perks::Synergy;
pub use plan::{Estimate, Goal, Plan, Route};

use crate::book::{MAX_NAME_CHARS, Terms};
use crate::dice::Dice;
use crate::{Book, Creature, Entry, Perk, PerkKind, Stats, Stone, refusal};
use liza_lang::{Text, text};
use liza_rules::Error;
use serde::Serialize;
use ts_rs::TS;

const SPEED: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FusionMode {
    Basic,
    Rarity,
    Special,
}

/// Two parents that can be fused, and all about their child that is not left to the dice.
pub struct Recipe<'a> {
    pub mode: FusionMode,
    book: &'a Book,
    parents: [&'a Creature; 2],
    pub stone: Option<&'a Stone>,
    terms: Terms,
    /// The higher of the parents' rarities.
    tier: usize,
    perks: Vec<&'a PerkKind>,
}

impl<'a> Recipe<'a> {
    pub fn new(book: &'a Book, parents: [&'a Creature; 2], stone: Option<&'a Stone>) -> Result<Self, Error> {
        let [one, other] = parents;
        if one.generation != other.generation {
            let (first, second, a, b) = (&one.name, &other.name, one.generation, other.generation);
            return Err(Error::new(text!(
                "parents must be of one generation: {first} is of generation {a}, and {second} of generation {b}",
                "los padres deben ser de la misma generación: {first} es de la generación {a}, y {second} de la {b}"
            )));
        }
        let (economy, tier) = (&book.economy, book.tier(&one.rarity)?.max(book.tier(&other.rarity)?));
        let (mode, terms) = match economy.by_rarity[tier].filter(|_| one.rarity == other.rarity) {
            _ if one.variant.is_some() || other.variant.is_some() => (FusionMode::Special, economy.special),
            Some(terms) => (FusionMode::Rarity, terms),
            None if one.page_type == other.page_type => (FusionMode::Basic, economy.basic),
            None => return Err(no_mode(book, parents)),
        };
        Ok(Self { mode, book, parents, stone, terms, tier, perks: perks::inherited(book, parents, stone)? })
    }

    /// Before the day's limit.
    pub fn coins(&self) -> u32 {
        self.terms.coins
    }

    /// The same seed gives the same child, and a stone changes only what it is for.
    pub fn child(&self, seed: &str) -> Creature {
        let (book, dice) = (self.book, |name: &str| Dice::new(seed, name));
        let between = |stat: usize| {
            // The mean of two rolls leans to the middle.
            let mut dice = dice(Stats::IDS[stat]);
            (dice.share() + dice.share()) / 2.0
        };
        let rerolled = |perk: &&PerkKind| {
            let tier = dice(&format!("perk {}", perk.id)).weighted(&book.economy.fusion.reroll);
            Perk { id: perk.id.clone(), rarity: book.rarities[tier].id.clone() }
        };
        let [model, other] = if dice("type").chance(0.5) { self.parents } else { [self.parents[1], self.parents[0]] };
        let tier = self.tier + usize::from(dice("upgrade").chance(self.terms.upgrade));
        Creature {
            name: blend(&model.name, &other.name),
            page_type: model.page_type.clone(),
            variant: dice("variant").pick(&self.variants()).map(|variant| variant.to_string()),
            perks: self.perks.iter().map(rerolled).collect(),
            looks: dice("looks").bits() as u32,
            ..self.body(tier, between)
        }
    }

    /// Why the stone would be wasted or do harm.
    pub fn caution(&self) -> Option<Text> {
        let (stone, plain) = (self.stone?, Recipe::new(self.book, self.parents, None).ok()?);
        let ids = |recipe: &Recipe| {
            recipe.perks.iter().map(|perk| perk.id.clone()).collect::<std::collections::BTreeSet<_>>()
        };
        let (with, without) = (self.base(SPEED, 0.5), plain.base(SPEED, 0.5));
        let fault = if self.perks.is_empty() && !plain.perks.is_empty() {
            text!("leaves the child with no perks", "deja a la cría sin perks")
        } else if with < without {
            text!("gives less speed than this fusion would without it", "da menos velocidad que esta fusión sin ella")
        } else if stone.speed.is_none() && ids(self) == ids(&plain) && self.variants() == plain.variants() {
            text!("changes nothing for these parents", "no cambia nada con estos padres")
        } else {
            return None;
        };
        Some(text!("the {stone} {fault}", "la {stone} {fault}", stone = stone.name, fault = fault))
    }

    /// What decides the child's stats. `between` places each from the lower parent's, at 0, to the higher's, at 1.
    fn body(&self, tier: usize, between: impl Fn(usize) -> f64) -> Creature {
        let (book, [one, other]) = (self.book, self.parents);
        let iv = |stat: usize| one.ivs.each()[stat].max(other.ivs.each()[stat]).saturating_add(self.terms.ivs);
        Creature {
            rarity: book.rarities[tier].id.clone(),
            generation: one.generation.saturating_add(1).min(book.max_generation),
            level: one.level.max(other.level),
            exp: 0,
            base: Stats::from_fn(|stat| self.base(stat, between(stat))),
            ivs: Stats::from_fn(|stat| iv(stat).min(book.max_iv)),
            taught: None,
            title: None,
            ..one.clone()
        }
    }

    fn base(&self, stat: usize, between: f64) -> u32 {
        let [one, other] = self.parents.map(|parent| f64::from(parent.base.each()[stat]));
        let value = match self.stone.and_then(|stone| stone.speed).filter(|_| stat == SPEED) {
            Some(factor) => one.max(other) * factor,
            None => (one.min(other) + (one - other).abs() * between) * (1.0 + self.terms.bonus),
        };
        // The last generation can be fused again and again, which would otherwise have no end.
        (liza_lang::math::floor(value + 0.5) as u32).min(self.book.highest_base(stat))
    }

    /// Those that the child may get, each as likely as the other.
    fn variants(&self) -> Vec<&str> {
        let [one, other] = self.parents.map(|parent| parent.variant.as_deref());
        match one == other {
            true => one.into_iter().collect(),
            false if self.stone.is_some_and(|stone| stone.single_parent) => one.into_iter().chain(other).collect(),
            false => Vec::new(),
        }
    }
}

fn no_mode(book: &Book, parents: [&Creature; 2]) -> Error {
    let [one, other] = parents.map(|parent| {
        let (name, kind, rarity) = (
            &parent.name,
            Entry::name_in(&book.types, &parent.page_type),
            Entry::name_in(&book.rarities, &parent.rarity),
        );
        text!("{name} ({kind}, {rarity})", "{name} ({kind}, {rarity})", kind = kind, rarity = rarity)
    });
    let least = &book.rarities[book.economy.by_rarity.iter().position(Option::is_some).unwrap_or_default()].name;
    refusal(
        text!(
            "{one} and {other} fit no mode of fusion",
            "{one} y {other} no encajan en ningún modo de fusión",
            one = one,
            other = other
        ),
        text!(
            "parents need the same type, or the same rarity from {least} up, or one of them a variant",
            "los padres necesitan el mismo tipo, o la misma rareza de {least} en adelante, o que uno tenga variante",
            least = least
        ),
    )
}

/// The first half of one name and the second half of the other.
fn blend(front: &str, back: &str) -> String {
    let half = |name: &str| name.chars().count().div_ceil(2);
    let ending = back.chars().skip(half(back).min(back.chars().count().saturating_sub(1)));
    front.chars().take(half(front)).chain(ending).take(MAX_NAME_CHARS).collect()
}
