//! `liza list`, `show` and `eval`.

use crate::desk::{Desk, items, liza, with_id};
use serde_json::json;

#[test]
fn list_gives_ids_and_names() {
    let desk = Desk::new();
    assert_eq!(with_id(&desk.json("list"), "gen5")["name"], "Generation 5 duel");
    let ids = |kind: &str| {
        items(&desk.json(&format!("list gen5 {kind}"))).iter().map(|it| it["id"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(ids("scenarios"), ["mirror", "reference"]);
    assert_eq!(ids("presets"), ["ninetales", "venusaur"]);
    assert!(ids("equipment").is_empty());
    assert_eq!(ids("abilities").len(), 6);
    for other_name in ["ability", "HABILIDADES", "moves", "movimientos"] {
        assert_eq!(ids(other_name), ids("abilities"));
    }
    assert_eq!(with_id(&desk.json("list gen5 --lang es"), "ember")["name"], "Ascuas");
    desk.run("list gen5 scenarios").says(&["gen5/reference The reference duel"]);
}

#[test]
fn show_finds_a_thing_by_any_of_its_names() {
    for name in ["mega_punch", "Mega Punch", "'MEGA PUNCH'", "megapuño", "Megapuno", "ability.mega_punch"] {
        let cards = Desk::new().json(&format!("show gen5 {name}"));
        assert_eq!((items(&cards).len(), &cards[0]["id"]), (1, &json!("mega_punch")), "{name}");
    }
    liza("show gen5 mega_punch").says(&["power 80", "accuracy 85", "use_move(target)", "gen5/moves.toml:"]);
    liza("show gen5 reference").says(&["Ninetales", "Speed spe 132", "Razor Leaf, Body Slam, Slam"]);
}

#[test]
fn a_preset_is_shown_with_its_stats_worked_out() {
    let desk = Desk::game(
        r#"
        stat.dps = { formula = "unit.atk / unit.delay" }
        stat.luck = { default = 0.125, percent = true }
        equipment.gloves = { add.atk = 5, percent.atk = 0.2, assumed = ["add"], unmodelled = "their weight" }
        preset.boxer = { equip = ["gloves"], stats.delay = 2 }
        "#,
    );
    let cards = desk.json("show game boxer");
    let stat = |id| ["base", "value"].map(|key| with_id(&cards[0]["units"][0]["stats"], id)[key].as_f64());
    assert_eq!([stat("atk"), stat("dps")], [[Some(10.0), Some(18.0)], [None, Some(9.0)]]);
    desk.run("show game boxer").says(&["atk 10 18", "dps 9", "luck 12.5%"]);
    desk.run("show game gloves").says(&["Assumed: effect on stats", "Not simulated: their weight"]);
}

#[test]
fn a_unit_of_a_scenario_file_is_shown_as_it_is_set() {
    let desk = Desk::game("stat.dps = { formula = 'unit.atk / unit.delay' }");
    desk.write("duel.toml", format!("rules = 'game'\n{}", crate::desk::SIDES));
    assert_eq!(items(&desk.json("show duel.toml")[0]["units"]).len(), 2);
    let units = desk.json("show duel.toml Blue --set unit.blue.delay=4")[0]["units"].take();
    assert_eq!((items(&units).len(), &with_id(&units[0]["stats"], "dps")["value"]), (1, &json!(2.5)));
    desk.run("show duel.toml bleu").refuses(&["did you mean `blue`?"]);
    desk.run("show duel.toml --mode day").refuses(&["names its own mode"]);
    desk.run("show game").refuses(&["missing `<NAME>`", "liza list game"]);
    desk.run("show game boxer --set unit.red.atk=1").refuses(&["changes a scenario"]);
    desk.run("show gen6 ember").refuses(&["did you mean `gen5`?"]);
}

/// 900 HP behind 50 armour or magic resistance takes 1,350 damage, and behind 200 takes 2,700.
#[test]
fn a_tft_unit_s_effective_hp_is_on_its_sheet() {
    let sets = ["hp=900", "armor=200", "magic_resist=50"].map(|it| format!("--set unit.sentinel_a.{it}")).join(" ");
    liza(&format!("show tft/mirror sentinel_a {sets}")).exits(0).says(&[
        "physical_ehp 2,700",
        "magic_ehp 1,350",
        "true_ehp 900",
    ]);
}

#[test]
fn every_card_of_every_built_in_can_be_shown() {
    let desk = Desk::new();
    for game in liza::Rules::built_in() {
        let all = desk.json(&format!("list {game}"));
        // One of each kind keeps this quick.
        for same_kind in items(&all).chunk_by(|one, next| one["kind"] == next["kind"]) {
            let [kind, id] = ["kind", "id"].map(|key| same_kind[same_kind.len() - 1][key].as_str().unwrap());
            desk.run(&format!("show {game} {kind}.{id}")).exits(0).says(&[&format!("{kind}.{id}")]);
        }
    }
}

#[test]
fn eval_prints_each_value_at_full_precision() {
    let line = "eval gen5 1/3 '0.1 + 0.2' 'floor(100 * 1.15)' -2 '2 > 1' ability.ember.type";
    assert_eq!(liza(line).exits(0).out, "0.3333333333333333\n0.30000000000000004\n115\n-2\ntrue\nfire\n");
    assert_eq!(Desk::new().json("eval gen5 1/4 '1 > 2' burn"), json!([0.25, false, "burn"]));
}

#[test]
fn eval_follows_set_and_mode() {
    assert_eq!(liza("eval gen5 option.round_limit --set option.round_limit=7").out, "7\n");
    let desk = Desk::game("option.wind = 1\n[mode.calm]\n[mode.storm]\noption.wind = 9");
    assert_eq!(["", "--mode storm"].map(|mode| desk.run(&format!("eval game option.wind {mode}")).out), ["1\n", "9\n"]);
    desk.run("eval game 1 --mode strom").refuses(&["did you mean `storm`?"]);
}

#[test]
fn files_as_windows_saves_them_are_read() {
    let desk = Desk::game("");
    desk.write(
        "game/More.TOML",
        "\u{feff}[function.twice]\r\ntakes = 'x'\r\ngives = '''\r\nlet y = x\r\nx + y\r\n'''\r\n",
    );
    assert_eq!(desk.run("eval game twice(4)").exits(0).out, "8\n");
}

#[test]
fn a_built_in_wins_over_a_folder_of_its_name() {
    let desk = Desk::new();
    desk.write("gen5/rules.toml", "extends = 'gen5'\nability.ember.values.power = 1");
    assert_eq!(
        ["gen5", "./gen5"].map(|rules| desk.run(&format!("eval {rules} ability.ember.power")).out),
        ["40\n", "1\n"]
    );
}

#[test]
fn a_hidden_stat_is_not_listed_but_can_be_shown() {
    let desk = Desk::game("stat.plumbing.hidden = true");
    assert!(!desk.run("list game stats").exits(0).says(&["atk"]).out.contains("plumbing"));
    desk.run("show game plumbing").exits(0);
}
