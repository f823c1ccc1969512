//! From a creature to a unit of a scenario, and from the ruleset's starter to a creature.

use super::read::lacks;
use super::{Book, RARITY};
use crate::{Creature, Perk, Stats};
use liza_lang::{Text, id_index, id_value};
use liza_rules::{Error, Kind, Sheet, Slot, Unit};

/// A creature has one name, so this one reads the same in both languages.
const STARTER_NAME: &str = "Domi";

impl Book {
    /// At full health, and with no items.
    pub fn unit(&self, id: &str, creature: &Creature) -> Result<Unit, Error> {
        let (mut abilities, mut equip) = (Vec::new(), Vec::new());
        for perk in creature.all_perks() {
            let (kind, slots) = if self.perk(&perk.id)?.passive {
                (Kind::Equipment, &mut equip)
            } else {
                (Kind::Ability, &mut abilities)
            };
            let values = [(RARITY.to_string(), id_value(self.tier(&perk.rarity)?))].into_iter().collect();
            slots.push(Slot { holds: self.rules.find(kind, &perk.id, None)?, values, span: None });
        }
        let sheet = Sheet { abilities: Some(abilities), equip: Some(equip), ..Sheet::default() };
        let mut unit = Unit { id: id.into(), name: Some(Text::same(&creature.name)), sheet, ..Unit::default() };
        let numbers = Stats::IDS.into_iter().zip(self.stats(creature).each()).chain([("level", creature.level)]);
        for (stat, value) in numbers {
            self.set(&mut unit, stat, value.into())?;
        }
        let variant = creature.variant.iter().map(|variant| ("variant", variant));
        for (stat, id) in [("page_type", &creature.page_type), (RARITY, &creature.rarity)].into_iter().chain(variant) {
            let member = self.rules.words.enums.get(stat).and_then(|members| members.get_index_of(id));
            self.set(&mut unit, stat, id_value(member.ok_or_else(|| lacks(&self.rules, id))?))?;
        }
        Ok(unit)
    }

    pub(crate) fn set(&self, unit: &mut Unit, stat: &str, value: f64) -> Result<(), Error> {
        unit.sheet.stats.insert(self.rules.find(Kind::Stat, stat, None)?, value);
        Ok(())
    }

    /// A creature with its type's own base stats, middling IVs and no perks.
    pub fn plain(&self, page_type: &str, level: u32) -> Result<Creature, Error> {
        let kind = self.page_type(page_type)?;
        Ok(Creature {
            name: kind.name.en.clone(),
            page_type: kind.id.clone(),
            rarity: self.rarities[0].id.clone(),
            variant: None,
            generation: 0,
            level,
            exp: 0,
            base: kind.base,
            ivs: Stats::from_fn(|_| self.economy.start.iv),
            perks: Vec::new(),
            taught: None,
            title: None,
            looks: 0,
        })
    }

    pub(crate) fn starter(&self) -> Result<Creature, Error> {
        let creature = self.like(self.rules.find(Kind::Preset, "starter", None)?)?;
        Ok(Creature { name: STARTER_NAME.into(), ..creature })
    }

    /// What a host lends for a challenge: the first preset of each type, by its id.
    pub fn starters(&self) -> Result<Vec<(String, Creature)>, Error> {
        let mut starters = Vec::<(String, Creature)>::new();
        for (at, preset) in self.rules.presets.iter().enumerate() {
            let creature = self.like(at)?;
            if starters.iter().all(|(_, other)| other.page_type != creature.page_type) {
                starters.push((preset.about.id.clone(), Creature { looks: at as u32, ..creature }));
            }
        }
        Ok(starters)
    }

    /// A plain creature with a preset's name, type, level and perks.
    fn like(&self, preset: usize) -> Result<Creature, Error> {
        let rules = &*self.rules;
        let unit = Unit { preset: Some(preset), ..Unit::default() };
        let stat = |id| rules.find(Kind::Stat, id, None).map(|stat| unit.base_stat(stat, rules));
        let kind = id_index(stat("page_type")?).and_then(|index| self.types.get(index)).unwrap_or(&self.types[0]);
        let actives = unit.abilities(rules).iter().map(|slot| &rules.abilities[slot.holds].card);
        let passives = unit.equipment(rules).iter().map(|slot| &rules.statuses[slot.holds].card);
        let perk = |card: &liza_rules::Card| Perk { id: card.about.id.clone(), rarity: self.rarities[0].id.clone() };
        let mut perks = actives.chain(passives).map(perk);
        Ok(Creature {
            name: rules.presets[preset].about.name.en.clone(),
            perks: perks.by_ref().take(self.economy.fusion.inherited_perks).collect(),
            taught: perks.next(),
            ..self.plain(&kind.id, stat("level")? as u32)?
        })
    }
}
