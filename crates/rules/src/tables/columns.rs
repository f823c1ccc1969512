//! Which key of a thing each header stands for.

use super::known::{Aliases, Known, identifier};
use crate::load::{ABILITY_KEYS, STATUS_KEYS};
use crate::{Loaded, Sheet, fold};
use liza_lang::{Diagnostic, is_name, text};

const ABOUT_KEYS: [&str; 5] = ["id", "name", "description", "assumed", "unmodelled"];
const SETTING_KEYS: [&str; 11] =
    ["default", "min", "max", "whole", "percent", "type", "formula", "finish", "hidden", "vital", "start"];

/// Keys that hold only other keys, so that alone they head no column.
const GROUPS: [&str; 10] =
    ["stats", "values", "variables", "cost", "preview", "add", "percent", "multiply", "before", "on"];

/// Other headers for keys. A stat or a value of the same name comes first.
const SYNONYMS: [(&str, &str); 11] = [
    ("nombre", "name"),
    ("descripcion", "description"),
    ("habilidades", "abilities"),
    ("equipment", "equip"),
    ("equipamiento", "equip"),
    ("etiquetas", "tags"),
    ("tactica", "policy"),
    ("recarga", "cooldown"),
    ("enfriamiento", "cooldown"),
    ("duracion", "duration"),
    ("usos", "uses"),
];

const MAX_PARTS: usize = 8;

/// How a column's cells are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reading {
    Text,
    Number,
    /// A number, a truth, a list, or the name of something.
    Value,
    /// A number, a truth, a list, or else its text.
    Script,
    /// Names between commas.
    Names,
}

pub(super) struct Headers<'a> {
    known: &'a Known<'a>,
    section: &'a str,
    keys: Vec<&'static str>,
    stats: Aliases<'a>,
    values: Aliases<'a>,
}

impl<'a> Headers<'a> {
    pub fn new(known: &'a Known<'a>, section: &'a str) -> Self {
        let inheriting = |own: &[&'static str]| [own, &["like", "template"]].concat();
        let own = match section {
            "preset" => inheriting(&Sheet::KEYS),
            "ability" => inheriting(&ABILITY_KEYS),
            "status" | "equipment" => inheriting(&STATUS_KEYS),
            "rule" => vec!["values"],
            _ => SETTING_KEYS.to_vec(),
        };
        let keys = [&ABOUT_KEYS, &own[..]].concat();
        Self { known, section, keys, stats: known.ids(&["pool", "stat"]), values: known.values(section) }
    }

    /// The keys that lead from a thing to what stands under this header.
    pub fn path(&self, header: &str) -> Loaded<Vec<String>> {
        let bare = without_unit(header);
        let new_value = || {
            let id =
                if is_name(bare) && !bare.starts_with(char::is_uppercase) { bare.into() } else { identifier(bare) };
            (self.keys.contains(&"values") && !id.is_empty()).then(|| vec!["values".into(), id])
        };
        self.known_path(header).or_else(new_value).ok_or_else(|| self.unknown(header))
    }

    /// The same, unless the header would make a new value.
    pub fn known_path(&self, header: &str) -> Option<Vec<String>> {
        self.dotted(header).or_else(|| self.plain(header)).or_else(|| self.plain(without_unit(header)))
    }

    pub fn is_share(&self, path: &[String]) -> bool {
        matches!(path, [group, id] if matches!(group.as_str(), "stats" | "values") && self.known.is_share(id))
    }

    /// The shortest header that leads to this path.
    pub fn header(&self, path: &[String]) -> String {
        let short = path.last().filter(|last| self.path(last).is_ok_and(|found| found == path));
        short.cloned().unwrap_or_else(|| path.join("."))
    }

    pub fn reading(&self, path: &[String]) -> Reading {
        match (path[0].as_str(), &path[1..]) {
            ("id" | "name" | "description" | "unmodelled", _) => Reading::Text,
            ("abilities" | "equip" | "tags" | "like" | "assumed", []) => Reading::Names,
            ("stats", [stat]) if self.stats.find(stat).is_some_and(|id| self.known.is_number_stat(id)) => {
                Reading::Number
            }
            ("stats" | "values" | "default", _) => Reading::Value,
            _ => Reading::Script,
        }
    }

    /// As in `cost.mana` or `name.es`.
    fn dotted(&self, header: &str) -> Option<Vec<String>> {
        let mut parts: Vec<String> = header.split('.').take(MAX_PARTS + 1).map(|part| part.trim().into()).collect();
        if !(2..=MAX_PARTS).contains(&parts.len()) || parts.iter().any(String::is_empty) {
            return None;
        }
        parts[0] = self.key(&parts[0]).or_else(|| self.synonym(&parts[0]))?.into();
        match parts[0].as_str() {
            "id" => return None,
            // The loader finds these by name itself, and a preset may have spelt one so.
            "stats" => {}
            "values" => parts[1] = self.values.find(&parts[1]).map_or(parts[1].clone(), String::from),
            "cost" | "add" | "percent" | "multiply" => {
                parts[1] = self.stat(&parts[1]).map_or(parts[1].clone(), String::from);
            }
            "name" | "description" | "unmodelled" => parts[1].make_ascii_lowercase(),
            _ => {}
        }
        Some(parts)
    }

    fn plain(&self, header: &str) -> Option<Vec<String>> {
        let is_group = |key: &&str| GROUPS.contains(key) && !self.keys.contains(&"default");
        let key = self.key(header).filter(|key| !is_group(key)).map(|key| vec![key]);
        let own = || match self.section {
            "preset" => self.stat(header).map(|stat| vec!["stats", stat]),
            _ => self.values.find(header).map(|value| vec!["values", value]),
        };
        let path = key.or_else(own).or_else(|| Some(vec![self.synonym(header)?]))?;
        Some(path.into_iter().map(String::from).collect())
    }

    fn key(&self, label: &str) -> Option<&'static str> {
        let label = fold(label);
        self.keys.iter().copied().find(|key| *key == label)
    }

