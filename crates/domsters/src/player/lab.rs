//! The Fusion Lab: a preview, and then the fusion that it showed.

use super::turn::Turn;
use super::{Card, Player};
use crate::book::Deed;
use crate::dice::Dice;
use crate::store::Stored;
use crate::{Entry, FusionMode, FusionOdds, Recipe, refusal};
use liza_lang::{Text, text};
use liza_rules::Error;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "FusionOrder")]
pub struct Order {
    pub parents: [u32; 2],
    /// An id, with or without its `stone_`, or either name.
    pub stone: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "FusionPreview")]
pub struct Preview {
    /// The older first.
    pub parents: [Card; 2],
    pub stone: Option<String>,
    pub mode: FusionMode,
    pub child: Card,
    pub price: u32,
    pub day: FusionDay,
    pub coins: u32,
    /// Why the stone would be wasted or do harm.
    pub caution: Option<Text>,
    /// Why it cannot be confirmed yet.
    pub obstacle: Option<Text>,
    /// Stands for this child at this price: [`Player::fuse`] takes it.
    pub ticket: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct FusionDay {
    /// Since 00:00 UTC.
    pub done: u32,
    /// How many a day have the normal price.
    pub cheap: u32,
    /// What the next one's price is multiplied by.
    pub factor: u32,
}

impl Player {
    /// Costs nothing, and gives the same child each time.
    pub fn preview(&mut self, order: &Order) -> Result<Preview, Error> {
        self.read(|turn| turn.preview(order))
    }

    /// The stone need not be in the bag.
    pub fn odds(&mut self, order: &Order) -> Result<FusionOdds, Error> {
        self.read(|turn| turn.with_recipe(order, |recipe, _| Ok(recipe.odds())))
    }

    /// Gives exactly what the preview with this ticket showed, or refuses. In the result, the child has its id, and
    /// the coins and the day are as they stand afterwards.
    pub fn fuse(&mut self, order: &Order, ticket: &str) -> Result<Preview, Error> {
        self.change(|turn| {
            let preview = turn.preview(order)?;
            if preview.ticket != ticket {
                return Err(outdated(ticket, preview.price).into());
            }
            turn.pay(preview.price.into())?;
            if let Some(stone) = &preview.stone {
                turn.spend(stone, &Entry::name_in(&turn.book.stones, stone), 1)?;
            }
            let parents = preview.parents.each_ref().map(|parent| parent.id);
            parents.into_iter().try_for_each(|id| turn.rows.remove(id))?;
            let id = turn.adopt(&preview.child.creature)?;
            turn.hand_over(&parents, id);
            turn.achieve(Deed::FUSIONS);
            for deeds in [&mut turn.profile.deeds, &mut turn.profile.deeds_today] {
                deeds.set(Deed::GENERATION.0, deeds.of(Deed::GENERATION.0).max(preview.child.creature.generation));
            }
            Ok(Preview { child: turn.card(id)?, coins: turn.profile.coins, day: turn.fusion_day(), ..preview })
        })
    }
}

impl Turn<'_> {
    pub fn fusion_day(&self) -> FusionDay {
        let (economy, done) = (&self.book.economy, self.profile.deeds_today.of(Deed::FUSIONS.0));
        FusionDay { done, cheap: economy.fusion.cheap_per_day, factor: economy.price(1, done) }
    }

    fn with_recipe<T>(&self, order: &Order, then: impl FnOnce(&Recipe, &[Card; 2]) -> Stored<T>) -> Stored<T> {
        let [one, other] = order.parents;
        if one == other {
            return Err(text!(
                "a fusion takes two creatures: #{one} cannot be both parents",
                "una fusión necesita dos criaturas: #{one} no puede ser los dos padres"
            )
            .into());
        }
        let parents = [self.card(one.min(other))?, self.card(one.max(other))?];
        let stone = order.stone.as_ref().map(|typed| self.book.stone(typed)).transpose()?;
        then(&Recipe::new(self.book, parents.each_ref().map(|card| &card.creature), stone)?, &parents)
    }

    fn preview(&self, order: &Order) -> Stored<Preview> {
        self.with_recipe(order, |recipe, parents| {
            recipe.stone.iter().try_for_each(|stone| self.can_spend(&stone.id, &stone.name, 1))?;
            // Ids are never used again, so each pair has its own dice for good.
            let pair = format!("{} {} {}", self.profile.seed, parents[0].id, parents[1].id);
            let (child, day) = (Card::new(self.book, 0, recipe.child(&pair)), self.fusion_day());
            let (price, stone) =
                (self.book.economy.price(recipe.coins(), day.done), recipe.stone.map(|it| it.id.clone()));
            let digest = Dice::new(&pair, &serde_json::json!([child, stone]).to_string()).bits();
            Ok(Preview {
                parents: parents.clone(),
                stone,
                mode: recipe.mode,
                child,
                price,
                day,
                coins: self.profile.coins,
                caution: recipe.caution(),
                obstacle: self.can_pay(price.into()).err(),
                ticket: format!("{price}-{digest:016x}"),
            })
        })
    }
}

fn outdated(ticket: &str, price: u32) -> Error {
    let message = match ticket.split_once('-').and_then(|(shown, _)| shown.parse::<u32>().ok()) {
        Some(shown) if shown != price => text!(
            "the price has changed from {shown} to {price} coins since the preview",
            "el precio ha pasado de {shown} a {price} monedas desde la vista previa"
        ),
        _ => text!(
            "this fusion is no longer the one that the preview showed",
            "esta fusión ya no es la que mostraba la vista previa"
        ),
    };
    refusal(
        message,
        text!("nothing was spent; preview it again", "no se ha gastado nada; vuelve a pedir la vista previa"),
    )
}
