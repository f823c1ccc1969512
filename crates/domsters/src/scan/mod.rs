//! The creature of a web page: bytes, then signals, then a type and a creature.

mod clues;
mod count;
mod explore;
mod fetch;
mod hatch;
mod page;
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
    let page = page::Page::new(bytes, charset)?;
    let signals = Signals::read(&page);
    if !signals.is_html(&page) {
        let message = text!("this is not a web page: it has no HTML", "no es una página web: no tiene HTML");
        return Err(page::not_a_page(message));
    }
    let cut_short = (signals.counts[Count::Elements] == MAX_ELEMENTS).then(|| {
        text!(
            "only the first {MAX_ELEMENTS} elements of the page are read",
            "solo se leen los primeros {MAX_ELEMENTS} elementos de la página"
        )
    });
    let damaged = signals.has_lost_letters.then(|| {
        text!(
            "some letters cannot be read, since the page is not in the encoding that it declares before them (UTF-8 if \
             it declares none); save it from a browser, or as UTF-8 with a byte order mark",
            "no se pueden leer algunas letras, porque la página no está en la codificación que declara antes de ellas \
             (UTF-8 si no declara ninguna); guárdala desde un navegador, o como UTF-8 con marca de orden de bytes"
        )
    });
    let (creature, reasons) = hatch::hatch(book, &signals)?;
    Ok(Scan { creature, reasons, warning: damaged.or(cut_short) })
}
