//! A `LIZA_HOME` to play in, through the command or the crate.

use crate::desk::{Desk, Ran};
use liza_domsters::{Book, Creature, Export, Fate, Foe, Perk, Player, Spoils, Tactic};
use liza_rules::{Library, Memory};
use serde_json::{Value, json};
use std::process::Command;
use std::sync::{Arc, LazyLock};

/// A Wednesday.
pub const NOON: &str = "2030-01-30T12:00:00Z";
pub const DATABASE: &str = "home/domsters/collection.db";

pub static BOOK: LazyLock<Arc<Book>> = LazyLock::new(|| {
    let mut files = Memory::default();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/rules/domsters")).unwrap().flatten() {
        let name = std::path::Path::new("domsters").join(file.file_name());
        std::fs::read(file.path()).into_iter().for_each(|bytes| files.add(&name, bytes));
    }
    Arc::new(Book::new(Library::new(files, Memory::default()).rules("domsters").unwrap()).unwrap())
});

/// Level 10, with Common perks unless one is written `id:rarity`.
pub fn creature(page_type: &str, rarity: &str, perks: &[&str]) -> Creature {
    let perk = |perk: &&str| {
        let (id, rarity) = perk.split_once(':').unwrap_or((perk, "common"));
        Perk { id: id.into(), rarity: rarity.into() }
    };
    Creature { rarity: rarity.into(), perks: perks.iter().map(perk).collect(), ..BOOK.plain(page_type, 10).unwrap() }
}

pub fn blog() -> Creature {
    creature("blog", "common", &["link_click"])
}

pub fn at_level(level: u32) -> Creature {
    Creature { level, ..blog() }
}

/// An export with these creatures, numbered from 1, and `player`'s keys in place of a poor player's.
pub fn export(creatures: &[Creature], player: Value) -> Value {
    let mut all = json!({
        "seed": "test", "coins": 0, "mastery": 0, "lead": 1, "ally": null, "pairs": false, "last_id": creatures.len(),
        "trail": 0, "day": NOON[..10], "bag": {}, "deeds": {}, "deeds_today": {}, "claimed": {}, "claimed_today": {},
    });
    all.as_object_mut().unwrap().extend(player.as_object().unwrap().clone());
    let creatures: Vec<_> =
        (1..).zip(creatures).map(|(id, creature)| json!({ "id": id, "creature": creature })).collect();
    json!({ "kind": "domsters_collection", "format": 1, "player": all, "creatures": creatures })
}

pub fn read(export: &Value) -> Result<Export, liza_rules::Error> {
    Export::read(&BOOK, "mine.json", export.to_string().as_bytes())
}

#[track_caller]
pub fn refused<T>(result: Result<T, liza_rules::Error>, words: &str) {
    crate::desk::has(&result.err().expect("it was not refused").to_string(), &[words]);
}

pub fn auto(player: &mut Player, foe: Foe, tactic: Tactic) -> Spoils {
    let mut encounter = player.encounter(foe, &[], tactic).unwrap();
    encounter.game.finish();
    player.settle(&mut encounter).unwrap()
}

pub struct Home(pub Desk);

impl Home {
    pub fn empty() -> Self {
        Self(Desk::new())
    }

    pub fn with(creatures: &[Creature], player: Value) -> Self {
        let home = Self::empty();
        home.player().import(&read(&export(creatures, player)).unwrap(), false).unwrap();
        home
    }

    pub fn player(&self) -> Player {
        self.player_at(NOON, 0)
    }

    /// Its seeds count up from `seed`.
    pub fn player_at(&self, time: &str, mut seed: u64) -> Player {
        let now = time.parse().unwrap();
        let next = move || {
            seed += 1;
            seed
        };
        Player::open(&self.0.path("home"), BOOK.clone(), Fate { now: Box::new(move || now), seed: Box::new(next) })
            .unwrap()
    }

    pub fn state(&self) -> Value {
        json!(self.player().export().unwrap())
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = self.0.command(&format!("domsters {line}"));
        command.env("LIZA_HOME", self.0.path("home")).env("LIZA_NOW", NOON).env_remove("LIZA_DOMSTERS_RULES");
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.typing(line, "")
    }

    pub fn typing(&self, line: &str, input: &str) -> Ran {
        assert_cmd::Command::from_std(self.command(line)).write_stdin(input).output().unwrap().into()
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.run(&format!("{line} --json")).exits(0).json()
    }
}
