//! `like`, `template` and `[defaults]`: one thing starting from another.

use super::about::things;
use crate::Loaded;
use crate::tree::Node;
use liza_lang::{Diagnostic, Names, text};

const MAX_DEPTH: usize = 16;

/// Every thing of `kind` that is not a template, with all that it inherits filled in.
pub(super) fn expand(root: &Node, kind: &str) -> Loaded<Names<Node>> {
    let written: Names<&Node> = things(root, kind)?.into_iter().map(|(id, node)| (id.into(), node)).collect();
    let mut expander = Expander { written: &written, done: Names::new() };
    let defaults = root.get("defaults").and_then(|defaults| defaults.get(kind));
    let mut expanded = Names::new();
    for (id, node) in &written {
        if !node.flag("template")? {
            let mut whole = defaults.cloned().unwrap_or(Node::empty(node.span));
            whole.overlay(expander.inherit(node, 0)?);
            expanded.insert(id.clone(), whole);
        }
    }
    Ok(expanded)
}

struct Expander<'a> {
    written: &'a Names<&'a Node>,
    /// What each parent hands down.
    done: Names<Node>,
}

impl Expander<'_> {
    fn inherit(&mut self, node: &Node, depth: usize) -> Loaded<Node> {
        node.table()?;
        let mut whole = Node::empty(node.span);
        for parent in node.list("like") {
            whole.overlay(self.parent(parent, depth)?);
        }
        whole.overlay(node.clone());
        whole.remove("like");
        whole.remove("template");
        Ok(whole)
    }

    fn parent(&mut self, like: &Node, depth: usize) -> Loaded<Node> {
        let id = like.string()?;
        if let Some(done) = self.done.get(id) {
            return Ok(done.clone());
        }
        if depth == MAX_DEPTH {
            let message = text!(
                "`like` goes round in a circle here, or deeper than the limit of {MAX_DEPTH}",
                "aquí `like` forma un círculo, o supera el límite de {MAX_DEPTH} niveles"
            );
            return Err(Diagnostic::at(like.span, message));
        }
        let unknown =
            || Diagnostic::unknown(like.span, &text!("id", "el id"), id, self.written.keys().map(String::as_str));
        let mut parent = self.inherit(self.written.get(id).ok_or_else(unknown)?, depth + 1)?;
        parent.remove("name");
        parent.remove("description");
        self.done.insert(id.into(), parent.clone());
        Ok(parent)
    }
}
