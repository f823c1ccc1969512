//! Plays many fights and says what came of them. It knows no terminal and no game.
//!
//! Internal to Liza: use the `liza` crate, whose API is kept stable.

pub mod balance;
mod batch;
pub mod catalog;
pub mod conformance;
pub mod crew;
mod evaluate;
pub mod exact;
mod figure;
mod interval;
pub mod live;
pub mod optimize;
mod pairing;
pub mod play;
pub mod replay;
pub mod report;
pub mod study;
pub mod testing;
mod totals;
pub mod warnings;
mod worth;

pub use batch::{Batch, MAX_FIGHTS, MAX_THREADS, MIN_ERROR, Played, Stop, Watch};
pub use evaluate::evaluate;
pub use figure::{Figure, label};
pub use interval::wilson;
pub use pairing::pairing;
pub use replay::Replay;
pub use report::Report;
pub use totals::Totals;
pub use worth::Worth;

use liza_engine::Fault;
use liza_lang::{Text, text};
use liza_rules::Place;

/// `file:line:column`, or `file:cell` in a spreadsheet, the same wherever the files are kept.
pub fn cite(place: &Place) -> String {
    match place.cell() {
        Some(cell) => format!("{}:{cell}", place.file),
        None => format!("{}:{}:{}", place.file, place.line, place.column),
    }
}

/// A fault's message with its file and line.
pub fn describe(fault: &Fault) -> Text {
    let place = fault.place.as_ref().map_or(String::new(), |place| format!(" ({})", cite(place)));
    text!("{message}{place}", "{message}{place}", message = fault.message)
}
