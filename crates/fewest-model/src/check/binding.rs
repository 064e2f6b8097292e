//! Binding patterns to values.

use super::checker::Checker;
use super::scope::Symbol;
use super::term::Term;
use crate::diagnostic::Result;
use crate::syntax::tree::Pattern;

impl<'a> Checker<'a> {
    /// Runs `work` in a scope of its own.
    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let len = self.scope.len();
        let result = work(self);
        self.scope.truncate(len);
        result
    }

    /// Binds the names of a pattern to the parts of `term`.
    pub(super) fn bind(
        &mut self,
        pattern: &Pattern,
        term: Term,
        symbol: fn(&mut Self, Term) -> Symbol<'a>,
    ) -> Result<()> {
        self.bind_new(pattern, term, symbol, self.scope.len())
    }

    /// Like [`bind`](Self::bind), but fails if a name is already bound at position `since` or later.
    pub(super) fn bind_new(
        &mut self,
        pattern: &Pattern,
        term: Term,
        symbol: fn(&mut Self, Term) -> Symbol<'a>,
        since: usize,
    ) -> Result<()> {
        match pattern {
            Pattern::Name(name) => {
                let symbol = symbol(self, term);
                self.scope.bind_new(*name, symbol, since)
            }
            Pattern::Tuple(patterns, span) => {
                let parts = self.take_apart(&term, patterns.len(), *span)?;
                patterns
                    .iter()
                    .zip(parts)
                    .try_for_each(|(pattern, part)| self.bind_new(pattern, part, symbol, since))
            }
        }
    }

    pub(super) fn fixed(&mut self, term: Term) -> Symbol<'a> {
        Symbol::Fixed(term)
    }

    pub(super) fn local(&mut self, term: Term) -> Symbol<'a> {
        Symbol::Local(self.define_all(&term))
    }
}
