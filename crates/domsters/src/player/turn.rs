//! What every action is made of.

use super::{Card, MAX_CREATURES};
use crate::book::Deed;
use crate::store::{Profile, Rows, Stored};
use crate::{Book, Creature};
use liza_lang::{Text, text};
use liza_rules::Error;

/// A player's things, inside a transaction. Changes to `profile` are saved when it ends.
pub(super) struct Turn<'a> {
    pub book: &'a Book,
    pub rows: &'a Rows<'a>,
    pub profile: Profile,
}

impl Turn<'_> {
    pub fn creature(&self, id: u32) -> Stored<Creature> {
        let missing = || text!("you have no creature #{id}", "no tienes ninguna criatura #{id}").into();
        self.rows.creature(id)?.ok_or_else(missing)
    }

    pub fn card(&self, id: u32) -> Stored<Card> {
        Ok(self.card_of(id, self.creature(id)?))
    }

    pub fn card_of(&self, id: u32, creature: Creature) -> Card {
        Card { team: self.profile.team().iter().position(|member| *member == id), ..Card::new(self.book, id, creature) }
    }

    pub fn team(&self) -> Stored<Vec<Card>> {
        self.profile.team().into_iter().map(|id| self.card(id)).collect()
    }

    pub fn check_room(&self) -> Stored<()> {
        if self.rows.count()? < MAX_CREATURES && self.profile.last_id < u32::MAX {
            return Ok(());
        }
        Err(text!(
            "the collection is at its limit of {MAX_CREATURES} creatures: release or fuse some",
            "la colección está en su límite de {MAX_CREATURES} criaturas: libera o fusiona alguna"
        )
        .into())
    }

    /// Gives its id.
    pub fn adopt(&mut self, creature: &Creature) -> Stored<u32> {
        self.check_room()?;
        self.book.check(creature)?;
        self.profile.last_id += 1;
        self.rows.put(self.profile.last_id, creature).map(|()| self.profile.last_id)
    }

    /// `heir` takes the team's places of those that are gone.
    pub fn hand_over(&mut self, gone: &[u32], heir: u32) {
        let next = |member: u32| if gone.contains(&member) { heir } else { member };
        let (lead, ally) = (next(self.profile.lead), self.profile.ally.map(next));
        (self.profile.lead, self.profile.ally) = (lead, ally.filter(|ally| *ally != lead));
    }

    pub fn earn(&mut self, coins: u32) {
        self.profile.coins = self.profile.coins.saturating_add(coins);
    }

    pub fn can_pay(&self, price: u64) -> Result<(), Text> {
        let coins = self.profile.coins;
        if price <= coins.into() {
            return Ok(());
        }
        Err(text!(
            "too few coins: this costs {price}, and you have {coins}",
            "no tienes monedas suficientes: cuesta {price} y tienes {coins}"
        ))
    }

    pub fn pay(&mut self, price: u64) -> Result<(), Text> {
        self.can_pay(price).map(|()| self.profile.coins -= price as u32)
    }

    pub fn can_spend(&self, id: &str, name: &Text, count: u32) -> Result<(), Text> {
        Err(match self.profile.bag.of(id) {
            held if held >= count => return Ok(()),
            0 => text!("you have no {name} in your bag", "no llevas {name} en la mochila", name = name),
            held => text!(
                "this takes {count} × {name}, and your bag holds {held}",
                "hacen falta {count} × {name}, y en la mochila hay {held}",
                name = name
            ),
        })
    }

    pub fn spend(&mut self, id: &str, name: &Text, count: u32) -> Result<(), Text> {
        self.can_spend(id, name, count).map(|()| self.profile.bag.set(id, self.profile.bag.of(id) - count))
    }

    /// Counts towards missions and mastery.
    pub fn achieve(&mut self, deed: Deed) {
        self.profile.deeds.add(deed.0, 1);
        self.profile.deeds_today.add(deed.0, 1);
        let points = self.book.economy.mastery.iter().find(|(known, _)| *known == deed).map_or(0, |(_, it)| *it);
        self.profile.mastery = self.profile.mastery.saturating_add(points);
    }

    pub fn need_mastery(&self, what: &Text, needed: u32) -> Result<(), Error> {
        let level = self.mastery().level;
        if level >= needed {
            return Ok(());
        }
        let message = text!(
            "{what} needs mastery {needed}, and yours is {level}",
            "{what} requiere maestría {needed}, y la tuya es {level}",
            what = what
        );
        Err(crate::refusal(
            message,
            text!("wins, captures and fusions raise it", "sube con victorias, capturas y fusiones"),
        ))
    }
}
