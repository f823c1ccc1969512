//! Successive halving: all meet the same dice, the worse half goes, and the rest play twice as many fights.

use super::search::Search;
use super::space::Loadout;
use crate::study::{Paired, Score, Variant};
use std::cmp::Ordering;
use std::ops::Range;

/// So many standard errors behind another, a loadout is dropped even if it is in the better half.
const CLEAR: f64 = 2.5;
/// A change that alters none of so many fights alters at most 0.3% of all, at 95% confidence.
const FIGHTS_ALIKE: u64 = 1000;
/// A call to the runner keeps this many matchups linked.
const HEAT: usize = 256;
/// Past this many matchups, linking again is better than the memory that they take.
const MOST_LINKED: usize = 1024;

#[derive(Clone)]
pub(super) struct Contender {
    pub loadout: Loadout,
    /// From what the unit has.
    pub changes: usize,
    pub variant: Variant,
    /// In its last race.
    pub score: Score,
    /// Against the holder of that race.
    pub gain: Paired,
    /// Its merit less the holder's, over the same fights.
    pub lead: f64,
    /// Another played the very same fights with fewer changes, so one of its own does nothing.
    pub is_padded: bool,
    /// Its fights in its last race went just as the holder's did.
    pub is_idle: bool,
}

/// The fights against each opponent that have been played after the first round, and after the last.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub first: u64,
    pub last: u64,
}

/// The win rate, and then the vital pools left. Those tell loadouts apart where all always win or always lose, and
/// never count for more than a standard error of the difference between two even win rates.
pub(super) fn merit(score: &Score) -> f64 {
    let fights = score.fights().max(1) as f64;
    score.wins as f64 / fights + score.mean_left() * 0.35 / fights.sqrt()
}

impl Contender {
    /// Best first, and of two that did alike the one that asks for less.
    fn rank(&self, other: &Self) -> Ordering {
        let is_untried = |it: &Self| it.score.finished() == 0;
        let by_lead = is_untried(self).cmp(&is_untried(other)).then(other.lead.total_cmp(&self.lead));
        by_lead.then(self.changes.cmp(&other.changes))
    }
}

impl Plan {
    /// The plan that finds the best of so many challengers within `budget` fights, with `most` for any one.
    pub fn within(budget: u64, challengers: usize, heat: usize, most: u64) -> Self {
        let (mut left, mut depth, mut played, mut cost) = (challengers, 1, 0, 0);
        loop {
            cost += (left + left.div_ceil(heat)).max(1) as u64 * (depth - played);
            if left <= 2 {
                let first = (budget / cost).clamp(1, most);
                return Self { first, last: (first * depth).min(most) };
            }
            (left, played, depth) = (survivors(left), depth, depth * 2);
        }
    }
}

fn survivors(challengers: usize) -> usize {
    challengers.div_ceil(2).max(2)
}

impl Search<'_> {
    /// How many challengers play beside the holder in one call.
    pub fn heat(&self) -> usize {
        (HEAT / self.field.len()).saturating_sub(1).max(16)
    }

    /// The holder plays every round, as the others' measure. They come back best first, and only the first is linked.
    pub fn race(&mut self, holder: &mut Contender, mut running: Vec<Contender>, plan: Plan) -> Vec<Contender> {
        for contender in running.iter_mut().chain([&mut *holder]) {
            contender.variant.reset();
            (contender.gain, contender.is_padded, contender.is_idle) = (Paired::default(), false, false);
        }
        let (mut out, mut played) = (Vec::new(), 0);
        while played < plan.last && !running.is_empty() && !self.runner.is_cancelled() {
            let more = played.max(plan.first).min(plan.last - played);
            let dice = self.deal(more);
            self.play_round(holder, &mut running, dice);
            played += more;
            running.sort_by(Contender::rank);
            let mut dropped = drop_losers(holder, &mut running);
            dropped.iter_mut().for_each(|contender| contender.variant.unlink());
            out.push(dropped);
            if matches!(&running[..], [only] if only.gain.interval_at(CLEAR).0 > 0.0) {
                break;
            }
        }
        running.iter_mut().skip(1).for_each(|contender| contender.variant.unlink());
        running.extend(out.into_iter().rev().flatten());
        running.iter().chain([&*holder]).for_each(|contender| self.note_faults(contender));
        running
    }

    fn play_round(&self, holder: &mut Contender, running: &mut [Contender], dice: Range<u64>) {
        let is_crowded = running.len() * self.field.len() > MOST_LINKED;
        let before = holder.variant.clone();
        for (index, heat) in running.chunks_mut(self.heat()).enumerate() {
            // The holder's fights count once, however many heats it must be paired in.
            let mut again = before.clone();
            let measure = if index == 0 { &mut holder.variant } else { &mut again };
            let mut variants: Vec<_> = [measure].into_iter().chain(heat.iter_mut().map(|it| &mut it.variant)).collect();
            let gains = self.runner.against_first(&mut variants, dice.clone());
            self.take_score(holder);
            for (contender, gain) in heat.iter_mut().zip(&gains[1..]) {
                self.take_score(contender);
                contender.gain += *gain;
                contender.lead = merit(&contender.score) - merit(&holder.score);
                contender.is_idle = contender.score == holder.score;
                if is_crowded {
                    contender.variant.unlink();
                }
            }
        }
    }

    /// An interruption does not trade a figure for one from fewer fights.
    fn take_score(&self, contender: &mut Contender) {
        let score = contender.variant.score();
        if !self.runner.is_cancelled() || score.fights() > contender.score.fights() {
            contender.score = score;
        }
    }
}

/// Takes them out of `running`, which is best first.
fn drop_losers(holder: &Contender, running: &mut Vec<Contender>) -> Vec<Contender> {
    let bar = running.iter().map(|it| it.gain.interval_at(CLEAR).0).fold(0.0, f64::max);
    let (room, mut kept, mut dropped) = (survivors(running.len()), Vec::<Contender>::new(), Vec::new());
    for mut contender in running.drain(..) {
        let is_plainer =
            |it: &Contender| it.score == contender.score && (it.is_padded || it.changes < contender.changes);
        contender.is_padded = contender.score.fights() >= FIGHTS_ALIKE
            && (is_plainer(holder) || kept.last().into_iter().chain(dropped.last()).any(is_plainer));
        let stays = kept.len() < room
            && contender.score.finished() > contender.score.faults
            && contender.gain.interval_at(CLEAR).1 >= bar
            && !contender.is_padded;
        if stays { kept.push(contender) } else { dropped.push(contender) }
    }
    *running = kept;
    dropped
}
