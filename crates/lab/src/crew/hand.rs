//! The far end of a crew: one thread that does errands.

use super::{Errand, Spent, decode, encode};
use crate::batch::play_range;
use crate::study::Troupe;
use liza_engine::{Linking, Matchup};
use liza_rules::{Error, Library, PackedRules, PackedScenario, Rules};
use std::sync::Arc;

const RULES_KEPT: usize = 16;

/// What it keeps between errands only saves time.
pub struct Hand {
    shelf: Shelf,
    /// With the bytes that it was linked from.
    batch: Option<(Vec<u8>, Matchup)>,
    troupe: Troupe,
}

struct Shelf {
    library: Library,
    /// The latest last.
    rules: Vec<(PackedRules, Arc<Rules>)>,
}

impl Hand {
    /// Of `library`, only the built-in rules are read.
    pub fn new(library: Library) -> Self {
        Self { shelf: Shelf { library, rules: Vec::new() }, batch: None, troupe: Troupe::default() }
    }

    /// Plays an errand from the same build of Liza, and gives the answer to send back.
    pub fn work(&mut self, errand: &[u8]) -> Result<Vec<u8>, Error> {
        let mut spent = Spent::default();
        match decode(errand)? {
            (Errand::Batch { seed, fights }, cast) => {
                let matchup = self.matchup(cast)?;
                let totals = spent.on_fights(fights.end - fights.start, || play_range(matchup, seed, fights));
                Ok(encode(&(spent, totals)))
            }
            (Errand::Variants { seed, programme }, _) => {
                let gains = self.troupe.play(seed, programme, |rules| self.shelf.unpack(rules), &mut spent)?;
                Ok(encode(&(spent, gains)))
            }
        }
    }

    fn matchup(&mut self, cast: &[u8]) -> Result<&Matchup, Error> {
        let linked = match self.batch.take().filter(|(known, _)| known == cast) {
            Some(known) => known,
            None => {
                let ((rules, scenario), _): ((_, PackedScenario), _) = decode(cast)?;
                (cast.into(), Matchup::link(&scenario.unpack(self.shelf.unpack(rules)?), &Linking::default())?)
            }
        };
        Ok(&self.batch.insert(linked).1)
    }
}

impl Shelf {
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
