//! A linked scenario.

use crate::link::{Extent, link};
use crate::program::Program;
use crate::{Fault, Fight, Linking, Tallies, TallyKey};
use liza_lang::ir::{Mention, Script};
use liza_rules::{Error, Scenario};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A scenario, ready to fight. Cheap to clone, and shared between threads.
#[derive(Clone, Debug)]
pub struct Matchup(Arc<Program>);

impl Matchup {
    /// Refuses a scenario that is not legal.
    pub fn link(scenario: &Scenario, linking: &Linking) -> Result<Self, Error> {
        Self::link_to(Extent::Whole, scenario, linking)
    }

    fn link_to(extent: Extent, scenario: &Scenario, linking: &Linking) -> Result<Self, Error> {
        scenario.validate()?;
        let mut scenario = scenario.clone();
        scenario.reserve_summons()?;
        let matchup = Self(Arc::new(link(&scenario, linking, extent)?));
        let refusal = (!matchup.0.tables.refusals.is_empty()).then(|| matchup.fight(0, 0).refusal()).flatten();
        refusal.map_or(Ok(matchup), |refusal| Err(scenario.rules.sources.error(refusal)))
    }

    /// With the places for its summons.
    pub fn scenario(&self) -> &Scenario {
        &self.0.scenario
    }

    /// The abilities, statuses, rule groups, tables and stats that can take part.
    pub fn involved(&self) -> &BTreeSet<Mention> {
        &self.0.involved
    }

    /// The last round, if [`Linking::walked`] has kept it out of the position.
    pub fn round_limit(&self) -> Option<f64> {
        self.0.tables.round_limit
    }

    /// Whether the rules can ever ask this unit to choose.
    pub fn may_decide(&self, unit: usize) -> bool {
        self.0.entries.policies.get(unit + 1).is_some_and(Option::is_some)
    }

    /// Whether this stat of this unit can bear on a fight.
    pub fn reads_stat(&self, unit: usize, stat: usize) -> bool {
        self.0.stats_read.contains(&(unit + 1, stat)) || self.scenario().rules.pools.iter().any(|pool| pool.max == stat)
    }

    /// Fight `index` of the batch with this seed, not yet begun.
    pub fn fight(&self, seed: u64, index: u64) -> Fight {
        Fight::new(self.0.clone(), seed, index)
    }

    /// Makes the machine code that [`Fight::play`] would come to by itself. False if there can be none.
    pub fn compile(&self) -> bool {
        self.0.compile()
    }

    /// Every sum that is not 0, in order.
    pub fn read(&self, tallies: &Tallies) -> Vec<(TallyKey, f64)> {
        let (program, mut sums) = (&self.0, BTreeMap::<TallyKey, f64>::new());
        for (index, &(tally, origin)) in program.tables.tallies.iter().enumerate() {
            for row in 0..program.rows {
                let key = TallyKey { unit: program.who(row), origin, tally };
                *sums.entry(key).or_default() += tallies.get(index * program.rows + row);
            }
        }
        sums.into_iter().filter(|(_, sum)| *sum != 0.0).collect()
    }

    /// The linked code, for reading when tuning the linker.
    pub fn listing(&self) -> String {
        self.0.listing()
    }
}

/// Says why a scenario is not legal, as [`Matchup::link`] would, for a small part of its work.
pub fn check(scenario: &Scenario) -> Result<(), Error> {
    Matchup::link_to(Extent::Requirements, scenario, &Linking::default()).map(drop)
}

/// The value of a script that takes nothing, with the field as `source` and before any setup.
pub fn evaluate(scenario: &Scenario, script: &Script) -> Result<Result<f64, Box<Fault>>, Error> {
    let linking = Linking { plain: true, probes: vec![script.clone()], ..Linking::default() };
    Ok(Fight::new(Arc::new(link(scenario, &linking, Extent::Nothing)?), 0, 0).evaluate(0))
}
