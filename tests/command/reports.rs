//! What `liza sim` says of a batch.

use crate::desk::{Desk, has, is_rate, items, liza, near, with_id};
use serde_json::json;

/// Red's five jabs of 20 end it in round 5. Blue jabs every 2 s, and the bruise of each lasts half a second.
const ONE_SIDED: &str = r#"
[preset.boxer]
abilities = ["jab", "prayer"]
equip = ["mouthguard", "gloves"]

[ability]
jab = { name = { en = "Jab", es = "Directo" }, finish = "apply(target, bruise)" }
prayer = { name = "Prayer", if = "source.hp > 100", cast = "source.hp += 1" }
unused = { unmodelled = "nobody has this" }

[status.bruise]
name = "Bruise"
duration = 0.5
assumed = ["duration"]

[equipment]
mouthguard = { name = "Mouthguard", on.cast = { if = "bearer.hp < 50", do = "bearer.hp += 0" } }
gloves = { name = "Gloves", unmodelled = { en = "their weight", es = "su peso" } }
"#;
const FIGHT: &str = "sim game/mirror -n 10 --set unit.red.atk=20 --set unit.blue.delay=2";

#[test]
fn a_fight_that_can_be_worked_out_by_hand() {
    let report = Desk::game(ONE_SIDED).json(FIGHT);
    assert_eq!(report["rounds"], json!({ "mean": 5.0, "median": 5, "histogram": [{ "rounds": 5, "fights": 10 }] }));
    let (red, blue) = (with_id(&report["units"], "red"), with_id(&report["units"], "blue"));
    let jab = &with_id(&red["abilities"], "jab")["tallies"];
    assert_eq!([&jab["casts"], &jab["damage"], &blue["tallies"]["damage"]], [5.0, 100.0, 20.0]);
    assert_eq!([&red["survival_rate"], &blue["survival_rate"]], [1.0, 0.0]);
    assert_eq!(red["statuses"], json!([{ "id": "bruise", "name": "Bruise", "applied": 2.0, "uptime": 0.2 }]));
    assert_eq!(report["examples"]["closest_left"], 0.8);
    // Wilson's interval for n out of n starts at n / (n + z²).
    near(&report["sides"][0]["low"], 10.0 / (10.0 + 1.96 * 1.96), 1e-4);
    assert_eq!([&report["sides"][0]["high"], &report["sides"][1]["low"]], [1.0, 0.0]);
}

#[test]
fn what_was_assumed_left_out_or_idle_is_named() {
    let desk = Desk::game(ONE_SIDED);
    let report = desk.json(FIGHT);
    let gloves = json!({ "kind": "equipment", "id": "gloves", "name": "Gloves", "note": "their weight" });
    assert_eq!(report["unmodelled"], json!([gloves]));
    assert_eq!(
        with_id(&report["assumed"], "bruise")["values"],
        json!([{ "id": "duration", "name": "duration", "value": "0.5" }])
    );
    let idle: Vec<_> = items(&report["idle"]).iter().map(|it| [&it["unit"], &it["id"]]).collect();
    assert_eq!(idle, [["red", "prayer"], ["red", "mouthguard"], ["blue", "prayer"]]);
    assert_eq!(desk.json(&format!("{FIGHT} --set status.bruise.duration=1"))["assumed"], json!([]));
}

#[test]
fn the_text_says_the_same_in_both_languages() {
    let desk = Desk::game(ONE_SIDED);
    let replay = "liza replay game/mirror --set 'unit.red.atk=20' --set 'unit.blue.delay=2' --fight 0";
    desk.run(FIGHT).exits(0).says(&[
        "Red 100%",
        "72.2% to 100%",
        "5.00 on average",
        "Jab 5.00 100",
        "Bruise 20.0%",
        "red: Prayer, Mouthguard",
        "Gloves: their weight",
        "Bruise: duration = 0.5",
        replay,
    ]);
    let replay = &replay.replace("--fight", "--lang es --fight");
    desk.run(&format!("{FIGHT} --lang es")).says(&["72,2 % a 100 %", "Directo 5,00 100", "Gloves: su peso", replay]);
}

