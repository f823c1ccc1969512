//! `liza serve`: the web lab.

use super::arguments::{Expected, Given, Usage};
use super::{Page, Status};
use crate::Error;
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
    let lab = Lab::new(crate::files::library(), &folders, super::domsters::served()).map_err(Error)?;
    let server = Server::listen(given.get_one("port").copied().unwrap_or(USUAL_PORT)).map_err(Error)?;
    APP.missing().into_iter().for_each(|why| page.warn(why));
    let (address, mut greeting) = (server.address(), Page::new(page.language));
    greeting.line(text!("The web lab is at http://{address}/", "El laboratorio web está en http://{address}/"));
    greeting.line(text!("Ctrl-C stops it.", "Ctrl-C lo detiene."));
    super::print(&greeting)?;
    server.run(lab, APP).map(|()| Status::Done).map_err(Error)
}
