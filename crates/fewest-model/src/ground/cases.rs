//! Divides the states into cases, each of which allows a set of values for a few cells.
//!
//! Cases may overlap. `a or b` is then simply `a` and `b`, which keeps them few, and as symmetric as the rules.

use std::cmp::Reverse;

use fewest_operators::{Cell, Condition, Effort, Exhausted, Task, Value, Values};
use foldhash::HashSet;

use super::expression::{Expr, Expressions, Kind, Mark};

/// The most choices that lead to one case.
const DEEPEST: usize = 1100;

/// An expression, and whether it must be true or false.
pub type Literal = (Expr, bool);

pub struct Cases<'a, 'p> {
    pub values: &'a mut Expressions<'p>,
    pub effort: &'a mut Effort,
    /// The bytes that the cases may still take.
    pub room: usize,
}

impl Cases<'_, '_> {
    /// The cases in which `literal` holds, each with the narrowings since `since`.
    pub fn of(&mut self, literal: Literal, since: Mark) -> Result<Vec<Condition>, Exhausted> {
        let mut cases = Vec::new();
        self.satisfy(vec![literal], (since, 0), &mut cases).map(|()| cases)
    }

    /// Cases that cover all the states, and in each of which `expr` is simpler.
    pub fn simplifying(&mut self, expr: Expr) -> Result<Vec<Condition>, Exhausted> {
        let now = self.values.mark();
        match self.values.kind(expr) {
            Some(_) if self.values.bounds(expr).is_bool() => {
                let mut cases = self.of((expr, true), now)?;
                self.satisfy(vec![(expr, false)], (now, 0), &mut cases).map(|()| cases)
            }
            Some(Kind::Select(condition, ..)) => self.simplifying(condition),
            _ => {
                let (cell, parts) = self.pivot(expr, &[]);
                Ok(parts.into_iter().map(|part| Condition::new(vec![(cell, part)])).collect())
            }
        }
    }

    /// Literals that together mean the same as `literal`.
    pub fn conjuncts(&self, literal: Literal) -> Vec<Literal> {
        let (mut conjuncts, mut pending, mut seen) = (Vec::new(), vec![literal], HashSet::default());
        while let Some(literal) = pending.pop() {
            match self.halves(literal) {
                _ if !seen.insert(literal) => {}
                Some(halves) => pending.extend(halves),
                None => conjuncts.push(literal),
            }
        }
        conjuncts
    }

    /// The two halves of a conjunction, the second first.
    fn halves(&self, (expr, truth): Literal) -> Option<[Literal; 2]> {
        match self.values.kind(expr)? {
            Kind::Select(condition, then, Expr::Constant(otherwise)) if (otherwise != 0) != truth => {
                Some([(then, truth), (condition, true)])
            }
            Kind::Select(condition, Expr::Constant(then), otherwise) if (then != 0) != truth => {
                Some([(otherwise, truth), (condition, false)])
            }
            _ => None,
        }
    }

    fn satisfy(
        &mut self,
        literals: Vec<Literal>,
        (since, depth): (Mark, usize),
        cases: &mut Vec<Condition>,
    ) -> Result<(), Exhausted> {
        self.effort.spend(8 + literals.len() + std::mem::take(&mut self.values.steps))?;
        if depth == DEEPEST {
            return Err(Exhausted);
        }
        let entry = self.values.mark();
        let Some(mut open) = self.propagate(literals) else {
            self.values.reset(entry);
            return Ok(());
        };
        let (mark, deeper) = (self.values.mark(), (since, depth + 1));
        if let Some(&(relation, _)) =
            open.iter().find(|&&(expr, _)| !matches!(self.values.kind(expr), Some(Kind::Select(..))))
        {
            let (cell, parts) = self.pivot(relation, &open);
            for part in parts {
                self.values.narrow(cell, part);
                self.satisfy(open.clone(), deeper, cases)?;
                self.values.reset(mark);
            }
        } else if let Some((expr, truth)) = open.pop()
            && let Some(Kind::Select(condition, then, otherwise)) = self.values.kind(expr)
        {
            let alternatives: [&[Literal]; 2] = match (then, otherwise) {
                (Expr::Constant(_), _) => [&[(condition, true)], &[(otherwise, truth)]],
                (_, Expr::Constant(_)) => [&[(condition, false)], &[(then, truth)]],
                _ => [&[(condition, true), (then, truth)], &[(condition, false), (otherwise, truth)]],
            };
            for alternative in alternatives {
                self.satisfy([&open[..], alternative].concat(), deeper, cases)?;
            }
        } else {
            let case = self.values.condition(since);
            self.effort.spend(2 * case.tests().len())?;
            self.room = self.room.checked_sub(Task::condition_bytes(&case)).ok_or(Exhausted)?;
            cases.push(case);
        }
        self.values.reset(entry);
        Ok(())
    }

