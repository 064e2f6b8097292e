//! Ranges, lists, arrays and sets: construction, indexing and iteration.

use super::checker::Checker;
use super::slice::Slice;
use super::term::{Term, Type};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::program::Operator::{Add, Less, Max, Multiply, Subtract};
use crate::program::{Atom, COST, Domain, Op, Scalar, Subject};

/// Called once, to emit the body of a loop over items.
pub type Visit<'v, C> = &'v mut dyn FnMut(&mut C, Term) -> Result<()>;

/// A state variable with its first `axis` indices applied.
#[derive(Clone, Copy)]
pub struct Place {
    pub variable: usize,
    pub axis: usize,
    pub cell: Atom,
}

impl Place {
    pub fn whole(variable: usize) -> Self {
        Self { variable, axis: 0, cell: 0.into() }
    }
}

impl Checker<'_> {
    /// A list of values, each with its place in the text.
    pub(super) fn list(&mut self, items: &[(Term, Span)], span: Span) -> Result<Term> {
        let (item, atoms) = self
            .unify(items)
            .map_err(|error| error.or_help("the items of a list have one type; those of a tuple need not"))?;
        let indices = Domain { scalar: Scalar::Number, first: 0, count: items.len() as i64 };
        let row = Term { ty: Type::Row(indices, item.clone().into()), atoms };
        self.check_type_size(&row.ty, span)?;
        Ok(match row.constants() {
            Some(values) if item.is_storable() || items.is_empty() => self.table(item, items.len(), values),
            _ => row,
        })
    }

    /// The type that all the values can have, and their atoms in it.
    pub(super) fn unify(&mut self, values: &[(Term, Span)]) -> Result<(Type, Vec<Atom>)> {
        let ty = values.iter().try_fold(Type::Never, |ty, (value, span)| self.join(&ty, &value.ty, *span))?;
        let mut atoms = Vec::new();
        for (value, span) in values {
            atoms.extend(self.convert(value, &ty, *span)?.atoms);
        }
        Ok((ty, atoms))
    }

    pub(super) fn table(&mut self, item: Type, len: usize, values: impl IntoIterator<Item = i64>) -> Term {
        let address = self.program.constants.len();
        self.program.constants.extend(values);
        Term { ty: Type::Table(item.into()), atoms: vec![(address as i64).into(), (len as i64).into()] }
    }

    /// The lines of a file, as a list of strings. They have a limit of their own, so they add no size.
    pub(super) fn lines(&mut self, data: &str) -> Term {
        let (constants, count) = (&mut self.program.constants, data.lines().count());
        constants.reserve(data.len() + count);
        let list = constants.len();
        constants.resize(list + 2 * count, 0);
        for (entry, line) in (list..).step_by(2).zip(data.lines()) {
            let address = constants.len();
            constants.extend(line.chars().map(|letter| letter as i64));
            (constants[entry], constants[entry + 1]) = (address as i64, (constants.len() - address) as i64);
        }
        let string = Type::Table(Type::Scalar(Scalar::Character).into());
        Term { ty: Type::Table(string.into()), atoms: vec![(list as i64).into(), (count as i64).into()] }
    }

    /// The numbers of the items of a constant list.
    pub(super) fn table_numbers(&self, list: &Term) -> Option<&[i64]> {
        let (Type::Table(item), &[address, len]) = (&list.ty, &list.constants()?[..]) else { return None };
        // After an index that is sure to fail, the list may be nowhere.
        self.program.constants.get(address as usize..)?.get(..(len as usize).checked_mul(item.width())?)
    }

    /// Turns a tuple into a list, and leaves anything else.
    pub(super) fn listed(&mut self, term: Term, span: Span) -> Result<Term> {
        let Some(parts) = term.parts() else { return Ok(term) };
        self.list(&Vec::from_iter(parts.into_iter().map(|part| (part, span))), span)
    }

    /// The indices of a list that has its own. Others count from 0.
    pub(super) fn indices(&self, ty: &Type) -> Option<Domain> {
        match *ty {
            Type::Row(indices, _) => Some(indices),
            Type::Array { variable, axis } => Some(self.program.layout.variables[variable].axes[axis]),
            _ => None,
        }
    }

    pub(super) fn length(&mut self, list: &Term, span: Span) -> Result<Atom> {
        Ok(match &list.ty {
            Type::Never => 0.into(),
            Type::Table(_) | Type::Slice(_) => list.atoms[1],
            Type::Range(_) => {
                let end = self.compute(Max, list.atoms[0], list.atoms[1]);
                self.compute_checked(Subtract, end, list.atoms[0], Some(span))
            }
            ty => self
                .indices(ty)
                .ok_or_else(|| self.mismatch("a range, a list or a set", ty, span))?
                .count
                .into(),
        })
    }

    /// `list[index]`. A tuple is an index for each of its parts.
    pub(super) fn index(&mut self, list: Term, index: &Term, span: Span) -> Result<Term> {
        if let Some(indices) = index.parts() {
            return indices.iter().try_fold(list, |list, index| self.index(list, index, span));
        }
        let list = self.decode(list);
        if let (Some(mut parts), Some(&[at])) = (list.parts(), index.constants().as_deref())
            && index.ty == Type::Scalar(Scalar::Number)
            && (0..parts.len() as i64).contains(&at)
        {
            return Ok(parts.swap_remove(at as usize));
        }
        let list = self.listed(list, span)?;
        if !list.ty.is_list() && list.ty != Type::Never {
            return Err(self.not_indexable(&list.ty, span));
        }
        if index.ty == Type::Never {
            return Ok(Term::NEVER);
        }
        let position = self.position(&list, index, span)?;
        self.item(&list, position, span)
    }

    pub(super) fn not_indexable(&self, ty: &Type, index: Span) -> Diagnostic {
        let error = index.error(format!(
            "{} takes no index{}",
            ty.describe(&self.program.layout),
            if let Type::Scalar(Scalar::Tuple(_)) = ty { " here" } else { "" }
        ));
        if ty.is_set() {
            error.help("test a set with `in`, and change it with `add` and `remove`; `sorted(set)` is a list")
        } else if let Type::Scalar(Scalar::Tuple(_)) = ty {
            error.help("a tuple in the state is assigned as a whole, as in `p += (1, 0)`")
        } else {
            error
        }
    }

    /// Checks an index, and counts it from 0.
    pub(super) fn position(&mut self, list: &Term, index: &Term, span: Span) -> Result<Atom> {
        let own = self.indices(&list.ty);
        let (scalar, first) = own.map_or((Scalar::Number, 0), |indices| (indices.scalar, indices.first));
        let index = match index.ty {
            // A list may be indexed by an enum's members.
            Type::Scalar(Scalar::Enum(_))
                if (scalar, first) == (Scalar::Number, 0) && !matches!(list.ty, Type::Array { .. }) =>
            {
                index.atoms[0]
            }
            _ => self.scalar(index, scalar, span)?,
        };
        let last = match own {
            Some(indices) => indices.last().into(),
            None => self.length(list, span).map(|length| self.compute(Subtract, length, 1))?,
        };
        self.check(index, [first.into(), last], Subject::Index(scalar), span);
        Ok(self.compute(Subtract, index, first))
    }

    /// The item at a position that the list is known to have.
    pub(super) fn item(&mut self, list: &Term, position: Atom, span: Span) -> Result<Term> {
        let item = match list.ty {
            Type::Range(scalar) => Term::scalar(scalar, self.compute(Add, position, list.atoms[0])),
            Type::Table(ref item) => {
                let offset = self.compute(Multiply, position, item.width() as i64);
                let address = self.compute(Add, offset, list.atoms[0]);
                let atoms = (0..item.width()).map(|part| self.fetch(address, part as i64)).collect();
                Term { ty: (**item).clone(), atoms }
            }
            Type::Row(_, ref item) => self.pick(&list.atoms, item, position)?,
            Type::Array { variable, axis } => {
                let place = self.step_into(Place { variable, axis, cell: list.atoms[0] }, position);
                self.read(place)
            }
            _ if let Some(slice) = Slice::of(list) => self.slice_item(&slice, position, span)?,
            _ => Term::NEVER,
        };
        self.add_size(1 + item.atoms.len(), span).map(|()| item)
    }

    fn fetch(&mut self, address: Atom, offset: i64) -> Atom {
        let address = self.compute(Add, address, offset);
        let known =
            address.constant().and_then(|address| self.program.constants.get(address as usize)).copied();
        known.map_or_else(|| self.result_of(|slot| Op::Fetch { slot, address }), Atom::Constant)
    }

    fn pick(&mut self, row: &[Atom], item: &Type, position: Atom) -> Result<Term> {
        let mut items = row.chunks(item.width().max(1));
        let picked = Term::zeros(item);
        if let Some(position) = position.constant() {
            return Ok(Term {
                atoms: items.nth(position as usize).map_or(picked.atoms, Vec::from),
                ..picked
            });
        }
        let picked = self.define_all(&picked);
        self.bisect(&Vec::from_iter(items), 0, position, &picked.atoms).map(|()| picked)
    }

    /// Copies to `picked` the one of `items`, which begin at `first`, that is at `position`.
    fn bisect(&mut self, items: &[&[Atom]], first: usize, position: Atom, picked: &[Atom]) -> Result<()> {
        if items.len() < 2 {
            items.iter().for_each(|item| self.assign_all(picked, item));
            return Ok(());
        }
        let (low, high) = items.split_at(items.len() / 2);
        let condition = self.compute(Less, position, (first + low.len()) as i64);
        let ((), then) = self.capture(|this| this.bisect(low, first, position, picked))?;
        let ((), otherwise) = self.capture(|this| this.bisect(high, first + low.len(), position, picked))?;
        self.emit(Op::If { condition, then, otherwise });
        Ok(())
    }

    pub(super) fn step_into(&mut self, place: Place, position: Atom) -> Place {
        let stride = self.program.layout.variables[place.variable].cells_from(place.axis + 1);
        let offset = self.compute(Multiply, position, stride as i64);
        Place { axis: place.axis + 1, cell: self.compute(Add, offset, place.cell), ..place }
    }

    /// The value of a cell, or a view of several.
    pub(super) fn read(&mut self, Place { variable, axis, cell }: Place) -> Term {
        let declared = &self.program.layout.variables[variable];
        if axis < declared.axes.len() {
            let array = Term { ty: Type::Array { variable, axis }, atoms: vec![cell] };
            return if declared.is_set_at(axis) { array.wrapped(Type::Flags) } else { array };
        }
        let scalar = declared.values.scalar;
        self.earliest_read = COST;
        Term::scalar(scalar, self.result_of(|slot| Op::Load { slot, variable, cell }))
    }

    /// A loop over the items of a list or the members of a set, which ends early once `running` is false.
    pub(super) fn each(&mut self, source: Term, running: Atom, span: Span, visit: Visit<Self>) -> Result<()> {
        let source = self.listed(source, span)?;
        let mut visit = |this: &mut Self, item| {
            let item = this.decode(item);
            visit(this, item)
        };
        let list = match &source.ty {
            &Type::Range(scalar) => {
                let bounds = [source.atoms[0], source.atoms[1]];
                return self
                    .count(bounds, running, span, |this, value| visit(this, Term::scalar(scalar, value)));
            }
            Type::Members(list) | Type::Flags(list) => source.reinterpret(list),
            _ => source.clone(),
        };
        let length = self.length(&list, span)?;
        self.count([0.into(), length], running, span, |this, position| {
            let item = this.item(&list, position, span)?;
            match (&source.ty, this.indices(&list.ty)) {
                (Type::Flags(_), Some(Domain { scalar, first, .. })) => {
                    let member = Term::scalar(scalar, this.compute(Add, position, first));
                    this.when(item.atoms[0], |this| visit(this, member))
                }
                (Type::Members(_), Some(_)) => {
                    let is_new = this.is_absent(&list, position, &item, span)?;
                    this.when(is_new, |this| visit(this, item))
                }
                _ => visit(this, item),
            }
        })
    }
}
