//! Stats written as `468.000`, which is 468 to TOML and 468000 to a reader of Spanish.

use crate::tree::Node;
use crate::{Loaded, Setting, Sources};
use liza_lang::{Diagnostic, text};

/// For a command line, where a figure is often copied from a report.
pub(crate) fn check_typed(stat: &Setting, typed: &str) -> Loaded<()> {
    let Some((whole, rest)) = typed.split_once('.') else { return Ok(()) };
    let digits = whole.strip_prefix(['-', '+']).unwrap_or(whole);
    let is_grouped = (1..=3).contains(&digits.len())
        && !digits.starts_with('0')
        && rest.len() == 3
        && digits.chars().chain(rest.chars()).all(|it| it.is_ascii_digit());
    // No percentage runs to thousands of times the whole.
    if !is_grouped || stat.percent {
        return Ok(());
    }
    let small = match rest.trim_end_matches('0') {
        "" => whole.into(),
        short if short.len() < 3 => format!("{whole}.{short}"),
        _ => format!("{typed}0"),
    };
    let message = text!(
        "`{typed}` is ambiguous: its point could mark thousands or decimals",
        "`{typed}` es ambiguo: su punto puede separar miles o decimales"
    );
    Err(Diagnostic::nowhere(message).help(text!("write {whole}{rest} or {small}", "escribe {whole}{rest} o {small}")))
}

/// Files have real decimals of three places, so only three zeros are refused.
pub(crate) fn check_written(stat: &Setting, node: &Node, sources: &Sources) -> Loaded<()> {
    match sources.slice(node.span) {
        written if written.ends_with(".000") => {
            check_typed(stat, written).map_err(|error| Diagnostic { span: Some(node.span), ..error })
        }
        _ => Ok(()),
    }
}
