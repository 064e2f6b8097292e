//! The rules of a puzzle, as the search sees them.

use std::hash::Hash;

use crate::{Cost, Fingerprint, Reason};

/// States, and the moves between them.
///
/// Every method must give the same answer each time it is asked: the search repeats calls to name the
/// moves of a path, and may start again in a denser store.
///
/// ```
/// use fewest::{Costs, Search, Space};
/// use std::convert::Infallible;
///
/// /// Reach a number from 1 by adding one and doubling.
/// struct Reach(u32);
///
/// impl Space for Reach {
///     type State = u32;
///     type Move = &'static str;
///     type Cost = u32;
///     type Error = Infallible;
///
///     fn costs(&self) -> Costs {
///         Costs::Unit
///     }
///
///     fn moves(&self, &n: &u32, next: &mut impl FnMut(&'static str, u32, u32)) -> Result<(), Infallible> {
///         next("add", n + 1, 1);
///         next("double", n * 2, 1);
///         Ok(())
///     }
///
///     fn is_goal(&self, &n: &u32) -> Result<bool, Infallible> {
///         Ok(n == self.0)
///     }
/// }
///
/// let path = Search::new(&Reach(10)).solve([1])?.into_path().unwrap();
/// assert_eq!(path.moves, ["add", "double", "add", "double"]);
/// # Ok::<(), fewest::Error<u32, Infallible>>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a state space",
    note = "implement `fewest::Space` for it, or pass closures to `fewest::bfs_search` or `fewest::dijkstra_search`"
)]
pub trait Space {
    /// A position of the puzzle. Equal states must have the same moves.
    type State: Clone + Eq + Hash;
    /// The name of a move. Only the moves of the final path are kept.
    type Move;
    /// What moves cost; `u32` suits most puzzles.
    type Cost: Cost;
    /// How the rules can fail; [`Infallible`](std::convert::Infallible) if they cannot.
    type Error;

    /// Which costs occur. This picks BFS, 0-1 BFS or Dijkstra, and each move met is checked against it.
    fn costs(&self) -> Costs;

    /// Calls `next(name, successor, cost)` for each move from `state`.
    ///
    /// Mark it `#[inline]`, so that it is compiled into the search's loop for the processor at hand.
    fn moves(
        &self,
        state: &Self::State,
        next: &mut impl FnMut(Self::Move, Self::State, Self::Cost),
    ) -> Result<(), Self::Error>;

    /// Makes the moves of the first few of `states` at once, if that is faster, and returns how many those are.
    /// For each in turn it calls `next(place, successor, cost)` as [`moves`](Self::moves) would. It stops before
    /// a state in which the rules fail.
    #[doc(hidden)] // Not yet promised.
    #[inline(always)]
    fn batch_moves(
        &self,
        states: &[Self::State],
        next: &mut impl FnMut(usize, Self::State, Self::Cost),
    ) -> usize {
        let _ = (states, next);
        0
    }

    /// Whether `state` ends the search.
    fn is_goal(&self, state: &Self::State) -> Result<bool, Self::Error>;

    /// Every state that [`is_goal`](Self::is_goal) accepts, if they are few enough to list.
    ///
    /// Bidirectional search starts from them, and the block stores look them up instead of testing
    /// each state. So a goal that is left out may never be found.
    fn goals(&self) -> Option<Vec<Self::State>> {
        None
    }

    /// Whether the search may follow moves backwards.
    fn backward(&self) -> Backward {
        Backward::Unknown
    }

    /// Calls `previous(predecessor, cost)` for each move that ends in `state`.
    ///
    /// Override it to declare [`Backward::Predecessors`]. If it leaves out a move, the search may miss the
    /// paths that use it.
    ///
    /// # Panics
    ///
    /// The default suits only [`Backward::Reversible`], and panics in a space that declares the other.
    #[inline]
    fn predecessors(
        &self,
        state: &Self::State,
        previous: &mut impl FnMut(Self::State, Self::Cost),
    ) -> Result<(), Self::Error> {
        assert!(
            self.backward() != Backward::Predecessors,
            "`Space::predecessors` is declared but not written"
        );
        self.moves(state, &mut |_, neighbour, cost| previous(neighbour, cost))
    }

    /// A lower bound on the cost from `state` to the nearest goal, for A\* and IDA\*.
    ///
    /// It must never be too high. It need not be consistent from one state to the next.
    fn estimate(&self, state: &Self::State) -> Estimate<Self::Cost> {
        let _ = state;
        Estimate::Unknown
    }

    /// Whether `error` means that the rules gave up, as slow ones may once they see a limit pass. The search
    /// then stops for that reason, with what it has found, and does not fail.
    fn reason_to_stop(error: &Self::Error) -> Option<Reason> {
        let _ = error;
        None
    }

    /// Identifies these rules: their parameters, their goals and the order of their moves, but no start.
    /// A [`Table`](crate::Table) needs it, to tell its own puzzle from others.
    fn fingerprint(&self) -> Option<Fingerprint> {
        None
    }
}

/// A [`Space`] that threads can share, as a [`Search`](crate::Search) needs. It is implemented for you.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a state space that threads can share",
    note = "implement `fewest::Space` for it, or pass closures to `fewest::bfs_search` or `fewest::dijkstra_search`",
    note = "a space must be `Sync`, its states `Send + Sync` and its errors `Send`: use `Arc` for `Rc`, and `Mutex` for `RefCell`",
    note = "`fewest::bfs`, `fewest::dijkstra` and `fewest::Searcher` need none of that"
)]
pub trait SyncSpace: Space<State: Send + Sync, Error: Send> + Sync {}

#[diagnostic::do_not_recommend]
impl<S: Space<State: Send + Sync, Error: Send> + Sync> SyncSpace for S {}

/// Which costs the moves of a space have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Costs {
    /// Every move costs 1.
    Unit,
    /// Every move costs 0 or 1.
    ZeroOrOne,
    /// A move costs any amount that is not negative.
    Any,
}

/// What is known of a space's moves backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backward {
    /// Nothing: the search only goes forwards.
    Unknown,
    /// Every move can be undone by one move of the same cost. A search that relies on this checks each move
    /// in a debug build, and a sample in a release build. If it is false and that goes unseen, a census may count
    /// states twice and never end, and a path or a table may be missed or not the cheapest.
    Reversible,
    /// [`Space::predecessors`] lists them.
    Predecessors,
}

/// What is known of the cost from a state to the nearest goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Estimate<C> {
    /// Nothing. A\* and IDA\* fit only if something is known at a start; elsewhere this counts as zero.
    Unknown,
    /// It is this much or more.
    AtLeast(C),
    /// No goal can be reached.
    Hopeless,
}

impl<C: Cost> Estimate<C> {
    /// The bound as a number, or `None` if no goal can be reached.
    #[inline]
    pub(crate) fn bound(self) -> Option<C> {
        match self {
            Self::Unknown => Some(C::ZERO),
            Self::AtLeast(cost) => Some(cost.max(C::ZERO)),
            Self::Hopeless => None,
        }
    }
}
