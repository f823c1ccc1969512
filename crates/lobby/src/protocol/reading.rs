//! From a message's text to a request, or to the answer that it gets instead.

use super::{Hello, Reason, Report, Request, VERSION};
use liza_lang::{Text, text};
use serde::Deserialize;

/// What every version has, so that another version's `hello` is not called malformed.
#[derive(Default, Deserialize)]
struct Cover {
    r#type: Option<String>,
    version: Option<u32>,
}

fn cover(json: &str) -> Cover {
    serde_json::from_str(json).unwrap_or_default()
}

fn parse(json: &str) -> Result<Request, Text> {
    serde_json::from_str(json)
        .map_err(|cause| text!("this message cannot be read: {cause}", "no se puede leer este mensaje: {cause}"))
}

impl Request {
    /// With its type.
    pub(crate) fn read(json: &str) -> Result<(String, Self), Box<Report<'static>>> {
        let request = cover(json).r#type;
        match parse(json) {
            Ok(read) => Ok((request.unwrap_or_default(), read)),
            Err(message) => Err(Report::Refused { request, message, help: None }.into()),
        }
    }
}

impl Hello {
    pub fn read(json: &str) -> Result<Self, (Reason, Text)> {
        if let Some(version) = cover(json).version.filter(|version| *version != VERSION) {
            let message = text!(
                "this host speaks version {VERSION} of the protocol, not {version}: load its page again",
                "este anfitrión habla la versión {VERSION} del protocolo, no la {version}: vuelve a cargar su página"
            );
            return Err((Reason::Version, message));
        }
        match parse(json).map_err(|message| (Reason::Malformed, message))? {
            Request::Hello(hello) => Ok(hello),
            _ => Err((Reason::Malformed, text!("`hello` must come first", "`hello` debe ir primero"))),
        }
    }
}

impl Report<'_> {
    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("every key of a report is a string")
    }
}
