//! Values that are known before the search.

use super::Checker;
use super::term::{Term, Type};
use crate::limits::MOST_STEPS;
use crate::mistake::{Mistake, Result, Span};
use crate::program::{Atom, Block, Domain, Interpreter, Op, Scalar, Slot};
use crate::syntax::tree::{Clause, Expr};

/// A value that could not be worked out, with the operations that make it.
struct Unsettled {
    term: Term,
    block: Block,
    fault: Option<Mistake>,
}

impl Checker<'_> {
    /// The value of an expression that must be constant. Its atoms are all known.
    pub(super) fn constant(&mut self, expr: &Expr) -> Result<Term> {
        self.insist(expr.span, |this| this.value(expr))
    }

    /// The value of an expression, worked out now if it can be.
    pub(super) fn constant_if_possible(&mut self, expr: &Expr) -> Result<Term> {
        Ok(self.settle(expr.span, |this| this.value(expr))?.unwrap_or_else(
            |Unsettled { term, block, .. }| {
                self.block.extend(block);
                term
            },
        ))
    }

    fn insist(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Result<Term>) -> Result<Term> {
        self.settle(span, work)?.map_err(|unsettled| {
            unsettled.fault.unwrap_or_else(|| {
                let mistake = span.mistake("this must be known before the search, but it can vary");
                mistake.help("use constants here, and test the state with `require` or in a generator")
            })
        })
    }

    fn settle(
        &mut self,
        span: Span,
        work: impl FnOnce(&mut Self) -> Result<Term>,
    ) -> Result<Result<Term, Unsettled>> {
        let (first_slot, before) = (self.next_slot, std::mem::replace(&mut self.earliest_read, Slot::MAX));
        let (mut term, block) = self.gather(work)?;
        let varies = self.earliest_read < first_slot;
        self.earliest_read = self.earliest_read.min(before);
        if varies {
            return Ok(Err(Unsettled { term, block, fault: None }));
        } else if !block.is_empty()
            && let Err(fault) = self.run(&block, &mut term.atoms)
        {
            return if self.steps > MOST_STEPS {
                Err(fault)
            } else {
                Ok(Err(Unsettled { term, block, fault: Some(fault) }))
            };
        }
        self.next_slot = first_slot;
        self.grow(0, span).map(|()| Ok(term))
    }

    /// Runs `block` on the start, and replaces each of the `results` by its value.
    pub(super) fn run(&mut self, block: &[Op], results: &mut [Atom]) -> Result<()> {
        let mut interpreter = Interpreter::new(&self.program, &self.program.start);
        // Clearing the slots is work too.
        interpreter.steps = self.steps + (self.program.slots + self.program.start.len()) as u64 / 16;
        let outcome = interpreter.accepts(block);
        self.steps = interpreter.steps;
        outcome?;
        results.iter_mut().for_each(|atom| *atom = interpreter.get(*atom).into());
        self.program.start = interpreter.words;
        Ok(())
    }

    /// A constant range, as a type or an axis.
    pub(super) fn domain(&mut self, expr: &Expr) -> Result<Domain> {
        let range = self.constant(expr)?;
        let (&Type::Range(scalar), Some(&[first, _])) = (&range.ty, range.constants().as_deref()) else {
            let mistake = self.mismatch("a range, an enum or `bool`", &range.ty, expr.span);
            return Err(mistake.help("`0..3` is 0, 1 and 2"));
        };
        let count = self.constant_length(&range, expr.span)?;
        // An empty one starts at 0, so that its last value is sure to come before its first.
        Ok(Domain { scalar, first: if count == 0 { 0 } else { first }, count })
    }

    fn constant_length(&mut self, list: &Term, span: Span) -> Result<i64> {
        let length = self.insist(span, |this| Ok(Term::scalar(Scalar::Number, this.length(list, span)?)))?;
        Ok(length.atoms[0].constant().unwrap_or(0))
    }

    /// Calls `each` for every choice that constant clauses allow, with their names bound. It is also given
    /// the items chosen.
    pub(super) fn write_out(
        &mut self,
        clauses: &[Clause],
        chosen: &mut Vec<Term>,
        each: &mut dyn FnMut(&mut Self, &[Term]) -> Result<()>,
    ) -> Result<()> {
        match clauses.split_first() {
            None => each(self, chosen),
            Some((Clause::If(condition), rest)) => {
                let holds = self.insist(condition.span, |this| {
                    Ok(Term::scalar(Scalar::Bool, this.condition(condition)?))
                })?;
                if holds.atoms[0] == Atom::TRUE {
                    self.nested(condition.span, |this| this.write_out(rest, chosen, each))?;
                }
                Ok(())
            }
            Some((Clause::For(pattern, source), rest)) => {
                let (span, source) = (source.span, self.constant(source)?);
                let list = match &source.ty {
                    Type::Members(list) => source.seen_as(list),
                    _ => self.listed(source, span)?,
                };
                for position in 0..self.constant_length(&list, span)? {
                    let item = self.item(&list, position.into(), span)?;
                    chosen.push(item.clone());
                    self.scoped(|this| {
                        this.bind(pattern, item, Self::fixed)?;
                        this.nested(span, |this| this.write_out(rest, chosen, each))
                    })?;
                    chosen.pop();
                }
                Ok(())
            }
        }
    }
}
