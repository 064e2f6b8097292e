//! Order, equality and membership.

use super::Checker;
use super::term::{Term, Type};
use crate::mistake::{Result, Span};
use crate::program::Operator::{And, AtMost, Equal, Less, Subtract};
use crate::program::{Atom, Domain};
use crate::syntax::tree::{Expr, Relation};

impl Checker<'_> {
    /// `a < b <= c`. Each operand is worked out once, and only if the links before it hold.
    pub(super) fn comparison(&mut self, first: &Expr, links: &[(Relation, Expr)]) -> Result<Atom> {
        let mut left = (self.expression(first)?, first.span);
        let mut link = |this: &mut Self, (relation, right): &(Relation, Expr)| {
            let right = (this.expression(right)?, right.span);
            let holds = this.relate(&left, *relation, &right);
            left = right;
            holds
        };
        let holds = link(self, &links[0])?;
        if links.len() == 1 {
            return Ok(holds);
        }
        // A link reads what the one before it defined, so each lies within the last.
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
            _ => {
                let seen = &mut None;
                let (left, right) =
                    (self.ordered(left, seen, *left_span)?, self.ordered(right, seen, *span)?);
                match relation {
                    Relation::Less => self.compute(Less, left, right),
                    Relation::AtMost => self.compute(AtMost, left, right),
                    Relation::Greater => self.compute(Less, right, left),
                    _ => self.compute(AtMost, right, left),
                }
            }
        };
        Ok(if matches!(relation, Relation::Unequal | Relation::NotIn) { self.not(holds) } else { holds })
    }

    fn equal(&mut self, left: &Term, right: &Term, span: Span) -> Result<Atom> {
        match (&left.ty, &right.ty) {
            (Type::Nothing, _) | (_, Type::Nothing) => Ok(Atom::FALSE),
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
                this.count([0.into(), lengths.0], holds, span, |this, position| {
                    let items = (this.item(left, position, span)?, this.item(right, position, span)?);
                    this.equal(&items.0, &items.1, span).map(|same| this.assign(holds, same))
                })
            }),
            (one, other) => Err(self.unlike(one, other, span)),
        }
    }

    fn require_subset(&mut self, part: &Term, whole: &Term, holds: Atom, span: Span) -> Result<()> {
        self.each(part.clone(), holds, span, &mut |this, member| {
            this.contains(whole, &member, span).map(|found| this.assign(holds, found))
        })
    }

    pub(super) fn contains(&mut self, collection: &Term, sought: &Term, span: Span) -> Result<Atom> {
        let list = match &collection.ty {
            &Type::Range(scalar) => {
                let value = self.scalar(sought, scalar, span)?;
                let above = self.compute(AtMost, collection.atoms[0], value);
                let below = self.compute(Less, value, collection.atoms[1]);
                return Ok(self.compute(And, above, below));
            }
            Type::Flags(flags) if let Some(members) = self.indices(flags) => {
                return self.is_flagged(&collection.seen_as(flags), members, sought, span);
            }
            Type::Members(list) => collection.seen_as(list),
            _ => self.listed(collection.clone(), span)?,
        };
        let length = self.length(&list, span)?;
        self.is_absent(&list, length, sought, span).map(|absent| self.not(absent))
    }

    fn is_flagged(&mut self, flags: &Term, members: Domain, sought: &Term, span: Span) -> Result<Atom> {
        let value = self.scalar(sought, members.scalar, span)?;
        let possible = self.contains(&Term::range(members), sought, span)?;
        let found = self.define(possible);
        self.when(found, |this| {
            let position = this.compute(Subtract, value, members.first);
            this.item(flags, position, span).map(|flag| this.assign(found, flag.atoms[0]))
        })?;
        Ok(found)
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
