//! What a patch changes and moves, and the gate.

use super::{COIN, coin, ids};
use crate::desk::{is_rate, items, near, with_id};
use serde_json::{Value, json};

fn changes(patch: &Value) -> Vec<Value> {
    items(&patch["changes"]).iter().map(|it| json!([it["path"], it["kind"], it["before"], it["after"]])).collect()
}

#[test]
fn the_same_rules_move_exactly_nothing_however_they_are_written() {
    let desk = coin("");
    let rewritten =
        COIN.replace("0.5 + option.edge", "0.5+option.edge").replace("{\n  let", "{ # who leads\n\n      let");
    desk.write("copy/rules.toml", format!("\u{feff}{}", rewritten.replace("0.1", "1e-1").replace('\n', "\r\n")));
    desk.write("copy/scenarios/toss.toml", desk.read("coin/scenarios/toss.toml"));
    let patch = desk.json("diff coin copy --fail-over 0");
    assert_eq!((changes(&patch), &patch["comparisons"], &patch["gate"]["undecided"]), (vec![], &json!(4), &json!(0)));
    assert!(items(&patch["matchups"]).iter().all(|it| it["delta"] == 0.0 && it["low"] == 0.0 && it["high"] == 0.0));
    desk.run("diff coin copy --fail-over 0").exits(0).says(&["moved by exactly 0", "The gate passes"]);
}

#[test]
fn every_kind_of_change_is_listed() {
    let desk = coin("");
    let extra = "[table.bonus]\nrows = { 1 = 5, 2 = 6 }\n[ability.base]\ntemplate = true\nvalues.name = 3\n\
                 [ability.kick]\nlike = 'base'\n[mode.a]\n[mode.b.option]\nedge = 0.1\n";
    desk.write("coin/more.toml", extra).write("game/scenarios/new.toml", desk.read("coin/scenarios/toss.toml"));
    let patch = "extends = '../coin'\noption.truce = 0.5\ntable.bonus.rows.2 = 7\nability.base.values.name = 4\n\
                 preset.strong = false\npreset.fresh = {}\npreset.weak.name = 'Feeble'\nmode.b.option.edge = 0.2\n\
                 game.end = 'for u in units { u.hp = 1 }'\npreset.plain.stats.power = 0.15";
    let answer = desk.write("game/rules.toml", patch).json("diff coin game -n 2");
    let expected = [
        json!(["game.end", "added", null, "for u in units { u.hp = 1 }"]),
        json!(["option.truce", "changed", "0", "0.5"]),
        json!(["table.bonus.rows.2", "changed", "6", "7"]),
        json!(["ability.kick.values.name", "changed", "3", "4"]),
        json!(["mode.b.option.edge", "changed", "0.1", "0.2"]),
        json!(["preset.plain.stats.power", "changed", "0.1", "0.15"]),
        json!(["preset.weak.name", "added", null, "Feeble"]),
        json!(["preset.strong", "removed", null, null]),
        json!(["preset.fresh", "added", null, null]),
        json!(["scenario.new", "added", null, null]),
    ];
    let found = changes(&answer);
    assert!(found.len() == expected.len() && expected.iter().all(|it| found.contains(it)), "{found:#?}");
    let wording: Vec<_> =
        items(&answer["changes"]).iter().filter(|it| it["wording"] == true).map(|it| &it["path"]).collect();
    assert_eq!(wording, ["preset.weak.name"]);
    desk.run("diff coin game -n 2").exits(0).says(&["preset.plain.stats.power 0.1 0.15 +50.0%"]);
}

#[test]
fn a_change_without_a_file_reads_as_a_patch_does() {
    let desk = coin("option.edge = 0.1\nability.kick.values.force = 6\npreset.plain.stats.power = 0.15");
    desk.write("coin/more.toml", "[ability.kick]\nname = 'High Kick'\nvalues.force = 4");
    let with = "--with option.edge=0.1 --with 'ability.High Kick.force=6' --with preset.plain.power=15%";
    let [patched, typed] = ["game".into(), format!("coin {with}")].map(|it| desk.json(&format!("diff coin {it} -n 2")));
    let (patched, typed) = (items(&patched["changes"]), items(&typed["changes"]));
    assert!(typed.len() == 3 && typed.iter().all(|it| patched.contains(it)), "{typed:#?} {patched:#?}");
}

#[test]
fn a_script_shows_only_the_lines_that_differ() {
    let desk = coin("");
    desk.write("copy/rules.toml", COIN.replace("0.5 + option", "0.6 + option"));
    let ran = desk.run("diff coin copy -n 2").exits(0).says(&["- if chance(toss, 0.5 +", "+ if chance(toss, 0.6 +"]);
    assert!(!ran.out.contains("let lead"));
}

