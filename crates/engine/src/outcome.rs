//! How a fight ends.

use liza_lang::Text;
use liza_rules::Place;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// `winner` is a side, and `ending` a position in `Rules::endings`.
    Ended {
        winner: Option<usize>,
        ending: usize,
    },
    Fault(Box<Fault>),
}

/// The rules could not go on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub message: Text,
    pub place: Option<Place>,
    /// The triggers that led here, first to last.
    pub chain: Vec<Text>,
}
