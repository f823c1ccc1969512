//! One recorded fight.

use crate::errors::guarded;
use crate::{Named, load};
use pyo3::prelude::*;
use std::path::PathBuf;

#[pyclass(frozen, module = "liza._native")]
pub struct Replay(pub liza::Replay);

#[pymethods]
impl Replay {
    #[staticmethod]
    fn play(py: Python, scenario: Named, seed: u64, fight: u64, is_explained: bool) -> PyResult<Self> {
        let record = if is_explained { liza::Scenario::explain } else { liza::Scenario::replay };
        guarded(py, || record(&load(&scenario)?, seed, fight).map(Self))
    }

    #[staticmethod]
    fn open(py: Python, path: PathBuf) -> PyResult<Self> {
        guarded(py, || liza::Replay::open(path).map(Self))
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        guarded(py, || self.0.save(path))
    }

    fn json(&self, py: Python) -> PyResult<String> {
        guarded(py, || Ok(self.0.to_json()))
    }
}
