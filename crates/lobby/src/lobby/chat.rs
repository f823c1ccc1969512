//! Chat, and who hears whom.

use super::{Lobby, Said};
use crate::protocol::{HOST, MAX_CHAT_CHARS, PlayerId, Report};
use crate::secrets::Key;
use crate::{Outcome, refuse};
use liza_lang::text;
use std::time::Instant;

const MAX_MUTES: usize = 100;

/// Nothing is left in it that could steer a terminal, start a line or turn text round.
pub(super) fn plain(words: &str) -> String {
    let is_mark = |character| matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}');
    liza_rules::harmless(words).replace(is_mark, "\u{fffd}")
}

impl Lobby {
    pub(super) fn chat(&mut self, from: PlayerId, words: &str) -> Outcome {
        let words = plain(words.trim());
        if self.settings.is_streaming {
            return refuse(text!(
                "chat is off: the host is in streamer mode",
                "no hay chat: el anfitrión está en modo streamer"
            ));
        }
        if !(1..=MAX_CHAT_CHARS).contains(&words.chars().count()) {
            return refuse(text!(
                "a message has from 1 to {MAX_CHAT_CHARS} characters",
                "un mensaje tiene entre 1 y {MAX_CHAT_CHARS} caracteres"
            ));
        }
        if !self.player_mut(from).chat.take(Instant::now()) {
            return refuse(text!("not so fast: one message a second", "no tan rápido: un mensaje por segundo"));
        }
        let name = self.players[&from].name.clone();
        let json = Report::Chat { from, name: &name, text: &words }.json();
        self.players.iter().filter(|(id, _)| !self.has_muted(**id, from)).for_each(|(_, player)| player.send(&json));
        if !self.has_muted(HOST, from) {
            (self.settings.terminal)(Said::Chat { from, name, text: words });
        }
        Ok(())
    }

    /// The host is one speaker, at the terminal and in any browser.
    fn speaker(&self, id: PlayerId) -> Key {
        if id == HOST { Key("host".into()) } else { self.players[&id].key.clone() }
    }

    pub(super) fn has_muted(&self, listener: PlayerId, speaker: PlayerId) -> bool {
        let mutes = &self.players[&listener].saved.mutes;
        !mutes.is_empty() && mutes.contains(&self.speaker(speaker))
    }

    pub(super) fn mute(&mut self, id: PlayerId, other: PlayerId, on: bool) -> Outcome {
        self.other(id, other)?;
        let speaker = self.speaker(other);
        self.save(id, |saved| {
            saved.mutes.retain(|muted| *muted != speaker);
            saved.mutes.extend(on.then_some(speaker));
            saved.mutes.drain(..saved.mutes.len().saturating_sub(MAX_MUTES));
        })
    }
}
