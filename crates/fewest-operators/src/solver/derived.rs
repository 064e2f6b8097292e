//! Runs the analyses, and compiles the task.

use std::fmt;

use fewest::{Costs, Limits};

use crate::analysis::{Arrangement, Regression, Symmetry, goal_states, reachable_values};
use crate::effort::{Effort, Exhausted};
use crate::heuristic::{Builder, Samples};
use crate::packed::{Backwards, Canonical, Layout, MOST_WORDS, Rules, State, Successors, WordRank};
use crate::task::{Task, Value, Values};

/// The most goal states for a search from both ends, and for a table.
const MOST_GOALS: usize = 10_000;
const MOST_TABLE_GOALS: usize = 1 << 20;
/// The most labels that fit in a word, at four bits each.
const MOST_LABELS: usize = 16;
/// Each analysis may take this many steps, and this many passes over the operators.
const ANALYSIS_STEPS: u64 = 3_000_000;
const ANALYSIS_PASSES: u64 = 12;

/// What is to be derived.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// All that helps to find one cheapest path.
    Solve,
    /// Only what leaves every state to be searched, as a census or the plain search does.
    Bfs,
    /// Only what holds for every start with the same labels.
    Table,
}

/// Why something cannot be derived.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfit {
    /// A state is too large.
    State,
    /// There are more goal states than this.
    Goals(usize),
    /// The moves backwards are too many.
    Regression,
    /// The states cannot be ranked.
    Rank,
}

impl fmt::Display for Unfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::State => write!(f, "a state takes more than {} bits", 64 * MOST_WORDS),
            Self::Goals(most) => {
                write!(f, "the goal states cannot be listed, as there may be more than {most}")
            }
            Self::Regression => f.write_str("there are too many ways to undo the moves"),
            Self::Rank => f.write_str("the states cannot be numbered in 64 bits"),
        }
    }
}

/// A task, with all that has been proved of it.
pub struct Derived {
    pub(crate) task: Task,
    pub(crate) rules: Rules,
    pub(crate) arrangement: Option<Arrangement>,
    pub(crate) symmetries: u64,
    pub(crate) canonical: Option<Canonical>,
    pub(crate) backwards: Result<Backwards, Unfit>,
    pub(crate) rank: Option<WordRank>,
    /// Whether a census can run on permutation blocks, and whether a search for a path can.
    pub(crate) counts_in_blocks: bool,
    pub(crate) suits_blocks: bool,
}

impl Derived {
    /// An analysis that takes too long, or passes the `limits`, proves nothing.
    pub fn new(mut task: Task, purpose: Purpose, limits: &Limits) -> Result<Self, Unfit> {
        task.normalize();
        let allowed = ANALYSIS_STEPS + ANALYSIS_PASSES * task.steps() as u64;
        let effort = || Effort::new(allowed, limits);
        let arrangement = Arrangement::find(&task);
        arrangement.iter().for_each(|arrangement| arrangement.relabel(&mut task));
        let symmetry =
            if purpose == Purpose::Table { Symmetry::default() } else { reduce(&mut task, purpose, &effort) };

        let nibbles = arrangement
            .as_ref()
            .map(|arrangement| &arrangement.cells[..])
            .filter(|cells| cells.len() <= MOST_LABELS);
        let ranked = nibbles.and_then(|cells| Some((Layout::new(&task.domains, cells, 1)?, cells.len())));
        let (layout, labels) =
            ranked.or_else(|| Some((Layout::new(&task.domains, &[], MOST_WORDS)?, 0))).ok_or(Unfit::State)?;
        let (rank, canonical) =
            (WordRank::new(&task.domains, &layout, labels), Canonical::new(&symmetry, &layout));
        let rules = Rules::new(&task, layout);

        let goals = match purpose {
            Purpose::Solve => {
                list_goals(&task, &rules, canonical.as_ref(), (MOST_GOALS, true), &mut effort())
            }
            Purpose::Table => list_goals(
                &task,
                &rules,
                None,
                (MOST_TABLE_GOALS, false),
                &mut Effort::new(100 * allowed, limits),
            ),
            Purpose::Bfs => Ok(Vec::new()),
        };
        let may_suit_blocks = labels > 0
            && rules.costs == Costs::Unit
            && arrangement.as_ref().is_some_and(|arrangement| arrangement.is_independent(&task));
        let regression =
            (goals.is_ok() || may_suit_blocks).then(|| Regression::of(&task, &mut effort()).ok()).flatten();
        let is_start_forbidden = task.starts.iter().any(|start| task.is_forbidden(start));
        let counts_in_blocks = may_suit_blocks && !is_start_forbidden && task.failures.is_empty();
        let suits_blocks = counts_in_blocks && matches!(regression, Some(Regression::Reversible));
        let backwards = goals.and_then(|mut goals| {
            let keeps_forbidden =
                is_start_forbidden || purpose == Purpose::Table && !task.forbidden.is_empty();
            let is_arranged = |goal: &[u64]| {
                labels == 0
                    || (0..labels).fold(0u32, |seen, at| seen | 1 << (goal[0] >> (4 * at) & 15)).count_ones()
                        as usize
                        == labels
            };
            goals.retain(|goal| is_arranged(goal) && (keeps_forbidden || !rules.forbidden.any(goal)));
            let operators = match regression.ok_or(Unfit::Regression)? {
                Regression::Reversible => None,
                Regression::Operators(operators) => Some(Successors::new(&operators, &rules.layout)),
            };
            Ok(Backwards { goals: goals.concat(), operators, keeps_forbidden })
        });
        Ok(Self {
            task,
            rules,
            arrangement,
            symmetries: symmetry.order(),
            canonical,
            backwards,
            rank,
            counts_in_blocks,
            suits_blocks,
        })
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        let backwards = |backwards: &Backwards| {
            size_of_val(&backwards.goals[..]) + backwards.operators.as_ref().map_or(0, Successors::bytes)
        };
        self.task.bytes() + self.rules.bytes() + self.backwards.as_ref().map_or(0, backwards)
    }

