//! Binary search in a constant set, whose members are stored in ascending order.

use super::checker::Checker;
use super::term::{Term, Type};
use crate::diagnostic::{Result, Span};
use crate::limits::LARGEST_EXPANSION;
use crate::program::Atom;
use crate::program::Operator::{Add, AtMost, Divide, Less, Min, Subtract};

/// A set of up to this many members is scanned.
const LONGEST_SCAN: i64 = 8;

impl Checker<'_> {
    /// Whether `sought` is among the `members` of a set.
    pub(super) fn is_member(&mut self, members: &Term, sought: &Term, span: Span) -> Result<Atom> {
        let length = self.length(members, span)?;
        let (absent, scan) = self.capture(|this| this.is_absent(members, length, sought, span))?;
        let item = if let Type::Table(item) = &members.ty { &**item } else { &Type::Never };
        let is_sorted = item.is_plain() && *item != Type::Never && item.width() == sought.atoms.len();
        let is_hashed = item.is_list() && self.table_numbers(members).is_some();
        if !is_sorted && !is_hashed || length.constant().is_some_and(|length| length <= LONGEST_SCAN) {
            self.block.extend(scan);
            return Ok(self.not(absent));
        } else if is_hashed {
            return self.is_hashed_member(members, sought, span);
        }
        // The scan has checked the types, and it is what counts towards the limit on size.
        let size = std::mem::take(&mut self.program.size);
        let found = self.compute(Less, 0.into(), length);
        let found = self.define(found);
        self.when(found, |this| {
            let position = this.last_at_most(members, length, sought, span)?;
            let nearest = this.item(members, position, span)?;
            this.equal(&nearest, sought, span).map(|same| this.assign(found, same))
        })?;
        self.program.size = size;
        Ok(found)
    }

    /// The position of the last member that is at most `sought`, or 0.
    fn last_at_most(&mut self, members: &Term, length: Atom, sought: &Term, span: Span) -> Result<Atom> {
        let (first, left, goes_on) = (self.define(0.into()), self.define(length), self.define(Atom::TRUE));
        let rounds = self.most_rounds(length);
        self.count([0.into(), rounds], goes_on, span, |this, _| {
            let half = this.compute(Divide, left, 2);
            let (middle, rest) = (this.compute(Add, first, half), this.compute(Subtract, left, half));
            let member = this.item(members, middle, span)?;
            let (is_below, is_open) =
                (this.precedes(AtMost, &member.atoms, &sought.atoms), this.compute(Less, 1.into(), rest));
            this.assign_all(&[left, goes_on], &[rest, is_open]);
            this.when(is_below, |this| {
                this.assign(first, middle);
                Ok(())
            })
        })?;
        Ok(first)
    }

    /// The loop counts its rounds, since only such a loop can be unrolled.
    fn most_rounds(&mut self, length: Atom) -> Atom {
        let halvings = |length: u64| i64::from(length.next_power_of_two().ilog2());
        if let Some(length) = length.constant() {
            return halvings(length as u64).into();
        }
        let half = self.compute(Divide, length, 2);
        let enough = self.compute(Add, half, 1);
        self.compute(Min, enough, halvings(LARGEST_EXPANSION as u64))
    }
}
