//! `like`, `template` and `[defaults]`: one thing starting from another.

use super::about::things;
use crate::Loaded;
use crate::tree::{Node, Value};
use liza_lang::{Diagnostic, Names, text};

const MAX_DEPTH: usize = 16;

/// What is inherited is copied and checked for each heir, so a small file could otherwise ask for any amount of work.
const MAX_INHERITED_BYTES: usize = 32 << 20;
const BYTES_OF_A_VALUE: usize = 16;

/// Every thing of `kind` that is not a template, with all that it inherits filled in.
pub(super) fn expand(root: &Node, kind: &str) -> Loaded<Names<Node>> {
    let written: Names<&Node> = things(root, kind)?.into_iter().map(|(id, node)| (id.into(), node)).collect();
    let mut expander = Expander { written: &written, done: Names::new(), inherited: 0 };
    let defaults = root.get("defaults").and_then(|defaults| defaults.get(kind));
    let mut expanded = Names::new();
    for (id, node) in &written {
        if !node.flag("template")? {
            let mut whole = expander.inherit(node, 0)?.0;
            if let Some(defaults) = defaults {
                expander.count(defaults, node)?;
                whole = laid_over(Some(defaults.clone()), whole);
            }
            expanded.insert(id.clone(), whole);
        }
    }
    Ok(expanded)
}

fn laid_over(below: Option<Node>, top: Node) -> Node {
    let Some(mut below) = below else { return top };
    below.overlay(top);
    below
}

fn bytes(node: &Node) -> usize {
    let inside = match &node.value {
        Value::String(text, _) => text.len(),
        Value::List(items) => items.iter().map(bytes).sum(),
        Value::Table(table) => table.iter().map(|(key, node)| key.len() + bytes(node)).sum(),
        Value::Number(_) | Value::Bool(_) => 0,
    };
    BYTES_OF_A_VALUE + inside
}

struct Expander<'a> {
    written: &'a Names<&'a Node>,
    /// What each parent hands down, and how many levels of `like` lie above it.
    done: Names<(Node, usize)>,
    inherited: usize,
}

impl Expander<'_> {
    fn count(&mut self, parent: &Node, heir: &Node) -> Loaded<()> {
        self.inherited += bytes(parent);
        if self.inherited <= MAX_INHERITED_BYTES {
            return Ok(());
        }
        let limit = MAX_INHERITED_BYTES >> 20;
        let message = text!(
            "what is inherited through `like` and `[defaults]` passes the limit of {limit} MiB here",
            "lo heredado mediante `like` y `[defaults]` supera aquí el límite de {limit} MiB"
        );
        Err(Diagnostic::at(heir.key, message).help(text!(
            "move long scripts into procedures, and long lists into tables",
            "lleva los scripts largos a procedimientos, y las listas largas a tablas"
        )))
    }

    fn inherit(&mut self, node: &Node, depth: usize) -> Loaded<(Node, usize)> {
        node.table()?;
        let (mut whole, mut levels) = (None, 0);
        for like in node.list("like") {
            let (parent, above) = self.parent(like, depth)?;
            self.count(&parent, like)?;
            whole = Some(laid_over(whole, parent));
            levels = levels.max(above + 1);
        }
        let mut whole = laid_over(whole, node.clone());
        whole.remove("like");
        whole.remove("template");
        Ok((whole, levels))
    }

    fn parent(&mut self, like: &Node, depth: usize) -> Loaded<(Node, usize)> {
        let id = like.string()?;
        let done = self.done.get(id);
        if depth + done.map_or(0, |(_, levels)| *levels) >= MAX_DEPTH {
            let message = text!(
                "`like` goes round in a circle here, or deeper than the limit of {MAX_DEPTH}",
                "aquí `like` forma un círculo, o supera el límite de {MAX_DEPTH} niveles"
            );
            return Err(Diagnostic::at(like.span, message));
        }
        if let Some(done) = done {
            return Ok(done.clone());
        }
        let unknown =
            || Diagnostic::unknown(like.span, &text!("id", "el id"), id, self.written.keys().map(String::as_str));
        let (mut parent, levels) = self.inherit(self.written.get(id).ok_or_else(unknown)?, depth + 1)?;
        parent.remove("name");
        parent.remove("description");
        self.done.insert(id.into(), (parent.clone(), levels));
        Ok((parent, levels))
    }
}
