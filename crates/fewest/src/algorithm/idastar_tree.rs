//! IDA* on a [`Tree`], which does its own pruning.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::route::{Found, Route};
use crate::cost::Cost;
use crate::cpu;
use crate::error::Abort;
use crate::kernel::Rules;
use crate::limits::{Budget, Buffer, CostMonitor, Monitor, Reservation};
use crate::space::{Space, SyncSpace};
use crate::tree::Tree;

/// How many nodes of one depth are expanded together. They do not depend on each other, so their waits for
/// memory overlap.
const BATCH: usize = 64;
/// How many nodes are visited between two polls.
const STRIDE: u64 = 1024;
/// An iteration is shared among threads if the one before it visited this many nodes.
const WORTH_SHARING: u64 = 1 << 17;
/// A shared iteration is cut into at least this many subtrees, as they differ greatly in size.
const SUBTREES: usize = 1 << 10;
/// How many subtrees each thread takes between two reports of progress.
const ROUND: usize = 128;

/// A tree with its type erased.
pub(crate) trait TreeSearch<S: Space>: Send + Sync {
    fn idastar(
        &self,
        rules: &Rules<S>,
        starts: &[S::State],
        monitor: &mut CostMonitor<S::Cost>,
    ) -> Found<S::State, S::Cost>;
}

impl<S: SyncSpace, T: Tree<State = S::State>> TreeSearch<S> for T {
    fn idastar(
        &self,
        rules: &Rules<S>,
        starts: &[S::State],
        monitor: &mut CostMonitor<S::Cost>,
    ) -> Found<S::State, S::Cost> {
        let iteration = Iteration { rules, tree: self, budget: monitor.budget.clone() };
        let (mut moves, mut cost, mut effort, mut largest) = (0, S::Cost::ZERO, 0, 0);
        loop {
            monitor.admit(cost)?;
            monitor.tick(1)?;
            for start in starts {
                let root = self.root(start, moves, std::mem::take(&mut effort));
                monitor.budget.check()?;
                let Some(root) = root else { continue };
                let before = monitor.states;
                let nodes = if monitor.pool.threads() > 1 && largest >= WORTH_SHARING {
                    iteration.search_together(root, moves, monitor)
                } else {
                    iteration.search(root, moves, &mut |visited, is_solved| {
                        monitor.states += visited;
                        if is_solved { Ok(false) } else { monitor.tick(visited as usize).map(|()| true) }
                    })
                }?;
                if let Some(nodes) = nodes {
                    let mut states = Buffer::new(&monitor.budget);
                    states.extend(nodes.iter().map(|node| self.state(node)))?;
                    return Ok(Some(Route { states, cost }));
                }
                effort = monitor.states - before;
                largest = largest.max(effort);
            }
            (moves, cost) = (moves + 1, cost.checked_add(S::Cost::ONE).ok_or(Abort::OVERFLOW)?);
        }
    }
}

/// The nodes down to a goal, if there is one.
type Searched<T> = Result<Option<Vec<<T as Tree>::Node>>, Abort>;

struct Iteration<'a, S: Space, T> {
    rules: &'a Rules<'a, S>,
    tree: &'a T,
    budget: Budget,
}

/// Nodes of one depth, each with the place of its parent in the level above.
type Level<T> = Vec<(<T as Tree>::Node, usize)>;

