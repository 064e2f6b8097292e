//! Picks the order of search, and the stores to try.

use std::sync::Arc;

use super::offer::{Offer, Price, Task};
use crate::error::{ErrorOf, Halt, Trouble};
use crate::limits::Watch;
use crate::{Algorithm, Backward, Breach, Costs, Error, Estimate, Method, Search, Space, Store, SyncSpace};

/// An array this small is cleared sooner than it is thought about.
const SMALL: u64 = 4 << 20;
/// A search tries a hash table first, until it has used this fraction of the array's size.
const PROBE: u64 = 32;

type Shared<'a, S> = Arc<dyn Offer<'a, S> + 'a>;

/// The store in use, and the one to start again in if it runs out of memory.
pub struct Stores<'a, S: Space> {
    pub current: Shared<'a, S>,
    stage: Stage<'a, S>,
}

enum Stage<'a, S: Space> {
    /// The current store is sparse, and has a lower ceiling.
    Probe {
        dense: Shared<'a, S>,
    },
    /// The current store is dense, and the system may refuse it.
    Dense {
        sparse: Shared<'a, S>,
    },
    Last,
}

impl<S: Space> Stores<'_, S> {
    /// Moves on to the next store if that may cure `halt`. The old one must have been dropped.
    pub fn recover(&mut self, halt: Halt<S>, watch: &mut Watch<S::Cost>) -> Result<(), Halt<S>> {
        match (&halt, std::mem::replace(&mut self.stage, Stage::Last)) {
            (Halt::Trouble(Trouble::MEMORY), Stage::Probe { dense }) => {
                self.stage = Stage::Dense { sparse: std::mem::replace(&mut self.current, dense) };
            }
            (Halt::Trouble(Trouble::MEMORY), Stage::Dense { sparse }) if watch.states == 0 => {
                self.current = sparse
            }
            _ => return Err(halt),
        }
        watch.set_probe(None);
        watch.states = 0;
        Ok(())
    }

    /// Runs `query` in each store until one has the memory for it.
    pub fn run<T>(
        &mut self,
        watch: &mut Watch<S::Cost>,
        mut query: impl FnMut(&Self, &mut Watch<S::Cost>) -> Result<T, Halt<S>>,
    ) -> Result<T, Halt<S>> {
        loop {
            match query(self, watch) {
                Ok(answer) => {
                    watch.set_probe(None);
                    return Ok(answer);
                }
                Err(halt) => self.recover(halt, watch)?,
            }
        }
    }
}

impl<'a, S: SyncSpace> Search<'a, S> {
    /// Picks the order for `solve`.
    pub(super) fn algorithm(&self, starts: &[S::State]) -> Result<Algorithm, ErrorOf<S>> {
        match self.method {
            Method::Auto => self.fit(self.preferred, starts).or_else(|_| self.fit(Method::Auto, starts)),
            asked => self.fit(asked, starts),
        }
    }

    fn fit(&self, method: Method, starts: &[S::State]) -> Result<Algorithm, ErrorOf<S>> {
        let estimated = !self.in_move_order && self.is_estimated(starts);
        let descends = !self.in_move_order && self.tree.is_some();
        // Listing the goals can be dear, so it comes last.
        let meets = || {
            !self.in_move_order && self.space.backward() != Backward::Unknown && self.space.goals().is_some()
        };
        let floods = self.store == Some(Store::Blocks)
            || self.store.is_none() && self.offers.iter().any(|offer| offer.prefers_flood());
        let algorithm = match method {
            Method::Bfs => self.one_sided(),
            Method::Auto if floods => self.one_sided(),
            Method::Auto | Method::IdaStar if descends => Algorithm::IdaStar,
            Method::Auto | Method::AStar if estimated => Algorithm::AStar,
            Method::IdaStar if estimated => Algorithm::IdaStar,
            Method::Auto | Method::Bidirectional if meets() => Algorithm::Bidirectional,
            Method::Auto => self.one_sided(),
            asked => {
                let mut fitting = vec![Method::Auto, Method::Bfs];
                fitting.extend(meets().then_some(Method::Bidirectional));
                fitting.extend(estimated.then_some(Method::AStar));
                fitting.extend((estimated || descends).then_some(Method::IdaStar));
                return Err(Error::UnfitMethod { asked, fitting });
            }
        };
        Ok(algorithm)
    }

