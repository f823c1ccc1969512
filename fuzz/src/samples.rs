//! Seeds and dictionaries come from the project's own rules, so they follow the format as it grows.

use liza_rules::tree::{self, Node, Value};
use liza_rules::{Library, Memory, Sources};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// What no ruleset has, or what splitting one into words loses.
const ODD_WORDS: &str = ".. == != <= >= += -= *= /= ''' \"\"\" [[ ]] \\u001b \r\n \u{feff} é 1e308 1e-320 -0.0 0.5 64 65 \
                         4294967296 9007199254740993 0x10 nan inf 1979-05-27 15% 1,5 468.000 ../";

pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().find(|it| it.join("fuzz").is_dir()).unwrap()
}

/// Every file under a folder of the project, with its path from there.
pub fn files(folder: impl AsRef<Path>) -> Vec<(PathBuf, Vec<u8>)> {
    let folder = project().join(folder);
    let entries = walkdir::WalkDir::new(&folder).sort_by_file_name().into_iter().flatten();
    let read = |path: &Path| (path.strip_prefix(&folder).unwrap().into(), fs::read(path).unwrap());
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| read(entry.path())).collect()
}

pub fn built_in() -> Memory {
    let mut memory = Memory::default();
    files("rules").into_iter().for_each(|(path, bytes)| memory.add(path, bytes));
    memory
}

pub fn library() -> Library {
    Library::new(built_in(), Memory::default())
}

/// Every string of a built-in ruleset that may be a script.
pub fn scripts(game: &str) -> BTreeSet<String> {
    fn collect(node: &Node, found: &mut BTreeSet<String>) {
        match &node.value {
            Value::String(text, _) => drop(found.insert(text.clone())),
            Value::List(items) => items.iter().for_each(|item| collect(item, found)),
            Value::Table(table) => {
                let prose = ["word", "name", "description", "assumed", "unmodelled", "reason"];
                table.iter().filter(|(key, _)| !prose.contains(&key.as_str())).for_each(|(_, it)| collect(it, found));
            }
            _ => {}
        }
    }
    let (mut sources, mut found) = (Sources::default(), BTreeSet::new());
    for (path, bytes) in files(Path::new("rules").join(game)) {
        if path.extension().is_some_and(|it| it == "toml") {
            let file = sources.add(String::new(), String::new(), String::from_utf8(bytes).unwrap());
            collect(&tree::parse(&sources, file).unwrap(), &mut found);
        }
    }
    found
}

/// Writes the target's seeds, and a dictionary of their words, where `fuzz/run` has libFuzzer look.
pub fn prepare(target: &str, seeds: Vec<Vec<u8>>) {
    let work = project().join("fuzz/work").join(target);
    ["seeds", "corpus"].iter().for_each(|folder| fs::create_dir_all(work.join(folder)).unwrap());
    for (number, seed) in seeds.iter().enumerate() {
        fs::write(work.join("seeds").join(number.to_string()), seed).unwrap();
    }
    // The reference has the keys and built-ins that no seed uses.
    let manual = ["language", "rules", "boards", "tables"].map(|page| project().join(format!("docs/{page}.md")));
    let manual = manual.map(|page| fs::read(page).unwrap_or_default());
    let code = manual.iter().flat_map(|page| page.split(|byte| *byte == b'`').skip(1).step_by(2));
    let texts = seeds.iter().map(Vec::as_slice).chain(code);
    let words = texts.flat_map(|text| text.split(|byte| !byte.is_ascii_lowercase() && *byte != b'_'));
    let words: BTreeSet<&[u8]> =
        words.filter(|word| (2..32).contains(&word.len())).chain(ODD_WORDS.split(' ').map(str::as_bytes)).collect();
    let line = |word: &[u8]| format!("\"{}\"\n", word.iter().map(|byte| format!("\\x{byte:02x}")).collect::<String>());
    fs::write(work.join("dictionary"), words.into_iter().map(line).collect::<String>()).unwrap();
}
