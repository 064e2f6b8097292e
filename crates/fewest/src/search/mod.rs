//! The search builder, and the queries it answers.

mod choice;
mod distances;
mod far;
mod layers;
mod look_up;
mod offer;
mod plan;
mod solutions;
mod solve;
mod tabulate;

pub use choice::{Method, Store};
pub use distances::{Distances, Reach};
pub use layers::{Layers, Step};
pub use solutions::{Count, Solutions};

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::limits::Limits;
use crate::order::Descent;
use crate::pack::Pack;
use crate::rank::Rank;
use crate::scale::Venue;
use crate::store::ByRank;
use crate::table::Ranking;
use crate::{Cancel, Digits, Fingerprint, Floor, Progress, Space, SyncSpace, Tree};
use offer::Offer;

/// A space, the ways to store its states, and the limits on each query.
///
/// Offer every store that the space allows; each query takes the best that serves it, and its
/// [`Stats`](crate::Stats) say which. A large array is not cleared for a search that turns out small: such a
/// search begins in a hash table, and starts again in the array once it has used a thirty-second as much.
///
/// Queries share nothing, so one `Search` can answer many, from several threads if need be.
#[must_use]
pub struct Search<'a, S: Space> {
    space: &'a S,
    offers: Vec<Arc<dyn Offer<'a, S> + 'a>>,
    ranking: Option<Arc<dyn Ranking<S::State> + 'a>>,
    tree: Option<Arc<dyn Descent<S> + 'a>>,
    venue: Option<Venue<'a>>,
    store: Option<Store>,
    method: Method,
    preferred: Method,
    in_move_order: bool,
    limits: Limits<'a, S::Cost>,
}

impl<S: Space> Clone for Search<'_, S> {
    fn clone(&self) -> Self {
        let (offers, ranking, tree) = (self.offers.clone(), self.ranking.clone(), self.tree.clone());
        Self { offers, ranking, tree, venue: self.venue.clone(), limits: self.limits.clone(), ..*self }
    }
}

impl<S: Space> fmt::Debug for Search<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("method", &self.method)
            .field("store", &self.store)
            .finish_non_exhaustive()
    }
}

impl<'a, S: SyncSpace> Search<'a, S> {
    /// A search that hashes whole states, on one thread and without limits.
    ///
    /// It takes the size of a state, plus 5 to 10 bytes, plus 4 if a path is wanted.
    pub fn new(space: &'a S) -> Self {
        let offers: Vec<Arc<dyn Offer<'a, S>>> = vec![Arc::new(offer::Hashed)];
        Self {
            space,
            offers,
            ranking: None,
            tree: None,
            venue: None,
            store: None,
            method: Method::Auto,
            preferred: Method::Auto,
            in_move_order: false,
            limits: Limits::default(),
        }
    }

    /// Offers to keep states packed in words. With one word, BFS keeps a flat table of them, at 10
    /// to 20 bytes each, and if moves are [`Reversible`](crate::Backward::Reversible), only of its last layers.
    pub fn packed(self, pack: impl Pack<Value = S::State> + Send + Sync + 'a) -> Self {
        self.offer(offer::Packed(Arc::new(pack)))
    }

    /// Offers to index arrays by rank. The rank also serves as a packing, unless there is one.
    ///
    /// BFS takes 3 bits for each rank, and 2 more for a path if moves are
    /// [`Reversible`](crate::Backward::Reversible); if not, it keeps its layers. The other orders keep a cost
    /// and 4 bytes for each rank near one they reach, and need a count below 2³².
    pub fn ranked(mut self, rank: impl Rank<Value = S::State> + Send + Sync + 'a) -> Self {
        let rank = Arc::new(ByRank(rank));
        self.ranking = Some(Arc::new(rank.clone()));
        self.offer(offer::Ranked { rank: rank.clone(), dense: false })
            .offer(offer::Ranked { rank, dense: true })
    }

    /// Offers to run BFS on 120 states at a time, at 2.3 bits a state, or 4.4 if a path is wanted.
    ///
    /// A state must be an arrangement of `0..labels`, and nothing else. Each move must cost 1, rearrange
    /// the positions in the same way whatever is in them, and have its inverse among the moves. They are
    /// learnt from the ascending arrangement and checked on a few others, reachable or not.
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
        self.offer(offer::Permutations { labels, variants })
    }

    /// Offers to run BFS on 8 × 8 cells at a time, at 4 bits a cell, on one thread.
    ///
    /// The moves must be the steps up, down, left and right between open cells, each at cost 1.
    pub fn grid_tiles(self, floor: &'a Floor) -> Self
    where
        S: Space<State = (u32, u32)>,
    {
        self.offer(offer::Grid(floor))
    }

    /// Gives IDA\* a tree to search in place of the space's own moves and estimate. Moves must cost 1.
    pub fn tree(mut self, tree: impl Tree<State = S::State> + 'a) -> Self {
        self.tree = Some(Arc::new(tree));
        self
    }

    fn offer(mut self, offer: impl Offer<'a, S> + 'a) -> Self {
        self.offers.push(Arc::new(offer));
        self
    }

    /// Insists on a store. A query that it cannot serve fails with [`Error::UnfitStore`](crate::Error::UnfitStore).
    pub fn store(mut self, store: Store) -> Self {
        self.store = Some(store);
        self
    }

    /// Insists on a method. A query that it does not fit fails with [`Error::UnfitMethod`](crate::Error::UnfitMethod).
    pub fn method(mut self, method: Method) -> Self {
        self.method = method;
        self
    }

    /// Tells [`Method::Auto`] to take this method wherever it fits.
    pub fn prefer(mut self, method: Method) -> Self {
        self.preferred = method;
        self
    }

    /// Makes [`solve`](Self::solve) return, of several cheapest paths, the first in the order of the starts
    /// and then of each move, whatever the store and the threads.
    ///
    /// Only one-sided search then fits, the block stores do not serve, and no move may cost nothing.
    pub fn in_move_order(mut self) -> Self {
        self.in_move_order = true;
        self
    }

    /// Lets BFS, and IDA\* on a [`Tree`], share their work among this many threads; 0 counts as 1.
    /// The answers do not depend on it.
    pub fn threads(mut self, threads: usize) -> Self {
        self.limits.threads = threads.max(1);
        self
    }

    /// Stops each query after this long.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.limits.time = Some(limit);
        self
    }

    /// Stops each query before its tables, queues and path take more than this many bytes.
    ///
    /// Heap memory owned by a state, such as a `Vec`'s items, is not seen; pack such states.
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.limits.memory = bytes;
        self
    }

    /// Stops each query when `cancel` is switched on.
    pub fn cancel(mut self, cancel: Cancel) -> Self {
        self.limits.cancel = Some(cancel);
        self
    }

    /// Calls `observer` on the query's own thread, at most 20 times a second. Queries may share it, so it
    /// keeps any record of its own in a `Mutex` or an atomic.
    pub fn progress(mut self, observer: impl Fn(&Progress<S::Cost>) + Send + Sync + 'a) -> Self {
        self.limits.observer = Some(Arc::new(observer));
        self
    }

    /// Identifies the rules together with the stores offered, or `None` if one of them has no fingerprint.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        let rules = Fingerprint::new("search").part(self.space.fingerprint()?);
        self.offers.iter().try_fold(rules, |whole, offer| Some(whole.part(offer.fingerprint()?)))
    }
}
