//! How much one question may ask of the server.

use crate::Answer;
use crate::problem::Problem;
use crate::run::{MAX_FIGHTS, limited};
use liza_lab::Watch;
use liza_lang::text;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// Each entry is loaded or checked before the first fight, which is when a run can first be cancelled.
const MAX_LISTED: usize = 256;

/// What a question says of its own size.
pub(super) struct Size<'a> {
    pub fights: Option<u64>,
    pub lists: &'a [&'a [String]],
}

impl Size<'_> {
    pub fn check(&self) -> Answer<()> {
        self.fights.map(limited).transpose()?;
        let Some(count) = self.lists.iter().map(|list| list.len()).find(|count| *count > MAX_LISTED) else {
            return Ok(());
        };
        Err(Problem::from(text!(
            "a list in a question has a limit of {MAX_LISTED} entries, and one has {count}",
            "una lista de una pregunta tiene un límite de {MAX_LISTED} entradas, y una tiene {count}"
        )))
    }
}

/// Stops and refuses work that expects too many fights in all. Only the lab knows how many a question comes to, and it
/// says so with its first report of progress.
pub(super) fn capped<T>(watch: Watch, work: impl FnOnce(Watch) -> T) -> Answer<T> {
    let excess = AtomicU64::new(0);
    let progress = |done: u64, total: u64| {
        if total > MAX_FIGHTS {
            excess.fetch_max(total, Relaxed);
            watch.cancel.inspect(|cancel| cancel.store(true, Relaxed));
        } else if let Some(progress) = watch.progress {
            progress(done, total);
        }
    };
    let done = work(Watch { cancel: watch.cancel, progress: Some(&progress), crew: None });
    let total @ 1.. = excess.into_inner() else { return Ok(done) };
    let message = text!(
        "this question comes to {total} fights, and the web lab plays up to {MAX_FIGHTS} in a run",
        "esta pregunta suma {total} combates, y el laboratorio web juega hasta {MAX_FIGHTS} por tanda"
    );
    let help = text!(
        "ask for fewer fights or fewer things to try; the command line plays more",
        "pide menos combates o menos cosas que probar; la línea de órdenes juega más"
    );
    Err(Problem { help: Some(help.into()), ..message.into() })
}
