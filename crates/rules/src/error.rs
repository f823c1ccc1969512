//! A diagnostic joined with its source line, ready to show.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use liza_lang::{Diagnostic, FileId, Language, Span, Text};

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
}

impl Sources {
    pub fn add(&mut self, path: String, short: String, text: String) -> FileId {
        self.files.push(Source { path, short, text }.into());
        FileId(self.files.len() as u32 - 1)
    }

    pub fn text(&self, file: FileId) -> &str {
        &self.files[file.0 as usize].text
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text(span.file)[span.start as usize..span.end as usize]
    }

    pub fn place(&self, span: Span) -> Place {
        let source = &self.files[span.file.0 as usize];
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
        }
    }

    pub fn error(&self, diagnostic: Diagnostic) -> Error {
        let place = diagnostic.span.map(|span| self.place(span));
        Error(Box::new(Details { message: diagnostic.message, help: diagnostic.help.map(|help| *help), place }))
    }
}

/// A position in a file. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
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
}

/// Bad input: its cause, its place if it has one, and what to try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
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

    /// The message, the marked source line and the advice. Control characters are made visible.
    pub fn render(&self, language: Language, color: bool) -> String {
        let mut group = Group::with_title(Level::ERROR.primary_title(harmless(self.message().get(language))));
        if let Some(place) = self.place() {
            let line = Snippet::source(&place.line_text).line_start(place.line).path(harmless(&place.path));
            group = group.element(line.annotation(AnnotationKind::Primary.span(place.marked.clone())));
        }
        let help = self.help().map(|help| harmless(help.get(language)));
        let level = Level::HELP.with_name(if language == Language::Spanish { "ayuda" } else { "help" });
        let render = |group| if color { Renderer::styled() } else { Renderer::plain() }.render(&[group]);
        let rendered = match help {
            Some(help) if self.place().is_some() => render(group.element(level.message(help))),
            // Together they would be joined by the margin of a source line that is not there.
            Some(help) => render(group) + "\n" + &render(Group::with_title(level.secondary_title(help))),
            None => render(group),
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
