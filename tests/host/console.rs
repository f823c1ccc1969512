//! The host's commands.

use crate::client::{hello, with};
use crate::desk::has;
use crate::host::{Host, names};
use serde_json::{Value, json};

fn line(line: &str) -> Value {
    json!({ "type": "console", "line": line })
}

#[test]
fn the_terminal_and_the_hosts_browser_have_the_console_and_no_guest_does() {
    let mut host = Host::new("");
    let (mut owner, mut ana, mut bea) = (host.own(), host.join("Ana"), host.join("Bea"));
    let help = owner.send(line("/help")).expect("console").to_string();
    for command in ["/starthost", "/shutdown", "/cancelsd", "/kick 2", "/ban 2", "/clearbanlist", "/unban 1", "/who"] {
        has(&help, &[command.split(' ').next().unwrap()]);
        ana.is_refused(line(command), "only the host");
    }
    ana.say("/kick 2");
    bea.hears("/kick 2");
    host.types("/WHO").shows("Players: 3 of 16");
    host.shows("[2] Bea · level 1 · 127.0.0.1");
    host.types("/kcik 2").shows("did you mean `/kick`?");
    host.types("/kick Bea").shows("nobody has the connection id `Bea`");
    for command in ["/kick 0", "/ban 0"] {
        owner.is_refused(line(command), "the host cannot be kicked or banned");
    }

    owner.send(line("/kick 2"));
    bea.is_sent_away("kicked");
    ana.notice("The host has removed Bea");
    assert_eq!(host.join("Bea").id, 3, "a kick is not a ban");
}

#[test]
fn a_shutdown_counts_down_can_be_cancelled_and_is_undone_by_starthost() {
    let mut host = Host::new("");
    let (mut owner, mut ana) = (host.own(), host.join("Ana"));
    host.types("/starthost").shows("open already");
    host.types("/cancelsd").shows("no shutdown is pending");
    host.types("/shutdown soon").shows("a whole number of seconds");

    host.types("/shutdown 600");
    ana.notice("shuts down in 600 s");
    ana.roster(|roster| roster["shutdown"].as_f64() > Some(400.0));
    host.types("/cancelsd");
    ana.notice("cancelled");
    ana.roster(|roster| roster["shutdown"].is_null());

    host.types("/shutdown 2");
    ana.notice("shuts down in 2 s");
    ana.notice("shuts down in 1 s");
    ana.is_sent_away("shut_down");
    host.turns_away(1, hello("Ana"), "shut_down");
    assert_eq!(names(&owner.roster(|roster| roster["is_open"] == false)), ["Owner"]);

    owner.send(line("/starthost")).expect("console");
    let mut ana = host.join("Ana");
    host.types("/shutdown");
    ana.is_sent_away("shut_down");
}

// Elsewhere 127.0.0.1 may be the only loopback address.
#[cfg(target_os = "linux")]
#[test]
fn a_ban_is_of_the_player_and_the_address_and_outlasts_a_kill() {
    let host = Host::new("");
    let (mut owner, mut ana, bea) = (host.own(), host.knock(2, hello("Ana")).unwrap(), host.knock(3, hello("Bea")));
    // Leaving first is no way out.
    bea.unwrap().send(json!({ "type": "leave" })).is_sent_away("left");
    owner.send(line("/ban 2")).expect("console");
    owner.send(line("/ban 1"));
    ana.is_sent_away("banned");

    let mut host = host.restart();
    host.turns_away(2, hello("Somebody else"), "banned");
    host.turns_away(4, with(hello("Ana"), "name", "Not Ana"), "banned");
    host.knock(4, hello("Cruz")).unwrap();
    host.knock(2, with(hello("Owner"), "host_key", &*host.key)).unwrap();
    host.types("/bans").shows("Ban 2: Ana · 127.0.0.2");
    host.types("/unban 7").shows("no ban has");
    host.types("/unban ana").shows("is lifted");

    let mut host = host.restart();
    host.knock(2, hello("Ana")).unwrap();
    host.turns_away(3, hello("Bea"), "banned");
    host.types("/clearbanlist").shows("Bans lifted: 1");
    host.knock(3, hello("Bea")).unwrap();
    host.restart().knock(3, hello("Bea")).unwrap();
}
