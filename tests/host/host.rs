//! A running `liza host`, with its terminal.

use crate::client::{Client, PATIENCE, dial, hello, order, with};
use crate::desk::Desk;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::net::SocketAddr;
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};

/// The `yard` holds two dummies that never strike, and lasts until somebody uses `smite`, which no policy does.
const PRACTICE: &str = r#"
extends = "atlyss"
option.time_limit.default = 100000
rule.levels.values = { exp_curve = 60, points_per_level = 3 }
preset.adventurer.abilities = ["mend", "power_strike", "rock_toss", "smite"]
ability.power_strike.cooldown = 10000
ability.smite = { slot = "skills", cast = "for u in enemies { u.hp = 0 }" }
equipment.dummy = { like = "any_species", values = { life = 1e9, pace = 1e6, worth = 3000 } }
preset.dummy = { like = "any_monster", equip = ["dummy"] }
lineup.yard = { waves = [["dummy", "dummy"]] }
"#;

pub struct Host {
    pub desk: Desk,
    pub address: SocketAddr,
    pub key: String,
    pub process: Child,
    /// Every line that has been taken from the terminal.
    pub shown: Vec<String>,
    terminal: Receiver<String>,
    options: String,
}

impl Host {
    pub fn new(options: &str) -> Self {
        Self::at(Desk::new(), options)
    }

    /// With the ruleset `practice`, at ten times the pace.
    pub fn practice() -> Self {
        let desk = Desk::new();
        desk.write("practice/rules.toml", PRACTICE);
        Self::at(desk, "--rules practice --speed 10")
    }

    pub fn at(desk: Desk, options: &str) -> Self {
        let ((reader, writer), (sender, terminal)) = (std::io::pipe().unwrap(), channel());
        let mut command = desk.command(&format!("host --listen 0 {options}"));
        command.env("LIZA_HOME", desk.path("home")).env_remove("LIZA_HOST_PASSWORD").stdin(Stdio::piped());
        let process = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        drop(command);
        let mut lines = BufReader::new(reader).split(b'\n').map(|line| String::from_utf8(line.unwrap()).unwrap());
        let mut shown = Vec::new();
        let link = lines.by_ref().inspect(|line| shown.push(line.clone())).find(|line| line.contains("?host="));
        let link = link.unwrap_or_else(|| panic!("{}", shown.join("\n")));
        std::thread::spawn(move || lines.for_each(|line| _ = sender.send(line)));
        let (address, key) = (link.split('/').nth(2).unwrap().parse().unwrap(), link.rsplit('=').next().unwrap());
        Self { desk, address, key: key.into(), process, shown, terminal, options: options.into() }
    }

    /// Kills it with no warning, and starts another in the same home.
    pub fn restart(self) -> Self {
        let options = self.options.clone();
        Self::at(self.kill(), &options)
    }

    pub fn kill(mut self) -> Desk {
        std::mem::replace(&mut self.desk, Desk::new())
    }

    pub fn types(&mut self, line: &str) -> &mut Self {
        writeln!(self.process.stdin.as_ref().unwrap(), "{line}").unwrap();
        self
    }

    /// Skips to the terminal's next line with these words.
    #[track_caller]
    pub fn shows(&mut self, phrase: &str) -> String {
        while let Ok(line) = self.terminal.recv_timeout(PATIENCE) {
            self.shown.push(line.clone());
            if line.contains(phrase) {
                return line;
            }
        }
        panic!("`{phrase}` is not in:\n{}", self.shown.join("\n"));
    }

    pub fn socket(&self) -> Client {
        Client::on(dial(self.address, 1, &[]).unwrap())
    }

    /// From 127.0.0.`from`.
    pub fn knock(&self, from: u8, hello: Value) -> Result<Client, Value> {
        Client::on(dial(self.address, from, &[]).unwrap()).greet(hello)
    }

    #[track_caller]
    pub fn turns_away(&self, from: u8, hello: Value, reason: &str) -> Value {
        let goodbye = self.knock(from, hello).err().expect("a goodbye");
        assert_eq!(goodbye["reason"], reason, "{goodbye}");
        goodbye
    }

    #[track_caller]
    pub fn join(&self, name: &str) -> Client {
        self.knock(1, hello(name)).unwrap()
    }

    /// The host, in a browser.
    pub fn own(&self) -> Client {
        self.knock(1, with(hello("Owner"), "host_key", &*self.key)).unwrap()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

pub fn uses(unit: &str, ability: &str) -> Value {
    order(unit, json!({ "do": "use", "ability": ability }))
}

pub fn names(roster: &Value) -> Vec<&str> {
    roster["players"].as_array().unwrap().iter().map(|player| player["name"].as_str().unwrap()).collect()
}
