//! `sorted`. A list that is not constant goes through a sorting network.

use super::checker::Checker;
use super::slice::prefix;
use super::term::{Term, Type};
use crate::diagnostic::{Result, Span};
use crate::program::Operator::{Add, AtMost, Less, Max, Min, Subtract};
use crate::program::{Atom, Block, Op};

/// An item, and whether it is really there.
type Entry = (Term, Atom);

impl Checker<'_> {
    pub(super) fn sorted(&mut self, source: Term, span: Span) -> Result<Term> {
        let source = self.listed(source, span)?;
        let entries = match &source.ty {
            Type::Range(_) => return Ok(source),
            Type::Members(list) if list.is_storable() => return Ok(source.reinterpret(list)),
            _ => self.entries(&source, span)?,
        };
        let length =
            entries.iter().fold(0.into(), |count, &(_, is_there)| self.compute(Add, is_there, count));
        let mut items = Vec::from_iter(entries.iter().map(|(item, _)| (item.clone(), span)));
        if length.constant() != Some(items.len() as i64) || !self.sort_constants(&mut items, span)? {
            if let Some((odd, _)) = items.iter().find(|(item, _)| !item.ty.is_plain()) {
                return Err(self.mismatch("numbers, members of an enum or tuples of them", &odd.ty, span));
            }
            items = self.sort_entries(entries, span)?;
            items.truncate(length.constant().map_or(items.len(), |length| length as usize));
        }
        self.list(&items, span).map(|list| prefix(list, length))
    }

    /// Sorts `items` by their contents, if they are all constant and have an order.
    pub(super) fn sort_constants(&mut self, items: &mut [(Term, Span)], span: Span) -> Result<bool> {
        let Some(keys) = items.iter().map(|(item, _)| self.contents(item)).collect::<Option<Vec<_>>>() else {
            return Ok(false);
        };
        let work = keys.iter().map(|key| key.len() / 16).sum();
        let mut order = Vec::from_iter(keys.into_iter().zip(items.to_vec()));
        order.sort_by(|(one, _), (other, _)| one.cmp(other));
        items.iter_mut().zip(order).for_each(|(item, (_, sorted))| *item = sorted);
        self.add_size(work, span).map(|()| true)
    }

    /// An entry for each item that a list or a set may have.
    fn entries(&mut self, source: &Term, span: Span) -> Result<Vec<Entry>> {
        let list = match &source.ty {
            Type::Members(list) | Type::Flags(list) => source.reinterpret(list),
            _ => source.clone(),
        };
        let whole = self.whole(&list, span)?;
        let entry = |this: &mut Self, position: i64| {
            let item = this.copied_item(&whole, position.into(), span)?;
            Ok(match (&source.ty, this.indices(&list.ty)) {
                (Type::Flags(_), Some(members)) => {
                    (this.decode(Term::scalar(members.scalar, members.first + position)), item.atoms[0])
                }
                (Type::Members(_), _) => (item.clone(), this.is_absent(&list, position.into(), &item, span)?),
                _ => (item, this.compute(Less, position.into(), whole.length)),
            })
        };
        (0..self.capacity(&whole, span)?).map(|position| entry(self, position)).collect()
    }

    /// Those that are not there come last.
    fn sort_entries(&mut self, entries: Vec<Entry>, span: Span) -> Result<Vec<(Term, Span)>> {
        let flags = usize::from(entries.iter().any(|&(_, is_there)| is_there != Atom::TRUE));
        let mut keys = Vec::from_iter(entries.iter().map(|(item, is_there)| {
            let is_missing = self.compute(Subtract, Atom::TRUE, *is_there);
            Vec::from_iter(std::iter::repeat_n(is_missing, flags).chain(item.atoms.iter().copied()))
        }));
        for (low, high) in merge_exchange(keys.len()) {
            [keys[low], keys[high]] = self.order_pair(&keys[low], &keys[high]);
            self.add_size(1, span)?;
        }
        let item = |((item, _), key): (Entry, Vec<Atom>)| (Term { atoms: key[flags..].into(), ..item }, span);
        Ok(entries.into_iter().zip(keys).map(item).collect())
    }

    fn order_pair(&mut self, one: &[Atom], other: &[Atom]) -> [Vec<Atom>; 2] {
        if let (&[one], &[other]) = (one, other) {
            return [Min, Max].map(|extreme| vec![self.compute(extreme, one, other)]);
        }
        let condition = self.precedes(AtMost, one, other);
        let [low, high] =
            [one, other].map(|atoms| Vec::from_iter(atoms.iter().map(|&atom| self.define(atom))));
        let outer = std::mem::take(&mut self.block);
        self.assign_all(&low, other);
        self.assign_all(&high, one);
        let otherwise = std::mem::replace(&mut self.block, outer);
        self.emit(Op::If { condition, then: Block::new(), otherwise });
        [low, high]
    }
}

/// The comparators of Batcher's merge exchange, which sorts any number of items.
fn merge_exchange(count: usize) -> impl Iterator<Item = (usize, usize)> {
    let halvings = |first: usize| {
        std::iter::successors(Some(first), |power| Some(power / 2)).take_while(|&power| power > 0)
    };
    let top = count.next_power_of_two() / 2;
    halvings(top).flat_map(move |bit| {
        let merges = halvings(top).take_while(move |&power| power > bit).map(move |power| (power - bit, bit));
        [(bit, 0)].into_iter().chain(merges).flat_map(move |(distance, side)| {
            (0..count - distance).filter(move |low| low & bit == side).map(move |low| (low, low + distance))
        })
    })
}

/// A network that sorts every list of zeros and ones sorts every list.
#[test]
fn the_network_sorts() {
    for count in 0..=12 {
        for bits in 0..1 << count {
            let mut items = Vec::from_iter((0..count).map(|at| bits >> at & 1));
            for (low, high) in merge_exchange(count) {
                (items[low], items[high]) = (items[low].min(items[high]), items[low].max(items[high]));
            }
            assert!(items.is_sorted(), "{count} {bits}");
        }
    }
}