impl<S: SyncSpace, T: Tree<State = S::State>> Iteration<'_, S, T> {
    /// Seeks the first goal exactly `moves` below `top`. `go_on` hears of the nodes visited and whether
    /// they hold that goal, and may stop it.
    #[inline(never)]
    fn search(
        &self,
        top: T::Node,
        moves: usize,
        go_on: &mut dyn FnMut(u64, bool) -> Result<bool, Abort>,
    ) -> Searched<T> {
        // For each depth, the children of the current batch above it, and how many of them are done.
        let (mut levels, mut done) = (vec![Level::<T>::new(); moves + 1], vec![0; moves + 1]);
        let (mut depth, mut visited, mut reservation, mut held) = (0, 0, Reservation::new(&self.budget), 0);
        levels[0].push((top, 0));
        loop {
            let batch = done[depth]..levels[depth].len().min(done[depth] + BATCH);
            (done[depth], visited) = (batch.end, visited + batch.len() as u64);
            if batch.is_empty() && depth == 0
                || visited >= STRIDE && !go_on(std::mem::take(&mut visited), false)?
            {
                go_on(visited, false)?;
                return Ok(None);
            } else if batch.is_empty() {
                depth -= 1;
            } else if let [level, below, ..] = &mut levels[depth..] {
                depth += 1;
                done[depth] = 0;
                let capacity = below.capacity();
                self.expand(level, batch, moves - depth, below);
                if below.capacity() > capacity {
                    held += below.capacity() - capacity;
                    reservation.cover::<(T::Node, usize)>(held)?;
                }
            } else {
                for at in batch {
                    let state = self.tree.state(&levels[depth][at].0);
                    if self.rules.is_goal(&state)? {
                        // A solution outranks a limit.
                        let _ = go_on(visited, true);
                        return Ok(Some(ancestors::<T>(&levels, at)));
                    }
                }
            }
        }
    }

    /// Makes `below` the children of some nodes of `level`.
    #[inline(never)]
    fn expand(&self, level: &Level<T>, batch: Range<usize>, left: usize, below: &mut Level<T>) {
        below.clear();
        cpu::tuned(
            #[inline(always)]
            || {
                for (parent, (node, _)) in (batch.start..).zip(&level[batch]) {
                    self.tree.children(node, left, &mut |child| below.push((child, parent)));
                }
            },
        );
    }

    /// Searches subtrees side by side. The first in order wins, so the path is the same as on one thread.
    fn search_together(&self, root: T::Node, moves: usize, monitor: &mut Monitor) -> Searched<T> {
        let (mut levels, mut tops) = (Vec::new(), vec![(root, 0)]);
        while tops.len() < SUBTREES && levels.len() < moves {
            let level = std::mem::take(&mut tops);
            self.expand(&level, 0..level.len(), moves - levels.len() - 1, &mut tops);
            monitor.states += level.len() as u64;
            levels.push(level);
        }
        let (winner, visited, ends) =
            (AtomicUsize::new(usize::MAX), AtomicU64::new(0), Mutex::new(Vec::new()));
        let mut jobs = tops.into_iter().enumerate();
        while jobs.len() > 0 && winner.load(Relaxed) == usize::MAX {
            let round = jobs.by_ref().take(ROUND * monitor.pool.threads());
            monitor.pool.share(round, |(job, (top, parent))| {
                let mut go_on = |nodes, _| {
                    visited.fetch_add(nodes, Relaxed);
                    self.budget.check().map(|()| job < winner.load(Relaxed))
                };
                if job < winner.load(Relaxed)
                    && let Some(end) = self.search(top, moves - levels.len(), &mut go_on).transpose()
                {
                    winner.fetch_min(job, Relaxed);
                    ends.lock().expect("no thread panics with the lock").push((job, parent, end));
                }
            });
            monitor.states += visited.swap(0, Relaxed);
            if winner.load(Relaxed) == usize::MAX {
                monitor.poll()?;
            }
        }
        let ends = ends.into_inner().expect("no thread panics with the lock");
        let Some((_, parent, end)) = ends.into_iter().min_by_key(|&(job, ..)| job) else { return Ok(None) };
        Ok(Some([ancestors::<T>(&levels, parent), end?].concat()))
    }
}

/// The nodes from the first level down to the one at `at` in the last.
fn ancestors<T: Tree>(levels: &[Level<T>], mut at: usize) -> Vec<T::Node> {
    let mut nodes = Vec::from_iter(levels.iter().rev().map(|level| {
        let node;
        (node, at) = level[at].clone();
        node
    }));
    nodes.reverse();
    nodes
}
