use super::{aim_for, first_wins, holds, number, range};
use crate::desk::{items, near};
use serde_json::{Value, json};

fn solve(arguments: &str) -> Value {
    range().json(&format!("solve range/duel -n 4000 --vary {arguments}"))
}

#[test]
fn it_finds_the_value_on_a_rising_curve_and_on_a_falling_one() {
    // Red wins half when 0.3 = 0.5 × (0.3 + 0.7 × Blue's aim).
    for (arguments, truth) in
        [("red.aim=0..1 --target 70%", aim_for(0.7, 0.4)), ("blue.aim=0..1 --target 0.5", 3.0 / 7.0)]
    {
        let answer = solve(&format!("unit.{arguments}"));
        holds(&answer, truth);
        near(&answer["value"], truth, 0.025);
        assert_eq!(
            [&answer["finding"], &answer["elsewhere"], &answer["open_ended"]],
            [&json!("found"), &json!(false), &json!(false)]
        );
        // Values far from the target are dropped early.
        assert!(answer["points"][0]["fights"] == 256 && number(&answer["high"]) - number(&answer["low"]) < 0.07);
    }
}

#[test]
fn a_wide_range_is_searched_as_finely() {
    holds(&solve("unit.red.grit=0..1e12 --target 0.6"), (aim_for(0.6, 0.4) - 0.3) * 100_000.0);
}

#[test]
fn only_whole_or_stepped_values_are_tried() {
    for (arguments, step) in [("unit.red.scope=0..20", 1.0), ("unit.red.grit=0..41000:2500", 2500.0)] {
        let answer = solve(&format!("{arguments} --target 0.7"));
        assert!(items(&answer["points"]).iter().all(|point| number(&point["value"]) % step == 0.0), "{answer}");
    }
}

#[test]
fn a_jump_over_the_target_is_called_one() {
    // A second hit point lifts Red from 52% to 77%.
    let whole = solve("unit.red.hp=1..9 --target 0.7");
    assert_eq!(
        ["finding", "low", "high", "value"].map(|field| whole[field].clone()),
        [json!("jumps"), json!(1.0), json!(2.0), json!(2.0)]
    );
    let line = "unit.red.speed=3..19 --target 0.36";
    assert_eq!(solve(line)["value"], 10.0);
    range().run(&format!("solve range/duel -n 4000 --vary {line}")).exits(0).says(&["jumps over it at 10."]);
}

#[test]
fn a_range_that_does_not_hold_the_target_is_said_not_to() {
    for (target, finding, nearest) in [(0.9, "always_below", 0.5), (0.1, "always_above", 0.2)] {
        let line = format!("solve range/duel --vary unit.red.aim=0.2..0.5 --target {target} -n 2000");
        let answer = range().run(&format!("{line} --json")).exits(1).json();
        assert!(answer["finding"] == finding && ["value", "low", "high"].iter().all(|field| answer[field].is_null()));
        holds(&answer["nearest"], first_wins(nearest, 0.4));
        range().run(&line).exits(1).says(&["does not hold the target"]);
    }
}

#[test]
fn a_second_solution_and_an_open_end_are_flagged() {
    let hump = solve("ability.shoot.sway=-0.5..0.5 --target 0.4");
    assert!(number(&hump["high"]) < 0.0 && hump["elsewhere"] == true, "{hump}");
    let flat = solve(&format!("unit.red.charm=0..100 --target {}", first_wins(0.3, 0.4)));
    assert!(flat["low"] == 0.0 && flat["high"] == 100.0 && flat["open_ended"] == true, "{flat}");
}

#[test]
fn against_a_field_the_mean_meets_the_target() {
    let rates = [0.1, 0.6].map(|other| first_wins(0.25, other));
    let answer = solve(&format!("unit.red.aim=0..1 --against all --target {}", (rates[0] + rates[1]) / 2.0));
    holds(&answer, 0.25);
    assert_eq!(items(&answer["opponents"]).len(), 2);
    items(&answer["opponents"]).iter().zip(rates).for_each(|(found, rate)| near(&found["win_rate"], rate, 0.04));
}

#[test]
fn mistakes_are_named() {
    let desk = range();
    for (arguments, words) in [
        ("0..1 --target 50", "less than 1, not 50"),
        ("0..1 --target -0.1", "more than 0"),
        ("0..1 --target 1", "less than 1"),
        ("0..1 --target nan", "not NaN"),
        ("1..0 --target 0.5", "reversed"),
        ("0..1 --target 0.5 --error 0", "the error must be"),
        ("0..1 --target 0.5 --vary unit.blue.aim=0..1", "one value"),
    ] {
        desk.run(&format!("solve range/duel --vary unit.red.aim={arguments}")).refuses(&[words]);
    }
}

#[test]
fn a_stat_that_is_never_read_needs_no_wider_range() {
    let told = |stat: &str| range().run(&format!("solve range/duel --vary unit.red.{stat}=0..9 --target 0.9 -n 300"));
    assert!(!told("charm").exits(1).says(&["never read charm (red)"]).out.contains("wider"));
    assert!(!told("grit").exits(1).says(&["Try a wider range"]).out.contains("never read"));
}
