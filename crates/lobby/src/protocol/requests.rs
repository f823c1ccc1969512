//! From a player to the host.

use super::{Build, PlayerId};
use liza_domsters::Creature;
use liza_lab::live::Order;
use serde::Deserialize;
use ts_rs::TS;

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[ts(rename = "LobbyRequest")]
pub enum Request {
    /// The first message, and only the first.
    Hello(Hello),
    /// Gives up the seat at once, which a dropped connection does not.
    Leave,
    Chat {
        text: String,
    },
    Mute {
        player: PlayerId,
        on: bool,
    },
    /// A line for the host's console, such as `/kick 3`.
    Console {
        line: String,
    },
    /// Someone with no party becomes the leader of a new one.
    Invite {
        player: PlayerId,
    },
    AnswerInvitation {
        party: u32,
        accept: bool,
    },
    LeaveParty,
    /// The leader puts a member out, or takes back an invitation.
    Dismiss {
        player: PlayerId,
    },
    /// The leader hands the party over.
    Promote {
        player: PlayerId,
    },
    /// Replaces the character's whole build.
    Build {
        build: Build,
    },
    /// For the leader's party, or alone for someone with none.
    Start {
        dungeon: String,
    },
    Order {
        unit: String,
        order: Order,
    },
    /// A policy plays on, and there is no reward.
    LeaveFight,
    /// Asks for the last fight that was finished, as a file.
    SaveReplay,
    /// To a DOMsters fight with 1 or 2 creatures a side.
    Challenge {
        player: PlayerId,
        size: usize,
    },
    /// Opts in with this team. The fight starts when both have.
    Pick {
        team: Vec<Pick>,
    },
    /// Either player may.
    DeclineChallenge,
    /// Asks for the creatures that the host lends, at their own level or at this one.
    Starters {
        #[serde(default)]
        #[ts(optional)]
        level: Option<u32>,
    },
    /// Asks whether creatures of an export are legal, and for their cards.
    Appraise {
        creatures: Vec<Creature>,
    },
}

#[derive(Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(rename = "LobbyHello")]
pub struct Hello {
    pub version: u32,
    pub name: String,
    /// From 32 to 128 random characters that the client makes and keeps. Its character is saved under them.
    pub token: String,
    #[serde(default)]
    #[ts(optional)]
    pub password: Option<String>,
    /// From the link that `liza host` prints for the host.
    #[serde(default)]
    #[ts(optional)]
    pub host_key: Option<String>,
}

#[derive(Debug, Deserialize, TS)]
#[serde(untagged, deny_unknown_fields)]
#[ts(rename = "ChallengePick")]
pub enum Pick {
    Borrowed {
        starter: String,
        #[serde(default)]
        #[ts(optional)]
        level: Option<u32>,
    },
    Brought {
        creature: Box<Creature>,
    },
}
