//! Results laid out for a person.

mod board;
mod card;
mod casts;
mod caveats;
mod equipment;
mod events;
mod figures;
mod replay;
mod report;
mod runs;
mod units;

pub(super) use card::card;
pub(super) use casts::casts;
pub(super) use caveats::caveats;
pub(super) use events::{drop_details, events, events_from, events_on_board};
pub(super) use replay::{ending, line_up, replay};
pub(super) use report::{faults, report};

use super::page::{Tone, Words};
use liza_lang::text;

/// How many links of a long chain are shown at each end.
const LINKS: usize = 4;

/// Where a fault is, and the triggers that led to it.
pub(super) fn fault_trail(place: Option<&String>, chain: Vec<Words>) -> impl Iterator<Item = Words> {
    let place = place.map(|place| text!("at {place}", "en {place}").into());
    let shown = match chain.len().checked_sub(2 * LINKS) {
        Some(more @ 2..) => {
            let skipped = Tone::Faint.of(text!("({more} more)", "({more} más)"));
            [&chain[..LINKS], &[skipped], &chain[LINKS + more..]].concat()
        }
        _ => chain,
    };
    let chain = (!shown.is_empty()).then(|| Words::from(text!("chain: ", "cadena: ")) + Words::join(shown, " → "));
    place.into_iter().chain(chain)
}
