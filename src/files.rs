//! What Liza reads and writes: the rules inside the binary, the disk, and JSON.

use liza_rules::{Files, Library, Memory};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

pub(crate) fn library() -> Library {
    library_over(Disk)
}

pub(crate) fn library_over(outside: impl Files + 'static) -> Library {
    let mut built_in = Memory::default();
    BUILT_IN.iter().for_each(|(path, bytes)| built_in.add(path, *bytes));
    Library::new(built_in, outside)
}

pub(crate) fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("every key of a result is a string")
}

pub(crate) struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(limit as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        Ok(paths
            .iter()
            .filter(|path| path.is_file())
            .filter_map(|path| Some(path.file_name()?.to_str()?.into()))
            .collect())
    }

    fn identity(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }
}
