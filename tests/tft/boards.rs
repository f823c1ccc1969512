//! Whole boards: fairness, length, mistakes, and what the report says.

use crate::advice::{play, tally};
use crate::desk::{Desk, is_rate, items, liza, near, with_id};
use serde_json::Value;

#[test]
fn mirror_boards_are_even_whichever_half_a_side_has() {
    let usual = include_str!("../../rules/tft/scenarios/mirror.toml");
    // The same cells, with the units listed in the opposite order on the second side.
    let (head, second) = usual.split_at(usual.rfind("[[side]]").unwrap());
    let mut units: Vec<&str> = second.split("[[side.unit]]").collect();
    units[1..].reverse();
    let desk = Desk::new();
    desk.write("reordered.toml", head.to_string() + &units.join("[[side.unit]]"));
    for scenario in ["tft/mirror", "reordered.toml"] {
        let report = desk.json(&format!("sim {scenario} -n 2000"));
        let [a, b] = [0, 1].map(|side| report["sides"][side]["wins"].as_u64().unwrap() as u32);
        assert!(a + b > 1800);
        is_rate(&(f64::from(a) / f64::from(a + b)).into(), 0.5, a + b);
    }
}

#[test]
fn swapping_the_sides_swaps_the_odds() {
    let mut scenario = String::from("rules = 'tft'\n");
    let usual = include_str!("../../rules/tft/scenarios/boards.toml");
    for side in usual.split("[[side]]").skip(1).collect::<Vec<_>>().into_iter().rev() {
        scenario += "[[side]]";
        for line in side.lines() {
            let at = line.strip_prefix("at = ").map(|cell| serde_json::from_str::<[u8; 2]>(cell).unwrap());
            scenario += &at.map_or(format!("{line}\n"), |[x, y]| format!("at = [{}, {}]\n", 6 - x, 7 - y));
        }
    }
    let swapped = Desk::new().write("swapped.toml", scenario).json("sim swapped.toml -n 1000 --seed 2");
    let rate = play("boards", 1000, &[])["sides"][0]["win_rate"].as_f64().unwrap();
    assert!((0.2..0.8).contains(&rate), "{rate}");
    near(&swapped["sides"][1]["win_rate"], rate, 4.0 * (2.0 * rate * (1.0 - rate) / 1000.0).sqrt());
}

#[test]
fn seven_a_side_last_twenty_seconds_and_cast_fifteen_times() {
    let report = play("boards", 100, &[]);
    let units = items(&report["units"]);
    assert_eq!(["A", "B"].map(|side| units.iter().filter(|unit| unit["side"] == side).count()), [7, 7]);
    assert!(report["seconds"]["mean"].as_f64().unwrap() >= 20.0);
    assert!(units.iter().map(|unit| unit["tallies"]["casts"].as_f64().unwrap()).sum::<f64>() >= 15.0);
}

#[test]
fn a_fourth_item_is_refused() {
    let line = "sim tft/boards --set unit.archer.equip=[deathblade,deathblade,swift_bow,titan_belt]";
    liza(line).refuses(&["archer", "the limit is 3"]);
    liza(&format!("{line} --lang es")).refuses(&["archer", "el límite es 3"]);
}

#[test]
fn a_report_splits_damage_by_type_and_times_casts_and_deaths() {
    let report = play("mana_items", 5, &["tank.armor=100", "tank.magic_resist=100"]);
    let of = |id| tally(&report, "no_item", id);
    assert!(of("physical_damage") > 0.0 && of("magic_damage") > 0.0);
    assert!((of("physical_damage") + of("magic_damage") - of("damage")).abs() < 0.01);
    // Five attacks at 0.7 a second take it from 10 mana to 60.
    near(&with_id(&report["units"], "no_item")["ratios"]["first_cast"], 5.0 / 0.7, 0.001);
    near(&report["seconds"]["mean"], tally(&report, "tank", "time_alive"), 0.001);
    // Half of each blow is blocked, the last one's overkill included.
    let overkill: f64 =
        ["no_item", "one_item", "three_items"].map(|unit| tally(&report, unit, "overkill")).iter().sum();
    assert!((tally(&report, "tank", "blocked") - tally(&report, "tank", "taken") - overkill).abs() < 0.01);
    liza("sim tft/boards -n 5").exits(0).says(&["Physical", "Magic", "True", "Blocked", "First cast", "Time alive"]);
}

#[test]
fn a_report_says_which_item_carried() {
    let line = "sim tft/armor_magic -n 100 --equipment --set unit.carry_a.equip=[warding_cloak,rabadons_deathcap] \
        --set unit.tank_b.magic_resist=120";
    let report = liza(&format!("{line} --json")).exits(0).json();
    let (best, useless) = (&report["equipment"][0], with_id(&report["equipment"], "warding_cloak"));
    assert_eq!([&best["id"], &best["unit"]], ["rabadons_deathcap", "carry_a"]);
    let without = play("armor_magic", 100, &["carry_a.equip=warding_cloak", "tank_b.magic_resist=120"]);
    let rate = |report: &Value| report["sides"][0]["win_rate"].as_f64().unwrap();
    assert!(rate(&report) > rate(&without) + 0.3);
    near(&best["delta"], rate(&report) - rate(&without), 1e-12);
    // Nothing on the other side deals magic damage.
    near(&useless["delta"], 0.0, 0.0);
    near(&useless["tally_deltas"]["damage"], 0.0, 0.0);
    liza(line).exits(0).says(&[
        "Rabadon's Deathcap A: Pyromancer A +",
        "+92.6 to +100.0",
        "Warding Cloak A: Pyromancer A 0 ",
    ]);
}

#[test]
fn a_card_gives_effective_hp_against_each_type() {
    // 550 HP, with 20 armour and 20 magic resistance.
    liza("show tft archer").exits(0).says(&["physical_ehp 660", "magic_ehp 660", "true_ehp 550"]);
}
