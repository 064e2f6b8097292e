//! Operators: a precondition, effects and a cost.

use std::sync::Arc;

use super::{Cell, Condition, Value, Values};

/// Where a cell's new value comes from. A cell that is read has the value from before the move.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    /// This value.
    Constant(Value),
    /// The value of this cell.
    Copy(Cell),
    /// The entry of the table for the value of this cell.
    Map(Cell, Arc<Vec<Value>>),
}

impl Source {
    /// The simplest source that gives `image(value)` for each of the `allowed` values of `cell`.
    pub fn function(cell: Cell, allowed: &Values, image: impl Fn(Value) -> Value) -> Self {
        let first = allowed.iter().next().map_or(0, &image);
        if allowed.iter().all(|value| image(value) == first) {
            return Self::Constant(first);
        } else if allowed.iter().all(|value| image(value) == value) {
            return Self::Copy(cell);
        }
        let mut table = vec![0; allowed.end()];
        allowed.iter().for_each(|value| table[usize::from(value)] = image(value));
        Self::Map(cell, table.into())
    }

    /// The cell that it reads.
    #[inline]
    pub(crate) fn cell(&self) -> Option<Cell> {
        match *self {
            Self::Constant(_) => None,
            Self::Copy(cell) | Self::Map(cell, _) => Some(cell),
        }
    }

    /// What it gives if that cell has `value`.
    #[inline]
    pub(crate) fn apply(&self, value: Value) -> Value {
        match self {
            Self::Constant(constant) => *constant,
            Self::Copy(_) => value,
            Self::Map(_, table) => table[usize::from(value)],
        }
    }

    /// All that it can give, where `allowed` has the values of each cell.
    pub(crate) fn image<'a>(&self, allowed: impl FnOnce(Cell) -> &'a Values) -> Values {
        match *self {
            Self::Constant(value) => Values::one(value),
            Self::Copy(cell) => allowed(cell).clone(),
            Self::Map(cell, _) => allowed(cell).iter().map(|value| self.apply(value)).collect(),
        }
    }
}

/// One way to change a state. Several may give the same successor, so they do not serve to count paths.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Operator {
    /// Where it applies.
    pub precondition: Condition,
    /// Each cell that it writes, once.
    pub effects: Vec<(Cell, Source)>,
    /// What it costs.
    pub cost: u64,
}

impl Operator {
    /// The successor of a `state` in which it applies.
    pub fn apply(&self, state: &[Value]) -> Vec<Value> {
        let mut next = state.to_vec();
        for (cell, source) in &self.effects {
            next[*cell] = source.apply(source.cell().map_or(0, |cell| state[cell]));
        }
        next
    }

    pub(crate) fn effect(&self, cell: Cell) -> Option<&Source> {
        self.effects.iter().find(|effect| effect.0 == cell).map(|effect| &effect.1)
    }

    /// The cells that its effects read or write, in ascending order.
    pub(crate) fn effect_cells(&self) -> Vec<Cell> {
        let mut cells = Vec::from_iter(
            self.effects.iter().flat_map(|(cell, source)| source.cell().into_iter().chain([*cell])),
        );
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Brings it into its simplest form for states within `domains`, so that equal operators compare equal.
    /// Returns whether it can change any such state.
    pub(crate) fn normalize(&mut self, domains: &[Values]) -> bool {
        if !self.precondition.restrict(domains) {
            return false;
        }
        let allowed = |cell| self.precondition.allowed(cell, domains);
        self.effects.retain_mut(|(cell, source)| {
            match *source {
                Source::Constant(_) => {}
                Source::Copy(from) if allowed(from).only().is_none() => {}
                Source::Copy(from) | Source::Map(from, _) => {
                    *source = Source::function(from, allowed(from), |value| source.apply(value));
                }
            }
            match *source {
                Source::Constant(value) => allowed(*cell).only() != Some(value),
                Source::Copy(from) => from != *cell,
                Source::Map(..) => true,
            }
        });
        self.effects.sort_unstable_by_key(|&(cell, _)| cell);
        !self.effects.is_empty()
    }

    /// How many operators [`split`](Self::split) makes at most.
    pub(crate) fn cases(&self, cells: &[Cell], domains: &[Values]) -> usize {
        cells
            .iter()
            .fold(1, |cases, &cell| cases.saturating_mul(self.precondition.allowed(cell, domains).len()))
    }

    /// Shows an operator for each choice of values for `cells`.
    pub(crate) fn split(&self, cells: &[Cell], domains: &[Values], each: &mut dyn FnMut(Self)) {
        let mut case = self.clone();
        let Some((&cell, others)) = cells.split_first() else {
            return if case.normalize(domains) {
                each(case)
            };
        };
        for value in self.precondition.allowed(cell, domains).iter() {
            case.precondition.set(cell, Values::one(value));
            case.split(others, domains, each);
        }
    }

    /// The work of copying or hashing it, in steps.
    pub(crate) fn steps(&self) -> usize {
        let tables = self
            .effects
            .iter()
            .map(|(_, source)| if let Source::Map(_, table) = source { table.len() } else { 0 });
        10 + 2 * (self.precondition.tests().len() + self.effects.len()) + tables.sum::<usize>() / 4
    }
}
