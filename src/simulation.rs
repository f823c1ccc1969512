//! Many fights of one scenario.

use crate::{Error, Language, Report, Scenario};
use liza_lab::{Batch, Watch};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// How many fights to play, and with which dice.
#[derive(Clone, Debug)]
#[must_use]
pub struct Simulation {
    pub(crate) batch: Batch,
    language: Language,
}

impl Simulation {
    /// This many fights with seed 1, on every core, reported in English.
    pub fn new(fights: u64) -> Self {
        Self { batch: Batch::new(fights, 1), language: Language::English }
    }

    /// Picks the dice.
    pub fn seed(mut self, seed: u64) -> Self {
        self.batch.seed = seed;
        self
    }

    /// Changes the time taken, and nothing else.
    pub fn threads(mut self, threads: usize) -> Self {
        self.batch.threads = Some(threads);
        self
    }

    /// Stops early, once every side's 95% interval reaches no further than `error` from its win rate.
    pub fn until_error(mut self, error: f64) -> Self {
        self.batch.error = Some(error);
        self
    }

    /// The language of the names and notes in the report.
    pub fn language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// Plays the fights. One that faults is counted in [`Report::faults`] and is not an error.
    pub fn run(&self, scenario: &Scenario) -> Result<Report, Error> {
        self.watched(scenario, Watch::default())
    }

    /// As [`Simulation::run`], calling `progress` from any thread with the fights played and those expected in all.
    /// If it breaks, the report holds what had been counted.
    pub fn run_with(
        &self,
        scenario: &Scenario,
        progress: impl Fn(u64, u64) -> ControlFlow<()> + Sync,
    ) -> Result<Report, Error> {
        let cancel = AtomicBool::new(false);
        let progress = |played, expected| {
            if progress(played, expected).is_break() {
                cancel.store(true, Relaxed);
            }
        };
        self.watched(scenario, Watch { cancel: Some(&cancel), progress: Some(&progress), crew: None })
    }

    pub(crate) fn watched(&self, scenario: &Scenario, watch: Watch) -> Result<Report, Error> {
        let matchup = scenario.link()?;
        let played = self.batch.run(&matchup, watch).map_err(Error)?;
        Ok(Report(liza_lab::Report::new(&matchup, &played, self.language)))
    }
}
