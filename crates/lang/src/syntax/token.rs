//! Tokens, and which line ends close a statement.

use crate::{Diagnostic, Snippet, Span, text};
use logos::Logos;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r]+")]
#[logos(skip(r"#[^\n]*", allow_greedy = true))]
pub(super) enum Kind {
    #[regex(r"[0-9][0-9_]*(\.[0-9][0-9_]*)?([eE][+-]?[0-9]+)?")]
    Number,
    #[regex(r"[A-Za-z_][A-Za-z0-9_]*")]
    Word,
    #[regex(r"\.\.|[-+*/=!<>]=|[-+*/%^=<>(){}\[\],.:;]")]
    Symbol,
    #[token("\n")]
    LineEnd,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Span,
}

const RESERVED: [&str; 21] = [
    "let", "if", "else", "for", "in", "where", "lowest", "highest", "weighted", "take", "and", "or", "not", "true",
    "false", "return", "raise", "later", "then", "after", "as",
];

pub fn is_reserved(word: &str) -> bool {
    RESERVED.contains(&word)
}

/// Whether a script could write `word` as one name.
pub fn is_name(word: &str) -> bool {
    let mut lexer = Kind::lexer(word);
    lexer.next() == Some(Ok(Kind::Word)) && lexer.slice() == word && !is_reserved(word)
}

pub(super) fn tokens<'a>(snippet: Snippet<'a>) -> Result<Vec<Token<'a>>, Diagnostic> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut open = Vec::new();
    for (kind, range) in Kind::lexer(snippet.text).spanned() {
        let span = snippet.locate(range.clone());
        let rest = &snippet.text[range.start..];
        let kind = kind.map_err(|()| stray(rest, span))?;
        let text = &snippet.text[range];
        match text {
            "(" | "[" | "{" => open.push(text),
            ")" | "]" | "}" => drop(open.pop()),
            _ => {}
        }
        let last = tokens.last().map(|token| token.text);
        if kind == Kind::LineEnd {
            let in_brackets = open.last().is_some_and(|bracket| *bracket != "{");
            if in_brackets || last.is_none_or(|last| last == "\n" || joins(last) || last.ends_with(['=', '-'])) {
                continue;
            }
        } else if last == Some("\n") && (joins(text) || rest.starts_with("- ")) {
            tokens.pop();
        }
        tokens.push(Token { kind, text, span });
    }
    let end = snippet.text.trim_end().len();
    tokens.push(Token { kind: Kind::End, text: "", span: snippet.locate(end..end) });
    Ok(tokens)
}

/// Words that can neither end nor begin a statement, so that a line break beside them is only layout.
fn joins(word: &str) -> bool {
    matches!(word, "+" | "*" | "/" | "%" | "^" | "<" | "<=" | ">" | ">=" | "==" | "!=")
        || matches!(word, "and" | "or" | "else" | "where" | "lowest" | "highest" | "weighted" | "take")
}

fn stray(rest: &str, span: Span) -> Diagnostic {
    let character = rest.chars().next().unwrap_or_default();
    let shown = character.escape_debug();
    let error = Diagnostic::at(span, text!("a script cannot hold `{shown}`", "un script no puede contener `{shown}`"));
    match character {
        '&' | '|' | '!' => error.help(text!("write `and`, `or` or `not`", "escribe `and`, `or` o `not`")),
        '"' | '\'' => error.help(text!("names are written without quotes", "los nombres se escriben sin comillas")),
        _ => error,
    }
}
