//! What differs between two rulesets, wherever in their files it was written.

use crate::Rules;
use crate::load::INHERITING;
use crate::tree::{Node, Value};
use liza_lang::Names;

/// A longer list of values is compared item by item.
const SHORT_LIST: usize = 8;

/// One key that a patch adds, removes or changes.
#[derive(Clone, Debug)]
pub struct Edit<'a> {
    pub path: Vec<String>,
    pub before: Option<&'a Node>,
    pub after: Option<&'a Node>,
}

/// The tree that two rulesets are compared by. The mode in force has been laid over it already.
pub(crate) fn in_force(mut root: Node, mode: Option<&str>, expanded: [Names<Node>; 4]) -> Node {
    let span = root.span;
    root.remove("defaults");
    if let Value::Table(sections) = &mut root.value {
        sections.get_mut("mode").zip(mode).and_then(|(modes, mode)| modes.remove(mode));
        let section = |things| Node { value: Value::Table(things), ..Node::empty(span) };
        sections.extend(INHERITING.map(String::from).into_iter().zip(expanded.map(section)));
    }
    root
}

/// Whether a path leads to words for people, which no fight reads.
pub fn is_wording(path: &[String]) -> bool {
    match path {
        [mode, _, inside @ ..] if mode == "mode" && inside.len() > 1 && !is_wording_key(&inside[0]) => {
            is_wording(inside)
        }
        [section, ..] if section == "word" || section == "meant" => true,
        [section, key, ..] if section == "game" => is_wording_key(key),
        [_, _, keys @ ..] => {
            let chosen_by_the_author = ["values", "stats", "variables", "rows", "add", "percent", "multiply"];
            keys.iter().take_while(|key| !chosen_by_the_author.contains(&key.as_str())).any(|key| is_wording_key(key))
        }
        _ => false,
    }
}

fn is_wording_key(key: &str) -> bool {
    ["name", "description", "assumed", "unmodelled", "reason"].contains(&key)
}

impl Rules {
    /// What must change in these rules to give `other`.
    pub fn edits_to<'a>(&'a self, other: &'a Self) -> Vec<Edit<'a>> {
        let mut edits = Vec::new();
        compare(Edit { path: Vec::new(), before: Some(&self.tree), after: Some(&other.tree) }, &mut edits);
        edits
    }
}

fn compare<'a>(mut edit: Edit<'a>, edits: &mut Vec<Edit<'a>>) {
    let is_thing = matches!(&edit.path[..], [section, _] if !["game", "board"].contains(&section.as_str()));
    if is_thing || edit.path.len() == 1 {
        (edit.before, edit.after) = (edit.before.filter(|it| !it.is_false()), edit.after.filter(|it| !it.is_false()));
    }
    let inner = |key: String, before, after| Edit { path: [&edit.path[..], &[key]].concat(), before, after };
    match (edit.before.map(|it| &it.value), edit.after.map(|it| &it.value)) {
        (None, None) => {}
        (None, _) | (_, None) if is_thing => edits.push(edit),
        (None | Some(Value::Table(_)), None | Some(Value::Table(_))) => {
            let tables = [edit.before, edit.after].into_iter().flatten().flat_map(Node::table);
            let keys: Names<()> = tables.flat_map(|table| table.keys()).map(|key| (key.clone(), ())).collect();
            for key in keys.into_keys() {
                let [before, after] = [edit.before, edit.after].map(|node| node?.get(&key));
                compare(inner(key, before, after), edits);
            }
        }
        (Some(Value::List(old)), Some(Value::List(new)))
            if old.iter().chain(new).any(|item| matches!(item.value, Value::Table(_) | Value::List(_)))
                || old.len() == new.len() && old.len() > SHORT_LIST =>
        {
            for index in 0..old.len().max(new.len()) {
                compare(inner((index + 1).to_string(), old.get(index), new.get(index)), edits);
            }
        }
        _ => {
            let is_wording = is_wording(&edit.path);
            let gist = |node: &Node| if is_wording { node.spell() } else { node.lines().join("\n").replace(' ', "") };
            if edit.before.map(gist) != edit.after.map(gist) {
                edits.push(edit);
            }
        }
    }
}

impl Node {
    /// Much as a file writes it, without the quotes.
    pub fn spell(&self) -> String {
        let entry = |(key, node): (&String, &Node)| format!("{key} = {}", node.spell());
        match &self.value {
            Value::String(text, _) => text.trim().replace("\r\n", "\n"),
            Value::Number(number) => (number + 0.0).to_string(),
            Value::Bool(truth) => truth.to_string(),
            Value::List(items) => format!("[{}]", items.iter().map(Self::spell).collect::<Vec<_>>().join(", ")),
            Value::Table(table) => format!("{{ {} }}", table.iter().map(entry).collect::<Vec<_>>().join(", ")),
        }
    }

    /// As a script: without its comments, indents or empty lines.
    pub fn lines(&self) -> Vec<String> {
        let code =
            |line: &str| line.split('#').next().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
        self.spell().lines().map(code).filter(|line| !line.is_empty()).collect()
    }
}
