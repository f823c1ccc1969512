//! Exact odds, against answers worked out on paper.

use crate::desk::{Desk, is_rate, items, liza, near};

/// Red jabs first in each round, and one jab that lands ends the fight.
const DUELLISTS: &str = r#"
[game]
ties = "listed"

[stat.aim]
default = 0.5

[ability.jab]
hit = "if chance(hit, source.aim) { target.hp = 0 }"
"#;

#[test]
fn a_duel_of_single_shots_has_the_odds_of_its_geometric_series() {
    let exact = Desk::game(DUELLISTS).json("exact game/mirror --set unit.red.aim=0.2 --set unit.blue.aim=0.3");
    let both_miss: f64 = 0.8 * 0.7;
    near(&exact["sides"][0]["win_rate"], 0.2 / (1.0 - both_miss), 1e-12);
    near(&exact["sides"][1]["win_rate"], 0.8 * 0.3 / (1.0 - both_miss), 1e-12);
    near(&exact["rounds"]["mean"], 1.0 / (1.0 - both_miss), 1e-9);
    near(&exact["rounds"]["distribution"][2]["wins"][0], both_miss * both_miss * 0.2, 1e-14);
    let left = exact["left"].as_f64().unwrap();
    assert!(0.0 < left && left < 1e-12, "{left}");
    assert!(exact["states"].as_u64().unwrap() < 10, "the round is no part of a state: {}", exact["states"]);
}

#[test]
fn the_round_limit_ends_what_is_left() {
    for (limit, at_limit) in [("3", ""), ("1", ""), ("3", "at_limit = 'win(pick(u in units lowest u.lot), limit)'")] {
        let rules = DUELLISTS.replace("[game]", &format!("[game]\nlimit = {limit}\n{at_limit}"));
        let exact = Desk::game(&rules).json("exact game/mirror");
        let (undecided, is_awarded) = (1.0 / f64::from(4_u32.pow(limit.parse().unwrap())), !at_limit.is_empty());
        near(&exact["draw_rate"], if is_awarded { 0.0 } else { undecided }, 1e-15);
        near(&exact["sides"][1]["win_rate"], (1.0 - undecided) / 3.0, 1e-15);
        near(&exact["endings"][1]["rate"], undecided, 1e-15);
        near(&exact["left"], 0.0, 0.0);
    }
}

#[test]
fn a_script_may_read_the_round_and_the_time() {
    for when in ["field.round == 2", "time == 2"] {
        let rules = DUELLISTS.replace("source.aim", &format!("if {when} {{ 1 }} else {{ 0.5 }}"));
        near(&Desk::game(&rules).json("exact game/mirror")["sides"][0]["win_rate"], 0.5 + 0.25, 1e-15);
    }
}

