//! One player's game. Each method is one transaction, and one that is refused changes nothing.

mod collection;
mod encounter;
mod lab;
mod missions;
mod shop;
mod spoils;
mod transfer;
mod turn;

pub use collection::{Card, Filter, MAX_CREATURES, Sort};
pub use encounter::{Billing, Encounter, Find, Foe, Tactic};
pub use lab::{FusionDay, Order, Preview};
pub use missions::{Claim, Mastery, Mission};
pub use shop::{Purchase, Shop, Ware, WareKind};
pub use spoils::{Growth, Spoils, Verdict};
pub use transfer::{Export, Imported, MAX_IMPORT_BYTES};

use crate::store::{Profile, Rows, Store, Stored};
use crate::{Book, Creature, Venues};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;
use liza_lang::text;
use liza_rules::Error;
use serde::Serialize;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use ts_rs::TS;
use turn::Turn;

pub struct Player {
    book: Arc<Book>,
    store: Store,
    home: PathBuf,
    fate: Fate,
    is_new: bool,
}

/// All that the game takes from outside.
pub struct Fate {
    pub now: Box<dyn Fn() -> Timestamp + Send>,
    /// A fresh seed, for a new player or a fight.
    pub seed: Box<dyn FnMut() -> u64 + Send>,
}

impl Default for Fate {
    /// The system's clock and randomness. A seed has 53 bits, so that JavaScript reads it whole from a replay.
    fn default() -> Self {
        Self { now: Box::new(Timestamp::now), seed: Box::new(|| RandomState::new().hash_one(()) >> 11) }
    }
}

impl Fate {
    fn today(&self) -> Date {
        Offset::UTC.to_datetime((self.now)()).date()
    }
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "PlayerStatus")]
pub struct Status {
    pub coins: u32,
    pub mastery: Mastery,
    /// The lead, then its ally if it has one.
    pub team: Vec<Card>,
    /// Whether the player opts in to 2v2 against friends.
    pub pairs: bool,
    pub creatures: u32,
    pub bag: Vec<Ware>,
    pub fusions: FusionDay,
    /// The missions that can be claimed.
    pub rewards: Vec<Mission>,
}

impl Player {
    /// Opens the collection under `home`, which is `LIZA_HOME`. Where there is none, a new player gets a starter.
    pub fn open(home: &Path, book: Arc<Book>, mut fate: Fate) -> Result<Self, Error> {
        let folder = home.join(crate::FOLDER);
        std::fs::create_dir_all(&folder).map_err(|cause| cannot_write(&folder, &cause))?;
        let (store, is_new) = Store::open(&folder.join("collection.db"), |rows| {
            let (profile, starter) = beginning(&book, format!("{:016x}", (fate.seed)()), fate.today())?;
            rows.put(profile.lead, &starter)?;
            rows.set_profile(profile)
        })?;
        Ok(Self { book, store, home: home.into(), fate, is_new })
    }

    pub fn book(&self) -> &Arc<Book> {
        &self.book
    }

    /// Whether opening it made the collection.
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    /// The arenas, bosses and events beside this collection.
    pub fn venues(&self) -> Venues {
        Venues::new(&self.home, self.book.clone())
    }

    pub fn status(&mut self) -> Result<Status, Error> {
        self.read(|turn| {
            Ok(Status {
                coins: turn.profile.coins,
                mastery: turn.mastery(),
                team: turn.team()?,
                pairs: turn.profile.pairs,
                creatures: turn.rows.count()?,
                bag: turn.wares().into_iter().filter(|ware| ware.owned > 0).collect(),
                fusions: turn.fusion_day(),
                rewards: turn.rewards(),
            })
        })
    }

    fn read<T>(&mut self, action: impl FnOnce(&Turn) -> Stored<T>) -> Result<T, Error> {
        self.store.read(|rows| action(&begin(&self.book, rows, &self.fate)?))
    }

    fn change<T>(&mut self, action: impl FnOnce(&mut Turn) -> Stored<T>) -> Result<T, Error> {
        self.store.change(|rows| {
            let mut turn = begin(&self.book, rows, &self.fate)?;
            let result = action(&mut turn)?;
            rows.set_profile(turn.profile).map(|()| result)
        })
    }
}

/// The clock is read once the lock is held, so that waiting for it cannot put a fusion in the day before.
fn begin<'a>(book: &'a Book, rows: &'a Rows<'a>, fate: &Fate) -> Stored<Turn<'a>> {
    let mut profile = rows.profile()?;
    profile.turn_to(fate.today());
    Ok(Turn { book, rows, profile })
}

fn beginning(book: &Book, seed: String, today: Date) -> Result<(Profile, Creature), Error> {
    let start = &book.economy.start;
    let looks = crate::dice::Dice::new(&seed, "starter").bits() as u32;
    let mut profile = Profile { coins: start.coins, lead: 1, last_id: 1, ..Profile::new(seed, today) };
    start.bag.iter().for_each(|(item, count)| profile.bag.add(item, *count));
    Ok((profile, Creature { looks, ..book.starter()? }))
}

pub(crate) fn cannot_write(path: &Path, cause: &std::io::Error) -> Error {
    let path = path.display();
    Error::new(text!("cannot write `{path}`: {cause}", "no se puede escribir `{path}`: {cause}"))
}
