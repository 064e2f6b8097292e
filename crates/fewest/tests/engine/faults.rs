//! The smallest case of each kind of fault that shortest-path solvers are known for.

use std::convert::Infallible;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use fewest::{
    Algorithm, Backward, Cost, Costs, Error, Estimate, Method, Outcome, Reach, Reason, Search, Space,
};

use crate::spaces::{Graph, layers};

#[track_caller]
fn all_find<C: Cost>(graph: &Graph<C>, cost: Option<C>) {
    for search in graph.solvers() {
        let outcome = search.solve([0]).unwrap();
        assert!(!matches!(outcome, Outcome::Stopped { .. }), "{outcome:?}");
        assert_eq!(outcome.cost(), cost, "{outcome:?}");
    }
}

#[test]
fn a_cost_is_not_fixed_on_first_sight() {
    let graph = Graph::new(&[(0, 2, 1), (0, 1, 0), (1, 2, 0)], 2);
    all_find(&graph, Some(0));
    graph.searches().iter().for_each(|search| assert_eq!(layers(&search.census([0]).unwrap()), [(0, 3)]));
}

struct Counted(Graph, AtomicUsize);

impl Space for Counted {
    type State = u32;
    type Move = usize;
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        self.0.costs
    }

    fn moves(&self, from: &u32, next: &mut impl FnMut(usize, u32, u32)) -> Result<(), Infallible> {
        self.1.fetch_add(1, Relaxed);
        self.0.moves(from, next)
    }

    fn is_goal(&self, _: &u32) -> Result<bool, Infallible> {
        Ok(false)
    }
}

/// With free moves at the back of the queue, the tolls are taken first and corrected over and over.
#[test]
fn zero_one_bfs_expands_each_state_once() {
    let edges: Vec<_> = (0..1000).flat_map(|town| [(town, town + 1, 0), (town, town + 7, 1)]).collect();
    let space = Counted(Graph::new(&edges, 0), AtomicUsize::new(0));
    let census = Search::new(&space).census([0]).unwrap();
    assert_eq!(census.stats.algorithm, Algorithm::ZeroOneBfs);
    assert_eq!((census.total(), space.1.into_inner()), (Some(1007), 1007));
}

#[test]
fn the_first_meeting_is_not_taken_for_the_best() {
    all_find(&Graph::new(&[(0, 1, 6), (1, 4, 6), (0, 2, 4), (2, 3, 3), (3, 4, 4)], 4), Some(11));
}

#[test]
fn bidirectional_search_ends_when_one_side_does() {
    let edges: Vec<_> = (0..10_000).map(|town| (town, town + 1, 1)).chain([(0, 2, 1)]).collect();
    let graph = Graph::new(&edges, 10_001);
    let outcome = Search::new(&graph).method(Method::Bidirectional).solve([0]).unwrap();
    assert!(matches!(outcome, Outcome::Unsolvable { stats, .. } if stats.states < 10), "{outcome:?}");
}

#[test]
fn free_cycles_end() {
    let cycle = [(0, 1, 0), (1, 2, 0), (2, 0, 0), (1, 1, 0)];
    all_find(&Graph::new(&cycle, 3), None);
    all_find(&Graph::new(&[&cycle[..], &[(2, 3, 5)]].concat(), 3), Some(5));
}

#[test]
fn the_cheapest_of_parallel_moves_is_named() {
    for search in Graph::new(&[(0, 1, 5), (0, 1, 2), (0, 1, 9)], 1).solvers() {
        assert_eq!(search.solve([0]).unwrap().into_path().unwrap().moves, [1]);
    }
}

#[test]
fn costs_never_wrap() {
    let long: Vec<_> = (0..256).map(|town| (town, town + 1, 1u8)).collect();
    all_find(&Graph::new(&long, 255), Some(255));
    for graph in [Graph::new(&[(0, 1, 200u8), (1, 2, 100)], 2), Graph::new(&long, 256)] {
        for search in graph.solvers() {
            let outcome = search.solve([0]).unwrap();
            assert!(matches!(outcome, Outcome::Stopped { reason: Reason::Overflow, .. }), "{outcome:?}");
        }
        for search in graph.searches() {
            assert_eq!(search.census([0]).unwrap().stopped, Some(Reason::Overflow));
            assert!(matches!(search.distances([0]), Ok(Reach::Stopped { reason: Reason::Overflow, .. })));
        }
    }
}

#[test]
fn an_overflow_off_the_best_path_does_no_harm() {
    let graph = Graph::new(&[(0, 1, 100u8), (1, 3, 200), (0, 2, 150), (2, 3, 105), (3, 0, 255)], 3);
    all_find(&graph, Some(255));
    graph.searches().iter().for_each(|search| assert_eq!(search.census([0]).unwrap().total(), Some(4)));
}

#[test]
fn a_negative_cost_stops_the_search() {
    for search in Graph::new(&[(0, 1, 2), (1, 2, -1), (2, 3, 5)], 3).solvers() {
        let outcome = search.solve([0]).unwrap();
        assert!(matches!(outcome, Outcome::Stopped { reason: Reason::NegativeCost, lower_bound: 0, .. }));
    }
}

#[test]
fn a_long_path_needs_no_deep_stack() {
    const LENGTH: u32 = 200_000;
    let mut graph = Graph::new(&(0..LENGTH).map(|town| (town, town + 1, 1)).collect::<Vec<_>>(), LENGTH);
    graph.estimates = (0..=LENGTH).rev().map(Estimate::AtLeast).collect();
    all_find(&graph, Some(LENGTH));
}

#[test]
fn a_start_may_be_the_goal() {
    for cost in [0, 1, 2] {
        for search in Graph::new(&[(0, 1, cost), (1, 0, cost)], 0).solvers() {
            let path = search.solve([1, 0]).unwrap().into_path().unwrap();
            assert!(path.cost == 0 && (cost == 0 || path.moves.is_empty() && path.states == [0]));
        }
    }
}

#[test]
fn no_start_reaches_nothing() {
    let graph = Graph::new(&[(0, 1, 1)], 1);
    for search in graph.searches() {
        assert!(matches!(search.solve([]), Ok(Outcome::Unsolvable { .. })));
        assert_eq!(search.census([]).unwrap().total(), Some(0));
    }
}

#[test]
fn a_query_does_not_see_the_one_before() {
    for search in Graph::new(&[(0, 1, 1), (1, 2, 1)], 2).solvers() {
        assert_eq!([1, 0, 2, 0].map(|start| search.solve([start]).unwrap().cost().unwrap()), [1, 2, 0, 2]);
    }
}

#[test]
fn moves_are_not_taken_to_be_reversible() {
    let mut graph = Graph::new(&[(0, 1, 1), (1, 2, 1), (2, 3, 1), (3, 4, 1), (4, 0, 1)], 4);
    all_find(&graph, Some(4));
    graph.backward = Backward::Unknown;
    let refused = Search::new(&graph).method(Method::Bidirectional).solve([0]).unwrap_err();
    assert!(matches!(refused, Error::UnfitMethod { .. }));
    assert_eq!(
        refused.to_string(),
        "the method bidirectional does not fit; these do: auto, bfs, astar, idastar"
    );
}

#[test]
fn a_star_reopens_under_an_inconsistent_estimate() {
    let mut graph = Graph::new(&[(0, 1, 1), (0, 2, 4), (1, 2, 1), (2, 3, 10)], 3);
    graph.estimates[1] = Estimate::AtLeast(11);
    all_find(&graph, Some(12));
}
