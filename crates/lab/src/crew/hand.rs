//! The far end of a crew: one thread that does errands.

use super::{Answer, Cast, Fights, decode, encode};
use crate::batch::play_range;
use crate::study::Troupe;
use liza_engine::{Linking, Matchup};
use liza_rules::{Error, Library, PackedRules, Rules};
use serde::Serialize;
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

const RULES_KEPT: usize = 16;

/// What it keeps between errands only saves time.
pub struct Hand {
    library: Library,
    /// The latest last.
    rules: Vec<(PackedRules, Arc<Rules>)>,
    /// With the bytes of its [`Cast`].
    last: Option<(Vec<u8>, Linked)>,
}

enum Linked {
    Batch(Matchup),
    Variants(Troupe),
}

impl Hand {
    /// Of `library`, only the built-in rules are read.
    pub fn new(library: Library) -> Self {
        Self { library, rules: Vec::new(), last: None }
    }

    /// Plays an errand from the same build of Liza, and gives the answer to send back.
    pub fn work(&mut self, errand: &[u8]) -> Result<Vec<u8>, Error> {
        let (Fights { seed, stretches }, cast) = decode(errand)?;
        let mut linked = match self.last.take() {
            Some((known, linked)) if known == cast => linked,
            _ => self.link(decode(cast)?.0)?,
        };
        let answer = match &mut linked {
            Linked::Batch(matchup) => timed(stretches, 1, |fights| Ok(play_range(matchup, seed, fights))),
            Linked::Variants(troupe) => timed(stretches, troupe.matchups(), |fights| troupe.play(seed, fights)),
        };
        self.last = Some((cast.into(), linked));
        answer
    }

    fn link(&mut self, cast: Cast) -> Result<Linked, Error> {
        Ok(match cast {
            Cast::Batch(both) => {
                let (rules, scenario) = *both;
                Linked::Batch(Matchup::link(&scenario.unpack(self.unpack(rules)?), &Linking::default())?)
            }
            Cast::Variants(packed) => Linked::Variants(Troupe::new(packed, |rules| self.unpack(rules))?),
        })
    }

    fn unpack(&mut self, packed: PackedRules) -> Result<Arc<Rules>, Error> {
        if let Some((_, rules)) = self.rules.iter().find(|(known, _)| *known == packed) {
            return Ok(rules.clone());
        }
        let rules = self.library.unpack(&packed)?;
        if self.rules.len() == RULES_KEPT {
            self.rules.remove(0);
        }
        self.rules.push((packed, rules.clone()));
        Ok(rules)
    }
}

fn timed<T: Serialize>(
    stretches: Vec<Range<u64>>,
    matchups: u64,
    play: impl FnMut(Range<u64>) -> Result<T, Error>,
) -> Result<Vec<u8>, Error> {
    let (start, fights) = (Instant::now(), stretches.iter().map(|it| (it.end - it.start) * matchups).sum());
    let counted = stretches.into_iter().map(play).collect::<Result<_, _>>()?;
    Ok(encode(&Answer { fights, seconds: start.elapsed().as_secs_f64(), counted }))
}
