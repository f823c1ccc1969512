//! A batch's waves, played by a crew.

use super::{Crew, Errand, encode};
use crate::batch::wave_size;
use crate::{Totals, Watch};
use liza_rules::{PackedScenario, Scenario};
use std::collections::VecDeque;
use std::ops::Range;

pub(crate) struct Waves<'a> {
    crew: &'a Crew,
    /// `None` if it could not be packed, which has cancelled the run.
    cast: Option<Vec<u8>>,
    seed: u64,
    /// The errands that are out, which follow one another.
    out: VecDeque<Range<u64>>,
}

impl<'a> Waves<'a> {
    pub fn new(crew: &'a Crew, scenario: &Scenario, seed: u64) -> Self {
        let cast = |rules| encode(&(rules, PackedScenario::new(scenario)));
        Self { crew, cast: crew.pack(&scenario.rules).map(cast), seed, out: VecDeque::new() }
    }

    /// Adds the fights of `wave`, which follows the last, to `totals`. Meanwhile it sends those of the waves that would
    /// come next if the batch took `expected` fights.
    pub fn play(&mut self, wave: Range<u64>, expected: u64, watch: Watch, totals: &mut Totals) {
        let Some(cast) = &self.cast else { return };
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
                let errand = next..wave_end.min(next.saturating_add(self.crew.errand_size(expected - next)));
                self.crew
                    .send([&encode(&Errand::Batch { seed: self.seed, fights: errand.clone() }), &cast[..]].concat());
                next = errand.end;
                self.out.push_back(errand);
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