#[test]
fn guesses_are_told_in_a_player_s_words() {
    let desk = Desk::game(
        r#"
        enum.stance = { low = { en = "Low guard", es = "Guardia baja" } }
        option.rain = { name = { en = "Rain", es = "Lluvia" }, default = false, assumed = ["default"] }
        stat.luck = { name = { en = "Luck", es = "Suerte" }, default = 0, percent = true }
        preset.boxer = { name = "Boxer", abilities = ["jab", "hook"], stats.luck = 0.125, assumed = ["luck"] }
        ability.jab = { name = "Jab", values = { stance = "low", wind_up = 1500 }, assumed = ["stance", "wind_up"] }
        ability.hook = { name = "Hook", values = { stance = "low" }, assumed = ["stance"] }
        "#,
    );
    let line = "sim game/mirror -n 1";
    desk.run(line).says(&["Rain: no", "Boxer: Luck = 12.5%", "Jab: wind up = 1,500", "Stance: Low guard (Jab, Hook)"]);
    desk.run(&format!("{line} --lang es")).says(&["Lluvia: no", "Suerte = 12,5 %", "Guardia baja (Jab, Hook)"]);
}

#[test]
fn a_team_s_units_are_set_side_by_side() {
    let desk = Desk::game(
        "tally.cheers = {}\nstatus.calm = {}\n\
         game.start = 'for u in units { apply(u, calm) }'\ngame.end = 'for u in units { as u { tally(cheers, 3) } }'",
    );
    let ann = "{ id = 'ann', preset = 'boxer', stats = { atk = 40, delay = 0.7 } }";
    let sides = format!("[[side]]\nunit = [{ann}, {{ id = 'bob' }}]\n[[side]]\nunit = [{{ id = 'cy' }}]");
    desk.write("team.toml", format!("rules = 'game'\n{sides}")).run("sim team.toml -n 3").exits(0).says(&[
        "Per fight Survives Casts damage overkill cheers A ann 100% 3.00 100.0 20.0 3.00 A bob 100% - - - 3.00 B cy 0% -",
        "Total 3.00 100.0 20.0 Uptime (and times applied): calm 100% (×1)",
    ]);
}

#[test]
fn what_no_ability_did_and_what_was_received_are_told_apart() {
    // Each second Red pokes for 5 and jabs for 20.
    let desk = Desk::game(
        r#"
        tally = { taken = { pool = "hp", counts = "lost", credit = "target" }, pokes = {} }
        clock.swing.do = "if unit.side == 1 { for u in enemies { u.hp -= 5; tally(pokes) }; cast(jab) }"
        "#,
    );
    let line = "sim game/mirror -n 2 --set unit.red.atk=20";
    desk.run(line).says(&["jab 4.00 80.0 Other - 20.0 Total 4.00 100.0 pokes 4.00", "taken: jab 80.0, Other 20.0"]);
    assert_eq!(with_id(&desk.json(line)["units"], "red")["other"]["tallies"]["damage"], 20.0);
}

#[test]
fn the_histogram_is_the_distribution_of_lengths() {
    // Each round ends it half the time, and the limit cuts the tail.
    let desk = Desk::game("game.limit = 4\nability.jab.hit = 'if chance(lands, 0.5) { target.hp = 0 }'");
    let report = desk.json("sim game/mirror -n 20000 --set unit.blue.abilities=none");
    let share = |count: &serde_json::Value| json!(count.as_f64().unwrap() / 20_000.0);
    let histogram = items(&report["rounds"]["histogram"]);
    assert_eq!(histogram.iter().map(|length| &length["rounds"]).collect::<Vec<_>>(), [1, 2, 3, 4]);
    for (length, chance) in histogram.iter().zip([0.5, 0.25, 0.125, 0.125]) {
        is_rate(&share(&length["fights"]), chance, 20_000);
    }
    is_rate(&share(&report["draws"]), 0.0625, 20_000);
    assert_eq!(with_id(&report["endings"], "limit")["count"], report["draws"]);
}

