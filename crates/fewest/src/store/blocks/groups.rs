//! Where each arrangement of n labels lives, and where a reordering of positions takes it.
//!
//! Blank out the five largest labels. The positions of the blanks pick a *group*, the order of the other
//! labels picks a *block* in it, and the order of the five picks one of that block's 120 *bits*. A move acts
//! on positions, so it maps a group to a group, its blocks by one table and their bits by one shuffle.

use std::sync::OnceLock;

use foldhash::HashMap;

use super::shuffle::{STATES, Shuffle};
use crate::error::Abort;
use crate::limits::{Budget, Buffer};
use crate::rank::{Permutation, Rank};

pub const BLANKS: usize = 5;
/// A search of this many labels already needs terabytes.
pub const MOST_LABELS: usize = 16;

/// Labels by position, or a move: position i takes what was at `row[i]`. Unused entries are zero.
pub type Row = [u8; MOST_LABELS];

pub struct Groups {
    labels: usize,
    /// The blank positions of each group as a mask, in rising order.
    patterns: Vec<u32>,
    blocks: Permutation<Row>,
    bits: Permutation<Row>,
    /// The arrangement of the five at each bit.
    blanks: Vec<Row>,
    /// For each group, a transition for each order.
    transitions: Buffer<Transition>,
    orders: usize,
    /// How each table reorders the labels that are not blank.
    reorderings: Vec<Row>,
    /// They are large, and a search of thin layers needs none.
    tables: OnceLock<Buffer<u32>>,
    shuffles: Vec<Shuffle>,
}

/// What one reordering does to one group.
#[derive(Clone, Copy)]
pub struct Transition {
    /// Where it leads.
    pub group: u16,
    pub shuffle: u8,
    /// Whether its table is the identity.
    pub keeps_order: bool,
    table: u32,
}

impl Groups {
    /// The number of blocks in all groups, if `labels` is within the limits.
    pub fn blocks_for(labels: usize) -> Option<u64> {
        (BLANKS..=MOST_LABELS).contains(&labels).then(|| (BLANKS as u64 + 1..=labels as u64).product())
    }

    pub fn new(labels: usize, orders: &[Row], budget: &Budget) -> Result<Self, Abort> {
        let rank = |len| Permutation::new(len).map_err(|_| Abort::ENCODING);
        let bits: Permutation<Row> = rank(BLANKS)?;
        let mut groups = Self {
            labels,
            patterns: (0..1u32 << labels).filter(|mask| mask.count_ones() as usize == BLANKS).collect(),
            blocks: rank(labels - BLANKS)?,
            blanks: (0..STATES as u64).map(|bit| bits.unrank(bit)).collect(),
            bits,
            transitions: Buffer::new(budget),
            orders: orders.len(),
            reorderings: Vec::new(),
            tables: OnceLock::new(),
            shuffles: Vec::new(),
        };
        let (mut tables, mut shuffles) = (HashMap::default(), HashMap::default());
        for group in 0..groups.patterns.len() {
            // Both parts of this row ascend, so after a move they spell out how it reorders them.
            let ascending = groups.row(group * groups.width(), 0);
            for row in orders {
                budget.check()?;
                let (pattern, kept, blanks) = groups.split(&permuted(&ascending, &row[..labels]));
                let table = *tables.entry(kept).or_insert_with(|| {
                    groups.reorderings.push(kept);
                    groups.reorderings.len() as u32 - 1
                });
                let shuffle = *shuffles.entry(blanks).or_insert_with(|| {
                    let source = |bit| reordered(&groups.bits, bit, &blanks[..BLANKS]) as u8;
                    groups.shuffles.push(Shuffle::new(std::array::from_fn::<_, STATES, _>(source)));
                    (groups.shuffles.len() - 1) as u8
                });
                let group = groups.patterns.partition_point(|&other| other < pattern) as u16;
                let keeps_order = kept[..labels - BLANKS].is_sorted();
                groups.transitions.push(Transition { group, shuffle, keeps_order, table })?;
            }
        }
        Ok(groups)
    }

