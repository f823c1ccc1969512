//! A long run's progress bar, and Ctrl-C.

use super::{Page, Status};
use crate::Language;
use indicatif::{ProgressBar, ProgressStyle};
use liza_lab::Watch;
use liza_lang::text;
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Once, OnceLock};
use std::time::{Duration, Instant};

/// A shorter run shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static PRESSES: AtomicUsize = AtomicUsize::new(0);

/// Takes over Ctrl-C, and gives how often it has been pressed.
pub(super) fn hear_ctrl_c() -> usize {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // This fails only where the host program has a handler of its own, and then Ctrl-C is its business.
        let _ = ctrlc::set_handler(|| {
            PRESSES.fetch_add(1, Relaxed);
            if INTERRUPTED.swap(true, Relaxed) {
                std::process::exit(Status::Interrupted as i32);
            }
        });
    });
    PRESSES.load(Relaxed)
}

/// Asks the work in hand to stop, as Ctrl-C does, or takes that back.
pub(super) fn interrupt(stops: bool) {
    INTERRUPTED.store(stops, Relaxed);
}

/// For work that shows no bar, and that only `--watch` interrupts.
pub(super) fn interruption(given: &clap::ArgMatches) -> Watch<'static> {
    Watch { cancel: given.get_flag("watch").then_some(&INTERRUPTED), ..Watch::default() }
}

/// Runs `work`, which the first Ctrl-C asks to stop. The second ends the process.
pub(super) fn watch<T>(page: &Page, work: impl FnOnce(Watch) -> T) -> T {
    if let Some(call) = &page.call {
        return work(call.watch());
    }
    let language = page.language;
    hear_ctrl_c();
    interrupt(false);
    let (start, bar) = (Instant::now(), OnceLock::new());
    let show = |played: u64, expected: u64| {
        if start.elapsed() > PATIENCE {
            let bar = bar.get_or_init(|| new_bar(played, expected, language));
            if bar.length() != Some(expected) {
                bar.set_length(expected);
            }
            bar.set_position(played.max(bar.position()));
        }
    };
    let result =
        work(Watch { cancel: Some(&INTERRUPTED), progress: io::stderr().is_terminal().then_some(&show), crew: None });
    bar.get().into_iter().for_each(ProgressBar::finish_and_clear);
    result
}

fn new_bar(played: u64, expected: u64, language: Language) -> ProgressBar {
    let template = text!(
        "{{wide_bar:.cyan}} {{percent}}%, {{eta}} left (Ctrl-C shows the result so far)",
        "{{wide_bar:.cyan}} {{percent}} %, quedan {{eta}} (Ctrl-C muestra lo contado)"
    );
    let style = ProgressStyle::with_template(template.get(language)).expect("the template is well formed");
    let bar = ProgressBar::new(expected).with_style(style).with_position(played);
    bar.reset_eta();
    bar
}
