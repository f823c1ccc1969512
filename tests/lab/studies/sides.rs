//! Whose wins a question counts.

use super::{DUEL, first_wins, holds, range};
use crate::desk::Desk;

/// With sides that are not named after their units.
fn lettered() -> Desk {
    let desk = range();
    desk.write("range/scenarios/duel.toml", DUEL.replace("\"Red\"", "\"A\"").replace("\"Blue\"", "\"B\""));
    desk
}

#[test]
fn any_side_can_be_asked_about() {
    let (desk, blue_wins) = (lettered(), |aim| 1.0 - first_wins(0.3, aim));
    for side in ["b", "2", "Blue"] {
        let answer = desk.json(&format!("compare range/duel --with unit.blue.aim=0.6 -n 2000 --side {side}"));
        assert!(answer["side"] == "B" && answer["side_unit"] == "blue", "{answer}");
        holds(&answer["variants"][0], blue_wins(0.6) - blue_wins(0.4));
    }
    let swept = desk.json("sweep range/duel --vary unit.blue.aim=0.2..0.8:0.6 -n 2000 --side B");
    holds(&swept["points"][1], blue_wins(0.8));
    let target = blue_wins(0.6);
    holds(&desk.json(&format!("solve range/duel --vary unit.blue.aim=0..1 --target {target} -n 2000 --side B")), 0.6);
}

#[test]
fn a_field_replaces_the_other_side() {
    let line = "compare range/duel --with unit.blue.speed=15 --against veteran --side B -n 2000";
    holds(&lettered().json(line)["variants"][0]["rate"], first_wins(0.4, 0.6));
}

#[test]
fn an_answer_says_for_whom_it_speaks() {
    let desk = lettered();
    for (question, for_red, for_blue) in [
        ("compare range/duel --with unit.blue.aim=0.9", "worse for A (red)", "better for B (blue)"),
        ("sweep range/duel --vary unit.blue.aim=0..1:0.5", "A (red) wins", "B (blue) wins"),
        ("solve range/duel --vary unit.blue.aim=0..1 --target 0.5", "A (red) wins 50%", "B (blue) wins 50%"),
    ] {
        desk.run(&format!("{question} -n 300")).says(&[for_red, "`--side B`"]);
        assert!(!desk.run(&format!("{question} -n 300 --side B")).says(&[for_blue]).out.contains("--side"));
    }
    let both = desk.run("compare range/duel --with unit.blue.aim=0.9 --with unit.red.aim=0.9 -n 10").exits(0);
    assert!(!both.out.contains("--side"));
}
