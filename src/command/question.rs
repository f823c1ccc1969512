//! What the lab's questions share: their arguments, how they are asked, and their exit status.

use super::arguments::{Usage, fraction};
use super::{Status, progress};
use crate::files::library;
use crate::{Error, Language};
use clap::{Arg, ArgAction, ArgMatches};
use liza_lab::Stop;
use liza_lab::study::Setup;
use liza_lang::{Text, text};

impl Usage {
    pub fn against(self) -> Arg {
        let help = text!(
            "Meet this opponent instead; repeatable. A preset, a scenario (its second side), or `all` for every preset",
            "Enfréntate a este rival; se puede repetir. Una plantilla, un escenario (su segundo bando) o `all` para \
             todas las plantillas"
        );
        self.option("against", text!("OPPONENT", "RIVAL"), help).action(ArgAction::Append)
    }

    pub fn unit(self, help: Text) -> Arg {
        self.option("unit", Text::same("ID"), help)
    }

    pub fn error(self, help: Text) -> Arg {
        self.option("error", Text::same("E"), help).value_parser(fraction)
    }
}

/// Answers a question on `--threads` threads, with a progress bar, and until Ctrl-C.
pub(super) fn ask<T>(
    given: &ArgMatches,
    language: Language,
    answer: impl FnOnce(&Setup) -> Result<T, liza_rules::Error>,
) -> Result<T, Error> {
    let (threads, load) = (given.get_one("threads").copied(), &|name: &str| library().scenario(name));
    progress::watch(language, |watch| answer(&Setup { threads, watch, language, load })).map_err(Error)
}

pub(super) fn status(stopped: Stop, faults: u64) -> Status {
    match stopped {
        Stop::Interrupted => Status::Interrupted,
        _ if faults > 0 => Status::Failed,
        _ => Status::Done,
    }
}
