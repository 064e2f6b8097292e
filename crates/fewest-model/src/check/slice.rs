//! Parts of lists, and lists that are reversed, joined or repeated. Where the length is known, the result is a plain list.

use super::checker::Checker;
use super::term::{Term, Type};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::program::Operator::{Add, Less, Max, Min, Multiply, Subtract};
use crate::program::{Atom, Op, Scalar, Subject};
use crate::syntax::tree::{Expr, ExprKind};

/// What stands between the brackets after a list.
pub enum Subscript {
    Index(Term),
    /// The position of the first item, and how many there are.
    Window([Atom; 2]),
}

/// The parts of a [`Type::Slice`].
pub struct Slice {
    pub first: Atom,
    pub length: Atom,
    /// 1 or -1.
    pub step: Atom,
    pub list: Term,
}

impl Slice {
    pub fn of(term: &Term) -> Option<Self> {
        let (Type::Slice(list), &[first, length, step, ref atoms @ ..]) = (&term.ty, &term.atoms[..]) else {
            return None;
        };
        Some(Self { first, length, step, list: Term { ty: (**list).clone(), atoms: atoms.into() } })
    }

    pub fn into_term(self) -> Term {
        let atoms = [self.first, self.length, self.step].into_iter().chain(self.list.atoms).collect();
        Term { ty: Type::Slice(self.list.ty.into()), atoms }
    }
}

