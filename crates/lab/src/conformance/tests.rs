//! A sound engine passes every check, so each is shown a fight that has been spoilt in the way that it looks for.
//! The checks that rules alone can fail are tested through the command.

use super::books::{self, Books};
use super::{Checked, Series, sameness};
use crate::{Batch, Watch};
use liza_engine::{EventKind, Fight, Log};
use liza_rules::{Library, Memory};

const RULES: &str = r#"
[game]
round = "round"

[clock]
round = { of = "field" }
bell = { of = "field", every = 1, do = "step(field, round)" }
swing = { every = 1, do = "cast(jab)" }

[pool.hp]
default = 100
vital = true

[ability.jab]
values = { most = 20 }
hit = "target.hp -= uniform(force, 10, most)"

[tally]
damage = { pool = "hp", counts = "lost" }
overkill = { pool = "hp", counts = "excess_lost" }
"#;

const DUEL: &str = r#"
rules = "ring"
side = [{ unit = [{ id = "red", abilities = ["jab"] }] }, { unit = [{ id = "blue", abilities = ["jab"] }] }]
"#;

fn series(changes: &[&str], log: Log) -> Series {
    let mut files = Memory::default();
    files.add("ring/rules.toml", RULES.as_bytes());
    files.add("ring/scenarios/duel.toml", DUEL.as_bytes());
    let mut scenario = Library::new(files, Memory::default()).scenario("ring/duel").unwrap();
    changes.iter().for_each(|change| scenario.set(change).unwrap());
    Series::link(&scenario, 1, false, log).unwrap()
}

#[track_caller]
fn tells_apart(sound: Checked, spoilt: Checked, words: &str) {
    assert_eq!(sound, Ok(()));
    let failure = spoilt.unwrap_err().en;
    assert!(failure.contains(words), "{failure}");
}

#[test]
fn a_thread_that_plays_other_fights_is_caught() {
    let matchup = series(&[], Log::Off).matchup;
    let play = |seed, threads| {
        let batch = Batch { threads: Some(threads), ..Batch::new(100, seed) };
        crate::Played { seed: 1, ..batch.run(&matchup, Watch::default()).unwrap() }
    };
    tells_apart(sameness::batches(&play(1, 1), &play(1, 3)), sameness::batches(&play(1, 1), &play(2, 3)), "differ");
}

#[test]
fn leftovers_of_an_earlier_fight_are_caught() {
    let series = series(&[], Log::Events);
    let check = |restart| sameness::after_others(&series, 3, Watch::default(), restart);
    tells_apart(check(Fight::restart), check(Fight::reseed), "fight 0: event");
}

#[test]
fn a_copy_that_forgets_its_dice_is_caught() {
    let series = series(&[], Log::Events);
    let forgetful = |copy: &mut Fight, original: &Fight| {
        copy.clone_from(original);
        copy.reseed(0, 0);
    };
    tells_apart(sameness::clones(&series, 0, Fight::clone_from), sameness::clones(&series, 0, forgetful), "differs");
}

#[test]
fn a_log_that_changes_the_fight_is_caught() {
    let check = |changes| sameness::results(&series(&[], Log::Off), &series(changes, Log::Events), 0);
    tells_apart(check(&[]), check(&["ability.jab.most=20.001"]), ".hp` differs: ");
}

#[test]
fn a_shortcut_that_is_off_in_the_last_bits_is_caught() {
    let check = |changes| sameness::events(&series(&[], Log::Factors), &series(changes, Log::Factors), 0);
    tells_apart(check(&[]), check(&["ability.jab.most=20.00000000000001"]), "`roll` (time 1.0, round 1, source ");
}

#[track_caller]
fn audit(check: fn(&Books) -> Checked, spoil: impl Fn(&mut Books), words: &str) {
    let series = series(&[], Log::Events);
    let mut books = Books::of(&series, 0);
    let sound = check(&books);
    spoil(&mut books);
    tells_apart(sound, check(&books), words);
}

fn last(books: &Books, is_wanted: fn(&EventKind) -> bool) -> usize {
    books.events.iter().rposition(|event| is_wanted(&event.kind)).unwrap()
}

fn last_blow(books: &Books) -> usize {
    last(books, |kind| matches!(kind, EventKind::Pool { .. }))
}

fn death(books: &Books) -> usize {
    last(books, |kind| matches!(kind, EventKind::Death { .. }))
}

#[test]
fn overkill_counted_as_damage_is_caught() {
    let damage = liza_rules::Tally::BUILT_IN;
    let spoil = |books: &mut Books| {
        books.tallies.iter_mut().filter(|(key, _)| key.tally == damage + 1).for_each(|(key, _)| key.tally = damage)
    };
    audit(books::pools, spoil, "`damage` of");
}

#[test]
fn a_pool_that_changes_unseen_is_caught() {
    audit(books::pools, |books| drop(books.events.remove(last_blow(books))), "with nothing logged");
}

#[test]
fn a_second_death_is_caught() {
    audit(books::deaths, |books| books.events.push(books.events[death(books)].clone()), "fell twice");
}

#[test]
fn a_hit_on_the_fallen_is_caught() {
    audit(books::deaths, |books| books.events.push(books.events[last_blow(books)].clone()), "hurt after it fell");
}

#[test]
fn a_death_that_is_never_raised_is_caught() {
    audit(books::deaths, |books| drop(books.events.remove(death(books))), "disagree on whether");
}
