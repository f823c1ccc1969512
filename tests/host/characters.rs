//! Characters, which the host keeps under their tokens.

use crate::client::{hello, with};
use crate::desk::{items, with_id};
use crate::host::{Host, uses};
use serde_json::{Value, json};

fn build(attributes: Value, weapon: u32, talents: Value) -> Value {
    json!({ "type": "build", "build": { "attributes": attributes, "weapon": weapon, "talents": talents } })
}

#[test]
fn the_rules_say_which_builds_are_legal() {
    let host = Host::new("");
    let mut ana = host.join("Ana");
    assert_eq!(with_id(&ana.expect("sheet")["stats"], "hp")["value"], 19.0);
    for (wanted, phrase) in [
        (build(json!({ "vitality": 4 }), 0, json!({})), "more attribute points"),
        (build(json!({ "mind": u32::MAX, "vitality": 2 }), 0, json!({})), "more attribute points"),
        (build(json!({ "level": 25 }), 0, json!({})), "cannot set `level`"),
        (build(json!({}), 1, json!({})), "do not own that weapon"),
        (
            build(json!({}), 0, json!({ "revival": 1 })),
            "Your character cannot have Revive: it is for a player of a higher level",
        ),
        (build(json!({}), 0, json!({ "melee_mastery": 1 })), "quest"),
        (build(json!({}), 0, json!({ "maul": 1 })), "cannot set `maul`"),
    ] {
        ana.is_refused(wanted, phrase);
    }
    let sheet = ana.send(build(json!({ "vitality": 3 }), 0, json!({ "mend": 1 }))).expect("sheet");
    assert_eq!(with_id(&sheet["stats"], "hp")["value"], 19.0 + 3.0 * 4.0);
    assert_eq!(sheet["attribute_points"]["left"], 0);
}

#[test]
fn a_character_grows_and_outlasts_a_kill_under_its_token() {
    let host = Host::practice();
    let mut ana = host.join("Ana");
    ana.start("yard").expect("fight");
    ana.is_refused(build(json!({}), 0, json!({})), "is in a fight");
    let reward = &ana.send(uses("player1", "smite")).expect("ended")["reward"];
    // Level 11 needs 60 × 10² EXP.
    assert_eq!((&reward["exp"], &reward["level"], items(&reward["weapons"]).len()), (&json!(6000), &json!(11), 1));

    let host = host.restart();
    let mut ana = host.join("Ana");
    assert_eq!(ana.expect("sheet")["level"], 11);
    ana.start("guardian_trial").expect("fight");
    for wave in 0..2 {
        let is_ready = |frame: &Value| with_id(&frame["panels"][0]["skills"], "smite")["targets"] != json!([]);
        let has_entered = |frame: &Value| items(&frame["events"]).iter().any(|event| event["type"] == "entered");
        ana.until("frame", |frame| is_ready(frame) && (wave == 0 || has_entered(frame)));
        ana.send(uses("player1", "smite"));
    }
    assert_eq!(ana.expect("ended")["reward"]["quest"], true);
    let talents = json!({ "melee_mastery": 1, "melee_charge": 1, "taunt": 1 });
    ana.send(build(json!({ "strength": 30 }), 0, talents.clone()));
    let sheet = ana.until("sheet", |sheet| sheet["build"]["attributes"]["strength"] == 30);
    assert_eq!((&sheet["has_done_quest"], &sheet["build"]["talents"]), (&json!(true), &talents));

    let host = host.restart();
    assert_eq!(host.knock(1, with(hello("Ana"), "name", "Anabel")).unwrap().expect("sheet"), sheet);
    assert_eq!(host.knock(1, with(hello("Bea"), "name", "Ana")).unwrap().expect("sheet")["level"], 1);

    let desk = host.kill();
    let token = hello("Ana")["token"].as_str().unwrap().to_string();
    for file in std::fs::read_dir(desk.path("home/host")).unwrap() {
        assert!(!String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap()).contains(&token));
    }
    desk.write("lean/rules.toml", "extends = '../practice'\nrule.levels.values.points_per_level = 1");
    let host = Host::at(desk, "--rules lean");
    let mut ana = host.join("Ana");
    ana.notice("Your points have been given back");
    let lean = ana.expect("sheet");
    assert_eq!((&lean["level"], &lean["weapons"]), (&sheet["level"], &sheet["weapons"]));
}