impl Checker<'_> {
    pub(super) fn subscript(&mut self, list: &Term, index: &Expr, is_last: bool) -> Result<Subscript> {
        let (scalar, lowest) =
            self.indices(&list.ty).map_or((Scalar::Number, 0), |own| (own.scalar, own.first));
        let [from, to] = match &index.kind {
            ExprKind::Slice { from, to } => [from, to].map(|end| {
                let known = |end: &Expr| {
                    self.constant_if_possible(end).and_then(|at| self.scalar(&at, scalar, end.span))
                };
                end.as_deref().map(known).transpose()
            }),
            _ => match self.operand(index)? {
                Term { ty: Type::Range(of), atoms } => {
                    [0, 1].map(|end| self.scalar(&Term::scalar(of, atoms[end]), scalar, index.span).map(Some))
                }
                index => return Ok(Subscript::Index(index)),
            },
        };
        if list.ty == Type::Never {
            return Ok(Subscript::Index(Term::NEVER));
        } else if !list.ty.is_list() {
            return Err(self.mismatch("a list to slice", &list.ty, index.span));
        } else if !is_last {
            let error = index.span.error("a slice must be the last index");
            return Err(error.help("for a column, write `[row[c] for row in grid]`"));
        }
        let length = self.length(list, index.span)?;
        let (first, end) = (lowest.into(), self.compute(Add, length, lowest));
        let (from, to) = (from?.unwrap_or(first), to?.unwrap_or(end));
        [from, to]
            .into_iter()
            .for_each(|at| self.check(at, [first, end], Subject::SliceEnd(scalar), index.span));
        let [from, to] = [from, to].map(|at| match (at, end) {
            // If the check is sure to fail, a small slice stands in until it does.
            (Atom::Constant(at), Atom::Constant(end)) => at.min(end).max(lowest).into(),
            _ => at,
        });
        let to = self.compute(Max, from, to);
        Ok(Subscript::Window([self.compute(Subtract, from, first), self.compute(Subtract, to, from)]))
    }

    /// All of `list`, as a slice.
    pub(super) fn whole(&mut self, list: &Term, span: Span) -> Result<Slice> {
        let length = self.length(list, span)?;
        Ok(Slice::of(list).unwrap_or_else(|| Slice {
            first: 0.into(),
            length,
            step: 1.into(),
            list: list.clone(),
        }))
    }

    pub(super) fn slice(&mut self, list: &Term, [position, length]: [Atom; 2], span: Span) -> Result<Term> {
        if let (Type::Table(item), Atom::Constant(_)) = (&list.ty, length) {
            let offset = self.compute(Multiply, position, item.width() as i64);
            return Ok(Term {
                ty: list.ty.clone(),
                atoms: vec![self.compute(Add, offset, list.atoms[0]), length],
            });
        }
        let whole = self.whole(list, span)?;
        let first = self.position_in(&whole, position);
        self.finish_slice(Slice { first, length, ..whole }, span)
    }

    pub(super) fn reversed(&mut self, list: Term, span: Span) -> Result<Term> {
        let list = if list.ty.is_set() { self.sorted(list, span)? } else { self.listed(list, span)? };
        let whole = self.whole(&list, span)?;
        let last = self.compute(Subtract, whole.length, 1);
        let (first, step) = (self.position_in(&whole, last), self.compute(Subtract, 0.into(), whole.step));
        self.finish_slice(Slice { first, step, ..whole }, span)
    }

    fn finish_slice(&mut self, slice: Slice, span: Span) -> Result<Term> {
        let is_empty = self.length(&slice.list, span)? == 0.into();
        let Some(length) = slice.length.constant().or(is_empty.then_some(0)) else {
            return Ok(slice.into_term());
        };
        let items = self.copied_items(&slice, length, span)?;
        self.list(&items, span)
    }

    fn copied_items(&mut self, slice: &Slice, count: i64, span: Span) -> Result<Vec<(Term, Span)>> {
        (0..count).map(|position| Ok((self.copied_item(slice, position.into(), span)?, span))).collect()
    }

    pub(super) fn copied_item(&mut self, slice: &Slice, position: Atom, span: Span) -> Result<Term> {
        let item = self.slice_item(slice, position, span)?;
        self.copy(item, span)
    }

    fn position_in(&mut self, slice: &Slice, position: Atom) -> Atom {
        let offset = self.compute(Multiply, position, slice.step);
        self.compute(Add, offset, slice.first)
    }

    /// Where the underlying list has a known length, any `position` gives some item of it. So no branch is needed to
    /// read past the slice's end, and grounding may try a position that cannot occur.
    pub(super) fn slice_item(&mut self, slice: &Slice, position: Atom, span: Span) -> Result<Term> {
        let mut position = self.position_in(slice, position);
        if let Atom::Constant(length @ 1..) = self.length(&slice.list, span)? {
            let raised = self.compute(Max, position, 0);
            position = self.compute(Min, raised, length - 1);
        }
        self.item(&slice.list, position, span)
    }

    /// The most items that a slice can have.
    pub(super) fn capacity(&mut self, slice: &Slice, span: Span) -> Result<i64> {
        let most = slice.length.constant().or(self.length(&slice.list, span)?.constant());
        most.ok_or_else(|| unknown_length(span))
    }

    /// `left + right`.
    pub(super) fn concatenate(&mut self, [left, right]: [&Term; 2], spans: [Span; 2]) -> Result<Term> {
        let (left, right, span) =
            (self.whole(left, spans[0])?, self.whole(right, spans[1])?, spans[0].to(spans[1]));
        let counts = [self.capacity(&left, spans[0])?, self.capacity(&right, spans[1])?];
        let mut items = self.copied_items(&left, counts[0], spans[0])?;
        items.extend(self.copied_items(&right, counts[1], spans[1])?);
        let (length, mut list) = (self.compute(Add, left.length, right.length), self.list(&items, span)?);
        if left.length.constant().is_none() && counts[1] > 0 {
            list = self.close_gap(&list, left.length, counts[0], span)?;
        }
        Ok(prefix(list, length))
    }

    /// `list * times`.
    pub(super) fn repeat(&mut self, list: &Term, times: &Expr, span: Span) -> Result<Term> {
        let count = self.constant(times).and_then(|count| self.scalar(&count, Scalar::Number, times.span))?;
        let (whole, mut items) = (self.whole(list, span)?, Vec::new());
        let length = whole.length.constant().ok_or_else(|| unknown_length(span))?;
        for position in 0..length.saturating_mul(count.constant().unwrap_or(0).max(0)) {
            items.push((self.copied_item(&whole, (position % length).into(), span)?, span));
        }
        self.list(&items, span)
    }

    /// Moves the items of `list` from position `end` on down to position `start`.
    fn close_gap(&mut self, list: &Term, start: Atom, end: i64, span: Span) -> Result<Term> {
        let (whole, gap, mut items) =
            (self.whole(list, span)?, self.compute(Subtract, end.into(), start), Vec::new());
        for position in 0..self.capacity(&whole, span)? {
            let (source, condition) =
                (self.compute(Add, gap, position), self.compute(Less, position.into(), start));
            let item = self.item(list, position.into(), span)?;
            let item = self.define_all(&item);
            let ((), otherwise) = self.capture(|this| {
                this.slice_item(&whole, source, span).map(|moved| this.assign_all(&item.atoms, &moved.atoms))
            })?;
            self.emit(Op::If { condition, then: Vec::new(), otherwise });
            items.push((item, span));
        }
        self.list(&items, span)
    }
}

fn unknown_length(span: Span) -> Diagnostic {
    span.error("the length of this must be known before the search, but it can vary")
}

/// The first `length` items of a list that has just that many if `length` is constant.
pub fn prefix(list: Term, length: Atom) -> Term {
    match length {
        Atom::Constant(_) => list,
        Atom::Slot(_) => Slice { first: 0.into(), length, step: 1.into(), list }.into_term(),
    }
}
