//! Every arrangement of n labels, 120 to a block. [`Shelves`] has the layout.

use std::marker::PhantomData;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::Blocks;
use super::shelves::{MOST_LABELS, Row, Shelves, permuted};
use super::shuffle::STATES;
use crate::error::{Halt, Trouble};
use crate::limits::{Allowance, Buffer, Watch};
use crate::store::trail::mark;
use crate::{Cost, Digits, Space, cpu};

const FULL: u128 = (1 << STATES) - 1;
/// How many blocks are pulled together. Their sums stay in the first-level cache.
const RUN: usize = 120;
/// How many blocks each thread pulls between two looks at the limits.
const ROUND: usize = 1 << 21;
/// Moving one state costs about as much as pulling this many blocks.
const PUSH_COST: u64 = 24;

pub struct Arrangements<V> {
    labels: usize,
    moves: Vec<Row>,
    shelves: Shelves,
    seen: Buffer<u128>,
    current: Buffer<u128>,
    next: Buffer<u128>,
    /// The two bits of each state's mark, or nothing if no path is wanted.
    marks: Buffer<[u128; 2]>,
    depth: usize,
    in_layer: u64,
    unseen: u64,
    state: PhantomData<fn() -> V>,
}

impl<V: Digits + Clone> Arrangements<V> {
    /// The memory needed, if this many labels can be served.
    pub fn bytes(labels: usize, paths: bool) -> Option<u64> {
        Some(Shelves::blocks_for(labels)? * 16 * if paths { 5 } else { 3 })
    }

    /// Whether `state` is an arrangement of the labels, and nothing more.
    pub fn keeps(state: &V, labels: usize) -> bool
    where
        V: Eq,
    {
        V::holds(labels, labels as u64 - 1)
            && to_row(state, labels).is_some_and(|row| to_state::<V>(&row, labels) == *state)
    }

    /// Learns the moves from what they do to the ascending arrangement.
    pub fn new<S: Space<State = V>>(
        space: &S,
        labels: usize,
        paths: bool,
        allowance: &Allowance,
    ) -> Result<Self, Halt<S>> {
        let blocks = Shelves::blocks_for(labels).filter(|_| V::holds(labels, labels as u64 - 1));
        let blocks = blocks.ok_or(Trouble::ENCODING)?;
        let ascending: Row =
            std::array::from_fn(|position| if position < labels { position as u8 } else { 0 });
        let (state, mut moves) = (to_state(&ascending, labels), Vec::new());
        Halt::blame(&state, space.moves(&state, &mut |_, next, _| moves.push(to_row(&next, labels))))?;
        let moves: Vec<Row> = moves.into_iter().collect::<Option<_>>().ok_or(Trouble::MOVES)?;
        if !moves.iter().all(|one| moves.iter().any(|other| permuted(one, &other[..labels]) == ascending)) {
            return Err(Trouble::MOVES.into());
        }
        Ok(Self {
            seen: Buffer::zeroed(allowance, blocks)?,
            current: Buffer::zeroed(allowance, blocks)?,
            next: Buffer::zeroed(allowance, blocks)?,
            marks: Buffer::zeroed(allowance, if paths { blocks } else { 0 })?,
            shelves: Shelves::new(labels, &moves, allowance)?,
            labels,
            moves,
            depth: 0,
            in_layer: 0,
            unseen: blocks * STATES as u64,
            state: PhantomData,
        })
    }

    /// Arrangements from all over the store, on which to check the moves.
    pub fn samples(&self) -> Vec<V> {
        let spread =
            |at: u32| (u64::from(at).wrapping_mul(0x9E37_79B9_7F4A_7C15) % self.seen.len() as u64) as usize;
        (0..24)
            .map(|at| to_state(&self.shelves.row(spread(at), at * 47 % STATES as u32), self.labels))
            .collect()
    }

