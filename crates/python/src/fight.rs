//! One fight, from turn to turn. `python/liza/_fight.py` names the parts of each tuple.

use crate::errors::guarded;
use crate::{Named, load};
use liza::Outcome;
use pyo3::prelude::*;

type ById<T> = Vec<(String, T)>;
type Unit = (String, String, String, bool, ById<(f64, f64)>, ById<(f64, Option<f64>)>, ById<f64>, ById<f64>);
type Action = (String, String, String, ById<f64>);

#[pyclass(module = "liza._native")]
pub struct Fight(liza::Fight);

#[pymethods]
impl Fight {
    #[new]
    fn new(py: Python, scenario: Named, seed: u64, players: Vec<String>, is_spanish: bool) -> PyResult<Self> {
        guarded(py, || {
            let players: Vec<_> = players.iter().map(String::as_str).collect();
            let mut fight =
                liza::Fight::start(&load(&scenario)?, seed, &players)?.language(crate::language(is_spanish));
            fight.advance_to_turn();
            Ok(Self(fight))
        })
    }

    fn choose(&mut self, py: Python, action: Option<usize>) -> PyResult<()> {
        guarded(py, || self.0.choose(action).map(|()| self.0.advance_to_turn()))
    }

    fn restart(&mut self, py: Python, seed: u64) -> PyResult<()> {
        guarded(py, || {
            self.0.restart(seed);
            self.0.advance_to_turn();
            Ok(())
        })
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn replay(&self, py: Python) -> PyResult<String> {
        guarded(py, || Ok(self.0.replay().to_json()))
    }

    fn turn(&self) -> Option<(String, Vec<Action>)> {
        let action = |it: liza::Action| {
            (it.ability, it.name, it.target, it.previews.into_iter().map(|it| (it.id, it.value)).collect())
        };
        self.0.turn().cloned().map(|turn| (turn.unit, turn.actions.into_iter().map(action).collect()))
    }

    fn units(&self) -> Vec<Unit> {
        let unit = |it: liza::Unit| {
            let pools = it.pools.into_iter().map(|it| (it.id, (it.value, it.max))).collect();
            let statuses = it.statuses.into_iter().map(|it| (it.id, (it.stacks, it.left))).collect();
            let cooldowns = it.cooldowns.into_iter().map(|it| (it.ability, it.left)).collect();
            let meters = it.meters.into_iter().map(|it| (it.id, it.filled)).collect();
            (it.id, it.name, it.side, it.is_active, pools, statuses, cooldowns, meters)
        };
        self.0.units().iter().cloned().map(unit).collect()
    }

    fn round(&self) -> u32 {
        self.0.round()
    }

    fn seconds(&self) -> f64 {
        self.0.seconds()
    }

    fn winner(&self) -> Option<String> {
        if let Outcome::Won { side, .. } = self.0.outcome()? { Some(side) } else { None }
    }

    fn ending(&self) -> Option<String> {
        let (Outcome::Won { ending, .. } | Outcome::Draw { ending, .. }) = self.0.outcome()? else { return None };
        Some(ending)
    }

    fn fault(&self) -> Option<String> {
        if let Outcome::Fault { message, .. } = self.0.outcome()? { Some(message) } else { None }
    }
}