    /// The order for a query that has no goal.
    pub(super) fn sweeping_algorithm(&self) -> Result<Algorithm, ErrorOf<S>> {
        match self.method {
            Method::Auto | Method::Bfs => Ok(self.one_sided()),
            asked => Err(Error::UnfitMethod { asked, fitting: vec![Method::Auto, Method::Bfs] }),
        }
    }

    pub(super) fn is_estimated(&self, starts: &[S::State]) -> bool {
        starts.iter().any(|start| self.space.estimate(start) != Estimate::Unknown)
    }

    pub(super) fn one_sided(&self) -> Algorithm {
        match self.space.costs() {
            Costs::Unit => Algorithm::Bfs,
            Costs::ZeroOrOne => Algorithm::ZeroOneBfs,
            Costs::Any => Algorithm::Dijkstra,
        }
    }

    /// Picks the stores for a task, and lowers the watch's ceiling if the first is a probe.
    pub(super) fn stores(
        &self,
        task: Task,
        starts: &[S::State],
        watch: &mut Watch<S::Cost>,
    ) -> Result<Stores<'a, S>, ErrorOf<S>> {
        self.require_memory()?;
        let (dense, sparse) = self.offers_for(task, starts, self.limits.memory as u64)?;
        Ok(match (dense.into_iter().next(), sparse) {
            (Some((bytes, dense)), Some(sparse)) if bytes > SMALL => {
                watch.set_probe(usize::try_from(bytes / PROBE).ok());
                Stores { current: sparse, stage: Stage::Probe { dense } }
            }
            (Some((_, dense)), Some(sparse)) => Stores { current: dense, stage: Stage::Dense { sparse } },
            (Some((_, only)), None) | (None, Some(only)) => Stores { current: only, stage: Stage::Last },
            (None, None) => return Err(Error::UnfitStore(self.store.unwrap_or(Store::Hashed))),
        })
    }

    pub(super) fn require_memory(&self) -> Result<(), ErrorOf<S>> {
        if self.venue.is_none() {
            Ok(())
        } else {
            Err(Error::InMemoryOnly("it is neither a census nor a search for one path"))
        }
    }

    /// The dense stores that serve a task in `room` bytes, the best first and each with its price, and the
    /// best sparse one.
    pub(super) fn offers_for(
        &self,
        task: Task,
        starts: &[S::State],
        room: u64,
    ) -> Result<(Vec<(u64, Shared<'a, S>)>, Option<Shared<'a, S>>), ErrorOf<S>> {
        if self.space.costs() != Costs::Unit && self.offers.iter().any(|offer| offer.store() == Store::Blocks)
        {
            return Err(Error::UnfitStore(Store::Blocks));
        }
        let allowed =
            self.offers.iter().filter(|offer| self.store.is_none_or(|store| store == offer.store()));
        let (mut sparse, mut dense) = (Vec::new(), Vec::new());
        for offer in allowed {
            match offer.price(task) {
                Some(_) if !starts.iter().all(|start| offer.keeps(start)) => {
                    return Err(Error::Breach(Breach::Encoding));
                }
                Some(Price::Sparse { merit }) => sparse.push((merit, offer.clone())),
                Some(Price::Dense(bytes)) => dense.push((bytes, offer.clone())),
                None => {}
            }
        }
        dense.retain(|&(bytes, _)| self.store.is_some() || bytes <= room);
        let (mut dense, others): (Vec<_>, _) =
            dense.into_iter().rev().partition(|(_, offer)| offer.store() == Store::Blocks);
        dense.extend(others);
        let sparse = sparse.into_iter().max_by_key(|&(merit, _)| merit).map(|(_, offer)| offer);
        Ok((dense, sparse))
    }
}
