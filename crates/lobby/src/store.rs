//! The SQLite file of characters, mutes and bans. Each change is written before anybody is told of it.

use crate::campaign::Character;
use crate::secrets::Key;
use crate::{Outcome, with_help};
use liza_lang::text;
use liza_rules::Error;
use rusqlite::{Connection, ErrorCode, OptionalExtension, params};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::time::Duration;

const APPLICATION_ID: i32 = i32::from_be_bytes(*b"LizH");

/// A file at version N has had the first N. Never edit one that has been released: add another.
const MIGRATIONS: &[&str] = &["
    CREATE TABLE players (key TEXT NOT NULL UNIQUE, has_played INTEGER NOT NULL, saved TEXT NOT NULL) STRICT;
    CREATE INDEX newcomers ON players (has_played);
    CREATE TABLE bans (
        number INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, key TEXT NOT NULL, address TEXT NOT NULL
    ) STRICT;
"];

/// Tokens cost nothing, so one who has earned no EXP is forgotten after this many later saves.
const NEWCOMERS_LAST: i64 = 10_000;

pub(crate) struct Store {
    connection: Connection,
    path: PathBuf,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Saved {
    /// `None` until it differs from a new one.
    pub character: Option<Character>,
    pub mutes: Vec<Key>,
}

pub(crate) struct Ban {
    pub number: u32,
    pub name: String,
    pub key: Key,
    pub address: String,
}

impl Store {
    /// The file stays locked, since two hosts would overwrite each other's characters.
    pub fn open(folder: &Path) -> Outcome<Self> {
        let path = folder.join("host.db");
        std::fs::create_dir_all(folder).map_err(|cause| unusable(&path, cause))?;
        // SQLite would take a file of one byte for an empty one, and write over it.
        if path.metadata().is_ok_and(|file| file.len() == 1) {
            return Err(unusable(&path, "file is not a database"));
        }
        let connection = Connection::open(&path).map_err(|cause| unusable(&path, cause))?;
        let store = Self { connection, path };
        let (owner, version, schema) = store.attempt(|database| {
            database.busy_timeout(Duration::ZERO)?;
            database.pragma_update(None, "locking_mode", "EXCLUSIVE")?;
            let pragma = |name| database.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
            Ok((pragma("application_id")?, pragma("user_version")?, pragma("schema_version")?))
        })?;
        if (owner, version, schema) != (0, 0, 0) && owner != APPLICATION_ID {
            return Err(unusable(&store.path, "it is another program's database"));
        }
        let Some(steps) = MIGRATIONS.get(version as usize..) else {
            let (file, known) = (store.path.display(), MIGRATIONS.len());
            return Err(with_help(
                text!(
                    "`{file}` was saved by a newer host, in version {version}; this one goes up to {known}",
                    "`{file}` lo guardó un anfitrión más nuevo, en la versión {version}; este llega a la {known}"
                ),
                text!("nothing in it has changed; update Liza", "sigue como estaba; actualiza Liza"),
            ));
        };
        // A write to the log outlasts the process, and does not hold the fights up for the disk.
        let (steps, version) = (steps.concat(), MIGRATIONS.len());
        store.attempt(|database| {
            database.execute_batch(&format!(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE; {steps}
                 PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version}; COMMIT"
            ))
        })?;
        Ok(store)
    }

    fn attempt<T>(&self, action: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Outcome<T> {
        let file = self.path.display();
        action(&self.connection).map_err(|cause| match cause.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy) => with_help(
                text!("another `liza host` is using `{file}`", "otro `liza host` está usando `{file}`"),
                text!("stop it, or give this one another LIZA_HOME", "detenlo, o dale a este otro LIZA_HOME"),
            ),
            _ => unusable(&self.path, cause),
        })
    }

    pub fn load(&self, key: &Key) -> Outcome<Saved> {
        let query = "SELECT saved FROM players WHERE key = ?";
        let json =
            self.attempt(|database| database.query_row(query, [&key.0], |row| row.get::<_, String>(0)).optional())?;
        json.map_or(Ok(Saved::default()), |json| {
            serde_json::from_str(&json).map_err(|cause| unusable(&self.path, cause))
        })
    }

    pub fn save(&self, key: &Key, saved: &Saved) -> Outcome {
        let json = serde_json::to_string(saved).expect("every key of a character is a string");
        let has_played = saved.character.as_ref().is_some_and(|character| character.exp > 0);
        self.attempt(|database| {
            database.execute("REPLACE INTO players VALUES (?, ?, ?)", params![key.0, has_played, json])?;
            let oldest = database.last_insert_rowid() - NEWCOMERS_LAST;
            database.execute("DELETE FROM players WHERE has_played = 0 AND rowid <= ?", [oldest]).map(drop)
        })
    }

    pub fn bans(&self) -> Outcome<Vec<Ban>> {
        self.attempt(|database| {
            let mut query = database.prepare("SELECT number, name, key, address FROM bans ORDER BY number")?;
            let ban = |row: &rusqlite::Row| {
                Ok(Ban { number: row.get(0)?, name: row.get(1)?, key: Key(row.get(2)?), address: row.get(3)? })
            };
            query.query_map([], ban)?.collect()
        })
    }

    pub fn ban(&self, name: &str, key: &Key, address: &str) -> Outcome<Ban> {
        let query = "INSERT INTO bans (name, key, address) VALUES (?, ?, ?)";
        self.attempt(|database| database.execute(query, [name, &key.0, address]))?;
        let number = self.connection.last_insert_rowid() as u32;
        Ok(Ban { number, name: name.into(), key: key.clone(), address: address.into() })
    }

    /// `None` lifts them all.
    pub fn unban(&self, number: Option<u32>) -> Outcome {
        self.attempt(|database| {
            database.execute("DELETE FROM bans WHERE ?1 IS NULL OR number = ?1", [number]).map(drop)
        })
    }
}

fn unusable(path: &Path, cause: impl std::fmt::Display) -> Error {
    let file = path.display();
    with_help(
        text!("the host cannot use `{file}`: {cause}", "el anfitrión no puede usar `{file}`: {cause}"),
        text!(
            "it holds the characters, bans and mutes; if it is damaged, move it away to start without them",
            "guarda los personajes, los baneos y los silenciados; si está dañado, muévelo para empezar sin ellos"
        ),
    )
}
