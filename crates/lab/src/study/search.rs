//! The search behind `solve`.
//!
//! Each value that is tried plays until it is clearly under or over the target, or until its fights run out. The
//! interval is the stretch that could not be told from the target, out to the nearest values on each side that could.

use super::runner::KEPT;
use super::session::Session;
use super::{Finding, Parameter, Solution, Tried, Variant, check};
use crate::Stop;
use crate::interval::Z;
use liza_rules::Error;

const FIRST_LOOK: u64 = 256;
/// Standard errors from the target that settle a value before its fights run out.
const CLEARLY: f64 = 4.0;
/// The range is first halved this many times over.
const SCAN_DEPTH: usize = 3;
/// The ends and the middle of the interval are found to within this share of its width.
const SHARPNESS: f64 = 0.125;
/// Bounds the search on a curve that crosses the target over and over.
const MOST_TRIES: usize = 120;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Below,
    /// It cannot be told from the target.
    Level,
    Above,
}

struct Probe {
    value: f64,
    variant: Variant,
    /// Against each opponent.
    played: u64,
    standing: Option<Standing>,
}

struct Search<'a> {
    session: Session<'a>,
    parameter: Parameter,
    target: f64,
    /// Lowest first.
    probes: Vec<Probe>,
}

/// A settled value.
#[derive(Clone, Copy)]
struct Known {
    value: f64,
    standing: Standing,
    /// Its win rate less the target.
    excess: f64,
}

/// `is_precise` says that the session's fights are as many as an asked-for error needs.
pub(super) fn search(session: Session, parameter: Parameter, target: f64, is_precise: bool) -> Result<Solution, Error> {
    let mut search = Search { session, parameter, target, probes: Vec::new() };
    search.try_values(search.scan())?;
    let window = first_meeting(&search.known(EVERYWHERE));
    while let Some(window) = window.filter(|_| search.stop() == Stop::Complete && search.probes.len() < MOST_TRIES) {
        let values = search.next_values(window);
        if values.is_empty() {
            break;
        }
        search.try_values(values)?;
    }
    Ok(search.conclude(window, is_precise))
}

/// The lowest and the highest value of a part of the range.
type Window = (f64, f64);
const EVERYWHERE: Window = (f64::NEG_INFINITY, f64::INFINITY);

/// Where the target is first crossed; failing that, first touched.
fn first_meeting(known: &[Known]) -> Option<Window> {
    let decided: Vec<_> = known.iter().filter(|it| it.standing != Standing::Level).collect();
    if let Some([one, next]) = decided.array_windows().find(|[one, next]| one.standing != next.standing) {
        return Some((one.value, next.value));
    }
    let first = known.iter().position(|it| it.standing == Standing::Level)?;
    let after = known[first..].iter().find(|it| it.standing != Standing::Level).or(known.last())?;
    Some((known[first.saturating_sub(1)].value, after.value))
}

/// Drops from each end the values that only repeat what their neighbour shows.
fn narrowed(mut known: &[Known]) -> &[Known] {
    let repeats = |outer: &Known, inner: &Known| outer.standing == inner.standing && inner.standing != Standing::Level;
    loop {
        match known {
            [outer, inner, ..] if repeats(outer, inner) => known = &known[1..],
            [.., inner, outer] if repeats(outer, inner) => known = &known[..known.len() - 1],
            _ => return known,
        }
    }
}

fn nearest(known: &[Known]) -> Option<f64> {
    known.iter().min_by(|one, other| one.excess.abs().total_cmp(&other.excess.abs())).map(|it| it.value)
}

