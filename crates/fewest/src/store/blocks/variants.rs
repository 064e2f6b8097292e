//! What a state holds besides its arrangement, and what the moves make of that.

use std::hash::Hash;

use foldhash::HashMap;

use super::shelves::{MOST_LABELS, Row, inverse};
use crate::error::{Halt, Trouble};
use crate::limits::{Allowance, Buffer};
use crate::store::arena::Arena;
use crate::store::{Interner, Numbering, Whole};
use crate::{Digits, Space};

/// The variants that the starts reach. Each is kept as the state whose arrangement ascends.
pub struct Variants<V> {
    pub labels: usize,
    states: Interner<Whole<V>>,
}

/// The moves of every variant, one variant after another.
pub struct Moves {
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
    /// Its place among [`Moves::orders`].
    pub order: u32,
}

impl Moves {
    pub fn variants(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline(always)]
    pub fn of(&self, variant: usize) -> &[Move] {
        &self.moves[self.bounds[variant]..self.bounds[variant + 1]]
    }
}

impl<V: Digits + Clone + Eq + Hash> Variants<V> {
    /// Learns the moves from what they do to ascending arrangements. Fails past `most` variants.
    pub fn explore<S: Space<State = V>>(
        space: &S,
        starts: &[V],
        (labels, most): (usize, u64),
        allowance: &Allowance,
    ) -> Result<(Self, Moves), Halt<S>> {
        let mut this = Self { labels, states: Interner::new(Whole::new(allowance))? };
        let mut moves = Moves {
            moves: Buffer::new(allowance),
            bounds: Buffer::new(allowance),
            orders: Vec::new(),
            undo: Vec::new(),
        };
        starts.iter().try_for_each(|start| this.number(start.clone()).map(drop))?;
        let (mut orders, mut successors, mut variant) = (HashMap::default(), Vec::new(), 0);
        moves.bounds.push(0)?;
        while variant < this.len() {
            if this.len() as u64 > most {
                return Err(Trouble::ENCODING.into());
            }
            allowance.check()?;
            let state = this.state(variant);
            Halt::blame(&state, space.moves(&state, &mut |_, next, _| successors.push(next)))?;
            for next in successors.drain(..) {
                let row = to_row(&next, labels).ok_or(Trouble::MOVES)?;
                let order = *orders.entry(row).or_insert_with(|| {
                    moves.orders.push(row);
                    moves.orders.len() as u32 - 1
                });
                let variant = this.number(next)?;
                moves.moves.push(Move { variant, order })?;
            }
            moves.bounds.push(moves.moves.len())?;
            variant += 1;
        }
        let undo = moves.orders.iter().map(|row| orders.get(&inverse(&row[..labels])).copied());
        moves.undo = undo.collect::<Option<_>>().ok_or(Trouble::MOVES)?;
        let is_undone = |variant: usize, forth: &Move| {
            moves
                .of(forth.variant as usize)
                .contains(&Move { variant: variant as u32, order: moves.undo[forth.order as usize] })
        };
        let reversible = (0..this.len()).all(|at| moves.of(at).iter().all(|forth| is_undone(at, forth)));
        if reversible { Ok((this, moves)) } else { Err(Trouble::MOVES.into()) }
    }

    pub fn len(&self) -> usize {
        self.states.arena.len()
    }

    pub fn state(&self, variant: usize) -> V {
        self.states.state(variant as u32)
    }

    /// The state with this variant and arrangement.
    pub fn join(&self, variant: usize, row: &Row) -> V {
        let mut state = self.state(variant);
        (0..self.labels).for_each(|position| state.set_digit(position, row[position].into()));
        state
    }

    /// The variant and the arrangement of a state.
    pub fn split(&self, state: &V) -> Option<(usize, Row)> {
        let row = to_row(state, self.labels)?;
        Some((self.states.find(&self.ascending(state.clone()))? as usize, row))
    }

    fn number(&mut self, state: V) -> Result<u32, Trouble> {
        let state = self.ascending(state);
        self.states.number(&state, self.states.approach(&state))
    }

    fn ascending(&self, mut state: V) -> V {
        (0..self.labels).for_each(|position| state.set_digit(position, position as u64));
        state
    }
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
