//! The lobby's state, and the loop that changes it.

mod challenges;
mod characters;
mod chat;
mod chores;
mod console;
mod door;
mod dungeons;
mod instance;
mod instances;
mod parties;
mod players;
mod shutdown;

use crate::campaign::Campaign;
use crate::protocol::{HOST, Hello, Party, PlayerId, Report, Request};
use crate::store::{Ban, Store};
use crate::{Outcome, refuse, secrets};
use liza_domsters::Book;
use liza_lang::{Text, text};
use liza_rules::{Error, Rules};
use players::Player;
use std::collections::BTreeMap;
use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

pub const MIN_SPEED: f64 = 0.1;
pub const MAX_SPEED: f64 = 1000.0;

/// Fights move and the roster is sent this often. An order does not wait for it.
const TICK: Duration = Duration::from_millis(50);

pub struct Settings {
    /// Where characters, bans and mutes are kept.
    pub folder: PathBuf,
    /// ATLYSS, or a patch of it.
    pub rules: Arc<Rules>,
    pub book: Book,
    pub password: Option<String>,
    /// Seconds of a fight in a real second.
    pub speed: f64,
    pub is_streaming: bool,
    /// What the host is called while it has no browser.
    pub host_name: String,
    /// Must not block.
    pub terminal: Box<dyn Fn(Said) + Send>,
}

/// For the host's terminal.
pub enum Said {
    Chat {
        from: PlayerId,
        name: String,
        text: String,
    },
    /// Something that has happened.
    News(Text),
    Answer(Vec<Text>),
    Mistake(Error),
}

/// The way to one client. Sending never blocks, and dropping it closes the connection after what was sent.
pub trait Line: Send {
    fn send(&self, json: &str);
}

type Change = Box<dyn FnOnce(&mut Lobby) + Send>;

/// Tells the lobby what happens outside. `connection` is any number that no other connection has had.
#[derive(Clone)]
pub struct Handle(Sender<Change>);

impl Handle {
    fn post(&self, change: impl FnOnce(&mut Lobby) + Send + 'static) {
        // A lobby that has stopped drops the change, and with it any line.
        _ = self.0.send(Box::new(change));
    }

    pub fn join(&self, connection: u64, address: IpAddr, hello: Hello, line: impl Line + 'static) {
        self.post(move |lobby| lobby.knock(connection, secrets::network(address), hello, Box::new(line)));
    }

    /// The message is read on the caller's thread.
    pub fn request(&self, connection: u64, json: &str) {
        let read = Request::read(json);
        self.post(move |lobby| match (lobby.connected(connection), read) {
            (Some(id), Ok((kind, request))) => {
                let outcome = lobby.serve(id, request);
                lobby.complain(id, &kind, outcome);
            }
            (Some(id), Err(refusal)) => lobby.tell(id, &refusal),
            (None, _) => {}
        });
    }

    pub fn dropped(&self, connection: u64) {
        self.post(move |lobby| lobby.connected(connection).into_iter().for_each(|id| lobby.lose(id)));
    }

    /// A line from the host's terminal: a command, or else chat.
    pub fn typed(&self, line: String) {
        self.post(move |lobby| {
            let answer = match line.trim() {
                "" => return,
                command if command.starts_with('/') => lobby.command(command),
                words => lobby.chat(HOST, words).map(|()| Vec::new()),
            };
            (lobby.settings.terminal)(answer.map_or_else(Said::Mistake, Said::Answer));
        });
    }

    /// Says goodbye to everyone, and ends [`Lobby::run`].
    pub fn quit(&self) {
        self.post(|lobby| lobby.is_quitting = true);
    }
}

pub struct Lobby {
    settings: Settings,
    host_key: String,
    campaign: Arc<Campaign>,
    store: Store,
    bans: Vec<Ban>,
    door: door::Door,
    /// The host is always here.
    players: BTreeMap<PlayerId, Player>,
    parties: Vec<Party>,
    challenges: Vec<challenges::Challenge>,
    instances: BTreeMap<u32, instance::Instance>,
    chores: chores::Chores,
    /// For parties and fights.
    last_id: u32,
    is_open: bool,
    countdown: Option<shutdown::Countdown>,
    /// Whether the roster has changed since it was sent. It waits for the tick, so that nobody can flood others with it.
    is_stale: bool,
    is_quitting: bool,
    handle: Handle,
    changes: Receiver<Change>,
}

