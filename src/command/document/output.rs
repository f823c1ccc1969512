//! Where an answer goes: `--json`, `--html` and `--csv`.

use super::{Document, csv};
use crate::Error;
use crate::command::arguments::{Given, Usage};
use crate::command::page::Page;
use clap::{Arg, ArgMatches, ValueHint};
use liza_lang::text;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

impl Usage {
    /// What every command that answers with a document takes.
    pub(in crate::command) fn outputs(self) -> [Arg; 3] {
        let file = |long, help| self.option(long, text!("FILE", "ARCHIVO"), help).value_hint(ValueHint::FilePath);
        let html = text!("Also write a web page with charts", "Escribe además una página web con gráficos");
        let csv = text!(
            "Also write the figures for a spreadsheet; `-` prints them instead",
            "Escribe además las cifras para una hoja de cálculo; con `-`, solo las muestra"
        );
        [self.json(), file("html", html), file("csv", csv)]
    }
}

#[derive(Clone, Copy)]
enum Format {
    Json,
    Html,
    Csv,
}

pub(in crate::command) struct Output {
    /// What goes to standard output in place of the report for a person.
    printed: Option<Format>,
    files: Vec<(Format, Destination)>,
}

impl Output {
    /// Refuses a file that cannot be written, so it comes before the fights.
    pub fn new(given: &ArgMatches) -> Result<Self, Error> {
        let mut output = Self { printed: given.get_flag("json").then_some(Format::Json), files: Vec::new() };
        for (id, format) in [("html", Format::Html), ("csv", Format::Csv)] {
            given.words(id).try_for_each(|path| output.add(format, path))?;
        }
        Ok(output)
    }

    fn add(&mut self, format: Format, path: &str) -> Result<(), Error> {
        let refusal = match path {
            "-" if self.printed.replace(format).is_none() => return Ok(()),
            "-" => text!(
                "only one of `--json`, `--html -` and `--csv -` can be printed",
                "solo se puede mostrar uno de `--json`, `--html -` y `--csv -`"
            ),
            _ if path.to_lowercase().ends_with(".toml") => text!(
                "`{path}` is the name of a rules or scenario file, not of a report",
                "`{path}` es el nombre de un archivo de reglas o de escenario, no de un informe"
            ),
            _ => {
                let file = Destination::new(path)?;
                if self.files.iter().all(|(_, other)| other.path != file.path) {
                    self.files.push((format, file));
                    return Ok(());
                }
                text!("`--html` and `--csv` both name `{path}`", "`--html` y `--csv` nombran el mismo `{path}`")
            }
        };
        Err(Error::new(refusal))
    }

    /// Whether the document is printed for a person, so that a hint may follow it.
    pub fn is_for_a_person(&self) -> bool {
        self.printed.is_none()
    }

    pub fn deliver(&self, page: &mut Page, answer: &impl serde::Serialize, document: &Document) -> Result<(), Error> {
        let language = page.language;
        if let Some(call) = &page.call {
            call.deliver(answer, document, language);
            return Ok(());
        }
        match self.printed {
            None => document.print(page),
            Some(Format::Json) => page.json(answer),
            Some(Format::Html) => page.verbatim(&document.html(language)),
            Some(Format::Csv) => page.verbatim(&csv::write(&document.rows(language)).replace("\r\n", "\n")),
        }
        let write = |(format, file): &(Format, Destination)| match format {
            Format::Csv => file.write(csv::file(&document.rows(language))),
            _ => file.write(document.html(language)),
        };
        // A full disk must not cost the answer of a long run.
        let written = self.files.iter().map(write).fold(Ok(()), Result::and);
        written.or_else(|error| crate::command::print(page).and(Err(error)))
    }
}

/// A file that is written whole or not at all.
pub(in crate::command) struct Destination {
    typed: String,
    /// With its links followed.
    path: PathBuf,
}

impl Destination {
    /// Finds out now whether it can be written, and leaves nothing behind.
    pub fn new(typed: &str) -> Result<Self, Error> {
        let file = Self { typed: typed.into(), path: fs::canonicalize(typed).unwrap_or_else(|_| typed.into()) };
        if typed.is_empty() || typed.ends_with(std::path::is_separator) || file.path.is_dir() {
            return Err(Error::new(text!(
                "cannot write `{typed}`: it is a folder, and a file's name is needed",
                "no se puede escribir `{typed}`: es una carpeta, y hace falta el nombre de un archivo"
            )));
        }
        if file.is_stream() {
            return Ok(file);
        }
        let folder = fs::canonicalize(file.folder()).map_err(|cause| file.failure(&cause))?;
        let file = Self { path: folder.join(file.path.file_name().unwrap_or_default()), ..file };
        match fs::OpenOptions::new().append(true).open(&file.path) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
            _ => file.draft().map(drop),
        }
        .map_err(|cause| file.failure(&cause))?;
        Ok(file)
    }

    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        let written = if self.is_stream() { fs::write(&self.path, bytes) } else { self.replace(bytes.as_ref()) };
        written.map_err(|cause| self.failure(&cause))
    }

    /// A pipe or a device, which must not be replaced by a file.
    fn is_stream(&self) -> bool {
        self.path.exists() && !self.path.is_file()
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    /// Opened as any new file is, since a temporary one would be private to its owner.
    fn draft(&self) -> io::Result<NamedTempFile> {
        tempfile::Builder::new().make_in(self.folder(), |path| fs::File::create_new(path))
    }

    fn replace(&self, bytes: &[u8]) -> io::Result<()> {
        let mut draft = self.draft()?;
        if let Ok(old) = fs::metadata(&self.path) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file_mut().write_all(bytes)?;
        draft.persist(&self.path).map(drop).map_err(|failure| failure.error)
    }

    fn failure(&self, cause: &io::Error) -> Error {
        let cause = match cause.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => {
                text!("its folder does not exist", "su carpeta no existe")
            }
            io::ErrorKind::PermissionDenied => text!("permission denied", "permiso denegado"),
            _ => text!("{cause}", "{cause}"),
        };
        let path = &self.typed;
        Error::new(text!("cannot write `{path}`: {cause}", "no se puede escribir `{path}`: {cause}", cause = cause))
    }
}
