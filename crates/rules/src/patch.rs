//! The mistakes that only a patch or a mode can make: a slip that adds a thing instead of changing one, and removing
//! what is still used.

use crate::tree::{Node, Value};
use crate::{Loaded, Place, Sources, fold};
use liza_lang::{Diagnostic, Names, Span, is_near_miss, text};
use std::cell::LazyCell;
use std::collections::HashSet;

/// Each suspect is compared with all that is inherited, so a huge patch is only partly searched.
const MAX_SUSPECTS: usize = 256;

/// Keys that hold words for people, which use nothing.
const PROSE: [&str; 6] = ["word", "name", "description", "assumed", "unmodelled", "reason"];

/// Keys whose own keys name stats, pools or hooks.
const BY_NAME: [&str; 7] = ["stats", "add", "percent", "multiply", "cost", "on", "before"];

/// Refuses a new id or value that nothing uses and that is nearly an inherited one, since it would change nothing.
pub(crate) fn check_slips(base: &Node, patch: &Node) -> Loaded<()> {
    let used = LazyCell::new(|| {
        let mut words = HashSet::new();
        [base, patch].into_iter().for_each(|tree| collect_words(tree, &mut words));
        words
    });
    let is_unused = |word: &str| !used.contains(word);
    for (section, things) in entries(patch).filter(|(section, _)| !matches!(*section, "game" | "board" | "word")) {
        let Some(inherited) = base.get(section) else { continue };
        let is_new = |id: &str, node| inherited.get(id).is_none() && !stands_alone(section, node);
        for (id, node) in entries(things).filter(|(id, node)| is_new(id, node) && is_unused(id)).take(MAX_SUSPECTS) {
            let mut kept =
                entries(inherited).filter(|(id, it)| !it.is_false() && !things.get(id).is_some_and(Node::is_false));
            if let Some((meant, _)) = kept.find(|(known, it)| is_near_miss(id, known) || is_named(it, id)) {
                return Err(slipped_id(section, id, meant, node));
            }
        }
        // A new thing with a name may carry figures that it does not use yet, as imported ones do.
        let changed = entries(things).filter(|(id, node)| inherited.get(id).is_some() || node.get("name").is_none());
        let values = changed.flat_map(|(id, node)| values_of(node).map(move |value| (id, value)));
        for (id, (name, node)) in values.filter(|(_, (name, _))| is_unused(name)).take(MAX_SUSPECTS) {
            let known = inherited_values(base, patch, section, id);
            if let Some(meant) = known.iter().find(|it| is_near_miss(name, it)).filter(|_| !known.contains(&name)) {
                let message = text!(
                    "`{id}` inherits no value `{name}` and no script reads one, so this changes nothing",
                    "`{id}` no hereda un valor `{name}` y ningún script lo lee, así que esto no cambia nada"
                );
                return Err(Diagnostic::at(node.key, message).suggest(meant, [*meant]));
            }
        }
    }
    Ok(())
}

fn slipped_id(section: &str, id: &str, meant: &str, node: &Node) -> Diagnostic {
    let message = text!(
        "there is no `{section}.{id}` to change, and nothing uses a new one",
        "no hay un `{section}.{id}` que cambiar, y nada usa uno nuevo"
    );
    let error = Diagnostic::at(node.key, message);
    match own_key(section).filter(|_| !node.is_false()) {
        Some(key) => error.help(text!(
            "did you mean `{meant}`? To add a new one, give it a `{key}`",
            "¿quisiste decir `{meant}`? Para añadir uno nuevo, ponle `{key}`"
        )),
        None => error.suggest(meant, [meant]),
    }
}

/// The key that shows a thing of this section to be meant as a new one.
fn own_key(section: &str) -> Option<&'static str> {
    match section {
        "function" | "procedure" => Some("description"),
        "require" => Some("reason"),
        "enum" | "hook" | "variable" | "defaults" => None,
        _ => Some("name"),
    }
}

fn stands_alone(section: &str, node: &Node) -> bool {
    own_key(section).into_iter().chain(["like", "template"]).any(|key| node.get(key).is_some())
}

/// Commands take a thing's name for its id, so a patch may well try to.
fn is_named(thing: &Node, id: &str) -> bool {
    let name = thing.get("name").and_then(|name| name.text().ok());
    name.is_some_and(|name| [&name.en, &name.es].iter().any(|name| fold(name) == id))
}

/// The values that a thing has without its part of the patch: its own, the defaults and those of what it is `like`.
fn inherited_values<'a>(base: &'a Node, patch: &'a Node, section: &str, id: &'a str) -> Vec<&'a str> {
    let layers = |section, id| [base, patch].map(|tree| tree.get(section).and_then(|things| things.get(id)));
    let mut holders: Vec<&Node> = layers("defaults", section).into_iter().flatten().collect();
    let (mut waiting, mut seen) = (vec![id], HashSet::from([id]));
    while let Some(next) = waiting.pop() {
        let both = layers(section, next);
        holders.extend(both[..if next == id { 1 } else { 2 }].iter().flatten());
        let likes = both.into_iter().flatten().flat_map(|node| node.list("like"));
        waiting.extend(likes.filter_map(|like| like.string().ok()).filter(|like| seen.insert(like)));
    }
    holders.into_iter().flat_map(values_of).map(|(name, _)| name).collect()
}

/// A wrong shape gives none here, and is the loader's to refuse.
pub(crate) fn entries(node: &Node) -> impl Iterator<Item = (&str, &Node)> {
    node.table().into_iter().flatten().map(|(key, node)| (key.as_str(), node))
}

fn values_of(thing: &Node) -> impl Iterator<Item = (&str, &Node)> {
    thing.get("values").into_iter().flat_map(entries)
}

/// Every word of every script and reference.
fn collect_words<'a>(node: &'a Node, words: &mut HashSet<&'a str>) {
    match &node.value {
        Value::String(text, _) => words.extend(text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_')),
        Value::List(items) => items.iter().for_each(|item| collect_words(item, words)),
        Value::Table(_) => {
            for (key, inner) in entries(node).filter(|(key, _)| !PROSE.contains(key)) {
                if BY_NAME.contains(&key) {
                    words.extend(entries(inner).map(|(name, _)| name));
                }
                collect_words(inner, words);
            }
        }
        Value::Number(_) | Value::Bool(_) => {}
    }
}

/// The ids that patches have removed, and where.
#[derive(Clone, Debug, Default)]
pub(crate) struct Removed(Names<Span>);

impl Removed {
    pub fn note(&mut self, base: &Node, patch: &Node) {
        for (section, things) in
            entries(patch).filter(|(section, _)| !matches!(*section, "game" | "board" | "stat" | "word"))
        {
            let is_inherited = |id| base.get(section).is_some_and(|all| all.given(id).is_some());
            let gone = entries(things).filter(|(id, node)| node.is_false() && is_inherited(id));
            self.0.extend(gone.map(|(id, node)| (id.into(), node.key)));
        }
    }

    /// An unknown name that was removed is no misspelling, so this replaces the nearest name.
    pub fn explain(&self, error: Diagnostic, sources: &Sources) -> Diagnostic {
        let unknown = error.message.en.strip_prefix("unknown ").and_then(|rest| rest.rsplit('`').nth(1));
        let Some((id, span)) = unknown.and_then(|id| self.0.get_key_value(id)) else { return error };
        let Place { path, line, .. } = sources.place(*span);
        error.help(text!(
            "the patch at {path}:{line} removes `{id}`, so it must also change or remove what uses it",
            "el parche de {path}:{line} quita `{id}`, así que también debe cambiar o quitar lo que lo usa"
        ))
    }
}
