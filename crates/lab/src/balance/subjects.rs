//! The matchups that two rulesets have in common.

use super::bouts::{duel_number, numbered, round_robin};
use super::roster::{Roster, against, assign};
use super::{Change, Diff};
use crate::study::Variant;
use liza_lang::Text;
use liza_rules::{Error, Kind, Library, Rules, Scenario};
use std::sync::Arc;

/// Something to play under both rulesets.
pub(super) struct Subject {
    pub id: String,
    pub name: Text,
    /// The side whose wins count, and its opponent if it has only one. Each is an id and a name.
    pub sides: ((String, Text), Option<(String, Text)>),
    pub source: Source,
}

pub(super) enum Source {
    /// Each preset's position before and after.
    Duel([[usize; 2]; 2]),
    /// Before and after, and the side whose wins count.
    Scenario(Box<[Scenario; 2]>, usize),
}

/// A scenario that both rulesets name, and that one of them cannot load.
pub(super) struct Unloaded {
    pub id: String,
    pub errors: [Option<Error>; 2],
}

/// Both rulesets, the earlier first.
pub(super) struct Versions<'a> {
    pub question: &'a Diff,
    pub rules: [&'a Arc<Rules>; 2],
    pub rosters: [Roster; 2],
}

impl Diff {
    fn assignments(&self, version: usize) -> impl Iterator<Item = &String> {
        self.set.iter().chain(self.with.iter().filter(move |_| version == 1))
    }
}

impl<'a> Versions<'a> {
    pub fn new(question: &'a Diff, rules: [&'a Arc<Rules>; 2]) -> Result<Self, Error> {
        let [before, after] = [0, 1].map(|version| Roster::new(rules[version], question.assignments(version)));
        Ok(Self { question, rules, rosters: [before?, after?] })
    }

    /// The chosen presets that both have, with each one's position before and after.
    pub fn presets(&self) -> Result<Vec<[usize; 2]>, Error> {
        if self.question.is_narrowed() && self.question.presets.is_empty() {
            return Ok(Vec::new());
        }
        let (members, _) = self.rosters[1].choose(&self.question.presets, &self.question.without)?;
        let earlier = |after: usize| {
            let same = |(_, about): &(usize, &liza_rules::About)| about.id == self.rosters[1].unit(after).id;
            Some([self.rules[0].all(Kind::Preset).into_iter().find(same)?.0, after])
        };
        Ok(members.into_iter().filter_map(earlier).collect())
    }

    pub fn duels(&self, presets: &[[usize; 2]]) -> Vec<Subject> {
        let duel = |(one, other): (usize, usize)| {
            let pair = [presets[one], presets[other]];
            let [one, other] = pair.map(|[_, after]| &self.rules[1].presets[after].about);
            let (id, name) = (format!("{}/{}", one.id, other.id), against(&one.name, &other.name));
            let [one, other] = [one, other].map(|it| (it.id.clone(), it.name.clone()));
            Subject { id, name, sides: (one, Some(other)), source: Source::Duel(pair) }
        };
        round_robin(presets.len()).map(duel).collect()
    }

    /// Also notes the scenarios that were added, removed or rewritten.
    pub fn scenarios(
        &self,
        library: &Library,
        changes: &mut Vec<Change>,
    ) -> Result<(Vec<Subject>, Vec<Unloaded>), Error> {
        let (mut subjects, mut unloaded) = (Vec::new(), Vec::new());
        for name in self.scenario_names(library)? {
            let path = format!("scenario.{name}");
            let [was, is] = self.rules.map(|rules| rules.scenario_names().any(|it| it == name));
            if !(was && is) {
                changes.push(Change::bare(path, was, is));
                continue;
            }
            let written = self.rules.map(|rules| library.scenario_of(rules, &name));
            if let [Ok(before), Ok(after)] = &written {
                let [old, new] = [before, after].map(substance);
                changes.extend((old != new).then(|| Change::bare(path, true, true).with_lines(&old, &new)));
            }
            let [before, after] = written;
            match [self.as_set(before, 0), self.as_set(after, 1)] {
                [Ok(before), Ok(after)] => subjects.extend(Subject::of_scenario(&name, [before, after])),
                loaded => unloaded.push(Unloaded { id: name, errors: loaded.map(Result::err) }),
            }
        }
        Ok((subjects, unloaded))
    }

    fn scenario_names(&self, library: &Library) -> Result<Vec<String>, Error> {
        let mut names: Vec<_> = self.rules.iter().flat_map(|rules| rules.scenario_names()).map(String::from).collect();
        if self.question.is_narrowed() {
            let id = |name: &String| Ok(library.scenario_of(self.rules[1], name)?.id.rsplit('/').take(1).collect());
            names = self.question.scenarios.iter().map(id).collect::<Result<_, Error>>()?;
        }
        names.sort();
        names.dedup();
        Ok(names)
    }

    fn as_set(&self, scenario: Result<Scenario, Error>, version: usize) -> Result<Scenario, Error> {
        let mut scenario = scenario?;
        self.question.assignments(version).try_for_each(|it| assign(&mut scenario, it, self.rules[version]))?;
        Ok(scenario)
    }

    /// Before and after, on the same dice; a duel again with its sides swapped.
    pub fn variants(&self, subject: &Subject) -> Vec<Variant> {
        match &subject.source {
            Source::Scenario(both, side) => both.iter().map(|it| numbered(it.clone(), *side, 0)).collect(),
            Source::Duel([one, other]) => {
                let seated = |(side, [first, second]): (usize, [&[usize; 2]; 2])| {
                    let scenario =
                        |version: usize| self.rosters[version].scenario([&[first[version]], &[second[version]]]);
                    [0, 1].map(|version| numbered(scenario(version), side, duel_number(first[0], second[0])))
                };
                [[one, other], [other, one]].into_iter().enumerate().flat_map(seated).collect()
            }
        }
    }
}

/// The lines of a scenario's file, without its title and description.
fn substance(scenario: &Scenario) -> Vec<String> {
    let plain = Scenario { name: Text::default(), description: None, ..scenario.clone() };
    plain.to_toml("").lines().map(String::from).collect()
}

impl Subject {
    /// One for a scenario of two sides, and else one for each side.
    fn of_scenario(id: &str, both: [Scenario; 2]) -> Vec<Self> {
        let [before, after] = &both;
        let name = |side: usize| (after.sides[side].name.clone(), Text::same(&after.sides[side].name));
        let (count, is_duel) = (before.sides.len().min(after.sides.len()), both.iter().all(|it| it.sides.len() == 2));
        let subject = |side| Self {
            id: id.into(),
            name: after.name.clone(),
            sides: (name(side), is_duel.then(|| name(1))),
            source: Source::Scenario(Box::new(both.clone()), side),
        };
        (0..if is_duel { 1 } else { count }).map(subject).collect()
    }

    pub fn is_scenario(&self) -> bool {
        matches!(self.source, Source::Scenario(..))
    }
}
