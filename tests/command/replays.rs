//! `liza replay`, and the files that it saves.

use crate::desk::{Desk, events, liza};

const LUCKY: &str = r#"
tally.crits = { name = { en = "Crit", es = "Crítico" } }
ability.jab.name = { en = "Jab", es = "Directo" }
ability.jab.hits = [0.1, 0.4]
ability.jab.hit = """
let crit = chance(crit, if hit.last { 1 } else { 0 })
if crit { tally(crits) }
target.hp -= blow(source.atk, crit)
"""

[function.blow]
takes = "atk, crit: bool"
gives = """
let bonus = if crit { 1.5 } else { 1 }
atk * bonus
"""
"#;
const FIGHT: &str = "replay game/mirror --set unit.red.atk=30 --set unit.blue.delay=1.5";

#[test]
fn a_fight_is_told_event_by_event() {
    let desk = Desk::game(LUCKY);
    let told = desk.run(FIGHT).exits(0).says(&[
        "Round 1",
        "red uses Jab → blue",
        "#1 +0.10s blue -30 hp",
        "#2 +0.40s blue -45 hp [Crit]",
        "Round 2",
        "blue -25 hp (of 30)",
        "blue falls",
        "Red wins after 2 rounds (knockout)",
    ]);
    assert!(!told.out.contains("bonus"));
    desk.run(&format!("{FIGHT} --lang es")).says(&[
        "Ronda 1",
        "red usa Directo",
        "[Crítico]",
        "Gana Red tras 2 rondas",
    ]);
}

#[test]
fn explain_shows_each_roll_and_factor() {
    let ran = Desk::game(LUCKY).run(&format!("{FIGHT} --explain"));
    ran.exits(0).says(&["roll crit (0%): no", "roll crit (100%): yes", "bonus=1.5"]);
}

#[test]
fn a_hit_that_a_shield_takes_keeps_its_place_and_its_marks() {
    let desk = Desk::game(
        r#"
        hook.absorb = "amount"
        tally = { crits = {}, absorbed = {} }
        game.start = "for u in units { as u { apply(u, guard) } }"
        clock.bell.do = "field.rung += 1"
        variable.rung = 0
        clock.swing.do = "if unit.side == 1 { step(field, round); cast(jab) }"
        ability.jab.hits = [0.1, 0.2, 0.3]
        ability.jab.hit = "if hit.number == 1 { tally(crits) }; let blow = 10; raise absorb(target, blow); target.hp -= blow"
        [status.guard]
        variables.left = 24
        before.absorb = """
        let taken = min(left, event.amount)
        tally(absorbed, taken); left -= taken; event.amount -= taken
        """
        "#,
    );
    desk.run("replay game/mirror").exits(0).says(&["Round 1 1.00s red: swing red uses jab → blue \
         #1 +0.10s blue [crits] [guard: absorbed 10] #2 +0.20s blue [guard: absorbed 10] \
         #3 +0.30s blue -6 hp [guard: absorbed 4]"]);
}

#[test]
fn a_blow_with_no_cast_just_above_it_says_whose_it_is() {
    let desk = Desk::game(
        r#"
        game.timeline = "real"
        pool.mana = { default = 50, start = 0 }
        ability.jab.hits = [0.5]
        clock.swing.do = "if unit.side == 1 { for u in enemies { u.hp -= 5; u.mana += 2 }; unit.mana += 10; cast(jab) }"
        "#,
    );
    desk.run("replay game/mirror").exits(0).says(&[
        "1.00s red: swing red → blue -5 hp",
        "mana: blue +2 → 2, red +10 → 10 red uses jab → blue",
        "1.50s red (jab) → blue -10 hp",
    ]);
}

