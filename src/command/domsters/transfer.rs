//! `liza domsters export` and `import`.

use super::{answer, card, open, open_with};
use crate::Error;
use crate::command::arguments::{Given, Usage};
use crate::command::{Page, Status};
use crate::files::{Disk, json};
use clap::{ArgMatches, Command, ValueHint};
use liza_domsters::{Book, Export, Imported, MAX_IMPORT_BYTES};
use liza_lang::text;
use liza_rules::Files;
use std::io::{self, Read, Write};
use std::path::Path;

pub(super) fn define_export(usage: Usage) -> Command {
    let about = text!("Write your whole game as JSON", "Escribe toda tu partida como JSON");
    let examples = [(
        "domsters export mine.json",
        text!("A backup, or a team for a friend", "Una copia de seguridad, o un equipo para un amigo"),
    )];
    let file = text!("A new file (default: standard output)", "Un archivo nuevo (por defecto, la salida estándar)");
    usage.command("export", about, &examples).args([
        usage.positional("file", text!("FILE", "ARCHIVO"), file).required(false).value_hint(ValueHint::FilePath),
        usage.flag("force", text!("Write over the file if it exists", "Sobrescribe el archivo si existe")),
        usage.json(),
    ])
}

pub(super) fn export(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let export = open(given)?.0.export().map_err(Error)?;
    let Some(file) = given.words("file").next().filter(|file| *file != "-") else {
        page.json(&export);
        return Ok(Status::Done);
    };
    // This also keeps a slip from writing over the database.
    if !file.to_lowercase().ends_with(".json") {
        return Err(Error::new(text!(
            "an export is JSON, so `{file}` must end in .json",
            "una copia es JSON, así que `{file}` debe terminar en .json"
        )));
    }
    let write = || -> io::Result<()> {
        let mut draft = tempfile::NamedTempFile::new_in(Path::new(file).parent().unwrap_or(Path::new("")).join("."))?;
        writeln!(draft, "{}", json(&export))?;
        draft.as_file().sync_all()?;
        Ok(if given.get_flag("force") { draft.persist(file) } else { draft.persist_noclobber(file) }.map(drop)?)
    };
    write().map_err(|cause| match cause.kind() {
        io::ErrorKind::AlreadyExists => Error::with_help(
            text!("`{file}` exists already", "`{file}` ya existe"),
            text!("`--force` writes over it", "`--force` lo sobrescribe"),
        ),
        kind => Error::new(text!("cannot write `{file}`: {kind}", "no se puede escribir `{file}`: {kind}")),
    })?;
    let creatures = export.count();
    answer(given, page, Ok(serde_json::json!({ "creatures": creatures })), |page, _| {
        page.line(text!(
            "Exported to {file} (creatures: {creatures}).",
            "Exportada a {file} (criaturas: {creatures})."
        ));
    })
}

pub(super) fn define_import(usage: Usage) -> Command {
    let about = text!("Carry on from an export", "Continúa a partir de una copia");
    let examples = [("domsters import mine.json", text!("On a new computer", "En un ordenador nuevo"))];
    let file = text!("An export, or - for standard input", "Una copia, o - para la entrada estándar");
    usage.command("import", about, &examples).args([
        usage.positional("file", text!("FILE", "ARCHIVO"), file).value_hint(ValueHint::FilePath),
        usage.flag(
            "replace",
            text!(
                "Replace your collection, keeping a copy of it",
                "Reemplaza tu colección, y guarda una copia de ella"
            ),
        ),
        usage.json(),
    ])
}

pub(super) fn import(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let book = super::book()?;
    let (export, folder) = (read(&book, given.word("file"))?, super::home()?.join(liza_domsters::FOLDER));
    let imported = open_with(book, given)?.0.import(&export, given.get_flag("replace"));
    answer(given, page, imported, |page, Imported { creatures, coins, backup }| {
        page.line(text!(
            "Imported (creatures: {creatures}; {it}).",
            "Importada (criaturas: {creatures}; {it}).",
            it = card::coins(*coins)
        ));
        if let Some(file) = backup.as_ref().map(|name| folder.join(name).display().to_string()) {
            page.line(text!("Your earlier collection is in {file}", "Tu colección anterior está en {file}"));
        }
    })
}

pub(super) fn read(book: &Book, file: &str) -> Result<Export, Error> {
    let mut bytes = Vec::new();
    let read = match file {
        "-" => io::stdin().take(MAX_IMPORT_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes),
        _ => Disk.read(file.as_ref(), MAX_IMPORT_BYTES + 1),
    };
    let bytes = read.map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => Error::new(text!("there is no file `{file}`", "no existe el archivo `{file}`")),
        _ => Error::new(text!("cannot read `{file}`: {cause}", "no se puede leer `{file}`: {cause}")),
    })?;
    Export::read(book, file, &bytes).map_err(Error)
}
