//! The host's commands, which are the same in the terminal and in the browser.

use super::Lobby;
use super::door::{Guest, banned};
use super::players::Player;
use super::shutdown::MAX_COUNTDOWN;
use crate::protocol::{HOST, MAX_PLAYERS, PlayerId, Reason};
use crate::store::Ban;
use crate::{Outcome, refuse, with_help};
use liza_lang::{Text, text};
use liza_rules::fold;

type Answer = Outcome<Vec<Text>>;

struct Command {
    name: &'static str,
    /// Empty if it takes nothing.
    takes: Text,
    does: Text,
    run: fn(&mut Lobby, &str) -> Answer,
}

fn commands() -> [Command; 11] {
    let command = |name, takes, does, run| Command { name, takes, does, run };
    let (nothing, id) = (Text::default, || text!("<connection id>", "<id de conexión>"));
    [
        command("/help", nothing(), text!("Lists these commands", "Muestra estas órdenes"), |_, _| Ok(help())),
        command(
            "/who",
            nothing(),
            text!("Lists the players and their ids", "Muestra los jugadores y sus ids"),
            Lobby::who,
        ),
        command(
            "/starthost",
            nothing(),
            text!("Opens the lobby after a shutdown", "Abre la sala tras un apagado"),
            |lobby, _| lobby.reopen().map(|()| vec![text!("The lobby is open.", "La sala está abierta.")]),
        ),
        command(
            "/shutdown",
            text!("[seconds]", "[segundos]"),
            text!("Closes the lobby, now or after a countdown", "Cierra la sala, ya o tras una cuenta atrás"),
            Lobby::shutdown,
        ),
        command("/cancelsd", nothing(), text!("Cancels the countdown", "Cancela la cuenta atrás"), |lobby, _| {
            lobby.cancel_shutdown().map(|()| Vec::new())
        }),
        command("/kick", id(), text!("Removes a player", "Expulsa a un jugador"), Lobby::kick),
        command(
            "/ban",
            id(),
            text!("Bans a player and their address", "Banea a un jugador y su dirección"),
            Lobby::ban,
        ),
        command("/bans", nothing(), text!("Lists the bans", "Muestra los baneos"), Lobby::list_bans),
        command(
            "/unban",
            text!("<number, name or address>", "<número, nombre o dirección>"),
            text!("Lifts a ban", "Levanta un baneo"),
            Lobby::unban,
        ),
        command("/clearbanlist", nothing(), text!("Lifts every ban", "Levanta todos los baneos"), Lobby::clear_bans),
        command(
            "/streamer",
            Text::same("[on|off]"),
            text!("Turns chat off and hides addresses", "Desactiva el chat y oculta las direcciones"),
            Lobby::stream,
        ),
    ]
}

fn help() -> Vec<Text> {
    let line = |Command { name, takes, does, .. }| {
        let gap = if takes.en.is_empty() { "" } else { " " };
        text!("{name}{gap}{takes}: {does}", "{name}{gap}{takes}: {does}", takes = takes, does = does)
    };
    commands().map(line).into()
}

