//! The side or the unit that a person means.

use liza_lang::{Diagnostic, Text, text};
use liza_rules::{About, Error, Scenario, Unit, find, fold};

/// Each with its side, and its position there.
fn units(scenario: &Scenario) -> Vec<((usize, usize), About)> {
    let about =
        |unit: &Unit| About { id: unit.id.clone(), name: unit.display_name(&scenario.rules), ..About::default() };
    let mut known = Vec::new();
    for (side, it) in scenario.sides.iter().enumerate() {
        known.extend(it.units.iter().enumerate().map(|(at, unit)| ((side, at), about(unit))));
    }
    known
}

/// The side of the unit with this id or name, and its position there.
pub fn find_unit(scenario: &Scenario, name: &str) -> Result<(usize, usize), Error> {
    let units = units(scenario);
    Ok(find(units.iter().map(|(place, about)| (*place, about)), name, &text!("unit", "la unidad"), None)?)
}

/// The side with this name, this place from 1, or this unit. Without a name, the first.
pub fn find_side(scenario: &Scenario, name: Option<&str>) -> Result<usize, Error> {
    let Some(name) = name else { return Ok(0) };
    let about = |(place, side): (usize, &liza_rules::Side)| About {
        id: side.name.clone(),
        name: Text::same(place.to_string()),
        ..About::default()
    };
    let (sides, units) = ((1..).zip(&scenario.sides).map(about).collect::<Vec<_>>(), units(scenario));
    let (sides, what) = (sides.iter().enumerate(), text!("side", "el bando"));
    let with_units = sides.clone().chain(units.iter().map(|((side, _), about)| (*side, about)));
    Ok(find(sides, name, &what, None).or_else(|_| find(with_units, name, &what, None))?)
}

/// The unit that `PATH` or `PATH=VALUE` changes, as [`find_unit`] gives it.
pub fn owner(scenario: &Scenario, path: &str) -> Option<(usize, usize)> {
    let mut parts = path.split('.');
    (fold(parts.next()?) == "unit").then_some(())?;
    find_unit(scenario, parts.next()?).ok()
}

/// A field stands in for the side that faces `side`, whose units are then not there to change.
pub(super) fn check_survives(scenario: &Scenario, path: &str, side: usize, against: &[String]) -> Result<(), Error> {
    let Some((other, _)) = owner(scenario, path).filter(|(of, _)| *of != side && !against.is_empty()) else {
        return Ok(());
    };
    let (side, other) = (&scenario.sides[side].name, &scenario.sides[other].name);
    let message = text!(
        "`{path}` belongs to the side that the opponents replace",
        "`{path}` es del bando al que sustituyen los rivales"
    );
    let help = text!(
        "change a unit of {side}, or ask about {other} with `--side`",
        "cambia una unidad de {side}, o pregunta por {other} con `--side`"
    );
    Err(Diagnostic::nowhere(message).help(help).into())
}
