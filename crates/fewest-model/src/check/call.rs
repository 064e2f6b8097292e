//! Calls of functions and procedures. Each is inlined.

use super::checker::Checker;
use super::scope::Symbol;
use super::term::Term;
use crate::diagnostic::{Result, Span, code};
use crate::syntax::tree::{Body, Def, Items};

impl Checker<'_> {
    pub(super) fn call(&mut self, name: Span, arguments: &Items, span: Span) -> Result<Term> {
        match self.scope.find(name)? {
            Symbol::Builtin(function) => self.builtin(function, name, arguments, span),
            Symbol::Def(def @ Def { body: Body::Value(value), .. }, known) => {
                self.inline(def, known, arguments, span, |this| this.expression(value))
            }
            Symbol::Def(..) => Err(self
                .name_error(name, "is a procedure, and has no value")
                .help("call it on a line of its own; a function is `def NAME(...) = EXPRESSION`")),
            _ => Err(self.name_error(name, "is not a function").help("an index stands between `[` and `]`")),
        }
    }

    pub(super) fn call_procedure(&mut self, name: Span, arguments: &Items, span: Span) -> Result<()> {
        let symbol = self.scope.find(name).map_err(|error| {
            error.or_help("a procedure is `def NAME(...) { ... }`; a move cannot be called")
        })?;
        let Symbol::Def(def @ Def { body: Body::Statements(body), .. }, known) = symbol else {
            let error = self.name_error(name, "is not a procedure, so this does nothing");
            return Err(error.help("assign its value with `=`, or put `require` before a condition"));
        };
        self.add_size(1, span)?;
        let block =
            self.nested(span, |this| this.inline(def, known, arguments, span, |this| this.body(body, None)))?;
        self.block.extend(block);
        Ok(())
    }

    /// Inlines a `def` that sees `known` names. `body` checks it at each call, so it is generic over its arguments'
    /// types.
    pub(super) fn inline<T>(
        &mut self,
        def: &Def,
        known: usize,
        arguments: &Items,
        span: Span,
        body: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let wanted = def.parameters.len();
        let arguments = match arguments {
            Items::Listed(arguments) if arguments.len() == wanted => arguments,
            _ => {
                let (name, ending) = (code(def.name.of(self.text)), if wanted == 1 { "" } else { "s" });
                let error = span.error(format!("{name} takes {wanted} argument{ending}"));
                return Err(error.related(def.name, "declared here"));
            }
        };
        // A procedure may change the arrays that it was given, so it gets copies.
        let evaluate = if let Body::Value(_) = def.body { Self::expression } else { Self::value };
        let arguments =
            arguments.iter().map(|argument| evaluate(self, argument)).collect::<Result<Vec<_>>>()?;
        let first = self.scope.len();
        let hidden = std::mem::replace(&mut self.scope.hidden, known..first);
        let result = self.scoped(|this| {
            for (&name, argument) in def.parameters.iter().zip(arguments) {
                this.scope.bind_new(name, Symbol::Fixed(argument), first)?;
            }
            body(this)
        });
        self.scope.hidden = hidden;
        result.map_err(|error| error.related(span, "in this call"))
    }
}
