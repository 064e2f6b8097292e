//! One verb on one puzzle, and what can be asked of its results later.

use std::ffi::OsString;
use std::sync::Arc;

use fewest::Reason;
use fewest_puzzle::input::{InputError, MemoryFile};
use fewest_puzzle::{Request, pages};
use fewest_verbs::{Script, pictures};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::graph::{Csr, Graph};
use crate::grid::{self, Grid};
use crate::worker::{self, Listener};

/// A command line, with the files and the arrays that it stands for.
#[pyclass(frozen, module = "fewest._native")]
pub struct Call(Arc<Inputs>);

struct Inputs {
    arguments: Vec<OsString>,
    files: Vec<MemoryFile>,
    arrays: Option<Arrays>,
}

enum Arrays {
    Grid(Arc<fewest_grids::maze::Raster>),
    Graph(Arc<Csr>),
}

/// What a picture needs of a result.
#[pyclass(frozen, module = "fewest._native")]
pub struct Sketch(Arc<pictures::Sketch>);

#[pymethods]
impl Call {
    #[new]
    fn new(
        arguments: Vec<OsString>,
        files: Vec<(String, String)>,
        arrays: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let arrays = match arrays.cast::<Grid>() {
            _ if arrays.is_none() => None,
            Ok(grid) => Some(Arrays::Grid(grid.get().0.clone())),
            Err(_) => Some(Arrays::Graph(arrays.cast::<Graph>()?.get().0.clone())),
        };
        let files = files.into_iter().map(|(name, text)| (name.into(), text.into_bytes().into())).collect();
        Ok(Self(Arc::new(Inputs { arguments, files, arrays })))
    }

    /// The JSON of each instance's result.
    fn results(
        &self,
        only_one: bool,
        observer: &Bound<'_, PyAny>,
    ) -> PyResult<Vec<(String, Option<Sketch>)>> {
        let replies = self.run(observer, move |call, _, listener| call.results(only_one, listener))?;
        Ok(Vec::from_iter(replies.into_iter().map(|(json, sketch)| (json, sketch.map(Arc::new).map(Sketch)))))
    }

    /// The JSON of the states along a solution, whose moves are on a line each.
    fn states(&self, instance: usize, moves: String, observer: &Bound<'_, PyAny>) -> PyResult<String> {
        self.run(observer, move |call, _, _| call.states(instance, &Script::Lines(moves)))
    }

    /// `kind` is `html`, `svg` or `png`. The result of `check` has no sketch.
    fn picture(
        &self,
        instance: usize,
        kind: String,
        sketch: Option<&Bound<'_, Sketch>>,
        moves: String,
        observer: &Bound<'_, PyAny>,
    ) -> PyResult<Vec<u8>> {
        let sketch = sketch.map(|sketch| sketch.get().0.clone());
        self.run(observer, move |call, _, _| {
            call.picture(instance, &kind, sketch.as_deref().map(|sketch| (sketch, Script::Lines(moves))))
        })
    }

    /// The least cost of each cell or vertex as a double, or infinity.
    fn distances<'py>(&self, observer: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyByteArray>> {
        let found = self.run(observer, |call, arrays, listener| {
            let found = match arrays {
                Some(Arrays::Grid(raster)) => grid::distances(raster, call, listener),
                Some(Arrays::Graph(csr)) => csr.distances(call, listener),
                None => Err(InputError::new("only a grid or a graph has distances")),
            };
            found.or_else(|fault| if fault.is_out_of_memory() { Ok(Err(Reason::Memory)) } else { Err(fault) })
        })?;
        let costs = found.map_err(|reason: Reason| crate::Stopped::new_err(reason.to_string()))?;
        PyByteArray::new_with(observer.py(), size_of_val(&costs[..]), |bytes| {
            bytes
                .as_chunks_mut()
                .0
                .iter_mut()
                .zip(&costs)
                .for_each(|(bytes, cost)| *bytes = f64::to_ne_bytes(*cost));
            Ok(())
        })
    }
}

impl Call {
    fn run<T: Send + 'static>(
        &self,
        observer: &Bound<'_, PyAny>,
        work: impl FnOnce(&fewest_cli::Call, Option<&Arrays>, Listener<'_>) -> Result<T, InputError>
        + Send
        + 'static,
    ) -> PyResult<T> {
        let inputs = self.0.clone();
        worker::run(observer, move |cancel, listener| {
            let Inputs { arguments, files, arrays } = &*inputs;
            fewest_puzzle::input::with_files(files, || {
                let mut call = fewest_cli::Call::parse(arguments, cancel)?;
                match arrays {
                    Some(Arrays::Grid(raster)) => {
                        let raster = raster.clone();
                        call.load = Box::new(move |request, visitor| raster.load(request, visitor));
                    }
                    Some(Arrays::Graph(csr)) => {
                        let csr = csr.clone();
                        call.load = Box::new(move |request, visitor| csr.load(request, visitor));
                    }
                    None => {}
                }
                work(&call, arrays.as_ref(), listener)
            })
        })
    }
}

/// The distances of `len` places before any is reached, if they fit in the memory limit.
pub fn infinities(len: usize, request: &Request) -> Result<Vec<f64>, InputError> {
    request.afford(len.saturating_mul(size_of::<f64>()))?;
    pages::zeros(len).map(|mut costs| {
        costs.fill(f64::INFINITY);
        costs
    })
}
