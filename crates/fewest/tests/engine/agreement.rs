//! Every query, method and store gives what Bellman and Ford's method gives, on seeded random graphs.

use fastrand::Rng;
use fewest::rank::BitField;
use fewest::{Costs, Method, Outcome, Search, Step, Store};

use crate::spaces::{Doubling, Graph, layers, naive_depths, tally};

const COSTS: [&[u32]; 5] = [&[1], &[0, 1], &[0, 1, 2, 3], &[1, 63, 64, 65, 130], &[0, 7, 1000, 90_000]];

pub fn cases(count: u64, largest: u32) -> impl Iterator<Item = (u64, Graph, Vec<u32>)> {
    (0..count).map(move |seed| {
        let rng = &mut Rng::with_seed(seed);
        let size = rng.u32(1..=largest);
        let (edges, reversible) = (rng.usize(..=2 * size as usize), rng.bool());
        let graph = Graph::random(rng, size, edges, COSTS[seed as usize % COSTS.len()], reversible);
        (seed, graph, (0..rng.usize(1..4)).map(|_| rng.u32(..size)).collect())
    })
}

pub fn check_solve(search: &Search<Graph>, graph: &Graph, starts: &[u32], seed: u64) {
    let distances = graph.naive_distances(starts);
    let least = graph.goals.iter().filter_map(|&goal| distances[goal as usize]).min();
    let outcome = search.solve(starts.iter().copied()).unwrap();
    assert_eq!(outcome.cost(), least, "seed {seed}: {:?}", outcome.stats());
    match outcome {
        Outcome::Solved { path, .. } => graph.check_path(&path, starts),
        other => assert!(matches!(other, Outcome::Unsolvable { .. }), "seed {seed}"),
    }
}

#[test]
fn every_method_and_store_solves_small_graphs() {
    for (seed, graph, starts) in cases(1500, 10) {
        graph.solvers().for_each(|search| check_solve(&search, &graph, &starts, seed));
    }
}

#[test]
fn every_storing_method_solves_larger_graphs() {
    for (seed, graph, starts) in cases(100, 1500) {
        for search in graph.searches() {
            for method in [Method::Bfs, Method::Bidirectional, Method::AStar] {
                check_solve(&search.clone().method(method), &graph, &starts, seed);
            }
        }
    }
}

#[test]
fn censuses_layers_and_distances_agree() {
    for (seed, graph, starts) in cases(300, 40).chain(cases(20, 2000)) {
        let naive = graph.naive_distances(&starts);
        let expected = tally(naive.iter().flatten().copied());
        for search in graph.searches() {
            let census = search.census(starts.clone()).unwrap();
            assert_eq!(layers(&census), expected, "seed {seed}");
            assert_eq!(census.total(), Some(census.stats.states));

            let (mut stepper, mut stepped) =
                (search.layers(starts.clone()).unwrap(), vec![None; naive.len()]);
            while let Step::Layer(layer) = stepper.step().unwrap() {
                stepper
                    .for_each_state(|&vertex| assert_eq!(stepped[vertex as usize].replace(layer.cost), None));
            }
            assert_eq!((stepper.step(), &stepped), (Ok(Step::Done), &naive), "seed {seed}");

            let distances = search.distances(starts.clone()).unwrap().complete().unwrap();
            assert_eq!(tally(distances.iter().map(|(_, cost)| cost)), expected);
            for (vertex, &cost) in (0..).zip(&naive) {
                assert_eq!(distances.get(&vertex), cost, "seed {seed}");
                assert_eq!(distances.path_to(&vertex).unwrap().cost(), cost);
            }
        }
    }
}

#[test]
fn threads_change_nothing() {
    for reversible in [false, true] {
        let mut graph = Graph::random(&mut Rng::with_seed(1), 120_000, 400_000, &[1], reversible);
        let depths = naive_depths(&graph, &[0]);
        graph.goals = vec![*depths.iter().max_by_key(|&(&vertex, &depth)| (depth, vertex)).unwrap().0];
        graph.estimates.fill(fewest::Estimate::Unknown);
        for search in graph.searches() {
            let search = search.method(Method::Bfs);
            let alone = search.solve([0]).unwrap().into_path().unwrap();
            assert_eq!(alone.cost, depths[&graph.goals[0]]);

            let search = search.threads(3);
            assert_eq!(search.solve([0]).unwrap().into_path().unwrap(), alone);
            assert_eq!(layers(&search.census([0]).unwrap()), tally(depths.values().copied()));
        }
    }
}

#[test]
fn a_large_array_is_taken_only_by_a_search_that_needs_it() {
    for costs in [Costs::Unit, Costs::Any] {
        let bits = if costs == Costs::Unit { 25 } else { 21 };
        for (modulus, store) in [(1000, Store::Packed), (300_007, Store::Ranked)] {
            let space = Doubling { modulus, costs, goal: Some(modulus - 1) };
            let depths = naive_depths(&space, &[0]);
            let search = Search::new(&space).ranked(BitField::new(bits).unwrap()).method(Method::Bfs);

            let census = search.census([0]).unwrap();
            assert_eq!((layers(&census), census.stats.store), (tally(depths.values().copied()), Some(store)));
            assert_eq!(census.stats.states, depths.len() as u64);
            assert!(store == Store::Ranked || census.stats.peak_bytes < 100_000);

            let outcome = search.solve([0]).unwrap();
            assert_eq!((outcome.cost(), outcome.stats().store), (Some(depths[&(modulus - 1)]), Some(store)));
        }
    }
}

#[test]
fn a_reversible_census_keeps_only_its_last_layers() {
    let (rng, size) = (&mut Rng::with_seed(1), 200_000);
    let roads = (1..size)
        .flat_map(|town: u32| [town - 1, town.saturating_sub(rng.u32(1..300))].map(|other| (town, other)));
    let edges: Vec<_> = roads.flat_map(|(one, other)| [(one, other, 1), (other, one, 1)]).collect();
    let graph = Graph { backward: fewest::Backward::Reversible, ..Graph::new(&edges, 0) };
    let depths = naive_depths(&graph, &[size / 2]);
    let search = graph.searches().swap_remove(1).method(Method::Bfs);
    let census = search.census([size / 2]).unwrap();
    assert_eq!(layers(&census), tally(depths.values().copied()));
    assert!(census.stats.peak_bytes < size as usize, "under a byte a state: {:?}", census.stats);
    assert_eq!(search.solve([size / 2]).unwrap().cost(), Some(depths[&0]));
}
