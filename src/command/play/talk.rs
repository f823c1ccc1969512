//! The back and forth of a fight: what happened, how it stands, what the player does.

use super::order::{self, Order};
use super::{input, screen};
use crate::command::page::{Page, Tone};
use crate::command::{complain, print, view};
use crate::{Error, Language};
use clap::ArgMatches;
use console::Term;
use liza_lab::play::{Game, Turn, View};
use liza_lab::replay::Kind;
use liza_lang::text;
use std::time::Duration;

const HINT_FIGHTS: u64 = 2_000;
const FRAME: Duration = Duration::from_millis(100);
/// A pipe that repeats a wrong line would otherwise be asked for ever.
const MAX_PIPED_MISTAKES: usize = 100;

/// Plays until the fight is over, the player quits or the input ends. With `--json` the talk goes to standard error.
pub(in crate::command) fn converse(game: &mut Game, given: &ArgMatches, page: &mut Page) -> Result<(), Error> {
    let flag = |id| matches!(given.try_get_one(id), Ok(Some(true)));
    print(&std::mem::replace(page, Page::new(page.language)))?;
    let mut talk = Talk { game, language: page.language, is_aside: flag("json"), told: 0, asked: 0 };
    let waits = flag("wait") && input::is_typed() && Term::stderr().is_term();
    if flag("auto") {
        talk.game.finish();
    }
    loop {
        if waits {
            talk.watch_bars()?;
        }
        talk.game.advance();
        talk.tell()?;
        let view = talk.game.view();
        talk.say(|page, _| screen::standings(page, &view))?;
        let Some(turn) = &view.turn else { return talk.say(|page, game| view::ending(page, &game.replay())) };
        if !talk.take_turn(&view, turn, flag("hint"))? {
            return talk
                .say(|page, _| page.line(text!("The fight is left unfinished.", "El combate queda sin terminar.")));
        }
    }
}

fn aside(page: &Page) {
    if !page.as_bytes().is_empty() {
        complain(String::from_utf8_lossy(page.as_bytes()).trim_end());
    }
}

struct Talk<'a> {
    game: &'a mut Game,
    language: Language,
    is_aside: bool,
    /// Events of the replay.
    told: usize,
    /// Lines of input.
    asked: usize,
}

impl Talk<'_> {
    fn say(&mut self, write: impl FnOnce(&mut Page, &mut Game)) -> Result<(), Error> {
        let mut page = Page::new(self.language);
        write(&mut page, self.game);
        if !self.is_aside {
            return print(&page);
        }
        aside(&page);
        Ok(())
    }

    /// What has happened since it was last called.
    fn tell(&mut self) -> Result<(), Error> {
        let mut replay = self.game.replay();
        view::drop_details(&mut replay);
        // The bars are on show, so their fills need no line.
        replay.events.retain(|event| !matches!(event.kind, Kind::Turn { .. }));
        let from = std::mem::replace(&mut self.told, replay.events.len());
        self.say(|page, _| view::events_from(page, &replay, from))
    }

    fn watch_bars(&mut self) -> Result<(), Error> {
        let term = Term::stderr();
        loop {
            self.game.advance_by(FRAME.as_secs_f64());
            self.tell()?;
            let view = self.game.view();
            if view.is_over || view.turn.is_some() {
                return Ok(());
            }
            let mut page = Page::new(self.language);
            page.line(screen::bars(&view) + Tone::Faint.of(text!("  (Enter skips)", "  (Intro salta)")));
            let line = String::from_utf8_lossy(page.as_bytes());
            _ = term.write_str(&console::truncate_str(line.trim_end(), page.width() - 1, ""));
            if input::is_skipped(FRAME) {
                _ = term.clear_last_lines(1);
                return Ok(());
            }
            _ = term.clear_line();
        }
    }

    /// Whether the fight goes on.
    fn take_turn(&mut self, view: &View, turn: &Turn, with_hints: bool) -> Result<bool, Error> {
        let menu = |talk: &mut Self, with_hints: bool, explains: bool| {
            talk.say(|page, game| {
                let hints = if with_hints { game.hints(HINT_FIGHTS) } else { Vec::new() };
                screen::menu(page, view, turn, &hints, explains);
                if explains {
                    page.paragraph(1, 0, Tone::Faint.of(order::help()));
                }
            })
        };
        menu(self, with_hints, self.asked == 0)?;
        let mut mistakes = 0;
        while let Some(line) = input::ask(self.language, liza_lang::Text::same(">")) {
            self.asked += 1;
            match order::read(&line, turn, view, &self.game.scenario().rules) {
                Ok(Order::Act(action)) => return self.game.choose(Some(action)).map(|()| true).map_err(Error),
                Ok(Order::Pass) => return self.game.choose(None).map(|()| true).map_err(Error),
                Ok(Order::Auto) => {
                    self.game.finish();
                    return Ok(true);
                }
                Ok(Order::Quit) => break,
                Ok(Order::Hint) => menu(self, true, false)?,
                Ok(Order::Help) => menu(self, false, true)?,
                Err(_) if line.is_empty() => {}
                Err(mistake) => {
                    let mut page = Page::new(self.language);
                    page.paragraph(1, 0, mistake);
                    aside(&page);
                }
            }
            mistakes += 1;
            if mistakes == MAX_PIPED_MISTAKES && !input::is_typed() {
                let line = self.asked;
                return Err(Error::new(text!(
                    "by line {line} of the input, {MAX_PIPED_MISTAKES} lines in a row have chosen no action",
                    "en la línea {line} de la entrada van {MAX_PIPED_MISTAKES} líneas seguidas sin elegir una acción"
                )));
            }
        }
        Ok(false)
    }
}
