//! A diagnostic joined with its source line, ready to show.

use crate::tables::{Transcript, in_cell};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use liza_lang::{Diagnostic, FileId, Language, Span, Text};
use serde::{Deserialize, Serialize};

/// The files that spans point into.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sources {
    files: Vec<std::sync::Arc<Source>>,
}

#[derive(Debug, PartialEq)]
struct Source {
    /// As the user would type it.
    path: String,
    /// The folder and file alone, for results, which must not depend on where the files are.
    short: String,
    text: String,
    /// Which cell each part of the text came from, if this is a spreadsheet's sheet.
    sheet: Option<Transcript>,
}

impl Sources {
    pub fn add(&mut self, path: String, short: String, text: String) -> FileId {
        self.files.push(Source { path, short, text, sheet: None }.into());
        FileId(self.files.len() as u32 - 1)
    }

    pub(crate) fn next_id(&self) -> FileId {
        FileId(self.files.len() as u32)
    }

    pub(crate) fn add_sheet(&mut self, path: String, short: String, text: String, sheet: Transcript) {
        self.files.push(Source { path, short, text, sheet: Some(sheet) }.into());
    }

    pub fn text(&self, file: FileId) -> &str {
        &self.files[file.0 as usize].text
    }

    /// What [`Sources::add`] was given.
    pub(crate) fn parts(&self, file: FileId) -> [&str; 3] {
        let Source { path, short, text, .. } = &*self.files[file.0 as usize];
        [path, short, text]
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text(span.file)[span.start as usize..span.end as usize]
    }

    pub fn place(&self, span: Span) -> Place {
        let source = &self.files[span.file.0 as usize];
        if let Some(cell) = source.sheet.as_ref().and_then(|sheet| sheet.blame(span)) {
            return Place {
                path: source.path.clone(),
                file: source.short.clone(),
                line: cell.row,
                column: cell.row_text[..cell.marked.start].chars().count() + 1,
                line_text: cell.row_text,
                marked: cell.marked,
                cell: Some(Box::new((cell.reference, cell.in_words))),
            };
        }
        let start = source.text.floor_char_boundary(span.start as usize);
        let line_start = source.text[..start].rfind('\n').map_or(0, |end| end + 1);
        let line_text = source.text[line_start..].lines().next().unwrap_or_default();
        let within = |at: usize| line_text.floor_char_boundary(at.saturating_sub(line_start));
        Place {
            path: source.path.clone(),
            file: source.short.clone(),
            line: source.text[..start].matches('\n').count() + 1,
            column: source.text[line_start..start].chars().count() + 1,
            line_text: line_text.into(),
            marked: within(start)..within(start.max(span.end as usize)),
            cell: None,
        }
    }

    pub fn error(&self, diagnostic: Diagnostic) -> Error {
        let place = diagnostic.span.map(|span| self.place(span));
        let diagnostic = match place.as_ref().and_then(|place| place.cell.as_deref()) {
            Some((_, cell)) => in_cell(diagnostic, cell),
            None => diagnostic,
        };
        Error(Box::new(Details { message: diagnostic.message, help: diagnostic.help.map(|help| *help), place }))
    }
}

/// A position in a file. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// The path by which the file was opened.
    pub path: String,
    /// The file's name within its ruleset, such as `gen5/rules.toml`.
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub line_text: String,
    marked: std::ops::Range<usize>,
    /// In a spreadsheet, whose rows are the lines: the cell's reference, and the same in words.
    cell: Option<Box<(String, Text)>>,
}

impl Place {
    /// As in `Units!C4`, if this is in a spreadsheet.
    pub fn cell(&self) -> Option<&str> {
        self.cell.as_deref().map(|(reference, _)| reference.as_str())
    }
}

/// Bad input: its cause, its place if it has one, and what to try.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Details {
    message: Text,
    help: Option<Text>,
    place: Option<Place>,
}

impl Error {
    pub fn new(message: Text) -> Self {
        Self(Box::new(Details { message, help: None, place: None }))
    }

    pub fn message(&self) -> &Text {
        &self.0.message
    }

    pub fn help(&self) -> Option<&Text> {
        self.0.help.as_ref()
    }

    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// Blames the spreadsheet at `path` for a mistake that was found in a copy of it.
    pub fn in_original(mut self, path: &str) -> Self {
        self.0.place.iter_mut().filter(|place| place.cell.is_some()).for_each(|place| place.path = path.into());
        self
    }

    pub fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    /// The message, the marked source line and the advice. Control characters are made visible.
    pub fn render(&self, language: Language, color: bool) -> String {
        self.render_as(Level::ERROR, None, language, color)
    }

    /// With a note after the advice.
    pub fn render_warning(&self, language: Language, color: bool, note: &Text) -> String {
        let name = if language == Language::Spanish { "aviso" } else { "warning" };
        self.render_as(Level::WARNING.with_name(name), Some(note), language, color)
    }

    fn render_as(&self, level: Level<'static>, note: Option<&Text>, language: Language, color: bool) -> String {
        let mut group = Group::with_title(level.primary_title(harmless(self.message().get(language))));
        if let Some(place) = self.place() {
            let path = harmless(&place.cell().map_or(place.path.clone(), |cell| format!("{}:{cell}", place.path)));
            let line = Snippet::source(&place.line_text).line_start(place.line).path(path);
            group = group.element(line.annotation(AnnotationKind::Primary.span(place.marked.clone())));
        }
        let help = self.help().map(|help| harmless(help.get(language)));
        let level = Level::HELP.with_name(if language == Language::Spanish { "ayuda" } else { "help" });
        let noted = Level::NOTE.with_name(if language == Language::Spanish { "nota" } else { "note" });
        let note = note.map(|note| noted.message(harmless(note.get(language))));
        let render = |group| if color { Renderer::styled() } else { Renderer::plain() }.render(&[group]);
        let rendered = match help {
            Some(help) if self.place().is_some() => render(group.element(level.message(help)).elements(note)),
            // Together they would be joined by the margin of a source line that is not there.
            Some(help) => render(group) + "\n" + &render(Group::with_title(level.secondary_title(help))),
            None => render(group),
        };
        // A cell's reference stands in place of the line and column that the renderer adds.
        let rendered = match self.place().and_then(|place| Some((harmless(place.cell()?), place.line, place.column))) {
            Some((cell, line, column)) => rendered.replacen(&format!("{cell}:{line}:{column}"), &cell, 1),
            None => rendered,
        };
        // The renderer shows a source line's control characters, except those above ASCII.
        rendered.replace(|it: char| it.is_control() && !it.is_ascii(), "\u{fffd}")
    }
}

/// Line breaks and tabs become spaces, and whatever else could move the cursor or turn text round is made visible.
pub fn harmless(text: &str) -> String {
    let shown = |character: char| match character {
        '\t' | '\n' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.replace("\r\n", "\n").chars().map(shown).collect()
}

/// For a diagnostic that points into no file.
impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Sources::default().error(Diagnostic { span: None, ..diagnostic })
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.render(Language::English, false))
    }
}

impl std::error::Error for Error {}
