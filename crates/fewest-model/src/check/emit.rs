//! Emitting operations, within the limits on size and depth.

use super::checker::Checker;
use super::term::Term;
use crate::diagnostic::{Result, Span};
use crate::limits::{DEEPEST_EXPANSION, LARGEST_EXPANSION};
use crate::program::{Atom, Block, Check, Op, Operator, Slot, Subject};

/// An operation takes as much memory as this many atoms.
const OP_SIZE: usize = 4;

impl Checker<'_> {
    /// Adds `size` to the model's size, and fails past the limit.
    pub(super) fn add_size(&mut self, size: usize, span: Span) -> Result<()> {
        self.program.size = self.program.size.saturating_add(size);
        if self.program.size <= LARGEST_EXPANSION {
            return Ok(());
        }
        let error =
            span.error(format!("the model is too large: written out, it passes {LARGEST_EXPANSION} parts"));
        Err(error.help("each call of a `def`, each choice of arguments and each item of a list counts"))
    }

    /// Limits the recursion depth, which inlining calls can take beyond what the parser saw.
    pub(super) fn nested<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= DEEPEST_EXPANSION {
            return Err(span.error(format!(
                "with its calls written out, this is nested more than {DEEPEST_EXPANSION} levels deep"
            )));
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    pub(super) fn emit(&mut self, op: Op) {
        self.program.size += OP_SIZE;
        self.block.push(op);
    }

    /// Runs `work`, and returns what it emits as a separate block.
    pub(super) fn capture<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<(T, Block)> {
        let outer = std::mem::take(&mut self.block);
        let result = work(self);
        let mut block = std::mem::replace(&mut self.block, outer);
        block.shrink_to_fit();
        Ok((result?, block))
    }

    pub(super) fn new_slot(&mut self) -> Slot {
        self.next_slot += 1;
        self.program.slots = self.program.slots.max(self.next_slot as usize);
        self.next_slot - 1
    }

    /// Emits an operation that defines a new slot.
    pub(super) fn result_of(&mut self, op: impl FnOnce(Slot) -> Op) -> Atom {
        let slot = self.new_slot();
        self.emit(op(slot));
        Atom::Slot(slot)
    }

    /// A new variable.
    pub(super) fn define(&mut self, value: Atom) -> Atom {
        self.result_of(|slot| Op::Define { slot, value })
    }

    pub(super) fn define_all(&mut self, term: &Term) -> Term {
        Term { ty: term.ty.clone(), atoms: term.atoms.iter().map(|&atom| self.define(atom)).collect() }
    }

    pub(super) fn assign(&mut self, variable: Atom, value: Atom) {
        let Atom::Slot(slot) = variable else { unreachable!("`define` gives slots") };
        self.emit(Op::Assign { slot, value });
    }

    pub(super) fn assign_all(&mut self, variables: &[Atom], values: &[Atom]) {
        variables.iter().zip(values).for_each(|(&variable, &value)| self.assign(variable, value));
    }

    /// Arithmetic that may fail.
    pub(super) fn compute_checked(
        &mut self,
        operator: Operator,
        left: Atom,
        right: Atom,
        error_span: Option<Span>,
    ) -> Atom {
        let known =
            left.constant().zip(right.constant()).and_then(|(left, right)| operator.apply(left, right));
        known.map_or_else(
            || self.result_of(|slot| Op::Compute { slot, operator, left, right, error_span }),
            Atom::Constant,
        )
    }

    /// Arithmetic that cannot fail. The result may alias `left`.
    pub(super) fn compute(&mut self, operator: Operator, left: Atom, right: impl Into<Atom>) -> Atom {
        match (operator, right.into()) {
            (Operator::Add | Operator::Subtract, Atom::Constant(0))
            | (Operator::Multiply, Atom::Constant(1)) => left,
            (_, right) => self.compute_checked(operator, left, right, None),
        }
    }

    pub(super) fn not(&mut self, condition: Atom) -> Atom {
        self.compute(Operator::Equal, condition, Atom::FALSE)
    }

    pub(super) fn check(&mut self, value: Atom, [least, most]: [Atom; 2], subject: Subject, span: Span) {
        let known = [least, value, most].map(Atom::constant);
        if known.contains(&None) || !known.is_sorted() {
            self.emit(Op::Check(Box::new(Check { value, least, most, subject, span })));
        }
    }

    pub(super) fn when(&mut self, condition: Atom, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if condition == Atom::TRUE {
            return work(self);
        }
        let ((), then) = self.capture(work)?;
        self.emit(Op::If { condition, then, otherwise: Block::new() });
        Ok(())
    }

    /// A loop through `from..to`, which ends early once `running` is false.
    pub(super) fn count(
        &mut self,
        [from, to]: [Atom; 2],
        running: Atom,
        span: Span,
        round: impl FnOnce(&mut Self, Atom) -> Result<()>,
    ) -> Result<()> {
        let counter = self.new_slot();
        let ((), body) = self.capture(|this| this.nested(span, |this| round(this, Atom::Slot(counter))))?;
        self.emit(Op::For { counter, from, to, running, body, span });
        Ok(())
    }

    /// A short-circuit conjunction. `work` assigns each condition to the given variable, for as long as that is
    /// true.
    pub(super) fn all_of(&mut self, work: impl FnOnce(&mut Self, Atom) -> Result<()>) -> Result<Atom> {
        let holds = self.define(Atom::TRUE);
        work(self, holds).map(|()| holds)
    }
}
