//! From the host to a player.

use super::{PlayerId, Reward, Sheet};
use liza_domsters::{Book, Card};
use liza_lab::Replay;
use liza_lab::live::{Panel, Skill};
use liza_lab::replay::{Event, Fault, Glossary, Named};
use liza_lang::Text;
use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
#[ts(rename = "LobbyReport")]
pub enum Report<'a> {
    Welcome {
        version: u32,
        id: PlayerId,
        is_host: bool,
        limits: Limits,
    },
    /// The last message of a connection that the host closes.
    Goodbye {
        reason: Reason,
        message: Text,
    },
    /// The request changed nothing. `request` is its type, if it could be read.
    Refused {
        request: Option<String>,
        message: Text,
        help: Option<Text>,
    },
    /// Whole, after any change.
    Lobby(Roster),
    Chat {
        from: PlayerId,
        name: &'a str,
        text: &'a str,
    },
    Notice {
        message: Text,
    },
    /// The answer to a line of the console.
    Console {
        lines: Vec<Text>,
    },
    /// Whole, after any change.
    Sheet(&'a Sheet),
    /// A fight has begun, or the player is back in it. Frames add to the replay, whose seed is 0.
    Fight {
        fight: u32,
        kind: FightKind,
        seats: Vec<Seated>,
        /// In a challenge, each unit's creature, in the replay's order.
        creatures: &'a [Portrayed],
        replay: Box<Replay>,
    },
    Frame(Frame<'a>),
    /// After the fight's last frame.
    Ended {
        fight: u32,
        /// A side's name.
        winner: Option<String>,
        has_won: bool,
        ending: Option<Named>,
        fault: Option<Fault>,
        seconds: f64,
        seed: u64,
        reward: Option<Reward>,
    },
    /// A file for `liza replay`.
    Replay {
        name: &'a str,
        json: &'a str,
    },
    /// The answer to `starters` or to `appraise`.
    Creatures {
        book: &'a Book,
        creatures: Vec<Portrayed>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "GoodbyeReason")]
pub enum Reason {
    Version,
    Name,
    Token,
    Password,
    HostKey,
    Full,
    Banned,
    Kicked,
    /// The lobby has been shut down, or is not open.
    ShutDown,
    /// The same character, or the host, has joined from elsewhere.
    Replaced,
    Left,
    /// Too many messages, or too many wrong passwords.
    Flood,
    /// A message that is too large or not text, or no `hello`.
    Malformed,
    /// It said nothing, or read too slowly.
    Silent,
    /// The host could not read what it had saved.
    Failed,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "LobbyLimits")]
pub struct Limits {
    pub players: usize,
    pub party: usize,
    /// In characters.
    pub name: usize,
    pub chat: usize,
    /// Creatures in one `appraise`.
    pub appraised: usize,
}

/// The lobby as one player sees it.
#[derive(Debug, Serialize, TS)]
#[ts(rename = "LobbyRoster")]
pub struct Roster {
    /// Only the host stays in a lobby that is not.
    pub is_open: bool,
    /// Chat is off.
    pub is_streaming: bool,
    /// Seconds from this message.
    pub shutdown: Option<f64>,
    pub players: Vec<Listed>,
    pub parties: Vec<Party>,
    /// To this player.
    pub invitations: Vec<Invitation>,
    /// From or to this player.
    pub challenge: Option<Challenge>,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "LobbyPlayer")]
pub struct Listed {
    pub id: PlayerId,
    pub name: String,
    pub is_host: bool,
    /// A player who has dropped keeps a place in a party or a fight.
    pub is_online: bool,
    /// By the player who is told.
    pub is_muted: bool,
    pub level: u32,
    pub weapon: Option<Text>,
    pub party: Option<u32>,
    pub activity: Option<Activity>,
}

/// The fight that a player is in, or that is being made ready.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "LobbyActivity")]
pub struct Activity {
    pub kind: FightKind,
    pub name: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FightKind {
    Dungeon,
    Challenge,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "LobbyParty")]
pub struct Party {
    pub id: u32,
    pub leader: PlayerId,
    /// The leader too, in the order of joining.
    pub members: Vec<PlayerId>,
    pub invited: Vec<PlayerId>,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "LobbyInvitation")]
pub struct Invitation {
    pub party: u32,
    pub from: PlayerId,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "LobbyChallenge")]
pub struct Challenge {
    pub from: PlayerId,
    pub to: PlayerId,
    pub size: usize,
    /// Those who have picked a team.
    pub ready: Vec<PlayerId>,
}

/// A unit that a person plays.
#[derive(Debug, Serialize, TS)]
#[ts(rename = "FightSeat")]
pub struct Seated {
    pub unit: String,
    pub player: PlayerId,
    /// The plain attack first.
    pub skills: Vec<Skill>,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "FightFrame")]
pub struct Frame<'a> {
    pub fight: u32,
    /// Seconds on the fight's clock.
    pub time: f64,
    /// How many of those pass in a real second.
    pub rate: f64,
    /// Those since the last frame.
    pub events: &'a [Event],
    /// Replaces the replay's, when the events mention something new.
    pub names: Option<&'a Glossary>,
    /// Of the player's own side.
    pub panels: Vec<Panel>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "PortrayedCreature")]
pub struct Portrayed {
    pub card: Card,
    /// SVG.
    pub portrait: String,
    /// What `pick` calls it, if the host lends it.
    pub starter: Option<String>,
}