#[test]
fn the_fights_to_watch_are_what_they_are_called() {
    let desk = Desk::game("ability.jab.hit = 'target.hp -= roll(force, 5, 25)'");
    let examples = desk.json("sim game/mirror -n 25")["examples"].take();
    let replays: Vec<_> = (0..25).map(|fight| desk.json(&format!("replay game/mirror --fight {fight}"))).collect();
    let example = |name: &str| &replays[examples[name].as_u64().unwrap() as usize];
    for (name, winner) in [("typical_win", "Red"), ("typical_loss", "Blue")] {
        let mut lengths: Vec<_> =
            replays.iter().filter(|it| it["winner"] == winner).map(|it| it["rounds"].as_u64()).collect();
        lengths.sort();
        assert!(
            example(name)["winner"] == winner && example(name)["rounds"].as_u64() == lengths[(lengths.len() - 1) / 2]
        );
    }
    // The blow before the last is the loser's.
    let left = |replay| crate::desk::events(replay, "pool").iter().rev().nth(1).unwrap()["after"].as_f64().unwrap();
    assert_eq!(left(example("closest")), replays.iter().map(left).fold(100.0, f64::min));
}

#[test]
fn error_plays_just_enough_fights() {
    let report = Desk::new().json("sim gen5/reference --error 0.5%");
    let [rate, low, high] = ["win_rate", "low", "high"].map(|key| report["sides"][0][key].as_f64().unwrap());
    assert!(rate - low <= 0.005 && high - rate <= 0.005 && report["stopped"] == "precise");
    near(&report["fights"], 1.96 * 1.96 * 0.596 * 0.404 / (0.005 * 0.005), 1000.0);

    let capped = liza("sim gen5/reference --error 0.005 -n 100 --json").exits(0);
    has(&capped.err, &["warning: the fights ran out"]);
    assert_eq!(capped.json()["fights"], 100);
}

#[test]
fn json_does_not_depend_on_where_the_files_are() {
    let [here, there] = [(); 2].map(|()| {
        let desk = Desk::game("ability.jab.hit = 'target.hp -= 1 / (source.atk - 10)'");
        desk.write("duel.toml", format!("rules = 'game'\n{}", crate::desk::SIDES));
        let run = |command| desk.run(&format!("{command} '{}' --json", desk.path("duel.toml").display())).exits(1).out;
        [run("sim"), run("replay")]
    });
    assert_eq!(here, there);
}

#[test]
fn the_headline_says_who_fought_and_what_was_set() {
    let line = "sim gen5/reference -n 1 --set unit.venusaur.preset=ninetales --set unit.venusaur.atk=90";
    let ran = liza(line).exits(0).says(&[
        "Ninetales against Ninetales 1 fight, seed 1 with unit.venusaur.preset=ninetales, unit.venusaur.atk=90",
    ]);
    assert!(!ran.out.contains(": venusaur") && !ran.out.contains("Venusaur"), "{}", ran.out);
}

#[test]
fn a_mean_of_zero_is_shown() {
    let desk = Desk::game(
        "tally = { tries = {}, wait = { per = 'tries' } }\nability.jab.cast = 'tally(tries); tally(wait, source.side - 1)'",
    );
    desk.run("sim game/mirror -n 1 --set unit.red.atk=50").says(&["tries wait jab 2.00 100.0 2.00 0.00 Total"]);
}

#[test]
fn whole_keys_that_were_guessed_of_the_same_things_share_a_line() {
    let guess = "abilities = ['jab'], stats.atk = 9, assumed = ['abilities', 'stats']";
    let desk = Desk::game(&format!("preset.boxer = {{ {guess} }}\npreset.rookie = {{ {guess} }}"));
    desk.run("sim game/mirror -n 1 --set unit.red.preset=rookie")
        .says(&["Guessed for boxer, rookie: abilities, stats"]);
}
