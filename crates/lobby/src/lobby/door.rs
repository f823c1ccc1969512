//! Coming in and going out.

use super::chat::plain;
use super::players::{Player, Presence};
use super::{Line, Lobby, shutdown};
use crate::Allowance;
use crate::protocol::{HOST, Hello, Limits, PlayerId, Reason, Report, VERSION};
use crate::protocol::{MAX_APPRAISED, MAX_CHAT_CHARS, MAX_NAME_CHARS, MAX_PARTY, MAX_PLAYERS};
use crate::secrets::{Key, is_same};
use liza_lang::{Text, text};
use liza_rules::fold;
use std::collections::{BTreeMap, VecDeque};
use std::net::IpAddr;
use std::time::{Duration, Instant};

/// For which a party keeps the place of a member who has dropped.
const GRACE: Duration = Duration::from_secs(60);
const TOKEN_BYTES: std::ops::RangeInclusive<usize> = 32..=128;
/// Folded.
const RESERVED_NAMES: [&str; 2] = ["host", "anfitrion"];
/// Guests who can still be banned after they have left.
const REMEMBERED: usize = 256;
/// Addresses whose wrong passwords are counted at once.
const WATCHED: usize = 4096;

#[derive(Default)]
pub(super) struct Door {
    last_id: PlayerId,
    guesses: BTreeMap<IpAddr, Allowance>,
    pub departed: VecDeque<Guest>,
}

/// What a ban needs.
#[derive(Clone)]
pub(super) struct Guest {
    pub id: PlayerId,
    pub name: String,
    pub key: Key,
    pub address: IpAddr,
}

impl Guest {
    pub fn of(id: PlayerId, player: &Player) -> Option<Self> {
        Some(Self { id, name: player.name.clone(), key: player.key.clone(), address: player.address? })
    }
}

type Refusal = (Reason, Text);

pub(super) fn banned() -> Text {
    text!("the host has banned you from this lobby", "el anfitrión te ha baneado de esta sala")
}

fn replaced() -> Text {
    text!("you have joined from somewhere else", "has entrado desde otro sitio")
}

impl Lobby {
    pub(super) fn knock(&mut self, connection: u64, address: IpAddr, hello: Hello, line: Box<dyn Line>) {
        let id = match self.admit(address, &hello) {
            Ok(id) => id,
            Err((reason, message)) => return line.send(&Report::Goodbye { reason, message }.json()),
        };
        self.tell(id, &Report::Goodbye { reason: Reason::Replaced, message: replaced() });
        let (name, player) = (hello.name.trim(), self.player_mut(id));
        (player.name, player.address, player.presence) =
            (name.into(), Some(address), Presence::Online { connection, line });
        player.roster.clear();
        let limits = Limits {
            players: MAX_PLAYERS,
            party: MAX_PARTY,
            name: MAX_NAME_CHARS,
            chat: MAX_CHAT_CHARS,
            appraised: MAX_APPRAISED,
        };
        self.tell(id, &Report::Welcome { version: VERSION, id, is_host: id == HOST, limits });
        self.send_roster(id);
        self.send_sheet(id);
        self.stand_in(id);
        self.note(text!("[{id}] {name} has joined.", "[{id}] {name} ha entrado."));
        self.is_stale = true;
    }

    /// Finds or makes the player's seat.
    fn admit(&mut self, address: IpAddr, hello: &Hello) -> Result<PlayerId, Refusal> {
        if !TOKEN_BYTES.contains(&hello.token.len()) {
            let (low, high) = TOKEN_BYTES.into_inner();
            let message = text!("a token has from {low} to {high} bytes", "un token tiene entre {low} y {high} bytes");
            return Err((Reason::Token, message));
        }
        let (key, is_host) = (Key::of(&hello.token), hello.host_key.is_some());
        let seat = self.players.iter().find(|(_, player)| player.key == key).map(|(id, _)| *id);
        match &hello.host_key {
            Some(given) if is_same(given, &self.host_key) => {}
            Some(_) => {
                let message = text!(
                    "this is not the host's link: `liza host` prints a new one each time that it starts",
                    "este no es el enlace del anfitrión: `liza host` escribe uno nuevo cada vez que arranca"
                );
                return Err((Reason::HostKey, message));
            }
            None => self.vet_guest(address, &key, hello, seat)?,
        }
        self.check_name(hello.name.trim(), is_host, seat).map_err(|message| (Reason::Name, message))?;
        // A character never carries the host's rights with it: those come from the key alone.
        if let Some(id) = seat.filter(|id| (*id == HOST) == is_host) {
            return Ok(id);
        }
        if !is_host && self.players.len() >= MAX_PLAYERS {
            let message = text!(
                "this lobby is full: it holds {MAX_PLAYERS} players, the host included",
                "esta sala está llena: caben {MAX_PLAYERS} jugadores, contando al anfitrión"
            );
            return Err((Reason::Full, message));
        }
        let saved =
            self.store.load(&key).map_err(|cause| (Reason::Failed, self.store_failed(cause).message().clone()))?;
        seat.into_iter().chain(is_host.then_some(HOST)).for_each(|id| self.expel(id, Reason::Replaced, replaced()));
        self.door.last_id += u32::from(!is_host);
        let id = if is_host { HOST } else { self.door.last_id };
        self.players.insert(id, Player { key, saved, ..Player::new(String::new()) });
        Ok(id)
    }

