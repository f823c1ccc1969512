//! Finds rulesets, built in or in folders, and stacks each on those that it extends.

mod packed;
mod scenarios;

pub use packed::{PackedRules, PackedScenario};

use crate::files::{check_size, decode, read_file};
use crate::patch::{Removed, check_slips};
use crate::tree::{self, Node};
use crate::{Error, FORMAT, Files, Loaded, Memory, Rules, Sources, glossary, load, tables};
use liza_lang::{Diagnostic, FileId, Names, Span, Text, text};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MAIN_FILE: &str = "rules.toml";
const MAX_EXTENDS: usize = 32;

pub struct Library {
    built_in: Memory,
    outside: Arc<dyn Files>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Location {
    built_in: bool,
    path: PathBuf,
}

/// A ruleset's files as one tree, over those that it extends.
pub(crate) struct Stack {
    pub id: String,
    pub location: Location,
    pub tree: Node,
    pub tests: Vec<Node>,
    /// The folder's own `[[spreadsheet]]` entries.
    spreadsheets: Vec<Node>,
    pub scenarios: Names<Location>,
    pub removed: Removed,
    /// Told last, since a mistake in a script or a value may be its cause.
    pub stray_word: Option<Diagnostic>,
}

impl Location {
    fn join(&self, part: &str) -> Self {
        Self { path: self.path.join(part), ..*self }
    }
}

impl Library {
    /// `built_in` holds one folder for each ruleset.
    pub fn new(built_in: Memory, outside: impl Files + 'static) -> Self {
        Self { built_in, outside: Arc::new(outside) }
    }

    pub fn built_in_names(&self) -> Vec<&str> {
        self.built_in.top_folders()
    }

    /// Loads a built-in ruleset or a folder, in its default mode.
    pub fn rules(&self, name: &str) -> Result<Arc<Rules>, Error> {
        self.load(&self.locate(name, Path::new("")), None, None, Sources::default(), None)
    }

    /// The same ruleset in each of its modes.
    pub fn every_mode(&self, rules: &Arc<Rules>) -> Result<Vec<Arc<Rules>>, Error> {
        let others = rules.modes.iter().filter(|mode| Some(mode.id.as_str()) != rules.mode_id());
        let others =
            others.map(|mode| self.load(&rules.location, Some((&mode.id, None)), None, Sources::default(), None));
        std::iter::once(Ok(rules.clone())).chain(others).collect()
    }

    /// The ruleset's numbers in all its modes, as sheets.
    pub fn numbers(&self, rules: &Arc<Rules>) -> Result<Vec<tables::Tab>, Error> {
        let mut sources = Sources::default();
        let stack = self.stack(&rules.location, &mut sources, None, &mut Vec::new());
        Ok(tables::tabs(&stack.map_err(|error| sources.error(error))?.tree, &self.every_mode(rules)?))
    }

    /// Whether `name` is a ruleset rather than a scenario.
    pub fn is_ruleset(&self, name: &str) -> bool {
        let location = self.locate(name, Path::new(""));
        location.built_in || self.outside.list(&location.path).is_ok_and(|files| !files.is_empty())
    }

    /// A built-in name wins over a folder of that name.
    fn locate(&self, name: &str, relative_to: &Path) -> Location {
        match self.built_in_names().into_iter().find(|known| known.eq_ignore_ascii_case(name)) {
            Some(known) => Location { built_in: true, path: known.into() },
            None => Location { built_in: false, path: relative_to.join(name) },
        }
    }

    fn files(&self, location: &Location) -> &dyn Files {
        if location.built_in { &self.built_in } else { &*self.outside }
    }

    fn has_main_file(&self, folder: &Location) -> bool {
        self.files(folder).identity(&folder.path.join(MAIN_FILE)).is_ok()
    }

    fn load(
        &self,
        folder: &Location,
        mode: Option<(&str, Option<Span>)>,
        own_cards: Option<Node>,
        mut sources: Sources,
        named_at: Option<Span>,
    ) -> Result<Arc<Rules>, Error> {
        let is_for_scenario = sources.next_id() != FileId(0);
        let rules = self.stack(folder, &mut sources, named_at, &mut Vec::new()).and_then(|stack| {
            let removed = stack.removed.clone();
            load::rules(stack, mode, own_cards, &sources).map_err(|error| removed.explain(error, &sources))
        });
        rules.map(|rules| Arc::new(Rules { is_for_scenario, ..rules })).map_err(|error| sources.error(error))
    }

