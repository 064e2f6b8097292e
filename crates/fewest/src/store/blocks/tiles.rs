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
    asleep: Buffer<i8>,
    depth: usize,
}

impl<'a> Tiles<'a> {
    pub fn bytes(floor: &Floor) -> u64 {
        floor.tiles.len() as u64 * (size_of::<Tile>() as u64 + 1)
    }

    pub fn new(floor: &'a Floor, allowance: &Allowance) -> Result<Self, Trouble> {
        let (mut tiles, mut asleep) = (Buffer::new(allowance), Buffer::new(allowance));
        tiles.extend(floor.tiles.iter().map(|&free| Tile { free, next: 0, marks: [0; 2] }))?;
        asleep.extend(std::iter::repeat_n(-1, tiles.len()))?;
        Ok(Self { floor, tiles, layer: Buffer::new(allowance), asleep, depth: 0 })
    }

    /// Makes the free cells among those entered the current layer.
    #[inline(always)]
    fn turn(&mut self) -> u64 {
        let planes = [1, 2].map(|bit| if mark(self.depth) & bit == 0 { 0 } else { u64::MAX });
        let (tiles, layer) = (&mut self.tiles[..], &mut self.layer[..]);
        let (mut count, mut kept) = (0, 0);
        for entry in 0..layer.len() {
            let at = layer[entry].0;
            let tile = &mut tiles[at];
            let cells = std::mem::take(&mut tile.next) & tile.free;
            if cells == 0 {
                self.asleep[at] = -1;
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

    /// Enters `cells` of tile `at`. A tile stays in the layer for many steps, so it is seldom woken.
    #[inline(always)]
    fn enter(
        tiles: &mut [Tile],
        asleep: &mut [i8],
        layer: &mut Buffer<(usize, u64)>,
        at: usize,
        cells: u64,
    ) -> Result<(), Trouble> {
        let tile = &mut tiles[at];
        tile.next |= cells;
        if cells & tile.free & asleep[at] as u64 != 0 {
            asleep[at] = 0;
            layer.push((at, 0))?;
        }
        Ok(())
    }
}

impl Blocks for Tiles<'_> {
    type State = (u32, u32);

    fn plant(&mut self, starts: &[(u32, u32)]) -> Result<u64, Trouble> {
        for &start in starts {
            let (at, cell) =
                self.floor.locate(start).filter(|_| self.floor.is_open(start)).ok_or(Trouble::ENCODING)?;
            Self::enter(&mut self.tiles, &mut self.asleep, &mut self.layer, at, cell)?;
        }
        Ok(self.turn())
    }

    fn spread<C: Cost>(&mut self, watch: &mut Watch<C>) -> Result<u64, Trouble> {
        watch.tick(self.layer.len())?;
        cpu::tuned(
            #[inline(always)]
            || {
                let (tiles, layer, stride) = (&mut self.tiles[..], &mut self.layer, self.floor.stride);
                let asleep = &mut self.asleep[..tiles.len()];
                for entry in 0..layer.len() {
                    let (at, cells) = layer[entry];
                    tiles[at].next |=
                        (cells & !RIGHT_COLUMN) << 1 | (cells & !LEFT_COLUMN) >> 1 | cells << 8 | cells >> 8;
                    Self::enter(tiles, asleep, layer, at - 1, (cells & LEFT_COLUMN) << 7)?;
                    Self::enter(tiles, asleep, layer, at + 1, (cells & RIGHT_COLUMN) >> 7)?;
                    Self::enter(tiles, asleep, layer, at - stride, cells << 56)?;
                    Self::enter(tiles, asleep, layer, at + stride, cells >> 56)?;
                }
                Ok(self.turn())
            },
        )
    }

    fn visit<B>(&self, mut each: impl FnMut(&(u32, u32)) -> ControlFlow<B>) -> ControlFlow<B> {
        for &(at, mut cells) in self.layer.iter() {
            while cells != 0 {
                each(&self.floor.cell(at, cells.trailing_zeros()))?;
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
