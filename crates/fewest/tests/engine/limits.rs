//! Giving up.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use fewest::rank::BitField;
use fewest::{Cancel, Costs, Estimate, Limits, Method, Outcome, Reach, Reason, Search, Space, Step, Store};

use crate::agreement::cases;
use crate::spaces::{Doubling, Graph, layers, tally};

const ENDLESS: Doubling = Doubling { modulus: 1 << 62, costs: Costs::Unit, goal: None };

fn sparse_searches(space: &Doubling) -> [Search<'_, Doubling>; 3] {
    let ranked = Search::new(space).ranked(BitField::new(62).unwrap());
    [Search::new(space), ranked.clone(), ranked.threads(2)]
}

#[test]
fn memory_stays_within_its_limit_and_the_finished_layers_are_right() {
    for costs in [Costs::Unit, Costs::Any] {
        let space = Doubling { costs, ..ENDLESS };
        for limit in [0, 100, 10_000, 300_000, 4_000_000] {
            for search in sparse_searches(&space) {
                let search = search.memory_limit(limit);
                let census = search.census([0]).unwrap();
                assert_eq!((census.stopped, census.total()), (Some(Reason::Memory), None));
                assert!(census.stats.peak_bytes <= limit && census.stats.states >= limit as u64 / 100 / 8);
                assert!(layers(&census).into_iter().all(|(cost, states)| states == 1 << cost));
                assert!(matches!(search.distances([0]), Ok(Reach::Stopped { reason: Reason::Memory, .. })));
            }
        }
    }
}

#[test]
fn a_lower_bound_is_sound_and_worth_having() {
    let space = Doubling { goal: Some((1 << 21) - 2), ..ENDLESS };
    for search in sparse_searches(&space) {
        for method in [Method::Bfs, Method::AStar] {
            let outcome = search.clone().method(method).memory_limit(1 << 20).solve([0]).unwrap();
            assert!(matches!(outcome, Outcome::Stopped { reason: Reason::Memory, lower_bound: 10..=20, .. }));
        }
    }
}

#[test]
fn memory_that_the_system_refuses_is_an_outcome() {
    let search = Search::new(&ENDLESS).ranked(BitField::new(62).unwrap()).store(Store::Ranked);
    assert_eq!(search.census([0]).unwrap().stopped, Some(Reason::Memory));
}

#[test]
fn every_method_stops_on_time_and_on_cancel() {
    for method in [Method::Bfs, Method::AStar, Method::IdaStar] {
        for search in sparse_searches(&ENDLESS) {
            let search = search.method(method);
            let outcome = search.clone().time_limit(Duration::from_millis(5)).solve([0]).unwrap();
            assert!(matches!(outcome, Outcome::Stopped { reason: Reason::Time, .. }));

            let cancel = Cancel::new();
            let outcome =
                search.cancel(cancel.clone()).progress(move |_| cancel.cancel()).solve([0]).unwrap();
            assert!(matches!(outcome, Outcome::Stopped { reason: Reason::Cancelled, .. }));
        }
    }
}

#[test]
fn progress_rises() {
    let (cancel, reports) = (Cancel::new(), Mutex::new(Vec::new()));
    let search = Search::new(&ENDLESS).cancel(cancel.clone()).progress(|progress| {
        let mut reports = reports.lock().unwrap();
        reports.push((progress.states, progress.lower_bound));
        if reports.len() == 2 {
            cancel.cancel();
        }
    });
    assert_eq!(search.census([0]).unwrap().stopped, Some(Reason::Cancelled));
    assert!(reports.lock().unwrap().is_sorted());
    assert_eq!(reports.lock().unwrap().len(), 2);
}

/// Like [`Doubling`] on 2²⁴ numbers, but the first call for moves fails.
struct FailsOnce(AtomicBool);

impl Space for FailsOnce {
    type State = u64;
    type Move = ();
    type Cost = u32;
    type Error = &'static str;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn moves(&self, &n: &u64, next: &mut impl FnMut((), u64, u32)) -> Result<(), Self::Error> {
        [1, 2].into_iter().for_each(|step| next((), (2 * n + step) % (1 << 24), 1));
        if self.0.swap(true, Relaxed) { Ok(()) } else { Err("not yet") }
    }

    fn is_goal(&self, _: &u64) -> Result<bool, Self::Error> {
        Ok(false)
    }
}

