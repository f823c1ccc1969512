//! The odds of a scenario, and single fights of it.

use crate::draft::Draft;
use crate::run::{Run, limited};
use crate::{Answer, Context};
use liza_engine::{Linking, Matchup};
use liza_lab::report::Course;
use liza_lab::{Batch, Played, Replay, Report, Stop, Totals};
use serde::Deserialize;
use ts_rs::TS;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub(crate) struct OddsQuestion {
    scenario: Draft,
    /// With `error`, the most that are played.
    fights: u64,
    seed: u64,
    /// Stops once every side's 95% interval is this tight either way.
    #[ts(optional)]
    error: Option<f64>,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReplayQuestion {
    scenario: Draft,
    seed: u64,
    fight: u64,
    explained: bool,
}

/// A partial report is the one that stopping at that point would have given.
pub(crate) fn odds(context: &Context, question: OddsQuestion, run: &Run<Report>) -> Answer<Report> {
    let OddsQuestion { scenario, fights, seed, error } = question;
    let batch = Batch { error, ..Batch::new(limited(fights)?, seed) };
    let matchup = Matchup::link(&scenario.load(context)?, &Linking::default()).map_err(|it| scenario.locate(it))?;
    let report = |played: &Played| Report::new(&matchup, played, context.language);
    let so_far = |totals: &Totals| {
        run.show(totals.fights(), fights, || report(&Played { seed, totals: totals.clone(), stop: Stop::Interrupted }));
    };
    Ok(report(&run.watch(|watch| batch.run_in_waves(&matchup, watch, so_far))?))
}

pub(crate) fn replay(context: &Context, question: ReplayQuestion) -> Answer<Replay> {
    let ReplayQuestion { scenario, seed, fight, explained } = question;
    Replay::play(&scenario.load(context)?, seed, fight, explained).map_err(|error| scenario.locate(error))
}

pub(crate) fn course(context: &Context, question: OddsQuestion) -> Answer<Course> {
    let OddsQuestion { scenario, fights, seed, .. } = question;
    Course::sample(&scenario.load(context)?, seed, fights, context.language).map_err(|error| scenario.locate(error))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Saved {
    /// What messages call it.
    file: String,
}

pub(crate) fn open(_: &Context, saved: Saved, bytes: &[u8]) -> Answer<Replay> {
    Ok(Replay::read(bytes, &saved.file)?)
}
