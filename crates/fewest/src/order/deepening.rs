//! IDA*: depth first, under a bound that rises to the least cost plus estimate that it turned away.

use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;

use super::moves::successors;
use super::{Found, Route};
use crate::error::{Halt, Trouble};
use crate::limits::{Allowance, Buffer, Watch};
use crate::{Cost, Space, cpu};

/// The length of path past which it is quicker to hash a state than to compare it with each on the path.
const SCANNED: usize = 128;

/// The path from a start to the state in hand.
struct Stack<T> {
    states: Buffer<T>,
    /// The hashes of the states past the first [`SCANNED`], with how often each occurs.
    deep: HashMap<u64, u32>,
}

impl<T: Eq + Hash> Stack<T> {
    fn new(allowance: &Allowance) -> Self {
        Self { states: Buffer::new(allowance), deep: HashMap::default() }
    }

    #[inline(always)]
    fn contains(&self, state: &T) -> bool {
        let maybe_deep = !self.deep.is_empty() && self.deep.contains_key(&self.deep.hasher().hash_one(state));
        let suspects = if maybe_deep { self.states.len() } else { self.states.len().min(SCANNED) };
        self.states[..suspects].iter().rev().any(|earlier| earlier == state)
    }

    #[inline(always)]
    fn push(&mut self, state: T) -> Result<(), Trouble> {
        if self.states.len() >= SCANNED {
            self.deep.try_reserve(1).map_err(|_| Trouble::MEMORY)?;
            *self.deep.entry(self.deep.hasher().hash_one(&state)).or_default() += 1;
        }
        self.states.push(state)
    }

    #[inline(always)]
    fn truncate(&mut self, len: usize) {
        for state in self.states.get(len.max(SCANNED)..).unwrap_or_default() {
            if let Entry::Occupied(mut count) = self.deep.entry(self.deep.hasher().hash_one(state)) {
                *count.get_mut() -= 1;
                if *count.get() == 0 {
                    count.remove();
                }
            }
        }
        self.states.truncate(len);
    }
}

struct Pending<S: Space> {
    state: S::State,
    cost: S::Cost,
    depth: usize,
}

/// One pass under one bound. It keeps its own stack, so a long path cannot overflow the thread's.
struct Pass<S: Space> {
    bound: S::Cost,
    next_bound: Option<S::Cost>,
    overflowed: bool,
    pending: Buffer<Pending<S>>,
}

impl<S: Space> Pass<S> {
    #[inline(always)]
    fn offer(
        &mut self,
        space: &S,
        state: S::State,
        cost: Option<S::Cost>,
        depth: usize,
    ) -> Result<(), Trouble> {
        let Some(to_go) = space.estimate(&state).bound() else { return Ok(()) };
        match cost.and_then(|cost| Some((cost, cost.checked_add(to_go)?))) {
            Some((cost, total)) if total <= self.bound => {
                self.pending.push(Pending { state, cost, depth })?
            }
            Some((_, total)) => {
                self.next_bound = Some(self.next_bound.map_or(total, |least| least.min(total)))
            }
            None => self.overflowed = true,
        }
        Ok(())
    }

    #[inline(always)]
    fn run(&mut self, space: &S, watch: &mut Watch<S::Cost>) -> Found<S> {
        let (costs, mut path) = (space.costs(), Stack::new(&watch.allowance));
        while let Some(Pending { state, cost, depth }) = self.pending.pop() {
            path.truncate(depth);
            // A cycle never helps, and a free one would never end.
            if path.contains(&state) {
                continue;
            }
            watch.states += 1;
            if Halt::blame(&state, space.is_goal(&state))? {
                path.push(state)?;
                return Ok(Some(Route { states: path.states, cost }));
            }
            watch.tick(1)?;
            successors(
                space,
                costs,
                &state,
                #[inline(always)]
                |next, step| self.offer(space, next, cost.checked_add(step), depth + 1),
            )?;
            path.push(state)?;
        }
        Ok(None)
    }
}

pub fn deepen<S: Space>(space: &S, starts: &[S::State], watch: &mut Watch<S::Cost>) -> Found<S> {
    let mut bound = S::Cost::ZERO;
    loop {
        watch.raise_bound(bound);
        let mut pass =
            Pass { bound, next_bound: None, overflowed: false, pending: Buffer::new(&watch.allowance) };
        for start in starts {
            pass.offer(space, start.clone(), Some(S::Cost::ZERO), 0)?;
        }
        let found = cpu::tuned(
            #[inline(always)]
            || pass.run(space, watch),
        )?;
        match pass.next_bound {
            _ if found.is_some() => return Ok(found),
            Some(next_bound) => bound = next_bound,
            None if pass.overflowed => return Err(Trouble::OVERFLOW.into()),
            None => return Ok(None),
        }
    }
}
