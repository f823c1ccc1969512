//! What a connection cannot reach, and that its faults cost only itself.

use crate::client::{Client, connect, dial, hello, listed};
use crate::host::{Host, uses};
use serde_json::json;
use std::io::{Read, Write};

/// A player in a fight, who must not notice what the others do.
fn bystander(host: &Host) -> Client {
    let mut ana = host.join("Ana");
    ana.start("yard").expect("fight");
    ana
}

#[track_caller]
fn plays_on(mut ana: Client) {
    assert_eq!(ana.send(uses("player1", "smite")).expect("ended")["has_won"], true);
}

#[test]
fn a_host_serves_none_of_the_lab_the_collection_or_the_disk() {
    let host = Host::practice();
    let status = |method: &str, path: &str, site: &str| {
        let (mut stream, mut answer) = (connect(host.address, 1), String::new());
        let request = format!("{method} {path} HTTP/1.1\r\nHost: {site}\r\nConnection: close\r\n\r\n");
        stream.write_all(request.as_bytes()).and_then(|()| stream.take(12).read_to_string(&mut answer)).unwrap();
        answer[9..].to_string()
    };
    let own = host.address.to_string();
    assert_eq!(status("GET", "/", &own), "307");
    let routes = ["/api/games", "/api/odds", "/api/scenario/open", "/api/domsters/export", "/api/domsters/scan"];
    let files = ["/home/host/host.db", "/practice/rules.toml", "/assets/../practice/rules.toml", "/%2e%2e/home"];
    for path in routes.into_iter().chain(files) {
        assert_eq!([status("GET", path, &own), status("POST", path, &own)], ["404", "404"], "{path}");
    }
    assert_eq!(status("GET", "/", "other.example"), "403");
    assert_eq!(dial(host.address, 1, &[("origin", "http://other.example")]).err(), Some(403));
    dial(host.address, 1, &[("origin", &format!("http://{own}"))]).unwrap();
    host.join("Bea").is_refused(json!({ "type": "start", "dungeon": "practice/rules.toml" }), "unknown lineup");
}

#[test]
fn a_malformed_or_oversized_message_or_a_flood_costs_only_its_sender() {
    let host = Host::practice();
    let (ana, mut bea) = (bystander(&host), host.join("Bea"));
    let deep = "[".repeat(20_000);
    for text in ["", "{", "null", &deep, r#"{"type":"scan"}"#, r#"{"type":"invite","player":-1}"#] {
        bea.send_raw(text).expect("refused");
    }
    bea.is_refused(json!({ "type": "chat", "text": "hi", "from": 0 }), "unknown field `from`");
    bea.is_refused(hello("Bea"), "joined already");
    bea.is_refused(json!({ "type": "invite", "player": 99 }), "no player 99");

    bea.say(&"x".repeat(32 << 10)).is_sent_away("malformed");
    host.join("Cruz").send_raw(vec![1, 2, 3]).is_sent_away("malformed");
    // A header that promises an exabyte, and text that is not UTF-8.
    host.join("Dani").send_bytes(b"\x81\xff\x10\0\0\0\0\0\0\0\0\0\0\0").is_sent_away("malformed");
    host.join("Eva").send_bytes(b"\x81\x81\0\0\0\0\xff").is_sent_away("malformed");

    let mut fran = host.join("Fran");
    (0..500).for_each(|_| _ = fran.send(json!({ "type": "leave_party" })));
    while fran.next().is_some() {}
    assert_eq!(fran.heard.last().unwrap()["reason"], "flood");
    plays_on(ana);
}

#[test]
fn connections_that_never_speak_take_no_seat_and_are_closed() {
    let host = Host::practice();
    let ana = bystander(&host);
    let mut mute: Vec<_> = (0..20).map(|_| host.socket()).collect();
    let mut bare: Vec<_> = (0..20).map(|_| connect(host.address, 1)).collect();
    bare[0].write_all(b"GET /lobby HTTP/1.1\r\nHo").unwrap();
    host.join("Bea");
    mute.iter_mut().for_each(|socket| socket.is_sent_away("silent"));
    bare.iter_mut().for_each(|stream| _ = stream.read_to_end(&mut Vec::new()).unwrap());
    plays_on(ana);
}

#[test]
fn a_client_that_stops_reading_is_dropped_and_holds_nobody_up() {
    let host = Host::practice();
    let (mut ana, mut deaf) = (bystander(&host), dial(host.address, 1, &[]).unwrap());
    socket2::SockRef::from(deaf.get_ref()).set_recv_buffer_size(4096).unwrap();
    deaf.send(hello("Deaf").to_string().into()).unwrap();
    ana.roster(|roster| listed(roster, &json!(2))["name"] == "Deaf");
    // It keeps talking, so it is not silent. Each refusal quotes the request in two languages.
    let request = json!({ "type": "chat", "x".repeat(30_000): 0 }).to_string();
    while deaf.send(request.as_str().into()).is_ok() && ana.roster(|_| true)["players"][2]["name"] == "Deaf" {
        ana.expect("frame");
    }
    ana.roster(|roster| listed(roster, &json!(2)).is_null());
    plays_on(ana);
}
