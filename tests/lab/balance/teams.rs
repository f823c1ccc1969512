//! What each preset adds to a team.

use super::{coin, ids};
use crate::desk::{Desk, items, liza, near, with_id};

/// Blows fall on whoever hits hardest, and a healer gives back more than two of them take, but never to itself.
const HEALER: &str = r#"
game.limit = 40
ability.jab.target = "u in enemies highest u.atk"
ability.mend = { target = "u in allies where u != source lowest u.hp", hit = "target.hp += 25" }

[preset]
healer = { stats.atk = 0, abilities = ["mend"] }
brawler.like = "boxer"
bruiser.like = "boxer"
"#;

#[test]
fn a_healer_loses_every_duel_and_is_the_best_team_mate() {
    let desk = Desk::game(HEALER);
    let alone = &desk.json("matrix game -n 10")["presets"][3];
    assert!(alone["id"] == "healer" && alone["overall"]["win_rate"] == 0.0 && alone["dominated"] == true, "{alone}");
    // It turns an even fight into a sure win: half a win above the three others, so 3/8 above the average of the four.
    let together = &desk.json("matrix game --team 2 --matchups 60 -n 40")["presets"][0];
    assert_eq!(together["id"], "healer");
    near(&together["contribution"]["delta"], 0.375, 0.03);
}

const PRICED: &str = "[preset]
weak.stats = { cost = 1, power = 0 }
plain.stats = { cost = 2, power = 0.05 }
strong.stats = { cost = 4, power = 0.15 }
bargain.stats = { cost = 1, power = 0.1 }
priceless.stats = { cost = 9 }";

#[test]
fn a_cheap_unit_is_judged_for_its_cost() {
    let answer = coin(PRICED).json("matrix game --team 2 --budget 5 --matchups 80 -n 1000");
    assert_eq!((ids(&answer["presets"])[0], ids(&answer["left_out"])), ("bargain", vec!["priceless"]));
    // The mean power is 0.075 and the mean cost 2; the line through the four rises 0.2 / 6 for each coin.
    for (id, power, cost) in [("weak", 0.0, 1.0), ("plain", 0.05, 2.0), ("strong", 0.15, 4.0), ("bargain", 0.1, 1.0)] {
        let preset = with_id(&answer["presets"], id);
        near(&preset["contribution"]["delta"], power - 0.075, 0.01);
        near(&preset["for_cost"]["delta"], power - 0.075 - (cost - 2.0) * 0.2 / 6.0, 0.01);
    }
}

#[test]
fn teams_that_the_rules_refuse_are_drawn_again() {
    let desk = coin("require.cap = { of = 'unit', if = 'sum(u.power for u in allies) < 0.25', reason = 'too mighty' }");
    let answer = desk.json("matrix game --team 2 --matchups 40 -n 1");
    // Every legal team has the weak one, so nothing tells what it adds.
    assert!(answer["matchups"] == 40 && answer["refused"] != 0 && with_id(&answer["presets"], "weak")["teams"] == 80);
    assert!(items(&answer["presets"]).iter().all(|it| it["contribution"].is_null()), "{answer}");
    desk.run("matrix game --team 2 --matchups 40 -n 1").exits(0).says(&["cannot tell the presets apart"]);
}

#[test]
fn on_a_board_range_decides_who_stands_behind() {
    let desk = coin(
        "board = { shape = 'square', size = [2, 6], zones = [{ y = [0, 2] }, { y = [3, 5] }] }\nstat.range = 1\n\
         preset.weak.stats.range = 9\ngame.setup = '''\nfor u in units where u.side == 1 {\n\
         as u { let gap = min(distance(u, e) for e in enemies where e.range == 1)\n\
         u.hp = 1 / (if (gap > 2) == (u.range == 9) { 1 } else { 0 }) } }'''",
    );
    desk.run("matrix game --team 2 --matchups 32 -n 1").exits(0).says(&["The more range, the further back"]);
    // Placed by another stat, they trip the division above.
    desk.run("matrix game --team 2 --matchups 32 -n 1 --depth power").exits(1);
}

#[test]
fn tft_units_have_costs() {
    let line = "matrix tft --team 2 --budget 4 --preset sentinel,archer,golem,cleric,sunbow --matchups 35 -n 1";
    liza(line).exits(0).says(&["For its cost", "Sunbow: no team with it fits the budget"]);
}

#[test]
fn bad_input_is_refused() {
    let desk = coin(PRICED);
    desk.run("matrix game --team 0").refuses(&["from 1 to the limit of 32"]);
    desk.run("matrix game --team 33").refuses(&["from 1 to the limit of 32"]);
    desk.run("matrix game --team 3 --budget 3").refuses(&["the cheapest team of 3 costs 4"]);
    desk.run("matrix game --team 2 --budget nan").refuses(&["a number such as"]);
    desk.run("matrix game --team 2 --cost cots").refuses(&["`cost`"]);
    desk.run("matrix game --team 2 --matchups 5").refuses(&["from 38 to the limit of 100000"]);
    desk.run("matrix game --team 2 --depth power").refuses(&["board"]);
    liza("matrix gen5 --team 2 --budget 3").refuses(&["no stat `cost`", "--cost"]);
    let duels = coin("mode.duel.require.alone = { if = 'count(units) == 2', reason = 'one a side' }\nmode.war = {}");
    duels.run("matrix game --team 2").refuses(&["one a side", "`--mode war`"]);
    duels.run("matrix game --team 2 --mode war --matchups 32 -n 1").exits(0);
}
