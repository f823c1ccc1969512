//! What a patch changed, and which matchups it moved.

use super::bouts::{Arena, checked_fights};
use super::changes::{assigned, changes};
use super::roster::Roster;
use super::shift::{self, Meeting, joint_z};
use super::subjects::{Source, Subject, Versions};
use super::{Change, MATRIX_FIGHTS, Run, Shift};
use crate::Stop;
use crate::study::{Setup, Variant};
use liza_lang::{Language, text};
use liza_rules::{Error, Library, Rules};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Default, Deserialize, ts_rs::TS)]
#[serde(default, deny_unknown_fields)]
pub struct Diff {
    /// With neither presets nor scenarios named, all of both are played.
    pub presets: Vec<String>,
    pub scenarios: Vec<String>,
    pub without: Vec<String>,
    /// Set in both rulesets, as in [`super::Matrix`].
    pub set: Vec<String>,
    /// Set in the second alone.
    pub with: Vec<String>,
    /// The most that a matchup's win rate may move.
    pub fail_over: Option<f64>,
    /// Of each matchup, under each ruleset.
    pub fights: Option<u64>,
    pub seed: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Patch {
    pub before: String,
    pub after: String,
    /// Of the game, after the patch.
    pub name: String,
    #[serde(flatten)]
    pub run: Run,
    pub changes: Vec<Change>,
    /// Those that surely moved come first, the largest move first.
    pub matchups: Vec<Shift>,
    /// Each preset against all the others, in the same order. The gate does not look at these.
    pub presets: Vec<Shift>,
    /// One for each matchup, and a second for the other side where there were draws.
    pub comparisons: usize,
    pub skipped: Vec<Skipped>,
    pub gate: Option<Gate>,
}

/// A matchup that both rulesets have, and one or both cannot play.
#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Skipped {
    pub id: String,
    pub reason: String,
    /// It could be played before the patch.
    pub broken: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, ts_rs::TS)]
pub struct Gate {
    pub limit: f64,
    /// Every fight was played, none faulted, and no matchup is over or broken.
    pub passed: bool,
    /// Matchups that surely moved by more than the limit.
    pub over: usize,
    /// Others that may have, which more fights would settle.
    pub undecided: usize,
    pub broken: usize,
}

impl Diff {
    pub(super) fn is_narrowed(&self) -> bool {
        !self.presets.is_empty() || !self.scenarios.is_empty()
    }

    /// `library` is the one that loaded the two rulesets.
    pub fn answer(
        &self,
        before: &Arc<Rules>,
        after: &Arc<Rules>,
        library: &Library,
        setup: &Setup,
    ) -> Result<Patch, Error> {
        let (language, fights) = (setup.language, checked_fights(self.fights.unwrap_or(MATRIX_FIGHTS))?);
        if let Some(limit) = self.fail_over.filter(|limit| !(0.0..1.0).contains(limit)) {
            return Err(Error::new(text!(
                "the limit must be from 0 to below 1, not {limit}: 0.05 or 5% is five percentage points",
                "el límite debe ir de 0 a menos de 1, no {limit}: 0.05 o 5% son cinco puntos porcentuales"
            )));
        }
        let versions = Versions::new(self, [before, after])?;
        let mut changes = changes(before, after, language);
        let mut roster = Roster::new(after, &self.set)?;
        for (done, assignment) in (1..).zip(&self.with) {
            let changed = Roster::new(after, self.set.iter().chain(&self.with[..done]))?;
            changes.extend(assigned(assignment, &roster, &changed, language));
            roster = changed;
        }
        let presets = versions.presets()?;
        let (scenarios, unloaded) = versions.scenarios(library, &mut changes)?;
        let mut skipped: Vec<_> = unloaded
            .iter()
            .filter_map(|it| Skipped::new(&it.id, it.errors.each_ref().map(Option::as_ref), language))
            .collect();

        let (duels, mut arena) = (versions.duels(&presets), Arena::new(self.seed, setup)?);
        arena.runner.expect(2 * fights * (scenarios.len() + duels.len()) as u64);
        let mut met = Vec::new();
        for (subjects, fights) in [(&scenarios, fights), (&duels, fights.div_ceil(2))] {
            for subjects in subjects.chunks(arena.runner.at_once() / 4) {
                let results = subjects.iter().zip(play(subjects, &versions, fights, &mut arena, language));
                results.for_each(|(subject, result)| match result {
                    Ok(meeting) => met.push((subject, meeting)),
                    Err(refused) => skipped.push(refused),
                });
            }
        }
        let (run, is_same) = (arena.finish(), changes.iter().all(|change| change.wording));
        met.retain(|(_, meeting)| meeting.paired.fights > 0);
        met.iter_mut().for_each(|(_, meeting)| meeting.paired.twins = is_same);
        if self.fail_over.is_some()
            && run.fights == 0
            && run.stopped == Stop::Complete
            && !skipped.iter().any(|it| it.broken)
        {
            return Err(Error::new(text!(
                "the gate has nothing to check: there is no scenario or pair of presets that both rulesets can play",
                "el control no tiene nada que comprobar: no hay escenario ni pareja de plantillas que puedan jugar \
                 ambos reglamentos"
            )));
        }
        let second_sides = met.iter().filter(|(subject, it)| subject.sides.1.is_some() && it.has_draws());
        let comparisons = met.len() + second_sides.count();
        let z = joint_z(comparisons);
        let mut matchups: Vec<_> =
            met.iter().map(|(subject, meeting)| moved_most(subject, meeting, z, language)).collect();
        shift::sort(&mut matchups);
        Ok(Patch {
            before: before.id.clone(),
            after: after.id.clone(),
            name: after.game.about.name.get(language).into(),
            gate: self.fail_over.map(|limit| Gate::new(limit, &matchups, &skipped, &run)),
            run,
            changes,
            matchups,
            presets: overall(&presets, &met, after, language),
            comparisons,
            skipped,
        })
    }
}

