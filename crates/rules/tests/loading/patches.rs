//! `extends`, modes and `like`.

use super::{DUEL, ability_value, assert_says, library, patched, refused, scenario};
use liza_rules::Kind;

#[test]
fn a_patch_changes_single_values_and_keeps_the_rest() {
    let library = library(&[
        ("first/rules.toml", "extends = 'game'\nability.spark.values.power = 11\nability.hail.values.power = 5"),
        ("second/rules.toml", "extends = '../first'\nability.spark.values.power = 12\nability.wait = false"),
    ]);
    let rules = library.rules("second").unwrap();
    let values = [("spark", "power"), ("spark", "cooldown"), ("hail", "power")];
    assert_eq!(values.map(|(ability, value)| ability_value(&rules, ability, value)), [12.0, 2.0, 5.0]);
    assert!(rules.find(Kind::Ability, "wait", None).is_err());
    assert_eq!(ability_value(&library.rules("game").unwrap(), "spark", "power"), 10.0);
}

#[test]
fn a_patch_inherits_scenarios_but_not_tests() {
    let library = library(&[("patch/rules.toml", "extends = 'game'\nability.bolt.values.power = 30")]);
    let duel = library.scenario("patch/duel").unwrap();
    assert_eq!(ability_value(&duel.rules, "spark", "power"), 30.0);
    let tests = |name| library.rules(name).and_then(|rules| rules.tests(rules.mode)).unwrap().len();
    assert_eq!((tests("game"), tests("patch")), (1, 0));
}

#[test]
fn what_a_patch_breaks_is_blamed_where_it_is_written() {
    let error = patched("status.chill = false").unwrap_err();
    assert_says(&error, "unknown name `chill` the patch at patch/rules.toml:2 removes `chill`");
    assert_eq!(error.place().unwrap().file, "game/rules.toml");
}

#[test]
fn rulesets_cannot_extend_each_other_in_a_circle() {
    let files = [
        ("a/rules.toml", "extends = '../b'"),
        ("b/rules.toml", "extends = '../c'"),
        ("c/rules.toml", "\nextends = '../a/../b'"),
        ("own/rules.toml", "extends = '.'"),
    ];
    let error = library(&files).rules("a").unwrap_err();
    assert_says(&error, "in a circle: b -> c -> b");
    assert_eq!(error.place().map(|place| (place.file.as_str(), place.line)), Some(("c/rules.toml", 2)));
    assert_says(&library(&files).rules("own").unwrap_err(), "own -> own");
}

#[test]
fn a_missing_parent_suggests_a_built_in() {
    refused(|text| library(&[("my/rules.toml", text)]).rules("my"), "extends = «'gmae'", "did you mean `game`?");
}

#[test]
fn a_mode_lies_over_the_rest() {
    let long = scenario(&format!("mode = 'long'\n{DUEL}")).unwrap();
    assert_eq!((long.options[0], ability_value(&long.rules, "spark", "power")), (200.0, 7.0));
    assert_eq!(scenario(DUEL).unwrap().options[0], 20.0);
    refused(scenario, &format!("mode = «'lnog'\n{DUEL}"), "did you mean `long`?");
}

#[test]
fn like_hands_down_values_and_guesses_but_not_names() {
    let patch = "extends = 'game'\nability.flare = { like = 'spark', values.rank = 2, assumed = ['rank'] }";
    let rules = library(&[("patch/rules.toml", patch)]).rules("patch").unwrap();
    let about = &rules.abilities[rules.find(Kind::Ability, "flare", None).unwrap()].card.about;
    assert_eq!((about.name.en.as_str(), &about.assumed[..]), ("flare", &["power".into(), "rank".into()][..]));
    assert_eq!(ability_value(&rules, "flare", "cooldown"), 2.0);
    assert!(rules.find(Kind::Ability, "bolt", None).is_err(), "a template is no ability");
}

#[test]
fn like_cannot_go_round_in_a_circle() {
    assert_says(&patched("ability.bolt.like = 'spark'").unwrap_err(), "round in a circle");
}

#[test]
fn a_guess_inherited_by_many_routes_is_listed_once() {
    let level = |n: usize| format!("ability.a{}.like = [{}]\n", n + 1, format!("'a{n}', ").repeat(8));
    let levels: String = (0..5).map(level).collect();
    let patch = format!("extends = 'game'\nability.a0.assumed = ['It hits']\n{levels}");
    let rules = library(&[("patch/rules.toml", &patch)]).rules("patch").unwrap();
    assert_eq!(rules.abilities.last().unwrap().card.about.assumptions.len(), 1);
}

#[test]
fn an_inherited_scenario_says_what_removed_its_preset() {
    let library = library(&[("patch/rules.toml", "extends = 'game'\npreset.mage = false")]);
    assert_says(&library.scenario("patch/duel").unwrap_err(), "patch/rules.toml:2 removes `mage`");
}

#[test]
fn a_slip_that_would_change_nothing_is_refused() {
    let slips = [
        ("ability.«sprak.values.power = 60", "did you mean `spark`? To add a new one, give it a `name`"),
        ("ability.«chispa_ignea.values.power = 60", "did you mean `spark`?"),
        ("ability.«wiat = false", "did you mean `wait`?"),
        ("[preset.«mgae]", "did you mean `mage`?"),
        ("option.«round_lmt.default = 3", "did you mean `round_limit`?"),
        ("ability.spark.values.«powr = 60", "did you mean `power`?"),
        ("ability.wait.values.«rnak = 2", "did you mean `rank`?"),
        ("ability.flare = { like = 'spark', values.«powr = 60 }", "did you mean `power`?"),
        ("rule.stage.values.«scal = 1", "did you mean `scale`?"),
        ("mode.long.ability.«sprak.values.power = 1", "did you mean `spark`?"),
        ("ability.spark.«power = 60", "did you mean `values.power`?"),
        ("preset.mage.«hp = 60", "did you mean `stats.hp`?"),
    ];
    for (patch, words) in slips {
        refused(patched, patch, words);
    }
}

#[test]
fn a_near_miss_that_is_meant_is_accepted() {
    for patch in [
        "ability.spork.name = 'Spork'",
        "ability.spork.like = 'spark'",
        "ability.spark2 = {}",
        "ability.spork = {}\npreset.mage.abilities = ['spork']",
        "ability.wait = false\nability.waif = {}",
        "ability.spark = { values.tower = 2, hit = 'damage(target, tower)' }",
    ] {
        patched(patch).unwrap();
    }
}
