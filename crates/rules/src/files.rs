//! Where bytes come from. The caller supplies the disk, so this crate also runs where there is none.

use crate::Loaded;
use liza_lang::{Diagnostic, text};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};

pub const MAX_FILE_BYTES: usize = 16 << 20;

pub trait Files: Send + Sync {
    /// At most `limit` bytes of the file.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    /// The names of the files directly in `folder`.
    fn list(&self, folder: &Path) -> io::Result<Vec<String>>;

    /// One spelling for every path that leads to the same place.
    fn identity(&self, path: &Path) -> io::Result<PathBuf>;
}

/// Enough of a file to tell whether it is past the limit.
pub fn read_file(files: &dyn Files, path: &Path) -> Loaded<Vec<u8>> {
    files.read(path, MAX_FILE_BYTES + 1).map_err(|cause| {
        let path = path.display();
        Diagnostic::nowhere(match cause.kind() {
            io::ErrorKind::NotFound => text!("there is no file `{path}`", "no existe el archivo `{path}`"),
            _ => text!("cannot read `{path}`: {cause}", "no se puede leer `{path}`: {cause}"),
        })
    })
}

/// Reads a file that the rules in `folder` name. Rules may come from a stranger, so it must lie inside that folder.
pub(crate) fn read_inside(files: &dyn Files, folder: &Path, name: &str) -> Loaded<Vec<u8>> {
    let path = folder.join(name);
    let goes_down = Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    let leads_out = || matches!((files.identity(&path), files.identity(folder)), (Ok(file), Ok(folder)) if !file.starts_with(&folder));
    if !goes_down || leads_out() {
        let message =
            text!("`{name}` is outside the ruleset's folder", "`{name}` está fuera de la carpeta del reglamento");
        return Err(Diagnostic::nowhere(message).help(text!(
            "move the file there, and name it without `..`, a whole path or a link",
            "mueve el archivo allí y nómbralo sin `..`, rutas absolutas ni enlaces"
        )));
    }
    // Only plain files are listed, and reading a pipe would never end.
    let beside = files.list(path.parent().unwrap_or(folder)).unwrap_or_default();
    let file = path.file_name().unwrap_or_default().to_string_lossy();
    if !beside.iter().any(|other| *other == file) {
        let (path, others) = (path.display(), beside.iter().map(String::as_str).filter(|it| !it.ends_with(".toml")));
        let message = text!("there is no file `{path}`", "no existe el archivo `{path}`");
        return Err(Diagnostic::nowhere(message).suggest(&file, others));
    }
    read_file(files, &path)
}

pub(crate) fn check_size(path: &str, bytes: &[u8]) -> Loaded<()> {
    let limit = MAX_FILE_BYTES >> 20;
    if bytes.len() <= MAX_FILE_BYTES {
        return Ok(());
    }
    Err(Diagnostic::nowhere(text!(
        "`{path}` is larger than the limit of {limit} MiB",
        "`{path}` supera el límite de {limit} MiB"
    )))
}

pub(crate) fn decode(path: &str, bytes: Vec<u8>) -> Loaded<String> {
    String::from_utf8(bytes).map_err(|cause| {
        let line = cause.as_bytes()[..cause.utf8_error().valid_up_to()].split(|byte| *byte == b'\n').count();
        Diagnostic::nowhere(text!(
            "`{path}` is not UTF-8 text (line {line})",
            "`{path}` no es texto UTF-8 (línea {line})"
        ))
        .help(text!("save it with the UTF-8 encoding", "guárdalo con la codificación UTF-8"))
    })
}

/// Files held in memory, under relative paths.
#[derive(Clone, Debug, Default)]
pub struct Memory(BTreeMap<PathBuf, Cow<'static, [u8]>>);

impl Memory {
    pub fn add(&mut self, path: impl Into<PathBuf>, bytes: impl Into<Cow<'static, [u8]>>) {
        self.0.insert(path.into(), bytes.into());
    }

    pub(crate) fn top_folders(&self) -> Vec<&str> {
        let mut folders: Vec<&str> = self.0.keys().filter_map(|path| path.iter().next()?.to_str()).collect();
        folders.dedup();
        folders
    }
}

impl Files for Memory {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let bytes = self.0.get(&self.identity(path)?).ok_or(io::ErrorKind::NotFound)?;
        Ok(bytes[..limit.min(bytes.len())].to_vec())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let folder = self.identity(folder)?;
        let inside = self.0.keys().filter(|path| path.parent() == Some(&folder));
        Ok(inside.filter_map(|path| Some(path.file_name()?.to_str()?.into())).collect())
    }

    fn identity(&self, path: &Path) -> io::Result<PathBuf> {
        let mut plain = PathBuf::new();
        for component in path.components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir => drop(plain.pop()),
                name => plain.push(name),
            }
        }
        if self.0.keys().any(|file| file.starts_with(&plain)) { Ok(plain) } else { Err(io::ErrorKind::NotFound.into()) }
    }
}
