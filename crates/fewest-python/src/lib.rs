//! `fewest._native`, the module under the Python package. `python/fewest/_native.pyi` has its types.
//!
//! The package turns each call into a command line, which [`fewest_cli::Call`] carries out. Arrays come as `bytes`,
//! since the stable ABI of Python 3.10 has no buffers.

mod callbacks;
mod graph;
mod grid;
mod puzzle;
mod worker;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(
    fewest,
    InputError,
    PyValueError,
    "The input is bad. The message names the place and the cause."
);
pyo3::create_exception!(
    fewest,
    Stopped,
    PyRuntimeError,
    "A limit stopped a query that has no partial answer."
);

fn input_error(fault: fewest_puzzle::input::InputError) -> PyErr {
    InputError::new_err(format!("{fault:#}"))
}

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::exceptions::PyOSError;
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::callbacks::search;
    #[pymodule_export]
    use super::graph::Graph;
    #[pymodule_export]
    use super::grid::{Grid, walk};
    #[pymodule_export]
    use super::puzzle::{Call, Sketch};
    #[pymodule_export]
    use super::{InputError, Stopped};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Replaces a file, or keeps the old one if that fails.
    #[pyfunction]
    fn save(py: Python<'_>, file: PathBuf, bytes: &[u8]) -> PyResult<()> {
        py.detach(|| fewest::AtomicFile::write(&file, bytes)).map_err(|error| match error.raw_os_error() {
            Some(code) => PyOSError::new_err((code, error.to_string(), file.into_os_string())),
            None => error.into(),
        })
    }

    /// Runs the `fewest` command, and gives its exit code. It takes over Ctrl-C.
    #[pyfunction]
    fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| fewest_cli::main(&arguments))
    }
}
