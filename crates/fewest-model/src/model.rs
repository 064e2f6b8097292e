//! A model that is ready to search.

use std::sync::Arc;
use std::time::Instant;

use fewest::{Costs, Reason};
use fewest_puzzles::input::InputError;
use fewest_puzzles::{Request, Visitor};

use crate::check;
use crate::machine::Machine;
use crate::program::{Atom, Program};
use crate::source::Source;
use crate::space::Instance;
use crate::space::facts::{self, Arrangement};
use crate::space::state::{FEW_WORDS, State, Word};
use crate::unroll::Plan;

/// A `.moves` file with its parameters set: parsed, checked and unrolled.
pub struct Model {
    pub source: Source,
    pub program: Program,
    /// `None` if it is too large to unroll, and so must be interpreted.
    pub plan: Option<Plan>,
    pub costs: Costs,
    pub arrangement: Option<Arrangement>,
}

impl Model {
    /// Reads the `text` of the file called `name`. Each setting is `NAME=EXPRESSION`.
    pub fn new(name: String, text: String, settings: &[impl AsRef<str>]) -> Result<Self, InputError> {
        let source = Source::new(name, text, settings);
        let program = check::check(&source).map_err(|mistake| source.report(&mistake, &[]))?;
        let plan = Plan::new(&program);
        let costs = facts::costs(&program, plan.as_ref());
        let arrangement = plan.as_ref().and_then(|plan| facts::arrangement(&program, plan));
        Ok(Self { source, program, plan, costs, arrangement })
    }

    /// Hands the puzzle to `visitor`, with states of the narrowest type that holds them.
    pub fn visit<V: Visitor>(&self, request: &Request, visitor: &mut V) -> Result<(), V::Error> {
        if request.needs_goal() && self.program.goal.is_none() {
            let error = InputError::new("the model has no `goal` line; only `census` needs none");
            return Err(error.in_file(&self.source.name).into());
        }
        request.afford(self.bytes())?;
        match self.program.layout.words() {
            1 => self.visit_as::<Word, V>(request, visitor),
            2..=FEW_WORDS => self.visit_as::<[u64; FEW_WORDS], V>(request, visitor),
            _ => self.visit_as::<Arc<[u64]>, V>(request, visitor),
        }
    }

    fn visit_as<S: State, V: Visitor>(&self, request: &Request, visitor: &mut V) -> Result<(), V::Error> {
        let deadline = request.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        let halt = || {
            let is_late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
            request.cancel.is_cancelled().then_some(Reason::Cancelled).or(is_late.then_some(Reason::Time))
        };
        let machine = Machine::new(&self.program, self.plan.as_ref(), &halt);
        visitor.visit(&Instance::<S> { model: self, machine: &machine, deadline, sought: None })
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        self.source.text.len()
            + self.program.size * size_of::<Atom>()
            + self.plan.as_ref().map_or(0, Plan::bytes)
    }
}
