//! Constant evaluation.

use super::checker::Checker;
use super::sequence::Visit;
use super::term::{Term, Type};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::limits::MAX_STEPS;
use crate::program::{Atom, Block, Interpreter, Op, Scalar, Slot};
use crate::syntax::tree::{Clause, Expr};

/// A value that is not constant or whose evaluation failed, with the operations that compute it.
struct Unevaluated {
    term: Term,
    block: Block,
    error: Option<Diagnostic>,
}

impl Checker<'_> {
    /// The value of an expression that must be constant. Its atoms are all known.
    pub(super) fn constant(&mut self, expr: &Expr) -> Result<Term> {
        self.evaluate(expr.span, |this| this.value(expr))
    }

    /// The value of an expression, folded to a constant if possible.
    pub(super) fn constant_if_possible(&mut self, expr: &Expr) -> Result<Term> {
        self.folded(expr.span, |_| true, |this| this.value(expr))
    }

    /// An expression. A list or a set is folded if possible, since what is made from it needs its length.
    pub(super) fn operand(&mut self, expr: &Expr) -> Result<Term> {
        self.folded(expr.span, |ty| ty.is_list() || ty.is_set(), |this| this.expression(expr))
    }

    /// The result of `work`, folded to a constant if possible and if its type `is_wanted`.
    pub(super) fn folded(
        &mut self,
        span: Span,
        is_wanted: fn(&Type) -> bool,
        work: impl FnOnce(&mut Self) -> Result<Term>,
    ) -> Result<Term> {
        Ok(self.try_evaluate(span, is_wanted, work)?.unwrap_or_else(|Unevaluated { term, block, .. }| {
            self.block.extend(block);
            term
        }))
    }

    fn evaluate(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Result<Term>) -> Result<Term> {
        self.try_evaluate(span, |_| true, work)?.map_err(|unevaluated| {
            unevaluated.error.unwrap_or_else(|| {
                let error = span.error("this must be known before the search, but it can vary");
                error.help("use constants here, and test the state with `require` or in a generator")
            })
        })
    }

    fn try_evaluate(
        &mut self,
        span: Span,
        is_wanted: fn(&Type) -> bool,
        work: impl FnOnce(&mut Self) -> Result<Term>,
    ) -> Result<Result<Term, Unevaluated>> {
        let (first_slot, before) = (self.next_slot, std::mem::replace(&mut self.earliest_read, Slot::MAX));
        let (mut term, block) = self.capture(work)?;
        let varies = self.earliest_read < first_slot;
        self.earliest_read = self.earliest_read.min(before);
        if varies || !is_wanted(&term.ty) {
            return Ok(Err(Unevaluated { term, block, error: None }));
        } else if !block.is_empty()
            && let Err(error) = self.run(&block, &mut term.atoms)
        {
            return if self.steps > MAX_STEPS {
                Err(error)
            } else {
                Ok(Err(Unevaluated { term, block, error: Some(error) }))
            };
        }
        self.next_slot = first_slot;
        self.add_size(0, span).map(|()| Ok(term))
    }

    /// It begins in the start state, with the steps that constants have taken so far.
    pub(super) fn interpreter(&self) -> Interpreter<'_> {
        let mut interpreter = Interpreter::new(&self.program, &self.program.start);
        // Clearing the slots is work too.
        interpreter.steps = self.steps + (self.program.slots + self.program.start.len()) as u64 / 16;
        interpreter
    }

    /// Runs `block` on the start state, and replaces each of the `results` by its value. Returns what it yields.
    pub(super) fn run(&mut self, block: &[Op], results: &mut [Atom]) -> Result<Vec<i64>> {
        let mut interpreter = self.interpreter();
        let outcome = interpreter.accepts(block);
        results.iter_mut().filter(|_| outcome.is_ok()).for_each(|atom| *atom = interpreter.get(*atom).into());
        let Interpreter { words, steps, yielded, .. } = interpreter;
        self.steps = steps;
        outcome?;
        self.program.start = words;
        Ok(yielded)
    }

    pub(super) fn constant_length(&mut self, list: &Term, span: Span) -> Result<i64> {
        let length =
            self.evaluate(span, |this| Ok(Term::scalar(Scalar::Number, this.length(list, span)?)))?;
        Ok(length.atoms[0].constant().unwrap_or(0))
    }

    /// Calls `each` for every item of a constant list or set.
    pub(super) fn each_constant(&mut self, source: Term, span: Span, each: Visit<Self>) -> Result<()> {
        let list = match &source.ty {
            Type::Members(list) => source.reinterpret(list),
            _ => self.listed(source, span)?,
        };
        (0..self.constant_length(&list, span)?).try_for_each(|position| {
            let item = self.item(&list, position.into(), span).map(|item| self.decode(item))?;
            each(self, item)
        })
    }

    /// Calls `each` for every choice that constant clauses allow, with their names bound. It is also given
    /// the items chosen.
    pub(super) fn for_each_choice(
        &mut self,
        clauses: &[Clause],
        chosen: &mut Vec<Term>,
        each: &mut dyn FnMut(&mut Self, &[Term]) -> Result<()>,
    ) -> Result<()> {
        match clauses.split_first() {
            None => each(self, chosen),
            Some((Clause::If(condition), rest)) => {
                let holds = self.evaluate(condition.span, |this| {
                    Ok(Term::scalar(Scalar::Bool, this.condition(condition)?))
                })?;
                if holds.atoms[0] == Atom::TRUE {
                    self.nested(condition.span, |this| this.for_each_choice(rest, chosen, each))?;
                }
                Ok(())
            }
            Some((Clause::For(pattern, source), rest)) => {
                let (span, source) = (source.span, self.constant(source)?);
                self.each_constant(source, span, &mut |this, item| {
                    chosen.push(item.clone());
                    this.scoped(|this| {
                        this.bind(pattern, item, Self::fixed)?;
                        this.nested(span, |this| this.for_each_choice(rest, chosen, each))
                    })?;
                    chosen.pop();
                    Ok(())
                })
            }
        }
    }
}
