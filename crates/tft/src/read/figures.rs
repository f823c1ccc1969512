//! The numbers behind one sentence's slots, and whether any was guessed or passed over.

use super::sentence::{Sentence, Slot};
use super::variables::{Role, Variables, is_percent};
use crate::effect::{Amount, Number, Scale};
use regex::{Captures, Match, Regex};
use std::cell::Cell;

/// More repeats than this, and the figure was not a count.
const MOST_TIMES: f64 = 100.0;

pub struct Figures<'a> {
    pub text: &'a str,
    /// Whether numbers without icons grow with ability power, as an ability's do.
    pub of_ability: bool,
    slots: &'a [Slot],
    variables: &'a Variables,
    used: Vec<Cell<bool>>,
    guessed: Cell<bool>,
}

impl<'a> Figures<'a> {
    pub fn new(sentence: &'a Sentence, variables: &'a Variables, of_ability: bool) -> Self {
        let (text, slots) = (&sentence.text, &sentence.slots);
        Self {
            text,
            of_ability,
            slots,
            variables,
            used: vec![Cell::new(false); slots.len()],
            guessed: Cell::new(false),
        }
    }

    /// Whether every figure was used, and none was a guess.
    pub fn are_certain(&self) -> bool {
        !self.guessed.get() && self.used.iter().all(Cell::get)
    }

    pub fn note_guess(&self) {
        self.guessed.set(true);
    }

    pub fn peek(&self, position: &str) -> Option<&'a Slot> {
        self.slots.get(position.parse::<usize>().ok()?)
    }

    /// The slot whose position a pattern caught, which then counts as used.
    pub fn slot(&self, position: &str) -> Option<&'a Slot> {
        let index: usize = position.parse().ok()?;
        self.used.get(index)?.set(true);
        self.slots.get(index)
    }

    /// The slot that `pattern` catches in `text`, in whichever of its groups took part.
    pub fn find(&self, pattern: &Regex, text: &str) -> Option<&'a Slot> {
        self.slot(first_group(&pattern.captures(text)?)?.as_str())
    }

    pub fn number(&self, slot: &Slot, role: Role) -> Option<Number> {
        slot.shown.clone().or_else(|| self.behind(slot, role))
    }

    pub fn behind(&self, slot: &Slot, role: Role) -> Option<Number> {
        let (number, is_certain) = self.variables.behind(&slot.name, role).filter(|_| !slot.name.is_empty())?;
        self.guessed.set(self.guessed.get() || !is_certain);
        Some(number)
    }

    pub fn unprinted(&self, lists: &[&[&str]]) -> Option<Number> {
        self.variables.unprinted(lists).inspect(|_| self.note_guess())
    }

    pub fn share(&self, slot: &Slot, role: Role) -> Option<Number> {
        match &slot.shown {
            Some(shown) if slot.is_percent => Some(shown.clone().times(0.01)),
            _ => self.number(slot, role).map(Number::into_share),
        }
    }

    pub fn seconds(&self, slot: &Slot) -> Option<Number> {
        self.number(slot, Role::Seconds).filter(|it| it.values.iter().all(|value| *value > 0.0))
    }

    pub fn count(&self, slot: &Slot) -> Option<Number> {
        let is_count = |value: &f64| (1.0..=MOST_TIMES).contains(value) && value.fract() == 0.0;
        self.number(slot, Role::Count).filter(|it| !slot.is_percent && it.values.iter().all(is_count))
    }

    /// How long what ends at `end` lasts: the next duration in the sentence, or else an earlier one.
    pub fn lasts(&self, end: usize) -> Option<Number> {
        let duration = pattern!(r"(?:[Ff]or|lasts|over)(?: up to| the next| the first)? ~(\d+)");
        self.seconds(self.find(duration, &self.text[end..]).or_else(|| self.find(duration, self.text))?)
    }

    /// The sum behind a total of damage, shield or healing, from the icons beside it.
    pub fn amount(&self, slot: &Slot, role: Role, is_physical: bool) -> Option<Amount> {
        let has_icons = !slot.icons.is_empty();
        let flat = if slot.grows_with("ap") || self.of_ability && !has_icons { Scale::Ap } else { Scale::Flat };
        if slot.is_percent {
            return None;
        }
        if let Some(shown) = slot.shown.clone().filter(|it| !slot.grows_with("ad") && it.first() > 0.0) {
            return Some(vec![(shown, flat)]);
        }
        let wants_ad = role == Role::Damage && (slot.grows_with("ad") || is_physical && !has_icons);
        let ad = wants_ad.then(|| self.behind(slot, Role::AdRatio)).flatten().map(ad_term);
        let hp = slot.grows_with("health").then(|| self.behind(slot, Role::HpShare)).flatten();
        let wants_flat = ad.is_none() || slot.grows_with("ap");
        let is_last_hope = flat == Scale::Ap && ad.is_none() && hp.is_none() && !slot.name.is_empty();
        let left_over =
            || is_last_hope.then(|| self.variables.left_over(&slot.name, role))?.inspect(|_| self.note_guess());
        let flat = wants_flat.then(|| self.behind(slot, role).or_else(left_over)).flatten().map(|it| (it, flat));
        let terms: Amount = [ad, flat, hp.map(|it| (it.into_share(), Scale::OwnHp))].into_iter().flatten().collect();
        if terms.len() < slot.icons.matches('‹').count() {
            self.note_guess();
        }
        Some(terms).filter(|terms| !terms.is_empty())
    }
}

/// A multiple of AD is written as a ratio, as a percent, or in the newest sets as the damage that it comes to.
fn ad_term(number: Number) -> (Number, Scale) {
    match number.first() {
        ..20.0 => (number, Scale::Ad),
        _ if is_percent(&number) => (number.times(0.01), Scale::Ad),
        _ => (number, Scale::AdGrowth),
    }
}

pub fn first_group<'t>(found: &Captures<'t>) -> Option<Match<'t>> {
    found.iter().skip(1).flatten().next()
}
