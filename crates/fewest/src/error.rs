//! Why a search could not be carried out. Running out of time or memory is an [`Outcome`](crate::Outcome).

use std::fmt;

use crate::{Method, Reason, Space, SpillError, Store, TableError};

/// A failure of the rules, or a request that does not suit them.
///
/// Any query may fail with [`Rules`](Self::Rules) or [`Breach`](Self::Breach). The others answer to something that
/// was asked for: a method, a store, a count, a table or a folder.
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
    /// Cheapest paths were to be counted or put in order, but a move costs nothing.
    #[error("cheapest paths cannot be counted or ordered where a move costs 0")]
    FreeMove,
    /// The space contradicted something it declared.
    #[error(transparent)]
    Breach(Breach),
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

/// A declaration that the search found to be false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Breach {
    /// A move's cost is not among those that [`Space::costs`] declares.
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
    /// [`Space::goals`] listed a state that [`Space::is_goal`] rejects.
    #[error("a listed goal is not a goal")]
    Goals,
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

/// What ends a search early without the space's own code failing. It is small, as hot loops return it,
/// and aligned, so that a result's number is not moved about in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub(crate) enum Trouble {
    Stop(Reason),
    FreeMove,
    Breach(Breach),
}

impl Trouble {
    pub const MEMORY: Self = Self::Stop(Reason::Memory);
    pub const OVERFLOW: Self = Self::Stop(Reason::Overflow);
    pub const ENCODING: Self = Self::Breach(Breach::Encoding);
    pub const MOVES: Self = Self::Breach(Breach::Moves);
    pub const RETRACE: Self = Self::Breach(Breach::Retrace);
}

/// Anything that ends a search early.
pub(crate) enum Halt<S: Space> {
    Trouble(Trouble),
    Rules(Box<(S::State, S::Error)>),
}

pub(crate) type ErrorOf<S> = Error<<S as Space>::State, <S as Space>::Error>;

impl<S: Space> Halt<S> {
    /// Attaches the state to an error from the rules.
    #[inline(always)]
    pub fn blame<T>(state: &S::State, result: Result<T, S::Error>) -> Result<T, Self> {
        result.map_err(|error| match S::reason_to_stop(&error) {
            Some(reason) => Trouble::Stop(reason).into(),
            None => Self::Rules(Box::new((state.clone(), error))),
        })
    }

    /// Splits giving up, which is an outcome, from errors.
    pub fn into_reason(self) -> Result<Reason, ErrorOf<S>> {
        match self {
            Self::Trouble(Trouble::Stop(reason)) => Ok(reason),
            Self::Trouble(Trouble::FreeMove) => Err(Error::FreeMove),
            Self::Trouble(Trouble::Breach(breach)) => Err(Error::Breach(breach)),
            Self::Rules(fault) => Err(Error::Rules { state: fault.0, error: fault.1 }),
        }
    }
}

impl<S: Space> From<Trouble> for Halt<S> {
    fn from(trouble: Trouble) -> Self {
        Self::Trouble(trouble)
    }
}
