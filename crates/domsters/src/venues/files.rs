//! The files of venues beside a collection.

use super::{Venue, VenueKind, read};
use crate::Book;
use crate::player::cannot_write;
use liza_lang::{Text, text};
use liza_rules::{Error, MAX_FILE_BYTES, Sources, tree};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use toml::{Table, Value};

const DEFAULTS: [&str; 3] = [include_str!("arenas.toml"), include_str!("bosses.toml"), include_str!("events.toml")];

/// Each read goes to the disk, so an edit counts at once.
pub struct Venues {
    folder: PathBuf,
    book: Arc<Book>,
}

impl Venues {
    /// Those under `LIZA_HOME`. It opens no collection.
    pub fn new(home: &Path, book: Arc<Book>) -> Self {
        Self { folder: home.join(crate::FOLDER), book }
    }

    pub fn path(&self, kind: VenueKind) -> PathBuf {
        self.folder.join(kind.file())
    }

    pub fn read(&self, kind: VenueKind) -> Result<Vec<Venue>, Error> {
        self.parse(kind, &self.source(kind)?)
    }

    /// The file's text, mistakes and all. A missing file is first written with the defaults, to be edited.
    pub fn source(&self, kind: VenueKind) -> Result<String, Error> {
        let (path, mut source) = (self.path(kind), String::new());
        let read =
            std::fs::File::open(&path).and_then(|it| it.take(MAX_FILE_BYTES as u64 + 1).read_to_string(&mut source));
        let path = path.display();
        match read {
            Ok(_) => Ok(source),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                self.save(kind, DEFAULTS[kind as usize]).map(|()| DEFAULTS[kind as usize].into())
            }
            Err(cause) if cause.kind() == io::ErrorKind::InvalidData => {
                Err(Error::new(text!("`{path}` is not UTF-8 text", "`{path}` no es texto UTF-8")))
            }
            Err(cause) => Err(Error::new(text!("cannot read `{path}`: {cause}", "no se puede leer `{path}`: {cause}"))),
        }
    }

    /// Replaces the file with this text, unless it has a mistake.
    pub fn write_source(&self, kind: VenueKind, source: &str) -> Result<Vec<Venue>, Error> {
        let venues = self.parse(kind, source)?;
        self.save(kind, source).map(|()| venues)
    }

    /// As [`Venues::write_source`], from values. The file's comments are lost.
    pub fn write(&self, kind: VenueKind, venues: &[Venue]) -> Result<Vec<Venue>, Error> {
        let mut all = Table::new();
        for venue in venues {
            let id = &venue.id;
            if all.insert(id.clone(), table(kind, venue)?.into()).is_some() {
                return Err(Error::new(text!("the id `{id}` is used twice", "el id `{id}` está repetido")));
            }
        }
        self.write_source(kind, &Table::from_iter([(kind.section().into(), all.into())]).to_string())
    }

    fn parse(&self, kind: VenueKind, source: &str) -> Result<Vec<Venue>, Error> {
        let (mut sources, path, limit) =
            (Sources::default(), self.path(kind).display().to_string(), MAX_FILE_BYTES >> 20);
        if source.len() > MAX_FILE_BYTES {
            return Err(Error::new(text!(
                "`{path}` is larger than the limit of {limit} MiB",
                "`{path}` supera el límite de {limit} MiB"
            )));
        }
        let file = sources.add(path, kind.file().into(), source.into());
        let venues = tree::parse(&sources, file).and_then(|root| read::venues(&self.book, kind, &root));
        venues.map_err(|mistake| sources.error(mistake))
    }

    /// A reader sees the old file or the new one, never a part.
    fn save(&self, kind: VenueKind, source: &str) -> Result<(), Error> {
        let write = || -> io::Result<()> {
            std::fs::create_dir_all(&self.folder)?;
            let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
            file.write_all(source.as_bytes())?;
            Ok(file.persist(self.path(kind)).map(drop)?)
        };
        write().map_err(|cause| cannot_write(&self.path(kind), &cause))
    }
}

/// A venue with the keys that its kind of file has.
fn table(kind: VenueKind, venue: &Venue) -> Result<Table, Error> {
    let mut table = Table::try_from(venue).map_err(|cause| Error::new(Text::same(cause.to_string())))?;
    table.retain(|key, _| key != "id" && (key != "weekdays" || !venue.weekdays.is_empty()));
    if kind != VenueKind::Boss {
        table.insert("combat_mode".into(), if venue.foes.len() > 1 { "2v2" } else { "1v1" }.into());
    } else if venue.foes.len() > 2 {
        return Err(Error::new(text!("a boss has at most one escort", "un jefe tiene como mucho una escolta")));
    } else if let Some(Value::Array(foes)) = table.remove("foes") {
        table.extend(["foe", "escort"].map(String::from).into_iter().zip(foes));
    }
    Ok(table)
}
