//! Finds things in constant time, since each of ten thousand presets may name some of ten thousand abilities.

use crate::{About, Kind, fold};
use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Among {
    Kind(Kind),
    Enum(usize),
}

/// The ways of naming a thing, in the order in which [`crate::find`] tries them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum By {
    Id,
    FoldedId,
    Name,
}

/// `None` stands for a name that several things share.
type Positions = HashMap<String, Option<usize>>;

/// Each part is made when it is first asked for.
#[derive(Debug, Default)]
pub(crate) struct Index(Mutex<HashMap<(Among, By), Positions>>);

impl Index {
    /// What [`crate::find`] gives, unless that is an error.
    pub fn find<'a>(&self, among: Among, name: &str, things: impl Fn() -> Vec<(usize, &'a About)>) -> Option<usize> {
        let mut parts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = [By::Id, By::FoldedId, By::Name].into_iter().find_map(|by| {
            let positions = parts.entry((among, by)).or_insert_with(|| positions(by, things()));
            if by == By::Id { positions.get(name) } else { positions.get(&fold(name)) }.copied()
        });
        found.flatten()
    }
}

fn positions(by: By, things: Vec<(usize, &About)>) -> Positions {
    let mut positions = Positions::with_capacity(things.len());
    for (position, about) in things {
        let names = match by {
            By::Id => vec![about.id.clone()],
            By::FoldedId => vec![fold(&about.id)],
            By::Name => vec![fold(&about.name.en), fold(&about.name.es)],
        };
        for name in names {
            positions.entry(name).or_insert(Some(position)).take_if(|earlier| *earlier != position);
        }
    }
    positions
}
