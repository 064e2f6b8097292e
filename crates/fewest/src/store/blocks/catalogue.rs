//! Which state lies at which block and bit.

use std::hash::Hash;
use std::sync::Arc;

use super::shelves::{Shelves, permuted};
use super::shuffle::STATES;
use super::variants::Variants;
use super::wiring::Wiring;
use crate::error::Halt;
use crate::limits::Allowance;
use crate::order::check_moves;
use crate::scale::Codec;
use crate::{Digits, Space};

pub struct Catalogue<V> {
    pub variants: Variants<V>,
    pub wiring: Arc<Wiring>,
}

impl<V: Digits + Clone + Eq + Hash> Catalogue<V> {
    /// Learns the moves, and checks them on states from all over the store.
    pub fn new<S: Space<State = V>>(
        space: &S,
        starts: &[V],
        (labels, most_variants): (usize, u64),
        allowance: &Allowance,
    ) -> Result<Self, Halt<S>> {
        let (variants, moves) = Variants::explore(space, starts, (labels, most_variants), allowance)?;
        let shelves = Shelves::new(labels, &moves.orders, allowance)?;
        let this = Self { variants, wiring: Arc::new(Wiring { shelves, moves }) };
        let spread = |at: u32| u64::from(at).wrapping_mul(0x9E37_79B9_7F4A_7C15).checked_rem(this.blocks());
        let samples =
            (0..24).filter_map(|at| Some(this.state(spread(at)? as usize, at * 47 % STATES as u32)));
        check_moves(space, &Vec::from_iter(samples), |state| this.neighbours(state))?;
        Ok(this)
    }

    pub fn blocks(&self) -> u64 {
        self.variants.len() as u64 * self.blocks_per_variant() as u64
    }

    fn blocks_per_variant(&self) -> usize {
        self.wiring.shelves.count() * self.wiring.shelves.width()
    }

    pub fn locate(&self, state: &V) -> Option<(usize, u32)> {
        let (variant, row) = self.variants.split(state)?;
        let (block, bit) = self.wiring.shelves.locate(&row)?;
        Some((variant * self.blocks_per_variant() + block, bit))
    }

    pub fn state(&self, block: usize, bit: u32) -> V {
        let each = self.blocks_per_variant();
        self.variants.join(block / each, &self.wiring.shelves.row(block % each, bit))
    }

    pub fn neighbours(&self, state: &V) -> Vec<V> {
        let Some((variant, row)) = self.variants.split(state) else { return Vec::new() };
        let moves = &self.wiring.moves;
        let moved = |order: u32| permuted(&row, &moves.orders[order as usize][..self.variants.labels]);
        moves
            .of(variant)
            .iter()
            .map(|step| self.variants.join(step.variant as usize, &moved(step.order)))
            .collect()
    }
}

impl<V: Digits + Clone + Eq + Hash + Sync> Codec<V> for Catalogue<V> {
    fn encode(&self, states: &[V], keys: &mut [u64]) -> Option<()> {
        states.iter().zip(keys).try_for_each(|(state, key)| {
            self.locate(state).map(|(block, bit)| *key = block as u64 * 128 + u64::from(bit))
        })
    }

    fn decode(&self, key: &[u64]) -> V {
        self.state((key[0] / 128) as usize, key[0] as u32 % 128)
    }
}