impl Lobby {
    pub(super) fn command(&mut self, line: &str) -> Answer {
        let (typed, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let (name, commands) = (format!("/{}", typed.trim_start_matches('/').to_lowercase()), commands());
        let Some(command) = commands.iter().find(|command| command.name == name) else {
            let help = match liza_lang::nearest(&name, commands.iter().map(|command| command.name)) {
                Some(nearest) => text!("did you mean `{nearest}`?", "¿querías decir `{nearest}`?"),
                None => text!("`/help` lists the commands", "`/help` muestra las órdenes"),
            };
            return Err(with_help(text!("there is no command `{name}`", "no existe la orden `{name}`"), help));
        };
        if command.takes.en.is_empty() && !rest.is_empty() {
            return refuse(text!("`{name}` takes nothing after it", "`{name}` no lleva nada detrás"));
        }
        self.is_stale = true;
        (command.run)(self, rest.trim())
    }

    fn shown_address(&self, address: &str) -> Text {
        if self.settings.is_streaming { text!("address hidden", "dirección oculta") } else { Text::same(address) }
    }

    fn who(&mut self, _: &str) -> Answer {
        let line = |(&id, player): (&PlayerId, &Player)| {
            let (name, level, is_playing) = (&player.name, player.level, player.address.is_some());
            let facts = [
                (id == HOST).then(|| text!("the host", "el anfitrión")),
                is_playing.then(|| text!("level {level}", "nivel {level}")),
                self.party_of(id).map(|party| party.id).map(|party| text!("party {party}", "grupo {party}")),
                self.activity(id).map(|activity| activity.name.clone()),
                (is_playing && !player.is_online()).then(|| text!("away", "ausente")),
                player.address.filter(|_| id != HOST).map(|address| self.shown_address(&address.to_string())),
            ];
            let add = |line: Text, fact: Text| text!("{line} · {fact}", "{line} · {fact}", line = line, fact = fact);
            facts.into_iter().flatten().fold(Text::same(format!("[{id}] {name}")), add)
        };
        let count = self.players.len();
        let heading = text!("Players: {count} of {MAX_PLAYERS}", "Jugadores: {count} de {MAX_PLAYERS}");
        Ok([heading].into_iter().chain(self.players.iter().map(line)).collect())
    }

    fn shutdown(&mut self, seconds: &str) -> Answer {
        match if seconds.is_empty() { Ok(0) } else { seconds.parse() } {
            Ok(seconds @ ..=MAX_COUNTDOWN) => self.begin_shutdown(seconds).map(|()| Vec::new()),
            _ => refuse(text!(
                "a countdown is a whole number of seconds up to {MAX_COUNTDOWN}, not `{seconds}`",
                "una cuenta atrás es un número entero de segundos hasta {MAX_COUNTDOWN}, no `{seconds}`"
            )),
        }
    }

    /// One who has just left is still found, or leaving would be a way to dodge a ban.
    fn guest(&self, typed: &str) -> Outcome<Guest> {
        let id = typed.trim_matches(['[', ']', '#']).parse::<PlayerId>().ok();
        if id == Some(HOST) {
            return refuse(text!("the host cannot be kicked or banned", "no se puede expulsar ni banear al anfitrión"));
        }
        let here = id.and_then(|id| Guest::of(id, self.players.get(&id)?));
        here.or_else(|| self.door.departed.iter().find(|guest| Some(guest.id) == id).cloned()).ok_or_else(|| {
            let message = match typed {
                "" => text!("this needs a connection id", "falta un id de conexión"),
                _ => text!("nobody has the connection id `{typed}`", "nadie tiene el id de conexión `{typed}`"),
            };
            with_help(message, text!("`/who` lists the players", "`/who` muestra a los jugadores"))
        })
    }

    fn kick(&mut self, typed: &str) -> Answer {
        let Guest { id, name, .. } = self.guest(typed)?;
        if !self.players.contains_key(&id) {
            return refuse(text!("{name} has left already", "{name} ya ha salido"));
        }
        self.expel(id, Reason::Kicked, text!("the host has removed you", "el anfitrión te ha expulsado"));
        self.announce(text!("The host has removed {name}.", "El anfitrión ha expulsado a {name}."));
        Ok(Vec::new())
    }

    fn ban(&mut self, typed: &str) -> Answer {
        let Guest { name, key, address, .. } = self.guest(typed)?;
        let written = address.to_string();
        if self.bans.iter().any(|ban| ban.key == key && ban.address == written) {
            return refuse(text!("{name} is banned already", "{name} ya tiene un baneo"));
        }
        let ban = self.store.ban(&name, &key, &written)?;
        let mut lines = vec![self.describe(&ban)];
        self.bans.push(ban);
        let guests =
            |lobby: &Self| Vec::from_iter(lobby.players.iter().skip(1).filter_map(|(id, it)| Guest::of(*id, it)));
        guests(self).iter().filter(|guest| guest.key == key).for_each(|it| self.expel(it.id, Reason::Banned, banned()));
        self.announce(text!("The host has banned {name}.", "El anfitrión ha baneado a {name}."));
        lines.extend(guests(self).into_iter().filter(|guest| guest.address == address).map(
            |Guest { id, name, .. }| {
                text!(
                    "[{id}] {name} has the same address: they stay, but cannot join again.",
                    "[{id}] {name} tiene la misma dirección: se queda, pero no podrá volver a entrar."
                )
            },
        ));
        Ok(lines)
    }

    fn describe(&self, Ban { number, name, address, .. }: &Ban) -> Text {
        let address = self.shown_address(address);
        text!("Ban {number}: {name} · {address}", "Baneo {number}: {name} · {address}", address = address)
    }

    fn list_bans(&mut self, _: &str) -> Answer {
        let none = self.bans.is_empty().then(|| text!("Nobody is banned.", "No hay ningún baneo."));
        Ok(self.bans.iter().map(|ban| self.describe(ban)).chain(none).collect())
    }

    fn unban(&mut self, typed: &str) -> Answer {
        let by_number = self.bans.iter().find(|ban| typed.parse() == Ok(ban.number)).map(|ban| ban.number);
        let is_named = |ban: &Ban| ban.address == typed || fold(&ban.name) == fold(typed);
        let is_meant = |ban: &Ban| by_number.map_or_else(|| is_named(ban), |number| number == ban.number);
        let mut lines = Vec::new();
        while let Some(at) = self.bans.iter().position(is_meant) {
            self.store.unban(Some(self.bans[at].number))?;
            let Ban { number, name, .. } = self.bans.remove(at);
            lines.push(text!("Ban {number}, of {name}, is lifted.", "Se ha levantado el baneo {number}, de {name}."));
        }
        if lines.is_empty() {
            let message = text!(
                "no ban has the number, name or address `{typed}`",
                "ningún baneo tiene el número, el nombre o la dirección `{typed}`"
            );
            return Err(with_help(message, text!("`/bans` lists them", "`/bans` los muestra")));
        }
        Ok(lines)
    }

    fn clear_bans(&mut self, _: &str) -> Answer {
        self.store.unban(None)?;
        let count = std::mem::take(&mut self.bans).len();
        Ok(vec![text!(
            "The ban list is empty. Bans lifted: {count}.",
            "La lista está vacía. Baneos levantados: {count}."
        )])
    }

    fn stream(&mut self, typed: &str) -> Answer {
        self.settings.is_streaming = match &*typed.to_lowercase() {
            "" => !self.settings.is_streaming,
            "on" => true,
            "off" => false,
            _ => {
                return refuse(text!(
                    "this takes `on` or `off`, not `{typed}`",
                    "esto lleva `on` u `off`, no `{typed}`"
                ));
            }
        };
        self.announce(if self.settings.is_streaming {
            text!("Streamer mode is on: chat is off.", "Modo streamer activado: no hay chat.")
        } else {
            text!("Streamer mode is off: chat is back.", "Modo streamer desactivado: vuelve el chat.")
        });
        Ok(Vec::new())
    }
}
