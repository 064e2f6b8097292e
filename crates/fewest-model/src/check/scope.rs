//! The symbol table.

use foldhash::HashMap;

use super::term::Term;
use crate::diagnostic::{Diagnostic, Result, Span, code};
use crate::program::{Domain, Operator};
use crate::syntax::tree::{Def, Quantifier};

#[derive(Clone)]
pub enum Symbol<'a> {
    /// A constant, an argument, or the variable of a loop.
    Fixed(Term),
    /// Made by `let`, so each atom is a slot of its own.
    Local(Term),
    State(usize),
    /// With the number of names that were declared before it.
    Def(&'a Def, usize),
    /// Any name of the user's shadows it.
    Builtin(Function),
}

/// A built-in function.
#[derive(Clone, Copy)]
pub enum Function {
    Len,
    Abs,
    Sum,
    Extreme(Operator),
    Quantify(Quantifier),
    Sorted,
    Reversed,
    Find,
    FindAll,
    Cells,
}

const FUNCTIONS: [(&str, Function); 12] = [
    ("len", Function::Len),
    ("abs", Function::Abs),
    ("sum", Function::Sum),
    ("min", Function::Extreme(Operator::Min)),
    ("max", Function::Extreme(Operator::Max)),
    ("all", Function::Quantify(Quantifier::All)),
    ("any", Function::Quantify(Quantifier::Any)),
    ("sorted", Function::Sorted),
    ("reversed", Function::Reversed),
    ("find", Function::Find),
    ("find_all", Function::FindAll),
    ("cells", Function::Cells),
];

struct Binding<'a> {
    symbol: Symbol<'a>,
    name: Span,
    position: usize,
}

/// A stack of names: the declarations, and above them the locals of each call in progress.
pub struct Scope<'a> {
    text: &'a str,
    stack: Vec<&'a str>,
    bindings: HashMap<&'a str, Vec<Binding<'a>>>,
    /// The positions that the body of a `def` cannot see: later declarations, and its caller's locals.
    pub hidden: std::ops::Range<usize>,
}

impl<'a> Scope<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, stack: Vec::new(), bindings: HashMap::default(), hidden: 0..0 }
    }

    pub fn len(&self) -> usize {
        self.stack.len()
    }

    pub fn is_in_call(&self) -> bool {
        !self.hidden.is_empty()
    }

    /// Adds a name, which shadows any earlier binding of it.
    pub fn bind(&mut self, name: Span, symbol: Symbol<'a>) {
        let binding = Binding { symbol, name, position: self.len() };
        self.stack.push(name.of(self.text));
        self.bindings.entry(name.of(self.text)).or_default().push(binding);
    }

    /// Adds a name, and fails if it is already bound at position `since` or later.
    pub fn bind_new(&mut self, name: Span, symbol: Symbol<'a>, since: usize) -> Result<()> {
        let latest = self.bindings.get(name.of(self.text)).and_then(|bindings| bindings.last());
        match latest.filter(|first| first.position >= since && name.of(self.text) != "_") {
            Some(first) => return Err(declared_twice(name, first.name, self.text)),
            None => self.bind(name, symbol),
        }
        Ok(())
    }

    pub fn truncate(&mut self, len: usize) {
        for name in self.stack.drain(len..) {
            self.bindings.get_mut(name).and_then(Vec::pop);
        }
    }

    fn visible(&self, name: &str) -> Option<&Binding<'a>> {
        let bindings = self.bindings.get(name)?;
        [bindings.last()?, bindings.first()?]
            .into_iter()
            .find(|binding| !self.hidden.contains(&binding.position))
    }

    pub fn find(&self, span: Span) -> Result<Symbol<'a>> {
        let name = span.of(self.text);
        match self.visible(name) {
            Some(binding) => Ok(binding.symbol.clone()),
            None if name == "bool" => Ok(Symbol::Fixed(Term::range(Domain::BOOL))),
            None if let Some(&(_, function)) = FUNCTIONS.iter().find(|&&(known, _)| known == name) => {
                Ok(Symbol::Builtin(function))
            }
            None => {
                let error = span.error(format!("nothing called {} is declared before this", code(name)));
                let error = match name {
                    "int" | "integer" | "number" => {
                        error.help("the type of a number is its range, such as `0..=9`")
                    }
                    "range" => error.help("a range is `a..b`, which leaves out b, or `a..=b`"),
                    "set" => error.help("a set is `{}`, `{1, 2}` or `{item for item in list}`"),
                    _ => error,
                };
                let own = self.stack.iter().copied().filter(|name| self.visible(name).is_some());
                Err(error.suggest(
                    name,
                    own.chain(FUNCTIONS.map(|(name, _)| name)).chain(["bool", "true", "false"]),
                ))
            }
        }
    }

    /// Where a name was declared, unless it is built in.
    pub fn origin(&self, name: Span) -> Option<Span> {
        self.visible(name.of(self.text)).map(|binding| binding.name)
    }
}

pub fn declared_twice(name: Span, first: Span, text: &str) -> Diagnostic {
    name.error(format!("{} is declared twice", code(name.of(text)))).related(first, "first here")
}
