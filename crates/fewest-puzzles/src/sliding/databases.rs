//! Looks a board up in additive pattern databases, a move at a time.

use fewest::prefetch;

use super::board::Shape;
use super::partition::reflection;
use super::pattern;
use crate::guide::Patience;
use crate::pages;

/// One database for each group of tiles. A move moves one tile, so their entries may be added.
pub struct Databases {
    /// End to end. Each is one more than its distance.
    entries: Vec<u8>,
    groups: u16,
    /// The board as it is, and reflected.
    views: [View; 2],
}

struct View {
    /// Where each cell is seen.
    cells: [u32; 32],
    /// For each home, its tile's part in the databases.
    digits: [Digit; 32],
}

#[derive(Clone, Copy, Default)]
struct Digit {
    /// Where its group's database begins.
    base: u32,
    /// Where its group's index lies in a key.
    shift: u32,
    mask: u32,
    /// What its cell is multiplied by in that index.
    weight: u32,
}

/// What the databases say of a board, in each view. One entry is still on its way from memory.
#[derive(Clone, Copy)]
pub struct Reading {
    /// The index of every group.
    keys: [u128; 2],
    /// Where the entry lies that is yet to be added.
    awaited: [u32; 2],
    /// They wrap, as without that entry they may be below zero.
    sums: [u16; 2],
}

impl Databases {
    pub fn bytes(shape: Shape, groups: &[Vec<usize>]) -> usize {
        groups.iter().map(|group| shape.cells().pow(group.len() as u32)).sum()
    }

    /// `None` if it runs out of patience, or a census needs more than `spare` bytes.
    pub fn build(
        (shape, blank): (Shape, usize),
        groups: &[Vec<usize>],
        patience: &Patience,
        spare: usize,
    ) -> Option<Self> {
        let (mut entries, mut digits) =
            (pages::zeros(Self::bytes(shape, groups)).ok()?, [Digit::default(); 32]);
        let (cells, mut base, mut shift) = (shape.cells() as u32, 0, 0);
        for group in groups {
            let (mut homes, len) = (group.clone(), cells.pow(group.len() as u32));
            homes.sort_unstable();
            let mask = len.next_power_of_two() - 1;
            for (place, &home) in (0..).zip(&homes) {
                digits[home] = Digit { base, shift, mask, weight: cells.pow(place) };
            }
            let database = &mut entries[base as usize..][..len as usize];
            match homes[..] {
                [home] => (0..)
                    .zip(database)
                    .for_each(|(cell, entry)| *entry = shape.distance(cell, home) as u8 + 1),
                _ => pattern::fill(database, (shape, blank), &homes, patience, spare)?,
            }
            (base, shift) = (base + len, shift + mask.count_ones());
        }
        let view = |seen: Vec<usize>| {
            let seen = |cell: usize| seen.get(cell).copied().unwrap_or(0);
            View {
                cells: std::array::from_fn(|cell| seen(cell) as u32),
                digits: std::array::from_fn(|home| digits[seen(home)]),
            }
        };
        let views = [view(Vec::from_iter(0..shape.cells())), view(reflection(shape, blank))];
        Some(Self { entries, groups: groups.len() as u16, views })
    }

    /// Takes each tile's cell and home.
    pub fn read(&self, tiles: impl Iterator<Item = (usize, usize)> + Clone) -> Reading {
        let read = |view: &View| {
            let parts = tiles.clone().map(|(cell, home)| (view.cells[cell], view.digits[home]));
            let key: u128 =
                parts.clone().map(|(cell, digit)| u128::from(cell * digit.weight) << digit.shift).sum();
            let mut places =
                parts.filter(|(_, digit)| digit.weight == 1).map(|(_, digit)| digit.base + digit.index(key));
            let awaited = places.next().unwrap_or(0);
            (key, awaited, places.map(|place| self.entry(place)).sum::<u16>().wrapping_sub(self.groups))
        };
        let [plain, reflected] = self.views.each_ref().map(read);
        Reading {
            keys: [plain.0, reflected.0],
            awaited: [plain.1, reflected.1],
            sums: [plain.2, reflected.2],
        }
    }

    #[inline(always)]
    pub fn sums(&self, reading: &Reading) -> [u16; 2] {
        [0, 1].map(|view| reading.sums[view].wrapping_add(self.entry(reading.awaited[view])))
    }

    /// No solution is shorter.
    pub fn bound(&self, reading: &Reading) -> u16 {
        self.sums(reading).into_iter().fold(0, u16::max)
    }

    /// The reading after the tile of this home slides between two cells, given the sums before.
    #[inline(always)]
    pub fn slide(
        &self,
        before: &Reading,
        sums: [u16; 2],
        home: usize,
        (from, to): (usize, usize),
    ) -> Reading {
        let mut after = *before;
        for (at, view) in self.views.iter().enumerate() {
            let digit = view.digits[home % 32];
            let old = digit.index(before.keys[at]);
            let new = old + digit.weight * view.cells[to % 32] - digit.weight * view.cells[from % 32];
            after.keys[at] ^= u128::from(old ^ new) << (digit.shift % 128);
            after.awaited[at] = digit.base + new;
            after.sums[at] = sums[at].wrapping_sub(self.entry(digit.base + old));
            prefetch(&self.entries, after.awaited[at] as usize);
        }
        after
    }

    #[inline(always)]
    fn entry(&self, place: u32) -> u16 {
        self.entries[place as usize].into()
    }
}

impl Digit {
    #[inline(always)]
    fn index(self, key: u128) -> u32 {
        (key >> self.shift) as u32 & self.mask
    }
}
