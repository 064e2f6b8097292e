//! Additive pattern databases for one goal, built when the searches have done about as much work.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::board::{Board, Shape};
use super::partition::{partition, reflection};
use super::pattern;
use crate::guide::{Patience, room};
use crate::{Request, pages};

/// Past this, the indices of a board's patterns do not fit in 128 bits together.
pub const MOST_CELLS: usize = 25;
/// The tiles in a pattern, from the weakest databases to the strongest. Lone tiles give the Manhattan distance.
const SIZES: [usize; 3] = [1, 5, 6];

pub struct Atlas {
    pub shape: Shape,
    blank: usize,
    /// Those that fit in memory, weakest first.
    tiers: Vec<Tier>,
    /// What a census may use beside the databases.
    spare: usize,
    /// The nodes that the searches have visited.
    pub effort: AtomicU64,
}

struct Tier {
    groups: Vec<Vec<usize>>,
    bytes: usize,
    /// About as many nodes as could be searched while it is built.
    price: u64,
    /// If building them met a limit, it is not tried again.
    databases: OnceLock<Option<Databases>>,
}

impl Atlas {
    pub fn new(goal: &Board, request: &Request) -> Self {
        let (shape, blank, cells) = (goal.shape, goal.blank(), goal.shape.cells());
        let (mut tiers, mut held) = (Vec::new(), 0);
        for size in SIZES.into_iter().filter(|&size| cells <= MOST_CELLS && (size == 1 || !shape.is_line())) {
            let groups = partition(shape, blank, size);
            let bytes = groups.iter().map(|group| cells.pow(group.len() as u32)).sum();
            let placings =
                |group: &Vec<usize>| (0..group.len()).map(|placed| (cells - placed) as u64).product::<u64>();
            let price = if size == 1 { 0 } else { groups.iter().map(placings).sum() };
            if size == 1 || held + bytes <= room(request, 0) {
                tiers.push(Tier { groups, bytes, price, databases: OnceLock::new() });
                held += bytes;
            }
        }
        Self { shape, blank, tiers, spare: request.memory.saturating_sub(held), effort: AtomicU64::new(0) }
    }

    /// The memory set aside.
    pub fn bytes(&self) -> usize {
        self.tiers.iter().map(|tier| tier.bytes).sum()
    }

    /// Builds the strongest databases that are worth it before `forecast` more nodes.
    pub fn prepare(&self, forecast: u64, patience: &Patience) {
        let effort = self.effort.load(Relaxed).saturating_add(forecast);
        for tier in
            self.tiers.iter().rev().filter(|tier| tier.databases.get().is_some() || tier.price <= effort)
        {
            if tier.databases.get_or_init(|| Databases::build(self, tier, patience)).is_some() {
                return;
            }
        }
    }

    /// Of those that are built.
    pub fn strongest(&self) -> Option<&Databases> {
        self.tiers.iter().rev().find_map(|tier| tier.databases.get()?.as_ref())
    }
}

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

/// What the databases say of a board, in each view.
#[derive(Clone, Copy)]
pub struct Reading {
    /// The index of every group.
    keys: [u128; 2],
    sums: [u16; 2],
}

impl Reading {
    #[inline(always)]
    pub fn bound(&self) -> u16 {
        self.sums[0].max(self.sums[1])
    }
}

impl Databases {
    fn build(&Atlas { shape, blank, spare, .. }: &Atlas, tier: &Tier, patience: &Patience) -> Option<Self> {
        let (mut entries, mut digits) = (pages::zeros(tier.bytes).ok()?, [Digit::default(); 32]);
        let (cells, mut base, mut shift) = (shape.cells() as u32, 0, 0);
        for group in &tier.groups {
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
        Some(Self { entries, groups: tier.groups.len() as u16, views })
    }

    /// Takes each tile's cell and home.
    pub fn read(&self, tiles: impl Iterator<Item = (usize, usize)> + Clone) -> Reading {
        let read = |view: &View| {
            let parts = tiles.clone().map(|(cell, home)| (view.cells[cell], view.digits[home]));
            let key: u128 =
                parts.clone().map(|(cell, digit)| u128::from(cell * digit.weight) << digit.shift).sum();
            let firsts = parts.filter(|(_, digit)| digit.weight == 1);
            let sum: u16 = firsts.map(|(_, digit)| self.entry(digit, digit.index(key))).sum();
            (key, sum - self.groups)
        };
        let [plain, reflected] = self.views.each_ref().map(read);
        Reading { keys: [plain.0, reflected.0], sums: [plain.1, reflected.1] }
    }

    /// The reading after the tile of this home slides between two cells, unless its bound is above `most`.
    #[inline(always)]
    pub fn slide(
        &self,
        before: &Reading,
        home: usize,
        (from, to): (usize, usize),
        most: usize,
    ) -> Option<Reading> {
        let (mut after, mut changes) = (*before, [0; 2]);
        for (at, view) in self.views.iter().enumerate() {
            let digit = view.digits[home % 32];
            let old = digit.index(before.keys[at]);
            let new = old + digit.weight * view.cells[to % 32] - digit.weight * view.cells[from % 32];
            after.sums[at] = before.sums[at] + self.entry(digit, new) - self.entry(digit, old);
            changes[at] = old ^ new;
        }
        if usize::from(after.bound()) > most {
            return None;
        }
        for (at, view) in self.views.iter().enumerate() {
            after.keys[at] ^= u128::from(changes[at]) << view.digits[home % 32].shift;
        }
        Some(after)
    }

    #[inline(always)]
    fn entry(&self, digit: Digit, index: u32) -> u16 {
        self.entries[(digit.base + index) as usize].into()
    }
}

impl Digit {
    #[inline(always)]
    fn index(self, key: u128) -> u32 {
        (key >> self.shift) as u32 & self.mask
    }
}
