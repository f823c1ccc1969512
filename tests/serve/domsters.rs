//! DOMsters over HTTP, beside the command line.

use crate::desk::{Desk, Ran, has, items, with_id};
use crate::lab::{Lab, json_of, refused, says};
use serde_json::{Value, json};
use ureq::Body;
use ureq::http::Response;

const PAGE: &[u8] = b"<title>&lt;b&gt;Tea&lt;/b&gt;</title><article><h1>Tea</h1><p>Is served.</p></article>";

impl Lab {
    #[track_caller]
    fn game(&self, route: &str, question: Value) -> Value {
        self.ask(&format!("domsters/{route}"), question)
    }

    #[track_caller]
    fn game_refuses(&self, route: &str, question: Value, phrase: &str) -> Value {
        refused(self.post(&format!("domsters/{route}"), &question), 422, phrase)
    }

    fn game_upload(&self, route: &str, bytes: &[u8]) -> Response<Body> {
        self.send("POST", &format!("/api/domsters/{route}"), &[], bytes)
    }

    /// The command's answer, on the server's collection.
    fn command(&self, line: &str) -> Value {
        let mut command = self.desk.command(&format!("domsters {line} --json"));
        command.env("LIZA_HOME", self.desk.path("home"));
        Ran::of(command).json()
    }

    /// Replaces the collection with so many copies of the starter, and these coins.
    fn stock(&self, creatures: usize, level: u32, coins: u32) {
        let mut export = self.game("export", json!({}));
        let mut starter = export["creatures"][0]["creature"].clone();
        starter["level"] = level.into();
        let copy = |id| {
            starter["name"] = format!("Ñu {id}").into();
            json!({ "id": id, "creature": starter })
        };
        export["creatures"] = (1..=creatures).map(copy).collect();
        (export["player"]["last_id"], export["player"]["coins"]) = (creatures.into(), coins.into());
        json_of(self.game_upload("import?file=mine.json", export.to_string().as_bytes()), 200);
    }
}

fn play(state: &Value, play: Value) -> Value {
    json!({ "fight": state["fight"], "step": state["step"], "play": play })
}

#[test]
fn a_fight_keeps_its_seed_secret_and_is_counted_once() {
    let lab = Lab::new();
    // At this level the page's creature can neither win nor outlast it.
    lab.stock(1, 60, 0);
    let start = json_of(lab.game_upload("fight/page", PAGE), 200);
    let which = json!({ "fight": start["fight"] });
    assert_eq!((&start["replay"]["seed"], &start["spoils"]), (&json!(0), &Value::Null));
    let actions = items(&start["view"]["turn"]["actions"]);
    assert!(actions.iter().all(|action| action["ability"] != "capture"), "there is no capture at full HP");
    assert_eq!(items(&lab.game("fight/hint", which.clone())).len(), actions.len());
    lab.game_refuses("fight/act", play(&start, json!({ "action": 99 })), "no such action");
    lab.game_refuses("fight/act", json!({ "fight": start["fight"], "step": 1, "play": "auto" }), "played already");

    let mut state = start;
    while state["view"]["is_over"] == false {
        assert_eq!(state["replay"]["seed"], 0);
        state = lab.game("fight/act", play(&state, json!({ "action": 0 })));
    }
    assert_ne!(state["replay"]["seed"], 0);
    assert_eq!(state["spoils"]["verdict"], "won");
    assert!(state["spoils"]["coins"].as_u64() > Some(0));
    lab.game_refuses("fight/act", play(&state, json!("auto")), "played already");
    assert_eq!(lab.game("fight/state", which)["spoils"], state["spoils"]);
    assert_eq!(lab.command("")["coins"], state["spoils"]["coins"]);
}

