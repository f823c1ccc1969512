//! Recorded fights, which Python holds as JSON.

use crate::errors::guarded;
use crate::{Named, load};
use liza::{Replay, Scenario};
use pyo3::prelude::*;
use std::path::PathBuf;

#[pyfunction]
pub fn record(py: Python, scenario: Named, seed: u64, fight: u64, is_explained: bool) -> PyResult<String> {
    let record = if is_explained { Scenario::explain } else { Scenario::replay };
    guarded(py, || Ok(record(&load(&scenario)?, seed, fight)?.to_json()))
}

#[pyfunction]
pub fn open_replay(py: Python, path: PathBuf) -> PyResult<String> {
    guarded(py, || Ok(Replay::open(path)?.to_json()))
}

#[pyfunction]
pub fn save_replay(py: Python, json: &str, path: PathBuf) -> PyResult<()> {
    guarded(py, || Replay::from_json(json)?.save(path))
}
