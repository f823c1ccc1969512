//! Lineups, waves and shares, where the command shows them.

use crate::desk::{Desk, items, with_id};
use serde_json::json;

/// Each rat falls to one jab, a second after it enters and before it can strike. The ogre fells a hero with each blow.
const GAME: &str = r#"
game = { timeline = "real", between_waves = 2 }
ability.jab.target = "u in enemies lowest u.atk"
tally.part = { pool = "hp", counts = "lost", share = true }
preset.rat = { like = "boxer", name = { en = "Rat", es = "Rata" }, stats = { hp = 10, delay = 5 } }

[lineup.cellar]
name = { en = "Cellar", es = "Sótano" }
waves = [["rat"], ["rat", { preset = "rat", stats.hp = 30 }]]

[lineup.lair]
stats = { atk = 100, delay = 1.5 }
waves = [[{ preset = "rat", stats.delay = 5 }], [{ preset = "boxer", stats.hp = 1000 }]]
"#;

fn desk() -> Desk {
    let desk = Desk::game(GAME);
    let party =
        "unit = [{ id = 'ann', preset = 'boxer' }, { id = 'bob', preset = 'boxer', stats = { atk = 1, delay = 99 } }]";
    desk.write("run.toml", format!("rules = 'game'\n[[side]]\n{party}\n[[side]]\nlineup = 'Sotano'"));
    desk
}

#[test]
fn a_report_gives_the_clear_rate_and_time_of_a_side_in_waves() {
    // One jab at second 1, the second wave at 3, and four more jabs from then on.
    let desk = desk();
    let run = &desk.json("sim run.toml -n 20")["runs"][0];
    assert_eq!([&run["clear_rate"], &run["clear_seconds"], &run["fallen"]], [&json!(1.0), &json!(6.0), &json!(0.0)]);
    assert_eq!(run["waves"][1]["units"], json!(["rat_2", "rat_3"]));
    desk.run("sim run.toml -n 20").says(&["2 Rat 2, Rat 3", "Clear time: 0 min 6 s"]);
    desk.run("sim run.toml -n 20 --lang es").says(&["Oleadas", "Rata 2"]);
    assert!(items(&desk.json("sim game/mirror -n 20")["runs"]).is_empty());
}

#[test]
fn a_lost_run_shows_where_it_ended() {
    let run = &desk().json("sim run.toml -n 20 --set side.B.lineup=lair")["runs"][0];
    let cleared: Vec<_> = items(&run["waves"]).iter().map(|wave| &wave["clear_rate"]).collect();
    assert_eq!(cleared, [1.0, 0.0]);
    assert_eq!([&run["clear_seconds"], &run["fallen"]], [&json!(null), &json!(2.0)]);
}

#[test]
fn a_share_is_of_the_sides_total() {
    // Bob's one jab, at 4.5 seconds, takes 1 of the rats' 50 HP.
    let desk = desk();
    let sim = "sim run.toml -n 20 --set unit.bob.delay=4.5";
    let report = desk.json(sim);
    let share = |id| with_id(&report["units"], id)["ratios"]["part"].as_f64();
    assert_eq!([share("ann"), share("bob"), share("rat")], [Some(0.98), Some(0.02), None]);
    desk.run(sim).says(&["Shares", "98.0%"]);
}

#[test]
fn a_colour_stays_on_each_blow_of_an_area() {
    let desk = Desk::game("tally.ice.color = '#00ccff'\nability.jab.hit = 'for u in units { tally(ice); u.hp -= 50 }'");
    let replay = desk.json("replay game/mirror");
    assert_eq!(replay["names"]["marks"]["ice"]["color"], "#00ccff");
    let mut marks = items(&replay["events"]).iter().filter(|event| event["tally"] == "ice").peekable();
    assert!(marks.peek().is_some() && marks.all(|mark| mark["closes"] != true));
}

#[test]
fn mistakes_in_waves_and_pairs_are_named() {
    let many = format!("lineup.a.waves = [[{}]]", "'boxer',".repeat(64));
    for (patch, words) in [
        ("lineup.a.waves = [['boxer'], []]", "a wave needs at least one unit"),
        ("lineup.a.waves = []", "a wave needs at least one unit"),
        ("lineup.a.waves = [['boxr']]", "`boxer`"),
        ("lineup.a.waves = [[{ preset = 'boxer', wave = 3 }]]", "`wave`"),
        (&many, "limit of 64 units"),
        ("tally.a = { share = true, per = 'damage' }", "both `per` and `share`"),
        ("tally.a.color = 'url(x)'", "#ff8800"),
        ("variable.hate = { default = 0, per_target = true }\ngame.start = 'field.hate = 1'", "`hate[target]`"),
        ("variable.hate = 0\ngame.start = 'field.hate[source] = 1'", "not a table or a list"),
    ] {
        let ran = Desk::game(patch).run("check game");
        assert!(ran.status != Some(0) && (ran.out.clone() + &ran.err).contains(words), "{patch}: {ran:?}");
    }
    desk().run("sim run.toml --set side.2.lineup=celar").exits(2);
}
