//! Runs the tests of the small rulesets in this folder.

mod common;

use liza_rules::{Library, Memory};

fn passes(folder: &str, at_least: usize) {
    let library = Library::new(Memory::default(), common::files("tests"));
    let usual = library.rules(folder).unwrap();
    let modes = library.every_mode(&usual).unwrap();
    let tests: Vec<_> = modes.iter().flat_map(|rules| rules.tests(usual.mode).unwrap()).collect();
    let failures: Vec<String> =
        tests.iter().filter_map(|it| liza_lab::testing::run(it).err()).map(|it| it.to_string()).collect();
    assert!(failures.is_empty() && tests.len() >= at_least, "{} tests\n{}", tests.len(), failures.join("\n"));
}

#[test]
fn a_fight_runs_in_the_order_that_the_manual_gives() {
    passes("order", 60);
}

#[test]
fn boards_and_summons_work_as_the_manual_says() {
    passes("skirmish", 45);
}
