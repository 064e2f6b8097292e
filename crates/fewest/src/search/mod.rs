//! The search builder and its results: a typed shell over the [queries](crate::query).

mod analysis;
mod backend;
mod closures;
mod conclude;
mod distances;
mod layers;
mod solutions;
mod solve;
mod space_task;
mod tables;

pub use analysis::{Analysis, Survey};
pub use closures::{astar_search, bfs_search, dijkstra_search};
pub use distances::{Distances, Reach};
pub use layers::{Layers, Step};
pub use solutions::{Count, Solutions};

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use self::backend::Backend;
use self::space_task::{Offers, SpaceTask};
use crate::choice::{Method, Store};
use crate::digits::Digits;
use crate::fingerprint::Fingerprint;
use crate::floor::Floor;
use crate::kernel::{Canonical, Checked, Packing, Ranking, Reversal, SAMPLED, SpaceRef, THOROUGH, Witness};
use crate::limits::{Cancel, Limits, Progress};
use crate::pack::Pack;
use crate::query::{Config, Layout, Run};
use crate::rank::Rank;
use crate::scale::{Cluster, Site};
use crate::space::{Space, SyncSpace};
use crate::store::blocks::ZeroOneFloor;
use crate::tree::Tree;

/// A space, the ways to store its states, and the limits on each query.
///
/// Offer every store that the space allows; each query takes the best that serves it, and its
/// [`Stats`](crate::Stats) say which. A large array is not cleared for a search that turns out small: such a
/// search begins in a hash table, and starts again in the array once it has used a thirty-second as much,
/// or a quarter for BFS on ranks.
///
/// Queries keep their own stores, so one `Search` can answer many, from several threads if need be.
#[must_use]
pub struct Search<'a, S: Space> {
    offers: Offers<'a, S>,
    config: Box<Config<'a, S::Cost>>,
}

impl<S: Space> Clone for Search<'_, S> {
    fn clone(&self) -> Self {
        Self { offers: self.offers.clone(), config: self.config.clone() }
    }
}

impl<S: Space> fmt::Debug for Search<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("method", &self.config.choices.method)
            .field("store", &self.config.choices.store)
            .finish_non_exhaustive()
    }
}

impl<'a, S: SyncSpace> Search<'a, S> {
    /// A search that hashes whole states, on one thread and without limits.
    ///
    /// It takes the size of a state, plus 5 to 10 bytes, plus 4 if a path is wanted.
    pub fn new(space: &'a S) -> Self {
        Self::hashing(SpaceRef::borrowed(space))
    }

    fn hashing(space: SpaceRef<'a, S>) -> Self {
        const RATE: u64 = if cfg!(debug_assertions) { THOROUGH } else { SAMPLED };
        Self::bare(space).checked::<RATE>().offer(Layout::Hashed, Arc::new(backend::Hashed))
    }

    /// Like [`new`](Self::new), but it never hashes whole states, so that code is not compiled. It must be
    /// offered a packing or a rank. Only a debug build checks round trips and moves backwards.
    #[doc(hidden)]
    pub fn keyed(space: &'a S) -> Self {
        let mut search = Self::bare(SpaceRef::borrowed(space));
        search.config.choices.is_trusted = true;
        if cfg!(debug_assertions) { search.checked::<SAMPLED>() } else { search }
    }

    fn bare(space: SpaceRef<'a, S>) -> Self {
        let (backends, tree, symmetry, heap_size, witness, reversal) = Default::default();
        Self {
            offers: Offers { space, backends, tree, symmetry, heap_size, witness, reversal },
            config: Box::default(),
        }
    }

    fn checked<const RATE: u64>(mut self) -> Self {
        self.offers.witness = Some(Arc::new(Witness::new()));
        self.offers.reversal = Some(Reversal::<RATE>::start);
        self
    }

    /// Offers to keep states packed in words. With one word, BFS keeps a flat table of them, at 10
    /// to 20 bytes each, and if moves are [`Reversible`](crate::Backward::Reversible), only of its last layers.
    ///
    /// Each state is checked to come back from its packing. One that does not fails with
    /// [`Error::BreachAt`](crate::Error::BreachAt), and one that the packing refuses with [`Error::Breach`](crate::Error::Breach).
    pub fn packed(self, pack: impl Pack<Value = S::State> + Send + Sync + 'a) -> Self {
        let (width, packing) = (pack.words(), Packing(pack, self.offers.witness.clone()));
        self.offer(Layout::Packed { width }, Arc::new(backend::Packed(Arc::new(packing))))
    }

