//! One player's WebSocket. Whatever is wrong with it ends here, with that connection alone.

use super::outbox::{Outbox, outbox};
use super::{PATIENCE, Peer, Shared};
use axum::Extension;
use axum::extract::ws::{Message, Utf8Bytes, WebSocket};
use axum::extract::{State, WebSocketUpgrade};
use axum::http::HeaderMap;
use axum::response::Response;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use liza_lang::{Text, text};
use liza_lobby::Allowance;
use liza_lobby::protocol::{Hello, MAX_MESSAGE_BYTES, Reason, Report};
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};
use tokio::time::timeout;

const PER_SECOND: u32 = 40;
const BURST: u32 = 120;
const PING: Duration = Duration::from_secs(5);
/// A client that reads answers each ping, so this much silence means that it has gone or has stopped reading.
const SILENCE: Duration = Duration::from_secs(20);
/// For a goodbye to be read.
const LINGER: Duration = Duration::from_secs(2);

/// What to say before closing, if anything is left to say.
type Ending = Option<(Reason, Text)>;

struct Incoming {
    stream: SplitStream<WebSocket>,
    allowance: Allowance,
}

type Outgoing = SplitSink<WebSocket, Message>;

pub(super) async fn open(
    State(shared): State<Arc<Shared>>,
    Extension(Peer(peer)): Extension<Peer>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let address = shared.reach.address(peer, &headers);
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    upgrade.read_buffer_size(4096).on_upgrade(move |socket| attend(shared, address, socket))
}

async fn attend(shared: Arc<Shared>, address: IpAddr, socket: WebSocket) {
    let (_presence, (mut outgoing, stream)) = (shared.presence.upgrade(), socket.split());
    let mut incoming = Incoming { stream, allowance: Allowance::new(BURST, Duration::from_secs(1) / PER_SECOND) };
    let first = tokio::select! {
        first = timeout(PATIENCE, incoming.next()) => first.unwrap_or_else(|_| Err(silent())),
        () = shared.lounge.enter(address).evicted() => return,
    };
    let ending = match first.and_then(|json| Hello::read(&json).map_err(Some)) {
        Ok(hello) => relay(&shared, address, hello, &mut incoming, &mut outgoing).await,
        Err(ending) => ending,
    };
    tokio::select! {
        _ = timeout(LINGER, part(ending, incoming, outgoing)) => {}
        () = shared.lounge.enter(address).evicted() => {}
    }
}

async fn relay(
    shared: &Shared,
    address: IpAddr,
    hello: Hello,
    incoming: &mut Incoming,
    outgoing: &mut Outgoing,
) -> Ending {
    let (connection, (line, outbox)) = (shared.connections.fetch_add(1, Relaxed), outbox());
    let backlog = outbox.1.clone();
    shared.lobby.join(connection, address, hello, line);
    let listen = async {
        loop {
            match incoming.next().await {
                Ok(json) => shared.lobby.request(connection, &json),
                Err(ending) => return ending,
            }
        }
    };
    let ending = tokio::select! {
        ending = listen => ending,
        () = speak(outbox, outgoing) => None,
        () = backlog.overflow.notified() => silent(),
    };
    shared.lobby.dropped(connection);
    ending
}

/// Until the lobby lets go, or the client takes no more.
async fn speak(mut outbox: Outbox, outgoing: &mut Outgoing) {
    let mut pings = tokio::time::interval_at((Instant::now() + PING).into(), PING);
    loop {
        let message = tokio::select! {
            json = outbox.next() => match json {
                Some(json) => Message::Text(json),
                None => return,
            },
            _ = pings.tick() => Message::Ping(Default::default()),
        };
        if !matches!(timeout(SILENCE, outgoing.send(message)).await, Ok(Ok(()))) {
            return;
        }
    }
}

/// Closing with something unread would reset the connection, and could lose the goodbye.
async fn part(ending: Ending, mut incoming: Incoming, mut outgoing: Outgoing) {
    if let Some((reason, message)) = ending {
        _ = outgoing.send(Report::Goodbye { reason, message }.json().into()).await;
    }
    _ = outgoing.close().await;
    for _ in 0..BURST {
        match incoming.stream.next().await {
            Some(Ok(_)) => {}
            Some(Err(_)) | None => return,
        }
    }
    std::future::pending().await
}

fn silent() -> Ending {
    Some((
        Reason::Silent,
        text!("your connection was silent, or too slow", "tu conexión no respondía, o iba demasiado lenta"),
    ))
}

impl Incoming {
    async fn next(&mut self) -> Result<Utf8Bytes, Ending> {
        loop {
            let message = timeout(SILENCE, self.stream.next()).await.map_err(|_| silent())?.ok_or(None)?;
            if !self.allowance.take(Instant::now()) {
                let message = text!(
                    "the limit is {PER_SECOND} messages a second",
                    "el límite es de {PER_SECOND} mensajes por segundo"
                );
                return Err(Some((Reason::Flood, message)));
            }
            match message {
                Ok(Message::Text(json)) => return Ok(json),
                Ok(Message::Ping(_) | Message::Pong(_)) => {}
                Ok(Message::Close(_)) => return Err(None),
                Ok(Message::Binary(_)) | Err(_) => {
                    let limit = MAX_MESSAGE_BYTES >> 10;
                    let message = text!(
                        "a message is text of at most {limit} KiB",
                        "un mensaje es texto de {limit} KiB como mucho"
                    );
                    return Err(Some((Reason::Malformed, message)));
                }
            }
        }
    }
}
