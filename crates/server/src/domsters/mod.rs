//! DOMsters, on the collection that the command line uses. It is opened for each request, so neither sees stale data.

mod admin;
mod collection;
mod fights;
mod town;

use crate::http::Routes;
use crate::typescript::Files;
use crate::{Answer, Context};
use liza_domsters::scan::{MAX_PAGE_BYTES, Reason};
use liza_domsters::{Billing, Book, Card, Claim, Find, FusionOdds, Imported, MAX_IMPORT_BYTES, Mission, Order, Player};
use liza_domsters::{Preview, Purchase, Shop, Status};
use liza_rules::Error;
use std::sync::{Arc, OnceLock};

/// Where the game's rules and its player come from. Neither is touched until a request needs it.
pub struct Domsters {
    load: fn(Option<&str>) -> Result<Book, Error>,
    open: fn(Arc<Book>) -> Result<Player, Error>,
    book: OnceLock<Arc<Book>>,
    fights: fights::Fights,
}

impl Domsters {
    /// `load` is given a mode, or `None` for the usual one.
    pub fn new(load: fn(Option<&str>) -> Result<Book, Error>, open: fn(Arc<Book>) -> Result<Player, Error>) -> Self {
        Self { load, open, book: OnceLock::new(), fights: fights::Fights::default() }
    }
}

fn book(context: &Context) -> Answer<Arc<Book>> {
    let game = &context.lab.domsters;
    if let Some(book) = game.book.get() {
        return Ok(book.clone());
    }
    let book = (game.load)(None)?;
    Ok(game.book.get_or_init(|| book.into()).clone())
}

fn player(context: &Context) -> Answer<Player> {
    player_in(context, None)
}

fn player_in(context: &Context, mode: Option<&str>) -> Answer<Player> {
    let game = &context.lab.domsters;
    let book = if mode.is_some() { (game.load)(mode)?.into() } else { book(context)? };
    Ok((game.open)(book)?)
}

pub(crate) fn routes(routes: Routes) -> Routes {
    routes
        .answer("domsters/book", collection::glossary)
        .answer("domsters/portraits", collection::portraits)
        .answer("domsters/status", collection::status)
        .answer("domsters/collection", collection::list)
        .answer("domsters/card", collection::card)
        .answer("domsters/team", collection::team)
        .answer("domsters/pairs", collection::pairs)
        .answer("domsters/rename", collection::rename)
        .answer("domsters/teach", collection::teach)
        .answer("domsters/release", collection::release)
        .answer("domsters/export", collection::export)
        .upload("domsters/import", MAX_IMPORT_BYTES, collection::import)
        .answer("domsters/explore", town::explore)
        .upload("domsters/scan", MAX_PAGE_BYTES, town::scan)
        .answer("domsters/venues", town::venues)
        .answer("domsters/shop", town::shop)
        .answer("domsters/buy", town::buy)
        .answer("domsters/missions", town::missions)
        .answer("domsters/claim", town::claim)
        .answer("domsters/fusion/odds", town::odds)
        .answer("domsters/fusion/preview", town::preview)
        .answer("domsters/fusion/confirm", town::fuse)
        .answer("domsters/fight/start", fights::start)
        .upload("domsters/fight/page", MAX_PAGE_BYTES, fights::page)
        .upload("domsters/fight/friend", MAX_IMPORT_BYTES, fights::friend)
        .answer("domsters/fight/state", fights::state)
        .answer("domsters/fight/act", fights::act)
        .answer("domsters/fight/hint", fights::hint)
        .answer("domsters/fight/leave", fights::leave)
        .answer("domsters/admin/read", admin::read)
        .answer("domsters/admin/write", admin::write)
}

pub(crate) fn types(files: &mut Files) {
    files.with::<Book>().with::<Status>().with::<Card>().with::<Imported>().with::<Find>().with::<Reason>();
    files.with::<Billing>().with::<Shop>().with::<Purchase>().with::<Mission>().with::<Claim>();
    files.with::<Order>().with::<Preview>().with::<FusionOdds>().with::<town::Scanned>();
    files.with::<collection::Sitter>().with::<collection::Search>().with::<collection::Shelf>();
    files.with::<fights::Challenge>().with::<fights::Move>().with::<fights::State>().with::<liza_lab::play::Hint>();
    files.with::<admin::File>().with::<admin::Edit>();
}