    /// Offers to index arrays by rank. The rank also serves as a packing, unless there is one.
    ///
    /// BFS takes 3 bits for each rank, and 2 more for a path if moves are
    /// [`Reversible`](crate::Backward::Reversible); if not, it keeps its layers. The other algorithms keep a cost
    /// and 4 bytes for each rank near one they reach, and need a count below 2³² − 1.
    ///
    /// Each state is checked to come back from its rank, as for [`packed`](Self::packed). See [`Rank::is_lossless`].
    pub fn ranked(self, rank: impl Rank<Value = S::State> + Send + Sync + 'a) -> Self {
        let (count, rank) = (rank.count(), Arc::new(Ranking(Checked(rank, self.offers.witness.clone()))));
        self.offer(Layout::PackedRanks, Arc::new(backend::Packed(rank.clone())))
            .offer(Layout::Ranked { count }, Arc::new(backend::Ranked(rank)))
    }

    /// Offers to run BFS on 120 states at a time, at 2.3 bits a state, or 4.4 if a path is wanted.
    ///
    /// A state must be an arrangement of `0..labels`, and nothing else. Each move must cost 1, and rearrange
    /// the positions in the same way whatever is in them. Except for a census or layers in memory, it must also
    /// have its inverse among the moves. They are learnt from the ascending arrangement and checked on a few
    /// others, reachable or not.
    ///
    /// It serves only BFS, and from 5 to 16 labels. Otherwise it is passed over, unless you insist with
    /// [`store`](Self::store).
    pub fn permutation_blocks(self, labels: usize) -> Self
    where
        S::State: Digits,
    {
        self.permutation_blocks_with(labels, 1)
    }

    /// Like [`permutation_blocks`](Self::permutation_blocks), for states that hold more than an arrangement:
    /// the twist in each slot of a cube, say, or the place of the blank among sliding tiles.
    ///
    /// The first `labels` digits are the arrangement, and the rest of the state is its *variant*. The
    /// variant alone must decide which moves there are, how they rearrange the positions and which variants
    /// they lead to. The starts may reach at most `variants` of them. Memory is taken for those they do
    /// reach, as if each went with every arrangement, and 8 bytes more for each of their moves.
    pub fn permutation_blocks_with(self, labels: usize, variants: u64) -> Self
    where
        S::State: Digits,
    {
        self.offer(
            Layout::Permutations { labels, variants },
            Arc::new(backend::Permutations { labels, variants }),
        )
    }

    /// Offers to run BFS on 8 × 8 cells at a time, at 4 bits a cell, on one thread.
    ///
    /// The moves must be the steps up, down, left and right between open cells, each at cost 1.
    pub fn grid_tiles(self, floor: &'a Floor) -> Self
    where
        S: Space<State = (u32, u32)>,
    {
        self.offer(Layout::Grid(floor), Arc::new(backend::Grid(floor)))
    }

    /// Offers to run 0-1 BFS on 8 × 8 cells at a time, at 6 or 7 bits a cell, on one thread.
    ///
    /// The moves must be the steps up, down, left and right between open cells, and the costs
    /// [`ZeroOrOne`](crate::Costs::ZeroOrOne). `free` has a grid of the same size for each of those directions,
    /// in that order. A step costs nothing if the cell that it enters is open in its direction's grid, and
    /// otherwise 1.
    ///
    /// The rules are asked only about a few states and the path found. So if `free` leaves out a step that they make
    /// free, the path may not be the cheapest. A start on a closed cell is a [`Breach::Encoding`](crate::Breach::Encoding).
    pub fn zero_one_tiles(self, floor: &'a Floor, free: [&'a Floor; 4]) -> Self
    where
        S: Space<State = (u32, u32)>,
    {
        self.offer(Layout::ZeroOneGrid(ZeroOneFloor { floor, free }), Arc::new(backend::Grid(floor)))
    }

    /// Gives IDA\* a tree to search in place of the space's own moves and estimate. Moves must cost 1.
    pub fn tree(mut self, tree: impl Tree<State = S::State> + 'a) -> Self {
        self.offers.tree = Some(Arc::new(tree));
        self
    }

