//! Plays many variants on the same dice, on one pool of threads.
//!
//! Fights are played a span at a time, and variants a group at a time, so memory grows with neither.

mod delegate;
mod pairing;
mod troupe;

pub(crate) use troupe::{Programme, Troupe};

use super::{Paired, Score, Variant};
use crate::batch::{FIRST_WAVE, take_out, thread_pool};
use crate::totals::Roster;
use crate::{Batch, Stop, Totals, Watch};
use liza_engine::{Fault, Matchup, Outcome};
use liza_rules::Error;
use pairing::{Mark, Pairing};
use rayon::ThreadPool;
use rayon::prelude::*;
use std::borrow::{Borrow, BorrowMut};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Fights of a matchup at a time. Enough that linking it again for each span costs under 1%.
const SPAN: u64 = 1 << 17;
/// Matchups that are linked and played together.
const GROUP: usize = 64;
/// As many as keep a crew of some hundred threads busy for seconds.
const CREW_GROUP: usize = 1 << 14;
/// Up to this many matchups stay linked.
pub(super) const KEPT: usize = 256;
const LARGEST_JOB: usize = 4096;

pub struct Runner<'a> {
    pool: ThreadPool,
    seed: u64,
    watch: Watch<'a>,
    played: AtomicU64,
    expected: AtomicU64,
}

/// Some fights in a row of one variant against one opponent.
struct Job<'a> {
    position: usize,
    variant: &'a Variant,
    opponent: usize,
    first: u64,
    marks: &'a mut [Mark],
}

struct Counted {
    position: usize,
    opponent: usize,
    score: Score,
    fault: Option<(u64, Box<Fault>)>,
    totals: Option<Totals>,
}

