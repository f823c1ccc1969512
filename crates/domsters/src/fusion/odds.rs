//! The exact odds of what a fusion gives.

use super::{FusionMode, Recipe, Synergy};
use crate::Stats;
use liza_lang::Text;
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
pub struct FusionOdds {
    pub mode: FusionMode,
    /// Before the day's limit.
    pub coins: u32,
    pub generation: u32,
    pub types: Vec<Share>,
    pub rarities: Vec<Share>,
    /// Empty if the child can have none.
    pub variants: Vec<Share>,
    /// The perks that it inherits, which are certain.
    pub perks: Vec<String>,
    pub synergy: Option<Synergy>,
    /// The odds of each perk's rarity.
    pub perk_rarities: Vec<Share>,
    /// The odds of the rarest of its perks.
    pub best_perk: Vec<Share>,
    /// Final stats, at the child's level.
    pub lowest: Stats,
    /// In the middle of each range, with no upgrade.
    pub typical: Stats,
    pub highest: Stats,
    pub caution: Option<Text>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "FusionShare")]
pub struct Share {
    pub id: String,
    pub chance: f64,
}

impl Recipe<'_> {
    pub fn odds(&self) -> FusionOdds {
        let (book, upgrade) = (self.book, self.terms.upgrade);
        let evenly = |mut ids: Vec<&str>| {
            ids.dedup();
            ids.iter().map(|id| Share { id: id.to_string(), chance: 1.0 / ids.len() as f64 }).collect()
        };
        let by_rarity = |chance: &dyn Fn(usize) -> f64| {
            let share = |tier: usize| Share { id: book.rarities[tier].id.clone(), chance: chance(tier) };
            (0..book.rarities.len()).map(share).filter(|share| share.chance > 0.0).collect()
        };
        let weights = &book.economy.fusion.reroll;
        let total: f64 = weights.iter().sum();
        let all_below =
            |tier: usize| self.perks.iter().map(|_| weights[..tier].iter().sum::<f64>() / total).product::<f64>();
        let rarity = |tier: usize| tier.checked_sub(self.tier).and_then(|up| [1.0 - upgrade, upgrade].get(up).copied());
        let stats = |tier, between| book.stats(&self.body(tier, |_| between));
        FusionOdds {
            mode: self.mode,
            coins: self.terms.coins,
            generation: self.body(self.tier, |_| 0.0).generation,
            types: evenly(self.parents.map(|parent| parent.page_type.as_str()).into()),
            rarities: by_rarity(&|tier| rarity(tier).unwrap_or(0.0)),
            variants: evenly(self.variants()),
            perks: self.perks.iter().map(|perk| perk.id.clone()).collect(),
            synergy: Synergy::among(&self.perks),
            perk_rarities: by_rarity(&|tier| weights[tier] / total),
            best_perk: by_rarity(&|tier| all_below(tier + 1) - all_below(tier)),
            lowest: stats(self.tier, 0.0),
            typical: stats(self.tier, 0.5),
            highest: stats(self.tier + usize::from(upgrade > 0.0), 1.0),
            caution: self.caution(),
        }
    }
}
