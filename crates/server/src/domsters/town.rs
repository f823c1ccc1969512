//! What there is to do between fights: finding one, the shop, missions and the Fusion Lab.

use super::{book, player};
use crate::{Answer, Context};
use liza_domsters::scan::{self, Reason, Scan};
use liza_domsters::{Billing, Card, Claim, Find, FusionOdds, Mission, Order, Preview, Purchase, Shop, VenueKind};
use liza_lang::Text;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Trail {
    #[serde(default)]
    further: bool,
}

pub(super) fn explore(context: &Context, Trail { further }: Trail) -> Answer<Vec<Find>> {
    Ok(player(context)?.explore(further)?)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Nothing {}

#[derive(Serialize, TS)]
pub(super) struct Scanned {
    card: Card,
    reasons: Vec<Reason>,
    warning: Option<Text>,
}

pub(super) fn scan(context: &Context, _: Nothing, page: &[u8]) -> Answer<Scanned> {
    let book = book(context)?;
    let Scan { creature, reasons, warning } = scan::scan(&book, page, None)?;
    Ok(Scanned { card: Card::new(&book, 0, creature), reasons, warning })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Kind {
    pub kind: VenueKind,
}

pub(super) fn venues(context: &Context, Kind { kind }: Kind) -> Answer<Vec<Billing>> {
    Ok(player(context)?.bill(kind)?)
}

pub(super) fn shop(context: &Context, _: IgnoredAny) -> Answer<Shop> {
    Ok(player(context)?.shop()?)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Basket {
    ware: String,
    count: u32,
}

pub(super) fn buy(context: &Context, Basket { ware, count }: Basket) -> Answer<Purchase> {
    Ok(player(context)?.buy(&ware, count)?)
}

pub(super) fn missions(context: &Context, _: IgnoredAny) -> Answer<Vec<Mission>> {
    Ok(player(context)?.missions()?)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Reward {
    /// Without it, all that are waiting.
    mission: Option<String>,
}

pub(super) fn claim(context: &Context, Reward { mission }: Reward) -> Answer<Vec<Claim>> {
    Ok(player(context)?.claim(mission.as_deref())?)
}

pub(super) fn odds(context: &Context, order: Order) -> Answer<FusionOdds> {
    Ok(player(context)?.odds(&order)?)
}

pub(super) fn preview(context: &Context, order: Order) -> Answer<Preview> {
    Ok(player(context)?.preview(&order)?)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Confirmation {
    order: Order,
    ticket: String,
}

pub(super) fn fuse(context: &Context, Confirmation { order, ticket }: Confirmation) -> Answer<Preview> {
    Ok(player(context)?.fuse(&order, &ticket)?)
}
