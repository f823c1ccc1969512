//! The games under `examples/`, which have no code of their own.

use crate::desk::{Desk, Ran, events, is_rate, items, near};
use serde_json::Value;

/// `EXAMPLES` in the line stands for their folder.
fn line(line: &str) -> String {
    line.replace("EXAMPLES", &shlex::try_quote(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap())
}

#[track_caller]
fn json(typed: &str) -> Value {
    Desk::new().json(&line(typed))
}

#[test]
fn both_pass_their_tests_and_the_common_checks() {
    for game in ["tabletop", "monsters"] {
        let results = json(&format!("test EXAMPLES/{game} -n 30"));
        assert!(results["failed"] == 0 && items(&results["tests"]).len() >= 10, "{results}");
        assert!(items(&results["conformance"]).iter().any(|it| it["check"] == "mirror"));
    }
}

#[test]
fn the_tabletop_game_has_the_odds_that_are_worked_out_on_paper() {
    let (advantage, disadvantage) = ("hero.abilities=[wild_swing]", "dummy.equip=[shifting_cloak]");
    // With +1 and the ties, the hero goes first if its die is at most 1 below the other: 210 + 19 ways of 400.
    let first = 229.0 / 400.0;
    let cases: [(&[&str], usize, f64); 12] = [
        (&[], 0, 10.0 / 20.0),
        (&[advantage], 0, 1.0 - 0.5 * 0.5),
        (&[disadvantage], 0, 0.5 * 0.5),
        (&[advantage, disadvantage], 0, 0.5),
        // Only a 20 hits, and only a 1 misses.
        (&["dummy.ac=30"], 0, 1.0 / 20.0),
        (&["dummy.ac=30", advantage], 0, 1.0 - 0.95 * 0.95),
        (&["dummy.ac=0"], 0, 19.0 / 20.0),
        // It takes a critical hit, and then 2d8 reach 9 in 36 ways of 64.
        (&["dummy.hp=9"], 0, 0.05 * 36.0 / 64.0),
        // The save fails on 1 to 10, and 3d6 reach 10 in 135 ways of 216. Half of them never does.
        (
            &["hero.slots=1", "hero.abilities=[flame_fan]", "hero.dc=13", "dummy.dex=2", "dummy.hp=10"],
            0,
            0.5 * 135.0 / 216.0,
        ),
        // The ward turns 11 to 15.
        (&["dummy.slots=1", "dummy.equip=[arcane_ward]"], 0, 5.0 / 20.0),
        // The hero misses, and the riposte hits on 10 or more.
        (&["hero.hp=1", "dummy.equip=[riposte]"], 1, 0.5 * 11.0 / 20.0),
        (
            &["hero.hp=1", "hero.ac=11", "hero.dex=1", "dummy.abilities=[club]", "dummy.policy=first"],
            0,
            first * 0.5 + (1.0 - first) * 0.5 * 0.5,
        ),
    ];
    for (changes, side, chance) in cases {
        let set: String = changes.iter().map(|change| format!(" --set unit.{change}")).collect();
        let rate =
            |command| json(&format!("{command} EXAMPLES/tabletop/one_swing{set}"))["sides"][side]["win_rate"].take();
        near(&rate("exact"), chance, 1e-12);
        is_rate(&rate("sim -n 4000"), chance, 4000);
    }
}

#[test]
fn a_spell_is_cast_no_more_often_than_there_are_slots() {
    let sets = "--set unit.hero.slots=2 --set unit.hero.abilities=[flame_fan,spark] --set unit.dummy.hp=999";
    let report = json(&format!("sim EXAMPLES/tabletop/one_swing -n 20 --set option.rounds=5 {sets}"));
    let casts = |id| &crate::desk::with_id(&report["units"][0]["abilities"], id)["tallies"]["casts"];
    assert_eq!([casts("flame_fan"), casts("spark")], [2.0, 3.0]);
}

#[test]
fn the_lab_answers_every_question_about_both() {
    for (game, team, unit, foe, stat) in
        [("tabletop", "ambush", "fighter", "orc", "attack"), ("monsters", "rivals", "cinderpup", "duskit", "atk")]
    {
        let (rules, path) = (format!("EXAMPLES/{game}"), format!("unit.{unit}"));
        let ask = |command: &str, rest: &str| json(&format!("{command} {rules}/duel {rest}"));
        let weaker = format!("{path}.hp=5");

        assert_eq!(ask("compare", &format!("-n 200 --with {weaker}"))["variants"][0]["verdict"], "worse");
        let weights = ask("weights", &format!("-n 400 --unit {unit} --step {stat}=4"));
        assert_eq!(weights["weights"][0]["verdict"], "better", "{weights}");
        let curve = ask("sweep", &format!("-n 100 --vary {path}.hp=5..205:100"));
        assert!(items(&curve["points"]).iter().map(|it| it["win_rate"].as_f64()).is_sorted());
        let even = ask("solve", &format!("-n 300 --vary {path}.hp=5..150 --target 0.5"));
        assert!(even["value"].as_f64().is_some_and(|hp| 5.0 < hp && hp < 150.0), "{even}");
        let best = ask("optimize", &format!("-n 100 --unit {unit} --candidates 6"));
        assert!(best["loadouts"].as_u64() > Some(1));
        let short = format!("--set {path}.hp=4 --set unit.{foe}.hp=4");
        let odds = ask("exact", &short)["sides"][0]["win_rate"].as_f64().unwrap();
        is_rate(&ask("sim", &format!("-n 2000 {short}"))["sides"][0]["win_rate"], odds, 2000);

        assert!(items(&json(&format!("matrix {rules} -n 10"))["presets"]).len() >= 4);
        let moved = json(&format!("diff {rules} {rules} -n 10 --scenario duel --with preset.{unit}.hp=5"));
        assert_eq!(items(&moved["changes"]).len(), 1);
        assert!(!events(&json(&format!("replay {rules}/{team} --explain --lang es")), "roll").is_empty());
    }
}

#[test]
fn a_player_switches_and_chooses_who_replaces_a_fallen_monster() {
    let desk = Desk::new();
    let mut command = desk.command(&line(
        "play EXAMPLES/monsters/rivals --json --set unit.bramblet.hp=1 --set unit.puddlefin_2.policy=first",
    ));
    // The computer would send Puddlefin out against water.
    desk.write("keys", "switch bramblet\nsend out cinderpup\nauto\n");
    let output = command.stdin(std::fs::File::open(desk.path("keys")).unwrap()).output().unwrap();
    let replay = Ran::from(output).exits(0).json();
    let units = |kind| events(&replay, kind).iter().map(|event| event["unit"].as_str().unwrap()).collect::<Vec<_>>();
    assert_eq!(units("death")[0], "bramblet");
    assert_eq!(units("entered")[..2], ["bramblet", "cinderpup"]);
}
