//! Plays fights in machine code: readies a frame, and reads each result from it.

use super::Native;
use super::frame::{CELLS, DICE_KEY, ENDING, FRONT, FUEL, NOW, ROUNDS, SPENT, WINNER};
use super::host::{FULL_TANK, Host};
use crate::program::{Memory, Program};
use crate::run::state::{MAX_JOBS, State};
use crate::{Outcome, Tallies};

pub(in crate::run) struct Frame(Vec<f64>);

impl Frame {
    pub fn new(native: &Native) -> Self {
        let map = &native.map;
        // Zeroed pages cost nothing until they are touched.
        let mut words = vec![0.0; map.pool + native.pool.len()];
        words[CELLS..][..map.cells.len()].copy_from_slice(&map.cells);
        words[map.pool..].iter_mut().zip(&native.pool).for_each(|(word, bits)| *word = f64::from_bits(*bits));
        Self(words)
    }

    pub(super) fn word(&self, at: usize) -> u64 {
        self.0[at].to_bits()
    }

    /// Plays a whole fight, and gives about how many jobs that took. `None` if the code gave up, which leaves part of
    /// the fight in the tallies.
    pub fn play(
        &mut self,
        native: &Native,
        program: &Program,
        state: &mut State,
        memory: &mut Memory,
        (seed, index): (u64, u64),
    ) -> Option<u32> {
        let (map, words) = (&*native.map, &mut self.0[..]);
        words[CELLS..][..map.position].copy_from_slice(&map.cells[..map.position]);
        words[FRONT..][..map.fresh.len()].copy_from_slice(&map.fresh);
        state.restart_services();
        words[DICE_KEY] = f64::from_bits(state.dice.restart_some(program, &map.shared_dice, seed, index));
        let mut host = Host::new(program, state, &native.requests);
        let is_over = native.code.enter(&mut host, words);
        let whole = |at: usize| words[at].to_bits() as u32;
        let jobs = is_over.then(|| whole(SPENT) + FULL_TANK - whole(FUEL)).filter(|jobs| *jobs <= MAX_JOBS)?;
        let (side, ending) = (whole(WINNER) as usize, whole(ENDING) as usize - 1);
        (state.agenda.now, state.progress.verdict) = (words[NOW].to_bits(), Some((side, ending)));
        state.uptimes.flush(state.agenda.now, &mut state.tallies);
        state.outcome = Some(Outcome::Ended { winner: side.checked_sub(1), ending });
        state.progress.rounds = whole(ROUNDS);
        for &(address, is_whole) in &map.watched {
            let cell = words[CELLS + address];
            memory[address] = if is_whole { f64::from(cell.to_bits() as i32) } else { cell };
        }
        Some(jobs)
    }

    /// Moves what the code has counted into the tallies.
    pub fn empty_into(&mut self, native: &Native, tallies: &mut Tallies) {
        let (map, mut take) = (&native.map, |word: usize| std::mem::take(&mut self.0[word]).to_bits());
        for (word, slot) in map.counts.iter() {
            tallies.add_fixed(slot, i128::from(take(word)) << Tallies::FRACTION_BITS);
        }
        for (word, slot) in map.sums.iter() {
            tallies.add_fixed(slot, i128::from(take(word)) | i128::from(take(word + map.sums.len()) as i64) << 64);
        }
    }
}
