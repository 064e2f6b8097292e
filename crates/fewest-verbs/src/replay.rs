//! Following typed moves by the rules.
//!
//! A name may lead to several states, and a puzzle may have several starts. So a replay keeps a branch for each state
//! that the names so far can lead to, as the subset construction does.

use std::collections::hash_map::{Entry, HashMap};
use std::mem;

use fewest::{Limits, Reason};
use fewest_puzzle::input::{InputError, quote};
use fewest_puzzle::{DynCost, DynPath, DynPuzzle, DynState, Request};

use crate::search::OVERFLOW;

/// The most legal moves that a message lists.
const MOST_HINTS: usize = 8;
/// A branch drops its earlier states after this many moves, so its memory does not grow with the script.
const MOVES_KEPT: usize = 64;
/// Roughly the memory of a [`Choice`], with its state and any branch that ends there.
const CHOICE_BYTES: usize = 512;

pub struct Replay<'a> {
    puzzle: &'a dyn DynPuzzle,
    request: &'a Request,
    /// Each ends in a different state. There is at least one.
    branches: Vec<Branch<'a>>,
    /// A forest, in which each branch has its way back to a start.
    choices: Vec<Choice>,
    moves: usize,
}

/// The cheapest way to one state.
pub struct Branch<'a> {
    pub path: Box<dyn DynPath + 'a>,
    pub cost: DynCost,
    last_choice: usize,
}

struct Choice {
    earlier: Option<usize>,
    fork: Fork,
}

/// The state that a branch took after so many moves, where there were several.
pub type Fork = (usize, DynState);

/// What became of a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// No branch has such a move. Nothing has changed.
    Illegal,
    Made,
    /// It led from one state to several.
    Ambiguous,
}

impl<'a> Replay<'a> {
    pub fn new(puzzle: &'a dyn DynPuzzle, request: &'a Request, starts: Vec<DynState>) -> Self {
        let mut replay = Self { puzzle, request, branches: Vec::new(), choices: Vec::new(), moves: 0 };
        replay.branches =
            starts.into_iter().map(|start| replay.branch(None, (0, start), DynCost::ZERO)).collect();
        replay
    }

    pub fn branches(&self) -> &[Branch<'a>] {
        &self.branches
    }

    pub fn moves(&self) -> usize {
        self.moves
    }

    /// The start of a branch, and then its other choices in order.
    pub fn forks(&self, branch: &Branch<'_>) -> Vec<Fork> {
        let back = std::iter::successors(Some(branch.last_choice), |&at| self.choices[at].earlier);
        let mut forks = Vec::from_iter(back.map(|at| self.choices[at].fork.clone()));
        forks.reverse();
        forks
    }

    pub fn check_limits(&self, limits: &Limits) -> Result<(), Reason> {
        let forks = self.choices.len() - 1;
        let room = self.request.memory.saturating_sub(self.puzzle.input_bytes());
        if forks * CHOICE_BYTES > room { Err(Reason::Memory) } else { limits.check() }
    }

    /// Makes the move called `typed` in every branch that has it, and drops the others.
    pub fn step(&mut self, typed: &str) -> Result<Step, InputError> {
        let (notation, mut step, mut forks) = (self.puzzle.notation(), Step::Illegal, Vec::new());
        let mut stuck = Vec::new();
        for at in 0..self.branches.len() {
            let (Branch { path, cost: paid, last_choice }, mut matches) = (&mut self.branches[at], 0);
            let made = path.extend(self.request, &mut |name, _| {
                notation.matches(typed, name) && {
                    matches += 1;
                    matches == 1
                }
            })?;
            let Some(cost) = made else {
                stuck.push(at);
                continue;
            };
            let (before, earlier) = (mem::replace(paid, add(self.puzzle, *paid, cost)?), Some(*last_choice));
            step = if step == Step::Illegal { Step::Made } else { step };
            if matches > 1 {
                let (from, first) = (path.state(path.moves() - 1), path.state(path.moves()));
                for (name, to, cost) in self.puzzle.path_from(&from).successors(self.request)? {
                    if notation.matches(typed, &name) {
                        step = if to == first { step } else { Step::Ambiguous };
                        forks.push((earlier, to, add(self.puzzle, before, cost)?));
                    }
                }
            } else if path.moves() >= MOVES_KEPT {
                *path = path.branch();
            }
        }
        if step != Step::Illegal {
            self.moves += 1;
            if self.branches.len() > 1 || !forks.is_empty() {
                self.merge(&stuck, forks);
            }
        }
        Ok(step)
    }

