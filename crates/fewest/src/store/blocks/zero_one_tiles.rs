//! 0-1 BFS on tiles of 8 × 8 cells. A layer is one paid step from the last, closed under free steps.

use super::tiles::{LEFT_COLUMN, RIGHT_COLUMN, cell_key, key_cell, open_neighbours, steps};
use super::{Blocks, scan_blocks};
use crate::cpu;
use crate::error::Abort;
use crate::floor::Floor;
use crate::limits::{Budget, Buffer, Monitor};
use crate::store::visited::Sink;

/// The limits are polled once for this many tiles.
const POLL_INTERVAL: usize = 1 << 10;

/// The open cells, and those that a step up, down, left or right enters for free.
#[derive(Clone, Copy)]
pub struct ZeroOneFloor<'a> {
    pub floor: &'a Floor,
    pub free: [&'a Floor; 4],
}

#[derive(Clone, Copy, Default)]
struct Tile {
    /// Open and not yet reached.
    unreached: u64,
    /// Reached, with their free steps still to be taken. The tile is queued if there are any.
    pending: u64,
    /// In the current layer.
    layer: u64,
    /// The two bits of the direction in which each cell was entered, as an index of [`steps`].
    entries: [u64; 2],
}

impl Tile {
    /// Reaches the new cells among those entered in each direction, and returns them.
    #[inline(always)]
    fn enter(&mut self, [up, down, left, right]: [u64; 4]) -> u64 {
        let new = (up | down | left | right) & self.unreached;
        self.unreached ^= new;
        self.entries[0] |= new & (down | right & !up);
        self.entries[1] |= new & !(up | down);
        new
    }
}

/// A queue that holds each tile at most once. It has a spare slot, so that a conditional push needs no branch.
struct Queue<'a> {
    /// A ring, whose length is a power of two.
    slots: &'a mut [u32],
    head: usize,
    tail: usize,
}

impl Queue<'_> {
    /// Queues tile `at` if these are its first pending cells.
    #[inline(always)]
    fn add(&mut self, at: usize, tile: &mut Tile, cells: u64) {
        self.slots[self.tail & (self.slots.len() - 1)] = at as u32;
        self.tail += usize::from((tile.pending == 0) & (cells != 0));
        tile.pending |= cells;
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        (self.head < self.tail).then(|| {
            self.head += 1;
            self.slots[(self.head - 1) & (self.slots.len() - 1)] as usize
        })
    }
}

pub struct ZeroOneTiles<'a> {
    grid: ZeroOneFloor<'a>,
    tiles: Buffer<Tile>,
    /// The first `in_layer` are the tiles of the current layer.
    layer: Buffer<u32>,
    in_layer: usize,
    queue: Buffer<u32>,
    /// Sorted.
    starts: Buffer<u64>,
}

impl<'a> ZeroOneTiles<'a> {
    pub fn bytes(floor: &Floor) -> u64 {
        let tiles = floor.tiles.len() as u64;
        tiles * (size_of::<Tile>() as u64 + 4) + tiles.next_power_of_two() * 4
    }

    pub fn new(grid: ZeroOneFloor<'a>, budget: &Budget) -> Result<Self, Abort> {
        let size = |floor: &Floor| (floor.width(), floor.height());
        if grid.free.iter().any(|free| size(free) != size(grid.floor)) {
            return Err(Abort::MOVES);
        }
        // The closed tiles round the grid are never listed, which leaves each list its spare slot.
        let (mut tiles, len) = (Buffer::new(budget), grid.floor.tiles.len() as u64);
        tiles.extend(grid.floor.tiles.iter().map(|&unreached| Tile { unreached, ..Tile::default() }))?;
        let (layer, queue) = (Buffer::zeroed(budget, len)?, Buffer::zeroed(budget, len.next_power_of_two())?);
        Ok(Self { grid, tiles, layer, in_layer: 0, queue, starts: Buffer::new(budget) })
    }

    /// The keys from a start to a cell that has been reached. It frees the lists first.
    pub fn path(&mut self, end: u64, monitor: &mut Monitor) -> Result<Buffer<u64>, Abort> {
        self.layer.release();
        self.queue.release();
        let ancestors = || std::iter::successors(Some(end), |&key| self.parent(key));
        let len = ancestors().try_fold(0, |len, _| monitor.tick(1).map(|()| len + 1))?;
        let mut path = Buffer::zeroed(&monitor.budget, len)?;
        path.iter_mut().rev().zip(ancestors()).for_each(|(slot, key)| *slot = key);
        Ok(path)
    }

    fn parent(&self, key: u64) -> Option<u64> {
        let (at, cell) = self.grid.floor.locate(key_cell(key))?;
        let [low, high] = self.tiles[at].entries.map(|plane| usize::from(plane & cell != 0));
        let back = (low | high << 1) ^ 1;
        self.starts.binary_search(&key).is_err().then(|| cell_key(steps(key_cell(key))[back]))
    }

