//! A new player's way, by the guide and by the clock.

use crate::home::{Home, NOON};
use liza_domsters::{Filter, Foe, Order, Tactic, WareKind};

#[test]
fn each_guide_leads_from_nothing_to_a_capture_and_a_fusion() {
    let guides = [
        (include_str!("../../docs/domsters/guide.md"), "", "y", ["Captured!", "is born"]),
        (include_str!("../../docs/domsters/guia.md"), " --lang es", "s", ["¡Capturada!", "ha nacido"]),
    ];
    for (guide, language, yes, [captured, born]) in guides {
        let (home, mut said) = (Home::empty(), String::new());
        let lines = guide.split("```sh\n").skip(1).flat_map(|block| block.split("```").next().unwrap().lines());
        for line in lines.map(|line| format!("{}{language}", line.strip_prefix("liza domsters").unwrap())) {
            if line.contains("fight") {
                // As the guide says: again, until there is a capture and enough coins.
                let is_ready = || home.player().status().map(|it| it.creatures > 1 && it.coins >= 150).unwrap();
                for seed in (1..15).take_while(|_| !is_ready()) {
                    said += &home.typing(&format!("{line} --seed {seed}"), "1\nauto\n").exits(0).out;
                }
            } else {
                let seed = if said.is_empty() { " --seed 1" } else { "" };
                said += &home.typing(&format!("{line}{seed}"), yes).exits(0).out;
            }
        }
        crate::desk::has(&said, &[captured, born]);
        assert_eq!(home.player().status().unwrap().team[0].creature.generation, 1);
    }
}

/// The minutes to a first fusion and to a first stone, for one who waits for every bar.
fn pace(seed: u64) -> [f64; 2] {
    let (home, seconds_a_choice, seconds_a_menu) = (Home::empty(), 3.0, 15.0);
    let (mut player, mut seconds, mut fused) = (home.player_at(NOON, seed * 1000), 0.0, None);
    while !player.status().unwrap().bag.iter().any(|ware| ware.kind == WareKind::Stone) || fused.is_none() {
        let mut encounter = player.encounter(Foe::Found(1), &[], Tactic::Catch).unwrap();
        encounter.game.finish();
        let replay = encounter.game.replay();
        seconds += replay.seconds + f64::from(replay.rounds) * seconds_a_choice + seconds_a_menu;
        player.settle(&mut encounter).unwrap();
        player.claim(None).unwrap();
        if fused.is_none() {
            for mate in player.collection(&Filter { mate_of: Some(1), ..Filter::default() }).unwrap() {
                let order = Order { parents: [1, mate.id], stone: None };
                if player.preview(&order).and_then(|preview| player.fuse(&order, &preview.ticket)).is_ok() {
                    seconds += 2.0 * seconds_a_menu;
                    fused = Some(seconds);
                }
            }
        }
        assert!(seconds < 6.0 * 3600.0, "player {seed} is stuck");
    }
    [fused.unwrap() / 60.0, seconds / 60.0]
}

#[test]
fn a_first_fusion_takes_under_twenty_minutes_and_a_first_stone_under_two_hours() {
    let players = std::env::var("LIZA_PLAYERS").map_or(1, |count| count.parse().unwrap());
    let all: Vec<_> = (0..players).map(pace).collect();
    for (goal, (name, limit)) in [("fusion", 20.0), ("stone", 120.0)].into_iter().enumerate() {
        let mut minutes: Vec<_> = all.iter().map(|pace| pace[goal]).collect();
        minutes.sort_by(f64::total_cmp);
        let (median, slowest) = (minutes[minutes.len() / 2], minutes[minutes.len() - 1]);
        println!("first {name}: median {median:.0} minutes, slowest {slowest:.0}");
        assert!(median < limit);
    }
}
