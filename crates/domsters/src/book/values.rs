//! Reads a card's named values, and blames the card for one that does not fit.

use liza_lang::{Diagnostic, Text, Type, text};
use liza_rules::{Card, Error, Kind, Rules};

/// Far above any price or goal, and far enough below `u32::MAX` for a few of them to be added up.
const MOST: f64 = 1e9;

#[derive(Clone, Copy)]
pub(super) struct Values<'a> {
    pub rules: &'a Rules,
    pub card: &'a Card,
}

impl<'a> Values<'a> {
    pub fn of_rule(rules: &'a Rules, id: &str) -> Result<Self, Error> {
        Ok(Self { rules, card: &rules.rules[rules.find(Kind::Rule, id, None)?] })
    }

    /// The rule groups whose ids begin so.
    pub fn of_rules(rules: &'a Rules, prefix: &str) -> impl Iterator<Item = Self> {
        rules.rules.iter().filter(move |card| card.about.id.starts_with(prefix)).map(move |card| Self { rules, card })
    }

    pub fn wrong(self, key: &str, wanted: Text) -> Error {
        let id = &self.card.about.id;
        let message = text!("`{id}` needs `{key}`: {wanted}", "`{id}` necesita `{key}`: {wanted}", wanted = wanted);
        self.rules.sources.error(Diagnostic::at(self.card.about.span, message))
    }

    /// Reads `key` if it is there.
    pub fn optional<T>(self, key: &str, read: impl Fn(Self, &str) -> Result<T, Error>) -> Result<Option<T>, Error> {
        self.card.values.contains_key(key).then(|| read(self, key)).transpose()
    }

    pub fn list(self, key: &str, length: usize) -> Result<&'a [f64], Error> {
        let items = self.card.values.get(key).filter(|value| value.shape.ty == Type::Number).map(|it| &it.items[..]);
        items.filter(|items| items.len() == length && items.iter().all(|it| (0.0..=MOST).contains(it))).ok_or_else(
            || {
                let wanted = match length {
                    1 => text!("a number from 0 to {MOST}", "un número entre 0 y {MOST}"),
                    _ => text!("{length} numbers from 0 to {MOST}", "{length} números entre 0 y {MOST}"),
                };
                self.wrong(key, wanted)
            },
        )
    }

    pub fn number(self, key: &str) -> Result<f64, Error> {
        Ok(self.list(key, 1)?[0])
    }

    pub fn wholes(self, key: &str, length: usize) -> Result<Vec<u32>, Error> {
        let whole = |number: &f64| (number.fract() == 0.0).then_some(*number as u32);
        let all = self.list(key, length)?.iter().map(whole).collect::<Option<_>>();
        all.ok_or_else(|| self.wrong(key, text!("no decimals", "sin decimales")))
    }

    pub fn whole(self, key: &str) -> Result<u32, Error> {
        Ok(self.wholes(key, 1)?[0])
    }

    pub fn flag(self, key: &str) -> bool {
        self.card.values.get(key).is_some_and(|value| value.items == [1.0])
    }

    /// The id of a member of the type named `of`.
    pub fn id(self, key: &str, of: &str) -> Result<String, Error> {
        let words = &self.rules.words;
        let value = self.card.values.get(key).filter(|value| Some(value.shape.ty) == words.type_named(of));
        let id = value.and_then(|value| words.constant_name(value.shape.ty, *value.items.first()?));
        id.map(String::from).ok_or_else(|| self.wrong(key, text!("a value of `{of}`", "un valor de `{of}`")))
    }
}
