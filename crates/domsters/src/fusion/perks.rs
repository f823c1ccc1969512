//! Which perks a child inherits, and which of them work together.

use crate::{Book, Creature, PerkKind, Stone};
use liza_rules::Error;
use serde::Serialize;
use std::collections::BTreeMap;
use ts_rs::TS;

/// How many of a creature's perks are all one another's partners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Synergy {
    Pair,
    Triple,
}

impl Synergy {
    pub fn of(book: &Book, creature: &Creature) -> Option<Self> {
        Self::among(&creature.all_perks().filter_map(|perk| book.perk(&perk.id).ok()).collect::<Vec<_>>())
    }

    pub(super) fn among(perks: &[&PerkKind]) -> Option<Self> {
        let pairs = perks.iter().flat_map(|one| perks.iter().map(move |other| (one, other)));
        let grade = |(one, other): (&&PerkKind, &&PerkKind)| {
            let has_third = perks.iter().any(|third| are_mutual(third, one) && are_mutual(third, other));
            if has_third { Self::Triple } else { Self::Pair }
        };
        pairs.filter(|(one, other)| are_mutual(one, other)).map(grade).max()
    }
}

fn are_mutual(one: &PerkKind, other: &PerkKind) -> bool {
    one.id != other.id && one.partners.contains(&other.id) && other.partners.contains(&one.id)
}

/// Best first. Equal scores go by id, so that the parents' order does not matter.
pub(super) fn inherited<'a>(
    book: &'a Book,
    parents: [&Creature; 2],
    stone: Option<&Stone>,
) -> Result<Vec<&'a PerkKind>, Error> {
    let mut pool = BTreeMap::new();
    for perk in parents.into_iter().flat_map(Creature::all_perks) {
        // The lowest rarity ranks 1, since no factor would lift a 0.
        let (kind, rank) = (book.perk(&perk.id)?, book.tier(&perk.rarity)? + 1);
        if stone.and_then(|stone| stone.only.as_ref()).is_none_or(|class| kind.class == *class) {
            let (_, best) = pool.entry(&kind.id).or_insert((kind, rank));
            *best = rank.max(*best);
        }
    }
    let factor = stone.and_then(|stone| stone.synergy).unwrap_or(book.economy.fusion.synergy);
    let score = |&(kind, rank): &(&'a PerkKind, usize)| {
        let is_first = kind.sustains && stone.is_some_and(|stone| stone.sustain_first);
        let is_marked = pool.values().any(|(other, _)| are_mutual(kind, other));
        (kind, is_first, rank as f64 * if is_marked { factor } else { 1.0 })
    };
    let mut scored: Vec<_> = pool.values().map(score).collect();
    scored.sort_by(|one, other| other.1.cmp(&one.1).then(other.2.total_cmp(&one.2)));
    Ok(scored.into_iter().take(book.economy.fusion.inherited_perks).map(|(kind, ..)| kind).collect())
}
