//! Faults that other combat simulators have shipped, each with the right behaviour.

use crate::desk::{Desk, built_in_scenarios, events, has, is_rate, items, liza, near, with_id};
use serde_json::{Value, json};

/// One fight in ten divides by zero, at its first jab.
const FLAKY: &str = "
[ability.jab]
hit = '''
let divisor = if time == 1 and source.side == 1 and chance(slip, 0.1) { 0 } else { 1 }
target.hp -= source.atk / divisor
'''
";

fn tally<'a>(report: &'a Value, unit: &str, tally: &str) -> &'a Value {
    &with_id(&report["units"], unit)["tallies"][tally]
}

#[test]
fn the_number_of_threads_changes_no_byte() {
    let desk = Desk::game(FLAKY);
    let built_in = built_in_scenarios().into_iter().map(|scenario| format!("{scenario} -n 70"));
    let more = ["gen5/reference -n 50000", "gen5/reference --error 0.01", "game/mirror -n 3000"];
    for batch in built_in.chain(more.map(String::from)) {
        let [one, two, seven] =
            [1, 2, 7].map(|threads| desk.run(&format!("sim {batch} --json --threads {threads}")).out);
        assert!(one.contains("win_rate") && one == two && one == seven, "{batch}");
    }
}

#[test]
fn neighbouring_seeds_share_no_fights() {
    let fight = |which| liza(&format!("replay gen5/reference --explain --json {which}")).json()["events"].take();
    assert_eq!(fight(""), fight("--seed 1 --fight 0"));
    assert_ne!(fight("--seed 1 --fight 1"), fight("--seed 2 --fight 0"));
}

#[test]
fn a_fight_alone_and_logged_is_that_fight_of_the_batch() {
    let desk = Desk::new();
    let (mut wins, mut rounds) = (0, 0);
    for fight in 0..12 {
        let replay = desk.json(&format!("replay gen5/reference --seed 9 --fight {fight}"));
        wins += u64::from(replay["winner"] == "A");
        rounds += replay["rounds"].as_u64().unwrap();
        let batch = desk.json(&format!("sim gen5/reference --seed 9 -n {}", fight + 1));
        assert_eq!(batch["sides"][0]["wins"], wins);
        near(&batch["rounds"]["mean"], rounds as f64 / f64::from(fight + 1), 1e-12);
    }
}

#[test]
fn neither_side_always_loses_a_tie() {
    is_rate(&Desk::game("").json("sim game/mirror -n 20000")["sides"][0]["win_rate"], 0.5, 20_000);
    is_rate(&Desk::new().json("sim gen5/mirror -n 20000")["sides"][0]["win_rate"], 0.5, 20_000);
    let listed = Desk::game("game.ties = 'listed'").run("test game").exits(1);
    listed.says(&["✗ the mirror scenario is even", "and `Blue` 0"]);
}

#[test]
fn overkill_is_not_damage_and_the_fallen_fall_once() {
    let desk = Desk::game("ability.jab.hits = [0, 0.1, 0.2, 0.3]");
    let fight = "game/mirror --set unit.red.atk=30 --set unit.blue.atk=0";
    let report = desk.json(&format!("sim {fight} -n 5"));
    assert_eq!((tally(&report, "red", "damage"), tally(&report, "red", "overkill")), (&json!(100.0), &json!(20.0)));
    let replay = desk.json(&format!("replay {fight} --set unit.red.atk=60"));
    assert_eq!((events(&replay, "death").len(), &replay["winner"]), (1, &json!("Red")));
}

#[test]
fn a_value_that_is_not_finite_is_a_fault_with_its_line() {
    for formula in ["1 / (source.atk - 10)", "exp(source.atk * 100)", "sqrt(-source.atk)", "ln(source.atk - 10)"] {
        let desk = Desk::game(&format!("[ability.jab]\nhit = '''\n# a comment\ntarget.hp -= {formula}\n'''"));
        let report = desk.run("sim game/mirror -n 5 --json").exits(1).json();
        assert_eq!((&report["faults"], &report["draws"]), (&json!(5), &json!(0)), "{formula}");
        has(report["fault_causes"][0]["place"].as_str().unwrap(), &["game/rules.toml:5:"]);
        desk.run("test game").exits(1).says(&["✗ every fight ends", "fight 0:", "game/rules.toml:5:"]);
    }
}

