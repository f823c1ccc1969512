//! A search's budgets and books. They count loadouts and fights, never time, so the threads change nothing.

use super::finals::Found;
use super::race::{Contender, Plan};
use super::space::{Loadout, Space, without};
use super::{MAX_CANDIDATES, MAX_FIGHTS, Method, legal};
use crate::study::{Field, Paired, Recipe, Runner, Score, Variant, VariantFault};
use indexmap::IndexSet;
use liza_lang::{Language, text};
use liza_rules::Error;
use std::collections::BTreeMap;
use std::ops::Range;

/// The search's dice lie past any finalist's, which leaves those fresh.
const FIRST_DIE: u64 = MAX_FIGHTS;
/// How many loadouts may be checked for each that may be played.
const CHECKS: usize = 8;
pub(super) const FINALISTS: usize = 5;
/// A listed space costs at most one in so many of the fights that playing all of it would.
const THRIFT: u64 = 5;
/// A smaller space gets the budget of one this large, which the finalists need.
const SMALLEST_SPACE: u64 = 25;

pub(super) struct Search<'a> {
    pub space: &'a Space<'a>,
    pub runner: &'a Runner<'a>,
    pub field: &'a Field,
    /// Of a finalist, against each opponent.
    pub fights: u64,
    pub candidates: usize,
    pub swaps: Option<usize>,
    pub language: Language,
    /// Each loadout that has been played, with how it stood against the winner of its race.
    pub tried: BTreeMap<Loadout, f64>,
    checked: BTreeMap<Loadout, bool>,
    /// For each item that has been tried, why it was refused; `None` once a loadout with it was not.
    pub refusals: BTreeMap<usize, Option<Error>>,
    pub faults: u64,
    pub fault_causes: Vec<VariantFault>,
    next_die: u64,
}

impl<'a> Search<'a> {
    pub fn new(
        space: &'a Space<'a>,
        runner: &'a Runner<'a>,
        field: &'a Field,
        fights: u64,
        candidates: usize,
        swaps: Option<usize>,
        language: Language,
    ) -> Self {
        Self {
            space,
            runner,
            field,
            fights,
            candidates,
            swaps,
            language,
            tried: BTreeMap::new(),
            checked: BTreeMap::new(),
            refusals: BTreeMap::new(),
            faults: 0,
            fault_causes: Vec::new(),
            next_die: FIRST_DIE,
        }
    }

    pub fn run(&mut self) -> Result<Found, Error> {
        let mut baseline = self.contender(self.space.baseline.clone());
        let listed = match self.swaps {
            Some(1) => Some(self.within_reach(1, MAX_CANDIDATES).ok_or_else(|| {
                Error::new(text!(
                    "there are more single changes than the limit of {MAX_CANDIDATES}",
                    "hay más cambios sueltos que el límite de {MAX_CANDIDATES}"
                ))
            })?),
            Some(swaps) => self.within_reach(swaps, self.candidates),
            None => self.everything(),
        };
        let Some(listed) = listed else {
            let challengers = self.climb(&mut baseline);
            return Ok(self.hold_finals(Method::Local, baseline, challengers, FINALISTS));
        };
        let budget = (listed.len() as u64 + 1).max(SMALLEST_SPACE) * self.fights / THRIFT;
        let finalists = ((budget / self.fights / 2) as usize).clamp(2, FINALISTS);
        let for_the_race = budget - (finalists as u64 + 1) * self.fights;
        self.runner.expect(budget * self.field.len() as u64);
        let plan = Plan::within(for_the_race, listed.len(), self.heat(), self.fights);
        let challengers = listed.into_iter().map(|loadout| self.contender(loadout)).collect();
        let challengers = self.race(&mut baseline, challengers, plan);
        Ok(self.hold_finals(Method::Listed, baseline, challengers, finalists))
    }

    /// Every legal loadout but the baseline, unless they are too many to play.
    fn everything(&mut self) -> Option<Vec<Loadout>> {
        let (space, mut all) = (self.space, Vec::new());
        for loadout in space.list(self.candidates * CHECKS)?.into_iter().filter(|it| *it != space.baseline) {
            if self.is_legal(&loadout) {
                all.push(loadout);
            }
            if all.len() >= self.candidates {
                return None;
            }
        }
        Some(all)
    }

    /// As [`Self::everything`], for those that so many changes lead to.
    fn within_reach(&mut self, swaps: usize, most: usize) -> Option<Vec<Loadout>> {
        let (mut all, mut done) = (IndexSet::from([self.space.baseline.clone()]), 0);
        for _ in 0..swaps {
            let level = done..all.len();
            if level.is_empty() {
                break;
            }
            done = all.len();
            for from in level {
                for loadout in self.moves(&all[from].clone()).into_iter().flatten() {
                    if self.is_legal(&loadout) && all.insert(loadout) && all.len() > most {
                        return None;
                    }
                }
            }
        }
        Some(all.into_iter().skip(1).collect())
    }

    pub fn moves(&mut self, from: &Loadout) -> Vec<Vec<Loadout>> {
        let space = self.space;
        space.moves(from, &mut |loadout| self.is_legal(loadout))
    }

    /// After an interruption nothing new is legal, so that whatever is listing ends soon.
    pub fn is_legal(&mut self, loadout: &Loadout) -> bool {
        if let Some(known) = self.checked.get(loadout).copied().or(self.runner.is_cancelled().then_some(false)) {
            return known;
        }
        let refusal = legal(&self.space.wearing(loadout)).err();
        let new = without(&loadout.concat(), &self.space.worn);
        match (&refusal, &new[..]) {
            (None, _) => self.refusals.extend(new.iter().map(|item| (*item, None))),
            (Some(refusal), [item]) => _ = self.refusals.entry(*item).or_insert_with(|| Some(refusal.clone())),
            _ => {}
        }
        self.checked.insert(loadout.clone(), refusal.is_none());
        refusal.is_none()
    }

    /// How many more loadouts a local search may play. Rules that refuse nearly all of them end it too.
    pub fn room(&self) -> usize {
        let is_over = self.runner.is_cancelled() || self.checked.len() > self.candidates.max(1000) * CHECKS * 2;
        if is_over { 0 } else { self.candidates.saturating_sub(self.tried.len()) }
    }

    pub fn contender(&mut self, loadout: Loadout) -> Contender {
        self.tried.entry(loadout.clone()).or_default();
        Contender {
            changes: self.space.steps_to(&loadout).len(),
            variant: Variant::new(self.space.wearing(&loadout), self.space.side).against(self.field),
            loadout,
            score: Score::default(),
            gain: Paired::default(),
            lead: 0.0,
            is_padded: false,
            is_idle: false,
        }
    }

    /// Dice that no fight has had yet.
    pub fn deal(&mut self, fights: u64) -> Range<u64> {
        self.next_die += fights;
        self.next_die - fights..self.next_die
    }

    pub fn note_faults(&mut self, contender: &Contender) {
        if let Some(cause) = contender.variant.fault(self.language) {
            self.faults += cause.count;
            let recipe = Recipe { source: 0, changes: self.space.assignments(&contender.loadout) };
            VariantFault { recipe, cause }.note_in(&mut self.fault_causes);
        }
    }
}
