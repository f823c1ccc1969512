//! Any text as a script, a selector and a list of parameters. No name is declared, so the checker stops at once.

use super::samples;
use liza_lang::{Checker, Diagnostic, Scope, Snippet, Span, Vocabulary};
use std::sync::LazyLock;

pub fn seeds() -> Vec<Vec<u8>> {
    samples::library().built_in_names().into_iter().flat_map(samples::scripts).map(String::into_bytes).collect()
}

/// Whether it parses in any of the three ways.
pub fn accepts(input: &[u8]) -> bool {
    static WORDS: LazyLock<Vocabulary> = LazyLock::new(Vocabulary::new);
    let Ok(text) = str::from_utf8(input) else { return false };
    let (snippet, scope) = (snippet(text), Scope::action());
    let errors = [
        Checker::new(&WORDS).script(snippet, &scope).err(),
        Checker::new(&WORDS).selector(snippet, &scope).err(),
        Checker::parameters(&WORDS, snippet).err(),
    ];
    errors.iter().flatten().for_each(|error| assert_points_into(text, error));
    errors.iter().any(|error| error.as_ref().is_none_or(|error| error.message.en.starts_with("unknown")))
}

pub(super) fn snippet(text: &str) -> Snippet<'_> {
    Snippet { text, span: Span { end: text.len() as u32, ..Span::default() } }
}

pub(super) fn assert_points_into(text: &str, error: &Diagnostic) {
    let marked = error.span.and_then(|span| text.get(span.start as usize..span.end as usize));
    assert!(marked.is_some(), "{error:?} marks no part of the script");
    assert_ne!(error.message.en, error.message.es);
}
