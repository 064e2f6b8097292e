//! IDA* that meets the goal halfway.
//!
//! For each distance up to half the length sought, a Bloom filter holds every state that far from the goal.
//! A filter may admit a state that is not in it, but never turns one away, so it only prunes.

use std::hash::{BuildHasher, Hasher};
use std::sync::OnceLock;

use fewest::{Tree, prefetch, tuned};
use foldhash::fast::FixedState;

use super::machine::{Bytes, Machine};
use super::sequences::Sequences;
use crate::guide::Patience;
use crate::pages;

/// The farthest distance that has a filter.
const FARTHEST: usize = 64;
/// A word holds this many states if there is room, and up to four times as many if not.
const PER_WORD: u64 = 4;
/// How many words are on their way to the cache at once.
const BATCH: usize = 32;

pub struct Perimeter {
    sequences: Sequences,
    /// The words planned for each distance.
    plan: Vec<usize>,
    filters: Vec<OnceLock<Filter>>,
}

impl Perimeter {
    /// Plans filters that take at most `room` bytes.
    pub fn new(sequences: Sequences, room: usize) -> Self {
        let mut spare = room as u64 / 8;
        let plan = Vec::from_iter(sequences.counts().take(FARTHEST + 1).map_while(|states| {
            let words = (states / PER_WORD + 1).min(spare);
            spare -= words;
            (words > states / PER_WORD / 4).then_some(words as usize)
        }));
        Self { sequences, filters: plan.iter().map(|_| OnceLock::new()).collect(), plan }
    }

    /// The most memory that it will take.
    pub fn bytes(&self) -> usize {
        8 * self.plan.iter().sum::<usize>()
    }

    /// Builds the filters up to `distance`, as far as room and patience go, or until one would pass `most` words.
    pub fn reach<S: Bytes>(&self, machine: &Machine<S>, distance: usize, most: usize, patience: &Patience) {
        for (distance, (&words, filter)) in self.plan.iter().zip(&self.filters).enumerate().take(distance + 1)
        {
            if filter.get().is_none() {
                let built = (words <= most).then(|| self.fill(machine, distance, words, patience));
                let Some(Some(built)) = built else { return };
                filter.get_or_init(|| built);
            }
        }
    }

    /// The least distance from the goal that the filters allow, if any are built.
    pub fn bound<S: Bytes>(&self, state: &S) -> Option<u32> {
        let (hash, mut built) = (hash(state), self.filters.iter().map_while(OnceLock::get).peekable());
        built.peek()?;
        Some(built.take_while(|filter| !filter.admits(hash)).count() as u32)
    }

    /// Enters the end of every sequence of `distance` moves from the goal.
    fn fill<S: Bytes>(
        &self,
        machine: &Machine<S>,
        distance: usize,
        words: usize,
        patience: &Patience,
    ) -> Option<Filter> {
        let mut filter = Filter(pages::zeros(words).ok()?);
        let (mut pending, mut waiting) =
            (vec![(machine.goal.clone(), 0, distance)], [hash(&machine.goal); BATCH]);
        let (mut steps, mut ends) = (0.., 0);
        tuned(
            #[inline(always)]
            || {
                while let Some((state, recent, left @ 1..)) = pending.pop() {
                    patience.check(steps.next()?)?;
                    for &(turn, recent) in self.sequences.after(recent) {
                        let after = machine.turned(&state, turn.into());
                        if !machine.is_legal(&after) {
                            continue;
                        } else if left > 1 {
                            pending.push((after, recent, left - 1));
                            continue;
                        }
                        let hash = hash(&after);
                        filter.prefetch(hash);
                        filter.insert(std::mem::replace(&mut waiting[ends % BATCH], hash));
                        ends += 1;
                    }
                }
                Some(())
            },
        )?;
        waiting.into_iter().for_each(|hash| filter.insert(hash));
        Some(filter)
    }
}

#[inline(always)]
fn hash<S: Bytes>(state: &S) -> u64 {
    // In whole words, which unlike a slice are hashed inline.
    let (mut hasher, (words, rest)) = (FixedState::default().build_hasher(), state.as_ref().as_chunks());
    words.iter().for_each(|&word| hasher.write_u128(u128::from_le_bytes(word)));
    rest.iter().for_each(|&byte| hasher.write_u8(byte));
    hasher.finish()
}

/// A hash picks a word by its high bits, and four bits of that word by its low ones.
struct Filter(Vec<u64>);

impl Filter {
    #[inline(always)]
    fn locate(&self, hash: u64) -> (usize, u64) {
        let word = (u128::from(hash) * self.0.len() as u128) >> 64;
        (
            word as usize,
            1 << (hash % 64) | 1 << ((hash >> 6) % 64) | 1 << ((hash >> 12) % 64) | 1 << ((hash >> 18) % 64),
        )
    }

    #[inline(always)]
    fn prefetch(&self, hash: u64) {
        prefetch(&self.0, self.locate(hash).0);
    }

    #[inline(always)]
    fn insert(&mut self, hash: u64) {
        let (word, bits) = self.locate(hash);
        self.0[word] |= bits;
    }

    #[inline(always)]
    fn admits(&self, hash: u64) -> bool {
        let (word, bits) = self.locate(hash);
        self.0[word] & bits == bits
    }
}

/// The sequences from a start that the filters admit.
pub struct Approach<'a, S: Bytes> {
    pub machine: &'a Machine<S>,
    pub perimeter: &'a Perimeter,
    pub patience: &'a Patience,
}

impl<S: Bytes> Tree for Approach<'_, S> {
    type State = S;
    /// With the state of the [`Sequences`].
    type Node = (S, u32);

    fn root(&self, start: &S, moves: usize, _: u64) -> Option<(S, u32)> {
        self.perimeter.reach(self.machine, moves / 2, usize::MAX, self.patience);
        Some((start.clone(), 0))
    }

    /// No shorter solution exists, so a child on the way to the goal is exactly `left` moves from it.
    #[inline(always)]
    fn children(&self, (state, recent): &(S, u32), left: usize, child: &mut impl FnMut((S, u32))) {
        let filter = self.perimeter.filters.get(left).and_then(OnceLock::get);
        for onward in self.perimeter.sequences.after(*recent).chunks(BATCH) {
            let mut hashes = [0; BATCH];
            if let Some(filter) = filter {
                for (slot, &(turn, _)) in hashes.iter_mut().zip(onward) {
                    *slot = hash(&self.machine.turned(state, turn.into()));
                    filter.prefetch(*slot);
                }
            }
            for (&hash, &(turn, recent)) in hashes.iter().zip(onward) {
                if filter.is_none_or(|filter| filter.admits(hash)) {
                    let after = self.machine.turned(state, turn.into());
                    if self.machine.is_legal(&after) {
                        child((after, recent));
                    }
                }
            }
        }
    }

    fn state(&self, (state, _): &(S, u32)) -> S {
        state.clone()
    }
}
