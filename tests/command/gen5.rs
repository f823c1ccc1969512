//! The duel whose answers are known exactly.

use crate::desk::{Desk, is_rate, items, liza, near, with_id};
use serde_json::Value;

const WIN_RATE: f64 = 0.596_191_302_402;
const MEAN_ROUNDS: f64 = 7.224_352_174_7;

fn sim(fights: u32, changes: &str) -> Value {
    let sets: String = changes.split_whitespace().map(|change| format!(" --set {change}")).collect();
    Desk::new().json(&format!("sim gen5/reference -n {fights}{sets}"))
}

#[test]
fn two_million_fights_agree_with_the_exact_odds() {
    let report = sim(2_000_000, "");
    is_rate(&report["sides"][0]["win_rate"], WIN_RATE, 2_000_000);
    // A fight's length has a standard deviation of 1.453 rounds.
    near(&report["rounds"]["mean"], MEAN_ROUNDS, 4.0 * 1.453 / 2e6_f64.sqrt());
    assert!(report["fights"] == 2_000_000 && report["draws"] == 0 && report["faults"] == 0);
}

#[test]
fn the_interval_holds_the_true_rate_nineteen_times_in_twenty() {
    let scenario = liza::Scenario::load("gen5/reference").unwrap();
    let holds = |seed: &u64| {
        let odds = &liza::Simulation::new(200).seed(*seed).threads(1).run(&scenario).unwrap().sides()[0];
        (odds.low..odds.high).contains(&WIN_RATE)
    };
    is_rate(&((0..1000).filter(holds).count() as f64 / 1000.0).into(), 0.95, 1000);
}

/// From `@smogon/calc` 0.12.0.
#[test]
fn damage_agrees_with_an_outside_calculator() {
    let cases = [
        ("51, 35, 142, 88, 96, false, 0.25, false, false", 6),
        ("95, 120, 207, 31, 85, false, 0.5, false, false", 273),
        ("59, 80, 124, 86, 85, true, 0.25, true, false", 37),
        ("73, 80, 165, 60, 99, true, 1, true, false", 409),
        ("68, 120, 120, 152, 100, false, 0.25, false, true", 7),
        ("19, 50, 38, 49, 85, false, 0.5, false, true", 1),
    ];
    let calls: String = cases.iter().map(|(arguments, _)| format!(" 'damage({arguments})'")).collect();
    let lines: String = cases.iter().map(|(_, damage)| format!("{damage}\n")).collect();
    assert_eq!(liza(&format!("eval gen5{calls}")).exits(0).out, lines);
}

#[test]
fn speed_accuracy_and_loadout_decide_a_duel_of_one_hit() {
    let one_hit = "unit.ninetales.hp=1 unit.venusaur.hp=1 unit.ninetales.abilities=[mega_punch] \
                   unit.venusaur.abilities=[body_slam]";
    for (change, chance) in [
        ("", 0.85),
        ("ability.mega_punch.accuracy=50", 0.5),
        ("unit.ninetales.abilities.1=scratch", 1.0),
        ("unit.ninetales.abilities.2=slam", (0.85 + 0.75) / 2.0),
        ("unit.ninetales.spe=99", 0.0),
        ("unit.venusaur.spe=132", 0.85 / 2.0),
        // Each round is won 85% of the time, and otherwise lost 60% of the time.
        ("ability.body_slam.accuracy=60", 0.85 / (1.0 - 0.15 * 0.4)),
    ] {
        is_rate(&sim(20_000, &format!("{one_hit} {change}"))["sides"][0]["win_rate"], chance, 20_000);
    }
}

/// The published formula in whole numbers, averaged over the sixteen rolls. `stab` and `types` are in halves.
fn mean_damage([level, power, attack, defense, crit, stab, types]: [u32; 7]) -> f64 {
    let base = ((2 * level / 5 + 2) * power * attack / defense / 50 + 2) * crit;
    (85..=100).map(|roll| f64::from((base * roll / 100 * stab / 2 * types / 2).max(1))).sum::<f64>() / 16.0
}

#[test]
fn every_stat_and_value_moves_damage_as_the_formula_says() {
    let one_move = "option.round_limit=1 unit.venusaur.hp=9999 unit.ninetales.abilities=[ember] \
                    ability.ember.crit_chance=0 ability.ember.effect_chance=0";
    for (change, terms) in [
        ("", [50, 40, 101, 152, 1, 3, 4]),
        ("unit.ninetales.level=100", [100, 40, 101, 152, 1, 3, 4]),
        ("ability.ember.power=90", [50, 90, 101, 152, 1, 3, 4]),
        ("unit.ninetales.spa=300", [50, 40, 300, 152, 1, 3, 4]),
        ("unit.venusaur.spd=60", [50, 40, 101, 60, 1, 3, 4]),
        ("unit.ninetales.atk=300 unit.venusaur.def=60", [50, 40, 101, 152, 1, 3, 4]),
        ("ability.ember.category=physical unit.ninetales.atk=300 unit.venusaur.def=60", [50, 40, 300, 60, 1, 3, 4]),
        ("ability.ember.crit_chance=100%", [50, 40, 101, 152, 2, 3, 4]),
        ("unit.ninetales.type1=normal", [50, 40, 101, 152, 1, 2, 4]),
        ("unit.venusaur.type1=fuego", [50, 40, 101, 152, 1, 3, 1]),
    ] {
        let (report, expected) = (sim(10_000, &format!("{one_move} {change}")), mean_damage(terms));
        near(&with_id(&report["units"], "ninetales")["tallies"]["damage"], expected, expected * 0.003);
    }
}

#[test]
fn the_shares_of_crits_and_misses_are_the_moves_own() {
    let report = sim(100_000, "");
    let moves = &with_id(&report["units"], "venusaur")["abilities"];
    assert_eq!(items(moves).iter().filter(|row| row["kind"] == "ability").count(), 3);
    for (id, crits, misses) in [("razor_leaf", 0.125, 0.05), ("body_slam", 0.0625, 0.0), ("slam", 0.0625, 0.25)] {
        is_rate(&with_id(moves, id)["ratios"]["crits"], crits, 100_000);
        is_rate(&with_id(moves, id)["ratios"]["misses"], misses, 100_000);
    }
}
