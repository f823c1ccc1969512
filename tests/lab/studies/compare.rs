use super::{DUEL, first_wins, holds, number, range};
use crate::desk::{items, liza, near};
use serde_json::json;

#[test]
fn each_scenario_and_each_change_is_a_variant() {
    let desk = range();
    desk.write("range/scenarios/sharp.toml", DUEL.replace("speed = 12", "speed = 12, aim = 0.5"));
    let answer = desk.json("compare range/duel range/sharp --with unit.blue.aim=60% --with unit.red.speed=9 -n 4000");
    let (variants, now) = (items(&answer["variants"]), first_wins(0.3, 0.4));
    holds(&answer["baseline"], now);
    let truths = [first_wins(0.5, 0.4), first_wins(0.3, 0.6), 1.0 - first_wins(0.4, 0.3)];
    for ((variant, truth), verdict) in variants.iter().zip(truths).zip(["better", "worse", "worse"]) {
        holds(variant, truth - now);
        assert_eq!(variant["verdict"], verdict);
    }
    // With the same dice, better aim never loses a fight that worse aim won.
    assert_eq!((variants.len(), &variants[0]["lost"], &variants[1]["gained"]), (3, &json!(0), &json!(0)));
}

#[test]
fn the_fights_are_those_of_sim() {
    let (desk, dice) = (range(), "--set unit.blue.hp=2 -n 700 --seed 5");
    let answer = desk.json(&format!("compare range/duel --with unit.red.aim=0.5 {dice}"));
    let sim = desk.json(&format!("sim range/duel {dice} --set unit.red.aim=0.5"));
    let rate = &answer["variants"][0]["rate"];
    assert_eq!((&rate["wins"], &rate["mean_rounds"]), (&sim["sides"][0]["wins"], &sim["rounds"]["mean"]));
}

#[test]
fn what_differs_in_nothing_differs_by_exactly_0() {
    let answer = range().json("compare range/duel range/duel --with unit.red.charm=1 --with unit.red.aim=0.3 -n 200");
    for variant in items(&answer["variants"]) {
        assert_eq!(["delta", "low", "high"].map(|field| number(&variant[field])), [0.0; 3], "{variant}");
    }
}

#[test]
fn a_change_too_small_to_show_is_noise_and_not_nothing() {
    let (desk, line) = (range(), "compare range/duel --with unit.red.aim=0.300001 -n 500");
    let variant = &desk.json(line)["variants"][0];
    assert!(variant["delta"] == 0.0 && number(&variant["high"]) > first_wins(0.300_001, 0.4) - first_wins(0.3, 0.4));
    desk.run(line).exits(0).says(&["within the noise"]);
    desk.run(&format!("{line} --lang es")).exits(0).says(&["dentro del ruido"]);
}

#[test]
fn an_error_is_reached_without_many_fights_to_spare() {
    let answer = range().json("compare range/duel --with unit.red.aim=0.35 --error 0.005");
    let (variant, gain) = (&answer["variants"][0], first_wins(0.35, 0.4) - first_wins(0.3, 0.4));
    assert!(answer["stopped"] == "precise" && number(&variant["high"]) - number(&variant["delta"]) <= 0.005);
    let needed = gain * (1.0 - gain) * (1.96 / 0.005) * (1.96 / 0.005);
    near(&variant["rate"]["fights"], needed, needed / 3.0);
    let short = range().run("compare range/duel --with unit.red.aim=0.35 --error 0.001 -n 100").exits(0);
    assert!(short.err.contains("ran out"));
}

#[test]
fn shared_dice_narrow_the_interval_of_a_small_change_of_attack() {
    let weights = liza("weights sword-x-staff/mirror --unit left --stat atk -n 1 --json").json();
    let attack = number(&weights["weights"][0]["value"]) * 1.02;
    let answer = liza(&format!("compare sword-x-staff/mirror --with unit.left.atk={attack} -n 1000 --json")).json();
    let width = |of: &serde_json::Value| number(&of["high"]) - number(&of["low"]);
    let (one, other) = (width(&answer["baseline"]), width(&answer["variants"][0]["rate"]));
    let share = width(&answer["variants"][0]) / (one * one + other * other).sqrt();
    assert!(share <= 0.6, "{share}");
}

#[test]
fn a_field_is_met_equally_often() {
    let desk = range();
    desk.write(
        "rival.toml",
        DUEL.replace("..", "range").replace("aim = 0.4", "aim = 0.9").replace("\"blue\"", "\"x\""),
    );
    let answer = desk.json("compare range/duel --with unit.red.aim=0.5 --against all --against rival.toml -n 5999");
    let mean = |aim| [0.1, 0.6, 0.9].map(|other| first_wins(aim, other)).iter().sum::<f64>() / 3.0;
    assert_eq!(
        (&answer["against"], &answer["baseline"]["fights"]),
        (&json!(["rookie", "veteran", "rival"]), &json!(6000))
    );
    holds(&answer["baseline"], mean(0.3));
    holds(&answer["variants"][0], mean(0.5) - mean(0.3));
}

#[test]
fn mistakes_are_named() {
    let desk = range();
    for (arguments, words) in [
        ("", "nothing to compare"),
        ("--with unit.rde.aim=1", "`red`"),
        ("--with unit.red.aim", "PATH=VALUE"),
        ("--with unit.red.speed=30", "nobody is that fast"),
        ("--with unit.red.aim=1 --against rokie", "`rookie`"),
        ("--with unit.red.aim=1 --against gen5/reference", "other rules"),
        ("--with 'unit.red.aim=1; unit.BLUE.aim=1' --against all", "opponents replace"),
        ("--with unit.red.aim=1 --against all --side blue", "opponents replace"),
        ("--with unit.red.aim=1 --side Bleu", "`Blue`"),
        ("--with unit.red.aim=1 --side 3", "unknown side `3`"),
        ("--with unit.red.aim=1 -n 0", "number of fights"),
        ("--with unit.red.aim=1 --error 2", "the error must be"),
        ("nowhere.toml", "nowhere.toml"),
    ] {
        desk.run(&format!("compare range/duel {arguments}")).refuses(&[words]);
    }
}

#[test]
fn a_change_to_a_unit_that_the_field_replaces_is_warned_of() {
    let warning = |rest| range().run(&format!("compare range/duel --with unit.red.aim=1 -n 20 {rest}")).exits(0).err;
    assert!(warning("--set unit.blue.aim=0.1 --against all").contains("`--set unit.blue.aim=0.1` did nothing"));
    assert_eq!(warning("--set unit.blue.aim=0.1") + &warning("--set unit.red.aim=0.1 --against all"), "");
}
