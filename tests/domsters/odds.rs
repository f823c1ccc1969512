//! The ruleset's odds and balance, over many fights.

use crate::desk::{Desk, is_rate, items, near, with_id};
use liza::{Report, Rules, Scenario, Simulation};
use serde_json::Value;

const STATS: [&str; 5] = ["hp", "atk", "def", "luck", "speed"];
const TYPES: [&str; 10] = ["news", "shop", "social", "video", "docs", "login", "blog", "search", "game", "hacker"];
const TRIALS: u32 = 10_000;

/// Default creatures `a` and `b`, under a patch of the rules.
fn duel(patch: &str) -> Scenario {
    let desk = Desk::new();
    desk.write("rules.toml", format!("extends = 'domsters'\n{patch}"));
    desk.write("duel.toml", "rules = '.'\n[[side]]\nunit = [{ id = 'a' }]\n[[side]]\nunit = [{ id = 'b' }]");
    Scenario::load(desk.path("duel.toml").to_str().unwrap()).unwrap()
}

/// `changes` are `path=value`, with spaces between.
fn play(scenario: &Scenario, changes: &str, fights: u32) -> Report {
    let mut scenario = scenario.clone();
    for (path, value) in changes.split_whitespace().map(|change| change.split_once('=').unwrap()) {
        scenario.set(path, value).unwrap();
    }
    let report = Simulation::new(fights.into()).threads(1).run(&scenario).unwrap();
    assert_eq!(report.faults(), 0, "{changes}");
    report
}

fn json(report: &Report) -> Value {
    serde_json::from_str(&report.to_json()).unwrap()
}

/// The tallies of `a` when it has one turn, and `b` does nothing.
fn one_turn(scenario: &Scenario, changes: &str) -> Value {
    let report = play(scenario, &format!("option.round_limit=1 unit.b.speed=1 {changes}"), TRIALS);
    json(&report)["units"][0]["tallies"].take()
}

fn ids(list: &Value) -> Vec<&str> {
    items(list).iter().map(|it| it["id"].as_str().unwrap()).collect()
}

#[test]
fn crit_tiers_come_as_often_as_stated() {
    let scenario = duel("");
    // A hit of 14 rolls at most 14, and 21, 28 and 42 in the first three tiers; each tier's least is above the last.
    for (hp, share_of_crits) in [(15, 1.0), (22, 0.5), (29, 0.15), (43, 0.05)] {
        let changes = format!("option.round_limit=1 unit.b.speed=1 unit.a.luck=140 unit.b.hp={hp}");
        is_rate(&play(&scenario, &changes, TRIALS).sides()[0].win_rate.into(), 0.3 * share_of_crits, TRIALS);
    }
}

#[test]
fn luck_and_paralysis_decide_how_many_hits_land() {
    let tallies = one_turn(&duel(""), "unit.a.luck=50 unit.b.luck=100");
    let hits = 125.0 / 180.0;
    is_rate(&tallies["hits"], hits, TRIALS);
    is_rate(&tallies["crits"], hits * 0.12, TRIALS);

    let paralysed = duel("game.start = 'for u in units { apply(u, paralysis) }'");
    is_rate(&one_turn(&paralysed, "")["casts"], 0.5, TRIALS);
}

#[test]
fn the_roll_is_spread_evenly_from_85_to_100_percent() {
    // A base of 1,002 with no crits: flooring takes a half off the mean, and the deviation is 43.4.
    let scenario = duel("function.crit_chance.gives = '0'");
    let tallies = one_turn(&scenario, "unit.a.atk=5000 unit.b.hp=2000");
    near(&tallies["damage"], 1002.0 * 0.925 - 0.5, 4.0 * 43.4 / f64::from(TRIALS).sqrt());
}

#[test]
fn each_shake_passes_with_the_fourth_root_of_the_capture_chance() {
    let scenario = duel("pool.hp.start = '50'\npolicy.thrower.prefer = ['ability == capture']");
    for (rarity, chance) in [("common", 0.45_f64), ("legendary", 0.45 * 0.3)] {
        let tallies = one_turn(&scenario, &format!("unit.a.policy=thrower unit.b.wild=true unit.b.rarity={rarity}"));
        let shake = chance.sqrt().sqrt();
        for count in 0..4 {
            is_rate(
                &tallies[format!("shakes_{count}")],
                vec![shake; count].iter().product::<f64>() * (1.0 - shake),
                TRIALS,
            );
        }
        is_rate(&tallies["shakes_4"], chance, TRIALS);
    }
}

