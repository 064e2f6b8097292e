//! `start` declarations. Each choice of arguments makes a start from the variables' own starting values.

use foldhash::HashSet;

use super::checker::Checker;
use super::declaration::RuleWithChoices;
use crate::diagnostic::{Result, Span, code};
use crate::program::{Block, Interpreter, Op, Rule, Variable};
use crate::syntax::tree::{Clause, Expr, Statement};

impl Checker<'_> {
    /// `earlier` is how many choices the declarations before it have.
    pub(super) fn start_rule(
        &mut self,
        keyword: Span,
        clauses: &[Clause],
        body: &[Statement],
        earlier: usize,
    ) -> Result<RuleWithChoices> {
        self.in_start = true;
        let rule = self.rule(keyword, clauses, body, ("start", earlier));
        self.in_start = false;
        rule
    }

    /// It first yields the ends of its span, so that the one that rejects a start can be named.
    pub(super) fn require_of_start(&mut self, condition: &Expr) -> Result<()> {
        let (holds, span) = (self.condition(condition)?, condition.span.range());
        [span.start, span.end].into_iter().for_each(|end| self.emit(Op::Yield((end as i64).into())));
        self.emit(Op::Require(holds));
        Ok(())
    }

    /// It comes last, since a later variable is part of every start.
    pub(super) fn make_starts(&mut self, rules: &[RuleWithChoices]) -> Result<()> {
        let Some((Rule { name: first, .. }, _)) = rules.first() else {
            self.program.starts = vec![self.program.start.clone()];
            return Ok(());
        };
        let size = 1 + self.program.layout.variables.iter().map(Variable::cells).sum::<usize>() / 8;
        let (mut starts, mut seen, mut rejection) = (Vec::new(), HashSet::default(), None);
        for (rule, choices) in rules {
            for arguments in choices {
                match self.make_start(rule, arguments)? {
                    Ok(start) if seen.insert(start.clone()) => {
                        self.add_size(size + start.len(), rule.name)?;
                        starts.push(start);
                    }
                    Ok(_) => {}
                    Err(condition) => rejection = rejection.or(Some(condition)),
                }
            }
        }
        let none = || match rejection {
            Some(span) => {
                span.error(format!("there is no start, since {} is false", code(span.of(self.text))))
            }
            None => first.error("there is no start, since its arguments have nothing to choose from"),
        };
        self.program.start = starts.first().ok_or_else(none)?.clone();
        self.program.starts = starts;
        Ok(())
    }

    /// The words of a start, or the condition that rejects it.
    fn make_start(&mut self, rule: &Rule, arguments: &[i64]) -> Result<Result<Vec<u64>, Span>> {
        let pairs = rule.parameters.iter().zip(arguments);
        let setup = Block::from_iter(pairs.map(|(&slot, &value)| Op::Define { slot, value: value.into() }));
        let mut interpreter = self.interpreter();
        let applies = interpreter.accepts(&setup)? && interpreter.accepts(&rule.body)?;
        let Interpreter { words, steps, yielded, .. } = interpreter;
        self.steps = steps;
        Ok(match yielded[..] {
            [.., start, end] if !applies => Err(Span::new(start as usize..end as usize)),
            _ => Ok(words),
        })
    }
}
