//! A page becomes a creature.

mod creatures;
mod fetching;
mod pages;
mod types;

use liza_domsters::scan::Scan;
use liza_domsters::{Book, Creature};
use liza_rules::{Library, Memory};
use std::sync::LazyLock;

static BOOK: LazyLock<Book> = LazyLock::new(|| {
    let mut files = Memory::default();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/rules/domsters")).unwrap().flatten() {
        if let Ok(bytes) = std::fs::read(entry.path()) {
            files.add(std::path::Path::new("domsters").join(entry.file_name()), bytes);
        }
    }
    Book::new(Library::new(files, Memory::default()).rules("domsters").unwrap()).unwrap()
});

#[track_caller]
fn scan(page: impl AsRef<[u8]>) -> Scan {
    liza_domsters::scan::scan(&BOOK, page.as_ref(), None).unwrap()
}

#[track_caller]
fn creature(page: impl AsRef<[u8]>) -> Creature {
    scan(page).creature
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|letter| u8::try_from(letter).unwrap()).collect()
}