#[test]
fn a_buff_moves_its_own_matchups_by_what_the_rules_give() {
    let desk = coin("preset.plain.stats.power = 0.18");
    let patch = desk.json("diff coin game -n 4000");
    for (id, delta) in [("toss", 0.08), ("weak/plain", -0.08), ("plain/strong", 0.08)] {
        let matchup = with_id(&patch["matchups"], id);
        // On the same dice, only the fights that the buff decides differ.
        near(&matchup["delta"], delta, 4.0 * (0.08 * 0.92 / 4000.0_f64).sqrt());
        assert!(matchup["gained"] == 0 || matchup["lost"] == 0);
    }
    let untouched = &patch["matchups"][3];
    assert!(untouched["id"] == "weak/strong" && untouched["gained"] == 0 && untouched["lost"] == 0);
    is_rate(&with_id(&patch["presets"], "plain")["after"], 0.58, 8000);
    assert_eq!(
        with_id(&patch["matchups"], "toss")["after"],
        desk.json("sim game/toss -n 4000")["sides"][0]["win_rate"]
    );
    let deltas = |patch: &Value| items(&patch["matchups"]).iter().map(|it| it["delta"].clone()).collect::<Vec<_>>();
    assert_eq!(deltas(&desk.json("diff coin coin -n 4000 --with preset.plain.power=0.18")), deltas(&patch));
}

#[test]
fn the_gate_fails_only_past_its_limit() {
    let desk = coin("preset.plain.stats.power = 0.18");
    desk.run("diff coin game --fail-over 5%").exits(1).says(&["The gate fails", "more than 5 points: 3"]);
    desk.run("diff coin game --fail-over 0.11").exits(0).says(&["The gate passes"]);
    desk.run("diff coin game --fail-over 0.1 -n 100").exits(0).says(&["Too close to call"]);
    desk.run("diff coin game").exits(0);
    assert_eq!(ids(&desk.json("diff coin game --preset weak,strong --fail-over 0")["matchups"]), ["weak/strong"]);
    assert_eq!(ids(&desk.json("diff coin game --scenario TOSS.toml")["matchups"]), ["toss"]);
}

/// A roll with a new name has new dice and the same odds. Were the 29 comparisons not allowed for, three runs in
/// four would fail.
#[test]
fn noise_alone_seldom_fails_the_strictest_gate() {
    let desk = coin("");
    let crowd: String = (0..5).map(|number| format!("p{number} = {{}}\n")).collect();
    desk.write("coin/rules.toml", format!("{COIN}{crowd}"));
    desk.write("copy/rules.toml", format!("{}{crowd}", COIN.replace("toss", "flip")));
    desk.write("copy/scenarios/toss.toml", desk.read("coin/scenarios/toss.toml"));
    let fails = |seed: &u32| desk.run(&format!("diff coin copy -n 100 --fail-over 0 --seed {seed}")).status != Some(0);
    assert!((1..=10).filter(fails).count() <= 2);
}

#[test]
fn losses_that_become_draws_move_a_matchup() {
    let patch = coin("option.truce = 1").run("diff coin game --scenario toss --fail-over 0.3 --json").exits(1).json();
    let toss = &patch["matchups"][0];
    assert!(toss["side"] == "B" && toss["after"] == 0.0 && patch["comparisons"] == 2, "{patch}");
    is_rate(&toss["before"], 0.4, 2000);
}

#[test]
fn a_matchup_that_the_patch_breaks_fails_the_gate() {
    let desk = coin("preset.weak.stats.hp = 0");
    desk.run("diff coin game --fail-over 0.5").exits(1).says(&["No longer playable: 3", "needs more than 0"]);
    desk.run("diff game coin --fail-over 0.5").exits(0).says(&["Could not be played"]);
}

#[test]
fn bad_input_is_refused() {
    let desk = coin("");
    desk.run("diff coin game --fail-over 5").refuses(&["0.05 or 5%"]);
    desk.run("diff coin game --fail-over -0.1").refuses(&["from 0 to below 1"]);
    desk.run("diff coin game --scenario tos").refuses(&["`toss`"]);
    desk.run("diff coin game --with option.edg=1").refuses(&["`edge`"]);
    desk.run("diff coin gaem").refuses(&["`gaem`"]);
    desk.run("diff coin gen5 --fail-over 0.05").refuses(&["nothing to check"]);
}
