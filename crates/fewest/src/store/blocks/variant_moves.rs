//! The moves of each variant: what a state holds besides its arrangement.

use foldhash::HashMap;

use super::groups::{Row, inverse};
use crate::error::Abort;
use crate::limits::{Budget, Buffer};

/// The moves of every variant, one variant after another.
pub struct VariantMoves {
    moves: Buffer<Move>,
    /// Where each variant's begin, and where the last ends.
    bounds: Buffer<usize>,
    /// The different ways in which moves rearrange positions, and the place of each one's inverse.
    pub orders: Vec<Row>,
    pub undo: Vec<u32>,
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
    /// Fails unless each move can be undone.
    pub fn learn(labels: usize, source: &mut Source<'_>, budget: &Budget) -> Result<Self, Abort> {
        let (moves, bounds) = (Buffer::new(budget), Buffer::zeroed(budget, 1)?);
        let mut this = Self { moves, bounds, orders: Vec::new(), undo: Vec::new() };
        let (mut places, mut listed) = (HashMap::default(), Vec::new());
        while source(this.variants(), &mut listed)? {
            budget.check()?;
            for (row, variant) in listed.drain(..) {
                let order = *places.entry(row).or_insert_with(|| {
                    this.orders.push(row);
                    this.orders.len() as u32 - 1
                });
                this.moves.push(Move { variant, order })?;
            }
            this.bounds.push(this.moves.len())?;
        }
        let undo = this.orders.iter().map(|row| places.get(&inverse(&row[..labels])).copied());
        this.undo = undo.collect::<Option<_>>().ok_or(Abort::MOVES)?;
        let is_undone = |variant: usize, forth: &Move| {
            let back = Move { variant: variant as u32, order: this.undo[forth.order as usize] };
            this.of(forth.variant as usize).contains(&back)
        };
        let is_reversible =
            (0..this.variants()).all(|at| this.of(at).iter().all(|forth| is_undone(at, forth)));
        if is_reversible { Ok(this) } else { Err(Abort::MOVES) }
    }

    pub fn variants(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline(always)]
    pub fn of(&self, variant: usize) -> &[Move] {
        &self.moves[self.bounds[variant]..self.bounds[variant + 1]]
    }
}
