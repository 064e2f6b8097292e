//! Joins each store to the orders of search, behind one trait, so that a `Search`'s type names only its space.

use std::sync::Arc;

use crate::error::{Halt, Trouble};
use crate::limits::Allowance;
use crate::order::{BestFirst, BlockFlood, Cheapest, Flood, Wave};
use crate::pack::Pack;
use crate::rank::Rank;
use crate::scale::{Form, Packing, Scheme};
use crate::store::{
    Arrangements, ByRank, Catalogue, Interner, KeySet, Keyed, Keying, Listed, OneWord, Records, Tiles, Trail,
    Whole, Words,
};
use crate::table::Ranking;
use crate::{Backward, Digits, Fingerprint, Floor, Space, Store, SyncSpace};

/// What a store is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Flood(Wanted),
    Cheapest,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    // The numbers are part of a folder's identity.
    Layers = 0,
    AnyPath = 1,
    /// The first in the order of the moves. A store that keeps its layers as queues finds no other.
    FirstPath = 2,
}

/// The memory that a store needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Price {
    /// In proportion to the states reached. Of two such stores, the one with the higher merit is taken.
    Sparse { merit: u8 },
    /// About this many bytes, however few states are reached.
    Dense(u64),
}

type Flooded<'a, S> = Result<Box<dyn Flood<S> + 'a>, Halt<S>>;
type Schemed<'a, S> = Result<Scheme<'a, <S as Space>::State>, Halt<S>>;
type Numbered<'a, S> = Result<Box<dyn Cheapest<S> + Send + Sync + 'a>, Trouble>;

