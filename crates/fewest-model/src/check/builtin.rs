//! The built-in functions, and the generators that they run over.

use super::Checker;
use super::sequence::Visit;
use super::term::{Term, Type};
use crate::mistake::{Result, Span};
use crate::program::{Atom, Operator, Scalar, Subject};
use crate::syntax::tree::{Clause, Expr, Items, Quantifier};

#[derive(Clone, Copy)]
pub enum Function {
    Len,
    Abs,
    Sum,
    Extreme(Operator),
    Quantify(Quantifier),
}

pub const FUNCTIONS: [(&str, Function); 7] = [
    ("len", Function::Len),
    ("abs", Function::Abs),
    ("sum", Function::Sum),
    ("min", Function::Extreme(Operator::Min)),
    ("max", Function::Extreme(Operator::Max)),
    ("all", Function::Quantify(Quantifier::All)),
    ("any", Function::Quantify(Quantifier::Any)),
];

/// Is called once for each expression that gives scalars, to emit what is done with every one.
type VisitScalar<'v, C> = &'v mut dyn FnMut(&mut C, &Term, Span) -> Result<()>;

impl Checker<'_> {
    pub(super) fn builtin(&mut self, name: Span, arguments: &Items, span: Span) -> Result<Term> {
        let function = FUNCTIONS.iter().find(|&&(known, _)| known == name.of(self.text));
        let only = match arguments {
            Items::Listed(list) if list.len() == 1 => list.first(),
            _ => None,
        };
        let number = match (function.expect("the scope knows it").1, arguments, only) {
            (Function::Extreme(operator), ..) => return self.extreme(operator, arguments, span),
            (Function::Quantify(quantifier), ..) => return self.verdict(quantifier, arguments),
            (Function::Sum, ..) => self.sum(arguments)?,
            (Function::Len, Items::Generated(item, clauses), _) => {
                self.tally(|this, visit| this.generate(item, clauses, Atom::TRUE, visit))?
            }
            (Function::Len, _, Some(collection)) => self.size_of(collection)?,
            (Function::Abs, _, Some(operand)) => {
                let value = self.number(operand)?;
                let negated = self.calculate(Operator::Subtract, 0.into(), value, Some(span));
                self.compute(Operator::Max, value, negated)
            }
            (Function::Len | Function::Abs, ..) => return Err(self.misused(name, "takes one argument")),
        };
        Ok(Term::scalar(Scalar::Number, number))
    }

    fn size_of(&mut self, collection: &Expr) -> Result<Atom> {
        let (term, span) = (self.expression(collection)?, collection.span);
        match &term.ty {
            Type::Tuple(parts) => Ok((parts.len() as i64).into()),
            Type::Members(list) if list.is_storable() => self.length(&term.seen_as(list), span),
            ty if ty.is_set() => self.tally(|this, visit| this.each(term, Atom::TRUE, span, visit)),
            _ => self.length(&term, span),
        }
    }

    /// Counts the items that `source` visits.
    fn tally(&mut self, source: impl FnOnce(&mut Self, Visit<Self>) -> Result<()>) -> Result<Atom> {
        let count = self.define(0.into());
        source(self, &mut |this, _| {
            let more = this.compute(Operator::Add, count, 1);
            this.assign(count, more);
            Ok(())
        })?;
        Ok(count)
    }

    fn sum(&mut self, arguments: &Items) -> Result<Atom> {
        let total = self.define(0.into());
        self.each_scalar(arguments, Atom::TRUE, &mut |this, term, span| {
            let value = this.scalar(term, Scalar::Number, span)?;
            let more = this.calculate(Operator::Add, total, value, Some(span));
            this.assign(total, more);
            Ok(())
        })?;
        Ok(total)
    }

    fn extreme(&mut self, operator: Operator, arguments: &Items, span: Span) -> Result<Term> {
        let worst = if operator == Operator::Min { i64::MAX } else { i64::MIN };
        let (best, has_any, mut scalar) = (self.define(worst.into()), self.define(Atom::FALSE), None);
        self.each_scalar(arguments, Atom::TRUE, &mut |this, term, span| {
            let value = this.ordered(term, &mut scalar, span)?;
            let better = this.compute(operator, best, value);
            this.assign_all(&[best, has_any], &[better, Atom::TRUE]);
            Ok(())
        })?;
        self.check(has_any, [Atom::TRUE; 2], Subject::Extreme, span);
        Ok(scalar.map_or(Term::NOTHING, |scalar| Term::scalar(scalar, best)))
    }

    fn verdict(&mut self, quantifier: Quantifier, arguments: &Items) -> Result<Term> {
        let holds = self.quantify(quantifier, |this, running, vote| {
            this.each_scalar(arguments, running, &mut |this, term, span| {
                this.scalar(term, Scalar::Bool, span).map(|value| vote(this, value))
            })
        })?;
        Ok(Term::scalar(Scalar::Bool, holds))
    }

    /// Visits the scalars in the arguments, however deep they lie, until `running` is false.
    fn each_scalar(&mut self, arguments: &Items, running: Atom, visit: VisitScalar<Self>) -> Result<()> {
        match arguments {
            Items::Listed(arguments) => arguments.iter().try_for_each(|argument| {
                self.when(running, |this| {
                    let term = this.expression(argument)?;
                    this.flatten(term, running, argument.span, visit)
                })
            }),
            Items::Generated(item, clauses) => self.generate(item, clauses, running, &mut |this, term| {
                this.flatten(term, running, item.span, visit)
            }),
        }
    }

    fn flatten(&mut self, term: Term, running: Atom, span: Span, visit: VisitScalar<Self>) -> Result<()> {
        if matches!(term.ty, Type::Scalar(_) | Type::Nothing) {
            return visit(self, &term, span);
        }
        self.each(term, running, span, &mut |this, item| this.flatten(item, running, span, visit))
    }

    fn generate(&mut self, item: &Expr, clauses: &[Clause], running: Atom, visit: Visit<Self>) -> Result<()> {
        match clauses.split_first() {
            None => self.expression(item).and_then(|term| visit(self, term)),
            Some((Clause::If(filter), rest)) => {
                let passes = self.condition(filter)?;
                self.when(passes, |this| {
                    this.nested(filter.span, |this| this.generate(item, rest, running, visit))
                })
            }
            Some((Clause::For(pattern, source), rest)) => {
                let items = self.expression(source)?;
                self.each(items, running, source.span, &mut |this, value| {
                    this.scoped(|this| {
                        this.bind(pattern, value, Self::fixed)?;
                        this.generate(item, rest, running, visit)
                    })
                })
            }
        }
    }
}
