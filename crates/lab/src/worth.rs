//! What each piece of equipment is worth: the same fights again, without it.
//!
//! A tally cannot say this, since a piece that only raises a stat never acts.

use crate::report::Thing;
use crate::study::{Difference, Runner, Variant};
use crate::{Batch, Played, Report, Stop, Watch};
use liza_lang::{Language, Names};
use liza_rules::{Error, Holder, Scenario};
use serde::Serialize;

/// Pieces weighed together: few enough that all stay linked for their reports.
const AT_ONCE: usize = 63;

/// Each figure is the one with the piece, less the one without.
#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Worth {
    #[serde(flatten)]
    pub thing: Thing,
    pub unit: String,
    /// In the win rate of its holder's side.
    #[serde(flatten)]
    pub difference: Difference,
    /// Fights that faulted without the piece, which are left out.
    pub faults: u64,
    pub survival_delta: f64,
    /// Its holder's, per fight.
    pub tally_deltas: Names<f64>,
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
        let (runner, bare) = (Runner::new(batch.seed, batch.threads, watch)?, bare_variants(scenario));
        let groups = || bare.chunk_by(|one, next| one.side == next.side).flat_map(|side| side.chunks(AT_ONCE));
        runner.expect(self.fights.saturating_mul((bare.len() + groups().count()) as u64));
        let mut all = Vec::new();
        for group in groups() {
            let mut variants = vec![Variant::new(scenario.clone(), group[0].side)];
            variants.extend(group.iter().map(|bare| Variant::detailed(bare.scenario.clone(), bare.side)));
            let pairs: Vec<_> = (1..variants.len()).map(|without| (0, without)).collect();
            let pairs = runner.play(&mut variants, 0..self.fights, &pairs);
            if runner.is_cancelled() {
                self.stopped = Stop::Interrupted;
                break;
            }
            // A crew leaves them unlinked here.
            runner.play(&mut variants, 0..0, &[]);
            for ((&Bare { unit, piece, .. }, variant), paired) in group.iter().zip(&variants[1..]).zip(pairs) {
                let Some((matchup, totals)) = variant.details() else { continue };
                let played = Played { seed: batch.seed, totals: totals.clone(), stop: Stop::Complete };
                let without = Self::new(matchup, &played, language);
                let (holder, bare) = (&self.units[unit], &without.units[unit]);
                let gained = |(id, sum): (&String, &f64)| (id.clone(), sum - bare.counts.tallies[id]);
                all.push(Worth {
                    thing: Thing::of(Holder::Status(piece), &scenario.rules, language),
                    unit: holder.id.clone(),
                    difference: paired.difference(),
                    faults: without.faults,
                    survival_delta: holder.survival_rate.unwrap_or_default() - bare.survival_rate.unwrap_or_default(),
                    tally_deltas: holder.counts.tallies.iter().map(gained).collect(),
                });
            }
        }
        all.sort_by(|a, b| b.difference.delta.total_cmp(&a.difference.delta));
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
