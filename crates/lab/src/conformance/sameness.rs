//! Two ways of playing the same fights must agree to the last bit.

use super::{Checked, Series, in_fight};
use crate::Played;
use crate::report::Thing;
use liza_engine::{Event, Fight, Matchup, Outcome, Pause, TallyKey, Until};
use liza_lang::{Language, Names, Text, text};
use liza_rules::Scenario;
use serde_json::Value as Json;

/// How many times one fight is copied.
const CLONES: usize = 4;

pub(super) fn batches(one: &Played, other: &Played) -> Checked {
    if one == other { Ok(()) } else { Err(text!("the totals differ", "los totales difieren")) }
}

/// A fight that follows others in the same memory, against one that starts afresh.
pub(super) fn after_others(
    series: &Series,
    fights: u64,
    watch: crate::Watch,
    restart: fn(&mut Fight, u64, u64),
) -> Checked {
    let mut reused = series.played(fights);
    (0..fights).take_while(|_| !watch.is_cancelled()).try_for_each(|index| {
        reused.take_tallies();
        restart(&mut reused, series.seed, index);
        reused.run();
        same_fight(&series.matchup, &series.played(index), &reused).map_err(|failure| in_fight(index, failure))
    })
}

pub(super) fn results(one: &Series, other: &Series, index: u64) -> Checked {
    same_results((&one.matchup, &one.played(index)), (&other.matchup, &other.played(index)))
}

/// A fight as a long batch plays it, in machine code where there can be any.
pub(super) fn compiled(fast: &Series, plain: &Series, index: u64) -> Checked {
    fast.matchup.compile();
    let mut fight = fast.matchup.fight(fast.seed, index);
    fight.play(fast.seed, index);
    fight.gather_tallies();
    same_results((&fast.matchup, &fight), (&plain.matchup, &plain.played(index)))
}

pub(super) fn events(one: &Series, other: &Series, index: u64) -> Checked {
    same_events(one.matchup.scenario(), one.played(index).events(), other.played(index).events())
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
    same_events(matchup.scenario(), one.events(), other.events())?;
    same_results((matchup, one), (matchup, other))
}

fn same_events(scenario: &Scenario, one: &[Event], other: &[Event]) -> Checked {
    let Some(at) = (0..one.len().max(other.len())).find(|at| one.get(*at) != other.get(*at)) else { return Ok(()) };
    let told = |events: &[Event]| events.get(at).map_or(text!("nothing", "nada"), |event| tell(event, scenario));
    Err(text!(
        "event {at} differs: {one} against {other}",
        "el suceso {at} difiere: {one} frente a {other}",
        one = told(one),
        other = told(other)
    ))
}

/// With the fields that it has in a replay, and every digit.
fn tell(event: &Event, scenario: &Scenario) -> Text {
    let event = serde_json::json!(crate::replay::Event::of(event, scenario));
    let fields = event.as_object().into_iter().flatten().filter(|(key, _)| *key != "type");
    let fields: Vec<String> = fields.map(|(key, value)| format!("{key} {}", bare(value))).collect();
    Text::same(format!("`{}` ({})", bare(&event["type"]), fields.join(", ")))
}

fn bare(value: &Json) -> String {
    match value {
        Json::String(id) => id.clone(),
        Json::Null => "-".into(),
        Json::Object(origin) => origin.values().map(bare).collect(),
        other => other.to_string(),
    }
}

fn same_results(one: (&Matchup, &Fight), other: (&Matchup, &Fight)) -> Checked {
    let (ones, others) = (facts(one.0, one.1), facts(other.0, other.1));
    let Some(what) = ones.keys().chain(others.keys()).find(|what| ones.get(*what) != others.get(*what)) else {
        return Ok(());
    };
    // Only a tally can be missing.
    let [one, other] = [&ones, &others].map(|facts| facts.get(what).map_or("0", String::as_str));
    Err(text!("`{what}` differs: {one} against {other}", "`{what}` difiere: {one} frente a {other}"))
}

/// All that a finished fight leaves, each named as a test would read it.
fn facts(matchup: &Matchup, fight: &Fight) -> Names<String> {
    let (scenario, rules) = (matchup.scenario(), &*matchup.scenario().rules);
    let ids: Vec<&str> = scenario.units().map(|(_, unit)| unit.id.as_str()).collect();
    let outcome = match fight.outcome() {
        Some(&Outcome::Ended { winner, ending }) => {
            format!("{} ({})", winner.map_or("-", |side| &scenario.sides[side].name), rules.endings[ending].id)
        }
        Some(Outcome::Fault(fault)) => crate::describe(fault).en,
        None => "-".into(),
    };
    let whole = [("winner", outcome), ("round", fight.rounds().to_string()), ("time", fight.seconds().to_string())];
    let mut facts: Names<String> = whole.into_iter().map(|(what, value)| (what.into(), value)).collect();
    for (unit, id) in ids.iter().enumerate() {
        facts.insert(format!("{id}.alive"), fight.is_alive(unit).to_string());
        for (index, pool) in rules.pools.iter().enumerate() {
            facts.insert(format!("{id}.{}", rules.stats[pool.max].about().id), fight.pool(unit, index).to_string());
        }
    }
    for (TallyKey { unit, origin, tally }, sum) in matchup.read(fight.tallies()) {
        let (unit, tally) = (unit.map_or("field", |unit| ids[unit]), &rules.tallies[tally].about.id);
        let origin = origin.map(|it| Thing::of(it, rules, Language::English));
        let origin = origin.map(|it| format!(", {}.{}", it.kind, it.id)).unwrap_or_default();
        facts.insert(format!("tallied({unit}, {tally}{origin})"), sum.to_string());
    }
    facts
}
