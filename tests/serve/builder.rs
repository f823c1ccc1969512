//! What the builder asks of the server.

use crate::desk::{Desk, SIDES, built_in_scenarios, items, with_id};
use crate::lab::{Lab, json_of, refused, says};
use serde_json::{Value, json};

const SLOTS: &str = r#"
[stat]
weight = 60
reach = { formula = "unit.atk * 2" }

[slots.gloves]
holds = "equipment"
count = 1
legal = [{ if = "item.needs <= source.weight", reason = { en = "it is too heavy", es = "pesa demasiado" } }]

[defaults.equipment]
slot = "gloves"
values.needs = 0

[equipment]
leather = { values = { bonus = 5 }, add.atk = "bonus", assumed = "bonus" }
anvil = { values = { needs = 90 }, unmodelled = "It dents the ring." }

[preset.giant]
stats = { weight = 100 }
equip = ["anvil"]
"#;

fn gym() -> (Lab, Value) {
    let lab = Lab::at(Desk::game(SLOTS), "--rules game");
    let scenario = lab.scenario("game/mirror");
    (lab, scenario)
}

fn inspect(lab: &Lab, scenario: &Value) -> Value {
    lab.ask("scenario/inspect", json!({ "scenario": scenario }))
}

#[test]
fn every_built_in_scenario_opens_and_is_sound() {
    let lab = Lab::new();
    for name in built_in_scenarios() {
        assert_eq!(inspect(&lab, &lab.scenario(&name))["problem"], Value::Null, "{name}");
    }
}

#[test]
fn a_folder_s_catalog_has_its_cards_and_caveats() {
    let (lab, scenario) = gym();
    assert_eq!(lab.ask("games", json!({}))[0]["id"], "game");
    let catalog = lab.ask("catalog", json!({ "scenario": scenario }));
    let groups: Vec<_> = items(&catalog["groups"]).iter().map(|it| json!([it["id"], it["count"]])).collect();
    assert_eq!(groups, [json!(["gloves", 1]), json!(["abilities", null])]);
    let bonus = with_id(&with_id(&catalog["cards"], "leather")["values"], "bonus");
    assert_eq!(*bonus, json!({ "id": "bonus", "name": "bonus", "value": 5.0, "assumed": true }));
    assert_eq!(with_id(&catalog["cards"], "anvil")["unmodelled"], "It dents the ring.");
    assert_eq!(with_id(&catalog["stats"], "reach").get("value"), None);
}

#[test]
fn stats_are_worked_out_with_a_copied_card() {
    let (lab, mut scenario) = gym();
    scenario["equipment"] = json!({ "mine": { "like": "leather", "name": "Mine" } });
    scenario["set"] = json!({ "equipment.mine.bonus": 7 });
    let scenario = lab.ask("scenario/change", json!({ "scenario": scenario, "set": ["unit.red.gloves.1=Mine"] }));
    let stats = &inspect(&lab, &scenario)["stats"];
    assert_eq!([&stats["red"]["atk"], &stats["red"]["reach"], &stats["blue"]["atk"]], [17.0, 34.0, 10.0]);

    // Red now needs six jabs and Blue ten, on the command line too.
    let written = lab.ask("scenario/write", json!({ "scenario": scenario }));
    lab.desk.write("elsewhere/mine.toml", written["toml"].as_str().unwrap());
    let report = lab.desk.json("sim elsewhere/mine.toml -n 10");
    assert_eq!([&report["sides"][0]["win_rate"], &report["seconds"]["mean"]], [1.0, 6.0]);
}

#[test]
fn a_problem_points_at_its_cause() {
    let (lab, sound) = gym();
    for (unit, phrase, keys) in [
        (json!({ "id": "blue", "stats": { "atk": -1 } }), "atk", &["stats", "atk"][..]),
        (json!({ "id": "blue", "name": "ñandú", "abilities": ["jab", "jba"] }), "unknown ability", &["abilities", "1"]),
        (json!({ "id": "blue", "equip": ["anvil"] }), "it is too heavy", &["equip", "0"]),
        (json!({ "id": "blue", "preset": "giant", "stats": { "weight": 1 } }), "it is too heavy", &[]),
    ] {
        let mut scenario = sound.clone();
        scenario["side"][1]["unit"][0] = unit;
        let problem = &inspect(&lab, &scenario)["problem"];
        says(problem, phrase);
        assert_eq!(problem["path"], json!([&["side", "1", "unit", "0"], keys].concat()));
    }
}