#[test]
fn presets_follow_the_growth_formula() {
    let (desk, rules) = (Desk::new(), Rules::load("domsters").unwrap());
    let presets = desk.json("list domsters presets");
    let mut common_types = Vec::new();
    for preset in ids(&presets) {
        let sheet = desk.json(&format!("show domsters {preset}"))[0]["units"][0]["stats"].take();
        let base = |stat| &with_id(&sheet, stat)["base"];
        let [page_type, rarity] = ["page_type", "rarity"].map(|stat| base(stat).as_str().unwrap().to_lowercase());
        let level = base("level");
        let agrees = STATS.map(|stat| {
            format!("final_stat({stat}, base_stats[{page_type}, {stat}], 16, {level}, {rarity}, 0) == {}", base(stat))
        });
        assert_eq!(rules.eval(&agrees.join(" and ")).unwrap(), liza::Value::Bool(true), "{preset}");
        if *level == 25.0 && rarity == "common" {
            common_types.push(page_type);
        }
    }
    assert_eq!(common_types, TYPES);
}

#[test]
fn every_type_wins_between_40_and_60_percent_against_the_field() {
    let (scenario, presets) = (duel(""), Desk::new().json("list domsters presets"));
    let presets = &ids(&presets)[..TYPES.len()];
    let without_perks = "unit.a.abilities=[] unit.a.equip=[] unit.b.abilities=[] unit.b.equip=[]";
    for loadouts in ["", without_perks] {
        let mut wins = [0.0; TYPES.len()];
        for (a, b) in (0..wins.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let changes = format!("unit.a.preset={} unit.b.preset={} {loadouts}", presets[a], presets[b]);
            let sides = play(&scenario, &changes, 400).sides();
            wins[a] += sides[0].win_rate / 9.0;
            wins[b] += sides[1].win_rate / 9.0;
        }
        assert!(wins.iter().all(|rate| (0.4..0.6).contains(rate)), "{loadouts}: {wins:.2?}");
    }
}

#[test]
fn every_perk_helps_and_more_so_when_legendary_but_none_decides_a_fight() {
    let desk = Desk::new();
    let mut perks = Vec::new();
    for (kind, list) in [("abilities", "abilities"), ("equipment", "equip")] {
        let all = desk.json(&format!("list domsters {kind}"));
        let is_perk = |id: &&str| !["attack", "capture", "potion", "super_potion", "cure"].contains(id);
        perks.extend(ids(&all).into_iter().filter(is_perk).map(|id| (list, id.to_owned())));
    }
    assert!(perks.len() >= 24);
    // With equal Speeds, any Haste at all would win every tie.
    let scenario = duel("stat.luck.default = 30");
    for (list, perk) in perks {
        let holder = format!("unit.b.speed=52 unit.a.{list}=[{perk}]");
        let [common, legendary] = ["common", "legendary"].map(|rarity| {
            play(&scenario, &format!("{holder} unit.a.{list}.1.rarity={rarity}"), 500).sides()[0].win_rate
        });
        assert!((0.5..0.9).contains(&common) && legendary > common, "{perk}: {common}, {legendary}");
    }
}

#[test]
fn the_mirror_is_a_whole_fight_with_perks_and_statuses() {
    let report = json(&play(&Scenario::load("domsters/mirror").unwrap(), "", 2000));
    let actions: f64 = items(&report["units"]).iter().map(|unit| unit["tallies"]["casts"].as_f64().unwrap()).sum();
    assert!(actions >= 10.0, "{actions}");
    for status in ["burn", "poison"] {
        assert!(with_id(&report["units"][0]["abilities"], status)["tallies"]["damage"].as_f64().unwrap() > 1.0);
    }
}

#[test]
fn a_starter_captures_most_wild_creatures_of_its_level() {
    let report = json(&play(&Scenario::load("domsters/wild").unwrap(), "", 1000));
    assert!(with_id(&report["endings"], "captured")["count"].as_u64().unwrap() > 700);
}
