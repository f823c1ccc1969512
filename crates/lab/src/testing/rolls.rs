//! The rolls that one step of a test forces.

use liza_engine::{Luck, Roll};
use liza_lang::ir::RollKind;
use liza_lang::{Diagnostic, Text, text};
use liza_rules::Forced;
use std::collections::BTreeSet;

#[derive(Clone)]
pub(super) struct Loaded<'a> {
    forced: &'a [Forced],
    /// How many rolls each entry has met.
    used: Vec<usize>,
    /// The names that were rolled, to suggest one for a slip.
    rolled: BTreeSet<String>,
    impossible: Option<Diagnostic>,
    /// A result for every roll passes over those that are certain. It is a mistake only if it meets no other.
    passed_over: Vec<Option<Diagnostic>>,
}

impl<'a> Loaded<'a> {
    pub fn new(forced: &'a [Forced]) -> Self {
        let (used, passed_over) = (vec![0; forced.len()], vec![None; forced.len()]);
        Self { forced, used, rolled: BTreeSet::new(), impossible: None, passed_over }
    }

    /// Fails unless every forced result was possible and was used.
    pub fn finish(self) -> Result<(), Diagnostic> {
        self.impossible.map_or(Ok(()), Err)?;
        let met = self.used.into_iter().zip(self.passed_over);
        for (Forced { name, results, repeats, span, .. }, (used, passed_over)) in self.forced.iter().zip(met) {
            passed_over.filter(|_| used == 0).map_or(Ok(()), Err)?;
            if !self.rolled.contains(name) {
                let never = text!("`{name}` was never rolled in this step", "`{name}` no se tiró nunca en este paso");
                return Err(Diagnostic::at(*span, never).suggest(name, self.rolled.iter().map(String::as_str)));
            }
            let given = if *repeats { 1 } else { results.len() };
            if used < given {
                let message = text!(
                    "a result for `{name}` was left unused: {given} given, {used} rolled",
                    "sobró un resultado de `{name}`: se dieron {given} y se tiraron {used}"
                );
                return Err(Diagnostic::at(*span, message));
            }
        }
        Ok(())
    }
}

impl Luck for Loaded<'_> {
    fn force(&mut self, roll: Roll) -> Option<f64> {
        if !self.rolled.contains(roll.name) {
            self.rolled.insert(roll.name.into());
        }
        let (at, forced) = self.forced.iter().enumerate().find(|(at, forced)| {
            let is_theirs = forced.unit.is_none() || forced.unit == roll.unit;
            forced.name == roll.name && is_theirs && (forced.repeats || self.used[*at] < forced.results.len())
        })?;
        let result = forced.results[if forced.repeats { 0 } else { self.used[at] }];
        if is_possible(roll, result) {
            self.used[at] += 1;
            return Some(result);
        }
        let mistake = if forced.repeats && is_certain(roll) { &mut self.passed_over[at] } else { &mut self.impossible };
        mistake.get_or_insert_with(|| Diagnostic::at(forced.span, cannot_give(roll, result)));
        None
    }
}

fn cannot_give(roll: Roll, result: f64) -> Text {
    let (name, odds) = (roll.name, roll.odds.iter().map(f64::to_string).collect::<Vec<_>>());
    let odds = match (roll.kind, &odds[..]) {
        (RollKind::Chance, [chance]) => text!("its chance is {chance}", "su probabilidad es {chance}"),
        (RollKind::Whole | RollKind::Uniform, [low, high]) => {
            text!("it runs from {low} to {high}", "va de {low} a {high}")
        }
        _ => text!("its weights are {all}", "sus pesos son {all}", all = Text::same(odds.join(", "))),
    };
    let result = match roll.kind {
        RollKind::Chance if result == 0.0 || result == 1.0 => (result == 1.0).to_string(),
        _ => result.to_string(),
    };
    text!("`{name}` cannot give {result}: {odds}", "`{name}` no puede dar {result}: {odds}", odds = odds)
}

fn is_possible(roll: Roll, result: f64) -> bool {
    match (roll.kind, roll.odds) {
        (RollKind::Chance, &[chance]) => result == 1.0 && chance > 0.0 || result == 0.0 && chance < 1.0,
        (RollKind::Whole, &[low, high]) => result.fract() == 0.0 && (low..=high).contains(&result),
        (RollKind::Uniform, &[low, high]) => (low..=high).contains(&result),
        (_, weights) => (1..).zip(weights).any(|(position, weight)| f64::from(position) == result && *weight > 0.0),
    }
}

fn is_certain(roll: Roll) -> bool {
    match (roll.kind, roll.odds) {
        (RollKind::Chance, &[chance]) => chance <= 0.0 || chance >= 1.0,
        (RollKind::Whole | RollKind::Uniform, &[low, high]) => low == high,
        (_, weights) => weights.iter().filter(|weight| **weight > 0.0).count() == 1,
    }
}
