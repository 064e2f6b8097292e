//! The statements of a move.

use super::Checker;
use crate::mistake::Result;
use crate::program::{Atom, Block, COST, Op, Subject};
use crate::syntax::tree::Statement;

impl Checker<'_> {
    pub(super) fn statements(&mut self, statements: &[Statement]) -> Result<Block> {
        let all = |this: &mut Self| statements.iter().try_for_each(|statement| this.statement(statement));
        self.gather(|this| this.scoped(all)).map(|((), block)| block)
    }

    fn statement(&mut self, statement: &Statement) -> Result<()> {
        match statement {
            Statement::Require(condition) => {
                self.condition(condition).map(|holds| self.emit(Op::Require(holds)))
            }
            Statement::Let(pattern, value) => {
                self.value(value).and_then(|value| self.bind(pattern, value, Self::local))
            }
            Statement::Assign { target, operator: None, value } => self.assignment(target, value),
            Statement::Assign { target, operator: Some(operator), value } => {
                self.update(target, *operator, value)
            }
            Statement::Change { set, member, present } => self.change_set(set, member, *present),
            Statement::Label(pieces) => self.label(pieces),
            Statement::Cost(amount) => {
                let cost = self.number(amount)?;
                self.check(cost, [0.into(), i64::MAX.into()], Subject::Cost, amount.span);
                self.assign(Atom::Slot(COST), cost);
                self.program.has_costs = true;
                Ok(())
            }
            Statement::If { condition, then, otherwise } => {
                let condition = self.condition(condition)?;
                let (then, otherwise) = (self.statements(then)?, self.statements(otherwise)?);
                self.emit(Op::If { condition, then, otherwise });
                Ok(())
            }
            Statement::While { condition: expr, body } => {
                let (condition, test) = self.gather(|this| this.condition(expr))?;
                let body = self.statements(body)?;
                self.emit(Op::While { test, condition, body, span: expr.span });
                Ok(())
            }
            Statement::For { pattern, source, body } => {
                // The body may change what the items came from.
                let items = self.value(source)?;
                let items = if items.constants().is_some() { items } else { self.define_all(&items) };
                self.each(items, Atom::TRUE, source.span, &mut |this, item| {
                    this.scoped(|this| {
                        this.bind(pattern, item, Self::fixed)?;
                        this.statements(body).map(|body| this.block.extend(body))
                    })
                })
            }
        }
    }
}
