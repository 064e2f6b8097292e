//! IDA* on a [`Tree`], which does its own pruning.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::{Found, Route};
use crate::error::{Halt, Trouble};
use crate::limits::{Buffer, Watch};
use crate::{Cost, Space, SyncSpace, Tree, cpu};

/// How many nodes are visited between two looks at the limits.
const STRIDE: u64 = 1024;
/// A pass is shared among threads if the one before it visited this many nodes.
const WORTH_SHARING: u64 = 1 << 14;
/// A shared pass is cut into at least this many subtrees, as they differ greatly in size.
const SUBTREES: usize = 1 << 12;
/// How many subtrees each thread takes between two reports of progress.
const ROUND: usize = 128;

/// A tree with its type erased.
pub trait Descent<S: Space>: Send + Sync {
    fn descend(&self, space: &S, starts: &[S::State], watch: &mut Watch<S::Cost>) -> Found<S>;
}

impl<S: SyncSpace, T: Tree<State = S::State>> Descent<S> for T {
    fn descend(&self, space: &S, starts: &[S::State], watch: &mut Watch<S::Cost>) -> Found<S> {
        let pass = Pass { space, tree: self };
        let (mut moves, mut cost, mut effort, mut largest) = (0, S::Cost::ZERO, 0, 0);
        loop {
            watch.raise_bound(cost);
            for start in starts {
                let root = self.root(start, moves, std::mem::take(&mut effort));
                watch.allowance.check()?;
                let Some(root) = root else { continue };
                let before = watch.states;
                let nodes = if watch.threads() > 1 && largest >= WORTH_SHARING {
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
}

impl<S: SyncSpace, T: Tree<State = S::State>> Pass<'_, S, T> {
    /// Seeks a goal exactly `moves` below `top`. `go_on` hears of the nodes visited, and may call it off.
    #[inline(never)]
    fn dive(
        &self,
        top: T::Node,
        moves: usize,
        go_on: &mut dyn FnMut(u64) -> Result<bool, Trouble>,
    ) -> Dived<S, T> {
        cpu::tuned(
            #[inline(always)]
            || {
                // The path is indexed by the moves left, so it needs no popping.
                let (mut path, mut pending) = (vec![top.clone(); moves + 1], vec![(top, moves)]);
                let mut visited = 0;
                while let Some((node, left)) = pending.pop() {
                    visited += 1;
                    if visited == STRIDE && !go_on(std::mem::take(&mut visited))? {
                        break;
                    }
                    path[left] = node;
                    if let Some(after) = left.checked_sub(1) {
                        self.tree.children(&path[left], after, &mut |child| pending.push((child, after)));
                    } else if self.is_goal(&path[0])? {
                        // A solution outranks a limit.
                        let _ = go_on(visited);
                        path.reverse();
                        return Ok(Some(path));
                    }
                }
                go_on(visited)?;
                Ok(None)
            },
        )
    }

    fn is_goal(&self, node: &T::Node) -> Result<bool, Halt<S>> {
        let state = self.tree.state(node);
        Halt::blame(&state, self.space.is_goal(&state))
    }

    /// Dives into subtrees side by side. The first in order wins, so the path is the same as on one thread.
    fn together(&self, root: T::Node, moves: usize, watch: &mut Watch<S::Cost>) -> Dived<S, T> {
        // Each level's nodes, with the place of their parents in the level before.
        let mut levels = vec![vec![(root, 0)]];
        while let Some(level) = levels.last().filter(|level| level.len() < SUBTREES && levels.len() <= moves)
        {
            let mut next = Vec::new();
            for (parent, (node, _)) in level.iter().enumerate() {
                let first = next.len();
                self.tree.children(node, moves - levels.len(), &mut |child| next.push((child, parent)));
                next[first..].reverse();
            }
            watch.states += level.len() as u64;
            levels.push(next);
        }
        let (tops, allowance) = (levels.pop().unwrap_or_default(), watch.allowance.clone());
        let (winner, visited, ends) =
            (AtomicUsize::new(usize::MAX), AtomicU64::new(0), Mutex::new(Vec::new()));
        let mut jobs = tops.into_iter().enumerate();
        while jobs.len() > 0 && winner.load(Relaxed) == usize::MAX {
            let round = jobs.by_ref().take(ROUND * watch.threads());
            watch.share(round, |(job, (top, parent))| {
                let mut go_on = |nodes| {
                    visited.fetch_add(nodes, Relaxed);
                    allowance.check().map(|()| job < winner.load(Relaxed))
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
        let Some((_, mut parent, end)) = ends.into_iter().min_by_key(|&(job, ..)| job) else {
            return Ok(None);
        };
        let mut path = end?;
        for level in levels.iter().rev() {
            path.insert(0, level[parent].0.clone());
            parent = level[parent].1;
        }
        Ok(Some(path))
    }
}
