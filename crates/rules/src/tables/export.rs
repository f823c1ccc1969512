//! A ruleset's numbers as sheets that, laid over it as a patch, change nothing.
//!
//! Each thing is written with all that it inherits. What every mode agrees on goes in the plain sheets, and the rest in
//! a sheet for each mode, so that no cell is hidden by another.

use super::columns::Headers;
use super::holds::{Holds, SECTIONS};
use super::known::Known;
use super::lookup::Shape;
use super::number::as_shown;
use crate::Rules;
use crate::patch::entries;
use crate::tree::{Node, Value};
use crate::write::as_written;
use indexmap::{IndexMap, IndexSet};
use liza_lang::{Names, is_name};
use std::sync::Arc;

/// One sheet. Its first row is the header, and the first column holds the ids or keys.
#[derive(Debug)]
pub struct Tab {
    pub holds: Holds,
    pub rows: Vec<Vec<Entry>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Empty,
    Number(f64),
    /// A number that is shown as a percentage.
    Share(f64),
    Bool(bool),
    Text(String),
}

/// A thing's cells, by the keys that lead to each.
type Thing = IndexMap<Vec<String>, Entry>;

/// `written` is the ruleset's tree before any mode is laid over it.
pub(crate) fn tabs(written: &Node, modes: &[Arc<Rules>]) -> Vec<Tab> {
    let is_set_by_a_mode = |path: &[&str]| {
        let mut overlays = written.get("mode").into_iter().flat_map(entries);
        overlays.any(|(_, mode)| path.iter().try_fold(mode, |node, key| node.get(key)).is_some())
    };
    let holds = |mode: Option<&Rules>, section, table: Option<&str>| Holds {
        mode: mode.and_then(Rules::mode_id).map(String::from),
        section,
        table: table.map(String::from),
    };
    let mut tabs = Vec::new();
    for (section, ..) in SECTIONS {
        let mut by_mode: Vec<Names<Thing>> = modes.iter().map(|rules| things(rules, section)).collect();
        let mut common = by_mode[0].clone();
        for (id, thing) in &mut common {
            thing.retain(|path, entry| {
                let whole: Vec<&str> = [section, id].into_iter().chain(path.iter().map(String::as_str)).collect();
                let is_in = |things: &Names<Thing>| things.get(id).and_then(|it| it.get(path)) == Some(entry);
                by_mode.iter().all(is_in)
                    && !is_set_by_a_mode(&whole[..if path[0] == "name" { 3 } else { whole.len() }])
            });
            for own in by_mode.iter_mut().filter_map(|things| things.get_mut(id)) {
                own.retain(|path, _| !thing.contains_key(path));
            }
        }
        tabs.extend(things_tab(holds(None, section, None), &common, &modes[0]));
        let own = modes.iter().zip(&by_mode);
        tabs.extend(own.filter_map(|(rules, things)| things_tab(holds(Some(rules), section, None), things, rules)));
    }
    for (position, rules) in modes.iter().enumerate() {
        for id in rules.tables.iter().map(|table| table.about.id.as_str()) {
            let mode = is_set_by_a_mode(&["table", id]).then_some(&**rules);
            if mode.is_some() || position == 0 {
                tabs.push(Tab { holds: holds(mode, "table", Some(id)), rows: lookup(id, rules) });
            }
        }
    }
    tabs.sort_by_key(|tab| tab.holds.mode.clone());
    tabs
}

fn things(rules: &Rules, section: &str) -> Names<Thing> {
    let all = rules.tree.get(section).into_iter().flat_map(entries);
    let thing = |node: &Node| {
        let mut thing = Thing::new();
        match node.value {
            Value::Table(_) => collect(node, &mut Vec::new(), &mut thing),
            // Only a stat or an option is its default alone, and `false` is one there.
            _ if matches!(section, "stat" | "option") => drop(thing.insert(vec!["default".into()], entry(node))),
            _ => {}
        }
        thing
    };
    all.map(|(id, node)| (id.into(), thing(node))).collect()
}

/// Names, loadouts, stats and values of every type, and any other number. Scripts stay in the rules.
fn collect(node: &Node, path: &mut Vec<String>, thing: &mut Thing) {
    for (key, inner) in entries(node) {
        path.push(key.into());
        let is_numbers = !inner.items().is_empty() && inner.items().iter().all(|item| item.number().is_ok());
        match (path[0].as_str(), &inner.value) {
            (_, Value::Table(_)) if path[0] != "abilities" && path[0] != "equip" => collect(inner, path, thing),
            ("name", Value::String(..)) if key == "en" => drop(thing.insert(vec!["name".into()], entry(inner))),
            ("abilities" | "equip", _) if !inner.is_false() => drop(thing.insert(path.clone(), loadout(inner))),
            ("name", Value::String(..)) | ("stats" | "values" | "default", _) => {
                thing.insert(path.clone(), entry(inner));
            }
            _ if is_numbers => drop(thing.insert(path.clone(), entry(inner))),
            _ => {}
        }
        path.pop();
    }
}

