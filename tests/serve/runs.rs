//! Long runs: their results, their updates and their limits.

use crate::lab::{Lab, json_of, refused, says};
use serde_json::{Value, json};

fn odds(scenario: &Value, fights: u64) -> Value {
    json!({ "scenario": scenario, "fights": fights, "seed": 7 })
}

#[test]
fn odds_stream_and_end_as_the_command_s_report() {
    let lab = Lab::new();
    for name in ["gen5/reference", "sword-x-staff/team", "tft/boards", "domsters/boss"] {
        let scenario = lab.scenario(name);
        let updates: Vec<Value> = lab.follow("odds", odds(&scenario, 100)).collect();
        let partial = updates.iter().map(|it| &it["progress"]["partial"]).find(|it| !it.is_null()).unwrap();
        assert!(partial["fights"].as_u64().is_some_and(|fights| (1..100).contains(&fights)), "{partial}");
        let report = &updates.last().unwrap()["result"];

        let written = lab.ask("scenario/write", json!({ "scenario": scenario }));
        let file = written["file"].as_str().unwrap();
        lab.desk.write(file, written["toml"].as_str().unwrap());
        assert_eq!(*report, lab.desk.json(&format!("sim {file} -n 100 --seed 7")));
        assert_eq!(report["units"], lab.desk.json(&format!("sim {name} -n 100 --seed 7"))["units"]);
    }
}

#[test]
fn a_replay_is_the_command_s() {
    let lab = Lab::new();
    for (explained, flag) in [(false, ""), (true, "--explain")] {
        let question =
            json!({ "scenario": lab.scenario("gen5/reference"), "seed": 7, "fight": 3, "explained": explained });
        let command = lab.desk.json(&format!("replay gen5/reference --seed 7 --fight 3 {flag}"));
        assert_eq!(lab.ask("replay", question)["events"], command["events"]);
    }
}

#[test]
fn a_run_has_a_limit_of_fights() {
    let lab = Lab::new();
    for fights in [0, 10_000_001] {
        let last = lab.follow("odds", odds(&lab.scenario("gen5/mirror"), fights)).last().unwrap();
        says(&last["problem"], "from 1 to 10000000 fights");
    }
}

#[test]
fn runs_past_the_limit_are_refused_and_hanging_up_stops_one() {
    let lab = Lab::new();
    // Each of these would take the better part of an hour, so only being stopped can free its place.
    let long = odds(&lab.scenario("tft/boards"), 10_000_000);
    let running: Vec<_> = (0..4).map(|_| lab.follow("odds", long.clone())).collect();
    refused(lab.post("odds", &long), 429, "4 runs at once");
    json_of(lab.post("games", &json!({})), 200);
    drop(running);
    let short = odds(&lab.scenario("gen5/mirror"), 10);
    assert!((0..30).any(|_| lab.post("odds", &short).status() == 200));
}
