//! Additive pattern databases, with incremental lookup.

use fewest::prefetch;
use fewest_puzzle::pages;

use super::abstraction;
use super::board::Shape;
use super::partition::reflection;

/// One database for each group of tiles. A move moves one tile, so their entries may be added.
pub struct PatternDatabases {
    /// All the databases, concatenated. An entry is its distance plus one, so that zero means unset.
    entries: Vec<u8>,
    groups: u16,
    /// The board as it is, and reflected.
    views: [View; 2],
}

struct View {
    /// The cell that each cell maps to in this view.
    cells: [u32; 32],
    /// For each goal cell, how its tile contributes to a database index.
    digits: [Digit; 32],
}

#[derive(Clone, Copy, Default)]
struct Digit {
    /// The offset of the tile's database in `entries`.
    base: u32,
    /// The position of that database's index in a key.
    shift: u32,
    mask: u32,
    /// The place value of the tile's cell in that index.
    weight: u32,
}

/// A board's heuristic value in each view. One entry has been prefetched but not yet read, to hide its cache
/// miss.
#[derive(Clone, Copy)]
pub struct Lookup {
    /// The indices into all the databases, packed together.
    keys: [u128; 2],
    /// The offset of the prefetched entry.
    pending: [u32; 2],
    /// The sum without that entry. It may be negative, so it wraps.
    sums: [u16; 2],
}

impl PatternDatabases {
    pub fn bytes(shape: Shape, groups: &[Vec<usize>]) -> usize {
        groups.iter().map(|group| shape.cells().pow(group.len() as u32)).sum()
    }

    /// `None` if the calling search is stopped, or filling a database needs more than `spare` bytes.
    pub fn build((shape, blank): (Shape, usize), groups: &[Vec<usize>], spare: usize) -> Option<Self> {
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
                _ => abstraction::fill(database, (shape, blank), &homes, spare)?,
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

    /// Looks a board up from scratch, given each tile's cell and goal cell.
    pub fn look_up(&self, tiles: impl Iterator<Item = (usize, usize)> + Clone) -> Lookup {
        let look_up = |view: &View| {
            let parts = tiles.clone().map(|(cell, home)| (view.cells[cell], view.digits[home]));
            let key: u128 =
                parts.clone().map(|(cell, digit)| u128::from(cell * digit.weight) << digit.shift).sum();
            let mut places =
                parts.filter(|(_, digit)| digit.weight == 1).map(|(_, digit)| digit.base + digit.index(key));
            let pending = places.next().unwrap_or(0);
            (key, pending, places.map(|place| self.entry(place)).sum::<u16>().wrapping_sub(self.groups))
        };
        let [plain, reflected] = self.views.each_ref().map(look_up);
        Lookup { keys: [plain.0, reflected.0], pending: [plain.1, reflected.1], sums: [plain.2, reflected.2] }
    }

    #[inline(always)]
    pub fn sums(&self, lookup: &Lookup) -> [u16; 2] {
        [0, 1].map(|view| lookup.sums[view].wrapping_add(self.entry(lookup.pending[view])))
    }

    /// The heuristic: the greater of the two views' sums, which is admissible as both are.
    pub fn bound(&self, lookup: &Lookup) -> u16 {
        self.sums(lookup).into_iter().fold(0, u16::max)
    }

    /// The lookup after the tile whose goal cell is `home` slides, given the sums before.
    #[inline(always)]
    pub fn update(&self, before: &Lookup, sums: [u16; 2], home: usize, (from, to): (usize, usize)) -> Lookup {
        let mut after = *before;
        for (at, view) in self.views.iter().enumerate() {
            let digit = view.digits[home % 32];
            let old = digit.index(before.keys[at]);
            let new = old + digit.weight * view.cells[to % 32] - digit.weight * view.cells[from % 32];
            after.keys[at] ^= u128::from(old ^ new) << (digit.shift % 128);
            after.pending[at] = digit.base + new;
            after.sums[at] = sums[at].wrapping_sub(self.entry(digit.base + old));
            prefetch(&self.entries, after.pending[at] as usize);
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
