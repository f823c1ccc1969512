//! What went wrong, and where.

use crate::{Text, text};
use serde::{Deserialize, Serialize};

/// How many characters of an unknown name a message repeats.
const MAX_SHOWN: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FileId(pub u32);

/// A range of bytes in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }
}

/// A script's text and where it stands in its file.
#[derive(Clone, Copy, Debug)]
pub struct Snippet<'a> {
    pub text: &'a str,
    pub span: Span,
}

impl Snippet<'_> {
    /// Where part of the text stands in the file. Escapes shift positions, so then the whole is blamed.
    pub(crate) fn locate(&self, range: std::ops::Range<usize>) -> Span {
        if (self.span.end - self.span.start) as usize != self.text.len() {
            return self.span;
        }
        Span { start: self.span.start + range.start as u32, end: self.span.start + range.end as u32, ..self.span }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub message: Text,
    pub span: Option<Span>,
    pub help: Option<Box<Text>>,
}

impl Diagnostic {
    pub fn at(span: Span, message: Text) -> Self {
        Self { message, span: Some(span), help: None }
    }

    pub fn nowhere(message: Text) -> Self {
        Self { message, span: None, help: None }
    }

    pub fn help(self, help: Text) -> Self {
        Self { help: Some(Box::new(help)), ..self }
    }

    /// Suggests the nearest of `known`, or lists them when they are few and none is near.
    pub fn suggest<'a>(self, wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        match nearest(wrong, known.iter().copied()) {
            Some(name) => self.help(text!("did you mean `{name}`?", "¿quisiste decir `{name}`?")),
            None if (1..=24).contains(&known.len()) => {
                let all = known.join(", ");
                self.help(text!("the choices are: {all}", "las opciones son: {all}"))
            }
            None => self,
        }
    }

    /// For a share that was written as a percentage.
    pub fn suggest_share(self, percent: f64) -> Self {
        // Moving the point in the text keeps 33.3 from becoming 0.33299999999999996.
        let share = format!("{percent}e-2").parse().unwrap_or(percent / 100.0);
        self.help(text!("did you mean {share}? 1 is 100%", "¿quisiste decir {share}? 1 es el 100 %"))
    }

    /// `what` says which kind of name was looked for, such as "stat".
    pub fn unknown<'a>(span: Span, what: &Text, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let shown = name.char_indices().nth(MAX_SHOWN).map_or(name.into(), |(end, _)| format!("{}…", &name[..end]));
        let message = text!("unknown {what} `{shown}`", "no existe {what} `{shown}`", what = what);
        Self::at(span, message).suggest(name, known)
    }
}

/// The name that `wrong` is most likely a slip for.
pub fn nearest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing costs the product of the lengths, and no slip is this long.
    let clip = |name: &str| name.chars().take(64).collect::<String>().to_lowercase();
    let wrong = clip(wrong);
    let likeness = |name: &str| {
        let name = clip(name);
        let edits = strsim::normalized_damerau_levenshtein(&wrong, &name);
        match wrong.len() > 2 && name.contains(&wrong) {
            // A whole word of a name beats all but the slip of a letter or two.
            true if name.split(['_', ' ']).any(|word| word == wrong) => edits.max(0.7 + edits / 25.0),
            true => edits.max(0.55),
            false => edits,
        }
    };
    known
        .into_iter()
        .map(|name| (likeness(name), name))
        .filter(|(score, _)| *score >= 0.5)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, name)| name)
}

/// Whether two ids are so alike that one is probably a slip for the other. Numbering them is deliberate.
pub fn is_near_miss(one: &str, other: &str) -> bool {
    let allowed = match one.len().max(other.len()) {
        3..8 => 1,
        8..=64 => 2,
        _ => return false,
    };
    let stem = |id: &str| id.trim_end_matches(|it: char| it.is_ascii_digit() || it == '_').to_string();
    one.len().abs_diff(other.len()) <= allowed
        && stem(one) != stem(other)
        && strsim::osa_distance(&one.to_lowercase(), &other.to_lowercase()) <= allowed
}