#[test]
fn the_fight_longest_unplayed_makes_room_for_a_ninth() {
    let lab = Lab::new();
    let start =
        |_| json!({ "fight": lab.game("fight/start", json!({ "foe": { "venue": ["arena", "sandbox"] } }))["fight"] });
    let fights: Vec<_> = (0..8).map(start).collect();
    lab.game("fight/state", fights[0].clone());
    let classic = lab.game("fight/start", json!({ "foe": { "found": 1 }, "mode": "classic" }));
    assert_eq!(classic["replay"]["meters"], json!([]));
    lab.game_refuses("fight/state", fights[1].clone(), "keeps the last 8");
    lab.game("fight/leave", json!({ "fight": lab.game("fight/state", fights[0].clone())["fight"] }));
    lab.game_refuses("fight/state", fights[0].clone(), "this fight is gone");
}

#[test]
fn a_scan_is_the_commands_and_fetches_nothing() {
    let lab = Lab::new();
    lab.desk.write("tea.html", PAGE);
    let (scanned, printed) = (json_of(lab.game_upload("scan", PAGE), 200), lab.command("scan tea.html"));
    assert_eq!(scanned["card"]["title"], "<b>Tea</b>");
    assert_eq!((&scanned["card"]["name"], &scanned["card"]["stats"]), (&printed["name"], &printed["stats"]));
    assert_eq!(scanned["reasons"][0]["text"]["en"], printed["reasons"][0]["text"]);
    for named in [format!("http://{}/", lab.host), lab.desk.path("tea.html").display().to_string()] {
        refused(lab.game_upload("scan", named.as_bytes()), 422, "not a web page");
    }
    refused(lab.game_upload("scan", &vec![b' '; (16 << 20) + 1]), 413, "16 MiB");
}

#[test]
fn the_collection_is_searched_by_pages_and_fused_as_previewed() {
    let lab = Lab::new();
    lab.stock(60, 5, 300);
    let last = lab.game("collection", json!({ "page": 99 }));
    assert_eq!((&last["found"], &last["page"], items(&last["cards"]).len()), (&json!(60), &json!(2), 12));
    for (words, found) in [("ñU 5", 11), ("nu 60", 1), ("#5", 1), ("日本", 0)] {
        assert_eq!(lab.game("collection", json!({ "words": words }))["found"], found, "{words}");
    }
    let order = json!({ "parents": [2, 3], "stone": null });
    let preview = lab.game("fusion/preview", order.clone());
    let confirmation = json!({ "order": order, "ticket": preview["ticket"] });
    let child = &lab.game("fusion/confirm", confirmation.clone())["child"];
    assert_eq!((&child["stats"], &child["perks"]), (&preview["child"]["stats"], &preview["child"]["perks"]));
    lab.game_refuses("fusion/confirm", confirmation, "#2");
    let status = lab.command("");
    assert_eq!((&status["coins"], &status["creatures"]), (&json!(0), &json!(59)));
}

#[test]
fn a_venue_is_saved_only_when_it_is_sound_and_the_file_is_as_it_was_seen() {
    let lab = Lab::new();
    let file = lab.game("admin/read", json!({ "kind": "arena" }));
    let edit = |to: Value| json!({ "kind": "arena", "seen": file["source"], "to": to });
    let mistake = lab.game_refuses("admin/write", edit(json!({ "source": "[arena.a]\nprice = 1" })), "price");
    assert_eq!(mistake["place"]["line"], 2);
    let mut venue = with_id(&file["venues"], "sandbox").clone();
    venue["coins"] = 777.into();
    lab.game("admin/write", edit(json!({ "venues": [venue] })));
    has(&lab.desk.read("home/domsters/arenas.toml"), &["coins = 777"]);
    lab.game_refuses("admin/write", edit(json!({ "venues": [] })), "has changed since");

    lab.desk.write("home/domsters/arenas.toml", "[arena.a]\nprice = 1");
    says(&lab.game("admin/read", json!({ "kind": "arena" }))["mistake"], "price");
}

#[test]
fn a_damaged_collection_is_named_and_left_alone() {
    let (desk, file, rubbish) = (Desk::new(), "home/domsters/collection.db", "not a database, ".repeat(64));
    desk.write(file, &rubbish);
    let lab = Lab::at(desk, "");
    lab.game_refuses("status", json!({}), "is damaged");
    assert_eq!(lab.desk.read(file), rubbish);
}
