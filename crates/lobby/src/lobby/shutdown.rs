//! Closing the lobby and opening it again. The host stays, to do the second.

use super::Lobby;
use crate::protocol::{HOST, Reason};
use crate::{Outcome, refuse};
use liza_lang::{Text, text};
use std::time::{Duration, Instant};

pub(super) const MAX_COUNTDOWN: u64 = 86_400;

/// The seconds left at which everyone is told again.
const REMINDERS: [u64; 11] = [1, 2, 3, 4, 5, 10, 30, 60, 300, 600, 3600];

pub(super) struct Countdown {
    ends: Instant,
    announced: u64,
}

impl Countdown {
    pub fn seconds_left(&self, now: Instant) -> f64 {
        self.ends.saturating_duration_since(now).as_secs_f64()
    }
}

pub(super) fn closed() -> Text {
    text!("the host has shut the lobby down", "el anfitrión ha cerrado la sala")
}

impl Lobby {
    pub(super) fn begin_shutdown(&mut self, seconds: u64) -> Outcome {
        if !self.is_open {
            return refuse(text!("the lobby is shut down already", "la sala ya está cerrada"));
        }
        self.remind(Instant::now() + Duration::from_secs(seconds), seconds);
        Ok(())
    }

    fn remind(&mut self, ends: Instant, seconds: u64) {
        if seconds > 0 {
            self.countdown = Some(Countdown { ends, announced: seconds });
            return self.announce(text!("The lobby shuts down in {seconds} s.", "La sala se cierra en {seconds} s."));
        }
        (self.is_open, self.countdown, self.is_stale) = (false, None, true);
        self.send_everyone_home(false);
        self.announce(text!(
            "The lobby is shut down; `/starthost` opens it again.",
            "La sala está cerrada; `/starthost` vuelve a abrirla."
        ));
    }

    pub(super) fn count_down(&mut self, now: Instant) {
        let Some(countdown) = &self.countdown else { return };
        let left = countdown.seconds_left(now).ceil() as u64;
        if left == 0 || (left < countdown.announced && REMINDERS.contains(&left)) {
            self.remind(countdown.ends, left);
        }
    }

    pub(super) fn cancel_shutdown(&mut self) -> Outcome {
        if self.countdown.take().is_none() {
            return refuse(text!("no shutdown is pending", "no hay ningún apagado pendiente"));
        }
        self.announce(text!("The shutdown is cancelled.", "Se ha cancelado el apagado."));
        Ok(())
    }

    pub(super) fn reopen(&mut self) -> Outcome {
        if std::mem::replace(&mut self.is_open, true) {
            return refuse(text!("the lobby is open already", "la sala ya está abierta"));
        }
        Ok(())
    }

    pub(super) fn send_everyone_home(&mut self, host_too: bool) {
        let leaving: Vec<_> = self.players.keys().copied().filter(|id| host_too || *id != HOST).collect();
        leaving.into_iter().for_each(|id| self.expel(id, Reason::ShutDown, closed()));
        self.leave_fight(HOST);
    }
}
