//! The least cost of every vertex, searched in the graph's own arrays.

use std::convert::Infallible;

use fewest::rank::{MixedRadix, Rank};
use fewest::{Costs, Reach, Reason, Search, Space, Step, Store};
use fewest_cli::Call;
use fewest_puzzle::input::InputError;
use fewest_puzzle::{DynCost, PuzzleCost, query};

use super::float::Float;
use super::{Arcs, Csr};
use crate::worker::Listener;

impl Csr {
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
        let mut costs = crate::puzzle::infinities(self.bounds.len() - 1, &call.request)?;
        let ids = MixedRadix::new([costs.len() as u64])?.map(|&vertex: &u32| [vertex], |[vertex]| vertex);
        let held = size_of_val(rows.bounds) + size_of_val(rows.arcs) + size_of_val(&costs[..]);
        let text = |cost: DynCost| cost.typed().map_or(0.0, W::float).to_string();
        call.with_search_options(&call.request, &text, listener, |options| {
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
