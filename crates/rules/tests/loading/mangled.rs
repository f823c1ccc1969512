//! No input panics: good files are mangled at random, with a fixed seed.

use super::{DUEL, GAME, check, library, scenario};
use fastrand::Rng;
use liza_lang::Language;
use liza_rules::Error;

const ODD_VALUES: [&str; 18] = [
    "false",
    "true",
    "0",
    "-1",
    "0.5",
    "1e308",
    "0x10",
    "1979-05-27",
    "''",
    "'none'",
    "'é\u{301}'",
    "\"\\u001b\"",
    "[]",
    "[[]]",
    "[false, 'a']",
    "{}",
    "{ en = 1 }",
    "'''\n'''",
];

/// Replaces a value, a word, a line or a few characters with something odd or with a piece from elsewhere.
fn mangle(text: &str, dice: &mut Rng) -> String {
    let mut pick = |pieces: Vec<&'_ str>| {
        let offset = |piece: &str| piece.as_ptr().addr() - text.as_ptr().addr();
        let [old, new] = [(); 2].map(|()| pieces[dice.usize(..pieces.len())]);
        let new = if dice.bool() { new } else { ODD_VALUES[dice.usize(..ODD_VALUES.len())] };
        format!("{}{new}{}", &text[..offset(old)], &text[offset(old) + old.len()..])
    };
    let values = text.match_indices("= ").filter_map(|(at, _)| text[at + 2..].split([',', '}', '\n']).next());
    let words = text.split(|character: char| !character.is_alphanumeric() && character != '_');
    let choices = [
        pick(values.collect()),
        pick(words.filter(|word| !word.is_empty()).collect()),
        pick(text.lines().collect()),
        pick(text.split_inclusive(|_| true).collect()),
    ];
    choices[dice.usize(..6) % choices.len()].clone()
}

/// Gives how many of the mangled texts were accepted.
fn accepted(good: &str, tries: usize, load: impl Fn(&str) -> Result<(), Error>) -> usize {
    load(good).unwrap();
    let mut dice = Rng::with_seed(1);
    let is_accepted = |_: &usize| {
        let text = mangle(good, &mut dice);
        let Err(error) = load(&text) else { return true };
        for language in [Language::English, Language::Spanish] {
            assert!(!error.render(language, false).contains(['\u{1b}', '\0']), "{text}");
        }
        false
    };
    (0..tries).filter(is_accepted).count()
}

#[test]
fn no_mangled_ruleset_panics() {
    let count = accepted(GAME, 3000, |text| check(&library(&[("my/rules.toml", text)]), "my"));
    assert!((100..1500).contains(&count), "{count}");
}

#[test]
fn no_mangled_scenario_panics() {
    let good = format!(
        "mode = 'long'\n{DUEL}[[side]]\nname = 'C'\n[[side.unit]]\nstats = {{ hp = 5, nature = 'ice' }}\nbench = false\n\
         abilities = [{{ id = 'hail', rank = 1 }}]\n[options]\nround_limit = 3\n[set]\n'unit.left.equip.1' = 'none'\n\
         rule.stage.steps = [1, 2]"
    );
    let count = accepted(&good, 1000, |text| scenario(text).map(drop));
    assert!((20..500).contains(&count), "{count}");
}

#[test]
fn no_mangled_path_panics() {
    let duel = scenario(DUEL).unwrap();
    let good = "unit.left.abilities.2.rank= 2\nunit.right.equip= [ward]\nrule.stage.steps.3= 5%\nunit.left.nature= ice";
    let count = accepted(good, 3000, |text| {
        let mut duel = duel.clone();
        text.lines().try_for_each(|path| duel.set(path)).and_then(|()| duel.validate())
    });
    assert!((100..1500).contains(&count), "{count}");
}
