//! Best-first search expands its ties in batches after 2,048 states, and threads share those of 16,384 moves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use fewest::rank::{BitField, Rank};
use fewest::{Costs, Error, Estimate, Method, Search, Space, Store, pack};

const MOVES: u32 = 48;
/// Enough states for the last quarter of a search to be shared.
const LARGE: u32 = 115_000;

/// A random graph that is never stored.
#[derive(Clone, Copy)]
struct Scattered {
    size: u32,
    costs: &'static [u32],
    goal: u32,
    /// The rules fail in this state.
    broken: Option<u32>,
}

impl Scattered {
    fn edges(self, from: u32) -> impl Iterator<Item = (u32, u32)> {
        let mut rng = Rng::with_seed(from.into());
        (0..MOVES).map(move |_| (rng.u32(..self.size), self.costs[rng.usize(..self.costs.len())]))
    }

    fn naive_distances(self) -> Vec<Option<u32>> {
        let (mut costs, mut heap) = (vec![None; self.size as usize], BinaryHeap::from([Reverse((0, 0))]));
        costs[0] = Some(0);
        while let Some(Reverse((cost, from))) = heap.pop() {
            for (to, step) in self.edges(from) {
                if costs[to as usize].is_none_or(|known| cost + step < known) {
                    costs[to as usize] = Some(cost + step);
                    heap.push(Reverse((cost + step, to)));
                }
            }
        }
        costs
    }

    fn searches(&self) -> [Search<'_, Self>; 3] {
        let rank = BitField::new(17).unwrap().map(|&state: &u32| state.into(), |rank| rank as u32);
        [
            Search::new(self),
            Search::new(self).packed(pack::word(|&state: &u32| state.into(), |word| word as u32)),
            Search::new(self).ranked(rank).store(Store::Ranked),
        ]
    }
}

impl Space for Scattered {
    type State = u32;
    type Move = ();
    type Cost = u32;
    type Error = &'static str;

    fn costs(&self) -> Costs {
        if self.costs.iter().all(|&cost| cost <= 1) { Costs::ZeroOrOne } else { Costs::Any }
    }

    fn moves(&self, &from: &u32, next: &mut impl FnMut((), u32, u32)) -> Result<(), &'static str> {
        self.edges(from).for_each(|(to, cost)| next((), to, cost));
        if self.broken == Some(from) { Err("broken") } else { Ok(()) }
    }

    fn is_goal(&self, &state: &u32) -> Result<bool, &'static str> {
        Ok(state == self.goal)
    }

    /// Admissible, but not consistent.
    fn estimate(&self, &state: &u32) -> Estimate<u32> {
        Estimate::AtLeast(if state == self.goal { 0 } else { state % (self.costs[0] + 1) })
    }
}

#[test]
fn any_threads_find_the_same_cheapest_path() {
    const RARELY_FREE: [u32; 40] = {
        let mut costs = [1; 40];
        costs[0] = 0;
        costs
    };
    for size in [1_500, 5_000, LARGE] {
        for (store, costs) in [&RARELY_FREE[..], &[2, 3, 3, 4], &[30, 31, 32, 70]].into_iter().enumerate() {
            let space = Scattered { size, costs, goal: 0, broken: None };
            let naive = space.naive_distances();
            let space = Scattered { goal: (0..size).max_by_key(|&at| naive[at as usize]).unwrap(), ..space };
            // The largest has only one store and one method for each kind of cost, as it is slow.
            let searches = space.searches().into_iter().enumerate();
            for (_, search) in searches.filter(|&(at, _)| at == store || size < LARGE) {
                let methods = [Method::Bfs, Method::AStar].into_iter().enumerate();
                for (_, method) in methods.filter(|&(at, _)| at == store % 2 || size < LARGE) {
                    let solve = |threads| search.clone().method(method).threads(threads).solve([0]).unwrap();
                    let (alone, together) = (solve(1), solve(3));
                    assert_eq!(alone.cost(), naive[space.goal as usize]);
                    assert_eq!(alone.stats().states, together.stats().states);
                    assert_eq!(alone.into_path(), together.into_path());
                }
                let distances = search.threads(3).distances([0]).unwrap().complete().unwrap();
                assert!((0..).zip(&naive).all(|(state, &cost)| distances.get(&state) == cost));
            }
        }
    }
}

/// Without a limit, `distances` takes batches of near costs, some of which then fall.
#[test]
fn distances_are_exact_where_costs_seldom_tie() {
    let rng = &mut Rng::with_seed(1);
    for (size, bits) in [(2_000, 20), (20_000, 20), (20_000, 6)] {
        // Most are dear and a few are next to free, so that a state of a batch often improves another.
        let costs = Vec::from_iter((0..999).map(|at| rng.u32(..if at % 80 == 0 { 3 } else { 1 << bits })));
        let space = Scattered { size, costs: costs.leak(), goal: 0, broken: None };
        let naive = space.naive_distances();
        for search in
            space.searches().into_iter().flat_map(|search| [search.clone().cost_limit(u32::MAX), search])
        {
            let distances = search.distances([0]).unwrap().complete().unwrap();
            assert!((0..).zip(&naive).all(|(state, &cost)| distances.get(&state) == cost));
            assert!(
                (0..size)
                    .step_by(97)
                    .all(|state| distances.path_to(&state).unwrap().cost() == naive[state as usize])
            );
        }
    }
}

#[test]
fn a_failure_names_its_state_on_any_threads() {
    let space = Scattered { size: LARGE, costs: &[2, 3], goal: u32::MAX, broken: None };
    let naive = space.naive_distances();
    let last = (0..space.size).max_by_key(|&at| naive[at as usize]).unwrap();
    let space = Scattered { broken: Some(last), ..space };
    for threads in [1, 3] {
        let failed = Search::new(&space).method(Method::Bfs).threads(threads).solve([0]);
        assert!(matches!(failed, Err(Error::Rules { state, error: "broken", .. }) if state == last));
    }
}

/// Rows of 256 states. Each leads to 16 of the next row, and the last row has two goals.
struct Rows(u32);

impl Space for Rows {
    type State = (u32, u8);
    type Move = ();
    type Cost = u32;
    type Error = std::convert::Infallible;

    fn costs(&self) -> Costs {
        Costs::Any
    }

    fn moves(
        &self,
        &(row, at): &(u32, u8),
        next: &mut impl FnMut((), (u32, u8), u32),
    ) -> Result<(), Self::Error> {
        (0..16).for_each(|digit| next((), (row + 1, at << 4 | digit), 2));
        Ok(())
    }

    fn is_goal(&self, &(row, at): &(u32, u8)) -> Result<bool, Self::Error> {
        Ok(row == self.0 && [7, 200].contains(&at))
    }

    fn estimate(&self, _: &(u32, u8)) -> Estimate<u32> {
        Estimate::AtLeast(0)
    }
}

#[test]
fn a_goal_in_a_batch_hides_no_path() {
    for (rows, threads) in [(5, 1), (20, 1), (60, 3)] {
        let space = Rows(rows);
        let solutions = Search::new(&space).threads(threads).solve_all([(0, 0)]).unwrap();
        // The last two moves decide the goal, and the others are free to choose.
        let expected = num_bigint::BigUint::from(16u8).pow(rows - 2) * 2u8;
        assert_eq!(solutions.count().unwrap().to_string(), expected.to_string());
    }
}
