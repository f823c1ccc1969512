//! What a fight does not use costs it nothing.

mod game;

use crate::scenario;
use liza_engine::{Linking, Matchup};

#[test]
fn two_thousand_unused_abilities_leave_the_linked_program_as_it_was() {
    // A few things are linked a little more tightly, since the first 127 ids fit a set.
    let [small, large] = [600, 2600].map(|abilities| {
        let (rules, sides) = game::game(abilities);
        let matchup = Matchup::link(&scenario(&rules, &sides), &Linking::default()).unwrap();
        let mut fight = matchup.fight(1, 0);
        fight.run();
        assert!(fight.rounds() > 5);
        (matchup.listing().lines().count(), matchup.involved().len())
    });
    assert_eq!(small, large);
}
