//! Some variants and their pairs, as they go to a crew's hand and are played there.

use super::{KEPT, Runner};
use crate::crew::Crew;
use crate::study::{Field, Paired, Score, Variant, check};
use crate::{Totals, Watch};
use liza_engine::Fault;
use liza_rules::{Error, PackedRules, PackedScenario, Rules};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub(crate) struct PackedVariants {
    rules: Vec<PackedRules>,
    fields: Vec<Field>,
    variants: Vec<PackedVariant>,
    pairs: Vec<(usize, usize)>,
}

#[derive(Serialize, Deserialize)]
struct PackedVariant {
    /// A position among those of the [`PackedVariants`], as `field` is.
    rules: usize,
    field: usize,
    scenario: PackedScenario,
    side: usize,
    first_dice: u64,
    is_detailed: bool,
}

pub(crate) struct Troupe {
    variants: Vec<Variant>,
    pairs: Vec<(usize, usize)>,
}

/// What some fights came to, for each variant and each pair.
#[derive(Serialize, Deserialize)]
pub(crate) struct Stretch {
    pub(super) gains: Vec<Gain>,
    pub(super) paired: Vec<Paired>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Gain {
    pub scores: Vec<Score>,
    pub fault: Option<(u64, Box<Fault>)>,
    pub totals: Option<Totals>,
}

impl PackedVariants {
    /// `None` if that has failed, which cancels the run.
    pub(super) fn new<'a>(
        crew: &Crew,
        variants: impl Iterator<Item = &'a Variant>,
        pairs: Vec<(usize, usize)>,
    ) -> Option<Self> {
        let (mut rules, mut fields) = (Vec::new(), Vec::new());
        let pack = |variant: &Variant| PackedVariant {
            rules: position_in(&mut rules, &variant.scenario().rules, Arc::ptr_eq),
            field: position_in(&mut fields, &variant.field, Field::is),
            scenario: PackedScenario::new(variant.scenario()),
            side: variant.side,
            first_dice: variant.first_dice,
            is_detailed: variant.totals.is_some(),
        };
        let variants = variants.map(pack).collect();
        let rules = rules.iter().map(|rules| crew.pack(rules)).collect::<Option<_>>()?;
        Some(Self { rules, fields, variants, pairs })
    }
}

/// Adds it if it is not there.
fn position_in<T: Clone>(known: &mut Vec<T>, item: &T, is_same: fn(&T, &T) -> bool) -> usize {
    known.iter().position(|other| is_same(other, item)).unwrap_or_else(|| {
        known.push(item.clone());
        known.len() - 1
    })
}

impl Troupe {
    pub fn new(
        PackedVariants { rules, fields, variants, pairs }: PackedVariants,
        unpack: impl FnMut(PackedRules) -> Result<Arc<Rules>, Error>,
    ) -> Result<Self, Error> {
        let rules = rules.into_iter().map(unpack).collect::<Result<Vec<_>, _>>()?;
        let variant = |packed: PackedVariant| {
            let plain = Variant::new(packed.scenario.unpack(rules[packed.rules].clone()), packed.side);
            let mut variant = plain.against(&fields[packed.field]).on_dice_from(packed.first_dice);
            variant.totals = packed.is_detailed.then(Totals::default);
            variant
        };
        let mut troupe = Self { variants: variants.into_iter().map(variant).collect(), pairs };
        // Linking now keeps it out of the time by which errands are sized.
        if troupe.matchups() <= KEPT as u64 {
            troupe.play(0, 0..0)?;
        }
        Ok(troupe)
    }

    pub fn matchups(&self) -> u64 {
        self.variants.iter().map(|variant| variant.scores.len() as u64).sum()
    }

    /// Plays them all, however many fault: only the caller knows what came before. `fights` lies within one span.
    pub fn play(&mut self, seed: u64, fights: Range<u64>) -> Result<Stretch, Error> {
        let mut variants: Vec<_> = self.variants.iter_mut().collect();
        variants.iter_mut().for_each(|variant| variant.reset());
        let paired = Runner::new(seed, Some(1), Watch::default())?.play_here(&mut variants, fights, &self.pairs, 0);
        check(&self.variants)?;
        let gain =
            |it: &Variant| Gain { scores: it.scores.clone(), fault: it.fault.clone(), totals: it.totals.clone() };
        Ok(Stretch { gains: self.variants.iter().map(gain).collect(), paired })
    }
}
