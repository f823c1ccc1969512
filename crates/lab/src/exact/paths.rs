//! Every way for the dice to fall in one step.

use super::{MAX_WAYS, out_of_reach};
use liza_engine::{Luck, Roll};
use liza_lang::text;
use liza_rules::Error;

/// Counts through the ways like an odometer, whose wheels are the rolls that each run of the step meets.
#[derive(Default)]
pub(super) struct Paths {
    wheels: Vec<Wheel>,
    met: usize,
    chance: f64,
    ways: u64,
    refusal: Option<Error>,
}

struct Wheel {
    taken: u64,
    results: u64,
    /// With its chance; kept, since most wheels stand still from one way to the next.
    result: Option<(f64, f64)>,
}

impl Paths {
    /// Sets out on the first way.
    pub fn begin(&mut self) {
        self.wheels.clear();
        (self.met, self.chance, self.ways) = (0, 1.0, 1);
    }

    pub fn has_rolled(&self) -> bool {
        self.wheels.iter().any(|wheel| wheel.results > 1)
    }

    /// The chance of the way that has just been run.
    pub fn chance(&mut self) -> Result<f64, Error> {
        self.refusal.take().map_or(Ok(self.chance), Err)
    }

    /// Sets out on the next way, if there is one.
    pub fn turn(&mut self) -> Result<bool, Error> {
        while self.wheels.pop_if(|wheel| wheel.taken + 1 == wheel.results).is_some() {}
        let Some(wheel) = self.wheels.last_mut() else { return Ok(false) };
        (wheel.taken, wheel.result) = (wheel.taken + 1, None);
        (self.met, self.chance, self.ways) = (0, 1.0, self.ways + 1);
        if self.ways > MAX_WAYS { Err(too_many_ways()) } else { Ok(true) }
    }
}

impl Luck for Paths {
    fn force(&mut self, roll: Roll) -> Option<f64> {
        if self.met == self.wheels.len() {
            let Some(results) = roll.results() else {
                self.refusal.get_or_insert_with(|| continuous(roll));
                return None;
            };
            self.wheels.push(Wheel { taken: 0, results, result: None });
        }
        let wheel = &mut self.wheels[self.met];
        let (result, chance) = *wheel.result.get_or_insert_with(|| roll.result(wheel.taken));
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
