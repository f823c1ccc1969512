//! The best few and the baseline, measured again on dice that had no part in choosing them.

use super::Method;
use super::race::{Contender, merit};
use super::search::Search;
use super::space::Loadout;
use crate::Stop;
use crate::study::{Paired, Score, Verdict};

pub(super) struct Found {
    pub method: Method,
    pub stopped: Stop,
    pub baseline: Measured,
    pub best: Measured,
    /// Without the baseline. The best leads them, if it is one of them.
    pub finalists: Vec<Measured>,
    /// Those that the last race dropped, the better first.
    pub dropped: Vec<Measured>,
}

#[derive(Clone)]
pub(super) struct Measured {
    pub loadout: Loadout,
    pub score: Score,
    pub is_fresh: bool,
    /// Against the baseline.
    pub gain: Paired,
    /// Whether fresh dice cannot tell it from the best.
    pub is_tied: bool,
    /// Its fights went just as the baseline's did.
    pub is_idle: bool,
}

impl Measured {
    fn in_the_search(contender: &Contender) -> Self {
        let Contender { loadout, score, gain, is_idle, .. } = contender;
        Self {
            loadout: loadout.clone(),
            score: *score,
            is_fresh: false,
            gain: *gain,
            is_tied: false,
            is_idle: *is_idle,
        }
    }
}

impl Search<'_> {
    /// `challengers` come best first from a race against the baseline.
    pub fn hold_finals(
        &mut self,
        method: Method,
        baseline: Contender,
        mut challengers: Vec<Contender>,
        most: usize,
    ) -> Found {
        // Cut short, they have leads from different races, and some have played very few fights. So the one that is
        // surest to win often comes first, of those that did better than the baseline.
        let (is_cut_short, held) = (self.runner.is_cancelled(), baseline.score);
        let surety = |score: &Score| if merit(score) > merit(&held) { score.rate().low } else { -1.0 };
        if is_cut_short {
            challengers.sort_by(|one, other| surety(&other.score).total_cmp(&surety(&one.score)));
        }
        let is_ahead = |it: &Contender| if is_cut_short { surety(&it.score) >= held.rate().low } else { it.lead > 0.0 };
        let (mut all, mut dropped) = (vec![baseline], Vec::new());
        for contender in challengers.into_iter().filter(|contender| contender.score.fights() > 0) {
            if all.len() <= most && !contender.is_padded && contender.score.finished() > contender.score.faults {
                all.push(contender);
            } else {
                dropped.push(contender);
            }
        }
        dropped.sort_by(|one, other| other.lead.total_cmp(&one.lead));
        let leader = usize::from(all.get(1).is_some_and(is_ahead));
        let searched = all.iter().map(Measured::in_the_search).collect();
        let (best, mut finalists) = self.measure(&mut all, leader).unwrap_or((leader, searched));

        let stopped = self.runner.stop(&[&all[best].variant]);
        let (baseline, best) = (finalists[0].clone(), finalists[best].clone());
        finalists.remove(0);
        finalists.sort_by(|one, other| merit(&other.score).total_cmp(&merit(&one.score)));
        finalists.sort_by_key(|finalist| finalist.loadout != best.loadout);
        let dropped = dropped.iter().map(Measured::in_the_search).collect();
        Found { method, stopped, baseline, best, finalists, dropped }
    }

    /// The position of the best, and the figures of all. `None` if it was interrupted.
    fn measure(&mut self, all: &mut [Contender], leader: usize) -> Option<(usize, Vec<Measured>)> {
        let count = all.len();
        let pairs: Vec<_> = (0..count).flat_map(|one| (0..count).map(move |other| (one, other))).collect();
        let mut variants: Vec<_> = all.iter_mut().map(|contender| &mut contender.variant).collect();
        variants.iter_mut().for_each(|variant| variant.reset());
        let paired = self.runner.play(&mut variants, 0..self.fights, &pairs);
        all.iter().for_each(|contender| self.note_faults(contender));
        (!self.runner.is_cancelled()).then_some(())?;

        let scores: Vec<Score> = all.iter().map(|contender| contender.variant.score()).collect();
        let verdict = |one: usize, other: usize| paired[one * count + other].difference().verdict;
        // Taking the highest of these figures too would bring back the luck that they are here to remove.
        let named = if merit(&scores[leader]) > merit(&scores[0]) { leader } else { 0 };
        let better = (0..count).filter(|it| verdict(*it, named) == Verdict::Better);
        let best = better.rev().max_by_key(|it| scores[*it].wins).unwrap_or(named);
        let measured = |(index, contender): (usize, &Contender)| Measured {
            loadout: contender.loadout.clone(),
            score: scores[index],
            is_fresh: true,
            gain: paired[index * count],
            is_tied: index != best && matches!(verdict(index, best), Verdict::Noise | Verdict::Same),
            is_idle: index != 0 && scores[index] == scores[0],
        };
        Some((best, all.iter().enumerate().map(measured).collect()))
    }
}