#[test]
fn every_kind_of_roll_that_can_be_listed_is_walked() {
    let rules = "ability.jab.hit = '''
        let total = roll(first, 1, 6) + roll(second, 1, 6)
        if total == 7 and one_of(tier, 1, 0, 3) == 3 { win(source, knockout) } else { win(target, knockout) }'''";
    let desk = Desk::game(rules);
    near(&desk.json("exact game/mirror --set unit.blue.delay=2")["sides"][0]["win_rate"], 0.75 / 6.0, 1e-15);
    // The lot decides who throws.
    near(&desk.json("exact game/mirror")["sides"][0]["win_rate"], 0.5, 1e-15);
}

#[test]
fn sim_agrees_where_there_are_statuses_cooldowns_and_uneven_clocks() {
    let desk = Desk::game(
        r#"
        game.policy = "random"
        pool.hp.default = 14
        stat.atk = 2
        ability.jab.hit = "if chance(hit, 0.8) { target.hp -= source.atk + roll(spread, 0, 1) }"
        ability.cut = { cooldown = 2.5, hit = "apply(target, bleeding); after 0.5 { source.hp += 1 }" }
        status.bleeding = { duration = 2, tick = "bearer.hp -= 1", multiply.delay = 2 }
        preset.boxer.abilities = ["jab", "cut"]
        "#,
    );
    let changes = "game/mirror --set unit.blue.delay=1.5 --set unit.blue.atk=3";
    let (exact, sim) = (desk.json(&format!("exact {changes}")), desk.json(&format!("sim {changes} -n 40000")));
    is_rate(&sim["sides"][0]["win_rate"], exact["sides"][0]["win_rate"].as_f64().unwrap(), 40_000);
    near(&sim["rounds"]["mean"], exact["rounds"]["mean"].as_f64().unwrap(), 0.06);
    let alone = desk.run(&format!("exact {changes} --json --threads 1")).out;
    assert_eq!(alone, desk.run(&format!("exact {changes} --json --threads 3")).out);
}

#[test]
fn sim_agrees_on_the_reference_duel_with_other_stats() {
    let changes = "gen5/reference --set unit.ninetales.hp=50 --set unit.venusaur.hp=60 --set unit.venusaur.spe=132";
    let run = |line: String| liza(&line).exits(0).json();
    let (exact, sim) = (run(format!("exact {changes} --json")), run(format!("sim {changes} -n 50000 --json")));
    is_rate(&sim["sides"][0]["win_rate"], exact["sides"][0]["win_rate"].as_f64().unwrap(), 50_000);
    for (length, sampled) in
        items(&exact["rounds"]["distribution"]).iter().zip(items(&sim["rounds"]["histogram"])).take(4)
    {
        let chance = items(&length["wins"]).iter().map(|it| it.as_f64().unwrap()).sum();
        is_rate(&(sampled["fights"].as_f64().unwrap() / 50_000.0).into(), chance, 50_000);
    }
}

#[test]
fn a_fault_has_its_own_chance_and_is_no_draw() {
    let desk = Desk::game(
        &DUELLISTS.replace("if chance(hit, source.aim) { target.hp = 0 }", "target.hp -= 999 / roll(die, 0, 3)"),
    );
    let exact = desk.run("exact game/mirror --json").exits(1).json();
    near(&exact["fault_rate"], 0.25, 1e-15);
    near(&exact["sides"][0]["win_rate"], 1.0, 1e-15);
    desk.run("exact game/mirror").exits(1).says(&["Faults", "25.00000000%", "game/rules.toml"]);
}

#[test]
fn what_cannot_be_walked_is_refused_and_left_to_sim() {
    let refusal = |hit: &str, words: &[&str]| {
        let desk = Desk::game(&format!("ability.jab.hit = '{hit}'"));
        desk.run("exact game/mirror").refuses(&[words, &["out of reach", "liza sim"]].concat());
    };
    refusal("target.hp -= uniform(spread, 5, 9)", &["`spread` is continuous"]);
    refusal("if chance(rare, 1e-7) { target.hp -= uniform(late, 5, 9) } else { target.hp = 0 }", &["`late`"]);
    refusal("target.hp -= roll(fine, 1, 100000) / 7777", &["limit of 8 million"]);
}

#[test]
fn a_person_reads_the_odds_and_a_spreadsheet_gets_each_length() {
    let desk = Desk::game(DUELLISTS);
    desk.run("exact game/mirror --csv odds.csv --html odds.html")
        .exits(0)
        .says(&["Red 66.66666667%", "1.33333333 on average"]);
    assert!(desk.read("odds.csv").contains("2,Blue,0.0625"), "{}", desk.read("odds.csv"));
    assert!(desk.read("odds.html").contains("66.66666667%"));
    assert!(desk.run("exact game/mirror --seed 2").exits(0).err.contains("throws no dice"));
    desk.run("exact game/mirror --lang es").exits(0).says(&["Red 66,66666667 %"]);
}

/// The figures are those of an independent solver of this one duel.
#[test]
#[ignore = "takes minutes unless it is run with --release"]
fn the_reference_duel_has_its_known_odds() {
    let exact = liza("exact gen5/reference --json").exits(0).json();
    near(&exact["sides"][0]["win_rate"], 0.596_191_302_402, 1e-9);
    near(&exact["rounds"]["mean"], 7.224_352_174_7, 1e-8);
    near(&exact["rounds"]["distribution"][0]["wins"][0], 1.719_156_901_042e-5, 1e-15);
}
