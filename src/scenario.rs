//! Who fights, with what.

use crate::files::library;
use crate::{Error, Language, Replay, Rules};
use liza_engine::{Linking, Matchup};
use std::fmt;
use std::path::Path;

/// The sides of a fight, their units and the options, under one ruleset.
#[derive(Clone)]
pub struct Scenario(pub(crate) liza_rules::Scenario);

impl Scenario {
    /// Loads a scenario file, or a ruleset's own scenario such as `gen5/reference`.
    pub fn load(name: &str) -> Result<Self, Error> {
        library().scenario(name).map(Self).map_err(Error)
    }

    /// Its name for people.
    pub fn name(&self, language: Language) -> &str {
        self.0.name.get(language)
    }

    /// The rules that it is played under.
    pub fn rules(&self) -> Rules {
        Rules(self.0.rules.clone())
    }

    /// Changes one value, as `--set PATH=VALUE` does. On an error the scenario is as it was.
    ///
    /// A path is `unit.<id>.<stat>`, `unit.<id>.abilities.<slot>`, `unit.<id>.equip.<slot>`, `option.<name>` or
    /// `<kind>.<id>.<value>`.
    pub fn set(&mut self, path: &str, value: impl fmt::Display) -> Result<(), Error> {
        self.0.set(&format!("{path}={value}")).map_err(Error)
    }

    /// The scenario as the text of a file to be kept in `folder`, from where it finds a ruleset that is not built in.
    pub fn to_toml(&self, folder: impl AsRef<Path>) -> Result<String, Error> {
        let rules = library().rules_seen_from(&self.0.rules, folder.as_ref()).map_err(Error)?;
        Ok(self.0.to_toml(&rules))
    }

    /// Refuses a scenario that cannot be played, such as one with an illegal loadout. Playing it checks this too.
    pub fn check(&self) -> Result<(), Error> {
        self.link().map(drop)
    }

    /// Plays one fight of the simulation with this seed, counted from 0, and records its events.
    pub fn replay(&self, seed: u64, fight: u64) -> Result<Replay, Error> {
        self.record(seed, fight, false)
    }

    /// As [`Scenario::replay`], with every roll and named factor among the events.
    pub fn explain(&self, seed: u64, fight: u64) -> Result<Replay, Error> {
        self.record(seed, fight, true)
    }

    fn record(&self, seed: u64, fight: u64, explained: bool) -> Result<Replay, Error> {
        self.0
            .validate()
            .and_then(|()| liza_lab::Replay::play(&self.0, seed, fight, explained))
            .map(Replay)
            .map_err(Error)
    }

    pub(crate) fn link(&self) -> Result<Matchup, Error> {
        self.0.validate().and_then(|()| Matchup::link(&self.0, &Linking::default())).map_err(Error)
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Scenario").field(&self.0.id).finish()
    }
}
