//! [`Runner::play`] with a crew, which links the variants too.
//!
//! The work is cut into pieces in the order in which one machine would play it, and answers are taken in that order. A
//! variant is given up at the same fight as there, and whatever was played of it after that is dropped.

use super::pairing::{Mark, Pairing};
use super::troupe::{Gain, Piece, Programme};
use super::{KEPT, Runner, SPAN};
use crate::crew::{Crew, Errand};
use crate::study::Variant;
use std::collections::VecDeque;
use std::ops::Range;

/// One call's fights, and how far each variant has got in them.
struct Course {
    fights: Range<u64>,
    /// The first few, if a variant may be given up after them.
    trial: Range<u64>,
    /// For each variant, the first fight that has not come back; `None` once it is given up.
    awaited: Vec<Option<u64>>,
    /// The variant and the fight with which the next errand begins.
    next: (usize, u64),
    /// Of all matchups together, which is too many once some are given up.
    unsent: u64,
    /// The matchups that no errand has had yet.
    unlinked: u64,
}

impl Runner<'_> {
    pub(super) fn delegate(
        &self,
        crew: &Crew,
        variants: &mut [&mut Variant],
        fights: Range<u64>,
        pairing: &mut Pairing,
        trial: u64,
    ) {
        // Rules that refuse everything are found out before any work is sent.
        let is_playable = |variant: &mut [&mut Variant]| {
            self.link(variant);
            variant[0].can_play()
        };
        if !variants.chunks_mut(1).any(is_playable) {
            return;
        }
        let matchups: usize = variants.iter().map(|variant| variant.scores.len()).sum();
        let (mut course, mut out) = (Course::new(variants, fights, trial, matchups), VecDeque::new());
        let mut span = course.span_of(course.fights.start);
        let will_recur = matchups <= KEPT && span != course.fights;
        while !self.is_cancelled() {
            while crew.has_room(out.len())
                && let Some(pieces) = course.next_errand(crew, variants)
            {
                let (programme, rules) = Programme::new(variants, &pieces, will_recur);
                crew.send(&Errand::Variants { seed: self.seed, programme }, &rules);
                out.push_back(pieces);
            }
            let Some(pieces) = out.pop_front() else { break };
            let gains: Vec<Option<Gain>> = crew.receive().unwrap_or_default();
            for (Piece { variant: position, fights, .. }, gain) in pieces.into_iter().zip(gains) {
                let Some(gain) = gain.filter(|_| course.awaited[position] == Some(fights.start)) else { continue };
                if fights.start >= span.end {
                    pairing.end_span();
                    span = course.span_of(fights.start);
                }
                pairing.count_up_to(position);
                let variant = &mut *variants[position];
                self.take_in(gain, variant, &fights, &span, &mut pairing.marks[position]);
                let is_judged = [course.trial.end, span.end].contains(&fights.end) || variant.refusal().is_some();
                course.awaited[position] = (!is_judged || variant.can_play()).then_some(fights.end);
            }
        }
        pairing.end_span();
    }

    fn take_in(
        &self,
        gain: Gain,
        variant: &mut Variant,
        fights: &Range<u64>,
        span: &Range<u64>,
        marks: &mut Vec<Mark>,
    ) {
        self.note_played(gain.scores.iter().map(|score| score.fights()).sum());
        variant.findings = gain.findings;
        variant.scores.iter_mut().zip(gain.scores).for_each(|(sum, more)| *sum += more);
        variant.add_details(gain.fault, gain.totals);
        let [from, to, length] = [fights.start, fights.end, span.end].map(|fight| (fight - span.start) as usize);
        marks.resize(length * variant.scores.len(), Mark::Unfinished);
        for (all, new) in marks.chunks_mut(length).zip(Mark::unpack(&gain.marks).chunks_exact(to - from)) {
            all[from..to].copy_from_slice(new);
        }
    }
}

impl Course {
    fn new(variants: &[&mut Variant], fights: Range<u64>, trial: u64, matchups: usize) -> Self {
        Self {
            trial: fights.start..fights.end.min(fights.start + trial),
            awaited: variants.iter().map(|variant| variant.can_play().then_some(fights.start)).collect(),
            next: (0, fights.start),
            unsent: (fights.end - fights.start).saturating_mul(matchups as u64),
            unlinked: matchups as u64,
            fights,
        }
    }

    fn span_of(&self, fight: u64) -> Range<u64> {
        let start = fight - (fight - self.fights.start) % SPAN;
        start..self.fights.end.min(start.saturating_add(SPAN))
    }

    /// Each errand that has a variant links it, so it is cut in two only if it is long.
    fn next_errand(&mut self, crew: &Crew, variants: &[&mut Variant]) -> Option<Vec<Piece>> {
        self.awaited.iter().flatten().next()?;
        let left = self.unsent.saturating_add(crew.link_cost(self.unlinked));
        let (size, mut pieces, mut load) = (crew.errand_size(left), Vec::<Piece>::new(), 0);
        while self.next.1 < self.fights.end {
            let (position, start) = self.next;
            let (span, matchups) = (self.span_of(start), variants[position].scores.len() as u64);
            let (mut end, links) = (span.end, if start == self.fights.start { matchups } else { 0 });
            if let Some(awaited) = self.awaited[position] {
                load += crew.link_cost(links) + (end - start) * matchups;
                if pieces.is_empty() {
                    let longest = crew.longest_errand(left, matchups).div_ceil(matchups);
                    end = end.min(self.trial.end.max(start + longest));
                } else if load > size {
                    break;
                }
                // Until its trial is back, every errand repeats it: fights that fault can take very long.
                if awaited < self.trial.end && pieces.iter().all(|piece| piece.variant != position) {
                    let trial_after = Some(variants[position].score());
                    pieces.push(Piece { variant: position, fights: self.trial.clone(), trial_after });
                }
                let fights = start.max(self.trial.end)..end;
                pieces.extend((!fights.is_empty()).then_some(Piece { variant: position, fights, trial_after: None }));
            }
            self.unsent = self.unsent.saturating_sub((end - start) * matchups);
            self.unlinked -= links;
            self.next = match () {
                _ if end < span.end => (position, end),
                _ if position + 1 < variants.len() => (position + 1, span.start),
                _ => (0, span.end),
            };
        }
        Some(pieces).filter(|pieces| !pieces.is_empty())
    }
}
