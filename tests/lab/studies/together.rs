//! What holds for all four questions.

use super::{DUEL, duel, number, range, setup};
use crate::desk::{Desk, has, items};
use liza_lab::study::{Compare, Finding, Runner, Setup, Solve, Variant};
use liza_lab::{Stop, Watch};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Each with the arguments that move a stat of a unit from one value to another.
fn questions(scenario: &str, unit: &str, stat: &str, from: f64, to: f64) -> [String; 4] {
    let (path, step) = (format!("unit.{unit}.{stat}"), to - from);
    [
        format!("compare {scenario} --with {path}={to}"),
        format!("weights {scenario} --unit {unit} --stat {stat}"),
        format!("sweep {scenario} --vary {path}={from}..{to}:{step}"),
        format!("solve {scenario} --vary {path}={from}..{to}:{step} --target 0.55"),
    ]
}

#[test]
fn every_built_in_game_answers_the_same_at_any_number_of_threads() {
    let desk = Desk::new();
    for game in liza::Rules::built_in() {
        let scenario = format!("{game}/mirror");
        let unit = desk.json(&format!("sim {scenario} -n 1"))["units"][0]["id"].as_str().unwrap().to_owned();
        // ATLYSS works HP out from the level.
        let stat = if game.starts_with("atlyss") { "level" } else { "hp" };
        let weight = &desk.json(&format!("weights {scenario} --unit {unit} --stat {stat} -n 1"))["weights"][0];
        let from = number(&weight["value"]);
        for question in questions(&scenario, &unit, stat, from, from * 2.0) {
            let [one, many] = [1, 5].map(|threads| desk.run(&format!("{question} -n 40 --json --threads {threads}")));
            assert!(one.out.contains("\"faults\": 0") && one.out == many.out, "{question}: {}", one.err);
        }
    }
}

#[test]
fn faults_are_counted_shown_and_fail_the_command() {
    let desk = range();
    for question in questions("range/duel", "red", "aim", 0.1, 0.9) {
        let line = format!("{question} --set unit.blue.jam=0.1 -n 600");
        let [one, many] = [1, 3].map(|threads| desk.run(&format!("{line} --json --threads {threads}")).exits(1));
        assert_eq!(one.out, many.out);
        let answer = one.json();
        assert!(number(&answer["faults"]) > 0.0 && answer["stopped"] == "complete", "{answer}");
        let shown = desk.run(&line).exits(1).says(&["Faults:", "rules.toml"]).out;
        let replay = shown.lines().find_map(|line| line.trim().strip_prefix("liza ")).unwrap();
        desk.run(replay).exits(1);
    }
}

#[test]
fn a_fault_is_neither_a_draw_nor_a_loss() {
    // Red never misses, so it wins whenever its gun does not jam.
    let line = "compare range/duel --set unit.red.aim=1 --with unit.red.jam=0.2 -n 500 --json";
    let answer = range().run(line).exits(1).json();
    let (variant, rate) = (&answer["variants"][0], &answer["variants"][0]["rate"]);
    assert!(number(&rate["faults"]) > 60.0 && rate["win_rate"] == 1.0 && rate["draws"] == 0 && variant["lost"] == 0);
}

#[test]
fn a_variant_that_always_faults_is_given_up_and_the_rest_go_on() {
    let line = "compare range/duel --with 'unit.red.jam=1; unit.red.aim=1' --with unit.red.aim=0.4 --error 0.01 --json";
    let answer = range().run(line).exits(1).json();
    let fights: Vec<_> = items(&answer["variants"]).iter().map(|it| number(&it["rate"]["fights"])).collect();
    assert!(answer["stopped"] == "faults" && fights[0] == 32.0 && fights[1] > 2000.0, "{answer}");
}