fn entry(node: &Node) -> Entry {
    match &node.value {
        Value::Number(number) => Entry::Number(*number),
        Value::Bool(truth) => Entry::Bool(*truth),
        Value::String(text, _) => Entry::Text(text.trim().into()),
        Value::List(_) | Value::Table(_) => Entry::Text(as_written(node).to_string()),
    }
}

fn loadout(node: &Node) -> Entry {
    let ids: Option<Vec<&str>> = node.items().iter().map(|item| item.string().ok().filter(|id| is_name(id))).collect();
    match ids.filter(|ids| !ids.is_empty()) {
        Some(ids) => Entry::Text(ids.join(", ")),
        None => entry(&Node { value: Value::List(node.items().to_vec()), ..Node::empty(node.span) }),
    }
}

fn things_tab(holds: Holds, things: &Names<Thing>, rules: &Rules) -> Option<Tab> {
    let known = Known::new(&[&rules.tree], None);
    let headers = Headers::new(&known, holds.section);
    let mut paths: IndexSet<&Vec<String>> = things.values().flat_map(Thing::keys).collect();
    paths.sort_by_key(|path| (path[0] != "name", matches!(&*path[0], "abilities" | "equip")));
    paths.iter().find(|path| path[0] != "name")?;
    let shares: Vec<bool> = paths.iter().map(|path| headers.is_share(path)).collect();
    let row = |(id, thing): (&String, &Thing)| {
        let is_share = |path: &[String]| matches!(&*path[0], "default" | "min" | "max") && known.is_share(id);
        let cells = paths.iter().zip(&shares).map(|(path, share)| match thing.get(*path) {
            Some(Entry::Number(number)) if (*share || is_share(path)) && as_shown(*number) == *number => {
                Entry::Share(*number)
            }
            other => other.cloned().unwrap_or(Entry::Empty),
        });
        [Entry::Text(id.clone())].into_iter().chain(cells).collect()
    };
    let header = ["id".into()].into_iter().chain(paths.iter().map(|path| headers.header(path))).map(Entry::Text);
    let rows = [header.collect()].into_iter().chain(things.iter().filter(|(_, it)| !it.is_empty()).map(row)).collect();
    Some(Tab { holds, rows })
}

fn lookup(id: &str, rules: &Rules) -> Vec<Vec<Entry>> {
    let known = Known::new(&[&rules.tree], None);
    let shape = Shape::of(id, &known);
    let key = |key: &str| key.parse().ok().filter(|_| !is_name(key)).map_or(Entry::Text(key.into()), Entry::Number);
    let across = |row: &Node| -> Names<Entry> {
        match &shape.second {
            Some(second) => second.keyed(row).into_iter().map(|(key, it)| (key, entry(it))).collect(),
            None if shape.columns.is_empty() => [("value".into(), entry(row))].into_iter().collect(),
            None => shape.columns.iter().zip(row.items()).map(|(name, it)| (name.to_string(), entry(it))).collect(),
        }
    };
    // A chart has a place for every pair of members, so that any can be filled in.
    let members = shape.first.members.iter().filter(|_| shape.second.is_some());
    let mut rows: Names<Names<Entry>> = members.map(|id| (id.to_string(), Names::new())).collect();
    let written = known.get(&["table", id, "rows"]).map(|rows| shape.first.keyed(rows)).unwrap_or_default();
    rows.extend(written.into_iter().map(|(key, row)| (key, across(row))));
    let declared = shape.second.as_ref().map_or(&shape.columns, |second| &second.members).iter().copied();
    let mut titles: IndexSet<&str> = declared.chain(rows.values().flat_map(Names::keys).map(String::as_str)).collect();
    if titles.is_empty() {
        titles.insert(if shape.second.is_some() { "1" } else { "value" });
    }
    let header = [Entry::Text("key".into())].into_iter().chain(titles.iter().map(|title| key(title))).collect();
    let row = |(label, cells): (&String, &Names<Entry>)| {
        let cells = titles.iter().map(|title| cells.get(*title).cloned().unwrap_or(Entry::Empty));
        [key(label)].into_iter().chain(cells).collect()
    };
    [header].into_iter().chain(rows.iter().map(row)).collect()
}