    /// Makes [`solve`](Self::solve) keep one state for each class of symmetric states: its `representative`.
    /// The path that it returns still has real states and moves, from one of the starts.
    ///
    /// - A representative must be its own, and all the states of a class must have the same one.
    /// - The states of a class must all be goals or none, and have moves of the same costs to the same classes.
    ///   For a search from both ends, the same goes for their predecessors. The starts need not be symmetric.
    ///
    /// If that is false, the search may miss a path, or the cheapest. A path that stands for no real one is a
    /// [`Breach::Symmetry`](crate::Breach::Symmetry). Only representatives are expanded, so a space may prune
    /// their moves in a way that is not symmetric, if it gives the other states all of theirs.
    ///
    /// The estimate, the packing and the rank see only representatives, and a failure of the rules may name one.
    /// The block stores and a [`Tree`] do not serve. The other queries, and [`in_move_order`](Self::in_move_order),
    /// take no notice of it. For [`spill`](Self::spill), count it as part of the rules and their fingerprint.
    ///
    /// ```
    /// # use fewest::{Costs, Search, Space};
    /// # struct Piles;
    /// # impl Space for Piles {
    /// #     type State = [u8; 3];
    /// #     type Move = usize;
    /// #     type Cost = u32;
    /// #     type Error = std::convert::Infallible;
    /// #     fn costs(&self) -> Costs { Costs::Unit }
    /// #     fn moves(&self, piles: &[u8; 3], next: &mut impl FnMut(usize, [u8; 3], u32)) -> Result<(), Self::Error> {
    /// #         for pile in (0..3).filter(|&pile| piles[pile] > 0) {
    /// #             let mut after = *piles;
    /// #             after[pile] -= 1;
    /// #             next(pile, after, 1);
    /// #         }
    /// #         Ok(())
    /// #     }
    /// #     fn is_goal(&self, piles: &[u8; 3]) -> Result<bool, Self::Error> { Ok(*piles == [0; 3]) }
    /// # }
    /// // A move takes a stone from any of three piles, so their order does not matter.
    /// let sorted = |&(mut piles): &[u8; 3]| {
    ///     piles.sort();
    ///     piles
    /// };
    /// let outcome = Search::new(&Piles).canonical(sorted).solve([[2, 0, 1]])?;
    /// assert_eq!(outcome.path().unwrap().states[0], [2, 0, 1]);
    /// assert_eq!((outcome.cost(), outcome.stats().states), (Some(3), 5));
    /// # Ok::<(), fewest::Error<[u8; 3], std::convert::Infallible>>(())
    /// ```
    pub fn canonical(mut self, representative: impl Fn(&S::State) -> S::State + Send + Sync + 'a) -> Self {
        self.offers.symmetry = Some(Arc::new(Canonical(representative)));
        self
    }

    #[inline(never)]
    fn offer(mut self, layout: Layout<'a>, backend: Arc<dyn Backend<'a, S> + 'a>) -> Self {
        self.config.layouts.push(layout);
        self.offers.backends.push(backend);
        self
    }

    /// Insists on a store. A query that it cannot serve fails with [`Error::UnfitStore`](crate::Error::UnfitStore).
    /// IDA\* keeps no states, and ignores it.
    pub fn store(mut self, store: Store) -> Self {
        self.config.choices.store = Some(store);
        self
    }

    /// Insists on a method. A query that it does not fit fails with [`Error::UnfitMethod`](crate::Error::UnfitMethod).
    pub fn method(mut self, method: Method) -> Self {
        self.config.choices.method = method;
        self
    }

    /// Tells [`Method::Auto`] to take this method wherever it fits.
    pub fn prefer(mut self, method: Method) -> Self {
        self.config.choices.preferred = method;
        self
    }

    /// Makes [`solve`](Self::solve) return, of several cheapest paths, the first in the order of the starts
    /// and then of each move, whatever the store and the threads.
    ///
    /// Only one-sided search then fits, the block stores do not serve, and no move may cost nothing.
    pub fn in_move_order(mut self) -> Self {
        self.config.choices.in_move_order = true;
        self
    }

    /// Lets BFS, Dijkstra, A\*, and IDA\* on a [`Tree`], share their work among this many threads, from 1 to 1,024.
    /// A number outside that range counts as the nearest. The answers do not depend on it.
    pub fn threads(mut self, threads: usize) -> Self {
        self.config.settings.threads = threads.clamp(1, 1024);
        self
    }