    fn stack(
        &self,
        folder: &Location,
        sources: &mut Sources,
        named_at: Option<Span>,
        above: &mut Vec<Location>,
    ) -> Loaded<Stack> {
        let refuse = |message: Text| Diagnostic { span: named_at, ..Diagnostic::nowhere(message) };
        let shown = folder.path.display().to_string();
        let identity =
            self.files(folder).identity(&folder.path).ok().filter(|_| self.has_main_file(folder)).ok_or_else(|| {
                let message = text!(
                    "`{shown}` is neither a built-in ruleset nor a folder with a {MAIN_FILE}",
                    "`{shown}` no es un reglamento incluido ni una carpeta con un {MAIN_FILE}"
                );
                let (name, known) = (folder_name(&folder.path), self.built_in_names());
                if named_at.is_none() || liza_lang::nearest(&name, known.iter().copied()).is_some() {
                    return refuse(message).suggest(&name, known);
                }
                let known = known.join(", ");
                refuse(message).help(text!(
                    "a path is relative to this file, whose own folder is `.`; the built-in rulesets are: {known}",
                    "una ruta es relativa a este archivo, cuya carpeta es `.`; los reglamentos incluidos son: {known}"
                ))
            })?;
        let id = folder_name(&identity);
        let identity = Location { path: identity, ..*folder };
        if let Some(first) = above.iter().position(|earlier| *earlier == identity) {
            let circle = above[first..]
                .iter()
                .chain([&identity])
                .map(|it| folder_name(&it.path))
                .collect::<Vec<_>>()
                .join(" -> ");
            return Err(refuse(text!(
                "rulesets extend each other in a circle: {circle}",
                "los reglamentos se extienden en círculo: {circle}"
            )));
        }
        if above.len() == MAX_EXTENDS {
            return Err(refuse(text!(
                "rulesets extend one another past the limit of {MAX_EXTENDS}",
                "los reglamentos se extienden más allá del límite de {MAX_EXTENDS}"
            )));
        }
        above.push(identity);
        let mut stack = self.layer(id, folder, sources)?;
        glossary::spell_out(&mut stack.tree);
        let words = glossary::given(&stack.tree);
        let parent = stack.tree.remove("extends").map(|extends| {
            self.stack(&self.locate(extends.string()?, &folder.path), sources, Some(extends.span), above)
        });
        let parent = parent.transpose()?;
        // Sheets come last, since they may call whatever is declared or inherited by its name.
        let own = tables::Folder { files: self.files(folder), path: &folder.path, id: &stack.id };
        own.read(&stack.spreadsheets, &mut stack.tree, parent.as_ref().map(|parent| &parent.tree), sources)?;
        if let Some(mut parent) = parent {
            // A patch that removes presets would otherwise inherit scenarios that cannot load.
            if !stack.tree.remove("scenarios").map_or(Ok(true), |inherits| inherits.bool())? {
                parent.scenarios.clear();
            }
            check_slips(&parent.tree, &stack.tree)?;
            parent.removed.note(&parent.tree, &stack.tree);
            parent.tree.overlay(stack.tree);
            parent.scenarios.extend(stack.scenarios);
            (stack.tree, stack.scenarios, stack.removed) = (parent.tree, parent.scenarios, parent.removed);
            stack.stray_word = parent.stray_word;
        }
        stack.stray_word = stack.stray_word.or_else(|| glossary::stray(&words, &stack.tree));
        Ok(stack)
    }

    /// One folder's files: the main one, the other TOML files beside it, and those under `tests/`.
    fn layer(&self, id: String, folder: &Location, sources: &mut Sources) -> Loaded<Stack> {
        let listed = |inside: &str| {
            let mut files = self.files(folder).list(&folder.path.join(inside)).unwrap_or_default();
            files.retain(|file| without_toml(file) != file && !file.starts_with('.'));
            files.sort_by_key(|file| (file != MAIN_FILE, file.clone()));
            files.into_iter().map(|file| format!("{inside}{file}")).collect::<Vec<_>>()
        };
        let stem = |file: &str| without_toml(file.trim_start_matches("scenarios/")).to_string();
        let mut scenarios: Names<_> = listed("scenarios/").iter().map(|file| (stem(file), folder.join(file))).collect();
        let (mut joined, mut tests, mut spreadsheets) = (None::<Node>, Vec::new(), Vec::new());
        for file in [listed(""), listed("tests/")].concat() {
            let mut root = self.read(&folder.join(&file), &format!("{id}/{file}"), sources)?;
            if root.get("side").is_some() && file != MAIN_FILE {
                scenarios.insert(stem(&file), folder.join(&file));
                continue;
            }
            root.remove("format");
            tests.extend(root.remove("test").iter().flat_map(Node::items).cloned());
            spreadsheets.extend(root.remove("spreadsheet").iter().flat_map(Node::items).cloned());
            match &mut joined {
                Some(joined) => joined.join(root, sources)?,
                None => joined = Some(root),
            }
        }
        let tree = joined.ok_or_else(|| Diagnostic::nowhere(text!("cannot read `{id}`", "no se puede leer `{id}`")))?;
        Ok(Stack {
            id,
            location: folder.clone(),
            tree,
            tests,
            spreadsheets,
            scenarios,
            removed: Removed::default(),
            stray_word: None,
        })
    }

    fn read(&self, file: &Location, short: &str, sources: &mut Sources) -> Loaded<Node> {
        parse(file.path.display().to_string(), short, read_file(self.files(file), &file.path)?, sources)
    }
}

fn parse(path: String, short: &str, bytes: Vec<u8>, sources: &mut Sources) -> Loaded<Node> {
    check_size(&path, &bytes)?;
    let content = decode(&path, bytes)?;
    let id = sources.add(path, short.into(), content);
    let root = tree::parse(sources, id)?;
    if let Some(node) = root.get("format").filter(|node| node.whole(1..=FORMAT as usize).is_err()) {
        let format = node.number()?;
        let message = text!(
            "this file is in format {format}, and this version of Liza reads format {FORMAT}",
            "este archivo usa el formato {format}, y esta versión de Liza lee el formato {FORMAT}"
        );
        return Err(Diagnostic::at(node.span, message));
    }
    Ok(root)
}

/// A file's name without its `.toml`, in any letter case.
fn without_toml(file: &str) -> &str {
    file.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case("toml")).map_or(file, |(stem, _)| stem)
}

fn folder_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
}
