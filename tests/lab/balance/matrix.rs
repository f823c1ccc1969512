//! Everyone against everyone.

use super::{coin, ids};
use crate::desk::{is_rate, items, with_id};

#[test]
fn each_cell_and_each_rank_is_what_the_rules_give() {
    let answer = coin("").json("matrix game -n 4000");
    assert_eq!(ids(&answer["presets"]), ["strong", "plain", "weak"]);
    let [strong, plain, weak] = items(&answer["presets"]) else { panic!() };
    for (cell, chance) in [(&strong["against"][1], 0.6), (&strong["against"][2], 0.7), (&weak["against"][1], 0.4)] {
        is_rate(&cell["win_rate"], chance, 4000);
    }
    is_rate(&strong["overall"]["win_rate"], 0.65, 8000);
    assert!(strong["against"][0].is_null() && answer["fights"] == 12_000);
    let flags = [strong, plain, weak].map(|it| (it["dominates"] == true, it["dominated"] == true));
    assert_eq!(flags, [(true, false), (false, false), (false, true)]);
}

#[test]
fn a_lead_within_the_noise_does_not_dominate() {
    let desk = coin("preset.strong.stats.power = 0.101");
    desk.run("matrix game").exits(0).says(&["Nothing dominates", "weak is dominated"]);
    desk.run("matrix coin --lang es").exits(0).says(&["strong domina", "Clasificación"]);
}

#[test]
fn the_better_side_is_told_and_flatters_nobody() {
    let desk = coin("option.edge = 0.25");
    let answer = desk.json("matrix game -n 4000");
    is_rate(&answer["first_side"]["win_rate"], 0.75, 12_000);
    is_rate(&with_id(&answer["presets"], "plain")["overall"]["win_rate"], 0.5, 8000);
    desk.run("matrix game").exits(0).says(&["The side matters"]);
}

#[test]
fn a_draw_is_half_a_win() {
    let answer = coin("option = { edge = { default = -1, min = -1 }, truce = 1 }").json("matrix game -n 10");
    let overall = &answer["presets"][0]["overall"];
    assert!(overall["win_rate"] == 0.5 && overall["draws"] == 20, "{overall}");
}

#[test]
fn presets_are_chosen_by_name_or_tag_and_keep_their_dice() {
    let desk = coin("");
    let (all, tagged) = (desk.json("matrix game"), desk.json("matrix game --preset SMALL"));
    assert_eq!(ids(&tagged["presets"]), ["plain", "weak"]);
    assert_eq!(tagged["presets"][0]["against"][1], all["presets"][1]["against"][2]);
    assert_eq!(desk.json("matrix game --without strong"), tagged);
    assert_eq!(desk.json("matrix game --preset 'weak, plain' --preset weak"), tagged);
}

#[test]
fn set_reaches_a_preset_or_all_of_them() {
    let desk = coin("");
    assert_eq!(ids(&desk.json("matrix game --set preset.weak.power=0.4")["presets"]), ["weak", "strong", "plain"]);
    let answer = desk.json("matrix game --set 'unit.*.power=0' --set unit.plain.power=0.5");
    assert_eq!(answer["presets"][0]["overall"]["win_rate"], 1.0);
}

#[test]
fn summons_and_presets_that_cannot_fight_are_left_out_with_the_reason() {
    let desk = coin(
        "preset.ghost.stats.hp = 0\npreset.imp = {}\nability.call.summons = 'imp'\npreset.giant.stats.power = 9\n\
         require.fair = { of = 'unit', if = 'source.power < 1', reason = 'too mighty' }",
    );
    let ran = desk.run("matrix game -n 10").exits(0);
    ran.says(&["imp: it is a summon", "ghost: `ghost` needs more than 0", "giant: `giant` is not allowed: too mighty"]);
    assert_eq!(items(&desk.json("matrix game -n 10")["presets"]).len(), 3);
    assert_eq!(items(&desk.json("matrix game -n 10 --preset imp,weak")["presets"]).len(), 2);
    desk.run("matrix game --preset giant,weak").refuses(&["too mighty"]);
}

#[test]
fn a_fault_is_named_and_fails_the_run() {
    let desk = coin("game.setup = 'for u in units { u.hp = 1 / u.power }'");
    desk.run("matrix game -n 100").exits(1).says(&["Faults:", "weak against plain", "game/rules.toml:2"]);
}

#[test]
fn bad_input_is_refused() {
    let desk = coin("");
    desk.run("matrix game --preset strng,weak").refuses(&["`strng`", "`strong`"]);
    desk.run("matrix game --preset weak").refuses(&["at least two presets", "leaves only one"]);
    desk.run("matrix game --set preset.wek.power=1").refuses(&["`weak`"]);
    desk.run("matrix game --set preset.weak.powr=1").refuses(&["`power`"]);
    desk.run("matrix game -n 0").refuses(&["from 1 to the limit"]);
    desk.run("matrix game -n 1e10").refuses(&["limit of 1000000000"]);
    desk.run("matrix game --budget 3").refuses(&["--team"]);
    let crowd: String = (0..254).map(|number| format!("preset.p{number} = {{}}\n")).collect();
    coin(&crowd).run("matrix game").refuses(&["257 presets", "limit of 256"]);
}
