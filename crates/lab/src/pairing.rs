//! A duel between two presets, for a ruleset's checks and cards.

use liza_rules::{Rules, Scenario, Side, Unit};
use std::sync::Arc;

pub fn pairing(rules: &Arc<Rules>, first: usize, second: usize) -> Scenario {
    let side = |name: &str, preset: usize, suffix: &str| {
        let about = &rules.presets[preset].about;
        let id = format!("{}{suffix}", about.id);
        Side {
            name: name.into(),
            units: vec![Unit { id, preset: Some(preset), span: Some(about.span), ..Unit::default() }],
        }
    };
    Scenario {
        id: format!("{}, {}", rules.presets[first].about.id, rules.presets[second].about.id),
        sides: vec![side("A", first, ""), side("B", second, if first == second { "_2" } else { "" })],
        ..Scenario::empty(rules)
    }
}