#[test]
fn a_mark_that_led_to_nothing_is_not_put_on_another_s_blow() {
    let swing = "if unit.side == 1 { tally(misses) } else { for u in enemies { u.hp -= 5 } }";
    let desk = Desk::game(&format!(
        "game.ties = 'listed'\ntally.misses = {{}}\nclock.swing = {{ quiet = true, do = '{swing}' }}"
    ));
    desk.run("replay game/mirror").exits(0).says(&["1.00s red [misses] blue → red -5 hp █"]);
}

#[test]
fn the_table_has_a_row_for_each_cast() {
    let ran = Desk::game(LUCKY).run(&format!("{FIGHT} --table"));
    ran.exits(0).says(&["1.00s 1 red Jab 2 75 100 25 1.50s 1 blue Jab 2 25 75 25 2.00s 2 red Jab"]);
}

#[test]
fn a_saved_replay_opens_without_its_rules() {
    let (home, away) = (Desk::game(LUCKY), Desk::new());
    home.run(&format!("{FIGHT} --explain --save duel.json")).exits(0);
    away.write("duel.json", home.read("duel.json"));
    for how in ["", "--lang es", "--table", "--explain", "--explain --json"] {
        assert_eq!(away.run(&format!("replay duel.json {how}")).exits(0).out, home.run(&format!("{FIGHT} {how}")).out);
    }
    away.write("marked.JSON", format!("\u{feff}{}", home.read("duel.json").replace('\n', "\r\n")));
    assert_eq!(away.json("replay marked.JSON"), away.json("replay duel.json"));
}

/// Written from the manual, as another program would write it. It must open for as long as format 1 is read.
const FORMAT_ONE: &str = r#"{
  "format": 1, "seed": 4, "fight": 2, "explained": false, "timeline": "turn", "rounds": 1, "seconds": 1, "omitted": 0,
  "rules": { "id": "ring", "name": { "en": "Ring", "es": "Ring" } },
  "scenario": { "id": "duel", "name": { "en": "Duel", "es": "Duelo" } },
  "sides": [
    { "name": "A", "units": [{ "id": "a", "name": { "en": "Ann", "es": "Ana" }, "benched": false, "abilities": ["jab"], "equipment": [] }] },
    { "name": "B", "units": [{ "id": "b", "name": { "en": "Bob", "es": "Beto" }, "benched": false, "abilities": [], "equipment": [] }] }
  ],
  "winner": "A", "ending": { "id": "knockout", "name": { "en": "knockout", "es": "fuera de combate" } },
  "pools": [{ "id": "hp", "name": { "en": "HP", "es": "PS" }, "vital": true }],
  "names": { "abilities": { "jab": { "en": "Jab", "es": "Directo" } }, "statuses": {}, "tallies": {}, "clocks": {} },
  "events": [
    { "type": "cast", "time": 1, "round": 1, "source": "a", "origin": { "ability": "jab" }, "target": "b" },
    { "type": "pool", "time": 1, "round": 1, "source": "a", "unit": "b", "pool": "hp", "before": 5, "after": 0, "asked": -5 },
    { "type": "death", "time": 1, "round": 1, "source": "a", "unit": "b" }
  ]
}"#;

#[test]
fn format_one_opens() {
    let ran = Desk::new().write("old.json", FORMAT_ONE).run("replay old.json --lang es");
    ran.exits(0).says(&["Ana usa Directo → Beto", "Beto -5 PS", "Beto cae", "Gana A tras 1 ronda"]);
}

#[test]
fn a_file_that_is_not_a_sound_replay_refuses() {
    const EMPTY_SIDE: &str = r#"{ "name": "C", "units": [] },"#;
    for (content, words) in [
        (FORMAT_ONE[..600].into(), "damaged"),
        (String::new(), "it is empty"),
        ("[".repeat(100_000), "damaged"),
        ("{ \"fights\": 3 }".into(), "not saved by `liza replay`"),
        ("{ \"format\": 2 }".into(), "format 2"),
        (FORMAT_ONE.replace("\"unit\": \"b\"", "\"unit\": \"c\""), "`events[1]` mentions `c`"),
        (FORMAT_ONE.replace("\"sides\": [", &format!("\"sides\": [{}", EMPTY_SIDE.repeat(63))), "limit of 64 units"),
        (FORMAT_ONE.replace("\"winner\": \"A\"", "\"winner\": \"C\""), "winner `C`"),
    ] {
        Desk::new().write("bad.json", content).run("replay bad.json").refuses(&["`bad.json`", words]);
    }
}

