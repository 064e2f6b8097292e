//! States are expanded in batches, but a search must end as if they were expanded one by one.

use std::convert::Infallible;

use fewest::rank::{MixedRadix, Rank};
use fewest::{Breach, Costs, Error, Fingerprint, Method, Search, Space, Store};
use tempfile::tempdir;

use crate::agreement::cases;
use crate::scale::on_cluster;
use crate::spaces::Graph;

/// A tree in which n leads to the next `branching` numbers after n × `branching`. So BFS meets the numbers in
/// rising order.
#[derive(Clone, Copy)]
struct Numbers {
    branching: u32,
    goal: u32,
    /// Its moves fail.
    broken: u32,
}

impl Space for Numbers {
    type State = u32;
    type Move = ();
    type Cost = u32;
    type Error = String;

    fn costs(&self) -> Costs {
        Costs::Unit
    }

    fn moves(&self, &n: &u32, next: &mut impl FnMut((), u32, u32)) -> Result<(), String> {
        (1..=self.branching).for_each(|child| next((), n * self.branching + child, 1));
        if n == self.broken { Err(format!("stuck at {n}")) } else { Ok(()) }
    }

    fn is_goal(&self, &n: &u32) -> Result<bool, String> {
        Ok(n == self.goal)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("numbers"))
    }
}

impl Numbers {
    /// A search in a table of keys, and one in a bitmap. Only the numbers below `count` have keys.
    fn keyed(&self, count: u32) -> [Search<'_, Self>; 2] {
        let rank = MixedRadix::new([count.into()]).unwrap().map(|&n: &u32| [n], |[n]| n);
        [Store::Packed, Store::Ranked].map(|store| Search::new(self).ranked(rank.clone()).store(store))
    }
}

fn is_stuck_at<T>(result: Result<T, Error<u32, String>>, at: u32) -> bool {
    matches!(result, Err(Error::Rules { state, error, .. }) if state == at && error == format!("stuck at {at}"))
}

/// The larger parents lie in layers that threads share.
const PARENTS: [u32; 4] = [5, 300, 2500, 20_000];

#[test]
fn a_failure_counts_only_if_it_comes_before_the_goal() {
    for (parent, threads) in PARENTS.into_iter().flat_map(|parent| [(parent, 1), (parent, 2)]) {
        for broken in [parent - 1, parent + 1] {
            let space = Numbers { branching: 2, goal: 2 * parent + 1, broken };
            for search in space.keyed(1 << 17).into_iter().chain([Search::new(&space)]) {
                let result = search.threads(threads).solve([0]);
                if broken < parent {
                    assert!(is_stuck_at(result, broken));
                } else {
                    assert_eq!(result.unwrap().cost(), Some((space.goal + 1).ilog2()));
                }
            }
        }
    }
}

#[test]
fn a_state_without_a_key_counts_only_if_it_comes_before_the_goal() {
    for parent in PARENTS {
        let space = Numbers { branching: 2, goal: 2 * parent + 1, broken: u32::MAX };
        for search in space.keyed(2 * parent + 3) {
            assert_eq!(search.solve([0]).unwrap().cost(), Some((space.goal + 1).ilog2()));
        }
        for search in space.keyed(2 * parent) {
            assert_eq!(search.solve([0]).unwrap_err(), Error::Breach(Breach::Encoding));
        }
    }
}

#[test]
fn a_failure_keeps_its_state_on_disk_and_in_every_process() {
    let space = Numbers { branching: 2, goal: 5000, broken: 700 };
    for search in space.keyed(1 << 14) {
        let folder = tempdir().unwrap();
        assert!(is_stuck_at(search.clone().spill(folder.path()).solve([0]), 700));
    }
    for store in 0..2 {
        on_cluster(3, |member| {
            assert!(is_stuck_at(space.keyed(1 << 14)[store].clone().cluster(member).solve([0]), 700));
        });
    }
}

/// A full batch of parents would make 256 × 2,000 successors.
#[test]
fn many_moves_make_small_batches() {
    let space = Numbers { branching: 2000, goal: 2000 * 300, broken: u32::MAX };
    let [_, search] = space.keyed(1 << 20);
    let outcome = search.method(Method::Bfs).solve([0]).unwrap();
    assert_eq!(outcome.cost(), Some(2));
    assert!(outcome.stats().peak_bytes < 1 << 20, "{:?}", outcome.stats());
}

/// A graph that makes the moves of several states at once, up to a multiple of 50.
struct Batched<'a>(&'a Graph);

impl Space for Batched<'_> {
    type State = u32;
    type Move = usize;
    type Cost = u32;
    type Error = Infallible;

    fn costs(&self) -> Costs {
        self.0.costs
    }

    fn moves(&self, from: &u32, next: &mut impl FnMut(usize, u32, u32)) -> Result<(), Infallible> {
        self.0.moves(from, next)
    }

    fn batch_moves(&self, states: &[u32], next: &mut impl FnMut(usize, u32, u32)) -> usize {
        let taken = states.iter().take_while(|&from| from % 50 != 0).enumerate();
        taken.map(|(at, from)| self.moves(from, &mut |_, to, cost| next(at, to, cost))).count()
    }

    fn is_goal(&self, vertex: &u32) -> Result<bool, Infallible> {
        self.0.is_goal(vertex)
    }
}

#[test]
fn moves_made_as_a_batch_are_taken_like_any_others() {
    for (seed, graph, starts) in cases(50, 300) {
        let (plain, batched) = (Search::new(&graph).method(Method::Bfs), Batched(&graph));
        let batched = Search::new(&batched);
        let (want, got) = (plain.solve(starts.clone()).unwrap(), batched.solve(starts.clone()).unwrap());
        assert_eq!(got.cost(), want.cost(), "seed {seed}");
        let want = plain.analyse(starts.clone()).unwrap().complete().unwrap();
        let got = batched.analyse(starts).unwrap().complete().unwrap();
        assert_eq!(
            (got.states, got.to_go, got.hardest),
            (want.states, want.to_go, want.hardest),
            "seed {seed}"
        );
    }
    let dear = Graph { costs: Costs::Unit, ..Graph::new(&[(1, 2, 5)], 2) };
    assert!(matches!(Search::new(&Batched(&dear)).census([1]), Err(Error::Breach(Breach::Cost))));
}
