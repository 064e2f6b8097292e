//! Breadth-first search in a block store, which makes its own layers. The kernel tests goals and retraces.

use super::bfs::{LayerSource, LayerStore};
use super::key_query::KeyQuery;
use super::retrace;
use crate::error::Abort;
use crate::kernel::Kernel;
use crate::limits::{Buffer, Monitor};
use crate::store::Sink;
use crate::store::blocks::{Arrangements, Blocks, Tiles, ZeroOneTiles};

/// How many of the starts have their moves checked.
const CHECKED_STARTS: usize = 8;

pub struct BlockBfs<'a, B> {
    query: KeyQuery<'a>,
    blocks: B,
    /// The keys in the current layer, once there is one.
    in_layer: Option<u64>,
    goal: Option<u64>,
}

impl<'a, B: Blocks> BlockBfs<'a, B> {
    pub fn new(query: KeyQuery<'a>, blocks: B) -> Self {
        Self { query, blocks, in_layer: None, goal: None }
    }

    fn seed(&mut self, monitor: &mut Monitor) -> Result<u64, Abort> {
        let KeyQuery { kernel, starts, .. } = &mut self.query;
        let count = self.blocks.seed(starts, monitor)?;
        check_moves(&mut **kernel, &starts[..starts.len().min(CHECKED_STARTS)], &|key| {
            self.blocks.neighbours(key)
        })?;
        Ok(count)
    }

    /// Looks up the goals or tests the layer, whichever is shorter. No earlier layer had a goal.
    fn goal_in_layer(&mut self, monitor: &mut Monitor) -> Result<Option<u64>, Abort> {
        if let Some(goals) =
            self.query.goals.as_ref().filter(|goals| Some(goals.len() as u64) <= self.in_layer)
        {
            return Ok(goals.iter().copied().find(|&goal| self.blocks.is_reached(goal)));
        }
        let goal = retrace::first_goal(&mut *self.query.kernel, &|each| self.blocks.scan(each), monitor)?;
        Ok(goal.first().copied())
    }
}

impl<B: Blocks> LayerSource for BlockBfs<'_, B> {
    fn advance(&mut self, monitor: &mut Monitor) -> Result<u64, Abort> {
        let count = if self.in_layer.is_none() { self.seed(monitor) } else { self.blocks.expand(monitor) }?;
        monitor.states += count;
        Ok(*self.in_layer.insert(count))
    }

    fn has_goal(&mut self, monitor: &mut Monitor) -> Result<bool, Abort> {
        self.goal = self.goal_in_layer(monitor)?;
        Ok(self.goal.is_some())
    }
}

impl<B: BlockPath> LayerStore for BlockBfs<'_, B> {
    fn scan(&self, each: &mut Sink<'_>) -> Result<(), Abort> {
        self.blocks.scan(each)
    }

    fn path(&mut self, depth: usize, monitor: &mut Monitor) -> Result<Buffer<u64>, Abort> {
        let goal = self.goal.ok_or(Abort::RETRACE)?;
        self.blocks.retrace(&mut *self.query.kernel, (goal, depth), monitor)
    }
}

/// Blocks that can rebuild a path.
pub trait BlockPath: Blocks {
    /// The keys from a start to `end`, which is a key and the depth of its layer.
    fn retrace(
        &mut self,
        kernel: &mut dyn Kernel,
        end: (u64, usize),
        monitor: &mut Monitor,
    ) -> Result<Buffer<u64>, Abort>;
}

impl BlockPath for Arrangements {
    fn retrace(
        &mut self,
        kernel: &mut dyn Kernel,
        (end, depth): (u64, usize),
        monitor: &mut Monitor,
    ) -> Result<Buffer<u64>, Abort> {
        self.keep_only_marks();
        retrace::by_marks(kernel, end, depth, &|key| self.mark(key), monitor)
    }
}

impl BlockPath for Tiles<'_> {
    fn retrace(
        &mut self,
        _: &mut dyn Kernel,
        end: (u64, usize),
        monitor: &mut Monitor,
    ) -> Result<Buffer<u64>, Abort> {
        self.path(end, monitor)
    }
}

impl BlockPath for ZeroOneTiles<'_> {
    fn retrace(
        &mut self,
        _: &mut dyn Kernel,
        (end, _): (u64, usize),
        monitor: &mut Monitor,
    ) -> Result<Buffer<u64>, Abort> {
        self.path(end, monitor)
    }
}

/// Fails unless the rules have the moves that a store assumes, from each of `keys`.
pub fn check_moves(
    kernel: &mut dyn Kernel,
    keys: &[u64],
    assumed: &dyn Fn(u64) -> Vec<u64>,
) -> Result<(), Abort> {
    let mut actual = Vec::new();
    for &key in keys {
        kernel.neighbours(key, &mut actual)?;
        let assumed = Vec::from_iter(assumed(key).into_iter().map(Some));
        let within = |some: &[_], all: &[_]| some.iter().all(|next| *next == Some(key) || all.contains(next));
        if !within(&assumed, &actual) || !within(&actual, &assumed) {
            return Err(Abort::MOVES);
        }
    }
    Ok(())
}
