//! The files of arenas, bosses and events. A request chooses one by its kind, and names no path.

use super::player;
use super::town::Kind;
use crate::problem::Problem;
use crate::{Answer, Context};
use liza_domsters::{Venue, VenueKind};
use liza_lang::{Diagnostic, text};
use liza_rules::Error;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Serialize, TS)]
#[ts(rename = "VenueFile")]
pub(super) struct File {
    source: String,
    /// Empty if it has a mistake.
    venues: Vec<Venue>,
    mistake: Option<Problem>,
}

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "VenueEdit")]
pub(super) struct Edit {
    kind: VenueKind,
    /// The text that the edit began from.
    seen: String,
    to: Contents,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "VenueContents")]
enum Contents {
    Venues(Vec<Venue>),
    Source(String),
}

pub(super) fn read(context: &Context, Kind { kind }: Kind) -> Answer<File> {
    let files = player(context)?.venues();
    let source = files.source(kind)?;
    Ok(match files.read(kind) {
        Ok(venues) => File { source, venues, mistake: None },
        Err(mistake) => File { source, venues: Vec::new(), mistake: Some(mistake.into()) },
    })
}

pub(super) fn write(context: &Context, Edit { kind, seen, to }: Edit) -> Answer<File> {
    let (files, name) = (player(context)?.venues(), kind.file());
    if files.source(kind)? != seen {
        let message = text!("`{name}` has changed since it was opened", "`{name}` ha cambiado desde que se abrió");
        let help = text!("nothing was saved; open it again", "no se ha guardado nada; vuelve a abrirlo");
        return Err(Error::from(Diagnostic::nowhere(message).help(help)).into());
    }
    let venues = match to {
        Contents::Venues(venues) => files.write(kind, &venues),
        Contents::Source(source) => files.write_source(kind, &source),
    }?;
    Ok(File { source: files.source(kind)?, venues, mistake: None })
}
