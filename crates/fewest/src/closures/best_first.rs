//! Dijkstra's algorithm and A* on closures, a state at a time.

use std::hash::Hash;
use std::ops::Range;

use super::growth::{bytes, push};
use super::open_list::OpenList;
use super::state_table::StateTable;
use super::stop::Stop;
use crate::cost::Cost;
use crate::outcome::Reason;

/// The parent of a state that has been reached only at more than the cost type holds.
const UNREACHED: u32 = u32::MAX;

/// The best way found to a state. Packed, so that a 64-bit cost and a parent take 12 bytes.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Record<C: Copy> {
    cost: C,
    parent: u32,
}

/// What the closures said of a state. An inconsistent estimate can make A* expand it again, and they are asked once.
struct Memo<C> {
    estimate: C,
    /// Its places in `edges`, once it has been expanded.
    edges: Range<u32>,
    is_expanded: bool,
    is_open: bool,
}

/// A search under way. Its methods run A* if they are `GUIDED`, and must all be given the same table.
pub struct BestFirst<T, C: Cost> {
    records: Vec<Record<C>>,
    open: OpenList<C>,
    memos: Vec<Memo<C>>,
    /// In A*, the target and the cost of each move made.
    edges: Vec<(u32, C)>,
    /// In a large table, the successors of one state wait here with their hashes, so that their cache misses overlap.
    batch: Vec<(T, u64, C)>,
    overflowed: bool,
    /// Whether a state has got cheaper since it was expanded.
    reopened: bool,
}

impl<T, C: Cost> Default for BestFirst<T, C> {
    fn default() -> Self {
        let (records, open, memos, edges, batch) = Default::default();
        Self { records, open, memos, edges, batch, overflowed: false, reopened: false }
    }
}

impl<T: Clone + Eq + Hash, C: Cost> BestFirst<T, C> {
    pub fn bytes(&self) -> usize {
        bytes(&self.records)
            + self.open.bytes()
            + bytes(&self.memos)
            + bytes(&self.edges)
            + bytes(&self.batch)
    }

    /// The states from the start to a cheapest goal, and their cost. `table` must hold only the start.
    pub fn run<const GUIDED: bool, I: IntoIterator<Item = (T, C)>>(
        &mut self,
        table: &mut StateTable<T>,
        mut successors: impl FnMut(&T) -> I,
        mut estimate: impl FnMut(&T) -> C,
        mut is_goal: impl FnMut(&T) -> bool,
        stop: &mut Stop<C>,
    ) -> Result<Option<(Vec<T>, C)>, Reason> {
        self.restart::<GUIDED>(estimate(&table.states[0]))?;
        while let Some((key, id)) = self.pop::<GUIDED>()? {
            stop.lower_bound = key;
            let state = &table.states[id as usize];
            if stop.is_past_cost_limit() {
                return Err(Reason::CostLimit);
            } else if GUIDED && self.memos[id as usize].is_expanded {
                self.expand_again((key, id))?;
            } else if is_goal(state) {
                let cost = if GUIDED && self.reopened {
                    self.cost_of_path(id)?
                } else {
                    self.records[id as usize].cost
                };
                return Ok(Some((table.path(id, |id| self.records[id as usize].parent)?, cost)));
            } else {
                let moves = successors(state);
                self.expand::<GUIDED>(table, (key, id), moves, &mut estimate)?;
            }
            stop.check(table.states.len())?;
        }
        Ok(None)
    }

    /// Queues the start, whose estimate this is.
    pub fn restart<const GUIDED: bool>(&mut self, estimate: C) -> Result<(), Reason> {
        self.records.clear();
        self.open.clear();
        self.memos.clear();
        self.edges.clear();
        self.batch.clear();
        (self.overflowed, self.reopened) = (false, false);
        self.add::<GUIDED>(estimate)?;
        self.relax::<GUIDED>((C::ZERO, 0), Some(C::ZERO), 0)
    }

    /// The key and the id of the next state to expand. There is none only if no state was passed over.
    #[inline(always)]
    pub fn pop<const GUIDED: bool>(&mut self) -> Result<Option<(C, u32)>, Reason> {
        // A state that was reached more cheaply has left a stale entry, whose key is no lower.
        while let Some((key, id)) = self.open.pop()? {
            let at = id as usize;
            if if GUIDED {
                std::mem::take(&mut self.memos[at].is_open)
            } else {
                key == { self.records[at].cost }
            } {
                return Ok(Some((key, id)));
            }
        }
        let missed = self.overflowed && self.records.iter().any(|record| record.parent == UNREACHED);
        if missed { Err(Reason::Overflow) } else { Ok(None) }
    }

