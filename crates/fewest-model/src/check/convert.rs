//! Type checks and implicit conversions.

use super::checker::Checker;
use super::slice::Slice;
use super::term::{Term, Type};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::limits::LARGEST_TYPE;
use crate::program::{Atom, Domain, Scalar, Subject};
use crate::syntax::tree::Expr;

impl Checker<'_> {
    pub(super) fn mismatch(&self, wanted: &str, found: &Type, span: Span) -> Diagnostic {
        span.error(format!("expected {wanted}, but found {}", found.describe(&self.program.layout)))
    }

    pub(super) fn type_mismatch(&self, wanted: &Type, found: &Type, span: Span) -> Diagnostic {
        let error = self.mismatch(&wanted.describe(&self.program.layout), found, span);
        match (wanted, found) {
            (Type::Scalar(Scalar::Number | Scalar::Character), Type::Scalar(Scalar::Bool)) => error.help(
                "a bool is not a number: write `1 if c else 0`, or count with `len(x for x in R if c)`",
            ),
            (Type::Scalar(Scalar::Bool), Type::Scalar(Scalar::Number | Scalar::Character)) => {
                error.help("a number is not a bool: compare it, as in `x != 0`")
            }
            (Type::Scalar(Scalar::Number | Scalar::Character), string)
            | (string, Type::Scalar(Scalar::Character))
                if string.is_string() =>
            {
                error.help("a character has single quotes, and a string double ones")
            }
            (Type::Tuple(_), found) if found.is_set() => {
                error.help("`find` gives one cell, and `sorted(set)` is a list of a set's members")
            }
            _ => error,
        }
    }

    pub(super) fn scalar(&self, term: &Term, wanted: Scalar, span: Span) -> Result<Atom> {
        match term.ty {
            Type::Never => Ok(Atom::FALSE),
            Type::Scalar(found) if found.join(wanted).is_some() => Ok(term.atoms[0]),
            _ => Err(self.type_mismatch(&Type::Scalar(wanted), &term.ty, span)),
        }
    }

    /// Takes a number or a member of an enum, of the same kind as those `seen` so far.
    pub(super) fn ordered(&self, term: &Term, seen: &mut Option<Scalar>, span: Span) -> Result<Atom> {
        if let Type::Scalar(found @ (Scalar::Number | Scalar::Character | Scalar::Enum(_))) = term.ty {
            *seen = seen.map_or(Some(found), |seen| seen.join(found)).or(*seen);
        }
        self.scalar(term, seen.unwrap_or(Scalar::Number), span)
    }

    pub(super) fn number(&mut self, expr: &Expr) -> Result<Atom> {
        let term = self.expression(expr)?;
        self.scalar(&term, Scalar::Number, expr.span)
    }

    pub(super) fn condition(&mut self, expr: &Expr) -> Result<Atom> {
        let term = self.expression(expr)?;
        self.scalar(&term, Scalar::Bool, expr.span)
    }

    /// An expression, with any array in it copied out of the state.
    pub(super) fn value(&mut self, expr: &Expr) -> Result<Term> {
        let term = self.expression(expr)?;
        self.copy(term, expr.span)
    }

    pub(super) fn copy(&mut self, term: Term, span: Span) -> Result<Term> {
        let term = self.decode(term);
        self.convert(&term, &self.copied(&term.ty), span)
    }

    pub(super) fn copied(&self, ty: &Type) -> Type {
        match *ty {
            Type::Flags(ref list) => Type::Flags(self.copied(list).into()),
            Type::Slice(ref list) => Type::Slice(self.copied(list).into()),
            Type::Array { variable, axis } => {
                let variable = &self.program.layout.variables[variable];
                let axes = variable.axes.iter().enumerate().skip(axis).rev();
                axes.fold(self.decoded_type(variable.values.scalar), |item, (at, &indices)| {
                    let row = Type::Row(indices, item.into());
                    if at > axis && variable.is_set_at(at) { Type::Flags(row.into()) } else { row }
                })
            }
            _ => ty.clone(),
        }
    }

    pub(super) fn join(&mut self, one: &Type, other: &Type, span: Span) -> Result<Type> {
        let ty = one.join(other).ok_or_else(|| self.type_mismatch(one, other, span))?;
        self.check_type_size(&ty, span).map(|()| ty)
    }

    /// Every compound type is checked here, which bounds the cost of any traversal of a type.
    pub(super) fn check_type_size(&mut self, ty: &Type, span: Span) -> Result<()> {
        if ty.size() > LARGEST_TYPE {
            return Err(span.error(format!("the type of this value has more than {LARGEST_TYPE} parts")));
        }
        self.add_size(ty.size() / 4, span)
    }

    pub(super) fn convert(&mut self, term: &Term, ty: &Type, span: Span) -> Result<Term> {
        if term.ty == *ty {
            return Ok(term.clone());
        }
        self.add_size(ty.width(), span)?;
        let (parts, types) = match (&term.ty, ty) {
            (Type::Never, _) | (_, Type::Never) => return Ok(Term::zeros(ty)),
            (Type::Members(from), Type::Members(to)) | (Type::Flags(from), Type::Flags(to))
                if self.lines_up(from, to) =>
            {
                return Ok(self.convert(&term.reinterpret(from), to, span)?.reinterpret(ty));
            }
            (from, Type::Slice(to)) if from.is_list() => {
                let slice = self.whole(term, span)?;
                return Ok(Slice { list: self.convert(&slice.list, to, span)?, ..slice }.into_term());
            }
            (Type::Tuple(from), Type::Tuple(to)) if from.len() == to.len() => {
                (term.parts().unwrap_or_default(), &**to)
            }
            (from, Type::Row(Domain { count, .. }, item)) if from.is_list() => {
                self.add_size(*count as usize, span)?;
                (self.take_apart(term, *count as usize, span)?, std::slice::from_ref(&**item))
            }
            (from, to) if has_atoms_of(from, to) => return Ok(term.reinterpret(ty)),
            (from, to) => return Err(self.type_mismatch(to, from, span)),
        };
        let mut atoms = Vec::new();
        for (part, ty) in parts.iter().zip(types.iter().cycle()) {
            atoms.extend(self.convert(part, ty, span)?.atoms);
        }
        Ok(Term { ty: ty.clone(), atoms })
    }

    /// Whether the lists behind two sets have the same indices, where both have any of their own.
    fn lines_up(&self, from: &Type, to: &Type) -> bool {
        self.indices(from).zip(self.indices(to)).is_none_or(|(from, to)| from == to)
    }

    /// The parts of a tuple or the items of a list, which must be `count`.
    pub(super) fn take_apart(&mut self, term: &Term, count: usize, span: Span) -> Result<Vec<Term>> {
        if let Some(parts) = term.parts().filter(|parts| parts.len() == count) {
            return Ok(parts);
        } else if !term.ty.is_list() && term.ty != Type::Never {
            return Err(self.mismatch(&format!("{count} values"), &term.ty, span));
        }
        self.require_length(term, (count as i64).into(), span)?;
        (0..count as i64)
            .map(|position| self.item(term, position.into(), span).map(|item| self.decode(item)))
            .collect()
    }

    pub(super) fn require_length(&mut self, list: &Term, wanted: Atom, span: Span) -> Result<()> {
        match (self.length(list, span)?, wanted) {
            (Atom::Constant(found), Atom::Constant(wanted)) if found != wanted && list.ty != Type::Never => {
                let cause =
                    self.program.layout.out_of_range_message(Subject::Length, 0, [found, wanted, wanted]);
                return Err(span.error(cause));
            }
            (found, _) => self.check(found, [wanted; 2], Subject::Length, span),
        }
        Ok(())
    }
}

/// Whether the atoms of a value of type `from` are also those of a value of type `to`.
fn has_atoms_of(from: &Type, to: &Type) -> bool {
    match (from, to) {
        (Type::Never, _) => true,
        (Type::Scalar(from), Type::Scalar(to)) | (Type::Range(from), Type::Range(to)) => {
            from.join(*to).is_some()
        }
        (Type::Table(from), Type::Table(to)) | (Type::Members(from), Type::Members(to)) => {
            has_atoms_of(from, to)
        }
        (Type::Tuple(from), Type::Tuple(to)) => {
            from.len() == to.len() && from.iter().zip(&**to).all(|(from, to)| has_atoms_of(from, to))
        }
        _ => false,
    }
}
