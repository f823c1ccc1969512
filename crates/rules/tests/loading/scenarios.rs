//! Scenario files, and changing them by path.

use super::{DUEL, assert_says, refused, scenario};
use liza_rules::{Holder, Kind, Scenario};

/// The duel, with more keys on its first unit.
fn with_left(keys: &str) -> String {
    DUEL.replacen(r#"preset = "mage""#, &format!(r#"preset = "mage", {keys}"#), 1)
}

fn left_stat(duel: &Scenario, stat: &str) -> f64 {
    duel.sides[0].units[0].base_stat(duel.rules.find(Kind::Stat, stat, None).unwrap(), &duel.rules)
}

fn left_abilities(duel: &Scenario) -> Vec<&str> {
    let slots = duel.sides[0].units[0].abilities(&duel.rules);
    slots.iter().map(|slot| duel.rules.abilities[slot.holds].card.about.id.as_str()).collect()
}

#[test]
fn a_unit_overrides_its_preset_and_goes_by_either_name_in_any_case() {
    let duel = scenario(&with_left("stats = { ATAQUE = 15 }, abilities = ['chispa ignea']")).unwrap();
    assert_eq!(["atk", "hp", "tier"].map(|stat| left_stat(&duel, stat)), [15.0, 80.0, 1.0]);
    assert_eq!(left_abilities(&duel), ["spark"]);
}

#[test]
fn an_impossible_sheet_is_refused() {
    let sheets = [
        ("stats = { atk = «-1 }", "cannot be negative"),
        ("stats = { atk = «inf }", "must be finite"),
        ("stats = { atk = «'9' }", "expected a number"),
        ("stats = { tier = «4 }", "at most 3"),
        ("stats = { tier = «1.5 }", "whole number"),
        ("stats = { «might = 1 }", "worked out from other stats"),
        ("stats = { atk = 1, «Attack = 2 }", "given twice"),
        ("abilities = ['spark', 'hail', «'wait']", "no slot left for wait: the limit is 2 (Spells)"),
        ("abilities = ['spark', «'Spark']", "already has Spark"),
        ("«equpi = []", "did you mean `equip`?"),
    ];
    for (keys, words) in sheets {
        refused(scenario, &with_left(keys), words);
    }
    assert_says(&scenario(&with_left("stats = { hp = 0 }")).unwrap_err(), "more than 0 `hp`");
}

#[test]
fn a_fight_needs_two_sides_with_units_and_distinct_ids() {
    refused(scenario, &format!("{DUEL}«[[side]]\nname = 'C'"), "the side `C` has no units");
    refused(scenario, "rules = 'game'\n[[«side]]\nunit = [{}]", "at least two sides");
    refused(scenario, &format!("{DUEL}[[side]]\nunit = [«{{ id = 'left' }}]"), "two units have the id `left`");
    refused(scenario, &format!("{DUEL}[options]\n«round_limt = 3"), "did you mean `round_limit`?");
    refused(scenario, &DUEL.replace("\"game\"", "«\"./game\""), "nor a folder");
}

#[test]
fn paths_change_stats_slots_options_and_values() {
    let mut duel = scenario(DUEL).unwrap();
    for path in ["unit.left.Ataque=150%", "unit.left.abilities.1=wait", "option.round_limit=5", "rule.stage.steps.2=9"]
    {
        duel.set(path).unwrap();
    }
    assert_eq!((left_stat(&duel, "atk"), duel.options[0]), (1.5, 5.0));
    assert_eq!(left_abilities(&duel), ["wait", "hail"]);
    assert_eq!(duel.value(Holder::Rule(0), 1).items, [1.0, 9.0, 4.0]);
}

#[test]
fn a_bad_path_is_refused_and_changes_nothing() {
    let mut duel = scenario(DUEL).unwrap();
    let paths = [
        ("unit.left.atk", "is not PATH=VALUE"),
        ("unti.left.atk=1", "did you mean `unit`?"),
        ("unit.lfet.atk=1", "did you mean `left`?"),
        ("unit.left.atk=-1", "cannot be negative"),
        ("unit.left.atk=NaN", "must be finite"),
        ("unit.left.atk=1,5", "ambiguous"),
        ("unit.left.abilities.0=wait", "a position from 1 to 3"),
        ("ability.spark.powr=1", "did you mean `power`?"),
        ("rule.stage.steps.4=1", "a position from 1 to 3"),
    ];
    for (path, words) in paths {
        assert_says(&duel.set(path).unwrap_err(), words);
    }
    assert_eq!((left_stat(&duel, "atk"), left_abilities(&duel)), (10.0, vec!["spark", "hail"]));
    assert!(duel.tweaks.is_empty());
}

#[test]
fn a_slot_group_s_name_counts_only_its_own_slots() {
    let patch = "extends = 'game'\nslots.tricks = { holds = 'abilities', count = 2 }\nability.wait.slot = 'tricks'\n\
                 preset.mage.abilities = ['wait', 'spark']";
    let mut duel = super::library(&[("patch/rules.toml", patch)]).scenario("patch/duel").unwrap();
    duel.set("unit.left.spells.1=hail").unwrap();
    duel.set("unit.left.Hechizos.2=spark").unwrap();
    assert_eq!(left_abilities(&duel), ["wait", "hail", "spark"]);
    assert_says(&duel.set("unit.left.spells.1=wait").unwrap_err(), "wait does not go in Spells");
    duel.set("unit.left.tricks=none").unwrap();
    assert_eq!(left_abilities(&duel), ["hail", "spark"]);
}
