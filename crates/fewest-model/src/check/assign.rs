//! Changing the state and the locals.

use super::Checker;
use super::scope::Meaning;
use super::sequence::Place;
use super::term::{Term, Type};
use crate::mistake::{Result, Span};
use crate::program::{Atom, Domain, Op, Operator, Scalar, Subject};
use crate::syntax::tree::{Expr, Kind};

enum Target {
    Local(Term),
    State(Place),
}

impl Checker<'_> {
    /// `target = value`. The whole value is worked out first, and then each target in turn.
    pub(super) fn assignment(&mut self, target: &Expr, value: &Expr) -> Result<()> {
        let mut term = self.value(value)?;
        if term.atoms.len() > 1 && term.constants().is_none() {
            // It may be made of the very locals that are about to change.
            term = self.define_all(&term);
        }
        self.distribute(target, &term, value.span)
    }

    fn distribute(&mut self, target: &Expr, value: &Term, value_span: Span) -> Result<()> {
        let Kind::Tuple(targets) = &target.kind else {
            let (span, target) = (target.span, self.target(target)?);
            return self.put(target, value, value_span, span);
        };
        let parts = self.take_apart(value, targets.len(), value_span)?;
        targets.iter().zip(&parts).try_for_each(|(target, part)| self.distribute(target, part, value_span))
    }

    /// `target += change`, or `-=`.
    pub(super) fn update(&mut self, place: &Expr, operator: Operator, change: &Expr) -> Result<()> {
        let (span, target) = (place.span.to(change.span), self.target(place)?);
        let old = match &target {
            Target::Local(term) => term.clone(),
            &Target::State(place) => self.read(place),
        };
        let (old, change) = (self.scalar(&old, Scalar::Number, place.span)?, self.number(change)?);
        let new = Term::scalar(Scalar::Number, self.calculate(operator, old, change, Some(span)));
        self.put(target, &new, span, span)
    }

    /// `set.add(member)` if `present`, and else `set.remove(member)`.
    pub(super) fn change_set(&mut self, set: &Expr, member: &Expr, present: bool) -> Result<()> {
        let place = match self.target(set)? {
            Target::State(place) if self.program.layout.variables[place.variable].is_set_at(place.axis) => {
                place
            }
            _ => return Err(set.span.mistake("this is not a state variable declared as a `set of`")),
        };
        let value = self.expression(member)?;
        if present {
            return self.flag(place, &value, true, member.span);
        }
        let possible = self.contains(&Term::range(self.axis(place)), &value, member.span)?;
        self.when(possible, |this| this.flag(place, &value, false, member.span))
    }

    fn target(&mut self, target: &Expr) -> Result<Target> {
        match &target.kind {
            &Kind::Name(name) => match self.scope.find(name)? {
                Meaning::State(variable) => Ok(Target::State(Place::whole(variable))),
                Meaning::Local(term) => Ok(Target::Local(term)),
                _ => Err(self
                    .misused(name, "cannot be changed")
                    .help("only what `state` or `let` declares can")),
            },
            Kind::Index(base, indices) => {
                let Target::State(place) = self.target(base)? else {
                    return Err(target.span.mistake("a local can only be assigned as a whole"));
                };
                indices
                    .iter()
                    .try_fold(place, |place, index| self.index_place(place, index))
                    .map(Target::State)
            }
            _ => Err(target.span.mistake("this cannot be assigned to")),
        }
    }

    fn index_place(&mut self, place: Place, index: &Expr) -> Result<Place> {
        let array = self.read(place);
        if !array.ty.is_list() {
            return Err(self.not_indexable(&array.ty, index.span));
        }
        let value = self.expression(index)?;
        let position = self.position(&array, &value, index.span)?;
        Ok(self.step_into(place, position))
    }

    fn put(&mut self, target: Target, value: &Term, value_span: Span, target_span: Span) -> Result<()> {
        match target {
            Target::Local(local) => self
                .convert(value, &local.ty, value_span)
                .map(|value| self.assign_all(&local.atoms, &value.atoms)),
            Target::State(place) => {
                let whole = target_span.to(value_span);
                self.store(place, value, Spans { value: value_span, whole }, !is_many(value))
            }
        }
    }

    /// Gives a variable its start.
    pub(super) fn initialize(&mut self, variable: usize, start: &Term, span: Span) -> Result<()> {
        self.put(Target::State(Place::whole(variable)), start, span, span)
    }

    /// If it `spreads`, the one value goes to every item of an array.
    fn store(&mut self, place: Place, value: &Term, spans: Spans, spreads: bool) -> Result<()> {
        let Place { variable, axis, cell } = place;
        let declared = &self.program.layout.variables[variable];
        if axis == declared.axes.len() {
            let values = declared.values;
            let value = self.scalar(value, values.scalar, spans.value)?;
            self.check(value, bounds(values), Subject::Cell { variable, cell }, spans.whole);
            self.emit(Op::Store { variable, cell, value });
            return Ok(());
        } else if declared.is_set_at(axis) {
            return self.store_set(place, value, spans);
        } else if spreads {
            return self.each_part(place, spans.whole, |this, part, _| this.store(part, value, spans, true));
        } else if !is_many(value) && value.ty != Type::Nothing {
            return Err(self.mismatch("a list for each dimension", &value.ty, spans.value));
        }
        let list = self.listed(value.clone(), spans.value)?;
        self.require_length(&list, self.axis(place).count, spans.value)?;
        self.each_part(place, spans.whole, |this, part, position| {
            let item = this.item(&list, position, spans.value)?;
            this.store(part, &item, spans, false)
        })
    }

    fn store_set(&mut self, place: Place, set: &Term, spans: Spans) -> Result<()> {
        if !set.ty.is_set() && set.ty != Type::Nothing {
            return Err(self.mismatch("a set", &set.ty, spans.value).help("write `{}` or `{1, 2}`"));
        }
        let absent = Term::scalar(Scalar::Bool, Atom::FALSE);
        self.each_part(place, spans.whole, |this, flag, _| this.store(flag, &absent, spans, true))?;
        self.each(set.clone(), Atom::TRUE, spans.value, &mut |this, member| {
            this.flag(place, &member, true, spans.value)
        })
    }

    fn flag(&mut self, set: Place, member: &Term, present: bool, span: Span) -> Result<()> {
        let members = self.axis(set);
        let member = self.scalar(member, members.scalar, span)?;
        self.check(member, bounds(members), Subject::Member { variable: set.variable }, span);
        let position = self.compute(Operator::Subtract, member, members.first);
        let Place { variable, cell, .. } = self.step_into(set, position);
        self.emit(Op::Store { variable, cell, value: i64::from(present).into() });
        Ok(())
    }

    fn axis(&self, place: Place) -> Domain {
        self.program.layout.variables[place.variable].axes[place.axis]
    }

    fn each_part(
        &mut self,
        place: Place,
        span: Span,
        visit: impl FnOnce(&mut Self, Place, Atom) -> Result<()>,
    ) -> Result<()> {
        self.count([0.into(), self.axis(place).count.into()], Atom::TRUE, span, |this, position| {
            let part = this.step_into(place, position);
            visit(this, part, position)
        })
    }
}

/// Where to point for a wrong type, and for a value out of range.
#[derive(Clone, Copy)]
struct Spans {
    value: Span,
    whole: Span,
}

fn is_many(value: &Term) -> bool {
    value.ty.is_list() || matches!(value.ty, Type::Tuple(_))
}

fn bounds(domain: Domain) -> [Atom; 2] {
    [domain.first.into(), domain.last().into()]
}
