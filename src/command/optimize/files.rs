//! The list that `--own` names, and the scenario that `--out` writes.

use crate::command::arguments::{Given, names_replay};
use crate::command::document::Destination;
use crate::files::Disk;
use crate::{Error, Scenario};
use clap::ArgMatches;
use liza_lang::text;
use liza_rules::{Files, MAX_FILE_BYTES};
use std::fs;
use std::path::Path;

/// A file that begins so may be replaced without `--force`.
const STAMP: &str = "# Written by `liza optimize`, which replaces this file without asking while this line is here.\n";

/// The text of a file, or else the list as it was typed.
pub(super) fn owned(typed: &str) -> Result<String, Error> {
    let path = Path::new(typed);
    let has_extension =
        path.extension().is_some_and(|it| ["txt", "csv", "tsv"].iter().any(|known| it.eq_ignore_ascii_case(known)));
    if !(has_extension || typed.contains('/') || path.is_file()) {
        return Ok(typed.into());
    }
    let limit = MAX_FILE_BYTES >> 20;
    let refusal = match Disk.read(path, MAX_FILE_BYTES + 1).map(|bytes| (bytes.len(), String::from_utf8(bytes))) {
        Err(_) if !path.exists() => text!("there is no file `{typed}`", "no existe el archivo `{typed}`"),
        Err(cause) => text!("cannot read `{typed}`: {cause}", "no se puede leer `{typed}`: {cause}"),
        Ok((size, _)) if size > MAX_FILE_BYTES => {
            text!("`{typed}` is larger than the limit of {limit} MiB", "`{typed}` supera el límite de {limit} MiB")
        }
        Ok((_, Ok(list))) if !list.contains('\0') => return Ok(list),
        Ok(_) => text!(
            "`{typed}` is not UTF-8 text: save it with that encoding",
            "`{typed}` no es texto UTF-8: guárdalo con esa codificación"
        ),
    };
    Err(Error::new(refusal))
}

pub(super) struct WinnerFile {
    typed: String,
    destination: Destination,
}

impl WinnerFile {
    /// Refuses it before the fights, if it cannot be written or would replace something of the user's.
    pub fn new(typed: &str, given: &ArgMatches) -> Result<Self, Error> {
        if names_replay(typed) {
            return Err(Error::with_help(
                text!("`{typed}` is the name of a saved replay", "`{typed}` es el nombre de una repetición guardada"),
                text!("a scenario's ends in `.toml`", "el de un escenario termina en `.toml`"),
            ));
        }
        let (file, path) = (Self { typed: typed.into(), destination: Destination::new(typed)? }, Path::new(typed));
        if given.words("html").chain(given.words("csv")).any(|report| report == typed) {
            return Err(Error::new(text!(
                "`{typed}` cannot be both a report and the scenario",
                "`{typed}` no puede ser a la vez un informe y el escenario"
            )));
        }
        if given.get_flag("force") || !path.is_file() {
            return Ok(file);
        }
        let is_it = |other: String| {
            fs::canonicalize(other).is_ok_and(|other| fs::canonicalize(path).is_ok_and(|it| it == other))
        };
        let refusal = if given.words("scenario").chain(given.words("against")).flat_map(files_meant).any(is_it) {
            text!("`{typed}` is a scenario that this search reads", "`{typed}` es un escenario que lee esta búsqueda")
        } else if Disk.read(path, STAMP.len()).is_ok_and(|start| start.is_empty() || start == STAMP.as_bytes()) {
            return Ok(file);
        } else {
            text!("`{typed}` is already there", "`{typed}` ya existe")
        };
        Err(Error::with_help(
            refusal,
            text!("give --out another name, or add --force", "indica otro nombre en --out, o añade --force"),
        ))
    }

    /// Gives the name by which to open it.
    pub fn write(self, scenario: &Scenario, assignments: &[String]) -> Result<String, Error> {
        let mut best = scenario.clone();
        for assignment in assignments {
            best.0.set(assignment).map_err(Error)?;
            // It may tell of the old loadout.
            best.0.description = None;
        }
        let toml = best.to_toml(Path::new(&self.typed).parent().unwrap_or(Path::new("")))?;
        self.destination.write(format!("{STAMP}{toml}")).map(|()| self.typed)
    }
}

/// A scenario's name is a file, or `RULES/NAME` for one in a ruleset's folder.
fn files_meant(name: &str) -> [String; 3] {
    let (rules, stem) = name.rsplit_once('/').unwrap_or((".", name));
    [name.into(), format!("{name}.toml"), format!("{rules}/scenarios/{stem}.toml")]
}
