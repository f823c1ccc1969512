//! The dice outside fights. The same words give the same rolls, on every machine.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// Each roll has its own `name`, so that adding or skipping one moves no other.
    pub fn new(seed: &str, name: &str) -> Self {
        Self(Xoshiro256PlusPlus::from_seed(Sha256::digest(format!("{seed}\n{name}")).into()))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// From 0 up to, but not including, 1.
    pub fn share(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn chance(&mut self, chance: f64) -> bool {
        self.share() < chance
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get((self.share() * choices.len() as f64) as usize)
    }

    /// A position in `weights`.
    pub fn weighted(&mut self, weights: &[f64]) -> usize {
        let mut left = self.share() * weights.iter().sum::<f64>();
        let reached = |weight: &f64| {
            left -= weight;
            left < 0.0
        };
        weights.iter().position(reached).unwrap_or_default()
    }
}
