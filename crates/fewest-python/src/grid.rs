//! A maze from an array.

use std::sync::Arc;

use fewest::Reason;
use fewest_cli::Call;
use fewest_grids::maze::Raster;
use fewest_puzzle::input::InputError;
use fewest_puzzle::{Cell, Request};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString};

use crate::worker::Listener;

#[pyclass(frozen, module = "fewest._native")]
pub struct Grid(pub Arc<Raster>);

#[pymethods]
impl Grid {
    /// Cells are `(x, y)`. `bits` has whole bytes for each row, and `costs` 32 bits for each cell.
    #[new]
    fn new(
        size: Cell,
        bits: &[u8],
        costs: Option<&[u8]>,
        ends: (Cell, Vec<Cell>),
        diagonal: bool,
    ) -> PyResult<Self> {
        let costs = costs.map(|costs| costs.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect());
        Raster::new(size, bits, costs, ends, diagonal).map(Arc::new).map(Self).map_err(crate::input_error)
    }
}

/// The cells along some moves, as `(row, column)`. Equal coordinates share one Python int, to save memory.
#[pyfunction]
pub fn walk<'py>(start: (i64, i64), moves: &Bound<'py, PyList>) -> PyResult<Bound<'py, PyList>> {
    let (py, (mut row, mut column)) = (moves.py(), start);
    let mut recent: Vec<Option<(i64, Bound<'py, PyInt>)>> =
        vec![None; (moves.len() + 1).next_power_of_two().min(1 << 12)];
    let mut number = |value: i64| {
        let place = value as usize & (recent.len() - 1);
        match &mut recent[place] {
            Some((known, object)) if *known == value => object.clone(),
            slot => slot.insert((value, PyInt::new(py, value))).1.clone(),
        }
    };
    let mut cell = |row, column| (number(row), number(column)).into_pyobject(py);
    let mut cells = Vec::with_capacity(moves.len() + 1);
    cells.push(cell(row, column)?);
    for name in moves {
        for letter in name.cast::<PyString>()?.to_str()?.bytes() {
            row += i64::from(letter == b'D') - i64::from(letter == b'U');
            column += i64::from(letter == b'R') - i64::from(letter == b'L');
        }
        cells.push(cell(row, column)?);
    }
    PyList::new(py, cells)
}

/// Row by row. It takes the layers of a census, as the heat map of a picture does.
pub fn distances(
    raster: &Raster,
    call: &Call,
    listener: Listener<'_>,
) -> Result<Result<Vec<f64>, Reason>, InputError> {
    let (width, height) = raster.size();
    let mut costs = crate::puzzle::infinities(width as usize * height as usize, &call.request)?;
    call.with_instance(0, &mut |puzzle, request| {
        let request = &Request { memory: request.memory - size_of_val(&costs[..]), ..request.clone() };
        call.with_search_options(request, &|cost| puzzle.cost_text(cost), listener, |options| {
            let unfit = || InputError::new("distances are found only by the methods auto and bfs");
            let mut layers = puzzle.layers(options, true).ok_or_else(unfit)?;
            while let Some((cost, _)) = layers.next_layer() {
                let cost = puzzle.cost_text(cost).parse().expect("a cost is written as a number");
                layers.for_each_cell(&mut |(x, y)| costs[y as usize * width as usize + x as usize] = cost);
            }
            Ok(layers.stopped().map_or(Ok(()), Err))
        })
    })
    .map(|ended| ended.map(|()| costs))
}
