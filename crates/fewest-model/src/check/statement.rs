//! The statements of a move.

use super::checker::Checker;
use crate::diagnostic::Result;
use crate::program::{Atom, Block, COST, Op, Subject};
use crate::syntax::tree::{Expr, Statement};

impl Checker<'_> {
    pub(super) fn statements(&mut self, statements: &[Statement]) -> Result<Block> {
        // The parser has limited the nesting of a move's own blocks.
        let levels = usize::from(self.scope.is_in_call());
        self.depth += levels;
        let block = self.capture(|this| this.scoped(|this| this.sequence(statements)));
        self.depth -= levels;
        block.map(|((), block)| block)
    }

    pub(super) fn statement(&mut self, statement: &Statement) -> Result<()> {
        match statement {
            Statement::Require(condition) if self.in_start => self.require_of_start(condition),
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
            Statement::Call { name, arguments, span } => self.call_procedure(*name, arguments, *span),
            &Statement::Jump(jump, span) => self.jump(jump, span),
            Statement::Cost(amount) if self.in_start => {
                Err(amount.span.error("a start cannot have a `cost`").help("pay for it with a first move"))
            }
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
                let running = self.running_flag(body);
                let (condition, test) = self.capture(|this| this.condition_while(running, expr))?;
                let body = self.body(body, Some(running))?;
                self.emit(Op::While { test, condition, body, span: expr.span });
                Ok(())
            }
            Statement::For { pattern, source, body } => {
                // The body may change what the items came from.
                let items = self.value(source)?;
                let items = if items.constants().is_some() { items } else { self.define_all(&items) };
                let running = self.running_flag(body);
                self.each(items, running, source.span, &mut |this, item| {
                    this.scoped(|this| {
                        this.bind(pattern, item, Self::fixed)?;
                        this.body(body, Some(running)).map(|body| this.block.extend(body))
                    })
                })
            }
        }
    }

    /// `running and condition`.
    fn condition_while(&mut self, running: Atom, condition: &Expr) -> Result<Atom> {
        if running == Atom::TRUE {
            return self.condition(condition);
        }
        let holds = self.define(running);
        self.when(holds, |this| this.condition(condition).map(|value| this.assign(holds, value)))?;
        Ok(holds)
    }
}
