//! `liza exact`.

use crate::Error;
use crate::command::arguments::Usage;
use crate::command::{Page, Status};
use clap::{ArgMatches, Command};
use liza_lang::Text;

pub(super) fn define(usage: Usage) -> Command {
    usage.command("exact", Text::same(""), &[]).hide(true)
}

pub(super) fn run(_: &ArgMatches, _: &mut Page) -> Result<Status, Error> {
    Ok(Status::BadInput)
}
