//! A finished live fight as a file: a replay, with what it takes to play it again under `live`. A stored format.

use super::{Live, Recording};
use crate::Replay;
use liza_lang::text;
use liza_rules::{Error, Library};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub struct Recorded {
    /// As TOML.
    scenario: String,
    #[serde(flatten)]
    recording: Recording,
}

#[derive(Serialize)]
struct Whole {
    #[serde(flatten)]
    replay: Replay,
    live: Recorded,
}

#[derive(Deserialize)]
struct Part {
    live: Option<Recorded>,
}

impl Live {
    /// As JSON. `None` until the end, since it holds the seed.
    pub fn file(&self) -> Option<String> {
        self.outcome()?;
        let live = Recorded { scenario: self.given.to_toml(&self.given.rules.id), recording: self.recording.clone() };
        Some(serde_json::to_string(&Whole { replay: self.replay(), live }).expect("every key of a replay is a string"))
    }
}

impl Recorded {
    /// From the bytes of a replay. `name` is what messages call the file.
    pub fn read(bytes: &[u8], name: &str) -> Result<Self, Error> {
        match serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)) {
            Ok(Part { live: Some(recorded) }) => Ok(recorded),
            Ok(Part { live: None }) => Err(Error::new(text!(
                "`{name}` holds no orders: it was not saved from a lobby",
                "`{name}` no guarda órdenes: no se guardó desde una sala"
            ))),
            Err(cause) => Err(Error::new(text!(
                "the orders in `{name}` are damaged: {cause}",
                "las órdenes de `{name}` están dañadas: {cause}"
            ))),
        }
    }

    /// Plays it to its end under the ruleset `rules`, as the scenario `id`. An order that these rules refuse is left out.
    pub fn rerun(&self, library: &Library, rules: &str, id: &str) -> Result<Replay, Error> {
        let scenario = library.scenario_from(id, self.scenario.clone().into(), |_| Ok(rules.into()))?;
        let Recording { seed, units, patience, orders } = &self.recording;
        scenario.validate()?;
        let mut live = Live::start(&scenario, *seed, units, *patience)?;
        for (millisecond, unit, order) in orders {
            live.advance_to(*millisecond);
            _ = live.order(unit, order.clone());
        }
        live.advance_to(u64::MAX);
        Ok(live.replay())
    }
}
