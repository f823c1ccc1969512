//! Starting a host, and who is let in.

use crate::client::{Client, dial, hello, listed, with};
use crate::desk::{Desk, Ran, has, liza};
use crate::host::{Host, names};
use serde_json::json;

#[test]
fn a_lobby_holds_sixteen_with_the_host_and_tells_the_seventeenth() {
    let host = Host::new("");
    assert!(host.address.ip().is_loopback());
    has(&host.shown.join("\n"), &[&format!("Guests: http://{}/lobby", host.address)]);
    let mut guests: Vec<_> = (1..=15).map(|number| host.join(&format!("Guest {number}"))).collect();
    let goodbye = host.turns_away(1, hello("Late"), "full");
    has(&goodbye.to_string(), &["this lobby is full", "esta sala está llena"]);

    let roster = host.own().expect("lobby");
    assert_eq!(names(&roster).len(), 16);
    let mut again = host.join("Guest 2");
    guests[1].is_sent_away("replaced");
    assert_eq!(again.id, guests[1].id);
    again.send(json!({ "type": "leave" })).is_sent_away("left");
    let late = host.join("Late");
    guests[0].roster(|roster| listed(roster, &late.id)["name"] == "Late");
}

#[test]
fn a_password_is_asked_of_guests_and_cannot_be_guessed_at_speed() {
    let host = Host::new("--password 'ábrete sésamo'");
    let giving = |password: &str| with(hello("Ana"), "password", password);
    host.turns_away(2, hello("Ana"), "password");
    for _ in 0..5 {
        host.turns_away(2, giving("barley"), "password");
    }
    let is_stopped = |_| host.knock(2, giving("oats")).err().unwrap()["reason"] == "flood";
    assert!((0..5).any(is_stopped));
    host.knock(3, giving("ábrete sésamo")).unwrap();
    host.own();
}

#[test]
fn the_hosts_rights_come_from_the_key_alone() {
    let host = Host::new("");
    let (mut owner, who) = (host.own(), json!({ "type": "console", "line": "/who" }));
    assert_eq!((&owner.id, &owner.heard[0]["is_host"]), (&json!(0), &json!(true)));
    owner.send(who.clone()).expect("console");
    for name in ["Host", "anfitrión", "OWNER"] {
        host.turns_away(1, hello(name), "name");
    }
    host.turns_away(1, with(hello("Ana"), "host_key", "0".repeat(32)), "host_key");
    // The host's own address, name and character.
    host.join("Owner").is_refused(who, "only the host");
    let (old_key, host) = (host.key.clone(), host.restart());
    host.turns_away(1, with(hello("Owner"), "host_key", old_key), "host_key");
}

#[test]
fn a_bad_hello_is_told_why() {
    let host = Host::new("");
    let _ana = host.join("Ana");
    let named = |name: &str| with(hello("Bea"), "name", name);
    for (hello, reason, phrase) in [
        (json!({ "type": "hello", "version": 2, "novelty": 1 }), "version", "version 1 of the protocol, not 2"),
        (json!({ "type": "chat", "text": "hi" }), "malformed", "must come first"),
        (with(hello("Bea"), "is_host", true), "malformed", "is_host"),
        (with(hello("Bea"), "token", "short"), "token", "from 32 to 128"),
        (named(" ÁNA "), "name", "is taken"),
        (named("  "), "name", "needs a letter"),
        (named(&"b".repeat(25)), "name", "at most 24"),
        (named("Bea\u{1b}[2J"), "name", "control character"),
        (named("Bea\nHost"), "name", "control character"),
        (named("Bea\u{202e}"), "name", "control character"),
    ] {
        has(&host.turns_away(1, hello, reason).to_string(), &[phrase]);
    }
    host.join("ベア");
}

#[test]
fn behind_a_proxy_a_ban_is_of_the_forwarded_address() {
    let mut host = Host::new("--url https://play.example.org --proxy 127.0.0.2");
    has(&host.shown.join("\n"), &["Guests: https://play.example.org/lobby", "there is no password"]);
    let address = host.address;
    let through = |peer, forwarded, name| {
        let site = [("host", "play.example.org"), ("origin", "https://play.example.org")];
        Client::on(dial(address, peer, &[site[0], site[1], ("x-forwarded-for", forwarded)]).unwrap()).greet(hello(name))
    };
    let _ana = through(2, "192.0.2.99, 192.0.2.7", "Ana").unwrap();
    host.types("/ban 1").shows("Ban 1: Ana · 192.0.2.7");
    assert_eq!(through(2, "192.0.2.8, 192.0.2.7", "Anna").err().unwrap()["reason"], "banned");
    through(2, "192.0.2.8", "Bea").unwrap();

    let _cruz = through(3, "192.0.2.7", "Cruz").unwrap();
    assert!(host.types("/who").shows("Cruz ·").ends_with("127.0.0.3"), "only the proxy is believed");
}

#[test]
fn a_host_that_cannot_start_says_why() {
    let host = Host::new("");
    let run = |desk: &Desk, options: &str| {
        let mut command = desk.command(&format!("host {options}"));
        command.env("LIZA_HOME", desk.path("home"));
        Ran::of(command)
    };
    run(&host.desk, &format!("--listen {}", host.address)).refuses(&["is in use", "--listen"]);
    run(&host.desk, "--listen 0").refuses(&["another `liza host` is using", "LIZA_HOME"]);
    let desk = host.kill();
    run(&desk, "--listen 0 --rules gen5").refuses(&["`gen5` cannot be hosted"]);
    run(&desk, "--listen 0 --password ''").refuses(&["the password is empty"]);
    liza("host --listen everywhere").refuses(&["an IP address, a port, or both"]);
    liza("host --speed 0 --lang es").refuses(&["un número entre"]);

    rusqlite::Connection::open(desk.path("home/host/host.db")).unwrap().pragma_update(None, "user_version", 9).unwrap();
    run(&desk, "--listen 0").refuses(&["saved by a newer host"]);
    let damaged = "not a database ".repeat(50);
    run(desk.write("home/host/host.db", &damaged), "--listen 0").refuses(&["host.db", "move it away"]);
    assert_eq!(desk.read("home/host/host.db"), damaged);
}

#[cfg(unix)]
#[test]
fn it_outlasts_its_input_and_says_goodbye_on_ctrl_c() {
    let mut host = Host::new("");
    drop(host.process.stdin.take());
    let mut ana = host.join("Ana");
    ana.say("still there").hears("still there");
    std::process::Command::new("sh").arg("-c").arg(format!("kill -INT {}", host.process.id())).status().unwrap();
    ana.is_sent_away("shut_down");
    assert!(host.process.wait().unwrap().success());
}
