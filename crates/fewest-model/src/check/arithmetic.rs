//! Arithmetic on numbers, and on tuples part by part.

use super::checker::Checker;
use super::term::{Term, Type};
use crate::diagnostic::{Result, Span};
use crate::program::Operator::{self, Add, And, Divide, Max, Multiply, Or, Remainder, Subtract, Xor};
use crate::program::{Atom, Scalar};
use crate::syntax::tree::Expr;

impl Checker<'_> {
    pub(super) fn arithmetic(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Result<Term> {
        rest.iter().try_fold(self.operand(first)?, |left, (operator, operand)| {
            if *operator == Multiply && left.ty.is_list() {
                return self.repeat(&left, operand, first.span);
            }
            let right = self.operand(operand)?;
            self.operate(*operator, &left, &right, [first.span, operand.span])
        })
    }

    /// The spans are those of the operands.
    pub(super) fn operate(
        &mut self,
        operator: Operator,
        left: &Term,
        right: &Term,
        spans: [Span; 2],
    ) -> Result<Term> {
        let pairs = match (left.parts(), right.parts()) {
            // An item of an empty list may be a number, a tuple or a list, and so may the result.
            _ if left.ty == Type::Never || right.ty == Type::Never => return Ok(Term::NEVER),
            _ if operator == Add && left.ty.is_list() && right.ty.is_list() => {
                return self.concatenate([left, right], spans);
            }
            (None, None) => return self.operate_on_numbers(operator, [left, right], spans),
            (Some(ones), Some(others)) if ones.len() == others.len() => {
                Vec::from_iter(ones.into_iter().zip(others))
            }
            (Some(parts), None) if matches!(operator, Multiply | Divide | Remainder) => {
                parts.into_iter().map(|part| (part, right.clone())).collect()
            }
            (None, Some(parts)) if operator == Multiply => {
                parts.into_iter().map(|part| (left.clone(), part)).collect()
            }
            _ => {
                let error = self.type_mismatch(&left.ty, &right.ty, spans[1]);
                return Err(error.help("tuples are added part by part, as in `(r, c) + (0, 1)`"));
            }
        };
        let parts = pairs.iter().map(|(left, right)| self.operate(operator, left, right, spans));
        Ok(Term::tuple(&parts.collect::<Result<Vec<_>>>()?))
    }

    fn operate_on_numbers(
        &mut self,
        operator: Operator,
        operands: [&Term; 2],
        spans: [Span; 2],
    ) -> Result<Term> {
        let [left, right] = [0, 1].map(|side| {
            self.scalar(operands[side], Scalar::Number, spans[side]).map_err(|error| {
                match (operator, &operands[side].ty) {
                    (And | Or | Xor, Type::Scalar(Scalar::Bool)) => {
                        error.help("this works on the bits of numbers; for bools, write `and`, `or` or `!=`")
                    }
                    (Add, ty) if ty.is_list() => error.help("`+` joins two lists, as in `row + [item]`"),
                    (_, ty) if ty.is_set() => error.help("change a set with `add` and `remove`"),
                    _ => error,
                }
            })
        });
        let whole = Some(spans[0].to(spans[1]));
        Ok(Term::scalar(Scalar::Number, self.compute_checked(operator, left?, right?, whole)))
    }

    pub(super) fn negation(&mut self, operand: &Expr, span: Span) -> Result<Term> {
        let term = self.expression(operand)?;
        self.map_numbers(&term, operand.span, &|this, value| {
            this.compute_checked(Subtract, 0.into(), value, Some(span))
        })
    }

    pub(super) fn absolute(&mut self, operand: &Expr, span: Span) -> Result<Term> {
        let term = self.expression(operand)?;
        self.map_numbers(&term, operand.span, &|this, value| {
            let negated = this.compute_checked(Subtract, 0.into(), value, Some(span));
            this.compute(Max, value, negated)
        })
    }

    /// Applies `function` to a number, or to each number of a tuple.
    fn map_numbers(
        &mut self,
        term: &Term,
        span: Span,
        function: &dyn Fn(&mut Self, Atom) -> Atom,
    ) -> Result<Term> {
        let Some(parts) = term.parts() else {
            if term.ty == Type::Never {
                return Ok(Term::NEVER);
            }
            let value = self.scalar(term, Scalar::Number, span)?;
            return Ok(Term::scalar(Scalar::Number, function(self, value)));
        };
        let parts = parts.iter().map(|part| self.map_numbers(part, span, function));
        Ok(Term::tuple(&parts.collect::<Result<Vec<_>>>()?))
    }
}
