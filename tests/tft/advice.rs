//! The usual advice to players must come out of the fights. Each has a case where it should not hold, too.

use crate::desk::with_id;
use liza::{Scenario, Simulation};
use serde_json::Value;

/// Each setting is `path=value` below `unit`, where `*` stands for both `a` and `b`.
pub fn play(scenario: &str, fights: u64, settings: &[&str]) -> Value {
    let mut scenario = Scenario::load(&format!("tft/{scenario}")).unwrap();
    for (path, value) in settings.iter().map(|setting| setting.split_once('=').unwrap()) {
        for side in ["a", "b"] {
            scenario.set(&format!("unit.{}", path.replace('*', side)), value).unwrap();
        }
    }
    let report = Simulation::new(fights).threads(1).run(&scenario).unwrap();
    assert_eq!(report.faults(), 0);
    serde_json::from_str(&report.to_json()).unwrap()
}

pub fn tally(report: &Value, unit: &str, tally: &str) -> f64 {
    with_id(&report["units"], unit)["tallies"][tally].as_f64().unwrap()
}

#[track_caller]
fn wins(side: usize, scenario: &str, settings: &[&str]) {
    let odds = &play(scenario, 200, settings)["sides"];
    assert!(odds[side]["low"].as_f64().unwrap() > 0.6, "{odds}");
}

const A: usize = 0;
const B: usize = 1;

#[test]
fn shred_gains_more_against_stacked_armour_than_against_little() {
    wins(A, "armor_shred", &[]);
    let gain = |armor: f64| {
        let report = play(
            "armor_shred",
            100,
            &["tank_*.hp=90000", "tank_*.mana=0", "carry_*.mana=0", &format!("tank_*.armor={armor}")],
        );
        let gain = tally(&report, "carry_a", "damage") / tally(&report, "carry_b", "damage");
        assert!((gain - (100.0 + armor) / (100.0 + 0.7 * armor)).abs() < 0.02, "{gain}");
        gain
    };
    assert!(gain(300.0) > gain(30.0) + 0.15);
}

#[test]
fn magic_wins_against_armour() {
    wins(A, "armor_magic", &[]);
    wins(B, "armor_magic", &["tank_*.armor=0"]);
}

#[test]
fn attack_damage_wins_against_magic_resistance() {
    wins(A, "resist_ad", &[]);
    wins(B, "resist_ad", &["tank_*.armor=150", "tank_*.magic_resist=30"]);
}

#[test]
fn true_damage_wins_against_magic_resistance() {
    wins(A, "resist_true", &[]);
    wins(B, "resist_true", &["tank_*.magic_resist=0"]);
}

#[test]
fn giant_slayer_wins_against_one_giant_tank() {
    wins(A, "giant", &[]);
    wins(B, "giant", &["tank_*.hp=1000"]);
}

#[test]
fn giant_slayer_adds_more_with_shred() {
    let added = |with: &str, without: &str| {
        let loadouts = [format!("carry_a.equip=[{with}]"), format!("carry_b.equip=[{without}]")];
        // The tanks must outlast the fight, so that each carry has the same time.
        let report = play("giant", 50, &["tank_*.hp=20000", "tank_*.armor=400", &loadouts[0], &loadouts[1]]);
        tally(&report, "carry_a", "damage") - tally(&report, "carry_b", "damage")
    };
    assert!(added("giant_slayer, last_whisper", "last_whisper") > 1.2 * added("giant_slayer", ""));
}

#[test]
fn flat_burst_or_true_damage_wins_against_frail_units() {
    for item in ["carry_a.equip=storm_orb", "carry_a.equip=sunsteel_edge"] {
        wins(A, "frail", &[item]);
        wins(B, "giant", &[item, "carry_b.equip=giant_slayer"]);
    }
}

#[test]
fn one_mana_item_adds_a_quarter_more_casts_and_three_triple_them() {
    for item in ["one_item.equip=spear_of_shojin", "one_item.equip=blue_buff"] {
        let report = play("mana_items", 20, &[item]);
        let [none, one, three] = ["no_item", "one_item", "three_items"].map(|unit| tally(&report, unit, "casts"));
        assert!(none >= 2.0 && one >= 1.25 * none && one < 3.0 * none && three >= 3.0 * none, "{none} {one} {three}");
    }
}

#[test]
fn a_carry_that_casts_every_two_seconds_wants_damage_or_survival_over_speed() {
    let report = play("fast_carry", 50, &[]);
    let period = tally(&report, "carry_b", "time_alive") / tally(&report, "carry_b", "casts");
    assert!((1.5..2.5).contains(&period), "{period}");
    wins(A, "fast_carry", &[]);
    wins(A, "fast_carry_dived", &[]);
    // Survival is worth nothing to a carry that nobody reaches.
    wins(B, "fast_carry", &["carry_a.equip.3=titan_belt"]);
}
