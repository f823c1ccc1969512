//! The candidates of the selectors that are open.

use super::{Run, reusable};
use crate::program::{Cause, EXHAUSTED, Program, Ranking};
use liza_lang::ir::RollKind;
use std::cmp::Ordering;

pub(super) const MAX_CANDIDATES: usize = 1 << 16;

#[derive(Clone, Copy, Debug)]
struct Candidate {
    item: f64,
    keys: [f64; 4],
}

impl Candidate {
    #[inline(always)]
    fn against(&self, other: &Self) -> Ordering {
        let mut keys = self.keys.iter().zip(&other.keys);
        keys.find_map(|(own, other)| own.partial_cmp(other).filter(|it| it.is_ne())).unwrap_or(Ordering::Equal)
    }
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
        let (candidates, mut keys) = (&mut self.piles[selector].candidates, [0.0; 4]);
        keys.iter_mut().zip(given).for_each(|(key, value)| *key = value);
        candidates.push(Candidate { item, keys });
        if candidates.len() > MAX_CANDIDATES { Err(Cause::ManyCandidates) } else { Ok(()) }
    }
}

impl Run<'_, '_> {
    #[inline(always)]
    pub(super) fn take_next(
        &mut self,
        selector: usize,
        ranking: Ranking,
        stream: u32,
        row: usize,
    ) -> Result<f64, Cause> {
        let pile = &mut self.state.piles.piles[selector];
        let count = pile.candidates.len();
        // Ranking looks at every candidate, so a long pile counts as many turns of a loop.
        self.state.progress.loops += if ranking == Ranking::Listed { 0 } else { count as u32 / 64 };
        let position = match ranking {
            _ if pile.taken >= count => None,
            Ranking::Listed => {
                pile.taken += 1;
                return Ok(pile.candidates[pile.taken - 1].item);
            }
            Ranking::Weighted => self.by_weight(selector, stream, row)?,
            _ if count == 1 => Some(0),
            Ranking::Random => Some(self.roll_position(stream, row, count)?),
            Ranking::Lowest => self.lowest(selector, stream, row)?,
        };
        Ok(position.map_or(EXHAUSTED, |position| self.state.piles.piles[selector].candidates.remove(position).item))
    }

    fn lowest(&mut self, selector: usize, stream: u32, row: usize) -> Result<Option<usize>, Cause> {
        let candidates = &self.state.piles.piles[selector].candidates;
        let (mut first, mut ties) = (0, 1);
        for (at, candidate) in candidates.iter().enumerate().skip(1) {
            match candidate.against(&candidates[first]) {
                Ordering::Less => (first, ties) = (at, 1),
                Ordering::Equal => ties += 1,
                Ordering::Greater => {}
            }
        }
        if ties == 1 {
            return Ok(Some(first));
        }
        let drawn = self.roll_position(stream, row, ties)?;
        let candidates = &self.state.piles.piles[selector].candidates;
        Ok((first..candidates.len()).filter(|at| candidates[*at].against(&candidates[first]).is_eq()).nth(drawn))
    }

    fn by_weight(&mut self, selector: usize, stream: u32, row: usize) -> Result<Option<usize>, Cause> {
        let mut weights = std::mem::take(&mut self.state.piles.weights);
        weights.clear();
        weights.extend(self.state.piles.piles[selector].candidates.iter().map(|candidate| candidate.keys[0]));
        let position = match weights.iter().filter(|weight| **weight != 0.0).count() {
            0 => None,
            1 if weights.iter().all(|weight| *weight >= 0.0) => weights.iter().position(|weight| *weight > 0.0),
            _ => Some((self.roll(RollKind::Weighted, stream, row, &weights)? as usize).clamp(1, weights.len()) - 1),
        };
        self.state.piles.weights = weights;
        Ok(position)
    }
}
