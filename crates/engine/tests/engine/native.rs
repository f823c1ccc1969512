//! Machine code plays a fight as the plain link does, or leaves it to the interpreter.

use crate::agreement::{games, hit_a_backstop, summary};
use crate::{built_in_scenarios, invented, scenario};
use liza_engine::{Linking, Matchup, Outcome};
use liza_rules::Scenario;
use std::ops::Range;

pub fn is_possible() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx") && std::env::var("LIZA_NATIVE").as_deref() != Ok("0");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Gives how many of the fights ended without a fault, and how many of those machine code played.
fn compare(name: &str, scenario: &Scenario, fights: Range<u64>) -> (usize, usize) {
    let [Ok(plain), Ok(fast)] =
        [true, false].map(|plain| Matchup::link(scenario, &Linking { plain, ..Linking::default() }))
    else {
        return (0, 0);
    };
    // As in a batch, the interpreter has used this fight first.
    let (mut found, mut sound, mut native) = (fast.fight(7, u64::MAX), 0, 0);
    found.run();
    found.take_tallies();
    fast.compile();
    for index in fights {
        let mut expected = plain.fight(7, index);
        let is_sound = matches!(expected.run(), Outcome::Ended { .. });
        if hit_a_backstop(&expected) {
            break;
        }
        sound += usize::from(is_sound);
        native += usize::from(fast.fight(7, index).play_natively(7, index));
        found.play(7, index);
        let tallies = found.take_tallies();
        let expected = summary(&plain, &expected, expected.tallies());
        assert_eq!(summary(&fast, &found, &tallies), expected, "{name}, fight {index}");
    }
    (sound, native)
}

#[test]
fn built_in_games_play_the_same_in_machine_code() {
    let fights = games().count() / 10;
    for (name, scenario) in built_in_scenarios() {
        let native = if is_possible() { fights } else { 0 };
        assert_eq!(compare(&name, &scenario, 0..fights as u64), (fights, native), "{name}");
    }
}

#[test]
fn invented_games_play_the_same_in_machine_code() {
    let (mut sound, mut native) = (0, 0);
    for seed in games() {
        let (rules, sides) = invented::game(seed);
        let counts = compare(&format!("{rules}\n{sides}\ngame {seed}"), &scenario(&rules, &sides), 0..6);
        (sound, native) = (sound + counts.0, native + counts.1);
    }
    println!("{native} of {sound} fights");
    assert!(!is_possible() || native > sound / 2);
}

/// Two units that strike every so many seconds, for so much.
fn duel(every: &str, damage: &str) -> Scenario {
    let rules = format!(
        "game.round = 'round'\nclock.round.of = 'field'\npool.hp = {{ default = 10, vital = true }}\n\
         tally.damage = {{ pool = 'hp', counts = 'excess_lost' }}\n\
         clock.act = {{ every = '{every}', do = 'for u in enemies {{ u.hp -= {damage} }}' }}"
    );
    scenario(&rules, "[[side]]\nunit = {}\n[[side]]\nunit = {}")
}

#[test]
fn what_machine_code_has_no_room_for_is_left_to_the_interpreter() {
    let seldom = |rare: &str| format!("if chance(rare, 0.01) {{ {rare} }} else {{ 1 }}");
    let doubled = "let n = 1; for i in 1..40 { n = n + n }; n";
    for damage in ["1e15", doubled].map(seldom) {
        let (sound, native) = compare(&damage, &duel("1", &damage), 0..60);
        assert!(sound == 60 && (!is_possible() || (30..60).contains(&native)), "{damage}: {native} of {sound}");
    }
    assert_eq!(compare("a day's fight", &duel("1e4", "1"), 0..4), (4, 0));
}