#[test]
fn a_stepper_that_tries_again_still_moves_on_to_the_ranked_store() {
    let space = FailsOnce(false.into());
    let mut stepper = Search::new(&space).ranked(BitField::new(24).unwrap()).layers([0]).unwrap();
    let steps = Vec::from_iter((0..20).map(|_| stepper.step()));
    assert_eq!(steps.iter().filter(|step| step.is_err()).count(), 1);
    assert!(matches!(steps[19], Ok(Step::Layer(layer)) if layer.states == 1 << 18), "{:?}", steps[19]);
    assert_eq!(stepper.stats().store, Some(Store::Ranked));
}

#[test]
fn a_stopped_stepper_stays_stopped() {
    let mut stepper = Search::new(&ENDLESS).memory_limit(100_000).layers([0]).unwrap();
    while let Ok(Step::Layer(_)) = stepper.step() {}
    assert_eq!(stepper.step(), Ok(Step::Stopped(Reason::Memory)));
    stepper.for_each_state(|state| panic!("{state} belongs to no finished layer"));
}

#[test]
fn a_lower_bound_is_at_least_the_estimate() {
    let mut graph = Graph::new(&[(0, 1, 9)], 1);
    graph.estimates[0] = Estimate::AtLeast(7);
    for search in graph.solvers() {
        assert!(matches!(search.memory_limit(0).solve([0]), Ok(Outcome::Stopped { lower_bound: 7, .. })));
    }
}

/// Doubles up to 2¹⁶, and from there on makes a search of its own that never ends.
struct Nested(Cancel);

impl Space for Nested {
    type State = u32;
    type Move = ();
    type Cost = u32;
    type Error = Reason;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn moves(&self, &n: &u32, next: &mut impl FnMut((), u32, u32)) -> Result<(), Reason> {
        if n >= 1 << 16 {
            self.0.cancel();
            let inner = Search::new(&ENDLESS).within(&Limits::current()).memory_limit(1 << 20);
            return Err(inner.census([0]).unwrap().stopped.unwrap());
        }
        next((), 2 * n, 1);
        next((), 2 * n + 1, 1);
        Ok(())
    }

    fn is_goal(&self, _: &u32) -> Result<bool, Reason> {
        Ok(false)
    }

    fn reason_to_stop(&reason: &Reason) -> Option<Reason> {
        Some(reason)
    }
}

#[test]
fn a_space_sees_the_limits_of_its_query_on_every_thread() {
    for (threads, query) in [(1, 0), (2, 0), (1, 1), (2, 1), (1, 2), (1, 3)] {
        let space = Nested(Cancel::new());
        let search = Search::new(&space).threads(threads).cancel(space.0.clone());
        let is_cancelled =
            |outcome: &_| matches!(outcome, Outcome::Stopped { reason: Reason::Cancelled, .. });
        assert!(match query {
            0 => search.census([1]).unwrap().stopped == Some(Reason::Cancelled),
            1 => is_cancelled(&search.solve([1]).unwrap()),
            2 => is_cancelled(search.solve_all([1]).unwrap().outcome()),
            _ => matches!(search.distances([1]), Ok(Reach::Stopped { reason: Reason::Cancelled, .. })),
        });
        assert_eq!(Limits::current().check(), Ok(()));
    }
}

#[test]
fn a_cost_limit_keeps_just_what_is_within_it() {
    for (seed, graph, starts) in cases(300, 12) {
        let naive = graph.naive_distances(&starts);
        let least = graph.goals.iter().filter_map(|&goal| naive[goal as usize]).min();
        let farthest = *naive.iter().flatten().max().unwrap();
        let about = |cost: u32| [cost.saturating_sub(1), cost];
        for limit in about(least.unwrap_or(0)).into_iter().chain(about(farthest)) {
            for search in graph.solvers() {
                match search.cost_limit(limit).solve(starts.clone()).unwrap() {
                    Outcome::Solved { path, .. } => assert!(Some(path.cost) == least && path.cost <= limit),
                    Outcome::Unsolvable { .. } => assert_eq!(least, None, "seed {seed}"),
                    Outcome::Stopped { reason, lower_bound, .. } => {
                        assert!(reason == Reason::CostLimit && lower_bound > limit, "seed {seed}");
                        assert!(least.is_none_or(|least| lower_bound <= least), "seed {seed}");
                    }
                }
            }
            let near = Vec::from_iter(naive.iter().map(|cost| cost.filter(|&cost| cost <= limit)));
            let stopped = (farthest > limit).then_some(Reason::CostLimit);
            for search in graph.searches().into_iter().map(|search| search.cost_limit(limit)) {
                let census = search.census(starts.clone()).unwrap();
                assert_eq!(
                    (layers(&census), census.stopped),
                    (tally(near.iter().flatten().copied()), stopped)
                );
                assert_eq!(search.analyse(starts.clone()).unwrap().complete().is_none(), stopped.is_some());
                if let Ok(solutions) = search.solve_all(starts.clone()) {
                    assert_eq!(solutions.outcome().cost(), least.filter(|&least| least <= limit));
                }

                let reach = search.distances(starts.clone()).unwrap();
                assert_eq!(matches!(reach, Reach::Stopped { .. }), stopped.is_some(), "seed {seed}");
                let distances = reach.settled().unwrap();
                assert_eq!(distances.iter().count(), near.iter().flatten().count());
                for (vertex, &cost) in (0..).zip(&near) {
                    let outcome = distances.path_to(&vertex).unwrap();
                    assert_eq!((distances.get(&vertex), outcome.cost()), (cost, cost));
                    assert_eq!(
                        matches!(outcome, Outcome::Unsolvable { .. }),
                        cost.is_none() && stopped.is_none()
                    );
                }
            }
        }
    }
}

