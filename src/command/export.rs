use super::arguments::Usage;
use super::{Page, Status};
use crate::Error;
use clap::{ArgMatches, Command};
use liza_lang::Text;

pub(super) fn define(usage: Usage) -> Command {
    usage.command("export", Text::same("export"), &[])
}

pub(super) fn run(_: &ArgMatches, _: &mut Page) -> Result<Status, Error> {
    Ok(Status::BadInput)
}
