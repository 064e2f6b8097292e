//! Picks the algorithm, and the stores to try. It knows a space only by what it offers.

use crate::algorithm::Wanted;
use crate::choice::{Method, Store};
use crate::error::{Abort, Breach, Error};
use crate::floor::Floor;
use crate::limits::Monitor;
use crate::outcome::Algorithm;
use crate::space::Costs;
use crate::store::blocks::{Arrangements, Tiles, ZeroOneFloor, ZeroOneTiles};

/// Under this many bytes, clearing an array costs less than trying a hash table first.
const SMALL: u64 = 4 << 20;
/// A search tries a hash table first, until it has used this fraction of the array's size.
const PROBE: u64 = 32;
/// The fraction for BFS on ranks. Its array takes so few bits that a table this large is still thinly filled, and quick.
const BITMAP_PROBE: u64 = 4;

/// What the user asked for.
#[derive(Clone, Copy, Default)]
pub struct Choices {
    pub store: Option<Store>,
    pub method: Method,
    pub preferred: Method,
    pub in_move_order: bool,
    /// Whether the query searches over representatives, which the block stores cannot.
    pub is_reduced: bool,
    /// Whether the space is one of the project's own, whose declarations are checked by its tests.
    pub is_trusted: bool,
}

/// What a space offers the algorithms.
pub struct Abilities<'a> {
    pub costs: Costs,
    pub has_heuristic: bool,
    pub has_tree: bool,
    pub has_grid: bool,
    /// Whether it lists its goals and can go backward. That can be slow to find out, so it is asked last.
    pub is_two_way: &'a dyn Fn() -> bool,
}

/// How a store backend keeps states.
#[derive(Clone, Copy)]
pub enum Layout<'a> {
    Hashed,
    Packed {
        width: usize,
    },
    /// A rank that serves as a packing.
    PackedRanks,
    Ranked {
        count: u64,
    },
    Permutations {
        labels: usize,
        variants: u64,
    },
    Grid(&'a Floor),
    ZeroOneGrid(ZeroOneFloor<'a>),
}

/// What a store is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Bfs(Wanted),
    /// With the bytes that the cost and the parent of a state take.
    BestFirst(u64),
    /// Like `BestFirst`, but tiles serve too.
    ZeroOneBfs(u64),
}

/// The memory that a store needs.
#[derive(Clone, Copy)]
enum Footprint {
    /// In proportion to the states reached. Of two such stores, the one with the higher priority is taken.
    Sparse { priority: u8 },
    /// About this many bytes, however few states are reached.
    Dense(u64),
}

impl Layout<'_> {
    pub fn store(self) -> Store {
        match self {
            Self::Hashed => Store::Hashed,
            Self::Packed { .. } | Self::PackedRanks => Store::Packed,
            Self::Ranked { .. } => Store::Ranked,
            Self::Permutations { .. } | Self::Grid(_) | Self::ZeroOneGrid(_) => Store::Blocks,
        }
    }

    /// Whether a search in it goes a layer at a time, and not best first.
    pub fn has_layers_for(self, algorithm: Algorithm) -> bool {
        algorithm == Algorithm::Bfs || self.store() == Store::Blocks
    }

    fn allows(self, costs: Costs) -> bool {
        match self {
            Self::Permutations { .. } | Self::Grid(_) => costs == Costs::Unit,
            Self::ZeroOneGrid(_) => costs == Costs::ZeroOrOne,
            _ => true,
        }
    }

    /// `None` if it cannot serve the purpose.
    fn footprint(self, purpose: Purpose) -> Option<Footprint> {
        let sparse = |priority| Some(Footprint::Sparse { priority });
        let bytes = match (self, purpose) {
            (Self::Hashed, _) => return sparse(0),
            (Self::Packed { width }, _) => return sparse(if width == 1 { 3 } else { 1 }),
            (Self::PackedRanks, _) => return sparse(2),
            (Self::Ranked { count }, Purpose::Bfs(wanted)) => {
                Some(count / 16 * if wanted.is_path() { 11 } else { 7 })
            }
            (Self::Ranked { count }, Purpose::BestFirst(each) | Purpose::ZeroOneBfs(each)) => {
                (count < u32::MAX.into()).then(|| count * each)
            }
            (Self::ZeroOneGrid(grid), Purpose::ZeroOneBfs(_)) => Some(ZeroOneTiles::bytes(grid.floor)),
            (Self::ZeroOneGrid(_), _)
            | (_, Purpose::BestFirst(_) | Purpose::ZeroOneBfs(_) | Purpose::Bfs(Wanted::FirstPath)) => None,
            (Self::Permutations { labels, variants }, Purpose::Bfs(wanted)) => {
                Arrangements::bytes(labels, variants, wanted.is_path())
            }
            (Self::Grid(floor), Purpose::Bfs(_)) => Some(Tiles::bytes(floor)),
        };
        bytes.map(Footprint::Dense)
    }
}

pub fn one_sided(costs: Costs) -> Algorithm {
    match costs {
        Costs::Unit => Algorithm::Bfs,
        Costs::ZeroOrOne => Algorithm::ZeroOneBfs,
        Costs::Any => Algorithm::Dijkstra,
    }
}

/// The backends that serve a purpose, by their places in the list of all.
pub struct Candidates {
    /// The best first, each with its bytes.
    pub dense: Vec<(u64, usize)>,
    /// The best one.
    pub sparse: Option<usize>,
}

