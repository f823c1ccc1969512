//! The listener, and what it answers with.

mod api;
mod app;
mod guard;

pub(crate) use api::{MAX_BODY_BYTES, Routes};
pub use app::App;
pub(crate) use guard::harden;

use crate::Lab;
use crate::problem::Problem;
use axum::Json;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use liza_lang::text;
use liza_rules::Error;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};

/// The most requests that are worked on at once, runs included. Any more wait their turn.
const WORKERS: usize = 16;

/// A main thread's, for which the limits on nesting in rules were set.
const STACK_BYTES: usize = 8 << 20;

pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
}

impl Server {
    /// On loopback. Port 0 takes any free one.
    pub fn listen(port: u16) -> Result<Self, Error> {
        let listening = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).and_then(|listener| {
            listener.set_nonblocking(true)?;
            Ok(Self { address: listener.local_addr()?, listener })
        });
        listening.map_err(|cause| {
            let message = match cause.kind() {
                io::ErrorKind::AddrInUse => text!(
                    "port {port} is in use, perhaps by another `liza serve`",
                    "el puerto {port} está ocupado, quizá por otro `liza serve`"
                ),
                _ => text!("cannot listen on port {port}: {cause}", "no se puede abrir el puerto {port}: {cause}"),
            };
            let help = text!(
                "choose another with `--port`; `--port 0` takes any free one",
                "elige otro con `--port`; `--port 0` toma uno libre"
            );
            liza_lang::Diagnostic::nowhere(message).help(help).into()
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Answers until Ctrl-C.
    pub fn run(self, lab: Lab, app: App) -> Result<(), Error> {
        let stopped = |cause| Error::new(text!("the server stopped: {cause}", "el servidor se detuvo: {cause}"));
        let file = async move |uri: Uri, request: HeaderMap| app.file(uri.path(), &request);
        let router = crate::routes::all().finish(lab).fallback(file);
        let router = router.layer(axum::middleware::from_fn(guard::guard));
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime.max_blocking_threads(WORKERS).thread_stack_size(STACK_BYTES).enable_all().build();
        runtime
            .map_err(stopped)?
            .block_on(async {
                // Without this a run's small updates would be held back to fill a packet.
                let listener =
                    tokio::net::TcpListener::from_std(self.listener)?.tap_io(|it| drop(it.set_nodelay(true)));
                tokio::select! {
                    served = axum::serve(listener, router) => served,
                    interrupted = tokio::signal::ctrl_c() => interrupted,
                }
            })
            .map_err(stopped)
    }
}

pub(crate) struct Refusal(pub StatusCode, pub Problem);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(self.1)).into_response()
    }
}
