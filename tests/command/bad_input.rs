//! Bad input gives its cause, its place and exit status 2.

use crate::desk::{Desk, SIDES, liza};

fn with_unit(unit: &str) -> Desk {
    let desk = Desk::new();
    desk.write("duel.toml", format!("rules = 'gen5'\n[[side]]\n[[side.unit]]\n{unit}\n[[side]]\n[[side.unit]]\n"));
    desk
}

#[test]
fn a_missing_file() {
    for command in ["sim", "replay", "check"] {
        liza(&format!("{command} duel.toml")).refuses(&["there is no file `duel.toml`"]);
    }
    liza("replay duel.json").refuses(&["there is no file `duel.json`"]);
    liza("test nowhere").refuses(&["`nowhere` is neither a built-in ruleset nor a folder"]);
    Desk::new().write("duel.toml", "rules = 'lost'").run("sim duel.toml").refuses(&["`lost`", "duel.toml:1:9"]);
}

#[test]
fn broken_toml() {
    with_unit("preset = \"ninetales").run("sim duel.toml").refuses(&["duel.toml:4:", "preset = \"ninetales"]);
    Desk::game("[stat\natk = 1").run("check game").refuses(&["game/rules.toml:2:"]);
}

#[test]
fn what_pasting_does_to_a_line_is_named() {
    for (line, words) in [
        ("```toml", "backticks"),
        ("preset\u{a0}= 'ninetales'", "no-break"),
        ("preset = “ninetales”", "straight quotes"),
        ("stats = { hp = 2,640,000 }", "thousands separator"),
        ("stats.hp = 2.640.000", "thousands separator"),
        ("stats.atk = 1,5", "decimal comma"),
        ("stats.atk = 45%", "`%`"),
        ("stats.atk = 1\rstats.def = 0", "LF or CRLF"),
    ] {
        with_unit(line).run("sim duel.toml").refuses(&["duel.toml:4:", words]);
    }
    Desk::game("ability.jab.values.power = '40'").run("check game").refuses(&["expected a number, found text"]);
}

#[test]
fn a_file_that_is_not_utf_8() {
    let desk = Desk::new();
    desk.write("duel.toml", b"rules = 'gen5'\nname = 'Campe\xf3n'")
        .run("sim duel.toml")
        .refuses(&["not UTF-8 text (line 2)"]);
}

#[test]
fn an_unknown_name() {
    with_unit("preset = 'ninetails'").run("sim duel.toml").refuses(&["duel.toml:4:10", "did you mean `ninetales`?"]);
    liza("sim gen5/referense").refuses(&["did you mean `reference`?"]);
    liza("sim gen6/reference").refuses(&["did you mean `gen5/reference`?"]);
    liza("show gen5 embre").refuses(&["did you mean `ember`?"]);
    liza("list gen5 abilitys").refuses(&["did you mean `abilities`?"]);
    liza("eval gen5 'damag(1)'").refuses(&["eval:1:1", "did you mean `damage`?"]);
    liza("smi").refuses(&["did you mean `sim`?"]);
}

#[test]
fn a_mistake_inside_a_script_has_its_own_line_and_column() {
    let desk = Desk::game("[ability.jab]\nhit = '''\nlet blow = 1\ntarget.hp -= source.atkk\n'''");
    desk.run("check game").refuses(&["game/rules.toml:5:21", "target.hp -= source.atkk", "did you mean `atk`?"]);
}

#[test]
fn a_wrong_type() {
    with_unit("stats = { atk = 'high' }").run("sim duel.toml").refuses(&["a number", "duel.toml:4:17"]);
    liza("sim gen5/reference --set unit.ninetales.atk=high").refuses(&["a number"]);
    liza("eval gen5 '1 + true'").refuses(&["a number", "eval:1:5"]);
    liza("sim gen5/reference --seed lucky").refuses(&["--seed", "`lucky`", "a whole number"]);
}

#[test]
fn one_ability_more_than_the_slots_hold() {
    let desk = with_unit("abilities = ['ember', 'scratch', 'slam', 'body_slam', 'razor_leaf']");
    for command in ["sim", "replay", "check"] {
        desk.run(&format!("{command} duel.toml")).refuses(&["4", "duel.toml:4:55"]);
    }
}

#[test]
fn an_ability_that_the_rules_do_not_allow_its_holder() {
    let desk = Desk::game(
        r#"
        stat.tier = 1
        defaults.ability = { slot = "moves", values.tier = 1 }
        ability.haymaker = { like = "jab", values.tier = 2 }
        [slots.moves]
        holds = "abilities"
        count = 2
        legal = [{ if = "item.tier <= source.tier", reason = "it is above the boxer's tier" }]
        "#,
    );
    let line = "sim game/mirror -n 1 --set unit.red.abilities.2=haymaker";
    desk.run(line).refuses(&["haymaker", "it is above the boxer's tier"]);
    desk.run(&format!("{line} --set unit.red.tier=2")).exits(0);
}

#[test]
fn a_fifth_technique_or_one_above_the_class_s_tier() {
    let duel = "sim sword-x-staff/duel -n 1 --set unit.berserker";
    liza(&format!("{duel}.abilities.5=doom_blade")).refuses(&["Doom Blade", "the limit is 4 (Techniques)"]);
    liza(&format!("{duel}.class=warrior")).refuses(&["`berserker`", "Technique", "tier", "presets.toml:"]);
}

