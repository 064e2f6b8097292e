//! Bidirectional search where moves cost 1, against the textbook's BFS on seeded random graphs.

use std::sync::Mutex;

use fastrand::Rng;
use fewest::{Backward, Costs, Error, Method, Outcome, Reason, Search, Space, pack};

use crate::agreement::check_solve;
use crate::spaces::{Graph, naive_depths};

fn random(seed: u64, largest: u32) -> (Graph, Vec<u32>) {
    let rng = &mut Rng::with_seed(seed);
    let size = rng.u32(largest / 2..=largest);
    let edges = rng.usize(size as usize..3 * size as usize);
    let mut graph = Graph::random(rng, size, edges, &[1], seed.is_multiple_of(3));
    graph.estimates.fill(fewest::Estimate::Unknown);
    let mut some = || (0..rng.usize(1..6)).map(|_| rng.u32(..size)).collect();
    graph.goals = some();
    (graph, some())
}

fn least(graph: &Graph, starts: &[u32]) -> Option<u32> {
    let depths = naive_depths(graph, starts);
    graph.goals.iter().filter_map(|goal| depths.get(goal).copied()).min()
}

fn searches(graph: &Graph) -> impl Iterator<Item = Search<'_, Graph>> {
    graph.searches().into_iter().map(|search| search.method(Method::Bidirectional))
}

#[test]
fn several_starts_and_goals_agree() {
    for seed in 0..600 {
        let (graph, starts) = random(seed, 300);
        searches(&graph).for_each(|search| check_solve(&search, &graph, &starts, seed));
    }
}

#[test]
fn a_search_that_is_stopped_has_a_sound_bound() {
    let (mut solved, mut stopped) = (0, 0);
    for seed in 0..60 {
        let (graph, starts) = random(seed, 3000);
        let (least, rng) = (least(&graph, &starts), &mut Rng::with_seed(seed));
        for search in searches(&graph) {
            let (bytes, states) = (rng.usize(..20_000), rng.u64(..400));
            let limited = search.clone().memory_limit(bytes).solve(starts.clone()).unwrap();
            assert!(limited.stats().peak_bytes <= bytes);
            let cancelled = search.checkpoint(states, |_| None).solve(starts.clone()).unwrap();
            for (outcome, expected) in [(limited, Reason::Memory), (cancelled, Reason::Cancelled)] {
                if let Outcome::Stopped { reason, lower_bound, .. } = outcome {
                    assert!(reason == expected && lower_bound <= least.unwrap_or(u32::MAX), "seed {seed}");
                    stopped += 1;
                } else {
                    assert_eq!(outcome.cost(), least, "seed {seed}");
                    solved += 1;
                }
            }
        }
    }
    assert!(solved > 100 && stopped > 100, "{solved} {stopped}");
}

#[test]
fn predecessors_that_are_left_out_hide_only_their_own_paths() {
    for seed in 0..300 {
        let (mut graph, starts) = random(seed, 300);
        graph.backward = Backward::Predecessors;
        graph.entering.iter_mut().for_each(|edges| edges.retain(|edge| edge % 5 != 0));
        let mut listed = graph.clone();
        listed.leaving.iter_mut().for_each(|edges| edges.retain(|edge| edge % 5 != 0));
        for search in searches(&graph) {
            let outcome = search.solve(starts.clone()).unwrap();
            outcome.path().into_iter().for_each(|path| graph.check_path(path, &starts));
            assert!(outcome.cost().unwrap_or(u32::MAX) <= least(&listed, &starts).unwrap_or(u32::MAX));
        }
    }
}

/// Shifts a bit into a register. The only way from all zeros to all ones takes a move for each bit.
struct Register {
    bits: u32,
    /// Its moves fail, both ways.
    broken: Option<u64>,
}

impl Register {
    fn ones(&self) -> u64 {
        (1 << self.bits) - 1
    }

    fn check(&self, n: u64) -> Result<(), ()> {
        if self.broken == Some(n) { Err(()) } else { Ok(()) }
    }

    fn search(&self) -> Search<'_, Self> {
        Search::new(self).packed(pack::word(|&n: &u64| n, |n| n)).method(Method::Bidirectional)
    }
}

impl Space for Register {
    type State = u64;
    type Move = u64;
    type Cost = u32;
    type Error = ();

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn moves(&self, &n: &u64, next: &mut impl FnMut(u64, u64, u32)) -> Result<(), ()> {
        [1, 0].into_iter().for_each(|bit| next(bit, (n << 1 | bit) & self.ones(), 1));
        self.check(n)
    }

    fn is_goal(&self, &n: &u64) -> Result<bool, ()> {
        Ok(n == self.ones())
    }

    fn goals(&self) -> Option<Vec<u64>> {
        Some(vec![self.ones()])
    }

    fn backward(&self) -> Backward {
        Backward::Predecessors
    }

    fn predecessors(&self, &n: &u64, previous: &mut impl FnMut(u64, u32)) -> Result<(), ()> {
        [0, 1].into_iter().for_each(|bit| previous(n >> 1 | bit << (self.bits - 1), 1));
        self.check(n)
    }
}

#[test]
fn a_state_takes_little_more_than_its_key() {
    let (space, counts) = (Register { bits: 35, broken: None }, Mutex::new(Vec::new()));
    let search = space.search().memory_limit(5 << 20).checkpoint(0, |progress| {
        counts.lock().unwrap().push(progress.states);
        Some(counts.lock().unwrap().len() as u64 * 10_000)
    });
    let outcome = search.solve([0]).unwrap();
    assert_eq!(outcome.path().unwrap().moves, [1; 35]);
    assert!(outcome.stats().states > (5 << 20) / 21, "{:?}", outcome.stats());
    assert!(counts.lock().unwrap().iter().zip(0..).all(|(count, call)| count / 10_000 == call));
}

#[test]
fn a_failure_counts_only_if_it_comes_before_the_meeting() {
    // The sides meet at the first state of a layer, when the batches have grown.
    let (bits, mut spared) = (15, 0);
    for broken in (0..1 << (bits / 2)).filter(|n: &u64| !(n + 1).is_power_of_two()) {
        let space = Register { bits, broken: Some(broken) };
        match space.search().solve([0]) {
            Ok(outcome) => {
                assert!(outcome.cost() == Some(bits) && broken >= 1 << (bits / 2 - 1));
                spared += 1;
            }
            Err(error) => assert!(matches!(error, Error::Rules { state, .. } if state == broken)),
        }
    }
    assert_eq!(spared, (1 << (bits / 2 - 1)) - 1);
}