impl<'a> Runner<'a> {
    pub fn new(seed: u64, threads: Option<usize>, watch: Watch<'a>) -> Result<Self, Error> {
        Batch { threads, ..Batch::new(1, seed) }.validate()?;
        Ok(Self { pool: thread_pool(threads, u64::MAX)?, seed, watch, played: 0.into(), expected: 0.into() })
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Tells whoever follows the progress how many fights there will be in all.
    pub fn expect(&self, fights: u64) {
        self.expected.store(fights, Relaxed);
    }

    /// How many matchups to play in one call, where there are any number: enough to leave no thread idle.
    pub fn at_once(&self) -> usize {
        if self.watch.crew.is_some() { CREW_GROUP } else { GROUP }
    }

    /// Fights so far, of all variants.
    pub fn played(&self) -> u64 {
        self.played.load(Relaxed)
    }

    pub fn is_cancelled(&self) -> bool {
        self.watch.is_cancelled()
    }

    /// Why these variants have played no more than they have.
    pub fn stop(&self, variants: &[impl Borrow<Variant>]) -> Stop {
        match () {
            _ if self.is_cancelled() => Stop::Interrupted,
            _ if variants.iter().any(|variant| variant.borrow().is_hopeless()) => Stop::Faults,
            _ => Stop::Complete,
        }
    }

    /// As [`Runner::play`], pairing each variant with the first, the first too.
    pub fn against_first(&self, variants: &mut [impl BorrowMut<Variant>], fights: Range<u64>) -> Vec<Paired> {
        let pairs: Vec<_> = (0..variants.len()).map(|variant| (variant, 0)).collect();
        self.play(variants, fights, &pairs)
    }

    /// Plays these fights of each variant against each of its opponents, and adds them to its score. A pair is the
    /// position of a variant and that of its baseline; what comes back counts this call's fights for each pair.
    ///
    /// Against opponent `o` of `k`, fight `i` has the dice of fight `i × k + o`, so that no two share theirs.
    pub fn play(
        &self,
        variants: &mut [impl BorrowMut<Variant>],
        fights: Range<u64>,
        pairs: &[(usize, usize)],
    ) -> Vec<Paired> {
        let mut variants: Vec<&mut Variant> = variants.iter_mut().map(BorrowMut::borrow_mut).collect();
        let matchups: usize = variants.iter().map(|variant| variant.scores.len()).sum();
        let in_call = fights.end.saturating_sub(fights.start).saturating_mul(matchups as u64);
        self.expected.fetch_max(self.played().saturating_add(in_call), Relaxed);
        // A few fights come first, to find a variant that mostly faults before it takes long.
        let is_untried = variants.iter().any(|variant| variant.can_play() && variant.score().fights() < FIRST_WAVE);
        let trial = if is_untried { FIRST_WAVE } else { 0 };
        let mut pairing = Pairing::new(variants.len(), pairs);
        match self.watch.crew.filter(|_| !fights.is_empty()) {
            Some(crew) => self.delegate(crew, &mut variants, fights, &mut pairing, trial),
            None => self.play_here(&mut variants, fights, &mut pairing, trial),
        }
        let twins = pairs.iter().map(|&(one, other)| variants[one].is_twin_of(variants[other]));
        pairing.counts.into_iter().zip(twins).map(|(count, twins)| Paired { twins, ..count }).collect()
    }

    /// A variant that mostly faults is given up after the first `trial` fights, or at the end of a span.
    fn play_here(&self, variants: &mut [&mut Variant], fights: Range<u64>, pairing: &mut Pairing, mut trial: u64) {
        let matchups: usize = variants.iter().map(|variant| variant.scores.len()).sum();
        let (per_group, mut start) = ((GROUP * variants.len() / matchups.max(1)).max(1), fights.start);
        loop {
            let span = start..fights.end.clamp(start, start.saturating_add(SPAN));
            for first in (0..variants.len()).step_by(per_group).take_while(|_| !self.is_cancelled()) {
                let group = first..variants.len().min(first + per_group);
                self.link(&mut variants[group.clone()]);
                self.play_span(&mut variants[group.clone()], span.clone(), trial, &mut pairing.marks[group.clone()]);
                pairing.count_up_to(group.end);
                if matchups > KEPT {
                    variants[group].iter_mut().for_each(|variant| variant.unlink());
                }
            }
            pairing.end_span();
            (start, trial) = (span.end, 0);
            if start >= fights.end || self.is_cancelled() || !variants.iter().any(|variant| variant.can_play()) {
                return;
            }
        }
    }

    fn link(&self, variants: &mut [&mut Variant]) {
        let link = |variant: &mut &mut Variant| {
            if variant.matchups.is_empty() && variant.can_play() && !self.is_cancelled() {
                let links: Vec<_> = (0..variant.scores.len()).into_par_iter().map(|at| variant.link(at)).collect();
                variant.take_links(links.into_iter().collect());
            }
        };
        self.pool.install(|| variants.par_iter_mut().with_max_len(1).for_each(link));
    }

    /// Leaves in `marks` how each fight ended, one opponent after another.
    fn play_span(&self, variants: &mut [&mut Variant], span: Range<u64>, trial: u64, marks: &mut [Vec<Mark>]) {
        let length = (span.end - span.start) as usize;
        for (variant, marks) in variants.iter().zip(&mut *marks) {
            *marks = vec![Mark::Unfinished; length * variant.matchups.len()];
        }
        let trial = length.min(trial as usize);
        for wave in [0..trial, trial..length].into_iter().filter(|wave| !wave.is_empty()) {
            let matchups: usize = variants.iter().map(|variant| variant.matchups.len()).sum();
            let size = (wave.len() * matchups / (self.pool.current_num_threads() * 32)).clamp(1, LARGEST_JOB);
            let mut jobs = Vec::new();
            for (position, (variant, marks)) in variants.iter().zip(&mut *marks).enumerate() {
                for (opponent, marks) in marks.chunks_mut(length).enumerate().filter(|_| variant.can_play()) {
                    let chunks =
                        (span.start + wave.start as u64..).step_by(size).zip(marks[wave.clone()].chunks_mut(size));
                    jobs.extend(chunks.map(|(first, marks)| Job { position, variant, opponent, first, marks }));
                }
            }
            // Variants advance together, so that an interrupted run has something to say of each.
            jobs.sort_by_key(|job| job.first);
            let all: Vec<_> = self.pool.install(|| jobs.into_iter().par_bridge().map(|job| self.work(job)).collect());
            for counted in all {
                let variant = &mut *variants[counted.position];
                variant.scores[counted.opponent] += counted.score;
                variant.add_details(counted.fault, counted.totals);
            }
        }
    }

    fn work(&self, Job { position, variant, opponent, first, marks }: Job) -> Counted {
        let matchup: &Matchup = &variant.matchups[opponent];
        let (mut score, mut fault, mut fight) = (Score::default(), None, matchup.fight(self.seed, 0));
        let roster = &Roster::new(matchup);
        let mut totals = variant.totals.is_some().then(|| Totals::new(roster));
        for (number, mark) in (first..).zip(marks) {
            if self.is_cancelled() {
                break;
            }
            let index = number.wrapping_mul(variant.matchups.len() as u64).wrapping_add(opponent as u64);
            let index = index.wrapping_add(variant.first_dice);
            match fight.play(self.seed, index) {
                Outcome::Ended { winner, .. } => {
                    let is_won = *winner == Some(variant.side);
                    *mark = if is_won { Mark::Won } else { winner.map_or(Mark::Drawn, |_| Mark::Lost) };
                    score.wins += u64::from(is_won);
                    score.draws += u64::from(winner.is_none());
                    score.losses += u64::from(winner.is_some() && !is_won);
                    score.rounds += u64::from(fight.rounds());
                    score.left += i128::from((roster.lead(variant.side, &fight) * 1e6) as i64);
                }
                Outcome::Fault(cause) => {
                    score.faults += 1;
                    fault.get_or_insert_with(|| (index, cause.clone()));
                }
            }
            if let Some(totals) = &mut totals
                && !totals.count(index, &fight, roster)
            {
                take_out(totals, matchup, self.seed, index);
            }
        }
        totals.iter_mut().for_each(|totals| totals.tallies.merge(&fight.take_tallies()));
        self.note_played(score.fights());
        Counted { position, opponent, score, fault, totals }
    }

    fn note_played(&self, fights: u64) {
        let played = self.played.fetch_add(fights, Relaxed) + fights;
        if let Some(progress) = self.watch.progress {
            progress(played, self.expected.load(Relaxed));
        }
    }
}
