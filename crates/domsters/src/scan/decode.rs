//! A page's bytes as text.

use super::MAX_PAGE_BYTES;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use liza_lang::{Text, text};
use liza_rules::Error;
use lol_html::{HtmlRewriter, Settings, element};
use std::borrow::Cow;

/// How much of a page is looked at to tell what it is written in.
const OPENING: usize = 256 << 10;

/// The text, and a warning if some of it is lost. `charset` is what a server said.
pub(super) fn decode<'a>(bytes: &'a [u8], charset: Option<&str>) -> Result<(Cow<'a, str>, Option<Text>), Error> {
    if bytes.len() > MAX_PAGE_BYTES {
        return Err(too_large());
    }
    // A byte order mark overrules the encoding that is given here.
    let (text, encoding, is_damaged) = encoding(bytes, charset).decode(bytes);
    if text.trim().is_empty() {
        return Err(Error::new(text!("the page is empty", "la página está vacía")));
    }
    // A page may have a stray control character. Of 1,024 random bytes, over a hundred are such.
    let controls = text.chars().take(1024).filter(|it| it.is_ascii_control() && !it.is_ascii_whitespace()).count();
    if text.starts_with("%PDF-") || controls > if text.trim_start().starts_with('<') { 64 } else { 0 } {
        return Err(not_a_page(text!("this is binary data, not a web page", "son datos binarios, no una página web")));
    }
    let name = encoding.name();
    let warning = is_damaged.then(|| {
        text!(
            "the page is read as {name}, but some of its bytes are not valid in it",
            "la página se lee como {name}, pero algunos de sus bytes no son válidos en esa codificación"
        )
    });
    Ok((text, warning))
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

/// A page that is saved again as UTF-8 keeps its old declaration, so valid UTF-8 is taken for what it is.
fn encoding(bytes: &[u8], charset: Option<&str>) -> &'static Encoding {
    if !bytes.is_ascii() && str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let opening = &bytes[..bytes.len().min(OPENING)];
    charset.and_then(named).or_else(|| declared(opening)).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
        detector.feed(opening, false);
        detector.guess(None, Utf8Detection::Allow)
    })
}

fn named(label: &str) -> Option<&'static Encoding> {
    Encoding::for_label_no_replacement(label.trim_matches(['"', '\'', ';', ' ']).as_bytes())
}

/// The parser can switch at a `<meta>` by itself, but a title that comes before it would be garbled.
fn declared(opening: &[u8]) -> Option<&'static Encoding> {
    let mut found = None;
    let meta = element!("meta", |meta| {
        let in_content = || {
            let content = meta.get_attribute("content").filter(|_| meta.has_attribute("http-equiv"))?;
            Some(content.to_ascii_lowercase().split_once("charset=")?.1.to_owned())
        };
        found = meta.get_attribute("charset").or_else(in_content).and_then(|label| named(&label));
        if found.is_some() { Err("found".into()) } else { Ok(()) }
    });
    let settings = Settings::new().with_strict(false).append_element_content_handler(meta);
    let _stopped_early = HtmlRewriter::new(settings, |_: &[u8]| {}).write(opening);
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    found.map(Encoding::output_encoding)
}
