//! `liza domsters scan`: the creature of a page.

use crate::Error;
use crate::command::arguments::{Expected, Given, Usage};
use crate::command::{Page, Status};
use crate::files::Disk;
use clap::{ArgMatches, Command, ValueHint};
use liza_domsters::portrait::portrait;
use liza_domsters::scan::{DEFAULT_SECONDS, Fetched, MAX_PAGE_BYTES, Scan, fetch, scan};
use liza_domsters::{Book, Card, Creature, Stats};
use liza_lang::{Diagnostic, Text, text};
use liza_rules::Files;
use serde::Serialize;
use std::io::{self, Read};

pub(super) fn define(usage: Usage) -> Command {
    let about = text!("Find the creature of a web page", "Descubre la criatura de una página web");
    let examples = [
        ("domsters scan https://example.com", text!("What lives on this page?", "¿Qué vive en esta página?")),
        (
            "domsters scan saved.html --portrait creature.svg",
            text!("A saved page, and its picture", "Una página guardada, y su retrato"),
        ),
    ];
    let source = text!(
        "An HTML file, an http(s) address, or - for standard input",
        "Un archivo HTML, una dirección http(s), o - para la entrada estándar"
    );
    let picture = text!("Write its picture to this SVG file", "Escribe su retrato en este archivo SVG");
    let wait = text!(
        "How long to wait for an address [default: {DEFAULT_SECONDS}]",
        "Cuánto esperar a una dirección [por defecto: {DEFAULT_SECONDS}]"
    );
    let seconds = |typed: &str| {
        let expected = || Expected(text!("a whole number from 1 to 600", "un número entero de 1 a 600"));
        typed.parse::<u64>().ok().filter(|seconds| (1..=600).contains(seconds)).ok_or_else(expected)
    };
    usage.command("scan", about, &examples).args([
        usage.positional("page", text!("PAGE", "PÁGINA"), source).value_hint(ValueHint::FilePath),
        usage.option("portrait", text!("FILE", "ARCHIVO"), picture).value_hint(ValueHint::FilePath),
        usage.option("timeout", text!("SECONDS", "SEGUNDOS"), wait).value_parser(seconds),
        usage.json(),
    ])
}

#[derive(Serialize)]
struct Scanned<'a> {
    #[serde(flatten)]
    creature: &'a Creature,
    stats: Stats,
    reasons: Vec<serde_json::Value>,
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (book, picture) = (super::book()?, given.words("portrait").next());
    // This also keeps a slip from writing over the page itself.
    if let Some(file) = picture.filter(|file| !file.to_ascii_lowercase().ends_with(".svg")) {
        return Err(Error::new(text!(
            "a portrait is an SVG file, so `{file}` must end in .svg",
            "un retrato es un archivo SVG, así que `{file}` debe terminar en .svg"
        )));
    }
    let seconds = given.get_one("timeout").copied().unwrap_or(DEFAULT_SECONDS);
    let scan = read_within(&book, given.word("page"), seconds, page)?;
    if let Some(file) = picture {
        std::fs::write(file, portrait(&scan.creature)).map_err(|cause| {
            Error::new(text!("cannot write `{file}`: {cause}", "no se puede escribir `{file}`: {cause}"))
        })?;
    }
    if given.get_flag("json") {
        let reasons = scan.reasons.iter();
        let reasons = reasons.map(|it| serde_json::json!({ "about": it.about, "text": it.text.get(page.language) }));
        page.json(&Scanned { creature: &scan.creature, stats: book.stats(&scan.creature), reasons: reasons.collect() });
    } else {
        show(&book, &scan, page);
    }
    Ok(Status::Done)
}

/// Scans a file, an http(s) address or, for `-`, standard input.
pub(super) fn read(book: &Book, source: &str, page: &Page) -> Result<Scan, Error> {
    read_within(book, source, DEFAULT_SECONDS, page)
}

fn read_within(book: &Book, source: &str, seconds: u64, page: &Page) -> Result<Scan, Error> {
    let scanned = load(source, seconds).and_then(|it| scan(book, &it.bytes, it.charset.as_deref()).map_err(Error));
    let scan = scanned.map_err(|Error(cause)| {
        let name = if source == "-" {
            text!("standard input", "la entrada estándar")
        } else {
            text!("`{source}`", "`{source}`")
        };
        let message = text!(
            "cannot scan {name}: {cause}",
            "no se puede escanear {name}: {cause}",
            name = name,
            cause = cause.message()
        );
        Error(cause.help().cloned().into_iter().fold(Diagnostic::nowhere(message), Diagnostic::help).into())
    })?;
    scan.warning.iter().for_each(|warning| page.warn(warning.clone()));
    Ok(scan)
}

fn load(source: &str, seconds: u64) -> Result<Fetched, Error> {
    let scheme = source.split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
    let bytes = match (scheme.as_deref(), source) {
        (Some("http" | "https"), _) => return fetch(source.trim(), seconds).map_err(Error),
        (Some(_), _) => {
            let message =
                text!("only http and https addresses are fetched", "solo se descargan direcciones http y https");
            return Err(Error::with_help(message, text!("give a file by its path", "indica un archivo por su ruta")));
        }
        (_, "-") => {
            let mut bytes = Vec::new();
            io::stdin().take(MAX_PAGE_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
        }
        (_, file) => Disk.read(file.as_ref(), MAX_PAGE_BYTES + 1),
    };
    bytes.map(|bytes| Fetched { bytes, charset: None }).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => Error::with_help(
            text!("there is no such file", "no existe ese archivo"),
            text!("an address starts with https:// or http://", "una dirección empieza por https:// o http://"),
        ),
        io::ErrorKind::IsADirectory => Error::new(text!("it is a folder", "es una carpeta")),
        _ => Error::new(Text::same(cause.to_string())),
    })
}

pub(super) fn show(book: &Book, scan: &Scan, page: &mut Page) {
    super::card::show(book, &Card::new(book, 0, scan.creature.clone()), page);
    page.heading(text!("Why", "Por qué"));
    scan.reasons.iter().for_each(|reason| page.paragraph(1, 1, &reason.text));
    let relative = text!(
        "A stat rises where the page is richer in its count than in the others, and falls where it is poorer.",
        "Un atributo sube si la página destaca en su recuento frente a los demás, y baja si se queda corta."
    );
    super::hint(page, relative);
}
