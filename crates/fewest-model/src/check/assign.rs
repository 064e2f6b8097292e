//! Assignments to the state and to locals.

use super::checker::Checker;
use super::scope::Symbol;
use super::sequence::Place;
use super::slice::Subscript;
use super::term::{Term, Type};
use crate::diagnostic::{Result, Span};
use crate::program::{Atom, Domain, Op, Operator, Scalar, Subject};
use crate::syntax::tree::{Expr, ExprKind};

const UNDECLARED: &str = "declare it with `state`, or as a local with `let`";

enum Target {
    Local(Term),
    State(Place),
    /// Some items of an array: the position of the first, and how many.
    Slice(Place, [Atom; 2]),
}

impl Checker<'_> {
    /// `target = value`. The whole value is evaluated first, and then each target in turn.
    pub(super) fn assignment(&mut self, target: &Expr, value: &Expr) -> Result<()> {
        let mut term = self.value(value)?;
        if term.atoms.len() > 1 && term.constants().is_none() {
            // Copied, since it may alias the locals that are about to be assigned.
            term = self.define_all(&term);
        }
        self.distribute(target, &term, value.span)
    }

    fn distribute(&mut self, target: &Expr, value: &Term, value_span: Span) -> Result<()> {
        let ExprKind::Tuple(targets) = &target.kind else {
            let (span, target) = (target.span, self.target(target)?);
            return self.put(target, value, value_span, span);
        };
        let parts = self.take_apart(value, targets.len(), value_span)?;
        targets.iter().zip(&parts).try_for_each(|(target, part)| self.distribute(target, part, value_span))
    }

    /// `target += change`, and the like.
    pub(super) fn update(&mut self, place: &Expr, operator: Operator, change: &Expr) -> Result<()> {
        let (span, target) = (place.span.to(change.span), self.target(place)?);
        let old = match &target {
            Target::Local(term) => term.clone(),
            &Target::State(place) | &Target::Slice(place, _) => self.read(place),
        };
        let old = self.decode(old);
        if old.ty.is_list() {
            return Err(self.mismatch("a number or a tuple", &old.ty, place.span));
        }
        let amount = self.expression(change)?;
        let new = self.operate(operator, &old, &amount, [place.span, change.span])?;
        self.put(target, &new, span, span)
    }

    /// `set.add(member)` if `present`, and else `set.remove(member)`.
    pub(super) fn change_set(&mut self, set: &Expr, member: &Expr, present: bool) -> Result<()> {
        let place = match self.target(set)? {
            Target::State(place) if self.program.layout.variables[place.variable].is_set_at(place.axis) => {
                place
            }
            _ => return Err(set.span.error("this is not a state variable declared as a `set of`")),
        };
        let value = self.expression(member)?;
        if present {
            return self.flag(place, &value, true, member.span);
        }
        let (possible, _) = self.locate(&value, self.axis(place), member.span)?;
        self.when(possible, |this| this.flag(place, &value, false, member.span))
    }

    fn target(&mut self, target: &Expr) -> Result<Target> {
        match &target.kind {
            &ExprKind::Name(name) => {
                match self.scope.find(name).map_err(|error| error.or_help(UNDECLARED))? {
                    Symbol::State(variable) => Ok(Target::State(Place::whole(variable))),
                    Symbol::Local(term) => Ok(Target::Local(term)),
                    _ => Err(self
                        .name_error(name, "cannot be changed")
                        .help("only what `state` or `let` declares can")),
                }
            }
            ExprKind::Index(base, indices) => {
                let Target::State(mut place) = self.target(base)? else {
                    return Err(target.span.error("a local can only be assigned as a whole"));
                };
                for (at, index) in indices.iter().enumerate() {
                    let array = self.array_at(place, index.span)?;
                    place = match self.subscript(&array, index, at + 1 == indices.len())? {
                        Subscript::Index(value) => self.index_place(place, &value, index.span)?,
                        Subscript::Window(window) => return Ok(Target::Slice(place, window)),
                    };
                }
                Ok(Target::State(place))
            }
            _ => Err(target.span.error("this cannot be assigned to")),
        }
    }

    fn array_at(&mut self, place: Place, index: Span) -> Result<Term> {
        let array = self.read(place);
        if array.ty.is_list() { Ok(array) } else { Err(self.not_indexable(&array.ty, index)) }
    }

    fn index_place(&mut self, place: Place, index: &Term, span: Span) -> Result<Place> {
        if let Some(indices) = index.parts() {
            return indices.iter().try_fold(place, |place, index| self.index_place(place, index, span));
        }
        let array = self.array_at(place, span)?;
        let position = self.position(&array, index, span)?;
        Ok(self.step_into(place, position))
    }

    fn put(&mut self, target: Target, value: &Term, value_span: Span, target_span: Span) -> Result<()> {
        let spans = Spans { value: value_span, whole: target_span.to(value_span) };
        match target {
            Target::Local(local) => self
                .convert(value, &local.ty, value_span)
                .map(|value| self.assign_all(&local.atoms, &value.atoms)),
            Target::State(place) => self.store(place, value, spans, !self.is_many(value, place)),
            Target::Slice(place, window) => {
                self.store_items(place, window, value, spans, !self.is_many(value, place))
            }
        }
    }

    /// Stores a variable's initial value.
    pub(super) fn initialize(&mut self, variable: usize, start: &Term, span: Span) -> Result<()> {
        self.put(Target::State(Place::whole(variable)), start, span, span)
    }

    /// If it `broadcasts`, the one value is stored in every item of an array.
    fn store(&mut self, place: Place, value: &Term, spans: Spans, broadcasts: bool) -> Result<()> {
        let Place { variable, axis, cell } = place;
        let declared = &self.program.layout.variables[variable];
        if axis == declared.axes.len() {
            let values = declared.values;
            let value = self.admit(value, values, Subject::Cell { variable, cell }, place, spans)?;
            self.emit(Op::Store { variable, cell, value });
            return Ok(());
        } else if declared.is_set_at(axis) {
            return self.store_set(place, value, spans);
        } else if let Some(cells) = self.flat_length(value, place) {
            return self.count([0.into(), cells], Atom::TRUE, spans.whole, |this, position| {
                let (item, cell) =
                    (this.item(value, position, spans.value)?, this.compute(Operator::Add, position, cell));
                let axis = this.program.layout.variables[variable].axes.len();
                this.store(Place { variable, axis, cell }, &item, spans, false)
            });
        }
        self.store_items(place, self.all_items(place), value, spans, broadcasts)
    }

    /// The cells of an array of several dimensions, if `value` is one flat list with an item for each.
    fn flat_length(&self, value: &Term, Place { variable, axis, .. }: Place) -> Option<Atom> {
        let declared = &self.program.layout.variables[variable];
        let length = match value.ty {
            Type::Table(_) => value.atoms[1],
            _ => self.indices(&value.ty)?.count.into(),
        };
        let is_flat =
            self.copied(&value.ty).item()?.join(&self.decoded_type(declared.values.scalar)).is_some();
        let is_grid = !declared.is_set && axis + 1 < declared.axes.len();
        (is_flat && is_grid && length == (declared.cells_from(axis) as i64).into()).then_some(length)
    }

    /// Stores `count` items of an array, from the position `first` on.
    fn store_items(
        &mut self,
        place: Place,
        [first, count]: [Atom; 2],
        value: &Term,
        spans: Spans,
        broadcasts: bool,
    ) -> Result<()> {
        let mut source = value.clone();
        if !broadcasts {
            if !self.is_many(value, place) && value.ty != Type::Never {
                return Err(self.mismatch("a list for each dimension", &value.ty, spans.value));
            }
            source = self.listed(source, spans.value)?;
            self.require_length(&source, count, spans.value)?;
        }
        self.count([0.into(), count], Atom::TRUE, spans.whole, |this, position| {
            let own = this.compute(Operator::Add, position, first);
            let part = this.step_into(place, own);
            let item = if broadcasts { source } else { this.item(&source, position, spans.value)? };
            this.store(part, &item, spans, broadcasts)
        })
    }

    /// The number for a `value` that must be one of `values`, since it goes in `place`.
    fn admit(
        &mut self,
        value: &Term,
        values: Domain,
        subject: Subject,
        place: Place,
        spans: Spans,
    ) -> Result<Atom> {
        if let Scalar::Tuple(id) = values.scalar {
            return self.encode(value, id, (place.variable, place.cell), [spans.value, spans.whole]);
        }
        let number = self.scalar(value, values.scalar, spans.value).map_err(|error| {
            if value.ty.is_set() { error.or_help("`sorted(set)` is a list of its members") } else { error }
        })?;
        self.check(number, values.bounds(), subject, spans.whole);
        Ok(number)
    }

    /// Whether `value` has an item for each item of the array at `place`, and is not one value for them all.
    fn is_many(&self, value: &Term, place: Place) -> bool {
        let cell = self.decoded_type(self.program.layout.variables[place.variable].values.scalar);
        value.ty.is_list() || matches!(value.ty, Type::Tuple(_)) && value.ty.join(&cell).is_none()
    }

    fn store_set(&mut self, place: Place, set: &Term, spans: Spans) -> Result<()> {
        if !set.ty.is_set() && set.ty != Type::Never {
            return Err(self
                .mismatch("a set", &set.ty, spans.value)
                .help("write `{}`, `{1, 2}`, `{item for item in list}` or `find_all(map, '$')`"));
        }
        let absent = Term::scalar(Scalar::Bool, Atom::FALSE);
        self.store_items(place, self.all_items(place), &absent, spans, true)?;
        self.each(set.clone(), Atom::TRUE, spans.value, &mut |this, member| {
            this.flag(place, &member, true, spans.value)
        })
    }

    fn flag(&mut self, set: Place, member: &Term, present: bool, span: Span) -> Result<()> {
        let members = self.axis(set);
        let (subject, spans) =
            (Subject::Member { variable: set.variable }, Spans { value: span, whole: span });
        let member = self.admit(member, members, subject, set, spans)?;
        let position = self.compute(Operator::Subtract, member, members.first);
        let Place { variable, cell, .. } = self.step_into(set, position);
        self.emit(Op::Store { variable, cell, value: i64::from(present).into() });
        Ok(())
    }

    fn axis(&self, place: Place) -> Domain {
        self.program.layout.variables[place.variable].axes[place.axis]
    }

    fn all_items(&self, place: Place) -> [Atom; 2] {
        [0.into(), self.axis(place).count.into()]
    }
}

/// Where to point for a wrong type, and for a value out of range.
#[derive(Clone, Copy)]
struct Spans {
    value: Span,
    whole: Span,
}
