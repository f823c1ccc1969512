//! The candidates of the selectors that are open.

use super::{Run, reusable};
use crate::program::{Cause, EXHAUSTED, Program, Ranking};
use liza_lang::ir::RollKind;
use std::cmp::Ordering;

pub(super) const MAX_CANDIDATES: usize = 1 << 16;

/// An item and its keys.
type Candidate = [f64; 5];

#[inline(always)]
fn against(own: &Candidate, other: &Candidate, keys: usize) -> Ordering {
    let mut keys = own[1..].iter().zip(&other[1..]).take(keys);
    keys.find_map(|(own, other)| own.partial_cmp(other).filter(|it| it.is_ne())).unwrap_or(Ordering::Equal)
}

/// A bit for each candidate whose first key is the lowest, found without a branch to mispredict. `None` for a long
/// pile, or if a key is not a number.
#[inline(always)]
fn best_by_first_key(candidates: &[Candidate]) -> Option<u64> {
    let keys = || candidates.iter().rev().map(|[_, key, ..]| *key);
    let least = |(lowest, sum): (f64, f64), key: f64| (if key < lowest { key } else { lowest }, sum + key.abs());
    let (lowest, sum) = keys().fold((f64::INFINITY, 0.0), least);
    (candidates.len() <= 64 && !sum.is_nan()).then(|| keys().fold(0, |best, key| best << 1 | u64::from(key == lowest)))
}

reusable! {
    #[derive(Debug, Default)]
    pub(super) struct Piles {
        piles: Vec<Pile>,
        weights: Vec<f64>,
    }
}

reusable! {
    #[derive(Debug, Default)]
    struct Pile {
        candidates: Vec<Candidate>,
        /// How many have been taken in the order listed.
        taken: usize,
    }
}

impl Piles {
    pub fn new(program: &Program) -> Self {
        Self { piles: vec![Pile::default(); program.tables.selectors], weights: Vec::new() }
    }

    #[inline(always)]
    pub fn open(&mut self, selector: usize) {
        let pile = &mut self.piles[selector];
        pile.candidates.clear();
        pile.taken = 0;
    }

    #[inline(always)]
    pub fn offer(&mut self, selector: usize, item: f64, given: impl Iterator<Item = f64>) -> Result<(), Cause> {
        let (candidates, mut candidate) = (&mut self.piles[selector].candidates, [item, 0.0, 0.0, 0.0, 0.0]);
        candidate[1..].iter_mut().zip(given).for_each(|(key, value)| *key = value);
        candidates.push(candidate);
        if candidates.len() > MAX_CANDIDATES { Err(Cause::ManyCandidates) } else { Ok(()) }
    }

    #[cfg(target_arch = "x86_64")]
    pub fn drain(&mut self, selector: usize) -> impl Iterator<Item = Candidate> {
        self.piles[selector].candidates.drain(..)
    }
}

/// The stream that breaks ties or picks, and the row that draws from it.
type Drawer = (u32, usize);

impl Run<'_, '_> {
    #[inline(always)]
    pub(super) fn take_next(&mut self, selector: usize, ranking: Ranking, drawer: Drawer) -> Result<f64, Cause> {
        let pile = &mut self.state.piles.piles[selector];
        if ranking == Ranking::Listed {
            pile.taken += 1;
            return Ok(pile.candidates.get(pile.taken - 1).map_or(EXHAUSTED, |[item, ..]| *item));
        }
        let mut candidates = std::mem::take(&mut pile.candidates);
        let position = self.rank(&candidates, 4, ranking, drawer);
        let item = position.map(|position| position.map_or(EXHAUSTED, |position| candidates.remove(position)[0]));
        self.state.piles.piles[selector].candidates = candidates;
        item
    }

    /// The position of the candidate that goes next, by so many keys.
    #[inline(always)]
    pub(super) fn rank(
        &mut self,
        candidates: &[Candidate],
        keys: usize,
        ranking: Ranking,
        (stream, row): Drawer,
    ) -> Result<Option<usize>, Cause> {
        // Ranking looks at every candidate, so a long pile counts as many turns of a loop.
        self.state.progress.loops += candidates.len() as u32 / 64;
        match (ranking, candidates.len()) {
            (_, 0) => Ok(None),
            (Ranking::Weighted, _) => self.by_weight(candidates, (stream, row)),
            (Ranking::Random, count) => self.roll_position(stream, row, count).map(Some),
            _ => self.lowest(candidates, keys, (stream, row)),
        }
    }

    #[inline(always)]
    fn lowest(&mut self, candidates: &[Candidate], keys: usize, (stream, row): Drawer) -> Result<Option<usize>, Cause> {
        if let Some(best @ 1..) = best_by_first_key(candidates).filter(|best| keys == 1 || best.is_power_of_two()) {
            let drawn = self.roll_position(stream, row, best.count_ones() as usize)?;
            return Ok(Some((0..drawn).fold(best, |rest, _| rest & (rest - 1)).trailing_zeros() as usize));
        }
        self.lowest_by_all(candidates, keys, (stream, row))
    }

    #[inline(never)]
    fn lowest_by_all(&mut self, candidates: &[Candidate], keys: usize, drawer: Drawer) -> Result<Option<usize>, Cause> {
        let ((stream, row), mut first, mut ties) = (drawer, 0, 1);
        for (at, candidate) in candidates.iter().enumerate().skip(1) {
            match against(candidate, &candidates[first], keys) {
                Ordering::Less => (first, ties) = (at, 1),
                Ordering::Equal => ties += 1,
                Ordering::Greater => {}
            }
        }
        if ties == 1 {
            return Ok(Some(first));
        }
        let is_tied = |at: &usize| against(&candidates[*at], &candidates[first], keys).is_eq();
        Ok((first..candidates.len()).filter(is_tied).nth(self.roll_position(stream, row, ties)?))
    }

    #[inline(never)]
    fn by_weight(&mut self, candidates: &[Candidate], (stream, row): Drawer) -> Result<Option<usize>, Cause> {
        let mut weights = std::mem::take(&mut self.state.piles.weights);
        weights.clear();
        weights.extend(candidates.iter().map(|[_, weight, ..]| *weight));
        let position = match weights.iter().filter(|weight| **weight != 0.0).count() {
            0 => None,
            1 if weights.iter().all(|weight| *weight >= 0.0) => weights.iter().position(|weight| *weight > 0.0),
            _ => Some((self.roll(RollKind::Weighted, stream, row, &weights)? as usize).clamp(1, weights.len()) - 1),
        };
        self.state.piles.weights = weights;
        Ok(position)
    }
}