    /// Narrows the cells by the unary literals, and returns the others. `None` if they cannot all hold.
    fn propagate(&mut self, mut pending: Vec<Literal>) -> Option<Vec<Literal>> {
        let mut open = Vec::new();
        loop {
            let (mut is_stale, mut seen) = (false, HashSet::default());
            while let Some((expr, truth)) = pending.pop() {
                self.values.steps += 2;
                // Taking a long conjunction apart first saves refining it after each narrowing.
                let expr = if self.halves((expr, truth)).is_some() { expr } else { self.values.refine(expr) };
                match (expr, self.halves((expr, truth))) {
                    (Expr::Node(node), _) if !seen.insert((node, truth)) => {}
                    (_, Some(halves)) => pending.extend(halves),
                    (Expr::Constant(value), _) if (value != 0) != truth => return None,
                    (Expr::Constant(_), _) => {}
                    (Expr::Node(_), _) => open.push((expr, truth)),
                    _ => {
                        self.values.assume(expr, truth);
                        is_stale |= !open.is_empty();
                    }
                }
            }
            if !is_stale {
                return Some(open);
            }
            pending.extend(open.drain(..).rev());
        }
    }

    /// The cell of `expr` to split on, and its values in groups that `expr` cannot tell apart. It is the cell that
    /// occurs most, there and among `others`: in `a != c and b != c`, only `c` settles both.
    fn pivot(&mut self, expr: Expr, others: &[Literal]) -> (Cell, Vec<Values>) {
        let own = self.leaves(vec![expr]);
        let all = if others.len() > 1 {
            self.leaves(others.iter().map(|&(expr, _)| expr).collect())
        } else {
            own.clone()
        };
        let mut cells = Vec::from_iter(all.iter().filter_map(|leaf| leaf.cell()));
        cells.sort_unstable();
        let occurrences = |cell| {
            cells.partition_point(|&other| other <= cell) - cells.partition_point(|&other| other < cell)
        };
        let values = &*self.values;
        let candidates = own.iter().filter_map(|leaf| leaf.cell());
        let cell = candidates
            .min_by_key(|&cell| (Reverse(occurrences(cell)), values.allowed[cell].len()))
            .expect("it is no constant");

        let leaves = own.iter().filter(|leaf| leaf.cell() == Some(cell));
        let key = |value: Value| leaves.clone().map(move |&leaf| values.at(leaf, value));
        let mut allowed = Vec::from_iter(values.allowed[cell].iter());
        allowed.sort_by(|&one, &other| key(one).cmp(key(other)));
        let parts = allowed
            .chunk_by(|&one, &other| key(one).eq(key(other)))
            .map(|part| part.iter().copied().collect())
            .collect();
        self.values.steps += 10 + 2 * allowed.len();
        (cell, parts)
    }

    /// The unary expressions in some others, from left to right.
    fn leaves(&mut self, mut pending: Vec<Expr>) -> Vec<Expr> {
        let (mut leaves, mut seen) = (Vec::new(), HashSet::default());
        while let Some(expr) = pending.pop() {
            self.values.steps += 2;
            match expr {
                Expr::Node(node) if seen.insert(node) => {
                    pending.extend(self.values.kind(expr).into_iter().flat_map(Kind::operands).rev())
                }
                _ => leaves.extend(expr.cell().map(|_| expr)),
            }
        }
        leaves
    }
}
