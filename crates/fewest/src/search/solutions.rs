//! Every cheapest path.

use std::fmt;

use num_bigint::BigUint;

use super::offer::Task;
use crate::error::ErrorOf;
use crate::limits::Watch;
use crate::order::{Web, outcome};
use crate::{Algorithm, Breach, Cost, Error, Estimate, Method, Outcome, Path, Search, Space, SyncSpace};

/// The result of [`Search::solve_all`].
#[must_use]
pub struct Solutions<'a, S: Space> {
    space: &'a S,
    outcome: Outcome<S::State, S::Move, S::Cost>,
    count: Option<Count>,
    web: Option<Web<'a, S>>,
}

impl<S: Space> fmt::Debug for Solutions<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("count", &self.count).finish_non_exhaustive()
    }
}

/// A whole number of any size. It prints in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        (&self.0).try_into().ok()
    }
}

impl From<u64> for Count {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<'a, S: SyncSpace> Search<'a, S> {
    /// Finds all the cheapest paths, to count or list them. Two moves to the same state make two paths.
    ///
    /// It runs A\* if there is an estimate and the method is not [`Method::Bfs`], and otherwise one-sided
    /// search, on one thread. It keeps two costs and 8 bytes for each state. If it meets a move that costs
    /// nothing it fails with [`Error::FreeMove`], since the paths might then be endless.
    ///
    /// ```
    /// # use fewest::{Costs, Search, Space};
    /// # struct Streets;
    /// # impl Space for Streets {
    /// #     type State = (u8, u8);
    /// #     type Move = char;
    /// #     type Cost = u32;
    /// #     type Error = std::convert::Infallible;
    /// #     fn costs(&self) -> Costs { Costs::Unit }
    /// #     fn moves(&self, &(x, y): &(u8, u8), next: &mut impl FnMut(char, (u8, u8), u32)) -> Result<(), Self::Error> {
    /// #         next('R', (x + 1, y), 1);
    /// #         next('D', (x, y + 1), 1);
    /// #         Ok(())
    /// #     }
    /// #     fn is_goal(&self, &corner: &(u8, u8)) -> Result<bool, Self::Error> { Ok(corner == (2, 2)) }
    /// # }
    /// // Two blocks right and two down, in any order.
    /// let solutions = Search::new(&Streets).solve_all([(0, 0)])?;
    /// assert_eq!(solutions.count(), Some(&6.into()));
    /// assert_eq!(solutions.paths().nth(1).unwrap()?.moves, ['R', 'D', 'R', 'D']);
    /// # Ok::<(), fewest::Error<(u8, u8), std::convert::Infallible>>(())
    /// ```
    pub fn solve_all(
        &self,
        starts: impl IntoIterator<Item = S::State>,
    ) -> Result<Solutions<'a, S>, Error<S::State, S::Error>> {
        let (space, starts) = (self.space, Vec::from_iter(starts));
        let watch = &mut Watch::start(&self.limits);
        self.algorithm(&starts)?;
        let guided = self.method != Method::Bfs && self.is_estimated(&starts);
        let algorithm = if guided { Algorithm::AStar } else { self.one_sided() };

        let hopeless = starts.iter().all(|start| space.estimate(start) == Estimate::Hopeless);
        let starts = if hopeless { &[] } else { &starts[..] };
        let mut stores = self.stores(Task::Cheapest, starts, watch)?;
        let counted = stores.run(watch, |stores, watch| {
            let search = stores.current.cheapest(space, guided, &watch.allowance)?;
            let web = Web::new(space, search, starts, watch)?;
            Ok((web.as_ref().map_or(Ok(BigUint::ZERO), |web| web.count(watch))?, web))
        });
        let (count, web, first) = match counted {
            Ok((count, web)) => {
                let first = web.as_ref().and_then(|web| Paths::new(space, web).next()).transpose()?;
                (Some(Count(count)), web, Ok(first))
            }
            Err(halt) => (None, None, Err(halt)),
        };
        let outcome = outcome(first, watch, (algorithm, Some(stores.current.store())))?;
        Ok(Solutions { space, outcome, count, web })
    }
}

impl<S: Space> Solutions<'_, S> {
    /// How the search ended. If solved, it has the first of the [`paths`](Self::paths).
    pub fn outcome(&self) -> &Outcome<S::State, S::Move, S::Cost> {
        &self.outcome
    }

    /// Like [`outcome`](Self::outcome), by value.
    pub fn into_outcome(self) -> Outcome<S::State, S::Move, S::Cost> {
        self.outcome
    }

    /// The number of cheapest paths, or `None` if the search gave up.
    pub fn count(&self) -> Option<&Count> {
        self.count.as_ref()
    }

    /// The cheapest paths, ordered by their start and then by each move, as the space lists them.
    ///
    /// Each takes time linear in its length, whatever their number. There are none if the search gave up.
    pub fn paths(
        &self,
    ) -> impl Iterator<Item = Result<Path<S::State, S::Move, S::Cost>, Error<S::State, S::Error>>> {
        self.web.iter().flat_map(|web| Paths::new(self.space, web))
    }
}

/// Goes through the paths as an odometer goes through numbers.
struct Paths<'w, 'a, S: Space> {
    space: &'a S,
    web: &'w Web<'a, S>,
    start: usize,
    /// For each step of the next path, which of the moves that stay in the web it takes, and of how many.
    /// Steps past the end take the first.
    choices: Vec<(usize, usize)>,
}

impl<'w, 'a, S: Space> Paths<'w, 'a, S> {
    fn new(space: &'a S, web: &'w Web<'a, S>) -> Self {
        Self { space, web, start: 0, choices: Vec::new() }
    }

    fn walk(&mut self, start: &S::State) -> Result<Path<S::State, S::Move, S::Cost>, ErrorOf<S>> {
        let mut path = Path { states: vec![start.clone()], moves: Vec::new(), cost: S::Cost::ZERO };
        while path.cost < self.web.cost {
            let (step, mut chosen, mut options) = (path.moves.len(), None, 0);
            let (state, choice) = (&path.states[step], self.choices.get(step).map_or(0, |choice| choice.0));
            let moved = self.space.moves(state, &mut |name, next, cost| {
                let cost = path.cost.checked_add(cost);
                if self.web.member(&next, cost).is_some() {
                    if options == choice {
                        chosen = cost.map(|cost| (name, next, cost));
                    }
                    options += 1;
                }
            });
            moved.map_err(|error| Error::Rules { state: state.clone(), error })?;
            let (name, next, cost) = chosen.ok_or(Error::Breach(Breach::Retrace))?;
            self.choices.resize(self.choices.len().max(step + 1), (0, options));
            path.moves.push(name);
            path.states.push(next);
            path.cost = cost;
        }
        Ok(path)
    }
}

impl<S: Space> Iterator for Paths<'_, '_, S> {
    type Item = Result<Path<S::State, S::Move, S::Cost>, ErrorOf<S>>;

    fn next(&mut self) -> Option<Self::Item> {
        let path = self.walk(self.web.starts.get(self.start)?);
        while self.choices.pop_if(|(choice, options)| *choice + 1 == *options).is_some() {}
        match self.choices.last_mut() {
            Some((choice, _)) => *choice += 1,
            None => self.start += 1,
        }
        Some(path)
    }
}
