//! Texts in one language, in a game that is otherwise in two. Each folder is judged apart, since a patch in one language
//! may lie on a game in both.

use super::{Finding, Subject, start_of_file, subject};
use liza_lang::{FileId, Span, is_name, text};
use liza_rules::tree::{self, Node};
use liza_rules::{Concern, Rules, Scenario};
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const TEXT_KEYS: [&str; 5] = ["name", "description", "unmodelled", "reason", "mark"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Languages {
    Both,
    /// A plain string.
    Unstated,
    Lacks(&'static str),
}

struct Entry<'a> {
    folder: PathBuf,
    subject: Subject,
    is_name: bool,
    languages: Languages,
    span: Span,
    rules: &'a Arc<Rules>,
}

pub(super) fn find(variants: &[&Arc<Rules>], scenarios: &[Scenario]) -> Vec<Finding> {
    let mut texts = Texts::default();
    variants.iter().for_each(|rules| texts.of_rules(rules));
    scenarios.iter().for_each(|scenario| texts.of_scenario(scenario));
    // Names are often the same in both languages, so a plain one counts only against the others of its section.
    let groups = |entry: &Entry| [(entry.folder.clone(), None), (entry.folder.clone(), Some(entry.subject[0].clone()))];
    let mut lead: FxHashMap<_, i64> = FxHashMap::default();
    for entry in &texts.entries {
        for group in groups(entry).into_iter().take(1 + usize::from(entry.is_name)) {
            *lead.entry(group).or_default() += if entry.languages == Languages::Both { 1 } else { -1 };
        }
    }
    let is_odd = |entry: &&Entry| {
        let among = 1 + usize::from(entry.is_name && entry.languages == Languages::Unstated);
        entry.languages != Languages::Both && groups(entry).iter().take(among).all(|group| lead[group] > 0)
    };
    texts.entries.iter().filter(is_odd).map(finding).collect()
}

fn finding(entry: &Entry) -> Finding {
    let path = entry.subject.join(".");
    let words = match entry.languages {
        Languages::Lacks(key) => {
            let language = if key == "es" { text!("Spanish", "español") } else { text!("English", "inglés") };
            let message = text!("`{path}` has no {language}", "a `{path}` le falta el {language}", language = language);
            (message, text!("add `{key} = \"...\"`", "añade `{key} = \"...\"`"))
        }
        _ => (
            text!(
                "`{path}` is in one language, and most of this game is in two",
                "`{path}` está en un solo idioma, y casi todo este juego está en dos"
            ),
            text!(
                "write `{{ en = \"...\", es = \"...\" }}`, even if both are the same",
                "escribe `{{ en = \"...\", es = \"...\" }}`, aunque sean iguales"
            ),
        ),
    };
    Finding::new(Concern::Untranslated, entry.subject.clone(), entry.rules, entry.span, words)
}

#[derive(Default)]
struct Texts<'a> {
    entries: Vec<Entry<'a>>,
    /// The path of each file of the rules being read.
    files: FxHashMap<FileId, String>,
    /// Modes and inheritance show the same text many times.
    seen: FxHashSet<(String, u32)>,
}

impl<'a> Texts<'a> {
    fn of_rules(&mut self, rules: &'a Arc<Rules>) {
        self.files.clear();
        for (section, things) in rules.written().table().into_iter().flatten().filter(|(key, _)| *key != "meant") {
            if section == "game" {
                self.of_thing(&[section], things, rules);
                continue;
            }
            for (id, thing) in things.table().into_iter().flatten() {
                match section.as_str() {
                    "enum" => {
                        let members = thing.table().into_iter().flatten();
                        members.for_each(|(member, name)| self.add(&[section, id, member], true, name, rules));
                    }
                    _ => self.of_thing(&[section, id], thing, rules),
                }
            }
        }
    }

    fn of_scenario(&mut self, scenario: &'a Scenario) {
        self.files.clear();
        let files = scenario.units().filter_map(|(_, unit)| Some(unit.span?.file));
        let root = files.min_by_key(|file| file.0).and_then(|file| tree::parse(&scenario.rules.sources, file).ok());
        if let Some(root) = root.filter(|root| root.get("side").is_some()) {
            self.of_thing(&["scenario", super::played::stem(scenario)], &root, &scenario.rules);
        }
    }

    fn of_thing(&mut self, path: &[&str], thing: &Node, rules: &'a Arc<Rules>) {
        for key in TEXT_KEYS {
            if let Some(text) = thing.given(key) {
                self.add(&[path, &[key]].concat(), matches!(key, "name" | "mark"), text, rules);
            }
        }
        for note in thing.list("assumed").iter().filter(|note| !note.string().is_ok_and(is_name)) {
            self.add(&[path, &["assumed"]].concat(), false, note, rules);
        }
        for condition in thing.list("legal") {
            self.of_thing(&[path, &["legal"]].concat(), condition, rules);
        }
        for (id, preview) in thing.entries("preview").into_iter().flatten() {
            self.of_thing(&[path, &["preview", id]].concat(), preview, rules);
        }
    }

    fn add(&mut self, path: &[&str], is_name: bool, text: &Node, rules: &'a Arc<Rules>) {
        let file = self.files.entry(text.span.file).or_insert_with(|| start_of_file(text.span, rules).path).clone();
        let folder = Path::new(&file).ancestors().skip(1).find(|it| !it.ends_with("scenarios"));
        let folder = folder.map(PathBuf::from).unwrap_or_default();
        // A routine's description in one language is a programmer's comment.
        let is_comment = matches!(path[0], "function" | "procedure") && !text.is_table();
        if is_comment || !self.seen.insert((file, text.span.start)) {
            return;
        }
        let lacks =
            |key: &&str| !text.get(key).is_some_and(|words| words.string().is_ok_and(|it| !it.trim().is_empty()));
        let languages = match ["es", "en"].into_iter().find(lacks) {
            _ if !text.is_table() => Languages::Unstated,
            lacking => lacking.map_or(Languages::Both, Languages::Lacks),
        };
        self.entries.push(Entry { folder, subject: subject(path), is_name, languages, span: text.span, rules });
    }
}
