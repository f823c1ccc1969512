//! What each piece of equipment is worth: the same fights again, without it.
//!
//! A tally cannot say this, since a piece that only raises a stat never acts.

use crate::interval::margin;
use crate::report::Thing;
use crate::{Batch, Report, Stop, Watch};
use liza_engine::{Linking, Matchup};
use liza_lang::{Language, Names};
use liza_rules::{Error, Holder, Scenario};
use serde::Serialize;

/// Each figure is the one with the piece, less the one without.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Worth {
    #[serde(flatten)]
    pub thing: Thing,
    pub unit: String,
    /// Of its holder's side.
    pub win_rate: f64,
    /// The 95% margin of `win_rate` if the two batches were independent; shared dice make the true one smaller.
    pub margin: f64,
    pub survival_rate: f64,
    /// Its holder's, per fight.
    pub tallies: Names<f64>,
}

impl Report {
    /// Fills in `equipment`, the most winning first. A piece that its holder may not go without is left out.
    pub fn weigh_equipment(
        &mut self,
        scenario: &Scenario,
        batch: &Batch,
        watch: Watch,
        language: Language,
    ) -> Result<(), Error> {
        let batch = Batch { fights: self.fights, error: None, ..batch.clone() };
        let mut all = Vec::new();
        for Bare { side, unit, piece, scenario } in bare_variants(scenario) {
            let Ok(matchup) = Matchup::link(&scenario, &Linking::default()) else { continue };
            let without = Self::new(&matchup, &batch.run(&matchup, watch)?, language);
            if without.stopped == Stop::Interrupted {
                self.stopped = Stop::Interrupted;
                break;
            }
            let reach = |report: &Self| margin(report.sides[side].wins, report.fights - report.faults);
            let (holder, bare) = (&self.units[unit], &without.units[unit]);
            let gained = |(id, sum): (&String, &f64)| (id.clone(), sum - bare.counts.tallies[id]);
            all.push(Worth {
                thing: Thing::of(Holder::Status(piece), &scenario.rules, language),
                unit: holder.id.clone(),
                win_rate: self.sides[side].win_rate - without.sides[side].win_rate,
                margin: (reach(self) * reach(self) + reach(&without) * reach(&without)).sqrt(),
                survival_rate: holder.survival_rate.unwrap_or_default() - bare.survival_rate.unwrap_or_default(),
                tallies: holder.counts.tallies.iter().map(gained).collect(),
            });
        }
        all.sort_by(|a, b| b.win_rate.total_cmp(&a.win_rate));
        self.equipment = Some(all);
        Ok(())
    }
}

/// A scenario in which one unit has one copy fewer of a piece.
struct Bare {
    side: usize,
    unit: usize,
    piece: usize,
    scenario: Scenario,
}

fn bare_variants(whole: &Scenario) -> Vec<Bare> {
    let places = whole.sides.iter().enumerate().flat_map(|(side, it)| (0..it.units.len()).map(move |at| (side, at)));
    let mut variants = Vec::new();
    for (unit, (side, at)) in places.enumerate() {
        let slots = whole.sides[side].units[at].equipment(&whole.rules);
        for (index, slot) in slots.iter().enumerate() {
            if slots[..index].iter().all(|earlier| earlier.holds != slot.holds) {
                let mut scenario = whole.clone();
                scenario.sides[side].units[at].sheet.equip = Some([&slots[..index], &slots[index + 1..]].concat());
                variants.push(Bare { side, unit, piece: slot.holds, scenario });
            }
        }
    }
    variants
}
