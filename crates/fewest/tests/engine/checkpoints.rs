//! The hook that a search calls at counts of states.

use std::sync::Mutex;

use fewest::rank::BitField;
use fewest::{Costs, Method, Outcome, Reason, Search};

use crate::spaces::{Doubling, Graph};

#[test]
fn a_hook_is_called_promptly_and_can_stop_any_query() {
    let (size, calls) = (2000, Mutex::new(Vec::new()));
    for cost in [1, 2] {
        let edges = Vec::from_iter((1..size).flat_map(|v: u32| [(v - 1, v, cost), (v, v - 1, cost)]));
        let mut graph = Graph::new(&edges, size - 1);
        let to_go = (0..size).rev().map(|moves| fewest::Estimate::AtLeast(moves * cost));
        graph.estimates = to_go.collect();
        for (search, query) in graph
            .solvers()
            .map(|search| (search, 0))
            .chain(graph.searches().into_iter().flat_map(|search| [(search.clone(), 1), (search, 2)]))
        {
            let search = search.checkpoint(100, |progress| {
                let mut calls = calls.lock().unwrap();
                calls.push(progress.states / 100);
                assert_eq!(Search::new(&graph).solve([size - 3]).unwrap().cost(), Some(2 * cost));
                (calls.len() < 3).then_some(100 << calls.len())
            });
            let is_cancelled = |outcome: &_| {
                matches!(outcome, Outcome::Stopped { reason: Reason::Cancelled, lower_bound: 300.., .. })
            };
            assert!(match query {
                0 => is_cancelled(&search.solve([0]).unwrap()),
                1 => is_cancelled(search.solve_all([0]).unwrap().outcome()),
                _ => search.census([0]).unwrap().stopped == Some(Reason::Cancelled),
            });
            assert_eq!(std::mem::take(&mut *calls.lock().unwrap()), [1, 2, 4]);
        }
    }
}

#[test]
fn a_hook_is_not_called_once_the_cost_is_proved() {
    let graph = Graph::new(&Vec::from_iter((0..50).map(|v| (v, v + 1, 1u32))), 50);
    for search in graph.searches() {
        let search = search.method(Method::Bfs).checkpoint(51, |_| None);
        assert_eq!(search.solve([0]).unwrap().cost(), Some(50));
        assert_eq!(search.solve_all([0]).unwrap().count(), Some(&1.into()));
    }
}

#[test]
fn the_count_does_not_fall_in_a_denser_store() {
    let (space, counts) =
        (Doubling { modulus: 400_009, costs: Costs::Unit, goal: None }, Mutex::new(Vec::new()));
    let search = Search::new(&space).ranked(BitField::new(25).unwrap()).checkpoint(0, |progress| {
        counts.lock().unwrap().push(progress.states);
        Some(progress.states + 100_000)
    });
    assert_eq!(search.census([0]).unwrap().stats.store, Some(fewest::Store::Ranked));
    let counts = counts.lock().unwrap();
    assert_eq!(*counts, [0, 100_000, 200_000, 300_000, 400_000]);
}
