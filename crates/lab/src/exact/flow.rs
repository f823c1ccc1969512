//! Pours the probability through the states, round by round.

use super::graph::{End, Graph, Source, State, Target};
use super::{TOLERANCE, out_of_reach};
use crate::Watch;
use liza_lang::text;
use liza_rules::Error;
use std::collections::BTreeMap;

/// A state with less than this is not followed. It lets a walk end where the states have no end.
const NEGLIGIBLE: f64 = 1e-24;
/// States walked at a time, between two looks at the limits.
const CHUNK: usize = 1024;
/// As many as the jobs in one fight.
const MAX_WAVES: u64 = 2_000_000;
const MAX_POURS: u64 = 3_000_000_000;

#[derive(Default)]
pub(super) struct Ended {
    /// The chance of each end, by round.
    pub ends: BTreeMap<(u32, End), f64>,
    pub left: f64,
    pub is_interrupted: bool,
}

#[derive(Default)]
struct Flow {
    round: u32,
    /// By state, what waits in this round.
    chances: Vec<f64>,
    waiting: Vec<State>,
    later: BTreeMap<u32, Vec<(State, f64)>>,
    ended: Ended,
    settled: f64,
    pours: u64,
}

pub(super) fn follow(graph: &mut Graph, watch: Watch) -> Result<Ended, Error> {
    let (mut flow, mut waves) = (Flow::default(), 0);
    flow.add(0, 1.0);
    while flow.has_more() {
        for states in std::mem::take(&mut flow.waiting).chunks(CHUNK) {
            if watch.is_cancelled() {
                return Ok(flow.stop(true));
            }
            flow.pour(states, graph)?;
            watch.progress.into_iter().for_each(|progress| progress((flow.settled * 1000.0) as u64, 1000));
        }
        waves += 1;
        if waves > MAX_WAVES || flow.pours > MAX_POURS {
            let (round, left) = (flow.round, format!("{:.2e}", 1.0 - flow.settled));
            return Err(out_of_reach(text!(
                "the fight goes on too long: in round {round}, {left} of the probability has still not ended",
                "el combate dura demasiado: en la ronda {round} aún queda {left} de la probabilidad sin terminar"
            )));
        }
    }
    Ok(flow.stop(false))
}

impl Flow {
    fn add(&mut self, state: State, chance: f64) {
        if self.chances.len() <= state as usize {
            self.chances.resize(state as usize + 1, 0.0);
        }
        let held = &mut self.chances[state as usize];
        if *held == 0.0 && chance > 0.0 {
            self.waiting.push(state);
        }
        *held += chance;
    }

    fn unfinished(&self) -> f64 {
        self.later.values().flatten().fold(self.ended.left, |sum, (_, chance)| sum + chance)
    }

    /// Begins the next round if this one is through, unless so little is left.
    fn has_more(&mut self) -> bool {
        if self.waiting.is_empty()
            && self.unfinished() >= TOLERANCE
            && let Some((round, states)) = self.later.pop_first()
        {
            self.round = round;
            states.into_iter().for_each(|(state, chance)| self.add(state, chance));
        }
        !self.waiting.is_empty()
    }

    fn pour(&mut self, states: &[State], graph: &mut Graph) -> Result<(), Error> {
        let (round, limit) = (self.round, graph.matchup.round_limit().unwrap_or(f64::INFINITY));
        let (followed, faint): (Vec<State>, Vec<State>) =
            states.iter().partition(|state| self.chances[**state as usize] >= NEGLIGIBLE);
        faint.into_iter().for_each(|state| self.ended.left += std::mem::take(&mut self.chances[state as usize]));
        graph.walk(followed.iter().map(|state| (*state, None)))?;
        let source = |state: State| -> Source {
            let passes =
                graph.from((state, None)).iter().any(|it| it.rounds > 0 && f64::from(round + it.rounds) > limit);
            (state, passes.then_some(round))
        };
        let sources: Vec<_> = followed.into_iter().map(source).collect();
        graph.walk(sources.iter().copied())?;
        for source in sources {
            let held = std::mem::take(&mut self.chances[source.0 as usize]);
            for transition in graph.from(source) {
                let (chance, arrival) = (held * transition.chance, round + transition.rounds);
                match transition.to {
                    Target::State(state) if arrival == round => self.add(state, chance),
                    Target::State(state) => self.later.entry(arrival).or_default().push((state, chance)),
                    Target::End(end) => {
                        *self.ended.ends.entry((arrival, end)).or_default() += chance;
                        self.settled += chance;
                    }
                }
                self.pours += 1;
            }
        }
        Ok(())
    }

    fn stop(self, is_interrupted: bool) -> Ended {
        let left = self.chances.iter().fold(self.unfinished(), |sum, chance| sum + chance);
        Ended { left, is_interrupted, ..self.ended }
    }
}
