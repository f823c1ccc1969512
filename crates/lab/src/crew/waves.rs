//! A batch's waves, played by a crew.

use super::{Crew, Errand};
use crate::batch::wave_size;
use crate::{Totals, Watch};
use liza_rules::{PackedScenario, Scenario};
use std::collections::VecDeque;
use std::ops::Range;

pub(crate) struct Waves<'a> {
    crew: &'a Crew,
    scenario: &'a Scenario,
    seed: u64,
    /// The errands that are out, which follow one another.
    out: VecDeque<Range<u64>>,
}

impl<'a> Waves<'a> {
    pub fn new(crew: &'a Crew, scenario: &'a Scenario, seed: u64) -> Self {
        Self { crew, scenario, seed, out: VecDeque::new() }
    }

    /// Adds the fights of `wave`, which follows the last, to `totals`. Meanwhile it sends those of the waves that would
    /// come next if the batch took `expected` fights.
    pub fn play(&mut self, wave: Range<u64>, expected: u64, watch: Watch, totals: &mut Totals) {
        if self.out.iter().any(|errand| errand.start < wave.end && wave.end < errand.end) {
            self.out.clear();
            self.crew.forget();
        }
        while totals.fights() < wave.end && !watch.is_cancelled() {
            let (mut next, mut wave_end) = (self.out.back().map_or(totals.fights(), |errand| errand.end), wave.end);
            while next < expected && self.crew.has_room(self.out.len()) {
                while wave_end <= next {
                    wave_end += wave_size(wave_end, expected);
                }
                let fights = next..wave_end.min(next.saturating_add(self.crew.errand_size(expected - next)));
                next = fights.end;
                self.out.push_back(fights.clone());
                let scenario = PackedScenario::new(self.scenario).into();
                self.crew.send(&Errand::Batch { seed: self.seed, fights, scenario }, &[&self.scenario.rules]);
            }
            watch.progress.inspect(|progress| progress(totals.fights(), expected));
            self.out.pop_front();
            self.crew.receive().iter().for_each(|more| totals.merge(more));
        }
    }
}

impl Drop for Waves<'_> {
    fn drop(&mut self) {
        self.crew.forget();
    }
}
