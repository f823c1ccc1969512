//! Exact odds: every roll is walked, and equal positions are merged.

mod flow;
mod graph;
mod paths;
mod survey;
mod walker;

use crate::batch::thread_pool;
use crate::report::{Assumed, Unmodelled, assumed, unmodelled};
use crate::study::Setup;
use crate::{Batch, Stop};
use graph::{End, Graph};
use liza_engine::{Linking, Matchup};
use liza_lang::{Diagnostic, Text, text};
use liza_rules::{Error, Scenario};
use serde::Serialize;

pub const MAX_STATES: usize = 8_000_000;
/// For the positions and their transitions together.
pub const MAX_BYTES: usize = 1536 << 20;
/// Ways for the dice to fall in one step.
pub const MAX_WAYS: u64 = 1_000_000;
/// The walk stops once less of the probability than this is left.
pub const TOLERANCE: f64 = 1e-12;

/// As in a report, every rate and mean leaves out the fights that fault.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Exact {
    pub scenario: String,
    pub name: String,
    pub stopped: Stop,
    pub sides: Vec<ExactSide>,
    pub draw_rate: f64,
    pub endings: Vec<ExactEnding>,
    pub rounds: ExactRounds,
    /// The probability that was not followed to an end. Each rate may be short by this much.
    pub left: f64,
    pub fault_rate: f64,
    /// One of the faults.
    pub fault: Option<String>,
    pub states: u64,
    pub transitions: u64,
    pub assumed: Vec<Assumed>,
    pub unmodelled: Vec<Unmodelled>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ExactSide {
    pub name: String,
    pub win_rate: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ExactEnding {
    pub id: String,
    pub name: String,
    pub rate: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ExactRounds {
    pub mean: f64,
    /// The lengths that can come up, shortest first.
    pub distribution: Vec<ExactLength>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ExactLength {
    pub rounds: u32,
    /// The chance that each side wins in this round.
    pub wins: Vec<f64>,
    pub draw: f64,
}

impl ExactLength {
    pub fn chance(&self) -> f64 {
        self.wins.iter().sum::<f64>() + self.draw
    }
}

impl Exact {
    /// Progress is in thousandths of the probability.
    pub fn of(scenario: &Scenario, setup: &Setup) -> Result<Self, Error> {
        Batch { threads: setup.threads, ..Batch::new(1, 0) }.validate()?;
        let matchup = Matchup::link(scenario, &Linking { walked: true, ..Linking::default() })?;
        survey::survey(&matchup)?;
        let mut graph = Graph::new(&matchup, thread_pool(setup.threads, u64::MAX)?);
        let ended = flow::follow(&mut graph, setup.watch)?;

        let faulted = ended.ends.iter().filter(|((_, end), _)| *end == End::Fault);
        let fault_rate = faulted.fold(0.0, |sum, (_, chance)| sum + chance);
        let sound = ended.ends.iter().filter(|((_, end), _)| *end != End::Fault).fold(ended.left, |sum, it| sum + it.1);
        let (language, mut distribution) = (setup.language, Vec::<ExactLength>::new());
        let ending = |about: &liza_rules::About| ExactEnding {
            id: about.id.clone(),
            name: about.name.get(language).into(),
            rate: 0.0,
        };
        let mut endings: Vec<_> = scenario.rules.endings.iter().map(ending).collect();
        for (&(rounds, end), chance) in &ended.ends {
            let End::Result { winner, ending } = end else { continue };
            if distribution.last().is_none_or(|last| last.rounds != rounds) {
                distribution.push(ExactLength { rounds, wins: vec![0.0; scenario.sides.len()], draw: 0.0 });
            }
            let length = distribution.last_mut().expect("one was just added");
            *winner.map_or(&mut length.draw, |side| &mut length.wins[usize::from(side)]) += chance / sound;
            endings[usize::from(ending)].rate += chance / sound;
        }
        endings.retain(|ending| ending.rate > 0.0);
        let total = |part: &dyn Fn(&ExactLength) -> f64| distribution.iter().fold(0.0, |sum, it| sum + part(it));
        let side = |(index, side): (usize, &liza_rules::Side)| ExactSide {
            name: side.name.clone(),
            win_rate: total(&|length| length.wins[index]).min(1.0),
        };
        let mean = total(&|it| f64::from(it.rounds) * it.chance()) / total(&ExactLength::chance).max(f64::MIN_POSITIVE);
        Ok(Self {
            scenario: scenario.id.clone(),
            name: scenario.name.get(language).into(),
            stopped: if ended.is_interrupted { Stop::Interrupted } else { Stop::Complete },
            sides: scenario.sides.iter().enumerate().map(side).collect(),
            draw_rate: total(&|length| length.draw).min(1.0),
            endings,
            rounds: ExactRounds { mean, distribution },
            left: ended.left,
            fault_rate: fault_rate.min(1.0),
            fault: graph.fault.as_ref().filter(|_| fault_rate > 0.0).map(|it| crate::describe(it).get(language).into()),
            states: graph.states() as u64,
            transitions: graph.transitions() as u64,
            assumed: assumed(&matchup, language),
            unmodelled: unmodelled(&matchup, language),
        })
    }
}

fn out_of_reach(why: Text) -> Error {
    let help = text!(
        "`liza sim` estimates them as tightly as you ask, as with `--error 0.001`",
        "`liza sim` las estima con el margen que pidas, por ejemplo con `--error 0.001`"
    );
    let message =
        text!("exact odds are out of reach: {why}", "no se pueden dar probabilidades exactas: {why}", why = why);
    Diagnostic::nowhere(message).help(help).into()
}

fn too_many_states() -> Error {
    let (states, bytes) = (MAX_STATES / 1_000_000, MAX_BYTES >> 20);
    out_of_reach(text!(
        "the fight has more states than the limit of {states} million, or than fit in {bytes} MiB",
        "el combate tiene más estados que el límite de {states} millones, o de los que caben en {bytes} MiB"
    ))
}
