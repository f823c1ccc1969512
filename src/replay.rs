//! One recorded fight.

use crate::Error;
use crate::files::{Disk, json};
use liza_lab::replay::MAX_BYTES;
use liza_lang::text;
use liza_rules::Files;
use std::io::ErrorKind;
use std::path::Path;

/// One fight, event by event. It needs no rules to be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay(pub(crate) liza_lab::Replay);

impl Replay {
    /// Reads a saved replay, and refuses one that is damaged or from a newer Liza.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (bytes, name) = read(path.as_ref())?;
        liza_lab::Replay::read(&bytes, &name).map(Self).map_err(Error)
    }

    /// Reads what [`Replay::to_json`] gave, as [`Replay::open`] reads a file.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        liza_lab::Replay::read(json.as_bytes(), "JSON").map(Self).map_err(Error)
    }

    /// Writes [`Replay::to_json`] to a file, replacing what is there.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let (name, json) = (path.as_ref().display(), self.to_json() + "\n");
        if json.len() > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            return Err(Error::new(text!(
                "this replay is larger than the limit of {limit} MiB",
                "esta repetición supera el límite de {limit} MiB"
            )));
        }
        std::fs::write(&path, json).map_err(|cause| {
            Error::new(text!("cannot write `{name}`: {cause}", "no se puede escribir `{name}`: {cause}"))
        })
    }

    /// The winning side's name; `None` after a draw or a fault.
    pub fn winner(&self) -> Option<&str> {
        self.0.winner.as_deref()
    }

    /// Whether the rules could not finish the fight.
    pub fn is_fault(&self) -> bool {
        self.0.fault.is_some()
    }

    /// Its length, in what the ruleset calls a round.
    pub fn rounds(&self) -> u32 {
        self.0.rounds
    }

    /// The whole replay, as `liza replay --json` prints it.
    pub fn to_json(&self) -> String {
        json(&self.0)
    }
}

/// The bytes, and what messages call the file.
pub(crate) fn read(path: &Path) -> Result<(Vec<u8>, String), Error> {
    let name = path.display().to_string();
    let bytes = Disk.read(path, MAX_BYTES + 1).map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => Error::new(text!("there is no file `{name}`", "no existe el archivo `{name}`")),
        _ => Error::new(text!("cannot read `{name}`: {cause}", "no se puede leer `{name}`: {cause}")),
    })?;
    Ok((bytes, name))
}
