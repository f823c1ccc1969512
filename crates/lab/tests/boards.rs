//! Whole fights on boards: the small game in `skirmish`, and the built-in games that have one.

mod common;

use common::files;
use liza_engine::{Control, EventKind, Linking, Log, Matchup, Outcome, Until};
use liza_lab::conformance::{self, Plan};
use liza_rules::{Cell, Library, Memory, Scenario};
use std::collections::BTreeMap;

const SQUAD: &str = "{ preset = 'soldier' }, { preset = 'rogue' }, { preset = 'mage' }, { preset = 'druid' }";
const BOARDS: [&str; 3] = ["squares", "hexes", "odd_hexes"];

fn built_in(name: &str) -> Scenario {
    Library::new(files("../../rules"), Memory::default()).scenario(name).unwrap()
}

/// Each side is a list of inline tables.
fn skirmish(mode: &str, sides: [&str; 2]) -> Scenario {
    let (mut files, sides) = (files("tests"), sides.map(|units| format!("[[side]]\nunit = [{units}]\n")).concat());
    files.add("mirror.toml", format!("rules = './skirmish'\nmode = '{mode}'\n{sides}").into_bytes());
    Library::new(Memory::default(), files).scenario("mirror.toml").unwrap_or_else(|error| panic!("{error}"))
}

/// The wins of each side.
fn wins(scenario: &Scenario, fights: u64) -> [u64; 2] {
    let (mut fight, mut wins) = (Matchup::link(scenario, &Linking::default()).unwrap().fight(1, 0), [0; 2]);
    for index in 0..fights {
        fight.restart(1, index);
        let &Outcome::Ended { winner, .. } = fight.run() else { panic!("{:?}", fight.outcome()) };
        winner.into_iter().for_each(|side| wins[side] += 1);
    }
    wins
}

/// Within four standard deviations, and with enough wins for that to mean something.
#[track_caller]
fn assert_even(one: u64, other: u64, what: &str) {
    let is_close = one.abs_diff(other) as f64 <= 4.0 * ((one + other) as f64).sqrt();
    assert!(is_close && one + other > 200, "{what}: {one} against {other}");
}

#[test]
fn mirrored_sides_are_even_either_way_round() {
    let small = BOARDS.map(|mode| (mode, skirmish(mode, [SQUAD; 2]), 4000));
    let real = ["tft/mirror", "sword-x-staff/team_mirror"].map(|name| (name, built_in(name), 1000));
    for (name, mut scenario, fights) in small.into_iter().chain(real) {
        for _ in 0..2 {
            let [first, second] = wins(&scenario, fights);
            assert_even(first, second, name);
            scenario.swap_sides();
        }
    }
}

#[test]
fn a_side_wins_as_often_from_either_half_of_the_board() {
    for name in ["tft/boards", "sword-x-staff/team"] {
        let mut scenario = built_in(name);
        let listed = wins(&scenario, 1000);
        scenario.swap_sides();
        let swapped = wins(&scenario, 1000);
        assert_even(listed[0], swapped[1], name);
        assert_even(listed[1], swapped[0], name);
    }
}

#[test]
fn every_kind_of_board_keeps_to_what_any_ruleset_must() {
    let scenarios = [&BOARDS[..], &["nowhere"]].concat().iter().map(|it| skirmish(it, [SQUAD; 2])).collect::<Vec<_>>();
    let verdicts =
        conformance::run(&scenarios, Plan { seed: 1, fights: Some(200), threads: Some(2) }, Default::default())
            .unwrap();
    assert!(verdicts.len() >= 8 * scenarios.len() && verdicts.iter().all(|it| it.failure.is_none()), "{verdicts:#?}");
}

#[test]
fn no_two_units_ever_share_a_cell() {
    for mode in BOARDS {
        let scenario = skirmish(mode, [SQUAD; 2]);
        let matchup = Matchup::link(&scenario, &Linking { log: Log::Events, ..Linking::default() }).unwrap();
        let mut moves = 0;
        for index in 0..200 {
            let (mut fight, mut cells) = (matchup.fight(1, index), BTreeMap::<_, Cell>::new());
            fight.run();
            for event in fight.events() {
                match event.kind {
                    EventKind::Placed { unit, at: to }
                    | EventKind::Walked { unit, to, .. }
                    | EventKind::Leapt { unit, to }
                    | EventKind::Pushed { unit, to } => {
                        assert!(cells.values().all(|cell| *cell != to), "{mode}, fight {index}: {event:?}");
                        moves += u32::from(cells.insert(unit, to).is_some());
                    }
                    // On squares the eight fighters go on blocking their cells; their summons do not.
                    EventKind::Death { unit } if mode != "squares" || unit >= Some(8) => _ = cells.remove(&unit),
                    _ => {}
                }
            }
        }
        assert!(moves > 1000, "{mode}: {moves}");
    }
}

#[test]
fn a_full_board_and_a_target_out_of_reach_end_cleanly() {
    // Twenty fighters leave five cells, and totems take those.
    let full = ["{ abilities = ['carve', 'jab'], stats.hp = 20 }"; 10].join(", ");
    let [first, second] = wins(&skirmish("odd_hexes", [&full; 2]), 50);
    assert!(first > 0 && second > 0, "{first} and {second}");

    let posts = "{ preset = 'totem', at = [1, 0] }, { preset = 'totem', at = [0, 1] }";
    let walled_in = format!("{{ abilities = ['jab'], at = [0, 0] }}, {posts}");
    assert_eq!(wins(&skirmish("squares", [&walled_in, "{ preset = 'totem', at = [8, 7] }"]), 20), [0, 0]);
}

#[test]
fn a_player_is_offered_only_the_targets_in_reach() {
    let enemies = "{ at = [4, 4], stats.legs = 0 }, { at = [4, 6], stats.legs = 0 }, { at = [0, 7], stats.legs = 0 }";
    let scenario = skirmish("squares", ["{ abilities = ['jab', 'dart', 'lance'], at = [4, 2] }", enemies]);
    let mut fight = Matchup::link(&scenario, &Linking { interactive: true, ..Linking::default() }).unwrap().fight(1, 0);
    fight.control(0, Control::Blocking).unwrap();
    fight.advance(Until::End);
    let id = |ability: usize| scenario.rules.abilities[ability].card.about.id.as_str();
    let choices = fight.choices(0);
    let offered: Vec<_> = choices.iter().map(|it| (id(it.ability), it.target)).collect();
    // Only a step forward and a line of three reach the second enemy.
    assert_eq!(offered, [("jab", 1), ("dart", 1), ("lance", 1), ("lance", 2)]);

    fight.choose(0, Some((choices[3].ability, 2))).unwrap();
    fight.advance(Until::End);
    assert_eq!([1, 2, 3].map(|unit| fight.pool(unit, 0)), [90.0, 90.0, 100.0]);
}