#[test]
fn faulted_fights_are_left_out_of_every_figure_and_can_be_replayed() {
    let desk = Desk::game(FLAKY);
    let report = desk.run("sim game/mirror -n 5000 --json").exits(1).json();
    let count = |value: &Value| value.as_u64().unwrap();
    is_rate(&json!(count(&report["faults"]) as f64 / 5000.0), 0.1, 5000);
    let wins = count(&report["sides"][0]["wins"]) + count(&report["sides"][1]["wins"]);
    assert_eq!((wins + count(&report["faults"]), &report["draws"]), (5000, &json!(0)));
    // In every sound fight the winner jabs ten times and the loser nine.
    assert_eq!(report["rounds"]["mean"], 10.0);
    near(tally(&report, "red", "damage"), 90.0 + 10.0 * report["sides"][0]["win_rate"].as_f64().unwrap(), 1e-9);

    let line = format!("replay game/mirror --fight {}", report["fault_causes"][0]["fight"]);
    desk.run("sim game/mirror -n 5000").exits(1).says(&["neither as wins nor as draws", &line]);
    desk.run(&line).exits(1).says(&["Fault:", "game/rules.toml:6:"]);
}

#[test]
fn a_batch_stops_early_when_most_fights_fault() {
    let report = Desk::game(&FLAKY.replace("0.1", "0.9")).run("sim game/mirror -n 1000000000 --json").exits(1).json();
    assert_eq!(report["stopped"], "faults");
    assert!(report["fights"].as_u64().unwrap() < 1000);
}

fn thorns(chains: bool) -> Desk {
    Desk::game(&format!(
        r#"
        hook.hurt = {{}}
        game.limit = 3
        preset.boxer.equip = ["thorns"]
        ability.jab.hit = "raise hurt(target)"
        equipment.thorns = {{ on.hurt = {{ do = "raise hurt(event.source)", chains = {chains} }} }}
        "#
    ))
}

#[test]
fn a_trigger_does_not_fire_inside_its_own_chain() {
    // Each of the three rounds has two jabs, and each jab wakes each boxer's thorns once.
    assert_eq!(*tally(&thorns(false).json("sim game/mirror -n 3"), "red", "triggers"), 6.0);
}

#[test]
fn triggers_that_opt_into_a_loop_fault_with_their_chain() {
    let desk = thorns(true);
    let report = desk.run("sim game/mirror -n 3 --json").exits(1).json();
    assert_eq!((&report["faults"], &report["draws"]), (&json!(3), &json!(0)));
    assert!(items(&report["fault_causes"][0]["chain"]).len() > 2);
    desk.run("sim game/mirror -n 3").exits(1).says(&["chain: thorns.on.hurt → thorns.on.hurt", "--fight 0"]);
}

#[test]
fn every_fight_ends() {
    let idle = "game/mirror -n 1 --set unit.red.atk=0 --set unit.blue.atk=0";
    for (patch, words) in [
        ("ability.jab.finish = 'cast(jab)'", "instant"),
        ("", "2,000,000"),
        ("clock.bell = false\nclock.swing = false", "nothing is left to happen"),
    ] {
        let report = Desk::game(patch).run(&format!("sim {idle} --json")).exits(1).json();
        assert_eq!((&report["faults"], &report["draws"]), (&json!(1), &json!(0)));
        has(&report["fault_causes"][0]["message"].as_str().unwrap().replace("2000000", "2,000,000"), &[words]);
    }
    let report = Desk::game("game.limit = 25").json(&format!("sim {idle}"));
    assert_eq!((&report["draws"], &report["rounds"]["mean"]), (&json!(1), &json!(25.0)));
    assert_eq!(with_id(&report["endings"], "limit")["count"], 1);
}

#[test]
fn when_all_fall_together_the_rules_decide_and_the_order_of_sides_does_not() {
    let bomb = "ability.jab.hit = 'for u in units { u.hp -= 100 }'\n";
    assert_eq!(Desk::game(bomb).json("sim game/mirror -n 50")["draws"], 50);

    let by = |key| Desk::game(&format!("{bomb}game.knockout = 'win(pick(u in everyone {key}), knockout)'"));
    let stronger = by("highest u.atk");
    for (side, unit) in ["red", "blue"].into_iter().enumerate() {
        assert_eq!(
            stronger.json(&format!("sim game/mirror -n 50 --set unit.{unit}.atk=11"))["sides"][side]["wins"],
            50
        );
    }
    stronger.run("test game").exits(0).says(&["✓ when all fall together"]);
    by("lowest u.side").run("test game").exits(1).says(&["✗ when all fall together", "0 with the sides swapped"]);
}

/// Boxers who never jab, and bear a status from the start.
fn bearing(status: &str) -> Desk {
    Desk::game(&format!(
        r#"
        game.limit = 20
        game.start = "for u in units {{ as u {{ apply(u, venom) }} }}"
        preset.boxer.abilities = []
        tally = {{ ticks = {{}}, lapses = {{}} }}
        [status.venom]
        tick = "tally(ticks, stacks)"
        expired = "tally(lapses)"
        {status}
        "#
    ))
}

