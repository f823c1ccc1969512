//! Every way for the dice to fall in one step.

use super::{MAX_WAYS, out_of_reach};
use liza_engine::{Luck, Roll};
use liza_lang::text;
use liza_rules::Error;

/// Counts through the ways like an odometer, whose wheels are the rolls that each run of the step meets.
#[derive(Default)]
pub(super) struct Paths {
    /// The result taken, and how many there are.
    wheels: Vec<(u64, u64)>,
    met: usize,
    chance: f64,
    ways: u64,
    refusal: Option<Error>,
}

impl Paths {
    /// Sets out on the first way.
    pub fn begin(&mut self) {
        self.wheels.clear();
        (self.met, self.chance, self.ways) = (0, 1.0, 1);
    }

    pub fn has_rolled(&self) -> bool {
        !self.wheels.is_empty()
    }

    /// The chance of the way that has just been run.
    pub fn chance(&mut self) -> Result<f64, Error> {
        self.refusal.take().map_or(Ok(self.chance), Err)
    }

    /// Sets out on the next way, if there is one.
    pub fn turn(&mut self) -> Result<bool, Error> {
        while self.wheels.pop_if(|(taken, count)| *taken + 1 == *count).is_some() {}
        let Some((taken, _)) = self.wheels.last_mut() else { return Ok(false) };
        *taken += 1;
        (self.met, self.chance, self.ways) = (0, 1.0, self.ways + 1);
        if self.ways > MAX_WAYS { Err(too_many_ways()) } else { Ok(true) }
    }
}

impl Luck for Paths {
    fn force(&mut self, roll: Roll) -> Option<f64> {
        let count = match roll.results() {
            Some(1) => return None,
            Some(count) => count,
            None => {
                self.refusal.get_or_insert_with(|| continuous(roll));
                return None;
            }
        };
        if self.met == self.wheels.len() {
            self.wheels.push((0, count));
        }
        let (result, chance) = roll.result(self.wheels[self.met].0);
        (self.met, self.chance) = (self.met + 1, self.chance * chance);
        Some(result)
    }
}

pub(super) fn continuous(roll: Roll) -> Error {
    let (name, low, high) = (roll.name, roll.odds[0], roll.odds[1]);
    out_of_reach(text!(
        "the roll `{name}` is continuous, with any value from {low} to {high}",
        "la tirada `{name}` es continua, con cualquier valor entre {low} y {high}"
    ))
}

fn too_many_ways() -> Error {
    out_of_reach(text!(
        "the dice of one step can fall in more ways than the limit of {MAX_WAYS}",
        "los dados de un solo paso pueden caer de más formas que el límite de {MAX_WAYS}"
    ))
}
