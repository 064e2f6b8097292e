//! The puzzles of the library rows. The peer and each store run the very same move code.

pub mod best_first;
mod hanoi;
mod pancakes;

use std::convert::Infallible;
use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;

use anyhow::{Context, Result};
use fewest::pack::Pack;
use fewest::rank::Rank;
use fewest::{Backward, Costs, Fingerprint, Search, Space, Store, TooLarge};

pub use hanoi::Hanoi;
pub use pancakes::Pancakes;

/// A puzzle whose state is one integer, and whose moves all cost 1 and can be undone.
pub trait Rules: Sync + 'static {
    type State: Copy + Debug + Eq + Hash + Send + Sync;

    const START: Self::State;

    fn successors(state: Self::State) -> impl Iterator<Item = Self::State>;

    fn packing() -> impl Pack<Value = Self::State> + Send + Sync;

    fn rank() -> Result<impl Rank<Value = Self::State> + Send + Sync, TooLarge>;
}

/// Counts the states with the closure that the peer is given.
pub fn by_closures<R: Rules>() -> Result<u64> {
    fewest::census(R::START, |&state| R::successors(state)).total().context("the census gave up")
}

/// Counts the states in a flat table of words.
pub fn packed<R: Rules>() -> Result<u64> {
    count(Search::new(&Unnamed::<R>::new()).packed(R::packing()).store(Store::Packed))
}

/// Counts the states in bitmaps.
pub fn ranked<R: Rules>() -> Result<u64> {
    count(Search::new(&Unnamed::<R>::new()).ranked(R::rank()?).store(Store::Ranked))
}

fn count<R: Rules>(search: Search<Unnamed<R>>) -> Result<u64> {
    search.census([R::START])?.total().context("the census gave up")
}

/// The rules as a space with no goal and no names for its moves.
pub struct Unnamed<R>(PhantomData<R>);

impl<R> Unnamed<R> {
    pub fn new() -> Self {
        Self(PhantomData)
    }
}

impl<R: Rules> Space for Unnamed<R> {
    type State = R::State;
    type Move = ();
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    #[inline]
    fn moves(&self, &state: &R::State, next: &mut impl FnMut((), R::State, u32)) -> Result<(), Infallible> {
        R::successors(state).for_each(|successor| next((), successor, 1));
        Ok(())
    }

    fn is_goal(&self, _: &R::State) -> Result<bool, Infallible> {
        Ok(false)
    }

    fn backward(&self) -> Backward {
        Backward::Reversible
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new(std::any::type_name::<R>()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts<R: Rules>() -> [u64; 4] {
        [
            crate::peer::census::<R>(),
            by_closures::<R>().unwrap(),
            packed::<R>().unwrap(),
            ranked::<R>().unwrap(),
        ]
    }

    #[test]
    fn every_side_reaches_every_state() {
        assert_eq!(counts::<Pancakes<7>>(), [5040; 4]);
        assert_eq!(counts::<Hanoi<6>>(), [4096; 4]);
    }

    #[test]
    fn the_rules_give_the_known_optima() {
        let all_on_the_last_peg = |&pegs: &u32| pegs == (1 << 12) - 1;
        let hanoi = fewest::bfs(0, |&pegs| Hanoi::<6>::successors(pegs), all_on_the_last_peg);
        assert_eq!(hanoi.cost(), Some(17));
        let pancakes = fewest::census(Pancakes::<7>::START, |&stack| Pancakes::<7>::successors(stack));
        assert_eq!(pancakes.layers.last().map(|layer| (layer.cost, layer.states)), Some((8, 35)));
    }
}
