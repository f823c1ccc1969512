//! The files that one load read, as they then were. It tells when any has been saved since, and can stand in for the disk.
//!
//! Looking at those few paths again, unlike listening for the system's events, also works on shared and network folders,
//! and takes no notice of reads, lock files, reports or an editor's renames.

use crate::files::{Disk, library_over};
use liza_rules::{Files, Library};
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

/// A save may take several steps, and is over once nothing has changed for this long.
const SETTLING: Duration = Duration::from_millis(60);
const MAX_SETTLINGS: usize = 30;

#[derive(Debug, Default)]
pub(super) struct Snapshot {
    stamps: BTreeMap<PathBuf, Stamp>,
    contents: BTreeMap<PathBuf, Vec<u8>>,
    listings: BTreeMap<PathBuf, Vec<String>>,
    identities: BTreeMap<PathBuf, PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Stamp {
    Missing,
    File(u64, Option<SystemTime>),
    /// With the names of the rules files in it.
    Folder(Vec<String>),
}

impl Stamp {
    fn of(path: &Path) -> Self {
        match path.metadata() {
            Ok(facts) if facts.is_dir() => {
                let mut names = Disk.list(path).unwrap_or_default();
                names.retain(|name| is_rules_file(name));
                names.sort();
                Self::Folder(names)
            }
            Ok(facts) => Self::File(facts.len(), facts.modified().ok()),
            Err(_) => Self::Missing,
        }
    }
}

/// As the loader sees it: editors keep their own things in dot files.
pub(super) fn is_rules_file(name: &str) -> bool {
    name.to_lowercase().ends_with(".toml") && !name.starts_with('.')
}

impl Snapshot {
    /// Notes all that `load` reads, whether or not it succeeds.
    pub fn take<T>(load: impl FnOnce(&Library) -> T) -> (Self, T) {
        let shared = Shared::default();
        let loaded = load(&library_over(Recorder(shared.clone())));
        (std::mem::take(&mut *shared.lock()), loaded)
    }

    /// Also follows the rules files in the folders of this name that were listed but not read.
    pub fn follow_all_in(&mut self, folder: &str) {
        for (folder, names) in self.listings.iter().filter(|(path, _)| path.ends_with(folder)) {
            for path in names.iter().filter(|name| is_rules_file(name)).map(|name| folder.join(name)) {
                self.stamps.entry(path).or_insert_with_key(|path| Stamp::of(path));
            }
        }
    }

    pub fn is_stale(&self) -> bool {
        self.stamps.iter().any(|(path, stamp)| Stamp::of(path) != *stamp)
    }

    /// Waits for a save to be over, and gives the names of the files that it changed.
    pub fn settle(&self) -> Vec<String> {
        let look = || self.stamps.keys().map(|path| Stamp::of(path)).collect::<Vec<_>>();
        let mut now = look();
        for _ in 0..MAX_SETTLINGS {
            std::thread::sleep(SETTLING);
            if std::mem::replace(&mut now, look()) == now {
                break;
            }
        }
        let mut changed = Vec::new();
        for ((path, old), new) in self.stamps.iter().zip(now).filter(|((_, old), new)| *old != new) {
            match (old, new) {
                (Stamp::Folder(old), Stamp::Folder(new)) => {
                    changed.extend(old.iter().chain(&new).filter(|it| old.contains(it) != new.contains(it)).cloned());
                }
                _ => changed.extend(path.file_name().map(|name| name.to_string_lossy().into())),
            }
        }
        changed.sort();
        changed.dedup();
        changed
    }

    /// The same files to follow, without their contents.
    pub fn stamps(&self) -> Self {
        Self { stamps: self.stamps.clone(), ..Self::default() }
    }
}

/// A snapshot that can be replaced while a library reads from it. What it lacks comes from the disk.
#[derive(Clone, Default)]
pub(super) struct Shared(Arc<Mutex<Snapshot>>);

impl Shared {
    pub fn lock(&self) -> MutexGuard<'_, Snapshot> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for Shared {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let kept = self.lock().contents.get(path).map(|bytes| bytes[..limit.min(bytes.len())].to_vec());
        kept.map_or_else(|| Disk.read(path, limit), Ok)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        self.lock().listings.get(folder).cloned().map_or_else(|| Disk.list(folder), Ok)
    }

    fn identity(&self, path: &Path) -> io::Result<PathBuf> {
        self.lock().identities.get(path).cloned().map_or_else(|| Disk.identity(path), Ok)
    }
}

struct Recorder(Shared);

impl Recorder {
    /// The stamp comes before the reading, so a save between the two is not missed.
    fn noting(&self, path: &Path) -> MutexGuard<'_, Snapshot> {
        let mut snapshot = self.0.lock();
        snapshot.stamps.entry(path.into()).or_insert_with(|| Stamp::of(path));
        snapshot
    }
}

impl Files for Recorder {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let mut snapshot = self.noting(path);
        Disk.read(path, limit).inspect(|bytes| _ = snapshot.contents.insert(path.into(), bytes.clone()))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let mut snapshot = self.noting(folder);
        let names = Disk.list(folder);
        snapshot.listings.insert(folder.into(), names.as_ref().cloned().unwrap_or_default());
        names
    }

    fn identity(&self, path: &Path) -> io::Result<PathBuf> {
        let mut snapshot = self.noting(path);
        Disk.identity(path).inspect(|real| _ = snapshot.identities.insert(path.into(), real.clone()))
    }
}
