//! A scenario as the app holds it: the scenario file's own keys, as JSON. It is loaded by way of TOML, so the page and
//! the command have one reader.

use crate::problem::Problem;
use crate::{Answer, Context};
use liza_lang::{Names, Text, Type, text};
use liza_rules::{Error, Rules, Scenario, fold};
use serde::{Deserialize, Serialize};
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use ts_rs::TS;

/// Stands for the draft in an error's place. No ruleset's file can have this name.
const FILE: &str = "<scenario>";

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub(crate) struct Draft {
    pub rules: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<String>,
    /// Without one, it is named after who fights.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Words>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<Words>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<Names<Given>>,
    /// By path, as in `ability.ember.power`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub set: Option<Names<Given>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ability: Option<OwnCards>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub equipment: Option<OwnCards>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<OwnCards>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preset: Option<OwnCards>,
    pub side: Vec<DraftSide>,
}

/// By id, in the rules format.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub(crate) struct OwnCards(#[ts(type = "Record<string, unknown>")] Names<toml::Value>);

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub(crate) struct DraftSide {
    pub name: String,
    pub unit: Vec<DraftUnit>,
}

/// What is left out comes from the preset.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub(crate) struct DraftUnit {
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Words>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preset: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bench: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wave: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Names<Given>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub abilities: Option<Vec<DraftSlot>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub equip: Option<Vec<DraftSlot>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tags: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub policy: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub(crate) enum DraftSlot {
    Id(String),
    /// `id`, and the slot's own values.
    Valued(#[ts(type = "{ id: string; [value: string]: Given }")] Names<Given>),
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub(crate) enum Words {
    Same(String),
    Each(Text),
}

/// A value as a scenario gives it.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub(crate) enum Given {
    Bool(bool),
    Number(f64),
    Id(String),
    List(Vec<f64>),
}

impl Given {
    pub fn new(ty: Type, value: f64, rules: &Rules) -> Self {
        match ty {
            Type::Bool => Self::Bool(value != 0.0),
            Type::Number => Self::Number(value),
            _ => Self::Id(rules.spell(ty, value)),
        }
    }
}

impl Draft {
    /// With ids for names, and what `[set]` said of units and options moved to them.
    pub fn of(scenario: &Scenario, game: &str) -> Answer<Self> {
        let mut table: toml::Table = scenario.to_toml(game).parse().map_err(unfit)?;
        table.remove("format");
        table.try_into().map_err(unfit)
    }

    /// It may still be illegal, which linking it tells.
    pub fn load(&self, context: &Context) -> Answer<Scenario> {
        let allow = |rules: &str| context.lab.game(rules, None).map(|game| game.source.clone());
        let loaded = context.lab.library.scenario_from(FILE, self.toml()?.into(), allow);
        let mut scenario = loaded.map_err(|error| self.locate(error))?;
        if self.name.is_none() {
            scenario.name = scenario.rules.game.about.name.clone();
            scenario.retitle();
        }
        // The stem of the file that it downloads as, so that the command's report on that file is the same.
        let stem: String = fold(&scenario.name.en).chars().take(60).collect();
        scenario.id = if stem.is_empty() { "scenario".into() } else { stem };
        Ok(scenario)
    }

    /// An error that points into this draft does so by keys, since nobody has seen its lines.
    pub fn locate(&self, error: Error) -> Problem {
        let Some(place) = error.place().filter(|place| place.path == FILE).cloned() else { return error.into() };
        let toml = self.toml().unwrap_or_default();
        let line: usize = toml.split_inclusive('\n').take(place.line - 1).map(str::len).sum();
        let column: usize = place.line_text.chars().take(place.column - 1).map(char::len_utf8).sum();
        let root = DeTable::parse(&toml).ok().map(|root| Spanned::new(0..0, DeValue::Table(root.into_inner())));
        Problem { place: None, path: root.and_then(|root| path_to(line + column, &root)), ..error.into() }
    }

    pub fn toml(&self) -> Answer<String> {
        toml::to_string(self).map_err(unfit)
    }
}

/// The keys down to the innermost key or value that stands at this byte.
fn path_to(byte: usize, node: &Spanned<DeValue>) -> Option<Vec<String>> {
    let under = |key: String, inner, is_at_key: bool| {
        let rest = path_to(byte, inner).or(is_at_key.then(Vec::new))?;
        Some([vec![key], rest].concat())
    };
    let deeper = match node.get_ref() {
        DeValue::Array(items) => items.iter().enumerate().find_map(|(index, it)| under(index.to_string(), it, false)),
        DeValue::Table(table) => {
            table.iter().find_map(|(key, it)| under(key.get_ref().to_string(), it, key.span().contains(&byte)))
        }
        _ => None,
    };
    deeper.or(node.span().contains(&byte).then(Vec::new))
}

fn unfit(cause: impl std::fmt::Display) -> Problem {
    text!("this is not a scenario: {cause}", "esto no es un escenario: {cause}").into()
}
