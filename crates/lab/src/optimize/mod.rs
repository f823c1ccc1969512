//! The best loadout for one unit.
//!
//! A [`space::Space`] says which loadouts there are. A small one is listed and raced, and a large one is climbed, a
//! race at each step. Whatever comes out ahead is then measured on dice that the search never saw.

mod answer;
mod changes;
mod climb;
mod finals;
mod listing;
mod locks;
mod moves;
mod owned;
mod race;
mod search;
mod space;

pub use answer::{Build, Change, Held, Method, Optimum, Unusable};
pub use liza_engine::check as legal;

use crate::study::{Field, Runner, Setup, find_unit};
use liza_lang::text;
use liza_rules::{Error, Scenario};
use search::Search;
use serde::Deserialize;
use space::Space;

pub const USUAL_FIGHTS: u64 = 10_000;
pub const MAX_FIGHTS: u64 = 1_000_000_000;
pub const USUAL_CANDIDATES: usize = 600;
pub const MAX_CANDIDATES: usize = 100_000;
/// Each opponent costs a link, so a field gets fewer candidates, down to these.
const FEWEST_FOR_A_FIELD: usize = 150;

/// Which loadout wins most?
#[derive(Clone, Debug, Default, Deserialize, ts_rs::TS)]
#[serde(default, deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Optimize {
    /// Needed unless the first side has only one.
    pub unit: Option<String>,
    /// The most changes to make. With 1, every single change is ranked.
    pub swaps: Option<usize>,
    /// What must stay: `abilities`, `equip`, a slot group, one slot such as `equip.2`, or a thing by its name.
    pub lock: Vec<String>,
    /// Lists, as people type them, of all that may be put in a slot besides what is there. `None` is everything.
    pub own: Option<Vec<String>>,
    pub against: Vec<String>,
    /// The most loadouts to play.
    pub candidates: Option<usize>,
    /// For each finalist. The search's fights grow in step.
    pub fights: Option<u64>,
    pub seed: Option<u64>,
}

impl Optimize {
    pub fn answer(&self, scenario: &Scenario, setup: &Setup) -> Result<Optimum, Error> {
        self.validate()?;
        legal(scenario)?;
        let (side, place) = self.find_unit(scenario)?;
        let mut space = Space::new(scenario, side, place);
        self.own.iter().try_for_each(|lists| space.keep_to_owned(lists))?;
        let locks = self.lock.iter().flat_map(|locks| locks.split([',', ';']));
        locks.map(str::trim).try_for_each(|lock| space.lock(lock))?;

        let runner = Runner::new(self.seed.unwrap_or(1), setup.threads, setup.watch)?;
        let field = Field::new(scenario, side, &self.against, &runner, setup)?;
        let candidates = self.candidates.unwrap_or((USUAL_CANDIDATES / field.len()).max(FEWEST_FOR_A_FIELD));
        let fights = field.share(self.fights.unwrap_or(USUAL_FIGHTS));
        let mut search = Search::new(&space, &runner, &field, fights, candidates, self.swaps, setup.language);
        let found = search.run()?;
        Ok(Optimum::new(&search, &found, self.own.is_some()))
    }

    fn validate(&self) -> Result<(), Error> {
        let message = match *self {
            Self { fights: Some(fights), .. } if !(1..=MAX_FIGHTS).contains(&fights) => text!(
                "the number of fights must be from 1 to the limit of {MAX_FIGHTS}, not {fights}",
                "el número de combates debe estar entre 1 y el límite de {MAX_FIGHTS}, no {fights}"
            ),
            Self { candidates: Some(candidates), .. } if !(2..=MAX_CANDIDATES).contains(&candidates) => text!(
                "the number of candidates must be from 2 to the limit of {MAX_CANDIDATES}, not {candidates}",
                "el número de candidatos debe estar entre 2 y el límite de {MAX_CANDIDATES}, no {candidates}"
            ),
            Self { swaps: Some(0), .. } => {
                text!("the number of swaps must be at least 1", "el número de cambios debe ser al menos 1")
            }
            _ => return Ok(()),
        };
        Err(Error::new(message))
    }

    fn find_unit(&self, scenario: &Scenario) -> Result<(usize, usize), Error> {
        match &self.unit {
            Some(name) => find_unit(scenario, name),
            None if scenario.sides.first().is_some_and(|side| side.units.len() == 1) => Ok((0, 0)),
            None => {
                let ids = scenario.units().map(|(_, unit)| unit.id.as_str()).collect::<Vec<_>>().join(", ");
                Err(Error::new(text!("say which unit to equip: {ids}", "indica qué unidad equipar: {ids}")))
            }
        }
    }
}
