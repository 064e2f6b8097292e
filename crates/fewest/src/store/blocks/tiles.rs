//! A grid in tiles of 8 × 8 cells, flooded by shifts.

use std::ops::ControlFlow;

use super::Blocks;
use crate::error::Trouble;
use crate::limits::{Allowance, Buffer, Watch};
use crate::store::trail::mark;
use crate::{Cost, Floor, cpu};

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

#[derive(Clone, Copy)]
struct Tile {
    /// Open and not yet reached.
    free: u64,
    /// Reached in the step under way.
    next: u64,
    /// The two bits of each cell's mark.
    marks: [u64; 2],
}

pub struct Tiles<'a> {
    floor: &'a Floor,
    tiles: Buffer<Tile>,
    /// The current layer: its tiles, and its cells in each.
    layer: Buffer<(u32, u64)>,
    /// Room to list the tiles whose `next` is not empty.
    touched: Buffer<u32>,
    depth: usize,
}

impl<'a> Tiles<'a> {
    pub fn bytes(floor: &Floor) -> u64 {
        (floor.tiles.len() * size_of::<Tile>()) as u64
    }

    pub fn new(floor: &'a Floor, allowance: &Allowance) -> Result<Self, Trouble> {
        let mut tiles = Buffer::new(allowance);
        tiles.extend(floor.tiles.iter().map(|&free| Tile { free, next: 0, marks: [0; 2] }))?;
        Ok(Self { floor, tiles, layer: Buffer::new(allowance), touched: Buffer::new(allowance), depth: 0 })
    }

    fn make_room(&mut self, entries: usize) -> Result<(), Trouble> {
        self.touched.extend(std::iter::repeat_n(0, (entries + 1).saturating_sub(self.touched.len())))
    }

    /// Makes the cells just reached, in the first `touched` tiles listed, the current layer.
    #[inline(always)]
    fn turn(&mut self, touched: usize) -> Result<u64, Trouble> {
        let planes = [1, 2].map(|bit| if mark(self.depth) & bit == 0 { 0 } else { u64::MAX });
        let mut count = 0;
        self.layer.clear();
        self.layer.reserve(touched)?;
        for &at in &self.touched[..touched] {
            let tile = &mut self.tiles[at as usize];
            let cells = std::mem::take(&mut tile.next);
            tile.marks = [tile.marks[0] | cells & planes[0], tile.marks[1] | cells & planes[1]];
            count += u64::from(cells.count_ones());
            self.layer.push((at, cells))?;
        }
        self.depth += 1;
        Ok(count)
    }
}

/// Enters `cells` of tile `at`. It has no branch, since whether a step reaches anything is as good as random.
#[inline(always)]
fn enter(tiles: &mut [Tile], list: &mut [u32], listed: &mut usize, at: usize, cells: u64) {
    let tile = &mut tiles[at];
    let fresh = cells & tile.free;
    list[*listed] = at as u32;
    *listed += usize::from((tile.next == 0) & (fresh != 0));
    tile.free ^= fresh;
    tile.next |= fresh;
}

impl Blocks for Tiles<'_> {
    type State = (u32, u32);

    fn plant(&mut self, starts: &[(u32, u32)]) -> Result<u64, Trouble> {
        self.make_room(starts.len())?;
        let mut listed = 0;
        for &start in starts {
            let (at, cell) =
                self.floor.locate(start).filter(|_| self.floor.is_open(start)).ok_or(Trouble::ENCODING)?;
            enter(&mut self.tiles, &mut self.touched, &mut listed, at, cell);
        }
        self.turn(listed)
    }

    fn spread<C: Cost>(&mut self, watch: &mut Watch<C>) -> Result<u64, Trouble> {
        watch.tick(self.layer.len())?;
        self.make_room(5 * self.layer.len())?;
        cpu::tuned(
            #[inline(always)]
            || {
                let (tiles, list, stride) = (&mut self.tiles[..], &mut self.touched[..], self.floor.stride);
                let mut listed = 0;
                for &(at, cells) in self.layer.iter() {
                    let at = at as usize;
                    let within =
                        (cells & !RIGHT_COLUMN) << 1 | (cells & !LEFT_COLUMN) >> 1 | cells << 8 | cells >> 8;
                    enter(tiles, list, &mut listed, at, within);
                    enter(tiles, list, &mut listed, at - 1, (cells & LEFT_COLUMN) << 7);
                    enter(tiles, list, &mut listed, at + 1, (cells & RIGHT_COLUMN) >> 7);
                    enter(tiles, list, &mut listed, at - stride, cells << 56);
                    enter(tiles, list, &mut listed, at + stride, cells >> 56);
                }
                self.turn(listed)
            },
        )
    }

    fn visit<B>(&self, mut each: impl FnMut((u32, u32)) -> ControlFlow<B>) -> ControlFlow<B> {
        for &(at, mut cells) in self.layer.iter() {
            while cells != 0 {
                each(self.floor.cell(at as usize, cells.trailing_zeros()))?;
                cells &= cells - 1;
            }
        }
        ControlFlow::Continue(())
    }

    fn mark(&self, &state: &(u32, u32)) -> u8 {
        self.floor.locate(state).map_or(0, |(at, cell)| {
            let [low, high] = self.tiles[at].marks.map(|plane| u8::from(plane & cell != 0));
            low | high << 1
        })
    }

    fn neighbours(&self, &(x, y): &(u32, u32)) -> Vec<(u32, u32)> {
        let steps =
            [(x, y.wrapping_sub(1)), (x, y.wrapping_add(1)), (x.wrapping_sub(1), y), (x.wrapping_add(1), y)];
        steps.into_iter().filter(|&cell| self.floor.is_open(cell)).collect()
    }
}
