//! Items, Scrolls and stones: what the shop sells and the bag holds.

use super::Player;
use super::turn::Turn;
use crate::book::entry;
use crate::{Entry, Item, PerkKind, Stone};
use liza_lang::{Text, text};
use liza_rules::Error;
use serde::Serialize;
use ts_rs::TS;

const MAX_AT_ONCE: u32 = 999;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Shop {
    pub coins: u32,
    pub mastery: u32,
    pub wares: Vec<Ware>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Ware {
    /// A Scroll's is `scroll_` and its perk's.
    pub id: String,
    pub kind: WareKind,
    pub name: Text,
    pub description: Option<Text>,
    pub rarity: Option<String>,
    /// `None` if it is not sold.
    pub coins: Option<u32>,
    /// The mastery level from which it is sold.
    pub mastery: u32,
    pub owned: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum WareKind {
    Item,
    Stone,
    Scroll,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Purchase {
    pub ware: Ware,
    pub count: u32,
    pub paid: u32,
    /// What is left.
    pub coins: u32,
}

entry!(Ware, "item", "el artículo");

impl Player {
    pub fn shop(&mut self) -> Result<Shop, Error> {
        self.read(|turn| Ok(Shop { coins: turn.profile.coins, mastery: turn.mastery().level, wares: turn.on_sale() }))
    }

    /// `ware` is an id or either name. A perk's stands for its Scroll.
    pub fn buy(&mut self, ware: &str, count: u32) -> Result<Purchase, Error> {
        if !(1..=MAX_AT_ONCE).contains(&count) {
            return Err(Error::new(text!(
                "the shop sells from 1 to {MAX_AT_ONCE} at a time, not {count}",
                "la tienda vende de 1 a {MAX_AT_ONCE} unidades cada vez, no {count}"
            )));
        }
        self.change(|turn| {
            let scroll = Entry::find(&turn.book.perks, ware, None).ok().map(scroll_id);
            let id = scroll.or_else(|| Some(turn.book.stone(ware).ok()?.id.clone()));
            let ware = Entry::find(&turn.on_sale(), id.as_deref().unwrap_or(ware), None)?.clone();
            let price = u64::from(ware.coins.unwrap_or_default()) * u64::from(count);
            turn.need_mastery(&ware.name, ware.mastery)?;
            turn.pay(price)?;
            turn.profile.bag.add(&ware.id, count);
            let ware = Ware { owned: turn.profile.bag.of(&ware.id), ..ware };
            Ok(Purchase { ware, count, paid: price as u32, coins: turn.profile.coins })
        })
    }
}

impl Turn<'_> {
    fn on_sale(&self) -> Vec<Ware> {
        self.wares().into_iter().filter(|ware| ware.coins.is_some()).collect()
    }

    /// All that a bag can hold.
    pub fn wares(&self) -> Vec<Ware> {
        let (book, economy) = (self.book, &self.book.economy);
        let ware = |kind, id: &str, name: &Text, description: &Option<Text>| Ware {
            id: id.into(),
            kind,
            name: name.clone(),
            description: description.clone(),
            rarity: None,
            coins: None,
            mastery: 1,
            owned: self.profile.bag.of(id),
        };
        let item = |it: &Item| Ware { coins: it.coins, ..ware(WareKind::Item, &it.id, &it.name, &it.description) };
        let stone = |it: &Stone| Ware {
            coins: Some(it.coins),
            rarity: Some(it.rarity.clone()),
            ..ware(WareKind::Stone, &it.id, &it.name, &it.description)
        };
        let scrolls = book.rarities.iter().enumerate().flat_map(|(tier, rarity)| {
            book.perks.iter().filter(|perk| perk.rarity == rarity.id).map(move |perk| Ware {
                coins: Some(economy.scroll_coins[tier]),
                mastery: economy.scroll_mastery[tier],
                rarity: Some(perk.rarity.clone()),
                ..ware(WareKind::Scroll, &scroll_id(perk), &scroll_name(perk), &perk.description)
            })
        });
        book.items.iter().map(item).chain(book.stones.iter().map(stone)).chain(scrolls).collect()
    }
}

pub(super) fn scroll_id(perk: &PerkKind) -> String {
    format!("scroll_{}", perk.id)
}

pub(super) fn scroll_name(perk: &PerkKind) -> Text {
    text!("Scroll of {perk}", "Pergamino de {perk}", perk = perk.name)
}
