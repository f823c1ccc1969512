//! Asks a question on a thread of its own. Python's thread waits, since only it can hear Ctrl-C, and does for the
//! question whatever needs the cluster's client.

use crate::errors::{exception, raised};
use crate::{Named, load};
use liza::Language;
use liza::binding::{Answer, Caller};
use liza_lab::crew::{Crew, Post};
use pyo3::prelude::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

/// Between two looks for Ctrl-C.
const PACE: Duration = Duration::from_millis(50);
/// What the command has, as a process's first thread.
const STACK_BYTES: usize = 8 << 20;

enum Request {
    Threads(Sender<usize>),
    Share(Vec<u8>),
    Send(Vec<u8>, Vec<usize>),
    Receive(Sender<Vec<u8>>),
    Forget,
    Fail(liza::Error),
}

struct Requests {
    to_python: Sender<Request>,
    cancel: Arc<AtomicBool>,
}

/// The fights played, and those expected in all.
type Progress = [AtomicU64; 2];

/// Gives the JSON, the text, the page, the table and the warnings. `show` is called with the progress, and `post` is a
/// `liza._cluster.Post`.
#[pyfunction]
pub fn ask(
    py: Python,
    arguments: Vec<String>,
    scenarios: Vec<(String, Named)>,
    is_spanish: bool,
    show: Bound<PyAny>,
    post: Option<Bound<PyAny>>,
) -> PyResult<(String, String, String, String, Vec<String>)> {
    let language = crate::language(is_spanish);
    let (cancel, progress) = (Arc::new(AtomicBool::new(false)), Arc::new(Progress::default()));
    let ((to_python, mut requests), noted) = (channel(), progress.clone());
    let crew =
        |_| Crew::new(Requests { to_python: to_python.clone(), cancel: cancel.clone() }, liza::binding::library());
    let (crew, stop) = (post.as_ref().map(crew), cancel.clone());
    let question = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        // The end of the requests is the sign that the question has ended.
        let _until_the_end = to_python;
        let scenarios = scenarios.into_iter().map(|(name, named)| Ok((name, load(&named)?)));
        let progress = Box::new(move |played, expected| {
            noted[0].store(played, Relaxed);
            noted[1].store(expected, Relaxed);
        });
        Caller { crew, cancel: stop, progress, scenarios: scenarios.collect::<Result<_, _>>()? }
            .ask(arguments, language)
    })?;
    let show = || show.call1((progress[0].load(Relaxed), progress[1].load(Relaxed))).map(drop);
    let served = serve(py, &mut requests, post.as_ref(), show, language);
    cancel.store(true, Relaxed);
    drop(requests);
    let ended = py.detach(|| question.join());
    served?;
    let Answer { json, text, html, table, warnings } = raised(py, ended, Some(language))?;
    Ok((json, text, html, table, warnings))
}

/// Returns when the question has ended, or with an exception that must end it.
fn serve(
    py: Python,
    requests: &mut Receiver<Request>,
    post: Option<&Bound<PyAny>>,
    show: impl Fn() -> PyResult<()>,
    language: Language,
) -> PyResult<()> {
    loop {
        py.check_signals()?;
        show()?;
        let waiting = &mut *requests;
        let (request, post) = match (py.detach(move || waiting.recv_timeout(PACE)), post) {
            (Ok(request), Some(post)) => (request, post),
            (Err(RecvTimeoutError::Disconnected), _) => return Ok(()),
            _ => continue,
        };
        match request {
            Request::Threads(reply) => _ = reply.send(post.call_method0("threads")?.extract()?),
            Request::Share(rules) => _ = post.call_method1("share", (rules,))?,
            Request::Send(errand, rules) => _ = post.call_method1("send", (errand, rules))?,
            Request::Receive(reply) => _ = reply.send(post.call_method0("receive")?.extract::<&[u8]>()?.into()),
            Request::Forget => _ = post.call_method0("forget")?,
            Request::Fail(error) => return Err(exception(py, &error, Some(language))),
        }
    }
}

impl Requests {
    /// Python stops listening, or drops a request, only to end the question.
    fn ask<T>(&self, request: fn(Sender<T>) -> Request) -> Option<T> {
        let (reply, replied) = channel();
        _ = self.to_python.send(request(reply));
        replied.recv().inspect_err(|_| self.cancel.store(true, Relaxed)).ok()
    }
}

impl Post for Requests {
    fn threads(&self) -> usize {
        self.ask(Request::Threads).unwrap_or_default()
    }

    fn share(&self, rules: Vec<u8>) {
        _ = self.to_python.send(Request::Share(rules));
    }

    fn send(&self, errand: Vec<u8>, rules: Vec<usize>) {
        _ = self.to_python.send(Request::Send(errand, rules));
    }

    fn receive(&self) -> Option<Vec<u8>> {
        self.ask(Request::Receive)
    }

    fn forget(&self) {
        _ = self.to_python.send(Request::Forget);
    }

    fn fail(&self, error: liza_rules::Error) {
        self.cancel.store(true, Relaxed);
        _ = self.to_python.send(Request::Fail(liza::binding::error(error)));
    }
}
