//! A task as the engine sees it.

use std::fmt;

use fewest::pack::Pack;
use fewest::{Backward, Costs, Estimate, Fingerprint, Space};

use super::goal::GoalTest;
use super::layout::Layout;
use super::matcher::Matcher;
use super::successors::Successors;
use crate::task::Task;

/// The words of the largest state.
pub const MOST_WORDS: usize = 16;

/// A state in at most `W` words. Each `W` compiles a kernel, so they are few.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State<const W: usize>(pub [u64; W]);

impl<const W: usize> State<W> {
    #[inline(always)]
    pub fn new(words: &[u64]) -> Self {
        Self(std::array::from_fn(|index| words.get(index).copied().unwrap_or(0)))
    }
}

/// The compiled operators and conditions of a task.
pub struct Rules {
    pub layout: Layout,
    pub costs: Costs,
    pub forward: Successors,
    pub forbidden: Matcher,
    pub failures: Matcher,
    pub goal: GoalTest,
}

impl Rules {
    pub fn new(task: &Task, layout: Layout) -> Self {
        Self {
            costs: task.costs(),
            forward: Successors::new(&task.operators, &layout),
            forbidden: Matcher::of(&task.forbidden, &layout),
            failures: Matcher::of(&task.failures, &layout),
            goal: GoalTest::new(&task.goal, &layout),
            layout,
        }
    }

    pub fn bytes(&self) -> usize {
        self.forward.bytes() + self.forbidden.bytes() + self.failures.bytes()
    }
}

/// What a search from the goals needs.
pub struct Backwards {
    /// The words of each goal in turn.
    pub goals: Vec<u64>,
    /// `None` if the moves backwards are the moves forwards.
    pub operators: Option<Successors>,
    /// Whether a forbidden state can be a predecessor, as a start can.
    pub keeps_forbidden: bool,
}

impl Backwards {
    /// Whether the predecessors of every state are its successors.
    pub fn is_reversible(&self) -> bool {
        self.operators.is_none() && !self.keeps_forbidden
    }
}

/// A lower bound on the cost from a packed state to a goal, or `None` if no goal can be reached.
pub type Estimator<'a> = &'a (dyn Fn(&[u64]) -> Option<u64> + Sync);

/// The search met a state in which the rules may fail.
#[derive(Clone, Copy, Debug)]
pub struct Failure;

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the rules may fail")
    }
}

#[derive(Clone, Copy)]
pub struct TaskSpace<'a, const W: usize> {
    pub rules: &'a Rules,
    pub backwards: Option<&'a Backwards>,
    pub estimator: Option<Estimator<'a>>,
    /// Whether it makes the moves that do not fail, and does not end in a [`Failure`].
    pub ignores_failures: bool,
    /// Whether moves come in the order of their successors, which a later grounding cannot change.
    pub is_sorted: bool,
    pub fingerprint: Option<Fingerprint>,
}

impl<'a, const W: usize> TaskSpace<'a, W> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            backwards: None,
            estimator: None,
            ignores_failures: false,
            is_sorted: false,
            fingerprint: None,
        }
    }

    #[inline(never)]
    fn sorted_moves(&self, state: &State<W>) -> Vec<([u64; W], u64)> {
        let mut moves = Vec::new();
        self.rules.forward.for_each(&state.0, |_, next, cost| moves.push((next, cost)));
        moves.retain(|(next, _)| *next != state.0 && !self.rules.forbidden.any(next));
        moves.sort_unstable();
        moves.dedup_by_key(|&mut (next, _)| next);
        moves
    }
}

impl<const W: usize> Space for TaskSpace<'_, W> {
    type State = State<W>;
    /// The caller names the moves from the states.
    type Move = ();
    type Cost = u64;
    type Error = Failure;

    fn costs(&self) -> Costs {
        self.rules.costs
    }

    #[inline(always)]
    fn moves(&self, state: &State<W>, next: &mut impl FnMut((), State<W>, u64)) -> Result<(), Failure> {
        let Rules { forward, forbidden, failures, .. } = self.rules;
        if failures.any(&state.0) && !self.ignores_failures {
            return Err(Failure);
        } else if W == 1 && self.is_sorted {
            self.sorted_moves(state).into_iter().for_each(|(words, cost)| next((), State(words), cost));
            return Ok(());
        }
        forward.for_each(
            &state.0,
            #[inline(always)]
            |_, words, cost| {
                if !forbidden.any(&words) {
                    next((), State(words), cost);
                }
            },
        );
        Ok(())
    }

    #[inline(always)]
    fn is_goal(&self, state: &State<W>) -> Result<bool, Failure> {
        Ok(self.rules.goal.holds(&state.0))
    }

    fn goals(&self) -> Option<Vec<State<W>>> {
        Some(self.backwards?.goals.chunks(self.rules.layout.words).map(State::new).collect())
    }

    fn backward(&self) -> Backward {
        match self.backwards {
            None => Backward::Unknown,
            Some(backwards) if backwards.is_reversible() => Backward::Reversible,
            Some(_) => Backward::Predecessors,
        }
    }

    #[inline(always)]
    fn predecessors(
        &self,
        state: &State<W>,
        previous: &mut impl FnMut(State<W>, u64),
    ) -> Result<(), Failure> {
        let (Rules { forward, forbidden, .. }, Some(backwards)) = (self.rules, self.backwards) else {
            return Ok(());
        };
        if backwards.keeps_forbidden && forbidden.any(&state.0) {
            return Ok(());
        }
        backwards.operators.as_ref().unwrap_or(forward).for_each(
            &state.0,
            #[inline(always)]
            |_, words, cost| {
                if backwards.keeps_forbidden || !forbidden.any(&words) {
                    previous(State(words), cost);
                }
            },
        );
        Ok(())
    }

    #[inline(always)]
    fn estimate(&self, state: &State<W>) -> Estimate<u64> {
        self.estimator.map_or(Estimate::Unknown, |estimate| {
            estimate(&state.0).map_or(Estimate::Hopeless, Estimate::AtLeast)
        })
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        self.fingerprint
    }
}

/// A state is packed already. Only the words that the layout uses are kept.
impl<const W: usize> Pack for TaskSpace<'_, W> {
    type Value = State<W>;

    #[inline(always)]
    fn words(&self) -> usize {
        if W == 1 { 1 } else { self.rules.layout.words }
    }

    #[inline(always)]
    fn pack(&self, state: &State<W>, words: &mut [u64]) -> bool {
        words.iter_mut().zip(state.0).for_each(|(word, value)| *word = value);
        true
    }

    #[inline(always)]
    fn unpack(&self, words: &[u64]) -> State<W> {
        State::new(words)
    }
}