    /// Why `typed` was [`Step::Illegal`], as the end of a sentence about it.
    pub fn refusal(&mut self, typed: &str) -> Result<String, InputError> {
        let (mut names, path) = (Vec::new(), &mut self.branches[0].path);
        let mut is_run_on = false;
        path.extend(self.request, &mut |name, _| {
            is_run_on |= typed.strip_prefix(name).is_some_and(|rest| rest.starts_with(' '));
            if names.len() <= MOST_HINTS && !names.contains(&quote(name)) {
                names.push(quote(name));
            }
            false
        })?;
        if let Some(one_too_many) = names.get_mut(MOST_HINTS) {
            *one_too_many = "...".into();
        }
        let legal = if names.is_empty() { "none".into() } else { names.join(", ") };
        let hint = if is_run_on { "; spaces do not separate moves here" } else { "" };
        Ok(format!("is not legal at {}; the legal moves are {legal}{hint}", self.place()))
    }

    /// The last state of the first branch, without the padding that aligns it in a table.
    pub fn place(&self) -> String {
        let path = &self.branches[0].path;
        Vec::from_iter(path.state_text(path.moves()).split_whitespace()).join(" ")
    }

    /// Keeps the cheapest way to each state, among the `forks` and the branches that are not `stuck`.
    fn merge(&mut self, stuck: &[usize], forks: Vec<(Option<usize>, DynState, DynCost)>) {
        let mut places = HashMap::new();
        let mut place_for = |branches: &[Branch], state: DynState, cost| match places.entry(state) {
            Entry::Vacant(place) => Some(*place.insert(branches.len())),
            Entry::Occupied(place) => Some(*place.get()).filter(|&at| cost < branches[at].cost),
        };
        let put = |branches: &mut Vec<Branch<'a>>, at: usize, branch| match branches.get_mut(at) {
            Some(dearer) => *dearer = branch,
            None => branches.push(branch),
        };
        let mut kept = Vec::new();
        for (at, branch) in mem::take(&mut self.branches).into_iter().enumerate() {
            if stuck.binary_search(&at).is_err()
                && let Some(place) = place_for(&kept, branch.path.state(branch.path.moves()), branch.cost)
            {
                put(&mut kept, place, branch);
            }
        }
        for (earlier, state, cost) in forks {
            if let Some(place) = place_for(&kept, state.clone(), cost) {
                put(&mut kept, place, self.branch(earlier, (self.moves, state), cost));
            }
        }
        self.branches = kept;
    }

    fn branch(&mut self, earlier: Option<usize>, fork: Fork, cost: DynCost) -> Branch<'a> {
        let path = self.puzzle.path_from(&fork.1);
        self.choices.push(Choice { earlier, fork });
        Branch { path, cost, last_choice: self.choices.len() - 1 }
    }
}

/// The sum of two costs, if the puzzle can hold it.
pub fn add(puzzle: &dyn DynPuzzle, one: DynCost, other: DynCost) -> Result<DynCost, InputError> {
    one.checked_add(other).filter(|&sum| puzzle.holds_cost(sum)).ok_or_else(|| InputError::new(OVERFLOW))
}

/// The message for a name that was [`Step::Ambiguous`].
pub fn ambiguity(name: &str) -> String {
    format!("the name {} is ambiguous: it stands for moves that lead to different states", quote(name))
}

/// The whole path that `names` give, with its cost unless that overflows. It takes the `forks` of a branch, or else the
/// first start and the first move of each name, and ends at the first name that is not legal.
pub fn follow<'a>(
    puzzle: &'a dyn DynPuzzle,
    request: &Request,
    names: impl Iterator<Item = impl AsRef<str>>,
    forks: &[Fork],
) -> (Box<dyn DynPath + 'a>, Option<DynCost>) {
    let mut path =
        forks.first().map_or_else(|| puzzle.empty_path(request), |(_, start)| puzzle.path_from(start));
    let (notation, mut forks, mut total) =
        (puzzle.notation(), forks.iter().skip(1).peekable(), Some(DynCost::ZERO));
    for (typed, moves) in names.zip(1..) {
        let is_named = |name: &str| notation.matches(typed.as_ref(), name);
        let mut to_skip = forks.next_if(|(at, _)| *at == moves).map_or(0, |(_, chosen)| {
            let named = path.successors(request).into_iter().flatten().filter(|(name, ..)| is_named(name));
            let ways = named.enumerate().filter(|(_, (_, state, _))| state == chosen);
            ways.min_by_key(|&(_, (.., cost))| cost).map_or(0, |(place, _)| place as isize)
        });
        let made = path.extend(request, &mut |name, _| {
            is_named(name) && {
                to_skip -= 1;
                to_skip == -1
            }
        });
        let Ok(Some(cost)) = made else { break };
        total = total.and_then(|total| total.checked_add(cost));
    }
    (path, total)
}
