//! How long each status has been on each unit.

use super::agenda::in_seconds;
use super::reusable;
use crate::Tallies;
use crate::program::Program;

reusable! {
    #[derive(Debug, Default)]
    pub(super) struct Uptimes {
        /// The few that are on, so that a fight's start and end need not look at the rest.
        running: Vec<Running>,
        /// By tally slot: a position in `running`, which means nothing unless the entry there agrees.
        positions: Vec<u32>,
    }
}

#[derive(Clone, Copy, Debug)]
struct Running {
    slot: u32,
    row: u32,
    since: u64,
}

impl Uptimes {
    pub fn new(program: &Program) -> Self {
        Self { running: Vec::new(), positions: vec![0; program.tables.tallies.len() * program.rows] }
    }

    pub fn clear(&mut self) {
        self.running.clear();
    }

    #[inline(always)]
    fn position(&self, slot: u32) -> Option<usize> {
        let position = self.positions[slot as usize] as usize;
        self.running.get(position).is_some_and(|it| it.slot == slot).then_some(position)
    }

    /// `first` is the first slot of the status's tally.
    #[inline(always)]
    pub fn start(&mut self, first: u32, row: u32, now: u64) {
        if self.position(first + row).is_none() {
            self.positions[(first + row) as usize] = self.running.len() as u32;
            self.running.push(Running { slot: first + row, row, since: now });
        }
    }

    #[inline(always)]
    pub fn stop(&mut self, first: u32, row: u32, now: u64, tallies: &mut Tallies) {
        if let Some(position) = self.position(first + row) {
            self.stop_at(position, now, tallies);
        }
    }

    #[inline(always)]
    fn stop_at(&mut self, position: usize, now: u64, tallies: &mut Tallies) {
        self.positions[self.running[self.running.len() - 1].slot as usize] = position as u32;
        let Running { slot, since, .. } = self.running.swap_remove(position);
        tallies.add(slot as usize, in_seconds(now - since));
    }

    /// Stops all of a row's.
    pub fn close(&mut self, row: u32, now: u64, tallies: &mut Tallies) {
        for position in (0..self.running.len()).rev() {
            if self.running[position].row == row {
                self.stop_at(position, now, tallies);
            }
        }
    }

    /// Counts all the time so far, and goes on counting.
    #[inline]
    pub fn flush(&mut self, now: u64, tallies: &mut Tallies) {
        for Running { slot, since, .. } in &mut self.running {
            tallies.add(*slot as usize, in_seconds(now - std::mem::replace(since, now)));
        }
    }
}
