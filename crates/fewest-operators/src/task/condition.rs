//! Conditions on a state.

use super::{Cell, Value, Values};
use crate::effort::{Effort, Exhausted};

/// A formula is not written out if it seems to have this many times too many terms.
const HOPELESS: usize = 1_000_000;

/// A set of allowed values for each of a few cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Condition(Vec<(Cell, Values)>);

impl Condition {
    /// The condition that each cell has one of its values. No cell may come twice.
    pub fn new(mut tests: Vec<(Cell, Values)>) -> Self {
        tests.sort_unstable_by_key(|&(cell, _)| cell);
        Self(tests)
    }

    /// Each tested cell with its allowed values, in the order of the cells.
    #[inline]
    pub fn tests(&self) -> &[(Cell, Values)] {
        &self.0
    }

    /// Whether it holds in `state`.
    pub fn holds(&self, state: &[Value]) -> bool {
        self.0.iter().all(|(cell, values)| values.contains(state[*cell]))
    }

    #[inline]
    pub(crate) fn get(&self, cell: Cell) -> Option<&Values> {
        self.0.iter().find(|&&(tested, _)| tested >= cell).filter(|test| test.0 == cell).map(|test| &test.1)
    }

    /// The values that `cell` can have where this holds.
    #[inline]
    pub(crate) fn allowed<'a>(&'a self, cell: Cell, domains: &'a [Values]) -> &'a Values {
        self.get(cell).unwrap_or(&domains[cell])
    }

    /// Replaces the test of `cell`.
    pub(crate) fn set(&mut self, cell: Cell, values: Values) {
        match self.0.binary_search_by_key(&cell, |&(tested, _)| tested) {
            Ok(at) => self.0[at].1 = values,
            Err(at) => self.0.insert(at, (cell, values)),
        }
    }

    pub(crate) fn with(&self, cell: Cell, values: Values) -> Self {
        let mut narrowed = self.clone();
        narrowed.set(cell, values);
        narrowed
    }

    /// Whether `other` holds wherever this does. Neither may have a test that always passes.
    #[inline]
    pub(crate) fn implies(&self, other: &Self) -> bool {
        other.0.iter().all(|(cell, wide)| self.get(*cell).is_some_and(|narrow| narrow.is_subset(wide)))
    }

    /// Whether both can hold at once.
    pub(crate) fn intersects(&self, other: &Self) -> bool {
        other.0.iter().all(|(cell, values)| self.get(*cell).is_none_or(|own| own.intersects(values)))
    }

    /// The condition that both hold.
    pub(crate) fn and(&self, other: &Self) -> Self {
        let mut both = self.clone();
        for (cell, values) in &other.0 {
            both.set(*cell, self.get(*cell).map_or_else(|| values.clone(), |own| own.and(values)));
        }
        both
    }

    /// Leaves out the values outside `domains`, and the tests that then always pass. Returns whether it can hold.
    pub(crate) fn restrict(&mut self, domains: &[Values]) -> bool {
        let mut can_hold = true;
        self.0.retain_mut(|(cell, values)| {
            if !values.is_subset(&domains[*cell]) {
                *values = values.and(&domains[*cell]);
            }
            can_hold &= !values.is_empty();
            *values != domains[*cell]
        });
        can_hold
    }

    /// Whether some of `others` holds wherever this does.
    pub(crate) fn is_covered(
        &self,
        others: &[&Self],
        domains: &[Values],
        effort: &mut Effort,
    ) -> Result<bool, Exhausted> {
        effort.spend(1 + others.len() / 2)?;
        if others.iter().any(|other| self.implies(other)) {
            return Ok(true);
        }
        let others = Vec::from_iter(others.iter().copied().filter(|other| self.intersects(other)));
        effort.spend(20)?;
        // Split on a test that the first of them leaves open.
        let is_open = |(cell, values): &&(Cell, Values)| !self.allowed(*cell, domains).is_subset(values);
        let Some(first) = others.first() else { return Ok(false) };
        let Some((cell, values)) = first.0.iter().find(is_open) else { return Ok(true) };
        let allowed = self.allowed(*cell, domains);
        for part in [allowed.without(values), allowed.and(values)] {
            if !self.with(*cell, part).is_covered(&others, domains, effort)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// An AND of clauses, each of which is an OR of conditions.
#[derive(Clone, Debug, Default)]
pub struct Formula {
    /// All must hold.
    pub clauses: Vec<Vec<Condition>>,
}

impl Formula {
    /// Whether it holds in `state`.
    pub fn holds(&self, state: &[Value]) -> bool {
        self.clauses.iter().all(|clause| clause.iter().any(|condition| condition.holds(state)))
    }

    /// The same as an OR of at most `most` conditions.
    pub fn terms(&self, most: usize, effort: &mut Effort) -> Result<Vec<Condition>, Exhausted> {
        let (units, others): (Vec<_>, Vec<_>) = self.clauses.iter().partition(|clause| clause.len() <= 1);
        let clauses = [units, others].concat();
        let (mut terms, mut pending) = (Vec::new(), vec![(Condition::default(), 0, 1usize)]);
        while let Some((term, done, choices)) = pending.pop() {
            let Some(clause) = clauses.get(done) else {
                // The choices that led to the first term estimate how many there are.
                if terms.len() == most || terms.is_empty() && choices / HOPELESS > most {
                    return Err(Exhausted);
                }
                terms.push(term);
                continue;
            };
            effort.spend(clause.len())?;
            if clause.iter().any(|condition| term.implies(condition)) {
                pending.push((term, done + 1, choices));
                continue;
            }
            let open = Vec::from_iter(clause.iter().rev().filter(|condition| term.intersects(condition)));
            for condition in &open {
                effort.spend(10 + term.0.len())?;
                pending.push((term.and(condition), done + 1, choices.saturating_mul(open.len())));
            }
        }
        Ok(terms)
    }
}