    /// Whether the rules may fail in some state.
    pub fn may_fail(&self) -> bool {
        !self.task.failures.is_empty()
    }

    /// It builds heuristics for a search that `uses_symmetry` or not.
    pub(crate) fn builder<'a>(&'a self, samples: &'a Samples, uses_symmetry: bool) -> Builder<'a> {
        let distinct = self.arrangement.as_ref().map_or(&[][..], |arrangement| &arrangement.cells);
        Builder::new(
            &self.task,
            &self.rules.layout,
            samples,
            distinct,
            uses_symmetry && self.canonical.is_some(),
        )
    }

    pub(crate) fn starts<const W: usize>(&self) -> impl Iterator<Item = State<W>> {
        self.task.starts.iter().map(|start| State(self.rules.layout.pack(start)))
    }

    /// A state of the task as it was given.
    pub(crate) fn unpack(&self, words: &[u64]) -> Vec<Value> {
        self.restore_labels(self.rules.layout.unpack(words))
    }

    pub(crate) fn restore_labels(&self, mut state: Vec<Value>) -> Vec<Value> {
        if let Some(Arrangement { cells, labels }) = &self.arrangement {
            cells.iter().for_each(|&cell| state[cell] = labels[usize::from(state[cell])]);
        }
        state
    }

    /// The converse of [`unpack`](Self::unpack), for a state that can be reached.
    pub(crate) fn pack(&self, mut state: Vec<Value>) -> [u64; MOST_WORDS] {
        if let Some(Arrangement { cells, labels }) = &self.arrangement {
            cells.iter().for_each(|&cell| {
                state[cell] = labels.partition_point(|&label| label < state[cell]) as Value
            });
        }
        self.rules.layout.pack(&state)
    }
}

/// Finds the symmetry, and restricts the cells to the values that the starts and their images may reach.
fn reduce(task: &mut Task, purpose: Purpose, effort: &dyn Fn() -> Effort) -> Symmetry {
    let reach = |values| {
        reachable_values(task, values, &mut effort()).unwrap_or_else(|Exhausted| task.domains.clone())
    };
    let at_start = |cell: usize| task.starts.iter().map(|start| start[cell]).collect::<Values>();
    let mut values = reach((0..task.domains.len()).map(at_start).collect());
    let symmetry = if purpose == Purpose::Solve {
        Symmetry::find(task, &values, &mut effort())
    } else {
        Symmetry::default()
    };
    let before = values.clone();
    symmetry.close(&mut values);
    if values != before {
        values = reach(values);
    }
    if values != task.domains {
        task.domains = values;
        task.normalize();
    }
    symmetry
}

fn list_goals(
    task: &Task,
    rules: &Rules,
    canonical: Option<&Canonical>,
    (most, only_reachable): (usize, bool),
    effort: &mut Effort,
) -> Result<Vec<Vec<u64>>, Unfit> {
    let mut goals = Vec::new();
    let mut add = |state: &[Value]| {
        let words = rules.layout.pack::<MOST_WORDS>(state);
        goals.push(canonical.map_or(words, |canonical| canonical.of(words))[..rules.layout.words].to_vec());
    };
    goal_states(task, (most, only_reachable), effort, &mut add).map_err(|Exhausted| Unfit::Goals(most))?;
    goals.sort_unstable();
    goals.dedup();
    Ok(goals)
}
