//! Where each arrangement of n labels lives, and where the moves take it.
//!
//! Rub out the five largest labels. The positions of the blanks pick a *shelf*, the order of the other
//! labels picks a *block* on it, and the order of the five picks one of that block's 120 *bits*. A move acts
//! on positions, so it maps a shelf to a shelf, its blocks by one table and their bits by one shuffle.

use std::ops::Range;

use foldhash::HashMap;

use super::shuffle::{STATES, Shuffle};
use crate::error::Trouble;
use crate::limits::{Allowance, Buffer};
use crate::rank::{Permutation, Rank};

pub const BLANKS: usize = 5;
/// Past this, a shelf has more blocks than 32 bits can count, and the store would need petabytes.
pub const MOST_LABELS: usize = 16;

/// Labels by position, or a move: position i takes what was at `row[i]`. Unused entries are zero.
pub type Row = [u8; MOST_LABELS];

pub struct Shelves {
    labels: usize,
    /// The blank positions of each shelf as a mask, in rising order.
    patterns: Vec<u32>,
    blocks: Permutation<Row>,
    bits: Permutation<Row>,
    /// For each shelf, a link for each move. Those with the same shuffle are together.
    links: Buffer<Link>,
    moves: usize,
    tables: Buffer<u32>,
    shuffles: Vec<Shuffle>,
}

/// One move from one shelf.
#[derive(Clone, Copy)]
pub struct Link {
    pub shelf: usize,
    table: usize,
    pub shuffle: usize,
}

impl Shelves {
    /// The number of blocks on all shelves, if `labels` is within the limits.
    pub fn blocks_for(labels: usize) -> Option<u64> {
        (BLANKS..=MOST_LABELS).contains(&labels).then(|| (BLANKS as u64 + 1..=labels as u64).product())
    }

    pub fn new(labels: usize, moves: &[Row], allowance: &Allowance) -> Result<Self, Trouble> {
        let rank = |len| Permutation::new(len).map_err(|_| Trouble::ENCODING);
        let mut shelves = Self {
            labels,
            patterns: (0..1u32 << labels).filter(|mask| mask.count_ones() as usize == BLANKS).collect(),
            blocks: rank(labels - BLANKS)?,
            bits: rank(BLANKS)?,
            links: Buffer::new(allowance),
            moves: moves.len(),
            tables: Buffer::new(allowance),
            shuffles: Vec::new(),
        };
        let (mut tables, mut shuffles) = (HashMap::default(), HashMap::default());
        for shelf in 0..shelves.patterns.len() {
            // Both parts of this row ascend, so after a move they spell out how it reorders them.
            let ascending = shelves.row(shelf * shelves.width(), 0);
            for row in moves {
                allowance.check()?;
                let (pattern, kept, blanks) = shelves.split(&permuted(&ascending, &row[..labels]));
                let known = tables.len();
                let table = *tables.entry(kept).or_insert(known);
                if table == known {
                    let order = &kept[..labels - BLANKS];
                    let blocks = (0..shelves.width()).map(|block| reordered(&shelves.blocks, block, order));
                    shelves.tables.extend(blocks)?;
                }
                let shuffle = *shuffles.entry(blanks).or_insert_with(|| {
                    let source = |bit| reordered(&shelves.bits, bit, &blanks[..BLANKS]) as u8;
                    shelves.shuffles.push(Shuffle::new(std::array::from_fn::<_, STATES, _>(source)));
                    shelves.shuffles.len() - 1
                });
                let shelf = shelves.patterns.partition_point(|&other| other < pattern);
                shelves.links.push(Link { shelf, table, shuffle })?;
            }
            shelves.links[shelf * moves.len()..].sort_by_key(|link| link.shuffle);
        }
        Ok(shelves)
    }

    /// The number of blocks on a shelf.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.blocks.count() as usize
    }

    #[inline(always)]
    pub fn span(&self, shelf: usize) -> Range<usize> {
        shelf * self.width()..(shelf + 1) * self.width()
    }

    #[inline(always)]
    pub fn links(&self, shelf: usize) -> &[Link] {
        &self.links[shelf * self.moves..][..self.moves]
    }

    /// For each block of the link's own shelf, the block of `link.shelf` that the move takes it to.
    #[inline(always)]
    pub fn table(&self, link: &Link) -> &[u32] {
        &self.tables[self.span(link.table)]
    }

    /// Its sources are the bits that the move takes each bit to.
    #[inline(always)]
    pub fn shuffle(&self, link: &Link) -> &Shuffle {
        &self.shuffles[link.shuffle]
    }

    /// The block, counted over all shelves, and the bit of an arrangement.
    pub fn locate(&self, row: &Row) -> Option<(usize, u32)> {
        let (pattern, kept, blanks) = self.split(row);
        let shelf = self.patterns.binary_search(&pattern).ok()?;
        Some((shelf * self.width() + self.blocks.rank(&kept)? as usize, self.bits.rank(&blanks)? as u32))
    }

    /// The arrangement at a block and bit.
    pub fn row(&self, block: usize, bit: u32) -> Row {
        let pattern = self.patterns[block / self.width()];
        let parts = [self.blocks.unrank((block % self.width()) as u64), self.bits.unrank(bit.into())];
        let (mut row, mut taken) = (Row::default(), [0; 2]);
        for (position, label) in row[..self.labels].iter_mut().enumerate() {
            let part = (pattern >> position & 1) as usize;
            *label = parts[part][taken[part]] + (part * (self.labels - BLANKS)) as u8;
            taken[part] += 1;
        }
        row
    }

    /// The blank positions, the other labels in order, and the rubbed-out ones in order, counted from 0.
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

pub fn permuted(row: &Row, order: &[u8]) -> Row {
    std::array::from_fn(|position| order.get(position).map_or(0, |&from| row[usize::from(from)]))
}

fn reordered(rank: &Permutation<Row>, index: usize, order: &[u8]) -> u32 {
    rank.rank(&permuted(&rank.unrank(index as u64), order)).expect("reordering keeps a permutation") as u32
}