    /// Takes in the `moves` of the state that was just popped.
    #[inline(always)]
    pub fn expand<const GUIDED: bool>(
        &mut self,
        table: &mut StateTable<T>,
        top: (C, u32),
        moves: impl IntoIterator<Item = (T, C)>,
        estimate: &mut impl FnMut(&T) -> C,
    ) -> Result<(), Reason> {
        let (cost, first) = (self.records[top.1 as usize].cost, self.edges.len() as u32);
        let is_batched = table.is_large();
        for (next, step) in moves {
            let hash = table.hash(&next);
            if step < C::ZERO {
                return Err(Reason::NegativeCost);
            } else if is_batched {
                table.prefetch_slot(hash);
                push(&mut self.batch, (next, hash, step))?;
            } else {
                self.take::<GUIDED>(table, (top, cost), (next, hash, step), estimate)?;
            }
        }
        if is_batched {
            let mut batch = std::mem::take(&mut self.batch);
            batch.iter().for_each(|&(_, hash, _)| table.prefetch_state(hash));
            for successor in batch.drain(..) {
                self.take::<GUIDED>(table, (top, cost), successor, estimate)?;
            }
            self.batch = batch;
        }
        if GUIDED {
            let memo = &mut self.memos[top.1 as usize];
            (memo.edges, memo.is_expanded) = (first..self.edges.len() as u32, true);
        }
        Ok(())
    }

    #[inline(always)]
    fn take<const GUIDED: bool>(
        &mut self,
        table: &mut StateTable<T>,
        (top, cost): ((C, u32), C),
        (next, hash, step): (T, u64, C),
        estimate: &mut impl FnMut(&T) -> C,
    ) -> Result<(), Reason> {
        let (id, is_new) = table.intern(hash, next)?;
        if is_new {
            self.add::<GUIDED>(estimate(&table.states[id as usize]))?;
        }
        if GUIDED {
            push(&mut self.edges, (id, step))?;
        }
        self.relax::<GUIDED>(top, cost.checked_add(step), id)
    }

    #[inline(never)]
    fn expand_again(&mut self, top: (C, u32)) -> Result<(), Reason> {
        let cost = self.records[top.1 as usize].cost;
        self.memos[top.1 as usize].edges.clone().try_for_each(|at| {
            let (id, step) = self.edges[at as usize];
            self.relax::<true>(top, cost.checked_add(step), id)
        })
    }

    #[inline(always)]
    fn add<const GUIDED: bool>(&mut self, estimate: C) -> Result<(), Reason> {
        if GUIDED {
            let estimate = estimate.max(C::ZERO);
            push(&mut self.memos, Memo { estimate, edges: 0..0, is_expanded: false, is_open: false })?;
        }
        push(&mut self.records, Record { cost: C::ZERO, parent: UNREACHED })
    }

    /// Queues `id` if `cost` is the least found for it.
    #[inline(always)]
    fn relax<const GUIDED: bool>(
        &mut self,
        (floor, parent): (C, u32),
        cost: Option<C>,
        id: u32,
    ) -> Result<(), Reason> {
        let record = &mut self.records[id as usize];
        if record.parent != UNREACHED && cost.is_none_or(|cost| cost >= { record.cost }) {
            return Ok(());
        }
        // No solution costs less than the parent's key, so keys need never fall.
        let key = |cost: C| Some(cost.checked_add(self.memos[id as usize].estimate)?.max(floor));
        let Some((cost, key)) = cost.zip(if GUIDED { cost.and_then(key) } else { cost }) else {
            self.overflowed = true;
            return Ok(());
        };
        *record = Record { cost, parent };
        if GUIDED {
            let memo = &mut self.memos[id as usize];
            memo.is_open = true;
            self.reopened |= memo.is_expanded;
        }
        self.open.push(key, id)
    }

    /// Under an estimate that is too high, a state on the path can have got cheaper since the goal was queued.
    fn cost_of_path(&self, mut id: u32) -> Result<C, Reason> {
        let mut cost = C::ZERO;
        while id != 0 {
            let parent = self.records[id as usize].parent;
            let Range { start, end } = self.memos[parent as usize].edges;
            let steps = self.edges[start as usize..end as usize].iter().filter(|&&(target, _)| target == id);
            let total = steps.map(|&(_, step)| step).min().and_then(|step| cost.checked_add(step));
            (cost, id) = (total.ok_or(Reason::Overflow)?, parent);
        }
        Ok(cost)
    }
}
