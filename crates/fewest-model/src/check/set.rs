//! Sets in braces, and `in` on a constant set of strings, which is a hash table.

use std::borrow::Cow;

use super::checker::Checker;
use super::term::{Term, Type};
use crate::diagnostic::{Result, Span};
use crate::program::Atom;
use crate::program::Operator::{Add, And, Multiply, Remainder};

/// A polynomial hash, in few enough bits that it cannot overflow.
const FACTOR: i64 = 1_000_003;
const MASK: i64 = (1 << 40) - 1;

impl Checker<'_> {
    pub(super) fn set(&mut self, mut members: Vec<(Term, Span)>, span: Span) -> Result<Term> {
        let is_word = |ty: &Type| matches!(ty, Type::Table(item) | Type::Row(_, item) if item.is_plain());
        if let Some((odd, span)) =
            members.iter().find(|(member, _)| !member.ty.is_plain() && !is_word(&member.ty))
        {
            let wanted = "a number, a bool, a member of an enum, or a tuple or a list of them";
            return Err(self.mismatch(wanted, &odd.ty, *span));
        }
        self.unify(&members)?;
        if self.sort_constants(&mut members, span)? {
            members.dedup_by(|(one, _), (other, _)| self.contents(one) == self.contents(other));
        }
        Ok(self.list(&members, span)?.wrapped(Type::Members))
    }

    /// The numbers of a plain constant, or of the items of a constant list of such.
    pub(super) fn contents(&self, term: &Term) -> Option<Cow<'_, [i64]>> {
        match &term.ty {
            Type::Table(item) if item.is_plain() => self.table_numbers(term).map(Cow::from),
            ty => term.constants().filter(|_| ty.is_plain()).map(Cow::from),
        }
    }

    /// Whether `sought` is among the constant `members`, each of which is a list.
    pub(super) fn is_hashed_member(&mut self, members: &Term, sought: &Term, span: Span) -> Result<Atom> {
        let (buckets, hash) = (self.buckets(members), self.define(1.into()));
        self.each(sought.clone(), Atom::TRUE, span, &mut |this, item| {
            for atom in item.atoms {
                let (scaled, low) = (this.compute(Multiply, hash, FACTOR), this.compute(And, atom, MASK));
                let sum = this.compute(Add, scaled, low);
                let next = this.compute(And, sum, MASK);
                this.assign(hash, next);
            }
            Ok(())
        })?;
        let position = self.compute(Remainder, hash, buckets.atoms[1]);
        let bucket = self.item(&buckets, position, span)?;
        self.is_absent(&bucket, bucket.atoms[1], sought, span).map(|absent| self.not(absent))
    }

    /// A list that has, for each hash, a list of the members with it. It is made once for a set.
    fn buckets(&mut self, members: &Term) -> Term {
        let word = members.ty.item().expect("the members are a list");
        let ty = Type::Table(members.ty.clone().into());
        if let Some(atoms) = self.hash_tables.get(&members.atoms) {
            return Term { ty, atoms: atoms.clone() };
        }
        let entries = self.table_numbers(members).expect("the members are constant");
        let mut buckets = vec![Vec::new(); entries.len() + 1];
        for entry in entries.chunks(2) {
            let member = Term { ty: word.clone(), atoms: vec![entry[0].into(), entry[1].into()] };
            let numbers = self.table_numbers(&member).unwrap_or_default();
            let hash = numbers.iter().fold(1, |hash, number| (hash * FACTOR + (number & MASK)) & MASK);
            buckets[hash as usize % (entries.len() + 1)].extend_from_slice(entry);
        }
        let lists = Vec::from_iter(
            buckets.into_iter().map(|bucket| self.table(word.clone(), bucket.len() / 2, bucket)),
        );
        let numbers = lists.iter().flat_map(|list| list.constants().expect("a table is constant"));
        let table = self.table(members.ty.clone(), lists.len(), numbers);
        self.hash_tables.insert(members.atoms.clone(), table.atoms.clone());
        table
    }
}
