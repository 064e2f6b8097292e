//! The goal test for packed states.

use super::layout::Layout;
use super::matcher::Matcher;
use crate::task::{Condition, Formula};

/// A [`Formula`], compiled.
pub struct GoalTest {
    /// For each word, the bits that the formula fixes, and their values.
    fixed: Vec<(u64, u64)>,
    clauses: Vec<Matcher>,
}

impl GoalTest {
    pub fn new(formula: &Formula, layout: &Layout) -> Self {
        let (mut fixed, mut clauses) = (vec![(0, 0); layout.words], Vec::new());
        for clause in &formula.clauses {
            let mut is_fixed = clause.len() == 1;
            for (cell, values) in clause.iter().filter(|_| clause.len() == 1).flat_map(Condition::tests) {
                let field = layout.fields[*cell];
                let (mask, bits) = &mut fixed[usize::from(field.word)];
                match values.only().filter(|_| *mask & field.bits() == 0) {
                    Some(value) => (*mask, *bits) = (*mask | field.bits(), *bits | field.place(value)),
                    None => is_fixed = false,
                }
            }
            if !is_fixed {
                clauses.push(Matcher::of(clause, layout));
            }
        }
        Self { fixed, clauses }
    }

    #[inline(always)]
    pub fn holds(&self, words: &[u64]) -> bool {
        words.iter().zip(&self.fixed).all(|(word, &(mask, bits))| word & mask == bits)
            && self.clauses.iter().all(|clause| clause.any(words))
    }
}
