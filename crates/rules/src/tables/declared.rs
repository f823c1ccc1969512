//! A `[[spreadsheet]]` entry: which file to read, and how.

use super::columns::header_key;
use super::grid::{Cell, Row};
use super::holds::Holds;
use crate::Loaded;
use crate::tree::Node;
use liza_lang::{Diagnostic, Names, text};

pub(super) struct Declared<'a> {
    pub file: &'a Node,
    pub sheet: Option<&'a Node>,
    pub holds: Option<Holds>,
    pub decimal: Option<char>,
    /// By [`header_key`].
    columns: Names<Mapping<'a>>,
}

/// What `columns` says of one header.
pub(super) struct Mapping<'a> {
    header: &'a str,
    pub node: &'a Node,
    /// The header to read it as, if that is not its own.
    pub key: Option<&'a str>,
    /// What its plain numbers are divided by.
    pub out_of: Option<f64>,
}

impl<'a> Declared<'a> {
    pub fn read(node: &'a Node) -> Loaded<Self> {
        node.allow(&["file", "sheet", "holds", "decimal", "columns"])?;
        let mapping = |(header, node)| Ok((header_key(header), Mapping::read(header, node)?));
        Ok(Self {
            file: node.need("file")?,
            sheet: node.given("sheet"),
            holds: node.read("holds", holds)?,
            decimal: node.read("decimal", |mark| mark.choice(&[(".", '.'), (",", ',')]))?,
            columns: node.entries("columns")?.map(mapping).collect::<Loaded<_>>()?,
        })
    }

    pub fn mapping(&self, title: &Cell) -> Option<&Mapping<'a>> {
        self.columns.get(&header_key(&title.text))
    }

    /// What a header is read as, unless its column is left out.
    pub fn label<'b>(&'b self, title: &'b Cell) -> Option<&'b str> {
        match self.mapping(title) {
            Some(mapping) if mapping.node.is_false() => None,
            Some(mapping) => Some(mapping.key.unwrap_or(&title.text)),
            None => Some(title.text.as_str()).filter(|_| !title.is_note()),
        }
    }

    /// Refuses a header that lacks a column which `columns` uses, since its stat would fall back to its default.
    pub fn check_present(&self, header: &Row) -> Loaded<()> {
        let present: Names<&str> = header.cells.iter().map(|title| (header_key(&title.text), &*title.text)).collect();
        let missing = self.columns.iter().find(|(key, it)| !it.node.is_false() && !present.contains_key(*key));
        let Some((_, Mapping { header: name, node, .. })) = missing else { return Ok(()) };
        let row = header.cells[0].row;
        let message = text!(
            "the sheet's header, in row {row}, has no column `{name}`",
            "el encabezado de la hoja, en la fila {row}, no tiene la columna `{name}`"
        );
        Err(Diagnostic::at(node.key, message).suggest(name, present.into_values()))
    }
}

impl<'a> Mapping<'a> {
    /// A header, `false`, or `{ key, out_of }`.
    fn read(header: &'a str, node: &'a Node) -> Loaded<Self> {
        if !node.is_table() {
            let key = (!node.is_false()).then(|| node.string()).transpose()?;
            return Ok(Self { header, node, key, out_of: None });
        }
        node.allow(&["key", "out_of"])?;
        let out_of = node.read("out_of", |it| it.whole(1..=1_000_000))?.map(|whole| whole as f64);
        Ok(Self { header, node, key: node.read("key", Node::string)?, out_of })
    }
}

fn holds(node: &Node) -> Loaded<Holds> {
    let (words, choices) = (node.string()?, Holds::choices());
    Holds::parse(words).ok_or_else(|| {
        Diagnostic::at(node.span, text!("a sheet cannot hold `{words}`", "una hoja no puede contener `{words}`"))
            .help(text!("the choices are: {choices}", "las opciones son: {choices}"))
    })
}
