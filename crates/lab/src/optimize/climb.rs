//! A local search: one slot at a time while that helps, and then two changes at once.

use super::race::{Contender, Plan, merit};
use super::search::{FINALISTS, Search};
use super::space::Loadout;
use std::collections::BTreeMap;

/// A step's first and last rounds end at one in so many of a finalist's fights.
const FIRST_SHARE: u64 = 80;
const LAST_SHARE: u64 = 5;
const FEWEST_FIGHTS: u64 = 16;
/// Pairs of changes that are raced together.
const PAIRS: usize = 48;
/// The best single changes, from which pairs are made.
const FIRST_CHANGES: usize = 64;
/// The best of those that lost a step, which get another chance at the end.
const RUNNERS_UP: usize = 12;

struct Climb<'a, 'b> {
    search: &'b mut Search<'a>,
    champion: Contender,
    runners_up: Vec<Contender>,
    plan: Plan,
    /// Which family of moves is next.
    turn: usize,
}

impl Search<'_> {
    /// The best loadouts that were found, best first, after a race against the baseline.
    pub fn climb(&mut self, baseline: &mut Contender) -> Vec<Contender> {
        let share = |of: u64| (self.fights / of).max(self.field.share(FEWEST_FIGHTS)).min(self.fights);
        let plan = Plan { first: share(FIRST_SHARE), last: share(LAST_SHARE) };
        let closing = Plan { first: plan.last, last: self.fights };
        let at_the_end = RUNNERS_UP as u64 * 3 * closing.first + (FINALISTS as u64 + 1) * self.fights;
        self.runner.expect((self.candidates as u64 * 4 * plan.first + at_the_end) * self.field.len() as u64);

        let mut climb = Climb { champion: baseline.clone(), search: self, runners_up: Vec::new(), plan, turn: 0 };
        while let Some(step) = climb.single_changes().or_else(|| climb.double_changes()) {
            climb.race(step, baseline);
        }
        let (trimmed, Climb { champion, runners_up, .. }) = (climb.trimmed(), climb);
        let mut best: Vec<_> = [champion].into_iter().chain(runners_up).collect();
        best.retain(|contender| contender.loadout != baseline.loadout);
        for loadout in trimmed {
            if best.iter().all(|it| it.loadout != loadout) {
                best.push(self.contender(loadout));
            }
        }
        self.race(baseline, best, closing)
    }
}

impl Climb<'_, '_> {
    /// Up to `most` of these that may be played and have not been.
    fn untried(&mut self, loadouts: impl IntoIterator<Item = Loadout>, most: usize) -> Option<Vec<Loadout>> {
        let (search, mut chosen) = (&mut *self.search, Vec::new());
        for loadout in loadouts {
            if chosen.len() >= most.min(search.room()) {
                break;
            }
            let is_in_reach = || search.swaps.is_none_or(|swaps| search.space.steps_to(&loadout).len() <= swaps);
            let is_new = !search.tried.contains_key(&loadout) && !chosen.contains(&loadout);
            if is_new && is_in_reach() && search.is_legal(&loadout) {
                chosen.push(loadout);
            }
        }
        Some(chosen).filter(|chosen| !chosen.is_empty())
    }

    fn single_changes(&mut self) -> Option<Vec<Loadout>> {
        let mut families = self.search.moves(&self.champion.loadout);
        let candidates = self.search.candidates;
        // With few swaps to spend, the first slot must not get one just for being first.
        if let Some(swaps) = self.search.swaps {
            let longest = families.iter().map(Vec::len).max()?;
            let in_turns = (0..longest).flat_map(|at| families.iter().filter_map(move |it| it.get(at).cloned()));
            return self.untried(in_turns, (candidates / swaps.min(families.len())).max(PAIRS));
        }
        let most = (candidates / families.iter().filter(|family| !family.is_empty()).count().max(1)).max(1);
        (0..families.len()).find_map(|_| {
            let family = self.turn % families.len();
            self.turn = family + 1;
            self.untried(std::mem::take(&mut families[family]), most)
        })
    }

