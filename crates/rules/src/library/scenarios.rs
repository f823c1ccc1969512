//! Finds a scenario, and the rules that it is played under.

use super::{Library, Location, folder_name, parse, without_toml};
use crate::tree::Node;
use crate::{Error, Files, Rules, Scenario, Sources, fold, scenario};
use liza_lang::{Diagnostic, Span, text};
use std::path::Path;

impl Library {
    /// Loads a scenario file, or `RULES/NAME`.
    pub fn scenario(&self, name: &str) -> Result<Scenario, Error> {
        let (folder, stem) = name.rsplit_once('/').unwrap_or(("", name));
        let ruleset = self.locate(folder, Path::new(""));
        let is_in_folder =
            || self.outside.identity(name.as_ref()).is_err() && self.has_main_file(&ruleset) && !folder.is_empty();
        if ruleset.built_in || without_toml(stem) == stem && is_in_folder() {
            return self.own_scenario(&ruleset, stem).unwrap_or_else(|| self.scenario_of(&*self.rules(folder)?, stem));
        }
        if self.is_ruleset(name) {
            let rules = self.rules(name)?;
            let all = rules
                .scenario_names()
                .map(|stem| format!("{}/{stem}", name.trim_end_matches('/')))
                .collect::<Vec<_>>()
                .join(", ");
            let error = Diagnostic::nowhere(text!(
                "`{name}` is a ruleset, not a scenario",
                "`{name}` es un reglamento, no un escenario"
            ));
            let file = Path::new(name).join("scenarios").join("duel.toml").display().to_string();
            let help = match all.as_str() {
                "" => text!(
                    "it has no scenarios yet: write {file} with `rules = \"..\"` and, for each of two sides, \
                     `[[side]]` and `unit = [{{ preset = \"...\" }}]`",
                    "aún no tiene escenarios: escribe {file} con `rules = \"..\"` y, para cada uno de dos bandos, \
                     `[[side]]` y `unit = [{{ preset = \"...\" }}]`"
                ),
                _ => text!("its scenarios are: {all}", "sus escenarios son: {all}"),
            };
            return Err(error.help(help).into());
        }
        let mut sources = Sources::default();
        let file = Location { built_in: false, path: name.into() };
        let root = self.read(&file, stem, &mut sources).map_err(|error| match error.span {
            None if self.outside.identity(&file.path).is_err() => {
                let own = self.outside.list(&ruleset.path.join("scenarios")).unwrap_or_default();
                let folder = if folder.is_empty() { "." } else { folder };
                let own = own.iter().map(|file| format!("{folder}/{}", without_toml(file)));
                let known: Vec<String> =
                    own.filter(|_| self.has_main_file(&ruleset)).chain(self.built_in_scenarios()).collect();
                match known.iter().find(|known| **known == format!("{folder}/{}", without_toml(stem))) {
                    Some(own) => error.help(text!("did you mean `{own}`?", "¿quisiste decir `{own}`?")),
                    None => error.suggest(name, known.iter().map(String::as_str)),
                }
            }
            _ => error,
        });
        let root = root.map_err(|error| sources.error(error))?;
        let (rules, span) = scenario::rules_named(&root).map_err(|error| sources.error(error))?;
        let location = self.locate(rules, file.path.parent().unwrap_or(Path::new("")));
        self.finish_scenario(stem, &root, sources, &location, Some(span))
    }

    /// Spares loading the ruleset a second time just to find one of its own files. `None` leaves a name that is
    /// inherited, unknown or written another way to [`Self::scenario_of`].
    fn own_scenario(&self, ruleset: &Location, stem: &str) -> Option<Result<Scenario, Error>> {
        let (files, name) = (self.files(ruleset), format!("{stem}.toml"));
        let id = folder_name(&files.identity(&ruleset.path).ok()?);
        let holds_it = |folder: &&Location| files.list(&folder.path).is_ok_and(|files| files.contains(&name));
        let (root, sources) =
            [ruleset.clone(), ruleset.join("scenarios")].iter().filter(holds_it).find_map(|folder| {
                let mut sources = Sources::default();
                let root = self.read(&folder.join(&name), &format!("{id}/scenarios/{name}"), &mut sources).ok()?;
                root.get("side").is_some().then_some((root, sources))
            })?;
        Some(self.finish_scenario(&format!("{id}/{stem}"), &root, sources, ruleset, None))
    }

