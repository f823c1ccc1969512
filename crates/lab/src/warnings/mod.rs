//! What is legal and probably wrong. A warning that is often false teaches people to skip them all, so where there is
//! doubt there is none.

mod chances;
mod percents;
mod played;
mod scripts;
mod translations;
mod unused;

use crate::Watch;
use liza_lang::{Diagnostic, Span, Text, text};
use liza_rules::tree::Node;
use liza_rules::{Concern, Error, Holder, Place, Rules, Scenario};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// Of each kind. Any more are only counted.
pub const MAX_LISTED: usize = 20;

#[derive(Clone, Debug, Default)]
pub struct Warnings {
    pub listed: Vec<Warning>,
    /// How many of each kind were left off the list.
    pub omitted: Vec<(Concern, usize)>,
}

#[derive(Clone, Debug)]
pub struct Warning {
    pub concern: Concern,
    /// The key under `[meant]` that silences it.
    pub key: String,
    /// Its message, its place and what to try.
    pub details: Error,
}

/// A path such as `ability`, `ember`, `power`. It is the same in every mode, as positions are not.
type Subject = Vec<String>;

struct Finding {
    concern: Concern,
    subject: Subject,
    message: Text,
    help: Text,
    span: Span,
    /// A fault's, which stands in for the span.
    place: Option<Place>,
    rules: Arc<Rules>,
}

impl Warnings {
    /// Reads the ruleset in each of its modes, and plays its scenarios.
    pub fn of_rules(modes: &[Arc<Rules>], scenarios: &[Scenario], watch: Watch) -> Self {
        let patched = scenarios.iter().map(|scenario| &scenario.rules).filter(|rules| rules.has_own_cards());
        let variants: Vec<&Arc<Rules>> = modes.iter().chain(patched).collect();
        let mut findings = unused::find(&variants, scenarios);
        findings.extend(variants.iter().flat_map(|rules| chances::find(rules)));
        findings.extend(variants.iter().flat_map(|rules| percents::find(rules)));
        findings.extend(translations::find(&variants, scenarios));
        let pairings = modes.first().filter(|_| scenarios.is_empty()).map(crate::conformance::pairings);
        let mut met = played::find(pairings.as_deref().unwrap_or(scenarios), watch);
        // A chance that is wrong as it is written has been told at its cause.
        let written = findings.iter().filter(|it| it.concern == Concern::Chance);
        let written: FxHashSet<String> = written.map(|it| it.subject[0].clone()).collect();
        met.retain(|it| it.concern != Concern::Chance || !written.contains(&it.subject[0]));
        Self::new(findings.into_iter().chain(met))
    }

    /// Only what its fights show.
    pub fn of_scenario(scenario: &Scenario, watch: Watch) -> Self {
        Self::new(played::find(std::slice::from_ref(scenario), watch))
    }

    fn new(findings: impl IntoIterator<Item = Finding>) -> Self {
        let mut told = FxHashSet::default();
        let mut findings: Vec<Finding> =
            findings.into_iter().filter(|it| !it.is_meant() && told.insert((it.concern, it.subject.clone()))).collect();
        findings.sort_by_key(|it| it.concern);
        let mut warnings = Self::default();
        for alike in findings.chunk_by(|a, b| a.concern == b.concern) {
            warnings.listed.extend(alike.iter().take(MAX_LISTED).map(Finding::warning));
            warnings.omitted.extend((alike.len() > MAX_LISTED).then(|| (alike[0].concern, alike.len() - MAX_LISTED)));
        }
        warnings
    }

    pub fn count(&self) -> usize {
        self.listed.len() + self.omitted.iter().map(|(_, count)| count).sum::<usize>()
    }
}

impl Finding {
    fn new(concern: Concern, subject: Subject, rules: &Arc<Rules>, span: Span, (message, help): (Text, Text)) -> Self {
        Self { concern, subject, message, help, span, place: None, rules: rules.clone() }
    }

    fn is_meant(&self) -> bool {
        self.rules.is_meant(self.concern, &self.subject)
    }

    fn warning(&self) -> Warning {
        let is_bare = |key: &str| key.chars().all(|it| it.is_ascii_alphanumeric() || matches!(it, '_' | '-'));
        let written = |key: &String| if is_bare(key) { key.clone() } else { serde_json::json!(key).to_string() };
        let key = self.subject.iter().fold(self.concern.id().to_string(), |path, key| path + "." + &written(key));
        let details = self.rules.sources.error(Diagnostic::at(self.span, self.message.clone()).help(self.help.clone()));
        let details = self.place.iter().cloned().fold(details, Error::at);
        Warning { concern: self.concern, key, details }
    }
}

fn subject(parts: &[&str]) -> Subject {
    parts.iter().map(|part| part.to_string()).collect()
}

/// The section that defines it, and its id.
fn address(holder: Holder, rules: &Rules) -> [&str; 2] {
    [crate::report::kind_of(holder, rules), &rules.card(holder).about.id]
}

/// Unlike the span's own place, it is quick to find however long the file.
fn start_of_file(span: Span, rules: &Rules) -> Place {
    rules.sources.place(Span { file: span.file, ..Span::default() })
}

fn written(holder: Holder, rules: &Rules) -> Option<&Node> {
    address(holder, rules).into_iter().try_fold(rules.written(), Node::get)
}

/// Where a named value is given, which may be in what the thing inherits.
fn value_node<'a>(holder: Holder, name: &str, rules: &'a Rules) -> Option<&'a Node> {
    written(holder, rules)?.get("values")?.get(name)
}

/// The finding that a status's triggers on one hook never fire.
fn silent_trigger(status: usize, hook: usize, rules: &Arc<Rules>, why: Text, help: Text) -> Finding {
    let (holder, subject) = (Holder::Status(status), trigger_subject(status, hook, rules));
    let (id, hook) = (&subject[1], &subject[2]);
    let node = ["on", "before"].iter().find_map(|when| written(holder, rules)?.get(when)?.given(hook));
    let message =
        text!("the trigger of `{id}` on `{hook}` {why}", "el disparador de `{id}` en `{hook}` {why}", why = why);
    let span = node.map_or(rules.card(holder).about.span, |node| node.key);
    Finding::new(Concern::NeverFires, subject, rules, span, (message, help))
}

fn trigger_subject(status: usize, hook: usize, rules: &Rules) -> Subject {
    let [section, id] = address(Holder::Status(status), rules);
    subject(&[section, id, rules.words.hooks.get_index(hook).map_or("", |(name, _)| name)])
}
