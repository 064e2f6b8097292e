//! The one way in which any part of the engine ends a query early.

use super::{Breach, Error};
use crate::outcome::Reason;

/// An [`Error`] without the space's types.
///
/// In [`Error::Rules`], `state` is the key of the state, if it has one. `error` is the number under which the
/// space's own error is kept, or `None` if the rules failed in another process.
pub type KeyError = Error<Vec<u64>, Option<usize>>;

/// Why a query ends early. Hot loops return it, so what is large is boxed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Abort {
    /// It gives up, which is an outcome.
    Stop(Reason),
    Breach(Breach),
    Error(Box<KeyError>),
}

impl Abort {
    pub const MEMORY: Self = Self::Stop(Reason::Memory);
    pub const OVERFLOW: Self = Self::Stop(Reason::Overflow);
    pub const ENCODING: Self = Self::Breach(Breach::Encoding);
    pub const MOVES: Self = Self::Breach(Breach::Moves);
    pub const RETRACE: Self = Self::Breach(Breach::Retrace);

    /// The key and the number of a failure of the rules.
    pub fn fault(&self) -> Option<(&[u64], Option<usize>)> {
        match self {
            Self::Error(error) => match &**error {
                Error::Rules { state, error } => Some((state, *error)),
                _ => None,
            },
            _ => None,
        }
    }

    /// Names the state in a failure of the rules.
    pub fn with_key(self, key: &[u64]) -> Self {
        match self.fault() {
            Some((_, error)) => Error::Rules { state: key.into(), error }.into(),
            None => self,
        }
    }

    /// The reason to give up, or else the error. `fault` looks up a failure of the rules by its number.
    pub fn into_reason<State, E>(
        self,
        fault: impl FnOnce(usize) -> Option<(State, E)>,
    ) -> Result<Reason, Error<State, E>> {
        Err(match self {
            Self::Stop(reason) => return Ok(reason),
            Self::Breach(breach) => Error::Breach(breach),
            Self::Error(error) => match *error {
                Error::Rules { error, .. } => match error.and_then(fault) {
                    Some((state, error)) => Error::Rules { state, error },
                    None => Error::Breach(Breach::Retrace),
                },
                Error::UnfitMethod { asked, fitting } => Error::UnfitMethod { asked, fitting },
                Error::UnfitStore(store) => Error::UnfitStore(store),
                Error::FreeMove => Error::FreeMove,
                Error::Breach(breach) | Error::BreachAt { breach, .. } => Error::Breach(breach),
                Error::TooLarge(error) => Error::TooLarge(error),
                Error::Table(error) => Error::Table(error),
                Error::InMemoryOnly(why) => Error::InMemoryOnly(why),
                Error::Spill(error) => Error::Spill(error),
                Error::Stranger(process) => Error::Stranger(process),
            },
        })
    }
}

impl From<KeyError> for Abort {
    #[cold]
    fn from(error: KeyError) -> Self {
        Self::Error(error.into())
    }
}
