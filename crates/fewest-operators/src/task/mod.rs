//! A puzzle as cells and operators.

mod condition;
mod operator;
mod renaming;
mod values;

use std::ops::Range;

use fewest::Costs;

pub use self::condition::{Condition, Formula};
pub use self::operator::{Operator, Source};
pub(crate) use self::renaming::Renaming;
pub use self::values::{Value, Values};

/// A variable of the state, by its place in it.
pub type Cell = usize;

/// Consecutive cells that were declared together. It only suggests where to look for structure.
#[derive(Clone, Debug)]
pub struct Array {
    /// Its first cell.
    pub first: Cell,
    /// The length of each dimension.
    pub shape: Vec<usize>,
}

impl Array {
    pub(crate) fn cells(&self) -> Range<Cell> {
        self.first..self.first + self.shape.iter().product::<usize>()
    }
}

/// The rules, the starts and the goal. A state is a value for each cell.
#[derive(Clone, Debug, Default)]
pub struct Task {
    /// The values that each cell can have. No operator leads outside them.
    pub domains: Vec<Values>,
    /// Every cell is in one of these.
    pub arrays: Vec<Array>,
    /// The moves.
    pub operators: Vec<Operator>,
    /// No move may end in a state where one of these holds. A start may be one.
    pub forbidden: Vec<Condition>,
    /// The rules may fail in a state where one of these holds. The moves that fail have no operator.
    pub failures: Vec<Condition>,
    /// Where a solution ends.
    pub goal: Formula,
    /// Where a solution may begin. There is at least one.
    pub starts: Vec<Vec<Value>>,
}

impl Task {
    /// Brings every part into its simplest form for the `domains`, and drops those that cannot matter.
    /// Everything else in this crate expects that form.
    pub fn normalize(&mut self) {
        let domains = &self.domains;
        self.operators.retain_mut(|operator| operator.normalize(domains));
        for conditions in [&mut self.forbidden, &mut self.failures].into_iter().chain(&mut self.goal.clauses)
        {
            conditions.retain_mut(|condition| condition.restrict(domains));
            conditions.sort_unstable();
            conditions.dedup();
        }
        self.goal.clauses.retain(|clause| !clause.contains(&Condition::default()));
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        let conditions =
            self.forbidden.iter().chain(&self.failures).chain(self.goal.clauses.iter().flatten());
        let starts = self.starts.iter().map(|start| size_of_val(&start[..]));
        self.operators
            .iter()
            .map(Self::operator_bytes)
            .chain(conditions.map(Self::condition_bytes))
            .chain(starts)
            .sum()
    }

    /// What one operator adds to [`bytes`](Self::bytes).
    pub fn operator_bytes(operator: &Operator) -> usize {
        let table = |source: &Source| {
            if let Source::Map(_, table) = source { 64 + size_of_val(&table[..]) } else { 0 }
        };
        let effects = operator.effects.iter().map(|effect| size_of_val(effect) + table(&effect.1));
        size_of::<Operator>() + Self::condition_bytes(&operator.precondition) + effects.sum::<usize>()
    }

    /// What one condition adds to [`bytes`](Self::bytes).
    pub fn condition_bytes(condition: &Condition) -> usize {
        let words = |values: &Values| if values.end() > 64 { 64 + values.end() / 8 } else { 0 };
        size_of::<Condition>()
            + condition.tests().iter().map(|test| size_of_val(test) + words(&test.1)).sum::<usize>()
    }

    pub(crate) fn is_forbidden(&self, state: &[Value]) -> bool {
        self.forbidden.iter().any(|condition| condition.holds(state))
    }

    /// The most of `cells` that have `value` in any one start.
    pub(crate) fn most_at_start(&self, cells: impl Iterator<Item = Cell> + Clone, value: Value) -> usize {
        let count = |start: &Vec<Value>| cells.clone().filter(|&cell| start[cell] == value).count();
        self.starts.iter().map(count).max().unwrap_or(0)
    }

    pub(crate) fn costs(&self) -> Costs {
        match self.operators.iter().map(|operator| operator.cost).filter(|&cost| cost != 1).max() {
            None => Costs::Unit,
            Some(0) => Costs::ZeroOrOne,
            Some(_) => Costs::Any,
        }
    }

    /// The cells that have more than one value.
    pub(crate) fn varying_cells(&self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.domains.len()).filter(|&cell| self.domains[cell].only().is_none())
    }

    /// The [`varying_cells`](Self::varying_cells) of the array at this position.
    pub(crate) fn varying_cells_of(&self, array: usize) -> impl Iterator<Item = Cell> + Clone {
        self.arrays[array].cells().filter(|&cell| self.domains[cell].only().is_none())
    }

    /// The work of a pass over the operators, in steps.
    pub(crate) fn steps(&self) -> usize {
        self.operators.iter().map(Operator::steps).sum()
    }
}