    /// Makes the [tables](Self::table), unless that is done.
    pub fn tabulate(&self, budget: &Budget) -> Result<(), Abort> {
        if self.tables.get().is_some() {
            return Ok(());
        }
        let mut tables = Buffer::new(budget);
        tables.reserve(self.reorderings.len() * self.width())?;
        for order in self.reorderings.iter().map(|order| &order[..self.labels - BLANKS]) {
            budget.check()?;
            tables.extend((0..self.width()).map(|block| reordered(&self.blocks, block, order)))?;
        }
        self.tables.get_or_init(|| tables);
        Ok(())
    }

    /// The number of blocks in a group.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.blocks.count() as usize
    }

    /// The number of groups.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.patterns.len()
    }

    /// A transition for each order.
    #[inline(always)]
    pub fn transitions(&self, group: usize) -> &[Transition] {
        &self.transitions[group * self.orders..][..self.orders]
    }

    /// For each block of the transition's own group, the block of `transition.group` that it goes to.
    #[inline(always)]
    pub fn table(&self, transition: Transition) -> &[u32] {
        let tables = self.tables.get().expect("a store tabulates before it moves blocks");
        &tables[transition.table as usize * self.width()..][..self.width()]
    }

    /// One entry of a [table](Self::table), which need not be made.
    pub fn entry(&self, transition: Transition, block: usize) -> usize {
        let order = &self.reorderings[transition.table as usize][..self.labels - BLANKS];
        reordered(&self.blocks, block, order) as usize
    }

    /// Its sources are the bits that the transition takes each bit to.
    #[inline(always)]
    pub fn shuffle(&self, transition: Transition) -> &Shuffle {
        &self.shuffles[usize::from(transition.shuffle)]
    }

    /// The positions of the five in a group.
    pub fn blank_positions(&self, group: usize) -> [usize; BLANKS] {
        let mut pattern = self.patterns[group];
        [(); BLANKS].map(|()| {
            let position = pattern.trailing_zeros() as usize;
            pattern &= pattern - 1;
            position
        })
    }

    /// The order of the five at a bit, counted from 0.
    #[inline(always)]
    pub fn blank_order(&self, bit: u32) -> &Row {
        &self.blanks[bit as usize]
    }

    /// The block, counted over all groups, and the bit of an arrangement.
    pub fn locate(&self, row: &Row) -> Option<(usize, u32)> {
        let (pattern, kept, blanks) = self.split(row);
        let group = self.patterns.binary_search(&pattern).ok()?;
        Some((group * self.width() + self.blocks.rank(&kept)? as usize, self.bits.rank(&blanks)? as u32))
    }

    /// The arrangement at a block and bit.
    pub fn row(&self, block: usize, bit: u32) -> Row {
        let pattern = self.patterns[block / self.width()];
        let parts = [self.blocks.unrank((block % self.width()) as u64), *self.blank_order(bit)];
        let (mut row, mut taken) = (Row::default(), [0; 2]);
        for (position, label) in row[..self.labels].iter_mut().enumerate() {
            let part = (pattern >> position & 1) as usize;
            *label = parts[part][taken[part]] + (part * (self.labels - BLANKS)) as u8;
            taken[part] += 1;
        }
        row
    }

    /// The blank positions, the other labels in order, and the five in order, counted from 0.
    fn split(&self, row: &Row) -> (u32, Row, Row) {
        let first_blank = (self.labels - BLANKS) as u8;
        let (mut pattern, mut parts, mut filled) = (0, [Row::default(); 2], [0; 2]);
        for (position, &label) in row[..self.labels].iter().enumerate() {
            let part = usize::from(label >= first_blank);
            pattern |= (part as u32) << position;
            parts[part][filled[part]] = label - part as u8 * first_blank;
            filled[part] += 1;
        }
        (pattern, parts[0], parts[1])
    }
}

fn permuted(row: &Row, order: &[u8]) -> Row {
    std::array::from_fn(|position| order.get(position).map_or(0, |&from| row[usize::from(from)]))
}

pub fn inverse(order: &[u8]) -> Row {
    let mut row = Row::default();
    order.iter().enumerate().for_each(|(position, &from)| row[usize::from(from)] = position as u8);
    row
}

fn reordered(rank: &Permutation<Row>, index: usize, order: &[u8]) -> u32 {
    rank.rank(&permuted(&rank.unrank(index as u64), order)).expect("reordering keeps a permutation") as u32
}
