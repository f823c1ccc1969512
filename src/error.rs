//! Bad input, as callers see it.

use crate::Language;
use liza_lang::Text;
use std::fmt;

/// Bad input: its cause, its place if it has one, and what to try. It displays in English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) liza_rules::Error);

/// A position in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The path by which the file was opened.
    pub path: String,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// In a spreadsheet, whose rows are the lines: a reference such as `Units!C4`.
    pub cell: Option<String>,
}

impl Error {
    pub(crate) fn new(message: Text) -> Self {
        Self(liza_rules::Error::new(message))
    }

    #[cfg(feature = "command")]
    pub(crate) fn with_help(message: Text, help: Text) -> Self {
        Self(liza_lang::Diagnostic::nowhere(message).help(help).into())
    }

    /// The cause alone.
    pub fn message(&self, language: Language) -> &str {
        self.0.message().get(language)
    }

    /// What to try, such as the nearest name to a misspelt one.
    pub fn help(&self, language: Language) -> Option<&str> {
        self.0.help().map(|help| help.get(language))
    }

    /// Where the mistake is, if it is in a file.
    pub fn place(&self) -> Option<Place> {
        let place = self.0.place()?;
        let (path, cell) = (place.path.clone(), place.cell().map(String::from));
        Some(Place { path, line: place.line, column: place.column, cell })
    }

    /// The cause, the marked source line and the help, as the command prints them.
    pub fn render(&self, language: Language) -> String {
        self.0.render(language, false)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for Error {}
