//! Turns CommunityDragon's TFT data into a ruleset that extends `tft`: bytes in, files out.
//!
//! The data has numbers but no logic, so `read` works effects out from the English descriptions and `write` spells
//! them as rules. Internal to Liza: use the `liza` crate, whose API is kept stable.

/// A regular expression, compiled on first use.
macro_rules! pattern {
    ($($part:expr),+ $(,)?) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new(&[$($part),+].concat()).expect("a valid pattern"));
        &*PATTERN
    }};
}

mod data;
mod effect;
mod read;
mod recipes;
mod write;

use liza_rules::{Error, Rules};
use serde::Serialize;

pub const MAX_FILE_BYTES: usize = 128 << 20;

#[derive(Clone, Debug)]
pub struct Import {
    /// Each file's path within the ruleset, and its text.
    pub files: Vec<(&'static str, String)>,
    pub summary: Summary,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Summary {
    /// As `--game-set` takes it.
    pub game_set: String,
    pub champions: usize,
    pub abilities: Marks,
    pub crafted_items: Marks,
    pub components: Marks,
    pub traits: Marks,
}

/// The ids of one kind of thing, by how much of each is simulated.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Marks {
    pub modelled: Vec<String>,
    pub approximated: Vec<String>,
    pub unmodelled: Vec<String>,
}

/// `name` is what errors call the file. `base` is the built-in `tft`, whose own units, items and traits the result takes away.
pub fn import(name: &str, bytes: &[u8], game_set: Option<&str>, base: &Rules) -> Result<Import, Error> {
    let file = data::File::parse(name, bytes)?;
    let set = file.choose(name, game_set)?;
    Ok(write::ruleset(set, &recipes::Catalogue::of(set, &file.items), base))
}
