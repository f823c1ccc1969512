//! The `liza` command. Each subcommand is a module with a `define` and a `run`, and a row in [`COMMANDS`].

mod arguments;
pub(crate) mod caller;
mod check;
mod compare;
mod completions;
mod diff;
mod document;
mod domsters;
mod eval;
mod exact;
mod export;
mod host;
mod import;
mod list;
mod matrix;
mod misuse;
mod new;
mod numbers;
mod optimize;
mod page;
mod play;
mod progress;
mod question;
mod replay;
mod schema;
mod serve;
mod show;
mod sim;
mod snapshot;
mod solve;
mod sweep;
mod test;
mod view;
mod watch;
mod weights;

use crate::{Error, Language};
use arguments::Usage;
use clap::{ArgMatches, Command};
use liza_lang::text;
use page::Page;
use std::ffi::OsString;
use std::io::{self, Write};

type Define = fn(Usage) -> Command;
type Run = fn(&ArgMatches, &mut Page) -> Result<Status, Error>;

/// In the order of `--help`.
const COMMANDS: &[(Define, Run)] = &[
    (sim::define, sim::run),
    (replay::define, replay::run),
    (play::define, play::run),
    (serve::define, serve::run),
    (host::define, host::run),
    (exact::define, exact::run),
    (compare::define, compare::run),
    (weights::define, weights::run),
    (sweep::define, sweep::run),
    (solve::define, solve::run),
    (optimize::define, optimize::run),
    (matrix::define, matrix::run),
    (diff::define, diff::run),
    (domsters::define, domsters::run),
    (list::define, list::run),
    (show::define, show::run),
    (eval::define, eval::run),
    (new::define, new::run),
    (check::define, check::run),
    (test::define, test::run),
    (export::define, export::run),
    (schema::define, schema::run),
    (import::define, import::run),
    (completions::define, completions::run),
];

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Done = 0,
    /// A test failed, or a fight faulted.
    Failed = 1,
    BadInput = 2,
    /// What a shell reports for a program that Ctrl-C ended.
    Interrupted = 130,
}

/// Runs the `liza` command on these arguments, without the program's name, and gives its exit status.
///
/// It writes to the process's standard output and error. A simulation takes over Ctrl-C for the rest of the process.
pub fn run_command(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    let language = arguments::language(&arguments);
    let mut page = Page::new(language);
    let status = dispatch(arguments, &mut page).and_then(|status| print(&page).map(|()| status));
    let status = status.unwrap_or_else(|error| {
        complain(&error.0.render(language, console::colors_enabled_stderr()));
        Status::BadInput
    });
    status as u8
}

fn define(language: Language) -> Command {
    let usage = Usage(language);
    let about = text!(
        "A combat lab: plays a game's fights from its rules, and says who wins, how often and why",
        "Un laboratorio de combate: juega los combates de un juego según sus reglas, y dice quién gana, cuánto y por qué"
    );
    let examples = [
        ("list", text!("The built-in games", "Los juegos incluidos")),
        ("sim gen5/reference", text!("Who wins this duel?", "¿Quién gana este duelo?")),
        ("replay gen5/reference", text!("Watch one fight of it", "Ver uno de sus combates")),
        ("sim --help", text!("More about one command", "Más sobre una orden")),
    ];
    usage.root(about, &examples).subcommands(COMMANDS.iter().map(|(define, _)| arguments::in_order(define(usage))))
}

fn dispatch(mut arguments: Vec<OsString>, page: &mut Page) -> Result<Status, Error> {
    // The parser's own `help` command speaks only English.
    if arguments.first().is_some_and(|first| first == "help") {
        arguments.remove(0);
        arguments.push("--help".into());
    }
    let mut root = define(page.language);
    let matches = match root.try_get_matches_from_mut([OsString::from("liza")].into_iter().chain(arguments)) {
        Ok(matches) => matches,
        Err(mistake) if mistake.use_stderr() => return Err(misuse::explain(&mistake, &root)),
        Err(help) => {
            page.verbatim(&Usage(page.language).help(&help.render(), console::colors_enabled()));
            return Ok(Status::Done);
        }
    };
    let commands = root.get_subcommands().map(|command| matches.subcommand_matches(command.get_name()));
    let chosen = commands.zip(COMMANDS).find_map(|(arguments, (_, run))| Some((run, arguments?)));
    match chosen {
        Some((run, arguments)) => run(arguments, page),
        None => {
            complain(Usage(page.language).help(&root.render_help(), console::colors_enabled_stderr()).trim_end());
            Ok(Status::BadInput)
        }
    }
}

/// A reader that has gone, such as `head`, has had all that it wanted.
fn print(page: &Page) -> Result<(), Error> {
    let mut out = io::stdout().lock();
    match out.write_all(page.as_bytes()).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(text!("cannot write the result: {cause}", "no se puede escribir el resultado: {cause}")))
        }
        _ => Ok(()),
    }
}

/// If standard error is closed too, there is nobody left to tell.
fn complain(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
