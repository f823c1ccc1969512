//! Results laid out for a person.

mod board;
mod card;
mod casts;
mod caveats;
mod equipment;
mod events;
mod replay;
mod report;
mod units;

pub(super) use card::card;
pub(super) use casts::casts;
pub(super) use events::{drop_details, events, events_from, events_on_board};
pub(super) use replay::{ending, line_up, replay};
pub(super) use report::report;

use super::page::{Page, Tone, Words};
use liza_lang::text;

/// How many links of a long chain are shown at each end.
const LINKS: usize = 4;

/// Where a fault is, and the triggers that led to it.
fn fault_trail(page: &mut Page, depth: usize, place: Option<&String>, chain: Vec<Words>) {
    if let Some(place) = place {
        page.paragraph(depth, 1, text!("at {place}", "en {place}"));
    }
    let shown = match chain.len().checked_sub(2 * LINKS) {
        Some(more @ 2..) => {
            let skipped = Tone::Faint.of(text!("({more} more)", "({more} más)"));
            [&chain[..LINKS], &[skipped], &chain[LINKS + more..]].concat()
        }
        _ => chain,
    };
    if !shown.is_empty() {
        page.paragraph(depth, 1, Words::from(text!("chain: ", "cadena: ")) + Words::join(shown, " → "));
    }
}
