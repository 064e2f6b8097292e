//! Picks the stores to try. It knows a space only by what it offers.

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
const TRIAL_SHARE: u64 = 32;
/// The fraction for BFS on ranks. Its array takes so few bits that a table this large is still thinly filled, and quick.
const BITMAP_TRIAL_SHARE: u64 = 4;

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

/// The backends that serve a purpose, by their places in the list of all.
pub struct Candidates {
    /// The best first, each with its bytes.
    pub dense: Vec<(u64, usize)>,
    /// The best one.
    pub sparse: Option<usize>,
}

impl Choices {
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
                // Not `Abort::ENCODING`, which would become a `BreachAt`: a bad start gives a plain `Breach`.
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
    Trial {
        dense: usize,
    },
    /// The current store is dense, and the system may refuse it.
    Dense {
        sparse: usize,
    },
    Last,
}

impl StorePlan {
    /// Lowers the monitor's ceiling if the first store is only on trial. `None` if there is no candidate.
    pub fn new(
        Candidates { dense, sparse }: Candidates,
        (layouts, purpose): (&[Layout], Purpose),
        monitor: &mut Monitor,
    ) -> Option<Self> {
        Some(match (dense.first().copied(), sparse) {
            (Some((bytes, dense)), Some(sparse)) if bytes > SMALL => {
                let is_bitmap = matches!((layouts[dense], purpose), (Layout::Ranked { .. }, Purpose::Bfs(_)));
                monitor.set_trial_ceiling(
                    usize::try_from(bytes / if is_bitmap { BITMAP_TRIAL_SHARE } else { TRIAL_SHARE }).ok(),
                );
                Self { current: sparse, stage: Stage::Trial { dense } }
            }
            (Some((_, dense)), Some(sparse)) => Self { current: dense, stage: Stage::Dense { sparse } },
            (Some((_, only)), None) | (None, Some(only)) => Self { current: only, stage: Stage::Last },
            (None, None) => return None,
        })
    }

    /// Moves on to the next store if that may cure `abort`. The old one must have been dropped.
    pub fn recover(&mut self, abort: Abort, monitor: &mut Monitor) -> Result<(), Abort> {
        match self.stage {
            _ if monitor.is_proved => return Err(abort),
            Stage::Trial { dense } if abort == Abort::MEMORY => {
                self.stage = Stage::Dense { sparse: std::mem::replace(&mut self.current, dense) };
            }
            Stage::Dense { sparse } if abort == Abort::MEMORY && monitor.states == 0 => {
                (self.current, self.stage) = (sparse, Stage::Last);
            }
            _ => return Err(abort),
        }
        monitor.set_trial_ceiling(None);
        monitor.states = 0;
        Ok(())
    }
}
