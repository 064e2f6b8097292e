//! IDA* on a [`Tree`], which does its own pruning.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::{Found, Route};
use crate::error::{Halt, Trouble};
use crate::limits::{Allowance, Buffer, Lease, Watch};
use crate::{Cost, Space, SyncSpace, Tree, cpu};

/// How many nodes of one depth are expanded together. They do not depend on each other, so their waits for
/// memory overlap.
const BATCH: usize = 64;
/// How many nodes are visited between two looks at the limits.
const STRIDE: u64 = 1024;
/// A pass is shared among threads if the one before it visited this many nodes.
const WORTH_SHARING: u64 = 1 << 17;
/// A shared pass is cut into at least this many subtrees, as they differ greatly in size.
const SUBTREES: usize = 1 << 10;
/// How many subtrees each thread takes between two reports of progress.
const ROUND: usize = 128;

/// A tree with its type erased.
pub trait Descent<S: Space>: Send + Sync {
    fn descend(&self, space: &S, starts: &[S::State], watch: &mut Watch<S::Cost>) -> Found<S>;
}

impl<S: SyncSpace, T: Tree<State = S::State>> Descent<S> for T {
    fn descend(&self, space: &S, starts: &[S::State], watch: &mut Watch<S::Cost>) -> Found<S> {
        let pass = Pass { space, tree: self, allowance: watch.allowance.clone() };
        let (mut moves, mut cost, mut effort, mut largest) = (0, S::Cost::ZERO, 0, 0);
        loop {
            watch.raise_bound(cost);
            for start in starts {
                let root = self.root(start, moves, std::mem::take(&mut effort));
                watch.allowance.check()?;
                let Some(root) = root else { continue };
                let before = watch.states;
                let nodes = if watch.crew.threads() > 1 && largest >= WORTH_SHARING {
                    pass.together(root, moves, watch)
                } else {
                    pass.dive(root, moves, &mut |visited| {
                        watch.states += visited;
                        watch.tick(visited as usize).map(|()| true)
                    })
                }?;
                if let Some(nodes) = nodes {
                    let mut states = Buffer::new(&watch.allowance);
                    states.extend(nodes.iter().map(|node| self.state(node)))?;
                    return Ok(Some(Route { states, cost }));
                }
                effort = watch.states - before;
                largest = largest.max(effort);
            }
            (moves, cost) = (moves + 1, cost.checked_add(S::Cost::ONE).ok_or(Trouble::OVERFLOW)?);
        }
    }
}

/// The nodes down to a goal, if there is one.
type Dived<S, T> = Result<Option<Vec<<T as Tree>::Node>>, Halt<S>>;

struct Pass<'a, S, T> {
    space: &'a S,
    tree: &'a T,
    allowance: Allowance,
}

/// Nodes of one depth, each with the place of its parent in the level above.
type Level<T> = Vec<(<T as Tree>::Node, usize)>;

impl<S: SyncSpace, T: Tree<State = S::State>> Pass<'_, S, T> {
    /// Seeks the first goal exactly `moves` below `top`. `go_on` hears of the nodes visited, and may call it off.
    #[inline(never)]
    fn dive(
        &self,
        top: T::Node,
        moves: usize,
        go_on: &mut dyn FnMut(u64) -> Result<bool, Trouble>,
    ) -> Dived<S, T> {
        // For each depth, the children of the batch in hand above it, and how many of them are done.
        let (mut levels, mut done) = (vec![Level::<T>::new(); moves + 1], vec![0; moves + 1]);
        let (mut depth, mut visited, mut lease, mut held) = (0, 0, Lease::new(&self.allowance), 0);
        levels[0].push((top, 0));
        loop {
            let batch = done[depth]..levels[depth].len().min(done[depth] + BATCH);
            (done[depth], visited) = (batch.end, visited + batch.len() as u64);
            if batch.is_empty() && depth == 0 || visited >= STRIDE && !go_on(std::mem::take(&mut visited))? {
                go_on(visited)?;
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
                    lease.cover::<(T::Node, usize)>(held)?;
                }
            } else {
                for at in batch {
                    let state = self.tree.state(&levels[depth][at].0);
                    if Halt::blame(&state, self.space.is_goal(&state))? {
                        // A solution outranks a limit.
                        let _ = go_on(visited);
                        return Ok(Some(lineage::<T>(&levels, at)));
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

    /// Dives into subtrees side by side. The first in order wins, so the path is the same as on one thread.
    fn together(&self, root: T::Node, moves: usize, watch: &mut Watch<S::Cost>) -> Dived<S, T> {
        let (mut levels, mut tops) = (Vec::new(), vec![(root, 0)]);
        while tops.len() < SUBTREES && levels.len() < moves {
            let level = std::mem::take(&mut tops);
            self.expand(&level, 0..level.len(), moves - levels.len() - 1, &mut tops);
            watch.states += level.len() as u64;
            levels.push(level);
        }
        let (winner, visited, ends) =
            (AtomicUsize::new(usize::MAX), AtomicU64::new(0), Mutex::new(Vec::new()));
        let mut jobs = tops.into_iter().enumerate();
        while jobs.len() > 0 && winner.load(Relaxed) == usize::MAX {
            let round = jobs.by_ref().take(ROUND * watch.crew.threads());
            watch.crew.share(round, |(job, (top, parent))| {
                let mut go_on = |nodes| {
                    visited.fetch_add(nodes, Relaxed);
                    self.allowance.check().map(|()| job < winner.load(Relaxed))
                };
                if job < winner.load(Relaxed)
                    && let Some(end) = self.dive(top, moves - levels.len(), &mut go_on).transpose()
                {
                    winner.fetch_min(job, Relaxed);
                    ends.lock().expect("no thread panics with the lock").push((job, parent, end));
                }
            });
            watch.states += visited.swap(0, Relaxed);
            // The dives look at the limits themselves.
            let _ = watch.tick(usize::MAX);
        }
        let ends = ends.into_inner().expect("no thread panics with the lock");
        let Some((_, parent, end)) = ends.into_iter().min_by_key(|&(job, ..)| job) else { return Ok(None) };
        Ok(Some([lineage::<T>(&levels, parent), end?].concat()))
    }
}

/// The nodes from the first level down to the one at `at` in the last.
fn lineage<T: Tree>(levels: &[Level<T>], mut at: usize) -> Vec<T::Node> {
    let mut nodes = Vec::from_iter(levels.iter().rev().map(|level| {
        let node;
        (node, at) = level[at].clone();
        node
    }));
    nodes.reverse();
    nodes
}
