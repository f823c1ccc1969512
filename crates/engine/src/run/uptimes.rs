//! How long each status has been on each unit.

use super::agenda::in_seconds;
use super::reusable;
use crate::Tallies;
use crate::program::Program;

const OFF: u64 = u64::MAX;

reusable! {
    #[derive(Debug, Default)]
    pub(super) struct Uptimes {
        /// By row, then by watch.
        since: Vec<u64>,
    }
}

impl Uptimes {
    pub fn clear(&mut self, program: &Program) {
        self.since.clear();
        self.since.resize(program.tables.uptimes.len() * program.rows, OFF);
    }

    pub fn start(&mut self, program: &Program, watch: usize, row: usize, now: u64) {
        let since = &mut self.since[row * program.tables.uptimes.len() + watch];
        *since = now.min(*since);
    }

    pub fn stop(&mut self, program: &Program, watch: usize, row: usize, now: u64, tallies: &mut Tallies) {
        let since = std::mem::replace(&mut self.since[row * program.tables.uptimes.len() + watch], OFF);
        if since != OFF {
            tallies.add(program.tables.uptimes[watch] as usize + row, in_seconds(now - since));
        }
    }

    /// Stops all of a row's.
    pub fn close(&mut self, program: &Program, row: usize, now: u64, tallies: &mut Tallies) {
        let watches = &program.tables.uptimes;
        let own = self.since[row * watches.len()..][..watches.len()].iter_mut();
        for (watch, since) in own.enumerate().filter(|(_, since)| **since != OFF) {
            tallies.add(watches[watch] as usize + row, in_seconds(now - std::mem::replace(since, OFF)));
        }
    }

    /// Counts all the time so far, and goes on counting.
    pub fn flush(&mut self, program: &Program, now: u64, tallies: &mut Tallies) {
        let watches = &program.tables.uptimes;
        for (row, own) in self.since.chunks_exact_mut(watches.len().max(1)).enumerate() {
            for (watch, since) in own.iter_mut().enumerate().filter(|(_, since)| **since != OFF) {
                tallies.add(watches[watch] as usize + row, in_seconds(now - std::mem::replace(since, now)));
            }
        }
    }
}
