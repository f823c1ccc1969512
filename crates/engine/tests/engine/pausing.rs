//! A caller's hold on a fight: choices, steps and copies.

use crate::scenario;
use liza_engine::{Choice, Control, Fight, Linking, Matchup, Outcome, Pause, Until};

const RULES: &str = r#"
[game]
round = "round"
ties = "listed"

[pool]
hp = { default = 10, vital = true }

[clock]
round = { of = "field" }
turn = { every = 1, do = "decide(unit); perform(unit)" }

[ability]
jab = { hit = "target.hp -= 1", preview.left = "target.hp - 1" }
smash = { hit = "target.hp -= 4", uses = 1 }

[preset]
boxer = { abilities = ["jab", "smash"] }
"#;

const JAB: usize = 0;
const SMASH: usize = 1;

/// One boxer against so many.
fn bout(enemies: usize, control: Control) -> Fight {
    let unit = |id| format!("[[side.unit]]\nid = 'boxer{id}'\npreset = 'boxer'\n");
    let sides = format!("[[side]]\n{}[[side]]\n{}", unit(0), (1..=enemies).map(unit).collect::<String>());
    let linking = Linking { interactive: true, ..Linking::default() };
    let mut fight = Matchup::link(&scenario(RULES, &sides), &linking).unwrap().fight(1, 0);
    fight.control(0, control).unwrap();
    fight
}

#[test]
fn a_blocking_choice_holds_the_fight_until_it_is_made() {
    let mut fight = bout(2, Control::Blocking);
    for _ in 0..2 {
        assert_eq!((fight.advance(Until::End), fight.seconds()), (Pause::Decide(vec![0]), 1.0));
    }
    let jab = |target| Choice { ability: JAB, target, previews: vec![9.0] };
    let smash = |target| Choice { ability: SMASH, target, previews: vec![] };
    assert_eq!(fight.choices(0), [jab(1), jab(2), smash(1), smash(2)]);
    fight.choose(0, Some((SMASH, 2))).unwrap();
    assert_eq!((fight.advance(Until::End), fight.seconds()), (Pause::Decide(vec![0]), 2.0));
    assert_eq!([0, 1, 2].map(|unit| fight.pool(unit, 0)), [8.0, 10.0, 6.0]);
}

#[test]
fn a_choice_that_is_not_on_offer_is_refused_and_can_be_made_again() {
    let mut fight = bout(1, Control::Blocking);
    assert!(fight.choose(0, None).is_err(), "nothing has been asked yet");
    fight.advance(Until::End);
    assert!(fight.choose(0, Some((JAB, 0))).is_err(), "a jab is for enemies");
    assert!(fight.choose(1, None).is_err() && fight.choose(9, None).is_err());
    fight.choose(0, Some((SMASH, 1))).unwrap();
    fight.advance(Until::End);
    assert!(fight.choose(0, Some((SMASH, 1))).is_err(), "its one use is spent");
    fight.choose(0, None).unwrap();
    fight.advance(Until::End);
    assert_eq!(fight.pool(1, 0), 6.0);
}

#[test]
fn time_runs_on_for_the_others_during_an_open_choice() {
    let mut fight = bout(1, Control::Open);
    assert_eq!(fight.advance(Until::Time(3.5)), Pause::Decide(vec![0]));
    assert_eq!(fight.advance(Until::Time(3.5)), Pause::Reached);
    assert_eq!((fight.deciding(), fight.pool(0, 0), fight.pool(1, 0)), (vec![0], 7.0, 10.0));
    fight.choose(0, Some((JAB, 1))).unwrap();
    assert_eq!((fight.advance(Until::End), fight.seconds()), (Pause::Decide(vec![0]), 4.5));
    assert_eq!(fight.pool(1, 0), 9.0);
}

#[test]
fn a_unit_that_never_answers_an_open_choice_can_lose() {
    let mut fight = bout(1, Control::Open);
    fight.advance(Until::End);
    assert_eq!(fight.advance(Until::End), Pause::Done);
    assert_eq!((fight.outcome(), fight.deciding()), (Some(&Outcome::Ended { winner: Some(1), ending: 0 }), vec![]));
}

#[test]
fn a_policy_takes_over_a_choice_that_is_awaited() {
    for control in [Control::Blocking, Control::Open] {
        let mut fight = bout(1, control);
        fight.advance(Until::End);
        assert_eq!(fight.run(), &Outcome::Ended { winner: Some(0), ending: 0 });
        assert_eq!((fight.seconds(), fight.pool(0, 0)), (10.0, 1.0));
    }
}

#[test]
fn a_copy_goes_its_own_way() {
    let mut fight = bout(1, Control::Blocking);
    fight.advance(Until::End);
    let mut copy = bout(2, Control::Policy);
    copy.clone_from(&fight);
    for (fight, ability, left) in [(&mut fight, JAB, 9.0), (&mut copy, SMASH, 6.0)] {
        fight.choose(0, Some((ability, 1))).unwrap();
        fight.advance(Until::End);
        assert_eq!(fight.pool(1, 0), left);
    }
}
