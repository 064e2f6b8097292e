//! The types of state variables, and the axes of arrays.

use super::checker::Checker;
use super::term::{Term, Type};
use crate::diagnostic::{Result, Span};
use crate::program::Domain;
use crate::syntax::tree::Expr;

impl Checker<'_> {
    pub(super) fn domain(&mut self, expr: &Expr) -> Result<Domain> {
        let values = self.constant(expr)?;
        self.domain_of(&values, expr.span)
    }

    fn domain_of(&mut self, values: &Term, span: Span) -> Result<Domain> {
        let parts = match (&values.ty, values.constants().as_deref()) {
            (&Type::Range(scalar), Some(&[first, _])) => {
                let count = self.constant_length(values, span)?;
                // An empty range starts at 0, so that computing its last value cannot overflow.
                return Ok(Domain { scalar, first: if count == 0 { 0 } else { first }, count });
            }
            (Type::Tuple(_), _) => values
                .parts()
                .iter()
                .flatten()
                .map(|part| self.domain_of(part, span))
                .collect::<Result<_>>()?,
            (_, Some(&[_, length])) if let Some(parts) = self.bounding_box(values) => {
                // Scanning the set is work too.
                self.add_size(length as usize / 64, span).map(|()| parts)?
            }
            _ => {
                let error = self.mismatch("a range, an enum, `bool` or a tuple of those", &values.ty, span);
                return Err(error.help(
                    "`0..3` is 0, 1 and 2, `cells(map)` is the cells of a map, and an `enum` lists names",
                ));
            }
        };
        self.product(parts, span)
    }

    /// The least range for each part of the tuples in a set, such as the cells of a ragged map.
    fn bounding_box(&self, set: &Term) -> Option<Vec<Domain>> {
        let Type::Members(list) = &set.ty else { return None };
        let Type::Table(item) = &**list else { return None };
        let Type::Tuple(parts) = &**item else { return None };
        let numbers = self.table_numbers(&set.reinterpret(list))?;
        let range = |(at, part): (usize, &Type)| {
            let &Type::Scalar(scalar) = part else { return None };
            let values = numbers.iter().skip(at).step_by(parts.len());
            let (&first, &last) = (values.clone().min()?, values.max()?);
            Some(Domain { scalar, first, count: last.checked_add(1)?.checked_sub(first)? })
        };
        parts.iter().enumerate().map(range).collect()
    }
}
