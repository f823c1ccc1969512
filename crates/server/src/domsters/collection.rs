//! The player and the creatures.

use super::{book, player};
use crate::{Answer, Context};
use liza_domsters::portrait::portrait;
use liza_domsters::{Card, Creature, Export, Filter, Imported, Status};
use liza_lang::text;
use liza_rules::fold;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

const SHELF: usize = 24;
const MAX_PORTRAITS: usize = 100;

pub(super) fn glossary(context: &Context, _: IgnoredAny) -> Answer<Value> {
    Ok(json!(*book(context)?))
}

/// What a portrait shows of a creature.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub(super) struct Sitter {
    page_type: String,
    rarity: String,
    variant: Option<String>,
    generation: u32,
    looks: u32,
}

pub(super) fn portraits(context: &Context, sitters: Vec<Sitter>) -> Answer<Vec<String>> {
    if sitters.len() > MAX_PORTRAITS {
        let limit = MAX_PORTRAITS;
        return Err(text!("the limit is {limit} portraits at once", "el límite es de {limit} retratos a la vez").into());
    }
    let book = book(context)?;
    let draw = |Sitter { page_type, rarity, variant, generation, looks }| -> Answer<String> {
        let creature = Creature { rarity, variant, generation, looks, ..book.plain(&page_type, 1)? };
        book.check(&creature)?;
        Ok(portrait(&creature))
    };
    sitters.into_iter().map(draw).collect()
}

pub(super) fn status(context: &Context, _: IgnoredAny) -> Answer<Status> {
    Ok(player(context)?.status()?)
}

#[derive(Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(rename = "CollectionSearch")]
pub(super) struct Search {
    filter: Filter,
    /// Part of a name or of a page's title, or an id such as `#7`.
    words: String,
    /// From 0. One past the end gives the last.
    page: usize,
}

/// One page of the creatures that a search finds.
#[derive(Serialize, TS)]
pub(super) struct Shelf {
    cards: Vec<Card>,
    found: usize,
    page: usize,
    pages: usize,
}

pub(super) fn list(context: &Context, search: Search) -> Answer<Shelf> {
    let mut cards = player(context)?.collection(&search.filter)?;
    let words = fold(&search.words);
    let holds = |text: &String| words.is_empty() || fold(text).contains(&words);
    match search.words.trim().strip_prefix('#').and_then(|id| id.parse::<u32>().ok()) {
        Some(id) => cards.retain(|card| card.id == id),
        None => cards.retain(|card| holds(&card.creature.name) || card.creature.title.iter().any(holds)),
    }
    let (found, pages) = (cards.len(), cards.len().div_ceil(SHELF).max(1));
    let page = search.page.min(pages - 1);
    Ok(Shelf { cards: cards.into_iter().skip(page * SHELF).take(SHELF).collect(), found, page, pages })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct One {
    id: u32,
}

pub(super) fn card(context: &Context, One { id }: One) -> Answer<Card> {
    Ok(player(context)?.card(id)?)
}

pub(super) fn release(context: &Context, One { id }: One) -> Answer<Card> {
    Ok(player(context)?.release(id)?)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Team {
    lead: u32,
    ally: Option<u32>,
}

pub(super) fn team(context: &Context, Team { lead, ally }: Team) -> Answer<Vec<Card>> {
    Ok(player(context)?.set_team(lead, ally)?)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pairs {
    pairs: bool,
}

pub(super) fn pairs(context: &Context, Pairs { pairs }: Pairs) -> Answer<()> {
    Ok(player(context)?.set_pairs(pairs)?)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Naming {
    id: u32,
    name: String,
}

pub(super) fn rename(context: &Context, Naming { id, name }: Naming) -> Answer<Card> {
    Ok(player(context)?.rename(id, &name)?)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Lesson {
    id: u32,
    perk: String,
    #[serde(default)]
    replace: bool,
}

pub(super) fn teach(context: &Context, Lesson { id, perk, replace }: Lesson) -> Answer<Card> {
    Ok(player(context)?.teach(id, &perk, replace)?)
}

pub(super) fn export(context: &Context, _: IgnoredAny) -> Answer<Export> {
    Ok(player(context)?.export()?)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Import {
    /// What messages call it.
    file: String,
    #[serde(default)]
    replace: bool,
}

pub(super) fn import(context: &Context, Import { file, replace }: Import, bytes: &[u8]) -> Answer<Imported> {
    let export = Export::read(&*book(context)?, &file, bytes)?;
    Ok(player(context)?.import(&export, replace)?)
}
