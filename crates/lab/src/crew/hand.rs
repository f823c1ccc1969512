//! The far end of a crew: one thread that does errands.

use super::{Errand, Spent, decode, encode};
use crate::batch::play_range;
use crate::study::Troupe;
use liza_engine::{Linking, Matchup};
use liza_rules::{Error, Library, PackedScenario, Rules};
use std::sync::Arc;

const RULES_KEPT: usize = 16;

/// What it keeps between errands only saves time.
pub struct Hand {
    library: Library,
    /// Each with its packed bytes; the latest last.
    rules: Vec<(Vec<u8>, Arc<Rules>)>,
    /// With the bytes of its scenario.
    batch: Option<(Vec<u8>, Matchup)>,
    troupe: Troupe,
}

impl Hand {
    /// Of `library`, only the built-in rules are read.
    pub fn new(library: Library) -> Self {
        Self { library, rules: Vec::new(), batch: None, troupe: Troupe::default() }
    }

    /// Plays an errand from the same build of Liza under the rules that it came with, and gives the answer to send back.
    pub fn work(&mut self, errand: &[u8], rules: &[impl AsRef<[u8]>]) -> Result<Vec<u8>, Error> {
        let rules = rules.iter().map(|packed| self.unpack(packed.as_ref())).collect::<Result<Vec<_>, _>>()?;
        let mut spent = Spent::default();
        match decode(errand)? {
            Errand::Batch { seed, fights, scenario } => {
                let matchup = self.matchup(*scenario, &rules[0])?;
                let totals = spent.on_fights(fights.end - fights.start, || play_range(matchup, seed, fights));
                Ok(encode(&(spent, totals)))
            }
            Errand::Variants { seed, programme } => {
                let gains = self.troupe.play(seed, programme, &rules, &mut spent)?;
                Ok(encode(&(spent, gains)))
            }
        }
    }

    fn matchup(&mut self, scenario: PackedScenario, rules: &Arc<Rules>) -> Result<&Matchup, Error> {
        let bytes = encode(&scenario);
        let matchup = match self.batch.take() {
            Some((known, matchup)) if known == bytes && Arc::ptr_eq(&matchup.scenario().rules, rules) => matchup,
            _ => Matchup::link(&scenario.unpack(rules.clone()), &Linking::default())?,
        };
        Ok(&self.batch.insert((bytes, matchup)).1)
    }

    fn unpack(&mut self, packed: &[u8]) -> Result<Arc<Rules>, Error> {
        if let Some((_, rules)) = self.rules.iter().find(|(known, _)| known == packed) {
            return Ok(rules.clone());
        }
        let rules = self.library.unpack(&decode(packed)?)?;
        if self.rules.len() == RULES_KEPT {
            self.rules.remove(0);
        }
        self.rules.push((packed.into(), rules.clone()));
        Ok(rules)
    }
}