pub trait Offer<'a, S: Space>: Send + Sync {
    fn store(&self) -> Store;

    /// `None` if it cannot serve the task.
    fn price(&self, task: Task) -> Option<Price>;

    fn fingerprint(&self) -> Option<Fingerprint>;

    /// Whether `state` comes out of the store as it went in.
    fn keeps(&self, _: &S::State) -> bool {
        true
    }

    /// Whether BFS in this store usually beats the cleverer orders.
    fn prefers_flood(&self) -> bool {
        false
    }

    fn flood(
        &self,
        space: &'a S,
        starts: &[S::State],
        wanted: Wanted,
        allowance: &Allowance,
    ) -> Flooded<'a, S>;

    fn cheapest(&self, _: &'a S, _guided: bool, _: &Allowance) -> Numbered<'a, S> {
        unreachable!("this store has no price for the task")
    }

    /// Whether it has a [`scheme`](Self::scheme), and so serves on disk and on a cluster.
    fn has_keys(&self) -> bool {
        false
    }

    fn scheme(&self, _: &'a S, _starts: &[S::State], _: &Allowance) -> Schemed<'a, S> {
        unreachable!("this store has no keys")
    }
}

pub struct Hashed;

impl<'a, S: SyncSpace> Offer<'a, S> for Hashed {
    fn store(&self) -> Store {
        Store::Hashed
    }

    fn price(&self, _: Task) -> Option<Price> {
        Some(Price::Sparse { merit: 0 })
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("hashed"))
    }

    fn flood(&self, space: &'a S, _: &[S::State], wanted: Wanted, allowance: &Allowance) -> Flooded<'a, S> {
        let paths = wanted != Wanted::Layers;
        Ok(Box::new(Wave::threaded(space, Listed::new(Whole::new(allowance), paths)?, paths)))
    }

    fn cheapest(&self, space: &'a S, guided: bool, allowance: &Allowance) -> Numbered<'a, S> {
        Ok(Box::new(BestFirst::new(space, Interner::new(Whole::new(allowance))?, guided, allowance)))
    }
}

pub struct Packed<P>(pub Arc<P>);

impl<'a, S: SyncSpace, P: Pack<Value = S::State> + Send + Sync + 'a> Offer<'a, S> for Packed<P> {
    fn store(&self) -> Store {
        Store::Packed
    }

    fn price(&self, _: Task) -> Option<Price> {
        Some(Price::Sparse { merit: if self.0.words() == 1 { 3 } else { 1 } })
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        self.0.fingerprint()
    }

    fn keeps(&self, state: &S::State) -> bool {
        round_trips(&*self.0, state)
    }

    fn flood(&self, space: &'a S, _: &[S::State], wanted: Wanted, allowance: &Allowance) -> Flooded<'a, S> {
        let paths = wanted != Wanted::Layers;
        if self.0.words() == 1 {
            return keyed(
                space,
                OneWord(self.0.clone()),
                KeySet::table(allowance)?,
                paths.then(|| Trail::log(allowance, false)),
                allowance,
            );
        }
        Ok(Box::new(Wave::threaded(space, Listed::new(Words::new(&self.0, allowance), paths)?, paths)))
    }

    fn cheapest(&self, space: &'a S, guided: bool, allowance: &Allowance) -> Numbered<'a, S> {
        interned(space, &self.0, guided, allowance)
    }

    fn has_keys(&self) -> bool {
        true
    }

    fn scheme(&self, _: &'a S, _: &[S::State], _: &Allowance) -> Schemed<'a, S> {
        Ok(Scheme { codec: Box::new(Packing(self.0.clone())), form: Form::Packed })
    }
}

/// A rank that indexes arrays if `dense`, and is otherwise a packing.
pub struct Ranked<R> {
    pub rank: Arc<ByRank<R>>,
    pub dense: bool,
}

impl<'a, S: SyncSpace, R: Rank<Value = S::State> + Send + Sync + 'a> Offer<'a, S> for Ranked<R> {
    fn store(&self) -> Store {
        if self.dense { Store::Ranked } else { Store::Packed }
    }

    fn price(&self, task: Task) -> Option<Price> {
        let count = self.rank.0.count();
        match task {
            _ if !self.dense => Some(Price::Sparse { merit: 2 }),
            Task::Flood(wanted) => {
                Some(Price::Dense(count / 16 * if wanted == Wanted::Layers { 7 } else { 11 }))
            }
            Task::Cheapest => {
                (count < u32::MAX.into()).then(|| Price::Dense(count * Records::<S::Cost>::BYTES_EACH))
            }
        }
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        self.rank.0.fingerprint()
    }

    fn keeps(&self, state: &S::State) -> bool {
        round_trips(&*self.rank, state)
    }

    fn flood(&self, space: &'a S, _: &[S::State], wanted: Wanted, allowance: &Allowance) -> Flooded<'a, S> {
        let paths = wanted != Wanted::Layers;
        let count = self.rank.0.count();
        let seen = if self.dense { KeySet::bitmap(allowance, count)? } else { KeySet::table(allowance)? };
        let sorted = self.dense && wanted == Wanted::FirstPath;
        let marked = self.dense && !sorted && space.backward() == Backward::Reversible;
        let trail = paths
            .then(|| if marked { Trail::marks(allowance, count) } else { Ok(Trail::log(allowance, sorted)) });
        keyed(space, self.rank.clone(), seen, trail.transpose()?, allowance)
    }

    fn cheapest(&self, space: &'a S, guided: bool, allowance: &Allowance) -> Numbered<'a, S> {
        if self.dense {
            return Ok(Box::new(BestFirst::new(space, self.rank.clone(), guided, allowance)));
        }
        interned(space, &self.rank, guided, allowance)
    }

    fn has_keys(&self) -> bool {
        true
    }

    fn scheme(&self, _: &'a S, _: &[S::State], _: &Allowance) -> Schemed<'a, S> {
        let ranking: Arc<dyn Ranking<S::State>> = Arc::new(self.rank.clone());
        let form = if self.dense { Form::Ranked(ranking.count()) } else { Form::Packed };
        Ok(Scheme { codec: Box::new(ranking), form })
    }
}

pub struct Permutations {
    pub labels: usize,
    pub variants: u64,
}

impl<'a, S: SyncSpace<State: Digits>> Offer<'a, S> for Permutations {
    fn store(&self) -> Store {
        Store::Blocks
    }

    fn price(&self, task: Task) -> Option<Price> {
        let Task::Flood(wanted @ (Wanted::Layers | Wanted::AnyPath)) = task else { return None };
        Arrangements::<S::State>::bytes(self.labels, self.variants, wanted == Wanted::AnyPath)
            .map(Price::Dense)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("permutation blocks").numbers([self.labels as u64, self.variants]))
    }

    fn keeps(&self, state: &S::State) -> bool {
        Arrangements::keeps(state, self.labels)
    }

    fn flood(
        &self,
        space: &'a S,
        starts: &[S::State],
        wanted: Wanted,
        allowance: &Allowance,
    ) -> Flooded<'a, S> {
        let paths = wanted != Wanted::Layers;
        let catalogue = Catalogue::new(space, starts, (self.labels, self.variants), allowance)?;
        Ok(Box::new(BlockFlood::new(space, Arrangements::new(catalogue, paths, allowance)?, paths)))
    }

    fn has_keys(&self) -> bool {
        true
    }

    fn scheme(&self, space: &'a S, starts: &[S::State], allowance: &Allowance) -> Schemed<'a, S> {
        let catalogue = Catalogue::new(space, starts, (self.labels, self.variants), allowance)?;
        Ok(Scheme { form: Form::Blocks(catalogue.wiring.clone()), codec: Box::new(catalogue) })
    }
}

pub struct Grid<'a>(pub &'a Floor);

impl<'a, S: SyncSpace<State = (u32, u32)>> Offer<'a, S> for Grid<'a> {
    fn store(&self) -> Store {
        Store::Blocks
    }

    fn price(&self, task: Task) -> Option<Price> {
        matches!(task, Task::Flood(Wanted::Layers | Wanted::AnyPath))
            .then(|| Price::Dense(Tiles::bytes(self.0)))
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("grid tiles").numbers([self.0.width(), self.0.height()].map(u64::from)))
    }

    fn prefers_flood(&self) -> bool {
        true
    }

    fn flood(&self, space: &'a S, _: &[S::State], wanted: Wanted, allowance: &Allowance) -> Flooded<'a, S> {
        let paths = wanted != Wanted::Layers;
        Ok(Box::new(BlockFlood::new(space, Tiles::new(self.0, allowance)?, paths)))
    }
}

fn round_trips<P: Pack<Value: Eq>>(pack: &P, state: &P::Value) -> bool {
    let mut words = vec![0; pack.words()];
    !words.is_empty() && pack.pack(state, &mut words) && pack.unpack(&words) == *state
}

fn keyed<'a, S: SyncSpace>(
    space: &'a S,
    keying: impl Keying<State = S::State> + Sync + 'a,
    seen: KeySet,
    trail: Option<Trail>,
    allowance: &Allowance,
) -> Flooded<'a, S> {
    let (paths, reversible) = (trail.is_some(), space.backward() == Backward::Reversible);
    let visited = Keyed::new(keying, seen, trail.unwrap_or(Trail::None), reversible, allowance);
    Ok(Box::new(Wave::threaded(space, visited, paths)))
}

fn interned<'a, S: SyncSpace, P: Pack<Value = S::State> + Send + Sync + 'a>(
    space: &'a S,
    pack: &Arc<P>,
    guided: bool,
    allowance: &Allowance,
) -> Numbered<'a, S> {
    Ok(Box::new(BestFirst::new(space, Interner::new(Words::new(pack, allowance))?, guided, allowance)))
}
