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

/// The built-in ruleset, or the patch of it that `LIZA_DOMSTERS_RULES` names.
fn rules() -> Result<crate::Rules, Error> {
    crate::Rules::load(&std::env::var("LIZA_DOMSTERS_RULES").unwrap_or_else(|_| "domsters".into()))
}

fn book() -> Result<liza_domsters::Book, Error> {
    liza_domsters::Book::new(rules()?.0).map_err(Error)
}

pub(super) fn run(given: &ArgMatches, page: &mut Page) -> Result<Status, Error> {
    given.subcommand_matches("scan").map_or(Ok(Status::BadInput), |given| scan::run(given, page))
}
