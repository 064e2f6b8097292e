//! A grid in tiles of 8 × 8 cells, whose layers are made by shifts.

use super::{Blocks, scan_blocks};
use crate::cpu;
use crate::error::Abort;
use crate::floor::Floor;
use crate::limits::{Budget, Buffer, Monitor};
use crate::store::marks::mark;
use crate::store::visited::Sink;

pub const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
pub const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

/// The key of a cell.
pub fn cell_key((x, y): (u32, u32)) -> u64 {
    u64::from(y) << 32 | u64::from(x)
}

/// The cell of a key.
pub fn key_cell(key: u64) -> (u32, u32) {
    (key as u32, (key >> 32) as u32)
}

/// The cells one step up, down, left and right. Off the top or the left, that is one outside every grid.
pub fn steps((x, y): (u32, u32)) -> [(u32, u32); 4] {
    [(x, y.wrapping_sub(1)), (x, y.wrapping_add(1)), (x.wrapping_sub(1), y), (x.wrapping_add(1), y)]
}

/// The keys of the open cells one step from a key.
pub fn open_neighbours(floor: &Floor, key: u64) -> Vec<u64> {
    steps(key_cell(key)).into_iter().filter(|&cell| floor.is_open(cell)).map(cell_key).collect()
}

#[derive(Clone, Copy)]
struct Tile {
    /// Open and not yet reached.
    free: u64,
    /// Next to the current layer, whether free or not.
    next: u64,
    /// The two bits of each cell's mark.
    marks: [u64; 2],
}

pub struct Tiles<'a> {
    floor: &'a Floor,
    tiles: Buffer<Tile>,
    /// The current layer: its tiles, and its cells in each.
    layer: Buffer<(usize, u64)>,
    /// For each tile, all ones unless it is in `layer`.
    inactive: Buffer<i8>,
    depth: usize,
}

impl<'a> Tiles<'a> {
    pub fn bytes(floor: &Floor) -> u64 {
        floor.tiles.len() as u64 * (size_of::<Tile>() as u64 + 1)
    }

    pub fn new(floor: &'a Floor, budget: &Budget) -> Result<Self, Abort> {
        let (mut tiles, mut inactive) = (Buffer::new(budget), Buffer::new(budget));
        tiles.extend(floor.tiles.iter().map(|&free| Tile { free, next: 0, marks: [0; 2] }))?;
        inactive.extend(std::iter::repeat_n(-1, tiles.len()))?;
        Ok(Self { floor, tiles, layer: Buffer::new(budget), inactive, depth: 0 })
    }

    /// The keys from a start to `end`, which lies `depth` steps away.
    pub fn path(&mut self, (end, depth): (u64, usize), monitor: &mut Monitor) -> Result<Buffer<u64>, Abort> {
        self.layer.release();
        self.inactive.release();
        let (mut path, mut cell) = (Buffer::zeroed(&monitor.budget, depth as u64 + 1)?, key_cell(end));
        path[depth] = end;
        for depth in (0..depth).rev() {
            monitor.tick(1)?;
            let is_nearer = |&next: &(u32, u32)| self.mark(next) == mark(depth);
            cell = steps(cell).into_iter().find(is_nearer).ok_or(Abort::RETRACE)?;
            path[depth] = cell_key(cell);
        }
        Ok(path)
    }

    /// The [`mark`] of a cell's depth, or 0 if it has not been reached.
    #[inline(always)]
    fn mark(&self, cell: (u32, u32)) -> u8 {
        self.floor.locate(cell).map_or(0, |(at, cell)| {
            let [low, high] = self.tiles[at].marks.map(|plane| u8::from(plane & cell != 0));
            low | high << 1
        })
    }

    /// Makes the free cells among those entered the current layer.
    #[inline(always)]
    fn next_layer(&mut self) -> u64 {
        let planes = [1, 2].map(|bit| if mark(self.depth) & bit == 0 { 0 } else { u64::MAX });
        let (tiles, layer) = (&mut self.tiles[..], &mut self.layer[..]);
        let (mut count, mut kept) = (0, 0);
        for entry in 0..layer.len() {
            let at = layer[entry].0;
            let tile = &mut tiles[at];
            let cells = std::mem::take(&mut tile.next) & tile.free;
            if cells == 0 {
                self.inactive[at] = -1;
                continue;
            }
            tile.free ^= cells;
            tile.marks = [tile.marks[0] | cells & planes[0], tile.marks[1] | cells & planes[1]];
            count += u64::from(cells.count_ones());
            layer[kept] = (at, cells);
            kept += 1;
        }
        self.layer.truncate(kept);
        self.depth += 1;
        count
    }

    /// Enters `cells` of tile `at`. A tile stays in the layer for many steps, so it is seldom added.
    #[inline(always)]
    fn enter(
        tiles: &mut [Tile],
        inactive: &mut [i8],
        layer: &mut Buffer<(usize, u64)>,
        at: usize,
        cells: u64,
    ) -> Result<(), Abort> {
        let tile = &mut tiles[at];
        tile.next |= cells;
        if cells & tile.free & inactive[at] as u64 != 0 {
            inactive[at] = 0;
            layer.push((at, 0))?;
        }
        Ok(())
    }
}

impl Blocks for Tiles<'_> {
    fn seed(&mut self, starts: &[u64], _: &mut Monitor) -> Result<u64, Abort> {
        for start in starts.iter().copied().map(key_cell) {
            let (at, cell) =
                self.floor.locate(start).filter(|_| self.floor.is_open(start)).ok_or(Abort::ENCODING)?;
            Self::enter(&mut self.tiles, &mut self.inactive, &mut self.layer, at, cell)?;
        }
        Ok(self.next_layer())
    }

    fn expand(&mut self, monitor: &mut Monitor) -> Result<u64, Abort> {
        monitor.tick(self.layer.len())?;
        cpu::tuned(
            #[inline(always)]
            || {
                let (tiles, layer, stride) = (&mut self.tiles[..], &mut self.layer, self.floor.stride);
                let inactive = &mut self.inactive[..tiles.len()];
                for entry in 0..layer.len() {
                    let (at, cells) = layer[entry];
                    tiles[at].next |=
                        (cells & !RIGHT_COLUMN) << 1 | (cells & !LEFT_COLUMN) >> 1 | cells << 8 | cells >> 8;
                    Self::enter(tiles, inactive, layer, at - 1, (cells & LEFT_COLUMN) << 7)?;
                    Self::enter(tiles, inactive, layer, at + 1, (cells & RIGHT_COLUMN) >> 7)?;
                    Self::enter(tiles, inactive, layer, at - stride, cells << 56)?;
                    Self::enter(tiles, inactive, layer, at + stride, cells >> 56)?;
                }
                Ok(self.next_layer())
            },
        )
    }

    fn scan(&self, each: &mut Sink<'_>) -> Result<(), Abort> {
        let layer = self.layer.iter().map(|&(at, cells)| (at, cells.into()));
        scan_blocks(layer, |at, bit| cell_key(self.floor.cell(at, bit)), each)
    }

    fn is_reached(&self, key: u64) -> bool {
        self.mark(key_cell(key)) != 0
    }

    fn neighbours(&self, key: u64) -> Vec<u64> {
        open_neighbours(self.floor, key)
    }
}
