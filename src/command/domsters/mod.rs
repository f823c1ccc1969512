//! `liza domsters`.

mod scan;

use crate::Error;
use crate::command::arguments::Usage;
use crate::command::{Page, Status};
use clap::{ArgMatches, Command};
use liza_lang::Text;

pub(super) fn define(usage: Usage) -> Command {
    usage.command("domsters", Text::same(""), &[]).hide(true).subcommand(scan::define(usage))
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    given.subcommand_matches("scan").map_or(Ok(Status::BadInput), |given| scan::run(given, page))
}
