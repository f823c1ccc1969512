//! `liza host`: a multiplayer lobby.

mod console;

use super::arguments::{Expected, Given, Usage};
use super::page::Tone;
use super::serve::APP;
use super::{Page, Status};
use crate::Error;
use clap::{ArgMatches, Command, ValueHint};
use liza_lang::{Text, text};
use liza_lobby::{Lobby, MAX_SPEED, MIN_SPEED, Settings};
use liza_server::{Host, PublicUrl, Reach};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

/// The one after the web lab's.
const USUAL_PORT: u16 = 5493;
const PASSWORD_VARIABLE: &str = "LIZA_HOST_PASSWORD";

pub(super) fn define(usage: Usage) -> Command {
    let about = text!(
        "Host a lobby: friends join from their browsers to play dungeons and challenges",
        "Aloja una sala: tus amigos entran desde el navegador para jugar mazmorras y desafíos"
    );
    let examples = [
        ("host", text!("On this computer only", "Solo en este equipo")),
        ("host --listen 0.0.0.0", text!("For everyone on your network", "Para toda tu red")),
        ("host --url https://play.example.org --proxy 127.0.0.1", text!("Behind a TLS proxy", "Tras un proxy TLS")),
    ];
    let address = || text!("ADDRESS", "DIRECCIÓN");
    let listen = text!(
        "An IP address, a port, or both (default 127.0.0.1:{USUAL_PORT}); port 0 takes any free one",
        "Una dirección IP, un puerto o ambos (127.0.0.1:{USUAL_PORT} por defecto); el puerto 0 toma uno libre"
    );
    let password = text!(
        "What guests must give to join. {PASSWORD_VARIABLE} does the same, unseen by this computer's other users",
        "Lo que deben dar los invitados para entrar. {PASSWORD_VARIABLE} hace lo mismo sin que la vean otros usuarios del equipo"
    );
    let rules = text!(
        "A ruleset that extends `atlyss`, to play instead",
        "Un reglamento que extienda `atlyss`, para jugar con él"
    );
    let speed = text!(
        "How many times faster every fight runs (default 1)",
        "Cuántas veces más rápido va cada combate (1 por defecto)"
    );
    let url = text!("What players open, if that is a proxy", "Lo que abren los jugadores, si es un proxy");
    let proxy = text!(
        "The proxy's IP address, whose X-Forwarded-For is then believed",
        "La dirección IP del proxy, cuyo X-Forwarded-For se dará por bueno"
    );
    let a_url = |typed: &str| {
        let example = "https://play.example.org";
        typed.parse::<PublicUrl>().map_err(|()| {
            Expected(text!("a site with no path, such as {example}", "un sitio sin ruta, como {example}"))
        })
    };
    let an_ip = |typed: &str| typed.parse::<IpAddr>().map_err(|_| Expected(text!("an IP address", "una dirección IP")));
    usage.command("host", about, &examples).args([
        usage.option("listen", address(), listen).value_parser(socket_address),
        usage.option("password", text!("PASSWORD", "CONTRASEÑA"), password),
        usage.flag("streamer", text!("Start in streamer mode, with chat off", "Empieza en modo streamer, sin chat")),
        usage.option("rules", text!("RULES", "REGLAS"), rules).value_hint(ValueHint::DirPath),
        usage.option("speed", Text::same("N"), speed).value_parser(a_speed),
        usage.option("url", Text::same("URL"), url).value_parser(a_url),
        usage.option("proxy", address(), proxy).value_parser(an_ip),
    ])
}

fn socket_address(typed: &str) -> Result<SocketAddr, Expected> {
    let typed = typed.trim().to_lowercase().replace("localhost", "127.0.0.1");
    let with_usual_port = |_| typed.trim_matches(['[', ']']).parse().map(|ip: IpAddr| (ip, USUAL_PORT).into());
    let on_loopback = |_| typed.parse().map(|port: u16| (Ipv4Addr::LOCALHOST, port).into());
    typed.parse().or_else(with_usual_port).or_else(on_loopback).map_err(|_| {
        Expected(text!(
            "an IP address, a port, or both, such as 0.0.0.0:{USUAL_PORT}",
            "una dirección IP, un puerto o ambos, como 0.0.0.0:{USUAL_PORT}"
        ))
    })
}

fn a_speed(typed: &str) -> Result<f64, Expected> {
    let speed = typed.parse().ok().filter(|speed| (MIN_SPEED..=MAX_SPEED).contains(speed));
    speed.ok_or_else(|| {
        Expected(text!("a number from {MIN_SPEED} to {MAX_SPEED}", "un número entre {MIN_SPEED} y {MAX_SPEED}"))
    })
}

