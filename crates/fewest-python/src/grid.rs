//! A maze from an array.

use std::sync::Arc;

use fewest::Reason;
use fewest_cli::Call;
use fewest_grids::maze::Raster;
use fewest_puzzle::Cell;
use fewest_puzzle::input::InputError;
use pyo3::prelude::*;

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

/// Row by row. It takes the layers of a census, as the heat map of a picture does.
pub fn distances(
    raster: &Raster,
    call: &Call,
    listener: Listener<'_>,
) -> Result<Result<Vec<f64>, Reason>, InputError> {
    let (width, height) = raster.size();
    let mut costs = vec![f64::INFINITY; width as usize * height as usize];
    call.lend(0, &mut |puzzle, request| {
        call.searching(request, &|cost| puzzle.cost_text(cost), listener, |options| {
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
