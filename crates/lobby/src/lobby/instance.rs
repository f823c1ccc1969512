//! One live fight: its clock, and what its players are sent.

use super::players::Player;
use crate::protocol::{Activity, FightKind, Frame, PlayerId, Portrayed, Report, Seated};
use liza_lab::live::{Live, Order};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// How much faster a challenge's slow time bars fill while nobody is choosing.
const HASTE: f64 = 10.0;
/// Milliseconds of a fight between two looks at whether somebody is choosing.
const STEP: f64 = 20.0;
/// A whole fight is costly to send, so one who keeps rejoining gets it only this often.
const REJOIN: Duration = Duration::from_secs(1);
/// The longest gap between two frames, while nothing happens.
const LULL: Duration = Duration::from_millis(200);

pub(super) struct Instance {
    pub activity: Activity,
    /// The party whose dungeon it is.
    pub party: Option<u32>,
    /// Nobody else is told anything of it.
    pub members: Vec<Member>,
    pub creatures: Vec<Portrayed>,
    /// `None` while it is linked, and while its rewards are worked out.
    pub running: Option<Running>,
}

pub(super) struct Member {
    pub player: PlayerId,
    pub side: usize,
    pub units: Vec<String>,
    /// Whether their connection has had the fight so far, and so can follow frames.
    pub is_following: bool,
    briefed: Option<Instant>,
}

pub(super) struct Running {
    pub live: Live,
    milliseconds: f64,
    at: Instant,
    /// When the last frame went out, unless the next must not wait.
    pub shown: Option<Instant>,
}

impl Member {
    pub fn new(player: PlayerId, side: usize, units: Vec<String>) -> Self {
        Self { player, side, units, is_following: false, briefed: None }
    }

    pub fn hand_over(&self, live: &mut Live, is_auto: bool) {
        // It is refused only once the fight is over, or the unit has no orders left.
        self.units.iter().for_each(|unit| _ = live.order(unit, Order::Auto { on: is_auto }));
    }
}

impl Running {
    pub fn new(live: Live) -> Self {
        Self { live, milliseconds: 0.0, at: Instant::now(), shown: None }
    }

    fn haste(&self, kind: FightKind) -> f64 {
        if kind == FightKind::Challenge && !self.live.is_asking() { HASTE } else { 1.0 }
    }
}

impl Instance {
    pub fn catch_up(&mut self, now: Instant, speed: f64) {
        let Some(running) = &mut self.running else { return };
        let mut left = now.saturating_duration_since(running.at).as_secs_f64() * 1000.0 * speed;
        running.at = running.at.max(now);
        while left > 0.0 && running.live.outcome().is_none() {
            running.milliseconds += left.min(STEP) * running.haste(self.activity.kind);
            running.live.advance_to(running.milliseconds as u64);
            left -= STEP;
        }
    }

    /// Sends what has happened since the last call, and the whole fight to those who have just come.
    pub fn broadcast(&mut self, fight: u32, players: &BTreeMap<PlayerId, Player>, speed: f64) {
        let Some(running) = &mut self.running else { return };
        let (now, is_over) = (running.at, running.live.outcome().is_some());
        let mut arriving = Vec::new();
        for member in self.members.iter_mut().filter(|it| !it.is_following && players[&it.player].is_online()) {
            if is_over || member.briefed.is_none_or(|at| now.duration_since(at) >= REJOIN) {
                member.briefed = Some(now);
                member.hand_over(&mut running.live, false);
                arriving.push(member.player);
            }
        }
        let (rate, live) = (speed * running.haste(self.activity.kind), &mut running.live);
        let (events, names) = live.news();
        let (names, time) = (names.cloned(), live.seconds());
        let is_quiet = events.is_empty() && arriving.is_empty() && !is_over;
        if is_quiet && running.shown.is_some_and(|at| now.duration_since(at) < LULL) {
            return;
        }
        running.shown = Some(now);
        if !arriving.is_empty() {
            let seats = self.members.iter().flat_map(|member| member.units.iter().map(|unit| (member.player, unit)));
            let seated = |(player, unit): (_, &String)| {
                Some(Seated { unit: unit.clone(), player, skills: live.skills(unit).ok()? })
            };
            let (seats, replay) = (seats.filter_map(seated).collect(), live.replay().into());
            let json =
                Report::Fight { fight, kind: self.activity.kind, seats, creatures: &self.creatures, replay }.json();
            arriving.iter().for_each(|id| players[id].send(&json));
        }
        for side in self.members.chunk_by(|one, other| one.side == other.side) {
            let units = side.iter().flat_map(|member| &member.units);
            let panels: Vec<_> = units.filter_map(|unit| live.panel(unit).ok()).collect();
            let frame = |events| {
                Report::Frame(Frame { fight, time, rate, events, names: names.as_ref(), panels: panels.clone() }).json()
            };
            let json = frame(&events);
            for member in side {
                if member.is_following {
                    players[&member.player].send(&json);
                } else if arriving.contains(&member.player) {
                    players[&member.player].send(&frame(&[]));
                }
            }
        }
        self.members.iter_mut().for_each(|member| member.is_following |= arriving.contains(&member.player));
    }
}
