//! Games whose best loadout is known on paper, or by playing them all.

use super::{charms, ids, number, one_blow, sorted};
use crate::desk::{Desk, is_rate, items, near};
use liza::{Scenario, Simulation};

#[test]
fn a_listed_space_gives_its_best_for_a_fifth_of_the_fights() {
    let found = one_blow(&charms(9)).json("optimize duel.toml -n 2000");
    assert_eq!(sorted(&found["best"]["equip"]), ["c7", "c8", "c9"]);
    is_rate(&found["best"]["win_rate"], 0.44, 2000);
    is_rate(&found["baseline"]["win_rate"], 0.2, 2000);
    assert_eq!((&found["method"], &found["loadouts"]), (&"listed".into(), &(1 + 9 + 36 + 84).into()));
    assert_eq!(found["fights_in_full"], 130 * 2000);
    assert!(number(&found["fights"]) <= 130.0 * 2000.0 / 5.0);
}

#[test]
fn the_race_agrees_with_playing_every_loadout_in_full() {
    let moves = ["ember", "mega_punch", "scratch", "razor_leaf", "body_slam", "slam"];
    let sets = (1..64_u32).filter(|set| set.count_ones() <= 4);
    let in_full = |set: u32| {
        let mut held: Vec<_> = (0..6).filter(|at| set >> at & 1 == 1).map(|at| moves[at]).collect();
        let mut scenario = Scenario::load("gen5/reference").unwrap();
        scenario.set("unit.venusaur.abilities", format!("[{}]", held.join(","))).unwrap();
        let report = Simulation::new(2000).seed(99).run(&scenario).unwrap().to_json();
        held.sort_unstable();
        (held, number(&serde_json::from_str::<serde_json::Value>(&report).unwrap()["sides"][1]["win_rate"]))
    };
    let all: Vec<_> = sets.map(in_full).collect();
    let top = all.iter().map(|(_, rate)| *rate).fold(0.0, f64::max);

    let line = format!("optimize gen5/reference --unit venusaur -n 2000 --own {}", moves.join(","));
    let found = Desk::new().json(&line);
    let (_, rate) = all.iter().find(|(held, _)| *held == sorted(&found["best"]["abilities"])).unwrap();
    assert!(top - rate < 0.02, "{rate} is not tied with {top}");
    // The policy is random, so no other order of the same moves is played.
    assert_eq!(found["loadouts"], all.len());
    assert!(number(&found["fights"]) <= all.len() as f64 * 2000.0 / 5.0);
}

#[test]
fn a_local_search_climbs_to_the_best_of_a_space_that_it_cannot_list() {
    let found = one_blow(&charms(20)).json("optimize duel.toml -n 8000 --candidates 200");
    assert_eq!(found["method"], "local");
    assert!(number(&found["loadouts"]) <= 200.0);
    assert_eq!(sorted(&found["best"]["equip"]), ["c18", "c19", "c20"]);
    is_rate(&found["best"]["win_rate"], 0.77, 8000);
}

#[test]
fn two_things_that_only_work_together_are_found() {
    let pair = "[equipment.flint]\nslot = 'charms'\n[equipment.steel]\nslot = 'charms'\n\
                on.start = 'if bearer.has(flint) { apply(bearer, alight) }'\n[status.alight]\nadd.luck = 0.5\n";
    let found = one_blow(&(charms(7) + pair)).json("optimize duel.toml -n 4000 --candidates 100");
    assert_eq!(found["method"], "local");
    assert_eq!(sorted(&found["best"]["equip"]), ["c7", "flint", "steel"]);
}

