//! The SQLite file. Whatever changes it is one immediate transaction, so it happens whole and alone, or not at all.

mod profile;
mod rows;

pub(crate) use profile::Profile;
pub(crate) use rows::Rows;

use crate::refusal;
use liza_lang::{Diagnostic, Text, text};
use liza_rules::Error;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A file at version N has had the first N. Never edit one that has been released: add another.
const MIGRATIONS: &[&str] = &[include_str!("1.sql")];
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"DOMs");
const PATIENCE: Duration = Duration::from_secs(10);
const HEADER_BYTES: u64 = 100;

pub(crate) struct Store {
    connection: Connection,
    path: PathBuf,
}

/// Why a transaction was given up.
pub(crate) enum Failure {
    Refused(Error),
    Database(rusqlite::Error),
    Damaged(String),
    Foreign,
    Newer(usize),
}

pub(crate) type Stored<T> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl From<Diagnostic> for Failure {
    fn from(mistake: Diagnostic) -> Self {
        Self::Refused(mistake.into())
    }
}

impl From<Text> for Failure {
    fn from(reason: Text) -> Self {
        Self::Refused(Error::new(reason))
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        Self::Database(error)
    }
}

impl Store {
    /// `fill` is run on a new file, in the transaction that makes its tables. Says whether it was.
    pub fn open(path: &Path, fill: impl FnOnce(&Rows) -> Stored<()>) -> Result<(Self, bool), Error> {
        Self::open_with(path, MIGRATIONS, fill).map_err(|failure| failure.explain(path))
    }

    fn open_with(path: &Path, migrations: &[&str], fill: impl FnOnce(&Rows) -> Stored<()>) -> Stored<(Self, bool)> {
        // SQLite would take a file of one byte for an empty one, and write over it.
        if path.metadata().is_ok_and(|file| file.is_file() && (1..HEADER_BYTES).contains(&file.len())) {
            return Err(Failure::Damaged("file is not a database".into()));
        }
        let mut connection = Connection::open(path)?;
        connection.busy_timeout(PATIENCE)?;
        // Closing another program's database would otherwise move its log into it.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        let mut is_new = false;
        if version(&*connection.transaction()?, migrations)? < migrations.len() {
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            // Another process may have migrated it while this one waited for the lock.
            let found = version(&transaction, migrations)?;
            migrations[found..].iter().try_for_each(|step| transaction.execute_batch(step))?;
            transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
            transaction.pragma_update(None, "user_version", migrations.len() as u32)?;
            is_new = found == 0;
            if is_new {
                fill(&Rows(&transaction))?;
            }
            transaction.commit()?;
        }
        Ok((Self { connection, path: path.into() }, is_new))
    }

    pub fn read<T>(&mut self, action: impl FnOnce(&Rows) -> Stored<T>) -> Result<T, Error> {
        self.transact(TransactionBehavior::Deferred, action)
    }

    /// Nobody else writes between the first thing that `action` reads and the commit.
    pub fn change<T>(&mut self, action: impl FnOnce(&Rows) -> Stored<T>) -> Result<T, Error> {
        self.transact(TransactionBehavior::Immediate, action)
    }

    fn transact<T>(&mut self, lock: TransactionBehavior, action: impl FnOnce(&Rows) -> Stored<T>) -> Result<T, Error> {
        let whole = || -> Stored<T> {
            let transaction = self.connection.transaction_with_behavior(lock)?;
            let result = action(&Rows(&transaction))?;
            transaction.commit()?;
            Ok(result)
        };
        whole().map_err(|failure| failure.explain(&self.path))
    }
}

/// Only reads, so a file that is refused stays as it was.
fn version(connection: &Connection, migrations: &[&str]) -> Stored<usize> {
    let pragma = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
    let (owner, version) = (pragma("application_id")?, pragma("user_version")?);
    let is_empty = (owner, version, pragma("schema_version")?) == (0, 0, 0);
    if !is_empty && (owner != APPLICATION_ID || version < 1) {
        return Err(Failure::Foreign);
    }
    if version as usize > migrations.len() {
        return Err(Failure::Newer(version as usize));
    }
    match connection.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))? {
        verdict if verdict == "ok" => Ok(version as usize),
        verdict => Err(Failure::Damaged(verdict.lines().last().unwrap_or_default().into())),
    }
}

impl Failure {
    fn explain(self, path: &Path) -> Error {
        let (file, known) = (path.display(), MIGRATIONS.len());
        let move_it = text!(
            "it was left untouched; move it away to start again, or to `import` an export",
            "no se ha tocado; muévelo a otro sitio para empezar de nuevo o importar una copia con `import`"
        );
        match self {
            Self::Refused(error) => error,
            Self::Damaged(cause) => refusal(
                text!("the collection `{file}` is damaged ({cause})", "la colección `{file}` está dañada ({cause})"),
                move_it,
            ),
            Self::Foreign => refusal(
                text!(
                    "`{file}` is another program's database, not a collection",
                    "`{file}` es la base de datos de otro programa, no una colección"
                ),
                move_it,
            ),
            Self::Newer(found) => refusal(
                text!(
                    "the collection `{file}` is from a newer Liza: it has version {found}, and this one reads {known}",
                    "la colección `{file}` es de un Liza más nuevo: tiene la versión {found}, y este lee la {known}"
                ),
                text!("it was left untouched; update Liza", "no se ha tocado; actualiza Liza"),
            ),
            Self::Database(cause) => match cause.sqlite_error_code() {
                Some(ErrorCode::DatabaseBusy) => refusal(
                    text!("another program is using `{file}`", "otro programa está usando `{file}`"),
                    text!("nothing was changed; try again", "no ha cambiado nada; vuelve a intentarlo"),
                ),
                // The queries are fixed, so a missing table, row or column is damage too.
                None | Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::Unknown) => {
                    Self::Damaged(cause.to_string()).explain(path)
                }
                Some(_) => Error::new(text!(
                    "cannot use the collection `{file}`: {cause}",
                    "no se puede usar la colección `{file}`: {cause}"
                )),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_older_file_gets_the_steps_that_it_lacks_all_or_none() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("old.db");
        let steps = ["CREATE TABLE t (n); INSERT INTO t VALUES (1)", "UPDATE t SET n = n * 10", "no SQL"];
        let number_at = |version: usize| {
            let (store, is_new) = Store::open_with(&path, &steps[..version], |_| Ok(())).ok()?;
            Some((store.connection.query_row("SELECT n FROM t", [], |row| row.get::<_, i32>(0)).unwrap(), is_new))
        };
        let found = [1, 3, 1, 2, 2, 1].map(number_at);
        assert_eq!(found, [Some((1, true)), None, Some((1, false)), Some((10, false)), Some((10, false)), None]);
    }
}
