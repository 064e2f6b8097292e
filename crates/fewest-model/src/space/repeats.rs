//! Moves that have the same name, cost and result. They are one move when paths are counted.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::fast::FixedState;

use crate::executor::Executor;
use crate::program::{Interpreter, Program};

const FILTER_WORDS: usize = 16;

/// Finds the repeats among the moves from one state, as they are made.
#[derive(Default)]
pub struct Repeats {
    /// A bit for the hash of each result so far. Names are slow to make, and most results differ.
    filter: [u64; FILTER_WORDS],
    /// The indices of the repeats, once a bit has been met twice.
    indices: Option<HashSet<usize>>,
}

impl Repeats {
    /// Whether the move `index` from `state` to `result` repeats another.
    #[inline]
    pub fn has(
        &mut self,
        (program, executor): (&Program, &Executor),
        state: &[u64],
        index: usize,
        result: &[u64],
    ) -> bool {
        let hash = result.iter().fold(0, |hash, word| FixedState::default().hash_one(hash ^ word)) as usize;
        let (word, bit) = (&mut self.filter[hash / 64 % FILTER_WORDS], 1 << (hash % 64));
        let is_met = *word & bit != 0;
        *word |= bit;
        is_met && self.indices.get_or_insert_with(|| find(program, executor, state)).contains(&index)
    }
}

#[cold]
fn find(program: &Program, executor: &Executor, state: &[u64]) -> HashSet<usize> {
    let mut moves = Vec::new();
    // The caller meets any error itself.
    _ = executor.moves(state, |index, cost, result| moves.push(((result.to_vec(), cost), index)));
    // Stable, so that the first of each kind stays first.
    moves.sort_by(|(one, _), (other, _)| one.cmp(other));
    let mut repeats = HashSet::default();
    for alike in moves.chunk_by(|(one, _), (other, _)| one == other).filter(|alike| alike.len() > 1) {
        let mut names = HashSet::default();
        let indices = alike.iter().map(|&(_, index)| index);
        repeats.extend(indices.filter(|&index| !names.insert(Interpreter::new(program, state).name(index))));
    }
    repeats
}
