//! A page's bytes, ready for the parser, and what is no page at all.

use super::MAX_PAGE_BYTES;
use encoding_rs::Encoding;
use liza_lang::{Text, text};
use liza_rules::Error;
use std::borrow::Cow;

/// How many bytes are looked at to tell a page from other files.
const OPENING: usize = 1024;

pub(super) struct Page<'a> {
    pub bytes: Cow<'a, [u8]>,
    /// The bytes are UTF-8 by now, whatever a `<meta>` says.
    pub is_decoded: bool,
}

impl<'a> Page<'a> {
    /// `charset` is what a server said. That and a byte order mark are all that the parser cannot follow by itself.
    pub fn new(bytes: &'a [u8], charset: Option<&str>) -> Result<Self, Error> {
        if bytes.len() > MAX_PAGE_BYTES {
            return Err(too_large());
        }
        let served = charset.and_then(|label| Encoding::for_label_no_replacement(label.trim_matches('"').as_bytes()));
        let page = match Encoding::for_bom(bytes).map(|(marked, _)| marked).or(served) {
            Some(told) => Self { bytes: told.decode(bytes).0.into_owned().into_bytes().into(), is_decoded: true },
            None => Self { bytes: bytes.into(), is_decoded: false },
        };
        let start = page.start();
        if start.is_empty() {
            return Err(Error::new(text!("the page is empty", "la página está vacía")));
        }
        // A page may have a stray control character. Of 1,024 random bytes, over a hundred are such.
        let controls = start.iter().filter(|it| it.is_ascii_control() && !it.is_ascii_whitespace()).count();
        if start.starts_with(b"%PDF-") || controls > if start.starts_with(b"<") { 64 } else { 0 } {
            return Err(not_a_page(text!(
                "this is binary data, not a web page",
                "son datos binarios, no una página web"
            )));
        }
        Ok(page)
    }

    pub fn start(&self) -> &[u8] {
        let trimmed = self.bytes.trim_ascii_start();
        &trimmed[..trimmed.len().min(OPENING)]
    }
}

pub(super) fn too_large() -> Error {
    let limit = MAX_PAGE_BYTES >> 20;
    Error::new(text!("the page is over the limit of {limit} MiB", "la página supera el límite de {limit} MiB"))
}

pub(super) fn not_a_page(message: Text) -> Error {
    let help = text!(
        "save a page from your browser as HTML, and scan that file",
        "guarda una página como HTML desde el navegador, y escanea ese archivo"
    );
    crate::refusal(message, help)
}
