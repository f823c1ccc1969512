//! What every named thing has: an id, names, and what is assumed or left out.

use super::Things;
use crate::tree::{Node, Value};
use crate::{About, Loaded};
use liza_lang::{Diagnostic, Text, text};
use std::collections::HashSet;

const ABOUT_KEYS: [&str; 4] = ["name", "description", "assumed", "unmodelled"];

/// The things of one section. A patch removes a thing by setting it to `false`.
pub(super) fn things<'a>(root: &'a Node, section: &str) -> Loaded<Things<'a>> {
    let mut all = named_entries(root, section)?;
    all.retain(|(_, node)| !node.is_false());
    Ok(all)
}

/// The entries under `key`, whose names scripts must be able to write.
pub(super) fn named_entries<'a>(node: &'a Node, key: &str) -> Loaded<Things<'a>> {
    let all: Things =
        node.entries(key)?.map(|(id, node)| check_id(id, node).map(|()| (id, node))).collect::<Loaded<_>>()?;
    let Some((limit, (_, extra))) = most_of(key).and_then(|limit| Some((limit, all.get(limit)?))) else {
        return Ok(all);
    };
    let message = text!("`{key}` passes the limit of {limit} entries", "`{key}` supera el límite de {limit} entradas");
    Err(Diagnostic::at(extra.key, message))
}

/// Content may be of any size. What frames it is searched in order, or costs every fight something.
fn most_of(key: &str) -> Option<usize> {
    match key {
        // Checking a ruleset loads it once for each.
        "mode" => Some(32),
        "stat" | "pool" | "variable" | "variables" | "clock" | "enum" | "option" | "tally" | "ending" | "hook"
        | "area" | "slots" | "policy" => Some(1024),
        _ => None,
    }
}

pub(super) fn check_id(id: &str, node: &Node) -> Loaded<()> {
    if liza_lang::is_reserved(id) || id == "none" {
        return Err(taken(id, node));
    }
    if liza_lang::is_name(id) {
        return Ok(());
    }
    let help = text!(
        "an id has only the letters a to z, digits and `_`, and starts with no digit; `name` can hold any text",
        "un id solo lleva letras de la a a la z, cifras y `_`, y no empieza por cifra; `name` admite cualquier texto"
    );
    Err(Diagnostic::at(node.key, text!("`{id}` cannot be an id", "`{id}` no sirve como id")).help(help))
}

pub(super) fn taken(id: &str, node: &Node) -> Diagnostic {
    Diagnostic::at(node.key, text!("the name `{id}` is already taken", "el nombre `{id}` ya está en uso"))
}

/// Reads the common keys, and refuses any that is neither common nor one of `keys`.
pub(crate) fn about(id: &str, node: &Node, keys: &[&str]) -> Loaded<About> {
    node.allow(&[&ABOUT_KEYS, keys].concat()).map_err(|error| misplaced(error, node, keys))?;
    let mut about = About {
        name: node.read("name", Node::text)?.unwrap_or_else(|| Text::same(id)),
        description: node.read("description", Node::text)?,
        unmodelled: node.read("unmodelled", Node::text)?,
        ..plain(id, node)
    };
    let markable = || [Some(node), node.get("values"), node.get("stats")].into_iter().flatten().flat_map(Node::table);
    let mut marked = HashSet::new();
    for item in node.list("assumed") {
        match &item.value {
            Value::String(name, _) if liza_lang::is_name(name) => {
                if !markable().any(|table| table.contains_key(name)) {
                    let known = markable().flat_map(|table| table.keys()).map(String::as_str);
                    return Err(Diagnostic::unknown(item.span, &text!("value", "el valor"), name, known));
                }
                if marked.insert(name) {
                    about.assumed.push(name.clone());
                }
            }
            _ => about.assumptions.push(item.text()?),
        }
    }
    Ok(about)
}

/// An unknown key that is one of the thing's values or stats was written a level too high.
fn misplaced(error: Diagnostic, node: &Node, keys: &[&str]) -> Diagnostic {
    let blamed = node.table().into_iter().flatten().find(|(_, it)| Some(it.key) == error.span);
    let Some((key, given)) = blamed else { return error };
    match ["values", "stats"].into_iter().find(|inner| node.get(inner).is_some_and(|it| it.get(key).is_some())) {
        Some(inner) => error.help(text!("did you mean `{inner}.{key}`?", "¿quisiste decir `{inner}.{key}`?")),
        None if keys.contains(&"values")
            && matches!(given.value, crate::tree::Value::Number(_))
            && !keys.iter().any(|known| liza_lang::is_near_miss(key, known)) =>
        {
            let rest = error.help.as_deref().cloned().unwrap_or_default();
            error.help(text!(
                "a number of your own is written `values.{key}`; otherwise, {rest}",
                "una cifra propia se escribe `values.{key}`; si no, {rest}",
                rest = rest
            ))
        }
        None => error,
    }
}

/// A thing that is known only by its id.
pub(super) fn plain(id: &str, node: &Node) -> About {
    About { id: id.into(), name: Text::same(id), span: node.key, ..About::default() }
}

pub(super) fn built_in(id: &str, name: Text) -> About {
    About { id: id.into(), name, ..About::default() }
}
