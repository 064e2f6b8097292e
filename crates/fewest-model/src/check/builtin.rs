//! The built-in functions, and the generators that they run over.

use super::checker::Checker;
use super::scope::Function;
use super::sequence::Visit;
use super::term::{Term, Type};
use crate::diagnostic::{Result, Span};
use crate::program::{Atom, Operator, Scalar, Subject};
use crate::syntax::tree::{Clause, Expr, ExprKind, Items, Quantifier};

/// Called once for each expression that yields scalars, to emit the code that handles each of them.
type VisitScalar<'v, C> = &'v mut dyn FnMut(&mut C, &Term, Span) -> Result<()>;

impl Checker<'_> {
    pub(super) fn builtin(
        &mut self,
        function: Function,
        name: Span,
        arguments: &Items,
        span: Span,
    ) -> Result<Term> {
        let listed = if let Items::Listed(list) = arguments { &list[..] } else { &[] };
        let number = match (function, arguments, listed) {
            (Function::Extreme(operator), ..) => return self.extreme(operator, arguments, span),
            (Function::Quantify(quantifier), ..) => return self.all_or_any(quantifier, arguments),
            (Function::Sum, ..) => self.sum(arguments)?,
            (Function::Len, Items::Generated(item, clauses), _) => {
                self.count_items(|this, visit| this.generate(item, clauses, Atom::TRUE, visit))?
            }
            (Function::Len, _, [collection]) => self.size_of(collection)?,
            _ => return self.other_builtin(function, name, arguments, span),
        };
        Ok(Term::scalar(Scalar::Number, number))
    }

    /// Not inlined, to keep the frames of the recursion small.
    #[inline(never)]
    fn other_builtin(
        &mut self,
        function: Function,
        name: Span,
        arguments: &Items,
        span: Span,
    ) -> Result<Term> {
        let rearrange = if let Function::Sorted = function { Self::sorted } else { Self::reversed };
        let Items::Listed(listed) = arguments else {
            let (Function::Sorted | Function::Reversed) = function else {
                return Err(self.name_error(name, "takes no generator"));
            };
            let items = self.literal_items(arguments)?;
            return self.list(&items, span).and_then(|list| rearrange(self, list, span));
        };
        match (function, &listed[..]) {
            (Function::Abs, [operand]) => self.absolute(operand, span),
            (Function::Sorted | Function::Reversed, [list]) => {
                self.operand(list).and_then(|items| rearrange(self, items, list.span))
            }
            (Function::Find, [list, mark]) => {
                self.folded(span, |_| true, |this| this.find([list, mark], span))
            }
            (Function::FindAll, [list, mark]) => self.find_all([list, mark]),
            (Function::Cells, [_, ..]) => self.cells(listed, span),
            (Function::Find | Function::FindAll, _) => {
                Err(self.name_error(name, "takes a list or a map, and a mark"))
            }
            (Function::Cells, _) => Err(self.name_error(name, "takes a map, or several ranges")),
            _ => Err(self.name_error(name, "takes one argument")),
        }
    }

    fn size_of(&mut self, collection: &Expr) -> Result<Atom> {
        let ExprKind::Name(name) = collection.kind else {
            return self.expression(collection).and_then(|term| self.cardinality(term, collection.span));
        };
        // Rules that use `len(start)` are the same for all starts of that length.
        let term = self.named(name).map(|term| self.decode(term))?;
        self.add_size(term.atoms.len(), name)?;
        let size = self.cardinality(term, name)?;
        match size {
            Atom::Constant(size) => self.digest.add_length(size),
            Atom::Slot(_) => self.digest_value(name),
        }
        Ok(size)
    }

    fn cardinality(&mut self, term: Term, span: Span) -> Result<Atom> {
        match &term.ty {
            Type::Tuple(parts) => Ok((parts.len() as i64).into()),
            Type::Members(list) if list.is_storable() => self.length(&term.reinterpret(list), span),
            ty if ty.is_set() => self.count_items(|this, visit| this.each(term, Atom::TRUE, span, visit)),
            _ => self.length(&term, span),
        }
    }

    /// Counts the items that `source` visits.
    fn count_items(&mut self, source: impl FnOnce(&mut Self, Visit<Self>) -> Result<()>) -> Result<Atom> {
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
            let more = this.compute_checked(Operator::Add, total, value, Some(span));
            this.assign(total, more);
            Ok(())
        })?;
        Ok(total)
    }

    fn extreme(&mut self, operator: Operator, arguments: &Items, span: Span) -> Result<Term> {
        let identity = if operator == Operator::Min { i64::MAX } else { i64::MIN };
        let (best, has_any, mut scalar) = (self.define(identity.into()), self.define(Atom::FALSE), None);
        self.each_scalar(arguments, Atom::TRUE, &mut |this, term, span| {
            let value = this.ordered(term, &mut scalar, span)?;
            let better = this.compute(operator, best, value);
            this.assign_all(&[best, has_any], &[better, Atom::TRUE]);
            Ok(())
        })?;
        self.check(has_any, [Atom::TRUE; 2], Subject::Extreme, span);
        Ok(scalar.map_or(Term::NEVER, |scalar| Term::scalar(scalar, best)))
    }

    fn all_or_any(&mut self, quantifier: Quantifier, arguments: &Items) -> Result<Term> {
        let holds = self.quantify(quantifier, |this, running, accumulate| {
            this.each_scalar(arguments, running, &mut |this, term, span| {
                this.scalar(term, Scalar::Bool, span).map(|value| accumulate(this, value))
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
        if matches!(term.ty, Type::Scalar(_) | Type::Never) {
            return visit(self, &term, span);
        }
        self.each(term, running, span, &mut |this, item| this.flatten(item, running, span, visit))
    }

    fn generate(&mut self, item: &Expr, clauses: &[Clause], running: Atom, visit: Visit<Self>) -> Result<()> {
        self.loop_over(clauses, running, &mut |this| this.expression(item).and_then(|term| visit(this, term)))
    }

    /// Emits the loops and tests of `clauses` around `body`, which sees their names.
    pub(super) fn loop_over(
        &mut self,
        clauses: &[Clause],
        running: Atom,
        body: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        match clauses.split_first() {
            None => body(self),
            Some((Clause::If(filter), rest)) => {
                let passes = self.condition(filter)?;
                self.when(passes, |this| this.nested(filter.span, |this| this.loop_over(rest, running, body)))
            }
            Some((Clause::For(pattern, source), rest)) => {
                let items = self.expression(source)?;
                self.each(items, running, source.span, &mut |this, value| {
                    this.scoped(|this| {
                        this.bind(pattern, value, Self::fixed)?;
                        this.loop_over(rest, running, body)
                    })
                })
            }
        }
    }
}
