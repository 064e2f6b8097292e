//! The least cost from each reachable state to a goal.

use super::batches::Batches;
use super::reversed::ReversedEdges;
use crate::cost::Cost;
use crate::cpu;
use crate::error::Abort;
use crate::kernel::{ChunkSize, Edges};
use crate::limits::{Budget, Buffer, Monitor};
use crate::outcome::Layer;
use crate::space::Costs;
use crate::store::{Frontier, Order};

pub struct CostToGo<C> {
    /// For each id, its place in `layers` counted from 1, or 0 if it reaches no goal.
    levels: Buffer<u32>,
    pub layers: Buffer<Layer<C>>,
}

impl<C: Cost> CostToGo<C> {
    /// `states` are all that can be reached, and `goals` are the goals among them.
    pub fn new(
        batches: &mut Batches<C>,
        states: &[u32],
        goals: &[u32],
        costs: Costs,
        monitor: &mut Monitor,
    ) -> Result<Self, Abort> {
        if goals.is_empty() {
            return Self::unknown(0, &monitor.budget);
        }
        let ids = states.iter().max().map_or(0, |&largest| u64::from(largest) + 1);
        if costs == Costs::Unit {
            let mut guess = Self::unknown(ids, &monitor.budget)?;
            if guess.spread_forward(batches, goals, monitor)? && guess.is_closed(batches, states, monitor)? {
                return Ok(guess);
            }
        }
        let reversed = ReversedEdges::new(batches, states, ids, costs, monitor)?;
        let mut to_go = Self::unknown(ids, &monitor.budget)?;
        to_go.spread_backward(&reversed, goals, costs, monitor).map(|()| to_go)
    }

    fn unknown(ids: u64, budget: &Budget) -> Result<Self, Abort> {
        Ok(Self { levels: Buffer::zeroed(budget, ids)?, layers: Buffer::new(budget) })
    }

    /// The place of `id` among the layers, counted from 1, or 0 if it reaches no goal.
    #[inline]
    pub fn level(&self, id: u32) -> u32 {
        self.levels.get(id as usize).copied().unwrap_or(0)
    }

    #[inline]
    pub fn get(&self, id: u32) -> Option<C> {
        Some(self.layers[(self.level(id) as usize).checked_sub(1)?].cost)
    }

    /// How many states can reach a goal.
    pub fn alive(&self) -> u64 {
        self.layers.iter().map(|layer| layer.states).sum()
    }

    /// Runs BFS from the goals by the forward moves, as if each could be undone, and returns whether that held up:
    /// the best move from each state but a goal must lead exactly one layer down.
    ///
    /// That is Bellman's equation, which only the true costs satisfy. So if the levels are also
    /// [closed](Self::is_closed), they are proved, whether or not the moves are reversible.
    fn spread_forward(
        &mut self,
        batches: &mut Batches<C>,
        goals: &[u32],
        monitor: &mut Monitor,
    ) -> Result<bool, Abort> {
        let (mut layer, mut next) = (Buffer::new(&monitor.budget), Buffer::new(&monitor.budget));
        let mut cost = Some(C::ZERO);
        layer.extend_from_slice(goals)?;
        goals.iter().for_each(|&id| self.levels[id as usize] = 1);
        while !layer.is_empty() {
            // The true costs may yet fit.
            let Some(here) = cost else { return Ok(false) };
            self.layers.push(Layer { cost: here, states: layer.len() as u64 })?;
            let (levels, level) = (&mut self.levels, self.layers.len() as u32);
            let each = &mut |_: &_, edges: &Edges<C>| {
                spread(levels, level, (&edges.targets, &edges.ends), &mut next)
            };
            if !batches.all(&layer, monitor, each)? {
                return Ok(false);
            }
            std::mem::swap(&mut layer, &mut next);
            next.clear();
            cost = here.checked_add(C::ONE);
        }
        Ok(true)
    }

    /// Whether no state without a level has a move to a state with one.
    fn is_closed(
        &self,
        batches: &mut Batches<C>,
        states: &[u32],
        monitor: &mut Monitor,
    ) -> Result<bool, Abort> {
        if self.alive() == states.len() as u64 {
            return Ok(true);
        }
        let mut outside = Buffer::new(&monitor.budget);
        for states in states.chunks(ChunkSize::SUCCESSORS) {
            monitor.tick(1)?;
            outside.clear();
            states.iter().filter(|&&id| self.level(id) == 0).try_for_each(|&id| outside.push(id))?;
            let stay = &mut |_: &_, edges: &Edges<C>| Ok(edges.targets.iter().all(|&id| self.level(id) == 0));
            if !batches.all(&outside, monitor, stay)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn spread_backward(
        &mut self,
        reversed: &ReversedEdges<C>,
        goals: &[u32],
        costs: Costs,
        monitor: &mut Monitor,
    ) -> Result<(), Abort> {
        let mut frontier = Frontier::new(goals, (Order::Backward, costs), |_| None, &monitor.budget)?;
        let (mut next, mut edges) = (frontier.top, Edges::new(&monitor.budget));
        while let Some(top) = next {
            monitor.tick(1)?;
            match self.layers.last_mut() {
                Some(layer) if layer.cost == top.cost => layer.states += 1,
                _ => self.layers.push(Layer { cost: top.cost, states: 1 })?,
            }
            self.levels[top.id as usize] = self.layers.len() as u32;
            reversed.list(top.id, &mut edges)?;
            edges.relax(&mut frontier, top, |_| None, |_, _| {})?;
            next = frontier.pop()?;
        }
        frontier.require_complete()
    }
}

/// Takes the targets of some states at `level`, with the end of each state's own. It gives the next level to
/// those that have none and adds them to `next`, and returns whether each state is one above its lowest target.
fn spread(
    levels: &mut [u32],
    level: u32,
    (targets, ends): (&[u32], &[usize]),
    next: &mut Buffer<u32>,
) -> Result<bool, Abort> {
    targets.iter().for_each(|&target| cpu::prefetch(levels, target as usize));
    // Room is made for all and the new ones are kept, so that no branch waits for a look-up.
    let (mut start, mut kept, mut holds) = (0, next.len(), true);
    next.extend_from_slice(targets)?;
    for &end in ends {
        let mut lowest = u32::MAX;
        for &target in &targets[std::mem::replace(&mut start, end)..end] {
            let slot = levels.get_mut(target as usize).ok_or(Abort::RETRACE)?;
            let is_new = *slot == 0;
            *slot = std::hint::select_unpredictable(is_new, level.saturating_add(1), *slot);
            lowest = lowest.min(*slot);
            next[kept] = target;
            kept += usize::from(is_new);
        }
        holds &= level == 1 || lowest == level - 1;
    }
    next.truncate(kept);
    Ok(holds)
}
