//! What a sheet holds, as `holds`, a title in brackets or its own name says it.

use super::grid::Grid;
use crate::fold;
use liza_lang::is_name;
use std::fmt;
use std::path::Path;

/// The sections whose things are rows. Each has the name that is written for it, and others that are read too.
pub(super) const SECTIONS: [(&str, &str, &[&str]); 8] = [
    ("preset", "presets", &["units", "plantillas", "unidades"]),
    ("ability", "abilities", &["habilidades"]),
    ("equipment", "equipment", &["items", "equipo", "equipamiento", "objetos"]),
    ("status", "statuses", &["estados"]),
    ("rule", "rules", &["reglas"]),
    ("option", "options", &["opciones"]),
    ("pool", "pools", &["reservas"]),
    ("stat", "stats", &["atributos"]),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Holds {
    pub mode: Option<String>,
    pub section: &'static str,
    /// The look-up's id, if the section is `table`.
    pub table: Option<String>,
}

impl Holds {
    /// As in `presets`, `table.ranks` or `mode.team.abilities`.
    pub(super) fn parse(words: &str) -> Option<Self> {
        let parts: Vec<&str> = words.split('.').map(str::trim).collect();
        let is = |word: &str, known: [&str; 2]| known.contains(&&*fold(word));
        let (mode, rest) = match &parts[..] {
            [word, mode, rest @ ..] if is(word, ["mode", "modo"]) && is_name(mode) => (Some(mode.to_string()), rest),
            all => (None, all),
        };
        match rest {
            [word, id] if is(word, ["table", "tabla"]) && is_name(id) => {
                Some(Self { mode, section: "table", table: Some(id.to_string()) })
            }
            [word] => {
                let word = fold(word);
                let fits = |(one, many, more): &(&str, &str, &[&str])| {
                    [*one, *many].iter().chain(*more).any(|name| *name == word)
                };
                SECTIONS.into_iter().find(fits).map(|(section, ..)| Self { mode, section, table: None })
            }
            _ => None,
        }
    }

    /// What the sheet says of itself. A title serves where the name is too short, or is wanted for something else.
    pub fn of(grid: &Grid, path: &str) -> Option<Self> {
        let first = grid.rows.first().map(|row| &row.cells[0].text);
        let title = first.and_then(|title| Self::parse(title.strip_prefix('[')?.strip_suffix(']')?));
        title.or_else(|| Self::parse(grid.sheet.as_deref().or(Path::new(path).file_stem()?.to_str())?))
    }

    pub(super) fn choices() -> String {
        SECTIONS.iter().map(|(_, name, _)| *name).chain(["table.<id>"]).collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Holds {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.mode.iter().try_for_each(|mode| write!(formatter, "mode.{mode}."))?;
        match (&self.table, SECTIONS.iter().find(|(section, ..)| *section == self.section)) {
            (None, Some((_, name, _))) => formatter.write_str(name),
            (table, _) => write!(formatter, "table.{}", table.as_deref().unwrap_or_default()),
        }
    }
}