    /// Stops each query after this long. One that has proved the least cost still rebuilds its path.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.config.settings.time = Some(limit);
        self
    }

    /// Stops each query before its tables, queues and path take more than this many bytes.
    ///
    /// Heap memory owned by a state, such as a `Vec`'s items, is seen only through [`heap_size`](Self::heap_size).
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.config.settings.memory = bytes;
        self
    }

    /// Charges the memory limit with the heap memory of each whole state that is kept, which `bytes` gives:
    /// `|row| row.capacity()` for a `Vec<u8>`. A batch of successors is charged once it has been stored.
    pub fn heap_size(mut self, bytes: fn(&S::State) -> usize) -> Self {
        self.offers.heap_size = Some(bytes);
        self
    }

    /// Stops each query once all that is left costs more than this. A path or a layer that costs just this much is
    /// still found, and [`distances`](Self::distances) keeps [those up to it](Reach::settled).
    pub fn cost_limit(mut self, cost: S::Cost) -> Self {
        self.config.settings.cost = Some(cost);
        self
    }

    /// Stops each query once it has reached more than this many states. It may be past them by a batch of successors
    /// for each thread, by a layer in the block stores and beyond one memory, or by part of an iteration where threads
    /// share a [`Tree`].
    pub fn state_limit(mut self, states: u64) -> Self {
        self.config.settings.states = states;
        self
    }

    /// Stops each query when `cancel` is switched on.
    pub fn cancel(mut self, cancel: Cancel) -> Self {
        self.config.settings.cancel = Some(cancel);
        self
    }

    /// Stops each query at these limits too. With [`Limits::current`], a search that a space makes for its
    /// own use ends with the query that it serves.
    pub fn within(mut self, limits: &Limits) -> Self {
        self.config.settings.outer = self.config.settings.outer.with(limits);
        self
    }

    /// Calls `observer` on the query's own thread, at most 20 times a second. Queries may share it, so it
    /// keeps any record of its own in a `Mutex` or an atomic.
    pub fn progress(mut self, observer: impl Fn(&Progress<S::Cost>) + Send + Sync + 'a) -> Self {
        self.config.settings.observer = Some(Arc::new(observer));
        self
    }

    /// Calls `hook` on the query's own thread once it has reached this many states. The hook returns the count
    /// at which to be called next, or `None` to stop the query as cancelled. It may take long, and run other searches.
    ///
    /// It sees the count that it asked for, so that runs repeat. The search is past that by at most a batch of
    /// successors, or a layer in the block stores. It is not called once the cost is proved.
    #[doc(hidden)] // Not yet promised.
    pub fn checkpoint(
        mut self,
        states: u64,
        hook: impl Fn(&Progress<S::Cost>) -> Option<u64> + Send + Sync + 'a,
    ) -> Self {
        self.config.settings.checkpoint = Some((states, Arc::new(hook)));
        self
    }

    /// Makes [`census`](Self::census) and [`solve`](Self::solve) keep their layers in `folder`, within the
    /// memory limit. Other queries then fail.
    ///
    /// They run BFS, and need moves that cost 1, a packing, a rank or permutation blocks, and
    /// [`Space::fingerprint`]. Count a packing or rank that has no fingerprint of its own as part of the rules.
    ///
    /// The folder is created if it is missing. The same query goes on from the last finished layer, however
    /// it was stopped and whatever its limits and threads; any other is refused.
    pub fn spill(mut self, folder: impl Into<PathBuf>) -> Self {
        self.config.site = Some(Site::Folder(folder.into()));
        self
    }

    /// Makes [`census`](Self::census) and [`solve`](Self::solve) share their states with other processes,
    /// each of which must make the same query. All get the same result. Other queries then fail.
    ///
    /// It needs what [`spill`](Self::spill) does, and takes its place. The limits are each process's own,
    /// and the first to be reached stops them all.
    #[doc(hidden)] // The transport is not yet promised.
    pub fn cluster(mut self, cluster: &'a dyn Cluster) -> Self {
        self.config.site = Some(Site::Cluster(cluster));
        self
    }

    /// Identifies the rules together with the stores offered, or `None` if one of them has no fingerprint.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        let rules = Fingerprint::new("search").part(self.offers.space.fingerprint()?);
        self.offers.backends.iter().try_fold(rules, |whole, backend| Some(whole.part(backend.fingerprint()?)))
    }

    #[inline(never)]
    fn start(&self, starts: Vec<S::State>) -> (Box<Run<'a, S::Cost>>, Box<SpaceTask<'a, S>>) {
        let run = self.config.start();
        let task = SpaceTask::new(&self.offers, starts, &run.monitor.budget);
        (run, task)
    }
}
