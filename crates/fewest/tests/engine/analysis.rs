//! The analysis of a whole graph, against Bellman and Ford's method run in both directions.

use std::convert::Infallible;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use fastrand::Rng;
use fewest::rank::BitField;
use fewest::{Breach, Cancel, Costs, Error, Method, Reason, Search, Space, Store, Survey};

use crate::agreement::cases;
use crate::spaces::{Doubling, Graph, tally};

fn check(graph: &Graph, starts: &[u32], seed: u64) {
    let reversed = Vec::from_iter(graph.edges.iter().map(|&(from, to, cost)| (to, from, cost)));
    let from_start = graph.naive_distances(starts);
    let to_go = Graph { edges: reversed, ..graph.clone() }.naive_distances(&graph.goals);
    // Each reachable vertex, with its cost from the starts and its cost to go.
    let all = Vec::from_iter((0..).zip(&from_start).zip(&to_go).filter_map(|((v, &g), &h)| Some((v, g?, h))));
    let cost = starts.iter().filter_map(|&start| to_go[start as usize]).min();
    let best = all.iter().filter(|&&(_, g, h)| h.is_some_and(|h| Some(g + h) == cost));
    let (best, layers) =
        (Vec::from_iter(best.map(|state| state.0)), tally(all.iter().filter_map(|state| state.2)));
    let solutions = match Search::new(graph).method(Method::Bfs).solve_all(starts.iter().copied()) {
        Err(Error::FreeMove) => None,
        counted => Some(counted.unwrap().count().unwrap().clone()),
    };

    for search in graph.searches() {
        let analysis = search.analyse(starts.iter().copied()).unwrap().complete().unwrap();
        let goals = all.iter().filter(|state| graph.goals.contains(&state.0)).count();
        let dead_ends = all.iter().filter(|state| state.2.is_none()).count();
        assert_eq!(
            [
                analysis.states,
                analysis.stats.states,
                analysis.goals,
                analysis.dead_ends,
                analysis.on_best_paths
            ],
            [all.len(), all.len(), goals, dead_ends, best.len()].map(|count| count as u64),
            "seed {seed}"
        );
        assert_eq!((analysis.cost, &analysis.solutions), (cost, &solutions), "seed {seed}");
        assert_eq!(Vec::from_iter(analysis.to_go.iter().map(|layer| (layer.cost, layer.states))), layers);

        let mut visited = Vec::from_iter(analysis.best_states());
        assert!(visited.iter().rev().is_sorted_by_key(|&vertex| to_go[vertex as usize]), "seed {seed}");
        visited.sort();
        assert_eq!(visited, best, "seed {seed}");

        let hardest = layers.last().map(|layer| Some(layer.0));
        for (path, wanted) in [(&analysis.first_trap, Some(None)), (&analysis.hardest, hardest)] {
            let ends = all.iter().filter(|state| Some(state.2) == wanted);
            assert_eq!(
                path.as_ref().map(|path| path.cost),
                ends.clone().map(|state| state.1).min(),
                "seed {seed}"
            );
            if let Some(path) = path {
                Graph { goals: ends.map(|state| state.0).collect(), ..graph.clone() }
                    .check_path(path, starts);
            }
        }
    }
}

#[test]
fn every_store_agrees_with_the_naive_analysis() {
    for (seed, graph, starts) in cases(1000, 12).chain(cases(30, 1000)) {
        check(&graph, &starts, seed);
    }
    check(&Graph::new(&[(0, 1, 1)], 1), &[], 0);
}

#[test]
fn a_few_one_way_moves_among_reversible_ones_are_noticed() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let size = rng.u32(2..if seed % 20 == 0 { 600 } else { 20 });
        let mut edges = Graph::random(rng, size, size as usize * 3 / 2, &[1], true).edges;
        edges.extend((0..seed % 3).map(|_| (rng.u32(..size), rng.u32(..size), 1)));
        check(&Graph::new(&edges, rng.u32(..size)), &[rng.u32(..size)], seed);
    }
}

#[test]
fn reversible_moves_are_not_stored() {
    let (size, rng) = (500, &mut Rng::with_seed(1));
    let mut graph = Graph::random(rng, size, 20_000, &[1], true);
    (graph.goals, graph.backward) = (vec![1], fewest::Backward::Unknown);
    let analysis = graph.searches()[5].analyse([0]).unwrap().complete().unwrap();
    assert_eq!((analysis.states, analysis.dead_ends), (size.into(), 0));
    assert!(analysis.stats.peak_bytes < 2 * graph.edges.len(), "an edge takes 4: {:?}", analysis.stats);
}

