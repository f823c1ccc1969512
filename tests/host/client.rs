//! A player's end of the socket. The load benchmark uses it too.

use serde_json::{Value, json};
use socket2::{Domain, Socket, Type};
use std::io::Write;
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpStream};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};
use tungstenite::client::IntoClientRequest;
use tungstenite::protocol::Role;
use tungstenite::{Message, WebSocket};

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// From the loopback address 127.0.0.`from`.
pub fn connect(host: SocketAddr, from: u8) -> TcpStream {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.bind(&SocketAddr::from((Ipv4Addr::new(127, 0, 0, from), 0)).into()).unwrap();
    socket.connect(&host.into()).unwrap();
    socket.set_tcp_nodelay(true).and(socket.set_read_timeout(Some(PATIENCE))).unwrap();
    socket.into()
}

/// An open socket, or the status with which it was refused.
pub fn dial(host: SocketAddr, from: u8, headers: &[(&'static str, &str)]) -> Result<WebSocket<TcpStream>, u16> {
    let mut request = format!("ws://{host}/lobby/socket").into_client_request().unwrap();
    headers.iter().for_each(|(name, value)| _ = request.headers_mut().insert(*name, value.parse().unwrap()));
    match tungstenite::client(request, connect(host, from)) {
        Ok((socket, _)) => Ok(socket),
        Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(answer))) => Err(answer.status().into()),
        Err(other) => panic!("{other}"),
    }
}

/// The same name always brings the same token.
pub fn hello(name: &str) -> Value {
    json!({ "type": "hello", "version": 1, "name": name, "token": format!("{name:~>40}") })
}

pub fn with(mut message: Value, key: &str, value: impl Into<Value>) -> Value {
    message[key] = value.into();
    message
}

/// A thread reads for it, so that it answers pings as a browser does. Dropping it cuts the line without a word.
pub struct Client {
    pub id: Value,
    /// Every message that has been taken so far.
    pub heard: Vec<Value>,
    socket: WebSocket<TcpStream>,
    /// Each message with the moment of its arrival.
    pub inbox: Receiver<(Instant, Message)>,
}

impl Client {
    pub fn on(mut reading: WebSocket<TcpStream>) -> Self {
        let socket = WebSocket::from_raw_socket(reading.get_ref().try_clone().unwrap(), Role::Client, None);
        let (sender, inbox) = channel();
        std::thread::spawn(move || {
            let texts = std::iter::from_fn(|| reading.read().ok()).filter(Message::is_text);
            texts.for_each(|text| _ = sender.send((Instant::now(), text)));
        });
        Self { id: Value::Null, heard: Vec::new(), socket, inbox }
    }

    /// Says `hello`, and is let in or gets the goodbye.
    pub fn greet(mut self, hello: Value) -> Result<Self, Value> {
        let answer = self.send(hello).next().expect("an answer to hello");
        self.id = answer["id"].clone();
        if answer["type"] == "welcome" { Ok(self) } else { Err(answer) }
    }

    pub fn send(&mut self, message: Value) -> &mut Self {
        self.send_raw(message.to_string())
    }

    /// The host may have hung up, which is found by reading.
    pub fn send_raw(&mut self, message: impl Into<Message>) -> &mut Self {
        _ = self.socket.send(message.into());
        self
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.socket.get_mut().write_all(bytes).unwrap();
        self
    }

    /// `None` once the host has hung up.
    #[track_caller]
    pub fn next(&mut self) -> Option<Value> {
        let next = self.inbox.recv_timeout(PATIENCE);
        assert_ne!(next, Err(RecvTimeoutError::Timeout), "after {:?}", self.heard.last());
        self.heard.push(next.ok()?.1.to_text().unwrap().parse().unwrap());
        self.heard.last().cloned()
    }

    /// Skips to the first such message, but never past a refusal or a goodbye.
    #[track_caller]
    pub fn until(&mut self, kind: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let start = Instant::now();
        loop {
            let message = self.next().expect("the host has hung up");
            if message["type"] == kind && is_wanted(&message) {
                return message;
            }
            let is_bad = message["type"] == "refused" || message["type"] == "goodbye";
            assert!(!is_bad && start.elapsed() < PATIENCE, "waiting for `{kind}`: {message}");
        }
    }

    #[track_caller]
    pub fn expect(&mut self, kind: &str) -> Value {
        self.until(kind, |_| true)
    }

    #[track_caller]
    pub fn is_refused(&mut self, request: Value, phrase: &str) {
        let refusal = self.send(request).expect("refused");
        assert!(refusal["message"]["en"].as_str().unwrap().contains(phrase), "{refusal}");
    }

    /// The host gives this reason, and hangs up.
    #[track_caller]
    pub fn is_sent_away(&mut self, reason: &str) {
        assert_eq!(self.expect("goodbye")["reason"], reason);
        assert_eq!(self.next(), None);
    }

    #[track_caller]
    pub fn notice(&mut self, phrase: &str) {
        self.until("notice", |notice| notice["message"]["en"].as_str().unwrap().contains(phrase));
    }

    pub fn say(&mut self, text: &str) -> &mut Self {
        self.send(json!({ "type": "chat", "text": text }))
    }

    #[track_caller]
    pub fn hears(&mut self, text: &str) -> Value {
        self.until("chat", |chat| chat["text"] == text)
    }

    /// The roster as it is now, or else the first to come that is as wanted.
    #[track_caller]
    pub fn roster(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let last = self.all("lobby").last().filter(|roster| is_wanted(roster)).cloned();
        last.unwrap_or_else(|| self.until("lobby", is_wanted))
    }

    pub fn all(&self, kind: &str) -> impl Iterator<Item = &Value> {
        self.heard.iter().filter(move |message| message["type"] == kind)
    }

    /// Gives the party's id.
    #[track_caller]
    pub fn invite(&mut self, other: &mut Self) -> Value {
        self.send(json!({ "type": "invite", "player": other.id }));
        other.roster(|roster| roster["invitations"][0]["from"] == self.id)["invitations"][0]["party"].clone()
    }

    #[track_caller]
    pub fn recruit(&mut self, other: &mut Self) {
        let (party, id) = (self.invite(other), other.id.clone());
        other.send(json!({ "type": "answer_invitation", "party": party, "accept": true }));
        self.roster(|roster| listed(roster, &id)["party"] == party);
    }

    pub fn start(&mut self, dungeon: &str) -> &mut Self {
        self.send(json!({ "type": "start", "dungeon": dungeon }))
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.socket.get_ref().shutdown(Shutdown::Both);
    }
}

/// Null for one who is not there.
pub fn listed<'a>(roster: &'a Value, id: &Value) -> &'a Value {
    roster["players"].as_array().unwrap().iter().find(|player| player["id"] == *id).unwrap_or(&Value::Null)
}

pub fn order(unit: &str, order: Value) -> Value {
    json!({ "type": "order", "unit": unit, "order": order })
}
