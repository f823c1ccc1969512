//! A program drives a fight through the library.

use crate::desk::{Desk, events, has};
use liza::{Event, Fight, Happening, Language, Outcome, Scenario};
use std::time::Duration;

#[allow(dead_code)]
#[path = "../../examples/game_loop.rs"]
mod example;

const RIVALS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/monsters/rivals");

fn ring(patch: &str, players: &[&str]) -> Fight {
    let desk = Desk::game(patch);
    Fight::start(&Scenario::load(desk.path("game/mirror").to_str().unwrap()).unwrap(), 1, players).unwrap()
}

fn hp(fight: &Fight) -> Vec<f64> {
    fight.units().iter().map(|unit| unit.pools[0].value).collect()
}

#[test]
fn the_clock_stops_for_a_turn_and_a_wrong_choice_changes_nothing() {
    let mut fight = ring("ability.jab.preview.damage = 'source.atk'\ngame.ties = 'listed'", &["red"]);
    fight.advance(Duration::from_millis(750));
    assert_eq!((fight.seconds(), fight.round(), fight.units()[0].meters[0].filled), (0.75, 0, 0.75));
    assert!(fight.turn().is_none() && fight.choose(None).is_err());

    for _ in 0..2 {
        fight.advance(Duration::MAX);
        assert_eq!((fight.seconds(), fight.round(), hp(&fight)), (1.0, 1, vec![100.0, 100.0]));
        assert!(fight.choose(Some(1)).is_err());
    }
    let turn = fight.turn().unwrap();
    let [jab] = &turn.actions[..] else { panic!("{turn:?}") };
    assert_eq!((&*turn.unit, &*jab.ability, &*jab.target, jab.previews[0].value), ("red", "jab", "blue", 10.0));

    fight.take_events();
    fight.choose(Some(0)).unwrap();
    let told = fight.take_events();
    let blow = told.iter().find(|event| matches!(event.what, Happening::Pool { before: 100.0, after: 90.0, .. }));
    let Event { source, unit, ability, seconds, .. } = blow.unwrap();
    assert_eq!((&**source, &**unit, ability.as_deref(), *seconds), ("red", "blue", Some("jab"), 1.0));
    assert!(fight.take_events().is_empty());

    // Red would win by going first, but passes once.
    fight.advance_to_turn();
    fight.choose(None).unwrap();
    fight.finish();
    assert!(
        matches!(fight.outcome(), Some(Outcome::Won { side, ending, .. }) if side == "Blue" && ending == "knockout")
    );
    assert_eq!((hp(&fight), fight.units()[0].is_active), (vec![0.0, 10.0], false));
}

#[test]
fn draws_and_faults_are_outcomes() {
    let end = |patch| {
        let mut fight = ring(patch, &[]).language(Language::Spanish);
        fight.advance(Duration::MAX);
        fight.outcome().unwrap()
    };
    assert!(matches!(end("game.limit = 2"), Outcome::Draw { ending, .. } if ending == "limit"));
    let fault = end("ability.jab.hit = 'target.hp -= 1 / (target.hp - 100)'");
    assert!(matches!(&fault, Outcome::Fault { message, .. } if message.contains("cero")), "{fault:?}");
}

#[test]
fn frames_of_any_length_play_the_fight_that_the_lab_plays() {
    for name in ["domsters/wild", "tft/mirror"] {
        let scenario = Scenario::load(name).unwrap();
        let (replay, start) = (scenario.replay(5, 0).unwrap(), Fight::start(&scenario, 5, &[]).unwrap());
        let told = [333, 7_000].map(|milliseconds| {
            let (mut fight, mut told) = (start.clone(), Vec::new());
            while fight.outcome().is_none() {
                fight.advance(Duration::from_millis(milliseconds));
                told.extend(fight.take_events());
            }
            assert_eq!((fight.replay().winner(), fight.round()), (replay.winner(), replay.rounds()));
            told
        });
        assert_eq!(told[0], told[1]);
        let replay = serde_json::from_str(&replay.to_json()).unwrap();
        let after = |event: &Event| if let Happening::Pool { after, .. } = event.what { Some(after) } else { None };
        let expected: Vec<_> = events(&replay, "pool").iter().filter_map(|event| event["after"].as_f64()).collect();
        assert!(!expected.is_empty() && told[0].iter().filter_map(after).eq(expected));
    }
}

#[test]
fn two_players_choose_before_either_choice_shows() {
    let scenario = Scenario::load(RIVALS).unwrap();
    let mut fight = Fight::start(&scenario, 1, &["A", "puddlefin_2"]).unwrap().language(Language::Spanish);
    fight.advance_to_turn();
    let (before, turn) = (fight.units().to_vec(), fight.turn().unwrap());
    let switch = turn.actions.iter().position(|it| it.name == "Cambiar" && it.target == "bramblet");
    fight.take_events();
    fight.choose(switch).unwrap();
    assert_eq!((fight.take_events(), fight.units()), (vec![], &before[..]));

    let turn = fight.turn().unwrap();
    assert_eq!(turn.unit, "puddlefin_2");
    fight.choose(turn.actions.iter().position(|it| it.ability == "tackle")).unwrap();
    let hurt = fight.units().iter().filter(|unit| unit.pools[0].value < unit.pools[0].max);
    assert_eq!(hurt.map(|unit| &unit.name).collect::<Vec<_>>(), ["Zarcilla"]);

    let unknown = Fight::start(&scenario, 1, &["cinderpop"]).unwrap_err();
    has(&unknown.to_string(), &["cinderpop", "cinderpup"]);
}

#[test]
fn the_example_plays_to_the_end() {
    let mut screen = Vec::new();
    example::play(RIVALS, "1", Duration::ZERO, &mut screen).unwrap();
    has(&String::from_utf8(screen).unwrap(), &["Round 1", "cinderpup uses", "falls", "comes in", "wins in round"]);
}
