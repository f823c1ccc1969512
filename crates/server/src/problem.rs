//! A refusal, as the app shows it.

use liza_lang::Text;
use liza_rules::Error;
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub(crate) struct Problem {
    pub message: Box<Text>,
    pub help: Option<Box<Text>>,
    pub place: Option<Box<Place>>,
    /// The keys that lead to the cause in the scenario that was sent, such as `side`, `0`, `unit`, `1`.
    pub path: Option<Vec<String>>,
}

/// A line of a file, cut where the cause begins.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub(crate) struct Place {
    pub file: String,
    pub line: usize,
    pub before: String,
    pub after: String,
}

/// How many characters are kept on each side of the cause.
const EXCERPT: usize = 120;

impl From<Text> for Problem {
    fn from(message: Text) -> Self {
        Self { message: message.into(), help: None, place: None, path: None }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let place = error.place().map(|place| {
            let (line, cause) = (&place.line_text, place.column - 1);
            Box::new(Place {
                file: place.file.clone(),
                line: place.line,
                before: line.chars().take(cause).skip(cause.saturating_sub(EXCERPT)).collect(),
                after: line.chars().skip(cause).take(EXCERPT).collect(),
            })
        });
        Self { help: error.help().cloned().map(Box::new), place, ..error.message().clone().into() }
    }
}
