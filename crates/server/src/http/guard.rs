//! Keeps other sites out. Any page that the user visits can send requests to loopback.

use super::Refusal;
use axum::extract::Request;
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::http::{StatusCode, uri::Authority};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use liza_lang::text;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) async fn guard(request: Request, next: Next) -> Response {
    let response = if is_ours(request.headers()) {
        next.run(request).await
    } else {
        let message = text!(
            "the web lab answers only its own page, at 127.0.0.1 or localhost",
            "el laboratorio web solo responde a su propia página, en 127.0.0.1 o localhost"
        );
        Refusal(StatusCode::FORBIDDEN, message.into()).into_response()
    };
    harden(response)
}

pub(crate) fn harden(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// A foreign `Host` is another site's name made to point here. The port is free, so that a tunnel can lead here.
fn is_ours(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok()) else {
        return false;
    };
    ["127.0.0.1", "localhost"].iter().any(|name| host.host().eq_ignore_ascii_case(name))
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
}
