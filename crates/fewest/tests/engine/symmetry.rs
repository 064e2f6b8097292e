//! Searches over representatives, against plain search on seeded random symmetric graphs.

use fastrand::Rng;
use fewest::{Backward, Breach, Error, Estimate, Method, Search};

use crate::agreement::{cases, check_solve};
use crate::spaces::{Graph, layers, tally};

const COPIES: u32 = 3;

fn representative(vertex: &u32) -> u32 {
    vertex / COPIES * COPIES + 1
}

/// Copies of each vertex of `base`. Each edge turns the copies by its own amount, so turning them all is a symmetry.
fn cover(base: &Graph, rng: &mut Rng) -> Graph {
    let mut edges = Vec::new();
    for &(from, to, cost) in &base.edges {
        let turn = rng.u32(..COPIES);
        for copy in 0..COPIES {
            let (from, to) = (from * COPIES + copy, to * COPIES + (copy + turn) % COPIES);
            edges.push((from, to, cost));
            edges.extend((base.backward == Backward::Reversible).then_some((to, from, cost)));
        }
    }
    Graph {
        goals: base.goals.iter().flat_map(|goal| goal * COPIES..(goal + 1) * COPIES).collect(),
        estimates: base.estimates.iter().flat_map(|&estimate| [estimate; COPIES as usize]).collect(),
        backward: base.backward,
        ..Graph::new(&edges, 0)
    }
}

fn symmetric_cases(count: u64, largest: u32) -> impl Iterator<Item = (u64, Graph, Vec<u32>)> {
    cases(count, largest).map(|(seed, base, starts)| {
        let rng = &mut Rng::with_seed(seed);
        (seed, cover(&base, rng), starts.iter().map(|start| start * COPIES + rng.u32(..COPIES)).collect())
    })
}

#[test]
fn every_method_and_store_finds_a_real_cheapest_path() {
    for (seed, graph, starts) in symmetric_cases(400, 10) {
        for search in graph.solvers() {
            check_solve(&search.canonical(representative), &graph, &starts, seed);
        }
    }
    for (seed, graph, starts) in symmetric_cases(30, 500) {
        for search in graph.searches() {
            for method in [Method::Bfs, Method::Bidirectional, Method::AStar] {
                let search = search.clone().method(method).canonical(representative);
                check_solve(&search, &graph, &starts, seed);
                let states = search.solve(starts.clone()).unwrap().stats().states as usize;
                let sides = if method == Method::Bidirectional { 2 } else { 1 };
                assert!(states <= sides * graph.leaving.len() / COPIES as usize, "seed {seed}");
            }
        }
    }
}

#[test]
fn a_search_on_disk_finds_a_real_cheapest_path() {
    for (seed, graph, starts) in symmetric_cases(40, 30).step_by(5) {
        for search in [1, 2, 5].map(|at| graph.searches().swap_remove(at)) {
            let folder = tempfile::tempdir().unwrap();
            check_solve(&search.canonical(representative).spill(folder.path()), &graph, &starts, seed);
        }
    }
}

#[test]
fn the_other_queries_count_real_states() {
    for (seed, graph, starts) in symmetric_cases(100, 20).filter(|(seed, ..)| matches!(seed % 5, 0 | 3)) {
        let (plain, reduced) = (Search::new(&graph), Search::new(&graph).canonical(representative));
        let expected = tally(graph.naive_distances(&starts).into_iter().flatten());
        assert_eq!(layers(&reduced.census(starts.clone()).unwrap()), expected, "seed {seed}");
        let answers = [plain, reduced].map(|search| {
            let count = search.solve_all(starts.clone()).unwrap().count().cloned();
            let first = search.in_move_order().solve(starts.clone()).unwrap();
            (count, first.stats().states, first.into_path())
        });
        assert_eq!(answers[0], answers[1], "seed {seed}");
    }
}

#[test]
fn a_false_symmetry_never_gives_a_false_path() {
    let mut breaches = 0;
    for (_, mut graph, starts) in cases(300, 10) {
        graph.estimates.fill(Estimate::AtLeast(0));
        for search in graph.solvers() {
            match search.canonical(|vertex| vertex & !1).solve(starts.clone()) {
                Ok(outcome) => outcome.path().into_iter().for_each(|path| graph.check_path(path, &starts)),
                Err(Error::Breach(Breach::Symmetry)) => breaches += 1,
                Err(error) => assert_eq!(error, Error::Breach(Breach::Retrace)),
            }
        }
    }
    assert!(breaches > 100);
}
