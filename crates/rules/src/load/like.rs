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
            whole.overlay(expander.inherit(node, 0)?.0);
            expanded.insert(id.clone(), whole);
        }
    }
    Ok(expanded)
}

struct Expander<'a> {
    written: &'a Names<&'a Node>,
    /// What each parent hands down, and how many levels of `like` lie above it.
    done: Names<(Node, usize)>,
}

impl Expander<'_> {
    fn inherit(&mut self, node: &Node, depth: usize) -> Loaded<(Node, usize)> {
        node.table()?;
        let (mut whole, mut levels) = (Node::empty(node.span), 0);
        for like in node.list("like") {
            let (parent, above) = self.parent(like, depth)?;
            whole.overlay(parent);
            levels = levels.max(above + 1);
        }
        whole.overlay(node.clone());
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
