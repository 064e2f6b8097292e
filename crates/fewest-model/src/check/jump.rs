//! `break`, `continue` and `return`. Each clears flags, which guard the statements and the rounds after it.

use super::checker::Checker;
use crate::diagnostic::{Result, Span, code};
use crate::program::{Atom, Block};
use crate::syntax::tree::{Jump, Statement};

/// A loop, a procedure or a move that has a jump in it.
#[derive(Clone, Copy)]
pub struct Frame {
    /// Whether its statements still run.
    live: Atom,
    /// For a loop, whether it goes on to another round.
    running: Option<Atom>,
}

impl Checker<'_> {
    /// The flag that ends the loop with this `body`.
    pub(super) fn running_flag(&mut self, body: &[Statement]) -> Atom {
        if first_jump(body, true).is_some() { self.define(Atom::TRUE) } else { Atom::TRUE }
    }

    /// One round of a loop that has the flag `running`, or else the body of a move or a procedure.
    pub(super) fn body(&mut self, body: &[Statement], running: Option<Atom>) -> Result<Block> {
        let outer = if running.is_some() { self.frames.clone() } else { std::mem::take(&mut self.frames) };
        let block = self.capture(|this| {
            if first_jump(body, true).is_some() {
                let live = this.define(Atom::TRUE);
                this.frames.push(Frame { live, running });
            }
            this.statements(body).map(|block| this.block.extend(block))
        });
        self.frames = outer;
        block.map(|((), block)| block)
    }

    /// Each statement runs only if none before it has jumped.
    pub(super) fn sequence(&mut self, mut statements: &[Statement]) -> Result<()> {
        while let Some(first) = statements.split_off(..1) {
            self.statement(&first[0])?;
            if let (Some(jump), Some(&Frame { live, .. })) = (first_jump(first, true), self.frames.last())
                && !statements.is_empty()
            {
                return self.nested(jump, |this| this.when(live, |this| this.sequence(statements)));
            }
        }
        Ok(())
    }

    pub(super) fn jump(&mut self, jump: Jump, span: Span) -> Result<()> {
        let flags = match (jump, self.frames.last()) {
            (Jump::Return, _) => {
                self.frames.iter().flat_map(|frame| frame.running.into_iter().chain([frame.live])).collect()
            }
            (Jump::Break, Some(&Frame { live, running: Some(running) })) => vec![live, running],
            (Jump::Continue, Some(&Frame { live, running: Some(_) })) => vec![live],
            _ => {
                let error = span.error(format!("{} is not inside a loop", code(span.of(self.text))));
                return Err(
                    error.help("`return` ends a move or a procedure, and `require false` rejects the move")
                );
            }
        };
        flags.into_iter().for_each(|flag| self.assign(flag, Atom::FALSE));
        Ok(())
    }
}

/// The first jump out of `statements`. `break` and `continue` count only if they are `of_this_loop`.
fn first_jump(statements: &[Statement], of_this_loop: bool) -> Option<Span> {
    statements.iter().find_map(|statement| match statement {
        &Statement::Jump(jump, span) => (of_this_loop || jump == Jump::Return).then_some(span),
        Statement::If { then, otherwise, .. } => {
            first_jump(then, of_this_loop).or_else(|| first_jump(otherwise, of_this_loop))
        }
        Statement::For { body, .. } | Statement::While { body, .. } => first_jump(body, false),
        _ => None,
    })
}
