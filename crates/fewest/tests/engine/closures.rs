//! The one-liners, and searches made of closures.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;
use std::time::Duration;

use fastrand::Rng;
use fewest::{Cancel, Cost, Method, Outcome, Real, Reason, Searcher};

use crate::agreement::cases;
use crate::spaces::{Graph, layers, tally};

fn edges_from(graph: &Graph, from: u32) -> impl Iterator<Item = (u32, u32)> {
    graph.leaving[from as usize].iter().map(|&edge| (graph.edges[edge].1, graph.edges[edge].2))
}

fn estimate(graph: &Graph, vertex: u32) -> u32 {
    if let fewest::Estimate::AtLeast(cost) = graph.estimates[vertex as usize] { cost } else { 0 }
}

fn cost_of(graph: &Graph, states: &[u32]) -> u32 {
    let step =
        |pair: &[u32]| edges_from(graph, pair[0]).filter(|edge| edge.0 == pair[1]).map(|edge| edge.1).min();
    states.windows(2).map(|pair| step(pair).unwrap()).sum()
}

fn stop<T, C>(outcome: Outcome<T, (), C>) -> Option<(Reason, C)> {
    if let Outcome::Stopped { reason, lower_bound, .. } = outcome {
        Some((reason, lower_bound))
    } else {
        None
    }
}

/// Large graphs come between small ones, on both sides of the size at which successors are batched.
#[test]
fn a_searcher_agrees_with_the_naive_search_and_asks_once_about_a_state() {
    let (mut unit, mut weighted) = (Searcher::new(), Searcher::new());
    let large = [&[1][..], &[0, 3, 70, 9000]].map(|costs| {
        let mut graph = Graph::random(&mut Rng::with_seed(1), 100_000, 300_000, costs, false);
        let distances = graph.naive_distances(&[0]);
        graph.goals = vec![(0..100_000).max_by_key(|&vertex| distances[vertex as usize]).unwrap()];
        graph.estimates.fill(fewest::Estimate::Unknown);
        (0, graph, vec![0])
    });
    for (seed, graph, starts) in cases(100, 2000).chain(large).chain(cases(1000, 30)) {
        let (start, distances) = (starts[0], graph.naive_distances(&starts[..1]));
        let least = graph.goals.iter().filter_map(|&goal| distances[goal as usize]).min();
        let asked = RefCell::new(HashSet::new());
        let ask = |what, vertex| assert!(asked.borrow_mut().insert((what, vertex)), "seed {seed}");
        let successors = |&from: &u32| (ask("successors", from), edges_from(&graph, from)).1;
        let estimate = |&vertex: &u32| (ask("estimate", vertex), estimate(&graph, vertex)).1;
        let is_goal = |&vertex: &u32| (ask("goal", vertex), graph.goals.contains(&vertex)).1;
        let check = |states: Option<&[u32]>, cost: Option<u32>| {
            asked.take();
            assert_eq!((states.map(|states| cost_of(&graph, states)), cost), (least, least), "seed {seed}");
            assert!(
                states
                    .is_none_or(|states| states[0] == start && graph.goals.contains(states.last().unwrap()))
            );
        };

        let outcome = weighted.dijkstra(start, successors, is_goal);
        check(outcome.path().map(|path| &path.states[..]), outcome.cost());
        let outcome = weighted.astar(start, successors, estimate, is_goal);
        check(outcome.path().map(|path| &path.states[..]), outcome.cost());

        let reached = Vec::from_iter(fewest::reach(start, successors).map(Result::unwrap));
        assert!(reached.iter().all(|&(vertex, cost)| distances[vertex as usize] == Some(cost)));
        assert!(
            reached.is_sorted_by_key(|&(_, cost)| cost)
                && reached.len() == distances.iter().flatten().count()
        );
        asked.take();

        if graph.costs == fewest::Costs::Unit {
            let successors = |from: &u32| successors(from).map(|(to, _)| to);
            let outcome = unit.bfs(start, successors, is_goal);
            check(outcome.path().map(|path| &path.states[..]), outcome.cost().map(|cost| cost as u32));
            let census = layers(&unit.census(start, successors));
            let census = Vec::from_iter(census.into_iter().map(|(cost, states)| (cost as u32, states)));
            assert_eq!(census, tally(distances.into_iter().flatten()));
        }
    }
}

#[test]
fn closures_may_forget_what_they_have_told() {
    let mut seen = HashSet::new();
    let unseen = |&n: &u32| Vec::from_iter([n + 1, n * 2].into_iter().filter(|&next| seen.insert(next)));
    assert_eq!(fewest::bfs(1, unseen, |&n| n == 100).cost(), Some(8));
}

#[test]
fn under_an_estimate_that_is_too_high_the_cost_is_still_that_of_the_path() {
    for (seed, graph, starts) in cases(2000, 12) {
        let mut rng = Rng::with_seed(seed);
        let successors = |&from: &u32| edges_from(&graph, from);
        let outcome =
            fewest::astar(starts[0], successors, |_| rng.u32(..200), |vertex| graph.goals.contains(vertex));
        assert_eq!(outcome.path().map(|path| cost_of(&graph, &path.states)), outcome.cost(), "seed {seed}");
    }
}