    fn vet_guest(&mut self, address: IpAddr, key: &Key, hello: &Hello, seat: Option<PlayerId>) -> Result<(), Refusal> {
        let written = address.to_string();
        if self.bans.iter().any(|ban| ban.key == *key || ban.address == written) {
            return Err((Reason::Banned, banned()));
        }
        if !self.is_open {
            return Err((Reason::ShutDown, shutdown::closed()));
        }
        // One who still has a seat has given it already, and is not locked out by a neighbour's guesses.
        let Some(password) = self.settings.password.as_ref().filter(|_| seat.is_none()) else { return Ok(()) };
        let Some(given) = hello.password.as_ref().filter(|given| !given.is_empty()) else {
            return Err((Reason::Password, text!("this lobby needs a password", "esta sala pide una contraseña")));
        };
        let (now, guesses) = (Instant::now(), &mut self.door.guesses);
        if guesses.get(&address).is_some_and(|guesses| guesses.is_spent(now)) {
            let message = text!(
                "too many wrong passwords: wait 10 seconds",
                "demasiadas contraseñas erróneas: espera 10 segundos"
            );
            return Err((Reason::Flood, message));
        }
        if is_same(given, password) {
            return Ok(());
        }
        guesses.retain(|_, guesses| !guesses.is_whole(now));
        if guesses.len() == WATCHED {
            guesses.pop_first();
        }
        guesses.entry(address).or_insert_with(|| Allowance::new(5, Duration::from_secs(10))).take(now);
        Err((Reason::Password, text!("that is not the password", "esa no es la contraseña")))
    }

    /// Names that only look different count as the same.
    fn check_name(&self, name: &str, is_host: bool, seat: Option<PlayerId>) -> Result<(), Text> {
        let folded = fold(name);
        let is_taken = |(id, player): (&PlayerId, &Player)| Some(*id) != seat && fold(&player.name) == folded;
        if name.chars().count() > MAX_NAME_CHARS {
            Err(text!(
                "a name has at most {MAX_NAME_CHARS} characters",
                "un nombre tiene como mucho {MAX_NAME_CHARS} caracteres"
            ))
        } else if folded.is_empty() {
            Err(text!("a name needs a letter or a digit", "un nombre necesita una letra o un número"))
        } else if plain(name) != name {
            Err(text!("a name may hold no control character", "un nombre no puede llevar caracteres de control"))
        } else if !is_host && (RESERVED_NAMES.contains(&&*folded) || self.players.iter().any(is_taken)) {
            Err(text!("the name {name} is taken", "el nombre {name} ya está en uso"))
        } else {
            Ok(())
        }
    }

    /// The connection has gone without a word. A party or a fight keeps the player's place.
    pub(super) fn lose(&mut self, id: PlayerId) {
        self.player_mut(id).presence = Presence::Away { since: Instant::now() };
        self.is_stale = true;
        if self.party_of(id).is_none() && self.fight_of(id).is_none() {
            return self.remove(id);
        }
        self.drop_challenge(id);
        self.stand_in(id);
        let name = &self.players[&id].name;
        self.note(text!("[{id}] {name} has lost the connection.", "[{id}] {name} ha perdido la conexión."));
    }

    pub(super) fn forget_absent(&mut self, now: Instant) {
        let is_gone = |(id, player): &(&PlayerId, &Player)| match player.presence {
            Presence::Away { since } if player.address.is_some() && self.fight_of(**id).is_none() => {
                self.party_of(**id).is_none() || now.duration_since(since) > GRACE
            }
            _ => false,
        };
        let gone: Vec<_> = self.players.iter().filter(is_gone).map(|(id, _)| *id).collect();
        gone.into_iter().for_each(|id| self.remove(id));
    }

    pub(super) fn expel(&mut self, id: PlayerId, reason: Reason, message: Text) {
        self.tell(id, &Report::Goodbye { reason, message });
        self.remove(id);
    }

    /// The host's seat is only emptied.
    fn remove(&mut self, id: PlayerId) {
        self.leave_fight(id);
        self.leave_party(id);
        self.withdraw_invitations(id);
        self.drop_challenge(id);
        self.chores.cancel(super::chores::Owner::Player(id));
        let player = self.players.remove(&id);
        if id == HOST {
            self.players.insert(HOST, Player::new(self.settings.host_name.clone()));
        }
        self.is_stale = true;
        let Some(guest) = player.and_then(|player| Guest::of(id, &player)) else { return };
        let name = &guest.name;
        self.note(text!("[{id}] {name} has left.", "[{id}] {name} ha salido."));
        if self.door.departed.len() == REMEMBERED {
            self.door.departed.pop_front();
        }
        self.door.departed.push_back(guest);
    }
}
