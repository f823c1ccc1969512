//! The lab's questions: the command's answers, within the server's limits, and no file.

use crate::desk::{Desk, items};
use crate::lab::{Lab, says};
use serde_json::{Value, json};

fn last(lab: &Lab, route: &str, scenario: &Value, question: Value) -> Value {
    lab.follow(&format!("lab/{route}"), json!({ "scenario": scenario, "question": question })).last().unwrap()
}

#[test]
fn each_answer_is_the_command_s() {
    let lab = Lab::new();
    let scenario = lab.scenario("domsters/mirror");
    let written = lab.ask("scenario/write", json!({ "scenario": scenario }));
    let file = written["file"].as_str().unwrap();
    lab.desk.write(file, written["toml"].as_str().unwrap());
    let unit = scenario["side"][0]["unit"][0]["id"].as_str().unwrap();
    let (with, vary) = (format!("unit.{unit}.atk=40"), format!("unit.{unit}.hp=20..420:100"));
    let asked = [
        (
            "compare",
            json!({ "with": [with], "against": ["starter", "domsters/boss"] }),
            format!("{file} --with {with} --against starter --against domsters/boss"),
        ),
        ("weights", json!({ "unit": unit, "steps": ["hp=30"] }), format!("{file} --unit {unit} --step hp=30")),
        ("sweep", json!({ "vary": [vary] }), format!("{file} --vary {vary}")),
        ("solve", json!({ "vary": vary, "target": 0.4 }), format!("{file} --vary {vary} --target 0.4")),
        ("optimize", json!({ "candidates": 4, "lock": ["equip"] }), format!("{file} --candidates 4 --lock equip")),
    ];
    for (route, mut question, options) in asked {
        (question["fights"], question["seed"]) = (json!(20), json!(7));
        let command = lab.desk.json(&format!("{route} {options} -n 20 --seed 7"));
        assert_eq!(last(&lab, route, &scenario, question)["result"], command, "{route}");
    }
    let question = json!({ "set": ["ability.ember.power=60"], "fights": 50, "seed": 7 });
    let command = lab.desk.json("matrix gen5 --set ability.ember.power=60 -n 50 --seed 7");
    assert_eq!(last(&lab, "matrix", &lab.scenario("gen5/reference"), question)["result"], command);
}

#[test]
fn a_question_tells_its_progress_and_has_limits() {
    let lab = Lab::new();
    let scenario = lab.scenario("gen5/reference");
    let sweep = |fights: u64| json!({ "vary": ["unit.ninetales.hp=101..200:1"], "fights": fights });
    let first = lab.follow("lab/sweep", json!({ "scenario": scenario, "question": sweep(100_000) })).next().unwrap();
    assert_eq!(first["progress"]["total"], 10_000_000);

    says(&last(&lab, "sweep", &scenario, sweep(100_001))["problem"], "comes to 10000100 fights");
    says(&last(&lab, "sweep", &scenario, sweep(0))["problem"], "from 1 to 10000000 fights");
    let long = json!({ "with": vec!["unit.ninetales.hp=1"; 257] });
    says(&last(&lab, "compare", &scenario, long)["problem"], "limit of 256 entries");
}

#[test]
fn a_question_names_no_file() {
    let desk = Desk::new();
    let sound = Lab::new();
    let written = sound.ask("scenario/write", json!({ "scenario": sound.scenario("gen5/mirror") }));
    desk.write("rival.toml", written["toml"].as_str().unwrap());
    desk.json("compare gen5/reference rival.toml -n 1");
    let whole = desk.path("rival.toml").display().to_string();
    let lab = Lab::at(desk, "");
    let scenario = lab.scenario("gen5/reference");
    for name in ["rival.toml", "./rival.toml", &whole, "gen5/../rival.toml"] {
        let against = last(&lab, "weights", &scenario, json!({ "unit": "ninetales", "against": [name] }));
        says(&against["problem"], "reads no file");
        assert_eq!(against["problem"]["path"], json!(["question", "against"]));
        says(&last(&lab, "compare", &scenario, json!({ "scenarios": [name] }))["problem"], "reads no file");
    }
}

#[test]
fn a_refusal_points_at_its_cause() {
    let lab = Lab::new();
    let mut scenario = lab.scenario("gen5/reference");
    let question = json!({ "with": ["unit.ninetales.hp=170", "unit.ninetales.abilities=[ember,ember]"] });
    assert_eq!(last(&lab, "compare", &scenario, question.clone())["problem"]["path"], json!(["question", "with", "1"]));
    scenario["side"][1]["unit"][0]["preset"] = json!("nobody");
    let problem = &last(&lab, "compare", &scenario, question)["problem"];
    assert_eq!(problem["path"], json!(["side", "1", "unit", "0", "preset"]));
}

#[test]
fn a_survey_offers_what_takes_part() {
    let lab = Lab::new();
    let survey = |name: &str| lab.ask("lab/survey", json!({ "scenario": lab.scenario(name) }));
    let duel = survey("gen5/reference");
    assert!(items(&duel["stats"]).contains(&json!("spe")) && items(&duel["cards"]).contains(&json!("ability.ember")));
    assert_eq!(duel["assumed"], lab.desk.json("sim gen5/reference -n 1")["assumed"]);
    let mirror = survey("domsters/mirror");
    let is_offered = |id: &str| items(&mirror["rivals"]).iter().any(|rival| rival["id"] == id);
    assert!(is_offered("domsters/boss") && !is_offered("domsters/classic"), "the second has another mode");
}
