//! One version of a scenario, and what its fights have come to so far.

use super::{Field, Recipe, Score};
use crate::Totals;
use crate::batch::is_hopeless;
use crate::report::{FaultCause, Part, Unmodelled};
use liza_engine::{Fault, Linking, Matchup};
use liza_lang::Language;
use liza_rules::{Error, Scenario, Slot};
use serde::{Deserialize, Serialize};
use std::borrow::Borrow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Variant {
    scenario: Scenario,
    pub(super) side: usize,
    pub(super) field: Field,
    pub(super) recipe: Recipe,
    /// One for each opponent, while it is linked.
    pub(super) matchups: Vec<Matchup>,
    /// Known once it has been linked, here or by a crew. An error says why it is not legal.
    pub(super) findings: Option<Result<Findings, Error>>,
    pub(super) scores: Vec<Score>,
    /// The earliest.
    pub(super) fault: Option<(u64, Box<Fault>)>,
    /// Kept only for a [`Variant::detailed`].
    pub(super) totals: Option<Totals>,
    pub(super) first_dice: u64,
}

/// What linking tells of a variant, which outlasts its code.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Findings {
    /// Under the same rules, equal for variants that differ in nothing that those read.
    fingerprint: u64,
    unmodelled: Vec<Part>,
}

impl Variant {
    /// `side` is the one whose wins count.
    pub fn new(scenario: Scenario, side: usize) -> Self {
        Self {
            scenario,
            side,
            field: Field::default(),
            recipe: Recipe::default(),
            matchups: Vec::new(),
            findings: None,
            scores: vec![Score::default()],
            fault: None,
            totals: None,
            first_dice: 0,
        }
    }

    /// Meets each opponent of the field in place of its own.
    pub fn against(self, field: &Field) -> Self {
        let plain = Self::new(self.scenario, self.side);
        Self { field: field.clone(), scores: vec![Score::default(); field.len()], ..plain }
    }

    /// Takes its dice from this fight on, so as to be independent of other variants.
    pub fn on_dice_from(self, first_dice: u64) -> Self {
        Self { first_dice, ..self }
    }

    /// One that also keeps all that a [`crate::Report`] needs.
    pub(crate) fn detailed(scenario: Scenario, side: usize) -> Self {
        Self { totals: Some(Totals::default()), ..Self::new(scenario, side) }
    }

