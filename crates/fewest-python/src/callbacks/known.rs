//! The states met so far, and what the callbacks said of them.

use std::ops::Range;

use fewest::{Estimate, Limits, Reason};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::fixed_point;
use super::ids::{Hashed, Ids, out_of_memory};

/// Built-in callables do not look for signals, and a state's moves may have no end. So signals and the limits are
/// checked after this many moves.
const POLL_EVERY: usize = 1 << 10;

#[derive(Default)]
pub struct Known {
    ids: Ids,
    states: Vec<State>,
    targets: Vec<u32>,
    /// For each of `targets`, unless all are 1.
    costs: Vec<u128>,
    /// The places of the costs that were rounded, and what they lost.
    remainders: Vec<(usize, f64)>,
    /// By id, as far as they were asked.
    estimates: Vec<Option<Estimate<u128>>>,
    /// Those of infinite cost count too.
    moves_made: usize,
    /// Whether any cost was a float.
    pub has_floats: bool,
}

struct State {
    moves: Option<Range<usize>>,
    is_goal: Option<bool>,
}

impl Known {
    pub fn id(&mut self, object: Bound<'_, PyAny>) -> PyResult<u32> {
        self.number(self.ids.hash(object)?)
    }

    fn number(&mut self, hashed: Hashed<'_>) -> PyResult<u32> {
        self.states.try_reserve(1).map_err(|_| out_of_memory())?;
        let id = self.ids.id(hashed)?;
        if id as usize == self.states.len() {
            self.states.push(State { moves: None, is_goal: None });
        }
        Ok(id)
    }

    pub fn object<'py>(&self, py: Python<'py>, id: u32) -> &Bound<'py, PyAny> {
        self.ids.object(py, id)
    }

    /// The places of a state's moves, for [`edge`](Self::edge), unless a limit is reached.
    pub fn expand(
        &mut self,
        id: u32,
        successors: &Bound<'_, PyAny>,
        is_weighted: bool,
    ) -> PyResult<Result<Range<usize>, Reason>> {
        if let Some(moves) = &self.states[id as usize].moves {
            return Ok(Ok(moves.clone()));
        }
        let (py, first, mut waiting) = (successors.py(), self.targets.len(), None);
        for item in successors.call1((self.object(py, id),))?.try_iter()? {
            let mut next = item?;
            self.moves_made += 1;
            if self.moves_made.is_multiple_of(POLL_EVERY) {
                py.check_signals()?;
                if let Err(reason) = Limits::current().check() {
                    return Ok(Err(reason));
                }
            }
            if is_weighted {
                let (state, cost) = pair(&next)?;
                let Some((cost, float)) = fixed_point::of_cost(&cost, self.object(py, id))? else { continue };
                self.costs.try_reserve(1).map_err(|_| out_of_memory())?;
                if let Some(remainder) =
                    float.map(fixed_point::remainder).filter(|&remainder| remainder > 0.0)
                {
                    self.remainders.try_reserve(1).map_err(|_| out_of_memory())?;
                    self.remainders.push((self.costs.len(), remainder));
                }
                self.costs.push(cost);
                (next, self.has_floats) = (state, self.has_floats | float.is_some());
            }
            // Each is looked up only once the next is made, by when its slot is in the cache.
            self.add_target(waiting.replace(self.ids.hash(next)?))?;
        }
        self.add_target(waiting)?;
        Ok(Ok(self.states[id as usize].moves.insert(first..self.targets.len()).clone()))
    }

    fn add_target(&mut self, target: Option<Hashed<'_>>) -> PyResult<()> {
        let Some(target) = target.map(|target| self.number(target)).transpose()? else { return Ok(()) };
        self.targets.try_reserve(1).map_err(|_| out_of_memory())?;
        self.targets.push(target);
        Ok(())
    }

    pub fn edge(&self, at: usize) -> (u32, u128) {
        (self.targets[at], self.costs.get(at).copied().unwrap_or(1))
    }

    /// What the cheapest moves along a path lost in rounding.
    pub fn remainder(&self, path: &[u32]) -> f64 {
        let lost = |at| {
            self.remainders
                .binary_search_by_key(&at, |&(at, _)| at)
                .map_or(0.0, |found| self.remainders[found].1)
        };
        let cheapest = |pair: &[u32]| {
            let moves = self.states[pair[0] as usize].moves.clone()?;
            moves
                .filter(|&at| self.targets[at] == pair[1])
                .min_by_key(|&at| (self.edge(at).1, lost(at).to_bits()))
        };
        path.windows(2).filter_map(cheapest).map(lost).sum()
    }

    pub fn is_goal(&mut self, id: u32, goal: &Bound<'_, PyAny>) -> PyResult<bool> {
        let (object, is_goal) = (self.ids.object(goal.py(), id), &mut self.states[id as usize].is_goal);
        Ok(match *is_goal {
            Some(known) => known,
            None => *is_goal.insert(goal.call1((object,))?.is_truthy()?),
        })
    }

    pub fn estimate(&mut self, id: u32, estimate: &Bound<'_, PyAny>) -> PyResult<Estimate<u128>> {
        self.estimates.try_reserve(self.states.len() - self.estimates.len()).map_err(|_| out_of_memory())?;
        self.estimates.resize(self.states.len(), None);
        let (object, slot) = (self.ids.object(estimate.py(), id), &mut self.estimates[id as usize]);
        Ok(match *slot {
            Some(known) => known,
            None => *slot.insert(fixed_point::of_estimate(&estimate.call1((object,))?, object)?),
        })
    }
}

fn pair<'py>(item: &Bound<'py, PyAny>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
    let unpacked =
        item.extract().or_else(|_| item.extract().map(|[state, cost]: [Bound<'py, PyAny>; 2]| (state, cost)));
    unpacked.map_err(|_| PyTypeError::new_err(format!("successors must yield (state, cost), not {item:?}")))
}
