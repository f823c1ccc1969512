//! What a simulation came to.

/// The result of a [`Simulation`](crate::Simulation). Rates and means leave out the fights that faulted.
#[derive(Clone, Debug, PartialEq)]
pub struct Report(pub(crate) liza_lab::Report);

/// How one side did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// The side's name in the scenario.
    pub name: String,
    /// How many fights it won.
    pub wins: u64,
    /// From 0 to 1.
    pub win_rate: f64,
    /// The lower end of the rate's 95% Wilson interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Report {
    /// Wins, draws and faults together.
    pub fn fights(&self) -> u64 {
        self.0.fights
    }

    /// In the scenario's order.
    pub fn sides(&self) -> Vec<Odds> {
        let odds = |side: &liza_lab::report::Odds| Odds {
            name: side.name.clone(),
            wins: side.wins,
            win_rate: side.win_rate,
            low: side.low,
            high: side.high,
        };
        self.0.sides.iter().map(odds).collect()
    }

    /// The fights that ended with no winner.
    pub fn draws(&self) -> u64 {
        self.0.draws
    }

    /// The fights that the rules could not finish. These are not draws.
    pub fn faults(&self) -> u64 {
        self.0.faults
    }

    /// A fight's mean length, in what the ruleset calls a round.
    pub fn mean_rounds(&self) -> f64 {
        self.0.rounds.mean
    }

    /// The index of a fight of median length among those that the first side won.
    pub fn typical_win(&self) -> Option<u64> {
        self.0.examples.typical_win
    }

    /// The index of a fight of median length among those that another side won.
    pub fn typical_loss(&self) -> Option<u64> {
        self.0.examples.typical_loss
    }

    /// The index of the fight whose winner had the least left.
    pub fn closest_fight(&self) -> Option<u64> {
        self.0.examples.closest
    }

    /// The whole report, as `liza sim --json` prints it: tallies, uptimes and assumptions too.
    pub fn to_json(&self) -> String {
        crate::files::json(&self.0)
    }
}
