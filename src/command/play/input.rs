//! Lines from a person or a pipe.

use crate::Language;
use liza_lang::Text;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The rest of a longer line counts as further lines.
const LONGEST_LINE: u64 = 1024;

/// A thread reads, so that a wait can end by a key or by the clock.
fn lines() -> MutexGuard<'static, Receiver<String>> {
    static LINES: LazyLock<Mutex<Receiver<String>>> = LazyLock::new(|| {
        let (sender, receiver) = sync_channel(0);
        std::thread::spawn(move || {
            let mut line = Vec::new();
            while io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|read| read > 0) {
                let text = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned();
                line.clear();
                if sender.send(text).is_err() {
                    return;
                }
            }
        });
        Mutex::new(receiver)
    });
    LINES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn is_typed() -> bool {
    io::stdin().is_terminal()
}

/// Trimmed, or `None` once the input has ended.
pub(in crate::command) fn next_line() -> Option<String> {
    lines().recv().ok()
}

/// The next line. Only a person is shown the prompt.
pub(in crate::command) fn ask(language: Language, prompt: Text) -> Option<String> {
    let show = |text: &str| _ = is_typed().then(|| write!(io::stderr(), "{text}"));
    show(&format!("{} ", liza_rules::harmless(prompt.get(language))));
    let line = next_line();
    if line.is_none() {
        show("\n");
    }
    line
}

/// Waits this long, unless the person presses Enter.
pub(super) fn is_skipped(wait: Duration) -> bool {
    lines().recv_timeout(wait) != Err(RecvTimeoutError::Timeout)
}
