//! The app's files, which are inside the binary.

use super::Refusal;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::read::GzDecoder;
use liza_lang::{Text, text};
use std::io::Read;

/// What the build script made of `web/`.
#[derive(Clone, Copy, Debug)]
pub enum App {
    /// Each file's path, ending in `.gz`, and its bytes.
    Built(&'static [(&'static str, &'static [u8])]),
    SwitchedOff,
    Failed,
}

impl App {
    /// Why there are no pages, if there are none.
    pub fn missing(self) -> Option<Text> {
        let remedy = match self {
            Self::Built(_) => return None,
            Self::SwitchedOff => {
                text!("build it again without LIZA_NO_WEB", "vuelve a compilarlo sin LIZA_NO_WEB")
            }
            Self::Failed => text!(
                "they need Node.js 20.19 or later, and npm with its registry; then run `cargo clean -p liza` and build again",
                "necesitan Node.js 20.19 o posterior, y npm con su registro; después ejecuta `cargo clean -p liza` y \
                 vuelve a compilar"
            ),
        };
        Some(text!(
            "this Liza was built without the web lab's pages, so only its API answers: {remedy}",
            "este Liza se compiló sin las páginas del laboratorio web, así que solo responde su API: {remedy}",
            remedy = remedy
        ))
    }

    pub(crate) fn file(self, path: &str, request: &HeaderMap) -> Response {
        let path = Some(path.trim_start_matches('/')).filter(|it| !it.is_empty()).unwrap_or("index.html");
        if let Some(Text { en, es }) = self.missing().filter(|_| path == "index.html") {
            return (StatusCode::SERVICE_UNAVAILABLE, format!("{en}\n\n{es}\n")).into_response();
        }
        let files = if let Self::Built(files) = self { files } else { &[] };
        let Some((_, bytes)) = files.iter().find(|(name, _)| name.strip_suffix(".gz") == Some(path)) else {
            let message = text!("there is nothing at `/{path}`", "no hay nada en `/{path}`");
            return Refusal(StatusCode::NOT_FOUND, message.into()).into_response();
        };
        let kind = match path.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("js") => "text/javascript",
            Some("css") => "text/css",
            Some("svg") => "image/svg+xml",
            _ => "application/octet-stream",
        };
        // An asset's name holds a hash of its content.
        let cache = if path.starts_with("assets/") { "max-age=31536000, immutable" } else { "no-cache" };
        let headers = [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, cache), (header::VARY, "accept-encoding")];
        let accepted = request.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok());
        if accepted.is_some_and(|codings| codings.contains("gzip")) {
            return (headers, [(header::CONTENT_ENCODING, "gzip")], *bytes).into_response();
        }
        let mut plain = Vec::new();
        GzDecoder::new(*bytes).read_to_end(&mut plain).expect("the build compressed it");
        (headers, plain).into_response()
    }
}
