//! The drawing and `--distinct`. They are checked after the rules, and apart from their limits.

use foldhash::HashMap;

use super::checker::Checker;
use super::scope::{Symbol, declared_twice};
use super::term::{Term, Type};
use crate::diagnostic::{Result, Span};
use crate::program::{Atom, COST, END_OF_ROW, Op, Operator, Scalar, Subject};
use crate::syntax::tree::{Body, Declaration, Def, Expr, ExprKind, Items};

/// A list in a drawing, or an item of one.
enum Part<'e> {
    Written(&'e Expr),
    Value(Term, Span),
}

/// Called once for each expression that yields items, to emit the code that handles each of them.
type VisitPart<'v, C> = &'v dyn Fn(&mut C, Part) -> Result<()>;

impl<'a> Checker<'a> {
    pub(super) fn views(&mut self, drawing: &'a [Declaration], distinct: Option<&Expr>) -> Result<()> {
        let (constants, slots) = (self.program.constants.len(), self.program.slots);
        let size = std::mem::take(&mut self.program.size);
        (self.steps, self.digest.in_rules) = (0, false);
        self.declarations(drawing, &HashMap::default())?;
        let mut draws = drawing.iter().filter_map(|declaration| match declaration {
            Declaration::Draw { keyword, .. } => Some(*keyword),
            _ => None,
        });
        match (draws.next(), draws.next(), drawing.last()) {
            (Some(first), Some(second), _) => return Err(declared_twice(second, first, self.text)),
            (None, _, Some(Declaration::Style { characters, .. })) => {
                let error = characters.span.error("the model has no `draw` line, so this is never drawn");
                return Err(error.help("write one, as in `draw [\"#@.#\"]`"));
            }
            _ => {}
        }
        if let Some(expr) = distinct {
            self.next_slot = COST + 1;
            let ((), block) = self
                .capture(|this| this.expression(expr).and_then(|value| this.yield_value(value, expr.span)))?;
            self.program.views.distinct = Some(block);
        }
        let program = &mut self.program;
        program.views.constants = program.constants.split_off(constants);
        program.views.slots = std::mem::replace(&mut program.slots, slots);
        program.size = size;
        Ok(())
    }

    pub(super) fn draw(&mut self, rows: &Expr) -> Result<()> {
        const FORM: &str = "a drawing is a list of rows, each a string or a list of characters";
        let drawn = self.capture(|this| {
            this.each_drawn(Part::Written(rows), FORM, &|this, row| {
                this.each_drawn(row, FORM, &Self::draw_cell)?;
                this.emit(Op::Yield(END_OF_ROW.into()));
                Ok(())
            })
        });
        drawn.map(|((), block)| self.program.views.drawing = Some(block))
    }

    fn draw_cell(&mut self, cell: Part) -> Result<()> {
        let (term, span) = self.evaluated(cell)?;
        let code = self.scalar(&term, Scalar::Character, span).map_err(|_| {
            let error = self.mismatch("a character", &term.ty, span);
            error.help(match term.ty {
                Type::Scalar(Scalar::Enum(_)) => "pick one from a string, as in `\"wgc\"[member]`",
                Type::Scalar(_) => "choose one, as in `'#' if lit else '.'`",
                _ => "a row is a list of characters, and a character has single quotes",
            })
        })?;
        self.check(code, [' ', char::MAX].map(|end| (end as i64).into()), Subject::Letter, span);
        self.emit(Op::Yield(code));
        Ok(())
    }

    fn evaluated(&mut self, part: Part) -> Result<(Term, Span)> {
        match part {
            Part::Written(expr) => self.expression(expr).map(|term| (term, expr.span)),
            Part::Value(term, span) => Ok((term, span)),
        }
    }

    /// Visits the items of a list without making it. So its size is free, and its length may depend on the state.
    fn each_drawn(&mut self, list: Part, help: &str, visit: VisitPart<Self>) -> Result<()> {
        let Part::Written(&Expr { ref kind, span }) = list else { return self.each_made(list, help, visit) };
        self.add_size(1, span)?;
        self.nested(span, |this| match kind {
            ExprKind::List(Items::Listed(items)) => {
                items.iter().try_for_each(|item| visit(this, Part::Written(item)))
            }
            ExprKind::List(Items::Generated(item, clauses)) => {
                this.loop_over(clauses, Atom::TRUE, &mut |this| visit(this, Part::Written(item)))
            }
            ExprKind::Choice { condition, then, otherwise } => {
                let condition = this.condition(condition)?;
                let mut arm = |list| this.capture(|this| this.each_drawn(Part::Written(list), help, visit));
                let (((), then), ((), otherwise)) = (arm(then)?, arm(otherwise)?);
                this.emit(Op::If { condition, then, otherwise });
                Ok(())
            }
            ExprKind::Call(name, arguments)
                if let Symbol::Def(def @ Def { body: Body::Value(list), .. }, known) =
                    this.scope.find(*name)? =>
            {
                this.inline(def, known, arguments, span, |this| {
                    this.each_drawn(Part::Written(list), help, visit)
                })
            }
            ExprKind::Arithmetic(first, rest)
                if rest.iter().all(|&(operator, _)| operator == Operator::Add) =>
            {
                let mut lists = [&**first].into_iter().chain(rest.iter().map(|(_, list)| list));
                lists.try_for_each(|list| this.each_drawn(Part::Written(list), help, visit))
            }
            ExprKind::Arithmetic(first, rest)
                if let (ExprKind::Text(_) | ExprKind::List(_), [(Operator::Multiply, times)]) =
                    (&first.kind, &rest[..]) =>
            {
                let times = this.number(times)?;
                this.count([0.into(), times], Atom::TRUE, span, |this, _| {
                    this.each_drawn(Part::Written(first), help, visit)
                })
            }
            _ => this.each_made(list, help, visit),
        })
    }

    fn each_made(&mut self, list: Part, help: &str, visit: VisitPart<Self>) -> Result<()> {
        let (list, span) = self.evaluated(list)?;
        if matches!(list.ty, Type::Scalar(_)) {
            return Err(self.mismatch("a list", &list.ty, span).help(help));
        }
        self.each(list, Atom::TRUE, span, &mut |this, item| visit(this, Part::Value(item, span)))
    }

    /// Yields the numbers of a value. A 1 comes before each item of a list or set, and a 0 after the last.
    fn yield_value(&mut self, value: Term, span: Span) -> Result<()> {
        if value.ty.is_plain() {
            value.atoms.into_iter().for_each(|atom| self.emit(Op::Yield(atom)));
        } else if let Some(parts) = value.parts() {
            parts.into_iter().try_for_each(|part| self.yield_value(part, span))?;
        } else {
            // The members of such a set are in the order written.
            let is_unordered = matches!(&value.ty, Type::Members(list) if !list.is_storable());
            let value = if is_unordered { self.sorted(value, span)? } else { value };
            self.each(value, Atom::TRUE, span, &mut |this, item| {
                this.emit(Op::Yield(Atom::TRUE));
                this.yield_value(item, span)
            })?;
            self.emit(Op::Yield(Atom::FALSE));
        }
        Ok(())
    }
}
