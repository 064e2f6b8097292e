//! What each name means.

use foldhash::HashMap;

use super::Checker;
use super::builtin::FUNCTIONS;
use super::term::Term;
use crate::mistake::{Mistake, Result, Span, code};
use crate::program::Domain;
use crate::syntax::tree::{Def, Pattern};

#[derive(Clone)]
pub enum Meaning<'a> {
    /// A constant, an argument, or the variable of a loop.
    Fixed(Term),
    /// Made by `let`, so each atom is a slot of its own.
    Local(Term),
    State(usize),
    /// With the number of names that were declared before it.
    Def(&'a Def, usize),
    /// It yields to any name of the user's.
    Builtin,
}

struct Binding<'a> {
    meaning: Meaning<'a>,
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

    /// Adds a name, which hides any other of its spelling.
    pub fn bind(&mut self, name: Span, meaning: Meaning<'a>) {
        let binding = Binding { meaning, name, position: self.len() };
        self.stack.push(name.of(self.text));
        self.bindings.entry(name.of(self.text)).or_default().push(binding);
    }

    /// Adds a name that none of those from position `since` on may have.
    pub fn bind_new(&mut self, name: Span, meaning: Meaning<'a>, since: usize) -> Result<()> {
        let latest = self.bindings.get(name.of(self.text)).and_then(|bindings| bindings.last());
        match latest.filter(|first| first.position >= since && name.of(self.text) != "_") {
            Some(first) => return Err(declared_twice(name, first.name, self.text)),
            None => self.bind(name, meaning),
        }
        Ok(())
    }

    fn truncate(&mut self, len: usize) {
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

    pub fn find(&self, span: Span) -> Result<Meaning<'a>> {
        let name = span.of(self.text);
        match self.visible(name) {
            Some(binding) => Ok(binding.meaning.clone()),
            None if name == "bool" => Ok(Meaning::Fixed(Term::range(Domain::BOOL))),
            None if FUNCTIONS.iter().any(|&(known, _)| known == name) => Ok(Meaning::Builtin),
            None => {
                let mut mistake =
                    span.mistake(format!("nothing called {} is declared before this", code(name)));
                if matches!(name, "int" | "integer" | "number") {
                    mistake = mistake.help("the type of a number is its range, such as `0..=9`");
                }
                let own = self.stack.iter().copied().filter(|name| self.visible(name).is_some());
                Err(mistake.suggest(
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

pub fn declared_twice(name: Span, first: Span, text: &str) -> Mistake {
    name.mistake(format!("{} is declared twice", code(name.of(text)))).related(first, "first here")
}

impl<'a> Checker<'a> {
    /// Forgets the names that `work` binds.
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
        meaning: fn(&mut Self, Term) -> Meaning<'a>,
    ) -> Result<()> {
        self.bind_new(pattern, term, meaning, self.scope.len())
    }

    /// The same, with names that none of those from position `since` on may have.
    pub(super) fn bind_new(
        &mut self,
        pattern: &Pattern,
        term: Term,
        meaning: fn(&mut Self, Term) -> Meaning<'a>,
        since: usize,
    ) -> Result<()> {
        match pattern {
            Pattern::Name(name) => {
                let meaning = meaning(self, term);
                self.scope.bind_new(*name, meaning, since)
            }
            Pattern::Tuple(patterns, span) => {
                let parts = self.take_apart(&term, patterns.len(), *span)?;
                patterns
                    .iter()
                    .zip(parts)
                    .try_for_each(|(pattern, part)| self.bind_new(pattern, part, meaning, since))
            }
        }
    }

    pub(super) fn fixed(&mut self, term: Term) -> Meaning<'a> {
        Meaning::Fixed(term)
    }

    pub(super) fn local(&mut self, term: Term) -> Meaning<'a> {
        Meaning::Local(self.define_all(&term))
    }
}
