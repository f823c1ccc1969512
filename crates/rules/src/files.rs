//! Where bytes come from. The caller supplies the disk, so this crate also runs where there is none.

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
