//! Joins a kernel to the store that suits its keys.

use super::bfs::{LayerStore, Wanted};
use super::block_bfs::BlockBfs;
use super::key_query::{KeyQuery, KeySpace};
use super::layer_expansion::{LayerExpansion, Retraceable};
use super::retrace;
use crate::error::Abort;
use crate::floor::Floor;
use crate::kernel::Kernel;
use crate::limits::{Budget, Buffer, Monitor};
use crate::store::blocks::{Arrangements, Tiles, ZeroOneFloor, ZeroOneTiles};
use crate::store::{ANY_WIDTH, ArenaLayers, KeyLayers, KeySet, LayerLog, Marks, PathData};

impl<'a> KeyQuery<'a> {
    pub fn in_memory(self, keys: KeySpace, budget: &Budget) -> Result<Box<dyn LayerStore + 'a>, Abort> {
        let (width, wants_path) = (self.kernel.width(), self.wanted.is_path());
        let (seen, marks) = match keys {
            // Marks lead back only where moves can be undone.
            KeySpace::Blocks(tables)
                if (wants_path || self.is_reversible) && !tables.moves.are_reversible() =>
            {
                return Err(Abort::MOVES);
            }
            KeySpace::Blocks(tables) => {
                return Ok(Box::new(BlockBfs::new(self, Arrangements::new(tables, wants_path, budget)?)));
            }
            KeySpace::Packed if width > 1 => {
                return Ok(
                    self.expanding(ArenaLayers::<u64, ANY_WIDTH>::new(width, wants_path, budget)?, budget)
                );
            }
            KeySpace::Packed => (KeySet::table(budget)?, None),
            KeySpace::Ranked(count) => {
                let is_marked = self.wanted == Wanted::AnyPath && self.is_reversible;
                (KeySet::bitmap(budget, count)?, is_marked.then(|| Marks::new(budget, count)).transpose()?)
            }
        };
        let path_data = match marks {
            Some(marks) => PathData::Marks(marks),
            None if wants_path => PathData::Log(LayerLog::new(budget)),
            None => PathData::None,
        };
        let layers = KeyLayers::new(seen, path_data, self.is_reversible, budget);
        Ok(self.expanding(layers, budget))
    }

    /// The keys must be those of the floor's cells.
    pub fn on_grid(self, floor: &'a Floor, budget: &Budget) -> Result<Box<dyn LayerStore + 'a>, Abort> {
        Ok(Box::new(BlockBfs::new(self, Tiles::new(floor, budget)?)))
    }

    /// The keys must be those of the floor's cells.
    pub fn on_zero_one_grid(
        self,
        grid: ZeroOneFloor<'a>,
        budget: &Budget,
    ) -> Result<Box<dyn LayerStore + 'a>, Abort> {
        Ok(Box::new(BlockBfs::new(self, ZeroOneTiles::new(grid, budget)?)))
    }

    fn expanding<V>(self, visited: V, budget: &Budget) -> Box<dyn LayerStore + 'a>
    where
        V: Retraceable<dyn Kernel + 'a, Word = u64> + Sync + 'a,
    {
        Box::new(LayerExpansion::new(self.kernel, visited, self.starts, self.wanted, budget).with_threads())
    }
}

impl<'a> Retraceable<dyn Kernel + 'a> for KeyLayers {
    fn retrace(
        &mut self,
        kernel: &mut (dyn Kernel + 'a),
        (starts, end): (&[u64], &[u64]),
        (depth, wanted): (usize, Wanted),
        monitor: &mut Monitor,
    ) -> Result<Buffer<u64>, Abort> {
        let reorders = self.reorders();
        match &self.take_path_data(&monitor.budget) {
            PathData::None => Err(Abort::RETRACE),
            PathData::Marks(marks) => {
                retrace::by_marks(kernel, end[0], depth, &|key| marks.get(key), monitor)
            }
            PathData::Log(log) if wanted == Wanted::FirstPath && reorders => {
                retrace::first_path(kernel, &mut &*log, starts, depth, monitor)
            }
            PathData::Log(log) => retrace::any_path(kernel, &mut &*log, (end, depth), false, monitor),
        }
    }
}
