use super::{first_wins, holds, number, range};
use crate::desk::items;
use serde_json::{Value, json};

fn jumps(answer: &Value) -> Vec<(f64, f64)> {
    items(&answer["breakpoints"]).iter().map(|it| (number(&it["from"]), number(&it["to"]))).collect()
}

#[test]
fn a_smooth_curve_has_exact_steps_and_no_breakpoints() {
    let answer = range().json("sweep range/duel --vary unit.red.aim=0.1..0.7:0.1 -n 2000");
    assert_eq!(answer["axes"][0]["values"], json!([0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]));
    items(&answer["points"]).iter().for_each(|point| holds(point, first_wins(number(&point["values"][0]), 0.4)));
    assert_eq!(jumps(&answer), []);
}

#[test]
fn overtaking_is_a_breakpoint_and_so_is_each_half_of_a_tie() {
    let desk = range();
    let answer = desk.json("sweep range/duel --vary unit.red.speed=5..16:2 -n 1000");
    assert_eq!((jumps(&answer), items(&answer["points"]).len()), (vec![(9.0, 11.0)], 6));
    holds(&answer["breakpoints"][0], first_wins(0.3, 0.4) + first_wins(0.4, 0.3) - 1.0);
    let line = "sweep range/duel --vary unit.red.speed=6..14:1 -n 1000";
    assert_eq!(jumps(&desk.json(line)), [(9.0, 10.0), (10.0, 11.0)]);
    desk.run(line).exits(0).says(&["Breakpoints", "from 9 to 10"]);
}

/// More points than are linked at once, so that neighbours fall in different groups.
#[test]
fn a_grid_pairs_each_point_with_its_neighbours() {
    let answer = range().json("sweep range/duel --vary unit.red.scope=0..16:1 --vary unit.blue.aim=20%..100%:5% -n 60");
    let points = items(&answer["points"]);
    assert_eq!((points.len(), &points[18]["values"]), (17 * 17, &json!([1.0, 0.25])));
    for (at, point) in points.iter().enumerate() {
        let before = [at.checked_sub(17), at.checked_sub(1).filter(|_| at % 17 > 0)];
        for (change, before) in items(&point["changes"]).iter().zip(before) {
            let counted = change["gained"].as_f64().map(|gained| gained - number(&change["lost"]));
            assert_eq!(counted, before.map(|before| number(&point["wins"]) - number(&points[before]["wins"])));
        }
    }
}

#[test]
fn a_step_is_chosen_if_none_is_given() {
    let answer = range().json("sweep range/duel --vary unit.red.scope=0..3 --vary ability.shoot.sway=0..0.5 -n 1");
    assert_eq!([0, 1].map(|axis| number(&answer["axes"][axis]["step"])), [1.0, 0.05]);
}

#[test]
fn mistakes_are_named() {
    let desk = range();
    for (vary, words) in [
        ("unit.red.speed=9..5:1", "reversed"),
        ("unit.red.speed=5..5:1", "empty"),
        ("unit.red.speed=5..9:0", "more than 0"),
        ("unit.red.speed=5..9:-1", "more than 0"),
        ("unit.red.speed=5..9:7", "longer than the range"),
        ("unit.red.speed=5", "PATH=FROM..TO"),
        ("unit.red.speed=..9", "PATH=FROM..TO"),
        ("unit.red.speed=5..inf", "not a number"),
        ("unit.red.speed=5,5..9", "with a point"),
        ("unit.red.speed=5..25:5", "nobody is that fast"),
        ("unit.red.charm=1..494.000", "ambiguous"),
        ("unit.red.scope=1..5:0.5", "whole number"),
        ("unit.red.aim=0..2", "at most 1"),
        ("unit.red.sped=5..9", "`speed`"),
        ("unit.rde.speed=5..9", "`red`"),
        ("speed=5..9", "paths look like"),
        ("unit.red.charm=0..1e300:1e-300", "limit of 10000"),
        ("unit.red.charm=0..100:1 --vary unit.blue.charm=0..100:1", "10201 points"),
        ("unit.red.charm=0..1:1 --vary unit.blue.charm=0..300:1", "limit of 250"),
        ("unit.red.charm=0..1 --vary unit.RED.stats.Charm=2..3", "twice"),
        ("unit.red.hp=1..2 --vary unit.blue.hp=1..2 --vary unit.red.aim=0..1", "one value or two"),
        ("unit.blue.aim=0..1 --against all", "opponents replace"),
    ] {
        desk.run(&format!("sweep range/duel --vary {vary}")).refuses(&[words]);
    }
}

#[test]
fn a_percentage_of_a_plain_stat_is_warned_of() {
    let ran = |stat: &str| range().run(&format!("sweep range/duel --vary unit.red.{stat}=10%..50%:20% -n 10")).exits(0);
    crate::desk::has(&ran("charm").says(&["never read"]).err, &["not a percentage", "0.1 to 0.5"]);
    assert_eq!(ran("aim").err, "");
}