#[test]
fn a_negative_or_non_finite_stat() {
    for (value, words) in [("-5", "negative"), ("nan", "finite"), ("inf", "finite"), ("-inf", "finite")] {
        with_unit(&format!("stats = {{ atk = {value} }}")).run("sim duel.toml").refuses(&[words, "duel.toml:4:17"]);
        liza(&format!("sim gen5/reference --set unit.ninetales.atk={value}")).refuses(&[words]);
    }
    liza("sim gen5/reference --set unit.ninetales.hp=0").refuses(&["more than 0 `hp`"]);
}

#[test]
fn a_side_with_no_units() {
    let desk = Desk::new();
    desk.write("duel.toml", "rules = 'gen5'\n[[side]]\n[[side.unit]]\n[[side]]\nname = 'Ghosts'");
    desk.run("sim duel.toml").refuses(&["`Ghosts` has no units", "duel.toml:4:"]);
    desk.write("duel.toml", "rules = 'gen5'").run("sim duel.toml").refuses(&["at least two sides"]);
}

#[test]
fn no_fights_or_no_threads() {
    for command in ["sim gen5/reference", "replay gen5/reference", "test gen5"] {
        liza(&format!("{command} -n 0")).refuses(&["number of fights", "not 0"]);
        liza(&format!("{command} --threads 0")).refuses(&["number of threads", "not 0"]);
    }
    liza("sim gen5/reference -n -3").refuses(&["`-3`", "not negative"]);
    for error in ["0", "-0.1", "nan", "5"] {
        liza(&format!("sim gen5/reference --error {error}")).refuses(&["the error must be from"]);
    }
}

#[test]
fn rulesets_that_extend_each_other_in_a_circle() {
    let desk = Desk::new();
    desk.write("hen/rules.toml", "extends = '../egg'").write("egg/rules.toml", "extends = '../hen'");
    desk.run("check hen").refuses(&["circle: hen -> egg -> hen", "egg/rules.toml:1:11"]);
}

#[test]
fn a_file_at_the_limit_is_read_and_one_byte_more_is_not() {
    let desk = Desk::game("");
    let scenario = format!("rules = 'game'\n{SIDES}#");
    let padded = |size: usize| scenario.clone() + &"x".repeat(size - scenario.len());
    desk.write("duel.toml", padded(16 << 20)).run("check duel.toml").exits(0);
    desk.write("duel.toml", padded((16 << 20) + 1)).run("check duel.toml").refuses(&["limit of 16 MiB"]);
}

#[test]
fn too_many_units() {
    let desk = Desk::game("");
    let crowd = |units: usize| format!("rules = 'game'\n{SIDES}[[side]]\n{}", "[[side.unit]]\n".repeat(units - 2));
    desk.write("crowd.toml", crowd(64)).run("sim crowd.toml -n 1").exits(0);
    desk.write("crowd.toml", crowd(65)).run("sim crowd.toml").refuses(&["limit of 64 units"]);
}

#[test]
fn a_script_nested_too_deep() {
    let nested = |depth| liza(&format!("eval gen5 '{}1{}'", "(".repeat(depth), ")".repeat(depth)));
    assert_eq!(nested(60).exits(0).out, "1\n");
    nested(65).refuses(&["limit of 64"]);
    nested(5000).refuses(&["limit of 64"]);
}

#[test]
fn scripts_that_would_grow_without_end_when_inlined() {
    let level = |n| format!("[procedure.p{n}]\ndo = 'p{0}(); p{0}()'\n", n + 1);
    let tower: String = (0..40).map(level).collect();
    let desk = Desk::game(&format!("[ability.jab]\nhit = 'p0()'\n{tower}[procedure.p40]\ndo = 'source.hp -= 1'"));
    desk.run("sim game/mirror").refuses(&["limit"]);
}

#[test]
fn a_batch_past_its_limits() {
    liza("sim gen5/reference -n 1_000_000_000_001").refuses(&["limit of 1000000000000"]);
    liza("sim gen5/reference -n 2e12").refuses(&["not 2000000000000"]);
    liza("sim gen5/reference --threads 1025").refuses(&["limit of 1024"]);
    liza("replay gen5/reference -n 10 --fight 10").refuses(&["no fight 10", "0 to 9"]);
}

#[test]
fn a_file_from_a_newer_liza() {
    let desk = Desk::new();
    desk.write("duel.toml", "format = 2\nrules = 'gen5'").run("sim duel.toml").refuses(&["format 2", "reads format 1"]);
}

#[test]
fn a_ruleset_or_a_replay_where_a_scenario_belongs() {
    liza("sim duel.json").refuses(&["is not a scenario", "`liza replay` opens"]);
    liza("sim gen5").refuses(&["is a ruleset", "gen5/reference"]);
}

#[test]
fn an_expression_with_no_value() {
    liza("eval gen5 1 1/0").refuses(&["by zero", "eval:1:1"]);
    liza("eval gen5 'damage(50, 40, 100, 0, 100, true, 1, false, false)'").refuses(&["by zero", "gen5/damage.toml:"]);
    liza("eval gen5 'let x = 1'").refuses(&["no value"]);
}

#[test]
fn a_stat_set_to_a_share_more() {
    let desk = Desk::game("");
    for share in ["+10%", "-10%"] {
        desk.run(&format!("check game/mirror --set unit.red.atk={share}")).refuses(&[share, "never a share"]);
    }
}

#[test]
fn a_stat_copied_from_a_spanish_report() {
    let desk = Desk::game("");
    desk.run("check game/mirror --set unit.red.atk=468.000").refuses(&["ambiguous", "write 468000 or 468"]);
    desk.run("check game/mirror --set unit.red.stats.atk=1.125").refuses(&["write 1125 or 1.1250"]);
    for plain in ["0.125", "1.1250", "1234.125", "12.125%"] {
        desk.run(&format!("check game/mirror --set unit.red.atk={plain}")).exits(0);
    }
}
