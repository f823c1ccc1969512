use super::{first_wins, holds, number, range};
use crate::desk::{items, liza};
use serde_json::Value;

#[track_caller]
fn weight<'a>(answer: &'a Value, stat: &str) -> &'a Value {
    items(&answer["weights"]).iter().find(|it| it["stat"] == stat).unwrap_or_else(|| panic!("no `{stat}` in {answer}"))
}

fn steps<const N: usize>(arguments: &str, stats: [&str; N]) -> [f64; N] {
    let answer = range().json(&format!("weights range/duel --unit red -n 10 {arguments}"));
    stats.map(|stat| number(&weight(&answer, stat)["step"]))
}

#[test]
fn stats_are_ranked_by_what_they_add_to_their_own_side() {
    let answer = range().json("weights range/duel --unit Blue -n 4000 --step speed=5");
    let gain = |aim| first_wins(0.3, 0.4) - first_wins(0.3, aim);
    holds(weight(&answer, "aim"), gain(0.45));
    holds(weight(&answer, "scope"), gain(0.42));
    holds(weight(&answer, "speed"), first_wins(0.4, 0.3) - (1.0 - first_wins(0.3, 0.4)));
    let deltas: Vec<_> = items(&answer["weights"]).iter().map(|it| number(&it["delta"])).collect();
    assert!(answer["side"] == "Blue" && deltas.len() == 6 && deltas.is_sorted_by(|a, b| a >= b), "{answer}");
}

/// Venusaur has only physical moves, so Ninetales has no use for Special Defense, though Venusaur has.
#[test]
fn an_unused_stat_weighs_exactly_0() {
    let unread = range().json("weights range/duel --unit red -n 300");
    let unread_here = liza("weights gen5/reference --unit ninetales --stat spd -n 300 --json").json();
    for weight in [weight(&unread, "charm"), weight(&unread_here, "spd")] {
        assert_eq!(["delta", "low", "high"].map(|field| number(&weight[field])), [0.0; 3], "{weight}");
    }
    let read = liza("weights gen5/reference --unit venusaur --step spd=50 --stat spd -n 300 --json").json();
    assert_eq!(weight(&read, "spd")["verdict"], "better");
}

#[test]
fn each_kind_of_stat_gets_a_fitting_step() {
    assert_eq!(steps("", ["hp", "aim", "speed", "charm"]), [1.0, 0.05, 0.6, 2.0]);
    // Nobody has any. One has a maximum; of the other, 100 changes 0.3% of these fights and 1,000 changes 2.6%.
    assert_eq!(steps("--set unit.red.aim=0.1 --set unit.blue.aim=0.1", ["scope", "grit"]), [1.0, 1000.0]);
    assert_eq!(steps("--set unit.blue.grit=6000", ["grit"]), [300.0]);
    assert_eq!(steps("--set unit.red.aim=0.98 --set unit.red.scope=20", ["aim", "scope"]), [0.02, -1.0]);
}

#[test]
fn a_guessed_step_is_ranked_apart() {
    let line = "weights range/duel --unit red -n 2000 --set unit.red.aim=0.1 --set unit.blue.aim=0.1";
    let answer = range().json(line);
    assert_eq!(
        ["grit", "scope", "aim"].map(|stat| weight(&answer, stat)["step_is_guessed"] == true),
        [true, false, false]
    );
    let out = range().run(line).exits(0).out;
    let (sized, guessed) = out.split_once("Stats that nobody has").unwrap();
    assert!(!sized.contains("grit") && guessed.contains("grit"), "{out}");
}

#[test]
fn steps_can_be_given() {
    assert_eq!(steps("--step 20%", ["aim", "speed", "charm"]), [0.2, 2.0, 8.0]);
    assert_eq!(steps("--step 3 --step charm=-25%", ["aim", "speed", "charm"]), [0.05, 3.0, -10.0]);
}

#[test]
fn a_step_that_the_rules_forbid_is_left_out_and_said_so() {
    let ran = range().run("weights range/duel --unit red --set unit.red.speed=20 -n 50");
    ran.exits(0).says(&["Not weighed", "nobody is that fast"]);
}

#[test]
fn mistakes_are_named() {
    let desk = range();
    for (arguments, words) in [
        ("--unit rde", "`red`"),
        ("--unit red --stat sped", "`speed`"),
        ("--unit red --step 0", "cannot be 0"),
        ("--unit red --step aim=1,5", "not a number"),
        ("--unit red --step scope=0.5", "whole number"),
        ("--unit red --step aim=90%", "at most 1"),
        ("--unit red --step speed=100", "nobody is that fast"),
    ] {
        desk.run(&format!("weights range/duel {arguments}")).refuses(&[words]);
    }
    liza("weights gen5/reference --unit ninetales --stat type1").refuses(&["cannot be weighed"]);
}