impl Search<'_> {
    fn scan(&self) -> Vec<f64> {
        let mut values = vec![self.parameter.from, self.parameter.last()];
        for _ in 0..SCAN_DEPTH {
            let middles: Vec<_> = values.array_windows().filter_map(|[a, b]| self.parameter.between(*a, *b)).collect();
            values.extend(middles);
            values.sort_by(f64::total_cmp);
        }
        values
    }

    /// The middles of the gaps that are still too wide: at each end of the interval, and where the target is passed.
    fn next_values(&self, window: Window) -> Vec<f64> {
        let known = self.known(window);
        let known = narrowed(&known);
        let gaps: Vec<&[Known; 2]> = known.array_windows().collect();
        let ends = [gaps.first(), gaps.last()].into_iter().flatten().filter(|[a, b]| a.standing != b.standing);
        let passing = gaps.iter().find(|[a, b]| (a.excess < 0.0) != (b.excess < 0.0));
        let width: f64 = gaps.iter().map(|[a, b]| b.value - a.value).sum();
        let wide = ends.chain(passing).filter(|[a, b]| b.value - a.value > SHARPNESS * width);
        let mut values: Vec<_> = wide.filter_map(|[a, b]| self.parameter.between(a.value, b.value)).collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        values
    }

    fn try_values(&mut self, values: Vec<f64>) -> Result<(), Error> {
        let probe = |value: f64| {
            let variant = self.session.changed(vec![self.parameter.assignment(value)])?;
            Ok(Probe { value, variant, played: 0, standing: None })
        };
        let mut probes = values.into_iter().map(probe).collect::<Result<Vec<_>, Error>>()?;
        for probes in probes.chunks_mut((KEPT / self.session.field.len()).max(1)) {
            self.settle(probes)?;
            probes.iter_mut().for_each(|probe| probe.variant.unlink());
        }
        self.probes.extend(probes);
        self.probes.sort_by(|one, other| one.value.total_cmp(&other.value));
        Ok(())
    }

    fn settle(&self, probes: &mut [Probe]) -> Result<(), Error> {
        let Session { runner, field, fights, .. } = &self.session;
        let mut done = 0;
        while done < *fights && !runner.is_cancelled() {
            let end = (done * 4).max(field.share(FIRST_LOOK)).min(*fights);
            let mut open: Vec<_> = probes.iter_mut().filter(|probe| probe.standing.is_none()).collect();
            let mut variants: Vec<_> = open.iter_mut().map(|probe| &mut probe.variant).collect();
            runner.play(&mut variants, done..end, &[]);
            check(&variants)?;
            for probe in open.into_iter().filter(|probe| probe.variant.can_play() && !runner.is_cancelled()) {
                probe.played = end;
                probe.standing = self.standing(&probe.variant, end == *fights);
            }
            done = end;
        }
        Ok(())
    }

    /// By the score test, which Wilson's interval is made from.
    fn standing(&self, variant: &Variant, is_last_look: bool) -> Option<Standing> {
        let score = variant.score();
        let error = (self.target * (1.0 - self.target) / score.finished() as f64).sqrt();
        let reach = error * if is_last_look { Z } else { CLEARLY };
        match score.win_rate() - self.target {
            excess if excess < -reach => Some(Standing::Below),
            excess if excess > reach => Some(Standing::Above),
            _ => is_last_look.then_some(Standing::Level),
        }
    }

    fn known(&self, (low, high): Window) -> Vec<Known> {
        let known = |probe: &Probe| {
            let excess = probe.variant.score().win_rate() - self.target;
            Some(Known { value: probe.value, standing: probe.standing?, excess })
        };
        self.probes.iter().filter(|probe| (low..=high).contains(&probe.value)).filter_map(known).collect()
    }

    fn stop(&self) -> Stop {
        self.session.runner.stop(&self.probes.iter().map(|probe| &probe.variant).collect::<Vec<_>>())
    }

    /// A value that the answer quotes plays all its fights, even if it was settled early.
    fn play_out(&mut self, values: &[f64]) {
        for probe in self.probes.iter_mut().filter(|probe| values.contains(&probe.value)) {
            if probe.played < self.session.fights {
                self.session.runner.play(&mut [&mut probe.variant], probe.played..self.session.fights, &[]);
                probe.played = self.session.fights;
            }
        }
    }

    fn conclude(mut self, window: Option<Window>, is_precise: bool) -> Solution {
        let known = self.known(window.unwrap_or(EVERYWHERE));
        let interval = window.map_or(&[][..], |_| narrowed(&known));
        let ends = interval.first().zip(interval.last()).map(|(low, high)| (low.value, high.value));
        let is_level = |known: &Known| known.standing == Standing::Level;
        let is_met = interval.iter().any(is_level);
        match ends {
            Some(_) if is_met => {}
            Some((low, high)) => self.play_out(&[low, high]),
            None => self.play_out(&[self.parameter.from, self.parameter.last(), nearest(&known).unwrap_or(f64::NAN)]),
        }
        let stopped = self.stop();
        let finding = match (ends, known.first().map(|it| it.standing)) {
            _ if stopped != Stop::Complete => Finding::Unfinished,
            (Some(_), _) if is_met => Finding::Found,
            (Some(_), _) => Finding::Jumps,
            (None, Some(Standing::Above)) => Finding::AlwaysAbove,
            (None, _) => Finding::AlwaysBelow,
        };
        let meets_again = |part: Window| first_meeting(&self.known(part)).is_some();
        let (before, after) = ends.map_or((false, false), |(low, high)| {
            let ((least, most), (from, to)) = (EVERYWHERE, (self.parameter.from, self.parameter.last()));
            (low > from && meets_again((least, low)), high < to && meets_again((high, most)))
        });
        let best = match ends {
            // They are a hair apart, and the rounder is where the rules draw the line.
            Some((low, high)) if finding == Finding::Jumps && self.parameter.grain().is_none() => {
                [high, low].into_iter().min_by_key(|value| value.to_string().len())
            }
            _ => nearest(&self.known(ends.unwrap_or(EVERYWHERE))),
        };
        let (values, variants): (Vec<_>, Vec<_>) = self.probes.into_iter().map(|it| (it.value, it.variant)).unzip();
        let tried = |at: usize| Tried { value: values[at], rate: variants[at].score().rate() };
        let at_best = values.iter().position(|value| Some(*value) == best);
        let summary = self
            .session
            .summary(&variants, if stopped == Stop::Complete && is_precise { Stop::Precise } else { stopped });
        let opponents = at_best.iter().flat_map(|at| variants[*at].scores()).take(summary.against.len());
        Solution {
            target: self.target,
            finding,
            value: best.filter(|_| matches!(finding, Finding::Found | Finding::Jumps)),
            low: ends.map(|(low, _)| low),
            high: ends.map(|(_, high)| high),
            open_ended: interval.first().into_iter().chain(interval.last()).any(is_level),
            elsewhere: before || after,
            unread: variants.len() > 1 && variants.iter().all(|it| it.is_twin_of(&variants[0])),
            nearest: at_best.map(tried),
            opponents: opponents.map(|score| score.rate()).collect(),
            points: (0..values.len()).map(tried).collect(),
            parameter: self.parameter,
            summary,
        }
    }
}