    /// Those whose halves did best alone come first.
    fn double_changes(&mut self) -> Option<Vec<Loadout>> {
        (self.search.room() > 0).then_some(())?;
        let singles = self.search.moves(&self.champion.loadout).into_iter().flatten();
        let singles = singles.filter_map(|loadout| Some((*self.search.tried.get(&loadout)?, loadout)));
        let mut singles: Vec<_> = singles.collect();
        singles.sort_by(|one, other| other.0.total_cmp(&one.0));
        singles.dedup_by(|one, other| one.1 == other.1);
        let worst = singles.last()?.0;
        let mut halves: BTreeMap<Loadout, Vec<f64>> = BTreeMap::new();
        for (standing, single) in singles.iter().take(FIRST_CHANGES) {
            // A change that did nothing at all would only repeat the others.
            let standing = if *standing == 0.0 { &worst } else { standing };
            // Checking every addition would cost more than the race, so trades between groups are only first halves.
            for double in self.search.space.moves(single, &mut |_| true).into_iter().flatten() {
                halves.entry(double).or_default().push(*standing);
            }
        }
        let promise = |halves: &[f64]| halves[0] + halves.get(1).unwrap_or(&worst);
        let mut doubles: Vec<_> = halves.into_iter().map(|(double, halves)| (promise(&halves), double)).collect();
        doubles.sort_by(|one, other| other.0.total_cmp(&one.0));
        self.untried(doubles.into_iter().map(|(_, double)| double), PAIRS)
    }

    fn race(&mut self, loadouts: Vec<Loadout>, baseline: &mut Contender) {
        let challengers = loadouts.into_iter().map(|loadout| self.search.contender(loadout)).collect();
        let mut ranked = self.search.race(&mut self.champion, challengers, self.plan);
        if self.champion.loadout == baseline.loadout {
            baseline.score = self.champion.score;
        }
        // A race that was cut short crowns nobody.
        if self.search.runner.is_cancelled() {
            return self.runners_up.extend(ranked);
        }
        self.champion.lead = 0.0;
        if is_progress(&ranked[0]) {
            std::mem::swap(&mut self.champion, &mut ranked[0]);
        }
        for contender in ranked.iter().chain([&self.champion]) {
            self.search.tried.insert(contender.loadout.clone(), contender.lead - self.champion.lead);
        }
        let is_measured = |it: &Contender| it.score.fights() * 4 >= self.plan.last * self.search.field.len() as u64;
        let close = ranked.into_iter().filter(|it| is_measured(it) && it.score != self.champion.score).take(2);
        self.runners_up.extend(close.collect::<Vec<_>>());
        self.runners_up.iter_mut().for_each(|contender| contender.variant.unlink());
        self.runners_up.sort_by(|one, other| merit(&other.score).total_cmp(&merit(&one.score)));
        self.runners_up.truncate(RUNNERS_UP);
    }

    /// The champion with one of its changes undone, which shows up a change that adds nothing.
    fn trimmed(&mut self) -> Vec<Loadout> {
        let (search, champion) = (&mut *self.search, &self.champion);
        let mut all: Vec<_> = search.moves(&champion.loadout).into_iter().flatten().collect();
        all.retain(|it| {
            search.tried.contains_key(it) && (1..champion.changes).contains(&search.space.steps_to(it).len())
        });
        all.sort_by(|one, other| search.tried[other].total_cmp(&search.tried[one]));
        all.truncate(FINALISTS);
        all
    }
}

/// Ahead by half a standard error, so that the search does not wander among equals.
fn is_progress(challenger: &Contender) -> bool {
    let gain = challenger.gain;
    gain.fights > 0 && challenger.lead > ((gain.gained + gain.lost) as f64).sqrt() / gain.fights as f64 / 2.0
}
