//! What holds of ATLYSS over many fights. Its single rules are tested in the ruleset itself.

use liza::{Language, Rules, Scenario, Simulation};
use serde_json::Value;
use std::sync::LazyLock;

static DUNGEON: LazyLock<Value> = LazyLock::new(|| play(&scenario("dungeon", &[]), 200));

fn scenario(name: &str, changes: &[(&str, &str)]) -> Scenario {
    let mut scenario = Scenario::load(&format!("atlyss/{name}")).unwrap();
    changes.iter().for_each(|(path, value)| scenario.set(path, value).unwrap());
    scenario
}

fn play(scenario: &Scenario, fights: u64) -> Value {
    let report = Simulation::new(fights).seed(7).threads(1).language(Language::English).run(scenario).unwrap();
    assert_eq!(report.faults(), 0);
    serde_json::from_str(&report.to_json()).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// Of the four players, in order.
fn shares(report: &Value, tally: &str) -> [f64; 4] {
    [0, 1, 2, 3].map(|unit| number(&report["units"][unit]["ratios"][tally]))
}

#[test]
fn the_dungeon_is_long_and_in_doubt() {
    let hits: f64 = DUNGEON["units"].as_array().unwrap().iter().map(|unit| number(&unit["tallies"]["hits"])).sum();
    assert!((1000.0..1200.0).contains(&hits), "{hits} hits");
    let run = &DUNGEON["runs"][0];
    assert!((0.3..0.9).contains(&number(&run["clear_rate"])), "{run}");
    assert_eq!(run["clear_rate"], DUNGEON["sides"][0]["win_rate"]);
    assert!(number(&run["clear_seconds"]) > 120.0 && number(&run["fallen"]) > 0.0, "{run}");
}

#[test]
fn each_dungeon_ends_with_its_boss_and_a_party_of_level_18_clears_it() {
    let mut party = scenario("dungeon", &[]);
    for (unit, attribute, weapon) in [
        ("knight", "strength", "steel_sword"),
        ("bandit", "dexterity", "steel_katars"),
        ("mystic", "mind", "inferno_scepter"),
        ("cleric", "mind", "silver_bell"),
    ] {
        for (key, value) in [("level", "18"), (attribute, "30"), ("vitality", "24"), ("weapon.1", weapon)] {
            party.set(&format!("unit.{unit}.{key}"), value).unwrap();
        }
    }
    for (dungeon, boss) in [
        ("catacombs", "crypt_lord"),
        ("deep_catacombs", "bone_colossus"),
        ("guardian_trial", "guardian"),
        ("grove", "elder_treant"),
        ("cinder_keep", "cinder_drake"),
    ] {
        party.set("side.B.lineup", dungeon).unwrap();
        let run = &play(&party, 10)["runs"][0];
        let last_wave = run["waves"].as_array().unwrap().last().unwrap();
        assert!(last_wave["units"].as_array().unwrap().contains(&boss.into()), "{dungeon}: {run}");
        assert!(number(&run["clear_rate"]) >= 0.5, "{dungeon}: {run}");
    }
}

#[test]
fn with_fixed_threats_each_share_of_the_attacks_is_that_share_of_the_threat() {
    // The players do nothing and the monster does next to nothing, so threat stays at 1, 2, 3 and 4.
    let folder = tempfile::tempdir().unwrap();
    let rules = "extends = 'atlyss'\noption.time_limit.default = 100\n\
                 game.start = 'step(field, second); for m in units { for u in m.enemies { m.threat[u] = u.level } }'";
    let player = |level| format!("{{ policy = 'pass', stats = {{ level = {level}, vitality = 999 }} }}");
    let party = [1, 2, 3, 4].map(player).join(", ");
    let fight = format!(
        "rules = '.'\noptions.point_limits = false\n[[side]]\nunit = [{party}]\n[[side]]\nunit = [{{ preset = 'wisp' }}]"
    );
    std::fs::write(folder.path().join("rules.toml"), rules).unwrap();
    std::fs::write(folder.path().join("still.toml"), fight).unwrap();
    let report = play(&Scenario::load(folder.path().join("still.toml").to_str().unwrap()).unwrap(), 1000);
    // Of 41,000 attacks, so 0.01 is four standard deviations.
    for (share, threat) in shares(&report, "attacked").into_iter().zip([0.1, 0.2, 0.3, 0.4]) {
        assert!((share - threat).abs() < 0.01, "{share} of the attacks for {threat} of the threat");
    }
}

#[test]
fn in_the_dungeon_attacks_follow_threat_and_rock_toss_raises_both() {
    let knight_with = |skills| play(&scenario("dungeon", &[("unit.knight.skills", skills)]), 100);
    let (without, with) = (knight_with("[brace]"), knight_with("[brace, rock_toss]"));
    for report in [&without, &with] {
        // A monster's first attacks come before most of its threat, which evens the shares out a little.
        for (attacked, threat) in shares(report, "attacked").into_iter().zip(shares(report, "threat_made")) {
            assert!((attacked - threat).abs() < 0.1, "{attacked} of the attacks for {threat} of the threat");
        }
    }
    for tally in ["threat_made", "attacked"] {
        let (before, after) = (shares(&without, tally)[0], shares(&with, tally)[0]);
        assert!(after > before * 1.5, "{tally}: from {before} to {after}");
    }
}

#[test]
fn level_10_takes_about_an_hour() {
    // Alone, with the points split evenly, the starting skills, and a sword of the newest kind a level after it drops.
    let rules = Rules::load("atlyss").unwrap();
    let exp_for = |level: u32| match rules.eval(&format!("exp_for({level})")).unwrap() {
        liza::Value::Number(exp) => exp,
        other => panic!("{other:?}"),
    };
    let (mut scenario, mut minutes) = (scenario("first_run", &[]), 0.0);
    for level in 1..10 {
        let (sword, dungeon) =
            if level < 6 { ("wooden_sword", "catacombs") } else { ("bronze_sword", "deep_catacombs") };
        for (stat, value) in [("level", level), ("strength", level * 3 / 2), ("vitality", (level * 3_u32).div_ceil(2))]
        {
            scenario.set(&format!("unit.adventurer.{stat}"), value).unwrap();
        }
        scenario.set("unit.adventurer.weapon.1", sword).unwrap();
        scenario.set("side.B.lineup", dungeon).unwrap();
        let report = play(&scenario, 40);
        let exp_a_minute = number(&report["units"][0]["tallies"]["exp"]) / number(&report["seconds"]["mean"]) * 60.0;
        minutes += (exp_for(level + 1) - exp_for(level)) / exp_a_minute;
    }
    assert!((50.0..70.0).contains(&minutes), "{minutes} minutes");
}
