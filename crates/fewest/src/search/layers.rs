//! Every reachable state, a layer at a time.

use std::fmt;

use super::offer::{Task, Wanted};
use super::plan::Stores;
use crate::error::{ErrorOf, Halt, Trouble};
use crate::limits::Watch;
use crate::order::{self, Flooding, Sweep};
use crate::{Algorithm, Census, Error, Layer, Reason, Search, Space, Stats, SyncSpace};

/// A search that goes on one layer of equal cost each time it is asked. See [`Search::layers`].
pub struct Layers<'a, S: Space> {
    pub(super) walk: Walk<'a, S>,
    pub(super) watch: Watch<'a, S::Cost>,
    /// What every further step returns, once the search is over.
    end: Option<Step<S::Cost>>,
}

impl<S: Space> fmt::Debug for Layers<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Layers").field("stats", &self.stats()).finish_non_exhaustive()
    }
}

/// What [`Layers::step`] came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Step<C> {
    /// It finished this layer, which is not empty.
    Layer(Layer<C>),
    /// There are no more states.
    Done,
    /// It gave up.
    Stopped(Reason),
}

/// A sweep that starts again in another store if it must, and passes over the layers already given.
pub(super) struct Walk<'a, S: Space> {
    space: &'a S,
    starts: Vec<S::State>,
    algorithm: Algorithm,
    stores: Stores<'a, S>,
    sweep: Option<Box<dyn Sweep<S> + 'a>>,
    given: usize,
}

impl<'a, S: Space> Walk<'a, S> {
    /// Goes through every layer, and lets `finished` look at each.
    pub fn census(
        &mut self,
        watch: &mut Watch<S::Cost>,
        finished: &mut dyn FnMut(&dyn Sweep<S>, &mut Watch<S::Cost>) -> Result<(), Trouble>,
    ) -> Result<Census<S::Cost>, ErrorOf<S>> {
        let kind = (self.algorithm, None);
        let advance = |watch: &mut Watch<S::Cost>| {
            let layer = self.advance(watch)?;
            self.sweep.as_deref().map_or(Ok(()), |sweep| finished(sweep, watch))?;
            Ok(layer)
        };
        let mut census = order::census(watch, advance, kind)?;
        census.stats.store = Some(self.stores.current.store());
        Ok(census)
    }

    fn advance(&mut self, watch: &mut Watch<S::Cost>) -> Result<Option<Layer<S::Cost>>, Halt<S>> {
        loop {
            let sweep = self.sweep.take().map_or_else(|| self.open(watch), Ok);
            match sweep.and_then(|mut sweep| Ok((sweep.advance(watch)?, sweep))) {
                Ok((layer, sweep)) => {
                    (self.sweep, self.given) = (layer.map(|_| sweep), self.given + 1);
                    return Ok(layer);
                }
                Err(halt) => self.stores.recover(halt, watch)?,
            }
        }
    }

    fn open(&self, watch: &mut Watch<S::Cost>) -> Result<Box<dyn Sweep<S> + 'a>, Halt<S>> {
        let store = &self.stores.current;
        let mut sweep: Box<dyn Sweep<S>> = if self.algorithm == Algorithm::Bfs {
            Box::new(Flooding::new(
                store.flood(self.space, &self.starts, Wanted::Layers, &watch.allowance)?,
                &self.starts,
            ))
        } else {
            let mut search = store.cheapest(self.space, false, &watch.allowance)?;
            search.plant(&self.starts)?;
            search
        };
        for _ in 0..self.given {
            sweep.advance(watch)?;
        }
        Ok(sweep)
    }
}

impl<'a, S: SyncSpace> Search<'a, S> {
    /// Counts the states at each least cost from `starts`, making each state's moves once. Goals play no part.
    pub fn census(
        &self,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<Census<S::Cost>, Error<S::State, S::Error>> {
        if let Some(venue) = &self.venue {
            return self.census_at(venue, &Vec::from_iter(starts));
        }
        let Layers { mut walk, mut watch, .. } = self.layers(starts)?;
        walk.census(&mut watch, &mut |_, _| Ok(()))
    }

    /// Begins a census that goes on only when asked, and shows each layer's states. The time limit runs
    /// from this call.
    pub fn layers(
        &self,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<Layers<'a, S>, Error<S::State, S::Error>> {
        let (starts, mut watch) = (Vec::from_iter(starts), Watch::start(&self.limits));
        let algorithm = self.sweeping_algorithm()?;
        let task = if algorithm == Algorithm::Bfs { Task::Flood(Wanted::Layers) } else { Task::Cheapest };
        let stores = self.stores(task, &starts, &mut watch)?;
        let walk = Walk { space: self.space, starts, algorithm, stores, sweep: None, given: 0 };
        Ok(Layers { walk, watch, end: None })
    }
}

impl<S: Space> Layers<'_, S> {
    /// Finishes the next layer. The first holds the starts, and whatever they reach for free.
    ///
    /// After an error, it tries the same layer again from the beginning of the search.
    pub fn step(&mut self) -> Result<Step<S::Cost>, Error<S::State, S::Error>> {
        if let Some(end) = self.end {
            return Ok(end);
        }
        let end = match self.walk.advance(&mut self.watch) {
            Ok(Some(layer)) => return Ok(Step::Layer(layer)),
            Ok(None) => Step::Done,
            Err(halt) => Step::Stopped(halt.into_reason().inspect_err(|_| self.watch.states = 0)?),
        };
        Ok(*self.end.insert(end))
    }

    /// Shows each state of the layer that the last step finished, if it did. Unless every move costs 1,
    /// they come in the order in which they were expanded.
    pub fn for_each_state(&self, mut each: impl FnMut(&S::State)) {
        if let Some(sweep) = &self.walk.sweep {
            sweep.visit(&mut each);
        }
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.watch.stats(self.walk.algorithm, Some(self.walk.stores.current.store()))
    }
}
