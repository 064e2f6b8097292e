//! One query of the engine.

use fewest::{Error, Limits, Method, Outcome, Progress, Reason, Search, Stats, Store, SyncSpace};

use super::derived::Derived;
use crate::packed::{Estimator, Failure, MOST_WORDS, State, TaskSpace};
use crate::task::Value;

/// The words of the states of middle size.
const FEW_WORDS: usize = 4;

/// The method and the limits of a query.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    /// The method that the user asked for.
    pub method: Method,
    /// The store that the user asked for. Only a census and a table heed it.
    pub store: Option<Store>,
    /// The deadline and the cancel switch.
    pub limits: &'a Limits,
    /// The bytes for the task, the heuristic and the searches together.
    pub memory: usize,
    /// How many threads BFS may use.
    pub threads: usize,
    /// Sees the states so far, the lower bound, and the bytes held.
    pub observer: &'a (dyn Fn(u64, u64, usize) + Sync),
}

/// The limits of one search, and the hook that shares its time with other work.
#[derive(Clone, Copy)]
pub struct Control<'a> {
    pub(super) limits: &'a Limits,
    pub(super) memory: usize,
    pub(super) threads: usize,
    pub(super) observer: &'a (dyn Fn(&Progress<u64>) + Sync),
    /// The states at which the hook is first called.
    pub(super) checkpoint: u64,
    pub(super) hook: &'a (dyn Fn(&Progress<u64>) -> Option<u64> + Sync),
}

impl<'a> Control<'a> {
    /// Puts `search` under this control.
    pub fn apply<S: SyncSpace<Cost = u64>>(&self, search: Search<'a, S>) -> Search<'a, S> {
        let search = search.within(self.limits).memory_limit(self.memory).threads(self.threads);
        search.progress(self.observer).checkpoint(self.checkpoint, self.hook)
    }
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The states of a cheapest path, and its cost.
    Solved(Vec<Vec<Value>>, u64),
    /// No goal can be reached.
    Unsolvable,
    /// Why it gave up, and the least that a solution can cost.
    Stopped(Reason, u64),
    /// It met a state in which the rules may fail: the path there if that is known, and the least that a solution
    /// can cost.
    Failed(Vec<Vec<Value>>, u64),
}

/// What a search found, and its work.
#[derive(Clone, Debug)]
pub struct Run {
    /// What it found.
    pub ending: Ending,
    /// `None` if it failed.
    pub stats: Option<Stats>,
}

impl Run {
    /// From the engine's result, where `values` reads a state.
    pub fn new<S, M, E>(
        result: Result<Outcome<S, M, u64>, Error<S, E>>,
        values: impl Fn(&S) -> Vec<Value>,
    ) -> Self {
        let stats = result.as_ref().ok().map(|outcome| *outcome.stats());
        let ending = match result {
            Ok(Outcome::Solved { path, .. }) => {
                Ending::Solved(path.states.iter().map(values).collect(), path.cost)
            }
            Ok(Outcome::Unsolvable { .. }) => Ending::Unsolvable,
            Ok(Outcome::Stopped { reason, lower_bound, .. }) => Ending::Stopped(reason, lower_bound),
            Err(_) => Ending::Failed(Vec::new(), 0),
        };
        Self { ending, stats }
    }
}

/// Which search to run.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub method: Method,
    pub estimator: Option<Estimator<'a>>,
    pub uses_symmetry: bool,
}

impl Plan<'_> {
    pub const PLAIN: Self = Self { method: Method::Bfs, estimator: None, uses_symmetry: false };
}

impl Derived {
    pub(crate) fn run(&self, plan: Plan, control: &Control) -> Run {
        match self.rules.layout.words {
            1 => self.run_in(plan, control, |search| self.with_dense_stores(search, self.suits_blocks)),
            2..=FEW_WORDS => self.run_in::<FEW_WORDS>(plan, control, |search| search),
            _ => self.run_in::<MOST_WORDS>(plan, control, |search| search),
        }
    }

    fn run_in<'a, const W: usize>(
        &'a self,
        Plan { method, estimator, uses_symmetry }: Plan<'a>,
        control: &Control,
        add_stores: impl for<'s> Fn(Search<'s, TaskSpace<'a, W>>) -> Search<'s, TaskSpace<'a, W>>,
    ) -> Run {
        let backwards = self.backwards.as_ref().ok().filter(|_| method == Method::Bidirectional);
        let space = TaskSpace { backwards, estimator, ..TaskSpace::new(&self.rules) };
        let mut search = control.apply(Search::keyed(&space).packed(space).method(method));
        match self.canonical.as_ref().filter(|_| uses_symmetry) {
            Some(canonical) => search = search.canonical(|state| State(canonical.of(state.0))),
            None if method == Method::Bfs => search = add_stores(search),
            None => {}
        }
        let result: Result<_, Error<_, Failure>> = search.solve(self.starts());
        debug_assert!(matches!(result, Ok(_) | Err(Error::Rules { .. })), "{:?}", result.err());
        Run::new(result, |state| self.unpack(&state.0))
    }
}
