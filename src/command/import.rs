//! `liza import`: a ruleset from a game's published data.

use super::arguments::{Given, Usage};
use super::page::{Tone, Words};
use super::{Page, Status};
use crate::files::Disk;
use crate::{Error, Rules};
use clap::{ArgMatches, Command, ValueHint};
use liza_lang::{Text, text};
use liza_rules::Files;
use liza_tft::{MAX_FILE_BYTES, Marks, Summary};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Only a folder that holds this is written over.
const STAMP: (&str, &str) =
    (".liza-import", "`liza import` made this folder, and may replace the files that it wrote.\n");

pub(super) fn define(usage: Usage) -> Command {
    let about = text!("Make a ruleset from a game's data", "Crea un reglamento con los datos de un juego");
    let examples = [(
        "import tft en_us.json --game-set TFTSet10 --out set10",
        text!("Real TFT champions, items and traits", "Campeones, objetos y rasgos reales de TFT"),
    )];
    let game = text!("Only `tft`", "Solo `tft`");
    let file = text!("CommunityDragon's cdragon/tft/en_us.json", "El cdragon/tft/en_us.json de CommunityDragon");
    let set = text!("Which set: its mutator or its number", "Qué set: su mutator o su número");
    let out = text!("A new folder, or an earlier import's", "Una carpeta nueva, o la de una importación anterior");
    usage.command("import", about, &examples).args([
        usage.positional("game", text!("GAME", "JUEGO"), game),
        usage.positional("file", text!("FILE", "ARCHIVO"), file).value_hint(ValueHint::FilePath),
        usage.option("game-set", text!("NAME", "NOMBRE"), set),
        usage.option("out", text!("FOLDER", "CARPETA"), out).value_hint(ValueHint::DirPath).required(true),
        usage.json(),
    ])
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (game, file, out) = (given.word("game"), given.word("file"), given.word("out"));
    if !game.eq_ignore_ascii_case("tft") {
        let message = text!("`{game}` cannot be imported", "`{game}` no se puede importar");
        return Err(Error::with_help(message, text!("only `tft` can", "solo se puede importar `tft`")));
    }
    check_is_ours(out)?;
    let bytes = Disk.read(file.as_ref(), MAX_FILE_BYTES + 1).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => Error::new(text!("there is no file `{file}`", "no existe el archivo `{file}`")),
        _ => Error::new(text!("cannot read `{file}`: {cause}", "no se puede leer `{file}`: {cause}")),
    })?;
    let import =
        liza_tft::import(file, &bytes, given.words("game-set").next(), &Rules::load("tft")?.0).map_err(Error)?;

    let missing: Vec<&Path> =
        Path::new(out).ancestors().take_while(|it| !it.as_os_str().is_empty() && !it.exists()).collect();
    let files: Vec<(&str, &str)> = import.files.iter().map(|(path, text)| (*path, &**text)).chain([STAMP]).collect();
    install(out, &files).inspect_err(|_| missing.iter().for_each(|made| drop(fs::remove_dir(made))))?;
    if given.get_flag("json") {
        page.json(&import.summary);
    } else {
        summarise(&import.summary, out, page);
    }
    Ok(Status::Done)
}

fn check_is_ours(out: &str) -> Result<(), Error> {
    let folder = Path::new(out);
    let is_empty = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    let is_new = fs::symlink_metadata(folder).is_err() && !out.is_empty();
    if is_new || is_empty || !out.is_empty() && folder.join(STAMP.0).is_file() {
        return Ok(());
    }
    let message =
        text!("`{out}` is already there, and no import made it", "`{out}` ya existe, y no lo creó una importación");
    Err(Error::with_help(message, text!("give --out a new folder", "indica una carpeta nueva en --out")))
}

/// Writes the files aside, and moves them in only once they load. Other files in the folder stay.
fn install(out: &str, files: &[(&str, &str)]) -> Result<(), Error> {
    let failed =
        |cause| Error::new(text!("cannot write to `{out}`: {cause}", "no se puede escribir en `{out}`: {cause}"));
    fs::create_dir_all(out).map_err(failed)?;
    let aside = tempfile::tempdir_in(out).map_err(failed)?;
    let (new, old) = (aside.path().join("new"), aside.path().join("old"));
    for (name, text) in files {
        with_parent(&new.join(name)).and_then(|path| fs::write(path, text)).map_err(failed)?;
    }
    Rules::load(&new.to_string_lossy())?;

    let mut moved: Vec<(PathBuf, PathBuf)> = Vec::new();
    let mut shift = |from: PathBuf, to: PathBuf| fs::rename(&from, with_parent(&to)?).map(|()| moved.push((from, to)));
    let result = files.iter().try_for_each(|(name, _)| {
        let place = Path::new(out).join(name);
        if place.is_file() {
            shift(place.clone(), old.join(name))?;
        }
        shift(new.join(name), place)
    });
    result.inspect_err(|_| moved.iter().rev().for_each(|(from, to)| drop(fs::rename(to, from)))).map_err(failed)
}

fn with_parent(path: &Path) -> io::Result<&Path> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map(|()| path)
}

fn summarise(summary: &Summary, out: &str, page: &mut Page) {
    let Summary { game_set, champions, .. } = summary;
    page.heading(text!(
        "Imported {champions} champions of set {game_set} into {out}",
        "Importados {champions} campeones del set {game_set} en {out}"
    ));
    let kinds = [
        (text!("Abilities", "Habilidades"), &summary.abilities),
        (text!("Crafted items", "Objetos completos"), &summary.crafted_items),
        (text!("Components", "Componentes"), &summary.components),
        (text!("Traits", "Rasgos"), &summary.traits),
    ];
    let titles = [
        Text::default(),
        text!("Modelled", "Modelado"),
        text!("Approximated", "Aproximado"),
        text!("Unmodelled", "Sin modelar"),
    ];
    let row = |(kind, marks): &(Text, &Marks)| {
        let counts = [&marks.modelled, &marks.approximated, &marks.unmodelled].map(|ids| ids.len().to_string().into());
        std::iter::once(Words::from(kind)).chain(counts).collect()
    };
    page.gap();
    page.table("lr", std::iter::once(titles.map(|title| Tone::Faint.of(title)).into()).chain(kinds.iter().map(row)));
    page.heading(text!("Unmodelled", "Sin modelar"));
    for (kind, marks) in kinds.iter().filter(|(_, marks)| !marks.unmodelled.is_empty()) {
        page.paragraph(1, 1, Words::from(kind) + ": " + Words::join(&marks.unmodelled, ", "));
    }
    // A built-in name would win over a folder of the same name.
    let prefix = if Rules::built_in().iter().any(|name| name.eq_ignore_ascii_case(out)) { "./" } else { "" };
    let folder = out.trim_end_matches('/');
    page.gap();
    page.line(
        Tone::Faint.of(text!("Next: liza sim {prefix}{folder}/boards", "Ahora: liza sim {prefix}{folder}/boards")),
    );
}