#[test]
fn a_file_past_the_limit_refuses() {
    let desk = Desk::new();
    std::fs::File::create(desk.path("huge.json")).unwrap().set_len((128 << 20) + 1).unwrap();
    desk.run("replay huge.json").refuses(&["limit of 128 MiB"]);
}

#[test]
fn an_option_that_could_do_nothing_refuses() {
    let desk = Desk::new();
    desk.write("old.json", FORMAT_ONE).run("replay old.json --seed 3").refuses(&["`--seed` cannot change it"]);
    desk.run("replay old.json --explain").refuses(&["saved without its factors"]);
}

#[test]
fn save_cannot_overwrite_a_scenario_or_fail_silently() {
    let desk = Desk::new();
    desk.write("duel.toml", "mine").run("replay gen5/reference --save duel.toml").refuses(&["must end in `.json`"]);
    assert_eq!(desk.read("duel.toml"), "mine");
    liza("replay gen5/reference --save no/such/folder.json").refuses(&["cannot write `no/such/folder.json`"]);
}

#[test]
fn events_past_the_limit_are_counted_and_the_ending_is_kept() {
    let (hundred, round) = ("tally(claps); ".repeat(100), "hundred(); ".repeat(20));
    let desk = Desk::game(&format!(
        "game.limit = 130\ntally.claps = {{}}\nclock.swing = false\n\
         clock.bell.do = 'step(field, round); {round}'\nprocedure.hundred.do = '{hundred}'"
    ));
    // Two pools are filled, and each round has 2,001 events: 260,132 in all.
    desk.run("replay game/mirror --table")
        .exits(0)
        .says(&["(10,132 more events are left out) A draw after 130 rounds"]);
}

#[test]
fn a_draw_has_no_winner() {
    let replay = Desk::new().json("replay gen5/reference --set option.round_limit=1");
    assert!(replay["winner"].is_null() && replay["ending"]["id"] == "limit");
    assert_eq!(events(&replay, "round").len(), 1);
}

#[test]
fn a_miss_in_an_area_is_not_put_on_a_unit_that_was_hit() {
    let told = |tallies: &str, blow: &str| {
        let desk = Desk::game(&format!(
            "tally = {{ {tallies} }}\nability.jab.hit = 'for u in enemies lowest u.atk {{ {blow} }}'"
        ));
        let foes = "{ id = 'ann', stats.atk = 1 }, { id = 'bob', stats.atk = 2 }, { id = 'cy', stats.atk = 3 }";
        let sides = format!("[[side]]\nunit = [{{ id = 'red', preset = 'boxer' }}]\n[[side]]\nunit = [{foes}]");
        let aim = "ability.jab.target = 'u in enemies lowest u.atk'\ngame.limit = 1\n";
        desk.write("game/more.toml", aim).write("area.toml", format!("rules = 'game'\n{sides}"));
        desk.run("replay area.toml --save area.json").exits(0);
        desk.run("replay area.json").exits(0)
    };
    told(
        "hits.quiet = true, misses.per = 'hits', crits.per = 'hits'",
        "tally(hits); if u.atk < 3 { tally(misses) } else { tally(crits); u.hp -= 5 }",
    )
    .says(&["red uses jab → ann red [misses] red [misses] cy -5 hp [crits] █"]);
    told("misses = {}", "if u.atk < 3 { tally(misses) } else { u.hp -= 5 }")
        .says(&["red uses jab → ann red [misses] [misses] cy -5 hp █"]);
}
