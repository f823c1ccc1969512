//! The queries.

use super::{Failure, Profile, Stored};
use crate::Creature;
use rusqlite::{Connection, OptionalExtension, Row, params};

/// The tables, inside a transaction.
pub(crate) struct Rows<'a>(pub(super) &'a Connection);

impl Rows<'_> {
    pub fn profile(&self) -> Stored<Profile> {
        let read = |row: &Row| {
            let day = row.get::<_, String>("day")?.parse();
            let day = day.map_err(|cause| rusqlite::types::FromSqlError::Other(Box::new(cause)))?;
            Ok(Profile {
                coins: row.get("coins")?,
                mastery: row.get("mastery")?,
                lead: row.get("lead")?,
                ally: row.get("ally")?,
                pairs: row.get("pairs")?,
                last_id: row.get("last_id")?,
                trail: row.get("trail")?,
                ..Profile::new(row.get("seed")?, day)
            })
        };
        let mut profile = self.0.query_row("SELECT * FROM player", [], read)?;
        let mut query = self.0.prepare_cached("SELECT id, count FROM counts WHERE kind = ?")?;
        for (kind, counts) in profile.counts() {
            let mut rows = query.query([kind])?;
            while let Some(row) = rows.next()? {
                counts.set(&row.get::<_, String>(0)?, row.get(1)?);
            }
        }
        Ok(profile)
    }

    pub fn set_profile(&self, mut profile: Profile) -> Stored<()> {
        let Profile { seed, coins, mastery, lead, ally, pairs, last_id, trail, day, .. } = &profile;
        self.0.execute(
            "REPLACE INTO player VALUES (1, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![seed, coins, mastery, lead, ally, pairs, last_id, trail, day.to_string()],
        )?;
        self.0.execute("DELETE FROM counts", [])?;
        let mut insert = self.0.prepare_cached("INSERT INTO counts VALUES (?, ?, ?)")?;
        for (kind, counts) in profile.counts() {
            counts.iter().try_for_each(|(id, count)| insert.execute(params![kind, id, count]).map(drop))?;
        }
        Ok(())
    }

    pub fn creature(&self, id: u32) -> Stored<Option<Creature>> {
        let json = self.0.query_row("SELECT creature FROM creatures WHERE id = ?", [id], |row| row.get(0));
        json.optional()?.map(|json: String| parse(id, &json)).transpose()
    }

    /// Oldest first.
    pub fn creatures(&self) -> Stored<Vec<(u32, Creature)>> {
        let mut query = self.0.prepare("SELECT id, creature FROM creatures ORDER BY id")?;
        let read = |row: &Row| {
            let id = row.get(0)?;
            Ok((id, parse(id, &row.get::<_, String>(1)?)?))
        };
        query.query_and_then([], read)?.collect()
    }

    pub fn count(&self) -> Stored<u32> {
        Ok(self.0.query_row("SELECT count(*) FROM creatures", [], |row| row.get(0))?)
    }

    pub fn put(&self, id: u32, creature: &Creature) -> Stored<()> {
        let json = serde_json::json!(creature).to_string();
        Ok(self.0.prepare_cached("REPLACE INTO creatures VALUES (?, ?)")?.execute(params![id, json]).map(drop)?)
    }

    pub fn remove(&self, id: u32) -> Stored<()> {
        Ok(self.0.execute("DELETE FROM creatures WHERE id = ?", [id]).map(drop)?)
    }

    pub fn remove_all(&self) -> Stored<()> {
        Ok(self.0.execute("DELETE FROM creatures", []).map(drop)?)
    }
}

fn parse(id: u32, json: &str) -> Stored<Creature> {
    serde_json::from_str(json).map_err(|cause| Failure::Damaged(format!("#{id}: {cause}")))
}
