//! The file that `--table` names, and the `[[spreadsheet]]` entry that reads it.

use super::folder::Folder;
use super::plan::Taken;
use super::sheet::Sheet;
use super::template::{Template, quoted};
use crate::command::arguments::Given;
use crate::files::Disk;
use crate::{Error, Language};
use clap::ArgMatches;
use liza_rules::tables::{Grid, Holds, read_sheets};
use std::path::Path;

pub(super) struct Table {
    pub typed: String,
    pub grids: Vec<Grid>,
    pub decimal: Option<char>,
    bytes: Vec<u8>,
}

impl Table {
    pub fn open(typed: &str, given: &ArgMatches) -> Result<Self, Error> {
        let read = || {
            let bytes = liza_rules::read_file(&Disk, typed.as_ref())?;
            Ok((read_sheets(typed, bytes.clone(), given.words("sheet").next())?, bytes))
        };
        let (grids, bytes) = read().map_err(|cause: liza_lang::Diagnostic| Error(cause.into()))?;
        Ok(Self { typed: typed.into(), grids, decimal: given.get_one("decimal").copied(), bytes })
    }

    /// Whether its sheets say what they hold, as those of `liza export` do. A lone "Units" or "Stats" is a list of units.
    pub fn describes_itself(&self) -> bool {
        match &self.grids.iter().filter_map(|grid| Holds::of(grid, &self.typed)).collect::<Vec<_>>()[..] {
            [only] => self.grids.len() == 1 && !matches!(only.section, "preset" | "stat"),
            all => !all.is_empty(),
        }
    }

    /// Its name in the folder. It is copied there, unless it is there already.
    pub fn place(&self, folder: &mut Folder) -> Result<String, Error> {
        if let Some(way) = folder.way_to(&self.typed) {
            return Ok(way);
        }
        let name = Path::new(&self.typed).file_name().unwrap_or_default().to_string_lossy();
        folder.write(&name, &self.bytes).map(|()| name.into())
    }

    /// The text of a rules file that reads one sheet of units by this plan, or else every sheet.
    pub fn declaration(&self, name: &str, units: Option<(&Sheet, &[Taken])>, language: Language) -> String {
        let sheet = match (units, &self.grids[..]) {
            (Some((sheet, _)), _) => sheet.grid.sheet.as_deref(),
            (None, [only]) => only.sheet.as_deref(),
            (None, _) => None,
        };
        let decimal = self.decimal.map(String::from);
        let keys = [
            ("file", Some(name)),
            ("sheet", sheet),
            ("holds", units.map(|_| "presets")),
            ("decimal", decimal.as_deref()),
        ];
        let keys: Vec<_> =
            keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", quoted(value?)))).collect();
        let columns: Vec<_> = units.iter().flat_map(|(_, plan)| *plan).map(Taken::mapping).collect();
        let mut template = Template::new(language);
        template.flag("workbook", units.is_none()).flag("columns", units.is_some());
        template.value("spreadsheet", keys.join("\n")).value("columns", columns.join("\n"));
        template.fill(include_str!("template/spreadsheet.toml"))
    }
}