impl Lobby {
    /// Open, with only the host in it.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        let campaign = Arc::new(Campaign::new(settings.rules.clone())?);
        let (store, (sender, changes)) = (Store::open(&settings.folder)?, channel());
        Ok(Self {
            host_key: secrets::host_key()?,
            bans: store.bans()?,
            door: door::Door::default(),
            players: [(HOST, Player::new(settings.host_name.clone()))].into(),
            parties: Vec::new(),
            challenges: Vec::new(),
            instances: BTreeMap::new(),
            chores: chores::Chores::new()?,
            last_id: 0,
            is_open: true,
            countdown: None,
            is_stale: false,
            is_quitting: false,
            handle: Handle(sender),
            settings,
            campaign,
            store,
            changes,
        })
    }

    pub fn handle(&self) -> Handle {
        self.handle.clone()
    }

    /// Whoever shows this is the host. It is new at each run.
    pub fn host_key(&self) -> &str {
        &self.host_key
    }

    /// Until [`Handle::quit`].
    pub fn run(mut self) {
        let mut next_tick = Instant::now();
        while !self.is_quitting {
            if let Ok(change) = self.changes.recv_timeout(next_tick.saturating_duration_since(Instant::now())) {
                change(&mut self);
            }
            let now = Instant::now();
            if now >= next_tick {
                next_tick = now + TICK;
                self.count_down(now);
                self.play_all(now);
                self.forget_absent(now);
                self.send_rosters();
            }
            self.hand_out_chores();
        }
        self.send_everyone_home(true);
    }

    fn serve(&mut self, id: PlayerId, request: Request) -> Outcome {
        use Request::*;
        let is_dear = matches!(
            request,
            Mute { .. } | Build { .. } | Start { .. } | SaveReplay | Pick { .. } | Starters { .. } | Appraise { .. }
        );
        if is_dear
            && !(self.chores.has_room(chores::Owner::Player(id)) && self.player_mut(id).dear.take(Instant::now()))
        {
            return refuse(text!("not so fast: try again in a moment", "no tan rápido: prueba de nuevo en un momento"));
        }
        self.is_stale |= !matches!(request, Order { .. } | Chat { .. });
        match request {
            Hello(_) => refuse(text!("you have joined already", "ya has entrado")),
            Leave => {
                self.expel(id, crate::protocol::Reason::Left, text!("you have left", "has salido"));
                Ok(())
            }
            Console { line } if id == HOST => {
                self.command(&line).map(|lines| self.tell(id, &Report::Console { lines }))
            }
            Console { .. } => refuse(text!("only the host has a console", "solo el anfitrión tiene consola")),
            _ if !self.is_open => refuse(shutdown::closed()),
            Chat { text } => self.chat(id, &text),
            Mute { player, on } => self.mute(id, player, on),
            Invite { player } => self.invite(id, player),
            AnswerInvitation { party, accept } => self.answer_invitation(id, party, accept),
            LeaveParty => self.party_of(id).map(drop).ok_or_else(parties::no_party).map(|()| self.leave_party(id)),
            Dismiss { player } => self.dismiss(id, player),
            Promote { player } => self.promote(id, player),
            Build { build } => self.rebuild(id, build),
            Start { dungeon } => self.start_dungeon(id, &dungeon),
            Order { unit, order } => self.order(id, &unit, order),
            LeaveFight => self.fight_of(id).ok_or_else(instances::no_fight).map(|_| self.leave_fight(id)),
            SaveReplay => self.send_replay(id),
            Challenge { player, size } => self.challenge(id, player, size),
            Pick { team } => self.pick(id, team),
            DeclineChallenge => self.decline_challenge(id),
            Starters { level } => self.lend(id, level),
            Appraise { creatures } => self.appraise(id, creatures),
        }
    }

    /// Only the message goes out: the place of a mistake would name the host's files.
    fn complain(&self, id: PlayerId, request: &str, outcome: Outcome) {
        if let Err(error) = outcome {
            let (message, help) = (error.message().clone(), error.help().cloned());
            self.tell(id, &Report::Refused { request: Some(request.into()), message, help });
        }
    }

    fn tell(&self, id: PlayerId, report: &Report) {
        if let Some(player) = self.players.get(&id) {
            player.send(&report.json());
        }
    }

    /// To everyone, and on the terminal.
    fn announce(&self, message: Text) {
        let json = Report::Notice { message: message.clone() }.json();
        self.players.values().for_each(|player| player.send(&json));
        self.note(message);
    }

    /// On the terminal only.
    fn note(&self, message: Text) {
        (self.settings.terminal)(Said::News(message));
    }

    /// The cause names a file, so it is for the terminal alone.
    fn store_failed(&self, cause: Error) -> Error {
        (self.settings.terminal)(Said::Mistake(cause));
        Error::new(text!(
            "the host cannot use its saved file; its terminal says why",
            "el anfitrión no puede usar su archivo de guardado; su terminal dice por qué"
        ))
    }

    fn next_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }
}
