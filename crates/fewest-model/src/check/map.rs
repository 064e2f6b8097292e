//! The places in a list or a map: `find`, `find_all` and `cells`.

use super::checker::Checker;
use super::term::{Term, Type};
use crate::diagnostic::{Result, Span};
use crate::program::Operator::Add;
use crate::program::{Atom, Domain, Op, Scalar, Subject};
use crate::syntax::tree::Expr;

/// A set of places takes only numbers to make, so this many count as one part of the model's size.
const PLACES_PER_PART: usize = 4;

/// Called once, to emit the code for an item and its indices.
type VisitPlace<'v, C> = &'v dyn Fn(&mut C, &Term, &[Atom]) -> Result<()>;

impl Checker<'_> {
    /// The first place of a mark, in reading order.
    pub(super) fn find(&mut self, [list, mark]: [&Expr; 2], span: Span) -> Result<Term> {
        let (items, sought) = (self.expression(list)?, self.expression(mark)?);
        if items.ty == Type::Never {
            return Ok(Term::NEVER);
        }
        let (items, axes) = self.searchable(items, list.span)?;
        let (place, is_missing) =
            (self.define_all(&Term::zeros(&place_type(&axes))), self.define(Atom::TRUE));
        self.each_place(&items, (&axes, &[]), is_missing, list.span, &|this, item, indices| {
            let is_marked = this.is_marked(item, &sought, mark.span)?;
            this.when(is_marked, |this| {
                this.assign_all(&place.atoms, indices);
                this.assign(is_missing, Atom::FALSE);
                Ok(())
            })
        })?;
        let subject = match sought.ty {
            Type::Scalar(scalar) => Subject::Mark(scalar, sought.atoms[0]),
            _ => Subject::Marks,
        };
        self.check(is_missing, [Atom::FALSE; 2], subject, span);
        Ok(place)
    }

    /// The set of the places of a mark.
    pub(super) fn find_all(&mut self, [list, mark]: [&Expr; 2]) -> Result<Term> {
        let (items, sought) = (self.constant(list)?, self.constant(mark)?);
        let (items, axes) = self.searchable(items, list.span)?;
        self.set_of_places(&items, &axes, list.span, &|this, item| this.is_marked(item, &sought, mark.span))
    }

    /// Every (row, column) of a map, or every tuple with a part from each of several ranges.
    pub(super) fn cells(&mut self, arguments: &[Expr], span: Span) -> Result<Term> {
        let [map] = arguments else {
            let parts = arguments.iter().map(|part| self.domain(part)).collect::<Result<_>>()?;
            return self.product(parts, span).map(Term::range);
        };
        let rows = self.operand(map)?;
        let shape = self.copied(&rows.ty);
        let Some(row) = shape.item().filter(Type::is_list) else {
            let error = self.mismatch("a list of rows", &rows.ty, map.span);
            return Err(error.help("write `cells(map)`, or `cells(0..height, 0..width)`"));
        };
        if let (Type::Row(down, _), Type::Row(across, _)) = (&shape, &row) {
            return self.product(vec![*down, *across], span).map(Term::range);
        }
        let (rows, mut widths) = (self.constant(map)?, Vec::new());
        if let Some(cells) = self.ragged_cells.get(&rows.atoms) {
            return Ok(cells.clone());
        }
        self.each_constant(rows.clone(), map.span, &mut |this, row| {
            this.constant_length(&row, map.span).map(|width| widths.push(width))
        })?;
        if widths.iter().any(|&width| width != widths[0]) {
            let cells = self.set_of_places(&rows, &[Scalar::Number; 2], map.span, &|_, _| Ok(Atom::TRUE))?;
            self.ragged_cells.insert(rows.atoms, cells.clone());
            return Ok(cells);
        }
        let counts = [widths.len() as i64, widths.first().copied().unwrap_or(0)];
        let parts = counts.map(|count| Domain { scalar: Scalar::Number, first: 0, count });
        self.product(parts.into(), span).map(Term::range)
    }

    /// A list, and the type of its index along each dimension.
    fn searchable(&mut self, list: Term, span: Span) -> Result<(Term, Vec<Scalar>)> {
        let list = self.listed(list, span)?;
        let lists = std::iter::successors(Some(self.copied(&list.ty)), Type::item).take_while(Type::is_list);
        let axes = Vec::from_iter(lists.map(|ty| self.indices(&ty).map_or(Scalar::Number, |own| own.scalar)));
        if axes.is_empty() { Err(self.mismatch("a list or a map", &list.ty, span)) } else { Ok((list, axes)) }
    }

    /// A list or a set of marks stands for any of them.
    fn is_marked(&mut self, item: &Term, mark: &Term, span: Span) -> Result<Atom> {
        if mark.ty.is_list() || mark.ty.is_set() {
            self.contains(mark, item, span)
        } else {
            self.equal(item, mark, span)
        }
    }

    /// The places of a constant list where `test` holds. They come in ascending order, as a set needs.
    fn set_of_places(
        &mut self,
        list: &Term,
        axes: &[Scalar],
        span: Span,
        test: &dyn Fn(&mut Self, &Term) -> Result<Atom>,
    ) -> Result<Term> {
        let ((), block) = self.capture(|this| {
            this.each_place(list, (axes, &[]), Atom::TRUE, span, &|this, item, indices| {
                let holds = test(this, item)?;
                this.when(holds, |this| {
                    indices.iter().for_each(|&index| this.emit(Op::Yield(index)));
                    Ok(())
                })
            })
        })?;
        let numbers = self.run(&block, &mut [])?;
        let count = numbers.len() / axes.len();
        self.add_size(count / PLACES_PER_PART, span)?;
        Ok(self.table(place_type(axes), count, numbers).wrapped(Type::Members))
    }

    /// Loops over the `axes` that are left after the indices `so_far`, until `running` is false.
    fn each_place(
        &mut self,
        list: &Term,
        (axes, so_far): (&[Scalar], &[Atom]),
        running: Atom,
        span: Span,
        visit: VisitPlace<Self>,
    ) -> Result<()> {
        if axes.len() == so_far.len() {
            return visit(self, list, so_far);
        }
        let (length, first) = (self.length(list, span)?, self.indices(&list.ty).map_or(0, |own| own.first));
        self.count([0.into(), length], running, span, |this, position| {
            let (item, index) = (this.item(list, position, span)?, this.compute(Add, position, first));
            this.each_place(&item, (axes, &[so_far, &[index]].concat()), running, span, visit)
        })
    }
}

/// An index, or a tuple of them.
fn place_type(axes: &[Scalar]) -> Type {
    match *axes {
        [only] => Type::Scalar(only),
        _ => Type::Tuple(axes.iter().copied().map(Type::Scalar).collect()),
    }
}
