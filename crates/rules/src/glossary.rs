//! `[word]`: what players call the ids that have no `name` of their own.

use crate::patch::entries;
use crate::tree::{Node, Value};
use crate::{Loaded, Rules};
use liza_lang::{Diagnostic, Names, Text, text};
use std::collections::BTreeSet;

/// Each takes the roll's name first.
const ROLLS: [&str; 5] = ["chance", "roll", "dice", "uniform", "one_of"];

#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    pub name: Text,
    pub description: Option<Text>,
    /// Its numbers are shares, shown as percentages.
    pub percent: bool,
}

impl Rules {
    /// The glossary's word for an id, or else that of the stat with the same id.
    pub fn word(&self, id: &str) -> Option<Word> {
        self.glossary.get(id).cloned().or_else(|| {
            let stat = self.stats.iter().find(|stat| stat.about().id == id)?;
            let word = Word { name: stat.about().name.clone(), description: None, percent: stat.setting.percent };
            Some(word).filter(|word| word.percent || word.name != Text::same(id))
        })
    }

    /// A tag that the glossary leaves out borrows the name of the status with its id, as a trait does.
    pub fn tag_name(&self, tag: usize) -> Text {
        let id = &self.words.tags[tag];
        let status = || Some(&self.statuses[self.words.statuses.get_index_of(id)?].card.about.name);
        let name = self.glossary.get(id).map(|word| &word.name).or_else(status);
        name.cloned().unwrap_or_else(|| Text::same(id.replace('_', " ")))
    }
}

pub(crate) fn read(root: &Node) -> Loaded<Names<Word>> {
    let word = |(id, node): (&str, &Node)| {
        node.allow(&["name", "description", "percent"])?;
        let description = node.given("description").map(Node::text).transpose()?;
        Ok((id.to_string(), Word { name: node.need("name")?.text()?, description, percent: node.flag("percent")? }))
    };
    root.entries("word")?.filter(|(_, node)| !node.is_false()).map(word).collect()
}

/// Turns each word that is only a text into `{ name }`, so that either form can be laid over the other.
pub(crate) fn spell_out(layer: &mut Node) {
    for (section, things) in entries_mut(layer) {
        for (_, node) in entries_mut(things) {
            if section == "mode" {
                spell_out(node);
            } else if section == "word" && !node.is_false() && entries(node).all(|(key, _)| matches!(key, "en" | "es"))
            {
                node.value = Value::Table([("name".to_string(), node.clone())].into_iter().collect());
            }
        }
    }
}

fn entries_mut(node: &mut Node) -> impl Iterator<Item = (&String, &mut Node)> {
    match &mut node.value {
        Value::Table(table) => Some(table.iter_mut()),
        _ => None,
    }
    .into_iter()
    .flatten()
}

/// The words that one folder's files give, to be checked before any patch removes what they name.
pub(crate) fn given(layer: &Node) -> Vec<(String, liza_lang::Span)> {
    let words = with_modes(layer).filter_map(|it| it.get("word")).flat_map(entries);
    words.filter(|(_, node)| !node.is_false()).map(|(id, node)| (id.into(), node.key)).collect()
}

/// The mistake of the first word that names nothing. Only one mode is ever loaded, so this reads the text of them all.
pub(crate) fn stray(words: &[(String, liza_lang::Span)], tree: &Node) -> Option<Diagnostic> {
    if words.is_empty() {
        return None;
    }
    let mut known = BTreeSet::new();
    for (section, things) in with_modes(tree).flat_map(entries).filter(|(id, _)| !matches!(*id, "word" | "mode")) {
        for (id, node) in entries(things) {
            let mut ids = Vec::new();
            collect(if section == "game" { id } else { "" }, node, &mut ids);
            if matches!(section, "function" | "procedure") {
                known.extend(ids.iter().map(|inner| format!("{id}.{inner}")));
            }
            known.extend(ids.into_iter().map(String::from));
        }
    }
    let (id, span) = words.iter().find(|(id, _)| !known.contains(id))?;
    let message = text!(
        "the word `{id}` names no value, tag, `let`, argument or roll of these rules",
        "la palabra `{id}` no nombra ningún valor, etiqueta, `let`, argumento ni tirada de estas reglas"
    );
    Some(Diagnostic::at(*span, message).suggest(id, known.iter().map(String::as_str)))
}

fn with_modes(tree: &Node) -> impl Iterator<Item = &Node> {
    [tree].into_iter().chain(tree.get("mode").into_iter().flat_map(entries).map(|(_, mode)| mode))
}

/// The ids that are declared in `node`, which stands under `key`.
fn collect<'a>(key: &'a str, node: &'a Node, ids: &mut Vec<&'a str>) {
    let tokens = |text: &'a str| {
        text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').filter(|token| !token.is_empty())
    };
    match (key, &node.value) {
        ("name" | "description" | "unmodelled" | "reason", _) => {}
        ("values", Value::Table(values)) => ids.extend(values.keys().map(String::as_str)),
        ("tags" | "assumed", _) => ids.extend(node.items().iter().filter_map(|item| item.string().ok())),
        ("takes", Value::String(takes, _)) => ids.extend(takes.split(',').filter_map(|it| tokens(it).next())),
        (_, Value::String(script, _)) => {
            let pairs = tokens(script).zip(tokens(script).skip(1));
            ids.extend(pairs.filter(|(first, _)| *first == "let" || ROLLS.contains(first)).map(|(_, id)| id));
        }
        (_, Value::Number(_)) if crate::load::TUNABLE_KEYS.contains(&key) => ids.push(key),
        (_, Value::List(items)) => items.iter().for_each(|item| collect(key, item, ids)),
        _ => entries(node).for_each(|(key, inner)| collect(key, inner, ids)),
    }
}
