//! The states met so far, and what the callbacks said of them.

use std::ops::Range;

use fewest::Estimate;
use hashbrown::HashTable;
use pyo3::exceptions::{PyMemoryError, PyTypeError};
use pyo3::prelude::*;

use super::amount;

/// Built-in callables do not look for signals, so that is done after this many moves.
const SIGNALS_EVERY: usize = 1 << 10;

#[derive(Default)]
pub struct Known {
    table: HashTable<Slot>,
    states: Vec<State>,
    targets: Vec<u32>,
    /// For each of `targets`, unless all are 1.
    costs: Vec<u128>,
    /// By id, as far as they were asked.
    estimates: Vec<Option<Estimate<u128>>>,
    /// Whether any cost was a float.
    pub has_floats: bool,
}

/// It has the object too, which saves a look-up a cache miss.
struct Slot {
    object: Py<PyAny>,
    id: u32,
    hash: u32,
}

struct State {
    object: Py<PyAny>,
    moves: Option<Range<usize>>,
    is_goal: Option<bool>,
}

impl Known {
    /// States are the same if a `dict` would take them to be.
    pub fn id(&mut self, object: Bound<'_, PyAny>) -> PyResult<u32> {
        let (hash, mut compared) = (object.hash()? as u64, Ok(false));
        let short = (hash ^ hash >> 32) as u32;
        let found = self.table.find(spread(short), |slot| {
            slot.hash == short && {
                compared = if object.is(&slot.object) { Ok(true) } else { object.eq(&slot.object) };
                !matches!(compared, Ok(false))
            }
        });
        if let Some(slot) = found {
            return compared.map(|_| slot.id);
        }
        let has_room =
            self.states.try_reserve(1).is_ok() && self.table.try_reserve(1, |slot| spread(slot.hash)).is_ok();
        let id = u32::try_from(self.states.len()).ok().filter(|_| has_room).ok_or_else(out_of_memory)?;
        self.table.insert_unique(
            spread(short),
            Slot { object: object.clone().unbind(), id, hash: short },
            |slot| spread(slot.hash),
        );
        self.states.push(State { object: object.unbind(), moves: None, is_goal: None });
        Ok(id)
    }

    pub fn object<'py>(&self, py: Python<'py>, id: u32) -> &Bound<'py, PyAny> {
        self.states[id as usize].object.bind(py)
    }

    /// The places of a state's moves, for [`edge`](Self::edge).
    pub fn expand(
        &mut self,
        id: u32,
        successors: &Bound<'_, PyAny>,
        is_weighted: bool,
    ) -> PyResult<Range<usize>> {
        if let Some(moves) = &self.states[id as usize].moves {
            return Ok(moves.clone());
        }
        let (py, first) = (successors.py(), self.targets.len());
        for item in successors.call1((self.object(py, id),))?.try_iter()? {
            let mut next = item?;
            if is_weighted {
                let (state, cost) = pair(&next)?;
                let Some((cost, is_float)) = amount::of_cost(&cost, self.object(py, id))? else { continue };
                self.costs.try_reserve(1).map_err(|_| out_of_memory())?;
                self.costs.push(cost);
                (next, self.has_floats) = (state, self.has_floats | is_float);
            }
            let target = self.id(next)?;
            self.targets.try_reserve(1).map_err(|_| out_of_memory())?;
            self.targets.push(target);
            if self.targets.len().is_multiple_of(SIGNALS_EVERY) {
                py.check_signals()?;
            }
        }
        Ok(self.states[id as usize].moves.insert(first..self.targets.len()).clone())
    }

    pub fn edge(&self, at: usize) -> (u32, u128) {
        (self.targets[at], self.costs.get(at).copied().unwrap_or(1))
    }

    pub fn is_goal(&mut self, id: u32, goal: &Bound<'_, PyAny>) -> PyResult<bool> {
        let State { object, is_goal, .. } = &mut self.states[id as usize];
        Ok(match *is_goal {
            Some(known) => known,
            None => *is_goal.insert(goal.call1((&*object,))?.is_truthy()?),
        })
    }

    pub fn estimate(&mut self, id: u32, estimate: &Bound<'_, PyAny>) -> PyResult<Estimate<u128>> {
        self.estimates.try_reserve(self.states.len() - self.estimates.len()).map_err(|_| out_of_memory())?;
        self.estimates.resize(self.states.len(), None);
        let (object, slot) =
            (self.states[id as usize].object.bind(estimate.py()), &mut self.estimates[id as usize]);
        Ok(match *slot {
            Some(known) => known,
            None => *slot.insert(amount::of_estimate(&estimate.call1((object,))?, object)?),
        })
    }
}

/// Python hashes a small integer to itself, but the table wants all 64 bits mixed.
fn spread(hash: u32) -> u64 {
    let product = u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ product >> 32
}

fn pair<'py>(item: &Bound<'py, PyAny>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
    let unpacked =
        item.extract().or_else(|_| item.extract().map(|[state, cost]: [Bound<'py, PyAny>; 2]| (state, cost)));
    unpacked.map_err(|_| PyTypeError::new_err(format!("successors must yield (state, cost), not {item:?}")))
}

fn out_of_memory() -> PyErr {
    PyMemoryError::new_err("the search's states do not fit in memory")
}
