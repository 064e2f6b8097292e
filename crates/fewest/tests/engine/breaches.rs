//! A space that fails, or says what is not so, gets an error and never a wrong answer.

use fewest::rank::{BitField, Rank};
use fewest::{Algorithm, Backward, Breach, Costs, Error, Estimate, Method, Search, Space, Store, pack};

use crate::spaces::{Graph, METHODS};

/// Counts up, and fails on leaving `fails_at`.
struct Counter {
    fails_at: u32,
    goal: u32,
}

impl Space for Counter {
    type State = u32;
    type Move = ();
    type Cost = u32;
    type Error = String;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn moves(&self, &n: &u32, next: &mut impl FnMut((), u32, u32)) -> Result<(), String> {
        if n == self.fails_at {
            return Err(format!("stuck at {n}"));
        }
        next((), n + 1, 1);
        Ok(())
    }

    fn is_goal(&self, &n: &u32) -> Result<bool, String> {
        Ok(n == self.goal)
    }

    fn estimate(&self, _: &u32) -> Estimate<u32> {
        Estimate::AtLeast(0)
    }
}

#[test]
fn the_rules_error_comes_with_its_state() {
    for method in [Method::Bfs, Method::AStar, Method::IdaStar] {
        let failed = Search::new(&Counter { fails_at: 5, goal: 9 }).method(method).solve([0]);
        assert!(matches!(failed, Err(Error::Rules { state: 5, error, .. }) if error == "stuck at 5"));
        let solved = Search::new(&Counter { fails_at: 5, goal: 5 }).method(method).solve([0]);
        assert_eq!(solved.unwrap().cost(), Some(5));
    }
}

#[test]
fn a_cost_outside_those_declared() {
    for costs in [Costs::Unit, Costs::ZeroOrOne] {
        let graph = Graph { costs, ..Graph::new(&[(0, 1, 2)], 1) };
        graph
            .solvers()
            .for_each(|search| assert_eq!(search.solve([0]).unwrap_err(), Error::Breach(Breach::Cost)));
    }
}

#[test]
fn a_state_outside_the_rank() {
    let rank = BitField::new(2).unwrap().map(|&n: &u32| n.into(), |n| n as u32);
    let search = Search::new(&Counter { fails_at: 99, goal: 9 }).ranked(rank);
    for (method, store) in
        [Method::Bfs, Method::AStar].into_iter().flat_map(|m| [(m, Store::Packed), (m, Store::Ranked)])
    {
        let refused = search.clone().method(method).store(store).solve([0]);
        assert_eq!(refused.unwrap_err(), Error::Breach(Breach::Encoding));
    }
}

#[test]
fn a_packing_that_loses_the_start() {
    let lossy = pack::word(|&n: &u32| u64::from(n / 2), |word| word as u32 * 2);
    let refused = Search::new(&Counter { fails_at: 99, goal: 9 }).packed(lossy).solve([1]);
    assert_eq!(refused.unwrap_err(), Error::Breach(Breach::Encoding));
}

#[test]
fn moves_falsely_called_reversible() {
    let cycle: Vec<_> = (0..5).map(|town| (town, (town + 1) % 5, 1)).collect();
    let graph = Graph { backward: Backward::Reversible, ..Graph::new(&cycle, 4) };
    let search = graph.searches().swap_remove(5).method(Method::Bfs);
    assert_eq!(search.solve([0]).unwrap_err(), Error::Breach(Breach::Retrace));
}

#[test]
fn a_store_that_was_not_offered() {
    let graph = Graph::new(&[(0, 1, 1)], 1);
    for store in [Store::Packed, Store::Ranked, Store::Blocks] {
        assert_eq!(Search::new(&graph).store(store).census([0]).unwrap_err(), Error::UnfitStore(store));
    }
}

#[test]
fn a_census_takes_only_one_sided_methods() {
    let graph = Graph::new(&[(0, 1, 1)], 1);
    assert_eq!(
        METHODS.map(|method| Search::new(&graph).method(method).census([0]).is_ok()),
        [true, true, false, false, false]
    );
}

#[test]
fn a_preferred_method_is_taken_only_where_it_fits() {
    let graph = Graph::new(&[(0, 1, 1)], 1);
    let ran = |search: &Search<Graph>| search.solve([0]).unwrap().stats().algorithm;
    let search = Search::new(&graph).prefer(Method::IdaStar);
    assert_eq!(
        [ran(&search), ran(&search.clone().method(Method::Bfs))],
        [Algorithm::IdaStar, Algorithm::Bfs]
    );
    assert_eq!(ran(&search.clone().in_move_order()), Algorithm::Bfs);
    assert_eq!(search.census([0]).unwrap().total(), Some(2));
}

/// Rotates a row, and forgets to say how to turn it back.
struct Rotations;

impl Space for Rotations {
    type State = Vec<u8>;
    type Move = ();
    type Cost = u32;
    type Error = String;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn moves(&self, row: &Vec<u8>, next: &mut impl FnMut((), Vec<u8>, u32)) -> Result<(), String> {
        next((), [&row[1..], &row[..1]].concat(), 1);
        Ok(())
    }

    fn is_goal(&self, row: &Vec<u8>) -> Result<bool, String> {
        Ok(row.is_sorted())
    }

    fn backward(&self) -> Backward {
        Backward::Predecessors
    }
}

#[test]
#[should_panic = "declared but not written"]
fn predecessors_that_are_only_declared() {
    let _ = Rotations.predecessors(&vec![0, 1, 2], &mut |_, _| {});
}

#[test]
fn a_row_too_short_for_its_blocks() {
    let refused = Search::new(&Rotations).permutation_blocks(6).census([vec![0, 1, 2, 3, 4]]);
    assert_eq!(refused.unwrap_err(), Error::Breach(Breach::Encoding));
}
