//! Questions that are answered by playing variants of a scenario on the same dice.
//!
//! A question is plain data, and checks itself when it is answered, so every caller gets the same refusals.

mod compare;
mod decimal;
mod field;
mod naming;
mod parameter;
mod runner;
mod score;
mod search;
mod session;
mod solve;
mod sweep;
mod variant;
mod weights;

pub use compare::{Compare, Compared, Comparison};
pub use decimal::round_step;
pub use field::{Field, check_fit};
pub use naming::{find_side, find_unit, owner};
pub use parameter::Parameter;
pub use runner::Runner;
pub(crate) use runner::{Programme, Troupe};
pub use score::{Difference, Paired, Rate, Score, Verdict};
pub use session::{Recipe, Summary, USUAL_FIGHTS, VariantFault};
pub use solve::{Finding, SOLVE_FIGHTS, Solution, Solve, Tried};
pub use sweep::{Breakpoint, GRID_FIGHTS, Sweep, Swept, SweptAxis, SweptPoint};
pub use variant::{Variant, check};
pub use weights::{Unweighed, Weigh, Weight, Weights};

use crate::Watch;
use liza_lang::Language;
use liza_rules::{Error, Scenario};

/// What a question needs from whoever asks it. None of it changes a figure.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    /// `None` uses every core.
    pub threads: Option<usize>,
    pub watch: Watch<'a>,
    pub language: Language,
    /// Opens a scenario that the question names.
    pub load: &'a dyn Fn(&str) -> Result<Scenario, Error>,
}