    /// Of a detailed variant that is still linked.
    pub(crate) fn details(&self) -> Option<(&Matchup, &Totals)> {
        self.matchups.first().zip(self.totals.as_ref())
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// Against all of its opponents together.
    pub fn score(&self) -> Score {
        let mut all = Score::default();
        self.scores.iter().for_each(|score| all += *score);
        all
    }

    /// Against each opponent.
    pub fn scores(&self) -> &[Score] {
        &self.scores
    }

    /// Forgets its fights, so as to be measured afresh.
    pub fn reset(&mut self) {
        self.scores.fill(Score::default());
        (self.fault, self.totals) = (None, self.totals.take().map(|_| Totals::default()));
    }

    /// Takes in the earliest fault and the totals of some more fights.
    pub(super) fn add_details(&mut self, fault: Option<(u64, Box<Fault>)>, totals: Option<Totals>) {
        self.fault = self.fault.take().into_iter().chain(fault).min_by_key(|(index, _)| *index);
        if let Some((totals, more)) = self.totals.as_mut().zip(totals) {
            totals.merge(&more);
        }
    }

    /// Frees its code, which is linked again if it plays again.
    pub fn unlink(&mut self) {
        self.matchups = Vec::new();
    }

    /// Why it is not legal, once a runner has tried it.
    pub fn refusal(&self) -> Option<&Error> {
        self.findings.as_ref()?.as_ref().err()
    }

    /// Whether a runner has found that the two differ in nothing that the rules read.
    pub(super) fn is_twin_of(&self, other: &Self) -> bool {
        let (Some(Ok(own)), Some(Ok(others))) = (&self.findings, &other.findings) else { return false };
        own.fingerprint == others.fingerprint && Arc::ptr_eq(&self.scenario.rules, &other.scenario.rules)
    }

    /// Its earliest fault, with the count of them all.
    pub fn fault(&self, language: Language) -> Option<FaultCause> {
        let (fight, fault) = self.fault.as_ref()?;
        Some(FaultCause::new(fault, self.score().faults, *fight, language))
    }

    /// Adds what is not simulated of its fights, once a runner has tried it.
    pub(crate) fn note_unmodelled(&self, known: &mut Vec<Unmodelled>, language: Language) {
        let parts = self.findings.iter().flatten().flat_map(|findings| &findings.unmodelled);
        for gap in parts.filter_map(|part| Unmodelled::of(*part, &self.scenario.rules, language)) {
            if !known.contains(&gap) {
                known.push(gap);
            }
        }
    }

    /// Whether most of its fights fault, so that it plays no more.
    pub fn is_hopeless(&self) -> bool {
        let score = self.score();
        is_hopeless(score.finished(), score.faults)
    }

    pub(super) fn can_play(&self) -> bool {
        self.refusal().is_none() && !self.is_hopeless()
    }

    pub(super) fn link(&self, opponent: usize) -> Result<Matchup, Error> {
        Matchup::link(&self.field.scenario(&self.scenario, self.side, opponent), &Linking::default())
    }

    pub(super) fn take_links(&mut self, links: Result<Vec<Matchup>, Error>) {
        self.findings = Some(links.map(|matchups| {
            self.matchups = matchups;
            let (mut hasher, mut unmodelled) = (DefaultHasher::new(), Vec::new());
            self.side.hash(&mut hasher);
            self.matchups.iter().for_each(|matchup| hash_what_is_read(matchup, &mut hasher));
            for part in self.matchups.iter().flat_map(Part::all_of) {
                if part.about(&self.scenario.rules).1.unmodelled.is_some() && !unmodelled.contains(&part) {
                    unmodelled.push(part);
                }
            }
            Findings { fingerprint: hasher.finish(), unmodelled }
        }));
    }
}

/// The first refusal among them, for a question in which every variant must be legal.
pub fn check(variants: &[impl Borrow<Variant>]) -> Result<(), Error> {
    variants.iter().find_map(|variant| variant.borrow().refusal().cloned()).map_or(Ok(()), Err)
}

/// All of a scenario that can bear on a fight: names do not, nor does a stat that no script in play reads.
fn hash_what_is_read(matchup: &Matchup, hasher: &mut impl Hasher) {
    let scenario = matchup.scenario();
    let rules = &*scenario.rules;
    let bits = |numbers: &[f64]| numbers.iter().map(|number| number.to_bits()).collect::<Vec<_>>();
    bits(&scenario.options).hash(hasher);
    for (&(holder, index), value) in &scenario.tweaks {
        if *value != rules.card(holder).values[index] {
            (holder, index, bits(&value.items)).hash(hasher);
        }
    }
    for (index, (side, unit)) in scenario.units().enumerate() {
        let is_read = |stat: &usize| matchup.reads_stat(index, *stat);
        let stats: Vec<_> = (0..rules.stats.len()).filter(is_read).map(|stat| unit.base_stat(stat, rules)).collect();
        let at = unit.at.map(|at| (at.x, at.y));
        (side, bits(&stats), unit.tags(rules), unit.policy(rules), unit.benched, unit.wave, at).hash(hasher);
        for slots in [unit.abilities(rules), unit.equipment(rules)] {
            slots.len().hash(hasher);
            for Slot { holds, values, .. } in slots {
                (holds, values.iter().map(|(name, value)| (name, value.to_bits())).collect::<Vec<_>>()).hash(hasher);
            }
        }
    }
}
