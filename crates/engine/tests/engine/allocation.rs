//! A fight allocates nothing, once its queues have grown.

use crate::built_in_scenarios;
use liza_engine::{Fight, Linking, Matchup};

fn allocations(mut fight: Fight, play: impl Fn(&mut Fight, u64)) -> u64 {
    let mut play_all = || (0..6).for_each(|index| play(&mut fight, index));
    play_all();
    allocation_counter::measure(play_all).count_total
}

#[test]
fn a_fight_allocates_nothing() {
    let interpret = |fight: &mut Fight, index| {
        fight.restart(3, index);
        fight.run();
    };
    for (name, scenario) in built_in_scenarios() {
        let matchup = Matchup::link(&scenario, &Linking::default()).unwrap();
        assert_eq!(allocations(matchup.fight(3, 0), interpret), 0, "{name}");
        if matchup.compile() {
            let natively = |fight: &mut Fight, index| assert!(fight.play_natively(3, index));
            assert_eq!(allocations(matchup.fight(3, 0), natively), 0, "{name} in machine code");
        }
    }
}
