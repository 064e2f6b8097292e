//! Every arrangement of n labels, 120 to a block, for each of some [`Variants`]. [`Shelves`] has the layout.

use std::hash::Hash;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::Blocks;
use super::links::{FULL, Link, Links};
use super::shelves::{BLANKS, Shelves, permuted};
use super::shuffle::STATES;
use super::variants::{Variants, to_row};
use crate::error::{Halt, Trouble};
use crate::limits::{Allowance, Buffer, Watch};
use crate::store::trail::mark;
use crate::{Cost, Digits, Space, cpu};

/// The fewest blocks that are worth handing to a thread.
const JOB: usize = 1 << 11;
/// How many blocks each thread pulls between two looks at the limits.
const ROUND: usize = 1 << 21;
/// Moving one state costs about as much as pulling this many blocks.
const PUSH_COST: u64 = 24;

pub struct Arrangements<V> {
    variants: Variants<V>,
    shelves: Shelves,
    seen: Buffer<u128>,
    current: Buffer<u128>,
    next: Buffer<u128>,
    /// The two bits of each state's mark, or nothing if no path is wanted.
    marks: Buffer<[u128; 2]>,
    depth: usize,
    in_layer: u64,
    unseen: u64,
}

impl<V: Digits + Clone + Eq + Hash> Arrangements<V> {
    /// The memory needed, if this many labels can be served.
    pub fn bytes(labels: usize, variants: u64, paths: bool) -> Option<u64> {
        (Shelves::blocks_for(labels)? * 16 * if paths { 5 } else { 3 }).checked_mul(variants)
    }

    /// Whether `state` begins with an arrangement of the labels.
    pub fn keeps(state: &V, labels: usize) -> bool {
        V::holds(labels, labels as u64 - 1) && to_row(state, labels).is_some()
    }

    pub fn new<S: Space<State = V>>(
        space: &S,
        starts: &[V],
        (labels, most_variants): (usize, u64),
        paths: bool,
        allowance: &Allowance,
    ) -> Result<Self, Halt<S>> {
        let variants = Variants::explore(space, starts, (labels, most_variants), allowance)?;
        let blocks = Shelves::blocks_for(labels).ok_or(Trouble::ENCODING)? * variants.len() as u64;
        Ok(Self {
            seen: Buffer::zeroed(allowance, blocks)?,
            current: Buffer::zeroed(allowance, blocks)?,
            next: Buffer::zeroed(allowance, blocks)?,
            marks: Buffer::zeroed(allowance, if paths { blocks } else { 0 })?,
            shelves: Shelves::new(labels, &variants.orders, allowance)?,
            variants,
            depth: 0,
            in_layer: 0,
            unseen: blocks * STATES as u64,
        })
    }

    /// States from all over the store, on which to check the moves.
    pub fn samples(&self) -> Vec<V> {
        let spread =
            |at: u32| u64::from(at).wrapping_mul(0x9E37_79B9_7F4A_7C15).checked_rem(self.seen.len() as u64);
        (0..24).filter_map(|at| Some(self.state(spread(at)? as usize, at * 47 % STATES as u32))).collect()
    }

    fn blocks_per_variant(&self) -> usize {
        self.shelves.count() * self.shelves.width()
    }

    fn locate(&self, state: &V) -> Option<(usize, u32)> {
        let (variant, row) = self.variants.split(state)?;
        let (block, bit) = self.shelves.locate(&row)?;
        Some((variant * self.blocks_per_variant() + block, bit))
    }

    fn state(&self, block: usize, bit: u32) -> V {
        let each = self.blocks_per_variant();
        self.variants.join(block / each, &self.shelves.row(block % each, bit))
    }

    fn turn(&mut self, count: u64) -> u64 {
        std::mem::swap(&mut self.current, &mut self.next);
        let planes = [1, 2].map(|bit| if mark(self.depth) & bit == 0 { 0 } else { FULL });
        for (marks, block) in self.marks.iter_mut().zip(self.current.iter()).filter(|&(_, &block)| block != 0)
        {
            *marks = [marks[0] | block & planes[0], marks[1] | block & planes[1]];
        }
        (self.depth, self.in_layer, self.unseen) = (self.depth + 1, count, self.unseen - count);
        count
    }

