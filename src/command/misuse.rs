//! The argument parser's complaints, in both languages.

use super::arguments::Expected;
use crate::Error;
use clap::error::{ContextKind, ErrorKind};
use liza_lang::{Diagnostic, Span, text};
use std::error::Error as _;

pub(super) fn explain(mistake: &clap::Error, root: &clap::Command) -> Error {
    let part = |kind| mistake.get(kind).map(ToString::to_string).filter(|part| !part.is_empty());
    let [argument, value, command] =
        [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::InvalidSubcommand]
            .map(|kind| part(kind).unwrap_or_default());
    let message = match mistake.kind() {
        ErrorKind::InvalidSubcommand => {
            let known = root.get_subcommands().map(clap::Command::get_name);
            return Error(Diagnostic::unknown(Span::default(), &text!("command", "la orden"), &command, known).into());
        }
        ErrorKind::UnknownArgument => {
            text!("unexpected argument `{argument}`", "no se esperaba el argumento `{argument}`")
        }
        ErrorKind::MissingRequiredArgument => text!("missing `{argument}`", "falta `{argument}`"),
        ErrorKind::InvalidValue if value.is_empty() => {
            text!("`{argument}` needs a value", "`{argument}` necesita un valor")
        }
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            text!("`{argument}` cannot be `{value}`", "`{argument}` no puede ser `{value}`")
        }
        ErrorKind::ArgumentConflict => {
            let other = part(ContextKind::PriorArg).unwrap_or_default();
            text!("`{argument}` cannot be used with `{other}`", "`{argument}` no se puede usar con `{other}`")
        }
        ErrorKind::InvalidUtf8 => text!("an argument is not UTF-8 text", "un argumento no es texto UTF-8"),
        kind => text!("{kind}", "argumentos no válidos ({kind})"),
    };
    let expected = mistake.source().and_then(|cause| cause.downcast_ref::<Expected>());
    let nearest = [ContextKind::SuggestedArg, ContextKind::SuggestedValue];
    // The parser puts its best guess last.
    let nearest = nearest.into_iter().find_map(part).and_then(|all| all.rsplit(", ").next().map(String::from));
    let help = match (expected, nearest, part(ContextKind::ValidValue)) {
        (Some(Expected(what)), ..) => text!("write {what}", "escribe {what}", what = what),
        (_, Some(name), _) => text!("did you mean `{name}`?", "¿quisiste decir `{name}`?"),
        (.., Some(all)) => text!("the choices are: {all}", "las opciones son: {all}"),
        _ => text!(
            "`--help` lists what can be written, with examples",
            "`--help` muestra qué se puede escribir, con ejemplos"
        ),
    };
    Error::with_help(message, help)
}
