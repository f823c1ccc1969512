//! Downloads the one page at an address that the user typed. Scanning never calls this.

use super::MAX_PAGE_BYTES;
use super::page::too_large;
use liza_lang::text;
use liza_rules::Error;
use std::io::{ErrorKind, Read};
use std::time::Duration;
use ureq::http::StatusCode;

pub const DEFAULT_SECONDS: u64 = 20;
const MAX_REDIRECTS: u32 = 5;

pub struct Fetched {
    pub bytes: Vec<u8>,
    /// From the `Content-Type` header.
    pub charset: Option<String>,
}

/// `seconds` is for everything: connecting, redirects and the body.
pub fn fetch(address: &str, seconds: u64) -> Result<Fetched, Error> {
    let config = ureq::Agent::config_builder()
        .timeout_global(Some(Duration::from_secs(seconds)))
        .max_redirects(MAX_REDIRECTS)
        .user_agent(concat!("Liza/", env!("CARGO_PKG_VERSION")))
        .accept("text/html,application/xhtml+xml,*/*;q=0.1");
    let failed = |cause| explain(cause, seconds);
    let mut body = config.build().new_agent().get(address).call().map_err(failed)?.into_body();
    let mut fetched = Fetched { bytes: Vec::new(), charset: body.charset().map(Into::into) };
    // The client's own limit counts bytes before they are decompressed.
    let read = body.as_reader().take(MAX_PAGE_BYTES as u64 + 1).read_to_end(&mut fetched.bytes);
    if read.map_err(|cause| failed(cause.into()))? > MAX_PAGE_BYTES { Err(too_large()) } else { Ok(fetched) }
}

fn explain(cause: ureq::Error, seconds: u64) -> Error {
    use ureq::Error::*;
    let message = match cause {
        StatusCode(code) => {
            let status = self::StatusCode::from_u16(code).map_or(code.to_string(), |status| status.to_string());
            text!("the server answered HTTP {status}", "el servidor respondió HTTP {status}")
        }
        Timeout(_) => text!("the page did not arrive within {seconds} s", "la página no llegó en {seconds} s"),
        TooManyRedirects => {
            text!("it redirects more than {MAX_REDIRECTS} times", "redirige más de {MAX_REDIRECTS} veces")
        }
        HostNotFound => text!("there is no such host", "no existe ese servidor"),
        BadUri(_) | Http(_) => text!(
            "it is not a valid http(s) address, or redirects to one that is not",
            "no es una dirección http(s) válida, o redirige a una que no lo es"
        ),
        Io(cause) if cause.kind() == ErrorKind::ConnectionRefused => {
            text!("the server refused the connection", "el servidor rechazó la conexión")
        }
        Io(cause) if cause.kind() == ErrorKind::UnexpectedEof => {
            text!("the server hung up before the end of the page", "el servidor cortó antes del final de la página")
        }
        other => text!("the connection failed ({other})", "falló la conexión ({other})"),
    };
    let help = text!(
        "if it opens in your browser, save it from there and scan the file",
        "si se abre en tu navegador, guárdala desde allí y escanea el archivo"
    );
    crate::refusal(message, help)
}
