//! Whom the server answers, and what it will not do.

use crate::desk::{Desk, SIDES, has, liza};
use crate::lab::{Lab, json_of, refused};
use serde_json::json;

#[test]
fn only_its_own_page_is_answered() {
    let lab = Lab::new();
    assert!(lab.host.starts_with("127.0.0.1:"));
    let games = |headers: &[(&str, &str)]| lab.send("POST", "/api/games", headers, b"{}");
    let (own, local) = (format!("http://{}", lab.host), lab.host.replace("127.0.0.1", "localhost"));
    json_of(games(&[("origin", &own)]), 200);
    json_of(games(&[("host", &local), ("origin", &format!("http://{local}"))]), 200);
    for headers in [
        &[("host", "other.example")][..],
        &[("host", "localhost.other.example")],
        &[("host", "other.example"), ("origin", "http://other.example")],
        &[("origin", "http://other.example")],
        &[("origin", "http://127.0.0.1:1")],
        &[("origin", "null")],
    ] {
        refused(games(headers), 403, "only its own page");
    }
    refused(lab.send("GET", "/", &[("host", "other.example")], b""), 403, "only its own page");
}

#[test]
fn the_page_may_load_nothing_from_elsewhere() {
    let page = Lab::new().send("GET", "/", &[], b"");
    let policy = page.headers()["content-security-policy"].to_str().unwrap();
    has(policy, &["default-src 'none'", "script-src 'self';", "connect-src 'self';", "frame-ancestors 'none'"]);
}

#[test]
fn no_file_that_a_request_names_is_read() {
    let lab = Lab::at(Desk::game(""), "--rules game");
    // The command, in the same folder, does read it.
    lab.desk.run("check ring").exits(0);
    for rules in ["ring", "./ring", "game/../ring", lab.desk.path("ring").to_str().unwrap()] {
        let mut scenario = lab.scenario("game/mirror");
        scenario["rules"] = rules.into();
        refused(lab.post("catalog", &json!({ "scenario": scenario })), 422, "this lab has no game");
        refused(lab.post("scenario/open", &json!({ "rules": rules })), 422, "this lab has no game");
        let file = format!("rules = '{rules}'\n{SIDES}");
        refused(lab.send("POST", "/api/scenario/read", &[], file.as_bytes()), 422, "this lab has no game");
    }
    let outside = json!({ "rules": "game", "name": "../../ring/rules" });
    refused(lab.post("scenario/open", &outside), 422, "unknown scenario");
    let extending = format!("rules = 'game'\nextends = 'ring'\n{SIDES}");
    refused(lab.send("POST", "/api/scenario/read", &[], extending.as_bytes()), 422, "unknown key `extends`");
    refused(lab.send("GET", "/ring/rules.toml", &[], b""), 404, "there is nothing at");
}

#[test]
fn a_body_has_a_limit_and_must_be_the_question() {
    let lab = Lab::new();
    let padded = |length: usize| format!("{{}}{}", " ".repeat(length - 2));
    json_of(lab.send("POST", "/api/games", &[], padded(1 << 20).as_bytes()), 200);
    refused(lab.send("POST", "/api/games", &[], padded((1 << 20) + 1).as_bytes()), 413, "the limit of 1 MiB");
    refused(lab.post("odds", &json!({ "fihgts": 10 })), 400, "unknown field `fihgts`");
}

#[test]
fn a_busy_port_or_a_bad_folder_is_a_clear_message() {
    let lab = Lab::new();
    let port = lab.host.rsplit(':').next().unwrap();
    liza(&format!("serve --port {port}")).refuses(&[&format!("port {port} is in use"), "--port 0"]);
    liza(&format!("serve --port {port} --lang es")).refuses(&["está ocupado"]);
    liza("serve --port 70000").refuses(&["a port from 0 to 65535"]);
    liza("serve --port 0 --rules nowhere").refuses(&["`nowhere` is neither a built-in ruleset nor a folder"]);
    Desk::game("").run("serve --port 0 --rules game --rules ./game").refuses(&["two of the folders are named `game`"]);
}
