//! What the builder asks: what a game offers, and whether a scenario is sound.

mod catalog;
mod files;
mod inspect;

pub(crate) use catalog::catalog;
pub(crate) use files::{change, list, open, read, write};
pub(crate) use inspect::{inspect, refusals};

use crate::draft::Draft;
use crate::typescript::Files;
use serde::Deserialize;

/// A question that is only a scenario.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct About {
    pub scenario: Draft,
}

pub(crate) fn types(files: &mut Files) {
    files.with::<catalog::Catalog>().with::<files::Example>().with::<files::Written>().with::<inspect::Inspection>();
}
