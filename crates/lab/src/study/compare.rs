//! Which is better, and by how much?

use super::naming::{check_survives, find_side};
use super::session::{Effort, Session};
use super::{Difference, Rate, Recipe, Setup, Summary};
use liza_lang::{Diagnostic, text};
use liza_rules::{Error, Scenario};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub const MAX_VARIANTS: usize = 1000;

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Compare {
    /// Each is a variant.
    pub scenarios: Vec<String>,
    /// Each `PATH=VALUE` is applied to all of `scenarios`.
    pub set: Vec<String>,
    /// Each is a variant of the baseline: `PATH=VALUE`, or several with `;` between them.
    pub with: Vec<String>,
    /// Whose wins count: its name, its place from 1, or one of its units. Without it, the first.
    pub side: Option<String>,
    pub against: Vec<String>,
    /// Of each variant; with `error`, the most.
    pub fights: Option<u64>,
    pub seed: Option<u64>,
    /// Stops once every difference's interval is this tight either way.
    pub error: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Comparison {
    #[serde(flatten)]
    pub summary: Summary,
    pub baseline: Rate,
    /// The scenarios and then the changes, in the order given.
    pub variants: Vec<Compared>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Compared {
    pub name: String,
    #[serde(flatten)]
    pub difference: Difference,
    /// Its own.
    pub rate: Rate,
}

impl Compare {
    /// Each `PATH=VALUE` of one of `with`.
    pub fn changes(with: &str) -> impl Iterator<Item = &str> {
        with.trim().trim_end_matches(';').split(';').map(str::trim)
    }

    pub fn answer(&self, scenario: &Scenario, setup: &Setup) -> Result<Comparison, Error> {
        self.check_count()?;
        let side = find_side(scenario, self.side.as_deref())?;
        let effort = Effort { fights: self.fights, seed: self.seed, error: self.error };
        let session = Session::new(scenario, side, effort, &self.against, setup)?;
        let (mut variants, mut names) = (vec![session.changed(Vec::new())?], vec![scenario.id.clone()]);
        for (source, name) in (1..).zip(&self.scenarios) {
            let mut other = (setup.load)(name)?;
            // One copy of the rules lets the runner see when nothing differs.
            if (&other.rules.sources, other.rules.mode) == (&scenario.rules.sources, scenario.rules.mode) {
                other.rules = scenario.rules.clone();
            }
            self.set.iter().try_for_each(|change| other.set_typed(change))?;
            if side >= other.sides.len() {
                let place = side + 1;
                return Err(Error::new(text!("`{name}` has no side {place}", "`{name}` no tiene bando {place}")));
            }
            if !self.against.is_empty() {
                super::field::check_fit(name, &other, scenario)?;
            }
            let is_taken = names.contains(&other.id);
            names.push(if is_taken { format!("{} ({})", other.id, source + 1) } else { other.id.clone() });
            variants.push(session.variant(other, Recipe { source, changes: Vec::new() }));
        }
        for with in &self.with {
            let changes: Vec<String> = Self::changes(with).map(String::from).collect();
            let mut changed = scenario.clone();
            for change in &changes {
                check_survives(&changed, change, side, &self.against)?;
                changed.set_typed(change)?;
            }
            names.push(changes.join("; "));
            variants.push(session.variant(changed, Recipe { source: 0, changes }));
        }
        session.admit(&mut variants)?;
        let (pairs, stopped) = session.measure(&mut variants);
        let compared = names.into_iter().zip(&variants).zip(pairs).skip(1).map(|((name, variant), pair)| Compared {
            name,
            difference: pair.difference(),
            rate: variant.score().rate(),
        });
        Ok(Comparison {
            summary: session.summary(&variants, stopped),
            baseline: variants[0].score().rate(),
            variants: compared.collect(),
        })
    }

    fn check_count(&self) -> Result<(), Error> {
        match self.scenarios.len() + self.with.len() {
            0 => {
                let message = text!("there is nothing to compare it with", "no hay nada con que compararlo");
                let help = text!(
                    "name a second scenario, or a change with `--with PATH=VALUE`",
                    "indica un segundo escenario, o un cambio con `--with RUTA=VALOR`"
                );
                Err(Diagnostic::nowhere(message).help(help).into())
            }
            1..=MAX_VARIANTS => Ok(()),
            count => Err(Error::new(text!(
                "{count} variants are past the limit of {MAX_VARIANTS}",
                "{count} variantes superan el límite de {MAX_VARIANTS}"
            ))),
        }
    }
}
