//! Tuples in the state. Each takes one cell, which holds its *code*: its position among the tuples of its type.
//!
//! Reading the state gives a code. Only comparisons keep it, and all else sees the tuple.

use super::checker::Checker;
use super::term::{Term, Type};
use crate::diagnostic::{Result, Span};
use crate::program::Operator::{Add, And, Divide, Equal, Max, Min, Multiply, Remainder, Subtract};
use crate::program::{Atom, Domain, Scalar, Subject};

impl Checker<'_> {
    /// All the tuples with a part from each of `parts`.
    pub(super) fn product(&mut self, parts: Vec<Domain>, span: Span) -> Result<Domain> {
        let count = parts.iter().try_fold(1, |count, part| part.count.checked_mul(count));
        let count = count.ok_or_else(|| span.error(format!("this has more than {} tuples", i64::MAX)))?;
        let tuples = &mut self.program.layout.tuples;
        let id = *self.products.entry(parts).or_insert_with_key(|parts| {
            tuples.push(parts.clone());
            tuples.len() as u32 - 1
        });
        self.check_type_size(&self.decoded_type(Scalar::Tuple(id)), span)?;
        Ok(Domain { scalar: Scalar::Tuple(id), first: 0, count })
    }

    fn part_domains(&self, id: u32) -> &[Domain] {
        &self.program.layout.tuples[id as usize]
    }

    pub(super) fn decoded_type(&self, scalar: Scalar) -> Type {
        let Scalar::Tuple(id) = scalar else { return Type::Scalar(scalar) };
        Type::Tuple(self.part_domains(id).iter().map(|part| self.decoded_type(part.scalar)).collect())
    }

    /// Turns a code into its tuple, and leaves anything else.
    pub(super) fn decode(&mut self, term: Term) -> Term {
        let Type::Scalar(Scalar::Tuple(id)) = term.ty else { return term };
        let (mut rest, mut parts) = (term.atoms[0], Vec::new());
        for (at, Domain { scalar, first, count }) in
            self.part_domains(id).to_vec().into_iter().enumerate().rev()
        {
            let mut digit = rest;
            if at > 0 {
                digit = self.compute(Remainder, rest, count.max(1));
                rest = self.compute(Divide, rest, count.max(1));
            }
            let part = Term::scalar(scalar, self.compute(Add, digit, first));
            parts.push(self.decode(part));
        }
        parts.reverse();
        Term::tuple(&parts)
    }

    /// Whether `value` is of the tuple type `id`, and if so its code.
    pub(super) fn try_encode(&mut self, value: &Term, id: u32, span: Span) -> Result<(Atom, Atom)> {
        if value.ty == Type::Scalar(Scalar::Tuple(id)) {
            return Ok((Atom::TRUE, value.atoms[0]));
        }
        let (mut is_inside, mut code) = (Atom::TRUE, 0.into());
        for (atom, domain) in self.digits(value, id, span)? {
            // Clamped, so that the code cannot overflow.
            let raised = self.compute(Max, atom, domain.first);
            let nearest = self.compute(Min, raised, domain.last());
            let is_same = self.compute(Equal, nearest, atom);
            is_inside = self.compute(And, is_inside, if domain.count > 0 { is_same } else { Atom::FALSE });
            code = self.append_digit(code, nearest, domain);
        }
        Ok((is_inside, code))
    }

    /// The code of a `value` that must be of the tuple type `id`, since it goes in a `cell` of a `variable`.
    pub(super) fn encode(
        &mut self,
        value: &Term,
        id: u32,
        (variable, cell): (usize, Atom),
        [value_span, whole]: [Span; 2],
    ) -> Result<Atom> {
        let mut code = 0.into();
        for (part, (atom, domain)) in self.digits(value, id, value_span)?.into_iter().enumerate() {
            let subject = Subject::Part { variable, cell, part, scalar: domain.scalar };
            self.check(atom, domain.bounds(), subject, whole);
            code = self.append_digit(code, atom, domain);
        }
        Ok(code)
    }

    fn append_digit(&mut self, code: Atom, value: Atom, domain: Domain) -> Atom {
        let (shifted, digit) =
            (self.compute(Multiply, code, domain.count), self.compute(Subtract, value, domain.first));
        self.compute(Add, digit, shifted)
    }

    /// The scalars of a tuple, each with the values that the type `id` allows for it.
    fn digits(&mut self, value: &Term, id: u32, span: Span) -> Result<Vec<(Atom, Domain)>> {
        let (value, domains) = (self.decode(value.clone()), self.part_domains(id).to_vec());
        if !value.ty.is_list()
            && value.ty != Type::Never
            && value.parts().is_none_or(|parts| parts.len() != domains.len())
        {
            return Err(self.type_mismatch(&self.decoded_type(Scalar::Tuple(id)), &value.ty, span));
        }
        let mut digits = Vec::new();
        for (part, domain) in self.take_apart(&value, domains.len(), span)?.iter().zip(domains) {
            match domain.scalar {
                Scalar::Tuple(inner) => digits.extend(self.digits(part, inner, span)?),
                scalar => digits.push((self.scalar(part, scalar, span)?, domain)),
            }
        }
        Ok(digits)
    }

    /// The axes of an array that is indexed by `domain`: one for each part of a tuple.
    pub(super) fn axes(&self, domain: Domain) -> Vec<Domain> {
        let Scalar::Tuple(id) = domain.scalar else { return vec![domain] };
        self.part_domains(id).iter().flat_map(|&part| self.axes(part)).collect()
    }
}