impl Choices {
    /// The algorithm for a query that seeks a goal.
    pub fn algorithm(&self, space: &Abilities) -> Result<Algorithm, Abort> {
        match self.method {
            Method::Auto => self.fit(self.preferred, space).or_else(|_| self.fit(Method::Auto, space)),
            asked => self.fit(asked, space),
        }
    }

    fn fit(&self, method: Method, space: &Abilities) -> Result<Algorithm, Abort> {
        let has_heuristic = !self.in_move_order && space.has_heuristic;
        let has_tree = !self.in_move_order && space.has_tree;
        let is_two_way = || !self.in_move_order && (space.is_two_way)();
        // BFS on tiles usually beats the other algorithms.
        let prefers_bfs =
            self.store.map_or(space.has_grid && !self.is_reduced, |store| store == Store::Blocks);
        Ok(match method {
            Method::Bfs => one_sided(space.costs),
            Method::Auto if prefers_bfs => one_sided(space.costs),
            Method::Auto | Method::IdaStar if has_tree => Algorithm::IdaStar,
            Method::Auto | Method::AStar if has_heuristic => Algorithm::AStar,
            Method::IdaStar if has_heuristic => Algorithm::IdaStar,
            Method::Auto | Method::Bidirectional if is_two_way() => Algorithm::Bidirectional,
            Method::Auto => one_sided(space.costs),
            asked => {
                let mut fitting = vec![Method::Auto, Method::Bfs];
                fitting.extend(is_two_way().then_some(Method::Bidirectional));
                fitting.extend(has_heuristic.then_some(Method::AStar));
                fitting.extend((has_heuristic || has_tree).then_some(Method::IdaStar));
                return Err(Error::UnfitMethod { asked, fitting }.into());
            }
        })
    }

    /// The algorithm for a query that has no goal.
    pub fn exhaustive_algorithm(&self, costs: Costs) -> Result<Algorithm, Abort> {
        match self.method {
            Method::Auto | Method::Bfs => Ok(one_sided(costs)),
            asked => Err(Error::UnfitMethod { asked, fitting: vec![Method::Auto, Method::Bfs] }.into()),
        }
    }

    /// The backends that serve a purpose in `room` bytes. Each that could must keep the starts unchanged.
    pub fn candidates(
        &self,
        layouts: &[Layout],
        (purpose, costs): (Purpose, Costs),
        room: u64,
        keeps_starts: &dyn Fn(usize) -> bool,
    ) -> Result<Candidates, Abort> {
        if !layouts.iter().all(|layout| layout.allows(costs)) {
            return Err(Error::UnfitStore(Store::Blocks).into());
        }
        let (mut sparse, mut dense) = (None, Vec::new());
        for (at, layout) in layouts.iter().enumerate() {
            let is_allowed = self.store.is_none_or(|store| store == layout.store())
                && !(self.is_reduced && layout.store() == Store::Blocks);
            match layout.footprint(purpose).filter(|_| is_allowed) {
                // As an `Error`, it names no state.
                Some(_) if !keeps_starts(at) => return Err(Error::Breach(Breach::Encoding).into()),
                Some(Footprint::Sparse { priority }) => sparse = sparse.max(Some((priority, at))),
                Some(Footprint::Dense(bytes)) if self.store.is_some() || bytes <= room => {
                    dense.push((bytes, at))
                }
                _ => {}
            }
        }
        // Blocks come first, and otherwise the last to be offered.
        dense.reverse();
        dense.sort_by_key(|&(_, at)| layouts[at].store() != Store::Blocks);
        Ok(Candidates { dense, sparse: sparse.map(|(_, at)| at) })
    }
}

/// The backend in use, and the one to start again in if it runs out of memory.
pub struct StorePlan {
    pub current: usize,
    stage: Stage,
}

enum Stage {
    /// The current store is sparse, and has a lower ceiling.
    Probe {
        dense: usize,
    },
    /// The current store is dense, and the system may refuse it.
    Dense {
        sparse: usize,
    },
    Last,
}

impl StorePlan {
    /// Lowers the monitor's ceiling if the first store is a probe. `None` if there is no candidate.
    pub fn new(
        Candidates { dense, sparse }: Candidates,
        (layouts, purpose): (&[Layout], Purpose),
        monitor: &mut Monitor,
    ) -> Option<Self> {
        Some(match (dense.first().copied(), sparse) {
            (Some((bytes, dense)), Some(sparse)) if bytes > SMALL => {
                let is_bitmap = matches!((layouts[dense], purpose), (Layout::Ranked { .. }, Purpose::Bfs(_)));
                monitor.set_probe(usize::try_from(bytes / if is_bitmap { BITMAP_PROBE } else { PROBE }).ok());
                Self { current: sparse, stage: Stage::Probe { dense } }
            }
            (Some((_, dense)), Some(sparse)) => Self { current: dense, stage: Stage::Dense { sparse } },
            (Some((_, only)), None) | (None, Some(only)) => Self { current: only, stage: Stage::Last },
            (None, None) => return None,
        })
    }

    /// Moves on to the next store if that may cure `abort`. The old one must have been dropped.
    pub fn recover(&mut self, abort: Abort, monitor: &mut Monitor) -> Result<(), Abort> {
        match std::mem::replace(&mut self.stage, Stage::Last) {
            _ if monitor.is_proved => return Err(abort),
            Stage::Probe { dense } if abort == Abort::MEMORY => {
                self.stage = Stage::Dense { sparse: std::mem::replace(&mut self.current, dense) };
            }
            Stage::Dense { sparse } if abort == Abort::MEMORY && monitor.states == 0 => self.current = sparse,
            _ => return Err(abort),
        }
        monitor.set_probe(None);
        monitor.states = 0;
        Ok(())
    }
}
