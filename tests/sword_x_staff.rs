//! What holds of Sword x Staff over many fights. Its single rules are tested in the ruleset itself.

use liza::{Language, Report, Scenario, Simulation};
use serde_json::Value;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// The second and third tier of each class line.
const LINES: [[&str; 2]; 4] =
    [["knight", "paladin"], ["duelist", "berserker"], ["sorcerer", "archmage"], ["sage", "arcanist"]];

struct Duel {
    classes: [&'static str; 2],
    report: Report,
}

/// Each class against each other, and against itself.
static DUELS: LazyLock<Vec<Duel>> = LazyLock::new(|| {
    let all = [&["warrior", "mage"], LINES.as_flattened()].concat();
    let pairs = (0..all.len()).flat_map(|first| (first..all.len()).map(move |second| [first, second]));
    pairs
        .map(|pair| pair.map(|at| all[at]))
        .map(|classes| Duel { classes, report: play(&duel(classes), 300) })
        .collect()
});

fn scenario(name: &str, changes: &[(&str, &str)]) -> Scenario {
    let mut scenario = Scenario::load(&format!("sword-x-staff/{name}")).unwrap();
    changes.iter().for_each(|(path, value)| scenario.set(path, value).unwrap());
    scenario
}

fn duel([left, right]: [&str; 2]) -> Scenario {
    scenario("mirror", &[("unit.left.preset", left), ("unit.right.preset", right)])
}

fn play(scenario: &Scenario, fights: u64) -> Report {
    let report = Simulation::new(fights).seed(7).threads(1).language(Language::English).run(scenario).unwrap();
    assert_eq!(report.faults(), 0);
    report
}

fn parse(json: String) -> Value {
    serde_json::from_str(&json).unwrap()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

fn ids(list: &Value) -> BTreeSet<&str> {
    items(list).map(|item| item["id"].as_str().unwrap()).collect()
}

/// Within four standard deviations of a fair coin.
#[track_caller]
fn assert_even(one: u64, other: u64) {
    assert!(one + other > 0 && one.abs_diff(other).pow(2) <= 16 * (one + other), "{one} wins against {other}");
}

#[test]
fn duels_between_presets_average_8_to_20_rounds() {
    for Duel { classes, report } in &*DUELS {
        assert!((8.0..=20.0).contains(&report.mean_rounds()), "{classes:?}: {}", report.mean_rounds());
    }
}

#[test]
fn every_line_clearly_beats_another_of_the_same_tier() {
    let beats = |winner: &str, loser: &str| {
        DUELS.iter().any(|Duel { classes, report }| {
            (0..2).any(|side| classes[side] == winner && classes[1 - side] == loser && report.sides()[side].low > 0.5)
        })
    };
    for line in LINES {
        let mut others = LINES.iter().filter(|other| **other != line);
        assert!(others.any(|other| beats(line[0], other[0]) || beats(line[1], other[1])), "{line:?}");
    }
}

#[test]
fn every_charm_that_can_fire_in_a_duel_does_so_in_one() {
    let mut unfired = BTreeSet::from([
        "blade_of_judgment",
        "blade_siphon",
        "blazing_clash",
        "counter_blade",
        "frame_of_battles",
        "frost_guard",
        "indomitable_will",
        "pure_protection",
        "radiant_sear",
        "rebound",
        "repelling_wind",
    ]);
    for report in DUELS.iter().map(|duel| parse(duel.report.to_json())) {
        let rows = items(&report["units"]).flat_map(|unit| items(&unit["abilities"]));
        for row in rows.filter(|row| row["tallies"]["triggers"].as_f64().unwrap() > 0.0) {
            unfired.remove(row["id"].as_str().unwrap());
        }
    }
    assert_eq!(unfired, ["repelling_wind"].into());
}

#[test]
fn what_does_nothing_in_a_duel_is_named_under_the_odds() {
    let changes = [("unit.sage.equip.5", "falko"), ("unit.sage.abilities.1", "lightning_chain")];
    let report = parse(play(&scenario("arena", &changes), 10).to_json());
    assert_eq!(ids(&report["unmodelled"]), ["falko", "lightning_chain", "repelling_wind", "ridicule"].into());
    assert_eq!(ids(&report["idle"]), ["repelling_wind"].into());
}

#[test]
fn the_example_duel_is_close_and_averages_150_hits_or_more() {
    let report = play(&scenario("duel", &[]), 1000);
    let json = parse(report.to_json());
    let hits: f64 = items(&json["units"]).map(|unit| unit["tallies"]["hits"].as_f64().unwrap()).sum();
    assert!(hits >= 150.0, "{hits} hits");
    assert!((0.35..0.65).contains(&report.sides()[0].win_rate));
}

#[test]
fn the_arena_stops_at_25_rounds_and_the_report_counts_those_fights() {
    let report = play(&scenario("arena", &[("unit.knight.hp", "1e10"), ("unit.sage.hp", "1e10")]), 20);
    let json = parse(report.to_json());
    assert_eq!(items(&json["endings"]).find(|ending| ending["id"] == "limit").unwrap()["count"], 20);
    assert_eq!((report.mean_rounds(), report.draws()), (25.0, 0));
}

#[test]
fn a_replay_has_each_hit_at_its_published_moment() {
    let replay = parse(duel(["berserker", "archmage"]).replay(7, 0).unwrap().to_json());
    let moments = |ability: &str, count| -> Vec<f64> {
        let hits = items(&replay["events"]).filter(|it| it["type"] == "hit" && it["origin"]["ability"] == ability);
        hits.take(count).map(|hit| hit["moment"].as_f64().unwrap()).collect()
    };
    assert_eq!(moments("eclipse_slash", 7), [0.3, 0.4, 0.78, 0.9, 1.04, 1.48, 0.3]);
    let wrath = moments("divine_wrath", 16);
    assert_eq!((wrath[0], wrath[15]), (0.85, 2.24));
}

#[test]
fn the_factors_that_explain_a_hit_multiply_to_its_damage() {
    let replay = parse(duel(["berserker", "archmage"]).explain(7, 0).unwrap().to_json());
    let factors: Vec<&Value> = items(&replay["events"]).filter(|event| event["routine"] == "hit_damage").collect();
    assert!(factors.len() > 100);
    for hit in factors.split_inclusive(|factor| factor["name"] == "damage") {
        let of = |name: &str| hit.iter().find(|factor| factor["name"] == name).unwrap()["value"].as_f64().unwrap();
        let base = (of("atk") * of("coef") / of("skill_divisor") + of("flat")) * of("atk") / (of("atk") + of("def"));
        let rest = "element_factor percent_factor pvp_scale status_factor falloff crit_or_block governor stage_factor";
        let product = base / of("pro_divisor") * rest.split(' ').map(of).product::<f64>();
        assert!((product / of("damage") - 1.0).abs() < 1e-9, "{hit:?}");
    }
}

#[test]
fn each_class_is_even_against_its_twin() {
    let mirrors = DUELS.iter().filter(|duel| duel.classes[0] == duel.classes[1]);
    let wins: Vec<_> = mirrors.map(|duel| duel.report.sides()).map(|sides| (sides[0].wins, sides[1].wins)).collect();
    wins.iter().for_each(|(left, right)| assert_even(*left, *right));

    let sides = play(&scenario("mirror", &[]), 4000).sides();
    assert_even(sides[0].wins, sides[1].wins);
}

#[test]
fn an_illegal_loadout_is_refused_with_its_reason() {
    let refusal = |path, technique| scenario("arena", &[(path, technique)]).check().unwrap_err();
    let fifth = refusal("unit.knight.abilities.5", "edge_strike");
    assert!(fifth.message(Language::English).contains("no slot left for Edge Strike: the limit is 4"), "{fifth}");
    let too_high = refusal("unit.knight.abilities.1", "Tajo de Eclipse");
    assert!(too_high.message(Language::English).contains("Eclipse Slash: a Technique must be of the class's own tier"));
    assert!(too_high.message(Language::Spanish).contains("Tajo de Eclipse: una Técnica debe ser del nivel"));
}

#[test]
fn a_team_is_even_against_its_twin() {
    let sides = play(&scenario("team_mirror", &[]), 1000).sides();
    assert_even(sides[0].wins, sides[1].wins);
}

#[test]
fn the_example_teams_fight_8_rounds_or_more_and_as_well_from_either_side() {
    let mirrored = |line: &str| match line.strip_prefix("at = ") {
        Some(cell) => {
            let [x, y]: [u32; 2] = serde_json::from_str(cell).unwrap();
            format!("at = [{}, {}]\n", 20 - x, 19 - y)
        }
        None => format!("{line}\n"),
    };
    let text: String = include_str!("../rules/sword-x-staff/scenarios/team.toml").lines().map(mirrored).collect();
    let parts: Vec<&str> = text.split("[[side]]").collect();
    let file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    std::fs::write(&file, [parts[0], parts[2], parts[1]].join("[[side]]")).unwrap();

    let written = play(&scenario("team", &[]), 1000);
    let swapped = play(&Scenario::load(file.path().to_str().unwrap()).unwrap(), 1000);
    assert!(written.mean_rounds() >= 8.0, "{} rounds", written.mean_rounds());
    assert_eq!(swapped.sides()[1].name, written.sides()[0].name);
    // Four standard deviations of the difference.
    let rates = [written.sides()[0].win_rate, swapped.sides()[1].win_rate];
    assert!((rates[0] - rates[1]).abs() < 0.09 && (0.3..0.7).contains(&rates[0]), "{rates:?}");
}

#[test]
fn a_team_starts_in_its_own_five_by_four_cells() {
    let is_allowed = |unit: &str, cell: &str| {
        let mut team = scenario("team", &[]);
        team.set(&format!("unit.{unit}.at"), cell).and_then(|()| team.check()).is_ok()
    };
    assert!(is_allowed("paladin", "[8, 6]") && is_allowed("knight", "[12, 13]"));
    for cell in ["[7, 6]", "[13, 6]", "[10, 5]", "[9, 10]"] {
        assert!(!is_allowed("paladin", cell), "{cell}");
    }
    assert!(!is_allowed("knight", "[10, 14]") && !is_allowed("knight", "[9, 9]"));
}

#[test]
fn a_report_says_when_stat_charms_add_nothing() {
    let is_noted = |changes: &[(&str, &str)]| {
        ids(&parse(play(&scenario("own_sheet", changes), 1).to_json())["assumed"]).contains("charms_on_sheet")
    };
    assert!(is_noted(&[]));
    assert!(!is_noted(&[("unit.me.includes_charms", "false")]));
    assert!(is_noted(&[("unit.me.includes_charms", "false"), ("option.sheet_includes_charms", "true")]));
}

#[test]
fn a_percentage_typed_as_a_whole_number_is_refused() {
    for stat in ["crit_rate", "crit_res", "crit_damage", "block_rate", "accuracy", "boost"] {
        let set = |value| scenario("own_sheet", &[]).set(&format!("unit.me.{stat}"), value);
        assert!(set("52").is_err() && set("120%").is_ok(), "{stat}");
    }
}
