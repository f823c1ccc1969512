//! Puts the schemas in a ruleset's folder, where editors find them with no network.
//!
//! A file's own `#:schema` line works wherever the editor was opened. The editors' settings cover the files written later.

use super::Format;
use crate::command::snapshot::is_rules_file;
use crate::files::{Disk, json};
use crate::{Error, Language};
use liza_lang::{Text, text};
use liza_rules::{Files, MAX_FILE_BYTES, Sources, tree};
use std::io::Write;
use std::path::Path;
use std::{fs, io};

const BOM: char = '\u{feff}';

/// The folders of a ruleset, and what their files hold.
const FOLDERS: [(&str, Format); 3] = [("", Format::Rules), ("scenarios/", Format::Scenario), ("tests/", Format::Tests)];

/// Gives the files that it wrote, and what it did to each.
pub(in crate::command) fn install(folder: &Path, language: Language) -> Result<Vec<(String, Text)>, Error> {
    if !folder.join("rules.toml").is_file() {
        let folder = folder.display();
        return Err(Error::with_help(
            text!("`{folder}` is not a folder with a rules.toml", "`{folder}` no es una carpeta con un rules.toml"),
            text!("`liza new FOLDER` starts one", "`liza new CARPETA` crea una"),
        ));
    }
    let mut planned = Vec::new();
    for format in Format::ALL {
        planned.push((schema_file(format), json(&format.schema(language)) + "\n", text!("schema", "esquema")));
    }
    // These are dot files, since any other TOML file here would be read as rules.
    for (file, settings) in [(".taplo.toml", taplo_settings()), (".tombi.toml", tombi_settings())] {
        if !folder.join(file).exists() {
            planned.push((file.into(), settings, text!("the editor's settings", "ajustes del editor")));
        }
    }
    for (inside, format) in FOLDERS {
        let mut names = Disk.list(&folder.join(inside)).unwrap_or_default();
        names.retain(|name| is_rules_file(name));
        names.sort();
        for file in names.iter().map(|name| format!("{inside}{name}")) {
            // Why a file cannot be read is for `check` to say.
            let bytes = Disk.read(&folder.join(&file), MAX_FILE_BYTES).ok().filter(|it| it.len() < MAX_FILE_BYTES);
            let marked = bytes.and_then(|bytes| marked(&String::from_utf8(bytes).ok()?, format));
            planned.extend(marked.map(|marked| (file, marked, text!("`#:schema` on top", "`#:schema` al principio"))));
        }
    }
    planned.retain(|(file, content, _)| !fs::read(folder.join(file)).is_ok_and(|old| old == content.as_bytes()));
    let write = |(file, content, what): (String, String, Text)| {
        let path = folder.join(&file);
        replace(&path, &content).map(|()| (file, what)).map_err(|cause| {
            let path = path.display();
            Error::new(text!("cannot write `{path}`: {cause}", "no se puede escribir `{path}`: {cause}"))
        })
    };
    planned.into_iter().map(write).collect()
}

fn schema_file(format: Format) -> String {
    format!(".liza/{}.schema.json", format.id())
}

fn taplo_settings() -> String {
    let rule = |(inside, format)| {
        format!(
            "[[rule]]\ninclude = [\"{inside}*.toml\"]\nexclude = [\".*\"]\nschema.path = \"{}\"\n",
            schema_file(format)
        )
    };
    FOLDERS.map(rule).join("\n")
}

/// Tombi's `*` also matches folders. Rules are read best by topic, so its advice on the order of tables is off.
fn tombi_settings() -> String {
    let rule = |(inside, format)| {
        let others = if format == Format::Rules { ", \"scenarios/**\", \"tests/**\"" } else { "" };
        format!(
            "[[schemas]]\ninclude = [\"{inside}*.toml\"]\nexclude = [\".*\"{others}]\npath = \"{}\"\n",
            schema_file(format)
        )
    };
    let advice = "[lint.rules]\ntables-out-of-order = \"off\"\ndotted-keys-out-of-order = \"off\"\n";
    format!("{advice}\n{}", FOLDERS.map(rule).join("\n"))
}

/// The file with a line that names its schema, unless it names one already.
fn marked(content: &str, usual: Format) -> Option<String> {
    let body = content.trim_start_matches(BOM);
    if body.lines().any(|line| line.starts_with("#:schema")) {
        return None;
    }
    let mut sources = Sources::default();
    let file = sources.add(String::new(), String::new(), body.into());
    let has_sides = tree::parse(&sources, file).is_ok_and(|root| root.get("side").is_some());
    let schema = schema_file(if has_sides { Format::Scenario } else { usual });
    let (bom, up) = (&content[..content.len() - body.len()], if usual == Format::Rules { "." } else { ".." });
    let end = if body.contains("\r\n") { "\r\n" } else { "\n" };
    Some(format!("{bom}#:schema {up}/{schema}{end}{end}{body}"))
}

/// An author's file is replaced whole or not at all, and keeps its links and permissions.
fn replace(path: &Path, content: &str) -> io::Result<()> {
    let Ok(real) = fs::canonicalize(path) else {
        return fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| fs::write(path, content));
    };
    let mut draft = tempfile::NamedTempFile::new_in(real.parent().unwrap_or(&real))?;
    draft.write_all(content.as_bytes())?;
    draft.as_file().set_permissions(real.metadata()?.permissions())?;
    draft.persist(real).map(drop).map_err(|failure| failure.error)
}
