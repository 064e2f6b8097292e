//! The states and moves that lie on some cheapest path.

use foldhash::{HashMap, HashSet};
use num_bigint::BigUint;

use super::Cheapest;
use super::moves::successors;
use crate::error::{Halt, Trouble};
use crate::limits::{Buffer, Lease, Watch};
use crate::{Cost, Costs, Space};

/// With no free moves they form no cycle, and each of them leads on to a goal.
pub struct Web<'a, S: Space> {
    space: &'a S,
    search: Box<dyn Cheapest<S> + Send + Sync + 'a>,
    /// A bit for each id.
    members: Buffer<u64>,
    /// The members' costs and ids, dearest first.
    by_cost: Buffer<(S::Cost, u32)>,
    pub starts: Vec<S::State>,
    pub cost: S::Cost,
}

impl<'a, S: Space> Web<'a, S> {
    /// Searches, then works back from the goals. `None` if there is no path.
    pub fn new(
        space: &'a S,
        mut search: Box<dyn Cheapest<S> + Send + Sync + 'a>,
        starts: &[S::State],
        watch: &mut Watch<S::Cost>,
    ) -> Result<Option<Self>, Halt<S>> {
        search.plant(starts)?;
        let Some(least) = search.settle(watch)? else { return Ok(None) };
        let (mut by_cost, mut largest_id) = (Buffer::new(&watch.allowance), 0);
        for (id, cost) in search.records().iter().filter(|&(_, cost)| cost <= least) {
            watch.tick(1)?;
            by_cost.push((cost, id))?;
            largest_id = id;
        }
        by_cost.sort_unstable_by(|one, other| other.cmp(one));
        let members = Buffer::zeroed(&watch.allowance, u64::from(largest_id) / 64 + 1)?;
        let mut web = Self { space, search, members, by_cost, starts: Vec::new(), cost: least };

        let mut kept = 0;
        for at in 0..web.by_cost.len() {
            watch.tick(1)?;
            let (cost, id) = web.by_cost[at];
            if web.leads_on(&web.search.state(id), cost)? {
                web.members[id as usize / 64] |= 1 << (id % 64);
                web.by_cost[kept] = (cost, id);
                kept += 1;
            }
        }
        web.by_cost.truncate(kept);
        let mut met = HashSet::default();
        let useful =
            |start: &&S::State| web.member(start, Some(S::Cost::ZERO)).is_some_and(|id| met.insert(id));
        web.starts = starts.iter().filter(useful).cloned().collect();
        Ok(Some(web))
    }

    /// The id of `state`, if it is a member and `cost` is its least.
    pub fn member(&self, state: &S::State, cost: Option<S::Cost>) -> Option<u32> {
        let id = self.search.id(state)?;
        let is_member = self.members.get(id as usize / 64)? >> (id % 64) & 1 == 1;
        (is_member && self.search.records().cost(id) == cost).then_some(id)
    }

    /// Whether `state` is a goal or has a move to a member. Every dearer member must be known.
    fn leads_on(&self, state: &S::State, cost: S::Cost) -> Result<bool, Halt<S>> {
        let at_least = self.space.estimate(state).bound().and_then(|to_go| cost.checked_add(to_go));
        if at_least.is_none_or(|at_least| at_least > self.cost) {
            return Ok(false);
        }
        let mut leads_on = cost == self.cost && Halt::blame(state, self.space.is_goal(state))?;
        if cost < self.cost || self.space.costs() != Costs::Unit {
            successors(self.space, self.space.costs(), state, |next, step| {
                leads_on = leads_on || self.member(&next, cost.checked_add(step)).is_some();
                if step == S::Cost::ZERO { Err(Trouble::FreeMove) } else { Ok(()) }
            })?;
        }
        Ok(leads_on)
    }

    /// The number of paths. Each state passes its own count on and drops it, so few are held at once.
    pub fn count(&self, watch: &mut Watch<S::Cost>) -> Result<BigUint, Halt<S>> {
        let ids = self.starts.iter().filter_map(|start| self.search.id(start));
        let mut ways: HashMap<u32, BigUint> = ids.map(|id| (id, 1u8.into())).collect();
        let (mut total, mut lease, mut words) = (BigUint::ZERO, Lease::new(&watch.allowance), 0);
        for &(cost, id) in self.by_cost.iter().rev() {
            watch.tick(1)?;
            let Some(here) = ways.remove(&id) else { continue };
            if cost == self.cost {
                total += here;
                continue;
            }
            // An upper bound: a table entry with its slack, and the longest number with room to double.
            words = words.max(here.bits() as usize / 32 + 16);
            lease.cover::<u64>(ways.len().saturating_mul(words))?;
            successors(self.space, self.space.costs(), &self.search.state(id), |next, step| {
                if let Some(next) = self.member(&next, cost.checked_add(step)) {
                    *ways.entry(next).or_default() += &here;
                }
                Ok(())
            })?;
        }
        Ok(total)
    }
}
