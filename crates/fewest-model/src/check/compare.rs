//! Order, equality and membership.

use super::checker::Checker;
use super::term::{Term, Type};
use crate::diagnostic::{Result, Span};
use crate::program::Operator::{self, And, AtMost, Equal, Less, Or, Subtract};
use crate::program::{Atom, Domain, Scalar};
use crate::syntax::tree::{Expr, Relation};

impl Checker<'_> {
    /// `a < b <= c`. Each operand is evaluated once, and only if the comparisons before it hold.
    pub(super) fn comparison(&mut self, first: &Expr, links: &[(Relation, Expr)]) -> Result<Atom> {
        let mut left = (self.undecoded(first)?, first.span);
        let mut link = |this: &mut Self, (relation, right): &(Relation, Expr)| {
            let right = (this.undecoded(right)?, right.span);
            let holds = this.relate(&left, *relation, &right);
            left = right;
            holds
        };
        let holds = link(self, &links[0])?;
        if links.len() == 1 {
            return Ok(holds);
        }
        // Each comparison reads slots that the previous one defined, so it is nested in that one's block.
        let holds = self.define(holds);
        self.further_links(holds, &links[1..], &mut link).map(|()| holds)
    }

    fn further_links(
        &mut self,
        holds: Atom,
        links: &[(Relation, Expr)],
        link: &mut impl FnMut(&mut Self, &(Relation, Expr)) -> Result<Atom>,
    ) -> Result<()> {
        let Some((next, rest)) = links.split_first() else { return Ok(()) };
        self.when(holds, |this| {
            let also = link(this, next)?;
            this.assign(holds, also);
            this.nested(next.1.span, |this| this.further_links(holds, rest, link))
        })
    }

    fn relate(
        &mut self,
        (left, left_span): &(Term, Span),
        relation: Relation,
        (right, span): &(Term, Span),
    ) -> Result<Atom> {
        let holds = match relation {
            Relation::Equal | Relation::Unequal => self.equal(left, right, *span)?,
            Relation::In | Relation::NotIn => self.contains(right, left, left_span.to(*span))?,
            Relation::Less | Relation::AtMost | Relation::Greater | Relation::AtLeast => {
                let [left, right] = self.ordered_pair([left, right], [*left_span, *span])?;
                match relation {
                    Relation::Less => self.precedes(Less, &left, &right),
                    Relation::AtMost => self.precedes(AtMost, &left, &right),
                    Relation::Greater => self.precedes(Less, &right, &left),
                    _ => self.precedes(AtMost, &right, &left),
                }
            }
        };
        Ok(if matches!(relation, Relation::Unequal | Relation::NotIn) { self.not(holds) } else { holds })
    }

    /// The atoms of two numbers, members of an enum, or tuples of such.
    fn ordered_pair(&mut self, sides: [&Term; 2], spans: [Span; 2]) -> Result<[Vec<Atom>; 2]> {
        let [left, right] = sides.map(|side| self.decode(side.clone()));
        if let (Type::Tuple(_), Type::Tuple(_) | Type::Never) | (Type::Never, Type::Tuple(_)) =
            (&left.ty, &right.ty)
            && left.ty.is_plain()
            && right.ty.is_plain()
        {
            let ty = self.join(&left.ty, &right.ty, spans[1])?;
            return Ok([
                self.convert(&left, &ty, spans[0])?.atoms,
                self.convert(&right, &ty, spans[1])?.atoms,
            ]);
        }
        let seen = &mut None;
        Ok([vec![self.ordered(&left, seen, spans[0])?], vec![self.ordered(&right, seen, spans[1])?]])
    }

    /// Lexicographic order. `order` is `Less` or `AtMost`.
    pub(super) fn precedes(&mut self, order: Operator, left: &[Atom], right: &[Atom]) -> Atom {
        let mut pairs = left.iter().copied().zip(right.iter().copied()).rev();
        let last = pairs.next().map_or(Atom::TRUE, |(left, right)| self.compute(order, left, right));
        pairs.fold(last, |later, (left, right)| {
            let (is_less, is_equal) = (self.compute(Less, left, right), self.compute(Equal, left, right));
            let is_tied = self.compute(And, is_equal, later);
            self.compute(Or, is_less, is_tied)
        })
    }

    pub(super) fn equal(&mut self, left: &Term, right: &Term, span: Span) -> Result<Atom> {
        match (&left.ty, &right.ty) {
            (Type::Never, _) | (_, Type::Never) => Ok(Atom::FALSE),
            (&Type::Scalar(Scalar::Tuple(id)), _) => {
                let (is_inside, code) = self.try_encode(right, id, span)?;
                let is_same = self.compute(Equal, left.atoms[0], code);
                Ok(if is_inside == Atom::TRUE { is_same } else { self.compute(And, is_inside, is_same) })
            }
            (Type::Tuple(_), Type::Scalar(Scalar::Tuple(_))) => self.equal(right, left, span),
            (&Type::Scalar(scalar), _) => {
                let right = self.scalar(right, scalar, span)?;
                Ok(self.compute(Equal, left.atoms[0], right))
            }
            (Type::Tuple(one), Type::Tuple(other)) if one.len() == other.len() => {
                let mut pairs = left.parts().into_iter().flatten().zip(right.parts().into_iter().flatten());
                pairs.try_fold(Atom::TRUE, |so_far, (left, right)| {
                    let same = self.equal(&left, &right, span)?;
                    Ok(self.compute(And, so_far, same))
                })
            }
            (one, other) if one.is_set() && other.is_set() => self.all_of(|this, holds| {
                this.require_subset(left, right, holds, span)?;
                this.require_subset(right, left, holds, span)
            }),
            (one, other) if one.is_list() && other.is_list() => self.all_of(|this, holds| {
                let lengths = (this.length(left, span)?, this.length(right, span)?);
                let as_long = this.compute(Equal, lengths.0, lengths.1);
                this.assign(holds, as_long);
                // A loop of known length can be unrolled.
                let length =
                    if let (Atom::Slot(_), Atom::Constant(_)) = lengths { lengths.1 } else { lengths.0 };
                this.count([0.into(), length], holds, span, |this, position| {
                    let items = (this.item(left, position, span)?, this.item(right, position, span)?);
                    this.equal(&items.0, &items.1, span).map(|same| this.assign(holds, same))
                })
            }),
            (one, other) => Err(self.type_mismatch(one, other, span)),
        }
    }

    fn require_subset(&mut self, part: &Term, whole: &Term, holds: Atom, span: Span) -> Result<()> {
        self.each(part.clone(), holds, span, &mut |this, member| {
            this.contains(whole, &member, span).map(|found| this.assign(holds, found))
        })
    }

    pub(super) fn contains(&mut self, collection: &Term, sought: &Term, span: Span) -> Result<Atom> {
        let collection = &self.decode(collection.clone());
        let keeps_code = matches!(collection.ty, Type::Flags(_) | Type::Array { .. } | Type::Range(_));
        let sought = &if keeps_code { sought.clone() } else { self.decode(sought.clone()) };
        let list = match &collection.ty {
            &Type::Range(Scalar::Tuple(id)) => return Ok(self.try_encode(sought, id, span)?.0),
            Type::Tuple(ranges) if collection.ty.is_product() && matches!(sought.ty, Type::Tuple(_)) => {
                let mut pairs = collection.parts().into_iter().flatten().zip(self.take_apart(
                    sought,
                    ranges.len(),
                    span,
                )?);
                return pairs.try_fold(Atom::TRUE, |so_far, (range, part)| {
                    self.contains(&range, &part, span).map(|is_inside| self.compute(And, so_far, is_inside))
                });
            }
            &Type::Range(scalar) => {
                let value = self.scalar(sought, scalar, span)?;
                let above = self.compute(AtMost, collection.atoms[0], value);
                let below = self.compute(Less, value, collection.atoms[1]);
                return Ok(self.compute(And, above, below));
            }
            Type::Flags(flags) if let Some(members) = self.indices(flags) => {
                return self.is_flagged(&collection.reinterpret(flags), members, sought, span);
            }
            &Type::Array { variable, axis }
                if let declared = &self.program.layout.variables[variable]
                    && let Scalar::Tuple(id) = declared.values.scalar
                    && axis + 1 == declared.axes.len() =>
            {
                let (is_inside, code) = self.try_encode(sought, id, span)?;
                let (length, code) = (self.length(collection, span)?, Term::scalar(Scalar::Tuple(id), code));
                let absent = self.is_absent(collection, length, &code, span)?;
                let found = self.not(absent);
                return Ok(self.compute(And, is_inside, found));
            }
            Type::Members(list) => return self.is_member(&collection.reinterpret(list), sought, span),
            _ => self.listed(collection.clone(), span)?,
        };
        let length = self.length(&list, span)?;
        self.is_absent(&list, length, sought, span).map(|absent| self.not(absent))
    }

    fn is_flagged(&mut self, flags: &Term, members: Domain, sought: &Term, span: Span) -> Result<Atom> {
        let (possible, value) = self.locate(sought, members, span)?;
        let found = self.define(possible);
        self.when(found, |this| {
            let position = this.compute(Subtract, value, members.first);
            this.item(flags, position, span).map(|flag| this.assign(found, flag.atoms[0]))
        })?;
        Ok(found)
    }

    /// Whether `sought` is among `values`, and if so its number.
    pub(super) fn locate(&mut self, sought: &Term, values: Domain, span: Span) -> Result<(Atom, Atom)> {
        if let Scalar::Tuple(id) = values.scalar {
            return self.try_encode(sought, id, span);
        }
        let value = self.scalar(sought, values.scalar, span)?;
        Ok((self.contains(&Term::range(values), sought, span)?, value))
    }

    /// Whether none of the first `count` items of `list` is `sought`.
    pub(super) fn is_absent(&mut self, list: &Term, count: Atom, sought: &Term, span: Span) -> Result<Atom> {
        self.all_of(|this, absent| {
            this.count([0.into(), count], absent, span, |this, position| {
                let item = this.item(list, position, span)?;
                let same = this.equal(&item, sought, span)?;
                let differs = this.not(same);
                this.assign(absent, differs);
                Ok(())
            })
        })
    }
}
