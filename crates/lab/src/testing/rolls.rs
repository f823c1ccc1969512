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
}

impl<'a> Loaded<'a> {
    pub fn new(forced: &'a [Forced]) -> Self {
        Self { forced, used: vec![0; forced.len()], rolled: BTreeSet::new(), impossible: None }
    }

    /// Fails unless every forced result was possible and was used.
    pub fn finish(self) -> Result<(), Diagnostic> {
        self.impossible.map_or(Ok(()), Err)?;
        for (Forced { name, results, repeats, span, .. }, used) in self.forced.iter().zip(self.used) {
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
        let (forced, used) = self.forced.iter().zip(&mut self.used).find(|(forced, used)| {
            let is_theirs = forced.unit.is_none() || forced.unit == roll.unit;
            forced.name == roll.name && is_theirs && (forced.repeats || **used < forced.results.len())
        })?;
        let result = forced.results[if forced.repeats { 0 } else { *used }];
        *used += 1;
        if is_possible(roll, result) {
            return Some(result);
        }
        if !(forced.repeats && is_certain(roll)) {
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
            let message =
                text!("`{name}` cannot give {result}: {odds}", "`{name}` no puede dar {result}: {odds}", odds = odds);
            self.impossible.get_or_insert(Diagnostic::at(forced.span, message));
        }
        None
    }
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
