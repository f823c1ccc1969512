//! `liza test` and `liza check`.

use crate::desk::{Desk, Ran, items, liza};

#[test]
fn every_built_in_passes_its_own_tests_and_the_common_checks() {
    for game in liza::Rules::built_in() {
        liza(&format!("check {game}")).exits(0).says(&["no mistakes"]);
        let results = liza(&format!("test {game} --json")).exits(0).json();
        assert!(results["failed"] == 0 && !items(&results["tests"]).is_empty(), "{game}");
        for check in ["ends", "threads", "alone", "logging", "cloning", "specialising", "pools", "deaths", "mirror"] {
            assert!(items(&results["conformance"]).iter().any(|it| it["check"] == check), "{game}: {check}");
        }
    }
}

/// A test of a jab that lands half the time for 1 to 6. Its own lines start at line 7.
fn run(test: &str) -> Ran {
    let jab = "ability.jab.hit = 'if chance(lands, 0.5) { target.hp -= roll(force, 1, 6) * 10 / source.atk }'";
    let head = "[[test]]\nname = 'mine'\nsource = { preset = 'boxer' }\ncast = 'jab'";
    Desk::game(&format!("{jab}\n{head}\n{test}")).run("test game --only mine")
}

#[test]
fn forced_rolls_decide_the_fight() {
    let test = "rolls = { lands = true, force = 4 }\nexpect = 'target.hp == 96'\n\
                [[test.then]]\nrounds = 2\nrolls = { lands = [false, true], force = [6] }\nexpect = 'target.hp == 90'";
    run(test).exits(0).says(&["✓ mine", "1 passed, 0 failed"]);
}

#[test]
fn a_failed_comparison_shows_both_sides() {
    let ran = run("rolls = { lands = true, force = 4 }\nexpect = 'target.hp == source.hp - 5'");
    ran.exits(1).says(&[
        "✗ mine",
        "`target.hp` = 96, `source.hp - 5` = 95",
        "game/rules.toml:8:11",
        "0 passed, 1 failed",
    ]);
}

#[test]
fn a_roll_that_is_unused_misspelt_or_impossible_fails() {
    for (rolls, words) in [
        ("lands = false, force = 3", "`force` was never rolled"),
        ("lands = [false, false]", "left unused: 2 given, 1 rolled"),
        ("land = false", "did you mean `lands`?"),
        ("lands = true, force = 7", "`force` cannot give 7"),
        ("target.lands = false", "left unused"),
    ] {
        run(&format!("rolls = {{ {rolls} }}\nexpect = 'true'")).exits(1).says(&[words, "game/rules.toml:7:"]);
    }
}

#[test]
fn a_result_for_every_roll_passes_over_certain_ones_but_must_meet_another() {
    let sure = "do = 'if chance(sure, 1) { target.hp = 50 }'\nexpect = 'target.hp == 50'";
    run(&format!("rolls = {{ sure = false }}\n{sure}")).exits(1).says(&["`sure` cannot give false: its chance is 1"]);
    run(&format!("rolls = {{ lands = false }}\n{}", sure.replace("sure", "lands"))).exits(0);
}

#[test]
fn each_copy_of_a_thing_is_legal_or_not_by_its_own_values() {
    let desk = Desk::game(
        "defaults.equipment.values.rank = 1\nequipment.ring.slot = 'rings'\n[slots.rings]\nholds = 'equipment'\n\
         count = 2\nvalues = 'rank'\nlegal = { if = 'item.rank <= 3', reason = 'too fine' }",
    );
    let check = |ranks: [u8; 2]| {
        let rings = ranks.map(|rank| format!("{{ id = 'ring', rank = {rank} }}")).join(", ");
        let sides = crate::desk::SIDES.replace("\"boxer\"", &format!("'boxer', equip = [{rings}]"));
        desk.write("duel.toml", format!("rules = 'game'\n{sides}")).run("check duel.toml")
    };
    check([1, 3]).exits(0);
    check([1, 4]).refuses(&["too fine"]);
}

#[test]
fn a_fault_or_a_refusal_passes_only_where_it_is_expected() {
    let divides = "rolls = { lands = true }\nset = { 'unit.source.atk' = 0 }\n";
    run(&format!("{divides}fault = 'by zero'")).exits(0);
    run(&format!("{divides}expect = 'true'")).exits(1).says(&["the fight faulted"]);
    run("fault = 'by zero'").exits(1).says(&["there was none"]);
    run("target = { stats.hp = 0 }\nrefused = 'more than 0'").exits(0);
    run("refused = 'more than 0'").exits(1).says(&["the scenario was accepted"]);
}

#[test]
fn a_condition_that_never_comes_true_fails() {
    run("until = 'source.hp < 100'\nexpect = 'true'").exits(1).says(&["ended before this came true"]);
}

#[test]
fn a_test_that_checks_nothing_is_a_mistake() {
    run("").refuses(&["checks nothing"]);
    liza("test gen5 --only dragons").refuses(&["no test has `dragons`"]);
}

#[test]
fn a_changed_value_fails_the_tests_that_pin_it() {
    liza("test gen5 --only 'ember gains' --set ability.ember.power=50").exits(1).says(&["✗ Ember gains STAB"]);
}

#[test]
fn a_ruleset_without_scenarios_is_checked_on_its_presets() {
    let desk = Desk::game("");
    std::fs::remove_dir_all(desk.path("ring/scenarios")).unwrap();
    assert_eq!(desk.json("test game")["conformance"][0]["scenario"], "boxer, boxer");
}

#[test]
fn check_looks_at_every_mode_and_scenario() {
    Desk::game("[mode.day]\n[mode.night]\nability.jab.hit = 'oops'").run("check game").refuses(&["`oops`"]);
    let desk = Desk::game("[require.strong]\nif = 'source.atk > 10'\nof = 'unit'\nreason = 'too weak to box'");
    desk.run("check game").refuses(&["too weak to box"]);
}
