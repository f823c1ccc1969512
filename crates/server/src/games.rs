//! The rulesets on offer. A request chooses among them, and can name no other file.

use crate::problem::Problem;
use crate::{Answer, Context, Domsters};
use liza_lang::{Diagnostic, Text, text};
use liza_rules::{Error, Library, Rules};
use serde::Serialize;
use serde::de::IgnoredAny;
use std::path::{Component, Path};
use std::sync::{Arc, Mutex, PoisonError};
use ts_rs::TS;

/// What the server has to work with.
pub struct Lab {
    pub(crate) library: Library,
    pub(crate) domsters: Domsters,
    games: Vec<Game>,
    reloading: Mutex<(Saves, Reload)>,
}

/// Takes up a save of the folders, if there has been one, and says how it went.
type Reload = Box<dyn FnMut() -> Option<Result<(), Error>> + Send>;

/// What has become of the folders since the lab was started.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub(crate) struct Saves {
    /// How many saves have loaded.
    revision: u64,
    /// The mistake in the latest save. While there is one, the lab keeps the rules from before it.
    problem: Option<Problem>,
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
        Ok(Self { library, domsters, games, reloading: Mutex::new((Saves::default(), Box::new(|| None))) })
    }

    /// `reload` is called before a folder is used, so an answer is never from before the latest good save.
    pub fn reloading(
        self,
        first: Result<(), Error>,
        reload: impl FnMut() -> Option<Result<(), Error>> + Send + 'static,
    ) -> Self {
        let saves = Saves { revision: 0, problem: first.err().map(Problem::from) };
        Self { reloading: Mutex::new((saves, Box::new(reload))), ..self }
    }

    fn saves(&self) -> Saves {
        let (saves, reload) = &mut *self.reloading.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(loaded) = reload() {
            saves.revision += u64::from(loaded.is_ok());
            saves.problem = loaded.err().map(Problem::from);
        }
        saves.clone()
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
        let game = by_id.or_else(|| by_path().copied());
        if game.is_some_and(|game| game.own) {
            self.saves();
        }
        game.ok_or_else(|| {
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
    let renamed = |game: &Game| {
        let rules = game.own.then(|| context.lab.rules(&game.id).ok()).flatten();
        Game { name: rules.map_or(game.name.clone(), |rules| rules.game.about.name.clone()), ..game.clone() }
    };
    Ok(context.lab.games.iter().map(renamed).collect())
}

pub(crate) fn saves(context: &Context, _: IgnoredAny) -> Answer<Saves> {
    Ok(context.lab.saves())
}
