//! `liza._native`: what the Python package cannot do itself. `python/liza/_native.pyi` has its types.

mod errors;
mod fight;
mod question;
mod replay;

use errors::guarded;
use liza::{Language, Rules, Scenario};
use liza_lab::crew::Hand;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use std::cell::RefCell;
use std::ffi::OsString;

/// As the binary has.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{built_in, check, command, fight::Fight, question::ask, scenarios, work};
    #[pymodule_export]
    use crate::replay::{open_replay, record, save_replay};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const BUILD: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("LIZA_SOURCES"));
}

/// A scenario's name, and each path to change in it with its value.
type Named = (String, Vec<(String, String)>);

fn load((name, changes): &Named) -> Result<Scenario, liza::Error> {
    let mut scenario = Scenario::load(name)?;
    changes.iter().try_for_each(|(path, value)| scenario.set(path, value))?;
    Ok(scenario)
}

#[pyfunction]
fn command(py: Python, arguments: Vec<OsString>) -> PyResult<u8> {
    guarded(py, || Ok(liza::run_command(arguments)))
}

#[pyfunction]
fn built_in(py: Python) -> PyResult<Vec<String>> {
    guarded(py, || Ok(Rules::built_in()))
}

#[pyfunction]
fn scenarios(py: Python, rules: &str) -> PyResult<Vec<String>> {
    guarded(py, || Ok(Rules::load(rules)?.scenario_names().map(String::from).collect()))
}

#[pyfunction]
fn check(py: Python, scenario: Named) -> PyResult<()> {
    guarded(py, || load(&scenario).map(drop))
}

/// Does one errand of a cluster's run.
#[pyfunction]
fn work(py: Python, errand: &[u8], rules: Vec<PyBackedBytes>) -> PyResult<Vec<u8>> {
    thread_local! {
        static HAND: RefCell<Hand> = RefCell::new(Hand::new(liza::binding::library()));
    }
    guarded(py, || HAND.with_borrow_mut(|hand| hand.work(errand, &rules)).map_err(liza::binding::error))
}

fn language(is_spanish: bool) -> Language {
    if is_spanish { Language::Spanish } else { Language::English }
}
