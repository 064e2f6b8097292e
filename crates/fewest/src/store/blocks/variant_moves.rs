//! The moves of each variant: what a state holds besides its arrangement.

use foldhash::HashMap;

use super::groups::{Row, inverse};
use crate::error::Abort;
use crate::limits::{Budget, Buffer};

pub struct VariantMoves {
    forward: Lists,
    /// The moves into each variant, reversed. `None` if they are the same.
    backward: Option<Lists>,
    /// The different ways in which moves rearrange positions, then their inverses, and the place of each one's
    /// inverse.
    pub orders: Vec<Row>,
    pub undo: Vec<u32>,
}

/// The moves of every variant, one variant after another.
struct Lists {
    moves: Buffer<Move>,
    /// Where each variant's begin, and where the last ends.
    bounds: Buffer<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Move {
    /// Where it leads.
    pub variant: u32,
    /// Its place among [`VariantMoves::orders`].
    pub order: u32,
}

/// Lists a variant's moves, each with its order and the variant that it leads to. It returns `false`, and
/// lists none, once there are no more variants.
type Source<'a> = dyn FnMut(usize, &mut Vec<(Row, u32)>) -> Result<bool, Abort> + 'a;

impl VariantMoves {
    pub fn learn(labels: usize, source: &mut Source<'_>, budget: &Budget) -> Result<Self, Abort> {
        let mut forward = Lists { moves: Buffer::new(budget), bounds: Buffer::zeroed(budget, 1)? };
        let (mut places, mut orders, mut listed) = (HashMap::default(), Vec::new(), Vec::new());
        let mut place_of = |row: Row, orders: &mut Vec<Row>| {
            *places.entry(row).or_insert_with(|| {
                orders.push(row);
                orders.len() as u32 - 1
            })
        };
        while source(forward.bounds.len() - 1, &mut listed)? {
            budget.check()?;
            for (row, variant) in listed.drain(..) {
                forward.moves.push(Move { variant, order: place_of(row, &mut orders) })?;
            }
            forward.bounds.push(forward.moves.len())?;
        }
        let mut undo = Vec::new();
        while let Some(row) = orders.get(undo.len()) {
            undo.push(place_of(inverse(&row[..labels]), &mut orders));
        }
        let mut this = Self { forward, backward: None, orders, undo };
        if !this.reversed().all(|(variant, back)| this.leaving(variant).contains(&back)) {
            let mut reversed = Buffer::new(budget);
            this.reversed().try_for_each(|entry| reversed.push(entry))?;
            reversed.sort_unstable_by_key(|&(variant, _)| variant);
            let (mut moves, mut bounds) = (Buffer::new(budget), Buffer::new(budget));
            moves.extend(reversed.iter().map(|&(_, back)| back))?;
            bounds
                .extend((0..this.variants() + 1).map(|at| reversed.partition_point(|entry| entry.0 < at)))?;
            this.backward = Some(Lists { moves, bounds });
        }
        Ok(this)
    }

    pub fn variants(&self) -> usize {
        self.forward.bounds.len() - 1
    }

    /// Whether each move can be undone.
    pub fn are_reversible(&self) -> bool {
        self.backward.is_none()
    }

    #[inline(always)]
    pub fn leaving(&self, variant: usize) -> &[Move] {
        self.forward.of(variant)
    }

    /// The moves into a variant, reversed.
    #[inline(always)]
    pub fn entering(&self, variant: usize) -> &[Move] {
        self.backward.as_ref().unwrap_or(&self.forward).of(variant)
    }

    /// Each move reversed, with the variant that it then leaves.
    fn reversed(&self) -> impl Iterator<Item = (usize, Move)> {
        (0..self.variants()).flat_map(move |at| {
            self.leaving(at).iter().map(move |forth| {
                (forth.variant as usize, Move { variant: at as u32, order: self.undo[forth.order as usize] })
            })
        })
    }
}

impl Lists {
    #[inline(always)]
    fn of(&self, variant: usize) -> &[Move] {
        &self.moves[self.bounds[variant]..self.bounds[variant + 1]]
    }
}
