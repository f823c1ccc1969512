//! The host's terminal. It has threads of its own, so that one that is paused or closed holds no fight up.

use crate::Language;
use crate::command::page::{Tone, Words};
use crate::command::{Page, complain, play, print};
use liza_lobby::{Handle, Said};
use std::sync::mpsc::sync_channel;

/// Later ones are dropped.
const MAX_WAITING: usize = 1024;

pub(super) fn screen(language: Language) -> impl Fn(Said) + Send {
    let (sender, waiting) = sync_channel(MAX_WAITING);
    std::thread::spawn(move || waiting.into_iter().for_each(|said| show(said, language)));
    move |said| _ = sender.try_send(said)
}

fn show(said: Said, language: Language) {
    let mut page = Page::new(language);
    match said {
        Said::Chat { from, name, text } => {
            page.line(Words::from(format!("[{from}] ")) + Tone::Strong.of(name + ": ") + text)
        }
        Said::News(news) => page.line(Tone::Faint.of(Words::from("* ") + news)),
        Said::Answer(lines) => lines.into_iter().for_each(|line| page.line(line)),
        Said::Mistake(error) => return complain(&error.render(language, console::colors_enabled_stderr())),
    }
    _ = print(&page);
}

/// The host goes on when its input ends, as it does under a service manager.
pub(super) fn listen(lobby: Handle) {
    std::thread::spawn(move || std::iter::from_fn(play::next_line).for_each(|line| lobby.typed(line)));
}
