//! IDA*: depth first, under a bound that rises to the least cost plus heuristic that it cut off.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::route::{Found, Route};
use crate::cost::Cost;
use crate::error::Abort;
use crate::kernel::Stack;
use crate::limits::{Budget, Buffer, CostMonitor};

/// The length of path past which it is quicker to look a hash up than to compare it with each on the path.
const SCANNED: usize = 128;

/// The states from a start to the current one.
struct Branch {
    /// Their places on the stack, and their hashes.
    places: Buffer<usize>,
    hashes: Buffer<u64>,
    /// The hashes past the first [`SCANNED`], with how often each occurs.
    deep: HashMap<u64, u32>,
}

impl Branch {
    fn new(budget: &Budget) -> Self {
        Self { places: Buffer::new(budget), hashes: Buffer::new(budget), deep: HashMap::default() }
    }

    /// The places of the states that have this hash.
    #[inline]
    fn places_of(&self, hash: u64) -> impl Iterator<Item = usize> {
        let maybe_deep = !self.deep.is_empty() && self.deep.contains_key(&hash);
        let suspects = if maybe_deep { self.hashes.len() } else { self.hashes.len().min(SCANNED) };
        (0..suspects).rev().filter(move |&at| self.hashes[at] == hash).map(|at| self.places[at])
    }

    #[inline]
    fn push(&mut self, place: usize, hash: u64) -> Result<(), Abort> {
        if self.hashes.len() >= SCANNED {
            self.deep.try_reserve(1).map_err(|_| Abort::MEMORY)?;
            *self.deep.entry(hash).or_default() += 1;
        }
        self.places.push(place).and_then(|()| self.hashes.push(hash))
    }

    #[inline]
    fn truncate(&mut self, len: usize) {
        for &hash in self.hashes.get(len.max(SCANNED)..).unwrap_or_default() {
            if let Entry::Occupied(mut count) = self.deep.entry(hash) {
                *count.get_mut() -= 1;
                if *count.get() == 0 {
                    count.remove();
                }
            }
        }
        self.places.truncate(len);
        self.hashes.truncate(len);
    }
}

struct Pending<C> {
    place: usize,
    cost: C,
    depth: usize,
}

/// One iteration under one bound. It does not recurse, so a long path cannot overflow the thread's stack.
struct Iteration<C> {
    bound: C,
    next_bound: Option<C>,
    overflowed: bool,
    pending: Buffer<Pending<C>>,
}

impl<C: Cost> Iteration<C> {
    /// Queues the state at `place`, unless it is past the bound.
    fn consider(
        &mut self,
        stack: &dyn Stack<C>,
        place: usize,
        cost: Option<C>,
        depth: usize,
    ) -> Result<(), Abort> {
        let Some(to_go) = stack.heuristic(place) else { return Ok(()) };
        match cost.and_then(|cost| Some((cost, cost.checked_add(to_go)?))) {
            Some((cost, total)) if total <= self.bound => {
                self.pending.push(Pending { place, cost, depth })?
            }
            Some((_, total)) => {
                self.next_bound = Some(self.next_bound.map_or(total, |least| least.min(total)))
            }
            None => self.overflowed = true,
        }
        Ok(())
    }

    fn run(&mut self, stack: &mut dyn Stack<C>, monitor: &mut CostMonitor<C>) -> Found<usize, C> {
        stack.restart()?;
        (0..stack.len()).try_for_each(|place| self.consider(stack, place, Some(C::ZERO), 0))?;
        let (mut branch, mut steps) = (Branch::new(&monitor.budget), Vec::new());
        while let Some(Pending { place, cost, depth }) = self.pending.pop() {
            branch.truncate(depth);
            // A cycle never helps, and a free one would never end.
            let hash = stack.hash(place);
            if branch.places_of(hash).any(|earlier| stack.are_equal(earlier, place)) {
                continue;
            }
            monitor.states += 1;
            branch.push(place, hash)?;
            if stack.is_goal(place)? {
                return Ok(Some(Route { states: branch.places, cost }));
            }
            monitor.tick(1)?;
            steps.clear();
            steps.extend_from_slice(stack.expand(place)?);
            for (at, next) in (place + 1..stack.len()).enumerate() {
                self.consider(
                    stack,
                    next,
                    cost.checked_add(steps.get(at).copied().unwrap_or(C::ONE)),
                    depth + 1,
                )?;
            }
        }
        Ok(None)
    }
}

/// The places on `stack` of the states from a start to a goal.
pub fn idastar<C: Cost>(stack: &mut dyn Stack<C>, monitor: &mut CostMonitor<C>) -> Found<usize, C> {
    let mut bound = C::ZERO;
    loop {
        monitor.raise_bound(bound);
        let mut iteration =
            Iteration { bound, next_bound: None, overflowed: false, pending: Buffer::new(&monitor.budget) };
        let found = iteration.run(stack, monitor)?;
        match iteration.next_bound {
            _ if found.is_some() => return Ok(found),
            Some(next_bound) => bound = next_bound,
            None if iteration.overflowed => return Err(Abort::OVERFLOW),
            None => return Ok(None),
        }
    }
}
