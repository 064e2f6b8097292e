//! Expressions.

use super::checker::Checker;
use super::scope::Symbol;
use super::sequence::Place;
use super::slice::Subscript;
use super::term::{Term, Type};
use crate::diagnostic::{Diagnostic, Result, Span, code};
use crate::program::{Atom, Op, Operator, Scalar};
use crate::syntax::tree::{Expr, ExprKind, Items, Quantifier};

impl Checker<'_> {
    /// Emits the code for an expression. An array in the result is still a view of the state.
    pub(super) fn expression(&mut self, expr: &Expr) -> Result<Term> {
        self.undecoded(expr).map(|term| self.decode(term))
    }

    /// The same, but a tuple from the state is left as its code.
    pub(super) fn undecoded(&mut self, expr: &Expr) -> Result<Term> {
        let term = self.nested(expr.span, |this| this.term(expr))?;
        self.add_size(term.atoms.len().max(1), expr.span).map(|()| term)
    }

    fn term(&mut self, &Expr { ref kind, span }: &Expr) -> Result<Term> {
        let number = |atom| Term::scalar(Scalar::Number, atom);
        let truth = |atom| Term::scalar(Scalar::Bool, atom);
        match kind {
            &ExprKind::Number(value) => Ok(number(value.into())),
            &ExprKind::Character(character) => Ok(Term::scalar(Scalar::Character, character as i64)),
            &ExprKind::Bool(value) => Ok(truth(i64::from(value).into())),
            ExprKind::Text(text) => self.string(text, span),
            &ExprKind::Name(name) => {
                self.digest_value(name);
                self.named(name)
            }
            ExprKind::Tuple(parts) => self.tuple(parts, span),
            ExprKind::List(items) => self.literal_items(items).and_then(|items| self.list(&items, span)),
            ExprKind::Set(members) => self.literal_items(members).and_then(|members| self.set(members, span)),
            ExprKind::Negate(operand) => self.negation(operand, span),
            ExprKind::Invert(operand) => {
                self.number(operand).map(|value| number(self.compute(Operator::Xor, value, -1)))
            }
            ExprKind::Not(operand) => self.condition(operand).map(|value| truth(self.not(value))),
            ExprKind::Arithmetic(first, rest) => self.arithmetic(first, rest),
            ExprKind::Comparison(first, links) => self.comparison(first, links).map(truth),
            ExprKind::Logic(quantifier, operands) => self.logic(*quantifier, operands).map(truth),
            ExprKind::Range { from, to, inclusive } => self.range(from, to, *inclusive),
            ExprKind::Choice { condition, then, otherwise } => self.choice(condition, [then, otherwise]),
            ExprKind::Index(base, indices) => self.indexed(base, indices),
            ExprKind::Slice { .. } => unreachable!("only an index is parsed as a slice"),
            ExprKind::Call(name, arguments) => self.call(*name, arguments, span),
        }
    }

    fn string(&mut self, text: &str, span: Span) -> Result<Term> {
        let len = text.chars().count();
        self.add_size(len, span)?;
        Ok(self.table(Type::Scalar(Scalar::Character), len, text.chars().map(|letter| letter as i64)))
    }

    pub(super) fn digest_value(&mut self, name: Span) {
        if let Some(origin) = self.scope.origin(name) {
            self.digest.add_value(origin, &self.program);
        }
    }

    pub(super) fn named(&mut self, name: Span) -> Result<Term> {
        match self.scope.find(name)? {
            Symbol::Fixed(term) | Symbol::Local(term) => {
                for atom in &term.atoms {
                    if let &Atom::Slot(slot) = atom {
                        self.earliest_read = self.earliest_read.min(slot);
                    }
                }
                Ok(term)
            }
            Symbol::State(variable) => Ok(self.read(Place::whole(variable))),
            Symbol::Def(..) | Symbol::Builtin(_) => {
                let error = name.error(format!("{} is a function", code(name.of(self.text))));
                Err(error.help("call it, with its arguments in parentheses"))
            }
        }
    }

    fn tuple(&mut self, parts: &[Expr], span: Span) -> Result<Term> {
        let tuple = Term::tuple(&parts.iter().map(|part| self.value(part)).collect::<Result<Vec<_>>>()?);
        self.check_type_size(&tuple.ty, span).map(|()| tuple)
    }

    /// The items of a list or set. How many there are must be known before the search.
    pub(super) fn literal_items(&mut self, items: &Items) -> Result<Vec<(Term, Span)>> {
        let mut terms = Vec::new();
        let mut add = |this: &mut Self, item: &Expr| {
            this.constant_if_possible(item).map(|term| terms.push((term, item.span)))
        };
        match items {
            Items::Listed(items) => items.iter().try_for_each(|item| add(self, item)),
            Items::Generated(item, clauses) => {
                self.for_each_choice(clauses, &mut Vec::new(), &mut |this, _| add(this, item))
            }
        }?;
        Ok(terms)
    }

    fn logic(&mut self, quantifier: Quantifier, operands: &[Expr]) -> Result<Atom> {
        self.quantify(quantifier, |this, running, accumulate| {
            let accumulate_one =
                |this: &mut Self, operand| this.condition(operand).map(|value| accumulate(this, value));
            operands.iter().try_for_each(|operand| this.when(running, |this| accumulate_one(this, operand)))
        })
    }

    /// Whether all or any of some conditions hold. `work` passes each to its callback, and should stop once its
    /// atom is false.
    pub(super) fn quantify(
        &mut self,
        quantifier: Quantifier,
        work: impl FnOnce(&mut Self, Atom, &dyn Fn(&mut Self, Atom)) -> Result<()>,
    ) -> Result<Atom> {
        // `any` is the negation of `all` of the negations.
        let signed =
            |this: &mut Self, value| if quantifier == Quantifier::All { value } else { this.not(value) };
        let all = self.all_of(|this, running| {
            work(this, running, &|this, value| {
                let value = signed(this, value);
                this.assign(running, value);
            })
        })?;
        Ok(signed(self, all))
    }

    fn range(&mut self, from: &Expr, to: &Expr, inclusive: bool) -> Result<Term> {
        let (mut scalar, mut atoms) = (None, Vec::new());
        for bound in [from, to] {
            let term = self.expression(bound)?;
            atoms.push(self.ordered(&term, &mut scalar, bound.span)?);
        }
        if inclusive {
            atoms[1] = self.compute_checked(Operator::Add, atoms[1], 1.into(), Some(to.span));
        }
        Ok(Term { ty: Type::Range(scalar.unwrap_or(Scalar::Number)), atoms })
    }

    fn choice(&mut self, condition: &Expr, [yes, no]: [&Expr; 2]) -> Result<Term> {
        let condition = self.condition(condition)?;
        let (then, otherwise) = (self.capture(|this| this.value(yes))?, self.capture(|this| this.value(no))?);
        let ty = self.join(&then.0.ty, &otherwise.0.ty, no.span)?;
        self.add_size(ty.width(), no.span)?;
        let result = self.define_all(&Term::zeros(&ty));
        let mut finish = |(value, block), span| {
            let finished = self.capture(|this| {
                this.block = block;
                this.convert(&value, &ty, span).map(|value| this.assign_all(&result.atoms, &value.atoms))
            });
            finished.map(|((), block)| block)
        };
        let (then, otherwise) = (finish(then, yes.span)?, finish(otherwise, no.span)?);
        self.emit(Op::If { condition, then, otherwise });
        Ok(result)
    }

    fn indexed(&mut self, base: &Expr, indices: &[Expr]) -> Result<Term> {
        indices.iter().enumerate().try_fold(self.operand(base)?, |list, (at, index)| {
            match self.subscript(&list, index, at + 1 == indices.len())? {
                Subscript::Index(value) => self.index(list, &value, index.span),
                Subscript::Window(window) => self.slice(&list, window, index.span),
            }
        })
    }

    /// An error about a name, which also points to its declaration.
    pub(super) fn name_error(&self, name: Span, problem: &str) -> Diagnostic {
        let error = name.error(format!("{} {problem}", code(name.of(self.text))));
        self.scope
            .origin(name)
            .into_iter()
            .fold(error, |error, origin| error.related(origin, "declared here"))
    }
}
