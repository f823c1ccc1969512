//! Rules in spreadsheets. What a sheet gives is compared with the same things written in TOML.

mod export;
mod holds;
mod limits;
mod mistakes;
mod saved;

use crate::desk::{Desk, has};
use liza_rules::{Error, Files, Library, Memory, Rules};
use rust_xlsxwriter::{Format, Formula, Workbook};
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

const GAME: &str = r#"
[game]
round = "round"

[clock.round]
of = "field"

[enum]
element = { fire = { en = "Fire", es = "Fuego" }, ice = { en = "Ice", es = "Hielo" } }
size = ["small", "large", "average"]

[pool]
hp = { name = { en = "Health", es = "Vida" }, default = 100, vital = true }
mana = { default = 10 }

[stat]
atk = { name = { en = "Attack", es = "Ataque" }, default = 10 }
crit_chance = { name = { en = "Crit", es = "Crítico" }, default = 0, max = 1, percent = true }
nature = "fire"

[ability.jab]
name = { en = "Jab", es = "Puñetazo" }
values.power = 1
hit = "target.hp -= power * source.atk"
"#;

/// The game with this TOML and these files beside it.
fn load(toml: &str, files: &[(&str, &[u8])]) -> Result<Arc<Rules>, Error> {
    let mut disk = Memory::default();
    disk.add("game/rules.toml", GAME.as_bytes());
    disk.add("game/more.toml", toml.as_bytes().to_vec());
    files.iter().for_each(|(name, bytes)| disk.add(format!("game/{name}"), bytes.to_vec()));
    Library::new(Memory::default(), disk).rules("game")
}

/// `toml` follows the `file` of the entry that names it.
fn with_sheet(file: &str, bytes: impl AsRef<[u8]>, toml: &str) -> Result<Arc<Rules>, Error> {
    load(&format!("[[spreadsheet]]\nfile = '{file}'\n{toml}"), &[(file, bytes.as_ref())])
}

fn differences(one: &Rules, other: &Rules) -> Vec<String> {
    let spelt = |node: Option<&liza_rules::tree::Node>| node.map(|node| node.spell());
    // Each mode is compared while it is in force.
    let edits = one.edits_to(other).into_iter().filter(|edit| edit.path[0] != "mode");
    edits.map(|it| format!("{}: {:?} to {:?}", it.path.join("."), spelt(it.before), spelt(it.after))).collect()
}

/// What differs, in any mode, between two rulesets that are built in or on the desk.
pub fn differing(desk: &Desk, one: &str, other: &str) -> Vec<String> {
    let mut built_in = Memory::default();
    let rules = Under(Path::new(env!("CARGO_MANIFEST_DIR")).join("rules"));
    for game in liza::Rules::built_in() {
        for file in rules.list(game.as_ref()).unwrap().iter().map(|file| Path::new(&game).join(file)) {
            built_in.add(&file, rules.read(&file, usize::MAX).unwrap());
        }
    }
    let library = Library::new(built_in, Under(desk.path("")));
    let [one, other] = [one, other].map(|name| library.every_mode(&library.rules(name).unwrap()).unwrap());
    assert_eq!(one.len(), other.len());
    one.iter().zip(&other).flat_map(|(one, other)| differences(one, other)).collect()
}

/// The disk, seen from a folder.
struct Under(PathBuf);

impl Files for Under {
    fn read(&self, path: &Path, _: usize) -> io::Result<Vec<u8>> {
        std::fs::read(self.0.join(path))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let files = self.0.join(folder).read_dir()?.flatten().filter(|entry| entry.path().is_file());
        Ok(files.map(|entry| entry.file_name().display().to_string()).collect())
    }

    fn identity(&self, path: &Path) -> io::Result<PathBuf> {
        self.0.join(path).canonicalize()
    }
}

#[track_caller]
fn gives(read: Result<Arc<Rules>, Error>, toml: &str) {
    let [read, written] = [read, load(toml, &[])].map(|rules| rules.unwrap_or_else(|error| panic!("{error}")));
    assert_eq!(differences(&written, &read), [""; 0]);
}

#[track_caller]
fn refused(read: Result<Arc<Rules>, Error>, phrases: &[&str]) {
    let Err(error) = read else { panic!("accepted, and should say {phrases:?}") };
    has(&error.to_string(), phrases);
    assert_ne!(error.message().en, error.message().es, "it is not translated");
}

/// Each sheet is lines of cells between `|`, taken as a spreadsheet takes what is typed. `=A1→5` is a formula with its result.
pub fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let (mut workbook, percent) = (Workbook::new(), Format::new().set_num_format_index(9));
    for (name, text) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        for (row, line) in (0..).zip(text.lines()) {
            for (column, cell) in (0..).zip(line.split('|')).filter(|(_, cell)| !cell.is_empty()) {
                let (formula, result) = cell.split_once('→').unwrap_or((cell, ""));
                match cell.trim_end_matches('%').parse::<f64>() {
                    Ok(number) if cell.ends_with('%') => sheet.write_with_format(row, column, number / 100.0, &percent),
                    Ok(number) => sheet.write(row, column, number),
                    _ if cell.starts_with('=') => sheet.write(row, column, Formula::new(formula).set_result(result)),
                    _ => sheet.write(row, column, cell),
                }
                .unwrap();
            }
        }
    }
    workbook.save_to_buffer().unwrap()
}

/// The workbook with each part's text changed.
fn rewritten(book: Vec<u8>, change: impl Fn(&str, String) -> String) -> Vec<u8> {
    let (mut old, mut new) = (ZipArchive::new(Cursor::new(book)).unwrap(), ZipWriter::new(Cursor::new(Vec::new())));
    for index in 0..old.len() {
        let (mut part, mut text) = (old.by_index(index).unwrap(), String::new());
        part.read_to_string(&mut text).unwrap();
        let name = part.enclosed_name().unwrap().display().to_string();
        new.start_file(&name, SimpleFileOptions::default()).unwrap();
        new.write_all(change(&name, text).as_bytes()).unwrap();
    }
    new.finish().unwrap().into_inner()
}
