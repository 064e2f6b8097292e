//! Counting, listing and ordering cheapest paths, against trying every sequence of moves.

use std::collections::BTreeSet;

use fastrand::Rng;
use fewest::{Costs, Error, Method, Search};

use crate::agreement::cases;
use crate::spaces::Graph;

/// Each path as its start and its moves, in order.
fn every_cheapest_path(graph: &Graph, starts: &[u32]) -> Vec<(u32, Vec<usize>)> {
    fn extend(
        graph: &Graph,
        at: u32,
        left: u32,
        path: &mut (u32, Vec<usize>),
        all: &mut Vec<(u32, Vec<usize>)>,
    ) {
        if left == 0 && graph.goals.contains(&at) {
            all.push(path.clone());
        }
        for &edge in &graph.leaving[at as usize] {
            let (_, to, cost) = graph.edges[edge];
            if cost <= left {
                path.1.push(edge);
                extend(graph, to, left - cost, path, all);
                path.1.pop();
            }
        }
    }
    let (distances, mut all) = (graph.naive_distances(starts), Vec::new());
    let least = graph.goals.iter().filter_map(|&goal| distances[goal as usize]).min();
    for (index, &start) in starts.iter().enumerate() {
        if let Some(least) = least.filter(|_| !starts[..index].contains(&start)) {
            extend(graph, start, least, &mut (start, Vec::new()), &mut all);
        }
    }
    all
}

#[test]
fn all_paths_are_counted_and_listed_in_order() {
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let (size, costs) = (rng.u32(2..14), if seed % 2 == 0 { &[1][..] } else { &[2, 3, 4] });
        let graph = Graph::random(rng, size, size as usize * 2, costs, seed % 3 == 0);
        let starts: Vec<_> = (0..1 + seed % 5 / 2).map(|_| rng.u32(..size)).collect();
        let (expected, distances) = (every_cheapest_path(&graph, &starts), graph.naive_distances(&starts));
        for search in graph.solvers() {
            let solutions = search.solve_all(starts.clone()).unwrap();
            assert_eq!(solutions.count().unwrap().to_u128(), Some(expected.len() as u128), "seed {seed}");
            let on_paths = expected
                .iter()
                .flat_map(|(start, moves)| moves.iter().map(|&at| graph.edges[at].1).chain([*start]));
            let mut states = Vec::from_iter(solutions.states());
            assert!(states.is_sorted_by_key(|&vertex| distances[vertex as usize]));
            states.sort();
            assert_eq!(states, Vec::from_iter(BTreeSet::from_iter(on_paths)), "seed {seed}");
            let paths = solutions.paths().map(Result::unwrap).inspect(|path| graph.check_path(path, &starts));
            assert_eq!(
                Vec::from_iter(paths.map(|path| (path.states[0], path.moves))),
                expected,
                "seed {seed}"
            );
        }
        for search in graph.searches() {
            let first = search.in_move_order().solve(starts.clone()).unwrap().into_path();
            assert_eq!(
                first.map(|path| (path.states[0], path.moves)).as_ref(),
                expected.first(),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn the_first_path_is_the_same_in_every_store_on_larger_graphs() {
    for (seed, graph, starts) in cases(200, 3000).filter(|case| case.1.costs == Costs::Unit) {
        let first = Search::new(&graph).solve_all(starts.clone()).unwrap().into_outcome().into_path();
        for search in graph.searches() {
            assert_eq!(
                search.in_move_order().solve(starts.clone()).unwrap().into_path(),
                first,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn counts_pass_any_integer_type() {
    let edges: Vec<_> = (0..2000).map(|edge| (edge / 10, edge / 10 + 1, 1)).collect();
    let graph = Graph::new(&edges, 200);
    let solutions = Search::new(&graph).solve_all([0]).unwrap();
    assert_eq!(solutions.count().unwrap().to_string(), format!("1{}", "0".repeat(200)));
    assert_eq!(solutions.paths().nth(12).unwrap().unwrap().moves[198..], [1981, 1992]);
}

#[test]
fn a_free_move_is_refused_only_on_a_cheapest_path() {
    let mut counted = 0;
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let (size, costs) = (rng.u32(2..10), if seed % 2 == 0 { &[0, 1, 1][..] } else { &[0, 2, 3, 4] });
        let graph = Graph::random(rng, size, size as usize * 2, costs, false);
        let to_goal = |from| {
            let distances = graph.naive_distances(&[from]);
            graph.goals.iter().filter_map(|&goal| distances[goal as usize]).min()
        };
        let (distances, least) = (graph.naive_distances(&[0]), to_goal(0));
        let is_refused = graph.edges.iter().any(|&(from, to, cost)| {
            cost == 0 && distances[from as usize].zip(to_goal(to)).is_some_and(|(g, h)| Some(g + h) == least)
        });
        let paid =
            Vec::from_iter(graph.edges.iter().copied().filter(|edge| edge.2 > 0).chain([(size, size, 1)]));
        let paid = Graph { goals: graph.goals.clone(), ..Graph::new(&paid, size) };
        let expected =
            if is_refused { Err(Error::FreeMove) } else { Ok(every_cheapest_path(&paid, &[0]).len()) };
        counted += usize::from(expected.as_ref().is_ok_and(|&count| count > 0));
        for search in
            graph.searches().into_iter().flat_map(|search| [search.clone().method(Method::Bfs), search])
        {
            let counts = search.solve_all([0]).map(|solutions| {
                assert_eq!(solutions.count(), Some(&(solutions.paths().count() as u64).into()));
                solutions.paths().count()
            });
            assert_eq!(counts, expected, "seed {seed}");
        }
    }
    assert!(counted > 200);
}

#[test]
fn free_moves_are_refused_and_giving_up_gives_no_count() {
    for edges in [[(0, 1, 0), (1, 2, 1)], [(0, 2, 1), (2, 2, 0)]] {
        assert!(matches!(Search::new(&Graph::new(&edges, 2)).solve_all([0]), Err(Error::FreeMove)));
    }
    let graph = Graph::new(&[(0, 1, 1)], 1);
    assert!(Search::new(&graph).memory_limit(0).solve_all([0]).unwrap().count().is_none());
    let refused = Search::new(&graph).in_move_order().method(Method::Bidirectional).solve([0]);
    assert!(matches!(refused, Err(Error::UnfitMethod { .. })));
}

#[test]
fn threads_can_share_distances_and_solutions() {
    let graph = Graph::new(&[(0, 1, 2), (1, 2, 3)], 2);
    let distances = Search::new(&graph).distances([0]).unwrap().complete().unwrap();
    let solutions = Search::new(&graph).solve_all([0]).unwrap();
    let ask = || (distances.get(&2), solutions.paths().count());
    assert_eq!(std::thread::scope(|scope| scope.spawn(ask).join().unwrap()), (Some(5), 1));
}
