//! Store backends: each makes a kernel for one way to keep states. They are behind one trait, so that the type
//! of a `Search` names only its space.

use std::sync::Arc;

use crate::algorithm::{KeySpace, LayerExpansion, LayerStore, Wanted, check_moves};
use crate::digits::Digits;
use crate::error::Abort;
use crate::fingerprint::Fingerprint;
use crate::floor::Floor;
use crate::kernel::{
    BlockCodec, Cells, Codec, Kernel, KeyKernel, KeyRegistry, Ranking, Rules, SpaceGraph, StateGraph,
    StateKernel, StateRegistry, to_row,
};
use crate::limits::Budget;
use crate::rank::Rank;
use crate::space::{Space, SyncSpace};
use crate::store::{ArenaLayers, HeapCharge};

pub type SharedCodec<'a, S> = Arc<dyn Codec<<S as Space>::State> + 'a>;
pub type BoxedLayers<'a, S> = Box<dyn LayerStore<<S as Space>::State> + 'a>;
pub type BoxedGraph<'a, S> = Box<dyn StateGraph<<S as Space>::State, <S as Space>::Cost> + Send + Sync + 'a>;

/// What a backend needs to open a store.
pub struct Problem<'a, S: Space> {
    pub rules: Rules<'a, S>,
    pub starts: Vec<S::State>,
    pub heap_size: Option<fn(&S::State) -> usize>,
    pub budget: Budget,
}

impl<'a, S: SyncSpace> Problem<'a, S> {
    #[inline(never)]
    pub fn kernel(&self, codec: &SharedCodec<'a, S>) -> Box<dyn Kernel + 'a> {
        Box::new(KeyKernel::new(&self.rules, codec, &self.budget))
    }
}

/// How a backend names states for BFS.
pub enum Naming<'a, S: Space> {
    Keys(Keys<'a, S>),
    /// As they are. This opens the store.
    States(fn(&Problem<'a, S>, Wanted) -> Result<BoxedLayers<'a, S>, Abort>),
}

pub struct Keys<'a, S: Space> {
    pub kernel: Box<dyn Kernel + 'a>,
    pub codec: SharedCodec<'a, S>,
    pub space: KeySpace,
}

impl<'a, S: SyncSpace> Naming<'a, S> {
    #[inline(never)]
    fn keys(problem: &Problem<'a, S>, codec: SharedCodec<'a, S>, space: KeySpace) -> Result<Self, Abort> {
        Ok(Self::Keys(Keys { kernel: problem.kernel(&codec), codec, space }))
    }
}

pub trait Backend<'a, S: Space>: Send + Sync {
    fn fingerprint(&self) -> Option<Fingerprint>;

    /// Whether `state` comes out of the store as it went in.
    fn keeps(&self, _: &S::State) -> bool {
        true
    }

    fn naming(&self, problem: &Problem<'a, S>) -> Result<Naming<'a, S>, Abort>;

    fn graph(&self, _: &Problem<'a, S>) -> Result<BoxedGraph<'a, S>, Abort> {
        unreachable!("the plan takes blocks only for BFS")
    }
}

/// Whole states, found by their hash.
pub struct Hashed;

impl<'a, S: SyncSpace> Backend<'a, S> for Hashed {
    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("hashed"))
    }

    fn naming(&self, _: &Problem<'a, S>) -> Result<Naming<'a, S>, Abort> {
        Ok(Naming::States(|Problem { rules, starts, heap_size, budget }, wanted| {
            let kernel = Box::new(StateKernel::new(rules, budget));
            let mut visited = ArenaLayers::<_, 1>::new(1, wanted.is_path(), budget)?;
            visited.seen.heap = heap_size.map(|size| HeapCharge::new(size, budget));
            Ok(Box::new(LayerExpansion::new(kernel, visited, starts.clone(), wanted, budget).with_threads()))
        }))
    }

    fn graph(
        &self,
        Problem { rules, heap_size, budget, .. }: &Problem<'a, S>,
    ) -> Result<BoxedGraph<'a, S>, Abort> {
        let mut registry = StateRegistry::new(1, budget)?;
        registry.heap = heap_size.map(|size| HeapCharge::new(size, budget));
        Ok(Box::new(SpaceGraph::new(rules, registry, budget)))
    }
}

/// Keys in a hash table.
pub struct Packed<'a, S: Space>(pub SharedCodec<'a, S>);

impl<'a, S: SyncSpace> Backend<'a, S> for Packed<'a, S> {
    fn fingerprint(&self) -> Option<Fingerprint> {
        self.0.fingerprint()
    }

    fn keeps(&self, state: &S::State) -> bool {
        self.0.round_trips(state)
    }

    fn naming(&self, problem: &Problem<'a, S>) -> Result<Naming<'a, S>, Abort> {
        Naming::keys(problem, self.0.clone(), KeySpace::Packed)
    }

    fn graph(&self, Problem { rules, budget, .. }: &Problem<'a, S>) -> Result<BoxedGraph<'a, S>, Abort> {
        Ok(Box::new(SpaceGraph::new(rules, KeyRegistry::new(self.0.clone(), budget)?, budget)))
    }
}

/// Arrays indexed by rank.
pub struct Ranked<R>(pub Arc<Ranking<R>>);

impl<'a, S: SyncSpace, R: Rank<Value = S::State> + Send + Sync + 'a> Backend<'a, S> for Ranked<R> {
    fn fingerprint(&self) -> Option<Fingerprint> {
        self.0.fingerprint()
    }

    fn keeps(&self, state: &S::State) -> bool {
        <dyn Codec<_>>::round_trips(&*self.0, state)
    }

    fn naming(&self, problem: &Problem<'a, S>) -> Result<Naming<'a, S>, Abort> {
        Naming::keys(problem, self.0.clone(), KeySpace::Ranked(self.0.0.count()))
    }

    fn graph(&self, Problem { rules, budget, .. }: &Problem<'a, S>) -> Result<BoxedGraph<'a, S>, Abort> {
        Ok(Box::new(SpaceGraph::new(rules, self.0.clone(), budget)))
    }
}

/// Permutation blocks.
pub struct Permutations {
    pub labels: usize,
    pub variants: u64,
}

impl<'a, S: SyncSpace<State: Digits>> Backend<'a, S> for Permutations {
    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("permutation blocks").numbers([self.labels as u64, self.variants]))
    }

    fn keeps(&self, state: &S::State) -> bool {
        S::State::holds(self.labels, self.labels as u64 - 1) && to_row(state, self.labels).is_some()
    }

    /// Learns the moves, and checks them on states from all over the store.
    fn naming(&self, problem: &Problem<'a, S>) -> Result<Naming<'a, S>, Abort> {
        let codec = BlockCodec::learn(
            &problem.rules,
            &problem.starts,
            (self.labels, self.variants),
            &problem.budget,
        )?;
        let (tables, codec): (_, SharedCodec<S>) = (codec.tables.clone(), Arc::new(codec));
        check_moves(&mut *problem.kernel(&codec), &tables.samples(), &|key| tables.neighbours(key))?;
        Naming::keys(problem, codec, KeySpace::Blocks(tables))
    }
}

/// Tiles of 8 × 8 cells.
pub struct Grid<'a>(pub &'a Floor);

impl<'a, S: SyncSpace<State = (u32, u32)>> Backend<'a, S> for Grid<'a> {
    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("grid tiles").numbers([self.0.width(), self.0.height()].map(u64::from)))
    }

    fn naming(&self, problem: &Problem<'a, S>) -> Result<Naming<'a, S>, Abort> {
        Naming::keys(problem, Arc::new(Cells), KeySpace::Packed)
    }
}
