//! Which value gives a wanted win rate?

use super::naming::{check_survives, find_side};
use super::search::search;
use super::session::{Effort, Session};
use super::{Parameter, Rate, Setup, Summary};
use crate::MAX_FIGHTS;
use crate::interval::Z;
use liza_lang::{Diagnostic, text};
use liza_rules::{Error, Scenario};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The most that one value plays, unless the question says otherwise.
pub const SOLVE_FIGHTS: u64 = 20_000;
/// About how many values play all their fights. It only paces the progress bar.
const USUAL_TRIES: u64 = 12;

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Solve {
    /// `PATH=FROM..TO`, with `:STEP` if only such values may be tried.
    pub vary: String,
    /// The side's win rate, as a fraction.
    pub target: f64,
    /// Whose wins count: its name, its place from 1, or one of its units. Without it, the first.
    pub side: Option<String>,
    pub against: Vec<String>,
    /// The most for any one value.
    pub fights: Option<u64>,
    pub seed: Option<u64>,
    /// Plays enough to tell the target from a win rate this far off.
    pub error: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Solution {
    #[serde(flatten)]
    pub summary: Summary,
    pub parameter: Parameter,
    pub target: f64,
    pub finding: Finding,
    /// Of the values from `low` to `high` that were tried, the one nearest the target; or where a jump is.
    pub value: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// The target may be met beyond an end of the range too.
    pub open_ended: bool,
    /// The target is also met outside `low` to `high`.
    pub elsewhere: bool,
    /// The fights never read the parameter, so every value gives the same.
    pub unread: bool,
    /// What `value` gives, or without one, the nearest that the range comes.
    pub nearest: Option<Tried>,
    /// The win rate of `nearest` against each of the field.
    pub opponents: Vec<Rate>,
    /// Every value tried, lowest first.
    pub points: Vec<Tried>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Finding {
    Found,
    /// The win rate passes the target between `low` and `high`, and there is no value between them.
    Jumps,
    /// Every value tried wins less than the target.
    AlwaysBelow,
    AlwaysAbove,
    /// Cut short by Ctrl-C or by faults. `low` and `high` are as far as it got.
    Unfinished,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Tried {
    pub value: f64,
    #[serde(flatten)]
    pub rate: Rate,
}

impl Solve {
    pub fn answer(&self, scenario: &Scenario, setup: &Setup) -> Result<Solution, Error> {
        let target = self.checked_target()?;
        let parameter = Parameter::new(&self.vary, scenario, setup.language)?;
        let side = find_side(scenario, self.side.as_deref())?;
        check_survives(scenario, &parameter.path, side, &self.against)?;
        let needed =
            |error: f64| ((Z * Z * target * (1.0 - target) / (error * error)).ceil() as u64).clamp(1, MAX_FIGHTS);
        let fights = self.error.map(needed).into_iter().chain(self.fights).min().unwrap_or(SOLVE_FIGHTS);
        let effort = Effort { fights: Some(fights), seed: self.seed, error: self.error };
        let session = Session::new(scenario, side, effort, &self.against, setup)?;
        session.runner.expect(fights * USUAL_TRIES);
        search(session, parameter, target, self.error.is_some_and(|error| needed(error) == fights))
    }

    fn checked_target(&self) -> Result<f64, Error> {
        let target = self.target;
        if target > 0.0 && target < 1.0 {
            return Ok(target);
        }
        let message = text!(
            "the target must be more than 0 and less than 1, not {target}",
            "el objetivo debe ser mayor que 0 y menor que 1, no {target}"
        );
        let help = text!("an even fight is 0.5, or 50%", "un combate igualado es 0.5, o 50%");
        Err(Diagnostic::nowhere(message).help(help).into())
    }
}
