//! A graph in compressed sparse rows, as SciPy keeps one.
//!
//! The verbs get it as the command's own graph, whose costs are exact decimals. Only `distances` searches these
//! arrays, and it adds floats as floats.

mod distances;
mod float;

use std::sync::Arc;

use fewest::Costs;
use fewest_puzzle::input::InputError;
use fewest_puzzle::{LoadError, Request, Visitor, pages};
use fewest_puzzles::graph::{EdgeCost, Listing};
use pyo3::prelude::*;

use float::Float;

#[pyclass(frozen, module = "fewest._native")]
pub struct Graph(pub Arc<Csr>);

pub struct Csr {
    /// The arcs of vertex `v` are those from `bounds[v]` to `bounds[v + 1]`.
    bounds: Vec<u32>,
    arcs: Arcs,
    /// Without them, each vertex is named by its number.
    names: Option<Vec<String>>,
    start: u32,
    goal: Option<u32>,
}

enum Arcs {
    /// Every cost is whole and fits in 32 bits.
    Narrow(Vec<(u32, u32)>, Costs),
    /// With the exact costs, if they are whole.
    Wide(Vec<(u32, Float)>, Option<Vec<u64>>),
}

#[pymethods]
impl Graph {
    /// `bounds` and `heads` have 32 bits for each item. `costs` has 64: doubles, or else integers. None is negative.
    #[new]
    fn new(
        bounds: &[u8],
        heads: &[u8],
        costs: &[u8],
        are_floats: bool,
        names: Option<Vec<String>>,
        ends: (u32, Option<u32>),
    ) -> PyResult<Self> {
        let (start, goal) = ends;
        let bounds = Vec::from_iter(bounds.as_chunks().0.iter().copied().map(u32::from_ne_bytes));
        let (heads, costs) = (heads.as_chunks().0, costs.as_chunks().0);
        let highest =
            heads.iter().copied().map(u32::from_ne_bytes).fold(start.max(goal.unwrap_or(0)), u32::max);
        let fits =
            bounds.is_sorted() && bounds.last() == Some(&(heads.len() as u32)) && heads.len() == costs.len();
        if !fits || highest as usize + 1 >= bounds.len() {
            return Err(crate::InputError::new_err("the matrix is malformed: an index is out of range"));
        }
        let arcs = Arcs::new(heads, costs, are_floats).map_err(crate::input_error)?;
        Ok(Self(Arc::new(Csr { bounds, arcs, names, start, goal })))
    }
}

impl Arcs {
    fn new(heads: &[[u8; 4]], costs: &[[u8; 8]], are_floats: bool) -> Result<Self, InputError> {
        let float = |&bytes: &[u8; 8]| match are_floats {
            true => f64::from_ne_bytes(bytes),
            false => u64::from_ne_bytes(bytes) as f64,
        };
        let arcs = heads.iter().copied().map(u32::from_ne_bytes).zip(costs.iter().map(float));
        let (mut narrow, mut range, mut is_narrow) = (Vec::new(), (u32::MAX, 0), true);
        pages::reserve(&mut narrow, heads.len())?;
        let mut rest = arcs.clone();
        // A run at a time, so that the loop has no branch and a graph of fractions soon leaves it.
        while is_narrow && narrow.len() < heads.len() {
            narrow.extend(rest.by_ref().take(1 << 12).map(|(head, cost)| {
                let whole = cost as u32;
                is_narrow &= f64::from(whole) == cost;
                range = (range.0.min(whole), range.1.max(whole));
                (head, whole)
            }));
        }
        if is_narrow {
            let costs = match range {
                (_, 2..) => Costs::Any,
                (0, _) => Costs::ZeroOrOne,
                _ => Costs::Unit,
            };
            return Ok(Self::Narrow(narrow, costs));
        }
        let mut wide = Vec::new();
        pages::reserve(&mut wide, heads.len())?;
        // The magnitude, since -0.0 would sort last.
        wide.extend(arcs.map(|(head, cost)| (head, Float(cost.abs().to_bits()))));
        Ok(Self::Wide(wide, (!are_floats).then(|| costs.iter().copied().map(u64::from_ne_bytes).collect())))
    }

    fn get(&self, at: usize) -> (u32, EdgeCost) {
        match self {
            Self::Narrow(arcs, _) => (arcs[at].0, EdgeCost::Whole(arcs[at].1.into())),
            Self::Wide(arcs, Some(exact)) => (arcs[at].0, EdgeCost::Whole(exact[at])),
            Self::Wide(arcs, None) => (arcs[at].0, EdgeCost::Float(arcs[at].1.get())),
        }
    }
}

impl Csr {
    pub fn load(&self, request: &Request, visitor: &mut dyn Visitor) -> Result<(), LoadError> {
        let Self { bounds, arcs, names, start, goal } = self;
        let mut edges = (0..).zip(bounds.windows(2)).flat_map(|(tail, leaving)| {
            (leaving[0]..leaving[1])
                .map(|at| arcs.get(at as usize))
                .map(move |(head, cost)| ([tail, head], cost))
        });
        let (vertices, names) = (bounds.len() as u32 - 1, names.as_deref());
        Listing { vertices, names, edges: &mut edges, start: *start, goal: *goal }.load(request, visitor)
    }
}
