//! What the rules have declared so far, so that a sheet may call things by their names.

use crate::fold;
use crate::patch::entries;
use crate::tree::{Node, Value};
use liza_lang::{Names, is_name};
use std::collections::{HashMap, HashSet};

/// Trees that lie over one another, the lowest first.
pub(super) struct Known<'a>(Vec<&'a Node>);

/// Ids, found as people write them: in any case, or by either name.
#[derive(Default)]
pub(super) struct Aliases<'a> {
    ids: Names<()>,
    folded: HashMap<String, &'a str>,
    /// `None` for a name that several share.
    named: HashMap<String, Option<&'a str>>,
}

impl<'a> Known<'a> {
    /// A sheet for one mode sees that mode's things too.
    pub fn new(trees: &[&'a Node], mode: Option<&str>) -> Self {
        let in_mode = trees.iter().filter_map(|tree| tree.get("mode")?.get(mode?));
        Self(trees.iter().copied().chain(in_mode).collect())
    }

    /// The topmost node at this path.
    pub fn get(&self, path: &[&str]) -> Option<&'a Node> {
        self.0.iter().rev().find_map(|tree| path.iter().try_fold(*tree, |node, key| node.get(key)))
    }

    pub fn things(&self, section: &'a str) -> impl Iterator<Item = (&'a str, &'a Node)> {
        self.0.iter().filter_map(move |tree| tree.get(section)).flat_map(entries)
    }

    pub fn ids(&self, sections: &[&'a str]) -> Aliases<'a> {
        sections.iter().flat_map(|section| self.things(section)).map(|(id, node)| (id, node.get("name"))).collect()
    }

    /// The things that could be given a name, and have none.
    pub fn nameless(&self, section: &'a str) -> HashSet<&'a str> {
        let tables = self.things(section).filter(|(_, node)| node.is_table());
        tables.map(|(id, _)| id).filter(|id| self.get(&[section, id, "name"]).is_none()).collect()
    }

    /// The named values of a section's things, which the glossary names.
    pub fn values(&self, section: &'a str) -> Aliases<'a> {
        let defaults = self.things("defaults").filter(|(kind, _)| *kind == section);
        let values = defaults.chain(self.things(section)).filter_map(|(_, thing)| thing.get("values"));
        let ids: indexmap::IndexSet<&str> = values.flat_map(entries).map(|(id, _)| id).collect();
        ids.into_iter().map(|id| (id, self.get(&["word", id, "name"]))).collect()
    }

    /// An enum's members in order, each with its name if it has one.
    pub fn members(&self, id: &str) -> Vec<(&'a str, Option<&'a Node>)> {
        let mut members = indexmap::IndexMap::new();
        for node in self.0.iter().filter_map(|tree| tree.get("enum")?.get(id)) {
            if node.is_table() {
                members.extend(entries(node).map(|(id, name)| (id, Some(name))));
            } else {
                members = node.items().iter().filter_map(|item| Some((item.string().ok()?, None))).collect();
            }
        }
        members.into_iter().collect()
    }

    /// All that a value can name.
    pub fn constants(&self) -> Aliases<'a> {
        let members = self.things("enum").flat_map(|(id, _)| self.members(id));
        let cards = ["status", "equipment", "ability"].into_iter().flat_map(|section| self.things(section));
        members.chain(cards.map(|(id, node)| (id, node.get("name")))).collect()
    }

    pub fn is_number_stat(&self, id: &str) -> bool {
        let default = self.get(&["stat", id, "default"]).or(self.get(&["stat", id]));
        let is_other = default.is_some_and(|it| matches!(it.value, Value::String(..) | Value::Bool(_)));
        self.get(&["stat", id, "type"]).map_or(!is_other, |ty| ty.string() == Ok("number"))
    }

    /// Whether a stat or a value is shown as a percentage.
    pub fn is_share(&self, id: &str) -> bool {
        ["stat", "word"].iter().filter_map(|section| self.get(&[section, id, "percent"])).any(|it| !it.is_false())
    }
}

impl<'a> FromIterator<(&'a str, Option<&'a Node>)> for Aliases<'a> {
    fn from_iter<I: IntoIterator<Item = (&'a str, Option<&'a Node>)>>(things: I) -> Self {
        let mut aliases = Self::default();
        for (id, name) in things {
            aliases.ids.insert(id.into(), ());
            aliases.folded.entry(fold(id)).or_insert(id);
            for name in name.and_then(|name| name.text().ok()).into_iter().flat_map(|name| [name.en, name.es]) {
                aliases.named.entry(fold(&name)).or_insert(Some(id)).take_if(|other| *other != id);
            }
        }
        aliases
    }
}

impl Aliases<'_> {
    pub fn find(&self, label: &str) -> Option<&str> {
        self.by_id(label).or_else(|| *self.named.get(&fold(label))?)
    }

    pub fn by_id(&self, label: &str) -> Option<&str> {
        let exact = self.ids.get_key_value(label).map(|(id, ())| id.as_str());
        exact.or_else(|| self.folded.get(&fold(label)).copied())
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.ids.keys().map(String::as_str)
    }
}

/// The id that a name becomes: `dark_knight` for "Dark Knight". It is empty if the name has no letter or digit.
pub fn identifier(name: &str) -> String {
    match fold(name) {
        id if id.starts_with(|first: char| first.is_ascii_digit()) => format!("_{id}"),
        id if id.is_empty() || is_name(&id) && id != "none" => id,
        reserved => format!("{reserved}_"),
    }
}
