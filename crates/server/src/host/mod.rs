//! The multiplayer host's listener. It serves the app's files and one socket, and none of the lab's routes.

mod lounge;
mod outbox;
mod reach;
mod socket;

pub use reach::{PublicUrl, Reach};

use crate::App;
use crate::http::{Refusal, harden};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Extension, Router};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use liza_lang::{Diagnostic, text};
use liza_lobby::{Handle, Lobby};
use liza_rules::Error;
use lounge::Lounge;
use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;
use tokio::net::TcpStream;
use tokio::sync::mpsc;

/// For a request's headers, and then for `hello`.
const PATIENCE: Duration = Duration::from_secs(5);
const MAX_HEADER_BYTES: usize = 32 << 10;
/// For the goodbyes to go out when the host stops.
const PARTING: Duration = Duration::from_millis(500);

pub struct Host {
    listener: TcpListener,
    address: SocketAddr,
}

struct Shared {
    lobby: Handle,
    reach: Reach,
    is_on_loopback: bool,
    lounge: Lounge,
    connections: AtomicU64,
    /// Each socket holds a copy, so that the host can tell when all have closed.
    presence: mpsc::WeakSender<()>,
}

/// The other end of a connection, which may be a proxy.
#[derive(Clone, Copy)]
struct Peer(IpAddr);

impl Host {
    pub fn listen(wanted: SocketAddr) -> Result<Self, Error> {
        let bound =
            TcpListener::bind(wanted).and_then(|listener| Ok(Self { address: listener.local_addr()?, listener }));
        bound.map_err(|cause| {
            let message = match cause.kind() {
                io::ErrorKind::AddrInUse => text!(
                    "{wanted} is in use, perhaps by another `liza host`",
                    "{wanted} está ocupado, quizá por otro `liza host`"
                ),
                _ => text!("cannot listen on {wanted}: {cause}", "no se puede escuchar en {wanted}: {cause}"),
            };
            let help = text!(
                "give `--listen` another port, or an address of this computer",
                "dale a `--listen` otro puerto, o una dirección de este equipo"
            );
            Diagnostic::nowhere(message).help(help).into()
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Until Ctrl-C. The sockets have a thread of their own, and the lobby has this one.
    pub fn run(self, lobby: Lobby, reach: Reach, app: App) -> Result<(), Error> {
        let failed =
            |cause| Error::new(text!("the host cannot run: {cause}", "el anfitrión no puede funcionar: {cause}"));
        let runtime =
            tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().map_err(failed)?;
        let (handle, (presence, mut all_gone)) = (lobby.handle(), mpsc::channel(1));
        let shared = Arc::new(Shared {
            lobby: lobby.handle(),
            reach,
            is_on_loopback: self.address.ip().is_loopback(),
            lounge: Lounge::default(),
            connections: AtomicU64::new(0),
            presence: presence.downgrade(),
        });
        self.listener.set_nonblocking(true).map_err(failed)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(self.listener) }).map_err(failed)?;
        runtime.spawn(accept(listener, router(shared.clone(), app), shared));
        runtime.spawn(async move { tokio::signal::ctrl_c().await.map(|()| handle.quit()) });
        lobby.run();
        drop(presence);
        _ = runtime.block_on(async { tokio::time::timeout(PARTING, all_gone.recv()).await });
        Ok(())
    }
}

fn router(shared: Arc<Shared>, app: App) -> Router {
    // The app knows by this path that a host has served it.
    Router::new()
        .route("/", get(async || Redirect::temporary("/lobby")))
        .route("/lobby", get(async move |request: HeaderMap| app.file("/", &request)))
        .route("/lobby/socket", get(socket::open))
        .fallback(async move |uri: Uri, request: HeaderMap| app.file(uri.path(), &request))
        .layer(from_fn_with_state(shared.clone(), guard))
        .with_state(shared)
}

async fn guard(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    if shared.reach.allows(request.headers(), shared.is_on_loopback) {
        return harden(next.run(request).await);
    }
    let message = text!(
        "this host answers only its own page; behind a proxy, give it the page's address with `--url`",
        "este anfitrión solo responde a su propia página; tras un proxy, dale la dirección de la página con `--url`"
    );
    harden(Refusal(StatusCode::FORBIDDEN, message.into()).into_response())
}

async fn accept(mut listener: tokio::net::TcpListener, router: Router, shared: Arc<Shared>) {
    loop {
        // This one waits out an error, such as having no file descriptor left.
        let (stream, peer) = axum::serve::Listener::accept(&mut listener).await;
        let (ticket, served) = (shared.lounge.enter(peer.ip()), serve(stream, router.clone(), Peer(peer.ip())));
        tokio::spawn(async move {
            tokio::select! {
                () = served => {}
                () = ticket.evicted() => {}
            }
        });
        // So that whoever has just been evicted closes before the next comes in.
        tokio::task::yield_now().await;
    }
}

/// Until the connection closes, or becomes a socket.
async fn serve(stream: TcpStream, router: Router, peer: Peer) {
    _ = stream.set_nodelay(true);
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MAX_HEADER_BYTES);
    let service = TowerToHyperService::new(router.layer(Extension(peer)));
    _ = http.serve_connection(TokioIo::new(stream), service).with_upgrades().await;
}
