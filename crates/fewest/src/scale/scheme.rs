//! States as keys, and the rules in terms of keys.

use std::sync::Arc;

use super::Snag;
use crate::error::{Halt, Trouble};
use crate::limits::Buffer;
use crate::order::successors;
use crate::pack::Pack;
use crate::store::Wiring;
use crate::table::Ranking;
use crate::{Costs, Space, SyncSpace, cpu};

/// How a search keeps its states.
pub struct Scheme<'a, T> {
    pub codec: Box<dyn Codec<T> + 'a>,
    pub form: Form,
}

#[derive(Clone)]
pub enum Form {
    Packed,
    /// One word, below this count.
    Ranked(u64),
    /// One word: 128 times the block, plus the bit.
    Blocks(Arc<Wiring>),
}

/// Which last words the keys of a form can have.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub last: u64,
    /// In every second run of 64 keys, those that stand for no state.
    pub unused: u64,
}

impl Form {
    pub fn bounds(&self) -> Bounds {
        let (last, unused) = match self {
            Self::Packed => (u64::MAX, 0),
            Self::Ranked(count) => (count.saturating_sub(1), 0),
            Self::Blocks(wiring) => (
                ((wiring.all_shelves() * wiring.shelves.width()) as u64 * 128).saturating_sub(1),
                !(u64::MAX >> 8),
            ),
        };
        Bounds { last, unused }
    }
}

pub trait Codec<T>: Sync {
    /// The words in a key.
    fn width(&self) -> usize {
        1
    }

    /// Writes each state's key over zeros, or returns `None`.
    fn encode(&self, states: &[T], keys: &mut [u64]) -> Option<()>;

    fn decode(&self, key: &[u64]) -> T;
}

pub struct Packing<P>(pub Arc<P>);

impl<P: Pack + Send + Sync> Codec<P::Value> for Packing<P> {
    fn width(&self) -> usize {
        self.0.words()
    }

    fn encode(&self, states: &[P::Value], keys: &mut [u64]) -> Option<()> {
        let keys = keys.chunks_exact_mut(self.0.words());
        states.iter().zip(keys).all(|(state, key)| self.0.pack(state, key)).then_some(())
    }

    fn decode(&self, key: &[u64]) -> P::Value {
        self.0.unpack(key)
    }
}

impl<T> Codec<T> for Arc<dyn Ranking<T> + '_> {
    fn encode(&self, states: &[T], keys: &mut [u64]) -> Option<()> {
        self.ranks(states, keys)
    }

    fn decode(&self, key: &[u64]) -> T {
        self.unrank(key[0])
    }
}

/// A space whose states are keys. Several keys are given end to end.
pub trait Rules: Sync {
    fn width(&self) -> usize;

    /// Adds the successors of each of `keys`, in the order of the moves.
    fn successors(&self, keys: &[u64], out: &mut Buffer<u64>) -> Result<(), Snag>;

    fn is_goal(&self, key: &[u64]) -> Result<bool, Snag>;
}

pub struct Keyed<'a, S: Space> {
    pub space: &'a S,
    pub codec: &'a dyn Codec<S::State>,
}

impl<S: Space> Keyed<'_, S> {
    pub fn key(&self, state: &S::State) -> Option<Vec<u64>> {
        let mut key = vec![0; self.codec.width()];
        self.codec.encode(std::slice::from_ref(state), &mut key).map(|()| key)
    }

    /// The failure that [`Snag::Rules`] stands for.
    pub fn fault(&self, key: &[u64], seeks_goal: bool) -> Halt<S> {
        let state = self.codec.decode(key);
        let tested = if seeks_goal { self.space.is_goal(&state).map(drop) } else { Ok(()) };
        let moved = tested.and_then(|()| self.space.moves(&state, &mut |_, _, _| {}));
        Halt::blame(&state, moved).err().unwrap_or(Trouble::RETRACE.into())
    }
}

impl<S: SyncSpace> Rules for Keyed<'_, S> {
    fn width(&self) -> usize {
        self.codec.width()
    }

    fn successors(&self, keys: &[u64], out: &mut Buffer<u64>) -> Result<(), Snag> {
        let (width, mut states) = (self.width(), Buffer::new(out.allowance()));
        states.reserve(8 * keys.len() / width)?;
        cpu::tuned(
            #[inline(always)]
            || {
                for key in keys.chunks_exact(width) {
                    successors(self.space, Costs::Unit, &self.codec.decode(key), |next, _| states.push(next))
                        .map_err(|halt| snag(halt, key))?;
                }
                Ok::<_, Snag>(())
            },
        )?;
        let known = out.len();
        out.extend(std::iter::repeat_n(0, states.len() * width))?;
        Ok(self.codec.encode(&states, &mut out[known..]).ok_or(Trouble::ENCODING)?)
    }

    fn is_goal(&self, key: &[u64]) -> Result<bool, Snag> {
        let state = self.codec.decode(key);
        Halt::<S>::blame(&state, self.space.is_goal(&state)).map_err(|halt| snag(halt, key))
    }
}

#[cold]
fn snag<S: Space>(halt: Halt<S>, key: &[u64]) -> Snag {
    match halt {
        Halt::Trouble(trouble) => trouble.into(),
        Halt::Rules(_) => Snag::Rules(key.into()),
    }
}