    /// Pulls every shelf, on all threads. Each writes only its own.
    fn pull<C: Cost>(&mut self, watch: &mut Watch<C>) -> Result<u64, Trouble> {
        let links = Links { shelves: &self.shelves, moves: &self.variants.moves };
        let (current, total) = (&self.current[..], AtomicU64::new(0));
        let shelves = JOB.div_ceil(self.shelves.width());
        let blocks = shelves * self.shelves.width();
        let mut jobs = self.seen.chunks_mut(blocks).zip(self.next.chunks_mut(blocks)).enumerate();
        while jobs.len() > 0 {
            watch.tick(ROUND)?;
            let round = jobs.by_ref().take(ROUND.div_ceil(blocks).saturating_mul(watch.threads()));
            let job = |(job, (seen, next)): (usize, (&mut [u128], &mut [u128]))| {
                total.fetch_add(pull_tuned(links, current, job * shelves, seen, next), Relaxed);
            };
            // Starting threads takes longer than a small store's whole layer.
            if current.len() < 1 << 14 { round.for_each(job) } else { watch.share(round, job) }
        }
        Ok(total.into_inner())
    }

    /// Moves each state of a thin layer in turn.
    fn push<C: Cost>(&mut self, watch: &mut Watch<C>) -> Result<u64, Trouble> {
        let links = Links { shelves: &self.shelves, moves: &self.variants.moves };
        let (shelves, mut count) = (&self.shelves, 0);
        for blocks in self.next.chunks_mut(ROUND) {
            watch.tick(ROUND)?;
            // Pages that were never written stay unmapped.
            blocks.iter_mut().filter(|block| **block != 0).for_each(|block| *block = 0);
        }
        for (block, &bits) in self.current.iter().enumerate().filter(|&(_, &bits)| bits != 0) {
            watch.tick(1)?;
            for Link { first, hop } in links.of(block / shelves.width()) {
                let at = first + shelves.table(hop)[block % shelves.width()] as usize;
                let moved = ones(bits)
                    .fold(0u128, |moved, bit| moved | 1 << shelves.shuffle(hop).sources[bit as usize]);
                let fresh = moved & !self.seen[at];
                self.seen[at] |= fresh;
                self.next[at] |= fresh;
                count += u64::from(fresh.count_ones());
            }
        }
        Ok(count)
    }
}

/// Not generic, so that it is compiled once for all spaces.
fn pull_tuned(links: Links<'_>, current: &[u128], first: usize, seen: &mut [u128], next: &mut [u128]) -> u64 {
    cpu::tuned(
        #[inline(always)]
        || links.pull(current, first, seen, next),
    )
}

/// The places of the set bits.
#[inline(always)]
fn ones(mut bits: u128) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl<V: Digits + Clone + Eq + Hash> Blocks for Arrangements<V> {
    type State = V;

    fn plant(&mut self, starts: &[V]) -> Result<u64, Trouble> {
        let mut count = 0;
        for start in starts {
            let (block, bit) = self.locate(start).ok_or(Trouble::ENCODING)?;
            count += (!self.seen[block] >> bit & 1) as u64;
            self.seen[block] |= 1 << bit;
            self.next[block] |= 1 << bit;
        }
        Ok(self.turn(count))
    }

    fn spread<C: Cost>(&mut self, watch: &mut Watch<C>) -> Result<u64, Trouble> {
        if self.unseen == 0 {
            return Ok(0);
        }
        let is_thin = self.in_layer * PUSH_COST < self.seen.len() as u64;
        let count = if is_thin { self.push(watch) } else { self.pull(watch) }?;
        Ok(self.turn(count))
    }

    fn visit<B>(&self, mut each: impl FnMut(&V) -> ControlFlow<B>) -> ControlFlow<B> {
        let first_blank = self.variants.labels - BLANKS;
        for (block, &bits) in self.current.iter().enumerate().filter(|&(_, &bits)| bits != 0) {
            let mut state = self.state(block, 0);
            let positions = self.shelves.blank_positions(block / self.shelves.width() % self.shelves.count());
            for bit in ones(bits) {
                for (&position, &label) in positions.iter().zip(self.shelves.blank_order(bit)) {
                    state.set_digit(position, (first_blank + usize::from(label)) as u64);
                }
                each(&state)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn mark(&self, state: &V) -> u8 {
        self.locate(state).map_or(0, |(block, bit)| {
            let [low, high] = self.marks[block].map(|plane| (plane >> bit) as u8 & 1);
            low | high << 1
        })
    }

    fn neighbours(&self, state: &V) -> Vec<V> {
        let Variants { labels, moves, orders, .. } = &self.variants;
        let Some((variant, row)) = self.variants.split(state) else { return Vec::new() };
        let moved = |order: u32| permuted(&row, &orders[order as usize][..*labels]);
        moves
            .of(variant)
            .iter()
            .map(|step| self.variants.join(step.variant as usize, &moved(step.order)))
            .collect()
    }
}
