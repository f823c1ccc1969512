//! Sums over many fights, in fixed point so that they can be merged in any order.

use crate::Who;
use crate::program::Program;
use liza_rules::Holder;
use serde::{Deserialize, Serialize};

const ONE: f64 = (1 << Tallies::FRACTION_BITS) as f64;

/// An amount past this is a fault, which leaves room for the sum of a hundred million.
pub(crate) const MAX_AMOUNT: f64 = 1e24;

/// What one sum counts. `applied` and `uptime` (in seconds) belong to the bearer, with the status as their origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TallyKey {
    pub unit: Who,
    pub origin: Option<Holder>,
    pub tally: usize,
}

/// Read them with [`crate::Matchup::read`].
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tallies(Vec<i128>);

impl Clone for Tallies {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }
}

impl Tallies {
    pub(crate) const FRACTION_BITS: u32 = 20;

    pub(crate) fn new(program: &Program) -> Self {
        Self(vec![0; program.tables.tallies.len() * program.rows])
    }

    /// Adds the sums of other fights of the same matchup.
    pub fn merge(&mut self, other: &Self) {
        self.combine(other, i128::wrapping_add);
    }

    /// Takes out fights that were counted, such as one that ended in a fault.
    pub fn subtract(&mut self, other: &Self) {
        self.combine(other, i128::wrapping_sub);
    }

    fn combine(&mut self, other: &Self, how: fn(i128, i128) -> i128) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(sum, more)| *sum = how(*sum, *more));
    }

    pub(crate) fn get(&self, slot: usize) -> f64 {
        self.0.get(slot).map_or(0.0, |sum| *sum as f64 / ONE)
    }

    #[inline(always)]
    pub(crate) fn count(&mut self, slot: usize) {
        self.add_fixed(slot, ONE as i128);
    }

    #[inline(always)]
    pub(crate) fn add_fixed(&mut self, slot: usize, fixed: i128) {
        self.0[slot] = self.0[slot].wrapping_add(fixed);
    }

    /// False if the amount is too large, or not a number.
    #[inline(always)]
    pub(crate) fn add(&mut self, slot: usize, amount: f64) -> bool {
        // The conversion to 128 bits is a library call.
        let fixed = if amount.abs() < 1e12 {
            i128::from((amount * ONE) as i64)
        } else if amount.abs() < MAX_AMOUNT {
            (amount * ONE) as i128
        } else {
            return false;
        };
        self.add_fixed(slot, fixed);
        true
    }
}