#[test]
fn the_last_tick_is_never_lost() {
    let desk = bearing("duration = 1\nperiod = 1");
    for tenths in [3, 10, 12, 30, 75] {
        for period in [1, 3, 5, 10, 25] {
            let (duration, every) = (f64::from(tenths) / 10.0, f64::from(period) / 10.0);
            let line = format!(
                "sim game/mirror -n 1 --set status.venom.duration={duration} --set status.venom.period={every}"
            );
            assert_eq!(*tally(&desk.json(&line), "red", "ticks"), f64::from(tenths / period), "{line}");
        }
    }
}

#[test]
fn a_status_renewed_as_it_runs_out_stays_and_stacks_as_it_declares() {
    // It lasts 4 s and ticks each second. It is applied at 0 s, and again at 2 s or just as it runs out.
    for (stacking, again, ticks, lapses) in [
        ("refresh", 4, 8.0, 1.0),
        ("refresh", 2, 6.0, 1.0),
        ("extend", 2, 8.0, 1.0),
        ("stack", 2, 2.0 + 4.0 * 2.0, 1.0),
        ("keep", 2, 4.0, 1.0),
        ("separate", 2, 8.0, 2.0),
    ] {
        let renewal = format!("[clock.swing]\ndo = 'if time == {again} {{ apply(unit, venom) }}'");
        let report = bearing(&format!("duration = 4\nstacking = '{stacking}'\n{renewal}")).json("sim game/mirror -n 1");
        let found = (tally(&report, "red", "ticks"), tally(&report, "red", "lapses"));
        assert_eq!(found, (&json!(ticks), &json!(lapses)), "{stacking} at {again} s");
    }
}

#[test]
fn each_hit_sees_the_fight_as_it_stands_and_has_its_own_roll() {
    let flurry = |hit| Desk::game(&format!("game.limit = 1\n[ability.jab]\nhits = [0, 0.1, 0.2]\nhit = '{hit}'"));
    let halved = flurry("target.hp -= target.hp / 2").json("sim game/mirror -n 1");
    assert_eq!(*tally(&halved, "red", "damage"), 50.0 + 25.0 + 12.5);
    // A knockout takes all three hits.
    let tossed = flurry("if chance(lands, 0.5) { target.hp -= 34 }");
    let report = tossed.json("sim game/mirror -n 20000 --set unit.blue.abilities=none");
    is_rate(&report["sides"][0]["win_rate"], 0.125, 20_000);
}

#[test]
fn tied_units_keep_their_order_when_their_meters_are_changed() {
    let desk = Desk::game(
        r#"
        game.limit = 30
        stat = { atk = 0, delay = 3 }
        status.haste = { multiply.delay = 0.5, duration = 0.5 }
        clock.bell.do = """
        step(field, round)
        for u in units highest uniform(shuffle, 0, 1) { u.swing += 0.125; apply(u, haste) }
        """
        "#,
    );
    let first_of = |fight| {
        let replay = desk.json(&format!("replay game/mirror --fight {fight}"));
        let turns = events(&replay, "turn");
        assert!(turns.len() > 20);
        for pair in turns.chunks(2) {
            assert_eq!((&pair[0]["source"], &pair[0]["time"]), (&turns[0]["source"], &pair[1]["time"]));
        }
        turns[0]["source"].clone()
    };
    let firsts: Vec<_> = (0..12).map(first_of).collect();
    assert!(firsts.contains(&json!("red")) && firsts.contains(&json!("blue")));
}

#[test]
fn the_specialised_path_gives_the_plain_one_s_events() {
    let desk = Desk::new();
    for scenario in built_in_scenarios() {
        // Only an explained fight is played on the plain path.
        let [fast, mut plain] = ["", "--explain"].map(|how| desk.json(&format!("replay {scenario} --fight 5 {how}")));
        plain["events"].as_array_mut().unwrap().retain(|event| event["type"] != "roll" && event["type"] != "factor");
        assert!(items(&fast["events"]).len() > 10 && fast["events"] == plain["events"], "{scenario}");
    }
}

#[test]
fn a_misspelt_option_is_an_error_that_suggests_the_nearest() {
    let desk = Desk::new();
    let scenario = |head: &str| format!("rules = 'gen5'\n{head}\n[[side]]\n[[side.unit]]\n[[side]]\n[[side.unit]]");
    desk.write("a.toml", scenario("[options]\nround_limt = 5")).write("b.toml", scenario("[optoins]\nround_limit = 5"));
    for (line, nearest) in [
        ("sim a.toml", "round_limit"),
        ("sim b.toml", "options"),
        ("sim gen5/reference --set option.round_limt=5", "round_limit"),
        ("sim gen5/reference --set ability.ember.powr=5", "power"),
        ("sim gen5/reference --set unit.ninetale.atk=5", "ninetales"),
        ("sim gen5/reference --treads 2", "--threads"),
    ] {
        desk.run(line).refuses(&[&format!("did you mean `{nearest}`?")]);
    }
    Desk::game("ability.jab.cooldwn = 2").run("check game").refuses(&["did you mean `cooldown`?"]);
}
