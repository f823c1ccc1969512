//! The rulesets on offer. A request chooses among them, and can name no other file.

use crate::{Answer, Context, Domsters};
use liza_lang::{Diagnostic, Text, text};
use liza_rules::{Error, Library, Rules};
use serde::Serialize;
use serde::de::IgnoredAny;
use std::path::{Component, Path};
use std::sync::Arc;
use ts_rs::TS;

/// What the server has to work with. A folder is read again for each request, so edits to it show at once.
pub struct Lab {
    pub(crate) library: Library,
    pub(crate) domsters: Domsters,
    games: Vec<Game>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub(crate) struct Game {
    /// What a scenario gives as `rules`.
    pub id: String,
    name: Text,
    /// Whether it is a folder that the server was started with.
    own: bool,
    /// The built-in name, or the folder's whole path.
    #[serde(skip)]
    pub source: String,
}

impl Lab {
    pub fn new(library: Library, folders: &[&str], domsters: Domsters) -> Result<Self, Error> {
        let (built_in, mut games) = (library.built_in_names(), Vec::<Game>::new());
        let is_built_in = |name: &str| built_in.iter().any(|known| known.eq_ignore_ascii_case(name));
        for name in folders.iter().filter(|name| !is_built_in(name)).chain(&built_in).copied() {
            let (rules, own) = (library.rules(name)?, !is_built_in(name));
            let id = if own && is_built_in(&rules.id) { format!("./{}", rules.id) } else { rules.id.clone() };
            if games.iter().any(|other| other.id == id) {
                return Err(Error::new(text!(
                    "two of the folders are named `{id}`, so a link could not tell them apart",
                    "dos de las carpetas se llaman `{id}`, así que un enlace no podría distinguirlas"
                )));
            }
            let whole = std::path::absolute(name).ok().filter(|_| own);
            let source = whole.map_or(name.into(), |path| path.to_string_lossy().into());
            games.push(Game { id, name: rules.game.about.name.clone(), own, source });
        }
        Ok(Self { library, domsters, games })
    }

    /// The game that a scenario's `rules` stands for. Of a path only the last name counts, and a path without one,
    /// such as `..`, is taken for the folder `shown` or for the only folder.
    pub(crate) fn game(&self, rules: &str, shown: Option<&str>) -> Result<&Game, Diagnostic> {
        let folders: Vec<&Game> = self.games.iter().filter(|game| game.own).collect();
        let by_path = || match Path::new(rules).components().next_back()? {
            Component::Normal(name) => folders.iter().find(|game| Path::new(&game.id).file_name() == Some(name)),
            _ => folders.iter().find(|game| Some(game.id.as_str()) == shown || folders.len() == 1),
        };
        let by_id = self.games.iter().find(|game| game.id.eq_ignore_ascii_case(rules));
        by_id.or_else(|| by_path().copied()).ok_or_else(|| {
            let known = self.games.iter().map(|game| game.id.as_str()).collect::<Vec<_>>().join(", ");
            let message = text!("this lab has no game `{rules}`", "este laboratorio no tiene el juego `{rules}`");
            Diagnostic::nowhere(message).help(text!(
                "it has {known}; `liza serve --rules FOLDER` adds one",
                "tiene {known}; `liza serve --rules CARPETA` añade uno"
            ))
        })
    }

    /// A game's rules, in its default mode.
    pub(crate) fn rules(&self, game: &str) -> Result<Arc<Rules>, Error> {
        self.library.rules(&self.game(game, None)?.source)
    }
}

pub(crate) fn list(context: &Context, _: IgnoredAny) -> Answer<Vec<Game>> {
    Ok(context.lab.games.clone())
}
