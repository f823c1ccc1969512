//! Fills a folder without replacing anything, and takes back what it wrote if the game does not come about.

use crate::Error;
use liza_lang::text;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(super) struct Folder {
    pub path: PathBuf,
    /// Files and folders, each after the folder that holds it.
    made: Vec<PathBuf>,
}

impl Folder {
    /// It may hold other files, such as the sheet, but none that would be read as a part of the game.
    pub fn open(typed: &str) -> Result<Self, Error> {
        let mut folder = Self { path: typed.into(), made: Vec::new() };
        if typed.is_empty() {
            return Err(Error::new(text!("the folder needs a name", "la carpeta necesita un nombre")));
        }
        let inside = ["", "scenarios", "tests"].into_iter().flat_map(|part| fs::read_dir(folder.path.join(part)));
        let is_rules = |path: &PathBuf| {
            let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            !is_hidden && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
        };
        if let Some(there) = inside.flatten().flatten().map(|entry| entry.path()).filter(is_rules).min() {
            return Err(already_there(&there));
        }
        folder.make(Path::new(typed)).map_err(|cause| failure(Path::new(typed), &cause))?;
        Ok(folder)
    }

    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let path = self.path.join(name);
        let mut write = || {
            path.parent().map_or(Ok(()), |parent| self.make(parent))?;
            let mut file = fs::File::create_new(&path)?;
            self.made.push(path.clone());
            file.write_all(bytes)
        };
        write().map_err(|cause| failure(&path, &cause))
    }

    /// The path from here to a file, if that is inside.
    pub fn way_to(&self, file: &str) -> Option<String> {
        let (file, folder) = (fs::canonicalize(file).ok()?, fs::canonicalize(&self.path).ok()?);
        Some(file.strip_prefix(folder).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"))
    }

    pub fn name(&self) -> String {
        let whole = fs::canonicalize(&self.path).unwrap_or_default();
        whole.file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub fn keep(mut self) {
        self.made.clear();
    }

    fn make(&mut self, folder: &Path) -> io::Result<()> {
        if folder.as_os_str().is_empty() || folder.is_dir() {
            return Ok(());
        }
        folder.parent().map_or(Ok(()), |parent| self.make(parent))?;
        fs::create_dir(folder).map(|()| self.made.push(folder.into()))
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        for path in self.made.iter().rev() {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}

fn already_there(path: &Path) -> Error {
    let path = path.display();
    Error::with_help(
        text!("`{path}` is already there", "`{path}` ya existe"),
        text!(
            "`liza new` replaces nothing: give it a new folder, or one with no .toml files",
            "`liza new` no sustituye nada: indica una carpeta nueva, o una sin archivos .toml"
        ),
    )
}

fn failure(path: &Path, cause: &io::Error) -> Error {
    if cause.kind() == io::ErrorKind::AlreadyExists {
        return already_there(path);
    }
    let path = path.display();
    Error::new(text!("cannot write `{path}`: {cause}", "no se puede escribir `{path}`: {cause}"))
}
