//! Chat, mutes and streamer mode.

use crate::client::{Client, hello, listed, with};
use crate::host::Host;
use serde_json::{Value, json};

fn chat(text: &str) -> Value {
    json!({ "type": "chat", "text": text })
}

fn texts(client: &Client) -> Vec<&Value> {
    client.all("chat").map(|chat| &chat["text"]).collect()
}

#[test]
fn chat_and_names_stay_text() {
    let mut host = Host::new("");
    let (mut ana, mut bea) = (host.join("<b>{Ana}</b> %s"), host.join("Bea"));
    ana.say("<script>f()</script> & 'so' \"on\"");
    assert_eq!(bea.hears("<script>f()</script> & 'so' \"on\"")["name"], "<b>{Ana}</b> %s");
    ana.say("a\u{1b}]0;title\u{7}\u{9b}2J\r\n[0] Host: hi\r\u{8}\u{202e}\u{2028}z");
    assert_eq!(host.shows("title"), "[1] <b>{Ana}</b> %s: a�]0;title��2J [0] Host: hi����z");
    host.types("hello, all");
    assert_eq!(bea.hears("hello, all")["from"], 0);

    bea.is_refused(chat(&"ñ".repeat(301)), "from 1 to 300");
    bea.is_refused(chat(" "), "from 1 to 300");
    (0..30).for_each(|_| _ = bea.say("spam"));
    assert_eq!(bea.expect("refused")["request"], "chat");
}

#[test]
fn a_mute_is_one_players_and_outlasts_a_kill() {
    let host = Host::new("");
    let (mut ana, bea) = (host.join("Ana"), host.join("Bea"));
    ana.send(json!({ "type": "mute", "player": bea.id, "on": true }));
    ana.roster(|roster| listed(roster, &bea.id)["is_muted"] == true);

    let host = host.restart();
    let mut bea = host.knock(1, with(hello("Bea"), "name", "Beatriz")).unwrap();
    let (mut cruz, mut ana) = (host.join("Cruz"), host.join("Ana"));
    bea.say("one").is_refused(json!({ "type": "challenge", "player": ana.id, "size": 1 }), "cannot take a challenge");
    bea.send(json!({ "type": "invite", "player": ana.id }));
    assert_eq!(ana.roster(|roster| roster["parties"] != json!([]))["invitations"], json!([]));
    cruz.hears("one");
    ana.send(json!({ "type": "mute", "player": bea.id, "on": false })).say("two");
    bea.hears("two");
    bea.say("three");
    ana.hears("three");
    assert_eq!(texts(&ana), ["two", "three"]);
}

#[test]
fn streamer_mode_turns_chat_off_and_hides_addresses() {
    let mut host = Host::new("--streamer");
    let (mut ana, mut bea) = (host.join("Ana"), host.join("Bea"));
    assert_eq!(ana.expect("lobby")["is_streaming"], true);
    ana.is_refused(chat("unheard"), "streamer mode");
    host.types("/who").shows("[1] Ana · level 1 · address hidden");
    host.types("/streamer off");
    ana.notice("chat is back");
    ana.say("heard");
    bea.hears("heard");
    assert_eq!(texts(&bea), ["heard"]);
    host.types("/streamer").shows("Streamer mode is on");
    bea.is_refused(chat("unheard"), "streamer mode");
    assert!(!host.shown.concat().contains("unheard"));
}
