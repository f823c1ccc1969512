//! Rust's errors and panics, as exceptions.

use liza::{Error, Language};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Does `work` without the GIL.
pub fn guarded<T: Send>(py: Python, work: impl FnOnce() -> Result<T, Error> + Send) -> PyResult<T> {
    let ended = py.detach(|| catch_unwind(AssertUnwindSafe(work)));
    raised(py, ended, None)
}

/// Left alone, a panic would be an exception that `except Exception` misses, and that a worker cannot send home.
pub fn raised<T>(py: Python, ended: std::thread::Result<Result<T, Error>>, language: Option<Language>) -> PyResult<T> {
    let result = ended.map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        PyRuntimeError::new_err(format!("a bug in Liza: {}", cause.unwrap_or("no cause was given")))
    });
    result?.map_err(|error| exception(py, &error, language))
}

/// With no language, in the one that the package has been told to use.
pub fn exception(py: Python, error: &Error, language: Option<Language>) -> PyErr {
    let make = || {
        let in_use = || py.import("liza._language")?.call_method0("is_spanish")?.extract().map(crate::language);
        let language = language.map_or_else(in_use, Ok)?;
        let place = error.place().map(|place| (place.path, place.line, place.column, place.cell));
        let parts = (error.message(language), error.help(language), place, error.render(language));
        py.import("liza._error")?.call_method1("Error", parts)
    };
    make().map_or_else(|failure| failure, PyErr::from_value)
}
