//! Where one blow ends and the next begins. A tally names no target, so a miss in an area would otherwise seem to
//! belong to the next unit that is hurt.

use super::record::is_quiet;
use super::{Event, Kind};
use liza_engine::EventKind;
use liza_rules::Rules;

/// Sets `closes` on tallies. `events` are those of `logged` that are not quiet.
pub(super) fn close(events: &mut [Event], logged: &[liza_engine::Event], rules: &Rules) {
    let counts_blows = |tally| rules.tallies.iter().any(|other| other.per == Some(tally));
    let is_of_one_blow = |tally: usize| rules.tallies[tally].per.is_some() || rules.tallies[tally].color.is_some();
    let is_vital = |id: &str| rules.pools.iter().any(|pool| pool.vital && rules.stats[pool.max].about().id == id);
    // The last tally that no change has followed, and whether it is counted per blow.
    let mut open: Option<(usize, bool)> = None;
    let (mut hit, mut next) = (None::<usize>, 0);
    for event in logged {
        let tally = if let EventKind::Tally { tally, .. } = event.kind { Some(tally) } else { None };
        if tally.is_some_and(counts_blows) {
            open.take().into_iter().for_each(|(last, _)| shut(&mut events[last]));
        }
        if is_quiet(event, rules) {
            continue;
        }
        let Some(told) = events.get(next) else { return };
        match &told.kind {
            Kind::Hit { .. } => (hit, open) = (Some(next), None),
            Kind::Tally { .. } => open = Some((next, tally.is_some_and(is_of_one_blow))),
            Kind::Pool { unit, pool, .. } if is_vital(pool) => {
                // Where blows are not counted, all that shows an area is a change to another unit than the target.
                let is_same = |other: &Event| (&other.origin, other.time) == (&told.origin, told.time);
                let strays = hit.is_some_and(|hit| is_same(&events[hit]) && events[hit].kind.subject() != Some(unit));
                let last = open.take().filter(|(last, is_per_blow)| strays && !is_per_blow && is_same(&events[*last]));
                last.into_iter().for_each(|(last, _)| shut(&mut events[last]));
            }
            _ => {}
        }
        next += 1;
    }
}

fn shut(event: &mut Event) {
    if let Kind::Tally { closes, .. } = &mut event.kind {
        *closes = true;
    }
}