#[test]
fn a_card_is_refused_only_for_its_own_fault() {
    let (lab, mut scenario) = gym();
    let refusals = |scenario: &Value, unit: &str| {
        let question =
            json!({ "scenario": scenario, "slot": format!("unit.{unit}.gloves.1"), "cards": ["leather", "anvil"] });
        lab.ask("scenario/refusals", question)
    };
    let heavy = json!({ "en": "`red` cannot have anvil: it is too heavy", "es": "`red` no puede llevar anvil: pesa demasiado" });
    assert_eq!(refusals(&scenario, "red"), json!({ "anvil": heavy }));
    scenario["side"][0]["unit"][0]["equip"] = json!(["anvil"]);
    assert_eq!(refusals(&scenario, "red"), json!({ "anvil": heavy }));
    assert_eq!(refusals(&scenario, "blue").get("leather"), None);
}

#[test]
fn an_upload_is_read_as_the_command_reads_it() {
    let (lab, mirror) = gym();
    let read = |bytes: &[u8]| lab.send("POST", "/api/scenario/read?file=mine.toml", &[], bytes);
    let saved = format!("\u{feff}rules = '..'\n{}", SIDES.replace("boxer", "BOXER")).replace('\n', "\r\n");
    let scenario = json_of(read(saved.as_bytes()), 200);
    assert_eq!([&scenario["rules"], &scenario["side"]], [&json!("game"), &mirror["side"]]);

    let problem = refused(read(format!("rules = 'game'\n{SIDES}").replace("boxer", "boxr").as_bytes()), 422, "`boxr`");
    let place = json!({ "file": "mine.toml", "line": 5, "before": r#"unit = [{ id = "red", preset = "#, "after": r#""boxr" }]"# });
    assert_eq!(problem["place"], place);
    refused(read(b"name = '\xf1'"), 422, "not UTF-8");
}

#[test]
fn a_game_without_scenarios_starts_from_its_presets() {
    let lab = Lab::at(Desk::game("scenarios = false"), "--rules game");
    let scenario = lab.ask("scenario/open", json!({ "rules": "game" }));
    let inspection = inspect(&lab, &scenario);
    assert_eq!([&inspection["title"]["en"], &inspection["problem"]], [&json!("boxer against boxer"), &Value::Null]);
}

#[test]
fn a_file_s_own_cards_survive_the_page() {
    let (lab, _) = gym();
    let cards = "[ability.hook]\nlike = 'jab'\nvalues.times = 2.5\nhit = '''\ntarget.hp -= source.atk * times\n'''\n\
                 [preset.slugger]\nabilities = ['hook']";
    let file = format!("rules = 'game'\n{cards}\n{}", SIDES.replacen("boxer", "slugger", 1));
    let scenario = json_of(lab.send("POST", "/api/scenario/read", &[], file.as_bytes()), 200);
    let written = lab.ask("scenario/write", json!({ "scenario": scenario }));
    lab.desk.write("first.toml", file).write("again.toml", written["toml"].as_str().unwrap());
    for file in ["first.toml", "again.toml"] {
        // Four hooks of 25.
        assert_eq!(lab.desk.json(&format!("sim {file} -n 10"))["seconds"]["mean"], 4.0);
    }
    lab.desk.write("slip.toml", format!("rules = 'game'\n[equipment.leathr]\nvalues.bonus = 9\n{SIDES}"));
    lab.desk.run("sim slip.toml").refuses(&["slip.toml:2", "did you mean `leather`?"]);
}

/// An id that has no word is shown as it is, which in Spanish tells it from a name.
#[test]
fn no_value_of_a_built_in_card_shows_as_a_bare_id() {
    let lab = Lab::new();
    for name in ["sword-x-staff/team", "tft/boards", "gen5/reference", "domsters/mirror"] {
        let question = json!({ "scenario": lab.scenario(name) }).to_string();
        let catalog = json_of(lab.send("POST", "/api/catalog", &[("accept-language", "es")], question.as_bytes()), 200);
        for card in items(&catalog["cards"]) {
            for value in items(&card["values"]) {
                let id = value["id"].as_str().unwrap();
                assert_ne!(value["name"], id.replace('_', " "), "{name}: {}", card["id"]);
            }
        }
    }
}