#[test]
fn names_stay_text_in_pages_and_spreadsheets() {
    let desk = range();
    let named = DUEL.replace("\"Red\"", "\"<i>Red\"").replace("id = \"red\"", "id = \"red\", name = \"<script>\"");
    desk.write("range/scenarios/=odd.toml", format!("name = '<img src=x>'\n{named}"));
    for question in questions("range/scenarios/=odd.toml", "red", "aim", 0.1, 0.9) {
        desk.run(&format!("{question} -n 200 --html page.html --csv table.csv")).exits(0);
        let page = desk.read("page.html");
        assert!(page.contains("&lt;i&gt;Red") && ["<i>Red", "<script>", "<img"].iter().all(|tag| !page.contains(tag)));
        has(&desk.read("table.csv"), &["fights,faults,win_rate,win_rate_low,win_rate_high"]);
    }
    desk.run("compare range/duel range/scenarios/=odd.toml -n 10 --csv table.csv").exits(0);
    has(&desk.read("table.csv"), &["'=odd"]);
}

#[test]
fn a_spreadsheet_is_the_same_in_either_language() {
    let desk = range();
    for question in questions("range/duel", "red", "aim", 0.1, 0.9) {
        let [en, es] = ["en", "es"].map(|it| desk.run(&format!("{question} -n 50 --csv - --lang {it}")).out);
        assert!(en.contains("win_rate") && en == es, "{en}{es}");
    }
}

#[test]
fn an_interrupted_question_gives_what_was_counted() {
    let cancel = AtomicBool::new(false);
    let progress = |played, _| cancel.store(played > 10_000, Relaxed);
    let setup = Setup { watch: Watch { cancel: Some(&cancel), progress: Some(&progress), crew: None }, ..setup() };
    let compare = Compare { with: vec!["unit.red.aim=0.5".into()], fights: Some(1 << 39), ..Compare::default() };
    let answer = compare.answer(&duel(), &setup).unwrap();
    assert!(answer.summary.stopped == Stop::Interrupted && answer.variants[0].difference.low > 0.1, "{answer:?}");

    cancel.store(false, Relaxed);
    let solve = Solve { vary: "unit.red.aim=0..1".into(), target: 0.5, fights: Some(1 << 39), ..Solve::default() };
    let answer = solve.answer(&duel(), &setup).unwrap();
    assert!(answer.finding == Finding::Unfinished && answer.value.is_none(), "{answer:?}");
    assert!((answer.low.unwrap()..answer.high.unwrap()).contains(&super::aim_for(0.5, 0.4)));
}

/// The range is longer than the runner remembers at once.
#[test]
fn fights_add_up_however_they_are_split() {
    let runner = Runner::new(3, Some(2), Watch::default()).unwrap();
    let variants = || {
        ["0.9", "0.95"].map(|aim| {
            let mut scenario = duel();
            scenario.set(&format!("unit.red.aim={aim}")).unwrap();
            Variant::new(scenario, 0)
        })
    };
    let (mut whole, mut split) = (variants(), variants());
    let mut pair = runner.against_first(&mut split, 0..70_001)[1];
    pair += runner.against_first(&mut split, 70_001..132_000)[1];
    assert_eq!((runner.against_first(&mut whole, 0..132_000)[1], whole[1].score()), (pair, split[1].score()));
    assert_eq!(pair.fights, 132_000);
}

#[test]
fn equipment_is_weighed_on_paired_fights() {
    let desk = range();
    desk.write("range/gear.toml", "[equipment.sight]\nadd = { aim = 0.02 }");
    let dice = "range/duel -n 2000 --set unit.red.equip=[sight]";
    let worth = &desk.json(&format!("sim {dice} --equipment"))["equipment"][0];
    let without = &desk.json(&format!("compare {dice} --with unit.red.equip=none"))["variants"][0];
    assert_eq!(number(&worth["delta"]), -number(&without["delta"]));
    // Independent batches would give 3.1 points.
    assert!((0.003..0.012).contains(&(number(&worth["high"]) - number(&worth["delta"]))), "{worth}");
}
