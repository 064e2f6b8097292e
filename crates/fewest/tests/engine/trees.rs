//! IDA* on a tree, against the plain distances.

use std::time::Duration;

use fastrand::Rng;
use fewest::{Algorithm, Estimate, Outcome, Reason, Search, Tree};

use crate::spaces::Graph;

/// Every walk, pruned by the graph's estimates.
struct Walks<'a>(&'a Graph);

impl Tree for Walks<'_> {
    type State = u32;
    type Node = u32;

    fn root(&self, &start: &u32, _: usize, _: u64) -> Option<u32> {
        Some(start)
    }

    fn children(&self, &vertex: &u32, left: usize, child: &mut impl FnMut(u32)) {
        let onward = self.0.leaving[vertex as usize].iter().map(|&edge| self.0.edges[edge].1);
        let is_near = |&next: &u32| matches!(self.0.estimates[next as usize], Estimate::AtLeast(bound) if bound as usize <= left);
        onward.filter(is_near).for_each(child);
    }

    fn state(&self, &vertex: &u32) -> u32 {
        vertex
    }
}

#[test]
fn the_path_is_shortest() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let (graph, starts) =
            (Graph::random(rng, 40, 90, &[1], seed % 2 == 0), [rng.u32(..40), rng.u32(..40)]);
        let distances = graph.naive_distances(&starts);
        let Some(least) = graph.goals.iter().filter_map(|&goal| distances[goal as usize]).min() else {
            continue;
        };
        let outcome = Search::new(&graph).tree(Walks(&graph)).solve(starts).unwrap();
        assert_eq!((outcome.cost(), outcome.stats().algorithm), (Some(least), Algorithm::IdaStar));
        graph.check_path(outcome.path().unwrap(), &starts);
    }
}

/// Each vertex leads to the next four, so the walks are many and so are the shortest.
fn ladder(goal: u32) -> Graph {
    Graph::new(
        &Vec::from_iter((0..60).flat_map(|from| (1..=4).map(move |step| (from, from + step, 1)))),
        goal,
    )
}

#[test]
fn threads_find_the_same_path() {
    let graph = ladder(42);
    let path = |threads| {
        Search::new(&graph).tree(Walks(&graph)).threads(threads).solve([0]).unwrap().into_path().unwrap()
    };
    assert_eq!(path(1).states, [0, 2, 6, 10, 14, 18, 22, 26, 30, 34, 38, 42]);
    assert_eq!(path(3), path(1));
}

#[test]
fn limits_stop_a_search_that_cannot_end() {
    let graph = ladder(70);
    let search = Search::new(&graph).tree(Walks(&graph)).threads(2);
    for (search, want) in [
        (search.clone().time_limit(Duration::from_millis(50)), Reason::Time),
        (search.memory_limit(2000), Reason::Memory),
    ] {
        assert!(matches!(search.solve([0]), Ok(Outcome::Stopped { reason, .. }) if reason == want));
    }
}

/// A tree that sees at once that there is no way.
struct Rootless;

impl Tree for Rootless {
    type State = u32;
    type Node = u32;

    fn root(&self, _: &u32, _: usize, _: u64) -> Option<u32> {
        None
    }

    fn children(&self, _: &u32, _: usize, _: &mut impl FnMut(u32)) {}

    fn state(&self, &vertex: &u32) -> u32 {
        vertex
    }
}

#[test]
fn the_cost_limit_stops_a_tree_that_has_no_root() {
    let outcome = Search::new(&ladder(70)).tree(Rootless).cost_limit(20).solve([0]);
    assert!(matches!(outcome, Ok(Outcome::Stopped { reason: Reason::CostLimit, lower_bound: 21, .. })));
}
