//! A ruleset's folder: its modes, tests and scenarios. Each file follows a line `@@ path`.

use super::samples;
use liza_lang::Language;
use liza_rules::{Error, Library, Memory};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const MARK: &[u8] = b"@@ ";

/// A larger ruleset would be tried only a few times a second.
const MAX_SEED: usize = 16 << 10;

type File = (PathBuf, Vec<u8>);

fn joined<'a>(files: impl IntoIterator<Item = &'a File>) -> Vec<u8> {
    let marked = |(path, bytes): &File| [MARK, path.as_os_str().as_encoded_bytes(), b"\n", bytes, b"\n"].concat();
    files.into_iter().flat_map(marked).collect()
}

/// Each small ruleset of the project with one scenario or test at a time, and each file of `gen5` as a patch on it.
pub fn seeds() -> Vec<Vec<u8>> {
    let file = |path: &str, bytes: &[u8]| (PathBuf::from(path), bytes.to_vec());
    let mut seeds = vec![joined([&file("rules.toml", include_bytes!("../../crates/rules/tests/loading/game.toml"))])];
    for place in ["rules", "examples", "crates/lab/tests"] {
        for (main, _) in samples::files(place).iter().filter(|(path, _)| path.ends_with("rules.toml")) {
            let files = samples::files(Path::new(place).join(main.parent().unwrap()));
            let (extras, core): (Vec<_>, Vec<_>) =
                files.iter().partition(|(path, _)| path.starts_with("scenarios") || path.starts_with("tests"));
            seeds.extend(extras.into_iter().map(|extra| joined(core.iter().copied().chain([extra]))));
        }
    }
    let patch = file("rules.toml", b"extends = 'gen5'\nability.ember.values.power = 50\n");
    let parts = samples::files("rules/gen5").into_iter().filter(|(path, _)| *path != patch.0);
    seeds.extend(parts.map(|part| joined([&patch, &part])));
    seeds.retain(|seed| seed.len() <= MAX_SEED);
    seeds
}

pub fn accepts(input: &[u8]) -> bool {
    static BUILT_IN: LazyLock<Memory> = LazyLock::new(|| {
        let mut memory = Memory::default();
        for (path, bytes) in samples::files("rules/gen5") {
            memory.add(Path::new("gen5").join(path), &*bytes.leak());
        }
        memory
    });
    let mut files: Vec<File> = Vec::new();
    for line in input.split_inclusive(|byte| *byte == b'\n') {
        match (line.strip_prefix(MARK), files.last_mut()) {
            (Some(path), _) => files.push((Path::new("my").join(String::from_utf8_lossy(path).trim()), Vec::new())),
            (None, Some((_, bytes))) => bytes.extend(line),
            (None, None) => {}
        }
    }
    let mut disk = Memory::default();
    files.into_iter().for_each(|(path, bytes)| disk.add(path, bytes));
    let Err(error) = load(&Library::new(BUILT_IN.clone(), disk)) else { return true };
    for language in [Language::English, Language::Spanish] {
        let shown = error.render(language, false);
        assert!(!shown.contains(|it: char| it.is_control() && it != '\n'), "a control character in {shown:?}");
    }
    false
}

fn load(library: &Library) -> Result<(), Error> {
    let rules = library.rules("my")?;
    for in_mode in library.every_mode(&rules)? {
        // A test may be of a scenario that must be refused.
        in_mode.tests(rules.mode)?.iter().for_each(|test| drop(test.scenario.validate()));
        rules.edits_to(&in_mode);
    }
    rules.scenario_names().try_for_each(|name| library.scenario_of(&rules, name)?.validate())
}
