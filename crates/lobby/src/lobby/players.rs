//! Who is here, and what each is told of the others.

use super::{Line, Lobby};
use crate::protocol::{Activity, HOST, Invitation, Listed, PlayerId, Report, Roster};
use crate::secrets::Key;
use crate::store::Saved;
use crate::{Allowance, Outcome, refuse};
use liza_lab::live::Live;
use liza_lang::{Text, text};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub(super) struct Player {
    pub name: String,
    /// Empty for a host with no browser.
    pub key: Key,
    pub address: Option<IpAddr>,
    pub presence: Presence,
    pub saved: Saved,
    /// From the last sheet.
    pub level: u32,
    pub weapon: Option<Text>,
    pub last_fight: Option<Arc<Live>>,
    /// As last sent, so that a change that others cannot see costs them nothing.
    pub roster: String,
    pub chat: Allowance,
    /// For requests that take the host some work.
    pub dear: Allowance,
}

pub(super) enum Presence {
    Online { connection: u64, line: Box<dyn Line> },
    Away { since: Instant },
}

impl Player {
    pub fn new(name: String) -> Self {
        Self {
            name,
            key: Key::default(),
            address: None,
            presence: Presence::Away { since: Instant::now() },
            saved: Saved::default(),
            level: 1,
            weapon: None,
            last_fight: None,
            roster: String::new(),
            chat: Allowance::new(8, Duration::from_secs(1)),
            dear: Allowance::new(20, Duration::from_millis(200)),
        }
    }

    pub fn is_online(&self) -> bool {
        matches!(self.presence, Presence::Online { .. })
    }

    pub fn send(&self, json: &str) {
        if let Presence::Online { line, .. } = &self.presence {
            line.send(json);
        }
    }
}

impl Lobby {
    pub(super) fn connected(&self, wanted: u64) -> Option<PlayerId> {
        let is_it =
            |player: &Player| matches!(player.presence, Presence::Online { connection, .. } if connection == wanted);
        self.players.iter().find(|(_, player)| is_it(player)).map(|(id, _)| *id)
    }

    pub(super) fn player_mut(&mut self, id: PlayerId) -> &mut Player {
        self.players.get_mut(&id).expect("a request comes from a player who is here")
    }

    /// Somebody whom `id` has named.
    pub(super) fn other(&self, id: PlayerId, other: PlayerId) -> Outcome<&Player> {
        match self.players.get(&other) {
            _ if other == id => refuse(text!("choose somebody else", "elige a otra persona")),
            Some(player) => Ok(player),
            None => refuse(text!("there is no player {other}", "no existe el jugador {other}")),
        }
    }

    /// The same, where they must be there to answer.
    pub(super) fn reachable(&self, id: PlayerId, other: PlayerId) -> Outcome<&Player> {
        let player = self.other(id, other)?;
        let name = &player.name;
        if player.is_online() { Ok(player) } else { refuse(text!("{name} is away", "{name} está ausente")) }
    }

    /// Nothing changes unless it could be written.
    pub(super) fn save(&mut self, id: PlayerId, change: impl FnOnce(&mut Saved)) -> Outcome {
        let player = &self.players[&id];
        let mut saved = player.saved.clone();
        change(&mut saved);
        self.store.save(&player.key, &saved).map_err(|cause| self.store_failed(cause))?;
        self.player_mut(id).saved = saved;
        Ok(())
    }

    pub(super) fn send_rosters(&mut self) {
        if std::mem::take(&mut self.is_stale) {
            let online: Vec<_> = self.players.iter().filter(|(_, it)| it.is_online()).map(|(id, _)| *id).collect();
            online.into_iter().for_each(|id| self.send_roster(id));
        }
    }

    pub(super) fn send_roster(&mut self, to: PlayerId) {
        let listed = |(&id, player): (&PlayerId, &Player)| Listed {
            id,
            name: player.name.clone(),
            is_host: id == HOST,
            is_online: player.is_online(),
            is_muted: self.has_muted(to, id),
            level: player.level,
            weapon: player.weapon.clone(),
            party: self.party_of(id).map(|party| party.id),
            activity: self.activity(id).cloned(),
        };
        let inviting =
            self.parties.iter().filter(|party| party.invited.contains(&to) && !self.has_muted(to, party.leader));
        let roster = Roster {
            is_open: self.is_open,
            is_streaming: self.settings.is_streaming,
            shutdown: self.countdown.as_ref().map(|countdown| countdown.seconds_left(Instant::now())),
            players: self.players.iter().map(listed).collect(),
            parties: self.parties.clone(),
            invitations: inviting.map(|party| Invitation { party: party.id, from: party.leader }).collect(),
            challenge: self.challenge_of(to).map(|at| self.challenges[at].shown()),
        };
        let (json, player) = (Report::Lobby(roster).json(), self.player_mut(to));
        if player.roster != json {
            player.send(&json);
            player.roster = json;
        }
    }

    pub(super) fn activity(&self, id: PlayerId) -> Option<&Activity> {
        self.fight_of(id).map(|fight| &self.instances[&fight].activity)
    }
}
