//! What the loader accepts, what it refuses, and where it says the mistake is.

mod fuzzed;
mod limits;
mod mangled;
mod mistakes;
mod patches;
mod scenarios;
mod words;

use liza_rules::{Error, Holder, Kind, Library, Memory, Rules, Scenario};

/// A small game that uses every section.
const GAME: &str = include_str!("game.toml");

const DUEL: &str = r#"rules = "game"
[[side]]
unit = [{ id = "left", preset = "mage" }]
[[side]]
unit = [{ id = "right", preset = "mage" }]
"#;

/// The game as a built-in, and these files on the disk.
fn library(files: &[(&str, &str)]) -> Library {
    let (mut built_in, mut disk) = (Memory::default(), Memory::default());
    built_in.add("game/rules.toml", GAME.as_bytes());
    built_in.add("game/scenarios/duel.toml", DUEL.as_bytes());
    files.iter().for_each(|(path, text)| disk.add(path, text.as_bytes().to_vec()));
    Library::new(built_in, disk)
}

/// Loads all that `liza check` does.
fn check(library: &Library, name: &str) -> Result<(), Error> {
    let rules = library.rules(name)?;
    library.every_mode(&rules)?.iter().try_for_each(|in_mode| in_mode.tests(rules.mode).map(drop))
}

fn patched(patch: &str) -> Result<(), Error> {
    check(&library(&[("patch/rules.toml", &format!("extends = \"game\"\n{patch}"))]), "patch")
}

fn scenario(text: &str) -> Result<Scenario, Error> {
    let scenario = library(&[("fight.toml", text)]).scenario("fight.toml")?;
    scenario.validate().map(|()| scenario)
}

fn ability_value(rules: &Rules, ability: &str, value: &str) -> f64 {
    rules.card(Holder::Ability(rules.find(Kind::Ability, ability, None).unwrap())).values[value].items[0]
}

#[track_caller]
fn assert_says(error: &Error, words: &str) {
    let said = format!("{} {}", error.message().en, error.help().map_or("", |help| &help.en));
    assert!(said.contains(words), "expected `{words}` in:\n{error}");
    assert_ne!(error.message().en, error.message().es, "it is not translated");
}

/// `marked` has a `«` where the error must point.
#[track_caller]
fn refused<T>(load: impl Fn(&str) -> Result<T, Error>, marked: &str, words: &str) {
    let Err(error) = load(&marked.replace('«', "")) else { panic!("accepted: {marked}") };
    assert_says(&error, words);
    let line = marked.lines().find(|line| line.contains('«')).unwrap();
    let place = error.place().unwrap_or_else(|| panic!("it has no place:\n{error}"));
    let column = line.chars().position(|character| character == '«').unwrap() + 1;
    assert_eq!((place.line_text.clone(), place.column), (line.replace('«', ""), column), "{error}");
}
