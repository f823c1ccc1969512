//! Rust's errors and panics, as exceptions.

use liza::{Error, Language};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Does `work` without the GIL.
pub fn guarded<T: Send>(py: Python, work: impl FnOnce() -> Result<T, Error> + Send) -> PyResult<T> {
    let ended = py.detach(|| catch_unwind(AssertUnwindSafe(work)));
    raised(py, ended, Language::English)
}

/// Left alone, a panic would be an exception that `except Exception` misses, and that a worker cannot send home.
pub fn raised<T>(py: Python, ended: std::thread::Result<Result<T, Error>>, language: Language) -> PyResult<T> {
    let result = ended.map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        PyRuntimeError::new_err(format!("a bug in Liza: {}", cause.unwrap_or("no cause was given")))
    });
    result?.map_err(|error| exception(py, &error, language))
}

pub fn exception(py: Python, error: &Error, language: Language) -> PyErr {
    let place = error.place().map(|place| (place.path, place.line, place.column, place.cell));
    let parts = (error.message(language), error.help(language), place, error.render(language));
    let made = py.import("liza._error").and_then(|module| module.call_method1("Error", parts));
    made.map_or_else(|failure| failure, PyErr::from_value)
}
