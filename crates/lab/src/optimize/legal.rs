//! Whether a loadout may be played.

use liza_engine::{Linking, Matchup};
use liza_rules::{Error, Scenario};

/// Says why not, where a loadout does not fit its slots or breaks a slot's `legal` or a `[require]`.
pub fn legal(scenario: &Scenario) -> Result<(), Error> {
    Matchup::link(scenario, &Linking::default()).map(drop)
}
