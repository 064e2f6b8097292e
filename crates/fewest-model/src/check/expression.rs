//! Expressions.

use super::Checker;
use super::scope::Meaning;
use super::sequence::Place;
use super::term::{Term, Type};
use crate::mistake::{Mistake, Result, Span, code};
use crate::program::{Atom, Op, Operator, Scalar};
use crate::syntax::tree::{Def, Expr, Items, Kind, Quantifier};

impl Checker<'_> {
    /// Emits what works out an expression. An array in the result is still a view of the state.
    pub(super) fn expression(&mut self, expr: &Expr) -> Result<Term> {
        let term = self.nested(expr.span, |this| this.term(expr))?;
        self.grow(term.atoms.len().max(1), expr.span).map(|()| term)
    }

    fn term(&mut self, &Expr { ref kind, span }: &Expr) -> Result<Term> {
        let number = |atom| Term::scalar(Scalar::Number, atom);
        let truth = |atom| Term::scalar(Scalar::Bool, atom);
        match kind {
            &Kind::Number(value) => Ok(number(value.into())),
            &Kind::Character(character) => Ok(Term::scalar(Scalar::Character, character as i64)),
            &Kind::Bool(value) => Ok(truth(i64::from(value).into())),
            Kind::Text(text) => self.string(text, span),
            &Kind::Name(name) => self.named(name),
            Kind::Tuple(parts) => self.tuple(parts, span),
            Kind::List(items) => self.written_out(items).and_then(|items| self.list(&items, span)),
            Kind::Set(members) => self.written_out(members).and_then(|members| self.set(members, span)),
            Kind::Negate(operand) => self
                .number(operand)
                .map(|value| number(self.calculate(Operator::Subtract, 0.into(), value, Some(span)))),
            Kind::Not(operand) => self.condition(operand).map(|value| truth(self.not(value))),
            Kind::Arithmetic(first, rest) => self.arithmetic(first, rest).map(number),
            Kind::Comparison(first, links) => self.comparison(first, links).map(truth),
            Kind::Logic(quantifier, operands) => self.logic(*quantifier, operands).map(truth),
            Kind::Range { from, to, inclusive } => self.range(from, to, *inclusive),
            Kind::Choice { condition, then, otherwise } => self.choice(condition, [then, otherwise]),
            Kind::Index(base, indices) => self.indexed(base, indices),
            Kind::Call(name, arguments) => self.call(*name, arguments, span),
        }
    }

    fn string(&mut self, text: &str, span: Span) -> Result<Term> {
        let len = text.chars().count();
        self.grow(len, span)?;
        Ok(self.table(Type::Scalar(Scalar::Character), len, text.chars().map(|letter| letter as i64)))
    }

    fn named(&mut self, name: Span) -> Result<Term> {
        match self.scope.find(name)? {
            Meaning::Fixed(term) | Meaning::Local(term) => {
                for atom in &term.atoms {
                    if let &Atom::Slot(slot) = atom {
                        self.earliest_read = self.earliest_read.min(slot);
                    }
                }
                Ok(term)
            }
            Meaning::State(variable) => Ok(self.read(Place::whole(variable))),
            Meaning::Def(..) | Meaning::Builtin => {
                let mistake = name.mistake(format!("{} is a function", code(name.of(self.text))));
                Err(mistake.help("call it, with its arguments in parentheses"))
            }
        }
    }

    fn tuple(&mut self, parts: &[Expr], span: Span) -> Result<Term> {
        let tuple = Term::tuple(&parts.iter().map(|part| self.value(part)).collect::<Result<Vec<_>>>()?);
        self.admit(&tuple.ty, span).map(|()| tuple)
    }

    /// The items of a list or set. How many there are must be known before the search.
    fn written_out(&mut self, items: &Items) -> Result<Vec<(Term, Span)>> {
        let mut terms = Vec::new();
        let mut add = |this: &mut Self, item: &Expr| {
            this.constant_if_possible(item).map(|term| terms.push((term, item.span)))
        };
        match items {
            Items::Listed(items) => items.iter().try_for_each(|item| add(self, item)),
            Items::Generated(item, clauses) => {
                self.write_out(clauses, &mut Vec::new(), &mut |this, _| add(this, item))
            }
        }?;
        Ok(terms)
    }

    fn arithmetic(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Result<Atom> {
        rest.iter().try_fold(self.number(first)?, |left, (operator, operand)| {
            let right = self.number(operand)?;
            Ok(self.calculate(*operator, left, right, Some(first.span.to(operand.span))))
        })
    }

    fn logic(&mut self, quantifier: Quantifier, operands: &[Expr]) -> Result<Atom> {
        self.quantify(quantifier, |this, running, vote| {
            let vote_on = |this: &mut Self, operand| this.condition(operand).map(|value| vote(this, value));
            operands.iter().try_for_each(|operand| this.when(running, |this| vote_on(this, operand)))
        })
    }

    /// Whether all or any of some conditions hold. `work` votes with each, while its atom is true.
    pub(super) fn quantify(
        &mut self,
        quantifier: Quantifier,
        work: impl FnOnce(&mut Self, Atom, &dyn Fn(&mut Self, Atom)) -> Result<()>,
    ) -> Result<Atom> {
        // Any hold unless all fail.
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
            atoms[1] = self.calculate(Operator::Add, atoms[1], 1.into(), Some(to.span));
        }
        Ok(Term { ty: Type::Range(scalar.unwrap_or(Scalar::Number)), atoms })
    }

    fn choice(&mut self, condition: &Expr, [yes, no]: [&Expr; 2]) -> Result<Term> {
        let condition = self.condition(condition)?;
        let (then, otherwise) = (self.gather(|this| this.value(yes))?, self.gather(|this| this.value(no))?);
        let ty = self.join(&then.0.ty, &otherwise.0.ty, no.span)?;
        self.grow(ty.width(), no.span)?;
        let result = self.define_all(&Term::zeros(&ty));
        let mut finish = |(value, block), span| {
            let finished = self.gather(|this| {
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
        indices.iter().try_fold(self.expression(base)?, |list, index| {
            let value = self.expression(index)?;
            self.index(list, &value, index.span)
        })
    }

    fn call(&mut self, name: Span, arguments: &Items, span: Span) -> Result<Term> {
        let shown = || code(name.of(self.text));
        match (self.scope.find(name)?, arguments) {
            (Meaning::Builtin, _) => self.builtin(name, arguments, span),
            (Meaning::Def(def, known), Items::Listed(arguments))
                if arguments.len() == def.parameters.len() =>
            {
                let arguments =
                    arguments.iter().map(|argument| self.expression(argument)).collect::<Result<_>>()?;
                self.expand(def, known, arguments).map_err(|mistake| mistake.related(span, "in this call"))
            }
            (Meaning::Def(def, _), _) => {
                let wanted = def.parameters.len();
                let cause =
                    format!("{} takes {wanted} argument{}", shown(), if wanted == 1 { "" } else { "s" });
                Err(span.mistake(cause).related(def.name, "declared here"))
            }
            _ => Err(self.misused(name, "is not a function").help("an index stands between `[` and `]`")),
        }
    }

    /// Checks the body of a `def` afresh for each call, so it suits whatever types it is given.
    fn expand(&mut self, def: &Def, known: usize, arguments: Vec<Term>) -> Result<Term> {
        let first = self.scope.len();
        let hidden = std::mem::replace(&mut self.scope.hidden, known..first);
        let result = self.scoped(|this| {
            for (&name, argument) in def.parameters.iter().zip(arguments) {
                this.scope.bind_new(name, Meaning::Fixed(argument), first)?;
            }
            this.expression(&def.body)
        });
        self.scope.hidden = hidden;
        result
    }

    /// Says what is wrong with a name, and shows where it comes from.
    pub(super) fn misused(&self, name: Span, trouble: &str) -> Mistake {
        let mistake = name.mistake(format!("{} {trouble}", code(name.of(self.text))));
        self.scope
            .origin(name)
            .into_iter()
            .fold(mistake, |mistake, origin| mistake.related(origin, "declared here"))
    }
}