#[test]
fn a_searcher_stops_at_its_limits() {
    let (halves, doubles) = (|&n: &u64| [2 * n, 2 * n + 1], |&n: &u64| [(2 * n, 3), (2 * n + 1, 3)]);
    let mut near = Searcher::new().cost_limit(6);
    assert_eq!(near.bfs(1, halves, |&n| n == 127).cost(), Some(6));
    assert_eq!(stop(near.bfs(1, halves, |&n| n == 128)), Some((Reason::CostLimit, 7)));
    assert_eq!(near.dijkstra(1, doubles, |&n| n == 7).cost(), Some(6));
    assert_eq!(stop(near.dijkstra(1, doubles, |&n| n == 8)), Some((Reason::CostLimit, 9)));
    assert_eq!(stop(near.astar(1, doubles, |_| 50, |_| false)), Some((Reason::CostLimit, 50)));
    let census = near.census(1, halves);
    assert_eq!((census.layers.len(), census.stopped), (7, Some(Reason::CostLimit)));
    assert_eq!(near.census(0, |&n| [(n + 1) % 7]).total(), Some(7));

    let mut few = Searcher::new().state_limit(7);
    assert_eq!(few.census(0, |&n| [(n + 1) % 7]).total(), Some(7));
    assert_eq!(few.census(0, |&n| [(n + 1) % 8]).stopped, Some(Reason::StateLimit));
    assert_eq!(stop(few.dijkstra(1, doubles, |_| false)), Some((Reason::StateLimit, 6)));

    let mut brief = Searcher::new().time_limit(Duration::from_millis(2));
    assert_eq!(brief.census(1, halves).stopped, Some(Reason::Time));
    assert_eq!(stop(brief.dijkstra(1, doubles, |_| false)).unwrap().0, Reason::Time);
}

#[test]
fn a_closure_that_cancels_is_not_called_again_and_proves_nothing() {
    for is_bfs in [true, false] {
        let cancel = Cancel::new();
        let mut searcher = Searcher::new().cancel(cancel.clone());
        let next = |&n: &u32| {
            assert!(!cancel.is_cancelled());
            (n == 5).then(|| cancel.cancel()).is_none().then_some(n + 1)
        };
        let outcome = match is_bfs {
            true => searcher.bfs(0, next, |_| false),
            false => searcher.dijkstra(0, |n| next(n).map(|n| (n, 1)), |_| false),
        };
        assert_eq!(stop(outcome).unwrap().0, Reason::Cancelled);
    }
}

#[test]
fn a_total_that_overflows_matters_only_if_no_cheaper_way_is_found() {
    let solve = |edges: &[(u8, u8, u8)]| {
        let successors =
            |&from: &u8| edges.iter().filter(move |edge| edge.0 == from).map(|edge| (edge.1, edge.2));
        let last = fewest::reach(0, successors).last().unwrap().err();
        assert_eq!(stop(fewest::astar(0, successors, |_| 0, |_| false)).map(|stop| stop.0), last);
        assert_eq!(stop(fewest::dijkstra(0, successors, |_| false)).map(|stop| stop.0), last);
        last
    };
    assert_eq!(solve(&[(0, 1, 100), (1, 2, 200)]), Some(Reason::Overflow));
    assert_eq!(solve(&[(0, 1, 100), (1, 2, 200), (1, 3, 1), (3, 2, 1), (2, 0, 255)]), None);
    let reached = Vec::from_iter(fewest::reach(0, |&n| [(n + 1, 1 - 2 * n)]));
    assert_eq!(reached, [Ok((0, 0)), Ok((1, 1)), Err(Reason::NegativeCost)]);
}

#[test]
fn searches_made_of_closures_agree_with_the_naive_search() {
    for (seed, graph, starts) in cases(300, 30) {
        let distances = graph.naive_distances(&starts);
        let least = graph.goals.iter().filter_map(|&goal| distances[goal as usize]).min();
        let (successors, is_goal) =
            (|&from: &u32| edges_from(&graph, from), |vertex: &u32| graph.goals.contains(vertex));
        let guided = fewest::astar_search(successors, |&vertex| estimate(&graph, vertex), is_goal);
        assert_eq!(guided.solve(starts.clone()).unwrap().cost(), least, "seed {seed}");

        // The result outlives the search, which owned the closures.
        let reach = fewest::dijkstra_search(successors, is_goal).distances(starts.clone());
        let found = reach.unwrap().complete().unwrap();
        assert!((0..).zip(&distances).all(|(vertex, &cost)| found.path_to(&vertex).unwrap().cost() == cost));
        if graph.costs == fewest::Costs::Unit {
            let unit = fewest::bfs_search(|from| successors(from).map(|(to, _)| to), is_goal);
            assert_eq!(unit.solve(starts).unwrap().cost(), least.map(u64::from), "seed {seed}");
        }
    }
}

#[test]
fn real_costs_add_up_the_same_in_any_order() {
    for (seed, graph, starts) in cases(300, 30) {
        let edges = graph
            .edges
            .iter()
            .map(|&(from, to, cost)| (from, to, Real::new(f64::from(cost).sqrt()).unwrap()));
        let last = graph.leaving.len() as u32 - 1;
        let graph = Graph::new(&Vec::from_iter(edges), last);
        let successors = |&from: &u32| {
            graph.leaving[from as usize].iter().map(|&at| (graph.edges[at].1, graph.edges[at].2))
        };
        let least = fewest::dijkstra(starts[0], successors, |&vertex| vertex == last).cost();
        for method in [Method::Bfs, Method::Bidirectional, Method::AStar] {
            let outcome = fewest::Search::new(&graph).method(method).solve([starts[0]]).unwrap();
            assert_eq!(outcome.cost(), least, "seed {seed}");
        }
    }
    let huge = Real::new(5e18).unwrap();
    assert_eq!((huge.checked_add(huge), Real::ONE.get()), (None, 1.0));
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
    let millis = Duration::from_millis;
    let outcome = fewest::dijkstra(1, |&n| [(n + 1, millis(1)), (n * 2, millis(3))], |&n| n == 10);
    assert_eq!(outcome.cost(), Some(millis(7)));
}
