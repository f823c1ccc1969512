//! The Rust API gives what the command gives.

use crate::desk::{Desk, liza};
use liza::{Language, Replay, Rules, Scenario, Simulation, Value};
use std::ops::ControlFlow;

#[test]
fn a_report_and_a_replay_are_the_command_s() {
    let mut scenario = Rules::load("gen5").unwrap().scenario("reference").unwrap();
    scenario.set("unit.ninetales.atk", 120).unwrap();
    let same = "gen5/reference --set unit.ninetales.atk=120 --seed 3 --json --lang es";
    let report = Simulation::new(500).seed(3).language(Language::Spanish).run(&scenario).unwrap();
    assert_eq!(report.to_json() + "\n", liza(&format!("sim {same} -n 500")).out);
    assert_eq!(report.sides().iter().map(|side| side.wins).sum::<u64>(), report.fights());

    let lost = report.typical_loss().unwrap();
    let (replay, desk) = (scenario.explain(3, lost).unwrap(), Desk::new());
    assert_eq!(replay.to_json() + "\n", liza(&format!("replay {same} --fight {lost} --explain")).out);
    replay.save(desk.path("lost.json")).unwrap();
    assert_eq!((replay.winner(), Replay::open(desk.path("lost.json"))), (Some("B"), Ok(replay.clone())));
    assert_eq!(Replay::from_json(&replay.to_json()), Ok(replay));
    let examples = &liza(&format!("sim {same} -n 500")).json()["examples"];
    assert_eq!(examples["closest"], report.closest_fight().unwrap());
}

#[test]
fn a_caller_can_stop_a_simulation() {
    let scenario = Scenario::load("gen5/reference").unwrap();
    let enough = |played, _| if played < 1000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let report = Simulation::new(1_000_000_000).threads(1).run_with(&scenario, enough).unwrap();
    assert!((1000..2000).contains(&report.fights()));
}

#[test]
fn an_error_has_its_place_and_both_languages() {
    let desk = Desk::new();
    let path = desk.write("duel.toml", "rules = 'gen5'\nsides = []").path("duel.toml");
    let error = Scenario::load(path.to_str().unwrap()).unwrap_err();
    assert_eq!(error.place().map(|place| (place.line, place.column)), Some((2, 1)));
    assert_eq!(error.help(Language::Spanish), Some("¿quisiste decir `side`?"));
    assert!(error.to_string().contains(error.message(Language::English)));
}

#[test]
fn eval_gives_typed_values() {
    let rules = Rules::load("gen5").unwrap();
    let values = ["2 ^ 10", "1 < 2", "ability.ember.effect"].map(|expression| rules.eval(expression).unwrap());
    assert_eq!(values, [Value::Number(1024.0), Value::Bool(true), Value::Id("burn".into())]);
}

/// Taking one of these traits away would break a caller's build, so it breaks this one first.
const _: () = {
    const fn crosses_threads<T: Send + Sync + Clone + std::fmt::Debug>() {}
    crosses_threads::<(Rules, Scenario, Simulation, liza::Report, Replay, liza::Fight, liza::Error)>()
};
