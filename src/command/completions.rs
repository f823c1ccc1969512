//! `liza completions`: a script that lets a shell complete the command.

use super::arguments::Usage;
use super::{Page, Status};
use crate::Error;
use clap::{ArgMatches, Command, value_parser};
use clap_complete::Shell;
use liza_lang::{Text, text};

pub(super) fn define(usage: Usage) -> Command {
    let about = text!("Print a shell's completion script", "Escribe el guion de autocompletado de un intérprete");
    let examples = [
        ("completions bash > ~/.local/share/bash-completion/completions/liza", Text::same("Bash")),
        ("completions fish > ~/.config/fish/completions/liza.fish", Text::same("fish")),
    ];
    let help = text!("bash, elvish, fish, powershell or zsh", "bash, elvish, fish, powershell o zsh");
    let shell = usage.positional("shell", Text::same("SHELL"), help).value_parser(value_parser!(Shell));
    usage.command("completions", about, &examples).arg(shell.hide_possible_values(true))
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    let (shell, mut script) = (*given.get_one::<Shell>("shell").expect("it is required"), Vec::new());
    clap_complete::generate(shell, &mut super::define(page.language), "liza", &mut script);
    page.verbatim(&String::from_utf8_lossy(&script));
    Ok(Status::Done)
}
