//! A mistake in a ruleset is named, with its place and the nearest name.

use super::{GAME, assert_says, check, library, patched, refused};
use liza_lang::Language;
use liza_rules::{Library, Memory};

#[test]
fn an_error_in_a_script_shows_its_file_line_column_source_line_and_nearest_name() {
    let moves = "[ability.zap]\nhit = '''\n# ¡Ojo!\nlet amount = 2\ndamage(target, amuont)\n'''\n";
    for moves in [moves.to_string(), moves.replace('\n', "\r\n"), format!("\u{feff}{moves}")] {
        let error = library(&[("my/rules.toml", GAME), ("my/zap.toml", &moves)]).rules("my").unwrap_err();
        let expected = "error: unknown name `amuont`
 --> my/zap.toml:5:16
  |
5 | damage(target, amuont)
  |                ^^^^^^
  |
  = help: did you mean `amount`?";
        assert_eq!(error.render(Language::English, false), expected);
        assert!(error.render(Language::Spanish, false).contains("ayuda: ¿quisiste decir `amount`?"));
    }
}

#[test]
fn a_column_counts_letters_in_every_kind_of_string() {
    for quotes in ["'", "\"", "'''", "\"\"\""] {
        let marked = format!("ability.zap = {{ name = \"Añil\", hit = {quotes}target.«hpp -= 1{quotes} }}");
        refused(patched, &marked, "did you mean `hp`?");
    }
    // Escapes shift the script against the file, so the whole of it is marked.
    refused(patched, r#"ability.zap.hit = "«let a = 1\ntarget.hpp -= a""#, "did you mean `hp`?");
}

#[test]
fn broken_toml_is_marked() {
    refused(patched, "[ability.zap]\ncooldown = «three", "not valid TOML");
    refused(patched, "[ability.zap]\ncooldown = 1\n«cooldown = 2", "duplicate key");
    refused(patched, "stat.luck = «nan", "must be finite");
    refused(patched, "stat.luck = «-inf", "must be finite");
}

#[test]
fn no_misspelt_key_or_name_is_ignored() {
    let slips = [
        ("[«abilty.zap]", "ability"),
        ("game.«limt = 3", "limit"),
        ("ability.spark.«coldown = 3", "cooldown"),
        ("ability.spark.name.«sp = 'Chispa'", "en, es"),
        ("ability.spark.like = «'blot'", "bolt"),
        ("ability.spark.slot = «'spels'", "spells"),
        ("ability.spark.cost.«mama = 1", "mana"),
        ("ability.spark.assumed = [«'powr']", "power"),
        ("ability.spark.values.element = «'fier'", "fire"),
        ("status.chill.add.«atck = 1", "atk"),
        ("status.chill.on.«hrut = ''", "hurt"),
        ("status.chill.stacking = «'stak'", "stack"),
        ("status.chill.clock = «'trun'", "turn"),
        ("equipment.ward.before.hurt.«limti = 1", "limit"),
        ("equipment.ward.before.hurt.do = 'event.«amont = 1'", "amount"),
        ("preset.mage.stats.«atack = 1", "Attack"),
        ("preset.mage.abilities = [«'sprak']", "spark"),
        ("preset.mage.abilities = [{ id = 'spark', «rnak = 2 }]", "rank"),
        ("table.chart.rows.«icee = { fire = 2 }", "ice"),
        ("function.boosted.takes = 'amount: «nubmer'", "number"),
        ("mode.long.ability.hail.«hist = [0]", "hits"),
        ("[[test]]\nname = 'x'\n«expcet = 'true'", "expect"),
    ];
    for (marked, nearest) in slips {
        refused(patched, marked, nearest);
    }
}

#[test]
fn a_wrong_type_says_what_was_wanted() {
    refused(patched, "ability.spark.name = «5", "expected text in quotes, found a number");
    refused(patched, "ability.spark.hits = «3", "a list of each hit's moment");
    refused(patched, "ability.spark.hit = «['a']", "expected a script");
    refused(patched, "ability.spark.cooldown = '«true'", "expected a number, found true or false");
    refused(patched, "ability.spark.values.rank = «'high'", "expected a number, found text");
    refused(patched, "pool.hp.vital = «'yes'", "expected true or false");
    refused(patched, "slots.spells.count = «1.5", "a whole number");
    refused(patched, "table.tiers.rows.2 = «[1]", "a list of 2 values");
}

#[test]
fn what_could_only_do_nothing_is_refused() {
    refused(patched, "status.chill.«period = 1", "does nothing without `tick");
    refused(patched, "status.chill.«copies = 2", "does nothing without `stacking");
    refused(patched, "ability.«wait.hits = [0, 1]", "`hit` is missing");
    refused(patched, "«[[test]]\nname = 'x'\ncast = 'spark'", "checks nothing");
    refused(patched, "equipment.ward.on.hurt = '«event.amount = 0'", "cannot be assigned");
}

#[test]
fn a_name_is_taken_once() {
    refused(patched, "variable.«atk = 0", "already taken");
    refused(patched, "stat.«alive = 1", "already taken");
    refused(patched, "equipment.«chill = {}", "already taken");
    refused(patched, "function.«floor.gives = 1", "already taken");
}

#[test]
fn a_stat_cannot_depend_on_itself() {
    let error = patched("status.chill.add.atk = 'bearer.might'").unwrap_err();
    assert_says(&error, "depending on itself");
}

#[test]
fn two_files_cannot_set_one_value() {
    let load = |more: &str| check(&library(&[("my/rules.toml", GAME), ("my/more.toml", more)]), "my");
    load("ability.spark.uses = 3").unwrap();
    refused(load, "ability.spark.«cooldown = 3", "already set at my/rules.toml:79");
}

#[test]
fn a_file_that_is_missing_newer_or_not_utf8_is_named() {
    assert_says(&library(&[]).rules("gmae").unwrap_err(), "did you mean `game`?");
    assert_says(&library(&[]).scenario("nowhere.toml").unwrap_err(), "there is no file `nowhere.toml`");
    assert_says(&library(&[]).scenario("game/dule").unwrap_err(), "did you mean `duel`?");
    assert_says(&library(&[]).scenario("game").unwrap_err(), "its scenarios are: game/duel");
    refused(patched, "format = «2", "reads format 1");

    let mut disk = Memory::default();
    disk.add("my/rules.toml", &b"[game]\nname = 'Due\xf1o'"[..]);
    assert_says(&Library::new(Memory::default(), disk).rules("my").unwrap_err(), "not UTF-8 text (line 2)");
}

#[test]
fn a_percentage_where_a_share_belongs_is_named() {
    refused(patched, "stat.luck = { percent = true, max = 1, default = «33.3 }", "did you mean 0.333?");
    refused(patched, "ability.wait.cast = 'if chance(venom, «50) { source.hp -= 1 }'", "did you mean 0.5?");
    assert_eq!(patched("stat.luck = { max = 1, default = 52 }").unwrap_err().help(), None);
    patched("ability.wait.cast = 'if chance(venom, 1) { source.hp -= 1 }'").unwrap();
}

#[test]
fn a_stat_with_a_point_for_thousands_is_refused() {
    refused(patched, "preset.mage.stats.atk = «468.000", "write 468000 or 468");
    refused(patched, "pool.hp.default = «5.000", "ambiguous");
    patched("preset.mage.stats.atk = 1.125").unwrap();
}

#[test]
fn an_assignment_for_a_comparison_is_named() {
    refused(patched, "[[test]]\nname = 'x'\nexpect = '«target.hp = 92'", "write `==`");
}

#[test]
fn a_name_that_holds_the_word_is_suggested_first() {
    let items = "equipment.deathblade = {}\nequipment.guinsoos_rageblade = {}";
    refused(patched, &format!("{items}\npreset.mage.equip = [«'rageblade']"), "`guinsoos_rageblade`?");
}
