//! A person plays a side.

use crate::desk::{Desk, Ran, events, has, items};

/// Red is a little faster. A jab takes 10 of 100, and an uppercut 60, once in three swings.
const BOUT: &str = r#"
[ability.uppercut]
name = { en = "Uppercut", es = "Gancho" }
description = "Once in three swings."
clock = "swing"
cooldown = 3
hit = "target.hp -= 60; apply(target, dazed)"
preview.hit = { name = { en = "Hit", es = "Acierto" }, percent = true, gives = "0.75" }

[status.dazed]
duration = 5

[policy.jabber]
prefer = "ability == jab"

[preset.boxer]
abilities = ["jab", "uppercut"]
policy = "jabber"
"#;

const PLAY: &str = "play game/mirror --set unit.blue.delay=1.25";

fn typed(desk: &Desk, line: &str, input: impl Into<Vec<u8>>) -> Ran {
    assert_cmd::Command::from_std(desk.command(line)).write_stdin(input).output().unwrap().into()
}

fn casts(ran: Ran, unit: &str) -> Vec<String> {
    let replay = ran.exits(0).json();
    let own = events(&replay, "cast").into_iter().filter(|cast| cast["source"] == unit);
    own.map(|cast| cast["origin"]["ability"].as_str().unwrap().into()).collect()
}

#[test]
fn piped_choices_play_the_fight_to_its_end() {
    let desk = Desk::game(BOUT);
    let ran = typed(&desk, PLAY, "2\n1\n1\n2\n").exits(0);
    ran.says(&["1 jab", "2 Uppercut Hit 75%, Once", "40/100 hp", "dazed (4)", "ready in 2", "Red wins after 4 rounds"]);
}

#[test]
fn an_action_is_found_by_number_name_or_start_however_the_lines_were_saved() {
    let desk = Desk::game(BOUT);
    let ran = typed(&desk, &format!("{PLAY} --json"), "\u{feff}JAB\r\n\r\n gan \r\npass\r\n1.\r\nupper bl\r\n");
    assert_eq!(casts(ran, "red"), ["jab", "uppercut", "jab", "uppercut"]);
}

#[test]
fn a_wrong_line_costs_no_turn_and_says_why() {
    let ran =
        typed(&Desk::game(BOUT), &format!("{PLAY} --json"), b"7\nkick\x1b[2J\n\xff\n2\nuppercut\nquit\n1\n".as_slice());
    has(
        &ran.err,
        &[
            "no action 7: they run from 1 to 2",
            "`uppercut` is not on offer now. Once in three swings.",
            "left unfinished",
        ],
    );
    assert!(!ran.err.contains('\x1b'));
    assert_eq!(casts(ran, "red"), ["uppercut"]);
}

#[test]
fn a_pipe_that_never_chooses_is_not_asked_for_ever() {
    has(&typed(&Desk::game(BOUT), PLAY, "9\n".repeat(500)).exits(2).err, &["by line 100"]);
    typed(&Desk::game(BOUT), PLAY, "").exits(0).says(&["left unfinished"]);
}

#[test]
fn the_other_side_can_be_played_and_the_fight_saved() {
    let desk = Desk::game(BOUT);
    let ran = typed(&desk, &format!("{PLAY} --side blue --save bout.json --json"), "2\nauto\n");
    assert_eq!(casts(ran, "blue"), ["uppercut", "jab", "jab", "jab", "jab"]);
    desk.run("replay bout.json").exits(0).says(&["Blue wins"]);
    desk.run("play game/mirror --side bleu").refuses(&["bleu", "Blue"]);
}

#[test]
fn left_to_the_policies_it_is_the_fight_that_replay_shows() {
    let desk = Desk::new();
    for scenario in ["gen5/reference", "domsters/arena", "tft/mirror"] {
        let (played, replayed) =
            (desk.json(&format!("play {scenario} --auto --seed 5")), desk.json(&format!("replay {scenario} --seed 5")));
        assert!(items(&played["events"]).len() > 20 && played == replayed, "{scenario}");
    }
}

#[test]
fn rules_without_decisions_point_to_replay() {
    Desk::new().run("play sword-x-staff/duel").refuses(&["no choices", "liza replay sword-x-staff/duel"]);
}

/// Both choose in secret. Red wins by matching Blue's coin, or by a gamble that comes off 8 times in 10.
const PENNIES: &str = r#"
game.policy = "random"
clock.swing.do = ""
clock.bell.do = "step(field, round); for u in units { decide(u) }; then { for u in units where u.atk > 1 { perform(u) } }"
ability.heads.hit = "win(if target.choice == heads { source } else { target }, knockout)"
ability.tails.hit = "win(if target.choice == tails { source } else { target }, knockout)"
ability.gamble.hit = "win(if chance(luck, 0.8) { source } else { target }, fluke)"
ending.fluke = {}
"#;

#[test]
fn a_hint_gives_each_action_its_odds_and_sees_no_secret_choice() {
    let desk = Desk::game(PENNIES);
    let sides = "side = [{ unit = [{ id = 'red', abilities = ['heads', 'tails', 'gamble'] }] },
        { unit = [{ id = 'blue', abilities = ['heads', 'tails'], stats = { atk = 1 } }] }]";
    desk.write("pennies.toml", format!("rules = 'game'\n{sides}"));
    let ran = typed(&desk, "play pennies.toml", "hint\n").exits(0);
    let rates: Vec<f64> = ran.out.split("wins ").skip(1).map(|rest| rest[..2].parse().unwrap()).collect();
    assert_eq!(rates.len(), 3, "{}", ran.out);
    has(&ran.out, &[&format!("gamble wins {0}%, {0}% by fluke", rates[2])]);
    for (rate, expected) in rates.into_iter().zip([50.0, 50.0, 80.0]) {
        assert!((rate - expected).abs() <= 5.0, "{}", ran.out);
    }
}

#[test]
fn asking_for_hints_changes_nothing() {
    let play =
        |flag| typed(&Desk::new(), &format!("play gen5/reference --json {flag}"), "1\n2\n3\nauto\n").exits(0).out;
    assert_eq!(play("--hint"), play(""));
}
