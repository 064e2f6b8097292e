//! The abstract states that can be reached, with every edge between them.

use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::effort::{Effort, Exhausted};
use crate::packed::{Matcher, Successors};

pub const KEY_WORDS: usize = 2;
pub type Key = [u64; KEY_WORDS];

/// The distance of a state from which no goal can be reached.
pub const DEAD: u32 = u32::MAX;
/// Greater distances are cut down to this, so that a sum of one for each cell is below [`DEAD`].
pub const FURTHEST: u32 = 1 << 21;

/// The most memory that is held for a state and for an edge, while the tables grow.
const STATE_BYTES: usize = 120;
const EDGE_BYTES: usize = 24;

pub struct TransitionSystem {
    pub states: Vec<Key>,
    /// Where the edges into each state begin, and then where they end.
    firsts: Vec<u32>,
    /// The state that each comes from, and its operator.
    edges: Vec<(u32, u32)>,
}

impl TransitionSystem {
    /// It fails if it would take more than `room` bytes.
    pub fn explore(
        roots: impl Iterator<Item = Key>,
        (operators, forbidden): (&Successors, &Matcher),
        room: usize,
        effort: &mut Effort,
    ) -> Result<Self, Exhausted> {
        let (mut states, mut ids) = (Vec::new(), HashMap::<Key, u32>::default());
        let mut intern = |states: &mut Vec<Key>, key| {
            *ids.entry(key).or_insert_with(|| {
                states.push(key);
                states.len() as u32 - 1
            })
        };
        roots.for_each(|root| _ = intern(&mut states, root));
        let (mut ends, mut edges) = (Vec::new(), Vec::new());
        while let Some(&state) = states.get(ends.len()) {
            let before = edges.len();
            operators.for_each(&state, |operator, next, _| {
                if next != state && !forbidden.any(&next) {
                    edges.push((intern(&mut states, next), operator as u32));
                }
            });
            ends.push(edges.len() as u32);
            effort.spend(12 + 4 * (edges.len() - before))?;
            if states.len() * STATE_BYTES + edges.len() * EDGE_BYTES > room.min(u32::MAX as usize) {
                return Err(Exhausted);
            }
        }
        drop(ids);
        Ok(Self::reversed(states, &ends, &edges))
    }

    /// Sorts the edges by their targets, by counting.
    fn reversed(states: Vec<Key>, ends: &[u32], forward: &[(u32, u32)]) -> Self {
        let (mut firsts, mut edges) = (vec![0; states.len() + 1], vec![(0, 0); forward.len()]);
        forward.iter().for_each(|&(to, _)| firsts[to as usize] += 1);
        (1..firsts.len()).for_each(|state| firsts[state] += firsts[state - 1]);
        let mut begin = 0;
        for (from, &end) in (0..).zip(ends) {
            for &(to, operator) in &forward[begin..end as usize] {
                firsts[to as usize] -= 1;
                edges[firsts[to as usize] as usize] = (from, operator);
            }
            begin = end as usize;
        }
        Self { states, firsts, edges }
    }

    fn edges_into(&self, state: usize) -> &[(u32, u32)] {
        &self.edges[self.firsts[state] as usize..self.firsts[state + 1] as usize]
    }

    /// The least cost from each state to a goal, by Dijkstra's algorithm. It raises each operator's entry in
    /// `saturated` to the least cost that leaves those as they are.
    pub fn distances(
        &self,
        is_goal: impl Fn(&Key) -> bool,
        costs: &[u32],
        saturated: &mut [u32],
        effort: &mut Effort,
    ) -> Result<Vec<u32>, Exhausted> {
        effort.spend(2 * self.states.len() + self.edges.len())?;
        let mut distances =
            Vec::from_iter(self.states.iter().map(|state| if is_goal(state) { 0 } else { DEAD }));
        let goals = (0..self.states.len() as u32).filter(|&state| distances[state as usize] == 0);
        let mut open = BTreeMap::from([(0, Vec::from_iter(goals))]);
        while let Some((distance, bucket)) = open.pop_first() {
            for state in bucket.into_iter().map(|state| state as usize) {
                if distances[state] != distance {
                    continue;
                }
                for &(from, operator) in self.edges_into(state) {
                    let through = FURTHEST.min(distance + costs[operator as usize]);
                    if through < distances[from as usize] {
                        distances[from as usize] = through;
                        open.entry(through).or_default().push(from);
                    }
                }
            }
        }
        for (state, &distance) in distances.iter().enumerate().filter(|&(_, &distance)| distance != DEAD) {
            for &(from, operator) in self.edges_into(state) {
                let needed = &mut saturated[operator as usize];
                *needed = distances[from as usize].saturating_sub(distance).max(*needed);
            }
        }
        Ok(distances)
    }
}