    fn synonym(&self, label: &str) -> Option<&'static str> {
        let label = fold(label);
        SYNONYMS.iter().find(|(synonym, _)| *synonym == label).and_then(|(_, key)| self.key(key))
    }

    fn stat(&self, label: &str) -> Option<&str> {
        let pool = || self.stats.find(fold(label).strip_prefix("max_")?);
        self.stats.find(label).or_else(|| pool().filter(|id| self.known.get(&["pool", id]).is_some()))
    }

    fn unknown(&self, header: &str) -> Diagnostic {
        let is_preset = self.section == "preset";
        let message = if is_preset {
            text!(
                "the column `{header}` is neither a stat nor a key of a preset",
                "la columna `{header}` no es un atributo ni una clave de plantilla"
            )
        } else {
            text!("unknown column `{header}`", "no existe la columna `{header}`")
        };
        let known = self.stats.ids().filter(|_| is_preset).chain(self.keys.iter().copied());
        let nearest = liza_lang::nearest(header, known).map_or_else(Default::default, |nearest| {
            text!("did you mean `{nearest}`? ", "¿quisiste decir `{nearest}`? ")
        });
        let id = identifier(without_unit(header));
        let declare = match is_preset && !id.is_empty() {
            true => text!(
                "For a new stat, write `{id} = 0` under `[stat]`. ",
                "Para crear un atributo, escribe `{id} = 0` en `[stat]`. "
            ),
            false => Default::default(),
        };
        Diagnostic::nowhere(message).help(text!(
            "{nearest}{declare}To leave the column out, begin its header with `#`",
            "{nearest}{declare}Para omitir la columna, empieza su encabezado por `#`",
            nearest = nearest,
            declare = declare
        ))
    }
}

/// "Speed" for "Speed (m/s)", and "Crit" for "Crit %".
pub fn without_unit(header: &str) -> &str {
    let bare = header.split(['(', '[']).next().unwrap_or_default();
    Some(bare.trim_matches(|it: char| it.is_whitespace() || "%:*".contains(it)))
        .filter(|it| !it.is_empty())
        .unwrap_or(header)
}

/// What two spellings of one header share. "Crit" and "Crit %" are different columns.
pub fn header_key(header: &str) -> String {
    fold(header) + if header.contains('%') { "%" } else { "" }
}