    fn locate(&self, state: &V) -> Option<(usize, u32)> {
        self.shelves.locate(&to_row(state, self.labels)?)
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

    /// Does `work` on each shelf of `seen` and `next`, on all threads, and sums what it returns.
    fn each_shelf<C: Cost>(
        &mut self,
        watch: &mut Watch<C>,
        work: impl Fn(&Shelves, &[u128], usize, &mut [u128], &mut [u128]) -> u64 + Sync,
    ) -> Result<u64, Trouble> {
        let (shelves, current, total) = (&self.shelves, &self.current[..], AtomicU64::new(0));
        let width = shelves.width();
        let mut jobs = self.seen.chunks_mut(width).zip(self.next.chunks_mut(width)).enumerate();
        while jobs.len() > 0 {
            watch.tick(ROUND)?;
            let round = jobs.by_ref().take(ROUND.div_ceil(width).saturating_mul(watch.threads()));
            let job = |(shelf, (seen, next))| {
                total.fetch_add(work(shelves, current, shelf, seen, next), Relaxed);
            };
            // Starting threads takes longer than a small store's whole layer.
            if current.len() < 1 << 14 { round.for_each(job) } else { watch.share(round, job) }
        }
        Ok(total.into_inner())
    }

    /// Moves each state of a thin layer in turn. `next` must be empty.
    fn push<C: Cost>(&mut self, watch: &mut Watch<C>) -> Result<u64, Trouble> {
        let (shelves, mut count) = (&self.shelves, 0);
        for (shelf, blocks) in self.current.chunks(shelves.width()).enumerate() {
            watch.tick(blocks.len())?;
            for (block, mut bits) in blocks.iter().copied().enumerate() {
                while bits != 0 {
                    for link in shelves.links(shelf) {
                        let at = shelves.span(link.shelf).start + shelves.table(link)[block] as usize;
                        let fresh = 1 << shelves.shuffle(link).sources[bits.trailing_zeros() as usize]
                            & !self.seen[at];
                        self.seen[at] |= fresh;
                        self.next[at] |= fresh;
                        count += u64::from(fresh != 0);
                    }
                    bits &= bits - 1;
                }
            }
        }
        Ok(count)
    }
}

/// Finds one shelf of the next layer: the neighbours' share of the current one, less what was seen.
///
/// Moves can be undone, so where they lead is also where they come from. Only this shelf is written.
#[inline(always)]
fn pull(shelves: &Shelves, current: &[u128], shelf: usize, seen: &mut [u128], next: &mut [u128]) -> u64 {
    let (mut count, mut gathered) = (0, [0; RUN]);
    for (run, (seen, next)) in seen.chunks_mut(RUN).zip(next.chunks_mut(RUN)).enumerate() {
        next.fill(0);
        if seen.iter().all(|&block| block == FULL) {
            continue;
        }
        // Moves that shuffle alike are summed first and shuffled once.
        for alike in shelves.links(shelf).chunk_by(|one, other| one.shuffle == other.shuffle) {
            let gathered = &mut gathered[..next.len()];
            gathered.fill(0);
            for link in alike {
                let source = &current[shelves.span(link.shelf)];
                for (sum, &block) in gathered.iter_mut().zip(&shelves.table(link)[run * RUN..]) {
                    *sum |= source[block as usize];
                }
            }
            shelves.shuffle(&alike[0]).add(gathered, next);
        }
        for (seen, next) in seen.iter_mut().zip(next) {
            *next &= !*seen;
            *seen |= *next;
            count += u64::from(next.count_ones());
        }
    }
    count
}

impl<V: Digits + Clone> Blocks for Arrangements<V> {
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
        let count = if self.unseen == 0 {
            return Ok(0);
        } else if self.in_layer * PUSH_COST < self.seen.len() as u64 {
            self.each_shelf(watch, |_, _, _, _, next| {
                next.fill(0);
                0
            })?;
            self.push(watch)?
        } else {
            self.each_shelf(watch, |shelves, current, shelf, seen, next| {
                cpu::tuned(
                    #[inline(always)]
                    || pull(shelves, current, shelf, seen, next),
                )
            })?
        };
        Ok(self.turn(count))
    }

    fn visit<B>(&self, mut each: impl FnMut(V) -> ControlFlow<B>) -> ControlFlow<B> {
        for (block, mut bits) in self.current.iter().copied().enumerate() {
            while bits != 0 {
                each(to_state(&self.shelves.row(block, bits.trailing_zeros()), self.labels))?;
                bits &= bits - 1;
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
        let Some(row) = to_row(state, self.labels) else { return Vec::new() };
        self.moves.iter().map(|order| to_state(&permuted(&row, &order[..self.labels]), self.labels)).collect()
    }
}

/// The digits of `state`, if they are each of `0..labels` once.
fn to_row<V: Digits>(state: &V, labels: usize) -> Option<Row> {
    let (mut row, mut met) = ([0; MOST_LABELS], 0u32);
    for (position, label) in row[..labels].iter_mut().enumerate() {
        *label = u8::try_from(state.digit(position)).ok().filter(|&label| usize::from(label) < labels)?;
        met |= 1 << *label;
    }
    (met.count_ones() as usize == labels).then_some(row)
}

fn to_state<V: Digits>(row: &Row, labels: usize) -> V {
    let mut state = V::zeros(labels);
    row[..labels].iter().enumerate().for_each(|(position, &label)| state.set_digit(position, label.into()));
    state
}
