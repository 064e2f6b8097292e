//! A graph in compressed sparse rows, as SciPy keeps one.
//!
//! The verbs get it as the command's own graph, whose costs are exact decimals. Only `distances` searches these
//! arrays, and it adds floats as floats.

use std::convert::Infallible;
use std::fmt;
use std::sync::Arc;

use fewest::rank::{MixedRadix, Rank};
use fewest::{Cost, Costs, Reach, Reason, Search, Space, Step, Store};
use fewest_cli::Call;
use fewest_puzzle::input::InputError;
use fewest_puzzle::{DynCost, LoadError, PuzzleCost, Request, Visitor, pages, query};
use fewest_puzzles::graph::{EdgeCost, Listing};
use pyo3::prelude::*;

use crate::worker::Listener;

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

    pub fn distances(
        &self,
        call: &Call,
        listener: Listener<'_>,
    ) -> Result<Result<Vec<f64>, Reason>, InputError> {
        match &self.arcs {
            Arcs::Narrow(arcs, costs) => {
                self.search(&Rows { bounds: &self.bounds, arcs, costs: *costs }, call, listener)
            }
            Arcs::Wide(arcs, _) => {
                self.search(&Rows { bounds: &self.bounds, arcs, costs: Costs::Any }, call, listener)
            }
        }
    }

    fn search<W: Weight>(
        &self,
        rows: &Rows<'_, W>,
        call: &Call,
        listener: Listener<'_>,
    ) -> Result<Result<Vec<f64>, Reason>, InputError> {
        let mut costs = vec![f64::INFINITY; self.bounds.len() - 1];
        let ids = MixedRadix::new([costs.len() as u64])?.map(|&vertex: &u32| [vertex], |[vertex]| vertex);
        let held = size_of_val(rows.bounds) + size_of_val(rows.arcs) + size_of_val(&costs[..]);
        let text = |cost: DynCost| cost.typed().map_or(0.0, W::float).to_string();
        call.searching(&call.request, &text, listener, |options| {
            let search = query::limited(Search::keyed(rows).ranked(ids).store(Store::Ranked), held, options);
            let refusal = |error| query::refusal(&error).fault;
            if rows.costs != Costs::Unit {
                return Ok(match search.distances([self.start]).map_err(refusal)? {
                    Reach::Stopped { reason, .. } => Err(reason),
                    Reach::Complete(found) => {
                        found.iter().for_each(|(vertex, cost)| costs[vertex as usize] = W::float(cost));
                        Ok(costs)
                    }
                });
            }
            // BFS by layers needs only a bit for each vertex.
            let mut layers = search.layers([self.start]).map_err(refusal)?;
            loop {
                match layers.step().map_err(refusal)? {
                    Step::Layer(layer) => {
                        layers.for_each_state(|&vertex| costs[vertex as usize] = W::float(layer.cost))
                    }
                    Step::Done => return Ok(Ok(costs)),
                    Step::Stopped(reason) => return Ok(Err(reason)),
                }
            }
        })
    }
}

struct Rows<'a, W> {
    bounds: &'a [u32],
    arcs: &'a [(u32, W)],
    costs: Costs,
}

/// The cost of an arc.
trait Weight: Copy + Sync {
    type Total: PuzzleCost;

    /// `None` for an arc that is closed.
    fn total(self) -> Option<Self::Total>;

    fn float(total: Self::Total) -> f64;
}

impl<W: Weight> Space for Rows<'_, W> {
    type State = u32;
    type Move = ();
    type Cost = W::Total;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        self.costs
    }

    #[inline(always)]
    fn moves(&self, &tail: &u32, next: &mut impl FnMut((), u32, W::Total)) -> Result<(), Infallible> {
        let leaving = self.bounds[tail as usize] as usize..self.bounds[tail as usize + 1] as usize;
        for &(head, weight) in &self.arcs[leaving] {
            if let Some(cost) = weight.total() {
                next((), head, cost);
            }
        }
        Ok(())
    }

    /// It makes no moves, but loads their rows with the cache misses overlapped.
    #[inline(always)]
    fn batch_moves(&self, tails: &[u32], _: &mut impl FnMut(usize, u32, W::Total)) -> usize {
        tails.iter().for_each(|&tail| fewest::prefetch(self.bounds, tail as usize));
        for &tail in tails {
            fewest::prefetch(self.arcs, self.bounds[tail as usize] as usize);
            fewest::prefetch(self.arcs, (self.bounds[tail as usize + 1] as usize).wrapping_sub(1));
        }
        0
    }

    fn is_goal(&self, _: &u32) -> Result<bool, Infallible> {
        Ok(false)
    }
}

impl Weight for u32 {
    type Total = u64;

    fn total(self) -> Option<u64> {
        Some(self.into())
    }

    fn float(total: u64) -> f64 {
        total as f64
    }
}

impl Weight for Float {
    type Total = Self;

    fn total(self) -> Option<Self> {
        self.get().is_finite().then_some(self)
    }

    fn float(total: Self) -> f64 {
        total.get()
    }
}

/// A float that is not negative, as its bits, which sort as it does. Rounded sums never fall, and that is all that
/// Dijkstra needs to find the least of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(4))]
struct Float(u64);

impl Float {
    fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl Cost for Float {
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1f64.to_bits());

    fn checked_add(self, other: Self) -> Option<Self> {
        Self((self.get() + other.get()).to_bits()).total()
    }

    fn sort_key(self) -> Option<u64> {
        Some(self.0)
    }
}

impl fmt::Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl From<Float> for u128 {
    fn from(float: Float) -> Self {
        { float.0 }.into()
    }
}

impl TryFrom<u128> for Float {
    type Error = std::num::TryFromIntError;

    fn try_from(bits: u128) -> Result<Self, Self::Error> {
        bits.try_into().map(Self)
    }
}
