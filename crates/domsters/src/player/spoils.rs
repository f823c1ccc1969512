//! What a finished fight changes.

use super::encounter::{Stakes, prize_id};
use super::turn::Turn;
use super::{Card, Encounter, Mastery, Mission, Player};
use crate::book::Deed;
use crate::dice::Dice;
use crate::store::Stored;
use crate::{Book, Creature, Stone, VenueKind};
use liza_engine::{Outcome, TallyKey};
use liza_lang::text;
use liza_rules::{Error, Holder, Kind, Tally};
use serde::Serialize;
use std::collections::BTreeMap;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Spoils {
    pub verdict: Verdict,
    /// The prize included.
    pub coins: u32,
    /// An arena's, a boss's or an event's, once a day.
    pub prize: u32,
    pub team: Vec<Growth>,
    pub captured: Option<Card>,
    pub stone: Option<String>,
    /// How many of each item.
    pub used: BTreeMap<String, u32>,
    pub mastery_before: Mastery,
    pub mastery: Mastery,
    /// The missions that can now be claimed.
    pub rewards: Vec<Mission>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "FightVerdict")]
pub enum Verdict {
    Won,
    Captured,
    Lost,
    Drawn,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "CreatureGrowth")]
pub struct Growth {
    pub card: Card,
    pub exp: u64,
    pub level_before: u32,
}

impl Player {
    /// Takes in a fight that is over. It can be tried again after a refusal, but counts only once.
    pub fn settle(&mut self, encounter: &mut Encounter) -> Result<Spoils, Error> {
        let verdict = verdict(encounter)?;
        let spoils = self.change(|turn| turn.settle(encounter, verdict))?;
        encounter.is_settled = true;
        Ok(spoils)
    }
}

fn verdict(encounter: &Encounter) -> Result<Verdict, Error> {
    let endings = &encounter.game.scenario().rules.endings;
    Err(Error::new(match encounter.game.outcome() {
        _ if encounter.is_settled => text!("this fight has been counted already", "este combate ya se ha contado"),
        None => text!("this fight is not over", "este combate no ha terminado"),
        Some(Outcome::Fault(fault)) => liza_lab::describe(fault),
        Some(Outcome::Ended { winner, ending }) => {
            return Ok(match winner {
                Some(0) if endings[*ending].id == "captured" => Verdict::Captured,
                Some(0) => Verdict::Won,
                Some(_) => Verdict::Lost,
                None => Verdict::Drawn,
            });
        }
    }))
}

impl Turn<'_> {
    fn settle(&mut self, encounter: &Encounter, verdict: Verdict) -> Stored<Spoils> {
        let mastery = self.mastery();
        let (coins, prize, team, captured, stone, used, rewards) = Default::default();
        let mut spoils =
            Spoils { verdict, coins, prize, team, captured, stone, used, mastery_before: mastery, mastery, rewards };
        if !matches!(encounter.stakes, Stakes::Friendly) {
            self.take_tallies(encounter, &mut spoils)?;
            if matches!(verdict, Verdict::Won | Verdict::Captured) {
                self.take_victory(encounter, &mut spoils)?;
            }
        }
        if matches!(encounter.stakes, Stakes::Wild(Some(trail)) if trail == self.profile.trail) {
            self.profile.trail = self.profile.trail.wrapping_add(1);
        }
        self.earn(spoils.coins);
        Ok(Spoils { mastery: self.mastery(), rewards: self.rewards(), ..spoils })
    }

    /// The items used, and the EXP and coins that the rules gave.
    fn take_tallies(&mut self, encounter: &Encounter, spoils: &mut Spoils) -> Stored<()> {
        let (book, rules, tallies) = (self.book, &encounter.game.scenario().rules, encounter.game.tallies());
        let sum = |counts: &dyn Fn(&TallyKey) -> bool| {
            let ours = tallies.iter().filter(|(key, _)| key.unit.is_some_and(|unit| unit < encounter.team.len()));
            ours.filter(|(key, _)| counts(key)).map(|(_, amount)| amount).sum::<f64>()
        };
        for item in &book.items {
            let origin = Some(Holder::Ability(rules.find(Kind::Ability, &item.id, None)?));
            let used = sum(&|key| key.tally == Tally::CASTS && key.origin == origin) as u32;
            self.spend(&item.id, &item.name, used).map_err(|cause| {
                text!(
                    "this fight does not count, since what it used was spent elsewhere meanwhile: {cause}",
                    "este combate no cuenta, porque lo que usó se gastó entretanto en otro sitio: {cause}",
                    cause = cause
                )
            })?;
            spoils.used.extend((used > 0).then(|| (item.id.clone(), used)));
        }
        let (experience, coins) =
            (rules.find(Kind::Tally, "experience", None)?, rules.find(Kind::Tally, "coins", None)?);
        spoils.coins = sum(&|key| key.tally == coins) as u32;
        for (unit, fighter) in encounter.team.iter().enumerate() {
            // It may have been fused or released since the fight began.
            let Some(mut creature) = self.rows.creature(fighter.id)? else { continue };
            let (exp, level_before) =
                (sum(&|key| key.tally == experience && key.unit == Some(unit)) as u64, creature.level);
            book.add_exp(&mut creature, exp);
            self.rows.put(fighter.id, &creature)?;
            spoils.team.push(Growth { card: self.card_of(fighter.id, creature), exp, level_before });
        }
        Ok(())
    }

    fn take_victory(&mut self, encounter: &Encounter, spoils: &mut Spoils) -> Stored<()> {
        let foe = &encounter.foes[0].creature;
        self.achieve(Deed::WINS);
        if encounter.team.len() > 1 {
            self.achieve(Deed::PAIR_WINS);
        }
        if let Stakes::Venue { kind, id, coins } = &encounter.stakes {
            if *kind == VenueKind::Boss {
                self.achieve(Deed::BOSS_WINS);
            }
            if self.profile.claimed_today.of(&prize_id(*kind, id)) == 0 {
                self.profile.claimed_today.set(&prize_id(*kind, id), 1);
                (spoils.prize, spoils.coins) = (*coins, spoils.coins.saturating_add(*coins));
            }
            return Ok(());
        }
        spoils.stone = self.book.dropped(foe, encounter.seed).map(|stone| stone.id.clone());
        spoils.stone.iter().for_each(|stone| self.profile.bag.add(stone, 1));
        if spoils.verdict == Verdict::Captured {
            let id = self.adopt(foe)?;
            self.achieve(Deed::CAPTURES);
            spoils.captured = Some(self.card(id)?);
        }
        Ok(())
    }
}

impl Book {
    /// The stone that a wild creature leaves when it is beaten or captured in the fight with this seed.
    pub fn dropped(&self, wild: &Creature, seed: u64) -> Option<&Stone> {
        let tier = self.tier(&wild.rarity).ok().filter(|tier| *tier >= self.economy.stone_drop_from)?;
        let stones: Vec<_> = self.stones.iter().filter(|it| self.tier(&it.rarity).is_ok_and(|it| it <= tier)).collect();
        let mut dice = Dice::new(&seed.to_string(), "drop");
        dice.chance(self.economy.stone_drop).then(|| dice.pick(&stones).copied())?
    }
}
