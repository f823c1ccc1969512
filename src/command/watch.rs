//! `--watch`: runs a command again whenever a file that it reads is saved.

use super::arguments::Usage;
use super::snapshot::Snapshot;
use super::{Page, Status, complain, progress};
use crate::{Error, Language};
use clap::{Arg, ArgMatches};
use console::Term;
use liza_lang::text;
use liza_rules::harmless;
use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// Between two looks at the files.
const PACE: Duration = Duration::from_millis(100);

impl Usage {
    pub(super) fn watch(self) -> Arg {
        let help = text!(
            "Run again whenever a file is saved, until Ctrl-C",
            "Repite cada vez que se guarda un archivo, hasta pulsar Ctrl-C"
        );
        self.flag("watch", help)
    }
}

/// Calls `run` once or, with `--watch`, again after each save of what `name` stands for. A run that a save has
/// overtaken sees [`progress::interruption`], and what it wrote is dropped.
pub(super) fn repeat(
    given: &ArgMatches,
    name: &str,
    page: &mut Page,
    mut run: impl FnMut(&mut Page) -> Result<Status, Error>,
) -> Result<Status, Error> {
    if !given.get_flag("watch") {
        return run(page);
    }
    let (language, presses) = (page.language, progress::hear_ctrl_c());
    let must_stop = |files: &Snapshot| progress::hear_ctrl_c() != presses || files.is_stale();
    let mut saved = Vec::new();
    loop {
        let files = files_of(name)?;
        if Term::stdout().is_term() && !given.get_flag("json") {
            let _ = Term::stdout().clear_screen();
        }
        tell_saved(&saved, language);
        let mut page = Page::new(language);
        let ran = interruptible(|| must_stop(&files), || run(&mut page));
        let is_over = progress::hear_ctrl_c() != presses;
        if is_over || ran != Ok(Status::Interrupted) {
            let mut out = io::stdout().lock();
            // Nobody is left to read the next result.
            if out.write_all(page.as_bytes()).and_then(|()| out.flush()).is_err() {
                return Ok(Status::Done);
            }
            if let Err(error) = ran {
                complain(&error.0.render(language, console::colors_enabled_stderr()));
            }
            if is_over {
                return Ok(Status::Interrupted);
            }
            let waiting = text!("\nWaiting for a save. Ctrl-C stops.", "\nEsperando a que guardes. Ctrl-C para salir.");
            complain(waiting.get(language));
            while !must_stop(&files) {
                std::thread::sleep(PACE);
            }
        }
        saved = files.settle();
        if progress::hear_ctrl_c() != presses {
            return Ok(Status::Interrupted);
        }
    }
}

pub(super) fn tell_saved(files: &[String], language: Language) {
    if !files.is_empty() {
        let files = harmless(&files.join(", "));
        complain(text!("Saved: {files}", "Guardado: {files}").get(language));
    }
}

pub(super) fn is_built_in(name: &str) -> bool {
    crate::Rules::built_in().iter().any(|known| known.eq_ignore_ascii_case(name))
}

fn files_of(name: &str) -> Result<Snapshot, Error> {
    if is_built_in(name.rsplit_once('/').map_or(name, |(rules, _)| rules)) {
        let rules = name.split('/').next().unwrap_or(name);
        return Err(Error::with_help(
            text!(
                "`{name}` is built in, so there is no file to watch",
                "`{name}` viene incluido, así que no hay archivos que vigilar"
            ),
            text!(
                "`liza new FOLDER --from {rules}` starts a patch that you can edit",
                "`liza new CARPETA --from {rules}` crea un parche que puedes editar"
            ),
        ));
    }
    let (mut files, is_ruleset) = Snapshot::take(|library| {
        let is_ruleset = library.is_ruleset(name);
        let _ = if is_ruleset { library.rules(name).err() } else { library.scenario(name).err() };
        is_ruleset
    });
    if is_ruleset {
        files.follow_all_in("scenarios");
    }
    Ok(files.stamps())
}

/// Does `work`, while another thread interrupts it as soon as it `must_stop`.
fn interruptible<T>(must_stop: impl Fn() -> bool + Send, work: impl FnOnce() -> T) -> T {
    progress::interrupt(false);
    let (working, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(PACE) == Err(RecvTimeoutError::Timeout) {
                if must_stop() {
                    progress::interrupt(true);
                }
            }
        });
        let _working = working;
        work()
    })
}
