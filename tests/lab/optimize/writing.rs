//! A scenario that is written reads back as it was.

use crate::desk::{Desk, built_in_scenarios};
use liza::{Language, Scenario};

fn rewritten(scenario: &Scenario, desk: &Desk, folder: &str) -> Scenario {
    let file = format!("{folder}/copy.toml");
    desk.write(&file, "").write(&file, scenario.to_toml(desk.path(folder)).unwrap());
    Scenario::load(desk.path(&file).to_str().unwrap()).unwrap()
}

fn events(scenario: &Scenario) -> serde_json::Value {
    serde_json::from_str::<serde_json::Value>(&scenario.replay(1, 0).unwrap().to_json()).unwrap()["events"].take()
}

#[test]
fn every_built_in_scenario_reads_back_to_the_same_fight() {
    let desk = Desk::new();
    for name in built_in_scenarios() {
        let scenario = Scenario::load(&name).unwrap();
        let copy = rewritten(&scenario, &desk, "out");
        assert_eq!(copy.name(Language::Spanish), scenario.name(Language::Spanish));
        assert_eq!(events(&copy), events(&scenario), "{name}");
    }
}

const GAME: &str = r#"
[game]
tags = ["quick"]
[mode.calm]
[mode.wild.rule.luck.values]
edge = 2
[enum]
stance = ["high", "low"]
[option]
windy = false
stance = "high"
[rule.luck]
values = { edge = 1, steps = [1, 2] }
[slots.gear]
holds = "equipment"
count = 2
values = ["grade", "stance"]
[defaults.equipment.values]
grade = 1
stance = "high"
[equipment.glove]
slot = "gear"
[status.dazed]
values.next = "status.none"
"#;

const EVERYTHING: &str = r#"format = 1
rules = "../game"
mode = "wild"
name = { en = 'The "big" one', es = "El grande" }
description = "No more"

[options]
windy = true
stance = "low"

[set]
"status.dazed.next" = "dazed"
"equipment.glove.grade" = 0.1
"rule.luck.steps" = [3, 4.5, -1]

[[side]]
name = "Red"

[[side.unit]]
id = "red corner"
name = "Ñu"
preset = "boxer"
abilities = []
equip = [
  { id = "glove", grade = 3, stance = "low" },
  "glove",
]
tags = ["quick"]
policy = "random"
stats = { hp = 2640000, atk = 0.30000000000000004 }

[[side.unit]]
id = "second"
bench = true

[[side]]
name = "Blue"

[[side.unit]]
id = "blue"
preset = "boxer"
"#;

#[test]
fn all_that_a_file_can_hold_is_written() {
    let desk = Desk::game(GAME);
    desk.write("mine/all.toml", EVERYTHING);
    let scenario = Scenario::load(desk.path("mine/all.toml").to_str().unwrap()).unwrap();
    assert_eq!(scenario.to_toml(desk.path("mine")).unwrap(), EVERYTHING);
}

#[test]
fn a_folder_of_rules_is_found_from_wherever_the_file_is() {
    let desk = Desk::game("");
    // A folder with a built-in's name must not turn into the built-in.
    desk.write("gen5/rules.toml", "extends = '../game'\nstat.atk = 25");
    let scenario = Scenario::load(desk.path("gen5/mirror").to_str().unwrap()).unwrap();
    for (folder, rules) in [("far/away", "../../gen5"), (".", "./gen5"), ("gen5", ".")] {
        assert_eq!(events(&rewritten(&scenario, &desk, folder)), events(&scenario));
        assert!(desk.read(&format!("{folder}/copy.toml")).contains(&format!("rules = \"{rules}\"")));
    }
}
