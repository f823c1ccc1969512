//! What a batch came to, in one language. These types are the JSON of `liza sim`, so their fields keep their names.

mod caveats;
mod course;
mod parts;
mod runs;
mod units;

pub use caveats::{Assumed, Guess, Idle, Thing, Unmodelled, spell};
pub use course::{Course, MAX_SAMPLE, Trace};
pub use runs::{Run, Wave};
pub use units::{Counts, OriginRow, TallyColumn, UnitRow, Uptime};

pub(crate) use caveats::{assumed, unmodelled};
pub(crate) use parts::{Part, kind_of};
pub(crate) use runs::{Gauntlets, Progress};

use crate::totals::{Finish, Seen};
use crate::{Played, Stop, Worth, wilson};
use liza_engine::{Fault, Matchup};
use liza_lang::Language;
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Report {
    pub scenario: String,
    pub name: String,
    pub seed: u64,
    /// Wins, draws and faults together. Every rate and mean leaves the faults out.
    pub fights: u64,
    pub stopped: Stop,
    pub sides: Vec<Odds>,
    pub draws: u64,
    pub faults: u64,
    pub fault_causes: Vec<FaultCause>,
    pub endings: Vec<Ending>,
    pub rounds: Rounds,
    pub seconds: Seconds,
    /// One for each side that comes in waves.
    pub runs: Vec<Run>,
    pub tallies: Vec<TallyColumn>,
    pub units: Vec<UnitRow>,
    /// What belongs to no unit.
    pub field: Option<UnitRow>,
    /// Only after [`Report::weigh_equipment`].
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub equipment: Option<Vec<Worth>>,
    pub assumed: Vec<Assumed>,
    pub unmodelled: Vec<Unmodelled>,
    pub idle: Vec<Idle>,
    pub examples: Examples,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Odds {
    pub name: String,
    pub wins: u64,
    pub win_rate: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct FaultCause {
    pub message: String,
    /// `file:line:column`.
    pub place: Option<String>,
    pub count: u64,
    /// The first fight with this fault; `chain` is that fight's.
    pub fight: u64,
    pub chain: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Ending {
    pub id: String,
    pub name: String,
    pub count: u64,
    /// The first fight that ended so.
    pub fight: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Rounds {
    pub mean: f64,
    pub median: u32,
    /// Only the lengths that came up, shortest first.
    pub histogram: Vec<Length>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Length {
    pub rounds: u32,
    pub fights: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Seconds {
    pub mean: f64,
}

/// Fights worth replaying, by index. A win or a loss is the first side's.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Examples {
    pub typical_win: Option<u64>,
    pub typical_loss: Option<u64>,
    pub typical_draw: Option<u64>,
    pub closest: Option<u64>,
    /// The share of its vital pools that the closest fight's winner had left.
    pub closest_left: Option<f64>,
    /// One for each length and winner that came up, shortest first.
    pub by_length: Vec<Example>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Example {
    pub rounds: u32,
    /// A side's name, or `None` for a draw.
    pub winner: Option<String>,
    /// How many fights went so, and the first of them.
    pub fights: u64,
    pub fight: u64,
}

impl FaultCause {
    pub(crate) fn new(fault: &Fault, count: u64, fight: u64, language: Language) -> Self {
        let chain = fault.chain.iter().map(|link| link.get(language).into()).collect();
        let place = fault.place.as_ref().map(crate::cite);
        Self { message: fault.message.get(language).into(), place, count, fight, chain }
    }
}

impl Report {
    pub fn new(matchup: &Matchup, played: &Played, language: Language) -> Self {
        let (scenario, totals) = (matchup.scenario(), &played.totals);
        let results = totals.results();
        let per_fight = |sum: f64| sum / totals.finished.max(1) as f64;
        let odds = |(index, side): (usize, &liza_rules::Side)| {
            let wins = totals.wins(Some(index));
            let (low, high) = wilson(wins, totals.finished);
            Odds { name: side.name.clone(), wins, win_rate: per_fight(wins as f64), low, high }
        };
        let ending = |(index, about): (usize, &liza_rules::About)| {
            let seen = Seen::all(results.iter().filter(|(finish, _)| finish.ending == index));
            let fight = (seen.count > 0).then_some(seen.first);
            Ending { id: about.id.clone(), name: about.name.get(language).into(), count: seen.count, fight }
        };
        let cause = |(seen, fault): &(Seen, Fault)| FaultCause::new(fault, seen.count, seen.first, language);
        let length = |same: &[(Finish, Seen)]| Length { rounds: same[0].0.rounds, fights: Seen::all(same).count };
        let alike = results.chunk_by(|a, b| (a.0.rounds, a.0.winner) == (b.0.rounds, b.0.winner)).map(|same| {
            let (Finish { rounds, winner, .. }, seen) = (same[0].0, Seen::all(same));
            let winner = winner.map(|side| scenario.sides[side].name.clone());
            Example { rounds, winner, fights: seen.count, fight: seen.first }
        });
        let rounds: u128 =
            results.iter().map(|(finish, seen)| u128::from(finish.rounds) * u128::from(seen.count)).sum();
        let example = |wanted: fn(Option<usize>) -> bool| typical(&results, wanted).map(|(_, index)| index);
        let sums = units::Sums::new(matchup, totals, language);
        Self {
            scenario: scenario.id.clone(),
            name: scenario.name.get(language).into(),
            seed: played.seed,
            fights: totals.fights(),
            stopped: played.stop,
            sides: scenario.sides.iter().enumerate().map(odds).collect(),
            draws: totals.wins(None),
            faults: totals.faults,
            fault_causes: totals.causes().into_iter().map(cause).collect(),
            endings: scenario.rules.endings.iter().enumerate().map(ending).collect(),
            rounds: Rounds {
                mean: per_fight(rounds as f64),
                median: typical(&results, |_| true).map_or(0, |(rounds, _)| rounds),
                histogram: results.chunk_by(|a, b| a.0.rounds == b.0.rounds).map(length).collect(),
            },
            seconds: Seconds { mean: per_fight(totals.seconds()) },
            runs: runs::runs(scenario, totals),
            tallies: sums.columns(),
            units: sums.units(),
            field: sums.field(),
            equipment: None,
            assumed: caveats::assumed(matchup, language),
            unmodelled: caveats::unmodelled(matchup, language),
            idle: if totals.finished == 0 { Vec::new() } else { caveats::idle(scenario, &sums, language) },
            examples: Examples {
                typical_win: example(|winner| winner == Some(0)),
                typical_loss: example(|winner| winner > Some(0)),
                typical_draw: example(|winner| winner.is_none()),
                closest: totals.closest().map(|(_, index)| index),
                closest_left: totals.closest().map(|(share, _)| share),
                by_length: alike.collect(),
            },
        }
    }
}

/// The median length of the fights with a wanted winner, and the first of them that is so long.
fn typical(results: &[(Finish, Seen)], wanted: fn(Option<usize>) -> bool) -> Option<(u32, u64)> {
    let fights = || results.iter().filter(|(finish, _)| wanted(finish.winner));
    let (all, mut so_far) = (fights().map(|(_, seen)| seen.count).sum::<u64>(), 0);
    let (median, _) = fights().find(|(_, seen)| {
        so_far += seen.count;
        so_far * 2 >= all
    })?;
    fights()
        .filter(|(finish, _)| finish.rounds == median.rounds)
        .map(|(finish, seen)| (finish.rounds, seen.first))
        .min()
}
