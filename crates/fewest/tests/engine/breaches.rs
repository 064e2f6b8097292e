//! A space that fails, or says what is not so, gets an error and never a wrong answer.

use fewest::rank::{BitField, MixedRadix, Rank};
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
    for search in [1, 5].map(|store| graph.searches().swap_remove(store).method(Method::Bfs)) {
        assert_eq!(witness(search.solve([0])), Some((Breach::Reversible, 0)));
        assert_eq!(witness(search.census([0])), Some((Breach::Reversible, 0)));
    }
    // A search that does not rely on it is left alone.
    assert_eq!(Search::new(&graph).method(Method::Bfs).solve([0]).unwrap().cost(), Some(4));
}

#[test]
fn a_dearer_move_back_does_not_undo_one() {
    let graph = Graph {
        backward: Backward::Reversible,
        ..Graph::new(&[(0, 1, 2), (1, 0, 3), (1, 2, 1), (2, 1, 1)], 2)
    };
    assert_eq!(
        witness(Search::new(&graph).method(Method::Bidirectional).solve([0])),
        Some((Breach::Reversible, 0))
    );
}

/// A line from 0 to its length, whose last step cannot be undone.
struct Cliff(u32);

impl Space for Cliff {
    type State = u32;
    type Move = ();
    type Cost = u32;
    type Error = String;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn moves(&self, &n: &u32, next: &mut impl FnMut((), u32, u32)) -> Result<(), String> {
        if n < self.0 {
            [n.saturating_sub(1), n + 1].into_iter().for_each(|n| next((), n, 1));
        }
        Ok(())
    }

    fn is_goal(&self, &n: &u32) -> Result<bool, String> {
        Ok(n == self.0)
    }

    fn goals(&self) -> Option<Vec<u32>> {
        Some(vec![self.0])
    }

    fn backward(&self) -> Backward {
        Backward::Reversible
    }
}

#[test]
fn a_goal_with_no_way_back_is_not_called_unreachable() {
    for length in [10, 20_000] {
        let solved = Search::new(&Cliff(length)).solve([0]);
        let is_right = solved.as_ref().is_ok_and(|outcome| outcome.cost() == Some(length));
        assert!(is_right || witness(solved) == Some((Breach::Reversible, length - 1)));
    }
}

fn witness<T, State, E>(result: Result<T, Error<State, E>>) -> Option<(Breach, State)> {
    if let Err(Error::BreachAt { breach, state, .. }) = result { Some((breach, state)) } else { None }
}

/// A rank of its own that forgets all but the low 16 bits.
struct Wrapping;

impl Rank for Wrapping {
    type Value = u32;

    fn count(&self) -> u64 {
        1 << 16
    }

    fn rank(&self, &n: &u32) -> Option<u64> {
        Some((n as u16).into())
    }

    fn unrank(&self, rank: u64) -> u32 {
        rank as u32
    }
}

#[test]
fn the_one_state_that_does_not_come_back_is_named() {
    let (space, to, from) =
        (Counter { fails_at: 99_999, goal: 70_000 }, |&n: &u32| u64::from(n as u16), |n| n as u32);
    let ranked = [
        Search::new(&space).ranked(Wrapping),
        Search::new(&space).ranked(BitField::new(16).unwrap().map(to, from)),
    ];
    let ranked = ranked
        .iter()
        .flat_map(|search| [Store::Packed, Store::Ranked].map(|store| search.clone().store(store)));
    for search in ranked.chain([Search::new(&space).packed(pack::word(to, from))]) {
        let named = Some((Breach::Encoding, 1 << 16));
        for method in [Method::Bfs, Method::AStar] {
            assert_eq!(witness(search.clone().method(method).solve([0])), named);
        }
        assert_eq!(witness(search.census([0])), named);
        assert_eq!(witness(search.solve_all([0])), named);
        assert_eq!(witness(search.distances([0])), named);
        assert_eq!(witness(search.analyse([0])), named);
        let near = search.cost_limit(9).distances([0]).unwrap().settled().unwrap();
        assert_eq!((near.get(&5), near.get(&(5 + (1 << 16)))), (Some(5), None));
    }
}

#[test]
fn a_digit_that_the_rank_leaves_out() {
    let search = fewest::bfs_search(|&[x, y]: &[u8; 2]| [if x < 3 { [x + 1, y] } else { [x, 1] }], |_| false);
    let refused = search.ranked(MixedRadix::new([4]).unwrap()).census([[0, 0]]);
    assert_eq!(witness(refused), Some((Breach::Encoding, [3, 1])));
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
