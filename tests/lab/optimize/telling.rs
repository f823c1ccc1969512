//! What an answer says, also of a search that was cut short.

use super::{charms, one_blow};
use crate::desk::{has, items};
use liza_lab::optimize::Optimize;
use liza_lab::study::Setup;
use liza_lab::{Stop, Watch};
use liza_lang::Language;
use liza_rules::{Library, Memory};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The horseshoe takes Red from 20% to 80%, and is found in the first race.
#[test]
fn an_interrupted_search_gives_the_best_so_far() {
    let desk = one_blow(&format!("[equipment.horseshoe]\nslot = 'charms'\nadd.luck = 0.6\n{}", charms(6)));
    let mut files = Memory::default();
    for file in ["duel.toml", "game/rules.toml", "ring/rules.toml"] {
        files.add(file, desk.read(file).into_bytes());
    }
    let scenario = Library::new(Memory::default(), files).scenario("duel.toml").unwrap();
    // A local search, and then a listed one.
    for candidates in [40, 600] {
        let search = |stop_at: u64| {
            let cancel = AtomicBool::new(false);
            let progress = |played, _| cancel.store(played >= stop_at, Relaxed);
            let watch = Watch { cancel: Some(&cancel), progress: Some(&progress), crew: None };
            let setup = Setup { threads: Some(1), watch, language: Language::English, load: &|_| unreachable!() };
            let question = Optimize { candidates: Some(candidates), fights: Some(1000), ..Optimize::default() };
            question.answer(&scenario, &setup).unwrap()
        };
        // From the first race to the finals. The climb's later races, which its champion wins, are the hard part.
        let whole = search(u64::MAX).summary.fights;
        for stop_at in (1..=8).map(|step| step * 500).filter(|it| *it < whole).chain([whole - 100]) {
            let found = search(stop_at);
            assert!(found.summary.stopped == Stop::Interrupted && !found.best.fresh);
            assert!(found.best.equip.iter().any(|it| it.id == "horseshoe"), "{candidates}, {stop_at}: {found:#?}");
        }
    }
}

#[test]
fn changes_that_alter_no_fight_share_a_line() {
    let trinkets = "[equipment.bead]\nslot = 'charms'\n[equipment.shell]\nslot = 'charms'\n\
                    [equipment.clover]\nslot = 'charms'\nadd.luck = 0.3\n";
    let desk = one_blow(&(charms(0) + trinkets));
    let line = "optimize duel.toml --swaps 1 --lock abilities -n 300";
    let told = desk.run(line).exits(0).says(&["each): add bead; add shell", "behind the best"]).out;
    assert!(told.matches("add bead").count() == 1 && !told.contains("worse"), "{told}");
    assert_eq!(items(&desk.json(line)["swaps"]).iter().filter(|it| it["idle"] == true).count(), 2);
    has(
        &desk.run(&format!("{line} --csv - --lang es")).out,
        &[",clover,unit.red.equip=[clover],", ",best ", ",behind"],
    );
}

#[test]
fn it_is_summed_up_as_the_other_questions_are() {
    let desk = one_blow(&charms(1));
    let [found, compared] = ["optimize duel.toml", "compare duel.toml --with unit.red.luck=1"]
        .map(|line| desk.json(&format!("{line} --against boxer -n 20")));
    let shared = compared
        .as_object()
        .unwrap()
        .iter()
        .filter(|(key, _)| !["baseline", "variants", "fights"].contains(&key.as_str()));
    for (key, value) in shared {
        assert_eq!(found.get(key), Some(value), "{key}");
    }
    assert_eq!(found["against"][0], "boxer");
}
