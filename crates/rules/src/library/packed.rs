//! Rules and scenarios as plain data, which the same build of Liza unpacks on a machine that has none of their files.

use super::{Library, Location, parse};
use crate::{Error, Files, Holder, Rules, Scenario, Side, Sources, Unit, Value, scenario};
use liza_lang::{FileId, Text, text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// All that it takes to load the same rules again, down to the place of each script.
#[derive(Debug, Serialize, Deserialize)]
pub struct PackedRules {
    built_in: bool,
    folder: String,
    mode: Option<String>,
    /// The path, short name and text of the scenario that they were loaded for, which may add cards of its own.
    scenario: Option<[String; 3]>,
    files: Copies,
}

/// A [`Scenario`] without its rules.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PackedScenario {
    id: String,
    name: Text,
    description: Option<Text>,
    options: Vec<f64>,
    sides: Vec<Side>,
    summons: Vec<(usize, Unit)>,
    starts_anywhere: bool,
    tweaks: BTreeMap<(Holder, usize), Value>,
}

impl Library {
    /// Reads the files of `rules` again, and refuses them if they are no longer the same.
    pub fn pack(&self, rules: &Rules) -> Result<PackedRules, Error> {
        let mut packed = PackedRules {
            built_in: rules.location.built_in,
            folder: portable(&rules.location.path),
            mode: rules.mode_id().map(String::from),
            scenario: rules.is_for_scenario.then(|| rules.sources.parts(FileId(0)).map(String::from)),
            files: Copies::default(),
        };
        let copier = Arc::new(Copier { original: self.outside.clone(), copies: Mutex::default() });
        if self.over(copier.clone()).load_again(&rules.location, &packed)?.sources != rules.sources {
            let id = &rules.id;
            return Err(Error::new(text!(
                "the files of `{id}` changed while they were being read",
                "los archivos de `{id}` cambiaron mientras se leían"
            )));
        }
        packed.files = std::mem::take(&mut copier.copies());
        Ok(packed)
    }

    /// Reads no file of this library's but the built-in ones.
    pub fn unpack(&self, packed: &PackedRules) -> Result<Arc<Rules>, Error> {
        let location = Location { built_in: packed.built_in, path: PathBuf::from(&packed.folder) };
        self.over(Arc::new(packed.files.clone())).load_again(&location, packed)
    }

    fn over(&self, outside: Arc<dyn Files>) -> Self {
        Self { built_in: self.built_in.clone(), outside }
    }

    fn load_again(&self, location: &Location, packed: &PackedRules) -> Result<Arc<Rules>, Error> {
        let mut sources = Sources::default();
        let root = packed.scenario.clone().map(|[path, short, text]| parse(path, &short, text.into(), &mut sources));
        let own_cards = root.transpose().map_err(|error| sources.error(error))?.as_ref().and_then(scenario::own_cards);
        self.load(location, packed.mode.as_deref().map(|mode| (mode, None)), own_cards, sources, None)
    }
}

impl PackedScenario {
    pub fn new(scenario: &Scenario) -> Self {
        let Scenario { id, name, description, rules: _, options, sides, summons, starts_anywhere, tweaks } =
            scenario.clone();
        Self { id, name, description, options, sides, summons, starts_anywhere, tweaks }
    }

    pub fn unpack(self, rules: Arc<Rules>) -> Scenario {
        let Self { id, name, description, options, sides, summons, starts_anywhere, tweaks } = self;
        Scenario { id, name, description, rules, options, sides, summons, starts_anywhere, tweaks }
    }
}

/// What some files answered, by the path that was asked for.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Copies {
    contents: BTreeMap<String, Vec<u8>>,
    listings: BTreeMap<String, Vec<String>>,
    identities: BTreeMap<String, String>,
}

struct Copier {
    original: Arc<dyn Files>,
    copies: Mutex<Copies>,
}

fn portable(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

fn copy_of<T: Clone>(copies: &BTreeMap<String, T>, path: &Path) -> io::Result<T> {
    copies.get(&portable(path)).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
}

impl Files for Copies {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let mut bytes = copy_of(&self.contents, path)?;
        bytes.truncate(limit);
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        copy_of(&self.listings, folder)
    }

    fn identity(&self, path: &Path) -> io::Result<PathBuf> {
        copy_of(&self.identities, path).map(PathBuf::from)
    }
}

impl Copier {
    fn copies(&self) -> MutexGuard<'_, Copies> {
        self.copies.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for Copier {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        self.original
            .read(path, limit)
            .inspect(|bytes| _ = self.copies().contents.insert(portable(path), bytes.clone()))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        self.original.list(folder).inspect(|names| _ = self.copies().listings.insert(portable(folder), names.clone()))
    }

    fn identity(&self, path: &Path) -> io::Result<PathBuf> {
        self.original.identity(path).inspect(|real| _ = self.copies().identities.insert(portable(path), portable(real)))
    }
}
