//! The shape of CommunityDragon's file. Almost anything in it can be null.

use crate::MAX_FILE_BYTES;
use liza_lang::{Diagnostic, Text, text};
use liza_rules::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::error::Category;
use std::collections::BTreeMap;

/// Anything larger is a placeholder, and could overflow a formula.
const LARGEST_NUMBER: f64 = 1e9;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct File {
    pub items: Vec<Item>,
    #[serde(default, deserialize_with = "or_empty")]
    sets: BTreeMap<String, Set>,
    #[serde(default, deserialize_with = "or_empty")]
    set_data: Vec<Set>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Set {
    pub number: Figure,
    mutator: Option<String>,
    #[serde(deserialize_with = "or_empty")]
    champions: Vec<Champion>,
    #[serde(deserialize_with = "or_empty")]
    pub traits: Vec<Trait>,
    /// In newer files, the API names of the set's items.
    #[serde(deserialize_with = "or_empty")]
    pub items: Vec<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Champion {
    pub api_name: Option<String>,
    pub name: Option<String>,
    pub role: Option<String>,
    pub cost: Figure,
    #[serde(deserialize_with = "or_empty")]
    pub traits: Vec<Option<String>>,
    #[serde(deserialize_with = "or_empty")]
    pub ability: Ability,
    #[serde(deserialize_with = "or_empty")]
    stats: Figures,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Ability {
    pub name: Option<String>,
    pub desc: Option<String>,
    #[serde(deserialize_with = "or_empty")]
    pub variables: Vec<Variable>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Variable {
    pub name: Option<String>,
    /// The star levels are at 1 to 3.
    #[serde(deserialize_with = "or_empty")]
    pub value: Vec<Figure>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Trait {
    pub api_name: Option<String>,
    pub name: Option<String>,
    pub desc: Option<String>,
    #[serde(deserialize_with = "or_empty")]
    pub effects: Vec<Tier>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Tier {
    pub min_units: Figure,
    pub max_units: Figure,
    #[serde(deserialize_with = "or_empty")]
    pub variables: Figures,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Item {
    pub api_name: Option<String>,
    pub id: Figure,
    pub name: Option<String>,
    pub desc: Option<String>,
    pub unique: Option<bool>,
    #[serde(deserialize_with = "or_empty")]
    pub effects: Figures,
    /// The components by id, in older files.
    #[serde(deserialize_with = "or_empty")]
    pub from: Vec<Figure>,
    /// The components by API name, in newer ones.
    #[serde(deserialize_with = "or_empty")]
    pub composition: Vec<Option<String>>,
    /// An emblem cannot go to a champion who has its trait.
    #[serde(deserialize_with = "or_empty")]
    pub incompatible_traits: Vec<Option<String>>,
}

pub type Figures = BTreeMap<String, Figure>;

/// A number, where the file has one: it also writes null and `"null"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "Value")]
pub struct Figure(pub Option<f64>);

impl From<Value> for Figure {
    fn from(value: Value) -> Self {
        let number = value.as_f64().or_else(|| value.as_str()?.parse().ok());
        Self(number.filter(|number| number.abs() <= LARGEST_NUMBER).map(tidy))
    }
}

/// Drops the noise of single precision: 1.399999976 is 1.4.
pub fn tidy(number: f64) -> f64 {
    format!("{number:.6e}").parse().unwrap_or(number)
}

fn or_empty<'de, D: Deserializer<'de>, T: Default + Deserialize<'de>>(from: D) -> Result<T, D::Error> {
    Option::deserialize(from).map(Option::unwrap_or_default)
}

impl Champion {
    pub fn stat(&self, name: &str) -> Option<f64> {
        self.stats.get(name)?.0
    }
}

impl Set {
    /// Monsters, summons and props have no traits, or no stats.
    pub fn playable(&self) -> impl Iterator<Item = &Champion> {
        self.champions.iter().filter(|it| !it.traits.is_empty() && it.stat("hp").and(it.stat("damage")).is_some())
    }

    /// What `--game-set` calls it.
    pub fn key(&self) -> String {
        let printable = |mutator: &String| mutator.replace(char::is_control, " ");
        self.mutator.as_ref().map(printable).or(self.number.0.map(|number| number.to_string())).unwrap_or_default()
    }
}

impl File {
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(Error::new(text!(
                "`{file}` is larger than the limit of {limit} MiB",
                "`{file}` supera el límite de {limit} MiB"
            )));
        }
        let (json, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
        if json.trim().is_empty() {
            return Err(wrong_file(text!("`{file}` is empty", "`{file}` está vacío")));
        }
        let mut data: Self = serde_json::from_str(&json).map_err(|cause| unreadable(file, cause))?;
        if is_garbled {
            return Err(wrong_file(text!("`{file}` is not UTF-8 text", "`{file}` no es texto UTF-8")));
        }
        // `sets` repeats one version of each set in `setData`, and older files have nothing else.
        for (number, set) in std::mem::take(&mut data.sets) {
            let number = Figure::from(Value::String(number));
            if data.set_data.iter().all(|known| known.number != number) {
                data.set_data.push(Set { number, ..set });
            }
        }
        data.set_data.retain(|set| set.playable().next().is_some());
        if data.set_data.is_empty() {
            return Err(wrong_file(text!(
                "`{file}` has no TFT set with playable champions",
                "`{file}` no tiene ningún set de TFT con campeones jugables"
            )));
        }
        Ok(data)
    }

    /// The set with this mutator or number, or the only one.
    pub fn choose(&self, file: &str, wanted: Option<&str>) -> Result<&Set, Error> {
        let all = || self.set_data.iter();
        let found: Vec<&Set> = match wanted.map(str::trim) {
            None => all().collect(),
            Some(name) => {
                match all().find(|set| set.mutator.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(name))) {
                    Some(set) => vec![set],
                    None => all().filter(|set| set.number.0.is_some_and(|it| name.parse() == Ok(it))).collect(),
                }
            }
        };
        let (message, choices) = match (&found[..], wanted) {
            ([set], _) => return Ok(set),
            ([], Some(name)) => (
                text!(
                    "`{file}` has no set `{name}` with playable champions",
                    "`{file}` no tiene ningún set `{name}` con campeones jugables"
                ),
                all().collect(),
            ),
            (_, Some(name)) => {
                (text!("`{name}` could be several sets", "`{name}` puede ser cualquiera de varios sets"), found)
            }
            (_, None) => (text!("`{file}` holds several sets", "`{file}` contiene varios sets"), found),
        };
        let mut keys: Vec<String> = choices.into_iter().map(Set::key).collect();
        keys.sort();
        let keys = keys.join(", ");
        let help = text!("choose one with --game-set: {keys}", "elige uno con --game-set: {keys}");
        Err(Diagnostic::nowhere(message).help(help).into())
    }
}

fn unreadable(file: &str, cause: serde_json::Error) -> Error {
    let (line, column) = (cause.line(), cause.column());
    wrong_file(match cause.classify() {
        Category::Eof => text!(
            "`{file}` is truncated: its JSON breaks off at line {line}, column {column}",
            "`{file}` está truncado: su JSON se corta en la línea {line}, columna {column}"
        ),
        Category::Data => text!(
            "`{file}` is JSON, but not TFT data with `items` and `sets` (line {line}, column {column})",
            "`{file}` es JSON, pero no son datos de TFT con `items` y `sets` (línea {line}, columna {column})"
        ),
        Category::Syntax | Category::Io => text!(
            "`{file}` is not valid JSON (line {line}, column {column})",
            "`{file}` no es JSON válido (línea {line}, columna {column})"
        ),
    })
}

fn wrong_file(message: Text) -> Error {
    let address = "https://raw.communitydragon.org/latest/cdragon/tft/en_us.json";
    Diagnostic::nowhere(message).help(text!("download {address}", "descarga {address}")).into()
}
