//! Searches over Python's own objects. The engine sees only their numbers.

mod fixed_point;
mod ids;
mod known;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use fewest::{Breach, Cancel, Costs, Error, Estimate, Method, Outcome, Reason, Search, Space, Stats, pack};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use known::Known;

/// A space of callbacks. Each answer is kept, so none is asked twice.
struct Callbacks {
    successors: Py<PyAny>,
    goal: Option<Py<PyAny>>,
    estimate: Option<Py<PyAny>>,
    is_weighted: bool,
    known: Mutex<Known>,
    /// The first exception. It cancels the search, and is raised whatever that finds.
    raised: Mutex<Option<PyErr>>,
    cancel: Cancel,
}

/// Solves, or takes a census if there is no `goal`. Gives the keys of the result.
#[pyfunction]
pub fn search<'py>(
    start: &Bound<'py, PyAny>,
    successors: Py<PyAny>,
    goal: Option<Py<PyAny>>,
    estimate: Option<Py<PyAny>>,
    is_weighted: bool,
    time_limit: Option<f64>,
) -> PyResult<Bound<'py, PyDict>> {
    let (mut known, result) = (Known::default(), PyDict::new(start.py()));
    let start = known.id(start.clone())?;
    let (known, raised, cancel) = (Mutex::new(known), Mutex::default(), Cancel::new());
    let space = Callbacks { successors, goal, estimate, is_weighted, known, raised, cancel };
    let method = if space.estimate.is_some() { Method::AStar } else { Method::Bfs };
    let ids = pack::word(|&id: &u32| id.into(), |word| word as u32);
    let mut search = Search::keyed(&space).packed(ids).method(method).cancel(space.cancel.clone());
    if let Some(seconds) = time_limit {
        search = search.time_limit(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    }
    let stats = if space.goal.is_some() {
        space.solve(&search, start, &result)
    } else {
        space.census(&search, start, &result)
    }?;
    let figures = PyDict::new(result.py());
    figures.set_item("states", stats.states)?;
    figures.set_item("seconds", stats.elapsed.as_secs_f64())?;
    figures.set_item("algorithm", stats.algorithm.to_string())?;
    result.set_item("method", method.to_string())?;
    result.set_item("stats", figures)?;
    Ok(result)
}

impl Callbacks {
    fn solve(&self, search: &Search<'_, Self>, start: u32, result: &Bound<'_, PyDict>) -> PyResult<Stats> {
        let (outcome, py) = (self.raise_or_return(search.solve([start]))?, result.py());
        let known = lock(&self.known);
        match &outcome {
            Outcome::Solved { path, .. } => {
                result.set_item("status", "solved")?;
                let cost = self.number(py, path.cost, known.has_floats)?;
                result.set_item(
                    "cost",
                    if known.has_floats { cost.add(known.remainder(&path.states))? } else { cost },
                )?;
                result
                    .set_item("path", Vec::from_iter(path.states.iter().map(|&id| known.object(py, id))))?;
            }
            Outcome::Unsolvable { .. } => result.set_item("status", "unsolvable")?,
            &Outcome::Stopped { reason, lower_bound, .. } => {
                note_stop(reason, result)?;
                result.set_item("lower_bound", self.number(py, lower_bound, known.has_floats)?)?;
            }
        }
        Ok(*outcome.stats())
    }

    fn census(&self, search: &Search<'_, Self>, start: u32, result: &Bound<'_, PyDict>) -> PyResult<Stats> {
        let census = self.raise_or_return(search.census([start]))?;
        match census.stopped {
            Some(reason) => note_stop(reason, result)?,
            None => result.set_item("status", "complete")?,
        }
        result.set_item("states", census.total())?;
        result.set_item("layers", Vec::from_iter(census.layers.iter().map(|layer| layer.states)))?;
        result.set_item("layer_costs", Vec::from_iter(census.layers.iter().map(|layer| layer.cost)))?;
        Ok(census.stats)
    }

    fn raise_or_return<T>(&self, found: Result<T, Error<u32, Reason>>) -> PyResult<T> {
        lock(&self.raised).take().map_or(Ok(()), Err)?;
        found.map_err(|error| match error {
            Error::Breach(Breach::Retrace) => {
                crate::InputError::new_err("the estimate is more than the cost to go")
            }
            other => crate::InputError::new_err(other.to_string()),
        })
    }

    fn number<'py>(&self, py: Python<'py>, cost: u128, is_float: bool) -> PyResult<Bound<'py, PyAny>> {
        fixed_point::to_python(py, if self.is_weighted { cost } else { cost * fixed_point::ONE }, is_float)
    }

    /// Calls into Python, unless it has already raised.
    fn ask<T>(&self, question: impl FnOnce(Python<'_>, &mut Known) -> PyResult<T>) -> Result<T, Reason> {
        if self.cancel.is_cancelled() {
            return Err(Reason::Cancelled);
        }
        Python::attach(|py| question(py, &mut lock(&self.known))).map_err(|raised| {
            *lock(&self.raised) = Some(raised);
            self.cancel.cancel();
            Reason::Cancelled
        })
    }
}

fn note_stop(reason: Reason, result: &Bound<'_, PyDict>) -> PyResult<()> {
    if reason == Reason::Overflow {
        return Err(crate::InputError::new_err("the costs add up to 2**64 or more"));
    }
    result.set_item("status", "stopped")?;
    result.set_item("reason", fewest_verbs::stop_name(reason))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Space for Callbacks {
    type State = u32;
    type Move = ();
    type Cost = u128;
    /// Why to give up. An exception cancels the search, and is kept in `raised`.
    type Error = Reason;

    fn costs(&self) -> Costs {
        if self.is_weighted { Costs::Any } else { Costs::Unit }
    }

    fn reason_to_stop(&reason: &Reason) -> Option<Reason> {
        Some(reason)
    }

    fn moves(&self, &id: &u32, next: &mut impl FnMut((), u32, u128)) -> Result<(), Reason> {
        let moves = self.ask(|py, known| known.expand(id, self.successors.bind(py), self.is_weighted))??;
        // `next` may ask for an estimate, so the lock is not held.
        for at in moves {
            let (target, cost) = lock(&self.known).edge(at);
            next((), target, cost);
        }
        Ok(())
    }

    fn is_goal(&self, &id: &u32) -> Result<bool, Reason> {
        let Some(goal) = &self.goal else { return Ok(false) };
        self.ask(|py, known| known.is_goal(id, goal.bind(py)))
    }

    fn estimate(&self, &id: &u32) -> Estimate<u128> {
        let Some(estimate) = &self.estimate else { return Estimate::Unknown };
        self.ask(|py, known| known.estimate(id, estimate.bind(py))).unwrap_or(Estimate::AtLeast(0))
    }
}
