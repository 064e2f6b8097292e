//! Proves that a renaming maps a task to itself. It need not fix the starts.

use std::cell::OnceCell;

use foldhash::HashSet;

use crate::analysis::cover::Cover;
use crate::effort::{Effort, Exhausted};
use crate::task::{Condition, Renaming, Task};

/// The most terms in which the goal is written out, if its clauses do not map to each other.
const MOST_TERMS: usize = 2000;
/// About this many operators are tried before the rest.
const SAMPLE: usize = 251;

pub struct Prover<'a> {
    task: &'a Task,
    operators: OnceCell<Cover<'a>>,
    clauses: HashSet<&'a [Condition]>,
    terms: OnceCell<Option<Vec<Condition>>>,
}

impl<'a> Prover<'a> {
    pub fn new(task: &'a Task) -> Self {
        let clauses = task.goal.clauses.iter().map(|clause| &clause[..]).collect();
        Self { task, operators: OnceCell::new(), clauses, terms: OnceCell::new() }
    }

    /// A permutation that maps a finite set into itself maps it onto itself, so one direction is enough.
    pub fn is_symmetry(&self, renaming: &Renaming, effort: &mut Effort) -> Result<bool, Exhausted> {
        let Task { domains, forbidden, failures, .. } = self.task;
        effort.spend(domains.len())?;
        Ok(domains
            .iter()
            .enumerate()
            .all(|(cell, values)| renaming.values(cell, values) == domains[renaming.places[cell]])
            && self.keeps_goal(renaming, effort)?
            && self.keeps(forbidden, renaming, effort)?
            && self.keeps_operators(renaming, effort)?
            && self.keeps(failures, renaming, effort)?)
    }

    fn keeps_operators(&self, renaming: &Renaming, effort: &mut Effort) -> Result<bool, Exhausted> {
        let Task { operators, domains, .. } = self.task;
        let cover = self.operators.get_or_init(|| Cover::new(operators, domains));
        // A sample from all over comes first, so that a false symmetry fails early.
        let sample = operators.iter().step_by(1 + operators.len() / SAMPLE);
        for operator in sample.chain(operators) {
            effort.spend(2)?;
            if renaming.may_change_operator(operator)
                && !cover.includes(&renaming.operator(operator, domains), effort)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn keeps_goal(&self, renaming: &Renaming, effort: &mut Effort) -> Result<bool, Exhausted> {
        for clause in self
            .task
            .goal
            .clauses
            .iter()
            .filter(|clause| clause.iter().any(|condition| renaming.may_change(condition)))
        {
            effort.spend(20 * clause.len())?;
            let mut image = Vec::from_iter(clause.iter().map(|condition| renaming.condition(condition)));
            image.sort_unstable();
            if !self.clauses.contains(&image[..]) {
                let terms = self.terms.get_or_init(|| self.task.goal.terms(MOST_TERMS, effort).ok());
                return terms.as_ref().map_or(Ok(false), |terms| self.keeps(terms, renaming, effort));
            }
        }
        Ok(true)
    }

    /// Whether it keeps the union of `conditions`.
    fn keeps(
        &self,
        conditions: &[Condition],
        renaming: &Renaming,
        effort: &mut Effort,
    ) -> Result<bool, Exhausted> {
        let all = Vec::from_iter(conditions);
        effort.spend(all.len())?;
        for condition in conditions.iter().filter(|condition| renaming.may_change(condition)) {
            let image = renaming.condition(condition);
            effort.spend(20 + 2 * image.tests().len())?;
            if conditions.binary_search(&image).is_err()
                && !image.is_covered(&all, &self.task.domains, effort)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
