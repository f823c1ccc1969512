//! What `compare`, `weights`, `sweep` and `solve` do alike: begin, measure to a precision, and sum up.

use super::{Field, Paired, Runner, Setup, Variant, check};
use crate::batch::fights_needed;
use crate::report::{FaultCause, Unmodelled};
use crate::{Batch, MAX_FIGHTS, Stop};
use liza_lang::Language;
use liza_rules::{Error, Scenario};
use serde::Serialize;
use ts_rs::TS;

/// Fights of each variant, unless the question says otherwise.
pub const USUAL_FIGHTS: u64 = 10_000;
/// Before an interval may end a run.
const FEWEST_FIGHTS: u64 = 1000;
const MOST_CAUSES: usize = 8;

/// What every answer begins with.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Summary {
    pub scenario: String,
    pub name: String,
    pub seed: u64,
    /// The side whose wins are counted.
    pub side: String,
    /// The name of its unit, where it has only one, and the same in every variant.
    pub side_unit: Option<String>,
    /// The field, if there is one.
    pub against: Vec<String>,
    /// Of all the variants together.
    pub fights: u64,
    pub stopped: Stop,
    pub faults: u64,
    /// The first few.
    pub fault_causes: Vec<VariantFault>,
    pub unmodelled: Vec<Unmodelled>,
}

/// A variant's earliest fault, with the count of all its faults.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct VariantFault {
    #[serde(flatten)]
    pub recipe: Recipe,
    #[serde(flatten)]
    pub cause: FaultCause,
}

/// How to make a variant again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Recipe {
    /// 0 for the scenario that was asked about, and from 1 for those that the question names.
    pub source: usize,
    /// Each is `PATH=VALUE`.
    pub changes: Vec<String>,
}

impl Summary {
    /// Before any fight.
    pub(crate) fn new(scenario: &Scenario, side: usize, field: &Field, seed: u64, language: Language) -> Self {
        Self {
            scenario: scenario.id.clone(),
            name: scenario.name.get(language).into(),
            seed,
            side: scenario.sides[side].name.clone(),
            side_unit: lone_unit(scenario, side, language),
            against: field.names(language),
            fights: 0,
            stopped: Stop::Complete,
            faults: 0,
            fault_causes: Vec::new(),
            unmodelled: Vec::new(),
        }
    }
}

fn lone_unit(scenario: &Scenario, side: usize, language: Language) -> Option<String> {
    let [unit] = &scenario.sides[side].units[..] else { return None };
    Some(unit.display_name(&scenario.rules).get(language).into())
}

impl VariantFault {
    /// Joins the first few, if it is at another place than they are.
    pub(crate) fn note_in(self, known: &mut Vec<Self>) {
        if known.len() < MOST_CAUSES && known.iter().all(|it| it.cause.place != self.cause.place) {
            known.push(self);
        }
    }
}

/// As a question gives it.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub fights: Option<u64>,
    pub seed: Option<u64>,
    pub error: Option<f64>,
}

pub(super) struct Session<'a> {
    pub runner: Runner<'a>,
    pub field: Field,
    /// The most that a variant plays against each opponent.
    pub fights: u64,
    error: Option<f64>,
    scenario: &'a Scenario,
    side: usize,
    language: Language,
}

impl<'a> Session<'a> {
    pub fn new(
        scenario: &'a Scenario,
        side: usize,
        Effort { fights, seed, error }: Effort,
        against: &[String],
        setup: &Setup<'a>,
    ) -> Result<Self, Error> {
        let fights = fights.unwrap_or(if error.is_some() { MAX_FIGHTS } else { USUAL_FIGHTS });
        let batch = Batch { fights, seed: seed.unwrap_or(1), threads: setup.threads, error };
        batch.validate()?;
        let runner = Runner::new(batch.seed, setup.threads, setup.watch)?;
        let field = Field::new(scenario, side, against, &runner, setup)?;
        Ok(Self { fights: field.share(fights), runner, field, error, scenario, side, language: setup.language })
    }

    pub fn variant(&self, scenario: Scenario, recipe: Recipe) -> Variant {
        let mut variant = Variant::new(scenario, self.side).against(&self.field);
        variant.recipe = recipe;
        variant
    }

    /// The scenario after each `PATH=VALUE`.
    pub fn changed(&self, changes: Vec<String>) -> Result<Variant, Error> {
        let mut scenario = self.scenario.clone();
        changes.iter().try_for_each(|change| scenario.set(change))?;
        Ok(self.variant(scenario, Recipe { source: 0, changes }))
    }

    /// Refuses an illegal variant before any fight is played.
    pub fn admit(&self, variants: &mut [Variant]) -> Result<(), Error> {
        self.runner.play(variants, 0..0, &[]);
        check(variants)
    }

    /// Plays the fights, or enough of them for the error, and pairs each variant with the first.
    pub fn measure(&self, variants: &mut [Variant]) -> (Vec<Paired>, Stop) {
        let matchups = (variants.len() * self.field.len()) as u64;
        let (mut pairs, mut done) = (vec![Paired::default(); variants.len()], 0);
        let mut goal = self.error.map_or(self.fights, |_| self.field.share(FEWEST_FIGHTS).min(self.fights));
        loop {
            // Early estimates of what is needed are rough, so the fights at most double.
            let end = if done == 0 { goal } else { goal.min(done * 2) };
            self.runner.expect(self.runner.played().saturating_add((goal - done).saturating_mul(matchups)));
            let more = self.runner.against_first(variants, done..end);
            pairs.iter_mut().zip(more).for_each(|(pair, more)| *pair += more);
            done = end;
            let live = variants.iter().zip(&pairs).filter(|(variant, _)| variant.can_play());
            let widest = live.map(|(_, pair)| pair.margin()).fold(0.0, f64::max);
            match (self.runner.stop(variants), self.error) {
                (Stop::Complete, Some(error)) if widest <= error => return (pairs, Stop::Precise),
                (Stop::Complete | Stop::Faults, Some(error))
                    if widest > error && done < self.fights && variants[0].can_play() =>
                {
                    goal = fights_needed(done, widest, error).min(self.fights)
                }
                (stop, _) => return (pairs, stop),
            }
        }
    }

    pub fn summary(&self, variants: &[Variant], stopped: Stop) -> Summary {
        let (scenario, language) = (self.scenario, self.language);
        let fault = |it: &Variant| Some(VariantFault { cause: it.fault(language)?, recipe: it.recipe.clone() });
        let mut fault_causes: Vec<VariantFault> = Vec::new();
        variants.iter().filter_map(fault).for_each(|fault| fault.note_in(&mut fault_causes));
        let mut gaps = Vec::new();
        variants.iter().for_each(|variant| variant.note_unmodelled(&mut gaps, language));
        let blank = Summary::new(scenario, self.side, &self.field, self.runner.seed(), language);
        let has_that_unit = |it: &Variant| lone_unit(it.scenario(), self.side, language) == blank.side_unit;
        Summary {
            side_unit: blank.side_unit.clone().filter(|_| variants.iter().all(has_that_unit)),
            fights: variants.iter().map(|variant| variant.score().fights()).sum(),
            stopped,
            faults: variants.iter().map(|variant| variant.score().faults).sum(),
            fault_causes,
            unmodelled: gaps,
            ..blank
        }
    }
}