#[test]
fn a_census_does_not_finish_the_layer_past_its_cost_limit() {
    let census = Search::new(&ENDLESS).cost_limit(15).census([0]).unwrap();
    assert_eq!((census.layers.len(), census.stopped), (16, Some(Reason::CostLimit)));
    assert!(census.stats.states < 70_000);
}

#[test]
fn every_query_stops_soon_after_its_state_limit() {
    for costs in [Costs::Unit, Costs::Any] {
        let space = Doubling { costs, ..ENDLESS };
        for search in sparse_searches(&space).map(|search| search.state_limit(5000)) {
            for method in [Method::Bfs, Method::AStar, Method::IdaStar] {
                let outcome = search.clone().method(method).solve([0]).unwrap();
                assert!(matches!(outcome, Outcome::Stopped { reason: Reason::StateLimit, .. }));
                assert!((5001..10_000).contains(&outcome.stats().states));
            }
            assert_eq!(search.census([0]).unwrap().stopped, Some(Reason::StateLimit));
            assert_eq!(search.solve_all([0]).unwrap().count(), None);
            assert!(search.analyse([0]).unwrap().complete().is_none());
            let near = search.distances([0]).unwrap().settled().unwrap();
            let layers = tally(near.iter().map(|(_, cost)| cost));
            assert!(layers.len() > 10 && layers.into_iter().all(|(cost, states)| states == 1 << cost));
        }
        let space = Doubling { modulus: 101, costs, goal: None };
        let total = |limit| Search::new(&space).state_limit(limit).census([0]).unwrap().total();
        assert_eq!((total(100), total(101)), (None, Some(101)));
    }
}

#[test]
fn heap_memory_counts_if_it_is_told() {
    let count_up = |row: &Vec<u32>| [(vec![row[0] + 1; 250], 2)];
    let weighted = fewest::dijkstra_search(count_up, |row| row[0] == 5000).memory_limit(1 << 20);
    let unit = fewest::bfs_search(|row| count_up(row).map(|(row, _)| row), |row| row[0] == 5000)
        .memory_limit(1 << 20);
    assert_eq!(weighted.solve([vec![0]]).unwrap().cost(), Some(10_000));
    let heap_size = |row: &Vec<u32>| 4 * row.capacity();
    let outcomes = [
        weighted.heap_size(heap_size).solve([vec![0]]).unwrap().stats().states,
        unit.heap_size(heap_size).census([vec![0]]).unwrap().stats.states,
    ];
    assert!(outcomes.iter().all(|states| (900..1050).contains(states)), "{outcomes:?}");
}

#[test]
fn a_search_that_reaches_few_of_its_ranks_stays_packed() {
    // One rank in 180, as with 6 million states among 4¹⁵.
    let space = Doubling { modulus: (1 << 26) / 180, costs: Costs::Unit, goal: None };
    let search = Search::new(&space).ranked(BitField::new(26).unwrap()).method(Method::Bfs);
    assert_eq!(search.census([0]).unwrap().stats.store, Some(Store::Packed));
    assert_eq!(search.solve([0]).unwrap().stats().store, Some(Store::Packed));
}

#[test]
fn a_search_is_within_all_the_limits_that_it_is_given() {
    let cancel = fewest::Cancel::new();
    cancel.cancel();
    let (passed, open) = (fewest::Limits::new(None, &cancel), fewest::Limits::default());
    for [first, second] in [[&passed, &open], [&open, &passed]] {
        let search = fewest::bfs_search(|&n: &u8| [n / 2], |_| false).within(first).within(second);
        assert_eq!(search.census([200]).unwrap().stopped, Some(fewest::Reason::Cancelled));
    }
}

/// It only has to compile.
fn _a_search_can_be_shared<'a, S: fewest::Space + Sync>(
    search: &'a fewest::Search<S>,
) -> &'a (dyn Send + Sync) {
    search
}
