//! Why a search could not be carried out. Running out of time or memory is an [`Outcome`](crate::Outcome).

mod abort;
mod spill;
mod table;

pub(crate) use abort::Abort;
pub use spill::SpillError;
pub(crate) use spill::at;
pub use table::TableError;

use std::fmt;

use crate::choice::{Method, Store};

/// A failure of the rules, or a request that does not suit them.
///
/// Any query may fail with [`Rules`](Self::Rules), [`Breach`](Self::Breach) or [`BreachAt`](Self::BreachAt). The others
/// concern something that was asked for: a method, a store, a count, a table or a folder.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error<State, E> {
    /// The space's own code failed. Its error need not be a [`std::error::Error`], so it is no `source`.
    #[error("{error}")]
    #[non_exhaustive]
    Rules {
        /// The state it was asked about.
        state: State,
        /// What it returned.
        error: E,
    },
    /// The method asked for needs something that this space, or this kind of query, lacks.
    #[error("the method {asked} does not fit; these do: {}", Commas(fitting))]
    #[non_exhaustive]
    UnfitMethod {
        /// The method asked for.
        asked: Method,
        /// The methods that fit.
        fitting: Vec<Method>,
    },
    /// The store asked for was not offered, or cannot serve this query.
    #[error("the {0} store was not offered or does not fit this search")]
    UnfitStore(Store),
    /// Cheapest paths were to be counted or put in order, but a move on one of them costs nothing.
    #[error("cheapest paths cannot be counted or ordered where a move costs 0")]
    FreeMove,
    /// The space contradicted something it declared.
    #[error(transparent)]
    Breach(Breach),
    /// The same, where one state shows it: a state that came back changed from its rank or packing, or one with a
    /// move that cannot be undone.
    #[error("{breach}")]
    #[non_exhaustive]
    BreachAt {
        /// What is false.
        breach: Breach,
        /// That state.
        state: State,
    },
    /// A rank, packing or floor could not be built. No query gives this; it lets `?` serve for both.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// A table could not be made, written or used.
    #[error(transparent)]
    Table(#[from] TableError),
    /// The search was to run on disk or on a cluster, and cannot for this reason.
    #[error("this search can run only in one memory, as {0}")]
    InMemoryOnly(&'static str),
    /// The search cannot use its folder.
    #[error(transparent)]
    Spill(SpillError),
    /// The process of the cluster that has this number is making another query.
    #[error("process {0} was given another puzzle, start or question")]
    Stranger(usize),
}

impl<State, E> Error<State, E> {
    /// The false declaration of a [`Breach`](Self::Breach) or a [`BreachAt`](Self::BreachAt).
    pub fn breach(&self) -> Option<Breach> {
        match *self {
            Self::Breach(breach) | Self::BreachAt { breach, .. } => Some(breach),
            _ => None,
        }
    }
}

/// A declaration that the search found to be false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Breach {
    /// A move's cost is not among those that [`Space::costs`](crate::Space::costs) declares.
    #[error("a move has a cost that `Space::costs` rules out")]
    Cost,
    /// The rank or packing rejected a state, or did not give it back unchanged.
    #[error("a state does not fit its rank, packing or blocks")]
    Encoding,
    /// A path could not be retraced by the space's moves.
    #[error("a path cannot be retraced: the moves vary, or do not go backwards as declared")]
    Retrace,
    /// The moves are not of the kind that the block store was promised.
    #[error("the moves are not those that the block store assumes")]
    Moves,
    /// [`Space::goals`](crate::Space::goals) listed a state that [`Space::is_goal`](crate::Space::is_goal) rejects.
    #[error("a listed goal is not a goal")]
    Goals,
    /// A path through the representatives of [`Search::canonical`](crate::Search::canonical) stands for no real one.
    #[error("states with the same representative do not have the same moves and goals")]
    Symmetry,
    /// The moves are declared [`Reversible`](crate::Backward::Reversible), but one has no move back at its cost.
    #[error("a move cannot be undone, though `Space::backward` says that all can")]
    Reversible,
}

/// A rank, packing or floor was asked to cover more than it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TooLarge(pub(crate) &'static str);

struct Commas<'a>(&'a [Method]);

impl fmt::Display for Commas<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Method::to_string).collect::<Vec<_>>().join(", "))
    }
}
