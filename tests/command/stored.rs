//! What the first release wrote, in `tests/stored`, opens whole. The host's and the browser's tests open their own.

use crate::desk::{Desk, Ran, events};
use serde_json::Value;

/// A later version may add fields, but must keep each of the old ones.
#[track_caller]
fn keeps(now: &Value, then: &Value, path: &str) {
    match then {
        Value::Object(old) => old.iter().for_each(|(key, old)| keeps(&now[key], old, &format!("{path}.{key}"))),
        Value::Array(old) => {
            assert_eq!(now.as_array().map(Vec::len), Some(old.len()), "{path}");
            old.iter().enumerate().for_each(|(index, old)| keeps(&now[index], old, &format!("{path}[{index}]")));
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

fn parsed(desk: &Desk, file: &str) -> Value {
    desk.read(file).parse().unwrap()
}

fn domsters(desk: &Desk, home: &str, now: &str, line: &str) -> Ran {
    let mut command = desk.command(&format!("domsters {line}"));
    command.env("LIZA_HOME", desk.path(home)).env("LIZA_NOW", now).env_remove("LIZA_DOMSTERS_RULES");
    Ran::of(command)
}

#[test]
fn a_ruleset_a_patch_and_a_scenario_play() {
    let desk = Desk::stored();
    assert_eq!(desk.json("test game -n 20")["failed"], 0);
    let fight = desk.json("replay scenario.toml");
    let left: Vec<_> = events(&fight, "pool").iter().map(|it| it["after"].as_f64().unwrap()).collect();
    // Three times an attack of 18 + 2; then 20² / (20 + 8), rounded; then the last blow.
    assert_eq!(left, [70.0 - 60.0, 110.0 - 14.0, 0.0]);
    assert_eq!(fight["winner"], "Red");
}

#[test]
fn an_exported_workbook_carries_its_numbers() {
    let desk = Desk::stored();
    // It was exported from the patch, whose numbers are now nowhere else.
    desk.write("patch/rules.toml", "extends = '../game'\n[mode.usual]\n[mode.steady]");
    desk.run("new tuned --from patch --table workbook.xlsx").exits(0);
    let numbers = |rules: &str| desk.run(&format!("eval {rules} heavy_blow.power combat.spread")).exits(0).out;
    assert_eq!([numbers("patch --mode steady"), numbers("tuned --mode steady")], ["1.8\n15\n", "3\n0\n"]);
}

#[test]
fn replays_keep_every_field() {
    let desk = Desk::stored();
    let told = [
        ("replay.json --explain", "ana uses Smash → bo strike: target=bo, power=3, amount=60"),
        ("board.json --board", "Knight walks to [10, 10]"),
        ("live.json", "Ana uses smite → dummy 2"),
    ];
    for (words, line) in told {
        desk.run(&format!("replay {words}")).exits(0).says(&[line]);
        let file = words.split(' ').next().unwrap();
        let mut saved = parsed(&desk, file);
        saved.as_object_mut().unwrap().remove("live");
        keeps(&desk.json(&format!("replay {file}")), &saved, file);
    }
}

#[test]
fn a_live_fight_follows_its_orders_again() {
    // The status would also tell of any new number in `atlyss`, which is no fault of the file.
    let again = Desk::stored().run("replay live.json --rerun practice --json").json();
    let casts = events(&again, "cast");
    let ordered = casts.iter().find(|cast| cast["origin"]["ability"] == "smite").unwrap();
    assert_eq!((&ordered["target"], &again["winner"]), (&"dummy_2".into(), &"Ana".into()));
}

#[test]
fn a_collection_and_its_export_hold_the_same_game() {
    let desk = Desk::stored();
    let saved = parsed(&desk, "collection.json");
    let noon = format!("{}T12:00:00Z", saved["player"]["day"].as_str().unwrap());
    domsters(&desk, "elsewhere", &noon, "import collection.json").exits(0);
    for home in ["home", "elsewhere"] {
        let now = domsters(&desk, home, &noon, "export").exits(0).json();
        ["player", "creatures"].into_iter().for_each(|part| keeps(&now[part], &saved[part], part));
    }
}

#[test]
fn venues_open_and_newer_ones_are_refused() {
    let desk = Desk::stored();
    let on_a_wednesday = |line| domsters(&desk, "home", "2030-01-30T12:00:00Z", line);
    on_a_wednesday("arenas").exits(0).says(&[
        "The Pit · 2v2 · prize: 210 coins",
        "Two at once. Tick · level 4 · Search",
        "Warden · level 30 · Login · Epic · Glitch · Gen 2 Page",
        "--event fair Barker",
    ]);
    desk.write("home/domsters/bosses.toml", "format = 2\n[lair.deep]");
    on_a_wednesday("fight --boss warden --auto").refuses(&["is in format 2", "bosses.toml"]);
}
