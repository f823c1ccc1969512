//! A fight's tallies and deaths, worked out again from its log.

use super::{Checked, Series};
use crate::totals::ROUNDING;
use liza_engine::{Event, EventKind, TallyKey, Who};
use liza_lang::text;
use liza_rules::Scenario;
use std::collections::{BTreeMap, BTreeSet};

pub(super) struct Books<'a> {
    scenario: &'a Scenario,
    pub events: Vec<Event>,
    pub tallies: Vec<(TallyKey, f64)>,
    /// Each unit's pools at the end.
    pools: Vec<Vec<f64>>,
    alive: Vec<bool>,
    /// A log that was cut short cannot add up.
    is_whole: bool,
}

impl<'a> Books<'a> {
    pub fn of(logged: &'a Series, index: u64) -> Self {
        let (scenario, fight) = (logged.matchup.scenario(), logged.played(index));
        let units = 0..scenario.units().count();
        Self {
            scenario,
            events: fight.events().into(),
            is_whole: fight.omitted() == 0,
            tallies: logged.matchup.read(fight.tallies()),
            pools: units
                .clone()
                .map(|unit| (0..scenario.rules.pools.len()).map(|it| fight.pool(unit, it)).collect())
                .collect(),
            alive: units.map(|unit| fight.is_alive(unit)).collect(),
        }
    }

    fn id(&self, who: Who) -> &str {
        who.and_then(|unit| self.scenario.units().nth(unit)).map_or("field", |(_, unit)| &unit.id)
    }
}

pub(super) fn pools(books: &Books) -> Checked {
    if !books.is_whole {
        return Ok(());
    }
    every_change_is_logged(books)?;
    let tallies = &books.scenario.rules.tallies;
    // What was tallied, what was logged, and in how many changes.
    let mut sums: BTreeMap<(Who, usize), (f64, f64, f64)> = BTreeMap::new();
    for (key, sum) in books.tallies.iter().filter(|(key, _)| tallies[key.tally].feed.is_some()) {
        sums.entry((key.unit, key.tally)).or_default().0 += sum;
    }
    for event in &books.events {
        let EventKind::Pool { unit, pool, before, after, asked } = event.kind else { continue };
        for (tally, feed) in tallies.iter().enumerate().filter_map(|(index, tally)| Some((index, tally.feed?))) {
            if feed.pool == pool && feed.gains == (asked > 0.0) {
                let (_, logged, changes) =
                    sums.entry((if feed.credits_target { unit } else { event.source }, tally)).or_default();
                *logged += if feed.excess { asked - (after - before) } else { after - before }.abs();
                *changes += 1.0 + before.abs() * 1e-9;
            }
        }
    }
    for ((unit, tally), (tallied, logged, changes)) in sums {
        if (tallied - logged).abs() > changes * ROUNDING + logged * 1e-12 {
            let (unit, tally) = (books.id(unit), &tallies[tally].about.id);
            return Err(text!(
                "`{tally}` of `{unit}` is {tallied}, but the log adds up to {logged}",
                "`{tally}` de `{unit}` es {tallied}, pero el registro suma {logged}"
            ));
        }
    }
    Ok(())
}

fn every_change_is_logged(books: &Books) -> Checked {
    let mut levels = BTreeMap::new();
    let mut follow = |unit: Who, pool: usize, from: Option<f64>, to: f64| match (levels.insert((unit, pool), to), from)
    {
        (Some(last), Some(from)) if last != from => {
            let rules = &books.scenario.rules;
            let (unit, pool) = (books.id(unit), &rules.stats[rules.pools[pool].max].about().id);
            Err(text!(
                "`{pool}` of `{unit}` went from {last} to {from} with nothing logged",
                "`{pool}` de `{unit}` pasó de {last} a {from} sin que se registrara"
            ))
        }
        _ => Ok(()),
    };
    for event in &books.events {
        match event.kind {
            EventKind::Pool { unit, pool, before, after, .. } => follow(unit, pool, Some(before), after)?,
            EventKind::Resized { unit, pool, value, .. } => follow(unit, pool, None, value)?,
            _ => {}
        }
    }
    for (unit, pools) in books.pools.iter().enumerate() {
        pools.iter().enumerate().try_for_each(|(pool, level)| follow(Some(unit), pool, Some(*level), *level))?;
    }
    Ok(())
}

pub(super) fn deaths(books: &Books) -> Checked {
    // A summon is not alive until it is summoned.
    let summons = books.scenario.units().enumerate().filter(|(_, (_, unit))| unit.summoner.is_some());
    let mut fallen: BTreeSet<Who> = summons.map(|(unit, _)| Some(unit)).collect();
    for event in &books.events {
        match event.kind {
            EventKind::Death { unit } if !fallen.insert(unit) => {
                let unit = books.id(unit);
                return Err(text!("`{unit}` fell twice in one life", "`{unit}` cayó dos veces en una vida"));
            }
            EventKind::Revived { unit } | EventKind::Summoned { unit } => drop(fallen.remove(&unit)),
            EventKind::Pool { unit, before, after, .. } if after < before && fallen.contains(&unit) => {
                let unit = books.id(unit);
                return Err(text!("`{unit}` was hurt after it fell", "`{unit}` recibió daño después de caer"));
            }
            _ => {}
        }
    }
    match (0..books.alive.len()).find(|unit| books.is_whole && books.alive[*unit] == fallen.contains(&Some(*unit))) {
        Some(unit) => {
            let unit = books.id(Some(unit));
            Err(text!(
                "the log and the fight disagree on whether `{unit}` fell",
                "el registro y el combate discrepan sobre si `{unit}` cayó"
            ))
        }
        None => Ok(()),
    }
}
