//! A typed view of the `domsters` ruleset. Every number of the game comes from there.

mod economy;
mod fighter;
mod legal;
mod read;
mod values;

pub use economy::Stone;
pub(crate) use economy::{Deed, Task, Terms};
pub use legal::MAX_NAME_CHARS;
pub(crate) use legal::check_name;

use crate::{Creature, Stats};
use liza_lang::math::floor;
use liza_lang::{Diagnostic, Span, Text, text};
use liza_rules::{About, Error, Rules};
use serde::Serialize;
use std::sync::Arc;
use ts_rs::TS;

const RARITY: &str = "rarity";
const CLASS: &str = "perk_class";

/// Results name things by id. Serialised, this is their glossary.
#[derive(Debug, Serialize, TS)]
pub struct Book {
    /// In the order of [`Stats::IDS`].
    pub stat_names: Vec<Named>,
    pub types: Vec<PageType>,
    /// Lowest first.
    pub rarities: Vec<Named>,
    /// Without the one that stands for none.
    pub variants: Vec<Named>,
    pub classes: Vec<Named>,
    pub perks: Vec<PerkKind>,
    pub items: Vec<Item>,
    pub stones: Vec<Stone>,
    pub max_level: u32,
    pub max_iv: u32,
    pub max_generation: u32,
    /// How far a wild creature's base stat may be from its type's, as a share of it.
    pub wild_spread: f64,
    #[serde(skip)]
    pub rules: Arc<Rules>,
    #[serde(skip)]
    growth: Growth,
    #[serde(skip)]
    pub(crate) economy: economy::Economy,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "BookName")]
pub struct Named {
    pub id: String,
    pub name: Text,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PageType {
    pub id: String,
    pub name: Text,
    pub base: Stats,
    /// The perks that its wild creatures tend to have.
    pub favoured: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PerkKind {
    pub id: String,
    pub name: Text,
    pub description: Option<Text>,
    pub class: String,
    /// How hard it is to come by. A creature's own copy may be of any rarity.
    pub rarity: String,
    pub passive: bool,
    /// It heals, steals life or reduces damage.
    pub sustains: bool,
    /// On the same creature. A synergy needs each to list the other.
    pub partners: Vec<String>,
    pub ally_partners: Vec<String>,
}

/// Something to use in a fight.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "BagItem")]
pub struct Item {
    pub id: String,
    pub name: Text,
    pub description: Option<Text>,
    /// `None` if the shop does not sell it.
    pub coins: Option<u32>,
}

#[derive(Debug)]
struct Growth {
    /// For each stat: its share of the base at level 0, and what a level adds.
    by_level: Vec<[f64; 2]>,
    by_rarity: Vec<f64>,
    per_iv: f64,
    per_generation: f64,
    exp_linear: f64,
    exp_square: f64,
}

impl Book {
    /// What it fights with: the ruleset's `final_stat`, without linking a script for each creature of a list.
    pub fn stats(&self, creature: &Creature) -> Stats {
        let growth = &self.growth;
        let by_rarity = self.tier(&creature.rarity).map_or(1.0, |tier| growth.by_rarity[tier]);
        let bonus = by_rarity * (1.0 + growth.per_generation * f64::from(creature.generation));
        Stats::from_fn(|stat| {
            let [start, per_level] = growth.by_level[stat];
            let inborn = f64::from(creature.base.each()[stat]) + growth.per_iv * f64::from(creature.ivs.each()[stat]);
            floor(inborn * (start + per_level * f64::from(creature.level)) * bonus).max(1.0) as u32
        })
    }

    /// The ruleset's `exp_to_next`. `None` at the last level.
    pub fn exp_needed(&self, level: u32) -> Option<u64> {
        let (Growth { exp_linear, exp_square, .. }, from) = (&self.growth, f64::from(level));
        (level < self.max_level).then(|| floor(exp_linear * from + exp_square * from * from).max(1.0) as u64)
    }

    pub fn add_exp(&self, creature: &mut Creature, exp: u64) {
        creature.exp = creature.exp.saturating_add(exp);
        while let Some(needed) = self.exp_needed(creature.level).filter(|needed| creature.exp >= *needed) {
            (creature.level, creature.exp) = (creature.level + 1, creature.exp - needed);
        }
        if creature.level >= self.max_level {
            creature.exp = 0;
        }
    }

    /// A rarity's position, from 0.
    pub fn tier(&self, rarity: &str) -> Result<usize, Error> {
        position(&self.rarities, rarity)
    }

    pub fn page_type(&self, id: &str) -> Result<&PageType, Error> {
        Ok(&self.types[position(&self.types, id)?])
    }

    /// By what a person types, who may leave out the id's `stone_`.
    pub fn stone(&self, typed: &str) -> Result<&Stone, Error> {
        let find = |name: &str| Entry::find(&self.stones, name, None);
        Ok(find(&format!("stone_{typed}")).or_else(|_| find(typed))?)
    }

    pub fn perk(&self, id: &str) -> Result<&PerkKind, Error> {
        Ok(&self.perks[position(&self.perks, id)?])
    }
}

/// Whatever has an id and a name in each language.
pub trait Entry: Sized {
    /// How a message names one of its kind.
    fn noun() -> Text;
    fn id(&self) -> &str;
    fn name(&self) -> &Text;

    /// The name that goes with an id, or the id itself if these rules do not know it.
    fn name_in(all: &[Self], id: &str) -> Text {
        all.iter().find(|it| it.id() == id).map_or_else(|| Text::same(id), |it| it.name().clone())
    }

    /// By what a person types: an id or either name, in any letter case.
    fn find<'a>(all: &'a [Self], typed: &str, at: Option<Span>) -> Result<&'a Self, Diagnostic> {
        let about = |it: &Self| About { id: it.id().into(), name: it.name().clone(), ..About::default() };
        let abouts: Vec<_> = all.iter().map(about).collect();
        liza_rules::find(abouts.iter().enumerate(), typed, &Self::noun(), at).map(|found| &all[found])
    }
}

macro_rules! entry {
    ($kind:ty, $en:literal, $es:literal) => {
        impl $crate::Entry for $kind {
            fn noun() -> Text {
                text!($en, $es)
            }

            fn id(&self) -> &str {
                &self.id
            }

            fn name(&self) -> &Text {
                &self.name
            }
        }
    };
}
pub(crate) use entry;

entry!(Named, "value", "el valor");
entry!(PageType, "type", "el tipo");
entry!(PerkKind, "perk", "el perk");
entry!(Item, "item", "el objeto");
entry!(Stone, "stone", "la piedra");

fn position<T: Entry>(all: &[T], id: &str) -> Result<usize, Error> {
    let unknown = || Diagnostic::unknown(Span::default(), &T::noun(), id, all.iter().map(T::id)).into();
    all.iter().position(|it| it.id() == id).ok_or_else(unknown)
}
