//! What a run of a dungeon pays, which the rules count in tallies.

use super::{Campaign, Character, Owned};
use crate::Outcome;
use crate::protocol::Reward;
use crate::secrets::luck;
use liza_lab::live::Live;

pub(crate) struct Spoils {
    pub reward: Reward,
    weapons: Vec<Owned>,
}

impl Campaign {
    pub fn spoils(&self, character: &Character, live: &Live, hero: &str) -> Outcome<Spoils> {
        let (unit, tallies) = (live.scenario().units().position(|(_, unit)| unit.id == hero), live.tallies());
        let total = |id: &str| {
            let own =
                tallies.iter().filter(|(key, _)| key.unit == unit && self.rules().tallies[key.tally].about.id == id);
            own.map(|(_, sum)| sum).sum::<f64>() as u64
        };
        let (exp, count) = (total("exp"), total("weapons"));
        let drop = |_| {
            let level = total("weapon_level") / count;
            let id = self.ask(&format!("weapon_drop({level}, {})", luck()?))?.to_string();
            Ok(Owned { id, scaled_to: self.count(&format!("drop_scaling({level}, {})", luck()?))? as u32 })
        };
        let weapons: Vec<_> = (0..count).map(drop).collect::<Outcome<_>>()?;
        let reward = Reward {
            exp,
            level_before: self.level_at(character.exp)?,
            level: self.level_at(character.exp.saturating_add(exp))?,
            weapons: weapons.iter().map(|owned| self.weapon(owned)).collect(),
            quest: total("quest") > 0 && !character.has_done_quest,
        };
        Ok(Spoils { reward, weapons })
    }
}

impl Character {
    pub fn take(&mut self, spoils: &Spoils) {
        self.exp = self.exp.saturating_add(spoils.reward.exp);
        self.has_done_quest |= spoils.reward.quest;
        spoils.weapons.iter().for_each(|weapon| _ = self.own(weapon.clone()));
    }
}