    /// Loads a scenario that is not on the disk. `allow` turns its `rules` into a built-in name or a folder, or
    /// refuses it, so the scenario itself cannot cause any file to be read.
    pub fn scenario_from(
        &self,
        file: &str,
        bytes: Vec<u8>,
        allow: impl FnOnce(&str) -> Result<String, Diagnostic>,
    ) -> Result<Scenario, Error> {
        let mut sources = Sources::default();
        let root = parse(file.into(), file, bytes, &mut sources).map_err(|error| sources.error(error))?;
        let (rules, span) = scenario::rules_named(&root).map_err(|error| sources.error(error))?;
        let rules = allow(rules).map_err(|error| sources.error(Diagnostic { span: Some(span), ..error }))?;
        self.finish_scenario(file, &root, sources, &self.locate(&rules, Path::new("")), Some(span))
    }

    /// One of a ruleset's own or inherited scenarios, played under that ruleset.
    pub fn scenario_of(&self, rules: &Rules, name: &str) -> Result<Scenario, Error> {
        let wanted = fold(without_toml(name));
        let Some((stem, file)) = rules.scenarios.iter().find(|(stem, _)| fold(stem) == wanted) else {
            return Err(Diagnostic::unknown(
                Span::default(),
                &text!("scenario", "el escenario"),
                name,
                rules.scenario_names(),
            )
            .into());
        };
        let mut sources = Sources::default();
        let short = format!("{}/scenarios/{stem}.toml", rules.id);
        let root = self.read(file, &short, &mut sources).map_err(|error| sources.error(error))?;
        self.finish_scenario(&format!("{}/{stem}", rules.id), &root, sources, &rules.location, None)
    }

    /// What a scenario file in `folder` must give as `rules` to be played under this ruleset.
    pub fn rules_seen_from(&self, rules: &Rules, folder: &Path) -> Result<String, Error> {
        let Location { built_in, path } = &rules.location;
        if *built_in {
            return Ok(rules.id.clone());
        }
        let identity = |path: &Path| {
            self.outside.identity(&Path::new(".").join(path)).map_err(|cause| {
                let path = path.display();
                Error::new(text!("cannot open `{path}`: {cause}", "no se puede abrir `{path}`: {cause}"))
            })
        };
        let whole = identity(path)?;
        let way = pathdiff::diff_paths(&whole, identity(folder)?).unwrap_or(whole);
        Ok(match way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/") {
            way if way.is_empty() => ".".into(),
            way if self.locate(&way, folder).built_in => format!("./{way}"),
            way => way,
        })
    }

    fn finish_scenario(
        &self,
        id: &str,
        root: &Node,
        sources: Sources,
        rules: &Location,
        named_at: Option<Span>,
    ) -> Result<Scenario, Error> {
        let mode =
            root.read("mode", |mode| Ok((mode.string()?, Some(mode.span)))).map_err(|error| sources.error(error))?;
        let rules = self.load(rules, mode, scenario::own_cards(root), sources, named_at)?;
        scenario::read(without_toml(id), root, &rules)
            .map_err(|error| rules.sources.error(rules.removed.explain(error, &rules.sources)))
    }

    fn built_in_scenarios(&self) -> Vec<String> {
        let of = |ruleset: &str| {
            let files = self.built_in.list(&Path::new(ruleset).join("scenarios")).unwrap_or_default();
            files.iter().map(|file| format!("{ruleset}/{}", without_toml(file))).collect::<Vec<_>>()
        };
        self.built_in_names().into_iter().flat_map(of).collect()
    }
}
