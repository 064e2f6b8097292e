//! Perimeter search: IDA* against the states near the goal.
//!
//! For each distance up to half the length sought, a Bloom filter holds every state that far from the goal. A
//! filter has false positives but no false negatives, so pruning by it keeps every shortest solution.

use std::hash::{BuildHasher, Hasher};
use std::sync::{Mutex, OnceLock};

use fewest::{Limits, Tree, prefetch, tuned};
use fewest_puzzle::pages;
use foldhash::fast::FixedState;

use super::canonical::CanonicalSequences;
use super::move_tables::{Bytes, MoveTables};

/// The farthest distance that has a filter.
const FARTHEST: usize = 64;
/// A word holds this many states if there is room, and up to four times as many if not.
const PER_WORD: u64 = 4;
/// How many words are prefetched at once.
const BATCH: usize = 32;
/// How many states are expanded between two checks of the limits.
const POLL_INTERVAL: usize = 1 << 12;

pub struct Perimeter {
    sequences: CanonicalSequences,
    /// The words planned for each distance.
    plan: Vec<usize>,
    filters: Vec<OnceLock<Filter>>,
    /// Held while a filter is filled, so that positions solved side by side do not each fill their own.
    building: Mutex<()>,
}

impl Perimeter {
    /// Plans filters that take at most `room` bytes.
    pub fn new(sequences: CanonicalSequences, room: usize) -> Self {
        let mut spare = room as u64 / 8;
        let plan = Vec::from_iter(sequences.counts().take(FARTHEST + 1).map_while(|states| {
            let words = (states / PER_WORD + 1).min(spare);
            spare -= words;
            (words > states / PER_WORD / 4).then_some(words as usize)
        }));
        Self {
            sequences,
            filters: plan.iter().map(|_| OnceLock::new()).collect(),
            plan,
            building: Mutex::new(()),
        }
    }

    /// The most memory that it will take.
    pub fn bytes(&self) -> usize {
        8 * self.plan.iter().sum::<usize>()
    }

    /// Builds the filters up to `distance`, as far as memory and the search's limits allow.
    fn build_up_to<S: Bytes>(&self, tables: &MoveTables<S>, distance: usize) {
        (0..=distance).all(|distance| self.build(tables, distance, usize::MAX));
    }

    /// Builds the filters up to the distance of `start`, since A* expands no state that is farther from the goal.
    /// It stops early at a filter of more than `max_words`.
    pub fn build_out_to<S: Bytes>(&self, tables: &MoveTables<S>, start: &S, max_words: usize) {
        let mut distance = 0;
        while self.build(tables, distance, max_words) && !self.is_solved_in(tables, start, distance) {
            distance += 1;
        }
    }

    /// Builds one filter if it is missing, and returns whether it now exists.
    fn build<S: Bytes>(&self, tables: &MoveTables<S>, distance: usize, max_words: usize) -> bool {
        let Some((&words, filter)) = self.plan.iter().zip(&self.filters).nth(distance) else { return false };
        if filter.get().is_none()
            && words <= max_words
            && let Ok(_building) = self.building.lock()
            && filter.get().is_none()
            && let Some(built) = self.fill(tables, distance, words)
        {
            filter.get_or_init(|| built);
        }
        filter.get().is_some()
    }

    /// Whether a path of `moves` moves leads through the filters to the goal. Unlike a filter, it is never wrongly true.
    fn is_solved_in<S: Bytes>(&self, tables: &MoveTables<S>, state: &S, moves: usize) -> bool {
        let Some(left) = moves.checked_sub(1) else { return *state == tables.goal };
        self.filters[moves].get().is_some_and(|filter| filter.admits(hash(state)))
            && self.sequences.after(0).iter().any(|&(turn, _)| {
                let after = tables.turned(state, turn.into());
                tables.is_legal(&after) && self.is_solved_in(tables, &after, left)
            })
    }

    /// The least distance from the goal that the filters allow, if any are built.
    pub fn bound<S: Bytes>(&self, state: &S) -> Option<u32> {
        let (hash, mut built) = (hash(state), self.filters.iter().map_while(OnceLock::get).peekable());
        built.peek()?;
        Some(built.take_while(|filter| !filter.admits(hash)).count() as u32)
    }

    /// Builds the filter of the states that a sequence of `distance` moves reaches from the goal.
    fn fill<S: Bytes>(&self, tables: &MoveTables<S>, distance: usize, words: usize) -> Option<Filter> {
        let mut filter = Filter(pages::zeros(words).ok()?);
        let (mut pending, mut waiting) =
            (vec![(tables.goal.clone(), 0, distance)], [hash(&tables.goal); BATCH]);
        let (limits, mut expanded, mut ends) = (Limits::current(), 0usize, 0);
        tuned(
            #[inline(always)]
            || {
                while let Some((state, recent, left @ 1..)) = pending.pop() {
                    if expanded.is_multiple_of(POLL_INTERVAL) {
                        limits.check().ok()?;
                    }
                    expanded += 1;
                    for &(turn, recent) in self.sequences.after(recent) {
                        let after = tables.turned(&state, turn.into());
                        if !tables.is_legal(&after) {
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
    // Hashed a word at a time, which is inlined, whereas hashing a slice is a call.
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

/// The IDA* tree: canonical sequences, pruned by the filters.
pub struct PerimeterTree<'a, S: Bytes> {
    pub tables: &'a MoveTables<S>,
    pub perimeter: &'a Perimeter,
}

impl<S: Bytes> Tree for PerimeterTree<'_, S> {
    type State = S;
    /// A state, and the state of the [`CanonicalSequences`] automaton.
    type Node = (S, u32);

    fn root(&self, start: &S, moves: usize, _: u64) -> Option<(S, u32)> {
        self.perimeter.build_up_to(self.tables, moves / 2);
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
                    *slot = hash(&self.tables.turned(state, turn.into()));
                    filter.prefetch(*slot);
                }
            }
            for (&hash, &(turn, recent)) in hashes.iter().zip(onward) {
                if filter.is_none_or(|filter| filter.admits(hash)) {
                    let after = self.tables.turned(state, turn.into());
                    if self.tables.is_legal(&after) {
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
