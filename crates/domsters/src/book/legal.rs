//! Whether a creature could have come from playing.

use super::Book;
use crate::{Creature, Stats};
use liza_lang::{Text, text};
use liza_rules::{Error, harmless};

pub const MAX_NAME_CHARS: usize = 40;
const MAX_TITLE_CHARS: usize = 200;

impl Book {
    /// Refuses a creature that no scan, fusion, fight or Scroll can give. An import and a host both go by this.
    pub fn check(&self, creature: &Creature) -> Result<(), Error> {
        check_name(&creature.name)?;
        if let Some(title) = &creature.title {
            check_words(text!("the title", "el título"), title, MAX_TITLE_CHARS)?;
        }
        self.page_type(&creature.page_type)?;
        self.tier(&creature.rarity)?;
        creature.variant.iter().try_for_each(|variant| super::position(&self.variants, variant).map(drop))?;
        within("level", creature.level.into(), 1, self.max_level.into())?;
        within("generation", creature.generation.into(), 0, self.max_generation.into())?;
        within("exp", creature.exp, 0, self.exp_needed(creature.level).map_or(0, |needed| needed - 1))?;
        for (stat, id) in Stats::IDS.iter().enumerate() {
            let (low, high) = self.base_range(&creature.page_type, creature.generation, stat);
            within(&format!("base.{id}"), creature.base.each()[stat].into(), low.into(), high.into())?;
            within(&format!("ivs.{id}"), creature.ivs.each()[stat].into(), 0, self.max_iv.into())?;
        }
        within("perks", creature.perks.len() as u64, 0, self.economy.fusion.inherited_perks as u64)?;
        for (position, perk) in creature.all_perks().enumerate() {
            let name = &self.perk(&perk.id)?.name;
            self.tier(&perk.rarity)?;
            if creature.all_perks().take(position).any(|earlier| earlier.id == perk.id) {
                return Err(Error::new(text!("it has {name} twice", "tiene {name} dos veces", name = name)));
            }
        }
        Ok(())
    }

    /// What the best line of fusions reaches in the last generation.
    pub(crate) fn highest_base(&self, stat: usize) -> u32 {
        self.base_range("", self.max_generation, stat).1
    }

    /// A wild creature is near its type. A fused one may descend from any type, with the best bonus at each fusion.
    fn base_range(&self, page_type: &str, generation: u32, stat: usize) -> (u32, u32) {
        let ancestors = self.types.iter().filter(|it| generation > 0 || it.id == page_type);
        let bases = ancestors.map(|it| it.base.each()[stat]);
        let low = (f64::from(bases.clone().min().unwrap_or(0)) * (1.0 - self.wild_spread)).floor();
        let high = (f64::from(bases.max().unwrap_or(0)) * (1.0 + self.wild_spread)).ceil();
        let terms = self.economy.by_rarity.iter().flatten().chain([&self.economy.basic, &self.economy.special]);
        let factors = terms.map(|terms| 1.0 + terms.bonus).chain(self.stones.iter().filter_map(|stone| stone.speed));
        let best = factors.fold(1.0, f64::max);
        let high = (0..generation).fold(high, |high, _| (high * best).ceil());
        (low as u32, high as u32)
    }
}

pub(crate) fn check_name(name: &str) -> Result<(), Error> {
    if name.trim().is_empty() {
        return Err(Error::new(text!("a name cannot be empty", "un nombre no puede estar vacío")));
    }
    check_words(text!("a name", "un nombre"), name, MAX_NAME_CHARS)
}

fn check_words(what: Text, words: &str, limit: usize) -> Result<(), Error> {
    let fault = match words {
        _ if words.chars().count() > limit => {
            text!("has a limit of {limit} characters", "tiene un límite de {limit} caracteres")
        }
        _ if harmless(words) != words => text!("cannot hold control characters", "no admite caracteres de control"),
        _ => return Ok(()),
    };
    Err(Error::new(text!("{what} {fault}", "{what} {fault}", what = what, fault = fault)))
}

fn within(key: &str, value: u64, low: u64, high: u64) -> Result<(), Error> {
    if (low..=high).contains(&value) {
        return Ok(());
    }
    Err(Error::new(text!(
        "`{key}` must be from {low} to {high}, not {value}",
        "`{key}` debe estar entre {low} y {high}, no {value}"
    )))
}
