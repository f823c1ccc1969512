//! Opens a saved replay, and refuses one that is foreign, damaged or too new.

use super::{Event, FORMAT, Kind, MAX_BYTES, Origin, Replay};
use liza_lang::{Names, Text, text};
use liza_rules::{Error, MAX_UNITS};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::BTreeSet;

/// What every format has, read first so that a newer file is not called damaged.
#[derive(Deserialize)]
struct Cover {
    format: Option<u64>,
    events: Option<IgnoredAny>,
}

impl Replay {
    /// `name` is what messages call the file.
    pub fn read(bytes: &[u8], name: &str) -> Result<Self, Error> {
        parse(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)).map_err(|cause| {
            Error::new(text!(
                "cannot open the replay `{name}`: {cause}",
                "no se puede abrir la repetición `{name}`: {cause}",
                cause = cause
            ))
        })
    }
}

fn parse(bytes: &[u8]) -> Result<Replay, Text> {
    if bytes.len() > MAX_BYTES {
        let limit = MAX_BYTES >> 20;
        return Err(text!("it is larger than the limit of {limit} MiB", "supera el límite de {limit} MiB"));
    }
    let json = str::from_utf8(bytes).map_err(|_| text!("it is not UTF-8 text", "no es texto UTF-8"))?;
    if json.trim().is_empty() {
        return Err(text!("it is empty", "está vacía"));
    }
    let damaged = |cause: serde_json::Error| {
        let (line, column) = (cause.line(), cause.column());
        text!(
            "it is damaged or is not a replay ({cause})",
            "está dañada o no es una repetición (línea {line}, columna {column})"
        )
    };
    match serde_json::from_str(json).map_err(damaged)? {
        Cover { format: Some(FORMAT), events: Some(_) } => {}
        Cover { format: Some(format), .. } if format > FORMAT => {
            return Err(text!(
                "it is in format {format}, and this version of Liza reads format {FORMAT}",
                "usa el formato {format}, y esta versión de Liza lee el formato {FORMAT}"
            ));
        }
        _ => return Err(text!("it was not saved by `liza replay`", "no la guardó `liza replay`")),
    }
    let replay = serde_json::from_str(json).map_err(damaged)?;
    check_ids(&replay)?;
    super::board::check_cells(&replay)?;
    Ok(replay)
}

fn check_ids(replay: &Replay) -> Result<(), Text> {
    if replay.units().count().max(replay.sides.len()) > MAX_UNITS {
        return Err(text!("it is past the limit of {MAX_UNITS} units", "supera el límite de {MAX_UNITS} unidades"));
    }
    if let Some(winner) = replay.winner.as_ref().filter(|winner| replay.sides.iter().all(|side| side.name != **winner))
    {
        return Err(text!(
            "its winner `{winner}` is not one of its sides",
            "su ganador `{winner}` no es uno de sus bandos"
        ));
    }
    let known = Known {
        replay,
        units: replay.units().map(|unit| &unit.id).collect(),
        pools: replay.pools.iter().map(|pool| &pool.id).collect(),
    };
    match replay.events.iter().enumerate().find_map(|(index, event)| Some((index, known.stranger(event)?))) {
        Some((index, id)) => Err(text!(
            "`events[{index}]` mentions `{id}`, which the file does not define",
            "`events[{index}]` menciona `{id}`, que el archivo no define"
        )),
        None => Ok(()),
    }
}

struct Known<'a> {
    replay: &'a Replay,
    units: BTreeSet<&'a String>,
    pools: BTreeSet<&'a String>,
}

impl Known<'_> {
    /// An id in the event that the replay does not define.
    fn stranger<'e>(&self, event: &'e Event) -> Option<&'e String> {
        let names = &self.replay.names;
        let unlisted = |list: &Names<Text>, id: &'e String| Some(id).filter(|id| !list.contains_key(*id));
        let unit =
            event.kind.subject().into_iter().chain([&event.source]).flatten().find(|id| !self.units.contains(id));
        let origin = event.origin.as_ref().and_then(|origin| match origin {
            Origin::Ability(id) => unlisted(&names.abilities, id),
            Origin::Status(id) => unlisted(&names.statuses, id),
        });
        unit.or(origin).or(match &event.kind {
            Kind::Turn { clock } | Kind::Meter { clock, .. } => unlisted(&names.clocks, clock),
            Kind::Chose { ability: Some(ability) } => unlisted(&names.abilities, ability),
            Kind::Pool { pool, .. } | Kind::Resized { pool, .. } => Some(pool).filter(|id| !self.pools.contains(id)),
            Kind::Applied { status, clock, .. } => unlisted(&names.statuses, status).or(unlisted(&names.clocks, clock)),
            Kind::Removed { status, .. } | Kind::Shield { status, .. } | Kind::Ground { status, .. } => {
                unlisted(&names.statuses, status)
            }
            Kind::Tally { tally, .. } => unlisted(&names.tallies, tally),
            _ => None,
        })
    }
}