fn play(
    subjects: &[Subject],
    versions: &Versions,
    fights: u64,
    arena: &mut Arena,
    language: Language,
) -> Vec<Result<Meeting, Skipped>> {
    if arena.runner.is_cancelled() {
        return Vec::new();
    }
    let mut variants: Vec<_> = subjects.iter().flat_map(|subject| versions.variants(subject)).collect();
    let pairs: Vec<_> = (0..variants.len()).step_by(2).map(|before| (before + 1, before)).collect();
    let paired = arena.play(&mut variants, fights, &pairs);
    let seats: Vec<_> = variants.as_chunks::<2>().0.iter().zip(paired).collect();
    let meet = |(subject, seats): (&Subject, &[(&[Variant; 2], _)])| {
        let mut meeting = Meeting::default();
        for (both, paired) in seats {
            Skipped::new(&subject.id, both.each_ref().map(Variant::refusal), language).map_or(Ok(()), Err)?;
            meeting.add(&Meeting { scores: both.each_ref().map(Variant::score), paired: *paired });
        }
        Ok(meeting)
    };
    subjects.iter().zip(seats.chunks(seats.len() / subjects.len())).map(meet).collect()
}

/// With draws, one side's wins can move while the other's stay.
fn moved_most(subject: &Subject, meeting: &Meeting, z: f64, language: Language) -> Shift {
    let shift = |meeting: &Meeting, (side, side_name): &(String, liza_lang::Text)| Shift {
        side: side.clone(),
        side_name: side_name.get(language).into(),
        is_scenario: subject.is_scenario(),
        ..meeting.shift(subject.id.clone(), subject.name.get(language), z)
    };
    let first = shift(meeting, &subject.sides.0);
    let Some(second) = subject.sides.1.as_ref().map(|side| shift(&meeting.turned(), side)) else { return first };
    let size = |it: &Shift| (it.at_least, it.difference.delta.abs());
    let at_most = first.at_most.max(second.at_most);
    Shift { at_most, ..if size(&second) > size(&first) { second } else { first } }
}

fn overall(presets: &[[usize; 2]], met: &[(&Subject, Meeting)], after: &Rules, language: Language) -> Vec<Shift> {
    let mut sums = vec![Meeting::default(); after.presets.len()];
    for (subject, meeting) in met {
        if let Source::Duel([[_, one], [_, other]]) = subject.source {
            sums[one].add(meeting);
            sums[other].add(&meeting.turned());
        }
    }
    let shift = |(sum, preset): (&Meeting, &liza_rules::Preset)| {
        let name = preset.about.name.get(language);
        (sum.paired.fights > 0).then(|| sum.shift(preset.about.id.clone(), name, joint_z(presets.len())))
    };
    let mut shifts: Vec<_> = sums.iter().zip(&after.presets).filter_map(shift).collect();
    shift::sort(&mut shifts);
    shifts
}

impl Skipped {
    fn new(id: &str, [before, after]: [Option<&Error>; 2], language: Language) -> Option<Self> {
        Some(Self { id: id.into(), reason: after.or(before)?.message().get(language).into(), broken: before.is_none() })
    }
}

impl Gate {
    fn new(limit: f64, matchups: &[Shift], skipped: &[Skipped], run: &Run) -> Self {
        let over = matchups.iter().filter(|it| it.at_least > limit).count();
        let undecided = matchups.iter().filter(|it| it.at_most > limit).count() - over;
        let broken = skipped.iter().filter(|it| it.broken).count();
        Self {
            limit,
            passed: over + broken == 0 && run.faults == 0 && run.stopped == Stop::Complete,
            over,
            undecided,
            broken,
        }
    }
}