#[test]
fn a_winner_that_was_only_lucky_is_called_a_tie() {
    // Each copy of the jab has dice of its own, so in any search one of them looks well ahead.
    let copies: String = (1..60).map(|number| format!("[ability.jab_{number}]\nlike = 'jab'\n")).collect();
    let (desk, seeds) = (one_blow(&copies), 30);
    let (mut sum, mut covered, mut called_better, mut tied) = (0.0, 0, 0, 0);
    for seed in 1..=seeds {
        let found = desk.json(&format!("optimize duel.toml --set unit.red.luck=0.5 -n 400 --seed {seed}"));
        let best = &found["best"];
        sum += number(&best["win_rate"]);
        covered += u32::from(number(&best["low"]) <= 0.5 && 0.5 <= number(&best["high"]));
        called_better += u32::from(best["gain"]["verdict"] == "better");
        tied += items(&found["finalists"]).iter().filter(|it| it["tied"] == true || *it == best).count();
    }
    // The highest of 60 rates would average 0.558, and the higher of two 0.514.
    assert!(sum / f64::from(seeds) < 0.53, "{sum}");
    assert!(covered >= 24 && called_better <= 5 && tied >= 125, "{covered}, {called_better}, {tied}");
}

#[test]
fn every_single_change_is_ranked() {
    let desk = one_blow(&charms(6));
    let found = desk.json("optimize duel.toml --set unit.red.equip=[c2,c4] --swaps 1");
    // Four charms may be added or take either slot, and either slot may be emptied.
    assert_eq!(items(&found["swaps"]).len(), 4 * 3 + 2);
    let worth =
        |slot: &serde_json::Value| slot["id"].as_str().map_or(0.0, |id| id[1..].parse::<f64>().unwrap() / 100.0);
    for swap in items(&found["swaps"]) {
        let [change] = items(&swap["changes"]) else { panic!("{swap}") };
        let gain = worth(&change["added"]) - worth(&change["removed"]);
        near(&swap["gain"]["delta"], gain, 4.0 * (gain.abs() / number(&swap["fights"])).sqrt());
    }
    assert_eq!(ids(&found["best"]["equip"]), ["c2", "c4", "c6"]);
    assert_eq!(found["swaps"][0], found["best"]);
}

#[test]
fn a_limit_on_swaps_is_spent_where_it_gains_most() {
    let desk = one_blow(&charms(16));
    for (candidates, method) in [(600, "listed"), (120, "local")] {
        let found = desk
            .json(&format!("optimize duel.toml --set unit.red.equip=[c9,c1,c2] --swaps 2 --candidates {candidates}"));
        assert_eq!(found["method"], method);
        assert_eq!(sorted(&found["best"]["equip"]), ["c15", "c16", "c9"]);
    }
}

#[test]
fn where_every_fight_is_won_or_lost_the_margin_decides() {
    let gloves: String =
        (1..=8).map(|atk| format!("[equipment.g{atk}]\nslot = 'hands'\nadd.atk = {}\n", atk * 5)).collect();
    let desk = Desk::game(&format!("{gloves}[slots.hands]\nholds = 'equipment'\ncount = 2\n"));
    for (blue, rate) in [("hp=1000 --set unit.blue.atk=1", 1.0), ("hp=9000", 0.0)] {
        for candidates in [600, 30] {
            let found = desk.json(&format!(
                "optimize game/mirror -n 20 --candidates {candidates} --set unit.red.hp=101 --set unit.blue.{blue}"
            ));
            assert_eq!((number(&found["best"]["win_rate"]), number(&found["baseline"]["win_rate"])), (rate, rate));
            assert!(sorted(&found["best"]["equip"]).iter().all(|glove| *glove >= "g7"), "{}", found["best"]);
            assert_eq!(found["best"]["gain"]["verdict"], "noise");
        }
    }
}

