//! `liza serve`: the web lab.

use super::arguments::{Expected, Given, Usage};
use super::snapshot::{Shared, Snapshot};
use super::watch::{is_built_in, tell_saved};
use super::{Page, Status, complain};
use crate::files::library_over;
use crate::{Error, Language};
use clap::{ArgAction, ArgMatches, Command, ValueHint};
use liza_lang::{Text, text};
use liza_server::{App, Lab, Server};

pub(super) const APP: App = include!(concat!(env!("OUT_DIR"), "/app.rs"));

/// LIZA on a telephone's keys.
const USUAL_PORT: u16 = 5492;

pub(super) fn define(usage: Usage) -> Command {
    let about = text!(
        "Open the web lab: build, simulate and watch in a browser",
        "Abre el laboratorio web: prepara, simula y mira combates en un navegador"
    );
    let examples = [
        ("serve", text!("The built-in games", "Los juegos incluidos")),
        ("serve --rules my-game", text!("Your own game too", "También tu propio juego")),
    ];
    let port = text!(
        "The port, on this computer only (default {USUAL_PORT}); 0 takes any free one",
        "El puerto, solo en este equipo ({USUAL_PORT} por defecto); 0 toma uno libre"
    );
    let a_port = |typed: &str| {
        typed.parse::<u16>().map_err(|_| Expected(text!("a port from 0 to 65535", "un puerto entre 0 y 65535")))
    };
    let rules = text!("Also offer this ruleset; repeatable", "Ofrece también este reglamento; se puede repetir");
    usage.command("serve", about, &examples).args([
        usage.option("port", Text::same("N"), port).value_parser(a_port),
        usage
            .option("rules", text!("FOLDER", "CARPETA"), rules)
            .action(ArgAction::Append)
            .value_hint(ValueHint::DirPath),
    ])
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let folders: Vec<_> = given.words("rules").collect();
    let served = Shared::default();
    let mut reloader = Reloader::new(&folders, served.clone(), page.language);
    let lab = Lab::new(library_over(served), &folders, super::domsters::served()).map_err(Error)?;
    let first = reloader.load();
    let lab = lab.reloading(first, move || reloader.reload());
    let server = Server::listen(given.get_one("port").copied().unwrap_or(USUAL_PORT)).map_err(Error)?;
    APP.missing().into_iter().for_each(|why| page.warn(why));
    let (address, mut greeting) = (server.address(), Page::new(page.language));
    greeting.line(text!("The web lab is at http://{address}/", "El laboratorio web está en http://{address}/"));
    greeting.line(text!("Ctrl-C stops it.", "Ctrl-C lo detiene."));
    super::print(&greeting)?;
    server.run(lab, APP).map(|()| Status::Done).map_err(Error)
}

/// Keeps the lab on the last version of its folders that loaded.
struct Reloader {
    /// Each as the lab names it, by its whole path.
    folders: Vec<String>,
    served: Shared,
    /// The files of the last try, good or not.
    followed: Snapshot,
    language: Language,
}

impl Reloader {
    fn new(folders: &[&str], served: Shared, language: Language) -> Self {
        let own = folders.iter().filter(|name| !is_built_in(name));
        let folders = own.filter_map(|name| Some(std::path::absolute(name).ok()?.to_string_lossy().into())).collect();
        Self { folders, served, followed: Snapshot::default(), language }
    }

    fn load(&mut self) -> Result<(), liza_rules::Error> {
        let (mut files, loaded) = Snapshot::take(|library| {
            self.folders.iter().try_for_each(|folder| library.every_mode(&library.rules(folder)?).map(drop))
        });
        files.follow_all_in("scenarios");
        self.followed = files.stamps();
        loaded.map(|()| *self.served.lock() = files)
    }

    /// How the latest save went, if there has been one since the last call.
    fn reload(&mut self) -> Option<Result<(), liza_rules::Error>> {
        let saved = self.followed.is_stale().then(|| self.followed.settle())?;
        let loaded = self.load();
        tell_saved(&saved, self.language);
        if let Err(error) = &loaded {
            complain(&error.render(self.language, console::colors_enabled_stderr()));
        }
        Some(loaded)
    }
}
