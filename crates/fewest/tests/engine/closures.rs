//! The one-liners.

use std::rc::Rc;

use fastrand::Rng;

use crate::spaces::{Graph, tally};

#[test]
fn they_agree_with_the_naive_search() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let graph = Graph::random(rng, 30, 60, if seed % 2 == 0 { &[1] } else { &[0, 1, 5, 300] }, false);
        let distances = graph.naive_distances(&[0]);
        let least = graph.goals.iter().filter_map(|&goal| distances[goal as usize]).min();

        let edges = &graph.edges;
        let weighted =
            |&from: &u32| edges.iter().filter(move |edge| edge.0 == from).map(|edge| (edge.1, edge.2));
        let is_goal = |vertex: &u32| graph.goals.contains(vertex);
        let estimate = |&vertex: &u32| match graph.estimates[vertex as usize] {
            fewest::Estimate::AtLeast(cost) => cost,
            _ => 0,
        };
        assert_eq!(fewest::dijkstra(0, weighted, is_goal).cost(), least);
        assert_eq!(fewest::astar(0, weighted, estimate, is_goal).cost(), least);
        if seed % 2 == 0 {
            let unit = |from: &u32| weighted(from).map(|(to, _)| to);
            assert_eq!(fewest::bfs(0, unit, is_goal).cost(), least.map(u64::from));
            let layers = fewest::census(0, unit).layers;
            let layers: Vec<_> = layers.iter().map(|layer| (layer.cost as u32, layer.states)).collect();
            assert_eq!(layers, tally(distances.into_iter().flatten()));
        }
    }
}

#[test]
fn they_take_closures_that_mutate_and_states_that_threads_cannot_share() {
    let (mut expanded, mut tested) = (0, 0);
    let successors = |word: &Rc<str>| {
        expanded += 1;
        ["a", "b"].map(|letter| Rc::from(format!("{word}{letter}")))
    };
    let is_goal = |word: &Rc<str>| {
        tested += 1;
        word.ends_with("ab") || word.ends_with("ba")
    };
    let path = fewest::bfs(Rc::from(""), successors, is_goal).into_path().unwrap();
    assert_eq!(path.states, ["", "a", "ab"].map(Rc::from));
    assert!(expanded > 0 && tested > 0);
}

/// Every state has the same hash, which must never stand in for the state.
#[test]
fn a_hash_is_not_trusted() {
    #[derive(Clone, PartialEq, Eq)]
    struct Clash(u32);

    impl std::hash::Hash for Clash {
        fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
    }

    let successors = |&Clash(n): &Clash| [Clash((n + 1) % 500), Clash(n * 3 % 500)];
    assert_eq!(fewest::census(Clash(0), successors).total(), Some(500));
}

#[test]
fn durations_are_costs() {
    let millis = std::time::Duration::from_millis;
    let outcome = fewest::dijkstra(1, |&n| [(n + 1, millis(1)), (n * 2, millis(3))], |&n| n == 10);
    assert_eq!(outcome.cost(), Some(millis(7)));
}
