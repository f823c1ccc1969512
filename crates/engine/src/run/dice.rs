//! Keyed dice: each stream is a counter, hashed with the fight's key by SplitMix64's finaliser.

use super::{Run, reusable};
use crate::program::{Cause, Program};
use crate::{EventKind, Log, Roll};
use liza_lang::ir::RollKind;
use liza_lang::math::{self, Unary};
use std::ops::Range;

const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

pub(super) const CONSTANTS: [u64; 3] = [GAMMA, 0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb];
pub(super) const DRAW_BITS: u32 = 53;

/// Past this, not every whole number in a range has a value of its own.
const WIDEST_RANGE: f64 = (1_u64 << DRAW_BITS) as f64;

#[inline(always)]
fn mix(bits: u64) -> u64 {
    let bits = (bits ^ (bits >> 30)).wrapping_mul(CONSTANTS[1]);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(CONSTANTS[2]);
    bits ^ (bits >> 31)
}

/// It depends on names and not on positions, so that a change elsewhere in the rules leaves the stream alone.
pub(crate) fn stream_seed(name: &str, origin: &str, side: usize, place: usize) -> u64 {
    let words = name.bytes().chain([0]).chain(origin.bytes()).map(u64::from).chain([side as u64, place as u64]);
    words.fold(0, |hash, word| mix(hash.wrapping_add(GAMMA) ^ word))
}

reusable! {
    #[derive(Debug, Default)]
    pub(super) struct Dice {
        key: u64,
        streams: Vec<u64>,
    }
}

impl Dice {
    pub fn new(program: &Program) -> Self {
        Self { key: 0, streams: program.tables.dice.clone() }
    }

    pub fn restart(&mut self, program: &Program, seed: u64, index: u64) {
        self.restart_some(program, std::slice::from_ref(&(0..self.streams.len())), seed, index);
    }

    /// Gives the fight's key.
    #[inline]
    pub fn restart_some(&mut self, program: &Program, slots: &[Range<usize>], seed: u64, index: u64) -> u64 {
        slots.iter().for_each(|slots| self.streams[slots.clone()].copy_from_slice(&program.tables.dice[slots.clone()]));
        self.key = mix(mix(seed.wrapping_add(GAMMA)).wrapping_add(index.wrapping_mul(GAMMA)));
        self.key
    }

    /// From 0 up to but not including 1.
    #[inline(always)]
    pub fn draw(&mut self, slot: usize) -> f64 {
        let counter = &mut self.streams[slot];
        *counter = counter.wrapping_add(GAMMA);
        (mix(*counter ^ self.key) >> 11) as i64 as f64 / WIDEST_RANGE
    }
}

/// What a roll with these odds gives for a draw.
#[inline(always)]
pub(super) fn result(kind: RollKind, odds: &[f64], draw: f64) -> Option<f64> {
    match (kind, odds) {
        (RollKind::Chance, &[chance]) => (!chance.is_nan()).then_some(f64::from(draw < chance)),
        (RollKind::Whole, &[low, high]) => {
            let low = if math::exact_floor(low) == low { low } else { Unary::Ceil.apply(low)? };
            let count = math::floor(high) - low + 1.0;
            (1.0..WIDEST_RANGE).contains(&count).then_some(low + math::exact_floor(draw * count))
        }
        (RollKind::Uniform, &[low, high]) => {
            (0.0..f64::INFINITY).contains(&(high - low)).then_some(low + draw * (high - low))
        }
        (_, weights) => {
            let total: f64 = weights.iter().sum();
            if !total.is_finite() || weights.iter().any(|weight| *weight < 0.0) {
                return None;
            }
            let mut left = draw * total;
            let found = weights.iter().position(|weight| {
                left -= weight;
                left < 0.0
            });
            found.or_else(|| weights.iter().rposition(|weight| *weight > 0.0)).map(|at| at as f64 + 1.0)
        }
    }
}

impl Roll<'_> {
    /// How many results it can have, or `None` if it is continuous. Its odds must be possible.
    pub fn results(&self) -> Option<u64> {
        match (self.kind, self.odds) {
            (RollKind::Chance, &[chance]) => Some(1 + u64::from(0.0 < chance && chance < 1.0)),
            (RollKind::Whole, &[_, high]) => Some((math::floor(high) - self.lowest() + 1.0) as u64),
            (RollKind::Uniform, &[low, high]) => (low == high).then_some(1),
            (_, weights) => Some(weights.iter().filter(|weight| **weight > 0.0).count() as u64),
        }
    }

    /// One of its results, counted from 0, and the chance of that.
    pub fn result(&self, index: u64) -> (f64, f64) {
        match (self.kind, self.odds, self.results()) {
            (RollKind::Chance, &[chance], Some(2)) if index == 0 => (0.0, 1.0 - chance),
            (RollKind::Chance, &[chance], Some(2)) => (1.0, chance),
            (RollKind::Whole, _, Some(count)) => (self.lowest() + index as f64, 1.0 / count as f64),
            (RollKind::Weighted, weights, _) => {
                let mut possible = (1_u32..).zip(weights).filter(|(_, weight)| **weight > 0.0);
                let (position, weight) = possible.nth(index as usize).expect("the index is below `results`");
                (position.into(), weight / weights.iter().sum::<f64>())
            }
            _ => (self.lowest(), 1.0),
        }
    }

    fn lowest(&self) -> f64 {
        result(self.kind, self.odds, 0.0).expect("the odds are possible")
    }
}

impl Run<'_, '_> {
    #[inline(always)]
    pub(super) fn roll(&mut self, kind: RollKind, stream: u32, row: usize, odds: &[f64]) -> Result<f64, Cause> {
        let fair = result(kind, odds, self.state.dice.draw(stream as usize + row)).ok_or(Cause::ImpossibleOdds)?;
        Ok(if self.shows_rolls { self.show_roll(kind, stream, row, odds, fair) } else { fair })
    }

    /// As a whole roll, with less to check.
    #[inline(always)]
    pub(super) fn roll_between(&mut self, stream: u32, row: usize, low: u8, high: u8) -> f64 {
        let (draw, odds) = (self.state.dice.draw(stream as usize + row), [low, high].map(f64::from));
        let fair = odds[0] + math::exact_floor(draw * (odds[1] - odds[0] + 1.0));
        if self.shows_rolls { self.show_roll(RollKind::Whole, stream, row, &odds, fair) } else { fair }
    }

    /// One of so many positions, from 0. A single one takes no draw.
    #[inline]
    pub(super) fn roll_position(&mut self, stream: u32, row: usize, count: usize) -> Result<usize, Cause> {
        if count <= 1 {
            return Ok(0);
        }
        let highest = f64::from(count as u32);
        let fair = (self.state.dice.draw(stream as usize + row) * highest) as u32;
        if !self.shows_rolls {
            return Ok(fair as usize);
        }
        let position = self.show_roll(RollKind::Whole, stream, row, &[1.0, highest], f64::from(fair + 1));
        Ok((position as usize).clamp(1, count) - 1)
    }

    #[cold]
    fn show_roll(&mut self, kind: RollKind, stream: u32, row: usize, odds: &[f64], fair: f64) -> f64 {
        let stream = &self.program.tables.streams[stream as usize / self.program.rows];
        let roll = Roll { name: &stream.name, unit: self.program.who(row), kind, odds };
        let result = self.luck.as_mut().and_then(|luck| luck.force(roll)).unwrap_or(fair);
        if self.program.log == Log::Factors {
            self.record(
                row,
                stream.origin,
                EventKind::Roll { name: stream.name.clone(), kind, odds: odds.into(), result },
            );
        }
        result
    }
}
