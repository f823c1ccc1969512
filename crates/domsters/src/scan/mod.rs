//! The creature of a web page: bytes, then text, then signals, then a type and a creature.

mod clues;
mod count;
mod decode;
mod explore;
mod fetch;
mod hatch;
mod signals;
mod words;

pub use explore::explore;
pub use fetch::{DEFAULT_SECONDS, Fetched, fetch};

use crate::{Book, Creature};
use count::Count;
use liza_lang::{Text, text};
use liza_rules::Error;
use serde::Serialize;
use signals::{MAX_ELEMENTS, Signals};
use ts_rs::TS;

pub const MAX_PAGE_BYTES: usize = 16 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Scan {
    pub creature: Creature,
    pub reasons: Vec<Reason>,
    /// Part of the page could not be read.
    pub warning: Option<Text>,
}

/// Something in the page and what came of it, such as "41 links: +speed".
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "ScanReason")]
pub struct Reason {
    /// `page_type`, `level`, `rarity`, `variant` or a stat's id.
    pub about: &'static str,
    pub text: Text,
}

/// Runs no script and loads nothing. `charset` is what the page's server said, if it came from one.
pub fn scan(book: &Book, bytes: &[u8], charset: Option<&str>) -> Result<Scan, Error> {
    let (html, damaged) = decode::decode(bytes, charset)?;
    let signals = Signals::read(&html);
    if !signals.is_html(&html) {
        let message = text!("this is not a web page: it has no HTML", "no es una página web: no tiene HTML");
        return Err(decode::not_a_page(message));
    }
    let cut_short = (signals.counts[Count::Elements] == MAX_ELEMENTS).then(|| {
        text!(
            "only the first {MAX_ELEMENTS} elements of the page are read",
            "solo se leen los primeros {MAX_ELEMENTS} elementos de la página"
        )
    });
    let (creature, reasons) = hatch::hatch(book, &signals)?;
    Ok(Scan { creature, reasons, warning: damaged.or(cut_short) })
}
