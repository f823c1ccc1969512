//! What reports and replays hold for the web lab's charts and scene.

use crate::desk::{Desk, events};
use liza_lab::report::Course;
use liza_lang::Language;
use liza_rules::{Library, Memory};
use serde_json::json;

#[test]
fn each_length_and_ending_names_a_fight_that_went_so() {
    let desk = Desk::game("ability.jab.hit = 'if chance(lands, 0.7) { target.hp -= 50 }'\ngame.limit = 3");
    let report = desk.json("sim game/mirror -n 300 --threads 1");
    assert_eq!(report, desk.json("sim game/mirror -n 300 --threads 3"));
    let examples = report["examples"]["by_length"].as_array().unwrap();
    // Either boxer can win in round 2 or 3, and the limit is a draw.
    assert_eq!(examples.len(), 5);
    assert_eq!(examples.iter().map(|it| it["fights"].as_u64().unwrap()).sum::<u64>(), 300);
    for example in examples {
        let replay = desk.json(&format!("replay game/mirror --fight {}", example["fight"]));
        assert_eq!((&replay["rounds"], &replay["winner"]), (&example["rounds"], &example["winner"]));
    }
    for ending in report["endings"].as_array().unwrap() {
        assert_eq!(desk.json(&format!("replay game/mirror --fight {}", ending["fight"]))["ending"]["id"], ending["id"]);
    }
}

fn course(patch: &str, fights: u64) -> Course {
    let (desk, mut files) = (Desk::game(patch), Memory::default());
    for file in ["ring/rules.toml", "ring/scenarios/mirror.toml", "game/rules.toml"] {
        files.add(file, desk.read(file).into_bytes());
    }
    let scenario = Library::new(Memory::default(), files).scenario("game/mirror").unwrap();
    Course::sample(&scenario, 1, fights, Language::English).unwrap()
}

#[test]
fn the_course_follows_the_vital_pool_round_by_round() {
    let course = course("stat.atk = 40\ngame.ties = 'listed'", 3);
    assert_eq!((course.fights, &course.rounds[..]), (3, &[0, 1, 2, 3][..]));
    assert_eq!(
        course.sides[0].mean.iter().map(|it| (it * 100.0).round()).collect::<Vec<_>>(),
        [100.0, 60.0, 20.0, 20.0]
    );
    assert_eq!(course.units[1].low, [1.0, 0.6, 0.2, 0.0]);
}

#[test]
fn the_course_has_a_spread_and_is_bounded() {
    let spread = course("ability.jab.hit = 'if chance(lands, 0.5) { target.hp -= 10 }'\ngame.limit = 1", 1_000_000);
    let side = &spread.sides[0];
    assert_eq!((spread.fights, side.low[1], side.high[1]), (500, 0.9, 1.0));
    // Four standard errors.
    assert!((side.mean[1] - 0.95).abs() < 0.009, "{side:?}");
    let long = course("stat.atk = 0\ngame.limit = 1000", 1);
    assert_eq!((long.rounds.len(), long.rounds.last()), (120, Some(&1000)));
    assert_eq!(course("ability.jab.hit = 'target.hp -= 1 / (source.atk - 10)'", 500).fights, 0);
}

#[test]
fn an_explained_replay_has_its_formulas_and_marks() {
    let desk = Desk::game(
        r#"
        tally.crits = { mark = { en = "Crit", es = "Crítico" }, strong = true }
        ability.jab.hit = "tally(crits); target.hp -= blow(source.atk)"
        function.blow.takes = "atk"
        function.blow.gives = """
        let base = (atk + 2) * (if atk == 10 { 2 } # doubled
          else { 1 })
        let total = base
        total += 1
        total
        """
        "#,
    );
    let replay = desk.json("replay game/mirror --explain");
    assert_eq!(
        replay["formulas"],
        json!({ "blow": { "base": "(atk + 2) * (if atk == 10 { 2 } else { 1 })", "total": "base" } })
    );
    assert_eq!(replay["names"]["marks"]["crits"], json!({ "name": { "en": "Crit", "es": "Crítico" }, "strong": true }));
    assert_eq!(replay["meters"], json!(["swing"]));
    assert_eq!(events(&replay, "pool")[0]["asked"], -25.0);
}

#[test]
fn a_shield_must_be_a_variable_that_is_a_number() {
    let status = |variable| Desk::game(&format!("status.ward = {{ shield = 'left', variables = {{ {variable} }} }}"));
    status("lift = 0").run("check game").refuses(&["left", "lift"]);
    status("left = true").run("check game").refuses(&["must be a number"]);
}

#[test]
fn a_meter_is_logged_when_its_pace_changes_or_it_is_set() {
    let desk = Desk::game(
        r#"
        game.limit = 3
        game.start = """
        after 0.5 { for u in units { apply(u, slow) } }
        after 1 { for u in units { apply(u, asleep) } }
        after 1.5 { for u in units { u.swing = 0.25 } }
        """
        status.slow.multiply.delay = 2
        status.asleep.add.sleep = 1
        stat.sleep = 0
        clock.swing.while = "unit.sleep == 0"
        "#,
    );
    let replay = desk.json("replay game/mirror");
    let red = events(&replay, "meter").into_iter().filter(|it| it["source"] == "red");
    assert_eq!(
        red.map(|it| json!([it["time"], it["progress"], it["every"]])).collect::<Vec<_>>(),
        [json!([0.0, 0.0, 1.0]), json!([0.5, 0.5, 2.0]), json!([1.0, 0.75, null]), json!([1.5, 0.25, null])]
    );
}

#[test]
fn a_shield_is_logged_over_all_its_copies() {
    let desk = Desk::game(
        r#"
        game.limit = 3
        game.start = "for u in units { apply(u, ward, left: 30, duration: 1.5); apply(u, ward, left: 5) }"
        [status.ward]
        stacking = "separate"
        shield = "left"
        variables.left = 0
        tick = "left -= 1"
        "#,
    );
    let replay = desk.json("replay game/mirror");
    let red = events(&replay, "shield").into_iter().filter(|it| it["unit"] == "red");
    assert_eq!(red.map(|it| it["amount"].as_f64().unwrap()).take(6).collect::<Vec<_>>(), [30., 35., 34., 33., 4., 3.]);
}
