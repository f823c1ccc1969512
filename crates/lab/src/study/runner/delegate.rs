//! [`Runner::play`] with a crew.
//!
//! Variants that are paired, directly or through others, are a circle and meet each range of fights in one errand. An
//! errand is several whole circles, or a range of one.

use super::troupe::{PackedVariants, Stretch};
use super::{KEPT, Runner, SPAN};
use crate::crew::{Cast, Crew, encode};
use crate::study::{Paired, Variant};
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

/// Positions among the call's variants and pairs.
#[derive(Clone, Default)]
struct Circle {
    members: Vec<usize>,
    pairs: Vec<usize>,
}

/// The fights that are still to be sent.
struct Unsent {
    /// Each with its number of matchups.
    circles: VecDeque<(Circle, u64)>,
    fights: Range<u64>,
    /// The first circle's next fight.
    next: u64,
}

impl Runner<'_> {
    /// Links the variants and plays the first `trial` fights here, and has the crew play the rest.
    pub(super) fn delegate(
        &self,
        crew: &Crew,
        variants: &mut [&mut Variant],
        fights: Range<u64>,
        pairs: &[(usize, usize)],
        trial: u64,
    ) -> Vec<Paired> {
        let rest = fights.end.min(fights.start + trial)..fights.end;
        let mut counts = self.play_here(variants, fights.start..rest.start, pairs, trial);
        let into_span = |fight: u64| (fight - fights.start) % SPAN;
        // As on one machine, a variant is given up only where a span begins.
        let mut is_live: Vec<_> = variants.iter().map(|variant| variant.can_play()).collect();
        let (mut unsent, mut out) = (Unsent::new(variants, pairs, rest), VecDeque::new());
        while !self.is_cancelled() {
            while crew.has_room(out.len())
                && let Some((mut circle, range)) = unsent.take(crew, &is_live)
            {
                circle.members.retain(|member| is_live[*member]);
                circle.members.sort_unstable();
                circle.pairs.retain(|pair| is_live[pairs[*pair].0] && is_live[pairs[*pair].1]);
                let place = |variant: usize| circle.members.partition_point(|member| *member < variant);
                let among = circle.pairs.iter().map(|pair| (place(pairs[*pair].0), place(pairs[*pair].1))).collect();
                let members = circle.members.iter().map(|member| &*variants[*member]);
                let Some(packed) = PackedVariants::new(crew, members, among) else { break };
                let from =
                    |start: u64| (start < range.end).then(|| start..range.end.min(start + SPAN - into_span(start)));
                let stretches: Vec<_> = std::iter::successors(from(range.start), |last| from(last.end)).collect();
                crew.send(&encode(&Cast::Variants(packed)), self.seed, stretches.clone());
                out.push_back((circle, stretches));
            }
            let Some((circle, stretches)) = out.pop_front() else { break };
            for (range, Stretch { gains, paired }) in stretches.into_iter().zip(crew.receive().unwrap_or_default()) {
                for (&member, gain) in circle.members.iter().zip(gains) {
                    is_live[member] &= into_span(range.start) > 0 || variants[member].can_play();
                    if is_live[member] {
                        self.note_played(gain.scores.iter().map(|score| score.fights()).sum());
                        variants[member].scores.iter_mut().zip(gain.scores).for_each(|(sum, more)| *sum += more);
                        variants[member].add_details(gain.fault, gain.totals);
                    }
                }
                for (&pair, more) in circle.pairs.iter().zip(paired) {
                    if is_live[pairs[pair].0] && is_live[pairs[pair].1] {
                        counts[pair] += Paired { twins: false, ..more };
                    }
                }
            }
        }
        counts
    }
}

impl Unsent {
    fn new(variants: &[&mut Variant], pairs: &[(usize, usize)], fights: Range<u64>) -> Self {
        // Each variant points to an earlier one of its circle, and the first to itself.
        let mut earlier: Vec<usize> = (0..variants.len()).collect();
        let first = |earlier: &[usize], mut variant: usize| {
            while earlier[variant] != variant {
                variant = earlier[variant];
            }
            variant
        };
        for &(one, other) in pairs {
            let (one, other) = (first(&earlier, one), first(&earlier, other));
            earlier[one.max(other)] = one.min(other);
        }
        let mut circles = BTreeMap::<usize, (Circle, u64)>::new();
        for (position, variant) in variants.iter().enumerate() {
            let (circle, matchups) = circles.entry(first(&earlier, position)).or_default();
            circle.members.push(position);
            *matchups += variant.scores.len() as u64;
        }
        for (position, (one, _)) in pairs.iter().enumerate() {
            circles.entry(first(&earlier, *one)).or_default().0.pairs.push(position);
        }
        Self { circles: circles.into_values().filter(|_| !fights.is_empty()).collect(), next: fights.start, fights }
    }

    /// The next errand.
    fn take(&mut self, crew: &Crew, is_live: &[bool]) -> Option<(Circle, Range<u64>)> {
        while !self.circles.front()?.0.members.iter().any(|member| is_live[*member]) {
            self.finish_first();
        }
        let (mut circle, mut matchups) = self.circles[0].clone();
        let Range { start, end } = self.fights;
        let later: u64 = self.circles.iter().skip(1).map(|(_, matchups)| matchups).sum();
        let size = crew.errand_size(later.saturating_mul(end - start).saturating_add(matchups * (end - self.next)));
        // So many are linked again for each errand, which must then be long.
        let least = if matchups > KEPT as u64 { SPAN.min((end - start).div_ceil(crew.threads())) } else { 1 };
        let range = self.next..end.min(self.next.saturating_add(least.max(size / matchups)));
        self.next = range.end;
        if range.end == end {
            self.finish_first();
        }
        while range == self.fights
            && let Some((_, more)) = self.circles.front()
            && matchups + more <= (size / (end - start)).min(KEPT as u64)
            && let Some((next, more)) = self.circles.pop_front()
        {
            circle.members.extend(next.members);
            circle.pairs.extend(next.pairs);
            matchups += more;
        }
        Some((circle, range))
    }

    fn finish_first(&mut self) {
        self.circles.pop_front();
        self.next = self.fights.start;
    }
}