#[test]
fn a_long_corridor_is_analysed_either_way() {
    let last = 100_000;
    for is_reversible in [false, true] {
        let mut edges = Vec::from_iter((0..last).map(|at| (at, at + 1, 1u32)));
        edges.extend((0..last).filter(|_| is_reversible).map(|at| (at + 1, at, 1)));
        let graph = Graph::new(&edges, last - 1);
        let analysis = Search::new(&graph).analyse([1]).unwrap().complete().unwrap();
        assert_eq!((analysis.cost, analysis.solutions), (Some(last - 2), Some(1.into())));
        assert_eq!(analysis.to_go.len() as u32, last - 1 + u32::from(is_reversible));
        assert_eq!(analysis.first_trap.map(|path| path.cost), (!is_reversible).then_some(last - 1));
    }
}

#[test]
fn a_search_that_outgrows_its_hash_table_gives_the_same_in_the_array() {
    let space = Doubling { modulus: 50_021, costs: Costs::Unit, goal: Some(7) };
    let search = Search::new(&space).ranked(BitField::new(20).unwrap());
    let [moved, hashed] = [search.clone().threads(2), search.store(Store::Hashed)]
        .map(|search| search.analyse([0]).unwrap().complete().unwrap());
    assert_eq!(moved.stats.store, Some(Store::Ranked));
    assert_eq!((moved.states, moved.to_go, moved.hardest), (hashed.states, hashed.to_go, hashed.hardest));
}

#[test]
fn a_canonical_form_plays_no_part() {
    let graph = Graph::new(&[(0, 1, 1u32), (0, 2, 1), (1, 3, 1), (2, 3, 1)], 3);
    let search = Search::new(&graph).canonical(|&vertex| if vertex == 2 { 1 } else { vertex });
    let analysis = search.analyse([0]).unwrap().complete().unwrap();
    assert_eq!((analysis.states, analysis.on_best_paths, analysis.solutions), (4, 4, Some(2.into())));
}

fn reason<S: Space>(survey: Survey<S>) -> Option<Reason> {
    if let Survey::Stopped { reason, .. } = survey { Some(reason) } else { None }
}

#[test]
fn a_cost_to_go_that_the_type_cannot_hold_stops_it() {
    // Every vertex is one move from the start, but the way on to the goal is long.
    for (length, expected) in [(255, None), (256, Some(Reason::Overflow))] {
        let edges = Vec::from_iter((0..length).flat_map(|at| [(at + 1, at, 1u8), (at, at + 1, 1)]));
        let graph = Graph::new(&edges, 0);
        assert_eq!(reason(Search::new(&graph).analyse(0..=length).unwrap()), expected);
    }
}

#[test]
fn it_obeys_the_limits() {
    for costs in [Costs::Unit, Costs::Any] {
        let endless = Doubling { modulus: 1 << 62, costs, goal: None };
        let (search, cancel) = (Search::new(&endless), Cancel::new());
        let timed = search.clone().time_limit(Duration::from_millis(2));
        assert_eq!(reason(timed.analyse([0]).unwrap()), Some(Reason::Time));
        let cancelled = search.cancel(cancel.clone()).progress(move |_| cancel.cancel());
        assert_eq!(reason(cancelled.analyse([0]).unwrap()), Some(Reason::Cancelled));

        // Memory runs out at each stage in turn.
        let space = Doubling { modulus: 1009, costs, goal: Some(7) };
        let whole = Search::new(&space).analyse([0]).unwrap().complete().unwrap();
        for limit in (0..whole.stats.peak_bytes).step_by(997) {
            match Search::new(&space).memory_limit(limit).analyse([0]).unwrap() {
                Survey::Complete(analysis) => assert_eq!(analysis.to_go, whole.to_go),
                Survey::Stopped { reason, stats, .. } => {
                    assert!(reason == Reason::Memory && stats.peak_bytes <= limit)
                }
            }
        }
    }
}

/// A path of ten states whose moves all lead elsewhere after some calls.
struct Fickle(AtomicUsize);

impl Space for Fickle {
    type State = u32;
    type Move = ();
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn moves(&self, &n: &u32, next: &mut impl FnMut((), u32, u32)) -> Result<(), Infallible> {
        let has_changed = self.0.fetch_update(Relaxed, Relaxed, |calls| calls.checked_sub(1)).is_err();
        next((), if has_changed { 99 } else { 9.min(n + 1) }, 1);
        Ok(())
    }

    fn is_goal(&self, &n: &u32) -> Result<bool, Infallible> {
        Ok(n == 9)
    }
}

#[test]
fn rules_that_change_between_the_passes_are_a_breach() {
    for calls in [10, 25] {
        let space = Fickle(calls.into());
        assert!(matches!(Search::new(&space).analyse([0]), Err(Error::Breach(Breach::Retrace))));
    }
}
