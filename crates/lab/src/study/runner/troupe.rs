//! Pieces of a runner's work, as they go to a crew's hand and are played there.

use super::pairing::Mark;
use super::{KEPT, Runner};
use crate::crew::{Spent, encode};
use crate::study::variant::Findings;
use crate::study::{Field, Score, Variant};
use crate::{Totals, Watch, batch};
use liza_engine::Fault;
use liza_rules::{Error, PackedScenario, Rules};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;
use std::sync::Arc;

/// Some fights in a row of one variant, within one span.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Piece {
    /// Its position in the runner's call.
    pub variant: usize,
    pub fights: Range<u64>,
    /// If these are its trial fights: its score before them.
    pub trial_after: Option<Score>,
}

/// One errand's pieces, with all that it takes to play them.
#[derive(Serialize, Deserialize)]
pub(crate) struct Programme {
    /// Each with the position of its rules among the errand's.
    variants: BTreeMap<usize, (usize, PackedVariant)>,
    pieces: Vec<Piece>,
    /// Whether later errands will come back to these variants, so that they are worth keeping linked.
    will_recur: bool,
}

#[derive(Serialize, Deserialize)]
struct PackedVariant {
    scenario: PackedScenario,
    field: Field,
    side: usize,
    first_dice: u64,
    is_detailed: bool,
}

/// What a piece came to.
#[derive(Serialize, Deserialize)]
pub(crate) struct Gain {
    pub(super) findings: Option<Result<Findings, Error>>,
    pub(super) scores: Vec<Score>,
    pub(super) fault: Option<(u64, Box<Fault>)>,
    pub(super) totals: Option<Totals>,
    /// Packed.
    pub(super) marks: Vec<u8>,
}

/// The variants that a hand has linked, each with its packed bytes; the latest last.
#[derive(Default)]
pub(crate) struct Troupe(VecDeque<(Vec<u8>, Variant)>);

impl Programme {
    /// With the rules that it needs.
    pub(super) fn new<'a>(all: &'a [&mut Variant], pieces: &[Piece], will_recur: bool) -> (Self, Vec<&'a Arc<Rules>>) {
        let (mut rules, mut variants) = (Vec::<&Arc<Rules>>::new(), BTreeMap::new());
        for position in BTreeSet::from_iter(pieces.iter().map(|piece| piece.variant)) {
            let variant = &*all[position];
            let own = &variant.scenario().rules;
            let place = rules.iter().position(|known| Arc::ptr_eq(known, own)).unwrap_or(rules.len());
            rules.extend((place == rules.len()).then_some(own));
            let packed = PackedVariant {
                scenario: PackedScenario::new(variant.scenario()),
                field: variant.field.clone(),
                side: variant.side,
                first_dice: variant.first_dice,
                is_detailed: variant.totals.is_some(),
            };
            variants.insert(position, (place, packed));
        }
        (Self { variants, pieces: pieces.into(), will_recur }, rules)
    }
}

impl Troupe {
    /// A gain for each piece, less those that follow a variant's failed trial.
    pub fn play(
        &mut self,
        seed: u64,
        Programme { variants, pieces, will_recur }: Programme,
        rules: &[Arc<Rules>],
        spent: &mut Spent,
    ) -> Result<Vec<Option<Gain>>, Error> {
        let (runner, mut given_up) = (Runner::new(seed, Some(1), Watch::default())?, BTreeSet::new());
        let play = |piece: Piece| {
            if given_up.contains(&piece.variant) {
                return None;
            }
            let (place, packed) = &variants[&piece.variant];
            let variant = self.call_up(packed, &rules[*place], if will_recur { KEPT } else { 0 });
            let matchups = variant.scores.len() as u64;
            if variant.findings.is_none() {
                spent.on_links(matchups, || runner.link(&mut [&mut *variant]));
            }
            let (mut marks, fights) = ([Vec::new()], piece.fights.end - piece.fights.start);
            if variant.can_play() {
                let play = || runner.play_span(&mut [&mut *variant], piece.fights, 0, &mut marks);
                spent.on_fights(fights * matchups, play);
            }
            if let Some(mut score) = piece.trial_after {
                score += variant.score();
                given_up.extend(batch::is_hopeless(score.finished(), score.faults).then_some(piece.variant));
            }
            let Variant { findings, scores, fault, totals, .. } = &*variant;
            let (findings, scores, fault, totals) = (findings.clone(), scores.clone(), fault.clone(), totals.clone());
            Some(Gain { findings, scores, fault, totals, marks: Mark::pack(&marks[0]) })
        };
        Ok(pieces.into_iter().map(play).collect())
    }

    /// The variant, with no fights to its name. Beside it, up to `kept` matchups stay linked.
    fn call_up(&mut self, packed: &PackedVariant, rules: &Arc<Rules>, kept: usize) -> &mut Variant {
        let bytes = encode(packed);
        let known = self.0.iter().position(|(known, it)| *known == bytes && Arc::ptr_eq(&it.scenario().rules, rules));
        let (bytes, mut variant) = known.and_then(|at| self.0.remove(at)).unwrap_or_else(|| {
            let plain = Variant::new(packed.scenario.clone().unpack(rules.clone()), packed.side);
            let mut variant = plain.against(&packed.field).on_dice_from(packed.first_dice);
            variant.totals = packed.is_detailed.then(Totals::default);
            (bytes, variant)
        });
        while self.0.iter().map(|(_, it)| it.scores.len()).sum::<usize>() > kept {
            self.0.pop_front();
        }
        variant.reset();
        &mut self.0.push_back_mut((bytes, variant)).1
    }
}