/// An empty one is refused, since a script whose variable is unset would otherwise open the lobby to all.
fn password(given: &ArgMatches) -> Result<Option<String>, Error> {
    let from_variable = || Some(std::env::var_os(PASSWORD_VARIABLE)?.to_string_lossy().into_owned());
    match given.get_one::<String>("password").cloned().or_else(from_variable) {
        Some(password) if password.is_empty() => Err(Error::with_help(
            text!("the password is empty", "la contraseña está vacía"),
            text!(
                "for none, leave out `--password` and {PASSWORD_VARIABLE}",
                "para no usarla, quita `--password` y {PASSWORD_VARIABLE}"
            ),
        )),
        password => Ok(password),
    }
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (language, password) = (page.language, password(given)?);
    let is_unlocked = password.is_none();
    let settings = Settings {
        folder: super::domsters::home()?.join(liza_lobby::FOLDER),
        rules: crate::Rules::load(given.words("rules").next().unwrap_or("atlyss"))?.0,
        book: super::domsters::book()?,
        password,
        speed: given.get_one("speed").copied().unwrap_or(1.0),
        is_streaming: given.get_flag("streamer"),
        host_name: text!("Host", "Anfitrión").get(language).into(),
        terminal: Box::new(console::screen(language)),
    };
    let reach = Reach { url: given.get_one("url").cloned(), proxy: given.get_one("proxy").copied() };
    let wanted = given.get_one("listen").copied().unwrap_or((Ipv4Addr::LOCALHOST, USUAL_PORT).into());
    let (host, lobby) = (Host::listen(wanted).map_err(Error)?, Lobby::new(settings).map_err(Error)?);
    APP.missing().into_iter().for_each(|why| page.warn(why));
    if is_unlocked && (reach.url.is_some() || !wanted.ip().is_loopback()) {
        page.warn(text!(
            "anyone who reaches this address can join: there is no password",
            "puede entrar cualquiera que llegue a esta dirección: no hay contraseña"
        ));
    }
    if reach.url.is_some() && reach.proxy.is_none() {
        page.warn(text!(
            "without `--proxy` every guest has the proxy's address, so one ban keeps them all out",
            "sin `--proxy` todos los invitados tienen la dirección del proxy, así que un baneo los deja fuera a todos"
        ));
    }
    super::print(&greeting(Page::new(language), host.address(), &reach, lobby.host_key()))?;
    console::listen(lobby.handle());
    host.run(lobby, reach, APP).map(|()| Status::Done).map_err(Error)
}

fn greeting(mut page: Page, address: SocketAddr, reach: &Reach, key: &str) -> Page {
    let (ip, port) = (address.ip(), address.port());
    let loopback: IpAddr = if ip.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { std::net::Ipv6Addr::LOCALHOST.into() };
    let site = |ip| format!("http://{}", SocketAddr::new(ip, port));
    let own = site(if ip.is_unspecified() { loopback } else { ip });
    let outward = || ip.is_unspecified().then(|| outward_address(ip)).flatten().map(site);
    let public = reach.url.as_ref().map(|url| url.0.clone()).or_else(outward).unwrap_or(own.clone());
    page.line(Tone::Strong.of(text!("Guests: ", "Invitados: ")) + format!("{public}/lobby"));
    page.line(Tone::Strong.of(text!("Host: ", "Anfitrión: ")) + format!("{own}/lobby#/lobby?host={key}"));
    let notes = [
        Some(text!(
            "Keep the host's link to yourself: it opens the console.",
            "No compartas el enlace del anfitrión: abre la consola."
        )),
        (ip.is_loopback() && reach.url.is_none()).then(|| {
            text!(
                "Only this computer can join; `--listen 0.0.0.0` lets your network in.",
                "Solo se puede entrar desde este equipo; `--listen 0.0.0.0` abre la sala a tu red."
            )
        }),
        Some(text!(
            "Type /help for the commands, or anything else to chat. Ctrl-C stops the host.",
            "Escribe /help para ver las órdenes, o cualquier otra cosa para hablar. Ctrl-C lo detiene todo."
        )),
    ];
    notes.into_iter().flatten().for_each(|note| page.line(Tone::Faint.of(note)));
    page
}

/// This computer's address on its network, of a family that the host listens to.
fn outward_address(listening: IpAddr) -> Option<IpAddr> {
    let all = if_addrs::get_if_addrs().ok()?;
    let usable = all.iter().filter(|it| it.is_oper_up() && !it.is_loopback() && !it.is_link_local());
    usable.map(|it| it.ip()).find(|ip| ip.is_ipv4() == listening.is_ipv4())
}