#[test]
fn order_is_searched_where_the_first_ready_ability_is_cast() {
    let desk = one_blow("[ability.hook]\nhit = 'if chance(lands, 0.6) { target.hp = 0 }'\n");
    let line = "optimize duel.toml --set unit.red.abilities=[jab,hook] -n 500";
    let found = desk.json(line);
    // With no slot groups, the unit keeps two abilities.
    assert_eq!((&found["loadouts"], ids(&found["best"]["abilities"])), (&2.into(), vec!["hook", "jab"]));
    assert_eq!(items(&found["best"]["changes"]).len(), 1);
    assert_eq!(desk.json(&format!("{line} --set unit.red.policy=random"))["loadouts"], 1);
    assert_eq!(desk.json(&format!("{line} --lock abilities.1"))["loadouts"], 1);
    assert_eq!(desk.json(&format!("{line} --lock jab"))["loadouts"], 2);
}

#[test]
fn order_is_searched_where_a_script_goes_through_the_abilities() {
    let desk = one_blow(
        "[ability.hook]\nhit = 'target.hp = 0'\n[procedure.all]\ndo = 'for it in abilities { cast(it) }'\n\
         [clock.swing]\ndo = 'all()'\n",
    );
    let found = desk.json("optimize duel.toml --set unit.red.abilities=[jab,hook] --set unit.red.policy=random -n 50");
    assert_eq!(found["loadouts"], 2);
}

#[test]
fn a_slot_is_emptied_or_traded_between_groups_when_that_is_best() {
    let desk = one_blow(
        "[slots.moves]\nholds = 'abilities'\ncount = 2\n[slots.gear]\nholds = 'equipment'\ncount = 2\n\
         [require.two]\nof = 'unit'\nif = 'count(abilities) + count(equipment) <= 2'\nreason = 'two in all'\n\
         [defaults.ability]\nslot = 'moves'\n[ability.wave]\ncast = ''\n\
         [equipment.clover]\nslot = 'gear'\nadd.luck = 0.3\n[equipment.curse]\nslot = 'gear'\nadd.luck = -0.1\n",
    );
    let traded = desk.json("optimize duel.toml --set unit.red.abilities=[jab,wave] --swaps 1 -n 500");
    let change = &traded["best"]["changes"][0];
    assert_eq!((&change["removed"]["id"], &change["added"]["id"]), (&"wave".into(), &"clover".into()));
    let emptied = desk.json("optimize duel.toml --set unit.red.equip=[curse] --own curse -n 500");
    assert_eq!(emptied["best"]["set"], serde_json::json!(["unit.red.equip=[]"]));
}

#[test]
fn a_field_can_change_the_answer() {
    let desk = one_blow(
        "[preset.giant]\nlike = 'boxer'\nstats = { hp = 500, delay = 1.5, luck = 1 }\n\
         [preset.dwarf]\nlike = 'giant'\nstats.hp = 50\n\
         [ability.sling]\nhit = 'if chance(lands, if target.hp > 200 { 0.9 } else { 0.1 }) { target.hp = 0 }'\n",
    );
    assert_eq!(ids(&desk.json("optimize duel.toml -n 1000")["best"]["abilities"]), ["jab"]);
    let found = desk.json("optimize duel.toml -n 1000 --against giant --against dwarf");
    assert_eq!(ids(&found["best"]["abilities"]), ["sling"]);
    is_rate(&found["best"]["win_rate"], 0.5, 1000);
}

#[test]
fn a_loadout_that_faults_is_reported_and_does_not_win() {
    let desk = one_blow(
        &(charms(2) + "[equipment.broken]\nslot = 'charms'\non.start = 'bearer.hp = 1 / (bearer.delay - 1)'\n"),
    );
    let found = desk.run("optimize duel.toml -n 2000 --json").exits(1).json();
    assert_eq!(sorted(&found["best"]["equip"]), ["c1", "c2"]);
    let told = desk.run("optimize duel.toml -n 2000").exits(1).says(&["division by zero", "game/rules.toml"]).out;
    let replay = told.lines().find_map(|line| line.trim().strip_prefix("liza replay")).unwrap();
    desk.run(&format!("replay {replay}")).exits(1).says(&["division by zero"]);
}
