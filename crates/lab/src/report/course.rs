//! How the vital pools go down over a fight, from the first fights of a batch, played again with a log.

use liza_engine::{EventKind, Fight, Linking, Log, Matchup, Outcome};
use liza_lang::{Language, text};
use liza_rules::{Error, Scenario};
use serde::Serialize;
use ts_rs::TS;

pub const MAX_SAMPLE: u64 = 500;
/// No further fight is begun once so many events have been read, or so many rounds kept.
const MAX_EVENTS: u64 = 1_000_000;
const MAX_ROUNDS: usize = 100_000;
const MAX_POINTS: usize = 120;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Course {
    /// The vital pools' names.
    pub pool: String,
    /// How many fights it rests on. Faulted ones are left out.
    pub fights: u64,
    /// The rounds at whose end it looks, from 0. A fight that is over keeps its last figures.
    pub rounds: Vec<u32>,
    pub sides: Vec<Trace>,
    /// Summons are left out, here and in their sides.
    pub units: Vec<Trace>,
}

/// A share of the vital pools at each of the rounds: its mean, and its 10th and 90th percentiles.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Trace {
    pub name: String,
    /// A position among the sides.
    pub side: usize,
    pub mean: Vec<f64>,
    pub low: Vec<f64>,
    pub high: Vec<f64>,
}

/// By unit, what it has of its vital pools and what they can hold.
type Levels = Vec<(f64, f64)>;

impl Course {
    /// From the first `fights` of the batch with this seed, and at most [`MAX_SAMPLE`].
    pub fn sample(scenario: &Scenario, seed: u64, fights: u64, language: Language) -> Result<Self, Error> {
        let matchup = Matchup::link(scenario, &Linking { log: Log::Events, ..Linking::default() })?;
        let (scenario, rules) = (matchup.scenario(), &*scenario.rules);
        let (mut fight, mut sample) = (matchup.fight(seed, 0), Vec::new());
        let (mut events, mut kept) = (0, 0);
        for index in 0..fights.min(MAX_SAMPLE) {
            fight.restart(seed, index);
            let has_ended = matches!(fight.run(), Outcome::Ended { .. });
            if has_ended && fight.omitted() == 0 {
                sample.push(by_round(&fight, scenario));
                kept += fight.rounds() as usize;
            }
            // A fault may be a backstop, which is slow to reach and need not log anything.
            events += fight.events().len() as u64 + if has_ended { 0 } else { MAX_EVENTS / 32 };
            if events >= MAX_EVENTS || kept >= MAX_ROUNDS {
                break;
            }
        }
        let last = sample.iter().map(|fight| fight.len() - 1).max().unwrap_or(0);
        let points = if sample.is_empty() { 0 } else { MAX_POINTS.min(last + 1) };
        let rounds: Vec<usize> = (0..points).map(|point| point * last / (points - 1).max(1)).collect();
        let fighters = || scenario.units().enumerate().filter(|(_, (_, unit))| unit.summoner.is_none());
        let side = |(side, about): (usize, &liza_rules::Side)| {
            let units: Vec<_> = fighters().filter(|(_, (of, _))| *of == side).map(|(unit, _)| unit).collect();
            Trace::new(&about.name, side, &units, &sample, &rounds)
        };
        let unit = |(index, (side, unit)): (usize, (usize, &liza_rules::Unit))| {
            Trace::new(unit.display_name(rules).get(language), side, &[index], &sample, &rounds)
        };
        let vitals = rules.pools.iter().filter(|pool| pool.vital);
        let names: Vec<_> = vitals.map(|pool| rules.stats[pool.max].about().name.get(language)).collect();
        if names.is_empty() {
            return Err(Error::new(text!(
                "these rules have no vital pool to follow",
                "estas reglas no tienen ninguna reserva vital que seguir"
            )));
        }
        Ok(Self {
            pool: names.join(" + "),
            fights: sample.len() as u64,
            sides: scenario.sides.iter().enumerate().map(side).collect(),
            units: fighters().map(unit).collect(),
            rounds: rounds.into_iter().map(|round| round as u32).collect(),
        })
    }
}

/// The levels as each round begins, and at the end.
fn by_round(fight: &Fight, scenario: &Scenario) -> Vec<Levels> {
    let pools = &scenario.rules.pools;
    let mut now = vec![vec![(0.0, 0.0); pools.len()]; scenario.units().count()];
    let levels = |now: &[Levels]| now.iter().map(|pools| sum(pools.iter().copied())).collect();
    let mut rounds = Vec::new();
    for event in fight.events() {
        match event.kind {
            EventKind::Round => rounds.push(levels(&now)),
            EventKind::Resized { unit: Some(unit), pool, value, max } if pools[pool].vital => {
                now[unit][pool] = (value, max);
            }
            EventKind::Pool { unit: Some(unit), pool, after, .. } if pools[pool].vital => now[unit][pool].0 = after,
            _ => {}
        }
    }
    rounds.push(levels(&now));
    rounds
}

fn sum(levels: impl Iterator<Item = (f64, f64)>) -> (f64, f64) {
    levels.fold((0.0, 0.0), |sum, level| (sum.0 + level.0, sum.1 + level.1))
}

impl Trace {
    fn new(name: &str, side: usize, units: &[usize], sample: &[Vec<Levels>], rounds: &[usize]) -> Self {
        let mut trace = Self { name: name.into(), side, mean: Vec::new(), low: Vec::new(), high: Vec::new() };
        for round in rounds {
            let share = |fight: &Vec<Levels>| {
                let (left, most) = sum(units.iter().map(|unit| fight[(fight.len() - 1).min(*round)][*unit]));
                if most > 0.0 { left / most } else { 0.0 }
            };
            let mut shares: Vec<f64> = sample.iter().map(share).collect();
            shares.sort_by(f64::total_cmp);
            trace.mean.push(shares.iter().sum::<f64>() / shares.len() as f64);
            trace.low.push(shares[shares.len() / 10]);
            trace.high.push(shares[shares.len() - 1 - shares.len() / 10]);
        }
        trace
    }
}