    /// Makes a layer of all that free steps reach from the first `queued` tiles of the queue, and counts it.
    /// Each turn of the inner loop reaches a cell, so the work is linear however the free steps wind.
    fn close(&mut self, queued: usize, monitor: &mut Monitor) -> Result<u64, Abort> {
        cpu::tuned(
            #[inline(always)]
            || {
                let (tiles, layer, stride) =
                    (&mut self.tiles[..], &mut self.layer[..], self.grid.floor.stride);
                let free = self.grid.free.map(|free| &free.tiles[..tiles.len()]);
                let mut queue = Queue { slots: &mut self.queue, head: 0, tail: queued };
                let (mut in_layer, mut count) = (0, 0);
                while let Some(at) = queue.pop() {
                    let mut tile = tiles[at];
                    let mut cells = std::mem::take(&mut tile.pending);
                    let (mut front, [up, down, left, right]) = (cells, free.map(|free| free[at]));
                    while front != 0 {
                        let moved = step_within(front);
                        front =
                            tile.enter([moved[0] & up, moved[1] & down, moved[2] & left, moved[3] & right]);
                        cells |= front;
                    }
                    layer[in_layer] = at as u32;
                    in_layer += usize::from(tile.layer == 0);
                    tile.layer |= cells;
                    tiles[at] = tile;
                    count += u64::from(cells.count_ones());
                    step_across(tiles, &mut queue, (at, cells), stride, |direction, to| free[direction][to]);
                    if queue.head.is_multiple_of(POLL_INTERVAL) {
                        monitor.tick(POLL_INTERVAL)?;
                    }
                }
                self.in_layer = in_layer;
                monitor.tick(queue.head % POLL_INTERVAL).map(|()| count)
            },
        )
    }
}

/// Where a step in each direction takes `cells` within their tile.
#[inline(always)]
fn step_within(cells: u64) -> [u64; 4] {
    [cells >> 8, cells << 8, cells >> 1 & !RIGHT_COLUMN, cells << 1 & !LEFT_COLUMN]
}

/// Steps from `cells` of tile `at` into the tiles beside it, where `allowed(direction, tile)` has the new cell.
#[inline(always)]
fn step_across(
    tiles: &mut [Tile],
    queue: &mut Queue,
    (at, cells): (usize, u64),
    stride: usize,
    allowed: impl Fn(usize, usize) -> u64,
) {
    let crossings = [
        (at - stride, cells << 56),
        (at + stride, cells >> 56),
        (at - 1, (cells & LEFT_COLUMN) << 7),
        (at + 1, (cells & RIGHT_COLUMN) >> 7),
    ];
    for (direction, (to, cells)) in crossings.into_iter().enumerate() {
        let (tile, mut entered) = (&mut tiles[to], [0; 4]);
        entered[direction] = cells & allowed(direction, to);
        let new = tile.enter(entered);
        queue.add(to, tile, new);
    }
}

impl Blocks for ZeroOneTiles<'_> {
    fn seed(&mut self, starts: &[u64], monitor: &mut Monitor) -> Result<u64, Abort> {
        self.starts.extend_from_slice(starts)?;
        self.starts.sort_unstable();
        let (floor, mut queue) = (self.grid.floor, Queue { slots: &mut self.queue, head: 0, tail: 0 });
        for start in starts.iter().copied().map(key_cell) {
            let (at, cell) = floor.locate(start).filter(|_| floor.is_open(start)).ok_or(Abort::ENCODING)?;
            self.tiles[at].unreached &= !cell;
            queue.add(at, &mut self.tiles[at], cell);
        }
        let queued = queue.tail;
        self.close(queued, monitor)
    }

    /// No free step leaves the cells reached, so every step to a new cell is a paid one.
    fn expand(&mut self, monitor: &mut Monitor) -> Result<u64, Abort> {
        let (tiles, mut queue) = (&mut self.tiles[..], Queue { slots: &mut self.queue, head: 0, tail: 0 });
        for at in self.layer[..self.in_layer].iter().map(|&at| at as usize) {
            let tile = &mut tiles[at];
            let cells = std::mem::take(&mut tile.layer);
            let new = tile.enter(step_within(cells));
            queue.add(at, tile, new);
            step_across(tiles, &mut queue, (at, cells), self.grid.floor.stride, |_, _| u64::MAX);
        }
        let queued = queue.tail;
        self.close(queued, monitor)
    }

    fn scan(&self, each: &mut Sink<'_>) -> Result<(), Abort> {
        let layer = self.layer[..self.in_layer].iter().map(|&at| at as usize);
        let layer = layer.map(|at| (at, self.tiles[at].layer.into()));
        scan_blocks(layer, |at, bit| cell_key(self.grid.floor.cell(at, bit)), each)
    }

    fn is_reached(&self, key: u64) -> bool {
        let floor = self.grid.floor;
        floor
            .locate(key_cell(key))
            .is_some_and(|(at, cell)| floor.tiles[at] & !self.tiles[at].unreached & cell != 0)
    }

    fn neighbours(&self, key: u64) -> Vec<u64> {
        open_neighbours(self.grid.floor, key)
    }
}
