//! Two ways of playing the same fights must agree to the last bit.

use super::{Checked, Series, in_fight};
use crate::Played;
use liza_engine::{Event, Fight, Matchup, Pause, Until};
use liza_lang::text;

/// How many times one fight is copied.
const CLONES: usize = 4;

pub(super) fn batches(one: &Played, other: &Played) -> Checked {
    if one == other { Ok(()) } else { Err(text!("the totals differ", "los totales difieren")) }
}

/// A fight that follows others in the same memory, against one that starts afresh.
pub(super) fn after_others(series: &Series, fights: u64, restart: fn(&mut Fight, u64, u64)) -> Checked {
    let mut reused = series.played(fights);
    (0..fights).try_for_each(|index| {
        reused.take_tallies();
        restart(&mut reused, series.seed, index);
        reused.run();
        same_fight(&series.matchup, &series.played(index), &reused).map_err(|failure| in_fight(index, failure))
    })
}

pub(super) fn results(one: &Series, other: &Series, index: u64) -> Checked {
    same_results((&one.matchup, &one.played(index)), (&other.matchup, &other.played(index)))
}

pub(super) fn events(one: &Series, other: &Series, index: u64) -> Checked {
    same_events(one.played(index).events(), other.played(index).events())
}

/// Copies made along the way, into new memory and into used, and the stepped original itself.
pub(super) fn clones(series: &Series, index: u64, copy_into: fn(&mut Fight, &Fight)) -> Checked {
    let (matchup, whole, mut used) = (&series.matchup, series.played(index), series.played(index + 1));
    let (mut stepped, mut copied) = (matchup.fight(series.seed, index), 0);
    loop {
        if copied < CLONES && stepped.events().len() * CLONES >= whole.events().len() * copied {
            copied += 1;
            copy_into(&mut used, &stepped);
            for copy in [&mut stepped.clone(), &mut used] {
                copy.run();
                same_fight(matchup, &whole, copy)?;
            }
        }
        if stepped.advance(Until::Step) == Pause::Done {
            return same_fight(matchup, &whole, &stepped);
        }
    }
}

fn same_fight(matchup: &Matchup, one: &Fight, other: &Fight) -> Checked {
    same_events(one.events(), other.events())?;
    same_results((matchup, one), (matchup, other))
}

fn same_events(one: &[Event], other: &[Event]) -> Checked {
    let Some(at) = (0..one.len().max(other.len())).find(|at| one.get(*at) != other.get(*at)) else { return Ok(()) };
    let (one, other) = (one.get(at), other.get(at));
    Err(text!("event {at} differs: {one:?} against {other:?}", "el suceso {at} difiere: {one:?} frente a {other:?}"))
}

fn same_results(one: (&Matchup, &Fight), other: (&Matchup, &Fight)) -> Checked {
    let facts = |(matchup, fight): (&Matchup, &Fight)| {
        let (scenario, rules) = (matchup.scenario(), &matchup.scenario().rules);
        let mut facts = vec![format!("{:?}", (fight.outcome(), fight.rounds(), fight.seconds()))];
        for (index, (_, unit)) in scenario.units().enumerate() {
            let pools: Vec<f64> = (0..rules.pools.len()).map(|pool| fight.pool(index, pool) + 0.0).collect();
            facts.push(format!("{} {:?}", unit.id, (fight.is_alive(index), pools)));
        }
        facts.extend(matchup.read(fight.tallies()).iter().map(|sum| format!("{sum:?}")));
        facts.push("-".into());
        facts
    };
    match facts(one).into_iter().zip(facts(other)).find(|(one, other)| one != other) {
        Some((one, other)) => Err(text!("{one} against {other}", "{one} frente a {other}")),
        None => Ok(()),
    }
}
