//! The keys of permutation blocks: which state lies at which block and bit.

use std::hash::Hash;
use std::slice;
use std::sync::Arc;

use super::codec::Codec;
use super::graph::Direction;
use super::rules::{Rules, Transitions};
use crate::digits::Digits;
use crate::error::Abort;
use crate::limits::{Budget, Buffer};
use crate::space::Space;
use crate::store::blocks::{
    BLANKS, Groups, MOST_LABELS, MoveTables, Row, VariantMoves, block_key, split_key,
};
use crate::store::{Intern, Interner};

pub struct BlockCodec<V> {
    labels: usize,
    /// The variants that the starts reach. Each is kept as the state whose arrangement ascends.
    variants: Interner<V, 1>,
    pub tables: Arc<MoveTables>,
}

impl<V: Digits + Clone + Eq + Hash> BlockCodec<V> {
    /// Learns the moves from what they do to ascending arrangements. Fails past `most` variants.
    pub fn learn<S: Space<State = V>>(
        rules: &Rules<S>,
        starts: &[V],
        (labels, most): (usize, u64),
        budget: &Budget,
    ) -> Result<Self, Abort> {
        let (mut variants, mut ids) = (Interner::new(1, budget)?, Buffer::new(budget));
        let mut number = |variants: &mut Interner<V, 1>, state: V| {
            ids.clear();
            variants.intern(&[ascending(state, labels)], &mut ids).map(|()| ids[0])
        };
        starts.iter().try_for_each(|start| number(&mut variants, start.clone()).map(drop))?;
        let (mut successors, mut transitions) = (Buffer::new(budget), Transitions::new(budget));
        let mut source = |variant: usize, moves: &mut Vec<(Row, u32)>| {
            if variant == variants.len() {
                return Ok(false);
            } else if variants.len() as u64 > most {
                return Err(Abort::ENCODING);
            }
            rules.expand(
                variants.key(variant as u32),
                Direction::Forward,
                &mut successors,
                &mut transitions,
            )?;
            for next in successors.drain() {
                moves.push((to_row(&next, labels).ok_or(Abort::MOVES)?, number(&mut variants, next)?));
            }
            Ok(true)
        };
        let moves = VariantMoves::learn(labels, &mut source, budget)?;
        let groups = Groups::new(labels, &moves.orders, budget)?;
        Ok(Self { labels, variants, tables: Arc::new(MoveTables { groups, moves }) })
    }

    fn blocks_per_variant(&self) -> usize {
        self.tables.groups.count() * self.tables.groups.width()
    }

    fn locate(&self, state: &V) -> Option<u64> {
        let (block, bit) = self.tables.groups.locate(&to_row(state, self.labels)?)?;
        let variant = self.variants.find(slice::from_ref(&ascending(state.clone(), self.labels)))?;
        Some(block_key(variant as usize * self.blocks_per_variant() + block, bit))
    }
}

impl<V: Digits + Clone + Eq + Hash + Send + Sync> Codec<V> for BlockCodec<V> {
    fn encode(&self, states: &[V], keys: &mut [u64]) -> bool {
        states.iter().zip(keys).all(|(state, key)| self.locate(state).map(|found| *key = found).is_some())
    }

    fn state(&self, key: &[u64]) -> V {
        let ((block, bit), each) = (split_key(key[0]), self.blocks_per_variant());
        let (mut state, row) =
            (self.variants.key((block / each) as u32)[0].clone(), self.tables.groups.row(block % each, bit));
        (0..self.labels).for_each(|position| state.set_digit(position, row[position].into()));
        state
    }

    /// The states of one block differ only in the order of five labels, so only those are written for each.
    fn decode(&self, keys: &[u64], states: &mut Buffer<V>) -> Result<(), Abort> {
        let (groups, first_blank) = (&self.tables.groups, self.labels - BLANKS);
        for run in keys.chunk_by(|&one, &other| split_key(one).0 == split_key(other).0) {
            let positions = groups.blank_positions(split_key(run[0]).0 / groups.width() % groups.count());
            let known = states.len();
            states.extend(std::iter::repeat_n(self.state(run), run.len()))?;
            for (state, &key) in states[known..].iter_mut().zip(run) {
                for (&position, &label) in positions.iter().zip(groups.blank_order(split_key(key).1)) {
                    state.set_digit(position, (first_blank + usize::from(label)) as u64);
                }
            }
        }
        Ok(())
    }
}

fn ascending<V: Digits>(mut state: V, labels: usize) -> V {
    (0..labels).for_each(|position| state.set_digit(position, position as u64));
    state
}

/// The first digits of `state`, if they are each of `0..labels` once.
pub fn to_row<V: Digits>(state: &V, labels: usize) -> Option<Row> {
    if state.digit_count().is_some_and(|count| count < labels) {
        return None;
    }
    let (mut row, mut met) = ([0; MOST_LABELS], 0u32);
    for (position, label) in row[..labels].iter_mut().enumerate() {
        *label = u8::try_from(state.digit(position)).ok().filter(|&label| usize::from(label) < labels)?;
        met |= 1 << *label;
    }
    (met.count_ones() as usize == labels).then_some(row)
}
